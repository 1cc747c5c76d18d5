//! Why does this task run now, and not one of the others?

use super::{JOBS, Scene};
use crate::explain::model::{Kind, Phase, Place, Work, noun};
use crate::explain::words::ms;

/// A timer that runs this many milliseconds after it was due is called late.
const LATE: f64 = 5.0;
/// How far to look along the task queue for one that has been overtaken. It keeps narration linear.
const NEAR: usize = 32;

impl Scene<'_> {
    pub(super) fn task(&self, index: usize) -> String {
        let (work, name) = (self.work(index), self.name(index));
        if let Some(job) = self.places.first(&JOBS) {
            return format!(
                "After an uncaught error that a listener handled, Node skips the drain, so {name} \
                 runs although {} is still waiting.",
                self.name(job)
            );
        }
        match work.queue {
            _ if self.in_browser() => self.browser_task(work, &name),
            Some(Place::Timer) => self.timer(work, &name),
            Some(Place::Immediate) => self.immediate(work, &name),
            _ if self.step().phase == Phase::Close => {
                format!(
                    "The close phase comes after the check phase, and tells of what has closed: {name}."
                )
            }
            _ => self.poll_task(work, &name),
        }
    }

    fn lateness(&self, timer: &Work) -> String {
        let late = timer.due.map_or(0.0, |due| self.step().ms - due);
        match timer.kind {
            _ if late < LATE => String::new(),
            Kind::Timeout | Kind::Interval => format!(
                " It is {} late: a delay is only a minimum, and a timer cannot interrupt code.",
                ms(late)
            ),
            Kind::Input => {
                format!(" The user has waited {}: input cannot interrupt code.", ms(late))
            }
            _ => String::new(),
        }
    }

    fn browser_task(&self, work: &Work, name: &str) -> String {
        let mut waiting = self.places.iter(Place::Task).take(NEAR);
        let next = self.places.first(&[Place::Task]);
        let overtaken = waiting.find(|&other| {
            let other = self.work(other);
            other.rank > work.rank && other.kind != Kind::Idle && other.ready <= work.ready
        });
        let ahead = |other: Option<usize>| {
            other.map_or(String::new(), |other| format!(", ahead of {}", self.name(other)))
        };
        let said = match (work.kind, overtaken) {
            (Kind::Frame, _) => format!(
                "It is time to draw a frame and no microtask is left, so {name} runs just before \
                 the browser paints."
            ),
            (Kind::Input, _) => format!(
                "No microtask is left, and a browser takes a user's input before any other task, \
                 so {name} runs{}.",
                ahead(next)
            ),
            (Kind::Idle, _) if next.is_none_or(|next| self.work(next).kind == Kind::Idle) => {
                format!("The browser has nothing else to do, so {name} runs.")
            }
            (Kind::Idle, _) => {
                format!("{name} has waited as long as its `timeout` allows, so it runs.")
            }
            (_, Some(other)) => format!(
                "No microtask is left. A browser takes {} before {}, so {name} runs, although {} \
                 has waited longer.",
                urgency(work),
                urgency(self.work(other)),
                self.name(other),
            ),
            _ if work.rank != Work::ORDINARY => format!(
                "No microtask is left and nothing more urgent is ready, so {name} runs as {}{}.",
                noun(work),
                ahead(next)
            ),
            _ => format!(
                "No microtask is left, so the browser takes the task that has waited longest: \
                 {name}{}.",
                ahead(next)
            ),
        };
        said + &self.lateness(work)
    }

    fn timer(&self, timer: &Work, name: &str) -> String {
        let due = timer.due.unwrap_or_default();
        if due > self.step().ms + 1e-6 {
            return format!(
                "Node had picked {name} to run next before it was refreshed, so it runs all the same."
            );
        }
        let next =
            self.places.first(&[Place::Task]).filter(|&it| self.work(it).queue == timer.queue);
        let rest = match next.map(|next| (self.work(next), self.name(next))) {
            Some((next, other)) if next.delay == timer.delay => {
                format!(" It goes before {other}, which has the same delay but was set later.")
            }
            Some((next, other)) if next.due > timer.due => {
                format!(" It goes before {other}, which fell due later.")
            }
            Some((next, other)) if next.due == timer.due => format!(
                " {other} fell due at the same time, but Node keeps a list of timers for each \
                 delay, and this list has waited longer."
            ),
            Some((_, other)) => format!(
                " {other} fell due earlier, but Node keeps a list of timers for each delay, and \
                 runs all that is due in one list before the next."
            ),
            None => self.places.first(&[Place::Immediate]).map_or(String::new(), |immediate| {
                format!(" {} has to wait for the check phase.", self.name(immediate))
            }),
        };
        format!(
            "No microtask is left and {name} fell due at {}{}, so the timers phase runs it.{}{rest}",
            ms(due),
            self.trace.changed_delay(timer).unwrap_or_default(),
            self.lateness(timer),
        )
    }

    fn immediate(&self, work: &Work, name: &str) -> String {
        let queued = work.queued.map(|step| &self.trace.steps[step]);
        let queued_in_check = queued.filter(|step| step.phase == Phase::Check);
        let reason = match queued_in_check.map(|step| step.turn == self.step().turn) {
            None => {
                "The check phase follows the poll phase, and runs immediates in the order they \
                 were queued"
            }
            Some(false) => {
                "An immediate that is queued during a check phase waits for the next one, which \
                 has now come"
            }
            Some(true) => {
                "After an uncaught error Node takes up its immediates afresh, new ones included"
            }
        };
        let timer = self.places.first(&[Place::Timer]);
        let request = self.places.first(&[Place::Io, Place::Lane]);
        let parts = |it: usize| self.work(it).requests_in_a_row();
        let rest = match (request.zip(request.and_then(parts)), timer) {
            (Some((request, parts @ 2..)), _) => format!(
                " {} is not done yet: that call is {parts} requests in a row, one in each turn.",
                self.name(request)
            ),
            (_, Some(timer)) if self.work(timer).due <= Some(self.step().ms) => {
                format!(" {} is due, but must wait for the next timers phase.", self.name(timer))
            }
            (_, Some(timer)) => format!(" {} is not due yet.", self.name(timer)),
            _ => String::new(),
        };
        format!("{reason}, so {name} runs.{rest}")
    }

    fn poll_task(&self, work: &Work, name: &str) -> String {
        let is_a_request = work.kind == Kind::Io && work.cause.is_some();
        let what = if is_a_request { "has completed" } else { "has arrived" };
        let rest = self.places.first(&[Place::Immediate]).map_or(String::new(), |immediate| {
            format!(", before the check phase gets to {}", self.name(immediate))
        });
        let aside = match work.part {
            Some(part) if part.number < part.of => {
                " The program's own callback has to wait for the last request."
            }
            _ => "",
        };
        let news = match work.range {
            Some(range) => format!("The request {name} {what} after {}", ms(range.took())),
            None => format!("{name} {what}"),
        };
        format!("{news}, and the poll phase delivers it{rest}.{aside}")
    }
}

/// What a task is, as far as its priority goes.
fn urgency(task: &Work) -> &'static str {
    if task.rank == Work::ORDINARY { "an ordinary task" } else { noun(task) }
}
