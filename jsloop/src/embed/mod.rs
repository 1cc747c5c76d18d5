//! For a JavaScript engine that wants jsloop as its host.
//!
//! An engine schedules with the ordinary functions ([`set_timeout`](crate::set_timeout),
//! [`next_tick`](crate::next_tick) and the rest) and listens with the [`process`](crate::process)
//! hooks. This module adds what it needs so as to grow no queue, rejection list or exit logic of its
//! own. Work that it queues should hold keys to its values, never the values.
//!
//! ```
//! use jsloop::embed::{self, Position};
//!
//! let result = jsloop::run(|| {
//!     embed::set_position(Position { file: "quiz.js", line: 3, column: 1 });
//!     embed::rejected(7, embed::thrown(7, "boom"));
//! });
//! let error = result.unwrap_err();
//! assert_eq!(embed::key_of(&error), Some(7));
//! assert_eq!(error.position().to_string(), "quiz.js:3");
//! ```
//!
//! A function here that needs the running loop panics if there is none.

pub mod page;
pub mod watch;

use std::fmt::Display;
use std::panic::Location;
use std::time::Duration;

pub use self::watch::{is_watched, name_next, pop_frame, push_frame, set_position, statement};
pub use crate::position::Position;

use crate::clock::nanos;
use crate::completion::Completion;
use crate::error::Error;
use crate::event_loop::{Core, current, with_owner};
use crate::host::Turn;
use crate::job::Job;
use crate::key::LoopId;
use crate::memory::Key;
use crate::output::Stream;
use crate::position::Caller;
use crate::spans::Kind;

/// Prints `text` as it is, and records it in the trace.
#[track_caller]
pub fn print(stream: Stream, text: &str) {
    current().print(stream, text, Location::caller());
}

/// Computation takes time. Unlike [`block_for`](crate::block_for), this leaves no step in the
/// trace, and does nothing on the real clock, where the time has passed by itself.
#[inline]
pub fn spend(duration: Duration) {
    current().time.skip(nanos(duration));
}

/// `HostEnqueuePromiseJob`.
#[track_caller]
pub fn queue_promise_job<R: Completion>(job: impl FnOnce() -> R + 'static) {
    current().queues.push_microtask(Kind::Promise, Location::caller(), move || job().into_result());
}

/// An error that stands for the engine's own value `key`, made at the engine's position.
#[track_caller]
pub fn thrown(key: u64, message: impl Display) -> Error {
    Error::at(current().spans.position(Location::caller()), message).with_engine_key(key)
}

/// The key that an error was [`thrown`] with.
pub fn key_of(error: &Error) -> Option<u64> {
    error.engine_key()
}

/// The engine's promise `key` was rejected while it had no handler.
pub fn rejected(key: u64, error: Error) {
    current().promises.rejections.rejected_in_engine(key, error);
}

/// The promise that was [`rejected`] under `key` has been given its first handler.
pub fn handled(key: u64) {
    current().promises.rejections.handled_in_engine(key);
}

/// Marks an error that is about to be thrown as one that began as a rejection.
/// See [`Error::is_rejection`].
pub fn as_rejection(error: Error) -> Error {
    error.into_rejection()
}

/// [`now`](crate::now) for the engine's own use: it does not count as the program reading the clock.
pub fn now() -> Duration {
    Duration::from_nanos(current().time.now())
}

/// How long a simulated request takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Latency {
    /// It completes in the n-th poll phase from now.
    Turns(u32),
    /// It completes in the first poll phase after this long on the loop's clock.
    Time(Duration),
    /// The same, for a time between these two. A plain run takes the first, and a search tries each
    /// whole number of milliseconds more, up to the second.
    Between(Duration, Duration),
}

/// A request in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    owner: LoopId,
    key: Key,
}

impl Request {
    /// The time on the loop's clock at which it completes, jitter included, if it waits for a time.
    pub fn due(self) -> Option<Duration> {
        with_owner(self.owner, |core| core.io.requests.due(self.key).map(Duration::from_nanos))
    }

    /// Its callback never runs, and it stops keeping the loop alive.
    pub fn cancel(self) {
        with_owner(self.owner, |core| drop(core.io.requests.remove(self.key)));
    }
}

/// Starts a simulated request. It keeps the loop alive, and `on_done` is a poll-phase macrotask.
#[track_caller]
pub fn request<R: Completion>(
    label: impl Display,
    latency: Latency,
    on_done: impl FnOnce() -> R + 'static,
) -> Request {
    let (core, at) = (current(), Location::caller());
    name_next(label);
    let job = Job::new(move || on_done().into_result());
    let key = match latency {
        Latency::Turns(turns) => core.io.requests.simulate_turns(at, job, turns),
        Latency::Time(time) => core.io.requests.simulate_time(at, job, nanos(time)),
        Latency::Between(least, most) => core.io.requests.simulate_range(at, job, least, most),
    };
    Request { owner: core.id, key }
}

/// Starts a real request: `work` runs on the pool, and `on_done` is a poll-phase macrotask.
///
/// # Errors
/// If not one thread can be started.
#[track_caller]
pub fn request_on_pool<T: Send + 'static, R: Completion>(
    label: impl Display,
    work: impl FnOnce() -> T + Send + 'static,
    on_done: impl FnOnce(T) -> R + 'static,
) -> Result<Request, Error> {
    let (core, at) = (current(), Location::caller());
    name_next(label);
    let key = core.io.requests.on_pool(at, 1, work, move |value| on_done(value).into_result())?;
    Ok(Request { owner: core.id, key })
}

/// Queues the callback of a handle that has been closed, for Node's close phase. That follows the
/// check phase, and runs the last to be queued first. In a browser it is a plain macrotask.
#[track_caller]
pub fn queue_close_callback<R: Completion>(
    label: impl Display,
    callback: impl FnOnce() -> R + 'static,
) {
    queue_macrotask(Kind::Event, label, callback, |core, at, job| {
        core.push_close_callback(at, job)
    });
}

/// Queues a macrotask on the host's own account, such as a click or a message: for the next poll phase
/// in Node, and at the back of the task queue in a browser.
#[track_caller]
pub fn post_task<R: Completion>(label: impl Display, callback: impl FnOnce() -> R + 'static) {
    queue_macrotask(Kind::Event, label, callback, |core, at, job| {
        core.io.requests.post(Kind::Event, at, job)
    });
}

/// Queues a message for a `MessagePort`. Number the ports in the order that they are made: Node's
/// poll phase serves them in that order, after finished requests. In a browser it is a plain macrotask.
#[track_caller]
pub fn post_message<R: Completion>(
    port: u64,
    label: impl Display,
    callback: impl FnOnce() -> R + 'static,
) {
    queue_macrotask(Kind::Message, label, callback, |core, at, job| {
        core.io.ports.post(port, core.spans.queued(Kind::Message, at, job))
    });
}

/// A browser has one queue for all of these, and Node a place for each, where `in_node` puts it.
#[track_caller]
fn queue_macrotask<R: Completion>(
    kind: Kind,
    label: impl Display,
    callback: impl FnOnce() -> R + 'static,
    in_node: impl FnOnce(&Core, Caller, Job),
) {
    let (core, at) = (current(), Location::caller());
    name_next(label);
    let job = Job::new(move || callback().into_result());
    match core.host.turn() {
        Turn::OneTask => core.macrotasks.push_job(kind, at, job),
        Turn::Phases => in_node(&core, at, job),
    }
}

/// Says whether the messages that wait for `port` keep Node's loop alive, as they do at first.
pub fn ref_port(port: u64, keeps_alive: bool) {
    current().io.ports.set_keeps_alive(port, keeps_alive);
}

/// Call this after each listener of an event that the host fires, with the engine's stack empty.
/// A browser runs its microtasks here, and Node does nothing.
///
/// # Errors
/// If the loop has ended. Return the error from the macrotask.
pub fn between_listeners() -> Result<(), Error> {
    let core = current();
    core.as_throw(core.between_listeners())
}

/// Reports a throw that must not stop the code around it, as one from an event listener: from a
/// tick in Node, and at once in a browser.
#[track_caller]
pub fn report_error(error: Error) {
    let core = current();
    if core.host.throw_unwinds_the_loop() {
        name_next("rethrow a listener's error");
        core.queues.push_tick(Location::caller(), || Err(error));
    } else {
        // If this ends the loop, the next drain notices.
        let _ = core.uncaught(error);
    }
}

/// A module's evaluation has just been rejected, by a throw or a top-level `await`. It becomes an
/// uncaught exception four microtasks from now.
pub fn module_failed(error: Error) {
    current().fail_module(error);
}

/// `process.exit(code)` without unwinding: the engine abandons its code, the callback that is
/// running returns some `Err`, and then the exit hooks run and the loop ends.
pub fn exit(code: i32) {
    current().request_exit(code);
}

/// Ends the loop with `error` and exit code 1, as when a limit is reached. No hook runs. The
/// callback that is running must return some `Err`.
pub fn halt(error: Error) {
    current().halt(error);
}
