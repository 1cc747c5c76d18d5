//! The way from the loop into JavaScript, and for a throw, the way back.

use jsloop::Error;
use jsloop::embed::{self, Position};
use rquickjs::function::Rest;
use rquickjs::{Ctx, Function, Result, Value};

use super::async_context::{self, Snapshot};
use super::cost::First;
use super::heap::Waiting;
use super::jobs;
use super::state::{State, Stop, current, state, touch};
use crate::options::Limit;
use crate::value::{self, Kept, restore};

/// What the loop gets back from JavaScript.
type Answer<T> = std::result::Result<T, Error>;

/// Runs `work` with the engine, for a callback that the loop has just started.
pub fn enter<T>(state: &State, work: impl for<'js> FnOnce(&Ctx<'js>) -> Result<T>) -> Answer<T> {
    state.budget.start(state.system().elapsed());
    let answer = state.with(|ctx| {
        if state.is_watched {
            crate::watch::callback_starts(ctx);
        }
        let result = work(ctx).map_err(|error| match error {
            rquickjs::Error::Exception => Ok(ctx.catch()),
            fault => Err(fault),
        });
        finish(state, ctx, result)
    });
    state.budget.finish(state.system().elapsed());
    if state.take_exit() {
        embed::exit(jsloop::process::exit_code());
    }
    answer
}

/// Brings the loop up to date with what a callback did. Its error is a value or the engine's fault.
fn finish<'js, T>(
    state: &State,
    ctx: &Ctx<'js>,
    result: std::result::Result<T, Result<Value<'js>>>,
) -> Answer<T> {
    if let Err(Err(fault)) = &result {
        state.halt(ctx, Stop::Fault(fault.to_string()));
    }
    if let Err(Ok(thrown)) = &result {
        state.blame_for_memory(ctx, thrown);
    }
    state.check_memory(ctx);
    state.meter.pay();
    if state.is_watched {
        crate::watch::callback_ends(ctx);
    }
    if !state.is_stopped() {
        jobs::ask_for_a_microtask(state, ctx);
    }
    match result {
        Ok(value) if !state.is_stopped() => Ok(value),
        Err(Ok(thrown)) if !state.is_stopped() => Err(throw(ctx, thrown)),
        _ => Err(Error::new("jsloop stopped the program")),
    }
}

/// Where, and in what asynchronous context, a callback was queued.
#[derive(Clone)]
pub struct Origin {
    position: Option<Position>,
    context: Snapshot,
    _counted: Waiting,
}

impl Origin {
    pub fn here(ctx: &Ctx) -> Result<Self> {
        let state = touch(ctx)?;
        Ok(Self {
            position: state.last_position(),
            context: async_context::snapshot(&state),
            _counted: Waiting::new(&state.heap),
        })
    }
}

/// As [`enter`], counting the callback against `limit`: the tasks or the jobs.
pub fn run<T>(
    state: &State,
    origin: &Origin,
    limit: Limit,
    work: impl for<'js> FnOnce(&Ctx<'js>) -> Result<T>,
) -> Answer<T> {
    enter(state, |ctx| {
        state.meter.callback();
        if limit == Limit::Jobs {
            state.meter.first_use(First::Tick);
        }
        origin.position.into_iter().for_each(|position| state.arrive(position));
        // A browser carries its context along promises, but not into a new task.
        async_context::resume(state, origin.context.clone().filter(|_| !state.is_browser()));
        state.within(ctx, state.budget.callback(limit))?;
        work(ctx)
    })
}

/// Runs a task in which the host fires an event. `start` may return an iterator of functions, one
/// for each listener, since a browser runs microtasks after each and the stack must be empty then.
pub fn fire(
    state: &State,
    origin: &Origin,
    start: impl for<'js> FnOnce(&Ctx<'js>) -> Result<Value<'js>>,
) -> Answer<()> {
    let steps = run(state, origin, Limit::Tasks, |ctx| {
        Ok(start(ctx)?.into_object().map(|steps| Kept::save(ctx, steps)))
    })?;
    let Some(steps) = steps else { return Ok(()) };
    let next_listener = |ctx: &Ctx| {
        let step = value::call_method(&steps.clone().restore(ctx)?, "next", ())?;
        let listener: Value = step.get::<rquickjs::Object>()?.get("value")?;
        listener.as_function().map(|listener| listener.call::<_, ()>(())).transpose()
    };
    while enter(state, next_listener)?.is_some() {
        embed::between_listeners()?;
    }
    Ok(())
}

/// A function of the program that the loop will call.
#[derive(Clone)]
pub struct Callback {
    function: Kept<Function<'static>>,
    args: Vec<Kept<Value<'static>>>,
    origin: Origin,
}

impl Callback {
    /// This also gives the function's name to the next work that is queued.
    pub fn new<'js>(
        ctx: &Ctx<'js>,
        function: Function<'js>,
        args: Vec<Value<'js>>,
    ) -> Result<Self> {
        let origin = Origin::here(ctx)?;
        name_after(ctx, &function);
        Ok(Self {
            function: Kept::save(ctx, function),
            args: args.into_iter().map(|arg| Kept::save(ctx, arg)).collect(),
            origin,
        })
    }

    /// Calls it, as one of the tasks or one of the jobs.
    pub fn call(&self, limit: Limit) -> Answer<()> {
        run(&current(), &self.origin, limit, |ctx| self.apply(ctx).map(drop))
    }

    /// Calls it as a task that may return listeners: see [`fire`].
    pub fn fire(&self) -> Answer<()> {
        fire(&current(), &self.origin, |ctx| self.apply(ctx))
    }

    fn apply<'js>(&self, ctx: &Ctx<'js>) -> Result<Value<'js>> {
        let args = self.args.iter().map(|arg| restore(ctx, arg)).collect();
        self.function.clone().restore(ctx)?.call((Rest::<Value>(args),))
    }
}

/// Gives the next work queued the name of `function`, if it has one and anyone is watching.
pub fn name_after(ctx: &Ctx, function: &Value) {
    if state(ctx).is_watched
        && let Some(name) = value::function_name(function)
    {
        embed::watch::name_next(name);
    }
}

/// Keeps `value`, and gives the error by which the loop will know it.
pub fn throw(ctx: &Ctx, value: Value) -> Error {
    state(ctx).keep_thrown(&value, None).1
}
