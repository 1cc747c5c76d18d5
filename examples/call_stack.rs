//! The call stack
//!
//! A call pushes a frame and a return pops it. The frame on top is the only code that runs, so the
//! second guest is welcomed only when the first call is over. Nothing here is queued, and the loop
//! has no work to do.
//!
//! `#[instrument]` makes a Rust function a frame. Set `RUST_LOG=jsloop=trace` to see each push and
//! pop.

use jsloop::prelude::*;
use tracing::instrument;

#[instrument]
fn welcome(guest: &str) {
    log!("Bem-vindo, {guest}!");
}

#[instrument]
fn open_doors() {
    welcome("Alice");
    welcome("Bob");
}

#[jsloop::main]
fn main() {
    open_doors();
}
