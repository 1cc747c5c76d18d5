//! Runs one program from start to end.

mod failure;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use jsloop::explain::{Recorder, Trace};
use jsloop::{Builder, Error, Host};
use rquickjs::Ctx;

use crate::engine::cost::First;
use crate::engine::{self, Engine, State, Stop, callback, jobs};
use crate::options::Options;
use crate::program::{MAX_SOURCE_BYTES, Program, too_long};
use crate::{host, inspect, node, page, value};
pub(crate) use failure::limit_sentence;
pub use failure::{Cause, Failure};

/// The status of a program that jsloop had to stop, as `timeout` has it.
pub const STOPPED: i32 = 124;

/// How a run ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Whose rules it followed.
    pub host: Host,
    /// What Node would exit with.
    pub exit_code: i32,
    /// What ended it, if that was not its own choice. This has not been printed.
    pub failure: Option<Failure>,
    /// The first uncaught error that a browser printed, and then carried on.
    pub survived: Option<Failure>,
    /// The page's HTML at the end, if [`Options::dump_dom`] asked for it.
    pub document: Option<String>,
}

/// Calls `work` on a thread with the stack that [`run`] needs, and waits for it.
#[cfg(not(target_arch = "wasm32"))]
pub fn on_big_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    /// Room for the engine's limit, and for the parser at the deepest nesting that is allowed. Only
    /// what is used is ever backed by memory.
    const STACK_BYTES: usize = 256 << 20;
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread = thread.expect("the system should have address space for the engine's stack");
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The host of `options`, or else the one that the program plainly needs.
pub fn choose_host(program: &Program, options: &Options) -> Host {
    let has_page_options = options.dump_dom || !options.clicks.is_empty();
    match options.host {
        Some(host) => host,
        None if program.is_html() || has_page_options => Host::Browser,
        // It will be refused, and is not worth parsing.
        None if program.saved.len() > MAX_SOURCE_BYTES => Host::Node,
        None if page::is_needed(program) => Host::Browser,
        None if node::is_module(program, options) => Host::NodeEsm,
        None => Host::Node,
    }
}

/// Runs `program` on a loop from `builder`, with the host and clock of `options`. The thread needs
/// more stack than [`Limits::stack`](crate::Limits::stack), which `on_big_stack` gives.
pub fn run(program: &Program, options: &Options, builder: Builder) -> Outcome {
    run_then(program, options, builder, |outcome| outcome)
}

/// As [`run`], but calls `finish` before the engine's heap is freed. A process that exits from there
/// spares its user that wait.
pub fn run_then<T>(
    program: &Program,
    options: &Options,
    builder: Builder,
    finish: impl FnOnce(Outcome) -> T,
) -> T {
    let host = choose_host(program, options);
    let unstarted = |cause, message| {
        let failure = Some(Failure::new(cause, message, None));
        Outcome { host, exit_code: 1, failure, survived: None, document: None }
    };
    if program.saved.len() > MAX_SOURCE_BYTES {
        return finish(unstarted(Cause::Refused, too_long(&program.name)));
    }
    let Ok(engine) = Engine::new(program, options, host) else {
        return finish(unstarted(Cause::Fault, "The engine has too little memory to start".into()));
    };
    let state = &engine.state;

    let event_loop = builder.host(host).clock(options.clock).build();
    let result = catch_unwind(AssertUnwindSafe(|| event_loop.run(|| start(state))));
    let code = event_loop.exit_code();
    drop(event_loop);

    let (exit_code, failure) = match result {
        Ok(result) => state.with(|ctx| judge(state, ctx, result, code)),
        // A panic is a fault of ours, but the user is still owed a place in their program.
        Err(_) => {
            state.end();
            let place = state.last_position().map(|position| state.place(position));
            (1, Some(Failure::new(Cause::Fault, "The engine gave up: it panicked".into(), place)))
        }
    };
    let has_page = state.is_browser() && options.dump_dom;
    let document = has_page.then(|| page::finish(state)).flatten();
    finish(Outcome { host, exit_code, failure, survived: state.first_survived(), document })
}

/// As [`run`], while `recorder` watches.
pub fn record(
    program: &Program,
    options: &Options,
    builder: Builder,
    recorder: &Recorder,
) -> (Outcome, Trace) {
    let outcome = recorder.record(|| run(program, options, builder));
    let mut trace = recorder.trace();
    // The loop has its own code, and knows nothing of an unsettled top-level `await` or of a limit.
    trace.end.code = trace.end.code.and(Some(outcome.exit_code));
    (outcome, trace)
}

/// The loop's script: it sets up the host, and then runs the program's top level.
fn start(state: &Rc<State>) -> Result<(), Error> {
    state.arrive(state.start_position());
    callback::enter(state, |ctx| {
        engine::install(ctx)?;
        host::install(ctx)?;
        node::install(ctx)?;
        if state.is_browser() { page::install(ctx) } else { Ok(()) }
    })?;
    if state.is_browser() {
        return page::start(state);
    }
    let result = node::start(state);
    state.meter.first_use(First::Loop);
    result
}

/// The exit code and the failure of a run whose loop has ended with `result` and `code`.
fn judge(state: &State, ctx: &Ctx, result: Result<(), Error>, code: i32) -> (i32, Option<Failure>) {
    if let Some((stop, place)) = state.end() {
        let failed =
            |code, cause, message| (code, Some(Failure::new(cause, message, place.clone())));
        return match stop {
            Stop::Stuck(why) => failed(STOPPED, Cause::Stuck, why),
            Stop::Refused(why) => (1, Some(Failure::new(Cause::Refused, why, None))),
            Stop::Fault(why) => failed(1, Cause::Fault, format!("The engine gave up: {why}")),
            Stop::Unsupported => (1, unsupported(state, ctx)),
            limit => (STOPPED, failure::at_limit(&limit, &state.options.limits, place)),
        };
    }
    if let Err(error) = result {
        return (code, Some(uncaught(state, ctx, &error)));
    }
    if let Some(failure) = unsupported(state, ctx) {
        return (if code == 0 { 1 } else { code }, Some(failure));
    }
    let code = state.exit_status(code);
    let is_stuck = code == jobs::UNSETTLED_AWAIT && state.has_unsettled_top_level();
    let warning = "Warning: Detected unsettled top-level await";
    (code, is_stuck.then(|| Failure::new(Cause::Stuck, warning.into(), None)))
}

/// The failure of a program that met something that jsloop lacks, even if it caught the error.
fn unsupported(state: &State, ctx: &Ctx) -> Option<Failure> {
    let error = state.first_unsupported(ctx)?;
    let summary = value::summary(&error);
    let message = format!("{summary}\nSo this run may differ from one on the real host.");
    Some(Failure::new(Cause::Unsupported, message, state.origin(ctx, &error)))
}

fn uncaught(state: &State, ctx: &Ctx, error: &Error) -> Failure {
    let thrown = state.report(error);
    let (value, place) = (thrown.value(ctx), state.blame(ctx, &thrown));
    if state.is_load_error(&value) && !state.has_run() {
        let mut failure = Failure::new(Cause::Refused, value::summary(&value), place);
        if state.host == Host::Node {
            failure.advise_on_module_syntax();
        }
        return failure;
    }
    let mut failure = Failure::uncaught(&value, place);
    if state.first_unsupported(ctx).is_some_and(|first| first.same_value(&value)) {
        failure.cause = Cause::Unsupported;
    }
    let is_rejection = thrown.promise.is_some();
    let shown = if is_rejection { host::as_exception(ctx, value) } else { Ok(value) };
    match shown.and_then(|shown| inspect::inspect(ctx, &shown)) {
        Ok(shown) => failure.message = format!("Uncaught {shown}"),
        Err(_) => drop(ctx.catch()),
    }
    if state.host == Host::NodeEsm {
        failure.explain_common_js_name();
    }
    if let Some(name) = failure.missing_name.as_deref().filter(|it| page::is_sign_of_a_page(it)) {
        let advice =
            "A page has it, with --host browser, but lacks Node's names such as `process`.";
        failure.advice = Some(format!("Node has no `{name}`. {advice}"));
    }
    failure
}
