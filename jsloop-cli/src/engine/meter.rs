//! What does running code cost on the virtual clock, and when has a program run too long?
//!
//! The loop's virtual clock stands still inside a callback, yet a long `for` must make timers
//! overdue and a busy wait must end. So each step runs up a debt, at roughly V8's speed, and whole
//! milliseconds of it are paid to the loop before the program next touches the loop. Only steps that
//! every run has are counted, so watching a run cannot change it.

use std::cell::Cell;
use std::time::Duration;

use boa_engine::context::time::JsInstant;
use jsloop::Clock;

use crate::options::{Limit, Limits, Options};

const LOOP_TURN: Duration = Duration::from_nanos(2);
const CALL: Duration = Duration::from_nanos(10);
const CALLBACK: Duration = Duration::from_nanos(250);
const PRINT: Duration = Duration::from_micros(5);
const FIRST_PRINT: Duration = Duration::from_millis(1);
const READING: Duration = Duration::from_micros(1);
/// After this many readings without a pause the program is plainly waiting, and is hurried along.
const CASUAL_READINGS: u64 = 1000;
const WAITING_READING: Duration = Duration::from_micros(50);

/// The limit on steps is there to bound real time, of which these take very little.
const ARITHMETIC_TURNS_PER_STEP: u64 = 32;

/// The limit on jobs is also there to bound memory, which an endless recursion of promises never
/// frees. So an `await`, or a promise that follows another, counts as jobs for as long as it waits:
/// this many for each of its two handlers.
const JOBS_PER_WAITING_HANDLER: u64 = 2;

pub struct Meter {
    is_virtual: bool,
    epoch_ms: i64,
    left: Cell<Limits>,
    waiting_handlers: Cell<u64>,
    debt: Cell<Duration>,
    /// The loop's time after the last payment.
    paid_until: Cell<Duration>,
    readings: Cell<u64>,
    has_printed: Cell<bool>,
    /// Whether a 1 ms timer has been set since the loop last moved on.
    has_short_timer: Cell<bool>,
}

impl Meter {
    pub fn new(options: &Options) -> Self {
        Self {
            is_virtual: options.clock == Clock::Virtual,
            epoch_ms: options.epoch_ms,
            left: Cell::new(options.limits),
            waiting_handlers: Cell::default(),
            debt: Cell::default(),
            paid_until: Cell::default(),
            readings: Cell::default(),
            has_printed: Cell::default(),
            has_short_timer: Cell::default(),
        }
    }

    /// Counts a callback against `limit`.
    pub fn callback(&self, limit: Limit) -> Result<(), Limit> {
        // Once the loop has moved on, leftover fractions must not tip a later millisecond.
        if self.is_virtual && self.paid_until.replace(jsloop::now()) != self.paid_until.get() {
            self.debt.take();
            self.readings.take();
            self.has_short_timer.take();
        }
        self.charge(CALLBACK);
        if self.waiting_handlers.get() * JOBS_PER_WAITING_HANDLER > self.left.get().jobs {
            return Err(Limit::Jobs);
        }
        self.spend(limit, 1)
    }

    /// Counts one of the two handlers of an `await`, or of a promise that follows another.
    pub fn begin_waiting(&self) {
        self.waiting_handlers.update(|handlers| handlers + 1);
    }

    /// Stops counting both, now that one is called.
    pub fn end_waiting(&self) {
        self.waiting_handlers.update(|handlers| handlers.saturating_sub(2));
    }

    pub fn call(&self) -> Result<(), Limit> {
        self.charge(CALL);
        self.spend(Limit::Steps, 1)
    }

    pub fn loop_turns(&self, turns: u32) -> Result<(), Limit> {
        self.charge(LOOP_TURN * turns);
        self.spend(Limit::Steps, turns.into())
    }

    /// Lets `run` make as many turns as are left. It says how many it made, and if its loop ended.
    pub fn arithmetic(&self, run: impl FnOnce(u64) -> (u64, bool)) -> Result<(), Limit> {
        let (turns, ended) = run(self.left.get().steps.saturating_mul(ARITHMETIC_TURNS_PER_STEP));
        self.charge(LOOP_TURN.mul_f64(turns as f64));
        self.spend(Limit::Steps, turns / ARITHMETIC_TURNS_PER_STEP)?;
        ended.then_some(()).ok_or(Limit::Steps)
    }

    /// Takes the time of an empty loop's turns without making them.
    pub fn skip_turns(&self, turns: f64) -> Result<(), Limit> {
        const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
        let time = Duration::try_from_secs_f64(turns * LOOP_TURN.as_secs_f64()).ok();
        match time.filter(|time| *time < CENTURY) {
            Some(time) if self.is_virtual => self.charge(time),
            Some(time) => jsloop::block_for(time),
            None if self.left.get().steps > u64::MAX / 2 => {}
            None => return Err(Limit::Steps),
        }
        self.spend(Limit::Steps, 1)
    }

    /// Notes that one of Node's 1 ms timers has been set.
    pub fn short_timer(&self) {
        self.has_short_timer.set(true);
    }

    /// Node sets up its output stream on first use, which takes over a millisecond. That is why a
    /// zero timer set before the first `console.log` always beats an immediate. The time is charged
    /// only where it can matter, so that other timelines keep their round numbers.
    pub fn print(&self) {
        if !self.has_printed.replace(true) && self.has_short_timer.get() {
            if self.is_virtual {
                jsloop::embed::spend(FIRST_PRINT)
            } else {
                jsloop::block_for(FIRST_PRINT)
            }
            self.paid_until.set(jsloop::now());
        }
        self.charge(PRINT);
    }

    /// The time as the program sees it. Reading it takes time, or a busy wait would never end.
    pub fn read(&self) -> Duration {
        self.readings.update(|readings| readings + 1);
        self.charge(if self.readings.get() > CASUAL_READINGS { WAITING_READING } else { READING });
        jsloop::now() + self.debt.get()
    }

    /// Moves the loop's clock on by the whole milliseconds that are owed.
    pub fn pay(&self) {
        let whole = Duration::from_millis(self.debt.get().as_millis() as u64);
        if !whole.is_zero() {
            self.debt.update(|debt| debt - whole);
            jsloop::block_for(whole);
            self.paid_until.set(jsloop::now());
        }
    }

    fn charge(&self, time: Duration) {
        if self.is_virtual {
            self.debt.update(|debt| debt + time);
        }
    }

    fn spend(&self, limit: Limit, amount: u64) -> Result<(), Limit> {
        let mut left = self.left.get();
        let budget = match limit {
            Limit::Tasks => &mut left.tasks,
            Limit::Jobs => &mut left.jobs,
            Limit::Steps => &mut left.steps,
        };
        *budget = budget.checked_sub(amount).ok_or(limit)?;
        self.left.set(left);
        Ok(())
    }
}

impl boa_engine::context::Clock for Meter {
    fn now(&self) -> JsInstant {
        let now = self.read();
        JsInstant::new(now.as_secs(), now.subsec_nanos())
    }

    fn system_time_millis(&self) -> i64 {
        self.epoch_ms + self.read().as_millis() as i64
    }
}
