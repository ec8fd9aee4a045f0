//! A puzzle cut down to the disks that may have to move.

use std::borrow::Cow;

use pegwise_model::{Count, Goal, Peg, Position, Rules, tower_peg};

pub(crate) struct Problem<'a> {
    pub rules: &'a Rules,
    pub start: &'a [Peg],
    /// `None` if any tower will do, or any of the `choices`.
    pub goal: Option<Cow<'a, [Peg]>>,
    /// The positions of a [`Goal::OneOf`], and otherwise none.
    pub choices: &'a [Position],
    /// How many large disks were left out.
    pub settled: usize,
}

impl<'a> Problem<'a> {
    /// Every disk, whether it must move or not.
    pub fn whole(rules: &'a Rules, start: &'a Position, goal: &'a Goal) -> Self {
        let choices = if let Goal::OneOf(choices) = goal { &choices[..] } else { &[] };
        let goal = match goal {
            Goal::Tower(peg) => Some(vec![*peg; start.disks()].into()),
            Goal::Position(goal) => Some(goal.pegs().into()),
            _ => None,
        };
        Self { rules, start: start.pegs(), goal, choices, settled: 0 }
    }

    /// Leaves out the largest disks while they are in place. They never hinder the others, so a
    /// solution that moved them would be shorter without those moves.
    pub fn trimmed(mut self) -> Self {
        // Under the classic rules the nearest tower is on the largest disk's peg: a way to any
        // other, with the two pegs renamed after that disk's last move, is a shorter way to that.
        let is_settled =
            self.rules.is_classic() || self.start.is_empty() || tower_peg(self.start).is_some();
        if self.goal.is_none() && self.choices.is_empty() && is_settled {
            self.goal = Some(
                self.start.last().map_or(Vec::new(), |&peg| vec![peg; self.start.len()]).into(),
            );
        }
        let Some(goal) = self.goal else { return self };
        let in_play = self
            .start
            .iter()
            .zip(goal.iter())
            .rposition(|(from, to)| from != to)
            .map_or(0, |disk| disk + 1);
        Self {
            start: &self.start[..in_play],
            goal: Some(match goal {
                Cow::Borrowed(goal) => goal[..in_play].into(),
                Cow::Owned(mut goal) => {
                    goal.truncate(in_play);
                    goal.into()
                }
            }),
            settled: self.settled + self.start.len() - in_play,
            ..self
        }
    }

    pub fn disks(&self) -> usize {
        self.start.len()
    }

    pub fn goal(&self) -> Option<&[Peg]> {
        self.goal.as_deref()
    }

    /// The two pegs, if it moves a tower from one to the other.
    pub fn towers(&self) -> Option<(Peg, Peg)> {
        tower_peg(self.start).zip(tower_peg(self.goal()?))
    }

    /// Each misplaced disk moves at least once.
    pub fn plain_bound(&self) -> Count {
        let misplaced =
            |goal: &[Peg]| self.start.iter().zip(goal).filter(|(from, to)| from != to).count();
        (self.goal().map_or(0, misplaced) as u64).into()
    }
}
