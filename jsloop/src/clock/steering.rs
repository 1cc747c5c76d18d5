//! How does a search steer a loop, and what does it learn from it?
//!
//! On the virtual clock the loop *asks* at each [`Moment`] how late to be. It also *tells* what its
//! clock does, in [`Note`]s, and from those a search works out which other answers would change the
//! order.

use std::time::Duration;

use super::Nanos;
use crate::position::Position;

/// A point where a real machine's timing could change the order.
/// See [`Builder::jitter`](crate::Builder::jitter).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moment {
    /// A timer is about to be set or refreshed here. The answer is milliseconds that pass first.
    SetTimer(Position),
    /// The loop is about to see which timers are due. The answer is milliseconds that pass first.
    TimersPass,
    /// A simulated request starts here. The answer is milliseconds by which it takes longer.
    Request(Position),
    /// A simulated request that is counted in turns starts here. The answer is turns by which it
    /// takes longer. Turns are short, so they are all made up for once a millisecond has passed.
    RequestTurns(Position),
    /// Time that a host usually takes, such as starting up, is about to pass. Any answer but 0
    /// leaves it out.
    WarmUp,
    /// A page asks for its first frame, and the screen's beat may be anywhere. An answer of `n`, from
    /// 1 to 17, puts that frame `n - 1` ms from now.
    FirstFrame,
    /// A request with a range of latencies starts. The answer is milliseconds beyond the least.
    Latency {
        /// The line that made it.
        at: Position,
        /// The least time that it takes.
        least: Duration,
        /// The largest answer that counts.
        spread_ms: u32,
    },
    /// One of the pool's workers takes up the work that was handed over here. The answer is the
    /// milliseconds that the work takes, up to [`POOL_WORK_MS`](Self::POOL_WORK_MS).
    PoolWork(Position),
}

impl Moment {
    /// The longest that work on the pool is given. It is long enough for any order among the
    /// workers, and short enough not to trip a timeout that only guards against a hang.
    pub const POOL_WORK_MS: u32 = 20;

    /// The largest answer, if this moment has a range of its own.
    pub(crate) fn spread_ms(self) -> Option<u32> {
        match self {
            Moment::Latency { spread_ms, .. } => Some(spread_ms),
            Moment::PoolWork(_) => Some(Self::POOL_WORK_MS),
            _ => None,
        }
    }
}

/// What a steered loop says about its clock.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "explain"), expect(dead_code, reason = "only a search reads the times"))]
pub(crate) enum Note {
    /// Something falls due at `due`, a fixed time after `from`. If a moment with a range came just
    /// before, this is its deadline.
    Deadline { from: Nanos, due: Nanos },
    /// A fixed length of time has passed, which has brought the clock here.
    Spent(Nanos),
    /// The loop has slept until this deadline.
    Woke(Nanos),
    /// Something depends on what the time is, and not just on what comes first.
    Read,
    /// The loop waits for another thread or a socket, whose timing nobody can choose.
    Outside,
    /// Work on the pool did not finish when it was told to, so the pool now runs freely.
    PoolStalled,
}

/// Whoever chooses a loop's timing.
pub(crate) trait Steering {
    fn answer(&mut self, moment: Moment) -> u32;

    fn note(&mut self, _: Note) {}
}

impl<F: FnMut(Moment) -> u32> Steering for F {
    fn answer(&mut self, moment: Moment) -> u32 {
        self(moment)
    }
}

pub(crate) type Jitter = Box<dyn Steering>;
