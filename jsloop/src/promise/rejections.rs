//! When is a rejection unhandled?
//!
//! Not when it happens, since `Promise.reject(e).catch(f)` rejects before it has a handler. Node
//! waits until the drain has run dry (`processPromiseRejections`). A browser waits longer still,
//! for a task that it queues at that moment.

use std::panic::Location;

use crate::error::Error;
use crate::event_loop::hooks::ProcessEvent;
use crate::event_loop::recovery::uncaught_message;
use crate::event_loop::{Break, Core, Flow, current};
use crate::job::Job;
use crate::memory::Shared;
use crate::promise::rejection_list::{Rejection, Status};
use crate::spans::Kind;

impl Core {
    /// A rejected promise has been given a `then`, a `catch` or an `await`.
    pub(crate) fn mark_handled(&self, rejection: &Rejection) {
        rejection.status.set(match rejection.status.get() {
            Status::Batched | Status::HandledInBatch => Status::HandledInBatch,
            Status::Reported(by) if by == self.id => {
                self.report_handled_late(rejection.error.clone());
                Status::Handled
            }
            _ => Status::Handled,
        });
    }

    /// Says whether any hook may have run, and so queued more work.
    #[inline]
    pub(crate) fn process_rejections(&self) -> Result<bool, Break> {
        if self.rejections.borrow().is_empty() {
            return Ok(false);
        }
        if self.host.reports_rejections_in_a_task() {
            self.report_in_a_task();
            return Ok(false);
        }
        self.report_now().map(|()| true)
    }

    fn report_now(&self) -> Flow {
        loop {
            let Some(error) = self.rejections.borrow_mut().handled_late.pop_front() else { break };
            self.unwind_on_throw(
                self.emit(ProcessEvent::RejectionHandled, Some(&error)).map(drop),
            )?;
        }
        // The batch is fixed, and nothing drains between its members.
        let batch = self.rejections.borrow_mut().take_batch();
        for rejection in batch {
            self.mark_reported(&rejection);
            self.spans.unhandled(&rejection.error);
            match self.emit(ProcessEvent::UnhandledRejection, Some(&rejection.error)) {
                Ok(true) => {}
                Ok(false) => self.uncaught(rejection.error.clone().into_rejection())?,
                Err(error) => self.unwind_on_throw(Err(error))?,
            }
        }
        Ok(())
    }

    fn report_in_a_task(&self) {
        let batch = self.rejections.borrow_mut().take_batch();
        if !batch.is_empty() {
            self.queue_report(ProcessEvent::UnhandledRejection, move |core| {
                core.report_batch(batch)
            });
        }
    }

    fn report_batch(&self, batch: Vec<Shared<Rejection>>) -> Flow {
        for rejection in batch {
            if rejection.status.get() == Status::Batched {
                self.spans.unhandled(&rejection.error);
                if !self.has_hooks(ProcessEvent::UnhandledRejection) {
                    self.output
                        .report(&uncaught_message(&rejection.error.clone().into_rejection()));
                }
                self.fire_window_event(ProcessEvent::UnhandledRejection, &rejection.error)?;
                self.mark_reported(&rejection);
            }
        }
        Ok(())
    }

    fn report_handled_late(&self, error: Error) {
        if self.host.reports_rejections_in_a_task() {
            let event = ProcessEvent::RejectionHandled;
            self.queue_report(event, move |core| core.fire_window_event(event, &error));
        } else {
            self.rejections.borrow_mut().handled_late.push_back(error);
        }
    }

    fn mark_reported(&self, rejection: &Rejection) {
        let is_handled = rejection.status.get() == Status::HandledInBatch;
        rejection.status.set(if is_handled { Status::Handled } else { Status::Reported(self.id) });
    }

    fn queue_report(&self, event: ProcessEvent, report: impl FnOnce(&Core) -> Flow + 'static) {
        self.spans.name_next(|| event.name().to_lowercase());
        let job = Job::new(move || {
            let core = current();
            core.as_throw(report(&core))
        });
        self.queue_task(Kind::Event, Location::caller(), job);
    }

    fn fire_window_event(&self, event: ProcessEvent, error: &Error) -> Flow {
        let hooks = self.hooks.borrow().listening_to(event);
        for hook in &hooks {
            self.carry_on_after(self.call_hook(event, hook, Some(error)))?;
            self.between_listeners()?;
        }
        Ok(())
    }
}
