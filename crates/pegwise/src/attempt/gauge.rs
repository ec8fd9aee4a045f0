//! Distances along an attempt, with few searches.
//!
//! A move lowers the distance by its cost at most. So the waste so far (the cost spent, plus the
//! distance left, less the distance at the start) never falls, and bisection finds the move where
//! it first rises.

use pegwise_model::{Count, Move, Position, Rules};
use pegwise_search::{Budget, Stop};

use super::Detour;
use super::terms::Terms;
use crate::answer::{Answer, Proof, SolveError};

/// A distance to the goal. `None` if it cannot be reached.
pub(super) type Distance = Option<Count>;

/// Asks the oracle, within one time limit.
pub(super) struct Gauge<'a> {
    terms: Terms<'a>,
    budget: Budget,
    /// The puzzle's own distance.
    pub answer: Result<Answer, SolveError>,
}

/// Legal moves in a row.
#[derive(Clone, Copy)]
pub(super) struct Stretch<'m> {
    pub from: &'m Position,
    pub moves: &'m [Move],
    /// The number and the cost of the moves before these.
    pub moves_before: u64,
    pub cost_before: u128,
}

impl<'a> Gauge<'a> {
    pub fn new(terms: Terms<'a>) -> Self {
        let budget = terms.oracle.shared_budget();
        let answer = terms.oracle.distance_within(&budget, terms.puzzle.start(), true);
        Self { terms, budget, answer }
    }

    /// A gauge that presumes nothing, given what a verdict found.
    pub fn proving(terms: Terms<'a>, found: &Result<Answer, SolveError>) -> Self {
        let budget = terms.oracle.shared_budget();
        let answer = match found {
            Ok(answer) if answer.proof != Proof::Optimal => {
                terms.oracle.distance_within(&budget, terms.puzzle.start(), false)
            }
            _ => found.clone(),
        };
        Self { terms, budget, answer }
    }

    /// Only the puzzle's own distance may be presumed, as only that is reported with its proof.
    pub fn distance(&self, position: &Position) -> Result<Distance, Stop> {
        let answer = match position == self.terms.puzzle.start() {
            true => self.answer.clone(),
            false => self.terms.oracle.distance_within(&self.budget, position, false),
        };
        match answer {
            Ok(answer) => Ok(Some(answer.distance)),
            Err(SolveError::Stopped { reason, .. }) => Err(reason.stop()),
            Err(_) => Ok(None),
        }
    }

    /// Whether spending this much to get `left` from the goal wasted nothing.
    pub fn is_on_track(&self, spent: u128, left: &Distance) -> bool {
        let both = self.answer.as_ref().ok().zip(left.as_ref());
        both.is_some_and(|(answer, left)| &left.0 + spent <= answer.distance.0)
    }

    /// The first detour in a stretch that begins on track and is known to end off it.
    pub fn first_detour(&self, stretch: Stretch<'_>) -> Result<Detour, Stop> {
        let Stretch { moves, mut cost_before, .. } = stretch;
        let mut position = stretch.from.clone();
        // No more moves than the distance can be on track, however long the attempt goes on.
        let distance = self.answer.as_ref().ok().and_then(|answer| answer.distance.to_u64());
        let too_many = distance.and_then(|moves| usize::try_from(moves).ok()?.checked_add(1));
        let (mut on_track, mut off_track) = (0, too_many.unwrap_or(usize::MAX).min(moves.len()));
        while off_track - on_track > 1 {
            let middle = on_track.midpoint(off_track);
            let tried = &moves[on_track..middle];
            let spent = cost_before + cost_of(tried, self.terms.puzzle.rules());
            let there = after(&position, tried);
            match self.is_on_track(spent, &self.distance(&there)?) {
                true => (on_track, position, cost_before) = (middle, there, spent),
                false => off_track = middle,
            }
        }
        let number = stretch.moves_before + off_track as u64;
        Ok(Detour { number, played: moves[on_track], position })
    }
}

pub(super) fn cost_of(moves: &[Move], rules: &Rules) -> u128 {
    if rules.has_unit_costs() {
        return moves.len() as u128;
    }
    moves.iter().filter_map(|played| rules.cost(played.from, played.to)).map(u128::from).sum()
}

pub(super) fn after(position: &Position, moves: &[Move]) -> Position {
    let mut position = position.clone();
    moves.iter().for_each(|&played| position.play_unchecked(played));
    position
}
