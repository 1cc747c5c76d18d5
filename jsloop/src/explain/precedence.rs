//! One work ran while another was waiting. Which rule was that?
//!
//! Nothing here predicts an order. The trace says who won, and these functions only choose the
//! words that fit what it recorded.

use super::trace::{HostName, Kind, Phase, Place, Trace, Work};
use super::words::{capital, ms};

/// What a work that joined this place is called.
pub(super) fn noun(queue: Place) -> &'static str {
    match queue {
        Place::NextTick => "a nextTick callback",
        Place::Microtask | Place::Promise => "a microtask",
        Place::Timer => "a timer",
        Place::Immediate => "an immediate",
        Place::Io => "an I/O callback",
        Place::Frame => "an animation frame callback",
        Place::Task | Place::Running => "a task",
    }
}

/// How the host changed a timer's delay, as a clause.
pub(super) fn changed_delay(host: HostName, timer: &Work) -> Option<String> {
    let (asked, delay) = (timer.asked.as_deref()?, ms(timer.delay?));
    let given = if asked == "NaN" {
        "a missing or invalid delay".into()
    } else {
        format!("a delay of {asked}")
    };
    Some(match host {
        HostName::Browser
            if timer.delay == Some(4.0) && asked.parse().is_ok_and(|n: f64| n < 4.0) =>
        {
            format!("a browser raises a delay of {asked} to 4 ms once timers are deeply nested")
        }
        HostName::Browser => format!("a browser turns {given} into {delay}"),
        _ => format!("Node turns {given} into {delay}"),
    })
}

/// Whether the winner won because of when it was queued, so that its cause matters too. Otherwise
/// the clock or the outside world decided.
pub(super) fn depends_on_arrival(trace: &Trace, winner: usize, loser: usize) -> bool {
    let (won, lost) = (&trace.works[winner], &trace.works[loser]);
    match won.queue {
        Some(Place::Timer) => lost.queue == won.queue && lost.delay == won.delay,
        Some(Place::Io) => false,
        _ => true,
    }
}

/// Why `winner`, which is called `x`, ran before `loser`, which is called `y`.
pub(super) fn rule(trace: &Trace, (winner, loser): (usize, usize), x: &str, y: &str) -> String {
    use Place::{Frame, Immediate, Io, Microtask, NextTick, Timer};

    let (won, lost) = (&trace.works[winner], &trace.works[loser]);
    let says = |work: &Work| work.ran.map_or("", |step| trace.sentence(step));
    let (Some(its_queue), Some(other_queue)) = (won.queue, lost.queue) else {
        // What waits in no queue is called at a fixed point, which its own step names.
        return capital(&match lost.queue {
            None if won.label == lost.label => format!(
                "{x} and {y} wait in no queue. Listeners are called as their events happen, and \
                 for one event in the order they were added."
            ),
            None => format!("{x} had run before there was any reason to call {y}. {}", says(lost)),
            Some(_) => format!("{x} did not have to wait its turn, as {y} did. {}", says(won)),
        });
    };
    if lost.queued > won.ran {
        return format!("When {x} ran, {y} had not arrived yet.");
    }
    let each_was = format!("{x} was {} and {y} was {}", noun(its_queue), noun(other_queue));
    let in_node = trace.host != HostName::Browser;
    let cause_of_tick = lost.cause.map(|cause| &trace.works[cause]);

    capital(&match (its_queue, other_queue) {
        (NextTick, NextTick) | (Microtask, Microtask) | (Immediate, Immediate) | (Frame, Frame) => {
            let queue = match its_queue {
                NextTick => "the nextTick queue",
                Microtask => "the microtask queue",
                Immediate => "the queue of immediates",
                _ => "the list of animation frame callbacks",
            };
            let same_promise =
                won.attached.is_some() && lost.attached.is_some() && won.queued == lost.queued;
            let first = if same_promise {
                "They waited on the same promise, which queues its callbacks in the order they \
                 were attached"
                    .to_owned()
            } else {
                format!("{} joined it first", capital(x))
            };
            format!("{x} and {y} were both in {queue}, which is first in, first out. {first}.")
        }
        (NextTick, Microtask) => {
            format!(
                "{each_was}. Node empties the nextTick queue before it turns to the microtasks."
            )
        }
        (Microtask, NextTick) if cause_of_tick.is_some_and(|cause| cause.kind == Kind::Script) => {
            format!(
                "{each_was}. An ES module runs as a microtask itself, and once Node has started \
                 on the microtask queue it empties it before it goes back to the nextTick queue."
            )
        }
        (Microtask, NextTick) => format!(
            "{each_was}. Once Node has started on the microtask queue, it empties it before it \
             goes back to the nextTick queue."
        ),
        (NextTick | Microtask, _) => {
            let jobs = if its_queue == NextTick {
                "The nextTick queue drains"
            } else {
                "Microtasks drain"
            };
            let after_script = won.ran.is_some_and(|step| trace.steps[step].phase == Phase::Script);
            let when = match (after_script, in_node) {
                (true, true) => "as soon as the script ends, before the loop's first phase",
                (true, false) => "as soon as the script ends, before the browser takes any task",
                (false, _) => "after each callback, before the loop moves on to any other task",
            };
            format!("{each_was}. {jobs} {when}.")
        }
        (_, NextTick | Microtask) => format!(
            "{each_was}, which would normally go first. But an uncaught error was handled just \
             before, and Node then skips the drain and carries on with the next callback."
        ),
        (Timer, Timer) => between_timers(trace.host, won, lost, x, y),
        (Immediate, Timer) => match (won.pass, lost.due) {
            (Some(pass), Some(due)) if lost.queued < Some(pass.step) && due > pass.ms => format!(
                "{each_was}. When the loop looked at its timers, at {}, this one was not due \
                 (until {}), so it went on to the check phase, which runs immediates.",
                ms(pass.ms),
                ms(due),
            ),
            _ => format!(
                "{each_was}. After the timer was set, the loop came to its check phase, which runs \
                 immediates, before it next looked at its timers."
            ),
        },
        (Timer, Immediate) => format!(
            "{each_was}. The timer was already due when the loop looked at its timers, and a \
             timers phase runs all that is due before the loop goes on to poll and then check."
        ),
        (Io, Immediate) => format!(
            "{each_was}. The poll phase, which delivers I/O, comes just before the check phase, \
             which runs immediates."
        ),
        (Immediate, Io) => format!(
            "{each_was}. The last poll phase had no result for it yet, and the check phase, which \
             runs immediates, comes before the next one."
        ),
        (Io, Io) => format!(
            "{x} and {y} were both I/O callbacks, which run in the order that their requests \
             complete."
        ),
        (Timer, Io) => {
            format!("{each_was}. The timer came up before the loop had the result of the request.")
        }
        (_, Timer) if its_queue != Frame && lost.due > won.ran.map(|step| trace.steps[step].ms) => {
            format!(
                "{each_was}. The first was ready while the timer, due at {}, was still counting \
                 down.",
                ms(lost.due.unwrap_or_default()),
            )
        }
        (_, Frame) => {
            format!(
                "{each_was}. That waits for the next frame, and tasks run in the meantime. On a \
                 real display the next frame may come at any moment."
            )
        }
        (Frame, _) => format!(
            "{each_was}. It was time to draw a frame, which a browser does between two tasks."
        ),
        _ if in_node => {
            let phase = if its_queue == Timer {
                "timers"
            } else if its_queue == Immediate {
                "check"
            } else {
                "poll"
            };
            format!(
                "{each_was}. The loop was in its {phase} phase, and had not come to the other's \
                 turn."
            )
        }
        _ => format!(
            "{x} and {y} were both tasks. A browser runs one at a time, in the order that they \
             become ready."
        ),
    })
}

fn between_timers(host: HostName, won: &Work, lost: &Work, x: &str, y: &str) -> String {
    let (due, other_due) = (won.due.unwrap_or_default(), lost.due.unwrap_or_default());
    let (at, other_at) = (ms(due), ms(other_due));
    let changed = [won, lost].into_iter().find_map(|timer| changed_delay(host, timer));
    let changed = changed.map_or(String::new(), |clause| format!(" ({clause})"));

    if won.delay == lost.delay && won.queued < lost.queued {
        format!(
            "{x} and {y} were timers with the same delay{changed}. Those run in the order they \
             were set, and {x} was set first."
        )
    } else if won.delay == Some(0.0) {
        format!(
            "{x} and {y} were both timers, but in a browser a delay of 0 joins the task queue at \
             once{changed}, while any other timer joins it only when the browser finds it due."
        )
    } else if lost.delay == Some(0.0) {
        format!(
            "{x} was due at {at}, and was already in the task queue when {y} was set and joined it."
        )
    } else if due < other_due {
        format!(
            "{x} was due at {at}, and {y} not until {other_at}{changed}. A delay counts from the \
             moment that its timer is set, and the timer that is due first runs first."
        )
    } else if host == HostName::Browser {
        format!(
            "{x} and {y} were both due at {at}{changed}. On a tie, the timer that was set first \
             runs first."
        )
    } else if won.delay == lost.delay {
        format!(
            "{x} had been picked to run next before it was refreshed, so it still ran before {y}."
        )
    } else if due == other_due {
        format!(
            "{x} and {y} were both due at {at}{changed}. Node keeps one list of timers for each \
             delay, and the list of {x} had been waiting longer."
        )
    } else {
        format!(
            "{x} was due at {at} and {y} earlier, at {other_at}, but the loop was late for both. \
             Node keeps one list of timers for each delay, takes the list that has been due \
             longest, and runs all that is due in it before it moves to the next list."
        )
    }
}
