//! What a wake does, and how the loop knows whether one can still come.

use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::loan::Loan;
use crate::error::Error;
use crate::event_loop::{Core, current, with_current};
use crate::key::Key;
use crate::memory::{BoxedFuture, loan_of};
use crate::spans::{Kind, Polling};
use crate::task::table::Waking;
use crate::task::waker::{Held, WakeHandle};

impl Core {
    /// Queues one microtask to poll the function, however often it is woken before then.
    pub(crate) fn wake(&self, key: Key) {
        if let Some(woken) = &mut *self.tasks.woken_now.borrow_mut() {
            return woken.push(key);
        }
        if self.tasks.with_waking(key, |waking| std::mem::replace(&mut waking.is_woken, true))
            != Some(false)
        {
            return;
        }
        self.spans.wake(key.serial as u32);
        self.push_microtask(Kind::Wake, self.started_at(key), move || {
            with_current(|core| {
                core.tasks.with_waking(key, |waking| waking.is_woken = false);
                core.resume(key, true);
            });
            Ok(())
        });
    }

    /// The function's real waker, which keeps the loop alive until its last clone is dropped.
    pub(super) fn hold_waker(&self, key: Key) -> Held {
        let make = || Arc::new(WakeHandle::new(key, Arc::clone(&self.mailbox.address)));
        let handle = self.tasks.with_waking(key, |waking| {
            self.tasks.set_held(waking, true);
            Arc::clone(waking.handle.get_or_insert_with(make))
        });
        Held::new(handle.expect("a function that is being polled has not finished"))
    }

    /// A function whose waker somebody holds gets that one again, so that `will_wake` is true.
    pub(super) fn poll_with_own_waker(
        &self,
        own: Held,
        mut future: BoxedFuture,
        span: Polling<'_>,
    ) {
        let (key, own) = (own.key(), Waker::from(own));
        let outer = self.tasks.polled.replace(Some((own.data(), key)));
        self.tasks.begin_poll();
        let answer = future.as_mut().poll(&mut Context::from_waker(&own));
        self.tasks.polled.set(outer);
        span.end(answer.is_ready());
        match answer {
            Poll::Ready(()) => self.remove_function(key),
            Poll::Pending => self.suspend(key, future),
        }
    }

    /// The function that is being polled, if this is the very waker that it was given.
    pub(crate) fn owner_of_waker(&self, waker: &Waker) -> Option<Key> {
        loan_of(waker, self).map(Loan::key).or_else(|| {
            self.tasks.polled.get().filter(|(own, _)| *own == waker.data()).map(|(_, key)| key)
        })
    }

    /// The news may be stale: the function can have handed out a new waker since.
    pub(crate) fn release_waker(&self, key: Key) {
        self.tasks.with_waking(key, |waking| {
            if waking.handle.as_ref().is_some_and(|handle| Arc::strong_count(handle) == 1) {
                self.tasks.set_held(waking, false);
            }
        });
    }

    /// A finished function's waker keeps nothing alive, whoever holds it.
    #[inline(always)]
    pub(super) fn forget_waking(&self, key: Key) {
        if let Some(waking) = self.tasks.waking.borrow_mut().get_mut(key.slot as usize) {
            self.tasks.set_held(waking, false);
            *waking = Waking::default();
        }
    }
}

impl Loan<'_> {
    /// A waker that can outlive the poll.
    pub fn keep(&self) -> Waker {
        // Later polls should be given this one.
        self.may_go_on.set(false);
        self.core.hold_waker(self.key()).into()
    }

    pub fn wake(&self) {
        self.core.wake(self.key());
    }
}

/// A combinator such as `FuturesUnordered` puts its own waker between a promise and the async
/// function. Waking it would cost a second microtask, so whoever it wakes is polled in this one.
pub(crate) fn resumption_through(waker: Waker) -> impl FnOnce() -> Result<(), Error> {
    move || {
        let core = current();
        core.tasks.woken_now.replace(Some(Vec::new()));
        waker.wake();
        core.tasks.woken_now.take().into_iter().flatten().for_each(|key| core.resume(key, false));
        Ok(())
    }
}
