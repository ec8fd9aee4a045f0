//! An allocator that gives large blocks back to the system.
//!
//! Once a large block has been freed, glibc keeps later ones for reuse, in a heap for each thread. A
//! process would then hold far more than its searches' budgets. So large blocks are mapped directly.
//! Those heaps also keep the holes that smaller blocks leave, so they are trimmed when much has been freed.
//!
//! Both are needed. Grading hard rows on two threads within 128 MiB peaks at 111 MiB; with mapping
//! alone at 134, with trimming alone at 138, and with neither at 190. `mallopt` could do the mapping,
//! but would do it to the whole of a Python process.

#[cfg(not(target_os = "linux"))]
pub use std::alloc::System as Allocator;

#[cfg(target_os = "linux")]
pub use mapping::Allocator;

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
mod mapping {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::cell::Cell;
    use std::ptr::null_mut;

    use rustix::mm::{MapFlags, MremapFlags, ProtFlags, mmap_anonymous, mremap, munmap};

    const FEWEST_BYTES_MAPPED: usize = 128 << 10;
    const SMALLEST_PAGE: usize = 4096;

    const MOST_BYTES_UNTRIMMED: usize = 1 << 20;

    thread_local! {
        /// The bytes that this thread has freed since it last trimmed, and has not asked for again.
        static IDLE: Cell<usize> = const { Cell::new(0) };
    }

    /// The system's allocator, but for large blocks.
    pub struct Allocator;

    fn is_mapped(size: usize, align: usize) -> bool {
        size >= FEWEST_BYTES_MAPPED && align <= SMALLEST_PAGE
    }

    /// A new block, which is mapped or else comes from the `heap`.
    #[inline]
    fn allocate(layout: Layout, heap: impl FnOnce() -> *mut u8) -> *mut u8 {
        if !is_mapped(layout.size(), layout.align()) {
            resized(0, layout.size());
            return heap();
        }
        let access = ProtFlags::READ | ProtFlags::WRITE;
        // SAFETY: with no address given, the new mapping overlaps nothing.
        let mapped =
            unsafe { mmap_anonymous(null_mut(), layout.size(), access, MapFlags::PRIVATE) };
        mapped.unwrap_or(null_mut()).cast()
    }

    /// Counts a change in the size of a block of the heap.
    #[inline]
    fn resized(from: usize, to: usize) {
        IDLE.set((IDLE.get() + from).saturating_sub(to));
        if IDLE.get() > MOST_BYTES_UNTRIMMED {
            IDLE.set(0);
            #[cfg(target_env = "gnu")]
            // SAFETY: it gives back only pages that no block lies in.
            unsafe {
                libc::malloc_trim(0)
            };
        }
    }

    // SAFETY: a block's layout alone says where it came from, and callers pass the layout that they
    // allocated with. A mapping is zeroed, and aligned to a page. Each call passes on its caller's promises.
    unsafe impl GlobalAlloc for Allocator {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            // SAFETY: as above.
            allocate(layout, || unsafe { System.alloc(layout) })
        }

        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            // SAFETY: as above.
            allocate(layout, || unsafe { System.alloc_zeroed(layout) })
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            // SAFETY: as above. If unmapping fails, the block is only leaked.
            unsafe {
                match is_mapped(layout.size(), layout.align()) {
                    true => munmap(block.cast(), layout.size()).unwrap_or(()),
                    false => {
                        System.dealloc(block, layout);
                        resized(layout.size(), 0);
                    }
                }
            }
        }

        unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
            let (old_size, align) = (layout.size(), layout.align());
            // SAFETY: as above. The caller also promises that the new size makes a valid layout.
            unsafe {
                match (is_mapped(old_size, align), is_mapped(size, align)) {
                    (false, false) => {
                        resized(old_size, size);
                        System.realloc(block, layout, size)
                    }
                    (true, true) => mremap(block.cast(), old_size, size, MremapFlags::MAYMOVE)
                        .unwrap_or(null_mut())
                        .cast(),
                    _ => {
                        let moved = self.alloc(Layout::from_size_align_unchecked(size, align));
                        if !moved.is_null() {
                            moved.copy_from_nonoverlapping(block, old_size.min(size));
                            self.dealloc(block, layout);
                        }
                        moved
                    }
                }
            }
        }
    }
}
