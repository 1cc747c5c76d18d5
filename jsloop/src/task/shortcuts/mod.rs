//! Faster ways to do what the rest of `task/` does plainly. A first reading can skip them all.
//!
//! None changes an order. Each file opens with what it skips, why that is safe and what it gains.
//! `--cfg jsloop_plain` turns them off, and CI runs the corpus and the random programs both ways.
//!
//! | Shortcut | Attached at |
//! |---|---|
//! | `waker_cache.rs` | [`waker_for`] in `Tasks::poll`; [`drop_cached_wakers`] wherever the loop asks who holds a waker |

#[cfg(not(jsloop_plain))]
mod waker_cache;

#[cfg(jsloop_plain)]
pub(super) use plain::*;
#[cfg(not(jsloop_plain))]
pub(super) use waker_cache::{WakerCache as Shortcuts, drop_cached_wakers, waker_for};

/// What each point comes to without its shortcut.
#[cfg(jsloop_plain)]
mod plain {
    use std::task::Waker;

    use crate::memory::Key;
    use crate::task::Tasks;

    #[derive(Default)]
    pub struct Shortcuts;

    pub fn waker_for(tasks: &Tasks, task: Key) -> Box<Waker> {
        Box::new(crate::task::trace::into_waker(tasks.wakers.get_or_make(task)))
    }

    pub fn drop_cached_wakers(_: &Tasks) {}
}
