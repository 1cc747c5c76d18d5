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
//! that it waits for. Only the limit on a simulation ends that.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};
use std::time::Duration;

use super::Testing;
use super::threads::{Sign, sign_of_a_thread};
use crate::clock::{Clock, Nanos};
use crate::event_loop::watchdog::{PENDING, list};
use crate::event_loop::{Break, Core, Flow};
use crate::position::Position;

const REVIEWS_PER_PATIENCE: u64 = 10;
/// Leftovers must be seen to renew themselves this often. Once could be the last step of a chain.
const RENEWALS: u32 = 3;
/// Long work that is cut into slices takes far fewer turns than this to use up the patience.
const SPINNING_TURNS: u64 = 100_000;

impl Testing {
    /// For a silence that a thread or the far end of a socket may yet break: ten seconds.
    pub(super) fn long_patience(&self) -> Nanos {
        self.patience.saturating_mul(10) / 3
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
    silent_since: Nanos,
    restless_since: Nanos,
    /// When the body was last resumed, and the turns until then.
    resumed: (Nanos, u64),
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
            if let Some((at, report)) = self.review(testing, now) {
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
    fn review(&self, testing: &Testing, now: Nanos) -> Option<(Position, String)> {
        let Testing { test, progress, .. } = testing;
        let history = &mut *progress.history.borrow_mut();
        let (turns, steps) = (progress.turns.get(), test.body.steps.get());
        let has_turned = std::mem::replace(&mut history.turns, turns) != turns;
        let has_had_news = progress.has_had_news.take() || self.has_news_from_outside();
        if std::mem::replace(&mut history.steps, steps) != steps {
            (history.resumed, history.silent_since) = ((now, turns), now);
        }
        if progress.has_had_work.take() || has_had_news || self.has_work_of_its_own() {
            history.silent_since = now;
        }
        if progress.has_rested.take() || !has_turned {
            history.restless_since = now;
        }
        let unresumed = now - history.resumed.0;
        if unresumed < testing.patience {
            return self.spinning(testing, now - history.restless_since, testing.utmost_patience());
        }
        let is_over = self.is_body_over(&test.body);
        if let Some(report) = self.silence(testing, now - history.silent_since, is_over) {
            return Some((test.body.at.into(), report));
        }
        let waits_for_outside = has_had_news || self.awaits_a_thread(testing, unresumed);
        if is_over {
            let is_one_long_request = self.io.requests.any_on_threads() && !has_had_news;
            let may_go_on =
                is_one_long_request || waits_for_outside && unresumed < testing.utmost_patience();
            let has_leftovers = !may_go_on && self.leftovers_renew(history, has_turned);
            return has_leftovers.then(|| self.leftovers(testing));
        }
        let is_only_spinning = turns - history.resumed.1 >= SPINNING_TURNS
            && !waits_for_outside
            && self.next_deadline(self.time.now(), None).is_none();
        let limit = if is_only_spinning { testing.patience } else { testing.utmost_patience() };
        let is_simulating = self.time.clock == Clock::Virtual && has_turned && !waits_for_outside;
        if is_simulating && unresumed >= 2 * testing.patience && test.is_explained {
            self.speak_up(history, unresumed);
        }
        self.spinning(testing, now - history.restless_since, limit)
    }

    /// A thread that is only guessed at is waited for less long.
    fn awaits_a_thread(&self, testing: &Testing, waited: Nanos) -> bool {
        self.io.requests.any_on_threads()
            || self.io.channels.count() > 0
            || waited < testing.long_patience()
                && self.tasks.is_any_waker_held()
                && sign_of_a_thread(self) != Sign::None
    }

    fn silence(&self, testing: &Testing, lasted: Nanos, is_body_over: bool) -> Option<String> {
        if lasted < testing.patience {
            return None;
        }
        let (has_socket, has_channel) = (self.awaits_a_socket(), self.io.channels.count() > 0);
        let has_peer = self.io.sockets.poller().is_some_and(|it| it.awaits_a_connected_socket());
        let limit = match sign_of_a_thread(self) {
            // A channel is the way to say that a thread may take as long as it likes.
            _ if has_channel && !is_body_over => return None,
            Sign::Strong if has_socket || has_channel => testing.utmost_patience(),
            Sign::Strong | Sign::Weak => testing.long_patience(),
            Sign::None if has_channel || has_peer && !is_body_over => testing.long_patience(),
            Sign::None => testing.patience,
        };
        let (what, cure) = match (has_socket, has_channel) {
            (true, _) => (
                "a socket",
                "A listener that is left accepting keeps a test alive, as it does Node.\nRun it as a \
                 `Task`, and `abort` that at the end. To wait longer for a slow peer, use `timeout`.",
            ),
            (_, true) => {
                ("a channel", "A channel keeps a test alive until every `Sender` is dropped.")
            }
            _ => (
                "a waker that somebody holds",
                "That is a deadlock, or a channel on which nobody sends, unless a slow thread has \
                 the waker.\nTo wait longer for a thread, use `spawn_blocking` or `jsloop::channel`.",
            ),
        };
        let lasted = (lasted >= limit).then(|| Duration::from_nanos(limit))?;
        Some(format!(
            "the test is stuck: for {lasted:.0?} it has had nothing to do but wait for {what}.\n{cure}"
        ))
    }

    fn leftovers_renew(&self, history: &mut History, has_turned: bool) -> bool {
        let timers = self.timers.keeping_alive();
        let timeouts =
            || timers.iter().filter(|(_, interval)| interval.is_none()).map(|&(due, _)| due);
        let has_interval = timers.iter().any(|(_, interval)| interval.is_some());
        if self.has_work_of_its_own()
            && (has_turned || has_interval)
            && timeouts().all(|due| due > history.last_timeout)
        {
            history.last_timeout = timeouts().max().unwrap_or(0);
            history.renewals += 1;
        }
        history.renewals >= RENEWALS
    }

    fn leftovers(&self, Testing { test, .. }: &Testing) -> (Position, String) {
        let interval = self.timers.keeping_alive().into_iter().find_map(|(_, at)| at);
        let timeout = self.timers.last_caller().filter(|_| self.timers.any_keeps_alive());
        let immediate = self.immediates.last_caller();
        let (at, what, cure) = match (interval, immediate, timeout) {
            (Some(at), ..) => (at, "the interval set at", "Clear it, or `unref` it."),
            (_, Some(at), _) => (at, "a chain of immediates queued at", "Give the chain an end."),
            (.., Some(at)) => (at, "a chain of timeouts set at", "Give the chain an end."),
            _ => (test.body.at, "the work begun by the test at", "Give that work an end."),
        };
        let report = match test.body.returned.get() {
            Some(_) => format!(
                "the test's body has returned, but {what} {} still keeps the loop alive.\n{cure} If \
                 it is a long simulation that does end, have an async body await its end.",
                Position::from(at)
            ),
            None => format!(
                "the async test never finished: nothing can resume it, while {what} {} keeps the \
                 loop alive.",
                Position::from(at)
            ),
        };
        (at.into(), report)
    }

    fn spinning(
        &self,
        testing: &Testing,
        lasted: Nanos,
        limit: Nanos,
    ) -> Option<(Position, String)> {
        let lasted = (lasted >= limit).then(|| Duration::from_nanos(limit))?;
        let immediate = self.immediates.last_caller().map(Position::from);
        let chain = immediate.map_or("tasks".into(), |at| format!("immediates, queued at {at},"));
        let report = format!(
            "the test is stuck: for {lasted:.0?} a chain of {chain} has kept the loop turning with \
             no rest.\nGive the chain an end."
        );
        Some((immediate.unwrap_or(testing.test.body.at.into()), report))
    }

    /// What cannot yet be called a hang need not be silent.
    fn speak_up(&self, history: &mut History, unresumed: Nanos) {
        if !std::mem::replace(&mut history.has_spoken_up, true) {
            let (thread, waited) = (std::thread::current(), Duration::from_nanos(unresumed));
            let waiting = list(&self.tasks.suspended(), PENDING, &Default::default());
            // Unlike `eprintln!`, this is not held back by `cargo test`.
            let _ = writeln!(
                io::stderr(),
                "jsloop: {} has waited at one `await` for {waited:.0?} of real time, while other \
                 work keeps its loop busy. It may be stuck:{waiting}",
                thread.name().unwrap_or("a test"),
            );
        }
    }
}
