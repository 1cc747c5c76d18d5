//! Why does a promise beat a timer, and a tick beat a promise?
//!
//! ```js
//! setTimeout(() => console.log(3));
//! Promise.resolve().then(() => console.log(2));
//! process.nextTick(() => console.log(1));
//! ```
//!
//! Neither queue is a phase of the loop. Both are emptied after the script and after each callback,
//! before the loop takes another step. This mirrors `processTicksAndRejections` in Node 24.

use super::watchdog::DrainWatch;
use super::{Break, Core, Flow};
use crate::error::Error;
use crate::position::Position;
use crate::spans::Kind;

impl Core {
    fn drain_queues(&self) -> Flow {
        let _drain = self.spans.drain();
        let mut watch = DrainWatch::new(self);
        loop {
            // Neither queue interrupts the other: each runs until it is empty, however it grows.
            self.run_ticks(&mut watch)?;
            self.run_microtasks(&mut watch)?;
            // A rejection counts as unhandled only once no job is left that could handle it.
            if self.queues.ticks().is_empty() && !self.process_rejections()? {
                return Ok(());
            }
            watch.count_job(&self.queues)?;
        }
    }

    fn run_ticks(&self, watch: &mut DrainWatch<'_>) -> Flow {
        let queues = &*self.queues;
        if queues.ticks().is_empty() {
            return Ok(());
        }
        while let Some(tick) = queues.ticks().pop() {
            self.unwind_on_throw(tick.run())?;
            watch.count_job(queues)?;
        }
        self.spans.drained("nextTick");
        Ok(())
    }

    fn run_microtasks(&self, watch: &mut DrainWatch<'_>) -> Flow {
        let queues = &*self.queues;
        if !queues.microtasks().is_ready() {
            return Ok(());
        }
        while let Some(microtask) = queues.microtasks().pop() {
            self.carry_on_after(microtask.run())?;
            watch.count_job(queues)?;
        }
        self.spans.drained("microtask");
        Ok(())
    }

    /// The drain that ends a macrotask.
    pub(crate) fn drain(&self) -> Flow {
        if self.has_nothing_to_drain() {
            self.spans.empty_drain();
        } else {
            let flow = self.drain_queues();
            self.spans.close_task();
            flow?;
        }
        if self.lifetime.should_stop() { Err(Break::Stop) } else { Ok(()) }
    }

    pub(crate) fn has_nothing_to_drain(&self) -> bool {
        self.queues.ticks().is_empty()
            && self.queues.microtasks().is_empty()
            && !self.has_rejections_to_report()
    }

    /// Microtasks alone, leaving ticks where they are.
    pub(crate) fn microtask_checkpoint(&self) -> Flow {
        if self.queues.microtasks().is_empty() {
            return Ok(());
        }
        let _drain = self.spans.drain();
        self.run_microtasks(&mut DrainWatch::new(self))
    }

    /// What a host does after one listener of an event that it fired itself, before the next.
    pub(crate) fn between_listeners(&self) -> Flow {
        if self.host.drains_between_listeners() { self.drain_queues() } else { Ok(()) }
    }

    /// The script, and the first drain.
    pub(crate) fn run_script(
        &self,
        at: Position,
        script: impl FnOnce() -> Result<(), Error>,
    ) -> Flow {
        self.node.owes_opening_pass.set(true);
        let result = self.spans.run_now(Kind::Script, "", at, script);
        if self.host.script_is_a_microtask() && !self.has_ended() {
            result.unwrap_or_else(|error| self.fail_module(error));
            // The microtask queue is already being run, and ticks do not interrupt it.
            self.microtask_checkpoint()?;
        } else {
            self.carry_on_after(result)?;
        }
        self.last_drain()
    }
}
