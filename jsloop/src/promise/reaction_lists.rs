//! The jobs and `await`s that wait for promises to settle.
//!
//! A promise holds only the head of its list. The jobs themselves belong to the loop, so that
//! dropping the loop drops every one, even a callback that holds the resolver of its own promise.

use crate::job::Job;
use crate::key::{Key, LoopId};
use crate::memory::arena::{Arena, Vacancy, fill};
use crate::spans::WorkId;

/// One promise's reactions, in the order they were attached. They form a ring, so the last also
/// leads to the first.
#[derive(Clone, Copy)]
pub(crate) struct ReactionList {
    pub owner: LoopId,
    pub len: u32,
    pub last: u32,
}

/// A list's length and last slot.
pub(crate) type Tail = (u32, u32);
pub(crate) const EMPTY: Tail = (0, 0);

/// Set in a slot's number if the slot is one of `awaits`.
const AWAIT: u32 = 1 << 31;

pub(crate) enum Reaction {
    /// `None` while the loop is being dropped.
    Job(Option<Job>, WorkId),
    /// Resume this async function.
    Await(Key),
}

#[derive(Default)]
pub(crate) struct Reactions {
    jobs: Arena<Linked<Option<Job>>>,
    /// A key needs less than half the room of a job.
    awaits: Arena<Linked<u64>>,
    /// The lists of promises that can never settle, waiting to be dropped.
    abandoned: Vec<ReactionList>,
}

/// A job and its [`WorkId`], or a key's serial number and its slot.
#[derive(Default)]
struct Linked<T> {
    value: T,
    number: u32,
    next: u32,
}

impl<T: Default> Vacancy for Linked<T> {
    #[inline(always)]
    fn blank() -> Self {
        Linked::default()
    }

    #[inline(always)]
    fn vacate(&mut self, next_vacant: u32) {
        self.next = next_vacant;
    }

    #[inline(always)]
    fn next_vacant(&self) -> u32 {
        self.next
    }
}

impl Reactions {
    /// Gives the new last slot.
    #[inline(always)]
    pub fn push(&mut self, tail: Tail, work: WorkId, job: impl FnOnce() -> Job) -> u32 {
        let (slot, linked) = self.jobs.claim();
        (linked.number, linked.next) = (work, slot);
        fill(&mut linked.value, job());
        self.link(tail, slot)
    }

    pub fn push_await(&mut self, tail: Tail, key: Key) -> u32 {
        let (slot, linked) = self.awaits.claim();
        *linked = Linked { value: key.serial, number: key.slot, next: slot | AWAIT };
        self.link(tail, slot | AWAIT)
    }

    #[inline(always)]
    fn link(&mut self, (len, last): Tail, slot: u32) -> u32 {
        if len > 0 {
            *self.next(slot) = std::mem::replace(self.next(last), slot);
        }
        slot
    }

    #[inline]
    fn next(&mut self, slot: u32) -> &mut u32 {
        match slot & AWAIT {
            0 => &mut self.jobs[slot].next,
            _ => &mut self.awaits[slot - AWAIT].next,
        }
    }

    /// Takes the first reaction of a list that is not empty.
    #[inline(always)]
    pub fn pop(&mut self, list: &mut ReactionList) -> Reaction {
        list.len -= 1;
        let mut first = list.last;
        if list.len > 0 {
            first = *self.next(list.last);
            *self.next(list.last) = *self.next(first);
        }
        if first & AWAIT == 0 {
            let linked = self.jobs.release(first);
            Reaction::Job(Job::take(&mut linked.value), linked.number)
        } else {
            let linked = self.awaits.release(first - AWAIT);
            Reaction::Await(Key { slot: linked.number, serial: linked.value })
        }
    }

    /// Notes a list to be dropped, and says whether it is the only one.
    pub fn abandon(&mut self, list: ReactionList) -> bool {
        self.abandoned.push(list);
        self.abandoned.len() == 1
    }

    /// A list stays until the call after its last job, so that `abandon` sees the work going on.
    pub fn pop_abandoned(&mut self) -> Option<Reaction> {
        loop {
            let mut list = self.abandoned.pop()?;
            if list.len > 0 {
                let reaction = self.pop(&mut list);
                self.abandoned.push(list);
                return Some(reaction);
            }
        }
    }

    /// Takes every job, and leaves the lists whole for the promises that still point to them.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let len = self.jobs.len();
        self.jobs
            .slots_mut()
            .iter_mut()
            .filter_map(|linked| linked.value.take())
            .take(len)
            .collect()
    }
}
