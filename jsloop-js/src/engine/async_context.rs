//! The value that `AsyncLocalStorage` is built on. Work runs with the value that was current when it
//! was queued or attached to a promise.

use std::cell::RefCell;

use rquickjs::{Ctx, Result, Value};

use super::reactions;
use super::state::{State, state};
use crate::value::{self, Kept, restore};

/// The value at some moment. Most programs never have one.
pub type Snapshot = Option<Kept<Value<'static>>>;

#[derive(Default)]
struct Current(RefCell<Snapshot>);

pub fn get<'js>(ctx: &Ctx<'js>) -> Value<'js> {
    snapshot(&state(ctx)).map_or_else(|| value::undefined(ctx), |kept| restore(ctx, &kept))
}

pub fn set<'js>(ctx: &Ctx<'js>, value: Value<'js>) -> Result<()> {
    reactions::follow(ctx)?;
    resume(&state(ctx), Some(Kept::save(ctx, value)));
    Ok(())
}

pub(super) fn snapshot(state: &State) -> Snapshot {
    if state.jobs.is_following.get() { state.part::<Current>().0.borrow().clone() } else { None }
}

pub(super) fn resume(state: &State, snapshot: Snapshot) {
    if state.jobs.is_following.get() {
        state.part::<Current>().0.replace(snapshot);
    }
}
