//! A closure of one word that takes arguments, in two words.

use std::marker::PhantomData;
use std::mem::{self, ManuallyDrop};

use super::job::Word;

/// A `FnOnce(&A, &B, C)` whose type has been forgotten.
///
/// The invariant: `word` holds one live closure, of the type that `actions` was made for. Calling
/// or dropping this moves that closure out, and only one of the two can happen.
pub(crate) struct Continuation<A: 'static, B: 'static, C: 'static> {
    actions: &'static Actions<A, B, C>,
    word: Word,
    stays_on_its_thread: PhantomData<*mut ()>,
}

struct Actions<A, B, C> {
    call: unsafe fn(&A, &B, C, Word),
    drop: unsafe fn(Word),
}

impl<A, B, C> Continuation<A, B, C> {
    #[inline(always)]
    pub fn new<F: FnOnce(&A, &B, C) + 'static>(closure: F) -> Self {
        let actions = const {
            assert!(size_of::<F>() == size_of::<Word>());
            &Actions { call: call::<A, B, C, F>, drop: discard::<F> }
        };
        // SAFETY: the sizes are the same, and a `Word` can hold any bytes.
        let word = unsafe { mem::transmute_copy(&ManuallyDrop::new(closure)) };
        Continuation { actions, word, stays_on_its_thread: PhantomData }
    }

    #[inline(always)]
    pub fn call(self, a: &A, b: &B, c: C) {
        let this = ManuallyDrop::new(self);
        // SAFETY: the invariant holds, and `Drop` is disarmed.
        unsafe { (this.actions.call)(a, b, c, this.word) }
    }
}

impl<A, B, C> Drop for Continuation<A, B, C> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the invariant holds, since one that has been called is never dropped.
        unsafe { (self.actions.drop)(self.word) }
    }
}

/// # Safety
/// The word holds a live `F`, which nobody uses afterwards.
unsafe fn call<A, B, C, F: FnOnce(&A, &B, C)>(a: &A, b: &B, c: C, word: Word) {
    // SAFETY: the caller's promise.
    unsafe { mem::transmute_copy::<Word, F>(&word)(a, b, c) }
}

/// # Safety
/// As for [`call`].
unsafe fn discard<F>(word: Word) {
    // SAFETY: the caller's promise.
    drop(unsafe { mem::transmute_copy::<Word, F>(&word) });
}
