//! Rust tasks that wait on a waker.
//!
//! The loop knows nothing of such a wait until the waker is called. But a poll that answers
//! `Pending`, with no promise to resume it, must be waiting for one. So the trace makes the work
//! for the next poll there and then, and keeps it in [`Place::Waker`] until the wake.

use super::{Assembly, label};
use crate::explain::model::*;

/// What is known of one spawned future.
#[derive(Default)]
pub(super) struct Task {
    /// Its awaits, each of which will resume it.
    resumptions: Vec<usize>,
    /// Its next poll, while that waits for the waker.
    parked: Option<usize>,
    /// Whether a future kept its waker during this poll, and on which line.
    waker_kept: Option<Option<At>>,
    /// Where it last began to wait. A future that is polled again need not take the waker again.
    waits_at: Option<At>,
    is_woken: bool,
}

impl Assembly<'_> {
    pub(super) fn poll(&mut self, task: u32, name: Option<&str>, at: Option<At>) {
        self.polls.push((self.trace.frames.len(), task));
        self.call(Action::Poll, name.unwrap_or("async code"), at);
        // A task that goes on does so where it was waiting, not where it was spawned.
        if let [.., run, poll] = &mut self.trace.steps[..]
            && run.action == Action::Run
            && run
                .work
                .is_some_and(|it| matches!(self.trace.works[it].kind, Kind::Await | Kind::Wake))
        {
            (poll.at, self.line) = (run.at, run.at);
        }
        let task = self.tasks.entry(task).or_default();
        (task.waker_kept, task.is_woken) = (None, false);
    }

    pub(super) fn waker_cloned(&mut self, task: u32, at: Option<At>) {
        self.tasks.entry(task).or_default().waker_kept = Some(at);
    }

    /// The task that is being polled, if one is, awaits a promise.
    pub(super) fn awaits(&mut self, rest: usize) {
        if let Some(&(_, task)) = self.polls.last() {
            self.tasks.entry(task).or_default().resumptions.push(rest);
        }
    }

    /// The waiting poll of the task that has just been woken.
    pub(super) fn take_parked(&mut self) -> Option<usize> {
        let task = self.tasks.get_mut(&self.woken.take()?)?;
        task.is_woken = true;
        task.parked.take()
    }

    /// A task that has finished or was aborted waits for nothing, not even for an `await` that lost
    /// a `select!` or a `timeout`.
    pub(super) fn end_task(&mut self, id: u32) {
        let Some(task) = self.tasks.remove(&id) else { return };
        for work in task.parked.into_iter().chain(task.resumptions) {
            if matches!(self.places.place_of(work), Some(Place::Waker | Place::Promise)) {
                self.carry(work, None);
            }
        }
    }

    /// The poll that had this frame is over.
    pub(super) fn answered(&mut self, id: u32, frame: usize, ready: bool) {
        if ready {
            return self.end_task(id);
        }
        let Some(mut task) = self.tasks.remove(&id) else { return };
        // One that has yet to run is enough to know of, and `join_all` may have thousands.
        while task.resumptions.pop_if(|work| self.trace.works[*work].ran.is_some()).is_some() {}
        task.waits_at = task.waker_kept.flatten().or(task.waits_at);
        let needs_a_wake = task.waker_kept.is_some() || task.resumptions.is_empty();
        if needs_a_wake && task.parked.is_none() && !task.is_woken {
            let (index, now) = (self.new_work(None), self.now());
            let Frame { name, at, .. } = &self.trace.frames[frame];
            let work = &mut self.trace.works[index];
            work.label = label(Kind::Wake, None, Some(name), None);
            (work.kind, work.at, work.attached) = (Kind::Wake, task.waits_at.or(*at), Some(now));
            work.previous = work.made_by;
            self.trace.steps[now].at = work.at;
            self.carry(index, Some(Place::Waker));
            task.parked = Some(index);
        }
        self.tasks.insert(id, task);
    }
}
