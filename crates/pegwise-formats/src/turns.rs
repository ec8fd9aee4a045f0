//! A game over pipes: a line in, and a JSON object out.

use pegwise::{Count, Game, Move, Outcome};
use serde::Serialize;
use serde_json::Value;

use crate::json;

/// What a line of input came to.
pub struct Turn {
    legal: Option<bool>,
    reason: Option<String>,
    message: String,
    played: Vec<Move>,
}

#[derive(Serialize)]
struct Reply {
    position: Vec<usize>,
    legal: Option<bool>,
    reason: Option<String>,
    message: String,
    solved: bool,
    remaining: Option<Value>,
    moves: usize,
    cost: Value,
    legal_moves: Vec<(u64, usize, usize)>,
    board: String,
    /// The moves that this turn made.
    played: Vec<(u64, usize, usize)>,
}

impl From<Outcome> for Turn {
    fn from(outcome: Outcome) -> Self {
        let reason = outcome.reason.map(|reason| reason.to_string());
        Self {
            legal: Some(outcome.is_legal()),
            reason,
            message: outcome.message,
            played: outcome.moves,
        }
    }
}

impl Turn {
    /// Before any input.
    pub fn start(game: &Game) -> Self {
        Self::without_move(format!("{}.", crate::text::describe(game.puzzle())))
    }

    /// Plays a turn, or obeys `undo` or `restart`. A JSON string stands for its text, which may
    /// have several lines.
    pub fn take(game: &mut Game, line: &str) -> Self {
        let text = serde_json::from_str::<String>(line);
        let text = text.as_deref().unwrap_or(line).trim();
        if text.eq_ignore_ascii_case("restart") {
            game.restart();
            return Self::without_move("The disks are back at the start.".into());
        }
        if text.eq_ignore_ascii_case("undo") {
            return Self::without_move(match game.undo() {
                Some(last) => format!("Took back the move of disk {}.", last.disk),
                None => "There is no move to take back.".into(),
            });
        }
        game.play_text(text).into()
    }

    fn without_move(message: String) -> Self {
        Self { legal: None, reason: None, message, played: Vec::new() }
    }

    /// The turn and the game after it. `remaining` is `None` if it is infinite or not known.
    pub fn reply(self, game: &Game, remaining: Option<&Count>) -> impl Serialize + use<> {
        let notation = game.puzzle().notation();
        let mut position =
            Vec::from_iter(game.position().pegs().iter().map(|&it| notation.number(it)));
        if notation.is_largest_first() {
            position.reverse();
        }
        Reply {
            position,
            legal: self.legal,
            reason: self.reason,
            message: self.message,
            solved: game.is_solved(),
            remaining: remaining.map(json::count),
            moves: game.moves().len(),
            cost: json::count(&game.cost()),
            legal_moves: game
                .legal_moves()
                .into_iter()
                .map(|it| json::a_move(it, notation))
                .collect(),
            played: self.played.into_iter().map(|it| json::a_move(it, notation)).collect(),
            board: game.to_string(),
        }
    }
}
