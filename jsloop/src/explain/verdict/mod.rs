//! Why was this line printed before that one?
//!
//! An order between two lines is one of three things: see [`Verdict`]. Every view takes that answer
//! from [`Trace::verdict`], which asks three questions in turn:
//!
//! 1. Is there a timing that swaps them? `races.rs` has looked for those already.
//! 2. If not, can the second happen at all without the first? See `needs.rs`.
//! 3. If it can, a rule of the loop chose between them, and `rules.rs` names it.

mod chains;
mod guess;
mod lines;
mod needs;
mod plot;
mod races;
mod replay;
mod rules;
mod why;

use serde::{Deserialize, Serialize};

pub use self::chains::{Chain, Link};
pub use self::guess::{Mark, Marks};
use self::plot::Plot;
pub(super) use self::races::find_races;
pub use self::why::Why;
use super::error::Error;
use super::model::{Action, OtherOrder, Trace};
use super::words::count;

/// What decides the order of two printed lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Verdict {
    /// The second line cannot happen until the first has. No timing changes that.
    Needs,
    /// Neither waits for the other, and a rule of the loop puts one first.
    Rule,
    /// It is a race. A real host prints either order.
    Timing,
}

/// The grounds for a verdict.
enum Finding<'a> {
    /// This other order swaps the lines.
    Swapped(&'a OtherOrder),
    /// One callback printed both.
    InOneGo,
    /// These works lead from the first line to the second, and the first of them is set going only
    /// after the first line is printed.
    Follows(Vec<usize>),
    /// The same, but the first of them was set going earlier, and had to let the code finish.
    Waited(Vec<usize>),
    /// Neither leads to the other.
    Apart,
}

impl Finding<'_> {
    fn verdict(&self) -> Verdict {
        match self {
            Finding::Swapped(_) => Verdict::Timing,
            Finding::InOneGo | Finding::Follows(_) => Verdict::Needs,
            Finding::Waited(_) | Finding::Apart => Verdict::Rule,
        }
    }
}

impl Trace {
    /// What decides the order of two lines of the [`console`](Self::console). They may be given in
    /// either order. [`why`](Self::why) gives the same answer, with its reasons.
    ///
    /// # Errors
    ///
    /// If either is not a line, both are the same, or the step that printed one was not kept.
    pub fn verdict(&self, a: usize, b: usize) -> Result<Verdict, Error> {
        Ok(self.find(a.min(b), a.max(b))?.verdict())
    }

    fn find(&self, first: usize, second: usize) -> Result<Finding<'_>, Error> {
        self.check_lines(first, second)?;
        let [step, later_step] = [first, second].map(|line| self.console[line].step);
        let works = self.steps[step].work.zip(self.steps[later_step].work);
        let is_in_one_go = works.is_some_and(|(earlier, later)| earlier == later);
        // Where one callback prints both, a first line that is missing has only changed its text.
        let counts = |order: &&OtherOrder| !is_in_one_go || order.lines.contains(&first);
        if let Some(order) = self.order_that_swaps(first, second).filter(counts) {
            return Ok(Finding::Swapped(order));
        }
        let Some((earlier, later)) = works else { return Ok(Finding::Apart) };
        if is_in_one_go {
            return Ok(Finding::InOneGo);
        }
        let plot = Plot::of(self, &Default::default());
        if plot.owner[earlier] == plot.owner[later] {
            return Ok(Finding::Apart);
        }
        let path = |stop| needs::path(self, &plot, (earlier, stop), later);
        let waited = || path(0).map_or(Finding::Apart, Finding::Waited);
        Ok(path(step).map_or_else(waited, Finding::Follows))
    }

    /// An order in which `second` is printed, and `first` not before it: if possible, after it.
    fn order_that_swaps(&self, first: usize, second: usize) -> Option<&OtherOrder> {
        let swaps = |order: &&OtherOrder| {
            order.lines.iter().find(|&&line| line == first || line == second) == Some(&second)
        };
        self.other_orders.iter().filter(swaps).min_by_key(|order| !order.lines.contains(&first))
    }

    fn check_lines(&self, first: usize, second: usize) -> Result<(), Error> {
        let is_unkept = |&line: &usize| self.steps[self.console[line].step].action != Action::Log;
        let problem = if second >= self.console.len() {
            let printed = count(self.console.len(), "line");
            format!("there is no line {} of output: the run printed {printed}", second + 1)
        } else if first == second {
            "both name the same printed line: choose two different lines".to_owned()
        } else if let Some(line) = [first, second].into_iter().find(is_unkept) {
            let line = self.quote(line);
            format!("the trace has no step for {line}, since the run was too long to keep whole")
        } else {
            return Ok(());
        };
        Err(Error::NoSuchLines(problem))
    }
}
