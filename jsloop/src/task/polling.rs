//! When is an async function polled?
//!
//! | Because | Its poll is |
//! |---|---|
//! | it was called | part of the caller |
//! | a promise that it awaits has settled | that promise's reaction |
//! | its waker was woken on the loop's thread | a new microtask |
//! | its waker was woken elsewhere | a microtask after a poll-phase task |
//!
//! The first is in `spawn.rs`, the second is here, and `waking.rs` has the others.

use std::panic::Location;
use std::task::Poll;

use super::loan::{Home, Loan};
use crate::event_loop::{Core, with_current};
use crate::job::Callback;
use crate::key::Key;
use crate::memory::arena::fill;
use crate::memory::{BoxedFuture, lend};
use crate::position::Caller;
use crate::spans::{Polling, may_be_watched};

impl Core {
    /// Enters a function in the table without polling it.
    pub(crate) fn enter_function(
        &self,
        name: &'static str,
        at: Caller,
        future: BoxedFuture,
    ) -> Key {
        let serial = self.tasks.next_serial();
        let key = Key { slot: self.add_function(serial, at), serial };
        self.spans.spawn(serial as u32, name, at);
        self.suspend(key, future);
        key
    }

    /// Polls a function, unless it has finished meanwhile. If that is all that a microtask does, it
    /// `may_go_on` into the next.
    #[inline(always)]
    pub(crate) fn resume(&self, key: Key, may_go_on: bool) {
        let future =
            self.tasks.table.borrow_mut().get_mut(key).and_then(|function| function.future.take());
        let Some(future) = future else { return };
        if may_be_watched() || self.tasks.held.get() > 0 {
            self.resume_in_full(key, future, may_go_on);
        } else {
            let home = Home::Slot(key.slot);
            self.poll_on_loan(key.serial, home, future, may_go_on, Polling::UNWATCHED);
        }
    }

    /// Out of line, for when there may be a span to open or a waker to hand back.
    #[inline(never)]
    fn resume_in_full(&self, key: Key, future: BoxedFuture, may_go_on: bool) {
        let span = self.spans.poll(key.serial as u32, self.started_at(key));
        match self.tasks.held_waker(key) {
            Some(own) => self.poll_with_own_waker(own, future, span),
            None => self.poll_on_loan(key.serial, Home::Slot(key.slot), future, may_go_on, span),
        }
    }

    #[inline(always)]
    fn poll_on_loan(
        &self,
        serial: u64,
        home: Home,
        mut future: BoxedFuture,
        may_go_on: bool,
        span: Polling<'_>,
    ) {
        let mut loan = Loan::new(self, serial, home, may_go_on);
        let answer = lend(
            &loan,
            #[inline(always)]
            |context| loop {
                self.tasks.begin_poll();
                let answer = future.as_mut().poll(context);
                if answer.is_ready() || !loan.go_on() {
                    break answer;
                }
            },
        );
        span.end(answer.is_ready());
        match answer {
            Poll::Ready(()) => loan.finish(),
            Poll::Pending => loan.put_away(future),
        }
    }

    /// Gives a function a slot in the table, which stays empty until it is suspended.
    #[inline(never)]
    pub(super) fn add_function(&self, serial: u64, started_at: Caller) -> u32 {
        let mut table = self.tasks.table.borrow_mut();
        let (slot, function) = table.claim_for(serial);
        function.started_at = Some(started_at);
        slot
    }

    #[inline(always)]
    pub(super) fn suspend(&self, key: Key, future: BoxedFuture) {
        let function = &mut self.tasks.table.borrow_mut()[key.slot];
        function.awaits_at = self.tasks.awaits_at.take();
        fill(&mut function.future, future);
    }

    /// For a function whose future is not in the table.
    #[inline(always)]
    pub(super) fn remove_function(&self, key: Key) {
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
pub(crate) fn resumption(key: Key) -> impl Callback {
    move || {
        with_current(
            #[inline(always)]
            |core| core.resume(key, true),
        );
        Ok(())
    }
}

/// The microtask that holds the rest of a function which nothing else knows of. Its one `await` is
/// over by then, so it may as well take a new serial number.
#[inline(always)]
pub(super) fn continuation(future: BoxedFuture, started_at: Caller) -> impl Callback {
    move || {
        with_current(
            #[inline(always)]
            |core| {
                let serial = core.tasks.next_serial();
                let span = core.spans.poll(serial as u32, started_at);
                core.poll_on_loan(serial, Home::NotYet { started_at }, future, true, span);
            },
        );
        Ok(())
    }
}
