//! Small blocks of memory, kept by size for the next promise or async function on this thread.
//!
//! Blocks are cut from large chunks. A free block's first word points to the next free block of its
//! size. When the thread ends, each chunk whose blocks have all come back is returned.

use std::alloc::{self, Layout};
use std::cell::{Cell, RefCell};
use std::iter::from_fn;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

/// Class `n` holds blocks of `n + 1` words. Anything larger or more aligned goes to the allocator.
const WORD: usize = 8;
const CLASSES: usize = 32;
const PAGE: usize = 4096;
const CHUNK: Layout = Layout::new::<Chunk>();

#[repr(align(8))]
struct Chunk(#[expect(dead_code, reason = "only its layout is used")] [u8; 32 << 10]);

type Block = NonNull<u8>;

thread_local! {
    // Kept apart from the chunks, so that reaching it needs no "already destroyed?" check.
    static FREE: [Cell<Option<Block>>; CLASSES] = const { [const { Cell::new(None) }; CLASSES] };
    static CHUNKS: RefCell<Chunks> = const { RefCell::new(Chunks(Vec::new())) };
}

/// Moves `value` into a block of its own.
#[inline(always)]
pub(super) fn store<T>(value: T) -> NonNull<T> {
    // Were it to be dropped on a panic below, the value would first have to be set down in memory.
    let (value, layout) = (ManuallyDrop::new(value), Layout::new::<T>());
    let block = match class_of(layout) {
        Some(class) => take(class),
        None => allocate(layout),
    };
    // SAFETY: nobody else has the block, and it is at least as large and as aligned as `T`.
    unsafe { block.cast().write(value) };
    block.cast()
}

/// Gives a block back without dropping what was in it.
///
/// # Safety
/// `block` came from [`store`] on this thread, for a value with this `layout`, and is not used again.
#[inline(always)]
pub(super) unsafe fn release(block: Block, layout: Layout) {
    match class_of(layout) {
        // SAFETY: the caller's promise.
        Some(class) => unsafe { push(class, block) },
        None if layout.size() == 0 => {}
        // SAFETY: `allocate` made it with this same layout.
        None => unsafe { alloc::dealloc(block.as_ptr(), layout) },
    }
}

#[inline(always)]
fn class_of(layout: Layout) -> Option<usize> {
    let class = layout.size().saturating_sub(1) / WORD;
    (class < CLASSES && layout.align() <= WORD && cfg!(not(jsloop_plain))).then_some(class)
}

#[inline(always)]
fn take(class: usize) -> Block {
    let block = match first(class) {
        Some(block) => block,
        None => {
            std::hint::cold_path();
            refill(class)
        }
    };
    // SAFETY: `push` wrote the link, and nothing touches a block while it is free.
    with_list(class, |first| first.set(unsafe { block.cast::<Option<Block>>().read() }));
    block
}

#[inline(always)]
fn first(class: usize) -> Option<Block> {
    with_list(class, Cell::get)
}

/// # Safety
/// `block` is of this class, from one of this thread's chunks, and nobody else has it.
#[inline(always)]
unsafe fn push(class: usize, block: Block) {
    // SAFETY: the block is ours, and every class has room for an aligned pointer.
    with_list(class, |first| unsafe { block.cast().write(first.replace(Some(block))) });
}

/// Unlike `with`, `try_with` is inlined even without LTO.
#[inline(always)]
fn with_list<R>(class: usize, action: impl FnOnce(&Cell<Option<Block>>) -> R) -> R {
    FREE.try_with(|free| action(&free[class])).expect("it has no destructor, so it is always there")
}

/// Cuts a new chunk into blocks, and gives the one that is now first in their list.
#[cold]
fn refill(class: usize) -> Block {
    let (chunk, size) = (allocate(CHUNK), (class + 1) * WORD);
    // SAFETY: the blocks lie inside the chunk.
    let blocks = (0..CHUNK.size() / size).map(|index| unsafe { chunk.add(index * size) });
    let mut count = 0;
    for block in blocks.rev().filter(|block| is_in_one_page(*block, size)) {
        // SAFETY: the blocks are this thread's, apart from each other, at multiples of a word.
        unsafe { push(class, block) };
        count += 1;
    }
    // This fails only while the thread is ending. Such a chunk is never returned.
    let _ = CHUNKS.try_with(|chunks| chunks.borrow_mut().0.push((chunk, count)));
    first(class).expect("a chunk holds many blocks")
}

/// A write that straddles two pages takes longer than a whole microtask, so such blocks go unused.
pub(super) fn is_in_one_page(block: Block, size: usize) -> bool {
    block.addr().get() % PAGE + size <= PAGE
}

fn allocate(layout: Layout) -> Block {
    if layout.size() == 0 {
        return layout.dangling_ptr();
    }
    // SAFETY: the size is not zero.
    NonNull::new(unsafe { alloc::alloc(layout) })
        .unwrap_or_else(|| alloc::handle_alloc_error(layout))
}

/// Each chunk, and how many blocks it was cut into.
struct Chunks(Vec<(Block, usize)>);

impl Drop for Chunks {
    fn drop(&mut self) {
        self.0.sort_unstable();
        let mut its_chunk = 0;
        let take_all = |class| from_fn(move || first(class).map(|_| take(class)));
        for block in (0..CLASSES).flat_map(take_all) {
            // Neighbours in a list are usually neighbours in memory.
            if block.addr().get().wrapping_sub(self.0[its_chunk].0.addr().get()) >= CHUNK.size() {
                its_chunk = self.0.partition_point(|&(chunk, _)| chunk <= block) - 1;
            }
            self.0[its_chunk].1 -= 1;
        }
        // A promise in another thread-local may outlive this one. Its own chunk must then stay.
        for (chunk, _) in self.0.iter().filter(|&&(_, in_use)| in_use == 0) {
            // SAFETY: all of its blocks were free, and the lists that led to them are now empty.
            unsafe { alloc::dealloc(chunk.as_ptr(), CHUNK) };
        }
    }
}
