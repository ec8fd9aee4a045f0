//! Reading a solution out of two fronts that have met.

use pegwise_model::{Move, Position};

use super::ManyPegs;
use super::front::{Front, Meeting};

impl ManyPegs<'_> {
    /// The real moves through a meeting, whose distances are from the first end and the second.
    pub(super) fn moves(&self, fronts: &[Front; 2], meeting: Meeting) -> Vec<Move> {
        let middle = Position::from(self.space.position(meeting.positions));
        let [(first, back), (_, onward)] =
            [0, 1].map(|end| self.trace_back(&fronts[end], middle.clone(), meeting.distances[end]));
        let walk = back.into_iter().rev().map(Move::reversed).chain(onward);
        self.renaming.restore(first.pegs(), walk.collect())
    }

    /// Walks from a position at `distance` down to the front's root.
    fn trace_back(
        &self,
        front: &Front,
        mut position: Position,
        distance: u8,
    ) -> (Position, Vec<Move>) {
        let step_to = |nearer: u8| {
            let is_nearer = |&step: &Move| {
                let mut next = position.clone();
                next.play_unchecked(step);
                front.nearest(self.space.set_of(next.pegs())).is_some_and(|found| found.0 == nearer)
            };
            let step = self.rules.legal_moves(&position).into_iter().find(is_nearer);
            let step = step.expect("each position was reached from one a move nearer");
            position.play_unchecked(step);
            step
        };
        let moves = (0..distance).rev().map(step_to).collect();
        (position, moves)
    }
}
