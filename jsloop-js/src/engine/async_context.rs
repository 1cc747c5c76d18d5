//! The value that `AsyncLocalStorage` is built on. Work runs with the value that was current when it
//! was queued or attached to a promise.

use std::cell::RefCell;

use rquickjs::promise::PromiseHookType;
use rquickjs::{Ctx, Object, Result, Value};
use rustc_hash::FxHashMap;

use super::state::{State, state};
use super::{raw, reactions};
use crate::value::{self, Kept, restore};

/// The value at some moment. Most programs never have one.
pub type Snapshot = Option<Kept<Value<'static>>>;

#[derive(Default)]
struct Current(RefCell<Snapshot>);

/// The value when each promise was made, under its address.
#[derive(Default)]
struct OfPromises(RefCell<FxHashMap<u64, Snapshot>>);

pub fn get<'js>(ctx: &Ctx<'js>) -> Value<'js> {
    snapshot(&state(ctx)).map_or_else(|| value::undefined(ctx), |kept| restore(ctx, &kept))
}

pub fn set<'js>(ctx: &Ctx<'js>, value: Value<'js>) -> Result<()> {
    reactions::follow(ctx)?;
    state(ctx).jobs.has_context.set(true);
    resume(&state(ctx), Some(Kept::save(ctx, value)));
    Ok(())
}

pub(super) fn snapshot(state: &State) -> Snapshot {
    if state.jobs.has_context.get() { state.part::<Current>().0.borrow().clone() } else { None }
}

pub(super) fn resume(state: &State, snapshot: Snapshot) {
    if state.jobs.has_context.get() {
        state.part::<Current>().0.replace(snapshot);
    }
}

/// The job that calls a thenable's `then` is queued unseen. It takes the value from the making of the
/// promise that it will settle.
pub(super) fn hear_of(state: &State, event: PromiseHookType, promise: &Object) {
    if !state.jobs.has_context.get() {
        return;
    }
    let (all, address) = (state.part::<OfPromises>(), raw::address(promise));
    match event {
        PromiseHookType::Init => drop(all.0.borrow_mut().insert(address, snapshot(state))),
        PromiseHookType::Before => resume(state, all.0.borrow().get(&address).cloned().flatten()),
        PromiseHookType::Resolve => drop(all.0.borrow_mut().remove(&address)),
        PromiseHookType::After => {}
    }
}
