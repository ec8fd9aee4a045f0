//! What the kernels work on.

pub(crate) const LANES: usize = 64;
/// A distance too great for a byte. Sums saturate at it.
pub(crate) const FAR: u8 = u8::MAX;

/// A cache line of distances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [u8; LANES]);

impl Block {
    pub const ZERO: Self = Self([0; LANES]);
    pub const FAR: Self = Self([FAR; LANES]);
}

pub(crate) fn bytes(blocks: &[Block]) -> &[u8] {
    bytemuck::cast_slice(blocks)
}

pub(crate) fn bytes_mut(blocks: &mut [Block]) -> &mut [u8] {
    bytemuck::cast_slice_mut(blocks)
}

/// Distances on offer to a cell: each is a byte of `blocks` plus `shift`.
#[derive(Clone, Copy)]
pub struct Offers<'a> {
    pub blocks: &'a [Block],
    pub shift: i32,
}

/// A potential for each lane: its byte in `blocks`, or for the backward side `ceiling` less that.
#[derive(Clone, Copy)]
pub struct GatePotentials<'a> {
    pub blocks: &'a [Block],
    pub ceiling: Option<u8>,
}

/// A matrix row to apply: where it begins, in blocks, and what to add to it.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub offset: u32,
    pub add: u8,
}

pub struct Kernel {
    /// Among the lanes whose offer beats the distance held, the least priority, or [`FAR`]. A priority is the
    /// byte on offer, not shifted, plus the potential.
    pub least_priority: fn(Offers<'_>, &[Block], GatePotentials<'_>) -> u8,
    /// Writes out the offers whose priority is below the limit, and [`FAR`] for the rest.
    pub select_due: fn(Offers<'_>, GatePotentials<'_>, u8, &mut [Block]),
    /// The least offer that beats the distance held in its lane, or [`FAR`]. The list is set to the
    /// lanes where it does.
    pub least_gains: fn(Offers<'_>, &[Block], &mut Vec<u16>) -> u8,
    /// Lowers each held distance to the least of the rows of the matrix, in its lane.
    pub lower: fn(&mut [Block], &[Block], &[Row]),
}
