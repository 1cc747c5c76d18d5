//! A piece of work: made, queued, and run or cancelled.

use std::rc::Rc;
use std::time::Duration;

use super::{
    Kind, Priority, Spans, UNWATCHED, Work, WorkId, if_watched, is_ours, is_watched,
    may_be_watched, ms, out_of_line,
};
use crate::clock::Nanos;
use crate::job::{Callback, Job, JobQueue};
use crate::memory::Ticket;
use crate::position::{Caller, Position};

impl Spans {
    /// Gives new work an id, if anybody is listening. Pass that to [`with_span`](Self::with_span).
    #[inline(always)]
    pub fn new_work(self: &Rc<Self>, kind: Kind, at: Caller) -> WorkId {
        if may_be_watched() { self.new_work_if_watched(kind, at) } else { UNWATCHED }
    }

    /// Gives `job` an id and a span, if anybody is listening.
    #[inline(always)]
    pub fn track(self: &Rc<Self>, kind: Kind, at: Caller, job: Job) -> (Job, WorkId) {
        let id = self.new_work(kind, at);
        (self.with_span(id, job), id)
    }

    /// As [`track`](Self::track), for work that joins its queue at once.
    #[inline(always)]
    pub fn queued(self: &Rc<Self>, kind: Kind, at: Caller, job: Job) -> Job {
        let (job, id) = self.track(kind, at, job);
        self.enqueue(id, None);
        job
    }

    /// `queue.push(self.queued(..))`. With the whole watched case out of line, the other has no
    /// registers to save. A large closure is boxed before the two part, or it would be copied twice.
    #[inline(always)]
    pub fn push_to(
        self: &Rc<Self>,
        queue: &JobQueue,
        kind: Kind,
        at: Caller,
        callback: impl Callback,
    ) -> Ticket {
        #[cold]
        #[inline(never)]
        fn watched(
            spans: &Rc<Spans>,
            queue: &JobQueue,
            kind: Kind,
            at: Caller,
            callback: impl Callback,
        ) -> Ticket {
            queue.push(spans.queued(kind, at, Job::new(callback)))
        }
        if !Job::holds_inline(&callback) {
            queue.push(self.queued(kind, at, Job::new(callback)))
        } else if may_be_watched() {
            watched(self, queue, kind, at, callback)
        } else {
            queue.push(Job::new(callback))
        }
    }

    /// As [`queued`](Self::queued), for a task that has nothing left to wait for.
    #[inline(always)]
    pub fn ready(self: &Rc<Self>, kind: Kind, at: Caller, job: Job) -> Job {
        let (job, id) = self.track(kind, at, job);
        self.enqueue(id, None);
        self.due(id);
        job
    }

    #[cold]
    #[inline(never)]
    fn new_work_if_watched(self: &Rc<Self>, kind: Kind, at: Caller) -> WorkId {
        if !is_watched() {
            return UNWATCHED;
        }
        let id = self.next_id();
        let function = match kind {
            Kind::Await => self.polled.get(),
            Kind::Wake => self.function_at(at),
            _ => None,
        };
        // Work that the loop makes for itself belongs to no line of an engine's program.
        let at = if is_ours(at.file()) { at.into() } else { self.position(at) };
        let label = self.next_label.take().or(function.map(str::to_owned));
        let work = Work { kind, at, label, asked: self.next_asked.take() };
        if kind != Kind::Promise {
            self.announce(id, kind, work.label.as_deref(), at, false);
        }
        self.waiting.borrow_mut().insert(id, work);
        id
    }

    /// Has the job open the span of that work, if it is watched.
    #[inline(always)]
    pub fn with_span(self: &Rc<Self>, id: WorkId, job: Job) -> Job {
        if id == UNWATCHED {
            return job;
        }
        job.wrapped(move |job| {
            let tracked = Tracked(Rc::clone(self), id);
            Box::new(move || {
                let Tracked(spans, id) = &tracked;
                let work = spans.waiting.borrow_mut().remove(id).expect("a job runs once");
                spans.run(*id, &work, || job.run())
            })
        })
    }

    /// Work is made. If it is an `engine`'s own job, the loop will not say when it is queued.
    pub(super) fn announce(
        &self,
        id: WorkId,
        kind: Kind,
        label: Option<&str>,
        at: Position,
        engine: bool,
    ) {
        let (job, kind) = (kind.job(), kind.names().0);
        event!(self, "work", id, kind, job, label, engine, %at, column = at.column);
    }

    /// The work that was made most recently.
    pub fn last_work(&self) -> WorkId {
        if is_watched() { self.last_id.get() } else { UNWATCHED }
    }

    pub(super) fn next_id(&self) -> WorkId {
        self.last_id.set(self.last_id.get().checked_add(1).unwrap_or(1));
        self.last_id.get()
    }

    fn run<R>(&self, id: WorkId, work: &Work, callback: impl FnOnce() -> R) -> R {
        let (kind, at, label) = (work.kind.names().0, work.at, work.label.as_deref());
        let outer = self.running.replace(id);
        let _job = if work.kind.is_task() {
            self.close_task();
            let task = enter!(self, "task", id, kind, label, %at, column = at.column);
            self.open_task.set(Some(Box::new(task)));
            None
        } else {
            Some(enter!(self, "job", id, kind, label, %at, column = at.column))
        };
        let _returning = Returning(self, self.frames.borrow().len());
        let result = callback();
        self.end_stand_in(id);
        self.running.set(outer);
        result
    }

    /// Runs work that was never in a queue: the script, or a hook as a task or inside something.
    pub fn run_now<R>(&self, kind: Kind, label: &str, at: Position, work: impl FnOnce() -> R) -> R {
        if !is_watched() {
            return work();
        }
        let id = self.next_id();
        self.announce(id, kind, Some(label), at, false);
        if kind == Kind::Script {
            return self.run(id, &Work { kind, at, label: None, asked: None }, work);
        }
        let cause = self.running.replace(id);
        let kind = kind.names().0;
        let _job = enter!(self, "job", id, kind, label, cause, %at, column = at.column);
        let _returning = Returning(self, self.frames.borrow().len());
        let result = work();
        self.running.set(cause);
        result
    }

    #[inline]
    pub fn close_task(&self) {
        drop(self.open_task.take());
    }

    /// Work joins its queue. For a timer, `timing` is its delay in ms and when it is due.
    #[inline(always)]
    pub fn enqueue(&self, id: WorkId, timing: Option<(u32, Nanos)>) {
        self.about(id, move |work| {
            // An engine's job has been in the engine's queue for longer than its stand-in has.
            if work.kind == Kind::Promise {
                return;
            }
            let ((kind, queue), at) = (work.kind.names(), work.at);
            let (delay, due) = timing.map(|(delay, due)| (delay, ms(due))).unzip();
            let (cause, label, asked) = (self.running.get(), work.label.as_deref(), work.asked);
            event!(self, "enqueue", id, kind, queue, cause, label, asked, delay, due, %at, column = at.column);
        });
    }

    /// A timer or a request has become a task, and waits only for those ahead of it.
    #[inline(always)]
    pub fn due(&self, id: WorkId) {
        self.about(id, move |_| event!(self, "due", id));
    }

    /// Work starts or stops keeping the loop alive.
    pub fn keeps_alive(&self, id: WorkId, keeps_alive: bool) {
        // An interval can say so from its own callback, when it no longer waits.
        if id != UNWATCHED {
            event!(self, "ref", id, keeps_alive);
        }
    }

    /// Work is the next round of an interval, or of a timeout that was refreshed after it fired.
    pub fn repeats(&self, id: WorkId, previous: WorkId) {
        self.about(id, move |_| event!(self, "repeats", id, previous));
    }

    /// A request is simulated, and completes in this many turns of the loop.
    pub fn takes_turns(&self, id: WorkId, turns: u32) {
        self.about(id, move |_| event!(self, "turns", id, turns));
    }

    /// A request is simulated, and takes `more` than its `least`, of `spread` ms that it could.
    pub fn takes_a_range(&self, id: WorkId, least: Nanos, more: u32, spread: u32) {
        self.about(id, move |_| {
            event!(self, "range", id, length = ms(least), number = more, of = spread)
        });
    }

    /// A request is one of several that a single call makes in a row.
    pub fn part(&self, id: WorkId, number: u32, of: u32) {
        self.about(id, move |_| event!(self, "part", id, number, of));
    }

    /// A request `waits` until the pool's worker `lane` is free, and then that `works` on it.
    pub fn on_worker(&self, id: WorkId, lane: u32, waits: Duration, works: Duration) {
        let [waits, works] = [waits, works].map(|time| time.as_secs_f64() * 1e3);
        self.about(id, move |_| event!(self, "worker", id, lane, waits, works));
    }

    /// A task of the browser's scheduler is given its priority, or another one.
    pub fn priority(&self, id: WorkId, priority: Priority) {
        self.about(id, move |_| event!(self, "priority", id, priority = priority.name()));
    }

    /// `emit` should capture by value: what it borrows is stored even for work that nobody watches.
    #[inline(always)]
    fn about(&self, id: WorkId, emit: impl FnOnce(&Work)) {
        if id != UNWATCHED {
            out_of_line(move || self.waiting.borrow().get(&id).map(emit));
        }
    }

    /// Labels the next piece of work.
    pub fn name_next(&self, label: impl FnOnce() -> String) {
        self.next_label.set(if_watched(label));
    }

    /// The next timer was given this delay, which the host may have changed.
    #[inline]
    pub fn asked(&self, ms: f64) {
        if_watched(move || self.next_asked.set(Some(ms)));
    }
}

/// Says that a callback is over, however it ends. A task's span goes on to cover the drain.
struct Returning<'a>(&'a Spans, usize);

impl Drop for Returning<'_> {
    fn drop(&mut self) {
        let Returning(spans, depth) = self;
        spans.pop_frames_to(*depth);
        event!(spans, "return");
    }
}

/// Goes with a watched job, and reports it as cancelled if it never runs.
struct Tracked(Rc<Spans>, WorkId);

impl Drop for Tracked {
    fn drop(&mut self) {
        let Tracked(spans, id) = self;
        if spans.waiting.borrow_mut().remove(id).is_some() && !spans.closing.get() {
            event!(spans, "cancel", id = *id);
        }
    }
}
