//! What does running code cost on the virtual clock?
//!
//! The loop's virtual clock stands still inside a callback, yet a long `for` must make timers
//! overdue and a busy wait must end. So code runs up a debt, at the prices in `cost`, and whole
//! milliseconds of it are paid to the loop before the program next touches the loop. Only work that
//! every run does is charged, so watching a run cannot change it.

use std::cell::Cell;
use std::time::Duration;

use jsloop::{Clock, embed};

use super::cost::{self, First};

const READING: Duration = Duration::from_micros(1);
/// After this many readings without a pause the program is plainly waiting, and is hurried along.
const CASUAL_READINGS: u64 = 1000;
const WAITING_READING: Duration = Duration::from_micros(50);

#[derive(Default)]
pub struct Meter {
    is_virtual: bool,
    /// In nanoseconds.
    debt: Cell<u64>,
    /// The loop's time after the last payment.
    paid_until: Cell<Duration>,
    readings: Cell<u64>,
    /// One bit for each [`First`] that has been paid for.
    used: Cell<u32>,
    /// Once the loop has ended there is no clock to ask.
    is_closed: Cell<bool>,
}

impl Meter {
    pub(super) fn new(clock: Clock) -> Self {
        Self { is_virtual: clock == Clock::Virtual, ..Self::default() }
    }

    /// Adds to the debt. On the real clock the time has passed by itself.
    pub fn charge(&self, time: Duration) {
        if self.is_virtual {
            self.debt.update(|debt| debt.saturating_add(time.as_nanos() as u64));
        }
    }

    /// Charges for setting something up, if that has not been done yet.
    pub fn first_use(&self, first: First) {
        let bit = 1 << first as u32;
        if self.used.replace(self.used.get() | bit) & bit == 0 {
            embed::spend(first.cost());
            self.paid_until.set(jsloop::now());
        }
    }

    /// The time as the program sees it. Reading it takes time, or a busy wait would never end.
    pub fn read(&self) -> Duration {
        self.readings.update(|readings| readings + 1);
        self.charge(if self.readings.get() > CASUAL_READINGS { WAITING_READING } else { READING });
        let now = if self.is_closed.get() { self.paid_until.get() } else { jsloop::now() };
        now + Duration::from_nanos(self.debt.get())
    }

    /// Lets the time of work that was skipped pass, on either clock.
    pub(super) fn wait(&self, time: Duration) {
        if self.is_virtual || self.is_closed.get() {
            self.charge(time);
        } else {
            jsloop::block_for(time);
        }
    }

    /// Charges for a callback that the loop has just started.
    pub(super) fn callback(&self) {
        // Once the loop has moved on, leftover fractions must not tip a later millisecond.
        if self.is_virtual && self.paid_until.replace(jsloop::now()) != self.paid_until.get() {
            self.debt.take();
            self.readings.take();
        }
        self.charge(cost::CALLBACK);
    }

    /// Moves the loop's clock on by the whole milliseconds that are owed.
    pub(super) fn pay(&self) {
        const MILLISECOND: u64 = 1_000_000;
        if self.debt.get() >= MILLISECOND && !self.is_closed.get() {
            let debt = self.debt.replace(self.debt.get() % MILLISECOND);
            jsloop::block_for(Duration::from_millis(debt / MILLISECOND));
            self.paid_until.set(jsloop::now());
        }
    }

    pub(super) fn close(&self) {
        self.is_closed.set(true);
    }
}
