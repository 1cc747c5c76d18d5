//! A real click against a dispatched one
//!
//! `dispatchEvent` calls the listeners like any function, with the script still on the stack, so
//! their microtasks have to wait. A user's click is a task: the stack empties after each listener,
//! and the browser drains the microtasks in between.
//!
//! `post_event` plays the user here.

use jsloop::events::EventTarget;
use jsloop::prelude::*;

#[jsloop::main(host = "browser")]
fn main() {
    let button = EventTarget::new();
    for name in ["first", "second"] {
        button.add_event_listener("click", move |event| {
            let who = if event.is_trusted() { "user" } else { "code" };
            queue_microtask(move || log!("{who}: {name} microtask"));
            log!("{who}: {name} listener");
        });
    }
    button.dispatch_event("click");
    log!("script ends");
    button.post_event("click");
}
