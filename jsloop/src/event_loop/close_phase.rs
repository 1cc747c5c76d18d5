//! The close phase, in which a handle that was closed says so: `uv__run_closing_handles` in libuv.

use std::cell::RefCell;

use super::{Core, Flow};
use crate::job::Job;
use crate::position::Caller;
use crate::spans::Kind;

/// Only an engine has handles to close.
#[derive(Default)]
pub(super) struct CloseCallbacks(RefCell<Vec<Job>>);

impl CloseCallbacks {
    pub fn is_empty(&self) -> bool {
        self.0.borrow().is_empty()
    }

    pub fn take_all(&self) -> Vec<Job> {
        self.0.take()
    }
}

impl Core {
    pub(super) fn close_phase(&self) -> Flow {
        if self.node.close_callbacks.is_empty() {
            return Ok(());
        }
        let _phase = self.spans.phase("close");
        // libuv adds to the front of its list, so the last to be closed comes first.
        for callback in self.node.close_callbacks.take_all().into_iter().rev() {
            self.end_macrotask(callback.run())?;
        }
        Ok(())
    }

    pub(crate) fn push_close_callback(&self, at: Caller, job: Job) {
        let job = self.spans.queued(Kind::Event, at, job);
        self.node.close_callbacks.0.borrow_mut().push(job);
    }
}
