//! A position that takes a move in constant time, or says why it cannot.

use std::ops::Deref;

use pegwise_model::{Cost, Goal, Move, Peg, Position, Puzzle};

use crate::claim::{Claim, Place};

/// Stands for the peg itself, under its disks. It is larger than any disk.
const BASE: u32 = u32::MAX;

/// A puzzle's disks, where moves have left them. `P` borrows or owns the puzzle.
#[derive(Clone)]
pub struct Board<P> {
    puzzle: P,
    position: Position,
    /// For each peg, the index of its top disk; for each disk, that of the one under it.
    tops: Vec<u32>,
    below: Vec<u32>,
    heights: Vec<usize>,
    /// How many disks are off their pegs in a [`Goal::Position`].
    misplaced: usize,
}

/// Why a claim is not a legal move.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// The puzzle has no such place.
    NoSuchPeg(Place),
    /// It starts and ends here.
    SamePeg(Peg),
    /// It takes from here.
    EmptyPeg(Peg),
    /// The move that the top disk would make, and the number of the disk that was named.
    NotOnTop(Move, u32),
    /// The move, and the index of the disk that it would cover.
    LargerOnSmaller(Move, u32),
    /// The rules do not allow it.
    Forbidden(Move),
    /// It names something that is not directly underneath, before or after the move.
    NotDirectlyOn(Move, Place),
    /// A log of positions changed this many disks at once.
    Leap(usize),
}

impl<P: Deref<Target = Puzzle>> Board<P> {
    /// At the puzzle's start.
    pub fn new(puzzle: P) -> Self {
        let (mut tops, mut heights) = (vec![BASE; puzzle.pegs()], vec![0; puzzle.pegs()]);
        let mut below = vec![BASE; puzzle.disks()];
        for (disk, peg) in puzzle.start().pegs().iter().enumerate().rev() {
            below[disk] = std::mem::replace(&mut tops[peg.index()], disk as u32);
            heights[peg.index()] += 1;
        }
        let misplaced = match puzzle.goal() {
            Goal::Position(goal) => {
                puzzle.start().pegs().iter().zip(goal.pegs()).filter(|(at, to)| at != to).count()
            }
            _ => 0,
        };
        Self { position: puzzle.start().clone(), puzzle, tops, below, heights, misplaced }
    }

    /// The puzzle as it was posed.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Where the disks are now.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whether that is the goal.
    #[inline(always)]
    pub fn is_solved(&self) -> bool {
        let holds_all = |peg: &Peg| self.heights[peg.index()] == self.below.len();
        match self.puzzle.goal() {
            Goal::Tower(peg) => holds_all(peg),
            Goal::AnyTower => self.position.pegs().first().is_none_or(holds_all),
            Goal::Position(_) => self.misplaced == 0,
            goal => goal.is_met_by(&self.position),
        }
    }

    /// The move that the claim stands for and its cost, or the first thing wrong with it.
    #[inline(always)]
    pub fn check(&self, claim: Claim) -> Result<(Move, Cost), Fault> {
        let (from, to) = self.route(claim)?;
        if from == to {
            return Err(Fault::SamePeg(from));
        }
        let (disk, covered) = (self.tops[from.index()], self.tops[to.index()]);
        if disk == BASE {
            return Err(Fault::EmptyPeg(from));
        }
        let played = Move::of(disk as usize, from, to);
        if let Some(named) = claim.disk.filter(|&named| named != disk + 1) {
            return Err(Fault::NotOnTop(played, named));
        }
        if covered < disk {
            return Err(Fault::LargerOnSmaller(played, covered));
        }
        let is_misnamed = |place, underneath| match place {
            Place::OnDisk(named) => named != underneath,
            Place::OnPeg(_) => underneath != BASE,
            _ => false,
        };
        if is_misnamed(claim.from, self.below[disk as usize]) {
            return Err(Fault::NotDirectlyOn(played, claim.from));
        }
        if is_misnamed(claim.to, covered) {
            return Err(Fault::NotDirectlyOn(played, claim.to));
        }
        Ok((played, self.puzzle.rules().cost(from, to).ok_or(Fault::Forbidden(played))?))
    }

    /// Plays the claim if it is legal.
    pub fn try_claim(&mut self, claim: Claim) -> Option<Move> {
        let (played, _) = self.check(claim).ok()?;
        self.play(played);
        Some(played)
    }

    /// The pegs that the claim would leave and reach.
    #[inline(always)]
    pub fn route(&self, claim: Claim) -> Result<(Peg, Peg), Fault> {
        Ok((self.peg(claim.from, claim.disk)?, self.peg(claim.to, None)?))
    }

    #[inline(always)]
    fn peg(&self, place: Place, disk: Option<u32>) -> Result<Peg, Fault> {
        let peg_of = |disk: u32| self.position.pegs().get(disk as usize).copied();
        let peg = match place {
            Place::Peg(index) | Place::OnPeg(index) => Some(Peg(index)),
            Place::OnDisk(index) => peg_of(index),
            Place::Unstated => disk.and_then(|number| peg_of(number.checked_sub(1)?)),
            Place::Number(_) | Place::Unknown => None,
        };
        peg.filter(|peg| peg.index() < self.tops.len()).ok_or(Fault::NoSuchPeg(place))
    }

    /// Moves the top disk, whatever the rules say.
    #[inline(always)]
    pub fn play(&mut self, played: Move) {
        let (disk, from, to) = (played.disk.index(), played.from.index(), played.to.index());
        self.tops[from] = std::mem::replace(&mut self.below[disk], self.tops[to]);
        self.tops[to] = disk as u32;
        self.heights[from] -= 1;
        self.heights[to] += 1;
        self.position.play_unchecked(played);
        if let Goal::Position(goal) = self.puzzle.goal() {
            self.misplaced += usize::from(goal.pegs()[disk] == played.from);
            self.misplaced -= usize::from(goal.pegs()[disk] == played.to);
        }
    }
}
