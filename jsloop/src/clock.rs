//! What time is it, and who decides?

mod steering;

use std::cell::{Cell, RefCell};
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

pub use self::steering::Moment;
pub(crate) use self::steering::{Jitter, Note, Steering};
use crate::error::ParseNameError;
use crate::os;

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
        if self.is_steered() {
            self.skip(Nanos::from(self.jitter(moment())) * MILLISECOND);
        }
        self.timer_now()
    }

    /// Whether somebody chooses this loop's timing, as a search does.
    #[inline]
    pub fn is_steered(&self) -> bool {
        self.jitter.is_some()
    }

    /// How late to be at this moment.
    pub fn jitter(&self, moment: Moment) -> u32 {
        let answer = self.jitter.as_ref().map_or(0, |jitter| jitter.borrow_mut().answer(moment));
        answer.min(moment.spread_ms().unwrap_or(answer))
    }

    #[inline]
    pub fn note(&self, note: Note) {
        if let Some(jitter) = &self.jitter {
            Steering::note(&mut **jitter.borrow_mut(), note);
        }
    }

    /// Something has been set to fall due a fixed time from now.
    #[inline]
    pub fn note_deadline(&self, due: Nanos) {
        self.note(Note::Deadline { from: self.virtual_now.get(), due });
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
            Clock::Virtual => self.skip(self.after(duration) - self.now()),
        }
    }

    /// Moves the virtual clock on.
    pub fn skip(&self, by: Nanos) {
        if by > 0 {
            self.virtual_now.update(|now| now.saturating_add(by));
            self.note(Note::Spent(self.virtual_now.get()));
        }
    }

    /// Moves the virtual clock on to the next deadline, which is `left` away.
    pub fn skip_to_deadline(&self, left: Nanos) {
        self.virtual_now.update(|now| now.saturating_add(left));
        self.note(Note::Woke(self.virtual_now.get()));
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
