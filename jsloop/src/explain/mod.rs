//! Why did it run in that order?

mod trace;

pub use trace::*;
