//! Where does an async `yield*` part ways with V8, and how is it brought back?
//!
//! In two places, both after `return()` is called on the outer generator:
//!
//! - Once the inner iterator is done, the engine awaits its value, which V8 does not. That one job
//!   is run on the spot instead of being queued, and is handed the value as it was.
//! - If the argument of `return()` rejects, the language calls the inner iterator's `throw`, and V8
//!   calls its `next`.
//!
//! `host/js/delegate.js` stands in for the inner iterator, and says here what it was asked.

use std::cell::{Cell, RefCell};

use boa_engine::builtins::iterable::create_iter_result_object;
use boa_engine::job::PromiseJob;
use boa_engine::native_function::NativeFunctionObject;
use boa_engine::{Context, JsObject, JsValue};

use super::frames::depth;
use crate::value::own_value;

/// What the inner iterator was asked to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Request {
    Step,
    Return,
}

#[derive(Default)]
pub struct Delegation {
    /// The request whose answer the engine is about to await.
    asked: Cell<Option<Request>>,
    /// Whether the running job resumes an `await` of anything but such an answer.
    resumes_other_await: Cell<bool>,
    extra: RefCell<Extra>,
}

/// The job that V8 does not have, with the value that it must be given.
#[derive(Default)]
enum Extra {
    #[default]
    None,
    Expected(JsValue),
    Held(PromiseJob, JsValue),
    Running(JsValue),
}

impl Delegation {
    pub fn note(&self, request: Request) {
        self.asked.set(Some(request));
    }

    /// Whether the stand-in is being asked for `throw` because the argument of `return()` rejected.
    /// Then an `await` has just resumed the generator, and no code stands between the two.
    pub fn has_failed_return(&self, cx: &Context) -> bool {
        self.resumes_other_await.get() && depth(cx) == 2
    }

    /// The request whose answer the `await` that is attaching a handler waits for, if any.
    pub(super) fn take_request(&self) -> Option<Request> {
        self.asked.take()
    }

    /// Notes that `handler` is about to be called with `outcome`, and gives what it must get instead.
    pub(super) fn resume(
        &self,
        handler: &JsObject,
        awaited: Option<Request>,
        outcome: &JsValue,
        cx: &mut Context,
    ) -> Option<JsValue> {
        self.resumes_other_await.set(awaited.is_none() && handler.is::<NativeFunctionObject>());
        if let Extra::Running(value) = self.extra.take() {
            return Some(value);
        }
        let answer = outcome.as_object().filter(|_| awaited == Some(Request::Return))?;
        own_value(&answer, "done").filter(JsValue::to_boolean)?;
        self.extra.replace(Extra::Expected(own_value(&answer, "value").unwrap_or_default()));
        Some(create_iter_result_object(JsValue::undefined(), true, cx))
    }

    /// Gives `job` back, unless it is the extra one.
    pub(super) fn admit(&self, job: PromiseJob) -> Option<PromiseJob> {
        let mut extra = self.extra.borrow_mut();
        let Extra::Expected(value) = &*extra else { return Some(job) };
        *extra = Extra::Held(job, value.clone());
        None
    }

    /// Call this after each job. It gives the extra one, if that is to run now.
    pub(super) fn end_job(&self) -> Option<PromiseJob> {
        self.resumes_other_await.set(false);
        let Extra::Held(job, value) = self.extra.take() else { return None };
        self.extra.replace(Extra::Running(value));
        Some(job)
    }
}
