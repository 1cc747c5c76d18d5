//! One work ran while another was waiting. Which rule was that?
//!
//! Nothing here predicts an order. The trace says who won, and these functions only choose the
//! words that fit what it recorded.

use crate::explain::model::{HostName, Kind, Phase, Place, Trace, Work, noun};
use crate::explain::words::{capital, ms};

/// A rule's name, and how it applied.
pub(super) struct Rule {
    pub title: &'static str,
    pub text: String,
}

/// Whether the winner won because of when it was queued, so that its cause matters too. Otherwise
/// the clock, a priority or the outside world decided.
pub(super) fn depends_on_arrival(trace: &Trace, winner: usize, loser: usize) -> bool {
    let (won, lost) = (&trace.works[winner], &trace.works[loser]);
    match won.queue {
        Some(Place::Timer) => lost.queue == won.queue && lost.delay == won.delay,
        Some(Place::Io) => false,
        Some(Place::Task) => won.rank == lost.rank,
        _ => true,
    }
}

/// Why `winner`, which is called `x`, ran before `loser`, which is called `y`.
pub(super) fn rule(trace: &Trace, (winner, loser): (usize, usize), x: &str, y: &str) -> Rule {
    let (won, lost) = (&trace.works[winner], &trace.works[loser]);
    let each_was = format!("{x} was {} and {y} was {}", noun(won), noun(lost));
    let duel = Duel { trace, won, lost, x, y, each_was };
    let (title, text) = match (won.queue, lost.queue) {
        (None, _) | (_, None) => duel.with_a_listener(),
        _ if lost.queued > won.ran => (
            "Nothing runs before it has arrived",
            format!("When {x} ran, {y} had not arrived yet."),
        ),
        _ if won.is_job() || lost.is_job() => duel.with_a_job(),
        _ if won.rank < lost.rank && lost.ready.is_some_and(|it| Some(it) < won.ran) => {
            duel.by_priority()
        }
        (Some(Place::Timer), Some(Place::Timer)) => duel.between_timers(),
        (Some(Place::Io), Some(Place::Io)) if won.kind == lost.kind => duel.between_requests(),
        _ if trace.host == HostName::Browser => duel.in_a_browser(),
        _ => duel.between_phases(),
    };
    Rule { title, text }
}

struct Duel<'a> {
    trace: &'a Trace,
    won: &'a Work,
    lost: &'a Work,
    x: &'a str,
    y: &'a str,
    each_was: String,
}

type Said = (&'static str, String);

impl Duel<'_> {
    /// What waits in no queue is called at a fixed point, which its own step names.
    fn with_a_listener(&self) -> Said {
        let Self { trace, won, lost, x, y, .. } = self;
        let says = |work: &Work| work.ran.map_or("", |step| trace.sentence(step));
        let text = match lost.queue {
            None if won.queue.is_none() && won.kind == lost.kind => format!(
                "{x} and {y} wait in no queue. Listeners are called as their events happen, and \
                 for one event in the order they were added."
            ),
            None => format!("{x} had run before there was any reason to call {y}. {}", says(lost)),
            Some(_) => format!("{x} did not have to wait its turn, as {y} did. {}", says(won)),
        };
        ("The host calls its listeners at fixed points", text)
    }

    fn first_in_first_out(&self, queue: &str) -> Said {
        let Self { won, lost, x, y, .. } = self;
        let first = match won.attached.and(lost.attached) {
            Some(_) if won.queued == lost.queued => {
                "They waited on the same promise, which queues its callbacks in the order they were \
                 attached"
                    .to_owned()
            }
            _ => format!("{} joined it first", capital(x)),
        };
        let text =
            format!("{x} and {y} were both in {queue}, which is first in, first out. {first}.");
        ("A queue is first in, first out", text)
    }

    fn with_a_job(&self) -> Said {
        use Place::{Microtask, NextTick};
        let Self { trace, won, lost, each_was, .. } = self;
        let is_from_a_module = lost.cause.is_some_and(|it| trace.works[it].kind == Kind::Script);
        let (title, rule) = match (won.queue, lost.queue) {
            (Some(NextTick), Some(NextTick)) => return self.first_in_first_out("the nextTick queue"),
            (Some(Microtask), Some(Microtask)) => return self.first_in_first_out("the microtask queue"),
            (Some(NextTick), Some(Microtask)) => (
                "nextTick callbacks come before microtasks",
                "Node empties the nextTick queue before it turns to the microtasks.".to_owned(),
            ),
            (Some(Microtask), Some(NextTick)) => (
                "The microtask queue runs until it is empty",
                match is_from_a_module && trace.host == HostName::Esm {
                    true => "An ES module runs as a microtask itself, and once",
                    false => "Once",
                }
                .to_owned()
                    + " Node has started on the microtask queue, it empties it before it goes back \
                       to the nextTick queue.",
            ),
            (Some(queue @ (NextTick | Microtask)), _) => {
                let (title, jobs) = match queue {
                    NextTick => ("nextTick callbacks come before tasks", "The nextTick queue drains"),
                    _ => ("Microtasks come before tasks", "Microtasks drain"),
                };
                let after_script = won.ran.is_some_and(|it| trace.steps[it].phase == Phase::Script);
                let when = match (after_script, trace.host) {
                    (true, HostName::Browser) => "as soon as the script ends, before the browser takes any task",
                    (true, _) => "as soon as the script ends, before the loop's first phase",
                    (false, _) => "after each callback, before the loop moves on to any other task",
                };
                (title, format!("{jobs} {when}."))
            }
            _ => (
                "After an uncaught error, Node skips a drain",
                "The second would normally go first. But an uncaught error was handled just before, \
                 and Node then skips the drain and carries on with the next callback."
                    .to_owned(),
            ),
        };
        (title, format!("{each_was}. {rule}"))
    }

    fn by_priority(&self) -> Said {
        let (title, rule) = match (self.won.kind, self.lost.kind) {
            (Kind::Input, _) => ("Input goes first", "takes a user's input before any other task"),
            (_, Kind::Idle) => {
                ("Idle callbacks go last", "runs an idle callback only when no task is ready")
            }
            (Kind::Continuation, _) if self.won.rank + 1 == self.lost.rank => (
                "A continuation goes ahead of new tasks",
                "lets code that has yielded go on before the other tasks of its priority",
            ),
            _ => ("The more urgent task goes first", "takes the ready task of highest priority"),
        };
        (title, format!("{}. A browser {rule}, whichever has waited longer.", self.each_was))
    }

    fn between_timers(&self) -> Said {
        let Self { trace, won, lost, x, y, .. } = self;
        let (due, other_due) = (won.due.unwrap_or_default(), lost.due.unwrap_or_default());
        let (at, other_at) = (ms(due), ms(other_due));
        let changed =
            [won, lost].into_iter().find_map(|it| trace.changed_delay(it)).unwrap_or_default();
        const BY_LIST: &str = "Node runs its timers list by list";

        if won.delay == lost.delay && won.queued < lost.queued {
            let text = format!(
                "{x} and {y} were timers with the same delay{changed}. Those run in the order they \
                 were set, and {x} was set first."
            );
            ("Equal timers run in the order they were set", text)
        } else if won.delay == Some(0.0) {
            let text = format!(
                "{x} and {y} were both timers, but in a browser a delay of 0 joins the task queue at \
                 once{changed}, while any other timer joins it only when the browser finds it due."
            );
            ("A timer of 0 ms is queued at once", text)
        } else if lost.delay == Some(0.0) {
            let text = format!(
                "{x} was due at {at}, and was already in the task queue when {y} was set and joined it."
            );
            ("A queue is first in, first out", text)
        } else if due < other_due {
            let text = format!(
                "{x} was due at {at}, and {y} not until {other_at}{changed}. A delay counts from the \
                 moment that its timer is set, and the timer that is due first runs first."
            );
            ("The timer that is due first runs first", text)
        } else if trace.host == HostName::Browser {
            let text = format!(
                "{x} and {y} were both due at {at}{changed}. On a tie, the timer that was set first \
                 runs first."
            );
            ("Timers that are due together run in the order they were set", text)
        } else if won.delay == lost.delay {
            let text = format!(
                "{x} had been picked to run next before it was refreshed, so it still ran before {y}."
            );
            (BY_LIST, text)
        } else if due == other_due {
            let text = format!(
                "{x} and {y} were both due at {at}{changed}. Node keeps one list of timers for each \
                 delay, and the list of {x} had been waiting longer."
            );
            (BY_LIST, text)
        } else {
            let text = format!(
                "{x} was due at {at} and {y} earlier, at {other_at}, but the loop was late for both. \
                 Node keeps one list of timers for each delay, takes the list that has been due \
                 longest, and runs all that is due in it before it moves to the next list."
            );
            (BY_LIST, text)
        }
    }

    fn between_requests(&self) -> Said {
        let Self { x, y, .. } = self;
        let text = format!(
            "{x} and {y} were both requests, whose callbacks run in the order that they complete.{}",
            self.why_the_request_was_slow()
        );
        match self.queued_for_a_worker() {
            true => ("The thread pool has four workers", text),
            false => ("Requests are delivered as they complete", text),
        }
    }

    fn queued_for_a_worker(&self) -> bool {
        let moves = self.lost.queued.map_or(&[][..], |step| &self.trace.steps[step].moves);
        moves.iter().any(|change| change.to == Some(Place::Pool))
    }

    /// What held the loser up, if it is a request, with a space before it.
    fn why_the_request_was_slow(&self) -> String {
        let y = capital(self.y);
        match self.lost.requests_in_a_row() {
            _ if self.queued_for_a_worker() => {
                format!(" {y} could not even start until one of the pool's four workers was free.")
            }
            Some(parts @ 2..) => {
                format!(
                    " {y} belongs to a call that makes {parts} requests in a row, one in each turn."
                )
            }
            _ => String::new(),
        }
    }

    fn in_a_browser(&self) -> Said {
        let Self { won, lost, x, y, each_was, .. } = self;
        match (won.queue, lost.queue) {
            (Some(Place::Frame), Some(Place::Frame)) => {
                self.first_in_first_out("the list of animation frame callbacks")
            }
            (_, Some(Place::Frame)) => (
                "A frame callback waits for the next frame",
                format!(
                    "{each_was}. That waits for the next frame, and tasks run in the meantime. On a \
                     real display the next frame may come at any moment."
                ),
            ),
            (Some(Place::Frame), _) => (
                "A frame is drawn between two tasks",
                format!(
                    "{each_was}. It was time to draw a frame, which a browser does between two tasks."
                ),
            ),
            _ if lost.ready.is_none_or(|ready| Some(ready) > won.ran) => self.not_ready(),
            _ => (
                "Tasks run in the order they become ready",
                format!(
                    "{x} and {y} were both tasks. A browser runs one at a time, and {x} was ready \
                     first."
                ),
            ),
        }
    }

    fn not_ready(&self) -> Said {
        let due =
            self.lost.due.map_or(String::new(), |due| format!(", which was due at {},", ms(due)));
        let text = format!("{}. The first was ready while the second{due} was not.", self.each_was);
        ("The loop does not wait for what is not ready", text + &self.why_the_request_was_slow())
    }

    /// Two of Node's tasks, which wait in different ways.
    fn between_phases(&self) -> Said {
        use Place::{Immediate, Io, Task, Timer};
        let Self { trace, won, lost, each_was, .. } = self;
        let now = won.ran.map(|step| trace.steps[step].ms);
        let is_closing = |it: &Work| it.ran.is_some_and(|it| trace.steps[it].phase == Phase::Close);
        let slow = self.why_the_request_was_slow();
        let rule = match (won.queue, lost.queue, won.pass.zip(lost.due)) {
            (Some(Immediate), Some(Immediate), _) => return self.first_in_first_out("the queue of immediates"),
            (Some(Immediate), Some(Timer), Some((pass, due))) if lost.queued < Some(pass.step) && due > pass.ms => {
                format!(
                    "When the loop looked at its timers, at {}, this one was not due (until {}), so \
                     it went on to the check phase, which runs immediates.",
                    ms(pass.ms),
                    ms(due),
                )
            }
            (Some(Immediate), Some(Timer), _) => {
                "After the timer was set, the loop came to its check phase, which runs immediates, \
                 before it next looked at its timers."
                    .to_owned()
            }
            (Some(Timer), Some(Immediate), _) => {
                "The timer was already due when the loop looked at its timers, and a timers phase \
                 runs all that is due before the loop goes on to poll and then check."
                    .to_owned()
            }
            _ if is_closing(won) || is_closing(lost) => {
                "Node tells of what has closed in a phase of its own, after the check phase and \
                 before the timers."
                    .to_owned()
            }
            (_, Some(Immediate), _) => {
                "The poll phase, which delivers I/O and messages, comes just before the check phase, \
                 which runs immediates."
                    .to_owned()
            }
            (Some(Immediate), ..) => format!(
                "The last poll phase had nothing of the second to deliver, and the check phase, \
                 which runs immediates, comes before the next one.{slow}"
            ),
            (Some(Timer), ..) => {
                format!("The timer came up before a poll phase had the second to deliver.{slow}")
            }
            _ if lost.due > now => return self.not_ready(),
            (_, Some(Timer), _) => {
                "The loop was in its poll phase, and looks at its timers only after that.".to_owned()
            }
            (Some(Io), Some(Task), _) => "The poll phase delivers finished requests before messages.".to_owned(),
            _ => "The poll phase had the first to deliver before the second.".to_owned(),
        };
        ("Node's phases go round: timers, poll, check", format!("{each_was}. {rule}"))
    }
}
