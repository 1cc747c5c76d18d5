//! Ties the events of `process` to the loop's hooks. The object itself is in `js/process.js`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsValue};
use jsloop::Error;
use jsloop::process::{self, Hook};

use super::errors::coded;
use super::library::load;
use crate::engine::{State, Stop, Thrown, callback, stack, state, touch};
use crate::options::Limit;
use crate::value::{self, Native, call_method, define, text};

pub const FUNCTIONS: [(&str, Native); 5] = [
    ("listenersChanged", listeners_changed),
    ("processFacts", facts),
    ("exitCode", |_, _, _| Ok(process::exit_code().into())),
    ("setExitCode", set_exit_code),
    ("exit", |_, _, cx| Err(touch(cx)?.stop(Stop::Exit))),
];

/// One hook for each event that has listeners.
#[derive(Default)]
struct Hooks(RefCell<HashMap<String, Hook>>);

fn set_exit_code(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let code = args.get_or_undefined(0).to_i32(cx)?;
    touch(cx)?;
    process::set_exit_code(code);
    Ok(JsValue::undefined())
}

fn listeners_changed(_: &JsValue, args: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let event = text(args.get_or_undefined(0), cx)?;
    let state = touch(cx)?;
    if !cx.has_data::<Hooks>() {
        cx.insert_data(Hooks::default());
    }
    let mut hooks = cx.get_data::<Hooks>().expect("it was just added").0.borrow_mut();
    if !args.get_or_undefined(1).to_boolean() {
        hooks.remove(&event).into_iter().for_each(|hook| hook.remove());
    } else if !hooks.contains_key(&event) {
        hooks.extend(hook(&event, state).map(|hook| (event, hook)));
    }
    Ok(JsValue::undefined())
}

fn hook(event: &str, state: Rc<State>) -> Option<Hook> {
    let name = event.to_owned();
    let offset = state.offset.get();
    let engine = state.clone();
    let emit = move |arguments: &dyn Fn(&mut Context) -> JsResult<Vec<JsValue>>| {
        callback::run(&engine, Limit::Tasks, offset, |cx| {
            let all = [vec![value::string(&name)], arguments(cx)?].concat();
            call_method(&load("process", cx)?, "emit", &all, cx).map(drop)
        })
    };
    let code = |_: &mut Context| Ok(vec![process::exit_code().into()]);
    let exception = |state: &State, error: &Error, cx: &mut Context| {
        let origin = if error.is_rejection() { "unhandledRejection" } else { "uncaughtException" };
        Ok(vec![as_exception(&state.report(error), cx)?, value::string(origin)])
    };
    let promise = |thrown: Thrown| thrown.promise.map(JsValue::from).unwrap_or_default();
    Some(match event {
        "beforeExit" => process::on_before_exit(move || emit(&code)),
        "exit" => process::on_exit(move || {
            state
                .unsettled_status(process::exit_code())
                .into_iter()
                .for_each(process::set_exit_code);
            emit(&code)
        }),
        "uncaughtException" => process::on_uncaught_exception(move |error: Error| {
            emit(&|cx| exception(&state, &error, cx))
        }),
        "uncaughtExceptionMonitor" => {
            process::on_uncaught_exception_monitor(move |error: Error| {
                emit(&|cx| exception(&state, &error, cx))
            })
        }
        "unhandledRejection" => process::on_unhandled_rejection(move |error: Error| {
            let thrown = state.report(&error);
            emit(&|_| Ok(vec![thrown.value.clone(), promise(thrown.clone())]))
        }),
        "rejectionHandled" => process::on_rejection_handled(move |error: Error| {
            emit(&|_| Ok(vec![promise(state.report(&error))]))
        }),
        _ => return None,
    })
}

/// What Node raises for `thrown`: the value itself, unless a promise rejected with a non-error.
pub fn as_exception(thrown: &Thrown, cx: &mut Context) -> JsResult<JsValue> {
    let object = thrown.value.as_object();
    let is_error = object.as_ref().map(|it| it.has_property(boa_engine::js_string!("stack"), cx));
    if thrown.promise.is_none() || is_error.transpose()? == Some(true) {
        return Ok(thrown.value.clone());
    }
    let reason = stack::quoted(&thrown.value, cx);
    let message = format!(
        "This error originated either by throwing inside of an async function without a catch block, \
         or by rejecting a promise which was not handled with .catch(). \
         The promise rejected with the reason \"{reason}\"."
    );
    let error = coded(JsNativeError::error(), "ERR_UNHANDLED_REJECTION", message, cx);
    define(&error, "name", value::string("UnhandledPromiseRejection"));
    Ok(error.into())
}

/// The properties of `process` that come from outside. The sandbox shows none of the real ones.
fn facts(_: &JsValue, _: &[JsValue], cx: &mut Context) -> JsResult<JsValue> {
    let state = state(cx);
    let sandbox = state.options.sandbox;
    let [facts, env] = [(); 2].map(|()| JsObject::with_object_proto(cx.intrinsics()));
    for (name, setting) in std::env::vars_os().filter(|_| !sandbox) {
        define(&env, &name.to_string_lossy(), value::string(&setting.to_string_lossy()));
    }
    let start = ["node".to_owned(), state.program.path.display().to_string()];
    let argv = start.iter().chain(&state.options.arguments).map(|it| value::string(it));
    let platform = match std::env::consts::OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    define(&facts, "env", env);
    define(&facts, "argv", value::array(argv, cx));
    define(&facts, "pid", if sandbox { 1 } else { std::process::id() });
    define(&facts, "platform", value::string(platform));
    Ok(facts.into())
}
