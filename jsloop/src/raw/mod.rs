//! How jobs, promises and futures are held in memory: the only `unsafe` code in jsloop.
//!
//! Nothing here affects order, so a first reading can skip it. Read [`Job`] as
//! `Box<dyn FnOnce()>`, [`Shared`] as `Rc` and [`Pinned`] as `Pin<Box<_>>`. They
//! differ only in not calling `malloc`, which costs several times as much as running a microtask.
//! The tests below run under valgrind in CI.
#![allow(unsafe_code)]

mod boxed;
mod free_list;
mod job;
mod shared;
#[cfg(test)]
mod tests;

pub(crate) use boxed::{BoxedFuture, Pinned};
pub(crate) use job::{Callback, Job};
pub(crate) use shared::Shared;
