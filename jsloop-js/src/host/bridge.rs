//! The `host` object: what the scripts can ask of Rust.

use std::time::Duration;

use jsloop::Stream;
use jsloop::embed::{self, Latency};
use rquickjs::function::Func;
use rquickjs::object::Accessor;
use rquickjs::{Ctx, Function, Object, Result, Value};

use super::{collation, console, find, modules, ports, process, text, timers, url};
use crate::engine::callback::Callback;
use crate::engine::{self, state};
use crate::{inspect, value, workarounds};

pub fn natives<'js>(host: &Object<'js>) -> Result<()> {
    let state = state(host.ctx());
    host.set("isBrowser", state.is_browser())?;
    host.set("isWatched", state.is_watched)?;
    host.set("timeOrigin", state.options.epoch_ms as f64)?;
    host.set("probes", workarounds::probes(host.ctx())?)?;
    host.set("now", Func::from(now))?;
    host.set("dateNow", value::function(host.ctx(), "now", date_now)?)?;
    host.set("timeZone", Func::from(|ctx: Ctx| engine::state(&ctx).system().time_zone()))?;
    host.set("block", Func::from(block))?;
    host.set("request", Func::from(request))?;
    host.set("postTask", Func::from(post_task))?;
    host.set("write", Func::from(write))?;
    host.set("logThrough", Func::from(console::log_through))?;
    host.set("place", Func::from(place))?;
    host.set("builtin", Func::from(|ctx: Ctx<'js>, name: String| modules::builtin(&ctx, &name)))?;
    let unsupported =
        |ctx: Ctx<'js>, what: Value<'js>| engine::unsupported_error(&ctx, &value::text(&what)?);
    host.set("unsupported", Func::from(unsupported))?;
    let script = if state.is_browser() { "timers_browser" } else { "timers" };
    host.prop("timers", Accessor::new_get(move |ctx: Ctx<'js>| find(&ctx, script)))?;
    [
        collation::natives,
        inspect::natives,
        ports::natives,
        process::natives,
        text::natives,
        timers::natives,
        url::natives,
    ]
    .iter()
    .try_for_each(|add| add(host))
}

/// The milliseconds since the program began.
fn now(ctx: Ctx) -> f64 {
    state(&ctx).meter.read().as_nanos() as f64 / 1e6
}

fn date_now(ctx: Ctx) -> f64 {
    let state = state(&ctx);
    (state.options.epoch_ms + state.meter.read().as_millis() as i64) as f64
}

fn block(ctx: Ctx, ms: f64) -> Result<()> {
    engine::block(&ctx, Duration::from_micros((ms * 1000.0) as u64))
}

/// Starts a request that completes after so many turns of the loop.
fn request<'js>(ctx: Ctx<'js>, label: String, turns: u32, done: Function<'js>) -> Result<()> {
    let done = Callback::new(&ctx, done, Vec::new())?;
    embed::request(label, Latency::Turns(turns), move || done.fire());
    Ok(())
}

fn post_task<'js>(ctx: Ctx<'js>, label: String, task: Function<'js>) -> Result<()> {
    let task = Callback::new(&ctx, task, Vec::new())?;
    embed::post_task(label, move || task.fire());
    Ok(())
}

fn write<'js>(ctx: Ctx<'js>, fd: u32, text: Value<'js>) -> Result<()> {
    let stream = if fd == 1 { Stream::Stdout } else { Stream::Stderr };
    engine::print(&ctx, stream, &value::text(&text)?)
}

/// Where the program is: `{ file, line, column, text }`, the last being that line of source.
fn place(ctx: Ctx<'_>) -> Result<Option<Object<'_>>> {
    let Some(here) = state(&ctx).here(&ctx) else { return Ok(None) };
    let place = Object::new(ctx)?;
    place.set("file", here.file)?;
    place.set("line", here.line)?;
    place.set("column", here.column)?;
    place.set("text", here.text)?;
    Ok(Some(place))
}
