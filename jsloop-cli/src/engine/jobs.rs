//! Hands the engine's promise jobs and rejections to the loop.
//!
//! A job is opaque until it runs. So each handler is tagged as it is attached, and the tag is
//! reported when the handler is called.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::pin::pin;
use std::rc::Rc;
use std::task::Waker;

use boa_engine::builtins::promise::{OperationType, Promise};
use boa_engine::context::HostHooks;
use boa_engine::job::{Job, JobCallback, JobExecutor, NativeAsyncJob, PromiseJob};
use boa_engine::object::builtins::JsFunction;
use boa_engine::{Context, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use jsloop::embed;

use super::callback::{self, function_name};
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
    /// The tag of the running job, which handlers attached by the engine itself inherit.
    running: RefCell<Option<Tag>>,
    delegation: RefCell<Delegation>,
    /// How many handlers the engine will attach before those that await a `yield*`'s return.
    handlers_before_return: Cell<Option<u8>>,
}

/// When an async `yield*` is told to return, the engine awaits the result once more than the
/// language says. That one job is run on the spot instead of being queued.
#[derive(Default)]
enum Delegation {
    #[default]
    None,
    ExpectingExtraJob,
    Extra(PromiseJob),
}

#[derive(Clone, Trace, Finalize, JsData)]
struct Tag {
    /// As [`embed::describe`] names it.
    kind: &'static str,
    /// The async function that is waiting, if one is.
    waiter: Option<String>,
    offset: u32,
    ends_delegation: bool,
}

fn jobs(cx: &Context) -> Rc<Jobs> {
    cx.downcast_job_executor().expect("the engine is built with these jobs")
}

/// Notes that the iterator behind an async `yield*` has just been asked to return.
pub fn note_delegate_return(is_async: bool, cx: &Context) {
    // The engine's adapter for a plain iterator attaches a handler of its own first.
    jobs(cx).handlers_before_return.set(Some(u8::from(!is_async)));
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

impl Jobs {
    fn queue(self: Rc<Self>, job: PromiseJob, cx: &Context) {
        let mut delegation = self.delegation.borrow_mut();
        if matches!(*delegation, Delegation::ExpectingExtraJob) {
            *delegation = Delegation::Extra(job);
            return;
        }
        drop(delegation);
        let Ok(state) = touch(cx) else { return };
        let offset = state.offset.get();
        embed::queue_promise_job(move || {
            callback::run(&state, Limit::Jobs, offset, |cx| {
                self.running.take();
                job.call(cx)?;
                match self.delegation.take() {
                    Delegation::Extra(job) => job.call(cx).map(drop),
                    _ => Ok(()),
                }
            })
        });
    }

    fn tag(&self, state: &State, cx: &Context) -> Tag {
        let tag = |kind, waiter, offset| Tag { kind, waiter, offset, ends_delegation: false };
        let Some(frame) = cx.stack_trace().find(|frame| is_users(frame)) else {
            let running = self.running.borrow().clone();
            let inherited = running.map(|it| tag(it.kind, it.waiter.clone(), it.offset));
            return inherited.unwrap_or_else(|| tag("promise", None, state.offset.get()));
        };
        let offset = state.script.reached(frame).unwrap_or(state.offset.get());
        let is_awaiting = state.awaiting.get() > 0;
        let call = state.script.facts.call_at(offset).filter(|_| !is_awaiting);
        match call.and_then(|call| call.callee.rsplit('.').next()) {
            Some("then") => tag("then", None, offset),
            Some("catch") => tag("catch", None, offset),
            Some("finally") => tag("finally", None, offset),
            Some("all" | "allSettled" | "race" | "any") => tag("combinator", None, offset),
            Some(_) => tag("promise", None, offset),
            None => {
                let name =
                    state.is_watched.then(|| frame.code_block().name().to_std_string_lossy());
                let name = name.filter(|name| !name.is_empty() && !is_top_level(name));
                tag("await", name, state.offset.get())
            }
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
        let mut tag = self.tag(&state, cx);
        // Resolving functions and adapters come first; an await's handlers have no name.
        if function_name(&handler).is_none() {
            state.awaiting.update(|handlers| handlers.saturating_sub(1));
            let before = self.handlers_before_return.take();
            tag.ends_delegation = before == Some(0);
            self.handlers_before_return.set(before.and_then(|before| before.checked_sub(1)));
        }
        JobCallback::new(handler, tag)
    }

    fn call_job_callback(
        &self,
        job: &JobCallback,
        this: &JsValue,
        args: &[JsValue],
        cx: &mut Context,
    ) -> JsResult<JsValue> {
        let state = state(cx);
        if let Some(mut tag) = job.host_defined().downcast_ref::<Tag>().cloned() {
            // A reaction is given one value; a thenable's `then` is given two functions.
            if let [outcome] = args {
                reword(outcome, cx);
                let done = outcome.as_object().and_then(|step| own_value(&step, "done"));
                if tag.ends_delegation && done.is_some_and(|done| done.to_boolean()) {
                    self.delegation.replace(Delegation::ExpectingExtraJob);
                }
            } else {
                (tag.kind, tag.waiter) = ("adopt", None);
            }
            state.offset.set(tag.offset);
            if state.is_watched {
                let own_name = function_name(job.callback()).filter(|_| tag.kind != "adopt");
                let label = tag.waiter.clone().or(own_name).unwrap_or_default();
                embed::describe(tag.kind, &label, state.script.position(tag.offset));
            }
            self.running.replace(Some(tag));
        }
        job.callback().call(this, args, cx)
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
            let (key, error) = callback::throw(&state, reason, Some(promise.clone()), cx);
            self.rejected.borrow_mut().insert(promise, key);
            embed::rejected(key, error);
        }
    }
}
