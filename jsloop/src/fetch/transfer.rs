//! One wait on the network, for the headers or for the body, that an abort can cut short.

use std::cell::Cell;
use std::fmt::Display;
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::connection;
use crate::error::Error;
use crate::event_loop::{current, with_owner};
use crate::events::AbortSignal;
use crate::os::thread;
use crate::position::Caller;
use crate::promise::Promise;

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
        wait: impl FnOnce() -> io::Result<R> + Send + 'static,
        finish: impl FnOnce(R) -> T + 'static,
    ) -> Promise<T> {
        let (core, signal, at) = (current(), self.signal.clone(), self.at);
        if let Some(reason) = self.abort_reason() {
            return Promise::reject(reason);
        }
        core.spans.name_next(|| format!("{doing} {}", self.url));
        let (promise, resolver) = Promise::with_resolvers();
        let listener = Rc::new(Cell::new(None));
        let listening = Rc::clone(&listener);
        let on_time = resolver.clone();
        let on_done = move |result| {
            if let (Some(signal), Some(listener)) = (&self.signal, listening.take()) {
                signal.remove_event_listener(listener);
            }
            match result {
                Ok(value) => on_time.resolve(finish(value)),
                Err(cause) => on_time.reject(self.failure(doing, cause)),
            }
            Ok(())
        };
        let is_aborted = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_aborted);
        let wait = move || {
            connection::hang_up_on(flag);
            wait()
        };
        let start = |work| thread::Builder::new().name("jsloop-fetch".into()).spawn(work).map(drop);
        let key = match core.io.requests.on_thread(at, 1, start, wait, on_done) {
            Ok(key) => key,
            Err(error) => {
                resolver.reject(error);
                return promise;
            }
        };
        let owner = core.id;
        listener.set(signal.map(|signal| {
            signal.on_abort(move |reason| {
                is_aborted.store(true, Ordering::Relaxed);
                with_owner(owner, |core| drop(core.io.requests.remove(key)));
                resolver.reject(reason);
            })
        }));
        promise
    }

    pub fn error(&self, doing: &str, cause: impl Display) -> Error {
        Error::at(self.at.into(), format!("cannot {doing} {}: {cause}", self.url))
    }

    pub fn abort_reason(&self) -> Option<Error> {
        self.signal.as_ref()?.reason()
    }

    pub fn failure(&self, doing: &str, cause: io::Error) -> Error {
        let name = if cause.kind() == io::ErrorKind::TimedOut { "TimeoutError" } else { "Error" };
        self.error(doing, &cause).named(name).with_source(cause)
    }
}
