//! Why does this callback run now, and not one of the others?

use super::{JOBS, Scene};
use crate::explain::precedence::changed_delay;
use crate::explain::trace::{Action, HostName, Kind, Phase, Place};
use crate::explain::words::ms;

/// A timer that runs this many milliseconds after it was due is called late.
const LATE: f64 = 5.0;

impl Scene<'_> {
    pub(super) fn why_it_runs(&self, index: usize) -> String {
        let (work, name) = (self.work(index), self.name(index));
        match (work.kind, work.queue) {
            (Kind::Script, _) => self.script(),
            (Kind::Hook, _) => self.listener(index),
            (_, Some(Place::NextTick)) => self.tick(index),
            (_, Some(Place::Microtask)) => self.microtask(index),
            (_, None) => format!("{name} runs. It was queued before the recording began."),
            (_, Some(queue)) => match self.places.first(&JOBS) {
                Some(job) => format!(
                    "After an uncaught error that a listener handled, Node skips the drain, so \
                     {name} runs although {} is still waiting.",
                    self.name(job)
                ),
                None if queue == Place::Timer => self.timer(index),
                None => self.other_task(index, queue),
            },
        }
    }

    fn script(&self) -> String {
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

    fn listener(&self, index: usize) -> String {
        let name = self.name(index);
        let event = self.work(index).label.trim_end_matches(" listener").to_lowercase();
        let reason = match event.as_str() {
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
                "Node looks for unhandled rejections each time a drain has emptied both queues"
            }
            "rejectionhandled" => {
                "A rejection that had been reported as unhandled has been given a handler after all"
            }
            _ => "An uncaught error is reported on the spot, ahead of anything that is queued",
        };
        format!("{reason}, so {name} runs.")
    }

    /// The task that a drain is holding up, as the end of a sentence.
    fn while_a_task_waits(&self) -> String {
        // A request in flight is not held up by anything.
        self.places
            .first(&[Place::Task, Place::Immediate, Place::Timer, Place::Frame])
            .map_or(String::new(), |task| format!(" while {} waits", self.name(task)))
    }

    fn tick(&self, index: usize) -> String {
        let name = self.name(index);
        let waits = match self.places.first(&[Place::Microtask]) {
            Some(microtask) => format!(" while {} waits", self.name(microtask)),
            None => self.while_a_task_waits(),
        };
        let previous = self.previous.map(|work| self.work(work));
        let reason = match previous.map(|work| (work.kind, work.queue)) {
            Some((_, Some(Place::NextTick))) => {
                "Node runs nextTick callbacks in order until none is left, new ones included"
            }
            Some((_, Some(Place::Microtask))) => {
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
        format!("{reason}, so {name} runs{waits}.")
    }

    fn microtask(&self, index: usize) -> String {
        let (work, name) = (self.work(index), self.name(index));
        let tick = self.places.first(&[Place::NextTick]);
        let waits = tick.map_or_else(
            || self.while_a_task_waits(),
            |tick| format!(" while {} waits", self.name(tick)),
        );
        let is_nested = self.places.len(Place::Running) > 1;
        let is_chained =
            work.cause.is_some_and(|cause| self.work(cause).queue == Some(Place::Microtask));
        let previous = self.previous.map(|work| self.work(work));
        let reason = match previous.map(|work| (work.kind, work.queue)) {
            _ if is_nested => {
                "When a browser fires an event itself, it runs the microtasks after each listener"
            }
            _ if self.step().phase == Phase::Exit => {
                "Microtasks still run after the `exit` listeners, though nothing else does"
            }
            Some((Kind::Script, _)) if tick.is_some() => {
                "The module was itself a microtask, and Node empties that queue before it turns \
                 to nextTick"
            }
            _ if tick.is_some() => {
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
            Some((Kind::Script, _)) => {
                "The call stack is empty, and microtasks come before any timer or other task"
            }
            _ => "After each callback, all microtasks run before the loop moves on",
        };
        let does_nothing = self.trace.steps[self.index + 1].action == Action::Finish;
        let (runs, aside) = match work.kind {
            Kind::Await | Kind::Wake if self.has_polls && does_nothing => {
                ("gets its turn", " Its future is gone, so nothing is resumed.")
            }
            Kind::Await => ("carries on from its `await`", ""),
            // With no handler for how its promise settled, such a job only passes the result on.
            Kind::Then | Kind::Catch => ("gets its turn", ""),
            Kind::Adopt => ("runs", " It is a hidden job, by which one promise follows another."),
            Kind::Combinator => {
                ("runs", " It is a hidden job, which collects the result of one promise.")
            }
            Kind::Promise if work.label == "promise job" => {
                ("runs", " Such a job often only passes a result on to the next promise.")
            }
            Kind::Wake => ("runs", " Its waker was called, and here a wake is a microtask."),
            _ => ("runs", ""),
        };
        format!("{reason}, so {name} {runs}{waits}.{aside}")
    }

    fn timer(&self, index: usize) -> String {
        let (timer, name) = (self.work(index), self.name(index));
        let (now, due) = (self.step().ms, timer.due.unwrap_or_default());
        let changed =
            changed_delay(self.trace.host, timer).map_or(String::new(), |it| format!(" ({it})"));
        if due > now + 1e-6 {
            return format!(
                "Node had picked {name} to run next before it was refreshed, so it runs all the \
                 same."
            );
        }
        let late = if now - due >= LATE {
            format!(
                " It is {} late: a delay is only a minimum, and a timer cannot interrupt code.",
                ms(now - due)
            )
        } else {
            String::new()
        };
        let next = self.places.first(&[Place::Task]);
        if self.in_browser() {
            let rest = next.map_or(String::new(), |next| format!(", ahead of {}", self.name(next)));
            return format!(
                "No microtask is left, so the browser takes the task that has waited longest: \
                 {name}{changed}{rest}.{late}"
            );
        }
        let rest = match next.map(|next| (self.work(next), self.name(next))) {
            Some((next, _)) if next.queue != Some(Place::Timer) => String::new(),
            Some((next, other)) if next.delay == timer.delay => {
                format!(" It goes before {other}, which has the same delay but was set later.")
            }
            Some((next, other)) if next.due > timer.due => {
                format!(" It goes before {other}, which fell due later.")
            }
            Some((next, other)) if next.due == timer.due => {
                format!(
                    " {other} fell due at the same time, but Node keeps a list of timers for \
                     each delay, and this list has waited longer."
                )
            }
            Some((_, other)) => format!(
                " {other} fell due earlier, but Node keeps a list of timers for each delay, and \
                 runs all that is due in one list before the next."
            ),
            None => self.places.first(&[Place::Immediate]).map_or(String::new(), |immediate| {
                format!(" {} has to wait for the check phase.", self.name(immediate))
            }),
        };
        format!(
            "No microtask is left and {name} fell due at {}{changed}, so the timers phase runs \
             it.{late}{rest}",
            ms(due)
        )
    }

    fn other_task(&self, index: usize, queue: Place) -> String {
        let (work, name) = (self.work(index), self.name(index));
        let now = self.step().ms;
        let timer =
            self.places.first(&[Place::Timer]).map(|timer| (self.work(timer), self.name(timer)));
        match queue {
            Place::Frame => format!(
                "It is time to draw a frame and no microtask is left, so {name} runs just \
                 before the browser paints."
            ),
            _ if self.in_browser() => format!(
                "No microtask is left, so the browser takes the task that has waited longest: \
                 {name}."
            ),
            Place::Immediate => {
                let queued = work
                    .queued
                    .map(|step| &self.trace.steps[step])
                    .filter(|it| it.phase == Phase::Check);
                let reason = match queued.map(|step| step.turn == self.step().turn) {
                    None => {
                        "The check phase follows the poll phase, and runs immediates in the \
                         order they were queued"
                    }
                    Some(false) => {
                        "An immediate that is queued during a check phase waits for the next \
                         one, which has now come"
                    }
                    Some(true) => {
                        "After an uncaught error Node takes up its immediates afresh, new ones \
                         included"
                    }
                };
                let rest = match timer {
                    Some((timer, other)) if timer.due <= Some(now) => {
                        format!(" {other} is due, but must wait for the next timers phase.")
                    }
                    Some((_, other)) => format!(" {other} is not due yet."),
                    None => String::new(),
                };
                format!("{reason}, so {name} runs.{rest}")
            }
            _ => {
                let what = if work.kind == Kind::Io && work.cause.is_some() {
                    "has completed"
                } else {
                    "has arrived"
                };
                let rest =
                    self.places.first(&[Place::Immediate]).map_or(String::new(), |immediate| {
                        format!(", before the check phase gets to {}", self.name(immediate))
                    });
                format!("{name} {what}, and the poll phase delivers it{rest}.")
            }
        }
    }
}
