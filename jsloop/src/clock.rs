//! What time is it, and who decides?

use std::cell::{Cell, RefCell};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::error::ParseNameError;
use crate::os;
use crate::position::Position;

/// Nanoseconds since the loop was built.
pub(crate) type Nanos = u64;
pub(crate) const MILLISECOND: Nanos = 1_000_000;

/// On the virtual clock this many turns without a sleep cost a millisecond, about what they cost
/// Node. Were turns free, a chain of immediates would starve every timer.
const TURNS_PER_MILLISECOND: u32 = 1000;

/// Where a loop's time comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Clock {
    /// The operating system's monotonic clock. A timer never fires early.
    #[default]
    Real,
    /// Code takes no time, except in [`block_for`](crate::block_for), and an idle loop jumps to its
    /// next deadline. While real I/O is awaited it runs at real speed, so that timeouts stay true.
    Virtual,
}

/// A length of time: a number of milliseconds or a [`Duration`].
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a length of time",
    note = "give milliseconds as an `i32`, `u32`, `u64`, `usize` or `f64`, or give a `Duration`"
)]
pub trait Millis: Sized {
    /// As JavaScript's number of milliseconds.
    fn millis(self) -> f64;

    /// As a duration, in which negative numbers and NaN are zero.
    fn duration(self) -> Duration {
        Duration::from_nanos((self.millis() * MILLISECOND as f64).round() as u64)
    }
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl Millis for $number {
            #[inline]
            fn millis(self) -> f64 {
                self as f64
            }
        }
    )*};
}
numbers!(i32 i64 u32 u64 usize f64);

impl Millis for Duration {
    #[inline]
    fn millis(self) -> f64 {
        self.as_secs() as f64 * 1e3 + f64::from(self.subsec_nanos()) / 1e6
    }

    fn duration(self) -> Duration {
        self
    }
}

#[inline]
pub(crate) fn nanos(duration: Duration) -> Nanos {
    duration.as_secs().saturating_mul(1_000_000_000).saturating_add(duration.subsec_nanos().into())
}

/// A point where a real machine's timing could change the order.
/// See [`Builder::jitter`](crate::Builder::jitter).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

pub(crate) type Jitter = Box<dyn FnMut(Moment) -> u32>;

/// One loop's time.
pub(crate) struct Time {
    pub clock: Clock,
    built: os::Instant,
    virtual_now: Cell<Nanos>,
    turns_awake: Cell<u32>,
    jitter: Option<RefCell<Jitter>>,
}

impl Time {
    pub fn new(clock: Clock, jitter: Option<Jitter>) -> Time {
        Time {
            clock,
            built: os::Instant::now(),
            virtual_now: Cell::new(0),
            turns_awake: Cell::new(0),
            jitter: jitter.filter(|_| clock == Clock::Virtual).map(RefCell::new),
        }
    }

    #[inline]
    pub fn now(&self) -> Nanos {
        match self.clock {
            Clock::Real => self.real_now(),
            Clock::Virtual => self.virtual_now.get(),
        }
    }

    #[inline]
    pub fn real_now(&self) -> Nanos {
        nanos(self.built.elapsed())
    }

    /// The time as timers see it. Node counts whole milliseconds, so its timers can fire a little
    /// early. The virtual clock does likewise; the real one keeps the fraction, and is never early.
    #[inline]
    pub fn timer_now(&self) -> Nanos {
        match self.clock {
            Clock::Real => self.real_now(),
            Clock::Virtual => self.virtual_now.get() / MILLISECOND * MILLISECOND,
        }
    }

    /// As [`timer_now`](Self::timer_now), at a moment where being late could change the order.
    #[inline]
    pub fn timer_now_at(&self, moment: impl FnOnce() -> Moment) -> Nanos {
        if self.jitter.is_some() {
            self.skip(Nanos::from(self.jitter(moment())) * MILLISECOND);
        }
        self.timer_now()
    }

    pub fn jitter(&self, moment: Moment) -> u32 {
        self.jitter.as_ref().map_or(0, |jitter| jitter.borrow_mut()(moment))
    }

    /// When `duration` from now will have passed. An endless one stops at about 292 years, which
    /// leaves as long again for the timers that are set afterwards.
    pub fn after(&self, duration: Duration) -> Nanos {
        let now = self.now();
        now.saturating_add(nanos(duration)).min(now.max(Nanos::MAX / 2))
    }

    /// Lets time pass with the thread doing nothing else.
    pub fn block(&self, duration: Duration) {
        match self.clock {
            Clock::Real => os::sleep(duration),
            Clock::Virtual => self.virtual_now.set(self.after(duration)),
        }
    }

    /// Moves the virtual clock on.
    pub fn skip(&self, by: Nanos) {
        self.virtual_now.set(self.virtual_now.get().saturating_add(by));
    }

    /// Notes a turn that did not sleep, and says whether the virtual clock now owes a millisecond.
    #[inline]
    pub fn count_busy_turn(&self) -> bool {
        self.turns_awake.set((self.turns_awake.get() + 1) % TURNS_PER_MILLISECOND);
        self.turns_awake.get() == 0
    }

    pub fn note_sleep(&self) {
        self.turns_awake.set(0);
    }
}

/// `real` or `virtual`.
impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Clock::Real => "real",
            Clock::Virtual => "virtual",
        })
    }
}

impl FromStr for Clock {
    type Err = ParseNameError;

    fn from_str(name: &str) -> Result<Clock, ParseNameError> {
        [Clock::Real, Clock::Virtual]
            .into_iter()
            .find(|clock| clock.to_string() == name)
            .ok_or_else(|| ParseNameError {
                what: "clock",
                name: name.into(),
                choices: "real or virtual",
            })
    }
}
