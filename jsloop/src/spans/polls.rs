//! Rust's own steps: an async function is called, polled or woken.

use super::listeners::Entered;
use super::{Spans, if_watched, may_be_watched, out_of_line};
use crate::position::Caller;

impl Spans {
    /// A Rust future is polled. `task` tells the async functions apart.
    #[inline(always)]
    pub fn poll(&self, task: u32, at: Caller) -> Polling<'_> {
        if may_be_watched() { self.open_poll(task, at) } else { Polling::UNWATCHED }
    }

    #[cold]
    #[inline(never)]
    fn open_poll(&self, task: u32, at: Caller) -> Polling<'_> {
        Polling(if_watched(|| {
            let name = self.function_at(at);
            let _span = enter!(self, "poll", task, name, at = %self.position(at));
            Box::new(OpenPoll { spans: self, outer: self.polled.replace(name), _span })
        }))
    }

    pub(super) fn function_at(&self, started_at: Caller) -> Option<&'static str> {
        self.functions.borrow().get(&started_at.into()).copied().flatten()
    }

    /// An async function is called. `future` is the name of its future's type.
    #[inline(never)]
    pub fn spawn(&self, task: u32, future: &'static str, at: Caller) {
        if_watched(|| {
            let name = function_name(future);
            let mut functions = self.functions.borrow_mut();
            functions.entry(at.into()).or_insert(name).take_if(|known| Some(*known) != name);
            drop(functions);
            event!(self, "spawn", task, future, at = %self.position(at));
        });
    }

    #[inline]
    pub fn wake(&self, task: u32) {
        if_watched(|| event!(self, "wake", task));
    }

    /// A task was aborted, and so waits for nothing any more.
    #[inline]
    pub fn aborted(&self, task: u32) {
        if_watched(|| event!(self, "aborted", task));
    }

    /// A future keeps the task's waker, which is how it begins to wait.
    #[inline]
    pub fn waker_cloned(&self, task: u32) {
        if_watched(|| event!(self, "waker", task));
    }
}

/// A poll's span, which is open until this is dropped.
#[derive(Default)]
pub(crate) struct Polling<'a>(Option<Box<OpenPoll<'a>>>);

struct OpenPoll<'a> {
    spans: &'a Spans,
    /// The async function that called this one, if this is the first poll.
    outer: Option<&'static str>,
    _span: Entered,
}

impl Polling<'_> {
    pub const UNWATCHED: Self = Polling(None);

    /// The future has answered.
    #[inline]
    pub fn end(self, ready: bool) {
        if let Some(open) = self.0 {
            out_of_line(move || event!(open.spans, "polled", ready));
        }
    }
}

impl Drop for OpenPoll<'_> {
    fn drop(&mut self) {
        self.spans.polled.set(self.outer);
    }
}

/// The function that a future's type is named after: `greet` for `app::greet::{{closure}}`.
/// A block inside a closure or another block, or a future made by hand, has no such name.
pub(crate) fn function_name(future: &'static str) -> Option<&'static str> {
    let Some(path) = future.strip_suffix("::{{closure}}") else {
        return (future == "main").then_some(future);
    };
    let mut depth = 0;
    // Type arguments come after the name, and have paths of their own.
    let path = path.trim_end_matches(|c| {
        depth += i32::from(c == '>') - i32::from(c == '<');
        depth > 0 || c == '<'
    });
    path.rsplit("::").next().filter(|&name| !["{{closure}}", "main"].contains(&name))
}

#[cfg(test)]
mod tests {
    use super::function_name;

    #[test]
    fn a_future_is_named_after_its_async_function() {
        assert_eq!(function_name("app::greet::{{closure}}"), Some("greet"));
        assert_eq!(function_name("app::Shop<a::B>::buy<Vec<a::C>>::{{closure}}"), Some("buy"));
        assert_eq!(function_name("app::greet::{{closure}}::{{closure}}"), None);
        assert_eq!(function_name("app::main::{{closure}}"), None);
        assert_eq!(function_name("futures::Join<app::greet::{{closure}}>"), None);
    }
}
