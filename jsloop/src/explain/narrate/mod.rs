//! A sentence for each step.
//!
//! The sentences decide nothing. Each is chosen by what the trace shows at that step: what ran,
//! what ran before it, and what was left waiting. [`turns`] has the ones that matter most, which
//! say why a callback runs when it does.

mod turns;

use rustc_hash::FxHashSet;

use super::fact::Fact;
use super::intern::intern;
use super::places::Places;
use super::precedence::changed_delay;
use super::trace::{Action, HostName, Kind, Place, Step, Trace, Work};
use super::words::{capital, count, excerpt, ms, number};

/// What the sentences need to know that the trace does not keep.
#[derive(Default)]
pub(super) struct Notes<'a> {
    /// The fact behind each step.
    pub facts: Vec<&'a Fact>,
    /// The works that do not keep the loop alive.
    pub unrefd: FxHashSet<usize>,
    /// The end or the panic, if one was seen.
    pub ending: Option<&'a Fact>,
}

pub(super) fn add_sentences(trace: &mut Trace, notes: &Notes<'_>) {
    let has_polls = trace.steps.iter().any(|step| step.action == Action::Poll);
    let mut scene =
        Scene { trace, notes, has_polls, places: Places::default(), index: 0, previous: None };
    let (sentences, says) = intern(trace.steps.iter().enumerate().map(|(index, step)| {
        step.moves.iter().for_each(|&change| scene.places.apply(change, &trace.works));
        scene.index = index;
        let sentence = scene.sentence();
        if step.action == Action::Finish {
            scene.previous = step.work;
        }
        sentence
    }));
    trace.steps.iter_mut().zip(says).for_each(|(step, says)| step.says = says);
    trace.sentences = sentences;
}

/// The loop just after one step.
struct Scene<'a> {
    trace: &'a Trace,
    notes: &'a Notes<'a>,
    places: Places,
    index: usize,
    /// Whether the program is Rust, whose async functions are seen being polled.
    has_polls: bool,
    /// The work that finished last.
    previous: Option<usize>,
}

/// Where the work waits that only the loop, and no drain, will run.
const TASKS: [Place; 5] = [Place::Task, Place::Immediate, Place::Timer, Place::Io, Place::Frame];
const JOBS: [Place; 2] = [Place::NextTick, Place::Microtask];

impl Scene<'_> {
    fn step(&self) -> &Step {
        &self.trace.steps[self.index]
    }

    fn work(&self, index: usize) -> &Work {
        &self.trace.works[index]
    }

    fn name(&self, work: usize) -> String {
        self.trace.name(work)
    }

    fn in_browser(&self) -> bool {
        self.trace.host == HostName::Browser
    }

    fn frame_name(&self, step: &Step) -> &str {
        step.stack.map_or("", |frame| &self.trace.frames[frame].name)
    }

    fn sentence(&self) -> String {
        let step = self.step();
        let moved = step.moves.last().map(|change| change.work);
        let before = &self.trace.steps[self.index.saturating_sub(1)];
        let top = self.frame_name(step);
        capital(&match (step.action, self.notes.facts[self.index], moved) {
            (Action::Run, _, Some(work)) => self.why_it_runs(work),
            (Action::Finish, &Fact::Finish { unwound }, Some(work)) => self.finish(work, unwound),
            (Action::Call, ..) if before.action == Action::Run && self.is_resumption(before) => {
                format!("`{top}` is back on the call stack, where it left off.")
            }
            (Action::Call, ..) => format!("`{top}` is called, and goes on top of the call stack."),
            (Action::Poll, ..) if self.is_resumption(before) => {
                format!("The loop polls `{top}` again, and it carries on from where it stopped.")
            }
            (Action::Poll, ..) => format!(
                "`{top}` starts at once, inside its caller: its future is polled, and runs until \
                 it has to wait."
            ),
            (Action::Return, fact, _) => self.leave(before, fact),
            (Action::Wake, ..) => {
                "A future's waker is called, which asks the loop to poll it again.".into()
            }
            (Action::Statement, ..) => match step.at {
                Some(at) => format!("Line {} runs.", at.line),
                None => "The next statement runs.".into(),
            },
            (Action::Log, Fact::Log { text, .. }, _) => {
                format!("\"{}\" is printed at once: printing waits in no queue.", excerpt(text))
            }
            (Action::Attach, _, Some(work)) => format!(
                "The promise is still pending, so {} waits on it. It is in no queue yet.",
                self.name(work)
            ),
            (Action::Queue, _, Some(work)) => self.queue(work),
            (Action::Settle, &Fact::Settle { fulfilled, .. }, _) => self.settle(fulfilled),
            (Action::Due, ..) => self.due(),
            (Action::Cancel, Fact::HandlerDropped(_), Some(work)) => format!(
                "{} is skipped, because its promise has settled the other way. \
                 Passing the result on still takes a microtask.",
                self.name(work)
            ),
            (Action::Cancel, _, Some(work)) if step.moves[0].from == Some(Place::Promise) => {
                format!(
                    "Nothing can settle its promise any more, so {} will never run.",
                    self.name(work)
                )
            }
            (Action::Cancel, _, Some(work)) => {
                format!("{} is cancelled, and will never run.", self.name(work))
            }
            (Action::Idle, ..) => self.idle(),
            (Action::Block, ..) => format!(
                "The code keeps the thread busy for {}. Nothing else can run meanwhile, not even a \
                 timer that is due.",
                ms(step.lasts.unwrap_or_default())
            ),
            (Action::Throw, Fact::Throw { error, handled, .. }, _) => {
                self.throw(error, *handled, before)
            }
            (Action::Throw, Fact::Unhandled { error, .. }, _) => format!(
                "The promise that was rejected with \"{}\" still has no handler{}, so it is \
                 reported as an unhandled rejection.",
                excerpt(error),
                if self.in_browser() { "" } else { " after the drain" },
            ),
            _ => self.end(),
        })
    }

    fn is_resumption(&self, step: &Step) -> bool {
        let resumes = |work| matches!(self.work(work).kind, Kind::Await | Kind::Wake);
        step.action == Action::Run && step.work.is_some_and(resumes)
    }

    fn leave(&self, before: &Step, fact: &Fact) -> String {
        let name = self.frame_name(before);
        match fact {
            Fact::Polled { ready: true } => {
                format!("`{name}` has run to its end, so the poll answers `Ready`.")
            }
            Fact::Polled { ready: false } => {
                format!(
                    "`{name}` has to wait, so the poll answers `Pending`, and it leaves the \
                     call stack."
                )
            }
            _ => format!("`{name}` leaves the call stack."),
        }
    }

    fn finish(&self, work: usize, unwound: bool) -> String {
        let (name, step) = (self.name(work), self.step());
        let next = self.notes.facts.get(self.index + 1);
        let ends_early = self.index + 2 == self.trace.steps.len()
            && matches!(self.notes.ending, Some(Fact::End { early: true, .. }));
        match step.lasts {
            _ if unwound => format!("{name} is cut short."),
            Some(busy) => format!(
                "{name} kept the thread busy for {}, and nothing else could run meanwhile.",
                ms(busy)
            ),
            None if matches!(next, Some(Fact::Throw { .. })) && step.stack.is_none() => {
                format!("{name} ends with an error.")
            }
            None if ends_early => format!("{name} ends."),
            None if step.stack.is_some() => format!("{name} has finished."),
            None => format!("{name} has finished, and the call stack is empty."),
        }
    }

    fn queue(&self, index: usize) -> String {
        let (work, name) = (self.work(index), self.name(index));
        let place = self.places.place_of(index).unwrap_or(Place::Task);
        let behind = match self.places.len(place) - 1 {
            0 => String::new(),
            1 => format!(
                ", behind {}",
                self.places.first(&[place]).map_or(String::new(), |it| self.name(it))
            ),
            _ => ", at the back".to_owned(),
        };
        let joins = format!("{name} joins the microtask queue{behind}");
        match (work.queue.unwrap_or(place), work.kind) {
            (Place::NextTick, _) => format!("{name} joins the nextTick queue{behind}."),
            (Place::Microtask, _) if work.attached.is_some() => {
                format!("The promise that it was waiting on has settled, so {joins}.")
            }
            (Place::Microtask, Kind::Await) => {
                format!(
                    "What it awaits is ready, so {joins}. An `await` always costs a microtask, \
                     even with nothing to wait for."
                )
            }
            (Place::Microtask, Kind::Then | Kind::Catch | Kind::Finally | Kind::Combinator) => {
                format!(
                    "Its promise is settled, so {joins}. A promise's callback never runs on the \
                     spot."
                )
            }
            (Place::Microtask, Kind::Adopt) => {
                format!("One promise follows another, which takes hidden jobs: {joins}.")
            }
            (Place::Microtask, _) => format!("{joins}."),
            (Place::Timer, _) => self.set_timer(index, place),
            (Place::Immediate, _) => format!("{name} is queued for the next check phase{behind}."),
            (Place::Frame, _) => {
                format!("{name} will run just before the browser draws its next frame.")
            }
            (Place::Io, Kind::Event) => {
                format!("{name} will come from outside the program, as a task.")
            }
            (Place::Io, _) if place == Place::Io => {
                format!(
                    "The request {name} is handed to the host, and the code carries on without \
                     waiting."
                )
            }
            _ if work.cause.is_none() => {
                format!("{name} arrives, and is queued as a task{behind}.")
            }
            _ => format!("{name} is queued as a task{behind}."),
        }
    }

    fn is_next_round(&self, index: usize) -> bool {
        let work = self.work(index);
        let is_same = |cause| (self.work(cause).kind, self.work(cause).at) == (work.kind, work.at);
        work.kind == Kind::Interval && work.cause.is_some_and(is_same)
    }

    fn set_timer(&self, index: usize, place: Place) -> String {
        let (timer, name) = (self.work(index), self.name(index));
        let changed =
            changed_delay(self.trace.host, timer).map_or(String::new(), |it| format!(" ({it})"));
        let due = ms(timer.due.unwrap_or_default());
        if place == Place::Task {
            format!("{name} has no time to wait{changed}, so it joins the task queue at once.")
        } else if self.step().moves.len() > 1 {
            format!("{name} is refreshed: it starts counting again, and is now due at {due}.")
        } else if self.is_next_round(index) {
            format!("{name} is set again for its next round, due at {due}.")
        } else {
            format!(
                "{name} is handed to the host, which counts down to {due}{changed}. The code \
                 carries on without waiting."
            )
        }
    }

    fn settle(&self, fulfilled: bool) -> String {
        let state = if fulfilled { "fulfilled" } else { "rejected" };
        match &self.step().moves[..] {
            [] => format!("A promise is {state}, and no handler is attached to it yet."),
            [only] => format!(
                "A promise is {state}, so {}, which was waiting on it, joins the microtask queue.",
                self.name(only.work)
            ),
            several => format!(
                "A promise is {state}, so the {} waiting on it join the microtask queue, in the \
                 order they were attached.",
                count(several.len(), "callback")
            ),
        }
    }

    fn due(&self) -> String {
        let moves = &self.step().moves;
        let timers = moves.iter().filter(|change| change.from == Some(Place::Timer)).count();
        let what = match (&moves[..], timers) {
            ([only], 1) => format!("{} has run out", self.name(only.work)),
            ([only], _) if self.work(only.work).kind == Kind::Event => {
                format!("{} has happened", self.name(only.work))
            }
            ([only], _) => format!("The request {} has completed", self.name(only.work)),
            (_, 0) => format!("{} have completed", count(moves.len(), "request")),
            _ if timers == moves.len() => format!("{} have run out", count(timers, "timer")),
            _ => format!("{} timers and requests are done", number(moves.len())),
        };
        let (callbacks, are) =
            if moves.len() == 1 { ("its callback", "is") } else { ("their callbacks", "are") };
        format!("{what}, so {callbacks} {are} ready to run.")
    }

    fn idle(&self) -> String {
        let step = self.step();
        let Some(lasts) =
            step.lasts.filter(|_| self.trace.steps[self.index + 1].action != Action::End)
        else {
            return "Nothing is ready to run, so the loop sleeps.".into();
        };
        let is_due = |&timer: &usize| self.work(timer).due <= Some(step.ms + lasts + 1e-6);
        let next = &self.trace.steps[self.index + 1];
        let until = match (self.places.first(&[Place::Timer]).filter(is_due), next.moves.first()) {
            (Some(timer), _) => format!(", until {} is due", self.name(timer)),
            (None, Some(change)) => match (next.action, change.from) {
                (Action::Due, Some(Place::Io)) => {
                    let happens = if self.work(change.work).kind == Kind::Event {
                        "happens"
                    } else {
                        "completes"
                    };
                    format!(", until {} {happens}", self.name(change.work))
                }
                (Action::Queue, None) => format!(", until {} arrives", self.name(change.work)),
                (Action::Run, Some(Place::Frame)) => ", until it is time to draw a frame".into(),
                _ => String::new(),
            },
            (None, None) => String::new(),
        };
        let reason = match self.places.first(&[Place::Immediate]) {
            Some(_) => "An unref'd immediate does not keep the loop awake",
            None => "Nothing is ready to run",
        };
        format!("{reason}, so the loop sleeps for {}{until}.", ms(lasts))
    }

    fn throw(&self, error: &str, handled: bool, before: &Step) -> String {
        let error = excerpt(error);
        let was_rejection =
            matches!(self.notes.facts[self.index.saturating_sub(1)], Fact::Unhandled { .. })
                && before.action == Action::Throw;
        let what = if was_rejection && !self.in_browser() {
            "With no `unhandledRejection` listener, the rejection becomes an uncaught exception"
                .to_owned()
        } else {
            format!("Nothing catches the error \"{error}\"")
        };
        match (self.in_browser(), handled) {
            (true, _) => format!("{what}. A browser reports it, and carries on."),
            (false, true) => format!(
                "{what}. Node hands it to the `uncaughtException` listener, and carries on."
            ),
            (false, false) => format!("{what}, and in Node that ends the program."),
        }
    }

    fn end(&self) -> String {
        let ending = match self.notes.ending {
            // Whoever started the loop may still turn a failure, or a 0, into another exit code.
            Some(Fact::End { error: Some(error), .. }) => {
                format!("The error \"{}\" ends the program.", excerpt(error))
            }
            Some(Fact::End { code, early: true, .. }) => {
                format!("The program exits early, with code {code}.")
            }
            Some(Fact::End { .. }) if self.in_browser() => {
                "Nothing is left to run or to wait for.".into()
            }
            Some(Fact::End { code: 0, .. }) => {
                "Nothing keeps the loop alive, so the program ends.".into()
            }
            Some(Fact::End { code, .. }) => {
                format!("Nothing keeps the loop alive, so the program ends with exit code {code}.")
            }
            Some(_) => "A panic ends the program.".into(),
            None if self.trace.end.truncated => "The program went on.".into(),
            None => "The recording ends here.".into(),
        };
        if self.trace.end.truncated {
            return format!(
                "The trace is full, and stops after {}. {ending}",
                count(self.index, "step")
            );
        }
        let left = [JOBS.as_slice(), &TASKS, &[Place::Promise]].concat();
        let Some(first) = self.places.first(&left) else { return ending };
        let others = left.iter().map(|&place| self.places.len(place)).sum::<usize>() - 1;
        let round = if self.is_next_round(first) { "the next round of " } else { "" };
        let name = capital(&format!("{round}{}", self.name(first)));
        let natural = matches!(self.notes.ending, Some(Fact::End { early: false, .. }));
        let reason = match self.places.place_of(first) {
            Some(Place::Promise) if natural => ": its promise never settled",
            _ if natural && self.notes.unrefd.contains(&first) => {
                ": it was unref'd, so the loop did not wait for it"
            }
            _ if natural => ": it was queued too late",
            _ => "",
        };
        match (self.notes.ending, others) {
            (None, 0) => format!("{ending} {name} is still waiting."),
            (None, _) => format!("{ending} {name} and {} more are still waiting.", number(others)),
            (_, 0) => format!("{ending} {name} never ran{reason}."),
            _ => format!(
                "{ending} {name} never ran{reason}. Nor did {}.",
                count(others, "other callback")
            ),
        }
    }
}
