//! Why did it run in that order?
//!
//! This module only listens. The loop emits `tracing` spans, a [`Recorder`] keeps them, and they
//! become one [`Trace`]. Every view is a function of that:
//!
//! | View | Answers |
//! |---|---|
//! | [`Trace::timeline`] | What ran, what was waiting, and by which rule? |
//! | [`Trace::why`] | Why was this line printed before that one? |
//! | [`page::render`] | The same run, step by step, as one HTML file. |
//! | [`Trace::write_perfetto`] | Where did the time go, and what queued what? |
//!
//! [`record`] has an example. [`explore`](explore()) is the exception: it runs the program again
//! and again, to find what else it could have printed.

// The trace, and how it is made: spans → facts → steps → sentences → races.
mod assemble;
mod fact;
mod handlers;
mod intern;
mod listener;
mod narrate;
mod places;
mod races;
mod recorder;
mod saved;
mod subscriber;
mod trace;

// The views.
mod explore;
mod file;
mod live;
mod observe;
pub mod page;
mod perfetto;
mod timeline;
mod why;

// Their words.
mod layout;
mod precedence;
mod words;

#[cfg(test)]
mod tests;

pub use explore::{Exploration, Explorer, MAX_RUNS, Order, explore};
pub use file::ViewFile;
pub(crate) use observe::observe;
pub use races::JITTER_MS;
pub use recorder::{Recorder, STEP_LIMIT, record};
pub use timeline::Timeline;
pub use trace::*;
pub use why::{Chain, Link, Why, WhyDisplay};
