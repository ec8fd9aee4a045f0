//! Many positions, one goal.

use std::fmt;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use pegwise_engines::plan::frame_stewart;
use pegwise_engines::space::DistanceTable;
use pegwise_model::{Count, Move, Peg, PegSet, Position, Puzzle, check_fit};
use pegwise_search::{Budget, Lease, Stop};

use super::four_pegs::with_cheap_bounds;
use super::job::{Job, Rigour, Settings};
use super::problem::Problem;
use super::run;
use super::strategy::Strategy;
use crate::answer::{Answer, Hint, Method, SolveError};

/// What a search costs to set up, and for each expansion, in positions of a table.
const SEARCH_COST: u64 = 1000;
const EXPANSION_COST: u64 = 4;
/// What a formula for two or three pegs costs, in the same units.
const FORMULA_COST: u64 = 20;

/// Answers many positions for one goal and one set of rules.
///
/// It searches for each position until the searches have cost as much as a table of every position
/// would, and then builds that table if memory allows. The distances are the same either way.
/// Threads may share it.
///
/// ```
/// use pegwise::{Notation, Puzzle, Solver};
///
/// let oracle = Solver::new().oracle(&Puzzle::builder().disks(3).pegs(4).to("1").build()?);
/// for (position, distance) in [("141", 3), ("111", 0), ("222", 5)] {
///     assert_eq!(oracle.distance(&Notation::new().read(position, 4)?)?.distance, distance);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Oracle {
    settings: Settings,
    puzzle: Puzzle,
    table: OnceLock<DistanceTable>,
    spent: AtomicU64,
    has_tried_table: AtomicBool,
}

impl Oracle {
    pub(super) fn new(settings: Settings, puzzle: Puzzle) -> Self {
        Self {
            settings,
            puzzle,
            table: OnceLock::new(),
            spent: 0.into(),
            has_tried_table: false.into(),
        }
    }

    /// The distance from `position` to the goal. Each call has the whole time limit.
    pub fn distance(&self, position: &Position) -> Result<Answer, SolveError> {
        check_fit(position, self.puzzle.disks(), self.puzzle.pegs())?;
        self.settings.check_finds_paths()?;
        // The table has a time limit of its own, so that failing to build it costs no answer.
        self.settings.with_job(|job| self.build_table_if_due(job));
        let answer = self.settings.with_job(|job| self.ask(job, position));
        answer.map_err(|error| with_cheap_bounds(error, &self.problem(position)).around(position))
    }

    /// Every optimal move from `position`. Each call has the whole time limit.
    pub fn hint(&self, position: &Position) -> Result<Hint, SolveError> {
        check_fit(position, self.puzzle.disks(), self.puzzle.pegs())?;
        self.settings.check_finds_shortest_paths()?;
        self.settings.with_job(|job| {
            let problem = self.problem(position);
            let answer =
                self.ask(job, position).map_err(|error| with_cheap_bounds(error, &problem))?;
            let formula = || Count(frame_stewart::length(problem.disks(), self.puzzle.pegs()));
            let is_by_formula = answer.method == Method::FrameStewart
                || (answer.method == Method::HalfSearch && answer.distance == formula());
            let moves = match problem.towers() {
                Some((from, to)) if is_by_formula => {
                    frame_stewart::first_moves(problem.disks(), self.puzzle.pegs(), from, to)
                }
                _ => {
                    let best = self.best_moves(job, position, &answer.distance)?;
                    best.into_iter().map(|(played, _)| played).collect()
                }
            };
            Ok(Hint { answer, moves })
        })
    }

    /// Announces this many questions. If they would cost as much as the table, it is built now.
    ///
    /// ```
    /// use pegwise::{Notation, Puzzle, Solver};
    ///
    /// let oracle = Solver::new().oracle(&Puzzle::builder().disks(3).pegs(4).to("1").build()?);
    /// oracle.prepare(1_000_000);
    /// let position = Notation::new().read("141", 4)?;
    /// assert_eq!(oracle.proved_distance(&position)?, 3);
    /// assert_eq!(oracle.proved_moves(&position)?.len(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prepare(&self, questions: usize) {
        let each = if self.puzzle.pegs() > 3 { SEARCH_COST } else { FORMULA_COST };
        // No table has more positions than this, and the cap keeps the sum from wrapping.
        self.spent.fetch_add(each * (questions as u64).min(1 << 32), Relaxed);
        self.settings.with_job(|job| self.build_table_if_due(job));
    }

    /// The distance alone, never presumed, by the cheapest method. With the table it is one lookup.
    pub fn proved_distance(&self, position: &Position) -> Result<Count, SolveError> {
        check_fit(position, self.puzzle.disks(), self.puzzle.pegs())?;
        match self.table.get() {
            Some(table) => look_up(table, position),
            None => Ok(self.distance_within(&self.shared_budget(), position, false)?.distance),
        }
    }

    /// The moves of a [`hint`](Self::hint), never presumed, by the cheapest method.
    pub fn proved_moves(&self, position: &Position) -> Result<Vec<Move>, SolveError> {
        let distance = self.proved_distance(position)?;
        let best = self.settings.with_job(|job| {
            self.best_moves(
                Job { method: Method::Auto, patterns: None, ..job },
                position,
                &distance,
            )
        });
        Ok(best?.into_iter().map(|(played, _)| played).collect())
    }

    /// Whether `puzzle` has this oracle's goal, rules and number of disks.
    pub(crate) fn serves(&self, puzzle: &Puzzle) -> bool {
        let own = &self.puzzle;
        (own.disks(), own.goal(), own.rules()) == (puzzle.disks(), puzzle.goal(), puzzle.rules())
    }

    /// A claim on the memory that its searches share.
    pub(crate) fn lease(&self) -> Lease {
        self.settings.budget.lease()
    }

    /// A budget for several questions to share, with its time limit counted from now.
    pub(crate) fn shared_budget(&self) -> Budget {
        self.settings.with_job(|job| self.build_table_if_due(job));
        self.settings.budget.restarted()
    }

    /// The distance by the cheapest exact method, whichever the solver was told to use. It is
    /// presumed only if both the caller and the solver allow that.
    pub(crate) fn distance_within(
        &self,
        budget: &Budget,
        position: &Position,
        may_presume: bool,
    ) -> Result<Answer, SolveError> {
        let rigour = if may_presume { self.settings.rigour } else { Rigour::MustProve };
        let method = Method::Auto;
        self.settings.with_job(|job| {
            self.ask(Job { budget, method, patterns: None, rigour, ..job }, position)
        })
    }

    fn problem<'a>(&'a self, position: &'a Position) -> Problem<'a> {
        Problem::whole(self.puzzle.rules(), position, self.puzzle.goal()).trimmed()
    }

    pub(super) fn ask(&self, job: Job<'_>, position: &Position) -> Result<Answer, SolveError> {
        let problem = self.problem(position);
        if job.method != Method::Auto || !Strategy::choose(job, &problem)?.engine.is_search() {
            return Ok(run::solve(job, &problem)?.0);
        }
        self.build_table_if_due(job);
        if let Some(table) = self.table.get() {
            return Ok(Answer::optimal(look_up(table, position)?, Method::Table));
        }
        let answer = run::solve(job, &problem).map(|(answer, _)| answer);
        if let Ok(Answer { effort, .. }) | Err(SolveError::Unreachable { effort, .. }) = &answer {
            self.spent.fetch_add(SEARCH_COST + EXPANSION_COST * effort.expanded, Relaxed);
        }
        answer
    }

    /// One caller gets one try. If the time limit is too short for it, searches go on as before.
    fn build_table_if_due(&self, job: Job<'_>) {
        let (rules, start, goal) = (self.puzzle.rules(), self.puzzle.start(), self.puzzle.goal());
        let is_due = |positions: usize| {
            self.spent.load(Relaxed) >= positions as u64
                && positions.saturating_mul(DistanceTable::width(rules))
                    <= job.budget.memory_left() / 2
        };
        if !self.has_tried_table.load(Relaxed)
            && DistanceTable::positions(rules, start.disks()).is_some_and(is_due)
            && !self.has_tried_table.swap(true, Relaxed)
            && let whole = Problem::whole(rules, start, goal)
            && whole.choices.is_empty()
        {
            match DistanceTable::build(rules, start.disks(), whole.goal(), job.budget) {
                Ok(table) => {
                    job.tally.add(table.effort());
                    let _ = self.table.set(table);
                }
                // Being cancelled says nothing about the limits, so it does not use up the try.
                Err(stop) => self.has_tried_table.store(stop != Stop::Cancelled, Relaxed),
            }
        }
    }

    /// The moves that begin a solution costing `distance`, each with the distance left after it.
    pub(super) fn best_moves(
        &self,
        job: Job<'_>,
        position: &Position,
        distance: &Count,
    ) -> Result<Vec<(Move, Count)>, SolveError> {
        let (rules, problem) = (self.puzzle.rules(), self.problem(position));
        let job = Job { rigour: Rigour::MustProve, ..job };
        // Under the classic rules, pegs that the disks in play use at neither end are all alike.
        let in_use: PegSet =
            problem.start.iter().chain(problem.goal().unwrap_or_default()).copied().collect();
        let is_idle =
            |peg: Peg| rules.is_classic() && problem.choices.is_empty() && !in_use.contains(peg);
        let mut verdict_on_idle = None;
        let (mut best, mut moves) = (Vec::new(), rules.legal_moves(position));
        moves.retain(|played| played.disk.index() < problem.disks());
        let is_forced = moves.len() == 1;
        for played in moves {
            let cost = rules.cost(played.from, played.to).expect("the move is legal");
            let Some(left) = distance.checked_sub(&cost.into()) else { continue };
            let is_best = match verdict_on_idle {
                _ if is_forced => true,
                Some((disk, verdict)) if disk == played.disk && is_idle(played.to) => verdict,
                _ => {
                    let mut next = position.clone();
                    next.play_unchecked(played);
                    self.is_at(job, &next, &left).map_err(|error| error.with_distance(distance))?
                }
            };
            if is_idle(played.to) {
                verdict_on_idle = Some((played.disk, is_best));
            }
            best.extend(is_best.then_some((played, left)));
        }
        Ok(best)
    }

    fn is_at(
        &self,
        job: Job<'_>,
        position: &Position,
        distance: &Count,
    ) -> Result<bool, SolveError> {
        let found = match self.table.get() {
            Some(table) => look_up(table, position),
            None => self.ask(job, position).map(|answer| answer.distance),
        };
        match found {
            Err(SolveError::Unreachable { .. }) => Ok(false),
            found => Ok(found? == *distance),
        }
    }
}

fn look_up(table: &DistanceTable, position: &Position) -> Result<Count, SolveError> {
    let distance = table.distance(position.pegs());
    distance.map(Count::from).ok_or_else(|| SolveError::unreachable(Method::Table))
}

impl fmt::Debug for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Oracle").field("goal", self.puzzle.goal()).finish_non_exhaustive()
    }
}
