//! The sliding puzzle.
//!
//! | Module | Job |
//! |---|---|
//! | [`board`], [`parse`] | A board as people write it, and whether one can reach another |
//! | [`frame`] | Turns the board and renames its tiles, so that goals share tables |
//! | [`plain`] | The puzzle for the engine, estimated by Manhattan distance |
//! | [`pattern`], [`projection`], [`tables`] | Additive pattern databases |
//! | [`view`], [`guided`] | The puzzle for the engine, estimated by those databases |
//! | [`ladder`] | Which estimate to try when |

mod board;
mod frame;
mod guided;
mod ladder;
mod parse;
mod pattern;
mod plain;
mod projection;
mod tables;
#[cfg(test)]
mod tests;
mod view;

use std::fmt;

use pegwise_search::{Budget, Method, Step};

pub use self::board::Board;
use self::frame::Frame;
use self::parse::Written;
pub use self::parse::{BoardError, BoardFault, BoardRole};
use self::plain::{Plain, Position};
use crate::answer::{Answer, Direction, Seen};
use crate::attempts::Attempts;

/// A start and a goal of the same shape.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlidingPuzzle {
    start: Board,
    goal: Board,
}

/// One move. It displays as `Slide tile 5 left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The tile that moves into the blank.
    pub tile: u8,
    /// The way that the tile goes.
    pub direction: Direction,
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Slide tile {} {}", self.tile, self.direction)
    }
}

impl SlidingPuzzle {
    /// The method when none is named.
    pub const METHOD: Method = Method::Idastar;

    /// Reads boards such as `[[4,1,2],[5,0,3]]` or `4 1 2/5 0 3`. The default goal has the tiles
    /// in order and the blank last.
    ///
    /// A flat list of 9, 16 or 25 tiles is a square. It is refused if it could also be solved as
    /// a single row, by other moves.
    pub fn parse(start: &str, goal: Option<&str>) -> Result<Self, BoardError> {
        let in_goal = |fault| BoardError { role: BoardRole::Goal, fault };
        let start =
            parse::read(start).map_err(|fault| BoardError { role: BoardRole::Start, fault })?;
        let goal = match goal {
            Some(text) => parse::read(text).map_err(in_goal)?,
            None => Written { board: start.board.in_order(), ..start },
        };
        let shape = |board: &Board| (board.rows(), board.columns());
        if let Some(square) = start.board.as_square().filter(|_| start.is_flat && goal.is_flat)
            && shape(&start.board) == shape(&goal.board)
            && start.board.can_reach(&goal.board)
            // Within one row of the square, the moves are the same either way.
            && start.board.blank() / square.columns != goal.board.blank() / square.columns
        {
            let fault = BoardFault::SquareOrRow { square: square.to_string() };
            return Err(BoardError { role: BoardRole::Start, fault });
        }
        let is_line = |it: &Written| !it.is_flat && it.board.rows().min(it.board.columns) == 1;
        let has_line = is_line(&start) || is_line(&goal);
        let [start, goal] = [start, goal].map(|Written { board, is_flat }| {
            board.as_square().filter(|_| is_flat && !has_line).unwrap_or(board)
        });
        let [wanted, found] = [&start, &goal].map(shape);
        if found != wanted {
            return Err(in_goal(BoardFault::OtherShape { found, wanted }));
        }
        Ok(Self { start, goal })
    }

    /// A doubt whether this is the puzzle that was meant, and how to pose the other.
    pub fn warning(&self) -> Option<String> {
        let Self { start, goal } = self;
        let mut blank_first = start.in_order();
        let is_usual_goal = *goal == blank_first;
        blank_first.tiles.rotate_right(1);
        (is_usual_goal && !start.can_reach(goal) && start.can_reach(&blank_first)).then(|| {
            format!("a goal with the blank first, as in Korf's puzzles, can be reached: \"{blank_first}\"")
        })
    }

    /// The board to begin from.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Solves it by `method`, or by IDA* if none is named. An unsolvable puzzle needs no search.
    pub fn solve(&self, method: Option<Method>, budget: &Budget) -> Answer<Slide> {
        if !self.start.can_reach(&self.goal) {
            return Answer::unreachable();
        }
        let frame = Frame::new(&self.start, &self.goal);
        let method = method.unwrap_or(Self::METHOD);
        let blanks = match frame.start.len() {
            ..=16 => ladder::climb::<u64, i64>(&frame, method, budget),
            17..=32 => ladder::climb::<[u8; 32], i128>(&frame, method, budget),
            _ => ladder::climb::<[u8; Board::MOST_CELLS], i128>(&frame, method, budget),
        };
        let mut board = self.start.clone();
        blanks.map_moves(|cell| board.slide_from(frame.board_cell(cell)))
    }

    /// Shows `observer` the first steps of [`solve`](Self::solve)'s search, whose heuristic is then
    /// still the Manhattan distance.
    pub fn watch(&self, method: Method, budget: &Budget, observer: &mut dyn FnMut(Step<'_, Seen>)) {
        if !self.start.can_reach(&self.goal) {
            return;
        }
        let frame = Frame::new(&self.start, &self.goal);
        let text = |position: &Position<[u8; Board::MOST_CELLS]>| {
            let mut board = self.goal.clone();
            for (cell, &home) in (0..=u8::MAX).zip(&position.tiles[..frame.start.len()]) {
                board.tiles[frame.board_cell(cell)] = self.goal.tiles[frame.board_cell(home)];
            }
            format!("[{board}]")
        };
        Attempts::new(method, budget, 0).watch(&Plain::new(&frame), text, observer);
    }
}
