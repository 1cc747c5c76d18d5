//! Many short queues of jobs, linked through the slots of one array.

use std::cell::{Cell, UnsafeCell};
use std::mem::ManuallyDrop;
use std::ptr;

use super::job::{Actions, Job, KeyJobs, Word};
use super::job_queue::{JobQueue, Ticket};
use super::spare::Recycled;
use super::table::Key;

/// One list. Its nodes form a circle, so the last also leads to the first.
///
/// The high half is its last node, and the low half is twice its length. Once its jobs have moved to a
/// queue, it is instead the ticket that the first of them got.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(crate) struct JobList(u64);

impl JobList {
    /// It stands where no list has been started.
    pub const NONE: JobList = JobList(0);

    /// Of a list that [`JobLists::move_all`] has emptied: the ticket of its first job.
    #[inline(always)]
    pub fn moved_to(self) -> Ticket {
        self.0
    }

    /// A list of one job, which [`JobLists`] makes from `key` only when it is needed.
    #[inline(always)]
    pub fn of_key(key: Key) -> JobList {
        JobList(key.to_bits())
    }

    #[inline(always)]
    fn new(len: u32, last: u32) -> JobList {
        JobList(u64::from(last) << 32 | u64::from(len * 2))
    }

    #[inline(always)]
    fn key(self) -> Option<Key> {
        // Every key is odd, and no other list is.
        (self.0 % 2 == 1).then(|| Key::from_bits(self.0))
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        if self.key().is_some() { 1 } else { self.0 as u32 / 2 }
    }

    #[inline(always)]
    fn last(self) -> u32 {
        (self.0 >> 32) as u32
    }
}

/// The jobs of all the lists, each with a number of its owner's choosing.
///
/// The invariant: no method calls unknown code while it borrows `links`.
pub(crate) struct JobLists<R: 'static> {
    links: UnsafeCell<Links<R>>,
    key_jobs: KeyJobs<R>,
}

impl<R> JobLists<R> {
    pub fn new(key_jobs: KeyJobs<R>) -> Self {
        let (large, small, small_types) = Default::default();
        JobLists { links: UnsafeCell::new(Links { large, small, small_types }), key_jobs }
    }

    /// Adds a job to the end of a list, or starts one.
    #[inline(always)]
    pub fn push(&self, list: Option<JobList>, job: Job<R>, number: u32) -> JobList {
        let index = self.links().insert(job, number);
        let Some(list) = list else { return JobList::new(1, index) };
        let last = list.key().map_or(list.last(), |key| self.node_for(key));
        self.links().link(last, index);
        JobList::new(list.len() + 1, index)
    }

    /// Takes the first job of a list, which is `None` after [`take_all`](Self::take_all), and gives
    /// the rest.
    pub fn pop(&self, list: JobList) -> (Option<Job<R>>, Option<JobList>) {
        if let Some(key) = list.key() {
            return (Some(self.key_jobs.job(key)), None);
        }
        let rest = (list.len() > 1).then(|| JobList::new(list.len() - 1, list.last()));
        (self.links().pop(list.last()), rest)
    }

    /// Moves the jobs of a list to the back of `queue`.
    /// Each case ends in its one call, so there are no registers to save.
    #[inline(always)]
    pub fn move_all(&self, list: &Cell<JobList>, queue: &JobQueue<R>) {
        let list = list.replace(JobList(queue.next_ticket()));
        match list.key() {
            Some(key) => _ = queue.push(self.key_jobs.job(key)),
            None if list.0 as u32 == 2 => self.links().move_one(list.last(), queue),
            None => self.links().move_many(list, queue),
        }
    }

    /// The numbers of a list's jobs, in order.
    pub fn numbers(&self, list: JobList) -> Vec<u32> {
        if list.key().is_some() { vec![0] } else { self.links().numbers(list) }
    }

    /// Takes every job that has been made, and leaves the lists whole for those who still hold them.
    pub fn take_all(&self) -> Vec<Job<R>> {
        self.links().take_all()
    }

    #[cold]
    #[inline(never)]
    fn node_for(&self, key: Key) -> u32 {
        self.links().insert(self.key_jobs.job(key), 0)
    }

    #[inline(always)]
    #[expect(clippy::mut_from_ref, reason = "the type's invariant")]
    fn links(&self) -> &mut Links<R> {
        // SAFETY: each caller makes one call on it, and by the invariant that cannot come back here.
        unsafe { &mut *self.links.get() }
    }
}

struct Links<R: 'static> {
    large: Nodes<Option<Job<R>>>,
    /// A job of one word whose number is 0 needs less than half the room. Here a node's `number` is
    /// instead 1 more than its index in `small_types`, or 0 once the job has been taken.
    small: Nodes<SmallJob>,
    small_types: Vec<&'static Actions<R>>,
}

/// Set in the index of a node that is one of `small`.
const SMALL: u32 = 1 << 31;

struct SmallJob(Word);

impl<R> Links<R> {
    /// Makes a circle of one node.
    #[inline(always)]
    fn insert(&mut self, job: Job<R>, number: u32) -> u32 {
        let parts = if number == 0 && cfg!(not(jsloop_plain)) { job.into_word() } else { Err(job) };
        match parts {
            Ok((actions, word)) => {
                let number = self.small_type(actions);
                self.small.insert(SmallJob(word), number, SMALL)
            }
            Err(job) => self.large.insert(Some(job), number, 0),
        }
    }

    #[inline(always)]
    fn link(&mut self, after: u32, index: u32) {
        *self.next(index) = std::mem::replace(self.next(after), index);
    }

    fn pop(&mut self, last: u32) -> Option<Job<R>> {
        let first = *self.next(last);
        *self.next(last) = *self.next(first);
        self.vacate(first, |job| job)
    }

    #[inline(never)]
    fn move_many(&mut self, list: JobList, queue: &JobQueue<R>) {
        let mut next = *self.next(list.last());
        for _ in 0..list.len() {
            let index = next;
            next = *self.next(index);
            self.move_one(index, queue);
        }
    }

    #[inline(always)]
    fn move_one(&mut self, index: u32, queue: &JobQueue<R>) {
        self.vacate(
            index,
            #[inline(always)]
            |job| {
                if let Some(job) = job {
                    queue.push(job);
                }
            },
        );
    }

    /// Frees a node, and gives its job to `then`.
    #[inline(always)]
    fn vacate<T>(&mut self, index: u32, then: impl FnOnce(Option<Job<R>>) -> T) -> T {
        match index & SMALL {
            0 => then(Job::take(&mut self.large.vacate(index).job)),
            _ => then(take_small(self.small.vacate(index - SMALL), &self.small_types)),
        }
    }

    fn numbers(&mut self, list: JobList) -> Vec<u32> {
        let mut index = list.last();
        let number = |_| {
            index = *self.next(index);
            if index & SMALL == 0 { self.large.all[index as usize].number } else { 0 }
        };
        (0..list.len()).map(number).collect()
    }

    fn take_all(&mut self) -> Vec<Job<R>> {
        let large = self.large.all.iter_mut().filter_map(|node| node.job.take());
        let small =
            self.small.all.iter_mut().filter_map(|node| take_small(node, &self.small_types));
        large.chain(small).collect()
    }

    #[inline(always)]
    fn next(&mut self, index: u32) -> &mut u32 {
        match index & SMALL {
            0 => &mut self.large.all[index as usize].next,
            _ => &mut self.small.all[(index - SMALL) as usize].next,
        }
    }

    /// The type that came first is nearly always the one.
    #[inline(always)]
    fn small_type(&mut self, actions: &'static Actions<R>) -> u32 {
        #[cold]
        fn find_or_add<T>(types: &mut Vec<&'static T>, wanted: &'static T) -> u32 {
            let found = types.iter().position(|&known| ptr::eq(known, wanted));
            1 + found.unwrap_or_else(|| (types.len(), types.push(wanted)).0) as u32
        }
        match self.small_types.first() {
            Some(&first) if ptr::eq(first, actions) => 1,
            _ => find_or_add(&mut self.small_types, actions),
        }
    }
}

#[inline(always)]
fn take_small<R>(node: &mut Node<SmallJob>, types: &[&'static Actions<R>]) -> Option<Job<R>> {
    let actions = types.get((std::mem::take(&mut node.number) as usize).wrapping_sub(1))?;
    // SAFETY: `push` took the two from one job, and with the number now 0 they are not used again.
    Some(unsafe { Job::from_word(actions, node.job.0) })
}

impl<R> Drop for Links<R> {
    fn drop(&mut self) {
        self.take_all();
    }
}

struct Node<J> {
    job: J,
    number: u32,
    /// The next node of its list or, if it is vacant, the next vacant one.
    next: u32,
}

struct Nodes<J: 'static> {
    all: Recycled<Node<J>>,
    /// The length of `all` when none is vacant.
    first_vacant: u32,
}

impl<J> Default for Nodes<J> {
    fn default() -> Self {
        Nodes { all: Recycled::default(), first_vacant: 0 }
    }
}

impl<J> Nodes<J> {
    /// Makes a circle of one node, and gives its index with `flag` set.
    #[inline(always)]
    fn insert(&mut self, job: J, number: u32, flag: u32) -> u32 {
        // Were it to be dropped on a panic below, the job would first have to be set down in memory.
        let job = ManuallyDrop::new(job);
        let index = self.first_vacant;
        let node = || Node { job: ManuallyDrop::into_inner(job), number, next: index | flag };
        match self.all.get_mut(index as usize) {
            Some(vacant) => {
                self.first_vacant = vacant.next;
                // A vacant node has nothing to drop.
                std::mem::forget(std::mem::replace(vacant, node()));
            }
            None => {
                self.first_vacant = index + 1;
                self.all.push(node);
            }
        }
        index | flag
    }

    /// Gives the node once more, for the caller to take its job.
    #[inline(always)]
    fn vacate(&mut self, index: u32) -> &mut Node<J> {
        let node = &mut self.all[index as usize];
        node.next = std::mem::replace(&mut self.first_vacant, index);
        node
    }
}
