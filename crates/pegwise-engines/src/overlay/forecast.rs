//! What a search will cost, from the length of its solution.
//!
//! The logarithm of a search's size is close to linear in four things. The weights here are a
//! least-squares fit to 170 searches of 18 to 24 disks, with splits of 8 to 12. It has a
//! standard error of 35% in cells and 45% in expansions. Times are for one core of a server with
//! AVX-512. Nothing here affects which distance is found.

use std::sync::LazyLock;

use super::gate::{CellSpace, GATES, MOST_DISKS};
use super::kernel::LANES;
use super::normal_form::NormalForm;
use super::ports::{MOST_SMALL_DISKS, PortTables, TRANSIT_PORTS};
use super::potentials::PatternDatabase;
use super::search::{Density, Search};
use crate::plan::frame_stewart;

/// A split into small and large disks, and how many of the large ones the pattern database has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub small: usize,
    pub pattern: usize,
}

impl Stage {
    pub fn of(search: &Search<'_>) -> Self {
        Self { small: search.split.small, pattern: search.potentials.database.pattern }
    }
}

/// The weights of one fit.
struct Fit {
    constant: f64,
    /// For the logarithm of the length over the distance between two towers.
    length: f64,
    pattern_disk: f64,
    large_disk: f64,
    small_disk_past_ten: f64,
}

const fn fit([constant, length, pattern_disk, large_disk, small_disk_past_ten]: [f64; 5]) -> Fit {
    Fit { constant, length, pattern_disk, large_disk, small_disk_past_ten }
}

/// Between two scattered positions, and then to a tower.
const CELLS: [Fit; 2] = [fit([4.17, 6.1, -0.38, 1.05, 0.0]), fit([2.12, 6.9, -0.53, 1.23, 0.22])];
const EXPANSIONS: [Fit; 2] =
    [fit([6.89, 6.3, -0.52, 1.18, 0.27]), fit([3.08, 8.25, -0.72, 1.56, 0.32])];
/// The fit overrates a search with no pattern database, which is as large as with this many disks.
const PATTERN_AS_GOOD_AS_NONE: usize = 2;

/// With twelve small disks, and the part of that for each disk fewer.
const SECONDS_PER_EXPANSION: (f64, f64) = (0.55e-6, 0.87);
const SECONDS_PER_SWEPT_CELL: (f64, f64) = (150e-6, 0.54);
/// Half of the time to build them, since a later run reads them from the cache.
const SECONDS_FOR_TABLES: (f64, f64) = (0.1, 0.4);
/// With fewer small disks than this, an expansion is no quicker.
const QUICKEST_SPLIT: usize = 9;
const LEAN_SLOWDOWN: f64 = 1.9;

/// A visited cell's share of the list, the index and the open list.
pub(crate) const BYTES_BESIDE_DISTANCES: f64 = 240.0;
const BYTES_PER_ARRIVAL: f64 = 3.6;
/// The part of the cells that get enough arrivals to be made dense.
const BUSY_SHARE: f64 = 0.17;
/// What the fullest process of a cluster holds, with its copies of foreign cells, over an even share.
const FULLEST_SHARE: f64 = 1.4;

/// The part of a search's memory that one of so many processes needs.
pub(crate) fn share_of_memory(processes: usize) -> f64 {
    (FULLEST_SHARE / processes as f64).min(1.0)
}

#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    pub stage: Stage,
    /// The length that it was made for.
    pub length: f64,
    has_tower: bool,
    fixed_bytes: f64,
    dense_bytes: f64,
    lean_bytes: f64,
    setup_seconds: f64,
    dense_seconds: f64,
}

/// The distance between two towers, which is about the greatest that there is.
pub(crate) fn tower_distance(disks: usize) -> f64 {
    static DISTANCES: LazyLock<[f64; MOST_DISKS + 1]> = LazyLock::new(|| {
        let length = |disks| u32::try_from(frame_stewart::length(disks, 4));
        std::array::from_fn(|disks| length(disks).map_or(f64::INFINITY, f64::from))
    });
    DISTANCES[disks]
}

impl Forecast {
    pub fn new(form: &NormalForm, length: f64, stage: Stage) -> Self {
        let Stage { small, pattern } = stage;
        let CellSpace { has_tower, .. } = form.space(small);
        // A short solution cannot stir up all of many disks, so it costs what it would among fewer.
        let in_play = (small + 1..form.disks).find(|&disks| tower_distance(disks) >= 2.0 * length);
        let disks = in_play.unwrap_or(form.disks);
        let size = |fits: &[Fit; 2]| {
            let fit = &fits[usize::from(has_tower)];
            let logarithm = fit.constant
                + fit.length * (length / tower_distance(disks)).ln()
                + fit.pattern_disk * pattern.max(PATTERN_AS_GOOD_AS_NONE) as f64
                + fit.large_disk * (disks - small) as f64
                + fit.small_disk_past_ten * small.saturating_sub(10) as f64;
            logarithm.exp()
        };
        let seconds = |(widest, ratio): (f64, f64), small: usize| {
            widest * ratio.powi((MOST_SMALL_DISKS - small) as i32)
        };
        let (cells, expansions) = (size(&CELLS), size(&EXPANSIONS));
        let database = CellSpace::whole(pattern, has_tower);
        let sweeps = match pattern {
            0 => 0.0,
            _ if has_tower => 1.0,
            _ => 2.0,
        };
        let width = TRANSIT_PORTS[small].div_ceil(LANES);
        let distances = cells * (GATES * width * LANES) as f64;
        let lean_bytes = cells * BYTES_BESIDE_DISTANCES + expansions * BYTES_PER_ARRIVAL;
        Self {
            stage,
            length,
            has_tower,
            fixed_bytes: PortTables::bytes_for(small) as f64
                + PatternDatabase::bytes_for(database, small) as f64,
            dense_bytes: match Density::of_search(width) {
                Density::Busy => lean_bytes + BUSY_SHARE * distances,
                _ => cells * BYTES_BESIDE_DISTANCES + distances,
            },
            lean_bytes,
            setup_seconds: seconds(SECONDS_FOR_TABLES, small)
                + sweeps * database.cells() as f64 * seconds(SECONDS_PER_SWEPT_CELL, small),
            dense_seconds: expansions * seconds(SECONDS_PER_EXPANSION, small.max(QUICKEST_SPLIT)),
        }
    }

    /// The same search, for each of the processes that divide it.
    pub fn divided(self, processes: usize) -> Self {
        let share = share_of_memory(processes);
        let (lean_bytes, dense_bytes) = (share * self.lean_bytes, share * self.dense_bytes);
        Self {
            lean_bytes,
            dense_bytes,
            dense_seconds: self.dense_seconds / processes as f64,
            ..self
        }
    }

    /// The least memory that it can finish in, if it is `times` as large as forecast.
    pub fn bytes_needed(&self, times: f64) -> f64 {
        self.fixed_bytes + times * self.lean_bytes.min(self.dense_bytes)
    }

    /// The most that it will hold, given this much.
    pub fn bytes(&self, memory: f64) -> f64 {
        (self.fixed_bytes + self.dense_bytes).min(memory)
    }

    pub fn seconds(&self, memory: f64) -> f64 {
        let dense_share = ((memory - self.fixed_bytes) / self.dense_bytes).clamp(0.0, 1.0);
        self.setup_seconds
            + self.dense_seconds * (dense_share + (1.0 - dense_share) * LEAN_SLOWDOWN)
    }

    /// The part of the work that is done once the search has begun and reached this lower bound.
    pub fn done(&self, lower_bound: f64) -> f64 {
        let exponent = EXPANSIONS[usize::from(self.has_tower)].length;
        let searched = (lower_bound / self.length).min(1.0).powf(exponent);
        (self.setup_seconds + searched * self.dense_seconds)
            / (self.setup_seconds + self.dense_seconds)
    }
}
