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
use std::task::{Context, Poll, Waker};

use crate::error::Error;
use crate::key::Key;
use crate::position::Caller;
use crate::raw::{BoxedFuture, lend};
use crate::spans::{Kind, Polling, is_watched};
use crate::state::{Core, with_current};
use crate::store::arena::fill;
use crate::store::queue::Ticket;

impl Core {
    /// Enters a function that is about to have its first poll.
    #[inline(always)]
    pub(crate) fn add_function(&self, name: &'static str, at: Caller) -> Key {
        let mut table = self.tasks.table.borrow_mut();
        let (key, function) = table.claim();
        function.started_at = Some(at);
        drop(table);
        self.spans.spawn(key.serial as u32, name, at);
        key
    }

    /// Runs a function up to its next suspension, with a lent waker.
    #[inline(always)]
    pub(crate) fn poll<R>(
        &self,
        key: Key,
        poll: impl FnOnce(&mut Context<'_>) -> Poll<R>,
    ) -> Poll<R> {
        let mut loan = self.loan(key);
        let answer = lend(
            &loan,
            #[inline(always)]
            |waker| self.poll_with(key, waker, poll),
        );
        self.end_loan(&mut loan);
        answer
    }

    #[inline(always)]
    pub(super) fn poll_with<R>(
        &self,
        key: Key,
        waker: &Waker,
        poll: impl FnOnce(&mut Context<'_>) -> Poll<R>,
    ) -> Poll<R> {
        self.tasks.awaits_at.set(None);
        let span = is_watched().then(|| self.poll_span(key));
        let answer = poll(&mut Context::from_waker(waker));
        if let Some(span) = span {
            span.end(answer.is_ready());
        }
        answer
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

    /// A function that has finished meanwhile is left in peace.
    #[inline(never)]
    pub(crate) fn resume(&self, key: Key) {
        self.resume_while(key, || false);
    }

    #[inline(always)]
    fn resume_while(&self, key: Key, again: impl Fn() -> bool) {
        let future =
            self.tasks.table.borrow_mut().get_mut(key).and_then(|function| function.future.take());
        let Some(mut future) = future else { return };
        let answer = loop {
            let answer = match self.tasks.held.get() {
                0 => self.poll(key, |context| future.as_mut().poll(context)),
                _ => self.poll_with_own_waker(key, future.as_mut()),
            };
            if answer.is_ready() || !again() {
                break answer;
            }
        };
        match answer {
            Poll::Ready(()) => self.remove_function(key),
            Poll::Pending => self.suspend(key, future),
        }
    }

    /// Queues the microtask of an `await` on something that has settled, and gives its ticket.
    #[inline(always)]
    pub(crate) fn queue_resumption(&self, key: Key, at: Caller) -> Ticket {
        let ticket = self.microtasks.next_ticket();
        self.tasks.last_queued.set((ticket, key.serial));
        self.push_microtask(Kind::Await, at, resumption(key));
        ticket
    }

    /// Often a function's next `await` is also the next microtask. Taking that off the queue here
    /// changes no order, and saves putting the future away only to fetch it again.
    #[inline(always)]
    fn take_own_resumption(&self, key: Key) -> bool {
        let (ticket, serial) = self.tasks.last_queued.get();
        let is_next = serial == key.serial && self.microtasks.is_next(ticket);
        // A watched job has a span to open, so it must really run. Any other holds only the key.
        is_next
            && !is_watched()
            && self.watchdog.count_job()
            && self.microtasks.pop().map(std::mem::forget).is_some()
    }

    /// For a function whose future is not in the table.
    #[inline(always)]
    pub(crate) fn remove_function(&self, key: Key) {
        self.tasks.table.borrow_mut().release(key.slot);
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
        with_current(|core| core.resume_while(key, || core.take_own_resumption(key)));
        Ok(())
    }
}
