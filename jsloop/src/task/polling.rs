//! When is an async function polled?
//!
//! | Because | Its poll is |
//! |---|---|
//! | it was called | part of the caller |
//! | a promise that it awaits has settled | that promise's reaction |
//! | its waker was woken on the loop's thread | a new microtask |
//! | its waker was woken elsewhere | a microtask after a poll-phase task |

use std::sync::{Arc, Weak};
use std::task::{Context, Poll, Waker};

use crate::position::Caller;
use crate::raw::{BoxedFuture, Job};
use crate::remote::waker::{Lent, Signal, WakeHandle};
use crate::spans::Kind;
use crate::state::{Core, current, try_current};
use crate::store::table::{Key, owner_of};
use crate::store::tasks::{AsyncFunction, Polled};

impl Core {
    #[inline]
    pub(crate) fn start(&self, future: BoxedFuture, name: &'static str, at: Caller) -> Key {
        let function = AsyncFunction {
            future: None,
            started_at: at,
            awaits_at: None,
            held_waker: None,
            is_woken: false,
        };
        let key = self.tasks.table.borrow_mut().insert(function);
        self.spans.spawn(key.serial as u32, name, at);
        self.poll(key, future, at, None);
        key
    }

    #[inline]
    fn resume(&self, key: Key) {
        let mut table = self.tasks.table.borrow_mut();
        let Some(function) = table.get_mut(key) else { return };
        let Some(future) = function.future.take() else { return };
        let (at, own_waker) =
            (function.started_at, function.held_waker.as_ref().and_then(Weak::upgrade));
        drop(table);
        self.poll(key, future, at, own_waker);
    }

    fn poll(
        &self,
        key: Key,
        mut future: BoxedFuture,
        at: Caller,
        own_waker: Option<Arc<WakeHandle>>,
    ) {
        let _poll = self.spans.poll(key.serial as u32, at);
        let poll = match own_waker {
            Some(own) => self.poll_with(key, &mut future, &own.into()),
            None => {
                let lent = self.lend_waker(key);
                let poll = self.poll_with(key, &mut future, &lent.waker);
                self.take_back_waker(key, lent);
                poll
            }
        };
        if poll.is_ready() {
            self.forget_function(key);
        } else if let Some(function) = self.tasks.table.borrow_mut().get_mut(key) {
            function.future = Some(future);
            function.awaits_at = self.tasks.awaits_at.take();
        }
    }

    #[inline]
    fn poll_with(&self, key: Key, future: &mut BoxedFuture, waker: &Waker) -> Poll<()> {
        let outer = self.tasks.polled.replace(Polled { key, waker: waker.data() });
        self.tasks.awaits_at.set(None);
        let poll = future.poll(&mut Context::from_waker(waker));
        self.tasks.polled.set(outer);
        poll
    }

    #[inline]
    pub(crate) fn forget_function(&self, key: Key) {
        let function = self.tasks.table.borrow_mut().remove(key);
        if function.is_some_and(|function| function.held_waker.is_some()) {
            self.tasks.held.update(|held| held - 1);
        }
    }

    pub(crate) fn started_at(&self, key: Key) -> Option<Caller> {
        self.tasks.table.borrow_mut().get_mut(key).map(|function| function.started_at)
    }

    // Being resumed by a promise.

    /// A number, never 0, that is the same for the same waiter.
    #[inline]
    pub(crate) fn identify(&self, waker: &Waker) -> u64 {
        self.owner_of_waker(waker).map_or(waker.data().addr() as u64 | 1 << 63, |key| key.serial)
    }

    /// The microtask in which an `await` resumes.
    #[inline]
    pub(crate) fn resumption(&self, waker: &Waker) -> Job {
        match self.owner_of_waker(waker) {
            // Holding the key rather than the waker is why a promise keeps no loop alive.
            Some(key) => Job::new(move || {
                current().resume(key);
                Ok(())
            }),
            None => resumption_through(waker.clone()),
        }
    }

    #[inline]
    fn owner_of_waker(&self, waker: &Waker) -> Option<Key> {
        let polled = self.tasks.polled.get();
        (polled.waker == waker.data() && !polled.waker.is_null()).then_some(polled.key)
    }

    // Being woken.

    pub(crate) fn wake(&self, key: Key) {
        if let Some(woken) = &mut *self.tasks.woken_now.borrow_mut() {
            return woken.push(key);
        }
        let mut table = self.tasks.table.borrow_mut();
        let Some(function) = table.get_mut(key).filter(|function| !function.is_woken) else {
            return;
        };
        function.is_woken = true;
        self.spans.wake(key.serial as u32);
        let resume = Job::new(move || {
            let core = current();
            if let Some(function) = core.tasks.table.borrow_mut().get_mut(key) {
                function.is_woken = false;
            }
            core.resume(key);
            Ok(())
        });
        self.push_microtask(Kind::Wake, function.started_at, resume);
    }

    #[inline]
    fn lend_waker(&self, key: Key) -> Box<Lent> {
        let spare = self.tasks.spare_wakers.take();
        let mut lent =
            spare.unwrap_or_else(|| Lent::new(Arc::clone(&self.mailbox.address), shortcut));
        self.tasks.spare_wakers.set(lent.next.take());
        lent.lend_to(key);
        lent
    }

    #[inline]
    fn take_back_waker(&self, key: Key, mut lent: Box<Lent>) {
        match lent.kept() {
            None => {
                lent.next = self.tasks.spare_wakers.take();
                self.tasks.spare_wakers.set(Some(lent));
            }
            Some(kept) => self.hold_waker(key, kept),
        }
    }

    fn hold_waker(&self, key: Key, waker: Weak<WakeHandle>) {
        if let Some(function) = self.tasks.table.borrow_mut().get_mut(key)
            && function.held_waker.replace(waker).is_none()
        {
            self.tasks.held.update(|held| held + 1);
        }
    }

    /// The news may be stale: the function can have handed out a new waker since.
    pub(crate) fn release_waker(&self, key: Key) {
        if let Some(function) = self.tasks.table.borrow_mut().get_mut(key)
            && function.held_waker.take_if(|waker| waker.strong_count() == 0).is_some()
        {
            self.tasks.held.update(|held| held - 1);
        }
    }
}

/// A combinator such as `FuturesUnordered` puts its own waker between a promise and the async
/// function. Waking it would cost a second microtask, so whoever it wakes is polled in this one.
fn resumption_through(waker: Waker) -> Job {
    Job::new(move || {
        let core = current();
        core.tasks.woken_now.replace(Some(Vec::new()));
        waker.wake();
        core.tasks.woken_now.take().into_iter().flatten().for_each(|key| core.resume(key));
        Ok(())
    })
}

/// On the loop's own thread, a waker needs no mailbox.
fn shortcut(key: Key, signal: Signal) -> bool {
    let Some(core) = try_current().filter(|core| core.id == owner_of(key.serial)) else {
        return false;
    };
    match signal {
        Signal::Wake => core.wake(key),
        Signal::Release => core.release_waker(key),
    }
    true
}
