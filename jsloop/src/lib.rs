//! An executor that orders work exactly as JavaScript does, and shows why.
//!
//! ```
//! use jsloop::prelude::*;
//!
//! jsloop::run(|| {
//!     set_timeout(|| log!("5: a timer waits for the loop"), 0);
//!     spawn(async {
//!         log!("1: an async function starts at once");
//!         null().await;
//!         log!("4: the rest of it is a microtask");
//!     });
//!     next_tick(|| log!("3: ticks come before microtasks"));
//!     log!("2: the script runs to its end");
//! })
//! .unwrap();
//! ```
//!
//! A JavaScript snippet translates line for line. No runtime handle is passed around, and nothing
//! needs `Send`. Returning `Err` is a throw. A panic is a bug: no `catch` sees it, and it unwinds out
//! of [`run`].
//!
//! | To | Use |
//! |---|---|
//! | start a loop | `#[jsloop::main]`, `#[jsloop::test]`, [`run`], [`block_on`] |
//! | choose a host or a clock, or step through time | [`EventLoop`] |
//! | queue a callback | [`next_tick`], [`queue_microtask`], [`set_timeout`], [`set_interval`], [`set_immediate`], [`request_animation_frame`] |
//! | write async code | [`Promise`], [`spawn`], `#[jsloop::async_fn]`, [`null`], [`sleep`], [`yield_to_loop`] |
//! | return any type, abort, or limit a wait | [`Task`], [`timeout`] |
//! | reach outside | [`spawn_blocking`], [`channel()`], [`fs`], `net`, `fetch` |
//! | listen and cancel | [`events`], [`process`] |
//! | find a race | [`latency`], `#[jsloop::test(explore)]`, `explore` |
//! | see why | `explain`, or any `tracing` subscriber, under the target `jsloop` |
//!
//! | Feature | Adds |
//! |---|---|
//! | `macros` (default) | the three attributes |
//! | `explain` (default) | traces, their views, and `explore` |
//! | `net` | TCP |
//! | `fetch` | HTTP |
//! | `tls` | HTTPS |
//!
//! To read the source, start at `event_loop/run_loop.rs`, then `event_loop/drain.rs`.
#![warn(missing_docs, missing_debug_implementations)]

mod clock;
mod completion;
mod current;
pub mod embed;
#[doc(hidden)]
pub mod entry;
mod error;
mod event_loop;
pub mod events;
#[cfg(feature = "explain")]
pub mod explain;
#[cfg(feature = "fetch")]
mod fetch;
mod handle;
mod host;
mod io;
mod job;
mod key;
mod mailbox;
mod memory;
mod os;
mod output;
mod position;
mod promise;
mod queues;
mod spans;
mod task;
mod time;

pub use clock::{Clock, Millis, Moment};
pub use completion::Completion;
pub use entry::plain::{block_on, run};
pub use error::{Error, OrThrow, ParseNameError};
pub use event_loop::browser::scheduler;
pub use event_loop::browser::{AnimationFrame, cancel_animation_frame, request_animation_frame};
pub use event_loop::builder::Builder;
pub use event_loop::check_phase::{Immediate, clear_immediate, set_immediate};
pub use event_loop::console::log_line;
pub use event_loop::driving::EventLoop;
pub use event_loop::process;
pub use event_loop::yielding::{YieldToLoop, yield_to_loop};
#[cfg(feature = "explain")]
pub use explain::explore;
#[cfg(feature = "fetch")]
pub use fetch::{Redirect, Request, Response, fetch};
pub use handle::Task;
pub use host::Host;
pub use io::fs;
#[cfg(feature = "net")]
pub use io::net;
pub use io::{MillisRange, SendError, Sender, channel, latency, spawn_blocking};
#[cfg(feature = "macros")]
pub use jsloop_macros::{async_fn, main, test};
#[cfg(loom)]
pub use os::model::{begin_model, touch_waker_count};
pub use output::Stream;
pub use position::Position;
pub use promise::{Outcome, OutcomeOf, Promise, Resolution, Resolver};
pub use queues::microtasks::{next_tick, queue_microtask};
pub use task::{Null, Spawner, null, spawn};
pub use time::{
    Interval, Timeout, Timer, block_for, clear_interval, clear_timeout, interval, now,
    set_interval, set_timeout, sleep, timeout,
};

/// JavaScript's globals: `use jsloop::prelude::*;`.
pub mod prelude {
    #[cfg(feature = "fetch")]
    pub use crate::fetch::fetch;
    pub use crate::{
        Error, Immediate, OrThrow as _, Promise, Resolver, Timer, block_for,
        cancel_animation_frame, clear_immediate, clear_interval, clear_timeout, latency, log,
        next_tick, now, null, queue_microtask, request_animation_frame, set_immediate,
        set_interval, set_timeout, sleep, spawn, yield_to_loop,
    };
}
