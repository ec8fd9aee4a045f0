//! Whether to add a level or to search.
//!
//! A level takes two or three times as long as the one before, and cuts the search by about as much. So
//! levels are added while the next would save more than it costs. A search may visit half of all cells or
//! one in a hundred, so its size is judged by *rehearsals*: searches that leave out all but the largest few
//! of its disks.
//!
//! Only counts of work are read, so the split and the solution depend on the puzzle alone. Times are in
//! nanoseconds on one core.

use super::ladder::Ladder;
use crate::kernel::Arrival;

/// For a visited cell, and for each byte of an arrival's row.
const WORK_PER_CELL: (f64, f64) = (2000.0, 0.1);
/// A cell of a large search gets about this many times the arrivals of one in the first rehearsal.
const LATER_ARRIVALS: f64 = 2.0;
/// For a lean cell, and for each of its ports.
const BYTES_PER_CELL: (f64, f64) = (300.0, 0.5);
/// For each pair of ports, while the next level is made.
const BYTES_PER_PAIR: f64 = 128.0;
/// A level's time over the last one's, for each doubling of its ports.
const GROWTH_EXPONENT: f64 = 3.5;
const FIRST_REHEARSED: usize = 4;
/// The part of all cells that a search is taken to visit before any rehearsal.
const USUAL_SHARE: f64 = 0.3;
/// A forecast for this many more disks than were rehearsed is good enough to act on.
const FORESEEN_DISKS: usize = 3;
/// Rehearsals that grow less than this with each disk are so easy that the next may have twice as many.
const EASY_GROWTH: f64 = 1.5;
/// The part of the next level's time that rehearsals may take.
const REHEARSAL_SHARE: f64 = 0.1;
/// A search is given up at this many times what was allowed for it.
const PATIENCE: f64 = 4.0;
/// A pattern database pays if the search has this many cells for each of its own.
const CELLS_PER_SWEPT_CELL: f64 = 6.0;
/// The ports' growth is judged over this many levels, once the last has taken this long.
const JUDGED_AFTER: (usize, u64) = (4, 1_000_000_000);
/// A search is hopeless if it would not fit even at this part of its forecast size.
const LUCKIEST: f64 = 0.1;

/// A search above the top level.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    /// How many of the largest disks it has, and how many of those its pattern has.
    pub large: usize,
    pub pattern: usize,
    /// It is given up at this size, for another level.
    pub most_cells: u64,
}

/// What is known of the search above one level.
pub(super) struct Forecast<'l> {
    ladder: &'l Ladder<'l>,
    /// What the next level would take. It is infinite if there is to be none.
    level_work: f64,
    /// The disks and the cells of each rehearsal.
    sizes: Vec<(usize, f64)>,
    pub work_per_cell: f64,
}

/// How much the ports have grown with each of the last `levels`, on average.
fn port_growth(ladder: &Ladder<'_>, levels: usize) -> f64 {
    let levels = levels.min(ladder.rungs.len());
    let [then, now] =
        [levels, 0].map(|back| ladder.levels[ladder.rungs.len() - back].points.len() as f64);
    (now / then).powf(1.0 / levels.max(1) as f64).max(1.0)
}

impl<'l> Forecast<'l> {
    pub fn new(ladder: &'l Ladder<'l>, is_last: bool) -> Self {
        let last = ladder.rungs.last().map_or(0.0, |rung| rung.work as f64);
        let level_work = if is_last {
            f64::INFINITY
        } else {
            last * port_growth(ladder, 2).powf(GROWTH_EXPONENT).min(4.0)
        };
        Self { ladder, level_work, sizes: Vec::new(), work_per_cell: WORK_PER_CELL.0 }
    }

    /// Learns from a rehearsal, whose arrivals read so many bytes of rows.
    pub fn note(&mut self, large: usize, cells: usize, bytes_read: f64) {
        let cells = cells.max(1) as f64;
        // Later ones may have lean cells, whose arrivals depend on the memory.
        if self.sizes.is_empty() {
            self.work_per_cell += WORK_PER_CELL.1 * LATER_ARRIVALS * bytes_read / cells;
        }
        self.sizes.push((large, cells));
    }

    /// How many times larger each disk makes the search.
    fn growth(&self) -> f64 {
        match self.sizes[self.sizes.len().saturating_sub(3)..] {
            [(fewer, then), .., (more, now)] => {
                (now / then).powf(1.0 / (more - fewer) as f64).clamp(1.0, 4.0)
            }
            _ => 4.0,
        }
    }

    pub fn cells(&self, large: usize) -> f64 {
        let (known, cells) = self.sizes.last().copied().unwrap_or((0, USUAL_SHARE));
        cells * self.growth().powi(large as i32 - known as i32)
    }

    /// What to try before adding another level, if anything.
    pub fn next(&self) -> Option<Attempt> {
        let (all, known) = (self.ladder.large(), self.sizes.last().map_or(0, |&(large, _)| large));
        let saved_share = (1.0 - port_growth(self.ladder, 2).powi(2) / self.growth()).max(0.25);
        let worth = self.level_work / saved_share / self.work_per_cell;
        let is_worthwhile = self.cells(all) <= worth;
        let large = all.min(match known {
            0 => FIRST_REHEARSED,
            _ if is_worthwhile && all <= known + FORESEEN_DISKS => all,
            _ if self.growth() < EASY_GROWTH => 2 * known,
            _ => known + 1,
        });
        let allowed = if is_worthwhile {
            worth
        } else {
            REHEARSAL_SHARE * self.level_work / self.work_per_cell
        };
        let pattern = (self.cells(large) / CELLS_PER_SWEPT_CELL).log(4.0) as usize;
        (self.cells(large) <= allowed).then_some(Attempt {
            large,
            pattern,
            most_cells: (PATIENCE * allowed) as u64,
        })
    }

    /// The least memory that any split would need, if the ports grow as they have and that is far more than
    /// there is.
    pub fn hopeless(&self, memory: usize) -> Option<f64> {
        self.ladder.rungs.last().filter(|last| last.work >= JUDGED_AFTER.1)?;
        let (growth, top, all) =
            (port_growth(self.ladder, JUDGED_AFTER.0), self.ladder.top(), self.ladder.large());
        let bytes = |more: usize| {
            let scale = growth.powi(more as i32);
            let ports = top.points.len() as f64 * scale;
            (top.width() as f64 * scale <= Arrival::<u64>::MOST_LANES as f64).then(|| {
                BYTES_PER_PAIR * ports * ports
                    + self.cells(all - more) * (BYTES_PER_CELL.0 + BYTES_PER_CELL.1 * ports)
            })
        };
        Some((0..=all).filter_map(bytes).fold(f64::INFINITY, f64::min))
            .filter(|needed| needed * LUCKIEST > memory as f64)
    }
}
