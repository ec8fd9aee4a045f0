//! Translating between the puzzle's pegs and the search's, in which the spare pegs come last.

use pegwise_model::{Move, Peg, Position, Rules};

use super::cells::CellSpace;
use super::front::{Front, Meeting};

pub(super) struct PegRenaming<'a> {
    /// The puzzle's ends, swapped if that gives the second more empty pegs.
    real_ends: [&'a [Peg]; 2],
    is_reversed: bool,
    /// The same, by the search's names for the pegs.
    pub ends: [Vec<Peg>; 2],
    pub space: CellSpace,
}

impl<'a> PegRenaming<'a> {
    pub fn new(start: &'a [Peg], goal: &'a [Peg], pegs: usize) -> Self {
        let in_use = |end: &[Peg]| Peg::all(pegs).filter(|peg| end.contains(peg)).count();
        let is_reversed = in_use(start) < in_use(goal);
        let real_ends = if is_reversed { [goal, start] } else { [start, goal] };
        let mut order: Vec<Peg> = Peg::all(pegs).collect();
        order.sort_by_key(|peg| !real_ends[1].contains(peg));
        let name = |real: &Peg| Peg(order.iter().take_while(|&peg| peg != real).count() as u8);
        let ends = real_ends.map(|end| end.iter().map(name).collect());
        let space = CellSpace::new(start.len(), pegs, in_use(real_ends[1]));
        Self { real_ends, is_reversed, ends, space }
    }

    /// The real moves through a meeting, whose distances are from the first end and the second.
    pub fn moves(&self, rules: &Rules, fronts: &[Front; 2], meeting: Meeting) -> Vec<Move> {
        let middle = Position::from(self.space.position(meeting.positions));
        let [(first, back), (last, onward)] = [0, 1].map(|end| {
            self.trace_back(rules, &fronts[end], middle.clone(), meeting.distances[end])
        });
        // The walk's ends are the puzzle's with the pegs renamed, so they show the renaming.
        let mut real = vec![None; rules.pegs()];
        for (walked, end) in [first, last].iter().zip(self.real_ends) {
            walked.pegs().iter().zip(end).for_each(|(name, &peg)| real[name.index()] = Some(peg));
        }
        let mut idle = Peg::all(rules.pegs()).filter(|&peg| !real.contains(&Some(peg)));
        let real: Vec<Peg> = real.iter().filter_map(|peg| peg.or_else(|| idle.next())).collect();
        let (back, onward) = if self.is_reversed { (onward, back) } else { (back, onward) };
        let moves = back.into_iter().rev().map(Move::reversed).chain(onward);
        moves
            .map(|step| Move { from: real[step.from.index()], to: real[step.to.index()], ..step })
            .collect()
    }

    /// Walks from a position at `distance` down to the front's root.
    fn trace_back(
        &self,
        rules: &Rules,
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
            let step = rules.legal_moves(&position).into_iter().find(is_nearer);
            let step = step.expect("each position was reached from one a move nearer");
            position.play_unchecked(step);
            step
        };
        let moves = (0..distance).rev().map(step_to).collect();
        (position, moves)
    }
}
