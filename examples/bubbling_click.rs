//! A click that bubbles, with an observer
//!
//! One click is one task, however many listeners it reaches. The stack empties after each listener,
//! so the microtasks run before the click bubbles on, and a `MutationObserver` is one of them. The
//! timers are tasks, and wait until the click has gone all the way up.
//!
//! Rust has no document. Two listeners of one target stand for the button and the card around it.

use jsloop::events::EventTarget;
use jsloop::prelude::*;

#[jsloop::main(host = "browser")]
fn main() {
    let path = EventTarget::new();
    for name in ["button", "div"] {
        path.add_event_listener("click", move |_| {
            set_timeout(move || log!("{name}: timer"), 0);
            Promise::resolve(()).then(move |()| log!("{name}: promise"));
            // The first change since the observer last ran queues its microtask.
            queue_microtask(|| log!("observer: 1 change(s)"));
            log!("{name}: click");
        });
    }
    path.post_event("click");
}
