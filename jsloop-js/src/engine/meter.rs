//! What does running code cost on the virtual clock?
//!
//! The loop's virtual clock stands still inside a callback, yet a long `for` must make timers
//! overdue and a busy wait must end. So code runs up a debt, at the prices in `cost`, and whole
//! milliseconds of it are paid to the loop before the program next touches the loop. Only work that
//! every run does is charged, so watching a run cannot change it.

use std::cell::Cell;
use std::time::Duration;

use jsloop::Clock;
use jsloop::embed::{self, watch};

use super::cost::{self, First};

const MILLISECOND: Duration = Duration::from_millis(1);
const READING: Duration = Duration::from_micros(1);
/// After this many readings without a pause the program is plainly waiting, and is hurried along.
const CASUAL_READINGS: u64 = 1000;
const WAITING_READING: Duration = Duration::from_micros(50);

#[derive(Default)]
pub struct Meter {
    is_virtual: bool,
    debt: Cell<Duration>,
    /// The loop's time after the last payment.
    paid_until: Cell<Duration>,
    readings: Cell<u64>,
    /// How often each [`First`] has been used, up to the last time that it is slow.
    uses: [Cell<u8>; First::COUNT],
    /// What they have cost since the loop last moved on.
    warming_up: Cell<Duration>,
    last_timer_due: Cell<Duration>,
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
            self.debt.update(|debt| debt.saturating_add(time));
        }
    }

    /// Notes that one of Node's timers has been set, for this long.
    pub fn timer_set(&self, delay: Duration) {
        self.last_timer_due.update(|due| due.max(embed::now() + delay));
    }

    /// Charges for something that is slow at first, if it still is.
    ///
    /// The time passes only while a timer is waiting. It can decide no order otherwise, and so most
    /// timelines keep their round numbers.
    pub fn first_use(&self, first: First) {
        let ((cost, slow_times), times) = (first.cost(), &self.uses[first as usize]);
        if times.get() == slow_times || self.is_closed.get() {
            return;
        }
        times.set(times.get() + 1);
        if embed::now() >= self.last_timer_due.get() {
            return;
        }
        // A real timer is set anywhere within its millisecond, so on average in the middle.
        let rounded =
            |time: Duration| Duration::from_millis((time + MILLISECOND / 2).as_millis() as u64);
        let before = self.warming_up.replace(self.warming_up.get() + cost);
        let owed = rounded(before + cost) - rounded(before);
        if owed.is_zero() {
            return;
        }
        if self.is_virtual {
            watch::warm_up(owed)
        } else {
            jsloop::block_for(owed)
        }
        self.paid_until.set(embed::now());
    }

    /// The time as the program sees it. Reading it takes time, or a busy wait would never end.
    pub fn read(&self) -> Duration {
        watch::clock_read();
        self.readings.update(|readings| readings + 1);
        self.charge(if self.readings.get() > CASUAL_READINGS { WAITING_READING } else { READING });
        let now = if self.is_closed.get() { self.paid_until.get() } else { embed::now() };
        now + self.debt.get()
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
        if self.is_virtual && self.paid_until.replace(embed::now()) != self.paid_until.get() {
            self.debt.take();
            self.readings.take();
            self.warming_up.take();
        }
        self.charge(cost::CALLBACK);
    }

    /// Moves the loop's clock on by the whole milliseconds that are owed.
    pub(super) fn pay(&self) {
        if self.debt.get() >= MILLISECOND && !self.is_closed.get() {
            let whole = Duration::from_millis(self.debt.get().as_millis() as u64);
            self.debt.update(|debt| debt - whole);
            jsloop::block_for(whole);
            self.paid_until.set(embed::now());
        }
    }

    pub(super) fn close(&self) {
        self.is_closed.set(true);
    }
}
