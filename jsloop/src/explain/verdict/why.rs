//! A verdict, with its reasons in words.
//!
//! Where neither line needs the other, each has a chain of causes: the callback that printed it, the
//! callback that queued that one, and so on back to where the two part. Whenever a link of the first
//! chain ran, exactly one link of the second was waiting, and a rule chose between the two. Those
//! choices are the answer.

use serde::{Deserialize, Serialize};

use super::chains::{Chain, Link};
use super::rules::{self, Rule};
use super::{Finding, Verdict};
use crate::explain::error::Error;
use crate::explain::model::{Job, Kind, Place, Trace, noun};
use crate::explain::words::{capital, count, number};

/// Why one line was printed before another: the answer of [`Trace::why`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Why {
    /// Which of the three things decided.
    pub verdict: Verdict,
    /// The need or the rule in a few words, such as `Microtasks come before tasks`.
    pub title: String,
    /// What decided the order in this run, in a sentence or three.
    pub rule: String,
    /// If timing decides, what the race is, and what would turn it round.
    pub race: Option<String>,
    /// The step that shows it best. Index into [`Trace::steps`].
    pub step: usize,
    /// The last work that led to both lines, where their chains part.
    pub common: Option<Link>,
    /// The line that was printed first, whichever was asked about first.
    pub first: Chain,
    /// The line that was printed later.
    pub second: Chain,
}

impl Trace {
    /// Says why one line of the [`console`](Self::console) was printed before another. The two may
    /// be given in either order.
    ///
    /// # Errors
    ///
    /// As for [`verdict`](Self::verdict).
    pub fn why(&self, a: usize, b: usize) -> Result<Why, Error> {
        let (first, second) = (a.min(b), a.max(b));
        let finding = self.find(first, second)?;
        let (mut early, mut late) = (self.causes(first), self.causes(second));
        if let Finding::Follows(path) | Finding::Waited(path) = &finding {
            late = [&early[..], path].concat();
        }
        let shared = early.iter().zip(&late).take_while(|(a, b)| a == b).count();
        let common = shared.checked_sub(1).map(|last| early[last]);
        early.drain(..shared);
        late.drain(..shared);

        let (a, b) = (self.quote(first), self.quote(second));
        let step = self.console[first].step;
        let case = Case { trace: self, first, second, a, b, common, early: &early, late: &late };
        let (mut rule, step) = match finding {
            Finding::InOneGo => (case.in_one_go(), step),
            Finding::Follows(_) => (case.need(), step),
            _ => case.rule(),
        };
        let mut race = None;
        if let Finding::Swapped(order) = finding {
            rule.title = match order.lines.contains(&first) {
                true => "A race: a real host prints either order",
                false => "A race: a real host may print the second line without the first",
            };
            race = Some(match self.task_of(first).zip(self.task_of(second)) {
                Some((winner, rival)) if winner != rival => {
                    self.race_sentence(winner, rival, &order.when)
                }
                _ => format!("It goes the other way if {}.", order.when),
            });
        }
        Ok(Why {
            verdict: finding.verdict(),
            title: rule.title.to_owned(),
            rule: capital(&rule.text),
            race,
            step,
            common: common.and_then(|work| {
                let text = format!("Both lines go back to {}.", self.name(work));
                Some(Link {
                    step: self.works[work].ran?,
                    label: self.works[work].label.clone(),
                    text,
                })
            }),
            first: self.chain(common, &early, first),
            second: self.chain(common, &late, second),
        })
    }

    /// [`why`](Self::why), for two lines given by their text.
    ///
    /// A line that is exactly that text is preferred, and otherwise the text may be any part of
    /// one line. Text that was printed several times means the first time; given twice, it means
    /// the first two times.
    ///
    /// # Errors
    ///
    /// If no line has that text, or several different lines contain it.
    pub fn why_text(&self, a: &str, b: &str) -> Result<Why, Error> {
        let first = self.find_line(a, None).map_err(Error::NoSuchLines)?;
        let second = self.find_line(b, Some(first)).map_err(Error::NoSuchLines)?;
        self.why(first, second)
    }
}

/// Two lines, and their chains of causes after the last work that they share.
struct Case<'a> {
    trace: &'a Trace,
    first: usize,
    second: usize,
    /// The same two, quoted.
    a: String,
    b: String,
    common: Option<usize>,
    early: &'a [usize],
    late: &'a [usize],
}

impl Case<'_> {
    fn common(&self) -> String {
        self.common.map_or("the program".to_owned(), |work| self.trace.name(work))
    }

    fn in_one_go(&self) -> Rule {
        let Self { trace, a, .. } = self;
        let stack = |line: usize| trace.steps[trace.console[line].step].stack;
        // People need this reminder when the first line is in a function and the second is not.
        let reminder = match stack(self.first) > stack(self.second) {
            true => {
                " A function runs as soon as it is called. That goes for a promise's executor \
                too, and for an async function as far as its first `await`."
            }
            false => "",
        };
        let text = format!(
            "Both were printed by {} in one go, with no queue involved: synchronous code runs in \
             order, and it reached {a} first.{reminder}",
            self.common()
        );
        Rule { title: "Code runs in order", text }
    }

    /// The second line's chain starts only after the first line.
    fn need(&self) -> Rule {
        let Self { trace, a, b, .. } = self;
        let (common, next) = (self.common(), &trace.works[self.late[0]]);
        let then = match self.late {
            [only] => format!("{b} is printed by {}", trace.name(*only)),
            [next, ..] => format!("{b} cannot be printed until {} has run", trace.name(*next)),
            [] => unreachable!("a path ends with the second line's work"),
        };
        let gathers = |&&work: &&usize| {
            let work = &trace.works[work];
            let result = work.settles.and_then(|result| trace.promises[result].settled.as_ref());
            work.job == Some(Job::AllSettled)
                || work.job == Some(Job::All) && result.is_some_and(|it| !it.rejected)
        };
        let all = self.late.iter().find(gathers).and_then(|&job| trace.works[job].settles);
        let (title, text) = match (all, next.kind, next.waits_on) {
            (Some(all), ..) => (
                "A combinator waits for every input",
                format!(
                    "{b} has to wait for {}, and that waits for all of its inputs. One of them \
                     settles only after {a} is printed.",
                    trace.promise_name(all)
                ),
            ),
            (_, Kind::Await, _) if next.made_by == self.common => (
                "An async function goes on in order",
                format!(
                    "{common} printed {a} before it reached an `await`, and {then}, which is the code \
                     after that `await`. It makes no difference how early the awaited promise \
                     settles."
                ),
            ),
            (_, Kind::Interval, _) if next.previous == self.common => (
                "An interval's rounds come one after another",
                format!("{a} was printed by one round of {common}, and {b} needs a later round."),
            ),
            (.., Some(promise))
                if next.made_by != self.common
                    || next.attached < Some(trace.console[self.first].step)
                        && next.attached.is_some() =>
            {
                (
                    "A callback waits for its promise",
                    format!(
                        "{common} printed {a} before it settled {}, and {then}, which waits on that \
                     promise.",
                        trace.promise_name(promise)
                    ),
                )
            }
            _ => (
                "One leads to the other",
                format!("{then}, which {common} asked for only after it had printed {a}."),
            ),
        };
        Rule { title, text: text + " So no timing can change this order." }
    }

    /// The rule that decided, and the step at which it did.
    fn rule(&self) -> (Rule, usize) {
        let printed = self.trace.console[self.first].step;
        match (self.early, self.late) {
            ([], []) => (self.in_one_go(), printed),
            ([], &[next, ..]) => (self.runs_to_completion(next), printed),
            (&[.., inner], _) if self.waiting_at(inner).is_none() => {
                (self.interruption(inner), printed)
            }
            _ => self.contest(),
        }
    }

    fn runs_to_completion(&self, next: usize) -> Rule {
        let Self { trace, a, b, .. } = self;
        let (common, name) = (self.common(), trace.name(next));
        let text = match trace.works[next].queue {
            Some(_) => format!(
                "{a} was printed by {common} itself, while {b} had to wait for {name}, {}. Running \
                 code is never interrupted: what it queues waits until it has finished.",
                noun(&trace.works[next]),
            ),
            None => format!("{a} was printed by {common}, before {name} was called."),
        };
        Rule { title: "Running code is never interrupted", text }
    }

    /// The first link of the later chain that had not begun when `work` did.
    fn waiting_at(&self, work: usize) -> Option<usize> {
        let works = &self.trace.works;
        self.late.get(self.late.partition_point(|&link| works[link].ran < works[work].ran)).copied()
    }

    /// The first line came from a callback that ran inside the one that printed the second.
    fn interruption(&self, inner: usize) -> Rule {
        let Self { trace, a, b, .. } = self;
        let outer = self.late.last().map_or_else(|| self.common(), |&work| trace.name(work));
        let text = format!(
            "{a} was printed by {}, which ran before {outer} went on to print {b}.",
            trace.name(inner)
        );
        match trace.works[inner].queue {
            Some(Place::Microtask) => Rule {
                title: "Microtasks run whenever the program's code has returned",
                text: text
                    + " One task can call several listeners or scripts, and the microtasks run after \
                       each. They do not after `element.click()`, whose caller is still running.",
            },
            _ => Rule { title: "A listener is called on the spot", text },
        }
    }

    /// Both lines came from queued work.
    fn contest(&self) -> (Rule, usize) {
        let Self { trace, a, b, .. } = self;
        // From the print backwards, for as long as each choice hangs on the one before.
        let mut duels = Vec::new();
        for &winner in self.early.iter().rev() {
            let Some(loser) = self.waiting_at(winner) else { break };
            // That the script ran before something which it did not even queue explains no more.
            let queued = trace.works[loser].queued;
            if !duels.is_empty() && queued.is_none_or(|step| Some(step) >= trace.works[winner].ran)
            {
                break;
            }
            duels.push((winner, loser));
            if !rules::depends_on_arrival(trace, winner, loser) {
                break;
            }
        }
        let (last, opening) = (duels[0], duels[duels.len() - 1]);
        let ran = |(winner, _): (usize, usize)| trace.works[winner].ran.unwrap_or_default();
        if let Some(rule) = self.chain_lengths() {
            return (rule, ran(last));
        }
        let queues = |(x, y): (usize, usize)| (trace.works[x].queue, trace.works[y].queue);
        let rule = |duel: (usize, usize)| match (trace.name(duel.0), trace.name(duel.1)) {
            // One line of code can queue both.
            (x, y) if x == y => {
                rules::rule(trace, duel, &format!("{x} for {a}"), &format!("{y} for {b}"))
            }
            (x, y) => rules::rule(trace, duel, &x, &y),
        };
        let (decisive, more) = if queues(opening) != queues(last) {
            (opening, format!(" {}", capital(&rule(last).text)))
        } else if queues(last).0 == queues(last).1 && opening != last {
            (opening, " What each went on to queue kept that order.".to_owned())
        } else {
            (last, String::new())
        };
        let mut said = rule(decisive);
        said.text += &more;
        if Some(&last.1) != self.late.last() {
            said.text += &format!(
                " {} could not be printed until {} had run.",
                capital(b),
                trace.name(last.1)
            );
        }
        (said, ran(decisive))
    }

    /// Two chains of microtasks from one callback: the shorter wins, whichever started first.
    fn chain_lengths(&self) -> Option<Rule> {
        let Self { trace, a, b, .. } = self;
        let late = || self.late.iter().map(|&work| &trace.works[work]);
        let mut all = self.early.iter().map(|&work| &trace.works[work]).chain(late());
        if self.common.is_none()
            || self.early.len() >= self.late.len()
            || !all.all(|work| work.queue == Some(Place::Microtask))
        {
            return None;
        }
        let wraps = late().any(|work| work.waits_on.is_some_and(|it| trace.promises[it].wrapper));
        let cost = late().find_map(|work| match work.job? {
            _ if wraps => Some(
                " A thenable, or a promise of a subclass, is first wrapped in a plain promise, which \
                 takes hidden microtasks to follow it.",
            ),
            Job::AfterFinally => Some(" A `finally` takes two hidden microtasks more than a `then`."),
            Job::Follow => Some(" Resolving a promise with another promise takes two hidden microtasks."),
            Job::All | Job::AllSettled | Job::Race | Job::Any => {
                Some(" A combinator takes a hidden microtask to hear of an input.")
            }
            Job::Yield | Job::SyncIterator => Some(" Each value of an async iteration is awaited twice."),
            _ => None,
        });
        let text = format!(
            "After {}, it takes {} to reach {a} and {} to reach {b}. Each new microtask joins the \
             back of the queue, so chains take turns, and the shorter one arrives first.{}",
            self.common(),
            count(self.early.len(), "microtask"),
            number(self.late.len()),
            cost.unwrap_or_default(),
        );
        Some(Rule { title: "The shorter chain of microtasks ends first", text })
    }
}
