//! The run as a table: one row for each callback, with the rule that chose it.
//!
//! ```text
//!  time  phase   runs                    prints                waiting after (line)
//!  0 ms  script  script                  S                     microtasks: then (6)
//!                quiz.rs:4                                     timers: timeout 0 ms (5)
//!                The script runs first, from top to bottom. ...
//! ```

mod rows;
mod table;

use std::fmt;

use self::rows::{repetition, rows, shape};
use self::table::Table;
use crate::explain::layout::Pen;
use crate::explain::model::Trace;

/// The explained timeline of a [`Trace`]. `{}` writes it as plain text, and `{:#}` in colour.
#[derive(Clone, Copy, Debug)]
pub struct Timeline<'a> {
    trace: &'a Trace,
    most_rows: usize,
}

impl Timeline<'_> {
    /// Only the last rows.
    pub(super) fn last(self, most_rows: usize) -> Self {
        Timeline { most_rows, ..self }
    }
}

impl Trace {
    /// The run as a table for a terminal, at most 100 columns wide.
    pub fn timeline(&self) -> Timeline<'_> {
        Timeline { trace: self, most_rows: usize::MAX }
    }
}

impl fmt::Display for Timeline<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let trace = self.trace;
        let rows = rows(trace);
        let (earlier, rows) = rows.split_at(rows.len().saturating_sub(self.most_rows));
        let shapes: Vec<_> = rows.iter().map(|row| shape(trace, &trace.steps[row.start])).collect();
        let mut table = Table::new(trace, rows, Pen::new(out));
        table.heading()?;
        table.skip(earlier)?;
        let mut next = 0;
        while next < rows.len() {
            let (cycle, repeats) = repetition(&shapes[next..]).unwrap_or((1, 0));
            // Two rounds show the pattern.
            let shown = if repeats > 0 { 2 * cycle } else { 1 };
            rows[next..next + shown].iter().try_for_each(|row| table.row(row.clone()))?;
            next += shown;
            if repeats > 0 {
                let last = next + repeats * cycle - 1;
                table.fold(rows[next].start..rows[last].end, cycle, repeats)?;
                next = last + 1;
            }
        }
        Ok(())
    }
}
