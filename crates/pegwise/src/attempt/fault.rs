//! Putting an illegal move into words.

use pegwise_model::{Disk, Move, Peg, Puzzle};
use pegwise_reading::{Fault, Place};

use super::Reason;

pub(super) fn reason(fault: Fault) -> Reason {
    match fault {
        Fault::NoSuchPeg(_) => Reason::NoSuchPeg,
        Fault::SamePeg(_) => Reason::SamePeg,
        Fault::EmptyPeg(_) => Reason::EmptyPeg,
        Fault::NotOnTop(..) => Reason::NotOnTop,
        Fault::LargerOnSmaller(..) => Reason::LargerOnSmaller,
        Fault::Forbidden(_) | Fault::NotDirectlyOn(..) | Fault::Leap(_) => Reason::NotAllowed,
    }
}

pub(super) fn explain(fault: Fault, puzzle: &Puzzle) -> String {
    let number = |peg| puzzle.notation().number(peg);
    let pegs =
        || format!("the pegs are {} to {}", number(Peg(0)), number(Peg(puzzle.pegs() as u8 - 1)));
    match fault {
        Fault::NoSuchPeg(Place::Number(named)) => format!("there is no peg {named}; {}", pegs()),
        Fault::NoSuchPeg(Place::Peg(_)) => format!("there are only {} pegs", puzzle.pegs()),
        Fault::NoSuchPeg(_) => "it names a peg or disk that the puzzle does not have".into(),
        Fault::SamePeg(peg) => format!("it starts and ends on peg {}", number(peg)),
        Fault::EmptyPeg(peg) => format!("peg {} is empty", number(peg)),
        Fault::NotOnTop(Move { disk, from, .. }, named) => {
            let peg = number(from);
            match (1..=puzzle.disks() as u32).contains(&named) {
                true => format!("the top disk of peg {peg} is {disk}, not {named}"),
                false => format!("there is no such disk; the top disk of peg {peg} is {disk}"),
            }
        }
        Fault::LargerOnSmaller(Move { disk, to, .. }, covered) => {
            let (covered, peg) = (covered + 1, number(to));
            format!("disk {disk} cannot go on the smaller disk {covered}, on peg {peg}")
        }
        Fault::Forbidden(Move { from, to, .. }) => {
            format!("the rules allow no move from peg {} to peg {}", number(from), number(to))
        }
        Fault::NotDirectlyOn(Move { disk, .. }, object) => {
            let named = match object {
                Place::OnDisk(index) => puzzle.disk_name(Disk::from_index(index)),
                Place::OnPeg(index) => puzzle.peg_name(Peg(index)),
                _ => unreachable!("only a plan names what is underneath"),
            };
            let disk = puzzle.disk_name(disk);
            format!("a plan names what is directly under {disk}, and {named} is not")
        }
        Fault::Leap(disks) => format!("{disks} disks change pegs at once"),
    }
}
