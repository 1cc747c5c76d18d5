//! Four ways to hang in silence, and what jsloop says about each.
//!
//! An endless drain, an async function that nothing will resume, a waker that nobody uses, and an
//! interval that runs for ever on the virtual clock.
//!
//! The checks change no order and need no subscriber. They go by real time on either clock.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::panic::Location;
use std::path::Path;
use std::time::Duration;

use crate::clock::{MILLISECOND, Nanos, nanos};
use crate::error::Error;
use crate::event_loop::{Break, Core, Flow, Watchdog};
use crate::position::{Caller, Position};
use crate::spans::is_ours;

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
const UNSETTLED: &str = "a promise that nobody settled";

/// Times one drain.
pub(crate) struct DrainWatch {
    batch: u32,
    jobs: u64,
    /// How many jobs the loop had ever queued when the first batch ended.
    queued: Option<u64>,
    /// When the first batch ended, and the latest.
    readings: Option<(Nanos, Nanos)>,
}

impl DrainWatch {
    #[inline]
    pub fn new(core: &Core) -> Self {
        core.watchdog.left_in_batch.set(FIRST_BATCH);
        DrainWatch { batch: FIRST_BATCH, jobs: 0, queued: None, readings: None }
    }

    #[inline]
    pub fn count_job(&mut self, core: &Core) -> Flow {
        core.watchdog.left_in_batch.update(|left| left - 1);
        if core.watchdog.left_in_batch.get() > 0 { Ok(()) } else { self.end_batch(core) }
    }

    #[cold]
    fn end_batch(&mut self, core: &Core) -> Flow {
        let now = core.time.real_now();
        let queued = core.ticks.next_ticket() + core.microtasks.next_ticket();
        let is_growing = queued > *self.queued.get_or_insert(queued);
        let (start, previous) = self.readings.unwrap_or((now, now));
        self.readings = Some((start, now));
        self.jobs += u64::from(self.batch);
        self.batch =
            if now - previous < QUICK_BATCH { (self.batch * 2).min(LARGEST_BATCH) } else { 1 };
        core.watchdog.left_in_batch.set(self.batch);

        let lasted = Duration::from_nanos(now - start);
        let watchdog = &core.watchdog;
        if core.has_nothing_to_drain() {
            // It is over, however long it took.
        } else if watchdog.starvation_limit.is_some_and(|limit| lasted >= limit) {
            let (at, report) = core.starvation_report(lasted, self.jobs, is_growing);
            return Err(core.halt(Error::at(at, report)));
        } else if lasted >= STARVING && !watchdog.warned_of_starvation.replace(true) {
            core.output.report(&format!(
                "jsloop: {}",
                core.starvation_report(lasted, self.jobs, is_growing).1
            ));
        }
        Ok(())
    }
}

impl Watchdog {
    /// Counts a job that the drain will not see, unless it would end a batch: the clock must be
    /// read then.
    #[inline(always)]
    pub fn count_job_early(&self) -> bool {
        let left = self.left_in_batch.get();
        if left > 1 {
            self.left_in_batch.set(left - 1);
        }
        left > 1
    }
}

impl Core {
    fn starvation_report(
        &self,
        lasted: Duration,
        jobs: u64,
        is_growing: bool,
    ) -> (Position, String) {
        let at = self.spans.position(self.watchdog.last_caller.get().unwrap_or(Location::caller()));
        let waiting = [
            (self.timers.borrow().timers.len(), "timer"),
            (self.immediates.borrow().count(), "immediate"),
            (self.frames.count(), "animation frame"),
            (self.requests.borrow().len(), "I/O request"),
            (self.ports.borrow().open.len(), "channel"),
            (self.macrotasks.len(), "ready task"),
            // When both queues hold work, one is being starved by the other.
            (self.ticks.len().min(self.microtasks.len()), "job in the other queue"),
        ];
        let waiting: Vec<_> =
            waiting.iter().filter(|(n, _)| *n > 0).map(|&(n, what)| count(n, what)).collect();
        let waiting = if waiting.is_empty() { "nothing yet".into() } else { waiting.join(", ") };
        let does = if is_growing {
            "keeps queueing more"
        } else {
            "queued the last of those still waiting"
        };
        let report = format!(
            "starvation: one drain has run {jobs} jobs in {lasted:.1?}, and {at} {does}.\n  \
             Kept waiting: {waiting}.\n  \
             The loop moves on only when the nextTick and microtask queues are empty. To let it, \
             wait for a task now and then (yield_to_loop, setImmediate or a timer)."
        );
        (at, report)
    }

    /// Called before each jump of the virtual clock.
    #[inline]
    pub(crate) fn watch_simulation(&self) -> Flow {
        let is_over = |&limit: &Duration| self.time.real_now() >= nanos(limit);
        let Some(limit) = self.watchdog.simulation_limit.filter(is_over) else { return Ok(()) };
        let at = self.spans.position(self.watchdog.last_timer.get().unwrap_or(Location::caller()));
        let report = format!(
            "after {limit:?} of real time, timers are still keeping the loop alive. The last was \
             set at {at}. If it is an interval, clear it or unref it."
        );
        Err(self.halt(Error::at(at, report)))
    }

    /// Called before each sleep. Gives the longest that the loop may sleep before it asks again.
    pub(crate) fn watch_idle_wakers(&self) -> Result<Option<Nanos>, Break> {
        let watchdog = &self.watchdog;
        if self.has_work_in_hand() || self.awaits_a_socket() || watchdog.warned_of_idle_wakers.get()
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
        let report = format!(
            "for {IDLE_WAKERS:?} the loop has had nothing to do but wait for a waker that somebody \
             holds. It may be stuck:{}",
            self.list_suspended(true)
        );
        if watchdog.fails_on_idle_wakers {
            return Err(self.halt(Error::at(self.first_suspended(), report)));
        }
        self.output.report(&format!("jsloop: {report}"));
        Ok(None)
    }

    /// What to say when the loop has run out of work with async functions still suspended.
    pub(crate) fn stuck_report(&self) -> Option<(Position, String)> {
        let stuck = self.tasks.table.borrow().len();
        (stuck > 0).then(|| {
            let list = self.list_suspended(false);
            let stuck = count(stuck, "async function");
            (
                self.first_suspended(),
                format!("the loop ran out of work with {stuck} still suspended:{list}"),
            )
        })
    }

    fn first_suspended(&self) -> Position {
        let first = self.tasks.table.borrow().iter().find_map(|(_, function)| function.started_at);
        first.unwrap_or(Location::caller()).into()
    }

    fn list_suspended(&self, only_held: bool) -> String {
        let mut groups = BTreeMap::<(Position, String), usize>::new();
        for (key, function) in self.tasks.table.borrow().iter() {
            let Some(started_at) = function.started_at else { continue };
            let waits_for = match (self.tasks.is_held(key), function.awaits_at) {
                (true, _) => "a wake from whoever holds its waker".into(),
                _ if only_held => continue,
                (false, Some(at)) if is_near(at, started_at) => {
                    format!("{UNSETTLED}, awaited at {}", Position::from(at))
                }
                (false, Some(_)) => UNSETTLED.into(),
                (false, None) => "a future that kept no waker".into(),
            };
            *groups.entry((started_at.into(), waits_for)).or_default() += 1;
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
}

/// An `.await` inside a library's combinator tells the user nothing. Cargo gives a dependency's
/// files by absolute paths.
fn is_near(awaited: Caller, started: Caller) -> bool {
    let file = awaited.file();
    file == started.file() || !(is_ours(file) || Path::new(file).is_absolute())
}

/// "1 timer", "2 timers", "2 jobs in the other queue".
fn count(n: usize, what: &str) -> String {
    match (n, what.split_once(" in ")) {
        (1, _) => format!("1 {what}"),
        (_, Some((noun, place))) => format!("{n} {noun}s in {place}"),
        (_, None) => format!("{n} {what}s"),
    }
}
