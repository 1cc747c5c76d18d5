//! Why was this line printed before that one?
//!
//! Each line has a chain of causes: the callback that printed it, the callback that queued that
//! one, and so on back to the script. Whenever a link of the first chain ran, exactly one link of
//! the second was waiting, and a rule chose between the two. Those choices are the answer.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::intern::intern;
use super::layout::{BOLD, DIM, PLAIN, PRINTED, Pen, WARNING};
use super::precedence::{self, noun};
use super::races::{JITTER_MS, Referee};
use super::trace::{Kind, Place, Trace};
use super::words::{capital, count, escaped, excerpt, ms, number};

/// A longer chain shows its two ends.
const MOST_LINKS: usize = 9;

/// Why one line was printed before another: the answer of [`Trace::why`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Why {
    /// The line that was printed first, whichever was asked about first.
    pub first: Chain,
    /// The line that was printed later.
    pub second: Chain,
    /// The last work that led to both lines, where their causes part.
    pub common: Option<Link>,
    /// The rule that decided the order, in a sentence or three.
    pub rule: String,
    /// If timing decided the order, and no rule guarantees it, what the race is.
    pub race: Option<String>,
}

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
    /// What happened there.
    pub text: String,
}

impl Trace {
    /// Says why one line of the [`console`](Self::console) was printed before another. The two may
    /// be given in either order.
    ///
    /// # Errors
    ///
    /// If either is not a line, or both are the same.
    pub fn why(&self, a: usize, b: usize) -> Result<Why, String> {
        let (first, second) = (a.min(b), a.max(b));
        if second >= self.console.len() {
            let printed = count(self.console.len(), "line");
            return Err(format!("there is no line {}: the run printed {printed}", second + 1));
        }
        if first == second {
            return Err("both name the same printed line: choose two different lines".to_owned());
        }
        let (mut early, mut late) = (self.causes(first), self.causes(second));
        let shared = early.iter().zip(&late).take_while(|(a, b)| a == b).count();
        let common = shared.checked_sub(1).map(|last| early[last]);
        early.drain(..shared);
        late.drain(..shared);

        let case = Case { trace: self, first, second, common, early: &early, late: &late };
        let (rule, race) = case.verdict();
        Ok(Why {
            first: self.chain(first, &early),
            second: self.chain(second, &late),
            common: common.and_then(|work| {
                let text = format!("Both lines go back to {}.", self.name(work));
                Some(Link { step: self.works[work].ran?, text })
            }),
            rule,
            race,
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
    pub fn why_text(&self, a: &str, b: &str) -> Result<Why, String> {
        let first = self.find_line(a, None)?;
        let second = self.find_line(b, Some(first))?;
        self.why(first, second)
    }

    /// The line with this text, other than `taken` if there is a choice.
    fn find_line(&self, text: &str, taken: Option<usize>) -> Result<usize, String> {
        let lines = |matches: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..self.console.len()).filter(|&line| matches(&self.console[line].text)).collect()
        };
        let quote = |text: &str| format!("\"{}\"", escaped(&excerpt(text)));
        let some_of = |lines: &[usize]| {
            let (texts, _) = intern(lines.iter().map(|&line| self.console[line].text.as_str()));
            let more = if texts.len() > 8 { ", …" } else { "" };
            texts.into_iter().take(8).map(quote).collect::<Vec<_>>().join(", ") + more
        };
        let mut found = lines(&|line| line == text || line.lines().any(|line| line == text));
        if found.is_empty() {
            found = lines(&|line| line.contains(text));
            if found.windows(2).any(|two| self.console[two[0]].text != self.console[two[1]].text) {
                return Err(format!("{} could be any of {}", quote(text), some_of(&found)));
            }
        }
        if let Some(&line) = found.iter().find(|&&line| Some(line) != taken).or(found.first()) {
            return Ok(line);
        }
        let all = lines(&|_| true);
        let printed = if all.is_empty() { "nothing".to_owned() } else { some_of(&all) };
        let scope = if self.end.truncated { " before the trace was full" } else { "" };
        Err(format!("{} was not printed{scope}. The program printed {printed}", quote(text)))
    }

    /// The works that led to a line, earliest first.
    fn causes(&self, line: usize) -> Vec<usize> {
        let printer = self.steps[self.console[line].step].work;
        let mut chain: Vec<_> =
            std::iter::successors(printer, |&work| self.works[work].cause).collect();
        chain.reverse();
        chain
    }

    fn chain(&self, line: usize, works: &[usize]) -> Chain {
        let mut links: Vec<_> = if works.len() > MOST_LINKS {
            let (head, tail) = (&works[..MOST_LINKS / 2], &works[works.len() - MOST_LINKS / 2..]);
            let hidden = number(works.len() - head.len() - tail.len());
            let text = format!("… {hidden} more callbacks, each queued by the one before …");
            let middle = Link { text, ..self.link(works[head.len()]) };
            let link = |&work: &usize| self.link(work);
            head.iter().map(link).chain([middle]).chain(tail.iter().map(link)).collect()
        } else {
            works.iter().map(|&work| self.link(work)).collect()
        };
        let step = self.console[line].step;
        let printer =
            self.steps[step].work.map_or("the program".to_owned(), |work| self.name(work));
        let text = format!("{} printed it, at {}.", capital(&printer), ms(self.steps[step].ms));
        links.push(Link { step, text });
        Chain { line, links }
    }

    /// How a work came to be.
    fn link(&self, index: usize) -> Link {
        let (work, name) = (&self.works[index], self.name(index));
        let by = work.cause.map(|cause| capital(&self.name(cause)));
        let text = match (by, work.queue) {
            (Some(by), Some(Place::Timer)) => {
                format!("{by} set the timer {name}, due at {}.", ms(work.due.unwrap_or_default()))
            }
            (Some(by), Some(Place::Io)) if work.kind == Kind::Io => {
                format!("{by} started the request {name}.")
            }
            (Some(by), Some(_)) if work.attached.is_some() => {
                format!("{by} settled a promise, which queued {name} as a microtask.")
            }
            (None, Some(_)) | (_, Some(Place::Io)) => {
                format!("{} arrived from outside the program.", capital(&name))
            }
            (Some(by), Some(queue)) => format!("{by} queued {name} as {}.", noun(queue)),
            (_, None) => format!("The host started {name}."),
        };
        Link { step: work.queued.or(work.ran).unwrap_or_default(), text }
    }
}

/// Two lines, and their chains of causes after the last work that they share.
struct Case<'a> {
    trace: &'a Trace,
    first: usize,
    second: usize,
    common: Option<usize>,
    early: &'a [usize],
    late: &'a [usize],
}

impl Case<'_> {
    /// The rule, and the race if there was one.
    fn verdict(&self) -> (String, Option<String>) {
        let trace = self.trace;
        let quote = |line: usize| format!("\"{}\"", excerpt(&trace.console[line].text));
        let (a, b) = (quote(self.first), quote(self.second));
        let common = self.common.map_or("the program".to_owned(), |work| trace.name(work));
        let rule = match (self.early, self.late) {
            ([], []) => format!(
                "Both were printed by {common} in one go, with no queue involved: synchronous \
                 code runs in order, and it reached {a} first.{}",
                self.inside_a_call()
            ),
            ([], &[next, ..]) => match trace.works[next].queue {
                Some(queue) => format!(
                    "{a} was printed by {common} itself, while {b} had to wait for {}, {}. \
                     Running code is never interrupted: what it queues waits until it has \
                     finished.",
                    trace.name(next),
                    noun(queue),
                ),
                None => {
                    format!("{a} was printed by {common}, before {} was called.", trace.name(next))
                }
            },
            (&[.., inner], _) if self.waiting_at(inner).is_none() => {
                self.interruption(inner, &a, &b)
            }
            _ => return self.contest(&common, &a, &b),
        };
        (rule, None)
    }

    /// The reminder that people need when the first line is in a function and the second is not.
    fn inside_a_call(&self) -> &'static str {
        let stack = |line: usize| self.trace.steps[self.trace.console[line].step].stack;
        if stack(self.first) <= stack(self.second) {
            return "";
        }
        " A function runs as soon as it is called. That goes for a promise's executor too, and \
         for an async function as far as its first `await`."
    }

    /// The first link of the later chain that had not begun when `work` did.
    fn waiting_at(&self, work: usize) -> Option<usize> {
        let works = &self.trace.works;
        self.late.get(self.late.partition_point(|&link| works[link].ran < works[work].ran)).copied()
    }

    /// The first line came from a callback that ran inside the one that printed the second.
    fn interruption(&self, inner: usize, a: &str, b: &str) -> String {
        let trace = self.trace;
        let outer = self.late.last().copied().or(self.common);
        let outer = outer.map_or("the program".to_owned(), |work| trace.name(work));
        let rule = match trace.works[inner].queue {
            Some(Place::Microtask) => {
                " When a browser fires an event itself, it runs the microtasks after each listener."
            }
            _ => "",
        };
        let inner = trace.name(inner);
        format!("{a} was printed by {inner}, which ran before {outer} went on to print {b}.{rule}")
    }

    /// Both lines came from queued work.
    fn contest(&self, common: &str, a: &str, b: &str) -> (String, Option<String>) {
        let trace = self.trace;
        // From the print backwards, for as long as each choice hangs on the one before.
        let mut duels = Vec::new();
        for &winner in self.early.iter().rev() {
            let Some(loser) = self.waiting_at(winner) else { break };
            // That the script ran before something which it did not even queue explains nothing
            // more.
            let was_waiting =
                trace.works[loser].queued.is_some_and(|step| Some(step) < trace.works[winner].ran);
            if !was_waiting && !duels.is_empty() {
                break;
            }
            duels.push((winner, loser));
            if !precedence::depends_on_arrival(trace, winner, loser) {
                break;
            }
        }
        let (last, opening) = (duels[0], duels[duels.len() - 1]);
        let queues = |(x, y): (usize, usize)| (trace.works[x].queue, trace.works[y].queue);
        let rule = |duel: (usize, usize)| match (trace.name(duel.0), trace.name(duel.1)) {
            // One line of code can queue both.
            (x, y) if x == y => {
                precedence::rule(trace, duel, &format!("{x} for {a}"), &format!("{y} for {b}"))
            }
            (x, y) => precedence::rule(trace, duel, &x, &y),
        };

        let mut said = Vec::new();
        if let Some(lengths) = self.chain_lengths(common, a, b) {
            said.push(lengths);
        } else {
            if queues(opening) != queues(last) {
                said.extend([rule(opening), rule(last)]);
            } else if queues(last).0 == queues(last).1 && opening != last {
                said.push(rule(opening));
                said.push("What each went on to queue kept that order.".to_owned());
            } else {
                said.push(rule(last));
            }
            if Some(&last.1) != self.late.last() {
                said.push(format!(
                    "{b} could not be printed until {} had run.",
                    trace.name(last.1)
                ));
            }
        }
        (said.join(" "), self.race(&duels))
    }

    /// Two chains of microtasks from one callback: the shorter wins, whichever started first.
    fn chain_lengths(&self, common: &str, a: &str, b: &str) -> Option<String> {
        let works = &self.trace.works;
        let all_microtasks = self
            .early
            .iter()
            .chain(self.late)
            .all(|&work| works[work].queue == Some(Place::Microtask));
        if self.common.is_none() || !all_microtasks || self.early.len() >= self.late.len() {
            return None;
        }
        let adopts = self.late.iter().any(|&work| works[work].kind == Kind::Adopt);
        Some(format!(
            "After {common}, it takes {} to reach {a} and {} to reach {b}. Each new microtask \
             joins the back of the queue, so chains take turns, and the shorter one arrives \
             first.{}",
            count(self.early.len(), "microtask"),
            number(self.late.len()),
            if adopts {
                " Resolving a promise with another promise adds hidden microtasks."
            } else {
                ""
            },
        ))
    }

    fn race(&self, duels: &[(usize, usize)]) -> Option<String> {
        let works = &self.trace.works;
        let referee = Referee::new(self.trace);
        // Had the loser won, a long timer after it would still have held the second line back.
        let is_long = |work: &&usize| works[**work].delay > Some(f64::from(JITTER_MS));
        let last_long = self.late.iter().rfind(is_long).and_then(|&work| works[work].ran);
        duels
            .iter()
            .filter(|&&(_, loser)| works[loser].ran >= last_long)
            .find_map(|&(winner, loser)| referee.race(winner, loser))
    }
}

/// A [`Why`] for a terminal. `{}` writes it as plain text, and `{:#}` in colour.
#[derive(Clone, Copy, Debug)]
pub struct WhyDisplay<'a> {
    why: &'a Why,
    trace: &'a Trace,
}

impl Why {
    /// The answer as text, given the trace that it came from.
    pub fn display<'a>(&'a self, trace: &'a Trace) -> WhyDisplay<'a> {
        WhyDisplay { why: self, trace }
    }
}

impl fmt::Display for WhyDisplay<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { why, trace } = *self;
        let mut pen = Pen::new(out);
        let quote = |chain: &Chain| format!("\"{}\"", excerpt(&trace.console[chain.line].text));
        let title = format!("Why {} was printed before {}", quote(&why.first), quote(&why.second));
        pen.paragraph(0, BOLD, &title)?;
        pen.end_line()?;
        if let Some(common) = &why.common {
            pen.paragraph(0, PLAIN, &common.text)?;
            pen.end_line()?;
        }
        for chain in [&why.first, &why.second] {
            pen.paragraph(0, PRINTED, &quote(chain))?;
            for link in &chain.links {
                pen.put(2, DIM, "-")?;
                pen.paragraph(4, PLAIN, &link.text)?;
            }
            if let Some(at) = trace.steps[trace.console[chain.line].step].at {
                pen.paragraph(4, DIM, &trace.position(at))?;
            }
            pen.end_line()?;
        }
        pen.paragraph(0, BOLD, &why.rule)?;
        if let Some(race) = &why.race {
            pen.end_line()?;
            pen.paragraph(0, WARNING, &format!("RACE: {race}"))?;
        }
        Ok(())
    }
}
