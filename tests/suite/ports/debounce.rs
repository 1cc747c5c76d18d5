//! A search box that asks only once the typing has paused, and never shows a stale answer.

use std::cell::RefCell;
use std::rc::Rc;

use jsloop::Task;
use jsloop::prelude::*;

use super::elapsed_ms;
use crate::support::printed;

fn debounce<T: 'static>(ms: u32, action: impl Fn(T) + 'static) -> impl FnMut(T) {
    let (action, mut pending) = (Rc::new(action), None);
    move |value| {
        let action = Rc::clone(&action);
        if let Some(earlier) = pending.replace(set_timeout(move || action(value), ms)) {
            clear_timeout(earlier);
        }
    }
}

/// Each keystroke also cancels the request before it.
fn search_box() -> impl FnMut(&'static str) {
    let mut latest: Option<Task<Result<(), Error>>> = None;
    move |text| {
        let search = Task::spawn(async move {
            sleep(100).await?;
            sleep(if text == "ru" { 500 } else { 20 }).await?;
            log!("{text} at {}", elapsed_ms());
            Ok(())
        });
        if let Some(earlier) = latest.replace(search) {
            earlier.abort();
        }
    }
}

fn type_into(on_input: impl FnMut(&'static str) + 'static) {
    let on_input = Rc::new(RefCell::new(on_input));
    for (ms, text) in [(10, "r"), (50, "ru"), (200, "rus"), (250, "rust")] {
        let on_input = Rc::clone(&on_input);
        set_timeout(move || on_input.borrow_mut()(text), ms);
    }
}

#[test]
fn only_a_pause_lets_a_call_through() {
    let output = printed(|| type_into(debounce(100, |text| log!("{text} at {}", elapsed_ms()))));
    assert_eq!(output, "ru at 150\nrust at 350\n");
}

#[test]
fn a_slow_answer_to_an_old_question_is_never_shown() {
    assert_eq!(printed(|| type_into(search_box())), "rust at 370\n");
}
