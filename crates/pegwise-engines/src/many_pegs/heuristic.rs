//! The heuristic of the two fronts: pattern databases, used as potentials.
//!
//! The *upper* pattern is the largest few disks, and its database has every position's distance
//! from both ends. A position is expanded sooner if its pattern is far from its own end and near the
//! other. The next few disks may form a *lower* pattern. Both are consistent, and they are added.

use pegwise_model::Peg;
use pegwise_search::{Budget, Effort, Lease, Stop};

use super::cells::{BITS, CellSpace, PositionSet, SMALL_DISKS};
use super::front::{Front, Guidance};

/// This many of the largest disks choose the shard in a front that has no potential.
const SHARDING_DISKS: usize = 4;
/// The most disks in the lower pattern. Its table must stay in the cache.
const MOST_LOWER_DISKS: usize = 5;

pub(super) struct Heuristic {
    /// A cell shifted right by this has only the upper pattern.
    pub shift: usize,
    upper: Option<PatternDatabase>,
    /// The first end's potential for each position of the lower pattern. Its length is a power of two.
    lower: Vec<i8>,
    lower_shift: usize,
    /// The sum of the patterns' distances between the two ends.
    pub distance: u32,
    lower_distance: i32,
    lease: Lease,
}

/// The distances from both ends to every position of some consecutive disks.
struct PatternDatabase {
    tables: [Front; 2],
    distance: i32,
}

impl Heuristic {
    /// `disks`, the size of the upper pattern, is 0, or at least 2. It leaves out the two smallest.
    pub fn new(
        ends: &[Vec<Peg>; 2],
        space: CellSpace,
        disks: usize,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let left_out = ends[0].len() - disks;
        let database = |range: std::ops::Range<usize>| {
            PatternDatabase::new(ends.each_ref().map(|end| &end[range.clone()]), space, budget)
        };
        let upper = (disks > 0).then(|| database(left_out..left_out + disks)).transpose()?;
        let shift = if disks > 0 { (left_out - SMALL_DISKS) * BITS } else { shard_shift(left_out) };

        // With two or more spare pegs, a lower pattern saves less than it costs.
        let lower_disks =
            Some(MOST_LOWER_DISKS.min(left_out - SMALL_DISKS).min(disks.saturating_sub(1)))
                .filter(|&disks| disks >= SMALL_DISKS && space.pegs - space.first_spare < 2)
                .unwrap_or(0);
        let mut lease = budget.lease();
        lease.grow(1 << (lower_disks * BITS))?;
        let (mut lower, mut lower_distance) = (vec![0; 1 << (lower_disks * BITS)], 0);
        if lower_disks > 0 {
            let database = database(left_out - lower_disks..left_out)?;
            let mut positions = vec![0];
            for _ in 0..lower_disks {
                let each_peg = |larger| (0..space.pegs).map(move |peg| larger << BITS | peg);
                positions = positions.into_iter().flat_map(each_peg).collect();
            }
            positions.into_iter().for_each(|at| lower[at] = database.difference(at as u64) as i8);
            lower_distance = database.distance;
        }
        let distance = (upper.as_ref().map_or(0, |upper| upper.distance) + lower_distance) as u32;
        let lower_shift = shift - lower_disks * BITS;
        Ok(Self { shift, upper, lower, lower_shift, distance, lower_distance, lease })
    }

    pub fn add_effort_to(&self, total: &mut Effort) {
        self.upper
            .iter()
            .flat_map(|upper| &upper.tables)
            .for_each(|table| table.add_effort_to(total));
        total.memory += self.lease.peak();
    }
}

impl PatternDatabase {
    fn new(ends: [&[Peg]; 2], space: CellSpace, budget: &Budget) -> Result<Self, Stop> {
        let space = CellSpace::new(ends[0].len(), space.pegs, space.first_spare);
        let roots = ends.map(|end| space.set_of(end));
        let table = |root: PositionSet| {
            let mut front = Front::new(space, root, shard_shift(ends[0].len()), budget)?;
            while front.open_len() > 0 {
                front.advance(&Blind, 0, budget)?;
            }
            Ok(front)
        };
        let tables = [table(roots[0])?, table(roots[1])?];
        Ok(Self { distance: distance_in(&tables[0], roots[1]), tables })
    }

    /// How much further a packed position is from the second end than from the first.
    #[inline]
    fn difference(&self, packed: u64) -> i32 {
        let small_bits = SMALL_DISKS * BITS;
        let position =
            PositionSet { cell: packed >> small_bits, set: 1 << (packed % (1 << small_bits)) };
        distance_in(&self.tables[1], position) - distance_in(&self.tables[0], position)
    }
}

fn shard_shift(disks: usize) -> usize {
    disks.saturating_sub(SMALL_DISKS + SHARDING_DISKS) * BITS
}

#[inline]
fn distance_in(table: &Front, position: PositionSet) -> i32 {
    table.nearest(position).expect("every position can be reached").0.into()
}

struct Blind;

impl Guidance for Blind {
    fn upper_potential(&self, _: u64) -> i32 {
        0
    }

    fn lower_potential(&self, _: u64) -> i32 {
        0
    }

    fn opposite(&self) -> Option<&Front> {
        None
    }
}

/// The guidance of the front from end number `end`. Its potentials are 0 at that end.
pub(super) struct Informed<'a> {
    pub heuristic: &'a Heuristic,
    pub end: usize,
    pub opposite: &'a Front,
}

impl Informed<'_> {
    #[inline]
    fn oriented(&self, difference: i32) -> i32 {
        if self.end == 0 { difference } else { -difference }
    }
}

impl Guidance for Informed<'_> {
    #[inline]
    fn upper_potential(&self, cell: u64) -> i32 {
        let potential = |upper: &PatternDatabase| {
            self.oriented(upper.difference(cell >> self.heuristic.shift)) - upper.distance
        };
        self.heuristic.upper.as_ref().map_or(0, potential)
    }

    #[inline]
    fn lower_potential(&self, cell: u64) -> i32 {
        let Heuristic { lower, lower_shift, lower_distance, .. } = self.heuristic;
        self.oriented(lower[(cell >> lower_shift) as usize & (lower.len() - 1)].into())
            - lower_distance
    }

    fn opposite(&self) -> Option<&Front> {
        Some(self.opposite)
    }
}
