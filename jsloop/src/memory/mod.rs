//! How jobs, promises and futures are held in memory: the only `unsafe` code in jsloop.
//!
//! Nothing here affects order, so a first reading can skip it. Read [`Job`] as `Box<dyn FnOnce()>`,
//! [`Shared`] as `Rc`, [`Pinned`] as `Pin<Box<_>>` and [`Ring`] as a `Vec`. They differ in not
//! calling `malloc` and not counting borrows, which would cost several times as much as running a
//! microtask. Each file gives its own argument, and `tests.rs` runs under valgrind in CI.
#![allow(unsafe_code)]

pub(crate) mod arena;
mod boxed;
mod free_list;
mod held_waker;
mod job;
mod lent_waker;
mod ring;
mod scoped;
mod shared;
pub(crate) mod spare;
pub(crate) mod table;
#[cfg(test)]
mod tests;

pub(crate) use boxed::{BoxedFuture, Pinned};
pub(crate) use job::{Callback, Job};
pub(crate) use lent_waker::{lend, loan_of};
pub(crate) use ring::Ring;
pub(crate) use scoped::Scoped;
pub(crate) use shared::Shared;
