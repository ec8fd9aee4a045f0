//! Moves in the user's own wording.

use std::io::{self, Write};

use pegwise::{Count, Move, Names, Peg, Puzzle};

use crate::failure::Failure;
use crate::moves::MoveFormat;
use crate::template::{self, Piece};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Field {
    Disk,
    From,
    To,
    Move,
    Distance,
    Disks,
}

const PLACEHOLDERS: [(&str, Field); 6] = [
    ("disk", Field::Disk),
    ("from", Field::From),
    ("to", Field::To),
    ("move", Field::Move),
    ("distance", Field::Distance),
    ("disks", Field::Disks),
];

/// Lines such as `{distance}` and `{from} {to}`. Those from the first that speaks of a move to the
/// last are repeated for each move, and the others are written once.
#[derive(Clone, Debug)]
pub struct MoveTemplate {
    /// What comes before the moves, each move, and what comes after.
    parts: [Vec<Piece<Field>>; 3],
    peg_names: Vec<String>,
}

impl MoveTemplate {
    /// Reads it. Pegs go by their numbers unless they have names.
    pub fn parse(text: &str, peg_names: Vec<String>) -> Result<Self, Failure> {
        let _distinct = Names::new().pegs(&peg_names)?;
        let line = |line: &str| template::parse(&format!("{line}\n"), &PLACEHOLDERS);
        let lines: Vec<_> = template::tidied(text).lines().map(line).collect::<Result<_, _>>()?;
        let is_of_move = |line: &Vec<Piece<Field>>| {
            line.iter().any(|piece| {
                !matches!(
                    piece,
                    Piece::Text(_) | Piece::Placeholder(_, Field::Distance | Field::Disks)
                )
            })
        };
        let ends = lines.iter().position(is_of_move).zip(lines.iter().rposition(is_of_move));
        let (first, last) = ends.ok_or_else(|| {
            Failure::Invalid("the template writes no move; use {disk}, {from} or {to}".into())
        })?;
        let parts = [&lines[..first], &lines[first..=last], &lines[last + 1..]].map(<[_]>::concat);
        Ok(Self { parts, peg_names: peg_names.iter().map(|name| name.trim().into()).collect() })
    }

    /// One of the usual formats, with names for the pegs. Only sentences and pairs have room for them.
    pub fn like(format: MoveFormat, peg_names: Vec<String>) -> Result<Self, Failure> {
        match format {
            MoveFormat::Text => Self::parse("Move disk {disk} from {from} to {to}", peg_names),
            MoveFormat::Pairs => Self::parse("{from} {to}", peg_names),
            _ => Err(Failure::Invalid(
                "pegs have names only in the formats text and pairs, and in a template".into(),
            )),
        }
    }

    /// Refuses a puzzle with another number of pegs than have names.
    pub fn check_fit(&self, puzzle: &Puzzle) -> Result<(), Failure> {
        match (puzzle.pegs(), self.peg_names.len()) {
            (needed, given) if given == 0 || given == needed => Ok(()),
            (needed, given) => {
                Err(Failure::Invalid(format!("the puzzle needs {needed} peg names, not {given}")))
            }
        }
    }

    /// Writes the `moves` that follow the first `skipped` of a solution. The puzzle must
    /// [fit](Self::check_fit).
    pub fn write(
        &self,
        (puzzle, distance): (&Puzzle, &Count),
        skipped: &Count,
        moves: impl Iterator<Item = Move>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let peg = |out: &mut dyn Write, peg: Peg| match self.peg_names.get(peg.index()) {
            Some(name) => out.write_all(name.as_bytes()),
            None => write!(out, "{}", puzzle.notation().number(peg)),
        };
        let mut fill = |part: &[Piece<Field>], step: Option<(u64, Move)>| {
            part.iter().try_for_each(|piece| match (piece, step) {
                (Piece::Text(text), _) => out.write_all(text.as_bytes()),
                (Piece::Placeholder(_, Field::Disk), Some((_, it))) => write!(out, "{}", it.disk),
                (Piece::Placeholder(_, Field::From), Some((_, it))) => peg(out, it.from),
                (Piece::Placeholder(_, Field::To), Some((_, it))) => peg(out, it.to),
                (Piece::Placeholder(_, Field::Move), Some((at, _))) => {
                    write!(out, "{}", skipped + at)
                }
                (Piece::Placeholder(_, Field::Disks), _) => write!(out, "{}", puzzle.disks()),
                (Piece::Placeholder(..), _) => write!(out, "{distance}"),
            })
        };
        let [before, each, after] = &self.parts;
        fill(before, None)?;
        (1..).zip(moves).try_for_each(|step| fill(each, Some(step)))?;
        fill(after, None)
    }
}
