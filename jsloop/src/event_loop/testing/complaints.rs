//! What a test says about each shape of hang: the cause, its line, and the cure.

use std::io::{self, Write};
use std::time::Duration;

use super::Body;
use crate::clock::Nanos;
use crate::event_loop::Core;
use crate::event_loop::watchdog::{PENDING, list};
use crate::position::{Caller, Position};

/// The shapes that `hangs.rs` looks for, with how long each has lasted.
pub(super) enum Hang {
    Silence(Nanos),
    Spinning(Nanos),
    /// The body is over.
    Leftovers,
    /// The same work, beside a body that gets nothing from it.
    Neglect(Nanos),
}

impl Core {
    pub(super) fn complaint(&self, hang: Hang, body: &Body) -> (Position, String) {
        let (at, work, cure) = self.endless_work(body, matches!(hang, Hang::Spinning(_)));
        let work = format!("{work} {}", Position::from(at));
        let report = match hang {
            Hang::Silence(lasted) => return (body.at.into(), self.about_silence(lasted)),
            Hang::Spinning(lasted) => format!(
                "the test is stuck: for {} {work} has kept the loop turning with no rest.\n{cure}",
                time(lasted)
            ),
            Hang::Neglect(lasted) => format!(
                "the test is stuck: its body has waited at one `await` for {}, while {work} keeps \
                 the loop alive.",
                time(lasted)
            ),
            Hang::Leftovers if body.returned.get().is_some() => format!(
                "the test's body has returned, but {work} still keeps the loop alive.\n{cure} If it \
                 is a long simulation that does end, have an async body await its end."
            ),
            Hang::Leftovers => format!(
                "the async test never finished: nothing can resume it, while {work} keeps the loop \
                 alive."
            ),
        };
        (at.into(), report)
    }

    /// The likeliest culprit: its line, its name and its cure.
    fn endless_work(&self, body: &Body, is_restless: bool) -> (Caller, &'static str, &'static str) {
        let interval = self.timers.keeping_alive().into_iter().find_map(|(_, at)| at);
        let timeout = self.timers.last_caller().filter(|_| self.timers.any_keeps_alive());
        // An interval that queues an immediate has rests, and a chain has none.
        let immediate =
            self.node.immediates.last_caller().filter(|_| is_restless || interval.is_none());
        match (immediate, interval, timeout) {
            (Some(at), ..) => (at, "a chain of immediates queued at", "Give the chain an end."),
            (_, Some(at), _) => (at, "the interval set at", "Clear it, or `unref` it."),
            (.., Some(at)) => (at, "a chain of timeouts set at", "Give the chain an end."),
            _ => (body.at, "the work begun by the test at", "Give that work an end."),
        }
    }

    fn about_silence(&self, lasted: Nanos) -> String {
        let (what, cure) = if self.awaits_a_socket() {
            let cure = "A listener that is left accepting keeps a test alive, as it does Node.\n\
                        Run it as a `Task`, and `abort` that at the end. To wait longer for a slow \
                        peer, use `timeout`.";
            ("a socket", cure)
        } else if self.io.channels.count() > 0 {
            ("a channel", "A channel keeps a test alive until every `Sender` is dropped.")
        } else {
            let cure = "That is a deadlock, or a channel on which nobody sends, unless a slow thread \
                        has the waker.\nTo wait longer for a thread, use `spawn_blocking` or \
                        `jsloop::channel`.";
            ("a waker that somebody holds", cure)
        };
        let lasted = time(lasted);
        format!(
            "the test is stuck: for {lasted} it has had nothing to do but wait for {what}.\n{cure}"
        )
    }

    /// What cannot yet be called a hang need not be silent.
    pub(super) fn speak_up(&self, waited: Nanos) {
        let waiting = list(&self.tasks.suspended(), PENDING, &Default::default());
        // Unlike `eprintln!`, this is not held back by `cargo test`.
        let _ = writeln!(
            io::stderr(),
            "jsloop: {} has waited at one `await` for {} of real time, while other work keeps its \
             loop busy. It may be stuck:{waiting}",
            std::thread::current().name().unwrap_or("a test"),
            time(waited),
        );
    }
}

fn time(length: Nanos) -> String {
    format!("{:.0?}", Duration::from_nanos(length))
}
