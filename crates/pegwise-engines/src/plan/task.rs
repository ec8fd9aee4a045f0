//! A piece of a plan, such as "move this tower", which unfolds into smaller pieces.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;
use pegwise_model::{Move, Peg, PegSet};

use super::{frame_stewart, star};

/// Something for each source peg and target peg.
pub(crate) type ByPair<T> = [[T; 3]; 3];

/// Consecutive disks that go together from one peg to another.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    pub smallest: u32,
    pub disks: u32,
    pub from: Peg,
    pub to: Peg,
}

impl Transfer {
    fn of_smallest(disks: usize, from: Peg, to: Peg) -> Self {
        Self { smallest: 0, disks: disks as u32, from, to }
    }

    fn top(self, disks: u32, from: Peg, to: Peg) -> Self {
        Self { disks, from, to, ..self }
    }

    fn largest(self) -> usize {
        (self.smallest + self.disks - 1) as usize
    }
}

#[derive(Clone, Debug)]
pub enum Task {
    Move(Move),
    /// By the classic recursion, over this one spare peg.
    Tower(Transfer, Peg),
    /// By Frame–Stewart, over these spare pegs.
    Split(Box<(Transfer, PegSet)>),
    /// On three pegs, by the plan's detours.
    Ruled(Transfer),
    /// From end to end of a line of three pegs, through this one.
    Line(Transfer, Peg),
    /// From leaf to leaf of a star of four pegs, with this centre.
    Star(Transfer, Peg),
    /// A tower or a split whose disks are not consecutive: it counts them along this list.
    Among(Box<(Task, Arc<[u32]>)>),
    /// A stretch that lifting or the sieve found.
    Leg(Arc<Leg>),
}

impl Task {
    /// Moves the smallest `disks` on three pegs under the classic rules.
    pub fn tower(disks: usize, from: Peg, to: Peg) -> Self {
        Self::Tower(Transfer::of_smallest(disks, from, to), from.third(to))
    }

    /// Moves the smallest `disks` on three pegs under other rules.
    pub fn ruled(disks: usize, from: Peg, to: Peg) -> Self {
        Self::Ruled(Transfer::of_smallest(disks, from, to))
    }

    /// Moves the smallest `disks` on three or more pegs under the classic rules.
    pub fn frame_stewart(disks: usize, pegs: usize, from: Peg, to: Peg) -> Self {
        let spares = PegSet::first_pegs(pegs).without(from).without(to);
        Self::over(Transfer::of_smallest(disks, from, to), spares)
    }

    /// Moves the smallest `disks` between two leaves of a star.
    pub fn star(disks: usize, from: Peg, to: Peg, centre: Peg) -> Self {
        Self::Star(Transfer::of_smallest(disks, from, to), centre)
    }

    /// Moves the first `disks` of the rising list `indices`, over `pegs`, under the classic rules.
    pub fn among(indices: &Arc<[u32]>, disks: usize, from: Peg, to: Peg, pegs: PegSet) -> Self {
        let transfer = Transfer::of_smallest(disks, from, to);
        let spares = pegs.without(from).without(to);
        match indices[..disks] {
            [only] => Self::Move(Move::of(only as usize, from, to)),
            [smallest, .., largest] if largest - smallest == transfer.disks - 1 => {
                Self::over(Transfer { smallest, ..transfer }, spares)
            }
            _ => Self::over(transfer, spares).renumbered(indices),
        }
    }

    fn renumbered(self, indices: &Arc<[u32]>) -> Self {
        match self {
            Self::Move(Move { disk, from, to }) => {
                Self::Move(Move::of(indices[disk.index()] as usize, from, to))
            }
            Self::Tower(Transfer { disks: 0, .. }, _) => self,
            _ => Self::Among(Box::new((self, Arc::clone(indices)))),
        }
    }

    fn over(transfer: Transfer, spares: PegSet) -> Self {
        match spares.first() {
            Some(spare) if spares.len() == 1 || transfer.disks < 3 => Self::Tower(transfer, spare),
            _ => Self::Split(Box::new((transfer, spares))),
        }
    }

    /// The consecutive disks that it moves together, if it does.
    pub(super) fn transfer(&self) -> Option<Transfer> {
        match self {
            Self::Tower(transfer, _)
            | Self::Line(transfer, _)
            | Self::Star(transfer, _)
            | Self::Ruled(transfer) => Some(*transfer),
            Self::Split(split) => Some(split.0),
            Self::Move(_) | Self::Among(_) | Self::Leg(_) => None,
        }
    }

    /// Puts the disks where this task leaves them.
    pub fn apply(&self, pegs: &mut [Peg]) {
        let (task, indices) = match self {
            Self::Move(played) => return pegs[played.disk.index()] = played.to,
            Self::Leg(leg) => return leg.apply(pegs),
            Self::Among(among) => (&among.0, Some(&among.1)),
            _ => (self, None),
        };
        let Transfer { smallest, disks, to, .. } = task.transfer().expect("it is a tower");
        let moved = smallest as usize..(smallest + disks) as usize;
        match indices {
            Some(indices) => indices[moved].iter().for_each(|&disk| pegs[disk as usize] = to),
            None => pegs[moved].fill(to),
        }
    }

    /// Pushes the tasks that make up this one, last first.
    pub(super) fn unfold(self, pending: &mut Vec<Task>, detours: &[ByPair<bool>]) {
        match self {
            Self::Move(_) => pending.push(self),
            _ if self.transfer().is_some_and(|transfer| transfer.disks == 0) => {}
            Self::Tower(transfer @ Transfer { disks, from, to, .. }, spare) => pending.extend([
                Self::Tower(transfer.top(disks - 1, spare, to), from),
                Self::Move(Move::of(transfer.largest(), from, to)),
                Self::Tower(transfer.top(disks - 1, from, spare), to),
            ]),
            Self::Line(transfer @ Transfer { disks, from, to, .. }, middle) => {
                let others = |from, to| Self::Line(transfer.top(disks - 1, from, to), middle);
                let step = |from, to| Self::Move(Move::of(transfer.largest(), from, to));
                pending.extend([
                    others(from, to),
                    step(middle, to),
                    others(to, from),
                    step(from, middle),
                    others(from, to),
                ]);
            }
            Self::Star(transfer @ Transfer { smallest, disks, from, to }, centre) => {
                let (spare, rest) =
                    (Peg(from.0 ^ to.0 ^ centre.0), star::unparked(disks as usize) as u32);
                pending.extend([
                    Self::Star(transfer.top(disks - rest, spare, to), centre),
                    Self::Line(
                        Transfer { smallest: smallest + disks - rest, disks: rest, from, to },
                        centre,
                    ),
                    Self::Star(transfer.top(disks - rest, from, spare), centre),
                ]);
            }
            Self::Leg(leg) => {
                let has_moves =
                    |task: &&Task| !matches!(task, Self::Leg(leg) if leg.length.bits() == 0);
                pending.extend(leg.tasks.iter().rev().filter(has_moves).cloned());
            }
            Self::Split(split) => Self::unfold_split(split.0, split.1, pending),
            Self::Among(among) => {
                let ((task, indices), first) = (*among, pending.len());
                task.unfold(pending, detours);
                for part in &mut pending[first..] {
                    *part = part.clone().renumbered(&indices);
                }
            }
            Self::Ruled(transfer @ Transfer { from, to, .. }) => {
                let disk = transfer.largest();
                let crossing =
                    Crossing::new(disk, from, to, detours[disk][from.index()][to.index()]);
                pending.push(Self::ruled(disk, crossing.tower_after, to));
                pending.extend(crossing.tasks().rev());
                pending.push(Self::ruled(disk, from, crossing.tower_before));
            }
        }
    }

    fn unfold_split(transfer: Transfer, spares: PegSet, pending: &mut Vec<Task>) {
        let Transfer { smallest, disks, from, to } = transfer;
        let parking = spares.first().expect("a split has two or more spare pegs");
        let others = spares.without(parking);
        let and = |peg| {
            let mut spares = others;
            spares.insert(peg);
            spares
        };
        let parked = frame_stewart::parked(disks as usize, spares.len() + 2) as u32;
        pending.extend([
            Self::over(transfer.top(parked, parking, to), and(from)),
            Self::over(
                Transfer { smallest: smallest + parked, disks: disks - parked, from, to },
                others,
            ),
            Self::over(transfer.top(parked, from, parking), and(to)),
        ]);
    }
}

/// A path for one disk and all smaller ones: that disk's moves, with a leg of the smaller disks
/// before, between and after them. Legs are shared, so a few thousand hold any number of moves.
pub struct Leg {
    pub(super) disk: usize,
    /// Where the disk ends, whether or not it moves.
    last_peg: Peg,
    pub(super) tasks: Vec<Task>,
    pub(super) length: BigUint,
}

impl Leg {
    pub fn new(disk: usize, last_peg: Peg, tasks: Vec<Task>) -> Self {
        let mut length = BigUint::ZERO;
        for task in &tasks {
            match task {
                Task::Leg(leg) => length += &leg.length,
                Task::Move(_) => length += 1u8,
                _ => unreachable!("a leg is made of moves and legs"),
            }
        }
        Self { disk, last_peg, tasks, length }
    }

    fn apply(&self, pegs: &mut [Peg]) {
        pegs[self.disk] = self.last_peg;
        if let Some(Task::Leg(last)) = self.tasks.last() {
            last.apply(pegs);
        }
    }
}

/// It leaves out the tasks, which would print every move.
impl fmt::Debug for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut leg = f.debug_struct("Leg");
        leg.field("disk", &self.disk).field("length", &self.length).finish_non_exhaustive()
    }
}

/// One disk's way between two pegs, and where the smaller disks stand at either end of it.
pub(crate) struct Crossing {
    disk: usize,
    from: Peg,
    to: Peg,
    pub tower_before: Peg,
    pub tower_after: Peg,
}

impl Crossing {
    pub fn new(disk: usize, from: Peg, to: Peg, detours: bool) -> Self {
        let (tower_before, tower_after) =
            if detours { (to, from) } else { (from.third(to), from.third(to)) };
        Self { disk, from, to, tower_before, tower_after }
    }

    pub fn tasks(&self) -> impl DoubleEndedIterator<Item = Task> + use<> {
        let Self { disk, from, to, tower_before, tower_after } = *self;
        let step = |from, to| Some(Task::Move(Move::of(disk, from, to)));
        let tasks = if tower_before == tower_after {
            [step(from, to), None, None]
        } else {
            [
                step(from, from.third(to)),
                Some(Task::ruled(disk, to, from)),
                step(from.third(to), to),
            ]
        };
        tasks.into_iter().flatten()
    }
}
