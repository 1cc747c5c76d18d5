//! Notices a drain that does not end, and says what it keeps waiting.

use std::panic::Location;
use std::time::Duration;

use super::count;
use crate::clock::{MILLISECOND, Nanos};
use crate::event_loop::{Core, Flow};
use crate::position::Position;
use crate::queues::microtasks::JobQueues;

/// A drain that has lasted this long is reported.
const STARVING: Duration = Duration::from_secs(1);

/// Reading the clock costs ten microtasks, so it is read once per batch of jobs. A short drain
/// never reads it.
const FIRST_BATCH: u32 = 16;
const LARGEST_BATCH: u32 = 1024;
/// Batches grow while they take less than this, and shrink to one job when they take more.
const QUICK_BATCH: Nanos = 10 * MILLISECOND;

/// Times one drain.
pub(in crate::event_loop) struct DrainWatch<'a> {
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
}
