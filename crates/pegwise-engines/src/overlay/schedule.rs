//! Choosing the split and the pattern database, and when to give up.
//!
//! A search begins with a *probe*, whose tables cost next to nothing, and a short solution ends there.
//! Otherwise lifting finds a near-optimal solution, and its length picks the stage with the least
//! forecast time. No clock is read, so the stage and the solution are the same on any machine that has
//! the memory for them.

use pegwise_model::Peg;
use pegwise_search::{Budget, Cost, Stop};

use super::cluster::Cluster;
use super::forecast::{Forecast, Stage, tower_distance};
use super::gate::{CellSpace, peg_of};
use super::normal_form::NormalForm;
use super::ports::{MOST_SMALL_DISKS, PortTables};
use super::potentials::PatternDatabase;
use super::search::Search;
use super::tables::Tables;
use crate::lifting;

const PROBE_SMALL_DISKS: usize = 6;
/// With no more disks than this, lifting would take a good part of what the search does.
const MOST_DISKS_UNLIFTED: usize = 16;
/// Those are taken to be this part of the distance between two towers apart, as random ones are.
const USUAL_LENGTH: f64 = 0.75;
/// Each width of lifting, and about its seconds for each disk.
const WIDTHS: [(usize, f64); 3] = [(8, 0.1e-3), (16, 0.6e-3), (32, 2.5e-3)];
/// A wider lifting is tried if it takes no more than this part of the forecast time.
const LIFTING_SHARE: f64 = 0.02;
/// A stage must have room for a search this many times as large as its forecast.
const MARGIN: f64 = 1.3;
/// A search is hopeless if it would not fit even at this part of its forecast size.
const LUCKIEST: f64 = 0.35;
/// Lifting may have missed a short solution. So a hopeless search is still run, as if for this length,
/// until it has this many cells.
const TRIAL_LENGTH: f64 = 300.0;
const TRIAL_CELLS: usize = 200_000;
/// A larger database would take terabytes.
const MOST_PATTERN_DISKS: usize = 14;

/// How one puzzle is to be searched.
#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub forecast: Forecast,
    /// The length of the solution that lifting found.
    pub upper_bound: Option<Cost>,
    /// The memory that it would need, if that is far more than there is.
    pub hopeless: Option<f64>,
    room: Room,
}

/// What a search has to work with.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    /// The bytes that each process may hold.
    pub memory: f64,
    pub processes: usize,
}

/// The stage of the probe.
pub(crate) fn first_stage(form: &NormalForm) -> Stage {
    Stage { small: widest_split(form).min(PROBE_SMALL_DISKS), pattern: 0 }
}

/// A better stage for the probe, from what earlier puzzles left.
pub(crate) fn built_stage(form: &NormalForm, tables: &Tables) -> Stage {
    let built = (0..=widest_split(form)).rev().find(|&small| tables.ports.has(small));
    let small = first_stage(form).small.max(built.unwrap_or(0));
    let space = form.space(small);
    let pattern = tables.towers[small].get().map(|database| database.pattern);
    Stage {
        small,
        pattern: pattern.filter(|&disks| space.has_tower && disks < space.large).unwrap_or(0),
    }
}

/// How many cells the probe may visit: about as much work as what comes after it.
pub(crate) fn probe_cells(form: &NormalForm) -> usize {
    match form.disks {
        ..=13 => usize::MAX,
        14..=MOST_DISKS_UNLIFTED => 64,
        17..=20 => 512,
        _ => 4096,
    }
}

impl Schedule {
    /// For a search that has at least `small` small disks.
    pub fn new(form: &NormalForm, small: usize, room: Room, budget: &Budget) -> Result<Self, Stop> {
        let for_length =
            |length, upper_bound| Self::for_length(form, length, upper_bound, small, room);
        let greatest = tower_distance(form.disks);
        let mut schedule = for_length(USUAL_LENGTH * greatest, None);
        if form.disks <= MOST_DISKS_UNLIFTED {
            return Ok(schedule);
        }
        let [start, goal] = form
            .ends
            .map(|end| (0..form.disks).map(|disk| Peg(peg_of(end, disk))).collect::<Vec<_>>());
        for (width, seconds) in WIDTHS {
            let is_worthwhile = schedule.upper_bound.is_none()
                || schedule.hopeless.is_some()
                || seconds * form.disks as f64 <= LIFTING_SHARE * schedule.seconds();
            match is_worthwhile.then(|| lifting::length(&start, &goal, width, budget)) {
                Some(Ok(Some(length))) => {
                    schedule = for_length(greatest.min(length as f64), Some(length))
                }
                Some(Err(stop)) if stop != Stop::OutOfMemory => return Err(stop),
                _ => break,
            }
        }
        Ok(schedule)
    }

    fn for_length(
        form: &NormalForm,
        length: f64,
        upper_bound: Option<Cost>,
        small: usize,
        room: Room,
    ) -> Self {
        let Room { memory, processes } = room;
        let needed = |times| {
            forecasts(form, length, small, Room { memory: f64::INFINITY, ..room })
                .map(|forecast| forecast.bytes_needed(times))
                .fold(f64::INFINITY, f64::min)
        };
        let hopeless = (needed(LUCKIEST) > memory).then(|| needed(MARGIN));
        let length = if hopeless.is_some() { length.min(TRIAL_LENGTH) } else { length };
        let quickest = |most_small| {
            let fitting = forecasts(form, length, small, room).filter(|forecast| {
                forecast.stage.small <= most_small && forecast.bytes_needed(MARGIN) <= memory
            });
            least_by(fitting, |forecast| forecast.seconds(memory))
        };
        let forecast = quickest(widest_split(form))
            .or_else(|| quickest(MOST_SMALL_DISKS))
            .or_else(|| {
                least_by(forecasts(form, length, small, room), |forecast| {
                    forecast.bytes_needed(MARGIN)
                })
            })
            .unwrap_or_else(|| {
                Forecast::new(form, length, Stage { small, pattern: 0 }).divided(processes)
            });
        Self { forecast, upper_bound, hopeless, room }
    }

    /// With process 0's decisions, since machines may round a forecast differently.
    pub fn agreed(
        self,
        form: &NormalForm,
        cluster: Cluster<'_>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let Forecast { stage: Stage { small, pattern }, length, .. } = self.forecast;
        let own = [small as f64, pattern as f64, self.hopeless.unwrap_or(0.0)];
        let [small, pattern, needed] = cluster.follow(own, budget)?;
        let stage = Stage { small: small as usize, pattern: pattern as usize };
        let forecast = Forecast::new(form, length, stage).divided(self.room.processes);
        Ok(Self { forecast, hopeless: (needed > 0.0).then_some(needed), ..self })
    }

    /// About how long it takes on one core.
    pub fn seconds(&self) -> f64 {
        self.forecast.seconds(self.room.memory)
    }

    /// About the most memory that it holds.
    pub fn bytes(&self) -> f64 {
        self.forecast.bytes(self.room.memory)
    }

    /// Whether a hopeless search has had its trial.
    pub fn gives_up(&self, search: &Search<'_>) -> bool {
        self.hopeless.is_some() && search.best.is_none() && search.size() >= TRIAL_CELLS
    }

    /// A schedule with fewer cells, after a search in the `failed` stage ran out of memory.
    pub fn after_running_out(self, form: &NormalForm, failed: Stage) -> Option<Self> {
        let later =
            forecasts(form, self.forecast.length, failed.small, self.room).filter(|forecast| {
                (forecast.stage.small, forecast.stage.pattern) > (failed.small, failed.pattern)
            });
        // The forecast was too low, and the more so, the more a larger database is worth.
        let forecast = least_by(later, |forecast| forecast.bytes_needed(2.0 * MARGIN))?;
        Some(Self { forecast, ..self })
    }
}

/// A forecast for each stage from this split up whose tables and database leave room for a search.
fn forecasts(
    form: &NormalForm,
    length: f64,
    small: usize,
    Room { memory, processes }: Room,
) -> impl Iterator<Item = Forecast> {
    let splits = (small..=MOST_SMALL_DISKS.min(form.disks - 1))
        .filter(move |&small| PortTables::bytes_for(small) as f64 <= memory / 2.0);
    splits.flat_map(move |small| {
        let (space, spare) = (form.space(small), memory - PortTables::bytes_for(small) as f64);
        // Building a database holds it and a sweep, which is a little larger.
        let fits = move |&large: &usize| {
            PatternDatabase::bytes_for(CellSpace { large, ..space }, small) as f64 <= 0.4 * spare
        };
        let most = (0..space.large.min(MOST_PATTERN_DISKS + 1)).rfind(fits).unwrap_or(0);
        // A tower's usual database is kept for later puzzles, so nothing smaller is worth building.
        let least =
            if space.has_tower && small > PROBE_SMALL_DISKS { (small - 3).min(7) } else { 0 };
        (least.min(most)..=most).map(move |pattern| {
            Forecast::new(form, length, Stage { small, pattern }).divided(processes)
        })
    })
}

fn least_by(
    forecasts: impl Iterator<Item = Forecast>,
    cost: impl Fn(&Forecast) -> f64,
) -> Option<Forecast> {
    forecasts.min_by(|one, other| cost(one).total_cmp(&cost(other)))
}

/// Past this, the tables cost more than the longest search would.
fn widest_split(form: &NormalForm) -> usize {
    (form.disks / 2).min(MOST_SMALL_DISKS)
}
