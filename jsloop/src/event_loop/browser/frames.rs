//! Animation frames: callbacks that wait until the page is next drawn.

use std::cell::{Cell, RefCell};
use std::iter::from_fn;
use std::panic::Location;

use crate::clock::Nanos;
use crate::completion::Completion;
use crate::event_loop::{Core, Flow, current, with_owner};
use crate::job::Job;
use crate::key::{LoopId, owner_of};
use crate::queues::batch::Batches;
use crate::queues::macrotasks::Macrotask;
use crate::spans::Kind;

const FRAMES_PER_SECOND: u128 = 60;
const SECOND: u128 = 1_000_000_000;

/// `requestAnimationFrame`: runs `callback` just before the next frame is drawn, at 60 Hz.
///
/// JavaScript passes the callback the time; here [`now`](crate::now) gives it.
///
/// # Panics
/// If no loop is running, or on a Node host.
#[track_caller]
pub fn request_animation_frame<R: Completion>(
    callback: impl FnOnce() -> R + 'static,
) -> AnimationFrame {
    let core = current();
    assert!(
        core.host.has_frames(),
        "Node has no `request_animation_frame`: use `set_timeout`, or use the browser host"
    );
    let job = Job::new(move || callback().into_result());
    let (job, work) = core.spans.track(Kind::Frame, Location::caller(), job);
    core.spans.enqueue(work, None);
    let mut frames = core.frames.callbacks.borrow_mut();
    if !frames.has_next_batch() {
        core.frames.next.set(frame_after(core.time.now()));
    }
    AnimationFrame(frames.push(job, work))
}

/// `cancelAnimationFrame`. It is harmless on a callback that has run.
pub fn cancel_animation_frame(frame: AnimationFrame) {
    with_owner(owner_of(frame.0), |core| {
        let job = core.frames.callbacks.borrow_mut().cancel(frame.0);
        drop(job);
    });
}

/// A handle to a callback that waits for a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnimationFrame(u64);

/// Frames keep to a fixed beat, so one that was missed is simply dropped.
fn frame_after(now: Nanos) -> Nanos {
    let frame = u128::from(now) * FRAMES_PER_SECOND / SECOND + 1;
    (frame * SECOND).div_ceil(FRAMES_PER_SECOND).try_into().unwrap_or(Nanos::MAX)
}

/// The callbacks that wait for a frame, and when it is.
pub(crate) struct Frames {
    callbacks: RefCell<Batches>,
    next: Cell<Nanos>,
}

impl Frames {
    pub fn new(owner: LoopId) -> Frames {
        Frames { callbacks: RefCell::new(Batches::new(owner)), next: Cell::new(0) }
    }

    /// When the loop must wake to draw, if it must.
    #[inline]
    pub fn deadline(&self) -> Option<Nanos> {
        (!self.callbacks.borrow().is_empty()).then(|| self.next.get())
    }

    #[inline]
    pub fn keeps_alive(&self) -> bool {
        self.callbacks.borrow().any_keeps_alive()
    }

    /// How many callbacks wait.
    pub fn count(&self) -> usize {
        self.callbacks.borrow().count()
    }

    /// Drops the callbacks, and says how many there were.
    pub fn drop_pending(&self) -> usize {
        self.callbacks.borrow_mut().start_batch();
        from_fn(|| self.callbacks.borrow_mut().next_in_batch()).count()
    }
}

impl Core {
    pub(super) fn rendering_step(&self) -> Flow {
        if self.frames.deadline().is_none_or(|deadline| self.time.now() < deadline) {
            return Ok(());
        }
        let _phase = self.spans.phase("render");
        let callbacks = &self.frames.callbacks;
        callbacks.borrow_mut().start_batch();
        loop {
            let Some(job) = callbacks.borrow_mut().next_in_batch() else { return Ok(()) };
            self.run_macrotask(Macrotask::Job(job))?;
        }
    }
}
