//! The function under an attribute, as a script for the loop.

use std::any::Any;
use std::cell::RefCell;
use std::fmt::{self, Debug};
use std::panic::Location;
use std::rc::Rc;

use crate::completion::Never;
use crate::error::Error;
use crate::event_loop::driving::EventLoop;
use crate::position::Caller;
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
    body: Box<dyn FnOnce() -> Result<(), Error>>,
    /// What the function returned, once it has.
    returned: Returned,
    is_async: bool,
}

impl Script {
    /// The function is the script, and its `Err` is a throw.
    #[track_caller]
    pub fn plain<R: MainResult + 'static>(function: impl FnOnce() -> R + 'static) -> Script {
        let (returned, finish) = recorder(Location::caller());
        Script { body: Box::new(move || finish(function())), returned, is_async: false }
    }

    /// The script calls this async function, and its `Err` is an unhandled rejection.
    #[track_caller]
    pub fn calling(future: impl Future<Output: MainResult> + 'static) -> Script {
        let at = Location::caller();
        let (returned, finish) = recorder(at);
        let body = Box::new(move || {
            spawn_at(async move { finish(future.await) }, "main", at);
            Ok(())
        });
        Script { body, returned, is_async: true }
    }
}

impl Debug for Script {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Script")
    }
}

type Returned = Rc<RefCell<Option<Result<(), Error>>>>;

fn recorder<R: MainResult + 'static>(
    at: Caller,
) -> (Returned, impl FnOnce(R) -> Result<(), Error>) {
    let returned = Returned::default();
    let record = Rc::clone(&returned);
    (returned, move |result: R| record.borrow_mut().insert(result.into_throw(at)).clone())
}

/// How a script's run went.
pub(super) struct Report {
    pub result: Result<(), Error>,
    pub returned: Option<Result<(), Error>>,
    pub is_unfinished: bool,
    pub code: i32,
}

pub(super) fn run(event_loop: EventLoop, script: Script, at: Caller) -> Report {
    let result = event_loop.run_at(at, script.body);
    let returned = script.returned.take();
    let is_unfinished = script.is_async && returned.is_none() && !event_loop.has_ended();
    Report { result, returned, is_unfinished, code: event_loop.exit_code() }
}
