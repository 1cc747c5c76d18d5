//! The facts that are kept, within the limits of a trace.

use std::backtrace::Backtrace;
use std::io::{BufRead, Write};

use serde::{Deserialize, Serialize};

use super::flood::Flood;
use super::sources::Sources;
use crate::explain::assembly::fact::{Fact, Stamped};
use crate::explain::error::Error;
use crate::explain::model::{Fold, Trace, VERSION};
use crate::explain::{assembly, narration, verdict};
use crate::spans::hints::Appetite;

/// A trace is full once it holds this many bytes of the program's text.
const TEXT_LIMIT: usize = 16 << 20;
/// What it costs to keep a piece of text, apart from the text.
const TEXT_OVERHEAD: usize = 64;
/// Even a folded callback takes time to hear of, and a flood this long is likely never to end.
const FOLDED_LIMIT: usize = 1_000_000;
/// Variables are followed until this many of their values have been listed.
const VARIABLES_LIMIT: usize = 100_000;
/// A trace is also full once it has this many facts for each step that it may have.
const FACTS_PER_STEP: usize = 4;
const MANY_FACTS: usize = 1 << 14;
/// Only so many wakes get a line, since that takes a backtrace.
const BACKTRACE_LIMIT: usize = 1000;

/// The first line of a stream.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
}

#[derive(Default)]
pub(super) struct Tape {
    /// The most steps to keep.
    pub limit: usize,
    /// Nobody has asked for this trace, and it is read only if a test fails.
    pub is_in_case: bool,
    pub when_full: Option<Box<dyn FnOnce(Trace) + Send>>,
    stream: Option<Box<dyn Write + Send>>,
    flood: Flood,
    facts: Vec<Stamped>,
    /// Where the program was at some of the facts, by their index.
    backtraces: Vec<(usize, Backtrace)>,

    /// The latest time and number, and the earlier number that the next fact is dated back to.
    ms: f64,
    seq: u64,
    dated_back: Option<u64>,

    /// How much has been kept.
    steps: usize,
    /// A flood's prints are limited as text, and do not use up the room for steps.
    prints: usize,
    folded_callbacks: usize,
    text: usize,
    variables: usize,
    /// The variables as they were last listed, unless the frame has changed since.
    last_variables: Option<Box<str>>,
    is_full: bool,
    is_output_cut: bool,
}

impl Tape {
    pub fn is_full(&self) -> bool {
        self.is_full
    }

    pub fn steps(&self) -> usize {
        self.steps
    }

    pub fn appetite(&self) -> Appetite {
        match self.flood.length() {
            _ if self.is_full => Appetite::Prints,
            Fold::LONG.. => Appetite::Callbacks,
            0 if self.variables <= VARIABLES_LIMIT => Appetite::Everything,
            _ => Appetite::Calls,
        }
    }

    pub fn ms(&self) -> f64 {
        self.ms
    }

    pub fn stream_to(&mut self, mut out: Box<dyn Write + Send>) {
        self.stream = write_line(&mut out, &Header { version: VERSION }).then_some(out);
    }

    /// The next fact comes from a span or an event with this time and number.
    pub fn stamp(&mut self, ms: Option<f64>, seq: Option<u64>) {
        self.ms = ms.unwrap_or(self.ms);
        self.dated_back = seq.filter(|&seq| seq <= self.seq);
        self.seq = self.seq.max(seq.unwrap_or(0));
    }

    pub fn add(&mut self, fact: Fact) {
        if let Fact::Source(_) = fact {
            // A file must be known before any fact that names it, however far that is dated back.
            return self.keep(Stamped { ms: 0.0, seq: 0, folded: false, fact });
        }
        let dated_back = self.dated_back.take();
        let Some(fact) = self.unless_redundant(fact) else { return };
        // Turns and phases are not steps, and a program could go round them for ever.
        let has_room = self.steps + usize::from(fact.is_step()) <= self.limit
            && (self.facts.len() - self.prints) / FACTS_PER_STEP <= self.limit
            && self.text <= TEXT_LIMIT
            && self.folded_callbacks <= FOLDED_LIMIT;
        if !has_room && !self.is_full {
            self.fill();
        }
        let (ms, seq) = dated_back.map_or((self.ms, self.seq), |seq| (0.0, seq));
        let stamped = Stamped { ms, seq, folded: false, fact };
        if self.is_full {
            return self.add_when_full(stamped);
        }
        if self.is_in_case {
            return self.keep(stamped);
        }
        self.flood.is_armed = self.steps >= self.limit / 2;
        self.flood.sift(stamped, dated_back.is_some());
        self.take_from_flood();
    }

    /// Leaves out a fact that says nothing new.
    fn unless_redundant(&mut self, fact: Fact) -> Option<Fact> {
        match (&fact, self.facts.last().map(|last| &last.fact)) {
            (Fact::Drain | Fact::Drained(_) | Fact::Close, _) => return None,
            // A busy wait is one statement, however often it goes round.
            (Fact::Statement(at), Some(Fact::Statement(last)))
                if at == last && !self.flood.is_folding() =>
            {
                return None;
            }
            (Fact::Variables(_), _) if self.variables > VARIABLES_LIMIT => return None,
            (Fact::Variables(_), _) if self.flood.is_folding() => self.last_variables = None,
            (Fact::Variables(lines), _) if *lines == self.last_variables => return None,
            (Fact::Variables(lines), _) => {
                self.variables += lines.as_deref().unwrap_or_default().lines().count() / 2;
                if self.variables > VARIABLES_LIMIT {
                    return Some(Fact::Variables(None));
                }
                self.last_variables.clone_from(lines);
            }
            (Fact::Call { .. } | Fact::Return | Fact::Run { .. }, _) => self.last_variables = None,
            _ => {}
        }
        Some(fact)
    }

    fn take_from_flood(&mut self) {
        let mut kept = std::mem::take(&mut self.flood.kept);
        kept.drain(..).for_each(|stamped| self.keep(stamped));
        self.flood.kept = kept;
    }

    fn fill(&mut self) {
        self.flush();
        self.is_full = true;
        self.keep(Stamped { ms: self.ms, seq: self.seq, folded: false, fact: Fact::Full });
        if let Some(tell) = self.when_full.take() {
            tell(self.trace());
        }
    }

    fn add_when_full(&mut self, stamped: Stamped) {
        match stamped.fact {
            Fact::Log { .. } if self.is_output_cut || self.limit == 0 => {}
            Fact::Log { .. } if self.text > TEXT_LIMIT => {
                self.is_output_cut = true;
                self.keep(Stamped { fact: Fact::OutputCut, ..stamped });
            }
            Fact::Log { .. } | Fact::Stopped(_) | Fact::Panic => self.keep(stamped),
            Fact::End { .. } => {
                // Of all the loops that may follow, only the last one's end is kept.
                self.facts.pop_if(|last| matches!(last.fact, Fact::End { .. }));
                self.keep(stamped);
            }
            _ => {}
        }
    }

    fn keep(&mut self, stamped: Stamped) {
        self.steps += usize::from(!stamped.folded && stamped.fact.is_step());
        self.prints += usize::from(matches!(stamped.fact, Fact::Log { .. }));
        match &stamped.fact {
            Fact::Log { text, .. }
            | Fact::Paint(text)
            | Fact::Throw { error: text, .. }
            | Fact::Unhandled { error: text, .. } => self.text += text.len() + TEXT_OVERHEAD,
            Fact::Fold { callbacks, .. } => self.folded_callbacks += callbacks,
            // A waker's methods cannot ask who calls them, as the loop's own functions do.
            Fact::Wake { .. } | Fact::WakerCloned { .. }
                if cfg!(debug_assertions)
                    && !self.is_in_case
                    && self.backtraces.len() < BACKTRACE_LIMIT =>
            {
                self.backtraces.push((self.facts.len(), Backtrace::force_capture()));
            }
            _ => {}
        }
        self.stream.take_if(|stream| !write_line(stream, &stamped));
        // A large list that doubles leaves as much behind, where room that is never used costs nothing.
        if self.facts.len() == MANY_FACTS {
            self.facts.reserve(self.limit.saturating_mul(FACTS_PER_STEP).min(1 << 20));
        }
        self.facts.push(stamped);
    }

    /// Brings the facts and the stream up to date.
    pub fn flush(&mut self) {
        if self.flood.is_folding() && !self.is_full {
            self.flood.report();
            self.take_from_flood();
        }
        self.stream.iter_mut().for_each(|stream| _ = stream.flush());
    }

    /// Reading a backtrace is slow, so it is left until the run cannot be disturbed.
    pub fn find_waker_lines(&mut self, sources: &mut Sources) {
        for (index, backtrace) in std::mem::take(&mut self.backtraces) {
            if let Fact::Wake { at, .. } | Fact::WakerCloned { at, .. } =
                &mut self.facts[index].fact
            {
                *at = sources.innermost(&backtrace);
            }
        }
    }

    pub fn trace(&self) -> Trace {
        trace_of(&self.facts)
    }
}

/// Facts become steps, the steps get their sentences, and then the races are found.
fn trace_of(facts: &[Stamped]) -> Trace {
    let (mut trace, notes) = assembly::steps(facts);
    narration::add_sentences(&mut trace, &notes);
    verdict::find_races(&mut trace, &notes.warm_ups);
    trace
}

/// Reads a stream, up to the first line that is not whole.
pub(super) fn read(stream: impl BufRead) -> Result<Trace, Error> {
    let mut lines = stream.lines().map_while(Result::ok);
    let header = lines.next().and_then(|line| serde_json::from_str::<Header>(&line).ok());
    if let Some(Header { version }) = header.filter(|header| header.version > VERSION) {
        return Err(Error::LaterVersion(version));
    }
    let facts: Vec<_> = lines.map_while(|line| serde_json::from_str(&line).ok()).collect();
    Ok(trace_of(&facts))
}

fn write_line(out: &mut impl Write, value: &impl Serialize) -> bool {
    let mut line = serde_json::to_vec(value).expect("a fact holds only numbers and text");
    line.push(b'\n');
    out.write_all(&line).is_ok()
}
