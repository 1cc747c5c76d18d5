//! The way from the loop into JavaScript, and for a throw, the way back.

use std::rc::Rc;

use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use jsloop::{Error, embed};

use super::state::{State, Stop, Thrown, touch};
use super::{stack, wording};
use crate::options::Limit;
use crate::value::{call, call_method, get};

/// Runs `work` with the engine, for a callback that the loop has just started.
pub fn enter<T>(state: &State, work: impl FnOnce(&mut Context) -> JsResult<T>) -> Result<T, Error> {
    let context = state.context.upgrade().expect("the engine outlives the loop");
    let mut cx = context.borrow_mut();
    let result = work(&mut cx);
    state.meter.pay();
    state.frames.borrow_mut().pop_to(0);
    let result = state.check().and(result).map_err(|error| match error.into_opaque(&mut cx) {
        Ok(value) => throw(state, value, None, &mut cx).1,
        Err(fault) => {
            let message = fault.as_engine().map(ToString::to_string).unwrap_or_default();
            let _: JsError = state.stop(Stop::Fault(message.clone()));
            Error::new(message)
        }
    });
    drop(cx);
    if state.take_exit() {
        embed::exit(jsloop::process::exit_code());
    }
    result
}

/// Runs `work` once the loop is over, to describe what ended it. Probes and host functions throw by
/// then, since they would need the loop.
pub fn after_the_loop<T>(
    state: &State,
    work: impl FnOnce(&mut Context) -> JsResult<T>,
) -> Option<T> {
    state.record(Stop::Exit);
    work(&mut state.context.upgrade()?.borrow_mut()).ok()
}

/// As [`enter`], counting the callback against `limit`. Call it from the callback, and pass the
/// [`State::offset`] from when it was queued.
pub fn run<T>(
    state: &State,
    limit: Limit,
    offset: u32,
    work: impl FnOnce(&mut Context) -> JsResult<T>,
) -> Result<T, Error> {
    enter(state, |cx| {
        state.offset.set(offset);
        state.within(state.meter.callback(limit))?;
        work(cx)
    })
}

/// A callback for the loop that runs `work`.
pub fn new<T>(
    state: &Rc<State>,
    limit: Limit,
    work: impl Fn(&mut Context) -> JsResult<T> + 'static,
) -> impl Fn() -> Result<(), Error> + 'static {
    let (state, offset) = (state.clone(), state.offset.get());
    move || run(&state, limit, offset, &work).map(drop)
}

/// Runs a task in which the host fires an event. `start` may return an iterator of functions, one
/// for each listener, since a browser runs microtasks after each and the engine must be free then.
pub fn fire(
    state: &State,
    start: impl FnOnce(&mut Context) -> JsResult<JsValue>,
) -> Result<(), Error> {
    let steps = run(state, Limit::Tasks, state.offset.get(), start)?;
    let Some(steps) = steps.as_object() else { return Ok(()) };
    while enter(state, |cx| next_listener(&steps, cx))? {
        embed::between_listeners()?;
    }
    Ok(())
}

/// A callback for the loop that calls `function` as a task, and runs the listeners that it returns.
pub fn task(
    function: &JsValue,
    cx: &mut Context,
) -> JsResult<impl FnOnce() -> Result<(), Error> + use<>> {
    let (function, state) = (function.to_object(cx)?, touch(cx)?);
    Ok(move || fire(&state, |cx| function.call(&JsValue::undefined(), &[], cx)))
}

fn next_listener(steps: &JsObject, cx: &mut Context) -> JsResult<bool> {
    let step = call_method(steps, "next", &[], cx)?.to_object(cx)?;
    let listener = get(&step, "value", cx)?;
    if listener.is_callable() {
        call(&listener, &JsValue::undefined(), &[], cx)?;
    }
    Ok(listener.is_callable())
}

/// Keeps `value`, and gives the key and the error by which the loop will know it.
pub fn throw(
    state: &State,
    value: JsValue,
    promise: Option<JsObject>,
    cx: &mut Context,
) -> (u64, Error) {
    wording::reword(&value, cx);
    let statement = state.last_throw.borrow().clone().filter(|(_, thrown)| *thrown == value);
    let offset = statement.map(|(offset, _)| offset).or_else(|| state.script.current(cx));
    let message = stack::summary(&value);
    let key = state.keep(Thrown { value, promise, offset, reported: false });
    (key, embed::thrown(key, message))
}

/// Gives the next work queued the name of `function`, if it has one and anyone is watching.
pub fn name_after(state: &State, function: &JsValue) {
    if state.is_watched
        && let Some(name) = function.as_object().and_then(|function| function_name(&function))
    {
        embed::name_next(&name);
    }
}

pub(super) fn function_name(function: &JsObject) -> Option<String> {
    let name = crate::value::own_value(function, "name")?.as_string()?;
    (!name.is_empty()).then(|| name.to_std_string_lossy())
}
