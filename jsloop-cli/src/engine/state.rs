//! What the probes and the host functions of one run share.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::{Rc, Weak};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use jsloop::embed;

use super::delegation::Delegation;
use super::frames::Frames;
use super::meter::Meter;
use super::script::Script;
use crate::options::{Limit, Options};
use crate::program::Program;

/// Past this much native stack, a call throws a `RangeError`.
pub(super) const USABLE_STACK_BYTES: usize = 768 << 20;

/// Why no more of the program may run.
#[derive(Clone, Debug, PartialEq)]
pub enum Stop {
    /// `process.exit()`.
    Exit,
    Limit(Limit),
    /// Only an open `MessagePort` is left, for which Node would wait for ever.
    OpenPort,
    /// The engine gave up, with this message.
    Fault(String),
}

/// A value that was thrown or that a promise rejected with. The loop knows it by a key.
#[derive(Clone, Default)]
pub struct Thrown {
    pub value: JsValue,
    pub promise: Option<JsObject>,
    /// The `throw` statement, or the call that rejected.
    pub offset: Option<u32>,
    /// Whether the program has heard of this rejection, and so may hear that it was handled.
    pub reported: bool,
}

pub struct State {
    pub program: Program,
    pub script: Script,
    pub options: Options,
    pub meter: Rc<Meter>,
    pub random: RefCell<fastrand::Rng>,
    /// The byte of the source that ran last, as far as is known.
    pub offset: Cell<u32>,
    /// The promise of an ES module's top level.
    pub evaluation: RefCell<Option<JsPromise>>,
    pub delegation: Delegation,
    /// The texts that `eval` and `Function` were given, oldest first.
    pub(super) evaluated: RefCell<Vec<Rc<Script>>>,
    pub(super) context: Weak<RefCell<Context>>,
    pub(super) frames: RefCell<Frames>,
    pub(super) is_watched: bool,
    /// The latest `throw` statement and its value.
    pub(super) last_throw: RefCell<Option<(u32, JsValue)>>,
    /// How many of its two handlers the `await` at `offset` has yet to attach.
    pub(super) awaiting: Cell<u8>,
    stop: RefCell<Option<Stop>>,
    has_exited: Cell<bool>,
    thrown: RefCell<HashMap<u64, Thrown>>,
    keys_used: Cell<u64>,
    stack_base: usize,
}

pub fn state(cx: &Context) -> Rc<State> {
    cx.get_data::<Rc<State>>().expect("an engine is given its state when it is built").clone()
}

/// Call this before each use of the loop. It brings the loop's clock, position and call stack up to
/// date, and throws if the program has been stopped.
pub fn touch(cx: &Context) -> JsResult<Rc<State>> {
    let state = state(cx);
    state.check()?;
    let current = state.script.current_call(cx);
    state.arrive(current.unwrap_or(state.offset.get()), false, cx);
    Ok(state)
}

fn stack_address() -> usize {
    let marker = 0_u8;
    std::hint::black_box(&raw const marker).addr()
}

impl State {
    pub(super) fn new(
        program: &Program,
        script: Script,
        options: &Options,
        meter: Rc<Meter>,
        context: Weak<RefCell<Context>>,
    ) -> Self {
        Self {
            program: program.clone(),
            has_exited: Cell::new(false),
            script,
            options: options.clone(),
            meter,
            random: RefCell::new(fastrand::Rng::with_seed(options.seed)),
            offset: Cell::new(0),
            evaluation: RefCell::default(),
            delegation: Delegation::default(),
            evaluated: RefCell::default(),
            context,
            frames: RefCell::default(),
            is_watched: embed::is_watched(),
            last_throw: RefCell::default(),
            awaiting: Cell::default(),
            stop: RefCell::default(),
            thrown: RefCell::default(),
            keys_used: Cell::default(),
            stack_base: stack_address(),
        }
    }

    pub fn is_browser(&self) -> bool {
        self.options.host == jsloop::Host::Browser
    }

    pub(super) fn is_out_of_stack(&self) -> bool {
        self.stack_base.abs_diff(stack_address()) > USABLE_STACK_BYTES
    }

    /// Notes that the program has reached `offset`, perhaps at the start of a call.
    pub(super) fn arrive(&self, offset: u32, is_call: bool, cx: &Context) {
        // Paid first, so that the time is shown against the code that took it.
        self.meter.pay();
        self.offset.set(offset);
        let position = self.script.position(offset);
        embed::set_position(position);
        if self.is_watched {
            self.frames.borrow_mut().update(&self.script, position, is_call, cx);
        }
    }

    /// Ends the program. The engine has no error that safely passes every `catch`, so this returns
    /// an ordinary one, and every probe and host function throws another until the stack is empty.
    pub fn stop(&self, why: Stop) -> JsError {
        if self.stop.borrow().is_none() {
            self.meter.pay();
            // An exit waits until the stack has unwound, since its listeners need the engine.
            if why == Stop::Exit {
                self.has_exited.set(true);
            } else {
                embed::halt(jsloop::Error::new("jsloop stopped the program"));
            }
            self.stop.replace(Some(why));
        }
        JsError::from_opaque(JsValue::undefined())
    }

    pub fn stopped(&self) -> Option<Stop> {
        self.stop.borrow().clone()
    }

    /// Node's status for a program that ends of its own accord with `code`, if its top level is
    /// still waiting.
    pub fn unsettled_status(&self, code: i32) -> Option<i32> {
        const UNSETTLED_AWAIT: i32 = 13;
        let evaluation = self.evaluation.borrow();
        let is_waiting = matches!(evaluation.as_ref()?.state(), PromiseState::Pending);
        (is_waiting && !self.has_exited.get() && [0, UNSETTLED_AWAIT].contains(&code))
            .then_some(UNSETTLED_AWAIT)
    }

    pub fn check(&self) -> JsResult<()> {
        self.stopped().map_or(Ok(()), |why| Err(self.stop(why)))
    }

    /// Whether `process.exit()` has just unwound the stack. If so, code may run again, for the sake
    /// of the `exit` listeners.
    pub(super) fn take_exit(&self) -> bool {
        self.stop.borrow_mut().take_if(|why| *why == Stop::Exit).is_some()
    }

    /// As [`stop`](Self::stop), once the loop has ended.
    pub fn record(&self, why: Stop) {
        self.stop.replace(Some(why));
    }

    /// Stops the program if the meter's answer was that a limit is reached.
    pub(super) fn within(&self, spent: Result<(), Limit>) -> JsResult<()> {
        self.check()?;
        spent.map_err(|limit| self.stop(Stop::Limit(limit)))
    }

    pub(super) fn keep(&self, thrown: Thrown) -> u64 {
        self.keys_used.update(|keys| keys + 1);
        self.thrown.borrow_mut().insert(self.keys_used.get(), thrown);
        self.keys_used.get()
    }

    pub(super) fn forget_unless_reported(&self, key: u64) {
        let mut thrown = self.thrown.borrow_mut();
        if thrown.get(&key).is_some_and(|thrown| !thrown.reported) {
            thrown.remove(&key);
        }
    }

    /// The JavaScript value behind an error that the loop is reporting.
    pub fn report(&self, error: &jsloop::Error) -> Thrown {
        let mut all = self.thrown.borrow_mut();
        let Some(thrown) = embed::key_of(error).and_then(|key| all.get_mut(&key)) else {
            return Thrown { value: crate::value::string(error.message()), ..Thrown::default() };
        };
        thrown.reported = true;
        thrown.clone()
    }
}
