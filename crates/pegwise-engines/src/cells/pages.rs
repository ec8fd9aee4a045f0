//! Memory for cells and tables. A search reads at random from hundreds of megabytes, so on Linux it asks
//! for huge pages, which spare it most faults and address lookups.

use memmap2::MmapMut;
use pegwise_search::{Lease, Stop};

use crate::kernel::Block;

pub(crate) const HUGE_PAGE: usize = 2 << 20;
const FEWEST_BYTES_MAPPED: usize = 1 << 19;
/// The slots in an arena's first chunk. Each later chunk is twice the one before.
const FIRST_CHUNK: usize = 16;

/// Zeroed blocks, which take up no real memory until they are written.
pub struct Pages {
    bytes: Bytes,
    aligned: std::ops::Range<usize>,
}

enum Bytes {
    /// Only an allocation with no special alignment comes zeroed for free.
    Allocated(Vec<u8>),
    /// An allocator may keep what is freed, but a mapping always goes back to the system.
    Mapped(MmapMut),
}

impl Bytes {
    fn zeroed(len: usize) -> Option<Self> {
        if len >= FEWEST_BYTES_MAPPED && cfg!(any(unix, windows)) {
            MmapMut::map_anon(len).ok().map(Self::Mapped)
        } else {
            bytemuck::try_zeroed_vec(len).ok().map(Self::Allocated)
        }
    }

    #[inline(always)]
    fn all(&self) -> &[u8] {
        match self {
            Self::Allocated(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }

    fn all_mut(&mut self) -> &mut [u8] {
        match self {
            Self::Allocated(bytes) => bytes,
            Self::Mapped(bytes) => bytes,
        }
    }
}

impl Pages {
    pub fn new(blocks: usize) -> Result<Self, Stop> {
        let len = blocks.checked_mul(size_of::<Block>()).ok_or(Stop::OutOfMemory)?;
        let alignment = if len >= HUGE_PAGE { HUGE_PAGE } else { align_of::<Block>() };
        let bytes = Bytes::zeroed(len.saturating_add(alignment)).ok_or(Stop::OutOfMemory)?;
        let first = bytes.all().as_ptr().addr().wrapping_neg() % alignment;
        #[cfg(target_os = "linux")]
        if let (Bytes::Mapped(mapping), HUGE_PAGE) = (&bytes, alignment) {
            // If this is refused, the pages are small and nothing else differs.
            let _ = mapping.advise_range(memmap2::Advice::HugePage, first, len);
        }
        Ok(Self { bytes, aligned: first..first + len })
    }

    #[inline]
    pub fn blocks(&self) -> &[Block] {
        bytemuck::cast_slice(&self.bytes.all()[self.aligned.clone()])
    }

    pub fn blocks_mut(&mut self) -> &mut [Block] {
        bytemuck::cast_slice_mut(&mut self.bytes.all_mut()[self.aligned.clone()])
    }
}

/// Numbered slots of equal size, which never move.
#[derive(Default)]
pub struct Arena {
    blocks_in_slot: usize,
    chunks: Vec<Pages>,
    slots: usize,
    /// What its lease has paid for.
    pub bytes: usize,
}

/// A slot's chunk, and its place there.
fn locate(slot: usize) -> (usize, usize) {
    let chunk = (slot / FIRST_CHUNK + 1).ilog2() as usize;
    (chunk, slot + FIRST_CHUNK - (FIRST_CHUNK << chunk))
}

impl Arena {
    pub fn new(blocks_in_slot: usize) -> Self {
        Self { blocks_in_slot, ..Self::default() }
    }

    /// Adds a slot, and returns its number.
    pub fn allot(&mut self, lease: &mut Lease) -> Result<usize, Stop> {
        let ((chunk, place), size) = (locate(self.slots), self.blocks_in_slot * size_of::<Block>());
        // Writing one byte of a huge page takes up all of it.
        let touched = |slots: usize| {
            (slots * size).next_multiple_of(HUGE_PAGE).min((FIRST_CHUNK << chunk) * size)
        };
        let more = touched(place + 1) - touched(place);
        if more > 0 {
            lease.grow(more)?;
            self.bytes += more;
        }
        if chunk == self.chunks.len() {
            self.chunks.push(Pages::new((FIRST_CHUNK << chunk) * self.blocks_in_slot)?);
        }
        self.slots += 1;
        Ok(self.slots - 1)
    }

    #[inline(always)]
    pub fn slot(&self, slot: usize) -> &[Block] {
        let (chunk, place) = locate(slot);
        &self.chunks[chunk].blocks()[place * self.blocks_in_slot..][..self.blocks_in_slot]
    }

    pub fn slot_mut(&mut self, slot: usize) -> &mut [Block] {
        let (chunk, place) = locate(slot);
        &mut self.chunks[chunk].blocks_mut()[place * self.blocks_in_slot..][..self.blocks_in_slot]
    }

    /// Lends several slots at once, for as many threads. Their numbers must rise.
    pub fn lend<'a>(&'a mut self, loans: Vec<(usize, &mut &'a mut [Block])>) {
        let size = self.blocks_in_slot;
        let mut chunks: Vec<_> =
            self.chunks.iter_mut().map(|chunk| (0, chunk.blocks_mut().chunks_mut(size))).collect();
        for (slot, borrower) in loans {
            let (chunk, place) = locate(slot);
            let (passed, rest) = &mut chunks[chunk];
            let skipped = place - std::mem::replace(passed, place + 1);
            *borrower = rest.nth(skipped).expect("the slot was allotted");
        }
    }
}
