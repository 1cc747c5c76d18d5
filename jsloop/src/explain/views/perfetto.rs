//! The run in Chrome's trace event format, which ui.perfetto.dev and `chrome://tracing` open.
//!
//! Phases lie on one track, and callbacks with their calls on another. An arrow leads from each
//! enqueue to its run, and counters show how long the queues are.

use std::io::{self, Write};

use serde::Serialize;

use crate::explain::model::{Action, Place, Places, Step, Trace, phase_name};
use crate::explain::words::excerpt;

const PHASES: u32 = 1;
const STACK: u32 = 2;

/// One trace event, under the format's own field names.
#[derive(Default, Serialize)]
struct Event<'a> {
    /// The event's type: `B` and `E` for a slice, `s` and `f` for an arrow, `C` for a counter.
    ph: char,
    /// Microseconds.
    ts: u64,
    pid: u32,
    tid: u32,
    #[serde(skip_serializing_if = "str::is_empty")]
    name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    cat: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<usize>,
    /// `e` ties the end of an arrow to the slice around it.
    #[serde(skip_serializing_if = "Option::is_none")]
    bp: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    args: Option<Args<'a>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Args<'a> {
    Track {
        name: &'a str,
    },
    Counter {
        waiting: usize,
    },
    Step {
        why: &'a str,
        ms: f64,
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        race: Option<&'a str>,
    },
}

impl Trace {
    /// Writes the run for Perfetto.
    ///
    /// On the virtual clock code takes no time, and a slice of no width cannot be seen. So each
    /// step is drawn at least 2 µs wide, and carries its true time as the argument `ms`.
    pub fn write_perfetto(&self, mut out: impl Write) -> io::Result<()> {
        out.write_all(b"{\"displayTimeUnit\":\"ms\",\"traceEvents\":[")?;
        let mut writer = Writer { trace: self, out, ts: 0, started: false, open: Vec::new() };
        for (tid, kind, name) in [
            (PHASES, "process_name", "jsloop"),
            (PHASES, "thread_name", "phase"),
            (STACK, "thread_name", "call stack"),
        ] {
            let args = Some(Args::Track { name });
            writer.event(Event { ph: 'M', tid, name: kind, args, ..Event::default() })?;
        }
        let mut places = Places::default();
        let mut phase = None;
        for (index, step) in self.steps.iter().enumerate() {
            writer.ts = writer.ts.saturating_add(1).max((step.ms * 1000.0) as u64);
            if phase.replace((step.turn, step.phase)) != Some((step.turn, step.phase)) {
                if index > 0 {
                    writer.end(PHASES)?;
                }
                let name = phase_name(step.phase);
                writer.event(Event {
                    ph: 'B',
                    tid: PHASES,
                    name,
                    cat: "phase",
                    ..Event::default()
                })?;
            }
            writer.step(index, step)?;
            writer.counters(step, &mut places)?;
        }
        (0..writer.open.len()).try_for_each(|_| writer.end(STACK))?;
        writer.end(PHASES)?;
        writer.out.write_all(b"\n]}\n")?;
        writer.out.flush()
    }
}

struct Writer<'a, W> {
    trace: &'a Trace,
    out: W,
    ts: u64,
    started: bool,
    /// The frames whose slices have begun, from the bottom.
    open: Vec<usize>,
}

impl<'a, W: Write> Writer<'a, W> {
    fn event(&mut self, event: Event<'_>) -> io::Result<()> {
        self.out.write_all(if self.started { b",\n" } else { b"\n" })?;
        self.started = true;
        Ok(serde_json::to_writer(&mut self.out, &Event { ts: self.ts, pid: 1, ..event })?)
    }

    fn end(&mut self, tid: u32) -> io::Result<()> {
        self.event(Event { ph: 'E', tid, ..Event::default() })
    }

    fn begin(&mut self, name: &str, cat: &str, step: &Step) -> io::Result<()> {
        let trace = self.trace;
        let args = Some(Args::Step {
            why: &trace.sentences[step.says],
            ms: step.ms,
            at: step.at.map(|at| trace.position(at)),
            race: step.race.map(|race| trace.sentences[race.says].as_str()),
        });
        self.event(Event { ph: 'B', tid: STACK, name, cat, args, ..Event::default() })
    }

    fn arrow(&mut self, ph: char, work: usize) -> io::Result<()> {
        let (id, bp) = (Some(work), (ph == 'f').then_some('e'));
        self.event(Event {
            ph,
            tid: STACK,
            name: "queued",
            cat: "cause",
            id,
            bp,
            ..Event::default()
        })
    }

    fn step(&mut self, index: usize, step: &Step) -> io::Result<()> {
        let trace = self.trace;
        // Frames are numbered as they are called, so any that is above the top has returned.
        while self.open.last().is_some_and(|&frame| Some(frame) > step.stack) {
            self.open.pop();
            self.end(STACK)?;
        }
        if let Some(frame) = step.stack.filter(|frame| self.open.last() != Some(frame)) {
            while self.open.last().copied() > trace.frames[frame].parent {
                self.open.pop();
                self.end(STACK)?;
            }
            self.open.push(frame);
            let cat = if step.action == Action::Run { "callback" } else { "call" };
            self.begin(&trace.frames[frame].name, cat, step)?;
        }
        if let (Action::Run, Some(work)) = (step.action, step.work)
            && trace.works[work].queued.is_some()
        {
            self.arrow('f', work)?;
        }

        let mut queued = step.moves.iter().map(|change| change.work).filter(|&work| {
            trace.works[work].queued == Some(index) && trace.works[work].ran.is_some()
        });
        let name = match (step.action, step.printed) {
            (Action::Fold, _) => "folded".to_owned(),
            (_, Some(line)) => format!("print: {}", excerpt(&trace.console[line].text)),
            (Action::Idle, _) => "sleep".to_owned(),
            (Action::Block, _) => "busy".to_owned(),
            (Action::Throw, _) => "throw".to_owned(),
            (Action::Cancel, _) => "cancel".to_owned(),
            _ if step.action == Action::Queue || queued.clone().next().is_some() => {
                "enqueue".to_owned()
            }
            _ => {
                self.ts = self.ts.saturating_add(1);
                return Ok(());
            }
        };
        self.begin(&name, "step", step)?;
        queued.try_for_each(|work| self.arrow('s', work))?;
        let until = (step.ms + step.lasts.filter(|_| step.action != Action::Finish).unwrap_or(0.0))
            * 1000.0;
        self.ts = self.ts.saturating_add(1).max(until as u64);
        self.end(STACK)
    }

    fn counters(&mut self, step: &Step, places: &mut Places) -> io::Result<()> {
        step.moves.iter().for_each(|&change| places.apply(change, &self.trace.works));
        for (place, name) in Place::WAITING {
            if step.moves.iter().any(|change| [change.from, change.to].contains(&Some(place))) {
                let args = Some(Args::Counter { waiting: places.len(place) });
                self.event(Event { ph: 'C', tid: STACK, name, args, ..Event::default() })?;
            }
        }
        Ok(())
    }
}
