//! One game, played a move at a time.

use std::num::NonZeroUsize;

use pegwise::SolveError;
use pegwise_formats::json;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use crate::engine::Engine;
use crate::errors::Outcome;
use crate::interrupt::searching;
use crate::puzzle::{self, Puzzle};
use crate::values::{self, Triple};

#[pyclass(module = "pegwise._native")]
pub struct Game {
    game: pegwise::Game,
    oracle: pegwise::Oracle,
}

impl Game {
    fn triple(&self, played: pegwise::Move) -> Triple {
        json::a_move(played, self.game.puzzle().notation())
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        engine: &Engine,
        fields: &Bound<'_, PyDict>,
        problem: Option<&str>,
        moves_per_turn: NonZeroUsize,
    ) -> Outcome<Self> {
        let row = puzzle::row(fields, problem)?;
        let game = pegwise::Game::new(row.puzzle?)
            .with_names(row.reading.names)?
            .with_moves_per_turn(moves_per_turn);
        Ok(Self { oracle: engine.service.solver().oracle(game.puzzle()), game })
    }

    /// The puzzle from where the disks are now.
    fn rest(&self) -> Outcome<Puzzle> {
        Ok(Puzzle(self.game.puzzle().with_start(self.game.position().clone())?))
    }

    fn legal_moves(&self) -> Vec<Triple> {
        self.game.legal_moves().into_iter().map(|legal| self.triple(legal)).collect()
    }

    fn moves(&self) -> Vec<Triple> {
        self.game.moves().iter().map(|&played| self.triple(played)).collect()
    }

    fn is_solved(&self) -> bool {
        self.game.is_solved()
    }

    fn cost<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        values::integer(py, &self.game.cost())
    }

    /// `None` if the goal cannot be reached.
    fn remaining<'py>(&self, py: Python<'py>) -> Outcome<Option<Bound<'py, PyAny>>> {
        match searching(py, || self.game.remaining(&self.oracle))? {
            Err(SolveError::Unreachable { .. }) => Ok(None),
            found => Ok(Some(values::integer(py, &found?)?)),
        }
    }

    /// The moves that were made, why one was refused, and the message.
    fn play(
        &mut self,
        wanted: &Bound<'_, PyAny>,
    ) -> Outcome<(Vec<Triple>, Option<String>, String)> {
        let text = match wanted.cast::<PyString>() {
            Ok(text) => text.to_string_lossy().into_owned(),
            // Only inside a list may a value be a dict.
            Err(_) => {
                let list = PyList::new(wanted.py(), [wanted])?;
                values::json("move", &list)?[0].to_string()
            }
        };
        let outcome = self.game.play_text(&text);
        let reason = outcome.reason.map(|reason| reason.to_string());
        Ok((
            outcome.moves.iter().map(|&played| self.triple(played)).collect(),
            reason,
            outcome.message,
        ))
    }

    /// Plays the top disk between two pegs, given as indices from 0, and says whether that is legal.
    fn play_between(&mut self, source: u8, target: u8) -> bool {
        let [from, to] = [source, target].map(pegwise::Peg::from_index);
        self.game.play_between(from, to).is_legal()
    }

    fn undo(&mut self) -> Option<Triple> {
        self.game.undo().map(|last| self.triple(last))
    }

    fn restart(&mut self) {
        self.game.restart();
    }

    fn board(&self) -> String {
        self.game.to_string()
    }
}
