//! The calls that are under way, in the user's own lines and columns.

use std::rc::Rc;

use rquickjs::function::{Opt, This};
use rquickjs::{Array, Ctx, FromJs, Function, Object, Result, Value};

use super::failure::Failure;
use crate::engine::state;
use crate::rewrite::edits::Spot;
use crate::rewrite::facts::Mark;
use crate::rewrite::{PREFIX, Place, Script, Scripts};
use crate::value::lossy;
use crate::workarounds::call_script;

/// A call of one of the program's functions, or a script's top level.
pub struct Frame {
    /// Empty if it has no name.
    pub function: String,
    pub place: Place,
}

/// The program's frames right now, innermost first.
pub fn stack(ctx: &Ctx) -> Vec<Frame> {
    let frames = call_script::<Vec<Object>>(ctx, "stack", "currentFrames", ());
    let frames = frames.and_then(|all| all.iter().map(|it| frame(ctx, it)).collect());
    // There may be no room left on the stack or in memory to look.
    frames.unwrap_or_else(|_| {
        ctx.catch();
        Vec::new()
    })
}

/// Where an error was made.
pub fn origin<'js>(ctx: &Ctx<'js>, error: &Value<'js>) -> Option<Place> {
    let found =
        call_script::<Option<Object>>(ctx, "stack", "origin", (error.as_object()?.clone(),));
    Some(frame(ctx, &found.ok()??).ok()?.place)
}

fn frame(ctx: &Ctx, it: &Object) -> Result<Frame> {
    let place = state(ctx).scripts.get(it.get("script")?).place(it.get("offset")?);
    Ok(Frame { function: it.get("name")?, place })
}

/// A call as the engine reports it.
pub(super) struct Call {
    pub name: String,
    is_new: bool,
    pub is_native: bool,
    /// Nothing for a built-in, or a function of the host's.
    pub position: Option<(Rc<Script>, Spot)>,
}

impl Call {
    fn read<'js>(site: &Object<'js>, scripts: &Scripts) -> Result<Self> {
        fn ask<'js, T: FromJs<'js>>(site: &Object<'js>, method: &str) -> Result<T> {
            site.get::<_, Function>(method)?.call((This(site.clone()),))
        }
        let name = ask::<Option<rquickjs::String>>(site, "getFunctionName")?;
        let file = ask::<Option<String>>(site, "getFileName")?;
        let line = ask::<Option<i32>>(site, "getLineNumber")?.unwrap_or(1).max(1) as u32;
        let column = ask::<Option<i32>>(site, "getColumnNumber")?.unwrap_or(1).max(1) as u32;
        let script = file.as_ref().and_then(|file| scripts.running(file, line));
        let name = name.as_ref().map(lossy).filter(|it| it != "<eval>" && !it.starts_with(PREFIX));
        Ok(Self {
            name: name.unwrap_or_default(),
            is_new: ask(site, "isConstructor")?,
            is_native: file.is_none(),
            position: script.map(|it| (it.clone(), it.edited.spot(line, column))),
        })
    }
}

/// For `stack.js`: the program's frames among the engine's call `sites`, without the first `skipped`,
/// and V8's words for `message` if it is one of the engine's.
pub(super) fn trace<'js>(
    ctx: Ctx<'js>,
    sites: Array<'js>,
    skipped: usize,
    message: Opt<Option<rquickjs::String<'js>>>,
) -> Result<Object<'js>> {
    let scripts = state(&ctx).scripts.clone();
    let calls = sites.iter::<Object>().skip(skipped).map(|site| Call::read(&site?, &scripts));
    let calls = calls.collect::<Result<Vec<Call>>>()?;
    let message = message.0.flatten().map(|it| lossy(&it));
    let reworded = message.and_then(|message| Failure::new(&ctx, &calls).reword(&message));
    let (message, mut blamed) = reworded.map_or((None, None), |it| (Some(it.message), it.offset));

    let mut frames = Vec::new();
    for call in &calls {
        let Some((script, spot)) = &call.position else { continue };
        let place = script.place(blamed.take().unwrap_or(match spot.mark {
            Some(Mark::Call(call)) => call.offset,
            Some(Mark::Iteration { subject, .. }) => subject.start,
            None => spot.offset,
        }));
        let frame = Object::new_proto(ctx.clone(), None)?;
        frame.set(
            "name",
            if call.is_new { format!("new {}", call.name) } else { call.name.clone() },
        )?;
        frame.set("file", place.script.name.as_str())?;
        frame.set("line", place.line)?;
        frame.set("column", place.column)?;
        frame.set("script", place.script.index)?;
        frame.set("offset", place.offset)?;
        frames.push(frame);
    }
    let answer = Object::new_proto(ctx, None)?;
    answer.set("frames", frames)?;
    answer.set("message", message)?;
    Ok(answer)
}
