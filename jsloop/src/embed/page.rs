//! What an engine needs for a browser's page: the end of its loading, and its painting.

use std::panic::Location;
use std::time::Duration;

use crate::completion::Completion;
use crate::event_loop::current;
use crate::job::Job;
use crate::queues::macrotasks::Macrotask;
use crate::spans::Kind;

/// The document has changed. `paint` is called at the end of the next frame, after its callbacks.
pub fn request_paint(paint: impl FnOnce() + 'static) {
    current().request_paint(Box::new(paint));
}

/// When the frame that is being drawn began, which all of its callbacks are told.
pub fn frame_time() -> Duration {
    Duration::from_nanos(current().frame_time())
}

/// Queues the task that ends a page's loading, once the running task's microtasks have run.
///
/// Every page has this task, but it only clutters the story of one that ignores it. So it is left
/// out of the trace unless it `is_noticed` by the program.
#[track_caller]
pub fn post_load_task<R: Completion>(
    label: &'static str,
    is_noticed: impl Fn() -> bool + 'static,
    task: impl FnOnce() -> R + 'static,
) {
    let at = Location::caller();
    let task = Job::new(move || task().into_result());
    let shown = move |task| {
        super::watch::name_next(label);
        current().spans.ready(Kind::Event, at, task)
    };
    current().before_next_turn(Job::new(move || {
        // A task that runs first may still add a listener.
        let task = match is_noticed() {
            true => shown(task),
            false => Job::new(move || if is_noticed() { shown(task) } else { task }.run()),
        };
        current().macrotasks.push(Macrotask::Job(task));
        Ok(())
    }));
}
