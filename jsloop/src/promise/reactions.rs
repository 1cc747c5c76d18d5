//! A reaction is a job that waits for a promise. Where does it wait?
//!
//! In a list that the loop owns; the promise holds only a handle to that list. So dropping the loop
//! drops every reaction, even one that holds the resolver of its own promise.

use std::cell::{Cell, RefCell};
use std::marker::PhantomData;
use std::num::NonZero;
use std::rc::Rc;

use crate::current::{self, Part, part};
use crate::error::Error;
use crate::job::{Callback, Job};
use crate::key::LoopId;
use crate::memory::{JobList, JobLists, Key, KeyJobs, TICKET_STEP, Ticket};
use crate::position::Caller;
use crate::queues::microtasks::JobQueues;
use crate::spans::{Kind, PromiseKey, Spans, UNWATCHED, WorkId, may_be_watched};

/// A job on its way to a promise. It keeps the type of the callback that it was made from, so that
/// the code which attaches it is compiled for that callback, and knows how large it is.
pub(super) struct Reaction<F> {
    job: Job,
    kind: Kind,
    at: Caller,
    work: WorkId,
    made_from: PhantomData<F>,
}

impl<F: Callback> Reaction<F> {
    pub fn new(kind: Kind, at: Caller, callback: F) -> Self {
        Reaction { job: Job::new(callback), kind, at, work: UNWATCHED, made_from: PhantomData }
    }
}

/// One promise's reactions, in the order they were attached.
pub(super) struct ReactionList {
    /// The loop that they were attached on, if there are any.
    owner: Cell<Option<NonZero<LoopId>>>,
    jobs: Cell<JobList>,
}

impl ReactionList {
    pub const fn new() -> ReactionList {
        ReactionList { owner: Cell::new(None), jobs: Cell::new(JobList::NONE) }
    }

    pub fn is_empty(&self) -> bool {
        self.owner.get().is_none()
    }

    /// See `task/shortcuts/lone_await.rs`.
    pub fn begin_with_key(&self, task: Key) {
        self.owner.set(NonZero::new(current::running()));
        self.jobs.set(JobList::of_key(task));
    }

    /// Once the promise has settled, they are in the microtask queue in a row, from this ticket on.
    pub fn first_ticket(&self) -> Ticket {
        self.jobs.get().moved_to()
    }
}

/// The reactions of all the pending promises of one loop.
pub(crate) struct Reactions {
    lists: JobLists<Result<(), Error>>,
    /// The lists of promises that can never settle, which are being dropped.
    abandoned: RefCell<Vec<Option<JobList>>>,
    id: NonZero<LoopId>,
    queues: Rc<JobQueues>,
    spans: Rc<Spans>,
}

part!(Reactions);

impl Reactions {
    /// `key_jobs` serves `task/shortcuts/lone_await.rs`.
    pub fn new(
        id: LoopId,
        queues: Rc<JobQueues>,
        spans: Rc<Spans>,
        key_jobs: KeyJobs<Result<(), Error>>,
    ) -> Reactions {
        let id = NonZero::new(id).expect("no loop has the id 0");
        Reactions {
            lists: JobLists::new(key_jobs),
            abandoned: RefCell::default(),
            id,
            queues,
            spans,
        }
    }

    /// Tells the watchdog and the trace of a reaction to the promise `on`, whose result goes to the
    /// promise `settles`.
    pub(super) fn note<F>(
        &self,
        mut reaction: Reaction<F>,
        (on, settles): (PromiseKey, PromiseKey),
    ) -> Reaction<F> {
        self.queues.note_caller(reaction.at);
        reaction.work = self.spans.new_work(reaction.kind, reaction.at);
        if reaction.work != UNWATCHED {
            self.spans.waits(reaction.work, on, settles);
        }
        reaction
    }

    /// Adds a reaction to the end of a promise's list, and says how far its ticket will come after
    /// the first.
    pub(super) fn append(&self, list: &ReactionList, reaction: Reaction<impl Callback>) -> u64 {
        let ahead = match list.owner.get() {
            None => None,
            Some(owner) if owner == self.id => Some(list.jobs.get()),
            Some(other) => {
                refuse_if_alive(other.get(), reaction.at);
                None
            }
        };
        let job = self.spans.with_span(reaction.work, reaction.job);
        list.owner.set(Some(self.id));
        list.jobs.set(self.lists.push(ahead, job, reaction.work));
        u64::from(ahead.map_or(0, JobList::len)) * TICKET_STEP
    }

    /// Makes a reaction a microtask.
    pub(super) fn queue(&self, reaction: Reaction<impl Callback>) -> Ticket {
        self.spans.enqueue(reaction.work, None);
        self.queues.microtasks().push(self.spans.with_span(reaction.work, reaction.job))
    }

    /// Drops a reaction that can never run, which a trace shows.
    pub(super) fn discard(&self, reaction: Reaction<impl Callback>) {
        drop(self.spans.with_span(reaction.work, reaction.job));
    }

    /// `TriggerPromiseReactions`: makes each of a list a microtask. They run on the loop that
    /// attached them, whoever settles the promise.
    pub(super) fn queue_all(list: &ReactionList) {
        let Some(owner) = list.owner.get() else { return };
        Reactions::with_owner(owner.get(), move |all| {
            if may_be_watched() {
                all.queue_all_and_tell(list);
            } else {
                all.lists.move_all(&list.jobs, all.queues.microtasks());
            }
        });
    }

    #[cold]
    fn queue_all_and_tell(&self, list: &ReactionList) {
        for work in self.lists.numbers(list.jobs.get()) {
            self.spans.enqueue(work, None);
        }
        self.lists.move_all(&list.jobs, self.queues.microtasks());
    }

    /// Dropping a reaction abandons the next promise of its chain, which comes back here. That inner
    /// call only adds its list to `abandoned`, so a chain of any length needs no recursion.
    #[cold]
    pub(super) fn drop_all(list: &ReactionList) {
        let Some(owner) = list.owner.take() else { return };
        Reactions::with_owner(owner.get(), |all| {
            all.abandoned.borrow_mut().push(Some(list.jobs.get()));
            if all.abandoned.borrow().len() == 1 {
                std::iter::from_fn(|| all.pop_abandoned()).for_each(drop);
            }
        });
    }

    /// An entry stays until the call after its last job, so that `drop_all` sees the work going on.
    fn pop_abandoned(&self) -> Option<Option<Job>> {
        let mut abandoned = self.abandoned.borrow_mut();
        while abandoned.pop_if(|list| list.is_none()).is_some() {}
        let list = abandoned.last_mut()?;
        let (job, rest) = self.lists.pop(list.take()?);
        *list = rest;
        Some(job)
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
