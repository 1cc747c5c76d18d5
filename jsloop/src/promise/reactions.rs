//! A reaction is a job that waits for a promise. Where does it wait?
//!
//! In a list that the loop owns; the promise holds only a handle to that list. So dropping the loop
//! drops every reaction, even one that holds the resolver of its own promise.

use std::cell::RefCell;
use std::rc::Rc;

use crate::current::{self, Part, part};
use crate::error::Error;
use crate::job::{Callback, Job};
use crate::key::LoopId;
use crate::memory::{JobList, JobLists, Key, Ticket};
use crate::position::Caller;
use crate::queues::microtasks::JobQueues;
use crate::spans::{Kind, PromiseKey, Spans, UNWATCHED, WorkId, may_be_watched};

/// A callback on its way to a promise.
pub(super) struct Reaction<F> {
    callback: F,
    work: WorkId,
    at: Caller,
}

/// One promise's reactions, in the order they were attached.
#[derive(Clone, Copy)]
pub(super) struct ReactionList {
    owner: LoopId,
    jobs: JobList,
}

impl ReactionList {
    pub const EMPTY: ReactionList = ReactionList { owner: 0, jobs: JobList::EMPTY };

    /// See `task/shortcuts/lone_await.rs`.
    pub fn of_key(task: Key) -> ReactionList {
        ReactionList { owner: current::running(), jobs: JobList::of_key(task) }
    }

    pub fn is_empty(self) -> bool {
        self.jobs.is_empty()
    }
}

/// The reactions of all the pending promises of one loop.
pub(crate) struct Reactions {
    lists: JobLists<Result<(), Error>>,
    /// The lists of promises that can never settle, which are being dropped.
    abandoned: RefCell<Vec<JobList>>,
    queues: Rc<JobQueues>,
    spans: Rc<Spans>,
}

part!(Reactions);

impl Reactions {
    /// `job_for_key` serves `task/shortcuts/lone_await.rs`.
    pub fn new(
        queues: Rc<JobQueues>,
        spans: Rc<Spans>,
        job_for_key: impl Fn(Key) -> Job + Copy + 'static,
    ) -> Reactions {
        Reactions {
            lists: JobLists::new(job_for_key),
            abandoned: RefCell::default(),
            queues,
            spans,
        }
    }

    /// Makes a reaction to the promise `on`, whose result goes to the promise `settles`.
    pub(super) fn make<F: Callback>(
        &self,
        kind: Kind,
        at: Caller,
        callback: F,
        (on, settles): (PromiseKey, PromiseKey),
    ) -> Reaction<F> {
        self.queues.note_caller(at);
        let work = self.spans.new_work(kind, at);
        if work != UNWATCHED {
            self.spans.waits(work, on, settles);
        }
        Reaction { callback, work, at }
    }

    /// Adds a reaction to the end of a list, and says how many are ahead of it.
    pub(super) fn append(&self, list: &mut ReactionList, reaction: Reaction<impl Callback>) -> u64 {
        if !list.is_empty() && list.owner != current::running() {
            refuse_if_alive(list.owner, reaction.at);
            *list = ReactionList::EMPTY;
        }
        let ahead = list.jobs.len();
        list.owner = current::running();
        let job = self.spans.job_for(reaction.work, reaction.callback);
        list.jobs = self.lists.push(list.jobs, job, reaction.work);
        ahead.into()
    }

    /// Makes a reaction a microtask.
    pub(super) fn queue(&self, reaction: Reaction<impl Callback>) -> Ticket {
        self.spans.enqueue(reaction.work, None);
        self.queues.microtasks().push(self.spans.job_for(reaction.work, reaction.callback))
    }

    /// Drops a reaction that can never run, which a trace shows.
    pub(super) fn discard(&self, reaction: Reaction<impl Callback>) {
        drop(self.spans.job_for(reaction.work, reaction.callback));
    }

    /// `TriggerPromiseReactions`: makes each of a list a microtask, and gives the first's ticket.
    /// They run on the loop that attached them, whoever settles the promise.
    pub(super) fn queue_all(ReactionList { owner, jobs }: ReactionList) -> Ticket {
        Reactions::with_owner(owner, move |all| {
            if may_be_watched() {
                return all.queue_all_and_tell(jobs);
            }
            all.lists.move_all(jobs, all.queues.microtasks())
        })
    }

    #[cold]
    fn queue_all_and_tell(&self, jobs: JobList) -> Ticket {
        self.lists.numbers(jobs).into_iter().for_each(|work| self.spans.enqueue(work, None));
        self.lists.move_all(jobs, self.queues.microtasks())
    }

    /// Dropping a reaction abandons the next promise of its chain, which comes back here. That inner
    /// call only adds its list to `abandoned`, so a chain of any length needs no recursion.
    #[cold]
    pub(super) fn drop_all(list: ReactionList) {
        if list.is_empty() {
            return;
        }
        Reactions::with_owner(list.owner, |all| {
            all.abandoned.borrow_mut().push(list.jobs);
            if all.abandoned.borrow().len() == 1 {
                std::iter::from_fn(|| all.pop_abandoned()).for_each(drop);
            }
        });
    }

    /// A list stays until the call after its last job, so that `drop_all` sees the work going on.
    fn pop_abandoned(&self) -> Option<Option<Job>> {
        let mut abandoned = self.abandoned.borrow_mut();
        while abandoned.pop_if(|list| list.is_empty()).is_some() {}
        abandoned.last_mut().map(|list| self.lists.pop(list))
    }

    pub fn take_all(&self) -> Vec<Job> {
        self.lists.take_all()
    }
}

/// A pending promise's reactions all belong to one loop.
#[cold]
fn refuse_if_alive(other: LoopId, at: Caller) {
    assert!(
        !Reactions::with_owner(other, |_| true),
        "another event loop is already waiting for the promise used at {at}: give each loop its \
         own, or drop the other loop first"
    );
}
