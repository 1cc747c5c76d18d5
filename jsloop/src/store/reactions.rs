//! The jobs that wait for promises to settle.
//!
//! A promise holds only the head of its list. The jobs themselves belong to the loop, so that
//! dropping the loop drops every one, even a callback that holds the resolver of its own promise.

use slab::Slab;

use super::table::LoopId;
use crate::raw::Job;
use crate::spans::WorkId;

/// One promise's reactions, in the order they were attached. They form a ring, so the last also
/// leads to the first.
#[derive(Clone, Copy)]
pub(crate) struct ReactionList {
    pub owner: LoopId,
    pub len: u32,
    last: u32,
}

impl ReactionList {
    #[inline]
    pub fn empty_for(owner: LoopId) -> Self {
        ReactionList { owner, len: 0, last: 0 }
    }
}

struct Reaction {
    /// `None` only while the loop is being dropped.
    job: Option<Job>,
    work: WorkId,
    next: u32,
}

#[derive(Default)]
pub(crate) struct Reactions {
    all: Slab<Reaction>,
    /// The lists of promises that can never settle, waiting to be dropped.
    abandoned: Vec<ReactionList>,
}

impl Reactions {
    #[inline]
    pub fn push(&mut self, list: &mut ReactionList, job: Job, work: WorkId) {
        let slot = self.all.vacant_key() as u32;
        let next = match list.len {
            0 => slot,
            _ => std::mem::replace(&mut self.all[list.last as usize].next, slot),
        };
        self.all.insert(Reaction { job: Some(job), work, next });
        list.last = slot;
        list.len += 1;
    }

    #[inline]
    pub fn pop(&mut self, list: &mut ReactionList) -> Option<(Option<Job>, WorkId)> {
        list.len = list.len.checked_sub(1)?;
        let last = list.last as usize;
        let first = self.all.remove(self.all[last].next as usize);
        if list.len > 0 {
            self.all[last].next = first.next;
        }
        Some((first.job, first.work))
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
            if let Some((job, _)) = self.pop(&mut list) {
                self.abandoned.push(list);
                return Some(job);
            }
        }
    }

    /// Takes every job, and leaves the lists whole for the promises that still point to them.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let len = self.all.len();
        self.all.iter_mut().take(len).filter_map(|(_, reaction)| reaction.job.take()).collect()
    }
}
