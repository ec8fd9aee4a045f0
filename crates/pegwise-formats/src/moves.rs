//! Writing a solution's moves, as a stream.

use std::io::{self, Write};

use pegwise::{Count, Move, Notation, Peg, Puzzle, Solution};
use serde::Serialize;

use crate::json;
use crate::pddl::Names;
use crate::text::Stacks;

/// The size of a pipe's buffer, so that each write fills it once.
const CHUNK: usize = 1 << 16;

/// The ways to write moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveFormat {
    /// `Move disk 1 from Peg 1 to Peg 3`
    Text,
    /// Numbered steps between lettered rods, each followed by the stacks.
    Steps,
    /// `1 3`
    Pairs,
    /// A header, then `1,1,3`.
    Csv,
    /// `moves = [[1, 1, 3], …]`
    List,
    /// `(move d1 d2 peg3)`
    Pddl,
    /// The distance object, with a list of moves.
    Json,
}

/// Which of a solution's moves to write.
#[derive(Clone, Debug, Default)]
pub struct Stretch {
    /// How many to pass over first.
    pub skip: Count,
    /// The most to write.
    pub limit: Option<u64>,
}

impl Stretch {
    /// Its moves, numbered from 0.
    pub fn of(&self, solution: &Solution) -> impl Iterator<Item = (u64, Move)> {
        (0..self.limit.unwrap_or(u64::MAX)).zip(solution.moves_after(&self.skip))
    }
}

/// Writes a stretch of the solution, in memory that does not grow with its length.
pub fn write(
    puzzle: &Puzzle,
    solution: &Solution,
    stretch: &Stretch,
    format: MoveFormat,
    out: &mut dyn Write,
) -> io::Result<()> {
    let moves = stretch.of(solution);
    let mut sink = Sink::new(puzzle.notation(), out);
    match format {
        MoveFormat::Text => sink.each(moves, |sink, _, played| sink.sentence(played))?,
        MoveFormat::Pairs => sink.each(moves, |sink, _, played| sink.pair(played))?,
        MoveFormat::Csv => {
            sink.text("disk,from,to\n");
            sink.each(moves, |sink, _, played| sink.triple(played, ["", ",", ",", "\n"]))?;
        }
        MoveFormat::List => {
            sink.text("moves = [");
            sink.each(moves, |sink, index, played| {
                sink.triple(played, [if index == 0 { "[" } else { ", [" }, ", ", ", ", "]"])
            })?;
            sink.text("]\n");
        }
        MoveFormat::Json => sink.json(&json::answer(solution.answer()), moves)?,
        MoveFormat::Pddl => {
            let Some(position) = solution.position_after(&stretch.skip) else { return Ok(()) };
            let mut stacks = Stacks::new(&position, puzzle.pegs(), puzzle.notation());
            let names = Names::of(puzzle);
            sink.each(moves, |sink, _, Move { disk, from, to }| {
                let source = names.support(stacks.top(from, 1), from);
                let target = names.support(stacks.top(to, 0), to);
                for piece in ["(move ", names.disk(disk), " ", source, " ", target, ")\n"] {
                    sink.text(piece);
                }
                stacks.play(Move { disk, from, to });
            })?;
        }
        MoveFormat::Steps => {
            let Some(position) = solution.position_after(&stretch.skip) else { return Ok(()) };
            let mut stacks = Stacks::new(&position, puzzle.pegs(), puzzle.notation());
            let rod = |peg: Peg| match peg.letter() {
                Some(letter) => format!("Rod {letter}"),
                None => format!("Rod {}", puzzle.notation().number(peg)),
            };
            sink.each(moves, |sink, index, played| {
                stacks.play(played);
                let (step, stacks) = (&stretch.skip + (index + 1), stacks.labelled(rod));
                let (from, to) = (rod(played.from), rod(played.to));
                sink.text(&format!(
                    "Step {step}: Move disk {} from {from} to {to}\n{stacks}\n",
                    played.disk
                ));
            })?;
        }
    }
    sink.finish()
}

/// As [`write()`] in JSON, with the fields of `reply` in place of the distance object.
pub fn write_json(
    reply: &impl Serialize,
    puzzle: &Puzzle,
    solution: &Solution,
    stretch: &Stretch,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut sink = Sink::new(puzzle.notation(), out);
    sink.json(reply, stretch.of(solution))?;
    sink.finish()
}

/// Writes moves in the [`Text`](MoveFormat::Text) format.
pub fn write_sentences(moves: &[Move], notation: Notation, out: &mut dyn Write) -> io::Result<()> {
    let mut sink = Sink::new(notation, out);
    moves.iter().for_each(|&played| sink.sentence(played));
    sink.finish()
}

/// Gathers output without the formatting machinery, which would take most of the time.
struct Sink<'w> {
    notation: Notation,
    bytes: Vec<u8>,
    out: &'w mut dyn Write,
}

impl<'w> Sink<'w> {
    fn new(notation: Notation, out: &'w mut dyn Write) -> Self {
        Self { notation, bytes: Vec::new(), out }
    }

    #[inline]
    fn each(
        &mut self,
        moves: impl Iterator<Item = (u64, Move)>,
        mut write: impl FnMut(&mut Self, u64, Move),
    ) -> io::Result<()> {
        for (index, played) in moves {
            write(self, index, played);
            if self.bytes.len() >= CHUNK {
                self.out.write_all(&self.bytes)?;
                self.bytes.clear();
            }
        }
        Ok(())
    }

    fn json(
        &mut self,
        reply: &impl Serialize,
        moves: impl Iterator<Item = (u64, Move)>,
    ) -> io::Result<()> {
        let reply = serde_json::to_string(reply)?;
        self.text(reply.strip_suffix('}').unwrap_or(&reply));
        self.text(",\"moves\":[");
        self.each(moves, |sink, index, played| {
            sink.triple(played, [if index == 0 { "[" } else { ",[" }, ",", ",", "]"])
        })?;
        self.text("]}\n");
        Ok(())
    }

    fn finish(self) -> io::Result<()> {
        self.out.write_all(&self.bytes)
    }

    #[inline(always)]
    fn text(&mut self, text: &str) {
        self.bytes.extend_from_slice(text.as_bytes());
    }

    #[inline(always)]
    fn number(&mut self, number: u64) {
        match number {
            0..10 => self.bytes.push(b'0' + number as u8),
            _ => self.text(itoa::Buffer::new().format(number)),
        }
    }

    #[inline(always)]
    fn pair(&mut self, played: Move) {
        self.number(self.notation.number(played.from) as u64);
        self.text(" ");
        self.number(self.notation.number(played.to) as u64);
        self.text("\n");
    }

    #[inline(always)]
    fn sentence(&mut self, played: Move) {
        self.triple(played, ["Move disk ", " from Peg ", " to Peg ", "\n"]);
    }

    /// The disk and its two pegs, among these four pieces of text.
    #[inline(always)]
    fn triple(&mut self, played: Move, around: [&str; 4]) {
        self.text(around[0]);
        self.number(played.disk.number());
        self.text(around[1]);
        self.number(self.notation.number(played.from) as u64);
        self.text(around[2]);
        self.number(self.notation.number(played.to) as u64);
        self.text(around[3]);
    }
}
