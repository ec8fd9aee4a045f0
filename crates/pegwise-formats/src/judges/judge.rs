//! The judges, and the output that each wants.

use std::io::Write;

use fastrand::Rng;
use pegwise::{Answer, Count, Peg, Proof, Puzzle, Solution, Solver};

use super::numbers::Numbers;
use super::reading::{self, Case};
use super::samples;
use crate::Failure;
use crate::moves::{self, MoveFormat, Stretch};

/// A judge's problem.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it asks.
    pub about: &'static str,
    /// Reads one case, or `None` for the text that ends the input.
    read: fn(&mut Numbers<'_>) -> Result<Option<Case>, Failure>,
    pub(super) samples: fn(&mut Rng) -> Vec<String>,
    pub(super) framing: Framing,
    pub(super) reply: Reply,
}

/// How many cases an input has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Framing {
    OneCase,
    /// Any number, and then this text.
    EndedBy(&'static str),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Reply {
    Distance,
    NumberedDistance,
    DistanceThenPairs,
    SentencesThenDistance,
    DisksPerPeg,
}

/// Every judge.
pub const JUDGES: [Judge; 8] = [
    Judge {
        name: "gena",
        about: "Gena Playing Hanoi: gather four pegs' disks on peg 1",
        read: reading::gena,
        samples: samples::gena,
        framing: Framing::OneCase,
        reply: Reply::Distance,
    },
    Judge {
        name: "cses-2165",
        about: "Tower of Hanoi: the classic moves",
        read: reading::one_tower,
        samples: samples::one_tower,
        framing: Framing::OneCase,
        reply: Reply::DistanceThenPairs,
    },
    Judge {
        name: "luogu-p1242",
        about: "Any start to any goal on three pegs, with the moves",
        read: reading::luogu,
        samples: samples::luogu,
        framing: Framing::OneCase,
        reply: Reply::SentencesThenDistance,
    },
    Judge {
        name: "uva-254",
        about: "Towers of Hanoi: the pegs after m moves",
        read: reading::uva_254,
        samples: samples::uva_254,
        framing: Framing::EndedBy("0 0\n"),
        reply: Reply::DisksPerPeg,
    },
    Judge {
        name: "uva-10254",
        about: "The Priest Mathematician: towers on four pegs",
        read: reading::uva_10254,
        samples: samples::uva_10254,
        framing: Framing::EndedBy(""),
        reply: Reply::Distance,
    },
    Judge {
        name: "uva-10444",
        about: "Multi-peg Towers of Hanoi",
        read: reading::uva_10444,
        samples: samples::uva_10444,
        framing: Framing::EndedBy("0 0\n"),
        reply: Reply::NumberedDistance,
    },
    Judge {
        name: "uva-10795",
        about: "A Different Task: any start to any goal on three pegs",
        read: reading::uva_10795,
        samples: samples::uva_10795,
        framing: Framing::EndedBy("0\n"),
        reply: Reply::NumberedDistance,
    },
    Judge {
        name: "cf-392b",
        about: "Tower of Hanoi with a cost for each move",
        read: reading::cf_392b,
        samples: samples::cf_392b,
        framing: Framing::OneCase,
        reply: Reply::Distance,
    },
];

/// A case, solved.
#[derive(Debug)]
pub struct Solved {
    pub(super) puzzle: Puzzle,
    pub(super) answer: Answer,
    pub(super) solution: Option<Solution>,
    played: Count,
}

impl Solved {
    /// The answer, unless it is proved optimal.
    pub fn unproved(&self) -> Option<&Answer> {
        Some(&self.answer).filter(|answer| answer.proof != Proof::Optimal)
    }
}

impl Judge {
    /// Checks the judge's whole input, and then reads it again a case at a time.
    pub fn read(self, input: &str) -> Result<impl Iterator<Item = Case>, Failure> {
        let (mut numbers, mut cases) = (Numbers::new(input), 0);
        let is_due = |numbers: &mut Numbers<'_>, cases| match self.framing {
            Framing::OneCase => cases == 0,
            Framing::EndedBy(_) => !numbers.is_empty(),
        };
        while is_due(&mut numbers, cases) && (self.read)(&mut numbers)?.is_some() {
            cases += 1;
        }
        numbers.end()?;
        let mut numbers = Numbers::new(input);
        Ok((0..cases).filter_map(move |_: u64| (self.read)(&mut numbers).expect("it was checked")))
    }

    /// Solves one case.
    pub fn solve(&self, case: Case, solver: &Solver) -> Result<Solved, Failure> {
        let puzzle = case.puzzle.build()?;
        let (answer, solution) = match self.reply {
            Reply::Distance | Reply::NumberedDistance => (solver.distance(&puzzle)?, None),
            _ => {
                solver.solve(&puzzle).map(|solution| (solution.answer().clone(), Some(solution)))?
            }
        };
        Ok(Solved { puzzle, answer, solution, played: case.played })
    }

    /// Writes the output for the case with this number, counted from 1.
    pub fn write(
        &self,
        number: usize,
        solved: &Solved,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let Solved { puzzle, answer: Answer { distance, .. }, solution, played } = solved;
        match (self.reply, solution) {
            (Reply::NumberedDistance, _) => writeln!(out, "Case {number}: {distance}")?,
            (Reply::DistanceThenPairs, Some(solution)) => {
                writeln!(out, "{distance}")?;
                moves::write(puzzle, solution, &Stretch::default(), MoveFormat::Pairs, out)?;
            }
            (Reply::SentencesThenDistance, Some(solution)) => {
                for played in solution.moves() {
                    let [from, to] =
                        [played.from, played.to].map(|peg| peg.letter().unwrap_or_default());
                    writeln!(out, "move {} from {from} to {to}", played.disk)?;
                }
                writeln!(out, "{distance}")?;
            }
            (Reply::DisksPerPeg, Some(solution)) => {
                let position = solution
                    .position_after(played)
                    .expect("the reader checked the number of moves");
                let [a, b, c] =
                    [0, 1, 2].map(|index| position.stack(Peg::from_index(index)).count());
                writeln!(out, "{a} {b} {c}")?;
            }
            _ => writeln!(out, "{distance}")?,
        }
        Ok(())
    }
}
