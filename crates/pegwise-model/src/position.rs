//! Where the disks are, and where they should end up.

use std::sync::Arc;

use super::{Disk, Move, Peg};

/// The peg of each disk, smallest disk first.
///
/// The disks on a peg can stand in one order only, so every such list is a legal position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position(Vec<Peg>);

impl Position {
    /// All the disks on one peg.
    pub fn tower(disks: usize, peg: Peg) -> Self {
        Self(vec![peg; disks])
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.0.len()
    }

    /// The peg of each disk, smallest disk first.
    pub fn pegs(&self) -> &[Peg] {
        &self.0
    }

    /// The peg that holds every disk, if there are disks and one does.
    pub fn tower_peg(&self) -> Option<Peg> {
        tower_peg(&self.0)
    }

    /// The disks on `peg`, bottom first.
    pub fn stack(&self, peg: Peg) -> impl DoubleEndedIterator<Item = Disk> {
        let on_peg = self.0.iter().enumerate().filter(move |&(_, &its)| its == peg);
        on_peg.map(|(index, _)| Disk::from_index(index as u32)).rev()
    }

    /// The disk on top of `peg`, which is its smallest.
    pub fn top(&self, peg: Peg) -> Option<Disk> {
        self.stack(peg).next_back()
    }

    /// Puts the move's disk on its target peg, without asking whether the move is legal.
    ///
    /// # Panics
    ///
    /// If the position has no such disk.
    pub fn play_unchecked(&mut self, played: Move) {
        self.0[played.disk.index()] = played.to;
    }
}

#[doc(hidden)]
pub fn tower_peg(pegs: &[Peg]) -> Option<Peg> {
    pegs.first().copied().filter(|first| pegs.iter().all(|peg| peg == first))
}

impl From<Vec<Peg>> for Position {
    fn from(pegs: Vec<Peg>) -> Self {
        Self(pegs)
    }
}

impl FromIterator<Peg> for Position {
    fn from_iter<I: IntoIterator<Item = Peg>>(pegs: I) -> Self {
        Self(pegs.into_iter().collect())
    }
}

/// What counts as solved.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// Every disk on this peg.
    Tower(Peg),
    /// Every disk on one peg, whichever is nearest.
    AnyTower,
    /// Exactly this position.
    Position(Position),
    /// Whichever of these is nearest, as when a PDDL goal leaves some disks free.
    OneOf(Arc<[Position]>),
}

impl Goal {
    /// Whether `position` is a solved one.
    pub fn is_met_by(&self, position: &Position) -> bool {
        match self {
            Self::Tower(tower) => position.pegs().iter().all(|peg| peg == tower),
            Self::AnyTower => position.disks() == 0 || position.tower_peg().is_some(),
            Self::Position(goal) => goal == position,
            Self::OneOf(goals) => goals.contains(position),
        }
    }
}
