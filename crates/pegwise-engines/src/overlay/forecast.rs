//! What a search will cost, from the length of its solution.
//!
//! The logarithm of a search's size is close to linear in a few [`features`], and that of each unit's time
//! in [a few more](split_features). The example `forecast` measures searches and fits the [`weights`](super::weights). Times are
//! for one core of a server with AVX-512. Nothing here affects which solution is found.

use std::sync::LazyLock;

use super::abstraction::BYTES_CACHED;
use super::engine::Overlay;
use super::normal_form::NormalForm;
use super::ports::{PortTables, TRANSIT_PORTS};
use super::positions::cell_space;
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
    /// Whether its potentials come from both ends, or from a tower alone.
    pub is_averaged: bool,
}

impl Stage {
    pub(super) fn new(form: &NormalForm, small: usize, pattern: usize) -> Self {
        let space = CellSpace { large: pattern, ..form.space(small) };
        Self {
            small,
            pattern,
            is_averaged: !space.has_tower || dense_bytes(space, small) >= BYTES_CACHED.end,
        }
    }

    /// How many cells are swept for its database.
    pub fn swept_cells(self, has_tower: bool) -> f64 {
        let sweeps = if self.pattern == 0 { 0 } else { 1 + u8::from(self.is_averaged) };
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
/// With fewer small disks than this, an arrival is no quicker.
const QUICKEST_SPLIT: usize = 10;
/// The rows of a wider split outgrow a processor's cache.
const WIDEST_IN_CACHE: usize = 14;
/// The part of the time to build a table that counts, since a later run reads it from the cache.
const CACHED_SHARE: f64 = 0.7;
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
    /// What it would take with nothing in the cache, and with ample memory.
    pub(super) cold_seconds: f64,
}

/// The distance between two towers, which is about the greatest that there is.
pub(crate) fn tower_distance(disks: usize) -> f64 {
    static DISTANCES: LazyLock<[f64; MOST_DISKS + 1]> = LazyLock::new(|| {
        let length = |disks| u32::try_from(frame_stewart::length(disks, 4));
        std::array::from_fn(|disks| length(disks).map_or(f64::INFINITY, f64::from))
    });
    DISTANCES[disks]
}

/// What a search's size depends on.
pub fn features(disks: usize, length: f64, Stage { small, pattern, .. }: Stage) -> [f64; 5] {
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

/// Which weights apply: those for two scattered ends, for a tower's own potentials, or for averaged ones.
pub fn kind_of(has_tower: bool, stage: Stage) -> usize {
    usize::from(has_tower) << usize::from(stage.is_averaged)
}

fn estimate<const N: usize>(weights: [f64; N], features: [f64; N]) -> f64 {
    weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum::<f64>().exp()
}

impl Forecast {
    pub(super) fn new(form: &NormalForm, length: f64, stage: Stage, overlay: &Overlay<'_>) -> Self {
        let (Stage { small, pattern, .. }, has_tower) = (stage, form.space(stage.small).has_tower);
        let [cells, arrivals] = [CELLS, ARRIVALS].map(|weights| {
            estimate(weights[kind_of(has_tower, stage)], features(form.disks, length, stage))
        });
        let seconds = |weights, small: usize| estimate(weights, split_features(small));
        let (tables, sweeps) = (
            seconds(SECONDS_FOR_TABLES, small),
            stage.swept_cells(has_tower) * seconds(SECONDS_PER_SWEPT_CELL, small),
        );
        let dense_seconds = arrivals * seconds(SECONDS_PER_ARRIVAL, small.max(QUICKEST_SPLIT));
        let distances = cells * dense_bytes(cell_space(0, false), small) as f64;
        let lean_bytes = cells * BYTES_BESIDE_DISTANCES + arrivals * BYTES_PER_ARRIVAL;
        let whole = Self {
            stage,
            length,
            has_tower,
            fixed_bytes: PortTables::bytes_for(small) as f64
                + dense_bytes(cell_space(pattern, has_tower), small) as f64,
            dense_bytes: match stage.density() {
                Density::Busy(_) => lean_bytes + BUSY_SHARE * distances,
                _ => cells * BYTES_BESIDE_DISTANCES + distances,
            },
            lean_bytes,
            setup_seconds: if overlay.has_database(stage) { 0.0 } else { sweeps },
            dense_seconds,
            cold_seconds: tables + sweeps + dense_seconds,
        };
        let mut own = whole.divided(overlay.cluster.processes());
        if !overlay.tables.ports.is_at_hand(small, overlay.budget) {
            own.setup_seconds += CACHED_SHARE * tables;
        }
        own
    }

    /// The same search, for each of the processes that divide it.
    fn divided(self, processes: usize) -> Self {
        let share = share_of_memory(processes);
        let (lean_bytes, dense_bytes) = (share * self.lean_bytes, share * self.dense_bytes);
        Self {
            lean_bytes,
            dense_bytes,
            setup_seconds: self.setup_seconds / processes as f64,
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
        let exponent = ARRIVALS[kind_of(self.has_tower, self.stage)][1];
        let searched = (lower_bound / self.length).min(1.0).powf(exponent);
        (self.setup_seconds + searched * self.dense_seconds)
            / (self.setup_seconds + self.dense_seconds)
    }
}
