//! Draws the rows: their columns, their cells, and the sentences under them.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::rows::{RESUMING, WORTH_FOLDING};
use crate::explain::layout::{
    BOLD, DIM, JOB, PLAIN, PRINTED, Pen, TASK, WARNING, WIDTH, clip, wrap,
};
use crate::explain::model::{
    About, Action, At, Place, Places, Race, Step, Trace, phase_name, setting,
};
use crate::explain::words::{count, excerpt, file_name, ms, number};

/// A row shows this many printed lines, or notes, and counts the rest.
const MOST_LINES: usize = 40;
/// A printed line is cut off after this many characters.
const LONGEST_LINE: usize = 400;
const GAP: usize = 2;

pub(super) struct Table<'a, 'b, 'c> {
    trace: &'a Trace,
    pen: Pen<'b, 'c>,
    places: Places,
    /// The columns at which `phase`, `runs`, `prints` and `waiting` begin.
    phase: usize,
    runs: usize,
    prints: usize,
    waiting: usize,
    /// Sentences that have been broken into lines, since most are said many times.
    wrapped: HashMap<usize, Vec<String>>,
}

impl<'a, 'b, 'c> Table<'a, 'b, 'c> {
    /// Makes each column as wide as its text needs, within bounds that leave room for the others.
    pub(super) fn new(trace: &'a Trace, rows: &[Range<usize>], pen: Pen<'b, 'c>) -> Self {
        let firsts = || rows.iter().map(|row| &trace.steps[row.start]);
        let end = trace.steps.last().map_or(0.0, |step| step.ms);
        let fractions = firsts().any(|step| step.ms.fract() != 0.0);
        let time = (ms(end.ceil()).len() + if fractions { 2 } else { 0 }).min(18);
        let phase = firsts().map(|step| phase_name(step.phase).len()).fold(5, usize::max);
        let labels = trace.works.iter().map(|work| work.label.width());
        let files = trace.sources.iter().map(|source| file_name(&source.name).width() + 4);
        let runs = labels.chain(files).fold(10, usize::max).min(32);
        let lines = trace.console.iter().flat_map(|line| line.text.lines());
        let prints = lines.map(UnicodeWidthStr::width).fold(6, usize::max);

        let phase_at = time + GAP;
        let runs_at = phase_at + phase + GAP;
        let prints_at = runs_at + runs.min(WIDTH - runs_at - 48) + GAP;
        let waiting_at = prints_at + prints.min(WIDTH - prints_at - GAP - 24) + GAP;
        Self {
            trace,
            pen,
            places: Places::default(),
            phase: phase_at,
            runs: runs_at,
            prints: prints_at,
            waiting: waiting_at,
            wrapped: HashMap::new(),
        }
    }

    pub(super) fn heading(&mut self) -> fmt::Result {
        let setting = setting(self.trace.host, self.trace.virtual_clock);
        let file = self.trace.sources.first().map_or("the run", |source| &source.name);
        self.pen.paragraph(0, BOLD, &format!("Timeline of {file} ({setting})"))?;
        self.pen.end_line()?;
        self.pen.put(self.phase - GAP - "time".len(), BOLD, "time")?;
        self.pen.put(self.phase, BOLD, "phase")?;
        self.pen.put(self.runs, BOLD, "runs")?;
        self.pen.put(self.prints, BOLD, "prints")?;
        self.pen.put(self.waiting, BOLD, "waiting after (line)")?;
        self.pen.end_line()?;
        self.pen.paragraph(0, DIM, &"─".repeat(WIDTH))
    }

    pub(super) fn skip(&mut self, rows: &[Range<usize>]) -> fmt::Result {
        let Some(last) = rows.last() else { return Ok(()) };
        self.replay(&self.trace.steps[..last.end]);
        let text =
            format!("… {}. JSLOOP_EXPLAIN=1 shows them all.", count(rows.len(), "earlier row"));
        self.pen.paragraph(self.runs, BOLD, &text)?;
        self.pen.end_line()
    }

    fn replay(&mut self, steps: &[Step]) {
        for &change in steps.iter().flat_map(|step| &step.moves) {
            self.places.apply(change, &self.trace.works);
        }
    }

    pub(super) fn row(&mut self, row: Range<usize>) -> fmt::Result {
        let trace = self.trace;
        let steps = &trace.steps[row.clone()];
        let first = &steps[0];
        self.replay(steps);

        let time = ms(first.ms);
        self.pen.put((self.phase - GAP).saturating_sub(time.len()), PLAIN, &time)?;
        let phase = if first.action == Action::End { "end" } else { phase_name(first.phase) };
        self.pen.put(self.phase, PLAIN, phase)?;
        match first.action {
            Action::Idle => self.say(first.says, DIM)?,
            Action::Paint => self.say(first.says, PLAIN)?,
            Action::Fold => self.say(first.says, BOLD)?,
            Action::End => {
                self.say(first.says, BOLD)?;
                return if trace.printed_in(row.clone()).is_empty() {
                    Ok(())
                } else {
                    self.cells(None, row)
                };
            }
            _ => self.cells(first.work, row)?,
        }
        match first.action {
            Action::Run => self.say(first.says, PLAIN)?,
            action if RESUMING.contains(&action) && first.work.is_some() => self.pen.paragraph(
                self.runs,
                PLAIN,
                "Other callbacks ran in the middle of this one, which now carries on.",
            )?,
            _ => {}
        }
        // What a reader could not guess from the table.
        let blocks = || steps.iter().filter(|step| step.action == Action::Block);
        let has_several_blocks = blocks().nth(1).is_some();
        let is_notable = |step: &&Step| match step.action {
            Action::Block => !has_several_blocks,
            Action::Throw | Action::Catch | Action::Fold => true,
            Action::Settle => step.about.iter().any(|&about| is_rejected(trace, about)),
            _ => step.lasts.is_some(),
        };
        let notes = steps[1..].iter().filter(is_notable);
        let mut notes: Vec<_> = notes.map(|step| step.says).collect();
        notes.dedup();
        notes.iter().take(MOST_LINES).try_for_each(|&says| self.say(says, PLAIN))?;
        if has_several_blocks {
            let busy = ms(blocks().filter_map(|step| step.lasts).sum());
            let sentence = format!("The code keeps the thread busy for {busy} in all.");
            self.pen.paragraph(self.runs, PLAIN, &sentence)?;
        }
        if let Some(race) = first.race {
            self.warn_of(race)?;
        }
        self.pen.end_line()
    }

    fn say(&mut self, says: usize, style: anstyle::Style) -> fmt::Result {
        let sentence = &self.trace.sentences[says];
        let lines = self.wrapped.entry(says).or_insert_with(|| wrap(sentence, WIDTH - self.runs));
        self.pen.lines(self.runs, style, lines)
    }

    fn warn_of(&mut self, race: Race) -> fmt::Result {
        let sentence = format!("RACE: {}", self.trace.sentences[race.says]);
        self.pen.paragraph(self.runs, WARNING, &sentence)
    }

    /// The three cells that can be more than one line high.
    fn cells(&mut self, work: Option<usize>, steps: Range<usize>) -> fmt::Result {
        let width = self.prints - self.runs - GAP;
        let (first, work) = (&self.trace.steps[steps.start], work.map(|it| &self.trace.works[it]));
        let mut runs = Vec::new();
        if let Some(work) = work {
            let style = if work.is_job() { JOB } else { TASK };
            let again = if first.action == Action::Run { "" } else { ", continued" };
            let label = wrap(&format!("{}{again}", work.label), width);
            runs.extend(label.into_iter().map(|line| (style, line)));
            if let Some(at) = work.at {
                let source = &self.trace.sources[at.source];
                let (file, line) = match &source.package {
                    Some(package) => (package.as_str(), String::new()),
                    None => (file_name(&source.name), format!(":{}", at.line)),
                };
                let file = clip(file, width.saturating_sub(line.len()).max(2));
                runs.push((DIM, format!("{file}{line}")));
            }
        }
        let (prints, left_out) = self.printed(steps);
        let waiting = self.waiting();
        for n in 0..runs.len().max(prints.len()).max(waiting.len()) {
            if let Some((style, text)) = runs.get(n) {
                self.pen.put(self.runs, *style, text)?;
            }
            if let Some((style, text)) = prints.get(n) {
                self.pen.put(self.prints, *style, text)?;
            }
            if let Some(text) = waiting.get(n) {
                self.pen.put(self.waiting, DIM, text)?;
            }
            self.pen.end_line()?;
        }
        left_out.iter().try_for_each(|note| self.pen.paragraph(self.runs, BOLD, note))
    }

    /// The lines of the `prints` cell, and a note for each `…` in it.
    fn printed(&self, steps: Range<usize>) -> (Vec<(anstyle::Style, String)>, Vec<String>) {
        let width = self.waiting - self.prints - GAP;
        let lines: Vec<_> = (self.trace.printed_in(steps).iter())
            .flat_map(|line| line.text.split('\n').map(|text| (line.stderr, text)))
            .collect();
        let (mut cell, mut notes) = (Vec::new(), Vec::new());
        let mut add = |style, text: &str| {
            cell.extend(wrap(text, width).into_iter().map(|line| (style, line)));
        };
        let (mut shown, mut passed) = (0, 0);
        for same in lines.chunk_by(|a, b| a == b) {
            if shown >= MOST_LINES {
                add(DIM, "…");
                let last = excerpt(lines[lines.len() - 1].1);
                notes.push(format!(
                    "… {}, ending with \"{last}\"",
                    count(lines.len() - passed, "more line")
                ));
                break;
            }
            let (stderr, text) = same[0];
            let style = if stderr { WARNING } else { PRINTED };
            let text = match text.char_indices().nth(LONGEST_LINE) {
                Some((end, _)) => format!("{}…", &text[..end]),
                None => text.to_owned(),
            };
            let times = if same.len() > WORTH_FOLDING { 2 } else { same.len() };
            (0..times).for_each(|_| add(style, &text));
            if times < same.len() {
                add(DIM, "…");
                notes.push(format!("… the same line, {} more times", number(same.len() - times)));
            }
            shown += times;
            passed += same.len();
        }
        (cell, notes)
    }

    /// Each place that is not empty, with the first few of its works.
    fn waiting(&self) -> Vec<String> {
        const SHOWN: usize = 4;
        let width = WIDTH - self.waiting;
        let mut cell = Vec::new();
        for (place, name) in Place::WAITING {
            let len = self.places.len(place);
            let labels = self.places.iter(place).take(SHOWN);
            let mut items: Vec<_> = labels.map(|work| self.item(work, width - 3)).collect();
            if len > SHOWN {
                items.push(format!("{} more", number(len - SHOWN)));
            }
            // Lines break between works, never inside a label.
            let mut line = format!("{name}:");
            for (n, item) in items.iter().enumerate() {
                let comma = if n + 1 < items.len() { "," } else { "" };

                if line.width() + 1 + item.width() + comma.len() > width {
                    cell.push(std::mem::replace(&mut line, " ".to_owned()));
                }
                line.extend([" ", item, comma]);
            }
            if len > 0 {
                cell.push(line);
            }
        }
        if cell.is_empty() {
            cell.push("nothing".to_owned());
        }
        cell
    }

    /// A waiting work and its line, which tells one `then` from another.
    fn item(&self, work: usize, width: usize) -> String {
        let work = &self.trace.works[work];
        let bare = |at: At| match self.trace.place(at) {
            place if place == format!("line {}", at.line) => at.line.to_string(),
            place => place,
        };
        let place = work.at.map(bare);
        let place = place.map_or(String::new(), |place| format!(" ({})", clip(&place, width / 2)));
        format!("{}{place}", clip(&work.label, width - place.width()))
    }

    /// One line for rounds that only repeat the ones above.
    pub(super) fn fold(
        &mut self,
        steps: Range<usize>,
        cycle: usize,
        repeats: usize,
    ) -> fmt::Result {
        let (printed, steps) = (self.trace.printed_in(steps.clone()), &self.trace.steps[steps]);
        self.replay(steps);
        let what = if cycle == 1 { "line".to_owned() } else { format!("{cycle} rows") };
        let mut text = format!("… the same {what}, {} more times", number(repeats));
        let (from, to) = (steps[0].ms, steps[steps.len() - 1].ms);
        if ms(from) != ms(to) {
            text += &format!(", until {}", ms(to));
        }
        if let Some(last) = printed.last() {
            let (lines, last) = (count(printed.len(), "line"), excerpt(&last.text));
            text += &format!(", printing {lines} and ending with \"{last}\"");
        }
        self.pen.paragraph(self.runs, BOLD, &text)?;
        // What sets a hidden row apart from the ones that were shown must not be lost.
        if let Some(race) = steps.iter().find_map(|step| step.race) {
            self.warn_of(race)?;
        }
        for action in [Action::Throw, Action::Fold] {
            if let Some(step) = steps.iter().rfind(|step| step.action == action) {
                self.say(step.says, PLAIN)?;
            }
        }
        self.pen.end_line()
    }
}

fn is_rejected(trace: &Trace, about: About) -> bool {
    let About::Promise(promise) = about else { return false };
    trace.promises[promise].settled.as_ref().is_some_and(|settled| settled.rejected)
}
