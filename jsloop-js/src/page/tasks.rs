//! The natives that queue a browser's own kinds of work: frames, posted tasks, idle callbacks and
//! the user's clicks. `js/scheduler.js` checks the arguments and numbers the work.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use jsloop::embed::{self, Position, watch};
use jsloop::scheduler::{self, IdleDeadline, PostedTask, Priority};
use jsloop::{AnimationFrame, Error, Millis};
use rquickjs::function::Func;
use rquickjs::{Ctx, FromJs, Function, Object, Result, Value};
use rustc_hash::FxHashMap;

use crate::engine::callback::{self, Callback, Origin};
use crate::engine::{State, Stop, async_context, jobs, source, state, touch};
use crate::host::invoke;
use crate::options::Click;
use crate::value;

/// The work that is still to run, by the number that the script gave it.
#[derive(Default)]
struct Waiting {
    handles: RefCell<FxHashMap<u32, Handle>>,
    /// What the latest idle callback was told.
    idle_deadline: Cell<Option<IdleDeadline>>,
}

#[derive(Clone, Copy)]
enum Handle {
    Frame(AnimationFrame),
    Task(PostedTask),
}

pub fn natives<'js>(host: &Object<'js>) -> Result<()> {
    let tasks = Object::new(host.ctx().clone())?;
    tasks.set("requestFrame", Func::from(request_frame))?;
    tasks.set("frameTime", Func::from(|| milliseconds(embed::page::frame_time())))?;
    tasks.set("post", Func::from(post))?;
    tasks.set("postContinuation", Func::from(post_continuation))?;
    tasks.set("requestIdle", Func::from(request_idle))?;
    tasks.set("idleTime", Func::from(idle_time))?;
    tasks.set("setPriority", Func::from(set_priority))?;
    tasks.set("cancel", Func::from(cancel))?;
    tasks.set("context", Func::from(|ctx: Ctx<'js>| async_context::get(&ctx)))?;
    let set_context = |ctx: Ctx<'js>, context| async_context::set(&ctx, context);
    tasks.set("setContext", Func::from(set_context))?;
    tasks.set("describeClick", Func::from(describe_click))?;
    let refuse = |ctx: Ctx, why| -> Result<()> { Err(state(&ctx).stop(&ctx, Stop::Refused(why))) };
    tasks.set("refuseClick", Func::from(refuse))?;
    host.set("queueObserverMicrotask", Func::from(queue_observer_microtask))?;
    host.set("tasks", tasks)
}

/// Queues `deliver`, labelled after the observer's `callback`.
fn queue_observer_microtask<'js>(callback: Value<'js>, deliver: Function<'js>) -> Result<()> {
    let label = value::function_name(&callback).unwrap_or_default();
    jobs::queue_host_microtask(callback.ctx(), &label, deliver)
}

/// Queues the clicks of the run's options.
pub fn queue_clicks(state: &Rc<State>) -> std::result::Result<(), Error> {
    for Click { ms, selector } in state.options.clicks.clone() {
        let (state, origin) = (state.clone(), callback::enter(state, Origin::here)?);
        watch::name_next("click");
        scheduler::post_input(Duration::from_millis(ms).saturating_sub(jsloop::now()), move || {
            callback::fire(&state, &origin, |ctx| invoke(ctx, "clicks.byUser", (ms, selector)))
        });
    }
    Ok(())
}

/// Puts the running click at the place where its first listener was added.
fn describe_click(place: Object) -> Result<()> {
    let file = source::interned(&place.get::<_, String>("file")?);
    let at = Position { file, line: place.get("line")?, column: place.get("column")? };
    watch::describe_task(watch::Kind::Input, "click", at);
    Ok(())
}

/// What a script asks to have queued: `{ number, run, shown }`. `run` may return the steps of a
/// dispatch, and the work is labelled after `shown`, the program's own function.
struct Work {
    number: u32,
    callback: Callback,
    waiting: Rc<Waiting>,
}

impl<'js> FromJs<'js> for Work {
    fn from_js(ctx: &Ctx<'js>, work: Value<'js>) -> Result<Self> {
        let work = Object::from_value(work)?;
        let callback =
            Callback::new(ctx, work.get::<_, Function>("run")?.with_name("")?, Vec::new())?;
        callback::name_after(ctx, &work.get("shown")?);
        Ok(Work { number: work.get("number")?, callback, waiting: state(ctx).part() })
    }
}

impl Work {
    fn queue(self, queue: impl FnOnce(Work) -> Handle) {
        let (number, waiting) = (self.number, self.waiting.clone());
        let handle = queue(self);
        waiting.handles.borrow_mut().insert(number, handle);
    }

    fn run(self) -> std::result::Result<(), Error> {
        self.waiting.handles.borrow_mut().remove(&self.number);
        self.callback.fire()
    }
}

fn request_frame(work: Work) {
    work.queue(|work| Handle::Frame(jsloop::request_animation_frame(|| work.run())));
}

fn post(work: Work, name: String, delay: f64) {
    let priority = priority(&name);
    work.queue(|work| Handle::Task(scheduler::post_delayed_task(priority, delay, || work.run())));
}

fn post_continuation(work: Work, name: String) {
    work.queue(|work| Handle::Task(scheduler::post_continuation(priority(&name), || work.run())));
}

fn request_idle(work: Work, timeout: Option<f64>) {
    work.queue(|work| {
        let run = |deadline| {
            work.waiting.idle_deadline.set(Some(deadline));
            work.run()
        };
        Handle::Task(scheduler::request_idle_callback(run, timeout.map(Millis::duration)))
    });
}

/// The milliseconds that the running idle callback has, or nothing if it came by its timeout.
fn idle_time(ctx: Ctx) -> Result<Option<f64>> {
    let deadline = touch(&ctx)?.part::<Waiting>().idle_deadline.get();
    Ok(deadline.filter(|it| !it.did_timeout()).map(|it| milliseconds(it.time_remaining())))
}

fn set_priority(ctx: Ctx, number: u32, name: String) -> Result<()> {
    if let Some(Handle::Task(task)) = touch(&ctx)?.part::<Waiting>().handles.borrow().get(&number) {
        task.set_priority(priority(&name));
    }
    Ok(())
}

fn cancel(ctx: Ctx, number: u32) -> Result<()> {
    let handle = touch(&ctx)?.part::<Waiting>().handles.borrow_mut().remove(&number);
    match handle {
        Some(Handle::Frame(frame)) => jsloop::cancel_animation_frame(frame),
        Some(Handle::Task(task)) => task.cancel(),
        None => {}
    }
    Ok(())
}

fn priority(name: &str) -> Priority {
    match name {
        "user-blocking" => Priority::UserBlocking,
        "background" => Priority::Background,
        _ => Priority::UserVisible,
    }
}

/// To the tenth of a millisecond, as Chromium gives times.
fn milliseconds(time: Duration) -> f64 {
    (time.as_micros() / 100) as f64 / 10.0
}
