//! Faster ways to do what the rest of `task/` does plainly. A first reading can skip them all.
//!
//! None changes an order. Each file opens with what it skips, why that is safe and what it gains.
//! `--cfg jsloop_plain` turns them off, and CI runs the corpus and the random programs both ways.
//! `plain.rs` shows what each point comes to then.
//!
//! | Shortcut | Attached at |
//! |---|---|
//! | `waker_cache.rs` | [`with_waker`] in `Tasks::poll`; [`with_polled`] and [`has_lent`] in an `await`; [`drop_cached_wakers`] wherever the loop asks who holds a waker |
//! | `next_in_line.rs` | [`wait`] in `poll_await`; [`while_next_in_line`] in `Tasks::poll` |
//! | `lone_await.rs` | [`wait`] in `poll_await`; [`lone_await_jobs`] in the loop's lists of reactions |
//! | `quick_call.rs` | [`spawn`] in `spawn_at` |

#[cfg(not(jsloop_plain))]
mod awaits;
#[cfg(not(jsloop_plain))]
mod lone_await;
#[cfg(not(jsloop_plain))]
mod next_in_line;
#[cfg(jsloop_plain)]
mod plain;
#[cfg(not(jsloop_plain))]
mod quick_call;
#[cfg(not(jsloop_plain))]
mod waker_cache;

#[cfg(not(jsloop_plain))]
pub(super) use awaits::wait;
#[cfg(not(jsloop_plain))]
pub(super) use next_in_line::while_next_in_line;
#[cfg(jsloop_plain)]
pub(super) use plain::*;
#[cfg(not(jsloop_plain))]
pub(super) use quick_call::spawn;
#[cfg(not(jsloop_plain))]
pub(super) use waker_cache::{Polls, drop_cached_wakers, has_lent, with_polled, with_waker};

use super::awaiting::Resumption;
use crate::error::Error;
use crate::memory::KeyJobs;

/// The jobs that the keys left by `lone_await.rs` stand for.
pub(crate) fn lone_await_jobs() -> KeyJobs<Result<(), Error>> {
    KeyJobs::new(Resumption::job)
}
