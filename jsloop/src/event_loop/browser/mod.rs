//! A browser's turn: the most urgent macrotask, its microtasks, and a frame if that is next.
//!
//! There are no phases. Each ready macrotask has a [`Rank`], and among equals the first to arrive
//! runs first. A frame can be drawn only between two macrotasks, so a long one freezes the page, and
//! so does a long chain of microtasks. The ranks are those of Chromium's main thread scheduler.

mod frames;
mod idle;
mod posted;
pub mod scheduler;

use std::cell::RefCell;

pub use frames::{AnimationFrame, cancel_animation_frame, request_animation_frame};

use super::{Core, Flow};
use crate::clock::Nanos;
use crate::job::Job;
use crate::key::LoopId;
use crate::queues::macrotasks::{Arrival, Macrotask};
use idle::IdlePeriod;
use posted::Posted;

/// How urgent a macrotask is. The first is the most urgent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Input,
    /// A frame that answers input, or ends a long time without one.
    UrgentFrame,
    UserBlockingContinuation,
    UserBlocking,
    Continuation,
    /// Timers, messages, responses, user-visible tasks and most frames.
    Ordinary,
    BackgroundContinuation,
    Background,
    Idle,
}

/// The macrotask with the least of these runs next.
type Precedence = (Rank, Arrival);

/// What a browser has beside the queue of ordinary macrotasks.
pub(crate) struct Browser {
    frames: frames::Frames,
    posted: RefCell<Posted>,
    idle_period: IdlePeriod,
    /// What to do once the running macrotask and its microtasks are over.
    before_next_turn: RefCell<Option<Job>>,
}

impl Browser {
    pub fn new(owner: LoopId) -> Browser {
        Browser {
            frames: frames::Frames::new(owner),
            posted: RefCell::new(Posted::new(owner)),
            idle_period: IdlePeriod::default(),
            before_next_turn: RefCell::new(None),
        }
    }

    /// When the loop must wake for any of this, if it must.
    #[inline]
    pub fn deadline(&self) -> Option<Nanos> {
        if !self.keeps_alive() {
            return None;
        }
        let posted = self.posted.borrow().deadline();
        [self.frames.due(), posted, self.next_idle_period()].into_iter().flatten().min()
    }

    #[inline]
    pub fn keeps_alive(&self) -> bool {
        self.frames.due().is_some()
            || self.posted.borrow().len() > 0
            || self.before_next_turn.borrow().is_some()
    }

    /// How many callbacks wait for a frame.
    pub fn count_for_frames(&self) -> usize {
        self.frames.count()
    }

    /// How many inputs, tasks of the scheduler and idle callbacks wait.
    pub fn count_posted(&self) -> usize {
        self.posted.borrow().len()
    }

    /// Drops the callbacks, and says how many there were.
    pub fn drop_pending(&self) -> usize {
        self.before_next_turn.take();
        let posted = self.posted.borrow_mut().take_all();
        self.frames.drop_pending() + posted.len()
    }
}

impl Core {
    /// Runs `job`, which is no code of the program's, at the start of the next turn.
    pub(crate) fn before_next_turn(&self, job: Job) {
        self.browser.before_next_turn.replace(Some(job));
    }

    /// One trip round a browser's loop. It sleeps no later than `horizon`.
    pub(super) fn browser_turn(&self, horizon: Option<Nanos>) -> Flow {
        self.most_urgent_macrotask(horizon)?;
        if self.is_frame_next() { self.draw_frame() } else { Ok(()) }
    }

    fn most_urgent_macrotask(&self, horizon: Option<Nanos>) -> Flow {
        let _phase = self.spans.phase("tasks");
        self.browser.frames.start_counting(&self.time);
        if let Some(job) = self.browser.before_next_turn.take() {
            self.run_macrotask(Macrotask::Job(job))?;
        }
        self.wait_for_work(horizon)?;
        self.queue_due_posted_tasks();
        self.queue_due_timers();
        self.queue_finished_io();
        if self.is_frame_next() {
            return Ok(());
        }
        self.start_idle_period_if_idle();
        match self.first_macrotask() {
            None => Ok(()),
            first if first == self.browser.posted.borrow().first() => self.run_first_posted(),
            _ => self.macrotasks.pop().map_or(Ok(()), |macrotask| self.run_macrotask(macrotask)),
        }
    }

    /// The most urgent of the macrotasks that are ready, leaving out the frame.
    fn first_macrotask(&self) -> Option<Precedence> {
        let ordinary = self.macrotasks.first_arrival().map(|arrival| (Rank::Ordinary, arrival));
        ordinary.into_iter().chain(self.browser.posted.borrow().first()).min()
    }

    fn is_frame_next(&self) -> bool {
        let Some(frame) = self.browser.frames.precedence(&self.time) else { return false };
        // A delayed task that has just fallen due may be input, so it must be queued first.
        !self.browser.posted.borrow().any_due(self.time.now())
            && self.first_macrotask().is_none_or(|other| frame < other)
    }

    /// Each goes behind the timers that were due before it.
    fn queue_due_posted_tasks(&self) {
        let mut posted = self.browser.posted.borrow_mut();
        while posted.has_delayed()
            && let Some((due, serial)) = posted.take_due(self.time.now())
        {
            self.timers.queue_due_by(due);
            self.spans.due(posted.make_ready(serial, self.macrotasks.arrive()));
        }
    }

    fn run_first_posted(&self) -> Flow {
        let Some((rank, job)) = self.browser.posted.borrow_mut().pop() else { return Ok(()) };
        self.browser.idle_period.note_running(rank);
        self.run_macrotask(Macrotask::Job(job))?;
        if rank == Rank::Input {
            self.browser.frames.answer_input(self.time.now());
        }
        Ok(())
    }
}
