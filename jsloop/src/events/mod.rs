//! Events, and cancelling.
//!
//! A listener is not a macrotask. [`dispatch_event`](EventTarget::dispatch_event) calls listeners like
//! any other function, with its caller still on the stack, so no microtask can run between them.
//! Only an event from outside, such as a real click ([`post_event`](EventTarget::post_event)), finds
//! the stack empty after each listener, and a browser then runs its microtasks.
//!
//! ```
//! use jsloop::{events::EventTarget, prelude::*};
//!
//! jsloop::run(|| {
//!     let button = EventTarget::new();
//!     button.add_event_listener("click", |event| log!("first: {}", event.name()));
//!     button.dispatch_event("click");
//!     log!("second");
//! })
//! .unwrap();
//! ```

mod abort;
mod listeners;
mod stream;
mod target;

pub use abort::{AbortController, AbortSignal};
pub use listeners::Listener;
pub use stream::EventStream;
pub use target::{Event, EventTarget};
