//! The events that a browser fires of its own accord. Their classes are in `js/window.js`.

use std::rc::Rc;
use std::time::Duration;

use jsloop::embed::{self, Latency};
use jsloop::{Error, process};

use super::library::invoke;
use crate::engine::{State, callback};

/// Queues the page's loading events and the user's clicks, and routes errors to the window.
pub fn listen(state: &Rc<State>) {
    let on_error = |path: &'static str| {
        let state = state.clone();
        move |error: Error| {
            let thrown = state.report(&error);
            let promise = thrown.promise.map(Into::into).unwrap_or_default();
            state.offset.set(thrown.offset.unwrap_or(state.offset.get()));
            callback::fire(&state, |cx| invoke(path, &[thrown.value, promise], cx))
        }
    };
    process::on_uncaught_exception(on_error("window.uncaught"));
    process::on_unhandled_rejection(on_error("window.unhandled"));
    process::on_rejection_handled(on_error("window.handled"));

    let event = |path: &'static str| {
        let state = state.clone();
        move || callback::fire(&state, |cx| invoke(path, &[], cx))
    };
    // Every page has these two tasks, but they only clutter the story of one that ignores them.
    let mentions = |words: &[&str]| words.iter().any(|word| state.program.source.contains(word));
    if mentions(&["DOMContentLoaded", "readyState"]) {
        embed::post_task("DOMContentLoaded", event("window.parsed"));
    }
    if mentions(&["'load'", "\"load\"", "`load`", "onload", "readyState"]) {
        embed::post_task("load", event("window.loaded"));
    }
    for &ms in &state.options.clicks {
        let (click, at) = (event("window.clicked"), state.script.position(0));
        embed::request("click", Latency::Time(Duration::from_millis(ms)), move || {
            embed::describe("event", "click", at);
            click()
        });
    }
}
