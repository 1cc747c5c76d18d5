//! Work joins a queue, falls due or is cancelled, and the loop sleeps.

use super::Scene;
use crate::explain::model::{About, Action, Job, Kind, Move, Part, Place, noun};
use crate::explain::words::{count, ms, number};

impl Scene<'_> {
    pub(super) fn queue(&self, index: usize) -> String {
        let (work, name) = (self.work(index), self.name(index));
        let place = self.places.place_of(index).unwrap_or(Place::Task);
        let behind = || match self.places.len(place) {
            _ if self.may_hide_work() => ", at the back".to_owned(),
            2 => match self.places.first(&[place]).filter(|&first| first != index) {
                Some(first) => format!(", behind {}", self.name(first)),
                None => String::new(),
            },
            3.. if place != Place::Task || !self.in_browser() => ", at the back".to_owned(),
            _ => String::new(),
        };
        let joins = || format!("{name} joins the microtask queue{}", behind());
        match (work.queue.unwrap_or(place), work.kind) {
            (Place::NextTick, _) => format!("{name} joins the nextTick queue{}.", behind()),
            (Place::Microtask, _) if work.job == Some(Job::CallThen) => {
                self.begins_to_follow(index, &joins())
            }
            (Place::Microtask, Kind::Wake | Kind::Microtask | Kind::Observer | Kind::Promise) => {
                joins() + "."
            }
            (Place::Microtask, _) if work.attached.is_some() => {
                format!("The promise that it was waiting on has settled, so {}.", joins())
            }
            (Place::Microtask, _) => self.settled_already(index, &joins()),
            (Place::Timer, _) => self.set_timer(index, place),
            (Place::Immediate, _) => {
                format!("{name} is queued for the next check phase{}.", behind())
            }
            (Place::Frame, _) => {
                format!("{name} will run just before the browser draws its next frame.")
            }
            (Place::Io, Kind::Event | Kind::Input) if place == Place::Io => {
                format!("{name} will come from outside the program, as {}.", noun(work))
            }
            (Place::Io, _) if place != Place::Task => self.request(index, place),
            (_, Kind::Idle) => format!("{name} will run when the browser has nothing else to do."),
            (_, Kind::Continuation) => format!(
                "{name} is queued as a continuation, which goes ahead of the other tasks of its \
                 priority."
            ),
            (_, Kind::Report) => format!(
                "A rejected promise has no handler now that the microtasks have run, so the browser \
                 queues a task to report it: {name}."
            ),
            _ if work.cause.is_none() => {
                format!("{name} arrives, and is queued as {}{}.", noun(work), behind())
            }
            _ => format!("{name} is queued as {}{}.", noun(work), behind()),
        }
    }

    fn request(&self, index: usize, place: Place) -> String {
        let (work, name) = (self.work(index), self.name(index));
        let goes = match (place, work.lane) {
            (Place::Pool, _) => {
                "has to queue, because every worker of the thread pool is busy".into()
            }
            (_, Some(lane)) => format!("goes to worker {} of the thread pool", lane + 1),
            _ => "is handed to the host".to_owned(),
        };
        let several = |of| {
            format!(
                " This one call is {of} requests in a row, and each takes at least a turn of the loop."
            )
        };
        match (work.part, work.turns) {
            (Some(Part { number: number @ 2.., of }), _) => {
                format!("The request {name}, number {number} of {of}, {goes}.")
            }
            (Some(Part { of, .. }), _) | (None, Some(of @ 2..)) => {
                format!("The request {name} {goes}, and the code carries on.{}", several(of))
            }
            _ => {
                let takes = work.range.filter(|it| it.spread > 0).map_or(String::new(), |range| {
                    let [least, most, took] = [range.least, range.most(), range.took()].map(ms);
                    format!(" It can take from {least} to {most}, and this time it takes {took}.")
                });
                format!(
                    "The request {name} {goes}, and the code carries on without waiting.{takes}"
                )
            }
        }
    }

    fn set_timer(&self, index: usize, place: Place) -> String {
        let (timer, name) = (self.work(index), self.name(index));
        let changed = self.trace.changed_delay(timer).unwrap_or_default();
        let due = ms(timer.due.unwrap_or_default());
        if place == Place::Task {
            format!("{name} has no time to wait{changed}, so it joins the task queue at once.")
        } else if self.is_next_round(index) {
            format!("{name} is set again for its next round, due at {due}.")
        } else if timer.previous.is_some() {
            format!("{name} is refreshed: it starts counting again, and is now due at {due}.")
        } else {
            format!(
                "{name} is handed to the host, which counts down to {due}{changed}. The code \
                 carries on without waiting."
            )
        }
    }

    pub(super) fn is_next_round(&self, index: usize) -> bool {
        let work = self.work(index);
        work.kind == Kind::Interval && work.previous.is_some_and(|it| self.work(it).ran.is_some())
    }

    pub(super) fn cancel(&self, work: usize) -> String {
        let name = self.name(work);
        match self.step().moves[0].from {
            Some(Place::Promise) => {
                format!("Nothing can settle its promise any more, so {name} will never run.")
            }
            Some(Place::Io) => format!("{name} no longer keeps the loop alive: the wait is off."),
            _ if self.is_next_round(work) => format!("{name} is cleared, and has no next round."),
            _ => format!("{name} is cancelled, and will never run."),
        }
    }

    pub(super) fn due(&self) -> String {
        let moves = &self.step().moves;
        let ready: Vec<&Move> = moves.iter().filter(|it| it.to == Some(Place::Task)).collect();
        let from = |place| ready.iter().filter(|change| change.from == Some(place)).count();
        ready.iter().take(8).for_each(|change| self.mention(About::Work(change.work)));
        let what = match (&ready[..], from(Place::Timer)) {
            ([only], 1) => format!("{} has run out", self.name(only.work)),
            ([only], _) if matches!(self.work(only.work).kind, Kind::Event | Kind::Input) => {
                format!("{} has happened", self.name(only.work))
            }
            ([only], _) => format!("The request {} has completed", self.name(only.work)),
            (_, timers) if timers == ready.len() => {
                format!("{} have run out", count(timers, "timer"))
            }
            _ if ready.iter().all(|it| self.work(it.work).kind == Kind::Io) => {
                format!("{} have completed", count(ready.len(), "request"))
            }
            _ => format!("The wait is over for {} tasks", number(ready.len())),
        };
        let callbacks = if ready.len() == 1 { "its callback is" } else { "their callbacks are" };
        let next = moves.iter().find(|change| change.to == Some(Place::Lane));
        let next =
            next.map(|it| format!(" A worker is free again, and takes {}.", self.name(it.work)));
        format!("{what}, so {callbacks} ready to run.{}", next.unwrap_or_default())
    }

    pub(super) fn idle(&self) -> String {
        let (step, next) = (self.step(), &self.trace.steps[self.index + 1]);
        let Some(lasts) = step.lasts.filter(|_| next.action != Action::End) else {
            return "Nothing is ready to run, so the loop sleeps.".into();
        };
        let is_due = |&timer: &usize| self.work(timer).due <= Some(step.ms + lasts + 1e-6);
        let until = match (self.places.first(&[Place::Timer]).filter(is_due), next.moves.first()) {
            (Some(timer), _) => format!(", until {} is due", self.name(timer)),
            (None, Some(change)) => match (next.action, change.from, self.work(change.work).kind) {
                (_, Some(Place::Frame), _) => ", until it is time to draw a frame".into(),
                (Action::Due, _, Kind::Event | Kind::Input) => {
                    format!(", until {} happens", self.name(change.work))
                }
                (Action::Due, _, Kind::Io) => {
                    format!(", until {} completes", self.name(change.work))
                }
                (Action::Queue, None, _) => format!(", until {} arrives", self.name(change.work)),
                _ => String::new(),
            },
            (None, None) if next.action == Action::Paint => ", until it is time to paint".into(),
            (None, None) => String::new(),
        };
        let reason =
            match self.places.first(&[Place::Immediate, Place::Task]).map(|it| self.work(it)) {
                Some(work) if work.kind == Kind::Immediate => {
                    "An unref'd immediate does not keep the loop awake"
                }
                Some(work) if work.kind == Kind::Idle => {
                    "An idle callback waits for the next idle period"
                }
                _ => "Nothing is ready to run",
            };
        let length = if lasts < 0.05 { "a moment".to_owned() } else { ms(lasts) };
        format!("{reason}, so the loop sleeps for {length}{until}.")
    }
}
