//! Playing claims as they are read, in memory that does not grow with their number.

use std::ops::Range;

use pegwise_model::{Count, Move, Position, Puzzle};
use pegwise_search::Lease;

use super::board::{Board, Fault};
use super::claim::{Claim, Place};
use super::gauge::{self, Distance, Gauge, Stretch};
use super::terms::Terms;
use super::{Detour, Illegal, Span, Spelling, Verdict, Warning};
use crate::answer::{SolveError, StopReason};

/// How many moves are kept in which to look for the first detour.
const WINDOW: usize = 1 << 18;
/// How much of an illegal move's text is kept.
const LONGEST_WRITTEN: usize = 100;

pub(super) struct Replay<'a> {
    terms: Terms<'a>,
    board: Board<&'a Puzzle>,
    /// The legal moves since `origin`, until it is full.
    window: Vec<Move>,
    /// Pays for the moves past a full window, where all are kept.
    lease: Option<Lease>,
    origin: Origin,
    tally: Tally,
    pub notes: Notes,
}

/// The last place known to be on track.
struct Origin {
    position: Position,
    moves: u64,
    cost: u128,
}

#[derive(Default)]
struct Tally {
    length: u64,
    legal_prefix: u64,
    cost: u128,
    illegal: Option<Illegal>,
    violations: u64,
    reached_goal_at: Option<u64>,
    has_peg_zero: bool,
}

/// What the reader has to say about the text.
#[derive(Default)]
pub(super) struct Notes {
    pub truncated: bool,
    pub spelling: Option<Spelling>,
    pub span: Option<Span>,
    pub warnings: Vec<Warning>,
}

impl Notes {
    /// Takes in a part of the text that holds moves. Parts come in order.
    #[inline]
    pub fn cover(&mut self, spelling: Spelling, start: u64, length: usize, line: u64) {
        self.include(spelling, &Span { bytes: start..start + length as u64, lines: line..=line });
    }

    /// As `cover`, for parts in any order.
    #[inline]
    pub fn include(&mut self, spelling: Spelling, part: &Span) {
        let is_uniform = self.spelling.is_none_or(|so_far| so_far == spelling);
        self.spelling = Some(if is_uniform { spelling } else { Spelling::Mixed });
        let Span { bytes, lines } = self.span.get_or_insert_with(|| part.clone());
        *bytes = bytes.start.min(part.bytes.start)..bytes.end.max(part.bytes.end);
        *lines = *lines.start().min(part.lines.start())..=*lines.end().max(part.lines.end());
    }
}

impl<'a> Replay<'a> {
    pub fn new(terms: Terms<'a>) -> Self {
        let board = Board::new(terms.puzzle);
        let tally = Tally { reached_goal_at: board.is_solved().then_some(0), ..Tally::default() };
        let origin = Origin { position: terms.puzzle.start().clone(), moves: 0, cost: 0 };
        Self {
            terms,
            board,
            window: Vec::new(),
            lease: None,
            origin,
            tally,
            notes: Notes::default(),
        }
    }

    /// Where the legal moves have led.
    pub fn position(&self) -> &Position {
        self.board.position()
    }

    /// How many moves have counted. With `skips_illegal`, those are the legal ones.
    pub fn length(&self) -> u64 {
        self.tally.length
    }

    /// How many moves it has been given, legal or not.
    pub fn tried(&self) -> u64 {
        self.tally.length + self.tally.violations
    }

    /// For trying moves out. It must be left as it was found.
    pub fn board(&mut self) -> &mut Board<&'a Puzzle> {
        &mut self.board
    }

    pub fn illegal(&self) -> Option<&Illegal> {
        self.tally.illegal.as_ref()
    }

    /// Says where in the text the last move was, in case that is the first illegal one.
    #[inline]
    pub fn locate_illegal(&mut self, bytes: impl FnOnce() -> Range<u64>) {
        if let Some(illegal) = &mut self.tally.illegal {
            illegal.bytes.get_or_insert_with(bytes);
        }
    }

    pub fn is_solved(&self) -> bool {
        self.is_legal() && self.board.is_solved()
    }

    pub fn is_legal(&self) -> bool {
        self.tally.illegal.is_none()
    }

    /// Counts the claim, and plays it if it and all before it are legal. `line` is 0 for none.
    #[inline]
    pub fn try_move(&mut self, claim: Claim, line: u64, written: &[u8]) {
        self.tally.has_peg_zero |= claim.from == Place::Number(0) || claim.to == Place::Number(0);
        if !self.is_legal() {
            return self.tally.length += 1;
        }
        let (played, cost) = match self.board.check(claim) {
            Ok(legal) => legal,
            Err(fault) => return self.refuse_claim(claim, fault, line, written),
        };
        if self.window.len() < WINDOW || self.make_room() {
            self.window.push(played);
        }
        self.board.play(played);
        let tally = &mut self.tally;
        tally.length += 1;
        tally.legal_prefix += 1;
        tally.cost += u128::from(cost);
        if tally.reached_goal_at.is_none() && self.board.is_solved() {
            tally.reached_goal_at = Some(tally.length);
        }
    }

    #[cold]
    fn refuse_claim(&mut self, claim: Claim, fault: Fault, line: u64, written: &[u8]) {
        self.refuse(fault, line, written);
        if let Some(illegal) = &mut self.tally.illegal {
            illegal.pegs = self.board.route(claim).ok();
        }
    }

    /// Counts a move that cannot be made.
    #[cold]
    pub fn refuse(&mut self, fault: Fault, line: u64, written: &[u8]) {
        if self.terms.skips_illegal {
            return self.tally.violations += 1;
        }
        self.tally.length += 1;
        let written = written.trim_ascii();
        self.tally.illegal.get_or_insert_with(|| Illegal {
            number: self.tally.length,
            reason: fault.reason(),
            explanation: fault.explain(self.terms.puzzle),
            line: (line > 0).then_some(line),
            written: String::from_utf8_lossy(written).chars().take(LONGEST_WRITTEN).collect(),
            bytes: None,
            pegs: None,
        });
    }

    /// Whether a full window can take another move.
    #[inline]
    fn make_room(&mut self) -> bool {
        if !self.terms.keeps_moves {
            return self.slide_window();
        }
        let kept = self.window.len();
        let lease = self.lease.get_or_insert_with(|| self.terms.oracle.lease());
        kept as u64 == self.tally.legal_prefix
            && (!kept.is_multiple_of(WINDOW) || lease.grow(WINDOW * size_of::<Move>()).is_ok())
    }

    /// Empties a full window that holds no detour. It is tried once for each window, and only on
    /// three pegs, where a formula tells. On more, no search reaches as far as a window is long.
    #[inline]
    fn slide_window(&mut self) -> bool {
        let Tally { legal_prefix: moves, cost, .. } = self.tally;
        if moves != self.origin.moves + WINDOW as u64 || self.terms.puzzle.pegs() > 3 {
            return false;
        }
        let (gauge, position) = (Gauge::new(self.terms), self.board.position());
        let is_on_track = gauge.distance(position).is_ok_and(|left| gauge.is_on_track(cost, &left));
        if is_on_track {
            self.origin = Origin { position: position.clone(), moves, cost };
            self.window.clear();
        }
        is_on_track
    }

    pub fn conclude(self) -> Verdict {
        let gauge = Gauge::new(self.terms);
        let remaining = gauge.distance(self.position());
        let first_detour =
            remaining.clone().map_err(Into::into).and_then(|left| self.first_detour(&gauge, &left));
        let has_lost_moves =
            self.terms.keeps_moves && self.tally.legal_prefix > self.window.len() as u64;
        let Self { tally, notes: Notes { truncated, spelling, span, mut warnings }, .. } = self;
        let solved = tally.illegal.is_none() && self.board.is_solved();

        if tally.has_peg_zero && !self.terms.puzzle.notation().is_zero_based() {
            warnings.insert(0, Warning::PegZero);
        }
        warnings
            .extend((gauge.answer.is_ok() && remaining == Ok(None)).then_some(Warning::DeadEnd));
        let stop_reason = match &gauge.answer {
            _ if has_lost_moves => Some(StopReason::MemoryLimit),
            Err(SolveError::Stopped { reason, .. }) => Some(*reason),
            _ => first_detour.as_ref().err().copied(),
        };
        warnings.extend(stop_reason.map(|reason| Warning::BeyondBudget(reason.stop())));
        let answer = gauge.answer.as_ref().ok().filter(|_| solved);
        Verdict {
            solved,
            length: tally.length,
            legal_prefix: tally.legal_prefix,
            illegal: tally.illegal,
            violations: tally.violations,
            position: self.board.position().clone(),
            excess: answer
                .and_then(|answer| Count(tally.cost.into()).checked_sub(&answer.distance)),
            answer: gauge.answer,
            remaining: remaining.ok().flatten(),
            first_detour: first_detour.ok().flatten(),
            reached_goal_at: tally.reached_goal_at,
            truncated,
            spelling,
            span,
            doubtful: warnings.iter().any(Warning::is_doubt),
            warnings,
            stop_reason,
            moves: if self.terms.keeps_moves { self.window } else { Vec::new() },
        }
    }

    fn first_detour(
        &self,
        gauge: &Gauge<'_>,
        left: &Distance,
    ) -> Result<Option<Detour>, StopReason> {
        if gauge.answer.is_err() || gauge.is_on_track(self.tally.cost, left) {
            return Ok(None);
        }
        let Origin { position: from, moves: moves_before, cost: cost_before } = &self.origin;
        let (moves, moves_before, cost_before) = (&self.window[..], *moves_before, *cost_before);
        if self.tally.legal_prefix > moves_before + moves.len() as u64 {
            let spent = cost_before + gauge::cost_of(moves, self.terms.puzzle.rules());
            if gauge.is_on_track(spent, &gauge.distance(&gauge::after(from, moves))?) {
                return Err(StopReason::ReplayWindow);
            }
        }
        Ok(Some(gauge.first_detour(Stretch { from, moves, moves_before, cost_before })?))
    }
}
