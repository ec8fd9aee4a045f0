//! What a search will cost, from the length of its solution.
//!
//! The logarithm of a search's size is close to linear in a few [`features`], and that of each unit's time
//! in [a few more](split_features). The example `forecast` measures searches and fits the [`weights`](super::weights). Times are
//! for one core of a server with AVX-512. Nothing here affects which solution is found.

use std::sync::LazyLock;

use super::abstraction::is_cached;
use super::engine::Overlay;
use super::normal_form::NormalForm;
use super::ports::{PortTables, TRANSIT_PORTS};
use super::positions::cell_space;
use super::tower::floor;
use super::weights::{
    ARRIVALS, CELLS, SECONDS_FOR_TABLES, SECONDS_PER_ARRIVAL, SECONDS_PER_SWEPT_CELL,
};
use crate::cells::{CellSpace, Density, GATES, MOST_DISKS, PatternDatabase, PortTable};
use crate::plan::frame_stewart;

/// A split into small and large disks, and the pattern database.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub small: usize,
    /// How many of the large disks the database has.
    pub pattern: usize,
}

impl Stage {
    /// How many cells are swept for its database.
    pub fn swept_cells(self, has_tower: bool) -> f64 {
        let sweeps = if self.pattern == 0 { 0 } else { 2 - u8::from(has_tower) };
        f64::from(sweeps) * cell_space(self.pattern, has_tower).cells() as f64
    }

    pub(super) fn density(self) -> Density {
        Density::suiting(dense_bytes(cell_space(0, false), self.small))
    }
}

/// The bytes of a lane for each transit port of each cell.
pub(super) fn dense_bytes(space: CellSpace<'_>, small: usize) -> usize {
    PatternDatabase::<u8>::bytes_for(space, GATES * PortTable::<u8>::width(TRANSIT_PORTS[small]))
}

/// The fit overrates a search with no pattern database, which is as large as with this many disks.
const PATTERN_AS_GOOD_AS_NONE: usize = 2;
/// The visits to a cell take about as long as this many arrivals.
const ARRIVALS_PER_CELL: f64 = 30.0;
/// The rows of a wider split outgrow a processor's cache.
const WIDEST_IN_CACHE: usize = 14;
/// The part of the time to build the port tables that counts, and a tower's database, since later runs read
/// them from the cache.
const CACHED_SHARES: [f64; 2] = [0.7, 0.25];
/// With no room for dense copies. It is about 2 for 24 disks and 6 for 30, whose cells have longer lists.
const LEAN_SLOWDOWN: f64 = 4.0;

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
    disks: usize,
    has_tower: bool,
    fixed_bytes: f64,
    dense_bytes: f64,
    lean_bytes: f64,
    /// For the port tables, and for the database.
    setup_seconds: [f64; 2],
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

/// What the two sides' radii add up to. The one side that heads for a tower need not search past the floor.
fn breadth(disks: usize, has_tower: bool, length: f64) -> f64 {
    if has_tower { 2.0 * (length - floor(disks)).max(1.0) } else { length }
}

/// What a search's size depends on.
pub fn features(disks: usize, has_tower: bool, length: f64, stage: Stage) -> [f64; 5] {
    let (Stage { small, pattern }, length) = (stage, breadth(disks, has_tower, length));
    // A short solution cannot stir up all of many disks, so it costs what it would among fewer.
    let disks =
        (small + 1..disks).find(|&disks| tower_distance(disks) >= 2.0 * length).unwrap_or(disks);
    let pattern = pattern.max(PATTERN_AS_GOOD_AS_NONE);
    [
        1.0,
        (length / tower_distance(disks)).ln(),
        pattern as f64,
        (disks - small) as f64,
        small as f64,
    ]
}

/// What the time for a table, a swept cell or an arrival depends on.
pub fn split_features(small: usize) -> [f64; 3] {
    [1.0, small as f64, small.saturating_sub(WIDEST_IN_CACHE) as f64]
}

/// What a search's time is in proportion to.
pub fn effort(cells: f64, arrivals: f64) -> f64 {
    arrivals + ARRIVALS_PER_CELL * cells
}

fn estimate<const N: usize>(weights: [f64; N], features: [f64; N]) -> f64 {
    weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum::<f64>().exp()
}

impl Forecast {
    /// With nothing in the cache, for each of the processes that divide the search.
    pub(super) fn new(form: &NormalForm, length: f64, stage: Stage, processes: usize) -> Self {
        let (Stage { small, pattern }, NormalForm { disks, has_tower, .. }) = (stage, *form);
        let [cells, arrivals] = [CELLS, ARRIVALS].map(|weights| {
            estimate(weights[usize::from(has_tower)], features(disks, has_tower, length, stage))
        });
        let seconds = |weights| estimate(weights, split_features(small));
        let (share, processes) = (share_of_memory(processes), processes as f64);
        let distances = cells * dense_bytes(cell_space(0, false), small) as f64;
        let lean_bytes = cells * BYTES_BESIDE_DISTANCES + arrivals * BYTES_PER_ARRIVAL;
        let sweeps = stage.swept_cells(has_tower) * seconds(SECONDS_PER_SWEPT_CELL);
        Self {
            stage,
            length,
            disks,
            has_tower,
            fixed_bytes: PortTables::bytes_for(small) as f64
                + dense_bytes(cell_space(pattern, has_tower), small) as f64,
            dense_bytes: share
                * match stage.density() {
                    Density::Busy(_) => lean_bytes + BUSY_SHARE * distances,
                    _ => cells * BYTES_BESIDE_DISTANCES + distances,
                },
            lean_bytes: share * lean_bytes,
            setup_seconds: [seconds(SECONDS_FOR_TABLES), sweeps / processes],
            dense_seconds: effort(cells, arrivals) * seconds(SECONDS_PER_ARRIVAL) / processes,
        }
    }

    /// With less for the tables that this machine has, or will keep.
    pub(super) fn given_cache(mut self, form: &NormalForm, overlay: &Overlay<'_>) -> Self {
        let ([tables, database], stage) = (&mut self.setup_seconds, self.stage);
        let has_tables = overlay.tables.ports.is_at_hand(stage.small, overlay.budget);
        *tables *= if has_tables { 0.0 } else { CACHED_SHARES[0] };
        if overlay.has_database(form, stage) {
            *database = 0.0;
        } else if overlay.may_keep(form) && is_cached(stage) {
            *database *= CACHED_SHARES[1];
        }
        self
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
        self.setup_seconds.iter().sum::<f64>()
            + self.dense_seconds * (dense_share + (1.0 - dense_share) * LEAN_SLOWDOWN)
    }

    /// The part of the work that is done once the search has begun and reached this lower bound.
    pub fn done(&self, lower_bound: f64) -> f64 {
        let exponent = ARRIVALS[usize::from(self.has_tower)][1];
        let [so_far, all] =
            [lower_bound, self.length].map(|it| breadth(self.disks, self.has_tower, it));
        let searched = (so_far / all).min(1.0).powf(exponent);
        let setup: f64 = self.setup_seconds.iter().sum();
        (setup + searched * self.dense_seconds) / (setup + self.dense_seconds)
    }
}
