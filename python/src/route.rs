//! The moves of a solution: a plan from the solver, or a list from a pickle.

use std::sync::{Arc, Mutex, PoisonError};

use pegwise::{Count, Disk, Move, Notation, Peg, Position, Proof, Solution};
use pegwise_formats::move_template::MoveTemplate;
use pegwise_formats::moves::MoveFormat;
use pegwise_formats::{Failure, json};
use pyo3::prelude::*;

use crate::errors::{Outcome, invalid};
use crate::puzzle::Puzzle;
use crate::values::{self, Triple};

const MOST_MOVES_WRITTEN: u64 = 1 << 20;
const SENTENCE: &str = "Move disk {disk} from Peg {from} to Peg {to}";

enum Source {
    Planned(Solution),
    Listed(Arc<[Move]>),
}

#[pyclass(frozen, module = "pegwise._native")]
pub struct Route {
    puzzle: Puzzle,
    source: Source,
}

type Boxed = Box<dyn Iterator<Item = Move> + Send>;

impl Route {
    pub fn planned(puzzle: &Puzzle, solution: Solution) -> Self {
        Self { puzzle: Puzzle(puzzle.0.clone()), source: Source::Planned(solution) }
    }

    fn after(&self, skipped: &Count) -> Boxed {
        match &self.source {
            Source::Planned(solution) => Box::new(solution.moves_after(skipped)),
            Source::Listed(moves) => {
                let moves = Arc::clone(moves);
                Box::new((index(skipped)..moves.len()).map(move |at| moves[at]))
            }
        }
    }

    fn moves_in_all(&self) -> Count {
        match &self.source {
            Source::Planned(solution) => solution.length(),
            Source::Listed(moves) => (moves.len() as u64).into(),
        }
    }

    fn position(&self, played: &Count) -> Option<Position> {
        match &self.source {
            Source::Planned(solution) => solution.position_after(played),
            Source::Listed(moves) => {
                let mut position = self.puzzle.0.start().clone();
                moves.get(..index(played))?.iter().for_each(|&next| position.play_unchecked(next));
                Some(position)
            }
        }
    }
}

fn index(count: &Count) -> usize {
    count.to_u64().and_then(|small| small.try_into().ok()).unwrap_or(usize::MAX)
}

#[pymethods]
impl Route {
    /// The route whose moves were these.
    #[new]
    fn new(puzzle: &Puzzle, moves: Vec<(u32, u8, u8)>) -> Outcome<Self> {
        let puzzle = puzzle.0.clone();
        let first = u8::from(!puzzle.notation().is_zero_based());
        let peg = |number: u8| {
            number.checked_sub(first).map(Peg::from_index).filter(|peg| peg.index() < puzzle.pegs())
        };
        let read = |(disk, from, to): (u32, u8, u8)| {
            let disk = Disk::from_index(disk.checked_sub(1)?);
            (disk.index() < puzzle.disks()).then_some(Move { disk, from: peg(from)?, to: peg(to)? })
        };
        let moves = moves.into_iter().map(read).collect::<Option<_>>();
        let moves = moves.ok_or_else(|| invalid("the moves are not this puzzle's"))?;
        Ok(Self { puzzle: Puzzle(puzzle), source: Source::Listed(moves) })
    }

    fn length<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::integer(py, &self.moves_in_all())
    }

    fn moves(&self, py: Python<'_>, skip: &Bound<'_, PyAny>) -> Outcome<Moves> {
        let skipped = values::count("skip", skip)?;
        let moves = py.detach(|| self.after(&skipped));
        Ok(Moves { moves: moves.into(), notation: self.puzzle.0.notation() })
    }

    /// The puzzle that is left after some moves.
    fn puzzle_after(&self, py: Python<'_>, played: &Bound<'_, PyAny>) -> Outcome<Puzzle> {
        let played = values::count("the number of moves", played)?;
        let position = py.detach(|| self.position(&played)).ok_or_else(|| {
            invalid(format!("that is past the end; the last move is {}", self.moves_in_all()))
        })?;
        self.puzzle.at(&position)
    }

    /// The moves by a template, or as sentences.
    fn text(
        &self,
        cost: &Bound<'_, PyAny>,
        template: Option<&str>,
        peg_names: Vec<String>,
    ) -> Outcome<String> {
        if self.moves_in_all() > MOST_MOVES_WRITTEN.into() {
            return Err(invalid(format!(
                "a text holds up to {MOST_MOVES_WRITTEN} moves; iterate over them"
            )));
        }
        let template = match template {
            None if !peg_names.is_empty() => MoveTemplate::like(MoveFormat::Text, peg_names)?,
            text => MoveTemplate::parse(text.unwrap_or(SENTENCE), peg_names)?,
        };
        template.check_fit(&self.puzzle.0)?;
        let (solved, mut text) = ((&self.puzzle.0, &values::count("cost", cost)?), Vec::new());
        template
            .write(solved, &0.into(), self.after(&0.into()), &mut text)
            .map_err(Failure::from)?;
        Ok(String::from_utf8_lossy(&text).into())
    }

    /// An animation, unless it is too large to draw.
    fn svg(&self, cost: &Bound<'_, PyAny>, proof: &str) -> Outcome<Option<String>> {
        if self.moves_in_all() > pegwise_svg::MOST_MOVES.into() {
            return Ok(None);
        }
        let proof = [Proof::Optimal, Proof::Presumed].into_iter().find(|p| p.to_string() == proof);
        let (moves, cost) = (Vec::from_iter(self.after(&0.into())), values::count("cost", cost)?);
        Ok(pegwise_svg::moves(&self.puzzle.0, &moves, &cost, proof.unwrap_or(Proof::Bounded)).ok())
    }
}

#[pyclass(frozen, module = "pegwise._native")]
pub struct Moves {
    moves: Mutex<Boxed>,
    notation: Notation,
}

#[pymethods]
impl Moves {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self) -> Option<Triple> {
        let next = self.moves.lock().unwrap_or_else(PoisonError::into_inner).next()?;
        Some(json::a_move(next, self.notation))
    }
}
