//! What a test that has failed prints: how the run ended, and what was still waiting.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use crate::explain::layout::{BOLD, DIM, PLAIN, Pen, WIDTH, clip};
use crate::explain::model::{Kind, Place, Places, Trace};
use crate::explain::words::number;

const LAST_ROWS: usize = 8;
/// The most works to list from each place.
const MOST_WAITING: usize = 5;
const LONGEST_LABEL: usize = 30;

/// The end of a failed run. `{}` writes it as plain text, and `{:#}` in colour.
pub(in crate::explain) struct LastMoments<'a> {
    pub trace: &'a Trace,
    /// The async functions whose lines only the loop could find, already listed.
    pub others: &'a str,
}

impl fmt::Display for LastMoments<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.trace.timeline().last(LAST_ROWS).fmt(out)?;
        let waiting = self.waiting();
        if waiting.is_empty() && self.others.is_empty() {
            return Ok(());
        }
        let mut pen = Pen::new(out);
        pen.end_line()?;
        pen.paragraph(0, BOLD, "Still waiting:")?;
        let widest =
            |column: usize| waiting.iter().map(|row| row[column].width()).fold(0, usize::max);
        let label_at = 2 + widest(0) + 2;
        let position_at = label_at + widest(1) + 2;
        for [place, label, position, code] in &waiting {
            pen.put(2, DIM, place)?;
            pen.put(label_at, PLAIN, label)?;
            pen.put(position_at, PLAIN, position)?;
            pen.end_line()?;
            if !code.is_empty() {
                pen.paragraph(label_at + 2, DIM, &clip(code, WIDTH - label_at - 2))?;
            }
        }
        // They are not wrapped, so that an editor still finds each position.
        self.others.lines().skip(1).try_for_each(|line| writeln!(out, "{line}"))
    }
}

impl LastMoments<'_> {
    /// For each work: where it waits, what it is, its position and the code there.
    fn waiting(&self) -> Vec<[String; 4]> {
        let trace = self.trace;
        let mut places = Places::default();
        for &change in trace.steps.iter().flat_map(|step| &step.moves) {
            places.apply(change, &trace.works);
        }
        let mut rows = Vec::new();
        for (place, name) in Place::WAITING.into_iter().filter(|it| it.0 != Place::Waker) {
            let works = places.iter(place).map(|work| &trace.works[work]);
            let mut works = works
                .filter(|work| !work.hidden && (work.kind != Kind::Await || work.at.is_some()));
            for work in works.by_ref().take(MOST_WAITING) {
                let code = work.at.and_then(|at| {
                    trace.sources[at.source].text.as_ref()?.lines().nth(at.line as usize - 1)
                });
                rows.push([
                    name.into(),
                    clip(&work.label, LONGEST_LABEL).into(),
                    work.at.map(|at| trace.position(at)).unwrap_or_default(),
                    code.unwrap_or_default().trim().into(),
                ]);
            }
            if let more @ 1.. = works.count() {
                let more = format!("and {} more", number(more));
                rows.push([name.into(), more, String::new(), String::new()]);
            }
        }
        rows
    }
}
