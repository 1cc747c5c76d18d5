//! A queue that is run a batch at a time, and whose members can be cancelled: immediates, and
//! animation frame callbacks.

use std::collections::VecDeque;

use super::keep_alive::KeepingAlive;
use crate::job::Job;
use crate::key::{LoopId, first_serial};
use crate::spans::WorkId;

struct Member {
    serial: u64,
    /// `None` once cancelled.
    job: Option<Job>,
    work: WorkId,
    keeps_alive: bool,
}

pub(crate) struct Batches {
    members: VecDeque<Member>,
    last_serial: u64,
    /// The last member of the running batch. Later ones wait for the next.
    batch_end: u64,
    keeping_alive: KeepingAlive,
}

impl Batches {
    pub fn new(owner: LoopId) -> Self {
        let last_serial = first_serial(owner);
        Batches {
            members: VecDeque::new(),
            last_serial,
            batch_end: 0,
            keeping_alive: KeepingAlive::default(),
        }
    }

    #[inline]
    pub fn push(&mut self, job: Job, work: WorkId) -> u64 {
        self.last_serial += 1;
        self.members.push_back(Member {
            serial: self.last_serial,
            job: Some(job),
            work,
            keeps_alive: self.keeping_alive.add(),
        });
        self.last_serial
    }

    /// Makes everything that is queued now the running batch.
    #[inline]
    pub fn start_batch(&mut self) {
        self.batch_end = self.last_serial;
    }

    #[inline]
    pub fn batch_is_over(&self) -> bool {
        self.members.front().is_none_or(|member| member.serial > self.batch_end)
    }

    pub fn has_next_batch(&self) -> bool {
        self.members.back().is_some_and(|member| member.serial > self.batch_end)
    }

    #[inline]
    pub fn next_in_batch(&mut self) -> Option<Job> {
        if self.batch_is_over() {
            return None;
        }
        let member = self.members.pop_front()?;
        self.keeping_alive.remove(member.keeps_alive);
        self.trim();
        member.job
    }

    pub fn cancel(&mut self, serial: u64) -> Option<Job> {
        self.set_keeps_alive(serial, false);
        let job = self.find(serial)?.job.take();
        self.trim();
        job
    }

    pub fn work(&mut self, serial: u64) -> Option<WorkId> {
        self.find(serial).map(|member| member.work)
    }

    pub fn keeps_alive(&mut self, serial: u64) -> bool {
        self.find(serial).is_some_and(|member| member.keeps_alive)
    }

    pub fn set_keeps_alive(&mut self, serial: u64, keeps_alive: bool) {
        if let Some(index) = self.index_of(serial) {
            self.keeping_alive.set(&mut self.members[index].keeps_alive, keeps_alive);
        }
    }

    #[inline]
    pub fn any_keeps_alive(&self) -> bool {
        self.keeping_alive.any()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn count(&self) -> usize {
        self.members.iter().filter(|member| member.job.is_some()).count()
    }

    fn find(&mut self, serial: u64) -> Option<&mut Member> {
        self.index_of(serial).map(|index| &mut self.members[index])
    }

    fn index_of(&self, serial: u64) -> Option<usize> {
        let index = self.members.binary_search_by_key(&serial, |member| member.serial).ok();
        index.filter(|&index| self.members[index].job.is_some())
    }

    /// Keeps a live member at each end, so that "empty" and "over" are simple to see.
    #[inline]
    fn trim(&mut self) {
        while self.members.pop_front_if(|member| member.job.is_none()).is_some() {}
        while self.members.pop_back_if(|member| member.job.is_none()).is_some() {}
    }
}
