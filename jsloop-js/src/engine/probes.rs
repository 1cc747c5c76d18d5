//! The functions that a rewritten program calls as it goes, in every run. `rewrite` shows where,
//! and `watch` has those that only a watched run calls.

use std::time::Duration;

use rquickjs::function::Func;
use rquickjs::{Ctx, Object, Result, Value};

use super::state::{Stop, state};
use super::{cost, reactions};
use crate::options::STEPS_PER_SPIN;
use crate::rewrite::{BATCH, Site};

/// The limit on steps is there to bound real time, of which these take very little.
const ARITHMETIC_TURNS_PER_STEP: f64 = 8.0;

pub fn new<'js>(ctx: &Ctx<'js>) -> Result<Object<'js>> {
    let probes = Object::new_proto(ctx.clone(), None)?;
    probes.set("turns", Func::from(turns))?;
    probes.set("spins", Func::from(spins))?;
    probes.set("calls", Func::from(calls))?;
    probes.set("arithmetic", Func::from(arithmetic))?;
    probes.set("skipped", Func::from(skipped))?;
    probes.set("thrown", Func::from(thrown))?;
    reactions::add_probes(&probes)?;
    if state(ctx).is_watched {
        crate::watch::add_probes(&probes)?;
    }
    Ok(probes)
}

/// The code at `site` has taken `time`, and as many `steps`.
fn ran(ctx: &Ctx, site: Site, time: Duration, steps: u64) -> Result<()> {
    let state = state(ctx);
    state.pass(site);
    state.meter.charge(time);
    state.within(ctx, state.budget.steps(steps))
}

fn turns(ctx: Ctx, site: Site) -> Result<()> {
    ran(&ctx, site, cost::LOOP_TURN * BATCH, BATCH.into())
}

/// As [`turns`], for a loop that has no way out.
fn spins(ctx: Ctx, site: Site) -> Result<()> {
    ran(&ctx, site, cost::LOOP_TURN * BATCH, 0)?;
    let state = state(&ctx);
    let spent = state.budget.steps(u64::from(BATCH) * STEPS_PER_SPIN);
    spent.map_err(|_| state.stop(&ctx, Stop::Spinning))
}

fn calls(ctx: Ctx, site: Site) -> Result<()> {
    ran(&ctx, site, cost::CALL * BATCH, BATCH.into())
}

/// A loop of arithmetic has made `turns` outside the engine.
fn arithmetic(ctx: Ctx, site: Site, turns: f64) -> Result<()> {
    state(&ctx).check_time(&ctx);
    ran(&ctx, site, cost::LOOP_TURN.mul_f64(turns), (turns / ARITHMETIC_TURNS_PER_STEP) as u64)
}

/// The `turns` of an empty loop were not made at all, but their time must pass.
fn skipped(ctx: Ctx, site: Site, turns: f64) -> Result<()> {
    const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
    let time = Duration::try_from_secs_f64(turns * cost::LOOP_TURN.as_secs_f64()).ok();
    let time = time.filter(|time| *time < CENTURY);
    ran(&ctx, site, Duration::ZERO, if time.is_some() { 1 } else { u64::MAX })?;
    state(&ctx).meter.wait(time.unwrap_or_default());
    Ok(())
}

fn thrown<'js>(ctx: Ctx<'js>, site: Site, value: Value<'js>) -> Value<'js> {
    state(&ctx).note_throw(site, &value);
    value
}
