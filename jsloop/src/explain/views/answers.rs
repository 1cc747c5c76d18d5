//! What `why` and `explore` have found, for a terminal.

use std::fmt;

use crate::explain::layout::{BOLD, DIM, PLAIN, PRINTED, Pen, WARNING};
use crate::explain::model::Trace;
use crate::explain::search::{Ending, Exploration};
use crate::explain::verdict::{Verdict, Why};
use crate::explain::words::{capital, count};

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
        let (a, b) = (trace.quote(why.first.line), trace.quote(why.second.line));
        pen.paragraph(0, BOLD, &format!("Why {a} was printed before {b}"))?;
        pen.end_line()?;
        if let Some(common) = &why.common {
            pen.paragraph(0, PLAIN, &common.text)?;
            pen.end_line()?;
        }
        for chain in [&why.first, &why.second] {
            pen.paragraph(0, PRINTED, &trace.quote(chain.line))?;
            for link in &chain.links {
                pen.put(2, DIM, "-")?;
                pen.paragraph(4, PLAIN, &link.text)?;
            }
            if let Some(at) = trace.steps[trace.console[chain.line].step].at {
                pen.paragraph(4, DIM, &trace.position(at))?;
            }
            pen.end_line()?;
        }
        let verdict = match why.verdict {
            Verdict::Needs => "One needs the other",
            Verdict::Rule => "A rule decides",
            Verdict::Timing => "Timing decides",
        };
        pen.paragraph(0, BOLD, &format!("{verdict}. {}.", why.title))?;
        pen.paragraph(0, PLAIN, &why.rule)?;
        if let Some(race) = &why.race {
            pen.end_line()?;
            pen.paragraph(0, WARNING, &format!("RACE: {race}"))?;
        }
        Ok(())
    }
}

impl fmt::Display for Exploration {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pen = Pen::new(out);
        let same_lines = self.orders.windows(2).all(|two| two[0].output == two[1].output);
        let noun = if self.orders.iter().all(|it| it.ending == self.orders[0].ending) {
            "order"
        } else {
            "outcome"
        };
        let verdict = match (self.orders.len(), self.complete) {
            (1, true) => {
                "1 order: no delay changed what the program prints, or how it ends.".to_owned()
            }
            (1, false) => "1 order so far.".to_owned(),
            (n, _) if same_lines => {
                format!("{}: a race decides how the program ends.", count(n, noun))
            }
            (n, _) => format!("{}: the program has a race.", count(n, noun)),
        };
        pen.paragraph(0, BOLD, &verdict)?;
        match self.complete {
            true => pen.paragraph(0, DIM, &self.coverage)?,
            false => {
                pen.paragraph(
                    0,
                    WARNING,
                    &format!("{} There may be more {noun}s.", self.coverage),
                )?;
            }
        }
        for (index, order) in self.orders.iter().enumerate() {
            pen.end_line()?;
            let when = match &order.delays[..] {
                [] => "when nothing is late".to_owned(),
                delays => format!("if {}", delays.join(", and ")),
            };
            let heading =
                format!("{} {} (schedule {}), {when}:", capital(noun), index + 1, order.schedule);
            pen.paragraph(0, BOLD, &heading)?;
            // Colour picks out the lines that are not where the first order has them.
            let mut usual = self.orders[0].output.lines();
            for line in order.output.lines() {
                pen.paragraph(4, if usual.next() == Some(line) { PLAIN } else { PRINTED }, line)?;
            }
            if order.output.is_empty() {
                pen.paragraph(4, DIM, "(nothing is printed)")?;
            }
            if order.clock_varies {
                pen.paragraph(4, DIM, "(a reading of the clock varies from run to run)")?;
            }
            if order.ending != Ending::Finished {
                let ending = format!("(it {})", order.ending);
                ending.lines().try_for_each(|line| pen.paragraph(4, WARNING, line))?;
            } else if noun == "outcome" {
                pen.paragraph(4, DIM, "(it ends normally)")?;
            }
        }
        Ok(())
    }
}
