//! Animation frames: callbacks that wait until the page is next drawn, and the drawing itself.

use std::cell::{Cell, OnceCell, RefCell};
use std::iter::from_fn;
use std::panic::Location;

use super::{Precedence, Rank};
use crate::clock::{MILLISECOND, Moment, Nanos, Note, Time};
use crate::completion::Completion;
use crate::event_loop::{Core, Flow, current, with_owner};
use crate::job::Job;
use crate::key::{LoopId, owner_of};
use crate::queues::batch::Batches;
use crate::queues::macrotasks::{Arrival, Macrotask};
use crate::spans::Kind;

const FRAMES_PER_SECOND: u128 = 60;
const SECOND: u128 = 1_000_000_000;
/// After this long without a frame, the next one overtakes everything but input.
const LONGEST_WITHOUT_A_FRAME: Nanos = 100 * MILLISECOND;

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
    core.ask_for_a_frame();
    AnimationFrame(core.browser.frames.callbacks.borrow_mut().push(job, work))
}

/// `cancelAnimationFrame`. It is harmless on a callback that has run.
pub fn cancel_animation_frame(frame: AnimationFrame) {
    with_owner(owner_of(frame.0), |core| {
        let job = core.browser.frames.callbacks.borrow_mut().cancel(frame.0);
        core.browser.frames.skip_if_unwanted();
        drop(job);
    });
}

/// A handle to a callback that waits for a frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnimationFrame(u64);

/// The first 60th of a second after `now`.
fn sixtieth_after(now: Nanos) -> Nanos {
    let frame = u128::from(now) * FRAMES_PER_SECOND / SECOND + 1;
    (frame * SECOND).div_ceil(FRAMES_PER_SECOND).try_into().unwrap_or(Nanos::MAX)
}

/// What waits for a frame, and when that is.
pub(super) struct Frames {
    callbacks: RefCell<Batches>,
    /// Draws a document that has changed.
    paint: RefCell<Option<Box<dyn FnOnce()>>>,
    /// `None` while nothing wants a frame.
    due: Cell<Option<Nanos>>,
    answers_input: Cell<bool>,
    /// How far the screen's beat is ahead of the clock's own 60ths of a second.
    phase: Cell<Option<Nanos>>,
    /// When the latest frame began.
    latest: Cell<Option<Nanos>>,
    /// When the page's script ended.
    first_turn: OnceCell<Nanos>,
}

impl Frames {
    pub fn new(owner: LoopId) -> Frames {
        Frames {
            callbacks: RefCell::new(Batches::new(owner)),
            paint: RefCell::new(None),
            due: Cell::new(None),
            answers_input: Cell::new(false),
            phase: Cell::new(None),
            latest: Cell::new(None),
            first_turn: OnceCell::new(),
        }
    }

    #[inline]
    pub fn due(&self) -> Option<Nanos> {
        self.due.get()
    }

    /// The time that a page takes to load does not count as time without a frame.
    pub fn start_counting(&self, time: &Time) {
        self.first_turn.get_or_init(|| time.now());
    }

    /// Where the frame stands among the macrotasks, if it is due. It joins them on its beat, even
    /// in the middle of a long one.
    pub fn precedence(&self, time: &Time) -> Option<Precedence> {
        let due = self.due.get().filter(|due| *due <= time.now())?;
        let since = self.latest.get().or(self.first_turn.get().copied()).unwrap_or(0);
        let is_urgent = self.answers_input.get() || time.now() - since >= LONGEST_WITHOUT_A_FRAME;
        Some((if is_urgent { Rank::UrgentFrame } else { Rank::Ordinary }, Arrival::at(due)))
    }

    /// The user should see the result of their input at once, without waiting for the beat.
    pub fn answer_input(&self, now: Nanos) {
        self.answers_input.set(self.due.get().is_some());
        self.due.update(|due| due.map(|due| due.min(now)));
    }

    /// Has a frame been asked for since the latest one's beat was over?
    pub fn is_first_of_a_series(&self) -> bool {
        self.due
            .get()
            .is_some_and(|due| self.latest.get().map(|latest| self.beat_after(latest)) != Some(due))
    }

    pub fn count(&self) -> usize {
        self.callbacks.borrow().count()
    }

    pub fn drop_pending(&self) -> usize {
        self.paint.take();
        self.due.take();
        self.callbacks.borrow_mut().start_batch();
        from_fn(|| self.callbacks.borrow_mut().next_in_batch()).count()
    }

    /// Frames keep to a fixed beat, so one that was missed is simply dropped.
    fn beat_after(&self, now: Nanos) -> Nanos {
        let phase = self.phase.get().unwrap_or(0);
        sixtieth_after(now.saturating_add(phase)) - phase
    }

    /// Usually the beat began with the page. A search also tries it elsewhere.
    fn next_beat(&self, time: &Time) -> Nanos {
        if self.phase.get().is_none() {
            self.phase.set(Some(0));
            if let Some(ms) = time.jitter(Moment::FirstFrame).checked_sub(1) {
                let first = time.now().saturating_add(Nanos::from(ms) * MILLISECOND);
                self.phase.set(Some(sixtieth_after(first) - first));
                return first;
            }
        }
        self.beat_after(time.now())
    }

    fn skip_if_unwanted(&self) {
        if !self.callbacks.borrow().has_next_batch() && self.paint.borrow().is_none() {
            self.due.take();
        }
    }
}

impl Core {
    /// Calls `paint` at the end of the next frame, or of the one that is being drawn.
    pub(crate) fn request_paint(&self, paint: Box<dyn FnOnce()>) {
        self.ask_for_a_frame();
        self.browser.frames.paint.replace(Some(paint));
    }

    /// When the frame that is being drawn began.
    pub(crate) fn frame_time(&self) -> Nanos {
        self.browser.frames.latest.get().unwrap_or(0)
    }

    fn ask_for_a_frame(&self) {
        self.macrotasks.time_arrivals(&self.time);
        if self.browser.frames.due().is_none() {
            let beat = self.browser.frames.next_beat(&self.time);
            self.time.note(Note::Read);
            self.time.note_deadline(beat);
            self.browser.frames.due.set(Some(beat));
        }
    }

    pub(super) fn draw_frame(&self) -> Flow {
        let _phase = self.spans.phase("render");
        let frames = &self.browser.frames;
        frames.due.take();
        frames.answers_input.take();
        frames.latest.set(Some(self.time.now()));
        frames.callbacks.borrow_mut().start_batch();
        loop {
            let Some(job) = frames.callbacks.borrow_mut().next_in_batch() else { break };
            self.run_macrotask(Macrotask::Job(job))?;
        }
        if let Some(paint) = frames.paint.take() {
            paint();
        }
        frames.skip_if_unwanted();
        Ok(())
    }
}
