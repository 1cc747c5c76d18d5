//! What a wake does, and how the loop knows whether one can still come.

use std::sync::{Arc, Weak};
use std::task::Waker;

use crate::error::Error;
use crate::remote::waker::{Lent, Signal};
use crate::spans::Kind;
use crate::state::{Core, current, try_current};
use crate::store::arena::fill;
use crate::store::table::{Key, owner_of};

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
            let core = current();
            core.tasks.with_waking(key, |waking| waking.is_woken = false);
            core.resume(key);
            Ok(())
        });
    }

    #[inline(always)]
    pub(super) fn lend_waker(&self, key: Key) -> Box<Lent> {
        // A function keeps the waker that somebody holds, so that `will_wake` stays true.
        if self.tasks.held.get() > 0
            && let Some(own) = self.held_waker(key)
        {
            return own;
        }
        let mut lent = self.tasks.spare_wakers.take().unwrap_or_else(|| self.new_waker());
        std::mem::forget(self.tasks.spare_wakers.replace(lent.next.take()));
        lent.lend_to(key);
        lent
    }

    #[inline(always)]
    pub(super) fn take_back_waker(&self, key: Key, mut lent: Box<Lent>) {
        if lent.can_be_lent_again() {
            if let Some(next) = self.tasks.spare_wakers.take() {
                fill(&mut lent.next, next);
            }
            std::mem::forget(self.tasks.spare_wakers.replace(Some(lent)));
        } else {
            self.leave_waker(key, lent);
        }
    }

    #[cold]
    fn new_waker(&self) -> Box<Lent> {
        Lent::new(Arc::clone(&self.mailbox.address), shortcut)
    }

    #[inline(never)]
    fn held_waker(&self, key: Key) -> Option<Box<Lent>> {
        let waking = self.tasks.waking.borrow();
        waking.get(key.slot as usize)?.held.as_ref().and_then(Weak::upgrade).map(Lent::of)
    }

    /// Leaves the waker to those who hold clones. Dropping the last one releases it.
    #[inline(never)]
    #[expect(clippy::boxed_local, reason = "unboxing it would be inlined into every poll")]
    fn leave_waker(&self, key: Key, lent: Box<Lent>) {
        if self.tasks.with_waking(key, |waking| waking.held.replace(lent.downgrade()).is_none())
            == Some(true)
        {
            self.tasks.held.update(|held| held + 1);
        }
    }

    /// The news may be stale: the function can have handed out a new waker since.
    pub(crate) fn release_waker(&self, key: Key) {
        let released = self
            .tasks
            .with_waking(key, |waking| waking.held.take_if(|held| held.strong_count() == 0));
        if released.flatten().is_some() {
            self.tasks.held.update(|held| held - 1);
        }
    }

    /// A finished function's waker keeps nothing alive, whoever holds it.
    #[inline(always)]
    pub(super) fn forget_waking(&self, key: Key) {
        if let Some(waking) = self.tasks.waking.borrow_mut().get_mut(key.slot as usize)
            && std::mem::take(waking).held.is_some()
        {
            self.tasks.held.update(|held| held - 1);
        }
    }
}

/// A combinator such as `FuturesUnordered` puts its own waker between a promise and the async
/// function. Waking it would cost a second microtask, so whoever it wakes is polled in this one.
pub(crate) fn resumption_through(waker: Waker) -> impl FnOnce() -> Result<(), Error> {
    move || {
        let core = current();
        core.tasks.woken_now.replace(Some(Vec::new()));
        waker.wake();
        core.tasks.woken_now.take().into_iter().flatten().for_each(|key| core.resume(key));
        Ok(())
    }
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
