//! Setting puzzles of several sizes.

use std::ops::RangeInclusive;

use pegwise::{Count, Generated, Generator, Puzzle, SolveError, Solver};
use pegwise_formats::Failure;
use pegwise_formats::json::{Columns, LARGEST_EXACT};
use pegwise_formats::prompt::Template;

use crate::puzzles;

/// Every size is drawn before the first puzzle is given, so that a refusal comes first.
const MOST_SIZES: usize = 1000;

/// What to draw for each size.
#[derive(Clone, Debug, Default)]
pub struct Draw {
    /// How many puzzles.
    pub count: usize,
    /// Each size starts from it afresh, so that its puzzles do not depend on the other sizes.
    pub seed: u64,
    /// The distances that they may have.
    pub distances: Option<RangeInclusive<Count>>,
    /// The least distance that any may have.
    pub min_distance: Option<Count>,
    /// Whether the start is given, and not drawn.
    pub keeps_start: bool,
    /// Whether goals are drawn.
    pub draws_goals: bool,
    /// What each puzzle's prompt is made from, if it has one.
    pub template: Option<Template>,
}

/// A puzzle that was set.
#[derive(Debug)]
pub struct Drawn {
    /// It counts from 1, across the sizes.
    pub id: u64,
    /// The puzzle and its distance.
    pub generated: Generated,
    /// The puzzle as a question.
    pub prompt: Option<String>,
}

/// Reads a distance, or a range of them.
pub fn distances(text: &str) -> Result<RangeInclusive<Count>, &'static str> {
    puzzles::range(text, "write a whole number, or a range such as 5..9")
}

/// Refuses more sizes than one set may have.
pub fn check_sizes(sizes: usize) -> Result<(), Failure> {
    if sizes <= MOST_SIZES {
        return Ok(());
    }
    Err(Failure::Invalid("puzzles are drawn at up to 1,000 sizes".into()))
}

/// Whether a distance in a puzzle like this one could be too large for a JSON number. On more than
/// three pegs no search gets so far.
fn may_be_huge(like: &Puzzle) -> bool {
    let rules = like.rules();
    let growth: u64 = if rules.is_classic() { 2 } else { 3 };
    let dearest = rules.cost_matrix().and_then(|rows| rows.flatten().copied().max()).unwrap_or(1);
    let most = growth.saturating_pow(like.disks() as u32).saturating_mul(dearest);
    like.pegs() == 3 && most > LARGEST_EXACT
}

impl Draw {
    /// The types that suit every row.
    pub fn columns(&self, likes: &[Puzzle]) -> Columns {
        let is_bounded = self
            .distances
            .as_ref()
            .is_some_and(|it| it.start() == it.end() || *it.end() <= LARGEST_EXACT.into());
        let quotes_distances = !is_bounded && likes.iter().any(may_be_huge);
        Columns { lists_goals: self.draws_goals, quotes_distances }
    }

    /// Puzzles with the disks, rules and goal of each of `likes` in turn.
    pub fn puzzles(
        &self,
        solver: &Solver,
        likes: &[Puzzle],
    ) -> Result<impl Iterator<Item = Result<Drawn, SolveError>> + Send + use<'_>, Failure> {
        let mut generator = Generator::new(self.seed)
            .random_starts(!self.keeps_start)
            .random_goals(self.draws_goals);
        if let Some(distances) = &self.distances {
            generator = generator.distances(distances.clone());
        }
        if let Some(distance) = &self.min_distance {
            generator = generator.min_distance(distance.clone());
        }
        if let Some(template) = &self.template {
            let has_tower =
                self.keeps_start && likes.iter().all(|it| it.start().tower_peg().is_some());
            template.check_ends(!has_tower, self.draws_goals)?;
            template.check_terms(likes)?;
        }
        let sizes = likes.iter().map(|like| generator.generate(solver, like, self.count));
        let sizes: Vec<_> = sizes.collect::<Result<_, _>>()?;
        Ok((1..).zip(sizes.into_iter().flatten()).map(|(id, generated)| {
            let generated = generated?;
            let prompt = self.template.as_ref().map(|template| template.fill(&generated.puzzle));
            Ok(Drawn { id, generated, prompt })
        }))
    }
}
