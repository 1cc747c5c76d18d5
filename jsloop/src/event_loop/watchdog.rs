//! Four ways to hang in silence, and what jsloop says about each.
//!
//! An endless drain, an async function that nothing will resume, a waker that nobody uses, and an
//! interval that runs for ever on the virtual clock.
//!
//! The checks change no order and need no subscriber. They go by real time on either clock. A test
//! has stricter ones too, in `testing/hangs.rs`.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::panic::Location;
use std::rc::Rc;
use std::time::Duration;

use super::testing::{Test, Testing};
use super::{Break, Core, Flow};
use crate::clock::{MILLISECOND, Nanos, nanos};
use crate::error::Error;
use crate::position::Position;
use crate::queues::microtasks::JobQueues;
use crate::task::{AwaitLines, Suspended, WaitsFor};

/// A drain that has lasted this long is reported.
const STARVING: Duration = Duration::from_secs(1);
/// So is a loop that only held wakers have kept alive for this long.
const IDLE_WAKERS: Duration = Duration::from_secs(10);

/// Reading the clock costs ten microtasks, so it is read once per batch of jobs. A short drain
/// never reads it.
const FIRST_BATCH: u32 = 16;
const LARGEST_BATCH: u32 = 1024;
/// Batches grow while they take less than this, and shrink to one job when they take more.
const QUICK_BATCH: Nanos = 10 * MILLISECOND;

const MOST_LINES_LISTED: usize = 10;
/// What to call a promise that is awaited: in a loop that is stuck, and in one that may not be.
pub(super) const UNSETTLED: &str = "a promise that nobody settled";
pub(super) const PENDING: &str = "a promise";

/// When a hang is an error, and not just a warning.
#[derive(Default)]
pub(super) struct Limits {
    pub starvation: Option<Duration>,
    pub simulation: Option<Duration>,
    pub fails_on_idle_wakers: bool,
    pub test: Option<Rc<Test>>,
    pub patience: Option<Duration>,
}

#[derive(Default)]
pub(super) struct Watchdog {
    limits: Limits,
    testing: Option<Box<Testing>>,
    warned_of_starvation: Cell<bool>,
    warned_of_idle_wakers: Cell<bool>,
    idle_since: Cell<Option<Nanos>>,
}

impl Watchdog {
    pub fn new(mut limits: Limits) -> Watchdog {
        let testing = limits.test.take().map(|test| Box::new(Testing::new(test, limits.patience)));
        Watchdog { limits, testing, ..Watchdog::default() }
    }

    #[inline]
    pub fn testing(&self) -> Option<&Testing> {
        self.testing.as_deref()
    }

    /// Another thread has shown a sign of life.
    pub fn note_mail(&self) {
        self.idle_since.set(None);
    }
}

/// Times one drain.
pub(super) struct DrainWatch<'a> {
    core: &'a Core,
    batch: u32,
    jobs: u64,
    /// How many jobs the loop had ever queued when the first batch ended.
    queued: Option<u64>,
    /// When the first batch ended, and the latest.
    readings: Option<(Nanos, Nanos)>,
}

impl<'a> DrainWatch<'a> {
    pub fn new(core: &'a Core) -> Self {
        core.queues.check_after(FIRST_BATCH);
        DrainWatch { core, batch: FIRST_BATCH, jobs: 0, queued: None, readings: None }
    }

    #[inline]
    pub fn count_job(&mut self, queues: &JobQueues) -> Flow {
        if queues.count_job() { self.end_batch() } else { Ok(()) }
    }

    #[cold]
    fn end_batch(&mut self) -> Flow {
        let core = self.core;
        let now = core.time.real_now();
        let queued = core.queues.ticks().next_ticket() + core.queues.microtasks().next_ticket();
        let is_growing = queued > *self.queued.get_or_insert(queued);
        let (start, previous) = self.readings.unwrap_or((now, now));
        self.readings = Some((start, now));
        self.jobs += u64::from(self.batch);
        self.batch =
            if now - previous < QUICK_BATCH { (self.batch * 2).min(LARGEST_BATCH) } else { 1 };
        core.queues.check_after(self.batch);

        let lasted = Duration::from_nanos(now - start);
        let watchdog = &core.watchdog;
        if core.has_nothing_to_drain() {
            // It is over, however long it took.
        } else if watchdog.limits.starvation.is_some_and(|limit| lasted >= limit) {
            let (at, report) = core.starvation_report(lasted, self.jobs, is_growing);
            return Err(core.give_up(at, report));
        } else if lasted >= STARVING && !watchdog.warned_of_starvation.replace(true) {
            core.output.report(&format!(
                "jsloop: {}",
                core.starvation_report(lasted, self.jobs, is_growing).1
            ));
        }
        Ok(())
    }
}

impl Core {
    fn starvation_report(
        &self,
        lasted: Duration,
        jobs: u64,
        is_growing: bool,
    ) -> (Position, String) {
        let at = self.spans.position(self.queues.last_caller().unwrap_or(Location::caller()));
        let waiting = [
            (self.timers.count(), "timer"),
            (self.node.immediates.count(), "immediate"),
            (self.browser.count_for_frames(), "animation frame"),
            (self.browser.count_posted(), "scheduled task"),
            (self.io.requests.count(), "I/O request"),
            (self.io.channels.count(), "channel"),
            (self.macrotasks.len(), "ready task"),
            // When both queues hold work, one is being starved by the other.
            (
                self.queues.ticks().len().min(self.queues.microtasks().len()),
                "job in the other queue",
            ),
        ];
        let waiting: Vec<_> =
            waiting.iter().filter(|(n, _)| *n > 0).map(|&(n, what)| count(n, what)).collect();
        let waiting = if waiting.is_empty() { "nothing yet".into() } else { waiting.join(", ") };
        let does = if is_growing {
            "keeps queueing more"
        } else {
            "queued the last of those still waiting"
        };
        // An engine runs many of its own jobs in one of ours, so our count would mislead.
        let is_rust = self.spans.engine_position.get().is_none();
        let jobs = if is_rust { format!("{jobs} jobs in") } else { "for".into() };
        let cure = match (is_rust, self.host.has_process()) {
            (true, _) => "yield_to_loop or a timer",
            (false, true) => "setImmediate or a timer",
            (false, false) => "a timer or scheduler.yield()",
        };
        let report = format!(
            "starvation: one drain has run {jobs} {lasted:.1?}, and {at} {does}.\n  \
             Kept waiting: {waiting}.\n  \
             The loop moves on only when the nextTick and microtask queues are empty. To let it, \
             wait for a task now and then ({cure})."
        );
        (at, report)
    }

    /// Called before each jump of the virtual clock.
    #[inline]
    pub(crate) fn watch_simulation(&self) -> Flow {
        // A test has just read the clock, which is a good part of what a jump costs.
        let now =
            || self.watchdog.testing().map_or_else(|| self.time.real_now(), Testing::reviewed_at);
        let is_over = |&limit: &Duration| now() >= nanos(limit);
        let Some(limit) = self.watchdog.limits.simulation.filter(is_over) else { return Ok(()) };
        let at = self.spans.position(self.timers.last_caller().unwrap_or(Location::caller()));
        let report = format!(
            "after {limit:?} of real time, timers are still keeping the loop alive. The last was \
             set at {at}. If it is an interval, clear it or unref it."
        );
        Err(self.give_up(at, report))
    }

    /// Called before each sleep. Gives the longest that the loop may sleep before it asks again.
    pub(crate) fn watch_idle_wakers(&self) -> Result<Option<Nanos>, Break> {
        let watchdog = &self.watchdog;
        if watchdog.testing.is_some() {
            return self.watch_test();
        }
        if self.has_pending_work() || self.awaits_a_socket() || watchdog.warned_of_idle_wakers.get()
        {
            watchdog.idle_since.set(None);
            return Ok(None);
        }
        let now = self.time.real_now();
        let since = watchdog.idle_since.get().unwrap_or(now);
        watchdog.idle_since.set(Some(since));
        if let Some(left @ 1..) = nanos(IDLE_WAKERS).checked_sub(now - since) {
            return Ok(Some(left));
        }
        watchdog.warned_of_idle_wakers.set(true);
        let mut held = self.tasks.suspended();
        held.retain(|&(_, waits_for), _| waits_for == WaitsFor::Wake);
        let report = format!(
            "for {IDLE_WAKERS:?} the loop has had nothing to do but wait for a waker that somebody \
             holds. It may be stuck:{}",
            list(&held, UNSETTLED, &AwaitLines::new())
        );
        if watchdog.limits.fails_on_idle_wakers {
            let first = held.keys().next().map_or(Location::caller().into(), |&(at, _)| at);
            return Err(self.halt(Error::at(first, report)));
        }
        self.output.report(&format!("jsloop: {report}"));
        Ok(None)
    }

    /// What to say when the loop has run out of work with async functions still suspended.
    pub(super) fn stuck_report(&self) -> Option<String> {
        let stuck = self.tasks.suspended_or_freed();
        (!stuck.is_empty()).then(|| {
            let functions = count(stuck.values().sum(), "async function");
            let list = list(&stuck, UNSETTLED, &AwaitLines::new());
            format!("the loop ran out of work with {functions} still suspended:{list}")
        })
    }
}

/// One line for each group of tasks. `found` has the lines that only a probe can find.
pub(super) fn list(tasks: &Suspended, promise: &str, found: &AwaitLines) -> String {
    let mut groups = BTreeMap::<(Position, String), usize>::new();
    for (&(started_at, waits_for), n) in tasks {
        let lines: Vec<_> = match waits_for.users_line(started_at) {
            Some(at) => vec![at.to_string()],
            None => found.get(&started_at).into_iter().flatten().cloned().collect(),
        };
        let mut waits_for = String::from(match waits_for {
            WaitsFor::Wake => "a wake from whoever holds its waker",
            WaitsFor::Promise(_) => promise,
            WaitsFor::Nothing => "a future that kept no waker",
        });
        if !lines.is_empty() {
            waits_for += &format!(", awaited at {}", lines.join(" and "));
        }
        *groups.entry((started_at, waits_for)).or_default() += n;
    }
    let mut list = String::new();
    for ((at, waits_for), n) in groups.iter().take(MOST_LINES_LISTED) {
        let _ = write!(list, "\n  {n} started at {at}, waiting for {waits_for}");
    }
    if groups.len() > MOST_LINES_LISTED {
        let more: usize = groups.values().skip(MOST_LINES_LISTED).sum();
        let _ = write!(list, "\n  and {more} more");
    }
    list
}

/// "1 timer", "2 timers", "2 jobs in the other queue".
fn count(n: usize, what: &str) -> String {
    match (n, what.split_once(" in ")) {
        (1, _) => format!("1 {what}"),
        (_, Some((noun, queue))) => format!("{n} {noun}s in {queue}"),
        (_, None) => format!("{n} {what}s"),
    }
}
