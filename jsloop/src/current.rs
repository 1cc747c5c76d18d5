//! How does `set_timeout` find the loop, when no handle is passed around?
//!
//! A loop is made of parts: its timers, its tasks, its microtask queue and so on. While it runs,
//! each part is lent to a thread-local of its own, and a free function asks for just the part that
//! it needs. So no feature has to know the whole loop.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::rc::Weak;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use crate::key::LoopId;
use crate::memory::{Loan, Scoped};
use crate::os::{LocalKey, per_thread};

/// A part of a loop that free functions can find. [`part!`] implements it.
pub(crate) trait Part: Sized + 'static {
    fn thread_local() -> &'static LocalKey<Scoped<Self>>;

    /// While that loan is made, this is the part that is found.
    fn loan(&self) -> Loan<'_> {
        Loan::new(Self::thread_local(), self)
    }

    /// Calls `action` with this part of the running loop, or with `None` if no loop is running.
    #[inline(always)]
    fn try_with<R>(action: impl FnOnce(Option<&Self>) -> R) -> R {
        Scoped::with_local(Self::thread_local(), action)
    }

    /// Calls `action` with this part of the running loop, and panics if there is none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    #[track_caller]
    fn with<R>(action: impl FnOnce(&Self) -> R) -> R {
        // Asked outside any closure, so that the panic names the user's line.
        if Self::try_with(|part| part.is_none()) {
            no_loop();
        }
        Self::try_with(
            #[inline(always)]
            |part| action(part.expect("it has just been seen")),
        )
    }

    /// Acts on the loop that a handle came from, even if that is not running. If the loop has
    /// gone, the answer is the default. It panics if the loop is on another thread.
    #[inline(always)]
    #[track_caller]
    fn with_owner<R: Default>(owner: LoopId, action: impl FnOnce(&Self) -> R) -> R {
        if running() == owner { Self::with(action) } else { with_idle_owner(owner, action) }
    }
}

/// Gives a type a thread-local, which makes it a [`Part`].
macro_rules! part {
    ($type:ty) => {
        impl $crate::current::Part for $type {
            #[inline(always)]
            fn thread_local() -> &'static $crate::os::LocalKey<$crate::memory::Scoped<Self>> {
                use $crate::memory::Scoped;
                $crate::os::per_thread! {
                    static CURRENT: Scoped<$type> = const { Scoped::new() };
                }
                &CURRENT
            }
        }
    };
}
pub(crate) use part;

/// A whole loop, as a handle sees it.
pub(crate) trait Owner {
    /// Lends all of its parts while `action` runs, although the loop itself is not running.
    fn visit(&self, action: &mut dyn FnMut());
}

/// No loop has this id.
const NO_LOOP: LoopId = 0;

per_thread! {
    static RUNNING: Cell<LoopId> = const { Cell::new(NO_LOOP) };
}
per_thread! {
    static ON_THIS_THREAD: OnceCell<RefCell<Owners>> = const { OnceCell::new() };
}
static ON_ANY_THREAD: Mutex<BTreeSet<LoopId>> = Mutex::new(BTreeSet::new());

type Owners = FxHashMap<LoopId, Weak<dyn Owner>>;

/// The id of the loop whose parts are lent on this thread. If there is none, it matches no loop.
#[inline(always)]
pub(crate) fn running() -> LoopId {
    RUNNING.try_with(Cell::get).unwrap_or(NO_LOOP)
}

/// Makes `id` the answer of [`running`], for as long as `during` runs.
pub(crate) fn run_as<R>(id: LoopId, during: impl FnOnce() -> R) -> R {
    struct Restore(LoopId);
    impl Drop for Restore {
        fn drop(&mut self) {
            RUNNING.with(|running| running.set(self.0));
        }
    }
    let _restore = Restore(RUNNING.with(|running| running.replace(id)));
    during()
}

/// From now on, handles with this id find `owner`.
pub(crate) fn register(id: LoopId, owner: Weak<dyn Owner>) {
    on_any_thread().insert(id);
    on_this_thread(|owners| owners.insert(id, owner));
}

/// From now on, handles with this id find nothing.
pub(crate) fn unregister(id: LoopId) {
    on_any_thread().remove(&id);
    on_this_thread(|owners| owners.remove(&id));
}

#[cold]
#[inline(never)]
#[track_caller]
fn with_idle_owner<P: Part, R: Default>(id: LoopId, action: impl FnOnce(&P) -> R) -> R {
    let (mut action, mut result) = (Some(action), None);
    match on_this_thread(|owners| owners.get(&id).and_then(Weak::upgrade)) {
        Some(Some(owner)) => owner.visit(&mut || result = action.take().map(P::with)),
        Some(None) if on_any_thread().contains(&id) => panic!(
            "this handle belongs to an event loop on another thread, and works only there: \
             send that loop a message with `jsloop::channel`, and use the handle in its callback"
        ),
        _ => {}
    }
    result.unwrap_or_default()
}

/// `None` while the thread is ending.
fn on_this_thread<R>(action: impl FnOnce(&mut Owners) -> R) -> Option<R> {
    ON_THIS_THREAD
        .try_with(|owners| action(&mut owners.get_or_init(RefCell::default).borrow_mut()))
        .ok()
}

fn on_any_thread() -> MutexGuard<'static, BTreeSet<LoopId>> {
    ON_ANY_THREAD.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cold]
#[track_caller]
pub(crate) fn no_loop() -> ! {
    panic!(
        "no event loop is running on this thread: do this inside `jsloop::run(|| ..)`, \
         `jsloop::block_on(async {{ .. }})`, `#[jsloop::main]` or `#[jsloop::test]`"
    )
}
