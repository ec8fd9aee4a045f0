//! Passes over the ports of one gate, which fill a whole number of blocks.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{
    ExtractToken, Select, Simd, SimdBase, SimdInt, SimdIntElement, SimdMask, dispatch,
};
use pegwise_search::Cost;

use super::{Block, Kernel, Lane, lanes, lanes_mut};

type Vector<L, S> = <L as SimdIntElement>::Native<S>;
type Mask<L, S> = <Vector<L, S> as SimdBase<S>>::Mask;

/// Vectors that `lower` keeps in registers while it runs through the rows.
const TILE: usize = 8;

/// A crossing that improved a cell. The cell's distances are the least of its arrivals' rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed)]
pub struct Arrival<L> {
    /// Counted from the cell's base.
    pub distance: L,
    /// The lane, with the gate above it.
    port: u16,
}

impl<L: Lane> Arrival<L> {
    const LANE_BITS: u32 = 12;
    pub const MOST_LANES: usize = 1 << Self::LANE_BITS;

    #[inline(always)]
    pub fn new(gate: usize, lane: usize, distance: L) -> Self {
        Self { distance, port: (gate << Self::LANE_BITS | lane) as u16 }
    }

    #[inline(always)]
    pub fn gate(self) -> usize {
        usize::from(self.port >> Self::LANE_BITS) % 8
    }

    #[inline(always)]
    pub fn lane(self) -> usize {
        usize::from(self.port) % Self::MOST_LANES
    }
}

/// Where the rows from one gate to another lie in a table, in blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stride {
    pub first: u32,
    pub step: i32,
}

impl Stride {
    #[inline(always)]
    pub fn row(self, lane: usize) -> usize {
        self.first.wrapping_add_signed(self.step.wrapping_mul(lane as i32)) as usize
    }
}

/// Distances on offer to a cell: each is a lane of `blocks`, plus `up`, less `down`.
#[derive(Clone, Copy)]
pub struct Offers<'a, L> {
    pub blocks: &'a [Block],
    up: L,
    down: L,
}

impl<'a, L: Lane> Offers<'a, L> {
    /// Lanes that count from `base`, offered to a cell whose own count from `their_base`.
    #[inline(always)]
    pub fn new(blocks: &'a [Block], base: Cost, their_base: Cost) -> Self {
        let (up, down) = (base.saturating_sub(their_base), their_base.saturating_sub(base));
        Self { blocks, up: L::of(up), down: L::of(down) }
    }

    #[inline(always)]
    fn beats<S: Simd>(&self, offered: Vector<L, S>, held: Vector<L, S>) -> Mask<L, S> {
        offered.saturating_add(self.up).simd_lt(held.saturating_add(self.down))
    }
}

/// A potential for each lane: its entry in `blocks`, or for the backward side `ceiling` less that.
#[derive(Clone, Copy)]
pub struct GatePotentials<'a, L> {
    pub blocks: &'a [Block],
    pub ceiling: Option<L>,
}

impl<L: Lane> GatePotentials<'_, L> {
    /// A priority that would not fit its lane is too low, so its crossing is only taken early.
    #[inline(always)]
    fn priority<S: Simd>(&self, offered: Vector<L, S>, entry: Vector<L, S>) -> Vector<L, S> {
        let potential = match self.ceiling {
            Some(ceiling) => Vector::<L, S>::splat(entry.token(), ceiling) - entry,
            None => entry,
        };
        offered.saturating_add(potential).min(L::FAR - L::from(true))
    }
}

/// The crossings whose priority is `below` a limit. A priority is the lane on offer plus its potential.
#[derive(Clone, Copy)]
pub struct Due<'a, L> {
    pub potentials: GatePotentials<'a, L>,
    pub below: L,
}

/// Offers that are gains. Few are, so it holds only the vectors that have some.
#[derive(Default)]
pub struct Candidates {
    /// [`FAR`](super::Distance::FAR) in the other lanes.
    vectors: Vec<Block>,
    /// The first lane of each vector.
    places: Vec<u16>,
    len: usize,
}

#[inline(always)]
fn vectors<S: Simd, L: Lane>(simd: S, blocks: &[Block]) -> impl Iterator<Item = Vector<L, S>> {
    let chunks = lanes::<L>(blocks).chunks_exact(Vector::<L, S>::LEN);
    chunks.map(
        #[inline(always)]
        move |chunk| Vector::<L, S>::from_slice(simd, chunk),
    )
}

impl Kernel {
    /// The least priority among the offers that beat what is held, or `FAR`.
    #[inline]
    pub fn least_priority<L: Lane>(
        self,
        offers: Offers<'_, L>,
        held: &[Block],
        potentials: GatePotentials<'_, L>,
    ) -> L {
        dispatch!(self.0, simd => least_priority(simd, offers, held, potentials))
    }

    /// Sets the candidates to the offers that beat what is held, and are `due` if that is given.
    #[inline]
    pub fn find_gains<L: Lane>(
        self,
        offers: Offers<'_, L>,
        held: &[Block],
        due: Option<Due<'_, L>>,
        candidates: &mut Candidates,
    ) {
        dispatch!(self.0, simd => find_gains(simd, offers, held, due, candidates))
    }

    /// Adds to `arrivals` the candidates that no nearer one reaches as cheaply, nearest first and with
    /// their lanes as offered. The gate has so many `ports`, whose rows to itself are at `stride`.
    #[inline]
    pub fn undominated<L: Lane>(
        self,
        candidates: &mut Candidates,
        (gate, ports): (usize, usize),
        (matrix, stride): (&[Block], Stride),
        arrivals: &mut Vec<Arrival<L>>,
    ) {
        if candidates.len > 0 {
            let rows = (lanes(matrix), stride);
            dispatch!(self.0, simd => undominated(simd, candidates, (gate, ports), rows, arrivals))
        }
    }

    /// Lowers each held distance to the least of the arrivals' rows. There is a stride for each gate
    /// that they may be at.
    #[inline]
    pub fn lower<L: Lane>(
        self,
        held: &mut [Block],
        matrix: &[Block],
        strides: &[Stride; 8],
        arrivals: &[Arrival<L>],
    ) {
        dispatch!(self.0, simd => lower(simd, lanes_mut(held), lanes(matrix), strides, arrivals))
    }

    /// Adds `more` to every distance.
    #[inline]
    pub fn raise<L: Lane>(self, held: &mut [Block], more: L) {
        dispatch!(self.0, _ => lanes_mut::<L>(held).iter_mut().for_each(|it| *it = it.plus(more)))
    }
}

#[inline(always)]
fn least_priority<S: Simd, L: Lane>(
    simd: S,
    offers: Offers<'_, L>,
    held: &[Block],
    potentials: GatePotentials<'_, L>,
) -> L {
    let mut least = Vector::<L, S>::splat(simd, L::FAR);
    let pairs = vectors::<S, L>(simd, offers.blocks).zip(vectors::<S, L>(simd, held));
    for ((offered, held), entry) in pairs.zip(vectors::<S, L>(simd, potentials.blocks)) {
        let lower = least.min(potentials.priority::<S>(offered, entry));
        least = offers.beats::<S>(offered, held).select(lower, least);
    }
    least.reduce_min()
}

#[inline(always)]
fn find_gains<S: Simd, L: Lane>(
    simd: S,
    offers: Offers<'_, L>,
    held: &[Block],
    due: Option<Due<'_, L>>,
    candidates: &mut Candidates,
) {
    let (len, far) = (Vector::<L, S>::LEN, Vector::<L, S>::splat(simd, L::FAR));
    if candidates.vectors.len() < held.len() {
        candidates.vectors.resize(held.len(), Block::FAR);
        candidates.places.resize(held.len() * L::PER_BLOCK, 0);
    }
    let (kept, places) = (lanes_mut::<L>(&mut candidates.vectors), &mut candidates.places[..]);
    let entries = vectors::<S, L>(simd, due.map_or(held, |due| due.potentials.blocks));
    let pairs = vectors::<S, L>(simd, offers.blocks).zip(vectors::<S, L>(simd, held));
    let mut count = 0;
    for (index, ((offered, held), entry)) in pairs.zip(entries).enumerate() {
        let mut is_gain = offers.beats::<S>(offered, held);
        if let Some(Due { potentials, below }) = due {
            is_gain &= potentials.priority::<S>(offered, entry).simd_lt(below);
        }
        // Writing every vector, and keeping only some, spares an unpredictable branch.
        is_gain.select(offered, far).store_slice(&mut kept[count * len..][..len]);
        places[count] = (index * len) as u16;
        count += usize::from(is_gain.any_true());
    }
    candidates.len = count;
}

#[inline(always)]
fn undominated<S: Simd, L: Lane>(
    simd: S,
    candidates: &mut Candidates,
    (gate, ports): (usize, usize),
    (matrix, stride): (&[L], Stride),
    arrivals: &mut Vec<Arrival<L>>,
) {
    let (len, far) = (Vector::<L, S>::LEN, Vector::<L, S>::splat(simd, L::FAR));
    let (kept, places) = (lanes_mut::<L>(&mut candidates.vectors), &mut candidates.places[..]);
    let (mut count, mut least) = (std::mem::take(&mut candidates.len), far);
    for chunk in kept[..count * len].chunks_exact(len) {
        least = least.min(Vector::<L, S>::from_slice(simd, chunk));
    }
    while count > 0 {
        let (distance, first) = (least.reduce_min(), arrivals.len());
        for (chunk, &place) in kept.chunks_exact(len).zip(&places[..count]) {
            let mut hits = Vector::<L, S>::from_slice(simd, chunk).simd_eq(distance).to_bitmask();
            while hits != 0 {
                let lane = usize::from(place) + hits.trailing_zeros() as usize;
                if lane < ports {
                    arrivals.push(Arrival::new(gate, lane, distance));
                }
                hits &= hits - 1;
            }
        }
        let mut left = 0;
        least = far;
        for index in 0..count {
            let (place, mut nearest) = (places[index], far);
            for arrival in &arrivals[first..] {
                let row = &matrix[stride.row(arrival.lane()) * L::PER_BLOCK + usize::from(place)..];
                nearest = nearest.min(Vector::<L, S>::from_slice(simd, &row[..len]));
            }
            let offered = Vector::<L, S>::from_slice(simd, &kept[index * len..][..len]);
            let stays =
                offered.simd_lt(nearest.saturating_add(distance)) & offered.simd_gt(distance);
            let offered = stays.select(offered, far);
            offered.store_slice(&mut kept[left * len..][..len]);
            (places[left], least) = (place, least.min(offered));
            left += usize::from(stays.any_true());
        }
        count = left;
    }
}

#[inline(always)]
fn lower<S: Simd, L: Lane>(
    simd: S,
    held: &mut [L],
    mut matrix: &[L],
    strides: &[Stride; 8],
    arrivals: &[Arrival<L>],
) {
    for tile in held.chunks_mut(TILE * Vector::<L, S>::LEN) {
        match tile.len() / Vector::<L, S>::LEN {
            1 => lower_tile::<S, L, 1>(simd, tile, matrix, strides, arrivals),
            2 => lower_tile::<S, L, 2>(simd, tile, matrix, strides, arrivals),
            3 => lower_tile::<S, L, 3>(simd, tile, matrix, strides, arrivals),
            4 => lower_tile::<S, L, 4>(simd, tile, matrix, strides, arrivals),
            5 => lower_tile::<S, L, 5>(simd, tile, matrix, strides, arrivals),
            6 => lower_tile::<S, L, 6>(simd, tile, matrix, strides, arrivals),
            7 => lower_tile::<S, L, 7>(simd, tile, matrix, strides, arrivals),
            _ => lower_tile::<S, L, TILE>(simd, tile, matrix, strides, arrivals),
        }
        matrix = &matrix[tile.len()..];
    }
}

#[inline(always)]
fn lower_tile<S: Simd, L: Lane, const VECTORS: usize>(
    simd: S,
    held: &mut [L],
    matrix: &[L],
    strides: &[Stride; 8],
    arrivals: &[Arrival<L>],
) {
    let len = Vector::<L, S>::LEN;
    let (held, mut tile) =
        (&mut held[..VECTORS * len], [Vector::<L, S>::splat(simd, L::FAR); VECTORS]);
    for (index, least) in tile.iter_mut().enumerate() {
        *least = Vector::<L, S>::from_slice(simd, &held[index * len..][..len]);
    }
    for &arrival in arrivals {
        let first = strides[arrival.gate()].row(arrival.lane()) * L::PER_BLOCK;
        let row = &matrix[first..first + VECTORS * len];
        let add = Vector::<L, S>::splat(simd, arrival.distance);
        for (index, least) in tile.iter_mut().enumerate() {
            let steps = Vector::<L, S>::from_slice(simd, &row[index * len..][..len]);
            *least = least.min(steps.saturating_add(add));
        }
    }
    for (index, least) in tile.iter().enumerate() {
        least.store_slice(&mut held[index * len..][..len]);
    }
}
