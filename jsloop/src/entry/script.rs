//! The function under an attribute, as a script for the loop.

use std::any::{Any, type_name};
use std::fmt::{self, Debug};
use std::future::poll_fn;
use std::panic::Location;
use std::pin::pin;
use std::rc::Rc;

use crate::completion::Never;
use crate::error::Error;
use crate::event_loop::driving::EventLoop;
use crate::event_loop::testing::Body;
use crate::position::Caller;
use crate::spans::function_name;
use crate::task::spawn_at;

/// What `main` and tests may return.
#[diagnostic::on_unimplemented(
    message = "`main` and tests cannot return `{Self}`",
    note = "return `()`, or a `Result<(), E>` where `E: Debug`"
)]
pub trait MainResult {
    /// The throw that it stands for, made `at` this line unless it is an [`Error`] already.
    fn into_throw(self, at: &'static Location<'static>) -> Result<(), Error>;
}

#[diagnostic::do_not_recommend]
impl MainResult for () {
    fn into_throw(self, _: Caller) -> Result<(), Error> {
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl MainResult for Never {
    fn into_throw(self, _: Caller) -> Result<(), Error> {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<E: Debug + 'static> MainResult for Result<(), E> {
    fn into_throw(self, at: Caller) -> Result<(), Error> {
        self.map_err(|error| {
            let own = Error::inside(&error as &dyn Any).cloned();
            own.unwrap_or_else(|| Error::at(at.into(), format!("{error:?}")))
        })
    }
}

/// The function under the attribute, as a script.
pub struct Script {
    call: Box<dyn FnOnce() -> Result<(), Error>>,
    pub(super) body: Rc<Body>,
}

impl Script {
    /// The function is the script, and its `Err` is a throw.
    #[track_caller]
    pub fn plain<R: MainResult + 'static>(function: impl FnOnce() -> R + 'static) -> Script {
        let body = Body::new(Location::caller());
        let own = Rc::clone(&body);
        Script { call: Box::new(move || finish(&own, function())), body }
    }

    /// The script calls this async function, and its `Err` is an unhandled rejection.
    #[track_caller]
    pub fn calling<F: Future<Output: MainResult> + 'static>(future: F) -> Script {
        let at = Location::caller();
        let body = Body::new(at);
        let own = Rc::clone(&body);
        let function = async move {
            let mut future = pin!(future);
            let counted = poll_fn(|context| {
                own.steps.update(|steps| steps + 1);
                future.as_mut().poll(context)
            });
            finish(&own, counted.await)
        };
        let call = move || {
            let name = Some(type_name::<F>()).filter(|name| function_name(name).is_some());
            spawn_at(function, name.unwrap_or("main"), at);
            Ok(())
        };
        Script { call: Box::new(call), body }
    }
}

impl Debug for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Script")
    }
}

fn finish(body: &Body, result: impl MainResult) -> Result<(), Error> {
    body.steps.update(|steps| steps + 1);
    let result = result.into_throw(body.at);
    body.returned.get_or_init(|| result).clone()
}

/// How a script's run went.
pub(super) struct Report {
    pub result: Result<(), Error>,
    pub returned: Option<Result<(), Error>>,
    pub is_unfinished: bool,
    pub code: i32,
}

pub(super) fn run(event_loop: EventLoop, script: Script, at: Caller) -> Report {
    let result = event_loop.run_at(at, script.call);
    let returned = script.body.returned.get().cloned();
    let is_unfinished = returned.is_none() && !event_loop.has_ended();
    Report { result, returned, is_unfinished, code: event_loop.exit_code() }
}
