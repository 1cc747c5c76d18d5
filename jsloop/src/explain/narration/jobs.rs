//! Why does the script, a listener, a tick or a microtask run now, and not something else?

use super::Scene;
use crate::explain::model::{Action, HostName, Job, Kind, Phase, Place};

impl Scene<'_> {
    pub(super) fn script(&self) -> String {
        match (self.previous, self.trace.host) {
            (Some(_), _) => "The program hands the loop more code, which runs at once.",
            (None, HostName::Esm) => {
                "The module runs first, and nothing that it queues can interrupt it. Node runs it \
                 as a microtask, so its microtasks will come before its nextTick callbacks."
            }
            (None, _) => {
                "The script runs first, from top to bottom. Whatever it queues has to wait \
                 until it has finished."
            }
        }
        .into()
    }

    pub(super) fn listener(&self, index: usize) -> String {
        let event = self.work(index).label.split(' ').next().unwrap_or_default().to_lowercase();
        let reason = match event.as_str() {
            _ if self.work(index).hidden => {
                "The program has no listener for it, and the browser writes it to the console itself"
            }
            "beforeexit" => {
                "Nothing keeps the loop alive, and Node gives the program a last chance to \
                 queue more"
            }
            "exit" if self.step().phase == Phase::Exit => {
                "The loop has run out of work and the program is about to end"
            }
            "exit" => "The program is ending at once, whatever is still queued",
            "unhandledrejection" if self.in_browser() => {
                "A browser reports an unhandled rejection from a task of its own"
            }
            "unhandledrejection" => {
                "Node looks for unhandled rejections each time it has emptied both the nextTick \
                 queue and the microtask queue"
            }
            "rejectionhandled" => {
                "A rejection that had been reported as unhandled has been given a handler after all"
            }
            _ => "An uncaught error is reported on the spot, ahead of anything that is queued",
        };
        format!("{reason}, so {} runs.", self.name(index))
    }

    /// What a job is holding up, as the end of a sentence. A request in flight is not held up.
    fn while_others_wait(&self, other_jobs: Place) -> String {
        self.places
            .first(&[other_jobs, Place::Task, Place::Immediate, Place::Timer, Place::Frame])
            .map_or(String::new(), |other| format!(" while {} waits", self.name(other)))
    }

    pub(super) fn tick(&self, index: usize) -> String {
        let previous = self.previous.map(|work| self.work(work));
        let reason = match previous.map(|work| (work.kind, work.queue)) {
            Some((_, Some(Place::NextTick))) => {
                "Node runs nextTick callbacks in order until none is left, new ones included"
            }
            Some((_, Some(Place::Microtask))) if self.places.len(Place::Microtask) == 0 => {
                "The microtask queue is empty, and only now does Node turn to the nextTick queue"
            }
            Some((Kind::Script, _)) if self.trace.host == HostName::Esm => {
                "No microtask is waiting, and the nextTick queue comes before any task"
            }
            Some((Kind::Script, _)) => {
                "The script has finished, and the nextTick queue comes before everything else"
            }
            _ => "After each callback Node empties the nextTick queue before anything else",
        };
        let name = self.name(index);
        format!("{reason}, so {name} runs{}.", self.while_others_wait(Place::Microtask))
    }

    pub(super) fn microtask(&self, index: usize) -> String {
        let (work, name) = (self.work(index), self.name(index));
        let tick_waits = self.places.len(Place::NextTick) > 0;
        let outer = self.places.first(&[Place::Running]).filter(|&outer| outer != index);
        let is_chained =
            work.cause.is_some_and(|cause| self.work(cause).queue == Some(Place::Microtask));
        let previous = self.previous.map(|work| self.work(work));
        let reason = match previous.map(|work| (work.kind, work.queue)) {
            _ if outer.is_some() && self.in_browser() => {
                "A browser runs the microtasks whenever a script, or a listener that it called \
                 itself, has returned"
            }
            _ if outer.is_some() => "Node runs the microtasks between the modules that it loads",
            _ if self.step().phase == Phase::Exit => {
                "Microtasks still run after the `exit` listeners, though nothing else does"
            }
            Some((Kind::Script, _)) if tick_waits => {
                "The module was itself a microtask, and Node empties that queue before it turns \
                 to nextTick"
            }
            _ if tick_waits => {
                "Once Node has started on the microtask queue it empties it, even with a \
                 nextTick callback waiting"
            }
            Some((_, Some(Place::NextTick))) => {
                "The nextTick queue is empty, and microtasks come next"
            }
            Some((_, Some(Place::Microtask))) if is_chained => {
                "The microtask queue runs until it is empty, even what was added along the way"
            }
            Some((_, Some(Place::Microtask))) => "Microtasks run in the order they were queued",
            Some((Kind::Script, _)) if self.trace.host == HostName::Esm => {
                "The module has ended or is waiting, and microtasks come before any timer or other \
                 task"
            }
            Some((Kind::Script, _)) => {
                "The script has finished, and microtasks come before any timer or other task"
            }
            _ => "After each callback, all microtasks run before the loop moves on",
        };
        let waits = self.while_others_wait(Place::NextTick);
        let does_nothing = self.trace.steps[self.index + 1].action == Action::Finish;
        let (runs, aside) = match (work.kind, work.job) {
            (Kind::Await | Kind::Wake, _) if self.is_rust && does_nothing => {
                ("gets its turn", Some("Its future is gone, so nothing is resumed.".to_owned()))
            }
            (Kind::Wake, _) => {
                ("runs", Some("Its waker was called, and here a wake is a microtask.".to_owned()))
            }
            (Kind::Await, None) => ("carries on from its `await`", self.purpose(index)),
            (_, Some(Job::ForAwait)) => ("carries on from its `for await`", self.purpose(index)),
            (Kind::Await, _) => ("carries on", self.purpose(index)),
            _ if work.skipped => ("gets its turn", self.purpose(index)),
            _ => ("runs", self.purpose(index)),
        };
        let aside = aside.map_or(String::new(), |aside| format!(" {aside}"));
        format!("{reason}, so {name} {runs}{waits}.{aside}")
    }
}
