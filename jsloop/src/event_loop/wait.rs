//! How long may the loop sleep? This is the only place where it does.

use std::time::Duration;

use crate::clock::{Clock, MILLISECOND, Nanos};
use crate::event_loop::{Break, Core, Flow, Poller};

/// How long the virtual clock keeps to real speed for quiet sockets before it doubts them.
const QUIET_SOCKETS: Nanos = 50 * MILLISECOND;

impl Core {
    /// Returns when something is ready or due, or at `horizon`. Whoever sets a horizon keeps the
    /// loop alive until then.
    #[inline]
    pub(crate) fn wait_for_work(&self, horizon: Option<Nanos>) -> Flow {
        self.keep_pace(horizon);
        // A Node process's first poll never sleeps. Only an unref'd immediate can tell.
        let is_hurried = !self.has_polled.replace(true) && !self.immediates.borrow().is_empty();
        let may_sleep =
            !is_hurried && !self.has_work_now() && (horizon.is_some() || self.is_alive());
        if may_sleep && self.sleep_until_work(horizon)? {
            self.time.note_sleep();
            return Ok(());
        }
        if let Some(poller) = self.sockets() {
            poller.wait(Some(Duration::ZERO));
        }
        if self.time.clock == Clock::Virtual && self.time.count_busy_turn() {
            self.skip_within(MILLISECOND, horizon);
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn has_work_now(&self) -> bool {
        self.immediates.borrow().any_keeps_alive()
            || !self.macrotasks.is_empty()
            || self.requests.borrow().any_finished()
            || !self.ports.borrow().ringing.is_empty()
            || !self.port_messages.borrow().is_empty()
            || self.has_news()
    }

    /// Did a timer, a simulated request or a frame fall due by `time`, which has passed?
    pub(crate) fn is_anything_due(&self, time: Nanos) -> bool {
        let other = sooner(self.requests.borrow_mut().wake_time(time), self.frames.deadline());
        self.timers.borrow_mut().any_due(time) || other.is_some_and(|due| due <= time)
    }

    /// The next time at which something may be due. It is `now` or earlier if something is.
    fn next_deadline(&self, now: Nanos, horizon: Option<Nanos>) -> Option<Nanos> {
        let timer = self.timers.borrow_mut().wake_time(now);
        let request = self.requests.borrow_mut().wake_time(now);
        sooner(sooner(timer, request), sooner(self.frames.deadline(), horizon))
    }

    /// Says whether it slept.
    fn sleep_until_work(&self, horizon: Option<Nanos>) -> Result<bool, Break> {
        let mut slept = false;
        let may_doubt_sockets =
            self.time.clock == Clock::Virtual && !self.has_called_the_roll.take();
        // A sleep can end early. That must not start a turn, which would run unref'd immediates.
        while !self.has_news() {
            let now = self.time.now();
            let deadline = self.next_deadline(now, horizon);
            if deadline.is_some_and(|deadline| deadline <= now) {
                break;
            }
            if !std::mem::replace(&mut slept, true) {
                self.spans.idle(deadline);
            }
            let left = deadline.map(|deadline| deadline - now);
            let patience = if horizon.is_none() { self.watch_idle_wakers()? } else { None };
            match left {
                Some(left) if self.time.clock == Clock::Virtual && !self.awaits_real_io() => {
                    self.watch_simulation()?;
                    self.time.skip(left);
                }
                Some(QUIET_SOCKETS..) if may_doubt_sockets && self.awaits_a_socket() => {
                    self.doubt_sockets(horizon)
                }
                _ => {
                    self.sleep(sooner(left, patience).map(Duration::from_nanos));
                    self.keep_pace(horizon);
                }
            }
        }
        Ok(slept)
    }

    /// A future that is dropped, as the loser of a `select` is, leaves its waker with its socket. That
    /// alone must not hold the clock to real speed for the hour until the next timer.
    fn doubt_sockets(&self, horizon: Option<Nanos>) {
        self.sleep(Some(Duration::from_nanos(QUIET_SOCKETS)));
        self.keep_pace(horizon);
        if !self.has_news() {
            self.sockets().inspect(|poller| poller.call_the_roll());
            self.has_called_the_roll.set(true);
        }
    }

    /// Parking keeps time to microseconds, where waiting on sockets rounds up to a millisecond.
    fn sleep(&self, timeout: Option<Duration>) {
        match self.sockets() {
            Some(poller) => self.mailbox.poll(|| poller.wait(timeout)),
            None => self.mailbox.park(timeout),
        }
    }

    /// While real I/O is awaited the virtual clock runs at real speed. Were it to jump, a timeout
    /// would always beat the I/O that it guards.
    #[inline]
    fn keep_pace(&self, horizon: Option<Nanos>) {
        if self.time.clock == Clock::Real {
            return;
        }
        let real_now = self.awaits_real_io().then(|| self.time.real_now());
        if let (Some(before), Some(after)) = (self.paced_at.replace(real_now), real_now) {
            self.skip_within(after - before, horizon);
        }
    }

    /// Moves the virtual clock on, but past no deadline, so that `now()` is right in each callback.
    fn skip_within(&self, by: Nanos, horizon: Option<Nanos>) {
        let now = self.time.now();
        let left = self.next_deadline(now, horizon).map(|deadline| deadline.saturating_sub(now));
        self.time.skip(left.map_or(by, |left| left.min(by)));
    }

    #[inline]
    fn awaits_real_io(&self) -> bool {
        self.requests.borrow().any_on_threads()
            || !self.ports.borrow().open.is_empty()
            || self.awaits_a_socket()
    }

    #[inline]
    pub(crate) fn awaits_a_socket(&self) -> bool {
        self.tasks.held.get() > 0 && self.sockets().is_some_and(Poller::is_awaited)
    }

    #[inline]
    fn has_news(&self) -> bool {
        self.mailbox.has_mail() || self.poller.get().is_some_and(|poller| poller.has_ready())
    }

    #[inline]
    fn sockets(&self) -> Option<&dyn Poller> {
        self.poller.get().map(|poller| &**poller).filter(|poller| poller.has_sockets())
    }
}

/// `None` is never.
#[inline]
fn sooner(one: Option<Nanos>, other: Option<Nanos>) -> Option<Nanos> {
    one.zip(other).map(|(one, other)| one.min(other)).or(one).or(other)
}
