//! Node's timers phase: `processTimers` and `listOnTimeout` in Node 24.

use crate::clock::{Moment, Nanos};
use crate::event_loop::{Core, Flow};

impl Core {
    pub(crate) fn timers_phase(&self) -> Flow {
        let _phase = self.spans.phase("timers");
        if !self.timers.borrow().has_lists() {
            return Ok(());
        }
        // Read once. A timer that falls due during the pass waits for the next, behind immediates.
        let now = self.time.timer_now_at(|| Moment::TimersPass);
        if !self.timers.borrow_mut().any_due(now) {
            return Ok(());
        }
        self.restarting(|| self.run_due_lists(now))?;
        self.last_drain()
    }

    /// The drain after a timer comes once the *next* has been picked. A tick can still clear the
    /// next timer of the list, but refreshing it no longer postpones it.
    fn run_due_lists(&self, now: Nanos) -> Flow {
        let mut is_first_list = true;
        while self.timers.borrow_mut().open_due_list(now) {
            if !std::mem::take(&mut is_first_list) {
                self.drain()?;
            }
            let mut is_first_timer = true;
            loop {
                let Some(timer) = self.timers.borrow_mut().next_in_list(now) else { break };
                if !std::mem::take(&mut is_first_timer) {
                    self.drain()?;
                }
                self.unwind_on_throw(self.fire(timer))?;
            }
        }
        Ok(())
    }
}
