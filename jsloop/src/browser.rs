//! A browser's turn: the oldest task, its microtasks, and a frame if one is due.
//!
//! There are no phases. Whatever becomes ready joins one task queue, and a frame can be drawn only
//! between two tasks. So a long task freezes the page, and so does a long chain of microtasks.

use std::panic::Location;

use crate::clock::{MILLISECOND, Moment, Nanos};
use crate::completion::Completion;
use crate::key::{Key, owner_of};
use crate::raw::Job;
use crate::spans::Kind;
use crate::state::{Core, Flow, current, with_owner};
use crate::store::ready::Ready;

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
    let mut frames = core.frames.borrow_mut();
    if !frames.has_next_batch() {
        core.next_frame.set(frame_after(core.time.now()));
    }
    AnimationFrame(frames.push(job, work))
}

/// `cancelAnimationFrame`. It is harmless on a callback that has run.
pub fn cancel_animation_frame(frame: AnimationFrame) {
    with_owner(owner_of(frame.0), |core| {
        let job = core.frames.borrow_mut().cancel(frame.0);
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

impl Core {
    pub(crate) fn oldest_task(&self, horizon: Option<Nanos>) -> Flow {
        let _phase = self.spans.phase("tasks");
        self.wait_for_work(horizon)?;
        self.queue_due_timers();
        self.queue_finished_io();
        let Some(task) = self.ready.borrow_mut().pop_front() else { return Ok(()) };
        if let Ready::Timer(key) = task {
            let depth = self.timers.borrow_mut().timers.get_mut(key).map(|timer| timer.depth);
            self.timer_depth.set(depth.unwrap_or(0));
        }
        // The depth lasts through the drain, so a microtask cannot dodge the clamp.
        let flow = self.run_task(task);
        self.timer_depth.set(0);
        flow
    }

    pub(crate) fn rendering_step(&self) -> Flow {
        if self.frame_deadline().is_none_or(|deadline| self.time.now() < deadline) {
            return Ok(());
        }
        let _phase = self.spans.phase("render");
        self.frames.borrow_mut().start_batch();
        loop {
            let Some(job) = self.frames.borrow_mut().next_in_batch() else { return Ok(()) };
            self.end_lone_task(job.run())?;
        }
    }

    pub(crate) fn frame_deadline(&self) -> Option<Nanos> {
        (!self.frames.borrow().is_empty()).then(|| self.next_frame.get())
    }

    /// A delayed timer becomes a task only between tasks. One with no delay is a task at once, and
    /// so in Chromium it overtakes a timer that fell due while the script was still running.
    pub(crate) fn start_browser_timer(&self, key: Key, due: Nanos) {
        let mut lists = self.timers.borrow_mut();
        if lists.timers[key.slot].duration == 0 {
            lists.timers[key.slot].due = due;
            self.ready.borrow_mut().push_back(Ready::Timer(key));
        } else {
            lists.stand_alone(key, due);
        }
    }

    /// Chromium re-arms an interval before its callback, for the next multiple of its period.
    pub(crate) fn keep_the_beat(&self, key: Key, now: Nanos) {
        let mut lists = self.timers.borrow_mut();
        let timer = &mut lists.timers[key.slot];
        timer.duration = self.host.delay(timer.duration.into(), timer.depth);
        timer.depth = timer.depth.saturating_add(1);
        let period = Nanos::from(timer.duration) * MILLISECOND;
        let into_period = now.saturating_sub(timer.due).checked_rem(period).unwrap_or(0);
        drop(lists);
        self.start_browser_timer(key, now.saturating_add(period - into_period));
    }

    /// Keeps setting and clearing from filling the task queue with dead timers.
    #[inline]
    pub(crate) fn forget_queued_timer(&self, key: Key) {
        let is_this_one = |task: &mut Ready| matches!(task, Ready::Timer(last) if *last == key);
        self.ready.borrow_mut().pop_back_if(is_this_one);
    }

    fn queue_due_timers(&self) {
        if !self.timers.borrow().has_lists() {
            return;
        }
        let now = self.time.timer_now_at(|| Moment::TimersPass);
        let mut lists = self.timers.borrow_mut();
        while let Some(key) = lists.take_due_alone(now) {
            self.spans.due(lists.timers[key.slot].work);
            self.ready.borrow_mut().push_back(Ready::Timer(key));
        }
    }
}
