//! The distance from every position to a goal, by one backward sweep.

use pegwise_model::{Peg, Rules};
use pegwise_search::{Budget, Cost, Effort, End, Lease, Search, Side, Stop};

use super::{Packing, Space, flood};

/// Up to this many positions, classic distances on four or more pegs stay below 255.
const MOST_POSITIONS: u64 = 1 << 32;

pub struct DistanceTable {
    packing: Packing<u64>,
    /// By rank, in `width` little-endian bytes: the distance plus one, or 0 if unreachable.
    entries: Vec<u8>,
    width: usize,
    _lease: Lease,
}

impl DistanceTable {
    /// The number of positions, unless a table of them is out of the question.
    pub fn positions(rules: &Rules, disks: usize) -> Option<usize> {
        let positions = rules.pegs().checked_pow(u32::try_from(disks).ok()?)?;
        (positions as u64 <= MOST_POSITIONS).then_some(positions)
    }

    /// The bytes for each position.
    pub fn width(rules: &Rules) -> usize {
        match rules.has_unit_costs() {
            true if rules.is_classic() && rules.pegs() >= 4 => 1,
            true => 4,
            false => 8,
        }
    }

    /// With no `goal`, any tower will do.
    pub fn build(
        rules: &Rules,
        disks: usize,
        goal: Option<&[Peg]>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let (width, mut lease) = (Self::width(rules), budget.lease());
        let positions = Self::positions(rules, disks).ok_or(Stop::OutOfMemory)?;
        let mut entries = lease.zeroed(positions.saturating_mul(width))?;
        let space = Space::<u64>::new(rules, &vec![Peg(0); disks], goal);
        if space.is_classic_four && disks >= flood::FEWEST_DISKS {
            flood::fill(&mut entries, &space.goals, budget)?;
        } else {
            sweep(&mut entries, width, &space, budget)?;
        }
        Ok(Self { packing: space.packing, entries, width, _lease: lease })
    }

    pub fn bytes(&self) -> usize {
        self.entries.len()
    }

    /// The work of building it. Its moves are not counted.
    pub fn effort(&self) -> Effort {
        let mut effort = Effort::default();
        (effort.expanded, effort.memory) = ((self.bytes() / self.width) as u64, self.bytes());
        effort
    }

    /// `None` if the goal cannot be reached.
    pub fn distance(&self, position: &[Peg]) -> Option<Cost> {
        self.packed_distance(self.packing.pack(position))
    }

    /// Whether every position is its own rank, and has a distance of one byte.
    pub fn is_plain(rules: &Rules) -> bool {
        Self::width(rules) == 1 && rules.pegs().is_power_of_two()
    }

    /// The distance in a [plain](Self::is_plain) table. Bits above its disks are ignored.
    #[inline]
    pub fn plain_distance(&self, state: u64) -> Cost {
        Cost::from(self.entries[state as usize & (self.entries.len() - 1)]) - 1
    }

    #[inline]
    pub fn packed_distance(&self, state: u64) -> Option<Cost> {
        let rank = self.packing.rank(state);
        let entry = match self.width {
            1 => self.entries[rank].into(),
            width => self.entries[rank * width..][..width]
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | Cost::from(byte)),
        };
        Cost::checked_sub(entry, 1)
    }
}

/// Fills the entries one position at a time, under any rules.
fn sweep(
    entries: &mut [u8],
    width: usize,
    space: &Space<'_, u64>,
    budget: &Budget,
) -> Result<(), Stop> {
    // The depth of a table's sweep bounds no puzzle, so it must not show as progress.
    let budget = budget.clone().with_progress(|_| {});
    let swept = Search::new(space, &budget).sweep(Side::Backward, |&state, distance| {
        let (rank, entry) = (space.packing.rank(state), (distance + 1).to_le_bytes());
        match width {
            1 => entries[rank] = entry[0],
            _ => entries[rank * width..][..width].copy_from_slice(&entry[..width]),
        }
    });
    match swept.end {
        End::Stopped(stop) => Err(stop),
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use pegwise_model::Layout;

    use super::*;

    #[test]
    fn the_flood_agrees_with_the_plain_sweep() {
        let (rules, budget) = (Rules::new(4, Layout::Classic, None), Budget::new());
        let mut rng = fastrand::Rng::with_seed(3);
        for disks in 0..=8 {
            let goals = (0..4).map(|_| Some((0..disks).map(|_| Peg(rng.u8(..4))).collect()));
            for goal in goals.chain([Some(vec![Peg(2); disks]), None]) {
                let table = DistanceTable::build(&rules, disks, goal.as_deref(), &budget).unwrap();
                let space = Space::new(&rules, &vec![Peg(0); disks], goal.as_deref());
                let mut expected = vec![0; table.bytes()];
                sweep(&mut expected, 1, &space, &budget).unwrap();
                assert!(table.entries == expected, "{disks} disks to {goal:?}");
            }
        }
    }
}
