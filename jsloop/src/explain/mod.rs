//! Why did it run in that order?
//!
//! This module only listens. The loop emits `tracing` spans, a [`Recorder`] keeps them, and they
//! become one [`Trace`]. Every view is a function of that:
//!
//! | View | Answers |
//! |---|---|
//! | [`Trace::timeline`] | What ran, what was waiting, and by which rule? |
//! | [`Trace::why`] | Why was this line printed before that one? |
//! | [`Trace::check_guess`] | Could a real host print the lines in this order? |
//! | [`page::render`] | The same run, step by step, as one HTML file. |
//! | [`Trace::write_perfetto`] | Where did the time go, and what queued what? |
//!
//! [`record`] has an example. [`explore`](explore()) is the exception: it runs the program again
//! and again, to find what else it could have done.

// Each of these uses only those above it.
mod words;

mod error;

mod layout;

mod model; // The trace.

mod search; // Reruns under delays.

mod assembly; // Facts become steps.

mod narration; // Steps get sentences.

mod verdict; // What decides an order.

mod recording; // Spans become facts, and then all of the above.

pub mod page;

mod views;

mod interrupt;

mod wishes; // What the environment asks for.

pub(crate) mod observe;

#[cfg(test)]
mod tests;

pub use error::Error;
pub use model::{
    About, Action, At, End, Fold, Follows, Frame, HostName, Job, Kind, LatencyRange, Line, Move,
    OtherOrder, Paint, Part, Pass, Phase, Place, Priority, Promise, Race, Settled, Source, Step,
    Trace, VERSION, Value, Variable, Work,
};
pub use recording::{Recorder, STEP_LIMIT, record};
pub(crate) use search::{Course, Hush, Search, Tense};
pub use search::{
    Ending, Exploration, Explorer, Following, JITTER_MS, MAX_RUNS, Order, Print, Schedule, explore,
};
pub use verdict::{Chain, Link, Mark, Marks, Verdict, Why};
pub use views::{Timeline, ViewFile, WhyDisplay};
