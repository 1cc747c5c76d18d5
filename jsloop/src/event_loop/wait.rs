//! How long may the loop sleep? It sleeps nowhere but here.

use std::cell::Cell;
use std::time::Duration;

use super::{Break, Core, Flow};
use crate::clock::{Clock, MILLISECOND, Nanos, Note};
use crate::mailbox::Mailbox;

/// How long the virtual clock keeps to real speed for quiet sockets, before it checks that
/// somebody still waits for them.
const QUIET_SOCKETS: Nanos = 50 * MILLISECOND;

/// What ends a sleep early, and what one wait has to remember for the next.
pub(super) struct Waiting {
    pub mailbox: Mailbox,
    has_polled: Cell<bool>,
    /// The last sleep ended by waking all who wait for a socket.
    has_rechecked_sockets: Cell<bool>,
    /// The real time at which the virtual clock last kept pace with it.
    paced_at: Cell<Option<Nanos>>,
}

impl Waiting {
    pub fn new(mailbox: Mailbox) -> Waiting {
        let (has_polled, has_rechecked_sockets, paced_at) = Default::default();
        Waiting { mailbox, has_polled, has_rechecked_sockets, paced_at }
    }

    pub fn has_polled(&self) -> bool {
        self.has_polled.get()
    }
}

impl Core {
    /// Returns when something is ready or due, or at `horizon`. Whoever sets a horizon keeps the
    /// loop alive until then.
    pub(crate) fn wait_for_work(&self, horizon: Option<Nanos>) -> Flow {
        self.keep_pace(horizon);
        // A Node process's first poll never sleeps. Only an unref'd immediate can tell.
        let must_not_sleep =
            !self.waiting.has_polled.replace(true) && self.node.immediates.count() > 0;
        let may_sleep =
            !must_not_sleep && !self.has_work_now() && (horizon.is_some() || self.is_alive());
        if may_sleep && self.sleep_until_work(horizon)? {
            self.time.note_sleep();
            return self.watch_turn(true);
        }
        if let Some(poller) = self.io.sockets.poller() {
            poller.wait(Some(Duration::ZERO));
        }
        if self.time.clock == Clock::Virtual && self.time.count_busy_turn() {
            self.skip_within(MILLISECOND, horizon);
        }
        self.watch_turn(false)
    }

    pub(crate) fn has_work_now(&self) -> bool {
        self.node.immediates.any_keeps_alive()
            || !self.macrotasks.is_empty()
            || !self.node.close_callbacks.is_empty()
            || self.io.has_work_now()
            || self.has_news()
    }

    /// Did a timer, a simulated request or a frame fall due by `time`, which has passed?
    pub(crate) fn is_anything_due(&self, time: Nanos) -> bool {
        let other = sooner(self.io.requests.wake_time(), self.browser.deadline());
        self.timers.any_due(time) || other.is_some_and(|due| due <= time)
    }

    /// The next time at which something may be due. It is `now` or earlier if something is.
    pub(super) fn next_deadline(&self, now: Nanos, horizon: Option<Nanos>) -> Option<Nanos> {
        let timer = self.timers.wake_time(now);
        let request = self.io.requests.wake_time();
        sooner(sooner(timer, request), sooner(self.browser.deadline(), horizon))
    }

    /// Says whether it slept.
    fn sleep_until_work(&self, horizon: Option<Nanos>) -> Result<bool, Break> {
        let mut slept = false;
        let may_recheck_sockets =
            self.time.clock == Clock::Virtual && !self.waiting.has_rechecked_sockets.take();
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
            let until_next_check = if horizon.is_none() { self.watch_idle_wakers()? } else { None };
            match left {
                Some(left) if self.time.clock == Clock::Virtual && !self.awaits_real_io() => {
                    self.watch_simulation()?;
                    self.jump(left, horizon);
                }
                Some(QUIET_SOCKETS..) if may_recheck_sockets && self.awaits_a_socket() => {
                    self.recheck_sockets(horizon)
                }
                _ => {
                    self.sleep(sooner(left, until_next_check).map(Duration::from_nanos));
                    self.keep_pace(horizon);
                }
            }
        }
        Ok(slept)
    }

    /// The virtual clock's sleep, which takes no time unless a test should wait for a thread.
    fn jump(&self, by: Nanos, horizon: Option<Nanos>) {
        if let Some(nap) = self.time_for_threads(by) {
            self.time.note(Note::Outside);
            let before = self.time.real_now();
            self.sleep(Some(Duration::from_nanos(nap)));
            self.skip_within(self.time.real_now() - before, horizon);
        } else if !self.has_news() {
            // A thread that was looked for and is gone may have answered a moment ago.
            self.time.skip_to_deadline(by);
        }
    }

    /// A future that is dropped, as the loser of a `select` is, leaves its waker with its socket. That
    /// alone must not hold the clock to real speed for the hour until the next timer.
    fn recheck_sockets(&self, horizon: Option<Nanos>) {
        self.sleep(Some(Duration::from_nanos(QUIET_SOCKETS)));
        self.keep_pace(horizon);
        if !self.has_news() {
            self.io.sockets.poller().inspect(|poller| poller.wake_all());
            self.waiting.has_rechecked_sockets.set(true);
        }
    }

    /// Parking keeps time to microseconds, where waiting on sockets rounds up to a millisecond.
    fn sleep(&self, timeout: Option<Duration>) {
        match self.io.sockets.poller() {
            Some(poller) => self.waiting.mailbox.poll(|| poller.wait(timeout)),
            None => self.waiting.mailbox.park(timeout),
        }
    }

    /// While real I/O is awaited the virtual clock runs at real speed. Were it to jump, a timeout
    /// would always beat the I/O that it guards.
    fn keep_pace(&self, horizon: Option<Nanos>) {
        if self.time.clock == Clock::Real {
            return;
        }
        let real_now = self.awaits_real_io().then(|| self.time.real_now());
        real_now.inspect(|_| self.time.note(Note::Outside));
        if let (Some(before), Some(after)) = (self.waiting.paced_at.replace(real_now), real_now) {
            self.skip_within(after - before, horizon);
        }
    }

    /// Moves the virtual clock on, but past no deadline, so that `now()` is right in each callback.
    fn skip_within(&self, by: Nanos, horizon: Option<Nanos>) {
        let now = self.time.now();
        let left = self.next_deadline(now, horizon).map(|deadline| deadline.saturating_sub(now));
        self.time.skip(left.map_or(by, |left| left.min(by)));
    }

    fn awaits_real_io(&self) -> bool {
        self.io.requests.any_on_threads() || self.io.channels.count() > 0 || self.awaits_a_socket()
    }

    pub(crate) fn awaits_a_socket(&self) -> bool {
        self.io.sockets.poller().is_some_and(|poller| poller.is_awaited())
            && self.tasks.is_any_waker_held()
    }

    /// Sockets that were woken only to see who still waits are not that.
    pub(super) fn has_news_from_outside(&self) -> bool {
        self.has_news() && !self.waiting.has_rechecked_sockets.get()
    }

    pub(super) fn has_news(&self) -> bool {
        self.waiting.mailbox.has_mail() || self.io.sockets.any_ready()
    }
}

/// `None` is never.
fn sooner(one: Option<Nanos>, other: Option<Nanos>) -> Option<Nanos> {
    one.zip(other).map(|(one, other)| one.min(other)).or(one).or(other)
}
