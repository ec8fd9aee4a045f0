//! Choosing the split and the pattern database, and when to give up.
//!
//! A search begins with a *probe*, whose tables cost next to nothing, and a short solution ends there.
//! Otherwise lifting finds a near-optimal solution, and its length picks the stage with the least
//! forecast time that fits in memory. The stage has no bearing on which solution is given.

use pegwise_search::{Cost, Stop};

use super::engine::Overlay;
use super::forecast::{Forecast, Stage, dense_bytes, tower_distance};
use super::normal_form::NormalForm;
use super::ports::{MOST_SMALL_DISKS, PortTables};
use super::positions::unpack;
use super::root::do_roots_touch;
use super::tables::Tables;
use crate::cells::{CellSpace, Search};
use crate::gates::CLASSIC;
use crate::lifting;

const PROBE_SMALL_DISKS: usize = 6;
/// No schedule is made to use a wider split than this.
const WIDEST_REQUIRED: usize = 10;
/// With no more disks than this, lifting would take a good part of what the search does.
const MOST_DISKS_UNLIFTED: usize = 16;
/// Those are taken to be this part of the distance between two towers apart, as random ones are.
const USUAL_LENGTH: f64 = 0.75;
/// Each width of lifting, and about its seconds for each disk.
const WIDTHS: [(usize, f64); 5] =
    [(8, 0.1e-3), (16, 0.6e-3), (32, 2.5e-3), (64, 20e-3), (128, 0.1)];
/// A hopeless search is worth no wider lifting than this.
const WIDEST_WHEN_HOPELESS: usize = 32;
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
    /// The bytes that each process may hold.
    memory: f64,
}

/// The stage of the probe.
pub(super) fn first_stage(form: &NormalForm) -> Stage {
    Stage { small: (form.disks / 2).min(PROBE_SMALL_DISKS), pattern: 0 }
}

/// A better stage for the probe, from what earlier puzzles left.
pub(super) fn built_stage(form: &NormalForm, tables: &Tables) -> Stage {
    let widest = (form.disks / 2).min(tables.ports.most_tabulated);
    let built = (0..=widest).rev().find(|&small| tables.ports.has(small));
    let small = first_stage(form).small.max(built.unwrap_or(0));
    let database = tables.tower(form.disks, small).filter(|_| form.has_tower);
    Stage { small, pattern: database.map_or(0, |database| database.pattern) }
}

/// Every schedule for these ends has at least so many small disks.
pub(super) fn narrowest_split(form: &NormalForm) -> usize {
    (form.disks / 2).saturating_sub(1).clamp(first_stage(form).small, WIDEST_REQUIRED)
}

/// How many cells the probe may visit: about as much work as what comes after it.
pub(super) fn probe_cells(form: &NormalForm) -> usize {
    match form.disks {
        ..=13 => usize::MAX,
        14..=MOST_DISKS_UNLIFTED => 64,
        17..=20 => 512,
        _ => 4096,
    }
}

/// About how long a search between these ends takes, whatever the cache and the memory.
pub(super) fn usual_seconds(form: &NormalForm, overlay: &Overlay<'_>) -> Result<f64, Stop> {
    let [start, goal] = form.ends.map(|end| unpack(end, form.disks));
    let length =
        lifting::Lengths::new(&CLASSIC, &start, &goal, overlay.budget).up_to(WIDTHS[1].0)?;
    let length =
        length.map_or(f64::INFINITY, |length| length as f64).min(tower_distance(form.disks));
    let least = forecasts(form, length, f64::INFINITY, overlay)
        .map(|forecast| forecast.seconds(f64::INFINITY))
        .reduce(f64::min);
    Ok(least.unwrap_or(0.0))
}

impl Schedule {
    pub(super) fn new(form: &NormalForm, overlay: &Overlay<'_>) -> Result<Self, Stop> {
        let greatest = tower_distance(form.disks);
        let mut schedule = Self::for_length(form, USUAL_LENGTH * greatest, overlay);
        if form.disks <= MOST_DISKS_UNLIFTED {
            return Ok(schedule);
        }
        let [start, goal] = form.ends.map(|end| unpack(end, form.disks));
        let mut lengths = lifting::Lengths::new(&CLASSIC, &start, &goal, overlay.budget);
        for (width, seconds) in WIDTHS {
            let is_worthwhile = match schedule.hopeless {
                _ if schedule.upper_bound.is_none() => true,
                Some(_) => width <= WIDEST_WHEN_HOPELESS,
                None => seconds * form.disks as f64 <= LIFTING_SHARE * schedule.seconds(),
            };
            match is_worthwhile.then(|| lengths.up_to(width)) {
                Some(Ok(upper_bound @ Some(length))) => {
                    schedule = Self {
                        upper_bound,
                        ..Self::for_length(form, greatest.min(length as f64), overlay)
                    }
                }
                Some(Err(stop)) if stop != Stop::OutOfMemory => return Err(stop),
                _ => break,
            }
        }
        Ok(schedule)
    }

    fn for_length(form: &NormalForm, length: f64, overlay: &Overlay<'_>) -> Self {
        let memory = overlay.memory as f64;
        let needed = |times| {
            let all = forecasts(form, length, f64::INFINITY, overlay);
            all.map(|forecast| forecast.bytes_needed(times)).fold(f64::INFINITY, f64::min)
        };
        let hopeless = (needed(LUCKIEST) > memory).then(|| needed(MARGIN));
        let length = if hopeless.is_some() { length.min(TRIAL_LENGTH) } else { length };
        let all = || forecasts(form, length, memory, overlay);
        let fitting = all().filter(|forecast| forecast.bytes_needed(MARGIN) <= memory);
        let fitting = fitting.map(|forecast| forecast.given_cache(form, overlay));
        let forecast = least_by(fitting, |forecast| forecast.seconds(memory))
            .or_else(|| least_by(all(), |forecast| forecast.bytes_needed(MARGIN)))
            .unwrap_or_else(|| {
                Forecast::new(
                    form,
                    length,
                    Stage { small: narrowest_split(form), pattern: 0 },
                    overlay.cluster.processes(),
                )
            });
        Self { forecast, upper_bound: None, hopeless, memory }
    }

    /// With process 0's decisions, since machines may differ in their caches and their rounding.
    pub(super) fn agreed(self, form: &NormalForm, overlay: &Overlay<'_>) -> Result<Self, Stop> {
        let Forecast { stage: Stage { small, pattern }, length, .. } = self.forecast;
        let own = [small as f64, pattern as f64, self.hopeless.unwrap_or(0.0)];
        let [small, pattern, needed] = overlay.cluster.follow(own, overlay.budget)?;
        let forecast = Forecast::new(
            form,
            length,
            Stage { small: small as usize, pattern: pattern as usize },
            overlay.cluster.processes(),
        )
        .given_cache(form, overlay);
        Ok(Self { forecast, hopeless: (needed > 0.0).then_some(needed), ..self })
    }

    /// About how long it takes on one core.
    pub fn seconds(&self) -> f64 {
        self.forecast.seconds(self.memory)
    }

    /// About the most memory that it holds.
    pub fn bytes(&self) -> f64 {
        self.forecast.bytes(self.memory)
    }

    /// Whether a hopeless search has had its trial.
    pub(super) fn gives_up(&self, search: &Search<'_, u8>) -> bool {
        let is_nearly_done = search.lower_bound() >= search.best / 10 * 9;
        self.hopeless.is_some() && !is_nearly_done && search.size() >= TRIAL_CELLS
    }

    /// A schedule with fewer cells, after a search in the `failed` stage ran out of memory.
    pub(super) fn after_running_out(
        self,
        form: &NormalForm,
        failed: Stage,
        overlay: &Overlay<'_>,
    ) -> Option<Self> {
        let later =
            forecasts(form, self.forecast.length, self.memory, overlay).filter(|forecast| {
                (forecast.stage.small, forecast.stage.pattern) > (failed.small, failed.pattern)
            });
        // The forecast was too low, and the more so, the more a larger database is worth.
        let forecast = least_by(later, |forecast| forecast.bytes_needed(2.0 * MARGIN))?;
        Some(Self { forecast, ..self })
    }
}

/// A forecast for each stage whose tables and database leave room for a search.
fn forecasts(
    form: &NormalForm,
    length: f64,
    memory: f64,
    overlay: &Overlay<'_>,
) -> impl Iterator<Item = Forecast> {
    let has_roots = |small| {
        small <= overlay.tables.ports.most_tabulated
            || !do_roots_touch(form.ends, small, form.space(small))
    };
    let processes = overlay.cluster.processes();
    let splits =
        (narrowest_split(form)..=MOST_SMALL_DISKS.min(form.disks - 1)).filter(move |&small| {
            PortTables::bytes_for(small) as f64 <= memory / 2.0 && has_roots(small)
        });
    splits.flat_map(move |small| {
        let (space, spare) = (form.space(small), memory - PortTables::bytes_for(small) as f64);
        // Building a database holds it and a sweep, which is a little larger.
        let fits = move |&large: &usize| {
            dense_bytes(CellSpace { large, ..space }, small) as f64 <= 0.4 * spare
        };
        let most = (0..space.large.min(MOST_PATTERN_DISKS + 1)).rfind(fits).unwrap_or(0);
        // Even one disk gives a tower's database its floor.
        (usize::from(space.has_tower).min(most)..=most)
            .map(move |pattern| Forecast::new(form, length, Stage { small, pattern }, processes))
    })
}

fn least_by(
    forecasts: impl Iterator<Item = Forecast>,
    cost: impl Fn(&Forecast) -> f64,
) -> Option<Forecast> {
    forecasts.min_by(|one, other| cost(one).total_cmp(&cost(other)))
}
