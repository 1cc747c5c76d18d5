//! The ways in: what `#[jsloop::main]` and `#[jsloop::test]` expand to.

mod program;
mod script;
mod testing;

pub use program::main;
pub use script::{MainResult, Script};
pub use testing::test;
