//! How jobs, promises and futures are held in memory: the only `unsafe` code in jsloop.
//!
//! Nothing here affects order or knows of the rest of the crate, so a first reading can skip it.
//! Each type stands in for a standard one, and differs in not calling `malloc` or counting borrows,
//! which would cost several times as much as running a microtask.
//!
//! | Read | As |
//! |---|---|
//! | [`Job`] | `Box<dyn FnOnce() -> R>` |
//! | [`Shared`] | `Rc` |
//! | [`Continuation`] | `Box<dyn FnOnce(&A, &B)>` |
//! | [`Pinned`] | `Pin<Box<F>>` |
//! | [`JobQueue`] | `RefCell<VecDeque<Job>>` |
//! | [`JobLists`] | many `VecDeque<Job>`s with one owner |
//! | [`Table`] | a `HashMap` that makes up its own keys |
//! | [`StableTable`] | the same, with each value in an `Rc` |
//! | [`Scoped`] | a thread-local that holds a reference |
//! | `Levels` | a `Vec` that a recursion indexes by its depth |
//!
//! With `--cfg jsloop_plain` every block comes from the real allocator, so that valgrind sees it.
#![allow(unsafe_code)]

mod boxed;
mod continuation;
mod free_list;
mod job;
mod job_lists;
mod job_queue;
#[cfg(not(jsloop_plain))]
mod levels;
mod scoped;
mod shared;
mod spare;
mod stable_table;
mod table;
#[cfg(test)]
mod tests;
mod waker;

pub(crate) use boxed::Pinned;
pub(crate) use continuation::Continuation;
pub(crate) use job::{Job, KeyJobs};
pub(crate) use job_lists::{JobList, JobLists};
pub(crate) use job_queue::{JobQueue, TICKET_STEP, Ticket};
#[cfg(not(jsloop_plain))]
pub(crate) use levels::Levels;
pub(crate) use scoped::{Loan, Scoped};
pub(crate) use shared::Shared;
pub(crate) use stable_table::StableTable;
pub(crate) use table::{AtomicKey, Key, Table};
pub(crate) use waker::{ObservedWake, observed_waker};
