//! A callback of any type in four words, so that a queue of them is one flat array.

use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit};

use super::boxed::Boxed;
use crate::error::Error;

type Word = MaybeUninit<usize>;

/// Something to run once. `Err` is a throw.
pub(crate) trait Callback: FnOnce() -> Result<(), Error> + 'static {}

impl<F: FnOnce() -> Result<(), Error> + 'static> Callback for F {}

/// A [`Callback`] whose type has been forgotten.
///
/// The invariant: `words` holds one live closure, of the type that `actions` was made for. Running
/// or dropping the job moves that closure out, and only one of the two can happen.
pub(crate) struct Job {
    actions: &'static Actions,
    words: (Word, Word, Word),
    stays_on_its_thread: PhantomData<*mut ()>,
}

/// The words travel as separate arguments so that they stay in registers.
struct Actions {
    run: unsafe fn(Word, Word, Word) -> Result<(), Error>,
    drop: unsafe fn(Word, Word, Word),
}

impl Job {
    /// A closure that captures more than three words is boxed first.
    #[inline(always)]
    pub fn new<F: Callback>(callback: F) -> Job {
        if fits::<F>() {
            Job::inline(callback)
        } else {
            let boxed = Boxed::new(callback);
            Job::inline(move || boxed.into_inner()())
        }
    }

    #[inline(always)]
    pub fn run(self) -> Result<(), Error> {
        let job = ManuallyDrop::new(self);
        // SAFETY: the invariant holds, and `Drop` is disarmed.
        unsafe { (job.actions.run)(job.words.0, job.words.1, job.words.2) }
    }

    /// `Option::take`, word by word. That would copy through the stack, in wider pieces than the
    /// job was written in, and the processor stalls on such a read.
    #[inline(always)]
    pub fn take(place: &mut Option<Job>) -> Option<Job> {
        let &mut Job { actions, words: (a, b, c), stays_on_its_thread } = place.as_mut()?;
        // The closure now has a second copy, so the first must not be dropped.
        std::mem::forget(place.take());
        Some(Job { actions, words: (a, b, c), stays_on_its_thread })
    }

    #[inline(always)]
    fn inline<F: Callback>(callback: F) -> Job {
        assert!(fits::<F>());
        let mut words = [Word::uninit(); 3];
        // SAFETY: `F` fits, in size and alignment.
        unsafe { words.as_mut_ptr().cast::<F>().write(callback) };
        Job {
            actions: const { &Actions { run: run::<F>, drop: discard::<F> } },
            words: words.into(),
            stays_on_its_thread: PhantomData,
        }
    }
}

impl Drop for Job {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the invariant holds, since a job that has run is never dropped.
        unsafe { (self.actions.drop)(self.words.0, self.words.1, self.words.2) }
    }
}

const fn fits<F>() -> bool {
    size_of::<F>() <= size_of::<[Word; 3]>() && align_of::<F>() <= align_of::<Word>()
}

/// # Safety
/// The words hold a live `F`, which nobody uses afterwards.
unsafe fn run<F: Callback>(a: Word, b: Word, c: Word) -> Result<(), Error> {
    // SAFETY: the caller's promise.
    unsafe { [a, b, c].as_ptr().cast::<F>().read()() }
}

/// # Safety
/// As for [`run`].
unsafe fn discard<F>(a: Word, b: Word, c: Word) {
    // SAFETY: the caller's promise.
    drop(unsafe { [a, b, c].as_ptr().cast::<F>().read() });
}
