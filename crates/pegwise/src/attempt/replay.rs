//! Playing claims as they are read, in memory that does not grow with their number.

use pegwise_model::{Count, Move, Position, Puzzle};
use pegwise_reading::{Board, Claim, Fault, Findings, Place, Player, Source, Span};
use pegwise_search::Lease;

use super::gauge::{self, Distance, Gauge, Stretch};
use super::terms::Terms;
use super::{Detour, Illegal, Verdict, Warning, claimed, fault};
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
    spans: Vec<Span>,
    /// Pays for a long text, and for the moves past a full window where all are kept.
    lease: Option<Lease>,
    origin: Origin,
    tally: Tally,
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
    /// How many moves were made before the first of those.
    before_violations: Option<u64>,
    reached_goal_at: Option<u64>,
    has_peg_zero: bool,
}

impl Player for Replay<'_> {
    #[inline(always)]
    fn play(&mut self, claim: Claim, source: Source<'_>) {
        self.try_move(claim, Some(source));
    }

    fn restart(&mut self) {
        *self = Self { lease: self.lease.take(), ..Self::new(self.terms) };
    }

    fn reserve(&mut self, bytes: usize) -> bool {
        self.lease.get_or_insert_with(|| self.terms.oracle.lease()).grow(bytes).is_ok()
    }
}

impl<'a> Replay<'a> {
    pub fn new(terms: Terms<'a>) -> Self {
        let board = Board::new(terms.puzzle);
        let tally = Tally { reached_goal_at: board.is_solved().then_some(0), ..Tally::default() };
        let origin = Origin { position: terms.puzzle.start().clone(), moves: 0, cost: 0 };
        Self { terms, board, window: Vec::new(), spans: Vec::new(), lease: None, origin, tally }
    }

    /// Where the legal moves have led.
    pub fn position(&self) -> &Position {
        self.board.position()
    }

    /// How many moves have counted. With `skips_illegal`, those are the legal ones.
    pub fn length(&self) -> u64 {
        self.tally.length
    }

    /// Whether it has been given no move yet, legal or not.
    pub fn is_new(&self) -> bool {
        self.tally.length + self.tally.violations == 0
    }

    /// Counts the claim, and plays it if it and all before it are legal.
    #[inline(always)]
    pub fn try_move(&mut self, claim: Claim, source: Option<Source<'_>>) {
        self.tally.has_peg_zero |= claim.from == Place::Number(0) || claim.to == Place::Number(0);
        if self.tally.illegal.is_some() {
            return self.tally.length += 1;
        }
        let (played, cost) = match self.board.check(claim) {
            Ok(legal) => legal,
            Err(fault) => return self.refuse(fault, Some(claim), source),
        };
        if self.window.len() < WINDOW || self.make_room() {
            self.window.push(played);
            if self.terms.keeps_spans {
                self.keep_span(source);
            }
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
    fn keep_span(&mut self, source: Option<Source<'_>>) {
        self.spans.extend(source.filter(|_| self.terms.keeps_moves).map(|source| source.span()));
    }

    /// Counts a move that cannot be made.
    #[cold]
    pub fn refuse(&mut self, why: Fault, claim: Option<Claim>, source: Option<Source<'_>>) {
        if self.terms.skips_illegal {
            self.tally.before_violations.get_or_insert(self.tally.legal_prefix);
            return self.tally.violations += 1;
        }
        self.tally.length += 1;
        let written = source.map_or(&[][..], |source| source.written.trim_ascii());
        self.tally.illegal.get_or_insert_with(|| Illegal {
            number: self.tally.length,
            reason: fault::reason(why),
            explanation: fault::explain(why, self.terms.puzzle),
            line: source.map(|source| source.line),
            written: String::from_utf8_lossy(written).chars().take(LONGEST_WRITTEN).collect(),
            bytes: source.map(|source| source.span().bytes),
            pegs: claim.and_then(|claim| self.board.route(claim).ok()),
        });
    }

    /// Whether a full window can take another move.
    #[inline]
    fn make_room(&mut self) -> bool {
        if !self.terms.keeps_moves {
            return self.slide_window();
        }
        let kept = self.window.len();
        let each = size_of::<Move>() + usize::from(self.terms.keeps_spans) * size_of::<Span>();
        let lease = self.lease.get_or_insert_with(|| self.terms.oracle.lease());
        kept as u64 == self.tally.legal_prefix
            && (!kept.is_multiple_of(WINDOW) || lease.grow(WINDOW * each).is_ok())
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

    /// The verdict on moves that were read from a text or a log.
    pub fn conclude_reading(self, findings: Findings) -> Verdict {
        let mut warnings = Warning::of_reading(&findings);
        warnings.extend(self.is_new().then_some(Warning::NoMoves));
        self.conclude(findings, warnings)
    }

    pub fn conclude(self, findings: Findings, mut warnings: Vec<Warning>) -> Verdict {
        let gauge = Gauge::new(self.terms);
        let remaining = gauge.distance(self.position());
        let first_detour =
            remaining.clone().map_err(Into::into).and_then(|left| self.first_detour(&gauge, &left));
        let has_lost_moves =
            self.terms.keeps_moves && self.tally.legal_prefix > self.window.len() as u64;
        let tally = self.tally;
        let sound = tally.before_violations.map_or(usize::MAX, |moves| moves as usize);
        let sound = if self.origin.moves == 0 { sound.min(self.window.len()) } else { 0 };
        let (states_checked, false_state) =
            claimed::check(self.terms.puzzle.start(), &self.window[..sound], &findings.shown);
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
            violations: tally.violations + findings.refused,
            position: self.board.position().clone(),
            excess: answer
                .and_then(|answer| Count(tally.cost.into()).checked_sub(&answer.distance)),
            answer: gauge.answer,
            remaining: remaining.ok().flatten(),
            first_detour: first_detour.ok().flatten(),
            reached_goal_at: tally.reached_goal_at,
            truncated: findings.is_truncated,
            spelling: findings.spelling,
            span: findings.span,
            shown: findings.shown,
            states_checked,
            false_state,
            move_spans: self.spans,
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
