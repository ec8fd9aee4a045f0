//! Solving one puzzle: running the stages of the schedule, and filling in the moves.

use std::path::{Path, PathBuf};

use pegwise_model::{Move, Peg};
use pegwise_search::{Budget, Cost, Effort, Stop};

use super::checkpoint::{Checkpoint, Saved, share_path};
use super::cluster::Cluster;
use super::forecast::Stage;
use super::gate::{Packed, is_one_move, move_between, pack};
use super::normal_form::NormalForm;
use super::potentials::Potentials;
use super::schedule::{Room, Schedule, built_stage, first_stage, probe_cells};
use super::search::{Search, build_database};
use super::tables::Tables;
use crate::StopReason;
use crate::checkpoint::{Halt, Refusal};
use crate::peers::Peers;

/// Raise this when processes of two releases could no longer share a search. It is sent as it lies in
/// memory, as all numbers are, so it also tells byte orders apart.
const PROTOCOL: Packed = 1;

/// What is wanted of the ends.
#[derive(Clone, Copy)]
pub(super) enum Wanted {
    Distance,
    Moves,
    Farthest,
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
        Ok(NormalForm::new([pack(start), pack(goal)]))
    }

    pub(super) fn room(&self) -> Room {
        Room { memory: self.memory as f64, processes: self.cluster.processes() }
    }

    /// The ends must differ, and have at most [`MOST_DISKS`].
    pub fn distance(&mut self, start: &[Peg], goal: &[Peg]) -> Result<Cost, Halt> {
        let form = self.pose(Wanted::Distance, start, goal)?;
        if self.checkpoint_path.is_some() {
            self.resume(&form)?;
        } else if self.cluster.is_shared() {
            let search = self.begin(&form, first_stage(&form))?;
            self.finish(&form, search)?;
        } else {
            // Which solution is found depends on the split, but its length does not. So tables left
            // by an earlier puzzle may be used here, though not for moves.
            let search = self.begin(&form, built_stage(&form, self.tables))?;
            self.finish(&form, search)?;
        }
        Ok(self.lower_bound)
    }

    /// How a search between these ends would go.
    pub fn forecast(&self, start: &[Peg], goal: &[Peg]) -> Result<Schedule, Stop> {
        let form = NormalForm::new([pack(start), pack(goal)]);
        Schedule::new(&form, first_stage(&form).small, self.room(), self.budget)
    }

    pub fn moves(&mut self, start: &[Peg], goal: &[Peg]) -> Result<Vec<Move>, Halt> {
        let form = self.pose(Wanted::Moves, start, goal)?;
        let waypoints = self.resume(&form)?;
        self.fill_in(&form.restore(waypoints))
    }

    /// The moves through the waypoints. Each stretch inside a cell is a smaller puzzle.
    pub(super) fn fill_in(&self, waypoints: &[Packed]) -> Result<Vec<Move>, Halt> {
        let mut moves = Vec::new();
        for &[from, to] in waypoints.array_windows() {
            if is_one_move(from, to) {
                moves.push(move_between(from, to));
            } else if from != to {
                let mut stretch = Self::new(self.tables, self.budget, None);
                stretch.lower_bound = self.lower_bound;
                let form = NormalForm::new([from, to]);
                moves.extend(self.fill_in(&form.restore(stretch.resume(&form)?))?);
            }
        }
        Ok(moves)
    }

    /// The waypoints of a shortest solution, searching on from the checkpoint if there is one.
    pub(super) fn resume(&mut self, form: &NormalForm) -> Result<Vec<Packed>, Halt> {
        let search = match self.open(form.posed, form.disks)? {
            Saved::Nothing => self.begin(form, first_stage(form))?,
            Saved::Searching(stage, rest) => {
                let mut search = self.begin(form, stage)?;
                rest.restore_search(&mut search, self.budget)?;
                search
            }
            Saved::Finished { distance, waypoints } if !waypoints.is_empty() => {
                (self.lower_bound, self.upper_bound) = (distance.into(), Some(distance.into()));
                return Ok(waypoints);
            }
            _ => return Err(Refusal::OtherPuzzle.into()),
        };
        let search = self.finish(form, search)?;
        let (distance, waypoints) = (search.lower_bound(), search.waypoints(self.budget)?);
        if let Some(checkpoint) = &self.checkpoint {
            checkpoint.save_finished(distance, &waypoints, self.budget)?;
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

    pub(super) fn begin(&self, form: &NormalForm, stage: Stage) -> Result<Search<'a>, Stop> {
        let split = self.tables.ports.split(stage.small, self.budget)?;
        let mut search = Search::new(form, split, self.cluster, self.budget)?;
        if stage.pattern > 0 {
            self.use_database(&mut search, stage.pattern)?;
        }
        Ok(search)
    }

    pub(super) fn use_database(&self, search: &mut Search<'a>, pattern: usize) -> Result<(), Stop> {
        let Search { roots, split, .. } = &*search;
        let database = build_database(roots, pattern, split, self.tables, self.budget)?;
        search.potentials = Potentials::new(database, search.space());
        search.requeue(self.budget)
    }

    /// Searches until the distance is proved, beginning again where the schedule says so.
    pub(super) fn finish(
        &mut self,
        form: &NormalForm,
        mut search: Search<'a>,
    ) -> Result<Search<'a>, Halt> {
        loop {
            let ran = self.run(form, &mut search);
            search.add_effort_to(&mut self.effort);
            let (stage, has_met) = (Stage::of(&search), search.best.is_some());
            let next = match ran {
                Ok(None) => return Ok(search),
                Ok(Some(wider)) => {
                    drop(search);
                    wider
                }
                // The other processes of a cluster could not be called back in mid-band.
                Err(Halt::Stopped(StopReason::MemoryLimit)) if !self.cluster.is_shared() => {
                    drop(search);
                    self.after_running_out(form, stage, has_met)?
                }
                Err(halt) => return Err(halt),
            };
            search = self.begin(form, next)?;
        }
    }

    fn after_running_out(
        &mut self,
        form: &NormalForm,
        failed: Stage,
        has_met: bool,
    ) -> Result<Stage, Halt> {
        let schedule = match self.schedule {
            Some(schedule) => schedule,
            None => self.make_schedule(form, failed.small)?,
        };
        if let (Some(needed), false) = (schedule.hopeless, has_met) {
            return Err(Halt::Stopped(StopReason::needing(needed)));
        }
        let next = schedule.after_running_out(form, failed).ok_or(Stop::OutOfMemory)?;
        self.schedule = Some(next);
        Ok(next.forecast.stage)
    }

    fn make_schedule(&mut self, form: &NormalForm, small: usize) -> Result<Schedule, Stop> {
        let schedule = Schedule::new(form, small, self.room(), self.budget)?;
        self.note_solution(schedule.upper_bound);
        let schedule = schedule.agreed(form, self.cluster, self.budget)?;
        Ok(*self.schedule.insert(schedule))
    }

    fn note_solution(&mut self, length: Option<Cost>) {
        self.upper_bound = self.upper_bound.into_iter().chain(length).min();
    }

    /// Searches until the distance is proved, or a wider split is due.
    fn run(&mut self, form: &NormalForm, search: &mut Search<'a>) -> Result<Option<Stage>, Halt> {
        loop {
            self.lower_bound = self.lower_bound.max(search.lower_bound().into());
            self.note_solution(search.upper_bound().map(Cost::from));
            if search.distance().is_some() {
                search.pool_work(self.budget)?;
                return Ok(None);
            }
            self.report(search)?;
            if let Some(checkpoint) = &mut self.checkpoint
                && checkpoint.is_due(search.size())
            {
                checkpoint.save_search(search, self.budget)?;
            }
            match self.schedule {
                None if search.size() >= probe_cells(form) => {
                    let now = Stage::of(search);
                    let stage = self.make_schedule(form, now.small)?.forecast.stage;
                    if stage.small > now.small {
                        return Ok(Some(stage));
                    } else if stage.pattern > now.pattern {
                        self.use_database(search, stage.pattern)?;
                    }
                }
                Some(schedule @ Schedule { hopeless: Some(needed), .. })
                    if schedule.gives_up(search) =>
                {
                    return Err(Halt::Stopped(StopReason::needing(needed)));
                }
                _ => search.step(self.budget)?,
            }
        }
    }

    fn report(&self, search: &Search<'_>) -> Result<(), Stop> {
        let hopeful = self.schedule.filter(|schedule| schedule.hopeless.is_none());
        let done = hopeful.map(|schedule| schedule.forecast.done(search.lower_bound().into()));
        self.budget.report_forecast(self.lower_bound, self.upper_bound, done)
    }
}
