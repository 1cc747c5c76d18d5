//! Six small programs of the kind that people bring from JavaScript, written as a Rust user would.
//!
//! They use only what the docs describe, and are here to show that the pieces fit together.

mod batcher;
mod chat;
mod debounce;
mod emitter;
mod limiter;
mod retry;

fn elapsed_ms() -> u128 {
    jsloop::now().as_millis()
}
