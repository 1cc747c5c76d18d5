//! The jobs that wait for promises to settle.
//!
//! A promise holds only the head of its list. The jobs themselves belong to the loop, so that
//! dropping the loop drops every one, even a callback that holds the resolver of its own promise.

use super::arena::{Arena, Vacancy, fill};
use crate::key::LoopId;
use crate::raw::Job;
use crate::spans::{UNWATCHED, WorkId};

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

struct Reaction {
    /// `None` in a vacant slot, and while the loop is being dropped.
    job: Option<Job>,
    work: WorkId,
    next: u32,
}

impl Vacancy for Reaction {
    #[inline(always)]
    fn blank() -> Self {
        Reaction { job: None, work: UNWATCHED, next: 0 }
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

#[derive(Default)]
pub(crate) struct Reactions {
    all: Arena<Reaction>,
    /// The lists of promises that can never settle, waiting to be dropped.
    abandoned: Vec<ReactionList>,
}

impl Reactions {
    /// Gives the new last slot.
    #[inline(always)]
    pub fn push(&mut self, (len, last): Tail, work: WorkId, job: impl FnOnce() -> Job) -> u32 {
        let (slot, reaction) = self.all.claim();
        (reaction.work, reaction.next) = (work, slot);
        fill(&mut reaction.job, job());
        if len > 0 {
            self.all[slot].next = std::mem::replace(&mut self.all[last].next, slot);
        }
        slot
    }

    /// Takes the first reaction of a list that is not empty.
    #[inline(always)]
    pub fn pop(&mut self, list: &mut ReactionList) -> (Option<Job>, WorkId) {
        list.len -= 1;
        let mut first = list.last;
        if list.len > 0 {
            first = self.all[list.last].next;
            self.all[list.last].next = self.all[first].next;
        }
        let reaction = self.all.release(first);
        (Job::take(&mut reaction.job), reaction.work)
    }

    /// Notes a list to be dropped, and says whether it is the only one.
    pub fn abandon(&mut self, list: ReactionList) -> bool {
        self.abandoned.push(list);
        self.abandoned.len() == 1
    }

    /// A list stays until the call after its last job, so that `abandon` sees the work going on.
    pub fn pop_abandoned(&mut self) -> Option<Option<Job>> {
        loop {
            let mut list = self.abandoned.pop()?;
            if list.len > 0 {
                let (job, _) = self.pop(&mut list);
                self.abandoned.push(list);
                return Some(job);
            }
        }
    }

    /// Takes every job, and leaves the lists whole for the promises that still point to them.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let len = self.all.len();
        self.all
            .slots_mut()
            .iter_mut()
            .filter_map(|reaction| reaction.job.take())
            .take(len)
            .collect()
    }
}
