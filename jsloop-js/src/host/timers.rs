//! The natives that put a callback on the loop. `js/timers.js` and `js/timers_browser.js` check
//! the arguments and make the handles that the program sees.

use std::cell::RefCell;
use std::time::Duration;

use jsloop::{Immediate, Timer};
use rquickjs::function::{Func, Opt, Rest};
use rquickjs::{Ctx, Exception, Function, Object, Result, Value};
use rustc_hash::FxHashMap;

use super::errors::expect_function;
use crate::engine::callback::{self, Callback};
use crate::engine::cost::First;
use crate::engine::{jobs, state, touch};
use crate::options::Limit;
use crate::value;

pub fn natives<'js>(host: &Object<'js>) -> Result<()> {
    host.set("nextTick", value::function(host.ctx(), "nextTick", next_tick)?.with_length(1)?)?;
    host.set("queueMicrotask", Func::from(queue_microtask))?;
    host.set("startTimer", Func::from(start_timer))?;
    host.set("startImmediate", Func::from(start_immediate))?;
    host.set("refreshTimer", Func::from(refresh))?;
    host.set("refTimer", Func::from(set_referenced))?;
    host.set("stopTimer", Func::from(stop))?;
    host.set("loopTime", Func::from(|| jsloop::embed::now().as_millis() as f64))
}

fn next_tick<'js>(ctx: Ctx<'js>, given: Opt<Value<'js>>, args: Rest<Value<'js>>) -> Result<()> {
    let function = expect_function("callback", &or_undefined(&ctx, given))?;
    let callback = Callback::new(&ctx, function, args.0)?;
    jsloop::next_tick(move || callback.call(Limit::Jobs));
    Ok(())
}

pub fn queue_microtask<'js>(ctx: Ctx<'js>, given: Opt<Value<'js>>) -> Result<()> {
    let given = or_undefined(&ctx, given);
    if !given.is_function() && state(&ctx).is_browser() {
        let message = "Failed to execute 'queueMicrotask' on 'Window': parameter 1 is not of type 'Function'.";
        return Err(Exception::throw_type(&ctx, message));
    }
    jobs::queue_microtask(&ctx, expect_function("callback", &given)?)
}

fn or_undefined<'js>(ctx: &Ctx<'js>, given: Opt<Value<'js>>) -> Value<'js> {
    given.0.unwrap_or_else(|| Value::new_undefined(ctx.clone()))
}

/// The loop's handles that are still to run, by the number that the script gave each.
#[derive(Default)]
struct Waiting(RefCell<FxHashMap<u32, Handle>>);

#[derive(Clone, Copy)]
enum Handle {
    Timer(Timer),
    Immediate(Immediate),
}

/// The callback that runs `run`, labelled after `shown`: the program's function, or a string.
fn labelled<'js>(ctx: &Ctx<'js>, run: Function<'js>, shown: &Value<'js>) -> Result<Callback> {
    let callback = Callback::new(ctx, run, Vec::new())?;
    match shown.as_string() {
        Some(label) => jsloop::embed::name_next(value::lossy(label)),
        None => callback::name_after(ctx, shown),
    }
    Ok(callback)
}

/// `run` may return the steps of an event's dispatch.
fn start_timer<'js>(
    ctx: Ctx<'js>,
    number: u32,
    run: Function<'js>,
    shown: Value<'js>,
    delay: f64,
    repeats: bool,
) -> Result<()> {
    let (callback, state) = (labelled(&ctx, run, &shown)?, state(&ctx));
    let waiting = state.part::<Waiting>();
    let timer = if repeats {
        jsloop::set_interval(move || callback.fire(), delay)
    } else {
        jsloop::set_timeout(once(&ctx, number, callback), delay)
    };
    waiting.0.borrow_mut().insert(number, Handle::Timer(timer));
    if !state.is_browser() {
        let used = if (1.0..=f64::from(i32::MAX)).contains(&delay) { delay } else { 1.0 };
        state.meter.timer_set(Duration::from_millis(used as u64));
    }
    Ok(())
}

fn start_immediate<'js>(
    ctx: Ctx<'js>,
    number: u32,
    run: Function<'js>,
    shown: Value<'js>,
) -> Result<()> {
    let (callback, state) = (labelled(&ctx, run, &shown)?, state(&ctx));
    let immediate = jsloop::set_immediate(once(&ctx, number, callback));
    state.part::<Waiting>().0.borrow_mut().insert(number, Handle::Immediate(immediate));
    state.meter.first_use(First::Immediate);
    Ok(())
}

/// A callback for the loop that stops waiting as it starts to run.
fn once(
    ctx: &Ctx,
    number: u32,
    callback: Callback,
) -> impl Fn() -> std::result::Result<(), jsloop::Error> + use<> {
    let waiting = state(ctx).part::<Waiting>();
    move || {
        waiting.0.borrow_mut().remove(&number);
        callback.fire()
    }
}

fn waiting(ctx: &Ctx, number: u32) -> Result<Option<Handle>> {
    Ok(touch(ctx)?.part::<Waiting>().0.borrow().get(&number).copied())
}

/// Starts a timer's delay again, and says whether it was still waiting.
fn refresh(ctx: Ctx, number: u32) -> Result<bool> {
    let Some(Handle::Timer(timer)) = waiting(&ctx, number)? else { return Ok(false) };
    timer.refresh();
    Ok(true)
}

fn set_referenced(ctx: Ctx, number: u32, keeps_alive: bool) -> Result<()> {
    match (waiting(&ctx, number)?, keeps_alive) {
        (Some(Handle::Timer(timer)), true) => drop(timer.reref()),
        (Some(Handle::Timer(timer)), false) => drop(timer.unref()),
        (Some(Handle::Immediate(immediate)), true) => drop(immediate.reref()),
        (Some(Handle::Immediate(immediate)), false) => drop(immediate.unref()),
        (None, _) => {}
    }
    Ok(())
}

fn stop(ctx: Ctx, number: u32) -> Result<()> {
    let handle = touch(&ctx)?.part::<Waiting>().0.borrow_mut().remove(&number);
    match handle {
        Some(Handle::Timer(timer)) => jsloop::clear_timeout(timer),
        Some(Handle::Immediate(immediate)) => jsloop::clear_immediate(immediate),
        None => {}
    }
    Ok(())
}
