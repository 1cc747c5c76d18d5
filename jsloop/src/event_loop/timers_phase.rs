//! Node's timers phase: `processTimers` and `listOnTimeout` in Node 24.

use super::{Core, Flow};
use crate::clock::{Moment, Nanos};

impl Core {
    pub(crate) fn timers_phase(&self) -> Flow {
        let _phase = self.spans.phase("timers");
        if !self.timers.any_waiting() {
            return Ok(());
        }
        // Read once. A timer that falls due during the pass waits for the next, behind immediates.
        let now = self.time.timer_now_at(|| Moment::TimersPass);
        if !self.timers.any_due(now) {
            return Ok(());
        }
        self.restarting(|| self.run_due_lists(now))?;
        self.last_drain()
    }

    /// The drain after a timer comes once the *next* has been picked. A tick can still clear the
    /// next timer of the list, but refreshing it no longer postpones it.
    fn run_due_lists(&self, now: Nanos) -> Flow {
        let mut is_first_list = true;
        while self.timers.open_due_list(now) {
            if !std::mem::take(&mut is_first_list) {
                self.drain()?;
            }
            let mut is_first_timer = true;
            while let Some(timer) = self.timers.next_in_list(now) {
                if !std::mem::take(&mut is_first_timer) {
                    self.drain()?;
                }
                self.unwind_on_throw(self.timers.fire(timer))?;
            }
        }
        Ok(())
    }

    /// A browser has no such phase. Between macrotasks, each timer that is due becomes one.
    pub(super) fn queue_due_timers(&self) {
        if self.timers.any_waiting() {
            self.timers.queue_due_by(self.time.timer_now_at(|| Moment::TimersPass));
        }
    }
}
