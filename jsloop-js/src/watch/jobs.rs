//! Each microtask: which step of the language it is, what it waits on and what it settles.
//!
//! `engine::reactions` asks here for a tag as a reaction is attached, and gives it back as the job
//! starts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use jsloop::Position;
use jsloop::embed::watch::{self, Kind, Maker, PromiseKey, WorkId};
use rquickjs::promise::PromiseState;
use rquickjs::{Ctx, Result, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::caller::Script;
use super::marks::Moment;
use super::promises::Expected;
use super::{Watched, watched};
use crate::value;

/// The trace's number for a job. It is 0 if nobody is watching.
pub type Tag = WorkId;

/// Who is about to `await`.
pub enum Waiter {
    /// One of the program's functions, whose own promise is `settles`.
    Function { kind: Kind, name: Rc<str>, settles: PromiseKey },
    /// A step of the language that no line of the program shows.
    Language(Kind),
    /// The inside of a package or of the host.
    Unseen,
}

impl Waiter {
    /// The waiter in a script with no probes. Those that carry out the language say which `step`.
    pub fn hidden(step: Option<&str>) -> Self {
        match step {
            Some("syncIterator") => Waiter::Language(Kind::SyncIterator),
            Some("return") => Waiter::Language(Kind::GeneratorReturn),
            _ => Waiter::Unseen,
        }
    }
}

/// A job that has been reported and has not run.
#[derive(Clone)]
struct Reaction {
    kind: Kind,
    at: Position,
    /// The promise that it waits on, if that was pending.
    pending: Option<PromiseKey>,
    /// The call in the program that it comes from.
    callee: Rc<str>,
}

#[derive(Default)]
pub struct Jobs {
    waiting: RefCell<FxHashMap<Tag, Reaction>>,
    running: RefCell<Option<Reaction>>,
    /// When the running job was queued.
    queued: Cell<Moment>,
    /// Whether a job is running that has not said what it is.
    is_nameless: Cell<bool>,
    /// The promise for which the running job calls a thenable's `then`, until that is reported.
    follower: Cell<Option<PromiseKey>>,
    /// The promise of each module that has yet to end.
    modules: RefCell<FxHashSet<PromiseKey>>,
}

/// What a call of `then` is for.
struct Purpose {
    kind: Kind,
    label: String,
    at: Position,
    /// What the program called, if it is given the promise that `then` makes.
    call: Option<&'static str>,
    /// The promise that the job settles, if not that one.
    settles: Option<PromiseKey>,
}

pub(super) fn combinator(name: &str) -> Option<Kind> {
    Some(match name {
        "all" => Kind::All,
        "allSettled" => Kind::AllSettled,
        "race" => Kind::Race,
        "any" => Kind::Any,
        _ => return None,
    })
}

/// Reports the job that `run` runs.
pub fn job(ctx: &Ctx, run_job: impl FnOnce() -> Result<()>) -> Result<()> {
    let Some(run) = watched(ctx) else { return run_job() };
    let jobs = &run.watcher.jobs;
    let queued = run.watcher.marks.of_next_job();
    jobs.queued.set(queued);
    watch::job_starts(queued.mark);
    queued.position.into_iter().for_each(|position| run.state.arrive(position));
    run.mark();
    jobs.is_nameless.set(true);
    let result = run_job();
    jobs.is_nameless.set(false);
    jobs.running.take();
    result
}

/// The job that is running is the one that was given `tag`, for a rejection if it has a `reason`.
pub fn reaction_runs<'js>(ctx: &Ctx<'js>, tag: Tag, reason: Option<&Value<'js>>) {
    let Some(run) = watched(ctx) else { return };
    let jobs = &run.watcher.jobs;
    let Some(reaction) = jobs.waiting.borrow_mut().remove(&tag) else { return };
    // The engine says nothing when a promise that has a handler is rejected.
    if let Some((promise, reason)) = reaction.pending.zip(reason) {
        let reason = run.preview(reason);
        watch::as_of(jobs.queued.get().mark, || watch::promise_settled(promise, true, &reason));
    }
    run.job_is(tag);
    run.state.arrive(reaction.at);
    run.set_callee(reaction.callee.clone());
    jobs.running.replace(Some(reaction));
    run.mark();
}

/// Reports a microtask that waits on no promise.
pub fn microtask(ctx: &Ctx, kind: Kind, label: &str) -> Tag {
    watched(ctx).map_or(0, |run| {
        let tag = watch::job(kind, label, run.position());
        // One of the host's own steps is labelled with the call that it belongs to.
        let callee = if kind == Kind::Promise { label.into() } else { run.callee() };
        run.keep(tag, Reaction { kind, at: run.position(), pending: None, callee });
        tag
    })
}

/// Notes the promise of a module's `evaluation`, by which the job that ends it will be known.
pub fn module(evaluation: &Value) {
    if let Some(run) = watched(evaluation.ctx()).filter(|_| is_pending(evaluation)) {
        run.watcher.jobs.modules.borrow_mut().insert(run.key(evaluation));
    }
}

/// Reports a call of `then`, which `attach` carries out.
pub fn then<'js>(
    ctx: &Ctx<'js>,
    promise: &Value<'js>,
    handlers: &[Value<'js>; 2],
    attach: impl FnOnce(Tag) -> Result<Value<'js>>,
) -> Result<Value<'js>> {
    let Some(run) = watched(ctx).filter(|_| promise.is_promise()) else { return attach(0) };
    let Purpose { kind, label, at, call, settles } = run.purpose(promise, handlers);
    // A combinator's input is older than its result, unless it only wraps a plain value.
    let is_input = kind != Kind::Adopt && settles.is_some_and(|result| run.key(promise) < result);
    if call.is_some() || is_input {
        run.reveal(promise);
    }
    let tag = watch::job(kind, &label, at);
    let maker = if call.is_some() { Maker::Call } else { Maker::Internal };
    let expected = Expected::Made(maker, call.unwrap_or("then"), at);
    let derived = run.expecting(expected, || attach(tag))?;
    run.waits(tag, kind, at, Some(promise), settles.unwrap_or_else(|| run.key(&derived)));
    Ok(derived)
}

/// Reports an `await` of `value`, which `convert` turns into the promise that is really awaited.
pub fn wait<'js>(
    ctx: &Ctx<'js>,
    value: &Value<'js>,
    waiter: Waiter,
    convert: impl FnOnce() -> Result<Value<'js>>,
) -> Result<(Value<'js>, Tag)> {
    let Some(run) = watched(ctx) else { return Ok((convert()?, 0)) };
    let at = run.position();
    let expected = match value.is_object() {
        true => Expected::Made(Maker::Internal, "await", at),
        false => Expected::Unseen,
    };
    let promise = run.expecting(expected, convert)?;
    let is_plain = promise != *value && !is_pending(&promise) && !is_rejected(&promise);
    let (kind, label, settles) = match waiter {
        Waiter::Function { kind, name, settles } => {
            run.reveal(value);
            if !is_plain {
                run.reveal_wrapper(&promise);
            }
            (kind, name.to_string(), settles)
        }
        Waiter::Language(kind) => {
            run.reveal(value);
            (kind, String::new(), 0)
        }
        Waiter::Unseen => (Kind::Promise, run.hidden_step(), 0),
    };
    let tag = watch::job(kind, &label, at);
    run.waits(tag, kind, at, Some(&promise).filter(|_| !is_plain), settles);
    Ok((promise, tag))
}

fn is_pending(promise: &Value) -> bool {
    promise.as_promise().is_some_and(|promise| promise.state() == PromiseState::Pending)
}

fn is_rejected(promise: &Value) -> bool {
    promise.as_promise().is_some_and(|promise| promise.state() == PromiseState::Rejected)
}

impl<'js> Watched<'_, 'js> {
    fn keep(&self, tag: Tag, reaction: Reaction) {
        self.watcher.jobs.waiting.borrow_mut().insert(tag, reaction);
        self.mark();
    }

    fn waits(
        &self,
        tag: Tag,
        kind: Kind,
        at: Position,
        on: Option<&Value<'js>>,
        settles: PromiseKey,
    ) {
        // Its rejection may not have been heard of yet.
        on.filter(|promise| is_rejected(promise)).inspect(|promise| self.settled(promise));
        let key = on.map_or(0, |promise| self.key(promise));
        watch::waits(tag, key, settles);
        let pending = on.is_some_and(is_pending).then_some(key);
        self.keep(tag, Reaction { kind, at, pending, callee: self.callee() });
    }

    /// The label of a job that the host or a package makes for itself.
    fn hidden_step(&self) -> String {
        if !self.is_inside_a_call() {
            // The job may have run some of the program meanwhile, such as an imported module.
            let running = self.watcher.jobs.running.borrow().clone();
            running.iter().for_each(|job| self.state.arrive(job.at));
            self.set_callee(running.map(|job| job.callee).unwrap_or_default());
        }
        match &*self.callee() {
            "" => String::new(),
            callee => format!("a step inside {callee}"),
        }
    }

    fn purpose(&self, promise: &Value, [fulfilled, rejected]: &[Value; 2]) -> Purpose {
        let caller = self.caller();
        let hidden =
            |kind, at, settles| Purpose { kind, label: String::new(), at, call: None, settles };
        let running = self.watcher.jobs.running.borrow().clone();
        let shown = |kind, call, label| Purpose {
            label,
            call: Some(call),
            ..hidden(kind, self.position(), None)
        };
        let built_in = caller.built_ins.first().map(String::as_str);
        if caller.script == Script::Absent
            && built_in.is_none()
            && let Some(follower) = self.follows(self.key(promise))
        {
            return hidden(Kind::Adopt, self.position(), Some(follower));
        }
        if caller.script == Script::Absent
            && let Some(finally) = running.as_ref().filter(|running| running.kind == Kind::Finally)
        {
            return hidden(Kind::AfterFinally, finally.at, None);
        }
        if let Some((kind, result)) = built_in.and_then(combinator).zip(self.combined()) {
            return hidden(kind, self.position(), Some(result));
        }
        // A hidden `finally` attaches a handler of its own, when no script is on the stack.
        let is_in_hidden_job = running.is_some_and(|running| running.kind == Kind::Promise);
        if caller.script == Script::Hidden || caller.script == Script::Absent && is_in_hidden_job {
            return Purpose {
                label: self.hidden_step(),
                ..hidden(Kind::Promise, self.position(), None)
            };
        }
        // A function with no name of its own may still have been passed by one.
        let name = |handler, index| {
            value::function_name(handler).unwrap_or_else(|| self.argument_name(index))
        };
        match (built_in, fulfilled.is_function(), rejected.is_function()) {
            (Some("finally"), true, _) => shown(Kind::Finally, "finally", self.argument_name(0)),
            (Some("catch"), ..) => shown(Kind::Catch, "catch", name(rejected, 0)),
            (_, true, true) => shown(Kind::ThenCatch, "then", name(fulfilled, 0)),
            (_, false, true) => shown(Kind::Catch, "then", name(rejected, 1)),
            (_, true, false) => shown(Kind::Then, "then", name(fulfilled, 0)),
            (_, false, false) => shown(Kind::Then, "then", String::new()),
        }
    }

    fn job_is(&self, tag: Tag) {
        self.watcher.jobs.is_nameless.set(false);
        watch::job_is(tag);
    }

    /// A statement of a top level runs. In a job that is none of the program's, that is the engine
    /// starting a module whose imports had to be waited for.
    pub(super) fn module_starts(&self) {
        self.name_job(Kind::Module, "the module starts");
    }

    /// `promise` has settled. If it is a module's, in a job that is none of the program's, that is the
    /// engine hearing that a top level with an `await` has come to its end.
    pub(super) fn module_may_end(&self, promise: PromiseKey) {
        if self.watcher.jobs.modules.borrow_mut().remove(&promise) {
            self.name_job(Kind::Promise, "the module ends");
        }
    }

    /// Says what the running job is, unless that is known.
    fn name_job(&self, kind: Kind, label: &str) {
        let jobs = &self.watcher.jobs;
        if jobs.is_nameless.get() {
            let report = || watch::job(kind, label, self.position());
            self.job_is(watch::as_of(jobs.queued.get().mark, report));
        }
    }

    /// The running job is about to call the `then` of whatever `follower` was resolved with.
    pub(super) fn starts_to_follow(&self, follower: &Value) {
        self.watcher.jobs.follower.set(Some(self.key(follower)));
    }

    /// Reports that job, once it is known whether it found the promise `leader` or another thenable.
    /// The answer is the follower.
    pub(super) fn follows(&self, leader: PromiseKey) -> Option<PromiseKey> {
        let follower = self.watcher.jobs.follower.take()?;
        let Moment { mark, position } = self.watcher.jobs.queued.get();
        self.job_is(watch::as_of(mark, || {
            watch::promise_follows(follower, leader);
            let tag = watch::job(Kind::CallThen, "", position.unwrap_or_else(|| self.position()));
            watch::waits(tag, 0, follower);
            tag
        }));
        Some(follower)
    }
}
