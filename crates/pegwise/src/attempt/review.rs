//! The distance after every move, without a search for each.
//!
//! Where the distance falls over a stretch by just what the stretch cost, every move in it was
//! optimal and its distances follow by subtraction. Other stretches are halved, so the searches
//! gather round the detours, and recent ones are remembered.

use foldhash::HashMap;
use pegwise_model::{Count, Move, Position, Rules};
use pegwise_search::Stop;

use super::Verdict;
use super::gauge::{Distance, Gauge, after, cost_of};
use super::terms::Terms;

/// How many moves are reviewed at a time.
const BATCH: usize = 4096;
/// About the most bytes that remembered searches take.
const BYTES_REMEMBERED: usize = 1 << 20;

/// One legal move of an attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The move.
    pub played: Move,
    /// The distance left after it, unless that is infinite or beyond the budget.
    pub remaining: Option<Count>,
    /// Whether it is on an optimal path from where it was made, unless that is beyond the budget.
    pub is_optimal: Option<bool>,
}

type Found = Result<Distance, Stop>;

struct Reviewer<'a> {
    gauge: Gauge<'a>,
    rules: &'a Rules,
    /// What searches have found. A formula is as quick as looking it up.
    searched: Option<HashMap<Position, Found>>,
}

pub(super) fn each_move<'a>(
    terms: Terms<'a>,
    verdict: &'a Verdict,
) -> impl Iterator<Item = Review> + use<'a> {
    let mut reviewer = Reviewer {
        gauge: Gauge::proving(terms, &verdict.answer),
        rules: terms.puzzle.rules(),
        searched: (terms.puzzle.pegs() > 3).then(HashMap::default),
    };
    let mut position = terms.puzzle.start().clone();
    // A shortest solution needs no search at all, however many disks it has.
    let is_direct = verdict.is_optimal() == Some(true);
    let mut before = reviewer.distance(&position);
    verdict.moves.chunks(BATCH).flat_map(move |moves| {
        let end = after(&position, moves);
        let left = match &before {
            Ok(Some(before)) if is_direct => Ok(reviewer.less(before, moves)),
            _ => reviewer.distance(&end),
        };
        let mut reviews = Vec::with_capacity(moves.len());
        reviewer.fill(&position, moves, [&before, &left], &mut reviews);
        (position, before) = (end, left);
        reviews
    })
}

impl Reviewer<'_> {
    fn distance(&mut self, position: &Position) -> Found {
        let Some(searched) = &mut self.searched else { return self.gauge.distance(position) };
        if searched.len() * (size_of::<(Position, Found)>() + position.pegs().len())
            > BYTES_REMEMBERED
        {
            searched.clear();
        }
        searched.entry(position.clone()).or_insert_with(|| self.gauge.distance(position)).clone()
    }

    fn less(&self, distance: &Count, moves: &[Move]) -> Distance {
        distance.checked_sub(&Count(cost_of(moves, self.rules).into()))
    }

    /// `ends` are the distances before and after `moves`.
    fn fill(&mut self, from: &Position, moves: &[Move], ends: [&Found; 2], out: &mut Vec<Review>) {
        match ends {
            [Ok(Some(before)), Ok(left @ Some(_))] if self.less(before, moves) == *left => {
                let mut remaining = Some(before.clone());
                for &played in moves {
                    remaining = remaining.and_then(|before| self.less(&before, &[played]));
                    out.push(Review {
                        played,
                        remaining: remaining.clone(),
                        is_optimal: Some(true),
                    });
                }
            }
            // Between two dead ends lie only dead ends, and between two failures likely failures.
            [before, left]
                if moves.len() == 1 || matches!(ends, [Ok(None), _] | [Err(_), Err(_)]) =>
            {
                let is_optimal = (before.is_ok() && left.is_ok()).then_some(false);
                let remaining = left.clone().ok().flatten();
                let review = |&played| Review { played, remaining: remaining.clone(), is_optimal };
                out.extend(moves.iter().map(review));
            }
            [before, left] => {
                let (first, second) = moves.split_at(moves.len() / 2);
                let middle = after(from, first);
                let between = self.distance(&middle);
                self.fill(from, first, [before, &between], out);
                self.fill(&middle, second, [&between, left], out);
            }
        }
    }
}
