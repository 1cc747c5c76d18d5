//! What an engine tells the trace: where it is, its promises, its jobs and its variables.
//!
//! Nothing here changes what runs. Each call does nothing unless somebody [is
//! watching](is_watched), apart from [`set_position`], [`warm_up`] and [`clock_read`]. None of them
//! says *who* does something, since that is always the work that is running.
//!
//! # Microtasks
//!
//! An engine keeps its own microtasks. It describes each as a [`job`], and says which promise it
//! [`waits`] on. While any is pending, it has the loop run a stand-in
//! ([`queue_promise_job`](super::queue_promise_job)), which calls [`job_starts`] and [`job_is`].
//! What the engine learns only then, it dates back with [`as_of`].

use std::fmt::Display;
use std::panic::Location;
use std::time::Duration;

pub use crate::spans::{
    Kind, Maker, Mark, Priority, PromiseKey, WorkId, as_of, clock_read, mark, wants_calls,
    wants_detail, wants_steps,
};

use crate::clock::{Moment, nanos};
use crate::event_loop::{current, try_current};
use crate::position::Position;
use crate::spans::{self, Spans};

/// An engine's collector or its last words may come when no loop is running.
fn report<R: Default>(tell: impl FnOnce(&Spans) -> R) -> R {
    if is_watched() {
        try_current().map_or_else(R::default, |core| tell(&core.spans))
    } else {
        R::default()
    }
}

/// Whether anybody is listening to spans. If not, labels and frames are wasted effort.
#[inline]
pub fn is_watched() -> bool {
    spans::is_watched()
}

/// Says where the engine is. From now on work, logs and reports name this place, and not the Rust
/// line that made the call.
#[inline]
pub fn set_position(position: Position) {
    current().spans.engine_position.set(Some(position));
}

/// Gives the text of a file, before any position names it. The views fold a `package`'s insides.
pub fn source(name: &str, text: &str, package: Option<&str>) {
    report(|spans| spans.source(name, text, package));
}

/// A function is called, or resumed.
pub fn push_frame(name: &str, position: Position) {
    report(|spans| spans.push_frame(name, position));
}

/// The innermost function returns or is suspended.
pub fn pop_frame() {
    report(Spans::pop_frame);
}

/// A statement is about to run. It also sets the position.
pub fn statement(position: Position) {
    set_position(position);
    report(|spans| spans.statement(position));
}

/// Lists all that the innermost frame can see, each as a name and a short value.
pub fn variables(variables: &[(&str, &str)]) {
    report(|spans| spans.variables(variables));
}

/// A `catch` clause is entered, at the engine's position, with this short value.
#[track_caller]
pub fn caught(value: &str) {
    let at = Location::caller();
    report(|spans| spans.caught(value, spans.position(at)));
}

/// A limit ends the run. `limit` is one sentence, which names it.
pub fn stopped(limit: &str) {
    report(|spans| spans.stopped(limit));
}

/// A promise is made. `call` is what the program wrote, such as `then`, or an async function's name.
pub fn promise_made(promise: PromiseKey, maker: Maker, call: &str, at: Position) {
    report(|spans| spans.promise_made(promise, maker, call, at));
}

/// Corrects what [`promise_made`] said.
pub fn promise_is(promise: PromiseKey, maker: Maker, call: &str, at: Position) {
    report(|spans| spans.promise_is(promise, maker, call, at));
}

/// A promise is stored in a variable. It keeps its first name.
pub fn promise_named(promise: PromiseKey, name: &str) {
    report(|spans| spans.promise_named(promise, name));
}

/// A promise is fulfilled or rejected, with this short value. To say so twice is harmless.
pub fn promise_settled(promise: PromiseKey, rejected: bool, value: &str) {
    report(|spans| spans.promise_settled(promise, rejected, value));
}

/// A promise is resolved with the promise `leader`, or with another thenable if that is 0.
pub fn promise_follows(promise: PromiseKey, leader: PromiseKey) {
    report(|spans| spans.promise_follows(promise, leader));
}

/// `resolve` or `reject` is called for a promise that is resolved already.
pub fn resolve_ignored(promise: PromiseKey) {
    report(|spans| spans.resolve_ignored(promise));
}

/// The engine makes a microtask. `label` is its function's name, or empty. It joins the queue now,
/// unless it [`waits`] on a pending promise.
pub fn job(kind: Kind, label: &str, at: Position) -> WorkId {
    report(|spans| spans.job(kind, label, at))
}

/// A job is attached to the promise `on`, pending or not, and its result goes to `settles`.
pub fn waits(job: WorkId, on: PromiseKey, settles: PromiseKey) {
    report(|spans| spans.waits(job, on, settles));
}

/// The stand-in that is running is for a job that was queued just after `queued`.
pub fn job_starts(queued: Mark) {
    report(|spans| spans.job_starts(queued));
}

/// The stand-in that is running is for this [`job`].
pub fn job_is(job: WorkId) {
    report(|spans| spans.job_is(job));
}

/// Labels the next piece of work that is queued.
pub fn name_next(label: impl Display) {
    report(|spans| spans.name_next(|| label.to_string()));
}

/// The work that was made most recently, such as the request that has just been started.
pub fn last_work() -> WorkId {
    report(Spans::last_work)
}

/// Corrects what is known of the task that is running, as when a click finds its listener.
pub fn describe_task(kind: Kind, label: &str, at: Position) {
    report(|spans| spans.describe_task(kind, label, at));
}

/// A timeout is another round of one that has fired.
pub fn repeats(timer: WorkId, previous: WorkId) {
    report(|spans| spans.repeats(timer, previous));
}

/// A request is one of several that a single call makes in a row. The first has the number 1.
pub fn part(request: WorkId, number: u32, of: u32) {
    report(|spans| spans.part(request, number, of));
}

/// A request `waits` until the pool's worker `lane` is free, and then that `works` on it.
pub fn on_worker(request: WorkId, lane: u32, waits: Duration, works: Duration) {
    report(|spans| spans.on_worker(request, lane, waits, works));
}

/// A task of the browser's scheduler is given its priority, or another one.
pub fn priority(task: WorkId, priority: Priority) {
    report(|spans| spans.priority(task, priority));
}

/// The next print is an alert.
pub fn alert() {
    report(Spans::alert);
}

/// The document is no longer what was last painted.
pub fn document_changed() {
    report(Spans::document_changed);
}

/// The browser draws a frame, which shows this inert HTML.
pub fn painted(html: &str) {
    report(|spans| spans.painted(html));
}

/// Spends time that a host usually takes but need not, such as on starting up or on a first call.
/// [`explore`](crate::explore()) also tries a machine that is too fast for it.
pub fn warm_up(duration: Duration) {
    let core = current();
    if core.time.jitter(Moment::WarmUp) == 0 {
        core.spans.warms_up(nanos(duration));
        core.time.skip(nanos(duration));
    }
}
