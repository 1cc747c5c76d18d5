//! What a test that has failed prints: how the run ended, and what was still waiting.

use std::fmt;

use crate::explain::layout::{BOLD, DIM, PLAIN, Pen, WIDTH, clip};
use crate::explain::model::{Kind, Place, Places, Trace, Work};
use crate::explain::words::{escaped, number};

const LAST_ROWS: usize = 8;
/// The most works to list from each place.
const MOST_WAITING: usize = 5;
/// The column at which code is quoted.
const CODE: usize = 6;

/// The end of a failed run. `{}` writes it as plain text, and `{:#}` in colour.
pub(in crate::explain) struct LastMoments<'a> {
    pub trace: &'a Trace,
    /// The loop's own list of suspended async functions. It knows where they wait better than a trace,
    /// which cannot see into a combinator or a lock.
    pub functions: &'a str,
}

impl fmt::Display for LastMoments<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.trace.timeline().last(LAST_ROWS).fmt(out)?;
        let mut lines = self.callbacks();
        lines.extend(self.functions.lines().skip(1).map(|line| line.trim().to_owned()));
        let mut pen = Pen::new(out);
        if !lines.is_empty() {
            pen.end_line()?;
            pen.paragraph(0, BOLD, "Still waiting:")?;
        }
        for line in lines {
            // It is not wrapped, so that an editor still finds each position.
            pen.put(2, PLAIN, &escaped(&line))?;
            pen.end_line()?;
            if let Some(code) = self.code_at_end_of(&line) {
                pen.paragraph(CODE, DIM, &clip(code, WIDTH - CODE))?;
            }
        }
        Ok(())
    }
}

impl LastMoments<'_> {
    /// What waits, apart from async functions.
    fn callbacks(&self) -> Vec<String> {
        let trace = self.trace;
        let mut places = Places::default();
        for &change in trace.steps.iter().flat_map(|step| &step.moves) {
            places.apply(change, &trace.works);
        }
        let mut lines = Vec::new();
        for (place, name) in Place::WAITING {
            let is_a_callback =
                |it: &&Work| !it.hidden && !matches!(it.kind, Kind::Await | Kind::Wake);
            let mut works = places.iter(place).map(|work| &trace.works[work]).filter(is_a_callback);
            lines.extend(works.by_ref().take(MOST_WAITING).map(|work| match work.at {
                Some(at) => format!("{name}: {}, from {}", work.label, trace.position(at)),
                None => format!("{name}: {}", work.label),
            }));
            if let more @ 1.. = works.count() {
                lines.push(format!("{name}: and {} more", number(more)));
            }
        }
        lines
    }

    /// The code at the `FILE:LINE` with which a line ends.
    fn code_at_end_of(&self, line: &str) -> Option<&str> {
        let (before, number) = line.rsplit_once(':')?;
        let source =
            self.trace.sources.iter().find(|it| before.ends_with(&format!(" {}", it.name)))?;
        let index = number.parse::<usize>().ok()?.checked_sub(1)?;
        source.text.as_ref()?.lines().nth(index).map(str::trim)
    }
}
