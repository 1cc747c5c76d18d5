//! Values that were thrown, and where they came from.
//!
//! The loop decides what an uncaught error does, but cannot hold a JavaScript value. So the value
//! stays here, and the loop's [`Error`] carries a key to it.

use std::cell::{Cell, RefCell};

use jsloop::Error;
use jsloop::embed::{self, Position};
use rquickjs::{Ctx, Exception, Result, Value};
use rustc_hash::FxHashMap;

use super::state::{State, Stop, state};
use crate::program::Place;
use crate::rewrite::Site;
use crate::runner::Failure;
use crate::value::{self, Kept, restore};
use crate::wording;

/// A value that was thrown, or that a promise rejected with.
#[derive(Clone)]
pub struct Thrown {
    pub value: Kept<Value<'static>>,
    pub promise: Option<Kept<Value<'static>>>,
    /// The `throw` statement, or else where the program was last seen.
    position: Option<Position>,
    /// Whether the program has heard of this rejection, and so may hear that it was handled.
    is_reported: bool,
}

impl Thrown {
    pub fn value<'js>(&self, ctx: &Ctx<'js>) -> Value<'js> {
        restore(ctx, &self.value)
    }

    /// The promise that rejected, or `undefined`.
    pub fn promise<'js>(&self, ctx: &Ctx<'js>) -> Value<'js> {
        self.promise.as_ref().map_or_else(|| value::undefined(ctx), |kept| restore(ctx, kept))
    }
}

#[derive(Default)]
struct Throws {
    by_key: RefCell<FxHashMap<u64, Thrown>>,
    keys_used: Cell<u64>,
    /// The latest `throw` statement and its value.
    latest: RefCell<Option<(Site, Kept<Value<'static>>)>>,
    /// The latest error about a file that could not be found or compiled, and the place at fault.
    load_error: RefCell<Option<(Position, Kept<Value<'static>>)>>,
    /// The first error that said that jsloop lacks something.
    unsupported: RefCell<Option<Kept<Value<'static>>>>,
    /// The first uncaught error that a browser carried on after.
    survived: RefCell<Option<Failure>>,
}

/// What `slot` knows about `value`, if that is the value in it.
fn about<T: Copy>(slot: &RefCell<Option<(T, Kept<Value<'static>>)>>, value: &Value) -> Option<T> {
    let slot = slot.borrow();
    let (known, kept) = slot.as_ref()?;
    restore(value.ctx(), kept).same_value(value).then_some(*known)
}

fn keep(value: &Value) -> Kept<Value<'static>> {
    Kept::save(value.ctx(), value.clone())
}

/// Throws an error which says that `what` is real, but not here.
pub fn unsupported(ctx: &Ctx, what: &str) -> rquickjs::Error {
    unsupported_error(ctx, what).map_or_else(|error| error, |error| ctx.throw(error))
}

/// Makes that error. Even if it is caught the run ends in failure, since a program that goes on
/// without `what` prints an order that looks right and may not be.
pub fn unsupported_error<'js>(ctx: &Ctx<'js>, what: &str) -> Result<Value<'js>> {
    let class: rquickjs::function::Constructor = state(ctx).error_class(ctx, "Error")?;
    let error: rquickjs::Object = class.construct((format!("jsloop does not support {what}"),))?;
    value::define(&error, "code", "ERR_JSLOOP_UNSUPPORTED")?;
    state(ctx).part::<Throws>().unsupported.borrow_mut().get_or_insert_with(|| keep(&error));
    Ok(error.into_value())
}

impl State {
    /// The language's own class of errors, whatever the program has done to its global.
    pub(super) fn error_class<'js, T: rquickjs::FromJs<'js>>(
        &self,
        ctx: &Ctx<'js>,
        name: &str,
    ) -> Result<T> {
        let _ = match name {
            "SyntaxError" => Exception::throw_syntax(ctx, ""),
            _ => Exception::throw_message(ctx, ""),
        };
        ctx.catch().get::<rquickjs::Object>()?.get("constructor")
    }

    pub(super) fn note_throw(&self, site: Site, value: &Value) {
        self.part::<Throws>().latest.replace(Some((site, keep(value))));
    }

    pub(super) fn note_load_error(&self, position: Position, error: &Value) {
        self.part::<Throws>().load_error.replace(Some((position, keep(error))));
    }

    pub fn is_load_error(&self, value: &Value) -> bool {
        about(&self.part::<Throws>().load_error, value).is_some()
    }

    /// The first error that said that jsloop lacks something.
    pub fn first_unsupported<'js>(&self, ctx: &Ctx<'js>) -> Option<Value<'js>> {
        self.part::<Throws>().unsupported.borrow().as_ref().map(|kept| restore(ctx, kept))
    }

    /// A browser has printed the uncaught `error`, and would now carry on.
    pub fn survive<'js>(&self, ctx: &Ctx<'js>, error: &Value<'js>) {
        let throws = self.part::<Throws>();
        if throws.unsupported.borrow().is_some() {
            self.halt(ctx, Stop::Unsupported);
        } else if throws.survived.borrow().is_none() {
            throws.survived.replace(Some(Failure::uncaught(error, self.origin(ctx, error))));
        }
    }

    pub fn first_survived(&self) -> Option<Failure> {
        self.part::<Throws>().survived.borrow().clone()
    }

    /// Keeps `value`, and gives the key and the error by which the loop will know it.
    pub(super) fn keep_thrown(&self, value: &Value, promise: Option<&Value>) -> (u64, Error) {
        let throws = self.part::<Throws>();
        let position = self.throw_statement(value).or(self.last_position());
        let (promise, key) = (promise.map(keep), throws.keys_used.get());
        throws.keys_used.set(key + 1);
        let thrown = Thrown { value: keep(value), promise, position, is_reported: false };
        throws.by_key.borrow_mut().insert(key, thrown);
        (key, embed::thrown(key, value::summary(value)))
    }

    pub(super) fn forget_unless_reported(&self, key: u64) {
        let throws = self.part::<Throws>();
        let mut by_key = throws.by_key.borrow_mut();
        if by_key.get(&key).is_some_and(|thrown| !thrown.is_reported) {
            by_key.remove(&key);
        }
    }

    /// The JavaScript value behind an error that the loop is reporting.
    pub fn report(&self, error: &Error) -> Thrown {
        let throws = self.part::<Throws>();
        let mut by_key = throws.by_key.borrow_mut();
        if let Some(thrown) = embed::key_of(error).and_then(|key| by_key.get_mut(&key)) {
            thrown.is_reported = true;
            return thrown.clone();
        }
        let value = self.with(|ctx| {
            keep(&value::string(ctx, error.message()).unwrap_or_else(|_| value::undefined(ctx)))
        });
        Thrown { value, promise: None, position: None, is_reported: true }
    }

    fn throw_statement(&self, value: &Value) -> Option<Position> {
        let site = about(&self.part::<Throws>().latest, value)?;
        Some(self.position(&self.scripts.place(site)))
    }

    /// Where an error object was made.
    fn made_at<'js>(&self, ctx: &Ctx<'js>, error: &Value<'js>) -> Option<Position> {
        about(&self.part::<Throws>().load_error, error)
            .or_else(|| wording::origin(ctx, error).map(|place| self.position(&place)))
    }

    /// If memory has run out, `thrown` is all that still knows where: the stack is gone.
    pub(super) fn blame_for_memory<'js>(&self, ctx: &Ctx<'js>, thrown: &Value<'js>) {
        if self.heap.is_over() && self.is_running() {
            self.made_at(ctx, thrown).into_iter().for_each(|position| self.arrive(position));
        }
    }

    /// Where `value` was made, or else thrown.
    pub fn origin<'js>(&self, ctx: &Ctx<'js>, value: &Value<'js>) -> Option<Place> {
        let position = self.made_at(ctx, value).or_else(|| self.throw_statement(value));
        position.or(self.last_position()).map(|position| self.place(position))
    }

    /// The place that Node shows for an uncaught error: the `throw`, but for a rejection where the
    /// error was made.
    pub fn blame(&self, ctx: &Ctx, thrown: &Thrown) -> Option<Place> {
        let value = thrown.value(ctx);
        let statement = self.throw_statement(&value).filter(|_| thrown.promise.is_none());
        let position = statement.or_else(|| self.made_at(ctx, &value)).or(thrown.position);
        position.map(|position| self.place(position))
    }
}
