//! The ways in: `run`, `block_on`, and what `#[jsloop::main]` and `#[jsloop::test]` expand to.
//!
//! They lie above both the loop and `explain`, so it is here that the environment joins the two.

#[cfg(feature = "explain")]
mod explore;
pub(crate) mod plain;
mod program;
mod script;
mod testing;
#[cfg(not(feature = "explain"))]
mod unexplained;

#[cfg(feature = "explain")]
pub use explore::explore;
pub use program::main;
pub use script::{MainResult, Script};
pub use testing::test;

#[cfg(not(feature = "explain"))]
use self::unexplained::{Run, observe};
#[cfg(feature = "explain")]
use crate::explain::observe::{Run, observe};
