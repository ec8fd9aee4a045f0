//! A puzzle that is played a move at a time.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::Arc;

use pegwise_model::{Count, InputError, Move, Peg, Position, Puzzle};
use pegwise_reading::{Board, Claim, Dialect, Names, Place};

use super::fault;
use super::verdict::Reason;
use crate::answer::SolveError;
use crate::solver::Oracle;

/// A puzzle in play, under any rules and costs. It refuses illegal moves for the same reasons as a
/// [`Verifier`](crate::Verifier), and displays as the board.
///
/// ```
/// use pegwise::{Game, Puzzle, Reason, Solver};
///
/// let mut game = Game::new(Puzzle::builder().disks(2).build()?);
/// assert_eq!(game.play_text("A -> B").message, "Moved disk 1 from peg 1 to peg 2.");
/// assert_eq!(game.play_text("A -> B").reason, Some(Reason::LargerOnSmaller));
///
/// let oracle = Solver::new().oracle(game.puzzle());
/// assert_eq!(game.remaining(&oracle)?, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Game {
    board: Board<Arc<Puzzle>>,
    names: Names,
    moves_per_turn: NonZeroUsize,
    moves: Vec<Move>,
    cost: u128,
}

/// What came of trying a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The move, if it was legal. Of several, it is the last, if all were.
    pub played: Option<Move>,
    /// Every move that was made, which in a turn of several are those before any illegal one.
    pub moves: Vec<Move>,
    /// Why it was refused, if it was.
    pub reason: Option<Reason>,
    /// The reason in words, as a clause with the disks and pegs concerned.
    pub explanation: Option<String>,
    /// What happened, fit to show a person or a model.
    pub message: String,
}

impl Outcome {
    /// Whether the move was made.
    pub fn is_legal(&self) -> bool {
        self.played.is_some()
    }

    fn refusal(reason: Reason, explanation: String) -> Self {
        let verdict =
            if reason == Reason::Unreadable { "No move was made" } else { "Illegal move" };
        let message = format!("{verdict}: {explanation}.");
        Self {
            played: None,
            moves: Vec::new(),
            reason: Some(reason),
            explanation: Some(explanation),
            message,
        }
    }
}

impl Game {
    /// A game at the puzzle's start.
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            board: Board::new(Arc::new(puzzle)),
            names: Names::new(),
            moves_per_turn: NonZeroUsize::MIN,
            moves: Vec::new(),
            cost: 0,
        }
    }

    /// Reads these names in [texts](Self::play_text). There must be as many as the puzzle has.
    pub fn with_names(self, names: Names) -> Result<Self, InputError> {
        names.check_fit(self.puzzle())?;
        Ok(Self { names, ..self })
    }

    /// Lets a [text](Self::play_text) make up to this many moves.
    #[must_use]
    pub fn with_moves_per_turn(self, moves_per_turn: NonZeroUsize) -> Self {
        Self { moves_per_turn, ..self }
    }

    /// The puzzle as it was posed.
    pub fn puzzle(&self) -> &Puzzle {
        self.board.puzzle()
    }

    /// Where the disks are now.
    pub fn position(&self) -> &Position {
        self.board.position()
    }

    /// The moves that can be made now, sorted.
    pub fn legal_moves(&self) -> Vec<Move> {
        self.puzzle().rules().legal_moves(self.position())
    }

    /// Whether the disks are at the goal. Play may still go on.
    pub fn is_solved(&self) -> bool {
        self.board.is_solved()
    }

    /// The moves so far, less those that were undone.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What those moves cost.
    pub fn cost(&self) -> Count {
        Count(self.cost.into())
    }

    /// The proved distance to the goal. `oracle` must be for this puzzle's goal and rules.
    pub fn remaining(&self, oracle: &Oracle) -> Result<Count, SolveError> {
        oracle.proved_distance(self.position())
    }

    /// Makes the move if it is legal.
    pub fn play(&mut self, wanted: Move) -> Outcome {
        self.play_claim(wanted.into())
    }

    /// Moves the top disk of one peg to another, if that is legal.
    pub fn play_between(&mut self, from: Peg, to: Peg) -> Outcome {
        self.play_claim(Claim { disk: None, from: Place::Peg(from.0), to: Place::Peg(to.0) })
    }

    /// Makes the one move that a text makes, in any spelling that a verifier reads. The text may be
    /// a model's whole turn, with its thinking and its remarks. Where a turn may have
    /// [several](Self::with_moves_per_turn), they are made up to the first illegal one.
    pub fn play_text(&mut self, text: &str) -> Outcome {
        let (claims, most) = (self.read(text), self.moves_per_turn.get());
        let [first, second] = [0, 1].map(|index| self.puzzle().notation().number(Peg(index)));
        let explanation = match claims.len() {
            0 => format!("none was found; write one such as \"{first} -> {second}\""),
            moves if moves <= most => return self.play_claims(&claims),
            moves if most == 1 => format!("the text has {moves} moves; give one at a time"),
            moves => format!("the text has {moves} moves; give up to {most} at a time"),
        };
        Outcome::refusal(Reason::Unreadable, explanation)
    }

    /// A turn of several moves is read as an answer to the rest of the puzzle.
    fn read(&self, text: &str) -> Vec<Claim> {
        if self.moves_per_turn.get() == 1 {
            return pegwise_reading::turn(text, Dialect::new(self.puzzle(), Some(&self.names)));
        }
        let rest = self.puzzle().with_start(self.position().clone()).expect("it is the puzzle's");
        let found =
            pegwise_reading::candidates(text, Dialect::new(&rest, Some(&self.names)), false);
        let chosen = found.iter().filter(|candidate| candidate.is_chosen);
        chosen.flat_map(|answer| answer.moves(text)).map(|(claim, _)| claim).collect()
    }

    fn play_claims(&mut self, claims: &[Claim]) -> Outcome {
        let mut all = self.play_claim(claims[0]);
        for &claim in &claims[1..] {
            if !all.is_legal() {
                break;
            }
            let next = self.play_claim(claim);
            all.moves.extend(next.moves);
            all = Outcome { message: all.message + "\n" + &next.message, moves: all.moves, ..next };
        }
        all
    }

    /// Takes back the last move, whatever the rules say, and refunds its cost.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.cost -= u128::from(self.puzzle().rules().cost(last.from, last.to).unwrap_or_default());
        self.board.play(last.reversed());
        Some(last)
    }

    /// Takes back every move.
    pub fn restart(&mut self) {
        while self.undo().is_some() {}
    }

    fn play_claim(&mut self, claim: Claim) -> Outcome {
        let (played, cost) = match self.board.check(claim) {
            Ok(legal) => legal,
            Err(why) => {
                return Outcome::refusal(fault::reason(why), fault::explain(why, self.puzzle()));
            }
        };
        self.board.play(played);
        self.moves.push(played);
        self.cost += u128::from(cost);
        let [from, to] = [played.from, played.to].map(|peg| self.puzzle().notation().number(peg));
        let ending = if self.is_solved() { " The puzzle is solved." } else { "" };
        let message = format!("Moved disk {} from peg {from} to peg {to}.{ending}", played.disk);
        Outcome {
            played: Some(played),
            moves: vec![played],
            reason: None,
            explanation: None,
            message,
        }
    }
}

/// The pegs side by side or, if they would not fit a terminal, a line for each, bottom disk first.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WIDEST: usize = 100;
        let (puzzle, width) = (self.puzzle(), 2 * self.puzzle().disks() + 3);
        let mut stacks = vec![Vec::new(); puzzle.pegs()];
        for (index, peg) in self.position().pegs().iter().enumerate().rev() {
            stacks[peg.index()].push(index + 1);
        }
        let numbers = (0..=u8::MAX).take(stacks.len()).map(|it| puzzle.notation().number(Peg(it)));
        if width * stacks.len() > WIDEST {
            let lines =
                numbers.zip(&stacks).map(|(number, stack)| format!("Peg {number}: {stack:?}"));
            return f.write_str(&lines.collect::<Vec<_>>().join("\n"));
        }
        let row = |cells: Vec<String>| {
            let row: String = cells.iter().map(|cell| format!("{cell:^width$}")).collect();
            row.trim_end().to_owned()
        };
        for level in (0..=stacks.iter().map(Vec::len).max().unwrap_or(0)).rev() {
            let cell = |stack: &Vec<usize>| match stack.get(level) {
                Some(disk) => format!("{disk:=^0$}", 2 * disk + 1),
                None => "|".into(),
            };
            writeln!(f, "{}", row(stacks.iter().map(cell).collect()))?;
        }
        writeln!(f, "{}", "-".repeat(width * stacks.len()))?;
        f.write_str(&row(numbers.map(|number| number.to_string()).collect()))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut game = f.debug_struct("Game");
        game.field("puzzle", self.puzzle()).field("moves", &self.moves).finish_non_exhaustive()
    }
}
