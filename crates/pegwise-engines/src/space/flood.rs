//! Every distance on four pegs under the classic rules, by breadth-first search on 64 positions at once.
//!
//! A *block* is one position of all but the three smallest disks, so a set of its positions is a
//! [word](super::trio). A larger disk's move keeps the bit and changes the block.

use std::mem::{swap, take};

use bytemuck::Zeroable;
use pegwise_model::Peg;
use pegwise_search::{Budget, Stop};

use super::Packing;
use super::trio::{CLEAR, moves_within_a_word};
use crate::peg_pairs::PAIRS;

pub(super) const FEWEST_DISKS: usize = 3;
const BLOCK: usize = 64;
/// The budget is asked after this many blocks.
const STRETCH: usize = 1 << 12;

/// Each bit of the index, as a byte of 0 or 1.
static BYTES: [u64; 256] = {
    let (mut bytes, mut set) = ([0; 256], 1usize);
    while set < 256 {
        bytes[set] = bytes[set & (set - 1)] | 1 << (8 * set.trailing_zeros());
        set += 1;
    }
    bytes
};

#[derive(Clone, Copy, Zeroable)]
struct Block {
    seen: u64,
    /// Its positions in the layers at even and at odd distances. They count as seen.
    layers: [u64; 2],
}

/// The blocks that have positions in one layer.
struct List {
    /// One longer than it can get, so that a push may write before it decides.
    blocks: Vec<u32>,
    len: usize,
}

/// Writes each position's distance from the nearest of `goals`, plus one, into zeroed `entries`.
pub(super) fn fill(entries: &mut [u8], goals: &[u64], budget: &Budget) -> Result<(), Stop> {
    let (entries, _) = entries.as_chunks_mut::<BLOCK>();
    let (count, mut lease) = (entries.len(), budget.lease());
    lease.grow((count + 1) * (size_of::<Block>() + 2 * size_of::<u32>()))?;
    let mut blocks = zeroed::<Block>(count)?;
    let list = || zeroed(count + 1).map(|blocks| List { blocks, len: 0 });
    let (mut layer, mut next) = (list()?, list()?);
    for &goal in goals {
        layer.offer(&mut blocks, (goal / 64) as u32, 1 << (goal % 64), 0);
    }
    let large_disks = Packing::<u64>::new(count.ilog(4) as usize, 4);
    let clear = CLEAR.map(|positions| positions.iter().map(|bit| 1 << bit).sum::<u64>());
    let mut distance = 0;
    while layer.len > 0 {
        let (now, then) = (distance % 2, 1 - distance % 2);
        for stretch in layer.blocks[..take(&mut layer.len)].chunks(STRETCH) {
            budget.check()?;
            for &block in stretch {
                let set = take(&mut blocks[block as usize].layers[now]);
                record(&mut entries[block as usize], set, distance as u64 + 1);
                next.offer(&mut blocks, block, moves_within_a_word(set), then);
                let on_peg =
                    [0, 1, 2, 3].map(|peg| large_disks.disks_on(block.into(), Peg(peg)) as u32);
                for ([a, b], clear) in PAIRS.into_iter().zip(clear) {
                    // With no disk on either peg the block is its own neighbour, and gains nothing.
                    let on_either = on_peg[a] | on_peg[b];
                    let top = on_either & on_either.wrapping_neg();
                    next.offer(&mut blocks, block ^ (top * (a ^ b) as u32), set & clear, then);
                }
            }
        }
        swap(&mut layer, &mut next);
        distance += 1;
    }
    Ok(())
}

impl List {
    /// Adds those of `set` that are new, with no branch: the outcome is hard to predict.
    #[inline(always)]
    fn offer(&mut self, blocks: &mut [Block], number: u32, set: u64, parity: usize) {
        let block = &mut blocks[number as usize];
        let new = set & !block.seen;
        self.blocks[self.len] = number;
        self.len += usize::from((block.layers[parity] == 0) & (new != 0));
        block.layers[parity] |= new;
        block.seen |= new;
    }
}

#[inline(always)]
fn record(entries: &mut [u8; BLOCK], set: u64, entry: u64) {
    for (eight, bits) in entries.as_chunks_mut::<8>().0.iter_mut().zip(set.to_le_bytes()) {
        *eight = (u64::from_le_bytes(*eight) | (BYTES[usize::from(bits)] * entry)).to_le_bytes();
    }
}

fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, Stop> {
    bytemuck::try_zeroed_vec(len).map_err(|()| Stop::OutOfMemory)
}
