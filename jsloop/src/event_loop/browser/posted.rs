//! The macrotasks that have a rank of their own: input, the scheduler's tasks and idle callbacks.

use std::collections::{BTreeMap, BTreeSet};

use super::{Precedence, Rank};
use crate::clock::Nanos;
use crate::job::Job;
use crate::key::{LoopId, first_serial};
use crate::queues::macrotasks::Arrival;
use crate::spans::WorkId;

/// One macrotask. It is ready, or waits for its time, or for an idle period, or for either.
struct Entry {
    job: Job,
    work: WorkId,
    rank: Rank,
    due: Option<Nanos>,
    /// `Some` once it is ready.
    arrival: Option<Arrival>,
}

/// The macrotasks by serial number, and three indexes of them.
pub(super) struct Posted {
    entries: BTreeMap<u64, Entry>,
    last_serial: u64,
    ready: BTreeMap<Precedence, u64>,
    delayed: BTreeSet<(Nanos, u64)>,
    for_idle_time: BTreeSet<u64>,
}

impl Posted {
    pub fn new(owner: LoopId) -> Posted {
        Posted {
            entries: BTreeMap::new(),
            last_serial: first_serial(owner),
            ready: BTreeMap::new(),
            delayed: BTreeSet::new(),
            for_idle_time: BTreeSet::new(),
        }
    }

    /// Adds a macrotask that is not ready yet, and gives its serial number.
    pub fn add(&mut self, job: Job, work: WorkId, rank: Rank, due: Option<Nanos>) -> u64 {
        self.last_serial += 1;
        let serial = self.last_serial;
        self.entries.insert(serial, Entry { job, work, rank, due, arrival: None });
        self.delayed.extend(due.map(|due| (due, serial)));
        if rank == Rank::Idle {
            self.for_idle_time.insert(serial);
        }
        serial
    }

    /// Puts a macrotask in the queue of its rank.
    pub fn make_ready(&mut self, serial: u64, arrival: Arrival) -> WorkId {
        let entry = self.entries.get_mut(&serial).expect("the indexes hold only live macrotasks");
        // Only an idle callback is made ready twice: by an idle period, and then by its timeout.
        if let Some(earlier) = entry.arrival.replace(arrival) {
            self.ready.remove(&(Rank::Idle, earlier));
        }
        self.for_idle_time.remove(&serial);
        self.ready.insert((entry.rank, arrival), serial);
        entry.work
    }

    /// Gives a macrotask another rank. It keeps its arrival.
    pub fn change_rank(&mut self, serial: u64, change: impl Fn(Rank) -> Rank) -> Option<WorkId> {
        let entry = self.entries.get_mut(&serial)?;
        let rank = change(entry.rank);
        if let Some(arrival) = entry.arrival {
            self.ready.remove(&(entry.rank, arrival));
            self.ready.insert((rank, arrival), serial);
        }
        entry.rank = rank;
        Some(entry.work)
    }

    /// The next macrotask whose time has come, and that time. Make it ready.
    pub fn take_due(&mut self, now: Nanos) -> Option<(Nanos, u64)> {
        let (due, serial) = self.delayed.first().copied().filter(|(due, _)| *due <= now)?;
        self.delayed.pop_first();
        // An idle callback whose timeout has passed stops being polite.
        if let Some(entry) = self.entries.get_mut(&serial).filter(|it| it.rank == Rank::Idle) {
            entry.rank = Rank::Ordinary;
        }
        Some((due, serial))
    }

    /// The oldest callback that waits for an idle period. Make it ready.
    pub fn first_for_idle_time(&self) -> Option<u64> {
        self.for_idle_time.first().copied()
    }

    /// Where the most urgent of the ready macrotasks stands.
    pub fn first(&self) -> Option<Precedence> {
        self.ready.keys().next().copied()
    }

    pub fn pop(&mut self) -> Option<(Rank, Job)> {
        let (&(rank, _), &serial) = self.ready.first_key_value()?;
        Some((rank, self.remove(serial)?))
    }

    pub fn remove(&mut self, serial: u64) -> Option<Job> {
        let Entry { job, rank, due, arrival, .. } = self.entries.remove(&serial)?;
        arrival.map(|arrival| self.ready.remove(&(rank, arrival)));
        due.map(|due| self.delayed.remove(&(due, serial)));
        self.for_idle_time.remove(&serial);
        Some(job)
    }

    pub fn take_all(&mut self) -> Vec<Job> {
        let serials: Vec<u64> = self.entries.keys().copied().collect();
        serials.into_iter().filter_map(|serial| self.remove(serial)).collect()
    }

    /// When the first of them can run, leaving aside idle periods.
    pub fn deadline(&self) -> Option<Nanos> {
        if self.ready.is_empty() { self.delayed.first().map(|(due, _)| *due) } else { Some(0) }
    }

    pub fn has_delayed(&self) -> bool {
        !self.delayed.is_empty()
    }

    pub fn any_due(&self, now: Nanos) -> bool {
        self.delayed.first().is_some_and(|(due, _)| *due <= now)
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }
}
