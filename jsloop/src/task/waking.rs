//! What a wake does, and how the loop knows whether one can still come.

use std::pin::Pin;
use std::sync::{Arc, OnceLock};
use std::task::{Poll, Waker};

use crate::error::Error;
use crate::key::{Key, owner_of};
use crate::raw::loan_of;
use crate::remote::waker::{Loan, Signal, WakeHandle};
use crate::spans::Kind;
use crate::state::{Core, current, try_with_current, with_current};
use crate::store::tasks::Waking;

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
                core.resume(key);
            });
            Ok(())
        });
    }

    #[inline(always)]
    pub(super) fn loan(&self, key: Key) -> Loan<'_> {
        Loan { key, address: &self.mailbox.address, shortcut, kept: OnceLock::new() }
    }

    #[inline(always)]
    pub(super) fn end_loan(&self, loan: &mut Loan<'_>) {
        if loan.kept.get().is_some() {
            self.leave_waker(&mut loan.kept);
        }
    }

    /// Leaves the waker to those who hold clones. Dropping the last one releases it.
    #[inline(never)]
    fn leave_waker(&self, kept: &mut OnceLock<Arc<WakeHandle>>) {
        let Some(handle) = kept.take() else { return };
        let hold = |waking: &mut Waking| waking.held.replace(Arc::downgrade(&handle)).is_none();
        if self.tasks.with_waking(handle.key, hold) == Some(true) {
            self.tasks.held.update(|held| held + 1);
        }
    }

    /// A function whose waker somebody holds gets that one again, so that `will_wake` is true.
    #[inline(never)]
    pub(super) fn poll_with_own_waker(
        &self,
        key: Key,
        future: Pin<&mut dyn Future<Output = ()>>,
    ) -> Poll<()> {
        let own = self
            .tasks
            .waking
            .borrow()
            .get(key.slot as usize)
            .and_then(|waking| waking.held.as_ref()?.upgrade());
        let Some(own) = own.map(Waker::from) else {
            return self.poll(key, |context| future.poll(context));
        };
        let outer = self.tasks.polled.replace(Some((own.data(), key)));
        let answer = self.poll_with(key, &own, |context| future.poll(context));
        self.tasks.polled.set(outer);
        answer
    }

    /// The function that is being polled, if this is the very waker that it was given.
    #[inline(always)]
    pub(crate) fn owner_of_waker(&self, waker: &Waker) -> Option<Key> {
        match loan_of(waker) {
            Some(loan) => Some(loan.key),
            None => {
                self.tasks.polled.get().filter(|(own, _)| *own == waker.data()).map(|(_, key)| key)
            }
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
    try_with_current(|core| {
        let core = core.filter(|core| core.id == owner_of(key.serial));
        core.inspect(|core| match signal {
            Signal::Wake => core.wake(key),
            Signal::Release => core.release_waker(key),
        })
        .is_some()
    })
}
