//! Each promise: what made it, and how it settles.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use jsloop::Position;
use jsloop::embed::watch::{self, Maker, PromiseKey};
use rquickjs::promise::{PromiseHookType, PromiseState};
use rquickjs::{Ctx, Value};
use rustc_hash::FxHashMap;

use super::caller::{Caller, Script};
use super::jobs::combinator;
use super::{Watched, watched};
use crate::engine::raw;
use crate::value;

/// What has been reported about a promise.
#[derive(Clone)]
pub struct Known {
    pub key: PromiseKey,
    pub maker: Maker,
    pub call: Rc<str>,
    pub at: Position,
}

/// What the engine's next promise will be, when the watcher is the one who asks for it.
pub enum Expected {
    Made(Maker, &'static str, Position),
    /// It is the watcher's own, and is not reported.
    Unseen,
}

#[derive(Default)]
pub struct Promises {
    /// Under its address, until another promise is made there.
    known: RefCell<FxHashMap<u64, Known>>,
    count: Cell<PromiseKey>,
    expected: Cell<Option<Expected>>,
    /// The address of the newest.
    newest: Cell<u64>,
    /// The result of the latest call of `Promise.all` or its kin.
    combined: Cell<Option<PromiseKey>>,
}

fn address(promise: &Value) -> Option<u64> {
    promise.as_promise().map(|promise| raw::address(promise))
}

/// How many classes stand between `promise` and `Promise`.
fn subclasses(promise: &Value) -> usize {
    /// The promise itself, `Promise.prototype` and `Object.prototype`.
    const PLAIN_CHAIN: usize = 3;
    promise.as_object().map_or(0, |it| value::chain(it).count().saturating_sub(PLAIN_CHAIN))
}

/// The engine calls this as a promise is made or fulfilled, and around a call of a thenable's `then`.
pub fn hear_of<'js>(ctx: &Ctx<'js>, event: PromiseHookType, promise: &Value<'js>) {
    let Some(run) = watched(ctx) else { return };
    super::wake_probes(ctx);
    match event {
        PromiseHookType::Init => run.made(promise),
        PromiseHookType::Resolve => run.settled(promise),
        PromiseHookType::Before => run.starts_to_follow(promise),
        PromiseHookType::After => drop(run.follows(0)),
    }
}

/// Reports the outcome of `promise`, if it has one.
pub fn settled(promise: &Value) {
    watched(promise.ctx()).inspect(|run| run.settled(promise));
}

/// Does `work`, whose first promise is not the program's.
pub fn unseen<T>(ctx: &Ctx, work: impl FnOnce() -> T) -> T {
    match watched(ctx) {
        Some(run) => run.expecting(Expected::Unseen, work),
        None => work(),
    }
}

impl<'js> Watched<'_, 'js> {
    pub(super) fn expecting<T>(&self, expected: Expected, work: impl FnOnce() -> T) -> T {
        self.watcher.promises.expected.set(Some(expected));
        let result = work();
        self.watcher.promises.expected.take();
        result
    }

    fn made(&self, promise: &Value) {
        let (promises, Some(address)) = (&self.watcher.promises, address(promise)) else { return };
        let mut is_combined = false;
        let (maker, call, at) = match promises.expected.take() {
            Some(Expected::Unseen) => return drop(promises.known.borrow_mut().remove(&address)),
            Some(Expected::Made(maker, call, at)) => (maker, call.into(), at),
            None => {
                let subclasses = subclasses(promise);
                let caller = self.caller_beyond(subclasses);
                let built_ins = caller.built_ins.iter().map(String::as_str);
                let makers: Vec<&str> = built_ins.filter(|name| *name != "Promise").collect();
                is_combined = makers.first().is_some_and(|name| combinator(name).is_some());
                match self.call_shown(&caller, &makers, subclasses > 0) {
                    Some(call) => (Maker::Call, call.into(), self.position()),
                    None => (Maker::Internal, self.callee(), self.position()),
                }
            }
        };
        promises.count.update(|count| count + 1);
        let known = Known { key: promises.count.get(), maker, call, at };
        watch::promise_made(known.key, maker, &known.call, at);
        if is_combined {
            promises.combined.set(Some(known.key));
        }
        promises.known.borrow_mut().insert(address, known);
        promises.newest.set(address);
        self.mark();
    }

    /// What the program called, if it is making a promise with one of the functions of `Promise`.
    /// `makers` are the built-ins at work, apart from the constructor.
    fn call_shown(&self, caller: &Caller, makers: &[&str], is_subclass: bool) -> Option<String> {
        match makers {
            _ if caller.script != Script::Shown => None,
            // A combinator wraps an input that is not a promise.
            ["resolve", outer, ..] if combinator(outer).is_some() => None,
            [name, ..] if !is_subclass && (MAKERS.contains(name) || combinator(name).is_some()) => {
                Some(format!("Promise.{name}"))
            }
            // A subclass comes through this constructor, whatever the program called.
            _ if caller.built_ins.first()? == "Promise" => Some(match &*self.callee() {
                "" | "super" => "new Promise".to_owned(),
                method if method.contains('.') => method.to_owned(),
                class => format!("new {class}"),
            }),
            // An async function's promise is known for what it is once the body starts.
            _ => None,
        }
    }

    pub(super) fn known(&self, promise: &Value) -> Option<Known> {
        self.watcher.promises.known.borrow().get(&address(promise)?).cloned()
    }

    /// The key of `promise`, or 0 for any other value.
    pub(super) fn key(&self, promise: &Value) -> PromiseKey {
        self.known(promise).map_or(0, |known| known.key)
    }

    pub(super) fn newest_key(&self) -> PromiseKey {
        self.watcher.promises.count.get()
    }

    pub(super) fn combined(&self) -> Option<PromiseKey> {
        self.watcher.promises.combined.get()
    }

    /// Corrects the maker of a promise that was taken for an internal one, and gives its key.
    fn reveal_at(&self, address: u64, maker: Maker, call: Option<&str>) -> Option<PromiseKey> {
        let mut all = self.watcher.promises.known.borrow_mut();
        let known = all.get_mut(&address).filter(|known| known.maker == Maker::Internal)?;
        known.maker = maker;
        watch::promise_is(known.key, maker, call.unwrap_or(&known.call), known.at);
        Some(known.key)
    }

    /// The program has `promise` in its hands, so it is the result of a call such as `fetch`.
    pub(super) fn reveal(&self, promise: &Value) {
        address(promise).and_then(|address| self.reveal_at(address, Maker::Call, None));
    }

    pub(super) fn reveal_wrapper(&self, promise: &Value) {
        address(promise).and_then(|address| self.reveal_at(address, Maker::Wrapper, Some("await")));
    }

    /// The body of the async function `name` starts. The engine has just made its promise.
    pub(super) fn reveal_async_function(&self, name: &str) -> PromiseKey {
        let address = self.watcher.promises.newest.get();
        self.reveal_at(address, Maker::AsyncFunction, Some(name)).unwrap_or(0)
    }

    pub(super) fn settled(&self, promise: &Value<'js>) {
        let (Some(known), Some(state)) =
            (self.known(promise), promise.as_promise().map(|it| it.state()))
        else {
            return;
        };
        if state != PromiseState::Pending {
            self.module_may_end(known.key);
            let value = self.preview(&raw::promise_result(promise));
            watch::promise_settled(known.key, state == PromiseState::Rejected, &value);
            self.mark();
        }
    }
}

/// The functions of `Promise` that make one, apart from the combinators.
const MAKERS: [&str; 4] = ["resolve", "reject", "try", "withResolvers"];
