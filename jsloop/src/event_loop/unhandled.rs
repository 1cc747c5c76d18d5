//! When is a rejection unhandled?
//!
//! Not when it happens, since `Promise.reject(e).catch(f)` rejects before it has a handler. Node
//! waits until the drain has run dry (`processPromiseRejections`). A browser waits longer still,
//! for a macrotask that it queues at that moment.

use std::panic::Location;

use super::hooks::ProcessEvent;
use super::{Break, Core, Flow, current};
use crate::error::Error;
use crate::job::Job;
use crate::memory::Shared;
use crate::promise::Rejection;
use crate::spans::Kind;

/// A rejection that was reported as unhandled has been given a handler.
pub(super) fn report_handled_late(error: Error) {
    let core = current();
    if core.host.reports_rejections_in_a_task() {
        let event = ProcessEvent::RejectionHandled;
        core.queue_report(event, move |core| core.fire_window_event(event, &error));
    } else {
        core.promises.rejections.add_handled_late(error);
    }
}

impl Core {
    pub(super) fn has_rejections_to_report(&self) -> bool {
        !self.promises.rejections.is_empty()
    }

    /// Says whether any hook may have run, and so queued more work.
    pub(crate) fn process_rejections(&self) -> Result<bool, Break> {
        if !self.has_rejections_to_report() {
            return Ok(false);
        }
        if self.host.reports_rejections_in_a_task() {
            self.report_in_a_macrotask();
            return Ok(false);
        }
        self.report_now().map(|()| true)
    }

    fn report_now(&self) -> Flow {
        while let Some(error) = self.promises.rejections.next_handled_late() {
            self.unwind_on_throw(
                self.emit(ProcessEvent::RejectionHandled, Some(&error)).map(drop),
            )?;
        }
        // The batch is fixed, and nothing drains between its members.
        let batch = self.promises.rejections.take_batch();
        for rejection in batch {
            rejection.mark_reported();
            self.spans.unhandled(rejection.error());
            match self.emit(ProcessEvent::UnhandledRejection, Some(rejection.error())) {
                Ok(true) => {}
                Ok(false) => self.uncaught(rejection.error().clone().into_rejection())?,
                Err(error) => self.unwind_on_throw(Err(error))?,
            }
        }
        Ok(())
    }

    fn report_in_a_macrotask(&self) {
        let batch = self.promises.rejections.take_batch();
        if !batch.is_empty() {
            self.queue_report(ProcessEvent::UnhandledRejection, move |core| {
                core.report_batch(batch)
            });
        }
    }

    fn report_batch(&self, batch: Vec<Shared<Rejection>>) -> Flow {
        for rejection in batch {
            if !rejection.was_handled_in_batch() {
                self.spans.unhandled(rejection.error());
                if !self.lifetime.hooks.any(ProcessEvent::UnhandledRejection) {
                    self.report_uncaught(rejection.error().clone().into_rejection());
                }
                self.fire_window_event(ProcessEvent::UnhandledRejection, rejection.error())?;
                rejection.mark_reported();
            }
        }
        Ok(())
    }

    fn queue_report(&self, event: ProcessEvent, report: impl FnOnce(&Core) -> Flow + 'static) {
        self.spans.name_next(|| event.name().to_lowercase());
        let job = Job::new(move || {
            let core = current();
            core.as_throw(report(&core))
        });
        self.macrotasks.push_job(Kind::Report, Location::caller(), job);
    }

    fn fire_window_event(&self, event: ProcessEvent, error: &Error) -> Flow {
        let hooks = self.lifetime.hooks.listening_to(event);
        for hook in &hooks {
            self.carry_on_after(self.call_hook(hook, Some(error)))?;
            self.between_listeners()?;
        }
        Ok(())
    }
}
