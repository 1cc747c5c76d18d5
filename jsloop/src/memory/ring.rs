//! An array of jobs in which every number is a valid index.

use std::cell::UnsafeCell;

use super::job::Job;

/// Read it as a `RefCell<Vec<Option<Job>>>` that is indexed modulo its length.
///
/// The invariants: the length is a power of two, so a masked index is in bounds; and each method
/// ends its borrow without calling any other code, so no two borrows overlap.
pub(crate) struct Ring(UnsafeCell<Vec<Option<Job>>>);

impl Ring {
    pub fn new() -> Ring {
        Ring(UnsafeCell::new(Vec::from([None])))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        // SAFETY: the borrow ends here.
        unsafe { (*self.0.get()).len() }
    }

    /// For an empty place. A job that was there is leaked.
    #[inline(always)]
    pub fn put(&self, index: u64, job: Job) {
        // SAFETY: the place is valid, and nobody else is using it.
        unsafe { self.place(index).write(Some(job)) }
    }

    #[inline(always)]
    pub fn take(&self, index: u64) -> Option<Job> {
        // SAFETY: the place is valid, and nobody else is using it.
        Job::take(unsafe { &mut *self.place(index) })
    }

    #[inline(always)]
    fn place(&self, index: u64) -> *mut Option<Job> {
        let index = index as usize & (self.len() - 1);
        // SAFETY: the borrow ends here, and the masked index is in bounds.
        unsafe { (*self.0.get()).as_mut_ptr().add(index) }
    }

    /// Exchanges the whole array for another.
    pub fn replace(&self, slots: Vec<Option<Job>>) -> Vec<Option<Job>> {
        assert!(slots.len().is_power_of_two());
        // SAFETY: the borrow ends here.
        std::mem::replace(unsafe { &mut *self.0.get() }, slots)
    }
}
