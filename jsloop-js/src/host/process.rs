//! Ties the events of `process` to the loop's hooks. The object itself is in `js/process.js`.

use std::cell::RefCell;
use std::rc::Rc;

use jsloop::Error;
use jsloop::process::{self, Hook};
use rquickjs::function::{Func, Rest};
use rquickjs::{Ctx, IntoJs, Object, Result, Value};
use rustc_hash::FxHashMap;

use super::library::{find, invoke};
use crate::engine::callback::{self, Origin};
use crate::engine::{State, Stop, state, touch};
use crate::options::Limit;
use crate::value::{self, call_method};

pub fn natives(host: &Object) -> Result<()> {
    host.set("listenToProcess", Func::from(listen))?;
    host.set("processFacts", Func::from(facts))?;
    host.set("environment", Func::from(environment))?;
    host.set("exitCode", Func::from(process::exit_code))?;
    host.set("setExitCode", Func::from(set_exit_code))?;
    host.set("exit", Func::from(|ctx: Ctx| Result::<()>::Err(touch(&ctx)?.stop(&ctx, Stop::Exit))))
}

fn set_exit_code(ctx: Ctx, code: i32) -> Result<()> {
    touch(&ctx)?;
    process::set_exit_code(code);
    Ok(())
}

/// One hook for each event that has listeners.
#[derive(Default)]
struct Hooks(RefCell<FxHashMap<String, Hook>>);

/// The loop must know which events have listeners, since that decides whether an error is fatal.
fn listen(ctx: Ctx, event: Value, has_listeners: bool) -> Result<()> {
    let (state, event) = (touch(&ctx)?, value::text(&event)?);
    let hooks = state.part::<Hooks>();
    let mut hooks = hooks.0.borrow_mut();
    if !has_listeners {
        hooks.remove(&event).into_iter().for_each(|hook| hook.remove());
    } else if !hooks.contains_key(&event) {
        let emitter = Emitter { state, origin: Origin::here(&ctx)?, event: event.clone() };
        hooks.extend(emitter.attach().map(|hook| (event, hook)));
    }
    Ok(())
}

/// Emits one event of `process`.
struct Emitter {
    state: Rc<State>,
    origin: Origin,
    event: String,
}

type Emitted = std::result::Result<(), Error>;

impl Emitter {
    /// Gives this to the loop, if the event is one of the loop's.
    fn attach(self) -> Option<Hook> {
        Some(match self.event.as_str() {
            "beforeExit" => process::on_before_exit(move || self.with_exit_code()),
            "exit" => process::on_exit(move || {
                process::set_exit_code(self.state.exit_status(process::exit_code()));
                self.with_exit_code()
            }),
            "uncaughtException" => {
                process::on_uncaught_exception(move |error: Error| self.with_exception(&error))
            }
            "uncaughtExceptionMonitor" => {
                process::on_uncaught_exception_monitor(move |error: Error| {
                    self.with_exception(&error)
                })
            }
            "unhandledRejection" => process::on_unhandled_rejection(move |error: Error| {
                let thrown = self.state.report(&error);
                self.emit(|ctx| Ok(vec![thrown.value(ctx), thrown.promise(ctx)]))
            }),
            "rejectionHandled" => process::on_rejection_handled(move |error: Error| {
                self.emit(|ctx| Ok(vec![self.state.report(&error).promise(ctx)]))
            }),
            _ => return None,
        })
    }

    fn with_exit_code(&self) -> Emitted {
        self.emit(|ctx| Ok(vec![process::exit_code().into_js(ctx)?]))
    }

    fn with_exception(&self, error: &Error) -> Emitted {
        let thrown = self.state.report(error);
        let origin = if error.is_rejection() { "unhandledRejection" } else { "uncaughtException" };
        self.emit(|ctx| {
            let value = thrown.value(ctx);
            let value = if thrown.promise.is_some() { as_exception(ctx, value)? } else { value };
            Ok(vec![value, origin.into_js(ctx)?])
        })
    }

    fn emit(&self, args: impl for<'js> FnOnce(&Ctx<'js>) -> Result<Vec<Value<'js>>>) -> Emitted {
        callback::run(&self.state, &self.origin, Limit::Tasks, |ctx| {
            let process = Object::from_value(find(ctx, "process")?)?;
            call_method(&process, "emit", (self.event.as_str(), Rest(args(ctx)?))).map(drop)
        })
    }
}

/// What Node raises for a rejection that nobody handles: the reason, if that is an error.
pub fn as_exception<'js>(ctx: &Ctx<'js>, reason: Value<'js>) -> Result<Value<'js>> {
    invoke(ctx, "errors.unhandledRejection", (reason,))
}

/// The properties of `process` that come from outside. The sandbox shows none of the real ones.
fn facts(ctx: Ctx<'_>) -> Result<Object<'_>> {
    let state = state(&ctx);
    let (system, is_open) = (state.system(), !state.options.sandbox);
    let start = ["node".to_owned(), state.program.path.display().to_string()];
    let platform = match std::env::consts::OS {
        "macos" => "darwin",
        "windows" => "win32",
        // WebAssembly has none.
        "" | "unknown" => "linux",
        other => other,
    };
    let arch = match std::env::consts::ARCH {
        "aarch64" => "arm64",
        "x86" => "ia32",
        "x86_64" | "wasm32" => "x64",
        other => other,
    };
    let cwd = if is_open { system.current_dir() } else { "/".into() };
    let facts = Object::new(ctx)?;
    facts.set("argv", [&start[..], &state.options.arguments].concat())?;
    facts.set("pid", if is_open { system.process_id() } else { 1 })?;
    facts.set("platform", platform)?;
    facts.set("arch", arch)?;
    facts.set("cwd", cwd.display().to_string())?;
    Ok(facts)
}

/// Pairs of a name and a value.
fn environment(ctx: Ctx) -> Vec<Vec<String>> {
    let state = state(&ctx);
    let all = if state.options.sandbox { Vec::new() } else { state.system().environment() };
    all.into_iter().map(|(name, value)| vec![name, value]).collect()
}
