//! Random puzzles with exact distances.

mod layer;
mod random;
mod sampler;

use std::ops::RangeInclusive;

use pegwise_model::{Count, InputError, InputKind, Puzzle, Setting, message};
use pegwise_search::Lease;

use self::random::Random;
use self::sampler::{Band, Drawn, Measured, Sampler};
use crate::answer::{Proof, SolveError};
use crate::solver::{Oracle, Solver};

/// What a drawn puzzle takes to hold and to tell from the rest, beside its disks.
const BYTES_PER_PUZZLE: usize = 256;

/// Draws puzzles without repeats.
///
/// A seed gives the same puzzles on every platform and in every release, and a larger count only
/// adds to them.
///
/// ```
/// use pegwise::{Generator, Puzzle, Solver};
///
/// let like = Puzzle::builder().disks(6).pegs(4).build()?;
/// let solver = Solver::new();
/// for generated in Generator::new(7).distance(12).generate(&solver, &like, 5)? {
///     assert_eq!(solver.distance(&generated?.puzzle)?.distance, 12);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    distances: Option<Band>,
    least_distance: Option<Count>,
    draws_starts: bool,
    draws_goals: bool,
}

/// A puzzle that was drawn.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Its distance. `None` if the goal is unreachable.
    pub distance: Option<Count>,
    /// What is proved about that. Only a tall tower's can be presumed, and then not
    /// [with proof](Solver::with_proof).
    pub proof: Proof,
}

impl Generator {
    /// Draws every start with the same chance.
    pub fn new(seed: u64) -> Self {
        Self { seed, distances: None, least_distance: None, draws_starts: true, draws_goals: false }
    }

    /// Draws only starts at exactly this distance from the goal, each with the same chance.
    pub fn distance(self, distance: impl Into<Count>) -> Self {
        let distance = distance.into();
        self.distances(distance.clone()..=distance)
    }

    /// Draws only starts whose distances are in this range, each start with the same chance.
    pub fn distances(self, distances: RangeInclusive<impl Into<Count>>) -> Self {
        let (least, most) = distances.into_inner();
        Self { distances: Some(Band { least: least.into(), most: most.into() }), ..self }
    }

    /// With `false`, every puzzle has the start of the one that it is like. A distance then chooses
    /// among the [goals](Self::random_goals).
    pub fn random_starts(self, draws_starts: bool) -> Self {
        Self { draws_starts, ..self }
    }

    /// Leaves out the puzzles that are nearer than this. The rest come in the same order.
    pub fn min_distance(self, distance: impl Into<Count>) -> Self {
        Self { least_distance: Some(distance.into()), ..self }
    }

    /// Whether a goal is drawn for each puzzle, before its start.
    pub fn random_goals(self, draws_goals: bool) -> Self {
        Self { draws_goals, ..self }
    }

    /// `count` puzzles with the disks, rules and goal of `like`.
    ///
    /// They are all drawn at once, so an impossible distance or count is refused here. Distances
    /// are searched for as the puzzles are taken, each within the solver's budget.
    pub fn generate(
        &self,
        solver: &Solver,
        like: &Puzzle,
        count: usize,
    ) -> Result<impl Iterator<Item = Result<Generated, SolveError>> + Send + use<>, SolveError>
    {
        let (random, budget) = (Random(self.seed), solver.budget().restarted());
        let bytes_each = BYTES_PER_PUZZLE + 4 * like.disks();
        let (most, mut lease) = (budget.memory_left() / bytes_each, budget.lease());
        let &Self { draws_starts, draws_goals, .. } = self;
        if draws_starts && !draws_goals && like.barred_peg().is_some() {
            let message = message![r#"the goal "other" needs a fixed start"#]
                .advising(message!["give ", Setting::FROM]);
            return Err(InputError::new(InputKind::Mismatch, message).into());
        }
        let sampler = Sampler { like, draws_starts, draws_goals, count, random, budget };
        let held = count.min(sampler.puzzles().unwrap_or(usize::MAX));
        if lease.grow(held.saturating_mul(bytes_each)).is_err() {
            let message = format!("{count} puzzles are too many; the memory limit holds {most}");
            return Err(InputError::new(InputKind::OutOfRange, message).into());
        }
        let poser = Poser::new(solver, like, lease);
        let puzzles: Box<dyn Iterator<Item = _> + Send> =
            match (&self.distances, &self.least_distance) {
                (Some(band), Some(least)) if band.most < *least => {
                    let message = format!("no puzzle has distance {band} and at least {least}");
                    return Err(InputError::new(InputKind::Mismatch, message).into());
                }
                (Some(Band { least, most }), also) => {
                    let least = also.iter().fold(least, Ord::max).clone();
                    let known = (least == *most).then(|| least.clone());
                    let drawn = sampler.at_distance(&Band { least, most: most.clone() })?;
                    Box::new(drawn.into_iter().map(move |drawn| match known.clone() {
                        None => poser.measured(drawn),
                        distance => Ok(Generated {
                            puzzle: poser.puzzle(drawn)?,
                            distance,
                            proof: Proof::Optimal,
                        }),
                    }))
                }
                (None, Some(least)) => {
                    let measure = |drawn: &Drawn| poser.measure(&poser.puzzle(drawn.clone())?);
                    Box::new(sampler.at_least(least, measure)?.into_iter().map(
                        move |(drawn, Measured { distance, proof, .. })| {
                            Ok(Generated { puzzle: poser.puzzle(drawn)?, distance, proof })
                        },
                    ))
                }
                (None, None) => {
                    Box::new(sampler.uniform()?.into_iter().map(move |it| poser.measured(it)))
                }
            };
        Ok(puzzles)
    }
}

/// Turns what was drawn into puzzles, and finds their distances.
struct Poser {
    solver: Solver,
    like: Puzzle,
    /// For the puzzles that have the goal of `like`.
    oracle: Oracle,
    /// The memory of what was drawn.
    _lease: Lease,
}

impl Poser {
    fn new(solver: &Solver, like: &Puzzle, _lease: Lease) -> Self {
        Self { solver: solver.clone(), like: like.clone(), oracle: solver.oracle(like), _lease }
    }

    fn puzzle(&self, (start, goal): Drawn) -> Result<Puzzle, InputError> {
        let puzzle = self.like.with_start(start)?;
        match goal {
            Some(goal) => puzzle.with_goal(goal),
            None => Ok(puzzle),
        }
    }

    fn measured(&self, drawn: Drawn) -> Result<Generated, SolveError> {
        let puzzle = self.puzzle(drawn)?;
        let Measured { distance, proof, .. } = self.measure(&puzzle)?;
        Ok(Generated { puzzle, distance, proof })
    }

    fn measure(&self, puzzle: &Puzzle) -> Result<Measured, SolveError> {
        let own = (puzzle.goal() != self.like.goal()).then(|| self.solver.oracle(puzzle));
        let oracle = own.as_ref().unwrap_or(&self.oracle);
        match oracle.distance_within(&oracle.shared_budget(), puzzle.start(), true) {
            Ok(answer) => Ok(Measured {
                distance: Some(answer.distance),
                proof: answer.proof,
                work: answer.effort.expanded,
            }),
            Err(SolveError::Unreachable { effort, .. }) => {
                Ok(Measured { distance: None, proof: Proof::Optimal, work: effort.expanded })
            }
            Err(error) => Err(error),
        }
    }
}

#[test]
fn a_tall_tower_is_presumed_unless_a_proof_is_asked_for() {
    let tower = Puzzle::builder().disks(16).pegs(6).build().unwrap();
    for (must_prove, proof) in [(false, Proof::Presumed), (true, Proof::Optimal)] {
        let solver = Solver::new().with_proof(must_prove);
        let measured =
            Poser::new(&solver, &tower, solver.budget().lease()).measure(&tower).unwrap();
        assert_eq!((measured.distance, measured.proof), (Some(57.into()), proof));
    }
}
