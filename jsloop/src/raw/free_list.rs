//! Small blocks of memory, kept by size for the next promise or task on this thread.
//!
//! Every block comes from the global allocator with its size class's layout, and goes back to it
//! when the thread ends. A free block's first word points to the next free block of its class.

use std::alloc::{self, Layout};
use std::cell::Cell;
use std::ptr::NonNull;

/// Classes hold 24, 40, 56, … bytes, which with `malloc`'s own word fill multiples of 16.
const STEP: usize = 16;
const SMALLEST: usize = 24;
const CLASSES: usize = 16;
const ALIGN: usize = 8;

type Block = NonNull<u8>;

thread_local! {
    // Kept apart from its destructor, so that reaching it needs no "still alive?" check.
    static FREE: [Cell<Option<Block>>; CLASSES] = const { [const { Cell::new(None) }; CLASSES] };
    static RETURN_AT_EXIT: ReturnAtExit = const { ReturnAtExit };
}

/// Moves `value` into a block of its own.
#[inline]
pub(super) fn place<T>(value: T) -> NonNull<T> {
    let layout = Layout::new::<T>();
    let block = match class_of(layout) {
        Some(class) => pop(class).unwrap_or_else(|| fresh(layout_of(class))),
        None => fresh(layout),
    };
    // SAFETY: nobody else has the block, and it is at least as large and as aligned as `T`.
    unsafe { block.cast().write(value) };
    block.cast()
}

/// Gives a block back without dropping what was in it.
///
/// # Safety
/// `block` came from [`place`] for a value with this `layout`, and is not used again.
#[inline]
pub(super) unsafe fn release(block: Block, layout: Layout) {
    match class_of(layout) {
        // SAFETY: the block is ours again, and every class has room for an aligned pointer.
        Some(class) => FREE.with(|free| unsafe {
            block.cast().write(free[class].replace(Some(block)));
        }),
        None if layout.size() == 0 => {}
        // SAFETY: `fresh` allocated it with this same layout.
        None => unsafe { alloc::dealloc(block.as_ptr(), layout) },
    }
}

#[inline]
fn class_of(layout: Layout) -> Option<usize> {
    let class = layout.size().saturating_sub(SMALLEST).div_ceil(STEP);
    (class < CLASSES && layout.align() <= ALIGN).then_some(class)
}

#[inline]
fn layout_of(class: usize) -> Layout {
    Layout::from_size_align(SMALLEST + class * STEP, ALIGN).expect("a small, aligned size")
}

#[inline]
fn pop(class: usize) -> Option<Block> {
    FREE.with(|free| {
        let block = free[class].get()?;
        // SAFETY: `release` wrote the link, and nothing touches a block while it is free.
        free[class].set(unsafe { block.cast::<Option<Block>>().read() });
        Some(block)
    })
}

#[inline(never)]
fn fresh(layout: Layout) -> Block {
    if layout.size() == 0 {
        return layout.dangling_ptr();
    }
    // This fails only while the thread is ending, when the few late blocks are left to the OS.
    let _ = RETURN_AT_EXIT.try_with(|_| ());
    // SAFETY: the size is not zero.
    NonNull::new(unsafe { alloc::alloc(layout) })
        .unwrap_or_else(|| alloc::handle_alloc_error(layout))
}

struct ReturnAtExit;

impl Drop for ReturnAtExit {
    fn drop(&mut self) {
        for class in 0..CLASSES {
            while let Some(block) = pop(class) {
                // SAFETY: every block of a class was allocated with that class's layout.
                unsafe { alloc::dealloc(block.as_ptr(), layout_of(class)) };
            }
        }
    }
}
