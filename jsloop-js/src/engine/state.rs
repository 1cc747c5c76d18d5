//! What the probes and the host functions of one run share.

use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use jsloop::{Error, Host, Position, embed};
use rquickjs::{Context, Ctx, Exception, Result, Runtime};
use rustc_hash::FxHashMap;

use super::heap::{Counted, Heap};
use super::limits::Budget;
use super::meter::Meter;
use super::source::Files;
use super::{jobs, raw};
use crate::options::{Limit, Options};
use crate::program::{Place, Program};
use crate::rewrite::{Scripts, Site};
use crate::system::System;
use crate::wording;

thread_local! {
    /// A thread runs one loop at a time, and so one program.
    static CURRENT: RefCell<Option<Rc<State>>> = const { RefCell::new(None) };
}

/// Why no more of the program may run.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// `process.exit()`.
    Exit,
    Limit(Limit),
    /// The limit on steps, in a loop whose text gives it no way out.
    Spinning,
    /// The limit on real time, most of which went on one callback's steps, one drain's jobs, or tasks.
    OutOfTime {
        spent_on: Limit,
    },
    /// The program waits for something that can never happen.
    Stuck(String),
    /// The program cannot be run at all.
    Refused(String),
    /// A page has used something that jsloop lacks.
    Unsupported,
    /// The engine gave up.
    Fault(String),
}

/// The position that the program was last seen at.
#[derive(Clone, Copy)]
enum Seen {
    Nowhere,
    /// Most sites are passed without anyone asking where they are.
    Site(Site),
    At(Position),
}

pub struct State {
    pub program: Program,
    pub options: Options,
    pub host: Host,
    pub scripts: Rc<Scripts>,
    pub meter: Meter,
    pub random: RefCell<fastrand::Rng>,
    pub is_watched: bool,
    pub(super) budget: Budget,
    pub heap: Rc<Heap>,
    pub(super) files: Files,
    pub(super) jobs: jobs::Jobs,
    seen: Cell<Seen>,
    touches: Cell<u64>,
    stop: RefCell<Option<(Stop, Option<Position>)>>,
    has_exited: Cell<bool>,
    has_ended: Cell<bool>,
    parts: RefCell<FxHashMap<TypeId, Rc<dyn Any>>>,
    // These come last, since every value above must be dropped before its runtime.
    observer: OnceCell<Context>,
    context: Context,
}

/// One program's engine. Work queued on the loop holds its values, so it must outlive the loop.
pub struct Engine {
    pub state: Rc<State>,
}

impl Engine {
    pub fn new(program: &Program, options: &Options, host: Host) -> Result<Self> {
        let heap = Rc::new(Heap::new(options.limits.memory));
        let runtime = Runtime::new_with_alloc(Counted(heap.clone()))?;
        let is_watched = embed::watch::is_watched();
        let state = Rc::new(State {
            program: program.clone(),
            options: options.clone(),
            host,
            scripts: Rc::new(Scripts::new(is_watched)),
            meter: Meter::new(options.clock),
            random: RefCell::new(fastrand::Rng::with_seed(options.seed)),
            is_watched,
            budget: Budget::new(&options.limits),
            heap,
            files: Files::default(),
            jobs: jobs::Jobs::default(),
            seen: Cell::new(Seen::Nowhere),
            touches: Cell::default(),
            stop: RefCell::default(),
            has_exited: Cell::default(),
            has_ended: Cell::default(),
            parts: RefCell::default(),
            observer: OnceCell::new(),
            context: Context::full(&runtime)?,
        });
        runtime.set_host_promise_rejection_tracker(Some(Box::new(jobs::track_rejection)));
        runtime.set_interrupt_handler(Some(Box::new(|| {
            let state = current();
            state.with(|ctx| state.interrupt(ctx))
        })));
        CURRENT.set(Some(state.clone()));
        Ok(Self { state })
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // A part may hold the state, which would then never be freed.
        drop(self.state.parts.take());
        CURRENT.take();
    }
}

pub(super) fn current() -> Rc<State> {
    CURRENT.with_borrow(Option::clone).expect("JavaScript runs only while its engine lives")
}

/// The state of the run that a context belongs to.
pub fn state(_: &Ctx) -> Rc<State> {
    current()
}

/// Call this before each use of the loop. It brings the loop's clock and position up to date, and
/// throws if the program has been stopped.
pub fn touch(ctx: &Ctx) -> Result<Rc<State>> {
    /// Finding the position takes microseconds, and an unwatched run needs it only for messages.
    /// So after this many times it is only sampled.
    const ALWAYS_LOCATED: u64 = 1000;
    const SAMPLED_ONE_IN: u64 = 101;
    let state = current();
    state.check(ctx)?;
    if state.has_ended.get() {
        return Err(Exception::throw_message(ctx, "the event loop has ended"));
    }
    state.meter.pay();
    let touches = state.touches.replace(state.touches.get() + 1);
    let must_look = match state.has_probes() {
        true => crate::watch::wake_probes(ctx),
        false => touches < ALWAYS_LOCATED || touches.is_multiple_of(SAMPLED_ONE_IN),
    };
    if must_look {
        state.locate(ctx).into_iter().for_each(|position| state.arrive(position));
    }
    Ok(state)
}

impl State {
    /// A feature's own state for this run, which is made when it is first asked for.
    pub fn part<T: Default + 'static>(&self) -> Rc<T> {
        let known = self.parts.borrow().get(&TypeId::of::<T>()).cloned();
        let part = known.unwrap_or_else(|| {
            let part: Rc<dyn Any> = Rc::new(T::default());
            self.parts.borrow_mut().insert(TypeId::of::<T>(), part.clone());
            part
        });
        part.downcast().expect("a part is kept under its own type")
    }

    pub fn is_browser(&self) -> bool {
        self.host == Host::Browser
    }

    pub fn system(&self) -> &dyn System {
        &*self.options.system
    }

    pub fn runtime(&self) -> &Runtime {
        self.context.runtime()
    }

    /// Calls `work` with the context. To run the program's code, use `callback` instead.
    pub fn with<T>(&self, work: impl for<'js> FnOnce(&Ctx<'js>) -> T) -> T {
        raw::with(&self.context, work)
    }

    /// A second context of the same runtime, which the program can neither see nor change.
    pub fn observer(&self) -> &Context {
        let new = || Context::custom::<()>(self.runtime()).expect("a context needs little memory");
        self.observer.get_or_init(new)
    }

    /// The engine's own account of the call stack, with a line for each function, built-in or not.
    pub fn backtrace(&self) -> String {
        let stack = |observer: &Ctx| Exception::from_message(observer.clone(), "").ok()?.stack();
        raw::with(self.observer(), stack).unwrap_or_default()
    }

    /// Notes that the program has passed `site`.
    pub fn pass(&self, site: Site) {
        self.seen.set(Seen::Site(site));
    }

    /// Tells the loop that the program is at `position`.
    pub fn arrive(&self, position: Position) {
        // Paid first, so that the time is shown against the code that took it.
        self.meter.pay();
        self.seen.set(Seen::At(position));
        embed::watch::set_position(position);
    }

    /// Where the program was last seen.
    pub fn last_position(&self) -> Option<Position> {
        match self.seen.get() {
            Seen::Nowhere => None,
            Seen::Site(site) => Some(self.position(&self.scripts.place(site))),
            Seen::At(position) => Some(position),
        }
    }

    /// Where the innermost of the program's functions has got to, if one is running.
    fn locate(&self, ctx: &Ctx) -> Option<Position> {
        wording::stack(ctx).first().map(|frame| self.position(&frame.place))
    }

    /// Where the program is, or else where it was last seen.
    pub fn here(&self, ctx: &Ctx) -> Option<Place> {
        self.locate(ctx).or(self.last_position()).map(|position| self.place(position))
    }

    /// Ends the program. Return the error, which passes every `catch` and `finally`.
    pub fn stop(&self, ctx: &Ctx, why: Stop) -> rquickjs::Error {
        self.halt(ctx, why);
        self.unwind(ctx)
    }

    /// Ends the program, for a caller that cannot throw. The next check will.
    pub(super) fn halt(&self, ctx: &Ctx, why: Stop) {
        if self.is_stopped() {
            return;
        }
        // It is recorded first, since looking at the stack may interrupt the engine again.
        self.stop.replace(Some((why.clone(), None)));
        let position = self.locate(ctx).or(self.last_position());
        self.stop.replace(Some((why.clone(), position)));
        self.meter.pay();
        // An exit waits until the stack has unwound, since its listeners need the engine.
        if why == Stop::Exit {
            self.has_exited.set(true);
        } else if !self.has_ended.get() {
            if let Some(sentence) = crate::runner::limit_sentence(&why, &self.options.limits) {
                embed::watch::stopped(&sentence);
            }
            embed::halt(Error::new("jsloop stopped the program"));
        }
    }

    /// The engine turns even an uncatchable error into a rejection in places, such as a promise's
    /// executor. So every check throws another, until the stack is empty.
    pub(super) fn unwind(&self, ctx: &Ctx) -> rquickjs::Error {
        match Exception::from_message(ctx.clone(), "jsloop stopped the program") {
            Ok(error) => {
                raw::make_uncatchable(error.as_value());
                error.throw()
            }
            Err(out_of_memory) => out_of_memory,
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.borrow().is_some()
    }

    /// Whether each step is being reported. That ends if the trace fills up.
    pub fn has_probes(&self) -> bool {
        self.is_watched && embed::watch::wants_steps()
    }

    /// Whether the loop is there to be told what the program does.
    pub fn is_running(&self) -> bool {
        !self.is_stopped() && !self.has_ended.get()
    }

    /// Whether `process.exit()` has just unwound the stack. If so, code may run again, for the sake
    /// of the `exit` listeners.
    pub(super) fn take_exit(&self) -> bool {
        self.stop.borrow_mut().take_if(|(why, _)| *why == Stop::Exit).is_some()
    }

    /// Node's status for a program that ends with `code`: its own, if the top level still waits.
    pub fn exit_status(&self, code: i32) -> i32 {
        if code == 0 && self.has_unsettled_top_level() { jobs::UNSETTLED_AWAIT } else { code }
    }

    pub fn has_unsettled_top_level(&self) -> bool {
        !self.has_exited.get() && !self.is_browser() && self.with(jobs::is_module_pending)
    }

    /// Notes that the loop has ended, and says why and where if the program was stopped. Code may
    /// still run, to describe an error or the page, but it cannot use the loop.
    pub fn end(&self) -> Option<(Stop, Option<Place>)> {
        self.has_ended.set(true);
        self.meter.close();
        self.budget.start(self.system().elapsed());
        self.stop.take().map(|(why, position)| (why, position.map(|position| self.place(position))))
    }
}
