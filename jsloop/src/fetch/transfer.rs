//! One wait on the network, for the headers or for the body, that an abort can cut short.

use std::cell::Cell;
use std::fmt::Display;
use std::rc::Rc;

use crate::error::Error;
use crate::event_loop::{current, with_owner};
use crate::events::AbortSignal;
use crate::os::thread;
use crate::position::Caller;
use crate::promise::{Promise, Resolver};

#[derive(Clone)]
pub(super) struct Transfer {
    pub url: String,
    pub signal: Option<AbortSignal>,
    pub at: Caller,
}

impl Transfer {
    /// Does `wait` on a new thread, and fulfils the promise with what `finish` makes of its result.
    #[track_caller]
    pub fn run<R: Send + 'static, T: Clone + 'static>(
        self,
        doing: &'static str,
        wait: impl FnOnce() -> Result<R, ureq::Error> + Send + 'static,
        finish: impl FnOnce(R) -> T + 'static,
    ) -> Promise<T> {
        let (core, signal, at) = (current(), self.signal.clone(), self.at);
        if let Some(reason) = signal.as_ref().and_then(AbortSignal::reason) {
            return Promise::reject(reason);
        }
        core.spans.name_next(|| format!("{doing} {}", self.url));
        let (promise, resolver) = Promise::with_resolvers();
        let listener = Rc::new(Cell::new(None));
        let listening = Rc::clone(&listener);
        let settle = move |resolver: &Resolver<T>, result| {
            if let (Some(signal), Some(listener)) = (&self.signal, listening.take()) {
                signal.remove_event_listener(listener);
            }
            match result {
                Ok(value) => resolver.resolve(finish(value)),
                Err(cause) => resolver.reject(self.failure(doing, cause)),
            }
        };
        let start = |work| thread::Builder::new().name("jsloop-fetch".into()).spawn(work).map(drop);
        let key = core.on_thread(at, 1, start, wait, resolver.clone(), settle);
        let owner = core.id;
        listener.set(signal.map(|signal| {
            signal.on_abort(move |reason| {
                with_owner(owner, |core| core.cancel_request(key));
                resolver.reject(reason);
            })
        }));
        promise
    }

    pub fn error(&self, doing: &str, cause: impl Display) -> Error {
        Error::at(self.at.into(), format!("cannot {doing} {}: {cause}", self.url))
    }

    fn failure(&self, doing: &str, cause: ureq::Error) -> Error {
        match cause {
            ureq::Error::Io(cause) => self.error(doing, &cause).with_source(cause),
            ureq::Error::Timeout(_) => {
                self.error(doing, "the request timed out").named("TimeoutError")
            }
            cause => self.error(doing, cause),
        }
    }
}
