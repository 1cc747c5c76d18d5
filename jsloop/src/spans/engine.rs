//! What only an engine reports: its own microtasks, its calls and its variables.
//!
//! An engine keeps its microtasks itself, as V8 does inside Node. For each one, the loop runs a
//! stand-in, which learns what it is only as it runs. So an engine can date a report back to a
//! [`Mark`] that it took earlier.

use super::order::{self, Mark};
use super::{Kind, Spans, WorkId, if_watched};
use crate::position::Position;

impl Spans {
    /// The engine has made a job. It joins the microtask queue now, or if it
    /// [waits](Self::waits) on a promise, when that has settled.
    pub fn job(&self, kind: Kind, label: &str, at: Position) -> WorkId {
        if_watched(|| {
            let id = self.next_id();
            self.announce(id, kind, Some(label), at, true);
            id
        })
        .unwrap_or_default()
    }

    /// The stand-in that is running is for a job that was queued just after `queued`.
    pub fn job_starts(&self, queued: Mark) {
        self.unknown_job.set(Some(queued));
    }

    /// The stand-in that is running is for this [`job`](Self::job).
    pub fn job_is(&self, work: WorkId) {
        if work != super::UNWATCHED {
            self.unknown_job.set(None);
            event!(self, "is", id = self.running.get(), work);
        }
    }

    /// A job that never said what it is has still been in the queue.
    pub(super) fn end_stand_in(&self, id: WorkId) {
        if let Some(queued) = self.unknown_job.take() {
            let nowhere = Position { file: "", line: 0, column: 0 };
            order::as_of(queued, || self.announce(id, Kind::Promise, None, nowhere, true));
        }
    }

    /// Corrects what is known of the work that is running.
    pub fn describe_task(&self, kind: Kind, label: &str, at: Position) {
        let (id, job, kind) = (self.running.get(), kind.job(), kind.names().0);
        event!(self, "describe", id, kind, job, label, %at, column = at.column);
    }

    pub fn push_frame(&self, name: &str, at: Position) {
        if_watched(|| {
            let frame = enter!(self, "frame", name, %at, column = at.column);
            self.frames.borrow_mut().push(frame);
        });
    }

    pub fn pop_frame(&self) {
        let frame = self.frames.borrow_mut().pop();
        drop(frame);
    }

    /// Closes the frames that a throw or an exit left open, innermost first.
    pub fn pop_frames_to(&self, depth: usize) {
        while self.frames.borrow().len() > depth {
            self.pop_frame();
        }
    }

    pub fn statement(&self, at: Position) {
        event!(self, "statement", %at, column = at.column);
    }

    /// All that the innermost frame can see. A field holds only text, so each name and each value
    /// gets a line of its own.
    pub fn variables(&self, variables: &[(&str, &str)]) {
        let line = |text: &str| text.replace('\n', " ") + "\n";
        let lines = variables.iter().flat_map(|&(name, value)| [line(name), line(value)]);
        event!(self, "variables", lines = lines.clone().collect::<String>().as_str());
    }

    /// A `catch` clause is entered.
    pub fn caught(&self, value: &str, at: Position) {
        event!(self, "caught", value, %at, column = at.column);
    }

    pub fn source(&self, file: &str, contents: &str, package: Option<&str>) {
        event!(self, "source", file, contents, package);
    }
}
