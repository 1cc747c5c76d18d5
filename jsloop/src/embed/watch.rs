//! What an engine tells those who watch the loop.

use std::fmt::Display;

use crate::event_loop::{current, try_current};
use crate::position::Position;
use crate::spans;

/// Says where the engine is. From now on work, logs and reports name this place, and not the Rust
/// line that made the call.
#[inline]
pub fn set_position(position: Position) {
    current().spans.engine_position.set(Some(position));
}

/// Whether anybody is listening to spans. If not, labels and frames are wasted effort.
#[inline]
pub fn is_watched() -> bool {
    spans::is_watched()
}

/// Labels the next piece of work that is queued.
pub fn name_next(label: impl Display) {
    current().spans.name_next(|| label.to_string());
}

/// Describes the work that is running, for an engine that learns what a job is only then.
/// `kind` is `then`, `catch`, `finally`, `await`, `adopt` or `combinator`.
pub fn describe(kind: &str, label: &str, position: Position) {
    current().spans.describe(kind, label, position);
}

/// The engine attaches a handler to a promise, described as for [`describe`]. Give the result to
/// [`handler_called`] or [`handler_dropped`], and the trace shows it waiting on the promise till then.
pub fn handler_attached(kind: &str, label: &str, position: Position) -> u32 {
    if is_watched() { current().spans.handler_attached(kind, label, position) } else { 0 }
}

/// The handler will never be called, because its promise has settled the other way.
pub fn handler_dropped(handler: u32) {
    try_current().inspect(|core| core.spans.handler_dropped(handler));
}

/// The promise job that is running calls the handler that [`handler_attached`] numbered.
pub fn handler_called(handler: u32) {
    if handler != 0 {
        current().spans.handler_called(handler);
    }
}

/// A function is called.
pub fn push_frame(name: &str, position: Position) {
    current().spans.push_frame(name, position);
}

/// The innermost function returns or is suspended.
pub fn pop_frame() {
    current().spans.pop_frame();
}

/// A statement is about to run. It also sets the position.
pub fn statement(position: Position) {
    set_position(position);
    current().spans.statement(position);
}
