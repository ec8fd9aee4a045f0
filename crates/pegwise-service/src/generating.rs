//! Setting puzzles of several sizes.

use std::ops::RangeInclusive;

use pegwise::{Count, Generated, Generator, Puzzle, PuzzleBuilder, SolveError, Solver};
use pegwise_formats::Failure;
use pegwise_formats::json::{Columns, LARGEST_EXACT};
use pegwise_formats::prompt::Template;

/// Every size is drawn before the first puzzle is given, so that a refusal comes first.
const MOST_SIZES: usize = 1000;

/// What to draw for each size.
#[derive(Clone, Debug, Default)]
pub struct Draw {
    /// How many puzzles.
    pub count: usize,
    /// Each size starts from it afresh, so that its puzzles do not depend on the other sizes.
    pub seed: u64,
    /// The distance that all must have.
    pub distance: Option<Count>,
    /// The least distance that any may have.
    pub min_distance: Option<Count>,
    /// Whether goals are drawn too.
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

/// Reads a number of disks, or an inclusive range such as `4..12`.
pub fn sizes(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let number = |text: &str| text.trim().parse::<usize>().ok();
    let ends = number(least).zip(number(most.strip_prefix('=').unwrap_or(most)));
    match ends.ok_or("write a number of disks, or a range such as 4..12")? {
        (least, most) if least > most => Err("write the smaller number of disks first"),
        (least, most) if most - least >= MOST_SIZES => Err("a range holds up to 1,000 sizes"),
        (least, most) => Ok(least..=most),
    }
}

/// The puzzle that `builder` poses, at each of the sizes.
pub fn at_each_size(
    builder: &PuzzleBuilder,
    sizes: RangeInclusive<usize>,
) -> Result<Vec<Puzzle>, Failure> {
    sizes.map(|disks| Ok(builder.clone().disks(disks).build()?)).collect()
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
        let quotes_distances = self.distance.is_none() && likes.iter().any(may_be_huge);
        Columns { lists_goals: self.draws_goals, quotes_distances }
    }

    /// Puzzles with the disks, rules and goal of each of `likes` in turn.
    pub fn puzzles(
        &self,
        solver: &Solver,
        likes: &[Puzzle],
    ) -> Result<impl Iterator<Item = Result<Drawn, SolveError>> + Send + use<'_>, Failure> {
        let mut generator = Generator::new(self.seed).random_goals(self.draws_goals);
        if let Some(distance) = &self.distance {
            generator = generator.distance(distance.clone());
        }
        if let Some(distance) = &self.min_distance {
            generator = generator.min_distance(distance.clone());
        }
        let mut sizes = Vec::new();
        for like in likes {
            if let Some(template) = &self.template {
                template.check_states(like, self.draws_goals)?;
            }
            sizes.push(generator.generate(solver, like, self.count)?);
        }
        Ok((1..).zip(sizes.into_iter().flatten()).map(|(id, generated)| {
            let generated = generated?;
            let prompt = self.template.as_ref().map(|template| template.fill(&generated.puzzle));
            Ok(Drawn { id, generated, prompt })
        }))
    }
}
