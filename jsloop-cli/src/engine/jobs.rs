//! Hands the engine's promise jobs and rejections to the loop.
//!
//! A job is opaque until it runs. So each handler is tagged as it is attached, and the tag is read
//! when the handler is called.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::pin::pin;
use std::rc::Rc;
use std::task::Waker;

use boa_engine::builtins::promise::{OperationType, Promise, PromiseState};
use boa_engine::context::HostHooks;
use boa_engine::job::{Job, JobCallback, JobExecutor, NativeAsyncJob, PromiseJob};
use boa_engine::object::builtins::{JsFunction, JsPromise};
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use jsloop::embed;

use super::callback::{self, function_name};
use super::delegation::Request;
use super::script::{is_top_level, is_users};
use super::state::{State, Stop, state, touch};
use super::wording::reword;
use crate::options::Limit;
use crate::value::own_value;

#[derive(Default)]
pub struct Jobs {
    /// The loop's keys for rejected promises that have no handler yet.
    rejected: RefCell<HashMap<JsObject, u64>>,
    /// Loading the entry module's imports, which is done before it runs.
    imports: RefCell<Vec<NativeAsyncJob>>,
    /// What the running job is, once it has called a handler and if anyone is watching.
    running: RefCell<Option<Reaction>>,
    /// Whether the running job makes one promise follow another.
    is_adopting: Cell<bool>,
}

#[derive(Trace, Finalize, JsData)]
struct Tag {
    offset: u32,
    /// Whether the meter counts it until it is called.
    is_counted: bool,
    /// If it awaits the answer of the iterator behind a `yield*`, what that was asked.
    #[unsafe_ignore_trace]
    awaited: Option<Request>,
    #[unsafe_ignore_trace]
    watched: Option<Watched>,
}

/// What a tag holds if anyone is watching.
struct Watched {
    reaction: Reaction,
    /// The watcher's number for the handler, until it is called.
    handler: Cell<Option<u32>>,
}

/// The engine drops the handlers for the other outcome as a promise settles. When the collector
/// drops one, its promise never settled.
impl Drop for Watched {
    fn drop(&mut self) {
        if let Some(handler) = self.handler.get().filter(|_| boa_gc::finalizer_safe()) {
            embed::handler_dropped(handler);
        }
    }
}

/// One `then`, `await` or the like.
#[derive(Clone)]
struct Reaction {
    /// As [`embed::describe`] names it.
    kind: &'static str,
    label: String,
}

fn jobs(cx: &Context) -> Rc<Jobs> {
    cx.downcast_job_executor().expect("the engine is built with these jobs")
}

/// Loads what the entry module imports. Built-in modules never have to wait.
pub fn finish_imports(cx: &mut Context) -> JsResult<()> {
    let imports = jobs(cx).imports.take();
    let cx = RefCell::new(cx);
    for import in imports {
        let poll = pin!(import.call(&cx)).poll(&mut std::task::Context::from_waker(Waker::noop()));
        if let std::task::Poll::Ready(result) = poll {
            result?;
        }
    }
    Ok(())
}

/// Notes the promise of the module's top level, whose rejection is an uncaught exception.
pub fn watch_module(evaluation: JsPromise, cx: &mut Context) {
    let state = state(cx);
    // It has been taken for an ordinary promise if it was rejected before it was known.
    let key = jobs(cx).rejected.borrow_mut().remove(&evaluation.clone().into());
    if let (Some(key), PromiseState::Rejected(reason)) = (key, evaluation.state()) {
        embed::handled(key);
        embed::module_failed(callback::throw(&state, reason, None, cx).1);
    }
    state.evaluation.replace(Some(evaluation));
}

impl Jobs {
    fn queue(self: Rc<Self>, job: PromiseJob, cx: &Context) {
        let Ok(state) = touch(cx) else { return };
        let Some(job) = state.delegation.admit(job) else { return };
        let offset = state.offset.get();
        embed::queue_promise_job(move || {
            callback::run(&state, Limit::Jobs, offset, |cx| {
                job.call(cx)?;
                if state.is_watched && self.running.take().is_none() {
                    embed::describe("promise", "pass the result on", state.script.position(offset));
                }
                while let Some(extra) = state.delegation.end_job() {
                    extra.call(cx)?;
                    self.running.take();
                }
                Ok(())
            })
        });
    }

    /// Works out from the source what is attaching `handler` at `offset`.
    fn reaction(&self, handler: &JsFunction, offset: u32, state: &State, cx: &Context) -> Reaction {
        let new = |kind, label| Reaction { kind, label };
        let name = function_name(handler).unwrap_or_default();
        let Some(frame) = cx.stack_trace().find(|frame| is_users(frame)) else {
            // The engine is carrying on with what the running job began.
            let running = self.running.borrow();
            let (kind, label) = running.as_ref().map_or(("promise", ""), |it| (it.kind, &it.label));
            return new(kind, if kind == "await" { label.to_owned() } else { String::new() });
        };
        let Some(call) = state.script.facts.call_at(offset) else {
            let function = frame.code_block().name().to_std_string_lossy();
            let is_top = is_top_level(&function);
            return new("await", if is_top { "the module".to_owned() } else { function });
        };
        match call.callee.rsplit('.').next() {
            Some("then") => new("then", name),
            Some("catch") => new("catch", name),
            Some("finally") => new("finally", name),
            Some("all" | "allSettled" | "race" | "any") => new("combinator", call.callee.clone()),
            _ => new("promise", format!("inside {}", call.callee)),
        }
    }
}

impl JobExecutor for Jobs {
    fn enqueue_job(self: Rc<Self>, job: Job, cx: &mut Context) {
        match job {
            Job::PromiseJob(job) => self.queue(job, cx),
            Job::AsyncJob(import) => self.imports.borrow_mut().push(import),
            // The language lets a host never run finalizers.
            Job::FinalizationRegistryCleanupJob(_) => {}
            _ => drop(state(cx).stop(Stop::Fault("Atomics.waitAsync is not supported".to_owned()))),
        }
    }

    fn run_jobs(self: Rc<Self>, _: &mut Context) -> JsResult<()> {
        Ok(())
    }
}

impl HostHooks for Jobs {
    fn make_job_callback(&self, handler: JsFunction, cx: &mut Context) -> JobCallback {
        let state = state(cx);
        let call = state.script.current_call(cx).filter(|_| state.awaiting.get() == 0);
        let offset = call.unwrap_or(state.offset.get());
        let name =
            own_value(&handler, "name").and_then(|name| name.as_string()).unwrap_or_default();
        let is_counted = self.is_adopting.get() || name.is_empty() && state.awaiting.get() > 0;
        let mut awaited = None;
        // An await's handlers have no name, unlike the `then` of a thenable that comes before them.
        if name.is_empty() {
            state.awaiting.update(|handlers| handlers.saturating_sub(1));
            awaited = state.delegation.take_request();
        }
        if is_counted {
            state.meter.begin_waiting();
        }
        let watched = (state.is_watched && state.stopped().is_none()).then(|| {
            state.arrive(offset, false, cx);
            let reaction = self.reaction(&handler, offset, &state, cx);
            let position = state.script.position(offset);
            let number = embed::handler_attached(reaction.kind, &reaction.label, position);
            Watched { reaction, handler: Some(number).into() }
        });
        JobCallback::new(handler, Tag { offset, is_counted, awaited, watched })
    }

    fn call_job_callback(
        &self,
        job: &JobCallback,
        this: &JsValue,
        args: &[JsValue],
        cx: &mut Context,
    ) -> JsResult<JsValue> {
        let mut replaced = None;
        if let Some(tag) = job.host_defined().downcast_ref::<Tag>() {
            if tag.is_counted && args.len() == 1 {
                state(cx).meter.end_waiting();
            }
            state(cx).offset.set(tag.offset);
            // A reaction is given one value; a thenable's `then` is given two functions.
            if let [outcome] = args {
                reword(outcome, cx);
                replaced = state(cx).delegation.resume(job.callback(), tag.awaited, outcome, cx);
            }
            if let Some(Watched { reaction, handler }) = &tag.watched {
                let mut reaction = reaction.clone();
                if args.len() == 2 {
                    (reaction.kind, reaction.label) = ("adopt", String::new());
                }
                handler.take().into_iter().for_each(embed::handler_called);
                embed::describe(
                    reaction.kind,
                    &reaction.label,
                    state(cx).script.position(tag.offset),
                );
                self.running.replace(Some(reaction));
            }
        }
        self.is_adopting.set(args.len() == 2 && this.is_promise());
        let args = replaced.as_ref().map_or(args, std::slice::from_ref);
        let result = job.callback().call(this, args, cx);
        self.is_adopting.set(false);
        result
    }

    fn promise_rejection_tracker(
        &self,
        promise: &JsObject<Promise>,
        operation: OperationType,
        cx: &mut Context,
    ) {
        let Ok(state) = touch(cx) else { return };
        let promise = promise.clone().upcast();
        if operation == OperationType::Handle {
            if let Some(key) = self.rejected.borrow_mut().remove(&promise) {
                embed::handled(key);
                state.forget_unless_reported(key);
            }
        } else if let Some(reason) = JsValue::from(promise.clone())
            .as_promise()
            .and_then(|it| it.state().as_rejected().cloned())
        {
            if state.evaluation.borrow().clone().map(JsObject::from).as_ref() == Some(&promise) {
                return embed::module_failed(callback::throw(&state, reason, None, cx).1);
            }
            let (key, error) = callback::throw(&state, reason, Some(promise.clone()), cx);
            self.rejected.borrow_mut().insert(promise, key);
            embed::rejected(key, error);
        }
    }
}
