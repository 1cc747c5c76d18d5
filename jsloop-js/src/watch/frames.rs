//! The probes of a watched run: the call stack, the statement that is running, and its variables.
//!
//! Each call of one of the program's functions is given a number, which its later probes pass back.
//! The top level of a file is number 0, and is never on the stack. Nor is [`UNSEEN_CALL`].

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use jsloop::Position;
use jsloop::embed::watch::{self, Kind, PromiseKey};
use rquickjs::function::{Func, Opt};
use rquickjs::{Ctx, Function, Object, Result, Value};
use rustc_hash::FxHashMap;

use super::jobs::Waiter;
use super::{Watched, hot_sites, resolvers, watched};
use crate::engine::{reactions, state};
use crate::rewrite::{Note, Site, UNSEEN_CALL, Wait};
use crate::value::Kept;

type CallNumber = u32;
const TOP_LEVEL: CallNumber = 0;

/// A call that has begun and not ended, whether it is on the stack or paused.
#[derive(Clone)]
struct Call {
    name: Rc<str>,
    /// Its promise, if it is of an async function.
    promise: PromiseKey,
}

/// A call that is on the stack.
struct Frame {
    number: CallNumber,
    /// Where the code beneath it had got to.
    called_from: Option<Position>,
    /// The call that it was making.
    callee: Rc<str>,
    /// Its latest statement, and the function that reads the variables in sight of that.
    scope: Option<(Rc<Note>, Kept<Function<'static>>)>,
}

#[derive(Default)]
pub struct Frames {
    calls: RefCell<FxHashMap<CallNumber, Call>>,
    count: Cell<CallNumber>,
    stack: RefCell<Vec<Frame>>,
    /// The call expression that the program reached last.
    latest_call: RefCell<Option<Rc<Note>>>,
    /// What that calls, or else the call that the running job comes from.
    callee: RefCell<Rc<str>>,
}

impl Frames {
    /// Empties the stack, which a stop leaves as it was.
    pub fn unwind(&self) {
        self.stack.take().iter().for_each(|_| watch::pop_frame());
    }
}

pub fn add_probes(probes: &Object) -> Result<()> {
    probes.set("enter", Func::from(enter))?;
    probes.set("leave", Func::from(leave))?;
    probes.set("at", Func::from(at))?;
    probes.set("suspend", Func::from(suspend))?;
    probes.set("resume", Func::from(resume))?;
    probes.set("call", Func::from(call))?;
    probes.set("named", Func::from(named))?;
    probes.set("caught", Func::from(caught))
}

fn enter(ctx: Ctx, site: Site) -> CallNumber {
    hot_sites::reached(&ctx, site);
    let Some(run) = watched(&ctx) else { return TOP_LEVEL };
    let note = run.state.scripts.note(site);
    let Some(Note::Function { name, is_async, is_generator }) = note.as_deref() else {
        return TOP_LEVEL;
    };
    let frames = &run.watcher.frames;
    let promise = if *is_async && !is_generator { run.reveal_async_function(name) } else { 0 };
    let number = frames.count.get().wrapping_add(1).max(UNSEEN_CALL + 1);
    frames.count.set(number);
    frames.calls.borrow_mut().insert(number, Call { name: name.as_str().into(), promise });
    run.reach(site, number);
    run.mark();
    number
}

fn leave(ctx: Ctx, number: Opt<Option<CallNumber>>) {
    let (Some(run), Some(number)) = (watched(&ctx), number.0.flatten()) else { return };
    run.pop(number);
    run.watcher.frames.calls.borrow_mut().remove(&number);
}

fn at<'js>(ctx: Ctx<'js>, site: Site, number: CallNumber, read: Opt<Option<Function<'js>>>) {
    hot_sites::reached(&ctx, site);
    let Some(run) = watched(&ctx) else { return };
    let position = run.reach(site, number);
    run.set_callee(Rc::default());
    if number == TOP_LEVEL {
        run.module_starts();
    }
    if !watch::wants_calls() {
        return;
    }
    let scope =
        run.state.scripts.note(site).zip(read.0.flatten().map(|read| Kept::save(&ctx, read)));
    let mut stack = run.watcher.frames.stack.borrow_mut();
    // The top level of a file that a function has required has no frame to show its variables in.
    let is_innermost = stack.last().map_or(TOP_LEVEL, |frame| frame.number) == number;
    if let Some(frame) = stack.last_mut().filter(|_| is_innermost) {
        frame.scope.clone_from(&scope);
    }
    drop(stack);
    if is_innermost {
        run.show_variables(scope);
    }
    watch::statement(position);
    run.mark();
}

fn suspend<'js>(
    ctx: Ctx<'js>,
    site: Site,
    number: CallNumber,
    value: Value<'js>,
) -> Result<Value<'js>> {
    let Some(run) = watched(&ctx) else {
        let is_await =
            !matches!(state(&ctx).scripts.note(site).as_deref(), Some(Note::Suspend(Wait::Yield)));
        return if is_await {
            reactions::await_value(&ctx, value, Waiter::Unseen)
        } else {
            Ok(value)
        };
    };
    run.reach(site, number);
    let kind = match run.state.scripts.note(site).as_deref() {
        Some(Note::Suspend(Wait::Await)) => Some(Kind::Await),
        Some(Note::Suspend(Wait::ForAwaitNext)) => Some(Kind::ForAwait),
        Some(Note::Suspend(Wait::ForAwaitClose)) => Some(Kind::CloseIterator),
        Some(Note::Suspend(Wait::AsyncYield | Wait::Delegate)) => Some(Kind::Yield),
        Some(Note::Suspend(Wait::AsyncReturn)) => Some(Kind::GeneratorReturn),
        _ => None,
    };
    let call = run.watcher.frames.calls.borrow().get(&number).cloned();
    let Call { name, promise } =
        call.unwrap_or_else(|| Call { name: "the module".into(), promise: 0 });
    let value = match kind {
        Some(kind) => {
            reactions::await_value(&ctx, value, Waiter::Function { kind, name, settles: promise })?
        }
        None => value,
    };
    run.pop(number);
    Ok(value)
}

fn resume<'js>(ctx: Ctx<'js>, site: Site, number: CallNumber, value: Value<'js>) -> Value<'js> {
    if let Some(run) = watched(&ctx) {
        run.reach(site, number);
        run.mark();
    }
    value
}

/// A call's arguments are ready. `class` is given for a `new` with one argument.
fn call<'js>(
    ctx: Ctx<'js>,
    site: Site,
    value: Opt<Value<'js>>,
    class: Opt<Value<'js>>,
) -> Result<Value<'js>> {
    hot_sites::reached(&ctx, site);
    let value = value.0.unwrap_or_else(|| crate::value::undefined(&ctx));
    let Some(run) = watched(&ctx) else { return Ok(value) };
    run.state.arrive(run.position_of(site));
    let note = run.state.scripts.note(site);
    if let Some(Note::Call { callee, .. }) = note.as_deref() {
        run.set_callee(callee.as_str().into());
    }
    run.watcher.frames.latest_call.replace(note);
    run.mark();
    match class.0 {
        Some(class) => resolvers::executor(&class, value),
        None => Ok(value),
    }
}

fn named<'js>(ctx: Ctx<'js>, site: Site, value: Value<'js>) -> Value<'js> {
    hot_sites::reached(&ctx, site);
    if let Some(run) = watched(&ctx).filter(|_| value.is_promise())
        && let Some(Note::Variable(name)) = run.state.scripts.note(site).as_deref()
    {
        run.reveal(&value);
        watch::promise_named(run.key(&value), name);
    }
    value
}

fn caught<'js>(ctx: Ctx<'js>, site: Site, number: CallNumber, error: Opt<Value<'js>>) {
    if let Some(run) = watched(&ctx) {
        run.reach(site, number);
        watch::caught(&error.0.map(|error| run.preview(&error)).unwrap_or_default());
        run.mark();
    }
}

impl Watched<'_, '_> {
    fn position_of(&self, site: Site) -> Position {
        self.state.position(&self.state.scripts.place(site))
    }

    /// The call `number` is running, at `site`. It is put on the stack if it is not there.
    fn reach(&self, site: Site, number: CallNumber) -> Position {
        let (frames, position) = (&self.watcher.frames, self.position_of(site));
        let called_from = self.state.last_position();
        self.state.arrive(position);
        let mut stack = frames.stack.borrow_mut();
        if stack.last().is_none_or(|frame| frame.number != number)
            && watch::wants_calls()
            && let Some(Call { name, .. }) = frames.calls.borrow().get(&number)
        {
            stack.push(Frame { number, called_from, callee: self.callee(), scope: None });
            watch::push_frame(if name.is_empty() { "(anonymous)" } else { name }, position);
        }
        position
    }

    /// Takes the call `number` off the stack, if it is there.
    fn pop(&self, number: CallNumber) {
        let frame = self.watcher.frames.stack.borrow_mut().pop_if(|frame| frame.number == number);
        let Some(Frame { scope, called_from, callee, .. }) = frame else { return };
        self.state.arrive(self.position());
        self.show_variables(scope);
        watch::pop_frame();
        // What the call's result queues belongs to its last line, and what follows to its caller.
        self.mark();
        called_from.into_iter().for_each(|position| self.state.arrive(position));
        self.set_callee(callee);
    }

    fn show_variables(&self, scope: Option<(Rc<Note>, Kept<Function<'static>>)>) {
        let Some((note, read)) = scope.filter(|_| watch::wants_detail()) else { return };
        let (Note::Statement { variables }, Ok(read)) = (&*note, read.restore(self.ctx)) else {
            return;
        };
        // Reading a variable that is not yet initialised throws.
        let read = |index| read.call::<_, Value>((index,)).map_err(|_| self.ctx.catch()).ok();
        let values: Vec<(&str, String)> = variables
            .iter()
            .filter_map(|(name, index)| Some((name.as_str(), read(*index)?)))
            .filter(|(_, value)| !value.is_function())
            .map(|(name, value)| (name, self.preview(&value)))
            .collect();
        watch::variables(
            &values.iter().map(|(name, value)| (*name, value.as_str())).collect::<Vec<_>>(),
        );
    }

    pub(super) fn callee(&self) -> Rc<str> {
        self.watcher.frames.callee.borrow().clone()
    }

    pub(super) fn set_callee(&self, callee: Rc<str>) {
        self.watcher.frames.latest_call.take();
        self.watcher.frames.callee.replace(callee);
    }

    /// An argument of the latest call, if it is written as a name such as `show` or `this.done`.
    pub(super) fn argument_name(&self, index: usize) -> String {
        let is_name =
            |text: &&String| text.chars().all(|it| it.is_alphanumeric() || "_$.#".contains(it));
        match self.watcher.frames.latest_call.borrow().as_deref() {
            Some(Note::Call { arguments, .. }) => {
                arguments.get(index).filter(is_name).cloned().unwrap_or_default()
            }
            _ => String::new(),
        }
    }
}
