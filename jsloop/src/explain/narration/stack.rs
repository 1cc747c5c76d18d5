//! How a call or a callback leaves the call stack: it returns, is suspended, or throws.

use super::Scene;
use crate::explain::assembly::fact::Fact;
use crate::explain::model::{Action, Kind, Place, Step};
use crate::explain::words::{excerpt, ms};

impl Scene<'_> {
    pub(super) fn leave(&self, before: &Step, fact: &Fact) -> String {
        let name = self.frame_name(before);
        let parked = self.step().moves.iter().find(|change| change.to == Some(Place::Waker));
        let awaits = matches!(before.action, Action::Attach | Action::Queue)
            && before.moves.first().is_some_and(|it| self.work(it.work).kind == Kind::Await);
        match (fact, parked) {
            (Fact::Polled { ready: true }, _) => {
                format!("`{name}` has run to its end, so the poll answers `Ready`.")
            }
            (Fact::Polled { .. }, Some(parked)) => format!(
                "`{name}` has to wait, so the poll answers `Pending`. It is in no queue: {} will \
                 be queued only when something calls its waker.",
                self.name(parked.work)
            ),
            (Fact::Polled { .. }, None) => format!(
                "`{name}` has to wait, so the poll answers `Pending`, and it leaves the call stack."
            ),
            _ if awaits => format!("`{name}` is suspended, and leaves the call stack for now."),
            _ => format!("`{name}` leaves the call stack."),
        }
    }

    pub(super) fn finish(&self, work: usize, unwound: bool) -> String {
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

    pub(super) fn throw(&self, error: &str, handled: bool) -> String {
        let before = self.notes.facts[self.index.saturating_sub(1)];
        let what = if matches!(before, Fact::Unhandled { .. }) && !self.in_browser() {
            "With no `unhandledRejection` listener, the rejection becomes an uncaught exception"
                .to_owned()
        } else {
            format!("Nothing catches the error \"{}\"", excerpt(error))
        };
        match (self.in_browser(), handled) {
            (true, _) => format!("{what}. A browser reports it, and carries on."),
            (false, true) => format!(
                "{what}. Node hands it to the `uncaughtException` listener, and carries on."
            ),
            (false, false) => format!("{what}, and in Node that ends the program."),
        }
    }
}
