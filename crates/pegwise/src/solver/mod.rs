//! The questions that can be asked of a puzzle.

mod approximate;
mod census;
mod counting;
mod explanation;
mod formulas;
mod four_pegs;
mod generic;
mod goals;
mod job;
mod many_pegs;
mod oracle;
mod problem;
mod projection;
mod run;
mod strategy;
mod tally;
mod tower_proof;

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub use oracle::Oracle;
use pegwise_engines::peers::Peers;
use pegwise_model::{Count, Position, Puzzle};
use pegwise_search::{Budget, Effort, Step};

use self::job::{Found, Job, Rigour, Settings};
use self::problem::Problem;
use self::strategy::Strategy;
use crate::answer::{Answer, Census, Farthest, Hint, Method, Proof, SolveError, StopReason};
use crate::solution::Solution;

/// Answers questions about puzzles, each within a [`Budget`].
///
/// The time limit starts afresh with each question. A solver keeps the tables that it builds, and
/// its clones share them, so use one for many puzzles. Which of the shortest solutions is found
/// depends on the puzzle and the method alone.
///
/// ```
/// use pegwise::{Budget, Puzzle, Solver};
///
/// let solver = Solver::new().with_budget(Budget::new().with_memory(512 << 20));
/// let puzzle = Puzzle::builder().pegs(4).from("1,4,1").to("1").build()?;
/// assert_eq!(solver.distance(&puzzle)?.distance, 3);
/// assert_eq!(solver.hint(&puzzle)?.moves[0].to_string(), "Move disk 1 from Peg 1 to Peg 2");
/// assert_eq!(solver.count(&puzzle)?, 2);
/// assert_eq!(solver.census(&puzzle)?.positions(), 64);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Solver {
    settings: Settings,
    /// The effort to spend, if an answer need not be optimal.
    approximation: Option<Duration>,
    checkpoint: Option<Arc<Path>>,
    peers: Option<Arc<dyn Peers>>,
}

impl Solver {
    /// A solver with the default budget, which chooses its own method.
    pub fn new() -> Self {
        Self::default()
    }

    /// Works within `budget`. Tables built under the old budget are left behind.
    #[must_use]
    pub fn with_budget(self, budget: Budget) -> Self {
        Self { settings: Settings { budget, tables: Arc::default(), ..self.settings }, ..self }
    }

    /// Lets go of the tables that it has built. Their memory returns to the budget once no clone or
    /// oracle holds them.
    pub fn forget_tables(&mut self) {
        self.settings.tables = Arc::default();
    }

    /// Uses this method, or fails with [`SolveError::Unfit`] where it does not fit.
    #[must_use]
    pub fn with_method(self, method: Method) -> Self {
        Self { settings: Settings { method, ..self.settings }, ..self }
    }

    /// Has [`Method::Astar`] and [`Method::Idastar`] add up pattern databases of these sizes, from the
    /// largest disks down. They must add up to the puzzle's number of disks.
    ///
    /// ```
    /// use pegwise::{Method, Puzzle, Solver};
    ///
    /// let (tower, astar) = (Puzzle::builder().disks(8).pegs(4).build()?, Solver::new().with_method(Method::Astar));
    /// let work = |sizes: [usize; 2]| astar.clone().with_patterns(sizes).distance(&tower);
    /// assert!(work([7, 1])?.effort.expanded < work([4, 4])?.effort.expanded);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_patterns(self, sizes: impl IntoIterator<Item = usize>) -> Self {
        let patterns = Some(sizes.into_iter().collect());
        Self { settings: Settings { patterns, ..self.settings }, ..self }
    }

    /// With `true`, a count that would be [`Proof::Presumed`] is settled by search, in verdicts and
    /// generated puzzles too. If the budget runs out first, the error has the bounds. What is cheap
    /// to prove is proved without this.
    ///
    /// ```
    /// use pegwise::{Proof, Puzzle, Solver};
    ///
    /// let tower = Puzzle::builder().disks(16).pegs(6).build()?;
    /// assert_eq!(Solver::new().distance(&tower)?.proof, Proof::Presumed);
    /// assert_eq!(Solver::new().with_proof(true).distance(&tower)?.proof, Proof::Optimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_proof(self, must_prove: bool) -> Self {
        let rigour = if must_prove { Rigour::MustProve } else { Rigour::MayPresume };
        Self { settings: Settings { rigour, ..self.settings }, ..self }
    }

    /// Lets [`distance`](Self::distance), [`solve`](Self::solve) and [`hint`](Self::hint) settle for
    /// a [`Proof::Bounded`] answer. Other questions, and oracles, stay exact.
    ///
    /// About half of `effort` goes to finding a good solution. It is counted in steps of work, so
    /// the solution is the same on every machine. Exact searches then raise the lower bound until
    /// the budget runs out or the answer is optimal, so give the budget a time limit of `effort`.
    /// With a [work limit](Budget::with_work_limit) in its place, the whole answer is the same every time.
    ///
    /// ```
    /// use std::time::{Duration, Instant};
    /// use pegwise::{Budget, Proof, Puzzle, Solver};
    ///
    /// let (effort, epoch) = (Duration::from_millis(100), Instant::now());
    /// let budget = Budget::new().with_time_limit(effort, move || epoch.elapsed());
    /// let solver = Solver::new().with_budget(budget).with_approximation(effort);
    /// let puzzle = Puzzle::builder().pegs(4).from("3142".repeat(20)).to("1").build()?;
    /// let answer = solver.distance(&puzzle)?;
    /// assert_eq!(answer.proof, Proof::Bounded);
    /// assert!(answer.lower_bound < answer.distance);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_approximation(self, effort: Duration) -> Self {
        Self { approximation: Some(effort), ..self }
    }

    /// Lets [`distance`](Self::distance), [`solve`](Self::solve) and
    /// [`eccentricity`](Self::eccentricity) save their search in `file` as it grows, and go on from
    /// there when asked the same question again. The answer is the same as without it.
    ///
    /// A file serves one question. A damaged one, or another puzzle's, is refused and left as it
    /// is. So is any search but the overlay, the sieve and the
    /// [proof](Self::with_proof) of a tower.
    #[must_use]
    pub fn with_checkpoint(self, file: impl Into<PathBuf>) -> Self {
        Self { checkpoint: Some(file.into().into()), ..self }
    }

    /// Divides the searches of [`distance`](Self::distance), [`solve`](Self::solve) and
    /// [`farthest`](Self::farthest) with other processes, which must ask the same questions in the same
    /// order. The budget is this process's own, and with a checkpoint each saves its own share.
    ///
    /// Only the exact search of four pegs under the classic rules can be divided. Others are refused.
    #[must_use]
    pub fn with_peers(self, peers: Arc<dyn Peers>) -> Self {
        Self { peers: Some(peers), ..self }
    }

    /// The fewest moves, or the least total cost.
    pub fn distance(&self, puzzle: &Puzzle) -> Result<Answer, SolveError> {
        Ok(self.find(puzzle, false)?.0)
    }

    /// The distance, and moves that achieve it.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Solution, SolveError> {
        let (answer, plan) = self.find(puzzle, true)?;
        Ok(Solution { answer, plan, start: puzzle.start().clone() })
    }

    /// As [`solve`](Self::solve), showing each step of the search to `observer`.
    ///
    /// Only the generic methods have steps to show, so `Auto` here means breadth-first search, or
    /// Dijkstra's algorithm if moves have costs. Large disks that are in place are searched too.
    pub fn watch(
        &self,
        puzzle: &Puzzle,
        mut observer: impl FnMut(Step<'_, Position>),
    ) -> Result<Solution, SolveError> {
        self.settings.check_finds_paths()?;
        let method = Strategy::to_watch(self.settings.method, puzzle.rules())?;
        let whole = Problem::whole(puzzle.rules(), puzzle.start(), puzzle.goal());
        let (answer, plan) = self.settings.with_job(|job| {
            strategy::check_patterns(job, &whole)?;
            let job = Job { wants_plan: true, ..job };
            job.tallied(generic::watch(job, &whole, method, &mut observer))
        })?;
        Ok(Solution { answer, plan, start: puzzle.start().clone() })
    }

    /// Every optimal first move. When approximating, it may be only the first move of the best
    /// solution found, and then the answer is [`Proof::Bounded`].
    pub fn hint(&self, puzzle: &Puzzle) -> Result<Hint, SolveError> {
        let exact = || self.oracle(puzzle).hint(puzzle.start());
        if self.approximation.is_none() {
            return exact();
        }
        let solution = self.solve(puzzle)?;
        if solution.answer.proof != Proof::Bounded {
            match exact() {
                Err(SolveError::Stopped { reason, .. }) if reason != StopReason::Cancelled => {}
                hint => return hint,
            }
        }
        let moves = solution.moves().take(1).collect();
        Ok(Hint { answer: Answer { proof: Proof::Bounded, ..solution.answer }, moves })
    }

    /// An oracle for this puzzle's goal and rules, from any start with as many disks.
    pub fn oracle(&self, puzzle: &Puzzle) -> Oracle {
        Oracle::new(self.settings.clone(), puzzle.clone())
    }

    /// Whether the goal can be reached at all.
    pub fn reachable(&self, puzzle: &Puzzle) -> Result<bool, SolveError> {
        // If a lone disk can go anywhere, so can any number: park the smaller ones on a third peg.
        if self.settings.method == Method::Auto
            && puzzle.pegs() > 2
            && puzzle.rules().is_strongly_connected()
        {
            return Ok(true);
        }
        match self.settings.with_job(|job| run::solve(job, &problem(puzzle))) {
            Err(SolveError::Unreachable { .. }) => Ok(false),
            found => found.map(|_| true).map_err(|error| error.around(puzzle.start())),
        }
    }

    /// The number of optimal solutions.
    pub fn count(&self, puzzle: &Puzzle) -> Result<Count, SolveError> {
        self.settings.check_finds_shortest_paths()?;
        self.settings.with_job(|job| match counting::by_formula(job, &problem(puzzle))? {
            Some(count) => Ok(count),
            None => counting::by_following(job, &self.oracle(puzzle), puzzle.start()),
        })
    }

    /// The number of positions at each distance from the start. The goal and the method play no
    /// part. If it is stopped, the bounds are on the farthest distance.
    pub fn census(&self, puzzle: &Puzzle) -> Result<Census, SolveError> {
        self.settings.with_job(|job| census::take(job, puzzle.rules(), puzzle.start().pegs()))
    }

    /// The distance from the start to the farthest position that it can reach. On four pegs this
    /// goes several disks beyond a [`census`](Self::census).
    pub fn eccentricity(&self, puzzle: &Puzzle) -> Result<Count, SolveError> {
        Ok(self.farthest(puzzle, 0)?.eccentricity)
    }

    /// The [`eccentricity`](Self::eccentricity), and up to `most` of the positions that far away.
    ///
    /// ```
    /// use pegwise::{Puzzle, Solver};
    ///
    /// let farthest = Solver::new().farthest(&Puzzle::builder().disks(2).build()?, 10)?;
    /// assert_eq!(farthest.eccentricity, 3);
    /// assert_eq!(farthest.positions.len(), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn farthest(&self, puzzle: &Puzzle, most: usize) -> Result<Farthest, SolveError> {
        self.with_long_job(|job| census::farthest(job, puzzle.rules(), puzzle.start().pegs(), most))
    }

    /// The work of every exact search that this solver, its clones and its oracles have run. The
    /// memory is that of the largest. An [`Answer`] has the work for its own distance alone.
    pub fn effort(&self) -> Effort {
        self.settings.tally.total()
    }

    /// A few lines, for people, on the method that would be used and why.
    pub fn explain(&self, puzzle: &Puzzle) -> Result<String, SolveError> {
        let lines = self.with_long_job(|job| explanation::explain(job, &problem(puzzle)))?;
        Ok(lines.join("\n"))
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.settings.budget
    }

    /// Gives `work` a job that may be saved, or divided among processes.
    fn with_long_job<T>(&self, work: impl FnOnce(Job<'_>) -> T) -> T {
        let (checkpoint, peers) = (self.checkpoint.as_deref(), self.peers.as_deref());
        self.settings.with_job(|job| work(Job { checkpoint, peers, ..job }))
    }

    fn find(&self, puzzle: &Puzzle, wants_plan: bool) -> Found {
        self.settings.check_finds_paths()?;
        let problem = &problem(puzzle);
        let found = self.with_long_job(|job| {
            let job = Job { wants_plan, ..job };
            match self.approximation {
                Some(_) if job.peers.is_some() => Err(strategy::cannot_divide()),
                Some(_) if job.checkpoint.is_some() => Err(strategy::cannot_resume()),
                Some(effort) => {
                    approximate::approximate(Job { patterns: None, ..job }, problem, effort)
                }
                None => run::solve(job, problem),
            }
        });
        found.map_err(|error| four_pegs::with_cheap_bounds(error, problem).around(puzzle.start()))
    }
}

fn problem(puzzle: &Puzzle) -> Problem<'_> {
    Problem::whole(puzzle.rules(), puzzle.start(), puzzle.goal()).trimmed()
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("budget", &self.settings.budget)
            .field("method", &self.settings.method)
            .field("approximation", &self.approximation)
            .finish_non_exhaustive()
    }
}
