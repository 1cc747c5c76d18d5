//! When is a test that has not ended a test that never will?
//!
//! Nobody can know, so a few times a second the loop looks for the usual shapes of a hang:
//!
//! | Shape | As with |
//! |---|---|
//! | *silence*: it has nothing to do but wait for a waker | a deadlock, or a listener left accepting |
//! | *leftovers*: the body is over, and work keeps making more work | an interval that is never cleared |
//! | *spinning*: it never rests, and the body gets nothing from it | an endless chain of immediates |
//!
//! A body that waits while timers fire has none of these shapes, since the next timer may be the one
//! that it waits for. That is only *neglect*, which is mentioned early and given a minute.

use std::cell::{Cell, RefCell};
use std::mem::replace;

use super::Testing;
use super::complaints::Hang;
use super::threads::{Sign, sign_of_a_thread};
use crate::clock::{Clock, Nanos};
use crate::event_loop::{Break, Core, Flow};

const REVIEWS_PER_PATIENCE: u64 = 10;
/// Leftovers must be seen to renew themselves this often. Once could be the last step of a chain.
const RENEWALS: u32 = 3;
/// Long work that is cut into slices takes far fewer turns than this to use up the patience.
const SPINNING_TURNS: u64 = 100_000;

impl Testing {
    /// The real time of the latest review.
    pub fn reviewed_at(&self) -> Nanos {
        self.progress.reviewed_at.get()
    }

    /// For a silence that a thread or the far end of a socket may yet break: ten seconds.
    pub(super) fn long_patience(&self) -> Nanos {
        self.patience.saturating_mul(10) / 3
    }

    /// How long a thread may take to use a waker. One that may be another test's gets five seconds.
    fn patience_with(&self, sign: Sign) -> Nanos {
        match sign {
            Sign::None => self.patience,
            Sign::Faint | Sign::Weak => self.long_patience() / 2,
            Sign::Strong => self.long_patience(),
        }
    }

    /// For a test that may well be at work: a minute.
    fn utmost_patience(&self) -> Nanos {
        self.patience.saturating_mul(20)
    }
}

/// What is noted at every turn, for the next review.
#[derive(Default)]
pub(super) struct Progress {
    turns: Cell<u64>,
    has_had_work: Cell<bool>,
    has_had_news: Cell<bool>,
    has_rested: Cell<bool>,
    reviewed_at: Cell<Nanos>,
    history: RefCell<History>,
}

/// What one review leaves for the next. The times are real, apart from `last_timeout`.
#[derive(Default)]
struct History {
    turns: u64,
    steps: u64,
    /// Between the last two reviews.
    has_turned: bool,
    has_had_news: bool,
    silent_since: Nanos,
    restless_since: Nanos,
    /// When the body was last resumed.
    resumed_at: Nanos,
    turns_at_resume: u64,
    /// When the last of the leftover timeouts is due. Until then, any of them may end the rest.
    last_timeout: Nanos,
    renewals: u32,
    has_spoken_up: bool,
}

impl Core {
    /// Called when a turn has done its waiting.
    #[inline]
    pub(in crate::event_loop) fn watch_turn(&self, has_slept: bool) -> Flow {
        let Some(Testing { progress, .. }) = self.watchdog.testing() else { return Ok(()) };
        if !has_slept {
            self.watch_test()?;
        }
        // Noted after the review, so that the time which this turn's callbacks take is no silence.
        progress.turns.update(|turns| turns + 1);
        progress.has_rested.update(|has| has || has_slept);
        progress.has_had_work.update(|has| has || self.has_work_of_its_own());
        progress.has_had_news.update(|has| has || self.has_news_from_outside());
        Ok(())
    }

    /// Reviews a test if that is due, and gives the longest that the loop may sleep before the next.
    pub(in crate::event_loop) fn watch_test(&self) -> Result<Option<Nanos>, Break> {
        let Some(testing) = self.watchdog.testing() else { return Ok(None) };
        let (now, period) = (self.time.real_now(), testing.patience / REVIEWS_PER_PATIENCE);
        if now - testing.progress.reviewed_at.get() >= period {
            testing.progress.reviewed_at.set(now);
            if let Some(hang) = self.review(testing, now) {
                let (at, report) = self.complaint(hang, &testing.test.body);
                return Err(self.give_up(at, report));
            }
        }
        Ok(Some(period))
    }

    /// A channel is left out: like a waker, it only means that somebody else may have work for us.
    fn has_work_of_its_own(&self) -> bool {
        self.has_work_now() && !self.has_news()
            || self.timers.any_keeps_alive()
            || self.browser.keeps_alive()
            || self.io.requests.count() > 0
    }

    #[cold]
    fn review(&self, testing: &Testing, now: Nanos) -> Option<Hang> {
        let history = &mut *testing.progress.history.borrow_mut();
        self.catch_up(history, testing, now);
        let (unresumed, restless) = (now - history.resumed_at, now - history.restless_since);
        if unresumed >= testing.patience {
            let is_body_over = self.is_body_over(&testing.test.body);
            let hang = self.silence(testing, now - history.silent_since, is_body_over);
            if hang.is_some() {
                return hang;
            } else if is_body_over {
                return self.leftovers(testing, history, unresumed);
            } else if let Some(hang) = self.neglect(testing, history, unresumed, restless) {
                return Some(hang);
            }
        }
        let limit = testing.utmost_patience();
        (restless >= limit).then_some(Hang::Spinning(limit))
    }

    fn catch_up(
        &self,
        history: &mut History,
        Testing { test, progress, .. }: &Testing,
        now: Nanos,
    ) {
        let (turns, steps) = (progress.turns.get(), test.body.steps.get());
        history.has_turned = replace(&mut history.turns, turns) != turns;
        history.has_had_news = progress.has_had_news.take() || self.has_news_from_outside();
        if replace(&mut history.steps, steps) != steps {
            (history.resumed_at, history.turns_at_resume) = (now, turns);
            (history.silent_since, history.renewals) = (now, 0);
        }
        if progress.has_had_work.take() || history.has_had_news || self.has_work_of_its_own() {
            history.silent_since = now;
        }
        if progress.has_rested.take() || !history.has_turned {
            history.restless_since = now;
        }
    }

    fn leftovers(
        &self,
        testing: &Testing,
        history: &mut History,
        unresumed: Nanos,
    ) -> Option<Hang> {
        let is_one_long_request = self.io.requests.any_on_threads() && !history.has_had_news;
        let may_go_on = is_one_long_request
            || unresumed < testing.utmost_patience()
                && (history.has_had_news || self.awaits_a_thread(testing, unresumed));
        (!may_go_on && self.work_renews_itself(history)).then_some(Hang::Leftovers)
    }

    /// The body could still be resumed, but has not been for a long time.
    fn neglect(
        &self,
        testing: &Testing,
        history: &mut History,
        unresumed: Nanos,
        restless: Nanos,
    ) -> Option<Hang> {
        if history.has_had_news || self.awaits_a_thread(testing, unresumed) {
            return None;
        }
        if restless >= testing.patience
            && history.turns - history.turns_at_resume >= SPINNING_TURNS
            && self.next_deadline(self.time.now(), None).is_none()
        {
            return Some(Hang::Spinning(testing.patience));
        }
        if !self.work_renews_itself(history) || unresumed < 2 * testing.patience {
            return None;
        }
        if testing.test.is_explained && !replace(&mut history.has_spoken_up, true) {
            self.speak_up(unresumed);
        }
        // The virtual clock has a limit of its own.
        let limit = testing.utmost_patience();
        (self.time.clock == Clock::Real && unresumed >= limit).then_some(Hang::Neglect(limit))
    }

    /// A thread that is only guessed at is waited for less long.
    fn awaits_a_thread(&self, testing: &Testing, waited: Nanos) -> bool {
        self.io.requests.any_on_threads()
            || self.io.channels.count() > 0
            || self.tasks.is_any_waker_held()
                && matches!(sign_of_a_thread(self), sign @ (Sign::Weak | Sign::Strong)
                    if waited < testing.patience_with(sign))
    }

    fn silence(&self, testing: &Testing, lasted: Nanos, is_body_over: bool) -> Option<Hang> {
        if lasted < testing.patience {
            return None;
        }
        let (has_socket, has_channel) = (self.awaits_a_socket(), self.io.channels.count() > 0);
        let has_peer = self.io.sockets.poller().is_some_and(|it| it.awaits_a_connected_socket());
        let limit = match sign_of_a_thread(self) {
            // A channel is the way to say that a thread may take as long as it likes.
            _ if has_channel && !is_body_over => return None,
            Sign::Strong if has_socket || has_channel => testing.utmost_patience(),
            _ if has_channel || has_peer && !is_body_over => testing.long_patience(),
            sign => testing.patience_with(sign),
        };
        (lasted >= limit).then_some(Hang::Silence(limit))
    }

    /// Whether work has come and gone and is still there, with no timeout to come that might end it.
    fn work_renews_itself(&self, history: &mut History) -> bool {
        let timers = self.timers.keeping_alive();
        let timeouts = || timers.iter().filter(|(_, interval)| interval.is_none()).map(|it| it.0);
        let has_interval = timers.iter().any(|(_, interval)| interval.is_some());
        let is_renewed = self.has_work_of_its_own()
            && (history.has_turned || has_interval)
            && timeouts().all(|due| due > history.last_timeout);
        if is_renewed {
            history.last_timeout = timeouts().max().unwrap_or(0);
            history.renewals += 1;
        }
        is_renewed && history.renewals >= RENEWALS
    }
}
