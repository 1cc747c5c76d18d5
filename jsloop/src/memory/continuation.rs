//! A closure of one word that takes arguments, in two words.

use std::marker::PhantomData;
use std::mem::{self, ManuallyDrop};

use super::job::Word;

/// A `FnOnce(&A, &B)` whose type has been forgotten.
///
/// The invariant: `word` holds one live closure, of the type that `actions` was made for. Calling
/// or dropping this moves that closure out, and only one of the two can happen.
pub(crate) struct Continuation<A: 'static, B: 'static> {
    actions: &'static Actions<A, B>,
    word: Word,
    stays_on_its_thread: PhantomData<*mut ()>,
}

struct Actions<A, B> {
    call: unsafe fn(&A, &B, Word),
    drop: unsafe fn(Word),
}

impl<A, B> Continuation<A, B> {
    #[inline(always)]
    pub fn new<F: FnOnce(&A, &B) + 'static>(closure: F) -> Self {
        let actions = const {
            assert!(size_of::<F>() == size_of::<Word>());
            &Actions { call: call::<A, B, F>, drop: discard::<F> }
        };
        // SAFETY: the sizes are the same, and a `Word` can hold any bytes.
        let word = unsafe { mem::transmute_copy(&ManuallyDrop::new(closure)) };
        Continuation { actions, word, stays_on_its_thread: PhantomData }
    }

    #[inline(always)]
    pub fn call(self, a: &A, b: &B) {
        let this = ManuallyDrop::new(self);
        // SAFETY: the invariant holds, and `Drop` is disarmed.
        unsafe { (this.actions.call)(a, b, this.word) }
    }
}

impl<A, B> Drop for Continuation<A, B> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the invariant holds, since one that has been called is never dropped.
        unsafe { (self.actions.drop)(self.word) }
    }
}

/// # Safety
/// The word holds a live `F`, which nobody uses afterwards.
unsafe fn call<A, B, F: FnOnce(&A, &B)>(a: &A, b: &B, word: Word) {
    // SAFETY: the caller's promise.
    unsafe { mem::transmute_copy::<Word, F>(&word)(a, b) }
}

/// # Safety
/// As for [`call`].
unsafe fn discard<F>(word: Word) {
    // SAFETY: the caller's promise.
    drop(unsafe { mem::transmute_copy::<Word, F>(&word) });
}
