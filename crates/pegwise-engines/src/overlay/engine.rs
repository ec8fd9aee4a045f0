//! Solving one puzzle: running the stages of the schedule.

use std::path::{Path, PathBuf};

use pegwise_model::{Move, Peg};
use pegwise_search::{Budget, Cost, Effort, Stop};

use super::checkpoint::{Checkpoint, Saved, share_path};
use super::forecast::Stage;
use super::normal_form::NormalForm;
use super::ports::{PortTables, Split};
use super::root::{Root, root_labels};
use super::schedule::{Schedule, built_stage, first_stage, probe_cells, usual_seconds};
use super::tables::{Database, Tables};
use crate::StopReason;
use crate::cells::{Cells, Cluster, NEVER, Packed, Search, pack};
use crate::checkpoint::{Halt, Refusal};
use crate::peers::Peers;

/// The range of priorities that a side takes at a time.
const BAND: Cost = 10;
/// Raise this when processes of two releases could no longer share a search. It is sent as it lies in
/// memory, as all numbers are, so it also tells byte orders apart.
const PROTOCOL: Packed = 3;

/// What is wanted of the ends.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Distance,
    Moves,
    Farthest,
}

/// A search, and the stage that it is in.
pub(super) struct Staged<'t> {
    pub search: Search<'t, u8>,
    pub split: Split<'t>,
    pub stage: Stage,
}

impl Staged<'_> {
    /// A tower's potentials serve only the side that heads for it.
    pub fn guide_by(&mut self, database: Database, budget: &Budget) -> Result<(), Stop> {
        self.stage.pattern = database.pattern;
        self.search.is_one_way = self.search.fronts[0].cells.space.has_tower;
        self.search.guide_by(database, budget)
    }

    fn add_effort_to(&self, effort: &mut Effort) {
        self.search.add_effort_to(effort, PortTables::bytes_for(self.stage.small));
    }
}

/// One puzzle being solved, and the bounds reached if it is stopped.
pub struct Overlay<'a> {
    pub(super) tables: &'a Tables,
    pub(super) budget: &'a Budget,
    pub(super) cluster: Cluster<'a>,
    checkpoint_path: Option<&'a Path>,
    pub(super) checkpoint: Option<Checkpoint<'a>>,
    /// Made once the probe has failed.
    pub(super) schedule: Option<Schedule>,
    /// What it may hold, counting the tables that are already built.
    pub(super) memory: usize,
    pub(super) wants_waypoints: bool,
    /// Whether it is a part of some other search, whose progress it must not report as its own.
    pub(super) is_quiet: bool,
    pub lower_bound: Cost,
    pub upper_bound: Option<Cost>,
    pub effort: Effort,
}

impl<'a> Overlay<'a> {
    pub fn new(tables: &'a Tables, budget: &'a Budget, checkpoint_path: Option<&'a Path>) -> Self {
        let (checkpoint, effort) = (None, Effort::default());
        Self {
            tables,
            budget,
            cluster: Cluster::default(),
            checkpoint_path,
            checkpoint,
            schedule: None,
            memory: budget.memory_left().saturating_add(tables.bytes()),
            wants_waypoints: false,
            is_quiet: false,
            lower_bound: 0,
            upper_bound: None,
            effort,
        }
    }

    /// Divides the search with these processes, which must ask the same.
    pub fn among(self, peers: Option<&'a dyn Peers>) -> Self {
        Self { cluster: Cluster::new(peers), ..self }
    }

    /// The file that this process saves to.
    pub fn checkpoint_file(&self) -> Option<PathBuf> {
        self.checkpoint_path.map(|path| share_path(path, self.cluster))
    }

    /// Checks that every process has the same question, and plans for the least of their memories.
    pub(super) fn agree_on(&mut self, wanted: Wanted, terms: [Packed; 3]) -> Result<(), Halt> {
        let manner = [PROTOCOL, wanted as Packed, self.checkpoint_path.is_some().into()];
        let all = self.cluster.gather([manner, terms], self.budget)?;
        if let Some(process) = all.iter().position(|question| *question != all[0]) {
            return Err(Halt::Disagreement(process));
        }
        self.memory = self.cluster.least(self.memory as u64, self.budget)? as usize;
        Ok(())
    }

    fn pose(&mut self, wanted: Wanted, start: &[Peg], goal: &[Peg]) -> Result<NormalForm, Halt> {
        self.agree_on(wanted, [pack(start), pack(goal), 0])?;
        let form = NormalForm::new([pack(start), pack(goal)]);
        // Its real work depends on the cache and the memory, so it pays what is usual, in advance.
        if self.budget.counts_work() {
            self.budget.spend((1e9 * usual_seconds(&form, self)?) as u64)?;
        }
        Ok(form)
    }

    /// The ends must differ, and have at most [`MOST_DISKS`](super::MOST_DISKS).
    pub fn distance(&mut self, start: &[Peg], goal: &[Peg]) -> Result<Cost, Halt> {
        let form = self.pose(Wanted::Distance, start, goal)?;
        if self.checkpoint_path.is_some() {
            self.resume(&form)?;
        } else {
            // No solution is read from this probe, so it may use whatever earlier puzzles have left.
            let stage = if self.cluster.is_shared() {
                first_stage(&form)
            } else {
                built_stage(&form, self.tables)
            };
            let staged = self.begin(&form, stage)?;
            self.finish(&form, staged)?;
        }
        Ok(self.lower_bound)
    }

    /// The distance and the cells visited by a search in just this stage, for measuring it or for confirming
    /// another. It calls `lap` after lifting, the tables, the sweeps and the search.
    pub fn distance_in(
        &mut self,
        stage: Stage,
        start: &[Peg],
        goal: &[Peg],
        mut lap: impl FnMut(),
    ) -> Result<(Cost, usize), Halt> {
        let form = self.pose(Wanted::Distance, start, goal)?;
        let known = Schedule::new(&form, self)?.upper_bound.unwrap_or(NEVER);
        lap();
        let split = self.tables.ports.split(stage.small, self.budget)?;
        lap();
        let database = self.database(&form, stage, &split)?;
        lap();
        let mut staged = self.begin(&form, Stage { pattern: 0, ..stage })?;
        staged.guide_by(database, self.budget)?;
        staged.search.best = staged.search.best.min(known);
        while staged.search.distance().is_none() {
            staged.search.step(self.budget)?;
        }
        lap();
        staged.add_effort_to(&mut self.effort);
        Ok((staged.search.best, staged.search.size()))
    }

    /// How a search between these ends would go.
    pub fn forecast(&self, start: &[Peg], goal: &[Peg]) -> Result<Schedule, Stop> {
        let form = NormalForm::new([pack(start), pack(goal)]);
        Schedule::new(&form, self)
    }

    pub fn moves(&mut self, start: &[Peg], goal: &[Peg]) -> Result<Vec<Move>, Halt> {
        let form = self.pose(Wanted::Moves, start, goal)?;
        let waypoints = self.resume(&form)?;
        self.fill_in(&form.restore(waypoints))
    }

    /// The waypoints of a shortest solution, searching on from the checkpoint if there is one.
    pub(super) fn resume(&mut self, form: &NormalForm) -> Result<Vec<Packed>, Halt> {
        self.wants_waypoints = true;
        let staged = match self.open(form.posed, form.disks)? {
            Saved::Nothing => self.begin(form, first_stage(form))?,
            Saved::Searching { small, pattern, rest } => {
                let mut staged = self.begin(form, Stage { small, pattern })?;
                rest.restore_search(&mut staged, self.budget)?;
                staged
            }
            Saved::Finished { distance, waypoints } if !waypoints.is_empty() => {
                (self.lower_bound, self.upper_bound) = (distance.into(), Some(distance.into()));
                return Ok(waypoints);
            }
            _ => return Err(Refusal::OtherPuzzle.into()),
        };
        let staged = self.finish(form, staged)?;
        let waypoints = self.waypoints(form, staged)?;
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.save_finished(self.lower_bound, &waypoints, self.budget)?;
        }
        Ok(waypoints)
    }

    pub(super) fn open(&mut self, question: [Packed; 2], disks: usize) -> Result<Saved, Halt> {
        let Some(path) = self.checkpoint_path else { return Ok(Saved::Nothing) };
        let (checkpoint, saved) =
            Checkpoint::open(path, question, disks, self.cluster, self.budget)?;
        self.checkpoint = Some(checkpoint);
        Ok(saved)
    }

    pub(super) fn begin(&self, form: &NormalForm, stage: Stage) -> Result<Staged<'a>, Stop> {
        let (Self { tables, budget, cluster, .. }, space) = (self, form.space(stage.small));
        for narrower in tables.ports.most_tabulated..stage.small {
            tables.ports.split(narrower, budget)?;
            self.report(None)?;
        }
        let split = tables.ports.split(stage.small, budget)?;
        let database =
            (stage.pattern > 0).then(|| self.database(form, stage, &split)).transpose()?;
        let (roots, shortcut) = if split.is_tabulated() {
            let roots = form.ends.map(|end| Root::new(end, space, &split));
            (roots.each_ref().map(|root| root.labels(&split)), Root::shortcut(&roots, &split))
        } else {
            let [start, goal] =
                form.ends.map(|end| root_labels(end, space, &split, &tables.ports, budget));
            ([start?, goal?], None)
        };
        let cells = [(); 2]
            .map(|()| Cells::new(split.transit_ports, space, stage.density(), *cluster, budget));
        let mut search = Search::new(cells, roots, BAND..=BAND, budget)?;
        search.best = search.best.min(shortcut.map_or(NEVER, |(length, _)| length));
        let mut staged = Staged { search, split, stage };
        if let Some(database) = database {
            staged.guide_by(database, budget)?;
        }
        Ok(staged)
    }

    /// Searches until the distance is proved, beginning again where the schedule says so.
    pub(super) fn finish(
        &mut self,
        form: &NormalForm,
        mut staged: Staged<'a>,
    ) -> Result<Staged<'a>, Halt> {
        loop {
            let ran = self.run(form, &mut staged);
            staged.add_effort_to(&mut self.effort);
            // Two sides that were thinned had their peaks at different times.
            self.effort.memory = self.effort.memory.min(self.memory);
            let failed = staged.stage;
            let next = match ran {
                Ok(None) => return Ok(staged),
                Ok(Some(wider)) => {
                    drop(staged);
                    self.bound_cheaply(form)?;
                    wider
                }
                // The other processes of a cluster could not be called back in mid-band.
                Err(Halt::Stopped(StopReason::MemoryLimit)) if !self.cluster.is_shared() => {
                    drop(staged);
                    self.after_running_out(form, failed)?
                }
                Err(halt) => return Err(halt),
            };
            staged = self.begin(form, next).map_err(|stop| self.explained(stop))?;
        }
    }

    /// A search that was hopeless from the start says so, wherever it runs out of memory.
    fn explained(&self, stop: Stop) -> Halt {
        let needed = self
            .schedule
            .and_then(|schedule| schedule.hopeless)
            .filter(|_| stop == Stop::OutOfMemory);
        needed.map_or(stop.into(), |needed| Halt::Stopped(StopReason::needing(needed)))
    }

    fn after_running_out(&mut self, form: &NormalForm, failed: Stage) -> Result<Stage, Halt> {
        // A probe that cannot finish would leave the choice of solution to the memory.
        let hopeful = self.schedule.filter(|schedule| schedule.hopeless.is_none());
        let schedule = hopeful.ok_or_else(|| self.explained(Stop::OutOfMemory))?;
        let next = schedule.after_running_out(form, failed, self).ok_or(Stop::OutOfMemory)?;
        self.schedule = Some(next);
        Ok(next.forecast.stage)
    }

    fn note_solution(&mut self, length: Option<Cost>) {
        self.upper_bound = self.upper_bound.into_iter().chain(length).min();
    }

    /// Searches until the distance is proved, or another stage is due.
    fn run(&mut self, form: &NormalForm, staged: &mut Staged<'a>) -> Result<Option<Stage>, Halt> {
        loop {
            let Staged { search, stage, .. } = staged;
            let is_probe = *stage == first_stage(form) && search.size() < probe_cells(form);
            search.wants_all = self.wants_waypoints && !is_probe;
            self.note_solution(search.upper_bound());
            search.best = self.upper_bound.unwrap_or(NEVER);
            self.lower_bound = self.lower_bound.max(search.lower_bound());
            if search.distance().is_some() {
                search.pool_work(self.budget)?;
                return Ok(None);
            }
            let size = search.size();
            self.report(Some(search.lower_bound()))?;
            if let Some(checkpoint) = &mut self.checkpoint
                && checkpoint.saving.is_due(size)
            {
                checkpoint.save_search(staged, self.budget)?;
            }
            match self.schedule {
                None if size >= probe_cells(form) => {
                    let schedule = Schedule::new(form, self)?;
                    self.note_solution(schedule.upper_bound);
                    let next = self.schedule.insert(schedule.agreed(form, self)?).forecast.stage;
                    // A resumed search goes on in its own split, unless it is still the probe.
                    if next.small > staged.stage.small && staged.stage.pattern == 0 {
                        return Ok(Some(next));
                    } else if next.small == staged.stage.small
                        && next.pattern > staged.stage.pattern
                    {
                        staged.guide_by(self.database(form, next, &staged.split)?, self.budget)?;
                    }
                }
                Some(schedule @ Schedule { hopeless: Some(needed), .. })
                    if schedule.gives_up(&staged.search) =>
                {
                    return Err(Halt::Stopped(StopReason::needing(needed)));
                }
                _ => staged.search.step(self.budget)?,
            }
        }
    }

    /// Tells of progress, once the search proper has `reached` a bound or while it is being prepared.
    pub(super) fn report(&self, reached: Option<Cost>) -> Result<(), Stop> {
        if self.is_quiet {
            return self.budget.check();
        }
        let hopeful = self.schedule.filter(|schedule| schedule.hopeless.is_none());
        let done = hopeful
            .map(|schedule| reached.map_or(0.0, |bound| schedule.forecast.done(bound as f64)));
        self.budget.report_forecast(self.lower_bound, self.upper_bound, done)
    }
}
