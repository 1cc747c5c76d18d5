//! What the page can ask, and the function that answers. `page/api.js` is the other side.
//!
//! A job is JSON. Its reply is the recording of a run, if the job makes one, then a zero byte, then
//! JSON: `{"ok": …}` or `{"refused": "a sentence for the user"}`. The recording is written as it
//! is made. If the job dies, whoever started it ends the reply with `{"died": "why"}` instead, and
//! the page sends the recording back to have its steps recovered.

mod course;
mod problem;
mod request;

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use jsloop::EventLoop;
use jsloop::explain::{Ending, Exploration, Explorer, Recorder, Schedule, Trace, page};
use serde::{Deserialize, Serialize};

use crate::puzzle;
use problem::Problem;
use request::Request;

const MAX_TRACE_STEPS: usize = 100_000;
const MAX_SEARCH_RUNS: usize = 200;

/// What differs between the places where a job is done.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// The real time since any fixed moment.
    pub clock: fn() -> Duration,
    /// The real time that a job may take.
    pub time_limit: Duration,
    /// The bytes of stack that JavaScript may use.
    pub stack: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Job {
    /// The lessons, and the levels of the puzzles.
    Course {},
    Puzzle {
        level: u8,
        seed: u64,
    },
    /// Refuses a program that is too large to run.
    Admit {
        program: Request,
    },
    /// Records a run: the usual one, or one of the outcomes that `Explore` found.
    Run {
        program: Request,
        schedule: Option<String>,
    },
    /// The steps of a run that died.
    Recover {
        recording: String,
        died: String,
    },
    /// The program's usual outcome.
    Outcome {
        program: Request,
    },
    /// All of its outcomes, and the trace once it has learned of them.
    Explore {
        program: Request,
        trace: Trace,
    },
    Why {
        trace: Trace,
        first: usize,
        second: usize,
    },
    Guess {
        trace: Trace,
        order: Vec<usize>,
    },
    /// The run as a saved page.
    Page {
        trace: Trace,
    },
}

#[derive(Serialize)]
struct Run {
    /// A program that was refused has none.
    trace: Option<Trace>,
    problem: Option<Problem>,
}

#[derive(Serialize)]
struct Printed {
    /// Both stdout and stderr.
    output: String,
    ending: Ending,
}

#[derive(Serialize)]
struct Explored {
    exploration: Exploration,
    /// Only if it has changed.
    trace: Option<Trace>,
}

/// Does a job on this thread, which needs the stack that `machine` promises. Each call of `out`
/// gives a handle on the one stream that the reply goes to.
///
/// # Errors
///
/// If the reply cannot be written.
pub fn answer<W>(job: &[u8], machine: Machine, out: fn() -> W) -> io::Result<()>
where
    W: Write + Send + 'static,
{
    let job = match serde_json::from_slice(job) {
        Ok(job) => job,
        Err(error) => return reply::<()>(out(), Err(format!("jsloop cannot read this: {error}"))),
    };
    match job {
        Job::Course {} => reply(out(), Ok(course::describe())),
        Job::Puzzle { level, seed } => {
            let level = level.clamp(1, puzzle::LEVELS.len() as u8);
            let system = Arc::new(request::Sandbox { machine, zone: None });
            reply(out(), Ok(puzzle::generate(level, seed, system)))
        }
        Job::Admit { program } => reply(out(), program.prepare(machine).map(drop)),
        Job::Run { program, schedule } => reply(out(), run(&program, schedule, machine, out())),
        Job::Recover { recording, died } => reply(out(), recover(&recording, &died, machine)),
        Job::Outcome { program } => reply(out(), outcome(&program, machine)),
        Job::Explore { program, trace } => reply(out(), explore(&program, trace, machine)),
        Job::Why { trace, first, second } => {
            reply(out(), trace.why(first, second).map_err(String::from))
        }
        Job::Guess { trace, order } => {
            reply(out(), trace.check_guess(&order).map_err(String::from))
        }
        Job::Page { trace } => reply(out(), Ok(page::render(&trace))),
    }
}

/// The end of the reply to a job that died: `why` is "time", or whatever its runtime said.
pub fn death_notice(why: &str) -> String {
    format!("\0{}", serde_json::json!({ "died": why }))
}

fn reply<T: Serialize>(out: impl Write, result: Result<T, String>) -> io::Result<()> {
    #[derive(Serialize)]
    #[serde(rename_all = "lowercase")]
    enum Reply<T> {
        Ok(T),
        Refused(String),
    }
    let mut out = BufWriter::with_capacity(1 << 16, out);
    out.write_all(b"\0")?;
    serde_json::to_writer(&mut out, &result.map_or_else(Reply::Refused, Reply::Ok))?;
    out.flush()
}

fn run(
    request: &Request,
    schedule: Option<String>,
    machine: Machine,
    recording: impl Write + Send + 'static,
) -> Result<Run, String> {
    let (program, options) = request.prepare(machine)?;
    let mut builder = EventLoop::builder().output(|_, _| ());
    if let Some(word) = schedule {
        builder = word.parse::<Schedule>().map_err(|error| error.to_string())?.apply(builder);
    }
    let recorder = Recorder::new().limit(MAX_TRACE_STEPS).source(&program.name, &program.source);
    let recorder = recorder.stream_to(recording);
    let (outcome, trace) = jsloop_js::record(&program, &options, builder, &recorder);
    let problem = Problem::of(outcome, request, machine);
    let trace = Some(trace).filter(|_| !problem.as_ref().is_some_and(Problem::is_refusal));
    Ok(Run { trace, problem })
}

fn recover(recording: &str, died: &str, machine: Machine) -> Result<Run, String> {
    let mut trace = Trace::from_stream(recording.as_bytes())?;
    let line = trace.steps.iter().rev().find_map(|step| step.at).map(|at| at.line);
    let problem = Problem::of_death(died, line, machine);
    trace.stop(&problem.message);
    Ok(Run { trace: Some(trace).filter(|trace| !trace.works.is_empty()), problem: Some(problem) })
}

fn outcome(request: &Request, machine: Machine) -> Result<Printed, String> {
    let (program, options) = request.prepare(machine)?;
    let output = Rc::new(RefCell::new(String::new()));
    let kept = output.clone();
    let builder = EventLoop::builder().output(move |_, text| kept.borrow_mut().push_str(text));
    let ending = jsloop_js::run(&program, &options, builder).ending();
    Ok(Printed { output: output.take(), ending })
}

fn explore(request: &Request, mut trace: Trace, machine: Machine) -> Result<Explored, String> {
    let (program, options) = request.prepare(machine)?;
    // The search only looks at the time between runs, so it has to stop early.
    let explorer = Explorer::new().max_runs(MAX_SEARCH_RUNS).time_limit(machine.time_limit / 3);
    let exploration = jsloop_js::explore(&program, &options, explorer.elapsed_by(machine.clock))
        .map_err(|_| "The program does not run to its end.")?;
    let races = |trace: &Trace| {
        (trace.other_orders.clone(), trace.steps.iter().filter(|it| it.race.is_some()).count())
    };
    let supposed = races(&trace);
    if trace.is_among(&exploration) {
        trace.learn_from(&exploration);
    }
    Ok(Explored { exploration, trace: (races(&trace) != supposed).then_some(trace) })
}
