//! A browser's turn: the oldest task, its microtasks, and a frame if one is due.
//!
//! There are no phases. Whatever becomes ready joins one task queue, and a frame can be drawn only
//! between two tasks. So a long task freezes the page, and so does a long chain of microtasks.

mod frames;

pub(crate) use frames::Frames;
pub use frames::{AnimationFrame, cancel_animation_frame, request_animation_frame};

use super::{Core, Flow};
use crate::clock::Nanos;

impl Core {
    /// One trip round a browser's loop. It sleeps no later than `horizon`.
    pub(super) fn browser_turn(&self, horizon: Option<Nanos>) -> Flow {
        self.oldest_macrotask(horizon)?;
        self.rendering_step()
    }

    fn oldest_macrotask(&self, horizon: Option<Nanos>) -> Flow {
        let _phase = self.spans.phase("tasks");
        self.wait_for_work(horizon)?;
        self.queue_due_timers();
        self.queue_finished_io();
        self.macrotasks.pop().map_or(Ok(()), |macrotask| self.run_macrotask(macrotask))
    }
}
