//! Counts the engine's memory.
//!
//! QuickJS has a limit of its own, but meets it with an error that a program can catch and ignore.
//! Here a heap that is merely past the limit still works, so that the program can be stopped in good
//! order at its next check. Only a request that would go far past the limit fails.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::rc::Rc;

use rquickjs::allocator::{Allocator, RustAllocator};

pub struct Heap {
    limit: u64,
    used: Cell<u64>,
    has_refused: Cell<bool>,
    /// The threshold for the next collection, as we last set it.
    threshold: Cell<usize>,
}

impl Heap {
    pub fn new(limit: u64) -> Self {
        Self {
            limit,
            used: Cell::default(),
            has_refused: Cell::default(),
            threshold: Cell::default(),
        }
    }

    /// A later threshold for the next collection, if the engine has just set its own. It would look
    /// for cycles each time that the heap grows by half, which takes a third of some programs' time.
    ///
    /// Most garbage is freed at once, by counting references. So a collection that found little shows
    /// a program that is only growing, and the next is put off for longer.
    pub fn postpone_collection(&self, threshold: usize) -> Option<usize> {
        const LEAST: usize = 32 << 20;
        (threshold != self.threshold.get()).then(|| {
            let (before, alive) = (self.threshold.get(), threshold / 3 * 2);
            let growth = if alive > before - before / 8 { 8 } else { 3 };
            let most = usize::try_from(self.limit).unwrap_or(usize::MAX);
            self.threshold.set(alive.saturating_mul(growth).max(LEAST).min(most));
            self.threshold.get()
        })
    }

    pub fn is_over(&self) -> bool {
        self.used.get() > self.limit || self.has_refused.get()
    }

    /// Whether to give up, just after a collection. A heap that is nearly all alive would only be
    /// collected again and again.
    pub fn is_full(&self) -> bool {
        self.used.get() > self.limit - self.limit / 8 || self.has_refused.get()
    }

    /// Does `work`, which may fail for want of memory without that stopping the program.
    pub fn excusing<T>(&self, work: impl FnOnce() -> T) -> T {
        let had_refused = self.has_refused.get();
        let result = work();
        self.has_refused.set(had_refused);
        result
    }

    fn allows(&self, more: usize) -> bool {
        /// Finding the line to blame takes a little memory too.
        const RESERVE: u64 = 1 << 20;
        let reserve = if self.has_refused.get() { RESERVE } else { 0 };
        let ceiling = self.limit.saturating_add(self.limit / 8 + reserve);
        let fits = self.used.get().saturating_add(more as u64) <= ceiling;
        self.has_refused.update(|before| before || !fits);
        fits
    }
}

/// Counts a waiting callback as part of the heap. The loop's record of it is not the engine's, but a
/// program can queue callbacks without end.
pub struct Waiting(Rc<Heap>);

impl Waiting {
    const BYTES: u64 = 256;

    pub fn new(heap: &Rc<Heap>) -> Self {
        heap.used.update(|used| used + Self::BYTES);
        Self(heap.clone())
    }
}

impl Clone for Waiting {
    fn clone(&self) -> Self {
        Self::new(&self.0)
    }
}

impl Drop for Waiting {
    fn drop(&mut self) {
        self.0.used.update(|used| used - Self::BYTES);
    }
}

/// Rust's allocator, with its blocks counted in a [`Heap`].
pub struct Counted(pub Rc<Heap>);

impl Counted {
    /// Counts the block that `allocate` gives in place of `old` bytes, if `new` bytes are allowed.
    fn count(&self, old: usize, new: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
        if !self.0.allows(new.saturating_sub(old)) {
            return std::ptr::null_mut();
        }
        let block = allocate();
        if block.is_null() {
            self.0.has_refused.set(true);
        } else {
            // SAFETY: every caller's block has just come from `RustAllocator`.
            let size = unsafe { RustAllocator::usable_size(block) };
            self.0.used.update(|used| used + size as u64 - old as u64);
        }
        block
    }
}

// SAFETY: each method passes its arguments on to `RustAllocator` unchanged, or answers null, which
// the trait allows.
unsafe impl Allocator for Counted {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        self.count(0, size, || RustAllocator.alloc(size))
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        self.count(0, count.saturating_mul(size), || RustAllocator.calloc(count, size))
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: the caller promises a live block of ours.
        unsafe {
            self.0.used.update(|used| used - Self::usable_size(block) as u64);
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        // SAFETY: the caller promises a live block of ours.
        unsafe { self.count(Self::usable_size(block), size, || RustAllocator.realloc(block, size)) }
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: the caller promises a live block of ours.
        unsafe { RustAllocator::usable_size(block) }
    }
}
