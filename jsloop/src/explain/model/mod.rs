//! What happened in one run, as plain data. Every view is a function of a [`Trace`].

mod frame;
mod names;
mod places;
mod promise;
mod source;
mod trace;
mod work;

pub use frame::{Frame, Value, Variable};
pub(super) use names::{noun, phase_name, setting};
pub(super) use places::Places;
pub use promise::{Follows, Promise, Settled};
pub use source::{At, Source};
pub use trace::{
    About, Action, End, Fold, HostName, Line, OtherOrder, Paint, Phase, Race, Step, Trace, VERSION,
};
pub use work::{Job, Kind, LatencyRange, Move, Part, Pass, Place, Priority, Work};

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
