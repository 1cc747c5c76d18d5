//! When is an async function polled?
//!
//! | Because | Its poll is |
//! |---|---|
//! | it was called | part of the caller |
//! | a promise that it awaits has settled | that promise's reaction |
//! | its waker was woken on the loop's thread | a new microtask |
//! | its waker was woken elsewhere | a microtask after a poll-phase task |
//!
//! This file has the first two, and `waking.rs` the others.

use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll};

use super::loan::{Identity, Loan};
use crate::error::Error;
use crate::key::Key;
use crate::position::Caller;
use crate::raw::{BoxedFuture, lend};
use crate::spans::{Polling, is_watched, may_be_watched};
use crate::state::{Core, with_current};
use crate::store::arena::fill;

impl Core {
    /// Runs a function that has just been called, up to its first suspension.
    #[inline(always)]
    pub(crate) fn first_poll<R>(
        &self,
        name: &'static str,
        at: Caller,
        poll: impl FnOnce(&mut Context<'_>) -> Poll<R>,
    ) -> (Poll<R>, Identity) {
        let (identity, span) = if is_watched() {
            let key = self.add_function(at);
            self.spans.spawn(key.serial as u32, name, at);
            (Identity::Known(key), self.poll_span(key))
        } else {
            (Identity::CalledAt(at), Polling::UNWATCHED)
        };
        let loan = Loan::new(self, identity, false);
        let answer = lend(
            &loan,
            #[inline(always)]
            |waker| poll(&mut Context::from_waker(waker)),
        );
        span.end(answer.is_ready());
        (answer, loan.end())
    }

    /// Enters the function in the table, unless it is there already.
    #[inline(always)]
    pub(crate) fn key_of(&self, identity: Identity) -> Key {
        match identity {
            Identity::Known(key) => key,
            Identity::CalledAt(at) => self.add_function(at),
        }
    }

    #[inline(never)]
    pub(crate) fn add_function(&self, at: Caller) -> Key {
        let mut table = self.tasks.table.borrow_mut();
        let (key, function) = table.claim();
        function.started_at = Some(at);
        key
    }

    #[cold]
    fn poll_span(&self, key: Key) -> Polling<'_> {
        self.spans.poll(key.serial as u32, self.started_at(key))
    }

    #[inline(always)]
    pub(crate) fn suspend(&self, key: Key, future: BoxedFuture) {
        let function = &mut self.tasks.table.borrow_mut()[key.slot];
        function.awaits_at = self.tasks.awaits_at.take();
        fill(&mut function.future, future);
    }

    /// Polls a function, unless it has finished meanwhile. If that is all that a microtask does, it
    /// `may_go_on` into the next.
    #[inline(always)]
    pub(crate) fn resume(&self, key: Key, may_go_on: bool) {
        if may_be_watched() || self.tasks.held.get() > 0 {
            return self.resume_in_full(key, may_go_on);
        }
        self.with_future(
            key,
            #[inline(always)]
            |future| self.poll_on_loan(key, may_go_on, future),
        );
    }

    #[inline(never)]
    fn resume_in_full(&self, key: Key, may_go_on: bool) {
        self.with_future(key, |future| {
            let span = if is_watched() { self.poll_span(key) } else { Polling::UNWATCHED };
            let answer = match self.tasks.held_waker(key) {
                Some(own) => self.poll_with_own_waker(own, future),
                None => self.poll_on_loan(key, may_go_on, future),
            };
            span.end(answer.is_ready());
            answer
        });
    }

    /// The future is out of the table while it is polled, since it may call other functions.
    #[inline(always)]
    fn with_future(
        &self,
        key: Key,
        poll: impl FnOnce(Pin<&mut dyn Future<Output = ()>>) -> Poll<()>,
    ) {
        let future =
            self.tasks.table.borrow_mut().get_mut(key).and_then(|function| function.future.take());
        let Some(mut future) = future else { return };
        match poll(future.as_mut()) {
            Poll::Ready(()) => self.remove_function(key),
            Poll::Pending => self.suspend(key, future),
        }
    }

    #[inline(always)]
    fn poll_on_loan(
        &self,
        key: Key,
        may_go_on: bool,
        mut future: Pin<&mut dyn Future<Output = ()>>,
    ) -> Poll<()> {
        let loan = Loan::new(self, Identity::Known(key), may_go_on);
        let answer = lend(
            &loan,
            #[inline(always)]
            |waker| {
                let context = &mut Context::from_waker(waker);
                loop {
                    let answer = future.as_mut().poll(context);
                    if !loan.go_on() || answer.is_ready() {
                        break answer;
                    }
                }
            },
        );
        loan.end();
        answer
    }

    /// For a function whose future is not in the table.
    #[inline(always)]
    pub(crate) fn remove_function(&self, key: Key) {
        self.tasks.table.borrow_mut().release(key.slot);
        self.tasks.awaits_at.set(None);
        self.forget_waking(key);
    }

    /// Drops a function that may still be suspended.
    pub(crate) fn drop_function(&self, key: Key) {
        let future =
            self.tasks.table.borrow_mut().get_mut(key).map(|function| function.future.take());
        if future.is_some() {
            self.remove_function(key);
        }
    }

    pub(crate) fn started_at(&self, key: Key) -> Caller {
        let mut table = self.tasks.table.borrow_mut();
        table.get_mut(key).and_then(|function| function.started_at).unwrap_or(Location::caller())
    }
}

/// The microtask in which an `await` resumes. It holds a key and not a waker, which is why a
/// pending promise keeps no loop alive.
#[inline(always)]
pub(crate) fn resumption(key: Key) -> impl FnOnce() -> Result<(), Error> {
    move || {
        with_current(
            #[inline(always)]
            |core| core.resume(key, true),
        );
        Ok(())
    }
}
