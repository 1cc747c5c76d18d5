//! A callback of any type in four words, so that a queue of them is one flat array.

use std::marker::PhantomData;
use std::mem::{ManuallyDrop, MaybeUninit};
use std::ptr::read_volatile;

use super::boxed::Boxed;
use super::table::Key;

pub(super) type Word = MaybeUninit<usize>;

/// A `FnOnce() -> R` whose type has been forgotten.
///
/// The invariant: `words` holds one live closure, of the type that `actions` was made for. Running
/// or dropping the job moves that closure out, and only one of the two can happen.
pub(crate) struct Job<R: 'static> {
    actions: &'static Actions<R>,
    words: (Word, Word, Word),
    stays_on_its_thread: PhantomData<*mut ()>,
}

/// The words travel as separate arguments so that they stay in registers.
pub(super) struct Actions<R> {
    run: unsafe fn(Word, Word, Word) -> R,
    drop: unsafe fn(Word, Word, Word),
    is_one_word: bool,
}

impl<R> Job<R> {
    /// A closure that captures more than three words is boxed first.
    #[inline(always)]
    pub fn new<F: FnOnce() -> R + 'static>(callback: F) -> Self {
        if fits::<F>() {
            Job::inline(callback)
        } else {
            let boxed = Boxed::new(callback);
            Job::inline(move || boxed.into_inner()())
        }
    }

    /// Whether the job for this closure would need no box.
    #[inline(always)]
    pub fn holds_inline<F>(_: &F) -> bool {
        fits::<F>()
    }

    #[inline(always)]
    pub fn run(self) -> R {
        let job = ManuallyDrop::new(self);
        // SAFETY: the invariant holds, and `Drop` is disarmed.
        unsafe { (job.actions.run)(job.words.0, job.words.1, job.words.2) }
    }

    /// `Option::take`, by way of [`read`](Self::read).
    #[inline(always)]
    pub fn take(slot: &mut Option<Self>) -> Option<Self> {
        // SAFETY: the first copy is forgotten.
        let job = unsafe { slot.as_ref()?.read() };
        std::mem::forget(slot.take());
        Some(job)
    }

    /// `ptr::read`, word by word. That would copy through the stack, in wider pieces than the job
    /// was written in, and the processor stalls on such a read.
    ///
    /// # Safety
    /// This job is neither run nor dropped afterwards.
    #[inline(always)]
    pub(super) unsafe fn read(&self) -> Self {
        let Job { actions, words: (a, b, c), .. } = self;
        // SAFETY: each is a reference. Being volatile only keeps the reads from being merged.
        let words = unsafe { (read_volatile(a), read_volatile(b), read_volatile(c)) };
        Job { actions, words, stays_on_its_thread: PhantomData }
    }

    /// Has `wrap`, which is seldom needed, make another job of this one. Both cross the call in
    /// registers. Otherwise the usual path too would have to set its job down on the stack.
    #[inline(always)]
    pub fn wrapped(self, wrap: impl FnOnce(Self) -> Box<dyn FnOnce() -> R>) -> Self {
        #[cold]
        #[inline(never)]
        fn call<R, W>(
            actions: &'static Actions<R>,
            a: Word,
            b: Word,
            c: Word,
            wrap: impl FnOnce(Job<R>) -> W,
        ) -> W {
            wrap(Job { actions, words: (a, b, c), stays_on_its_thread: PhantomData })
        }
        let job = ManuallyDrop::new(self);
        Job::inline(call(job.actions, job.words.0, job.words.1, job.words.2, wrap))
    }

    /// Takes the job apart, if its closure is all in its first word.
    #[inline(always)]
    pub(super) fn into_word(self) -> Result<(&'static Actions<R>, Word), Self> {
        if !self.actions.is_one_word {
            return Err(self);
        }
        let job = ManuallyDrop::new(self);
        Ok((job.actions, job.words.0))
    }

    /// # Safety
    /// The two came from [`into_word`](Self::into_word), and are put together only once.
    #[inline(always)]
    pub(super) unsafe fn from_word(actions: &'static Actions<R>, word: Word) -> Self {
        let words = (word, Word::uninit(), Word::uninit());
        Job { actions, words, stays_on_its_thread: PhantomData }
    }

    #[inline(always)]
    fn inline<F: FnOnce() -> R + 'static>(callback: F) -> Self {
        assert!(fits::<F>());
        let mut words = [Word::uninit(); 3];
        // SAFETY: `F` fits, in size and alignment.
        unsafe { words.as_mut_ptr().cast::<F>().write(callback) };
        let actions = const {
            let is_one_word = size_of::<F>() <= size_of::<Word>();
            &Actions { run: run::<F, R>, drop: discard::<F>, is_one_word }
        };
        Job { actions, words: words.into(), stays_on_its_thread: PhantomData }
    }
}

impl<R> Drop for Job<R> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the invariant holds, since a job that has run is never dropped.
        unsafe { (self.actions.drop)(self.words.0, self.words.1, self.words.2) }
    }
}

/// Makes the jobs that keys stand for, without a call.
pub(crate) struct KeyJobs<R: 'static>(&'static Actions<R>);

impl<R> KeyJobs<R> {
    /// `callback_for` must capture nothing. It is called when such a job is run or dropped.
    pub fn new<M: Fn(Key) -> F + Copy + 'static, F: FnOnce() -> R>(_callback_for: M) -> Self {
        /// # Safety
        /// The words begin with a key.
        unsafe fn callback<M: Fn(Key) -> F, F>(words: [Word; 3]) -> F {
            const { assert!(size_of::<M>() == 0) };
            // SAFETY: the caller's promise. An `M` has no bytes, and `new` was given one to copy.
            unsafe { std::mem::zeroed::<M>()(words.as_ptr().cast::<Key>().read_unaligned()) }
        }
        KeyJobs(
            const {
                &Actions {
                    // SAFETY: `job` wrote a key.
                    run: |a, b, c| unsafe { callback::<M, F>([a, b, c])() },
                    // SAFETY: likewise.
                    drop: |a, b, c| drop(unsafe { callback::<M, F>([a, b, c]) }),
                    is_one_word: size_of::<Key>() <= size_of::<Word>(),
                }
            },
        )
    }

    #[inline(always)]
    pub fn job(&self, key: Key) -> Job<R> {
        let mut words = [Word::uninit(); 3];
        // SAFETY: a key is at most two words.
        unsafe { words.as_mut_ptr().cast::<Key>().write_unaligned(key) };
        Job { actions: self.0, words: words.into(), stays_on_its_thread: PhantomData }
    }
}

const fn fits<F>() -> bool {
    size_of::<F>() <= size_of::<[Word; 3]>() && align_of::<F>() <= align_of::<Word>()
}

/// # Safety
/// The words hold a live `F`, which nobody uses afterwards.
unsafe fn run<F: FnOnce() -> R, R>(a: Word, b: Word, c: Word) -> R {
    // SAFETY: the caller's promise.
    unsafe { [a, b, c].as_ptr().cast::<F>().read()() }
}

/// # Safety
/// As for [`run`].
unsafe fn discard<F>(a: Word, b: Word, c: Word) {
    // SAFETY: the caller's promise.
    drop(unsafe { [a, b, c].as_ptr().cast::<F>().read() });
}
