//! Many short queues of jobs, linked through the slots of one array.

use std::ptr;

use super::job::{Actions, Job, Word};
use super::ring::Ring;
use super::spare::Recycled;

/// One list. Its nodes form a circle, so the last also leads to the first.
#[derive(Clone, Copy)]
pub(crate) struct JobList {
    len: u32,
    last: u32,
}

impl JobList {
    pub const EMPTY: JobList = JobList { len: 0, last: 0 };

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.len
    }
}

/// The jobs of all the lists, each with a number of its owner's choosing.
pub(crate) struct JobLists<R: 'static> {
    large: Nodes<Option<Job<R>>>,
    /// A job of one word whose number is 0 needs less than half the room. Here a node's `number` is
    /// instead 1 more than its index in `small_types`, or 0 once the job has been taken.
    small: Nodes<SmallJob>,
    small_types: Vec<&'static Actions<R>>,
}

/// Set in the index of a node that is one of `small`.
const SMALL: u32 = 1 << 31;

struct SmallJob(Word);

impl Default for SmallJob {
    #[inline(always)]
    fn default() -> Self {
        SmallJob(Word::uninit())
    }
}

impl<R> Default for JobLists<R> {
    fn default() -> Self {
        JobLists { large: Nodes::default(), small: Nodes::default(), small_types: Vec::new() }
    }
}

impl<R> JobLists<R> {
    #[inline(always)]
    pub fn push(&mut self, list: &mut JobList, job: Job<R>, number: u32) {
        let parts = if number == 0 && cfg!(not(jsloop_plain)) { job.into_word() } else { Err(job) };
        let index = match parts {
            Ok((actions, word)) => {
                let number = self.small_type(actions);
                self.small.insert(SmallJob(word), number, SMALL)
            }
            Err(job) => self.large.insert(Some(job), number, 0),
        };
        if list.len > 0 {
            *self.next(index) = std::mem::replace(self.next(list.last), index);
        }
        *list = JobList { len: list.len + 1, last: index };
    }

    /// Takes the first job of a list that is not empty. It is `None` after [`take_all`](Self::take_all).
    #[inline(always)]
    pub fn pop(&mut self, list: &mut JobList) -> (Option<Job<R>>, u32) {
        list.len -= 1;
        let mut first = list.last;
        if list.len > 0 {
            first = *self.next(list.last);
            *self.next(list.last) = *self.next(first);
        }
        if first & SMALL == 0 {
            let (node, _) = self.large.vacate(first);
            (Job::take(&mut node.job), node.number)
        } else {
            (take_small(self.small.vacate(first - SMALL).0, &self.small_types), 0)
        }
    }

    /// Moves the jobs of a list that is not empty to the back of `queue`. `moved` gets each number
    /// other than 0.
    #[inline(always)]
    pub fn move_all(&mut self, list: JobList, queue: &Ring<R>, mut moved: impl FnMut(u32)) {
        // Most lists have one job, and without the loop that has few registers to save.
        if list.len == 1 {
            self.move_one(list.last, queue, &mut moved);
        } else {
            self.move_many(list, queue, moved);
        }
    }

    #[inline(never)]
    fn move_many(&mut self, list: JobList, queue: &Ring<R>, mut moved: impl FnMut(u32)) {
        (0..list.len)
            .fold(*self.next(list.last), |index, _| self.move_one(index, queue, &mut moved));
    }

    /// Gives the index of the next node.
    #[inline(always)]
    fn move_one(&mut self, index: u32, queue: &Ring<R>, moved: &mut impl FnMut(u32)) -> u32 {
        if index & SMALL != 0 {
            let (node, next) = self.small.vacate(index - SMALL);
            if let Some(job) = take_small(node, &self.small_types) {
                queue.push(job);
            }
            return next;
        }
        let (node, next) = self.large.vacate(index);
        if node.number != 0 {
            moved(node.number);
        }
        if let Some(job) = Job::take(&mut node.job) {
            queue.push(job);
        }
        next
    }

    /// Takes every job, and leaves the lists whole for those who still hold them.
    pub fn take_all(&mut self) -> Vec<Job<R>> {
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

impl<R> Drop for JobLists<R> {
    fn drop(&mut self) {
        self.take_all();
    }
}

#[derive(Default)]
struct Node<J> {
    job: J,
    number: u32,
    /// The next node of its list or, if it is vacant, the next vacant one.
    next: u32,
}

#[derive(Default)]
struct Nodes<J: 'static> {
    all: Recycled<Node<J>>,
    /// The length of `all` when none is vacant.
    first_vacant: u32,
}

impl<J: Default> Nodes<J> {
    /// Makes a circle of one node, and gives its index with `flag` set.
    #[inline(always)]
    fn insert(&mut self, job: J, number: u32, flag: u32) -> u32 {
        // Were it to be dropped on a panic below, the job would first have to be set down in memory.
        let job = std::mem::ManuallyDrop::new(job);
        let index = self.first_vacant;
        let node = match self.all.get_mut(index as usize) {
            Some(node) => node,
            None => self.all.push(|| Node { next: index + 1, ..Node::default() }),
        };
        self.first_vacant = std::mem::replace(&mut node.next, index | flag);
        node.number = number;
        // A vacant node has nothing to drop.
        std::mem::forget(std::mem::replace(&mut node.job, std::mem::ManuallyDrop::into_inner(job)));
        index | flag
    }

    /// Gives the node once more, for the caller to take its job, and the index that it led to.
    #[inline(always)]
    fn vacate(&mut self, index: u32) -> (&mut Node<J>, u32) {
        let node = &mut self.all[index as usize];
        let next =
            std::mem::replace(&mut node.next, std::mem::replace(&mut self.first_vacant, index));
        (node, next)
    }
}
