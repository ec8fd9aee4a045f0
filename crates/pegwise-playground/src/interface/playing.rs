//! A player's moves, and how they stand.

use pegwise::{Count, Game, Move, Oracle, Peg, Puzzle};
use pegwise_formats::json::{self, Object, object};
use pegwise_formats::{Failure, Status};
use serde::Deserialize;
use serde_json::json;

use super::PricedMove;
use crate::coach::{self, Review, Standing};

/// `disk` is the one that was dragged, which may lie under others.
pub fn play(puzzle: &Puzzle, disk: Option<u8>, from: u8, to: u8) -> Result<Object, Failure> {
    let (from, to) = (Peg::from_index(from), Peg::from_index(to));
    let ends = disk.map(u64::from).zip(puzzle.start().top(from));
    if let Some((disk, top)) = ends.filter(|(disk, top)| *disk != top.number()) {
        let rule = "only the top disk of a peg may move";
        return Err(Failure::Invalid(format!("{rule}, and disk {disk} is under disk {top}")));
    }
    let mut game = Game::new(puzzle.clone());
    let played = coach::play(&mut game, from, to)?;
    Ok(object([
        ("move", json!(PricedMove::new(puzzle, played))),
        ("is_solved", game.is_solved().into()),
    ]))
}

pub fn standing(
    puzzle: &Puzzle,
    last: Option<(u8, u8)>,
    oracle: &Oracle,
) -> Result<Object, Failure> {
    let last = last.and_then(|(from, to)| {
        let (from, to) = (Peg::from_index(from), Peg::from_index(to));
        Some(Move { disk: puzzle.start().top(to)?, from, to })
    });
    let Standing { answer, review } = Standing::at(puzzle, last, oracle)?;
    let mut fields =
        json::fields(&answer.as_ref().map_or(json::no_distance(Status::Answered), json::answer));
    fields.insert("review".into(), json!(review));
    Ok(fields)
}

/// A move between two positions whose distances the page already knows.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    before: String,
    cost: u64,
    after: String,
    is_proved: bool,
}

impl Step {
    pub fn review(&self, puzzle: &Puzzle) -> Result<Object, Failure> {
        let total = &self.after.parse::<Count>()? + self.cost;
        Ok(json::fields(&Review::of(puzzle, &self.before.parse()?, &total, self.is_proved)))
    }
}
