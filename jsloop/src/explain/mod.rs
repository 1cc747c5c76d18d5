//! Why did it run in that order?

pub mod page;
mod trace;

pub use trace::*;
