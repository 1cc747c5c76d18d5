//! The works that led to a printed line, as links that a reader can follow.

use serde::{Deserialize, Serialize};

use crate::explain::model::{Kind, Place, Trace, noun};
use crate::explain::words::{capital, ms, number};

/// A longer chain shows its two ends.
const MOST_LINKS: usize = 9;

/// The causes of one printed line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chain {
    /// Index into [`Trace::console`].
    pub line: usize,
    /// From the parting to the print, earliest first. The middle of a long chain is one link.
    pub links: Vec<Link>,
}

/// One cause.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    /// The step to jump to. Index into [`Trace::steps`].
    pub step: usize,
    /// A few words to draw it by: a work's label, or the printed line.
    pub label: String,
    /// What happened there.
    pub text: String,
}

impl Trace {
    /// The works that led to a line, earliest first. Each is the last that the next waited for.
    pub(super) fn causes(&self, line: usize) -> Vec<usize> {
        let mut chain: Vec<_> = self.causes_backwards(line).collect();
        chain.reverse();
        chain
    }

    /// The same, from the work that printed the line. In a damaged trace they could go in a circle.
    pub(super) fn causes_backwards(&self, line: usize) -> impl Iterator<Item = usize> {
        let printer = self.steps[self.console[line].step].work;
        std::iter::successors(printer, |&work| self.works[work].cause).take(self.works.len())
    }

    /// The chain that leads from `origin` through `works` to a line.
    pub(super) fn chain(&self, origin: Option<usize>, works: &[usize], line: usize) -> Chain {
        let link =
            |nth: usize| self.link(nth.checked_sub(1).map(|it| works[it]).or(origin), works[nth]);
        let mut links: Vec<_> = if works.len() > MOST_LINKS {
            let (head, tail) = (MOST_LINKS / 2, works.len() - MOST_LINKS / 2);
            let label = format!("{} more", number(tail - head));
            let text = format!("… {label} callbacks, each of which waited for the one before …");
            let middle = Link { label, text, ..link(head) };
            (0..head).map(link).chain([middle]).chain((tail..works.len()).map(link)).collect()
        } else {
            (0..works.len()).map(link).collect()
        };
        let step = self.console[line].step;
        let printer =
            self.steps[step].work.map_or("the program".to_owned(), |work| self.name(work));
        let text = format!("{} printed it, at {}.", capital(&printer), ms(self.steps[step].ms));
        links.push(Link { step, label: self.quote(line), text });
        Chain { line, links }
    }

    /// What `before` did for a work.
    fn link(&self, before: Option<usize>, index: usize) -> Link {
        let (work, name) = (&self.works[index], self.name(index));
        let (label, step) = (work.label.clone(), work.queued.or(work.ran).unwrap_or_default());
        let Some(before) = before.filter(|_| work.queue.is_some()) else {
            let text = match work.queue {
                Some(_) => format!("{} arrived from outside the program.", capital(&name)),
                None => format!("The host started {name}."),
            };
            return Link { step, label, text };
        };
        let by = capital(&self.name(before));
        let promise = work.waits_on.map_or("a promise".to_owned(), |it| self.promise_name(it));
        let settled = work.waits_on.and_then(|it| self.promises[it].settled.as_ref());
        let did =
            settled.map_or("settled", |it| if it.rejected { "rejected" } else { "fulfilled" });
        let (is_maker, is_cause) = (work.made_by == Some(before), work.cause == Some(before));

        if let (Some(step), true, false) = (work.attached, is_maker, is_cause) {
            let text = match work.kind {
                Kind::Wake => format!("{by} left {name} waiting for its waker."),
                Kind::Await => format!("{by} reached an `await`, so {name} waited on {promise}."),
                _ => format!("{by} attached {name} to {promise}."),
            };
            return Link { step, label, text };
        }
        let text = match (work.queue, work.kind) {
            (_, Kind::Wake) => format!("{by} called a waker, which queued {name} as a microtask."),
            _ if !is_maker && !is_cause && self.works[before].kind == Kind::Combinator => {
                format!("{by} handed in one of the results that {name} was waiting for.")
            }
            _ if !is_maker && !is_cause => format!("{by} {did} {promise}, which {name} needed."),
            _ if work.attached.is_some() => {
                format!("{by} {did} {promise}, which queued {name} as a microtask.")
            }
            (_, Kind::Await) => {
                format!("{by} reached an `await`, which queued {name} as a microtask.")
            }
            (Some(Place::Timer), _) => {
                let due = ms(work.due.unwrap_or_default());
                match work.previous == Some(before) {
                    true => format!("{by} was set again for its next round, due at {due}."),
                    false => format!("{by} set the timer {name}, due at {due}."),
                }
            }
            (Some(Place::Io), Kind::Io) => format!("{by} started the request {name}."),
            (Some(Place::Io), _) => {
                format!("{} came from outside, as {}.", capital(&name), noun(work))
            }
            _ => format!("{by} queued {name} as {}.", noun(work)),
        };
        Link { step, label, text }
    }
}
