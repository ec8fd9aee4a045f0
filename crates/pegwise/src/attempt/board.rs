//! A position that takes a move in constant time, or says why it cannot.

use std::ops::Deref;

use pegwise_model::pddl::Object;
use pegwise_model::{Disk, Goal, Move, Peg, Position, Puzzle};
use pegwise_search::Cost;

use super::Reason;
use super::claim::{Claim, Place};

/// Stands for the peg itself, under its disks. It is larger than any disk.
const BASE: u32 = u32::MAX;

/// `P` borrows or owns the puzzle.
#[derive(Clone)]
pub(super) struct Board<P> {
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
#[derive(Clone, Copy)]
pub(super) enum Fault {
    NoSuchPeg(Place),
    SamePeg(Peg),
    EmptyPeg(Peg),
    /// The move that the top disk would make, and the number of the disk that was named.
    NotOnTop(Move, u64),
    LargerOnSmaller(Move, u32),
    Forbidden(Move),
    /// A plan named something that is not directly underneath, before or after the move.
    NotDirectlyOn(Move, Object),
    /// A log of positions changed this many disks at once.
    Leap(usize),
}

impl<P: Deref<Target = Puzzle>> Board<P> {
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

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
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
    #[inline]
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
        if let Some(named) = claim.disk.filter(|&named| named != played.disk.number()) {
            return Err(Fault::NotOnTop(played, named));
        }
        if covered < disk {
            return Err(Fault::LargerOnSmaller(played, covered));
        }
        for (place, underneath) in [(claim.from, self.below[disk as usize]), (claim.to, covered)] {
            match place {
                Place::On(Object::Disk(named)) if named == underneath as usize => {}
                Place::On(Object::Peg(_)) if underneath == BASE => {}
                Place::On(object) => return Err(Fault::NotDirectlyOn(played, object)),
                _ => {}
            }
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
    #[inline]
    pub fn route(&self, claim: Claim) -> Result<(Peg, Peg), Fault> {
        Ok((self.peg(claim.from, claim.disk)?, self.peg(claim.to, None)?))
    }

    #[inline]
    fn peg(&self, place: Place, disk: Option<u64>) -> Result<Peg, Fault> {
        let peg_of = |disk: u64| {
            let peg = self.position.pegs().get(usize::try_from(disk).ok()?)?;
            Some(u64::from(peg.0))
        };
        let index = match place {
            Place::Number(number) => {
                number.checked_sub(self.puzzle.notation().number(Peg(0)) as u64)
            }
            Place::Index(index) => Some(index.into()),
            Place::On(Object::Peg(index)) => Some(index as u64),
            Place::On(Object::Disk(index)) => peg_of(index as u64),
            Place::Unstated => disk.and_then(|number| peg_of(number.checked_sub(1)?)),
            Place::Unknown => None,
        };
        let index = index.filter(|&index| index < self.tops.len() as u64);
        index.map(|index| Peg(index as u8)).ok_or(Fault::NoSuchPeg(place))
    }

    /// Moves the top disk, whatever the rules say.
    #[inline]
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

impl Fault {
    pub fn reason(self) -> Reason {
        match self {
            Self::NoSuchPeg(_) => Reason::NoSuchPeg,
            Self::SamePeg(_) => Reason::SamePeg,
            Self::EmptyPeg(_) => Reason::EmptyPeg,
            Self::NotOnTop(..) => Reason::NotOnTop,
            Self::LargerOnSmaller(..) => Reason::LargerOnSmaller,
            Self::Forbidden(_) | Self::NotDirectlyOn(..) | Self::Leap(_) => Reason::NotAllowed,
        }
    }

    pub fn explain(self, puzzle: &Puzzle) -> String {
        let number = |peg| puzzle.notation().number(peg);
        let pegs = || {
            format!("the pegs are {} to {}", number(Peg(0)), number(Peg(puzzle.pegs() as u8 - 1)))
        };
        match self {
            Self::NoSuchPeg(Place::Number(named)) => format!("there is no peg {named}; {}", pegs()),
            Self::NoSuchPeg(Place::Index(_)) => format!("there are only {} pegs", puzzle.pegs()),
            Self::NoSuchPeg(_) => "it names a peg or disk that the puzzle does not have".into(),
            Self::SamePeg(peg) => format!("it starts and ends on peg {}", number(peg)),
            Self::EmptyPeg(peg) => format!("peg {} is empty", number(peg)),
            Self::NotOnTop(Move { disk, from, .. }, named) => {
                let peg = number(from);
                match (1..=puzzle.disks() as u64).contains(&named) {
                    true => format!("the top disk of peg {peg} is {disk}, not {named}"),
                    false => format!("there is no such disk; the top disk of peg {peg} is {disk}"),
                }
            }
            Self::LargerOnSmaller(Move { disk, to, .. }, covered) => {
                let (covered, peg) = (covered + 1, number(to));
                format!("disk {disk} cannot go on the smaller disk {covered}, on peg {peg}")
            }
            Self::Forbidden(Move { from, to, .. }) => {
                format!("the rules allow no move from peg {} to peg {}", number(from), number(to))
            }
            Self::NotDirectlyOn(Move { disk, .. }, object) => {
                let named = match object {
                    Object::Disk(index) => puzzle.disk_name(Disk::from_index(index as u32)),
                    Object::Peg(index) => puzzle.peg_name(Peg(index as u8)),
                };
                let disk = puzzle.disk_name(disk);
                format!("a plan names what is directly under {disk}, and {named} is not")
            }
            Self::Leap(disks) => format!("{disks} disks change pegs at once"),
        }
    }
}
