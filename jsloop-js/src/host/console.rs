//! `console`. It is native, so that a program that only prints compiles no script.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use jsloop::Stream;
use rquickjs::atom::PredefinedAtom;
use rquickjs::function::Rest;
use rquickjs::object::Accessor;
use rquickjs::{Coerced, Ctx, Object, Result, Value};
use rustc_hash::FxHashMap;

use super::errors::{unsupported_function, wrong_type};
use super::library::invoke;
use crate::engine::{self, state};
use crate::inspect::{self, Options, format};
use crate::value::{self, Kept, call_method, define, hide, text};

#[derive(Default)]
struct Console {
    object: OnceCell<Kept<Object<'static>>>,
    /// `process.stdout` and `stderr` once they exist.
    outputs: [OnceCell<Output>; 2],
    groups: Cell<usize>,
    counts: RefCell<FxHashMap<String, u64>>,
    starts: RefCell<FxHashMap<String, Duration>>,
}

struct Output {
    stream: Kept<Object<'static>>,
    /// The `write` that the stream came with.
    write: Kept<Value<'static>>,
}

type Method = for<'js> fn(&Ctx<'js>, &[Value<'js>]) -> Result<()>;

const METHODS: [(&str, Method); 22] = [
    ("log", log),
    ("info", log),
    ("debug", log),
    ("warn", error),
    ("error", error),
    ("dir", dir),
    ("time", time),
    ("timeEnd", |ctx, args| report_time(ctx, args, true)),
    ("timeLog", |ctx, args| report_time(ctx, args, false)),
    ("trace", trace),
    ("assert", assert),
    // Node clears only a terminal, and what was printed is the lesson.
    ("clear", nothing),
    ("count", count),
    ("countReset", count_reset),
    ("group", group),
    ("groupEnd", group_end),
    ("table", table),
    ("dirxml", log),
    ("groupCollapsed", group),
    // These speak only to a debugger.
    ("profile", nothing),
    ("profileEnd", nothing),
    ("timeStamp", nothing),
];

pub fn install<'js>(ctx: &Ctx<'js>) -> Result<()> {
    let object = Object::new(ctx.clone())?;
    for (name, method) in METHODS {
        let method = move |ctx: Ctx<'js>, args: Rest<Value<'js>>| method(&ctx, &args);
        define(&object, name, value::function(ctx, name, method)?)?;
    }
    for name in ["Console", "context", "createTask"] {
        let get = move |ctx: Ctx<'js>| unsupported_function(&ctx, name, &format!("console.{name}"));
        object.prop(name, Accessor::new_get(get).configurable().enumerable())?;
    }
    hide(&object, PredefinedAtom::SymbolToStringTag, "console")?;
    console(ctx).object.get_or_init(|| Kept::save(ctx, object.clone()));
    hide(&ctx.globals(), "console", object)
}

fn console(ctx: &Ctx) -> Rc<Console> {
    state(ctx).part()
}

/// Has the console print through `stream`, should the program replace its `write`.
pub fn log_through<'js>(ctx: Ctx<'js>, fd: u32, stream: Object<'js>) -> Result<()> {
    let write = Kept::save(&ctx, stream.get::<_, Value>("write")?);
    let output = Output { stream: Kept::save(&ctx, stream), write };
    console(&ctx).outputs[usize::from(fd == 2)].get_or_init(|| output);
    Ok(())
}

/// Prints `text` as lines, indented by the open groups.
fn line(ctx: &Ctx, stream: Stream, mut text: String) -> Result<()> {
    let console = console(ctx);
    if let groups @ 1.. = console.groups.get() {
        let indent = "  ".repeat(groups);
        text = indent.clone() + &text.replace('\n', &format!("\n{indent}"));
    }
    text.push('\n');
    if let Some(output) = console.outputs[usize::from(stream == Stream::Stderr)].get() {
        let object = output.stream.clone().restore(ctx)?;
        if object.get::<_, Value>("write")? != output.write.clone().restore(ctx)? {
            return call_method(&object, "write", (text,)).map(drop);
        }
    }
    engine::print(ctx, stream, &text)
}

/// Prints with whatever the console's `method` now is, as Node's other methods do.
fn through<'js>(ctx: &Ctx<'js>, method: &str, args: Vec<Value<'js>>) -> Result<()> {
    let object = console(ctx).object.get().expect("the console is installed").clone();
    call_method(&object.restore(ctx)?, method, (Rest(args),)).map(drop)
}

fn argument<'js>(ctx: &Ctx<'js>, args: &[Value<'js>], index: usize) -> Value<'js> {
    args.get(index).cloned().unwrap_or_else(|| Value::new_undefined(ctx.clone()))
}

fn nothing(_: &Ctx, _: &[Value]) -> Result<()> {
    Ok(())
}

fn log<'js>(ctx: &Ctx<'js>, args: &[Value<'js>]) -> Result<()> {
    line(ctx, Stream::Stdout, format(ctx, args)?)
}

fn error<'js>(ctx: &Ctx<'js>, args: &[Value<'js>]) -> Result<()> {
    line(ctx, Stream::Stderr, format(ctx, args)?)
}

fn warn(ctx: &Ctx, message: String) -> Result<()> {
    if state(ctx).is_browser() {
        return line(ctx, Stream::Stderr, message);
    }
    invoke(ctx, "process.emitWarning", (message,)).map(drop)
}

fn dir<'js>(ctx: &Ctx<'js>, args: &[Value<'js>]) -> Result<()> {
    let options = Options { custom: false, ..Options::current(ctx)? };
    let options = options.with(&argument(ctx, args, 1))?;
    line(ctx, Stream::Stdout, inspect::inspect_with(&argument(ctx, args, 0), options)?)
}

fn trace<'js>(ctx: &Ctx<'js>, args: &[Value<'js>]) -> Result<()> {
    through(ctx, "error", vec![invoke(ctx, "errors.trace", (format(ctx, args)?,))?])
}

fn assert<'js>(ctx: &Ctx<'js>, args: &[Value<'js>]) -> Result<()> {
    if argument(ctx, args, 0).get::<Coerced<bool>>()?.0 {
        return Ok(());
    }
    let mut message = args.get(1..).unwrap_or_default().to_vec();
    match message.first().and_then(Value::as_string).map(value::lossy) {
        Some(first) => message[0] = value::string(ctx, &format!("Assertion failed: {first}"))?,
        None => message.insert(0, value::string(ctx, "Assertion failed")?),
    }
    through(ctx, "warn", message)
}

fn label(args: &[Value]) -> Result<String> {
    args.first().filter(|label| !label.is_undefined()).map_or_else(|| Ok("default".into()), text)
}

fn count<'js>(ctx: &Ctx<'js>, args: &[Value<'js>]) -> Result<()> {
    let (console, label) = (console(ctx), label(args)?);
    let count =
        *console.counts.borrow_mut().entry(label.clone()).and_modify(|it| *it += 1).or_insert(1);
    through(ctx, "log", vec![value::string(ctx, &format!("{label}: {count}"))?])
}

fn count_reset(ctx: &Ctx, args: &[Value]) -> Result<()> {
    let label = label(args)?;
    let existed = console(ctx).counts.borrow_mut().remove(&label).is_some();
    if existed { Ok(()) } else { warn(ctx, format!("Count for '{label}' does not exist")) }
}

fn time(ctx: &Ctx, args: &[Value]) -> Result<()> {
    let (console, label) = (console(ctx), label(args)?);
    if console.starts.borrow().contains_key(&label) {
        return warn(ctx, format!("Label '{label}' already exists for console.time()"));
    }
    console.starts.borrow_mut().insert(label, state(ctx).meter.read());
    Ok(())
}

fn report_time<'js>(ctx: &Ctx<'js>, args: &[Value<'js>], ends: bool) -> Result<()> {
    let (console, label) = (console(ctx), label(args)?);
    let Some(start) = console.starts.borrow().get(&label).copied() else {
        let method = if ends { "timeEnd" } else { "timeLog" };
        return warn(ctx, format!("No such label '{label}' for console.{method}()"));
    };
    let elapsed = duration(state(ctx).meter.read().saturating_sub(start));
    let parts = ["%s: %s", &label, &elapsed].map(|part| value::string(ctx, part));
    let mut parts = parts.into_iter().collect::<Result<Vec<_>>>()?;
    if ends {
        console.starts.borrow_mut().remove(&label);
    } else {
        parts.extend(args.iter().skip(1).cloned());
    }
    through(ctx, "log", parts)
}

fn duration(time: Duration) -> String {
    let (seconds, ms) = (time.as_secs(), time.subsec_millis());
    match seconds {
        0 => format!("{}ms", time.as_micros() as f64 / 1000.0),
        1..60 => format!("{seconds}.{ms:03}s"),
        60..3600 => format!("{}:{:02}.{ms:03} (m:ss.mmm)", seconds / 60, seconds % 60),
        _ => format!(
            "{}:{:02}:{:02}.{ms:03} (h:mm:ss.mmm)",
            seconds / 3600,
            seconds / 60 % 60,
            seconds % 60
        ),
    }
}

fn group<'js>(ctx: &Ctx<'js>, args: &[Value<'js>]) -> Result<()> {
    if !args.is_empty() {
        through(ctx, "log", args.to_vec())?;
    }
    console(ctx).groups.update(|groups| groups + 1);
    Ok(())
}

fn group_end(ctx: &Ctx, _: &[Value]) -> Result<()> {
    console(ctx).groups.update(|groups| groups.saturating_sub(1));
    Ok(())
}

fn table<'js>(ctx: &Ctx<'js>, args: &[Value<'js>]) -> Result<()> {
    let (data, only) = (argument(ctx, args, 0), argument(ctx, args, 1));
    if !only.is_undefined() && !only.is_array() {
        return Err(wrong_type(ctx, "properties", "an instance of Array", &only));
    }
    let shown = match data.as_object().filter(|data| !data.is_function()) {
        Some(data) => value::string(ctx, &inspect::table(data, only.get()?)?)?,
        None => data,
    };
    through(ctx, "log", vec![shown])
}
