//! Judging the trials of a log, and lists of positions.

use pegwise_model::{InputError, Position};
use pegwise_reading::log::{LogReader, Played, Trial};
use pegwise_reading::states::{self, State};
use pegwise_reading::{Fault, Findings, Player};

use super::replay::Replay;
use super::terms::Terms;
use super::{Verdict, Warning};

/// What is found out about a [`Trial`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TrialVerdict {
    /// How its moves fare.
    pub verdict: Verdict,
    /// For each move, the trial's row that holds it.
    pub rows: Vec<usize>,
    /// The time from its start to its first move, if the log tells.
    pub first_move_seconds: Option<f64>,
    /// The time from its start to its last row.
    pub total_seconds: Option<f64>,
    /// How many moves the log puts down to a hint or a solver.
    pub assisted_moves: u64,
}

/// A replay, with the row of each move that counted.
struct Playing<'a> {
    replay: Replay<'a>,
    rows: Vec<usize>,
    /// The last position that counted.
    last: Position,
    /// The first row records the start, and no move.
    has_start_row: bool,
    repeats: u64,
}

impl<'a> Playing<'a> {
    fn new(terms: Terms<'a>) -> Self {
        let (replay, last) = (Replay::new(terms), terms.puzzle.start().clone());
        Self { replay, rows: Vec::new(), last, has_start_row: false, repeats: 0 }
    }

    fn take(&mut self, row: usize, played: Played<'_>) {
        let mut reached = None;
        match played {
            Played::Nothing => self.has_start_row |= row == 0,
            Played::Move(claim, source) => self.replay.play(claim, source),
            Played::Position(State { position, source, .. }) => {
                let is_first = !self.has_start_row && self.replay.is_new();
                match states::change(&self.last, &position) {
                    Ok(None) if is_first => self.has_start_row = true,
                    Ok(None) => self.repeats += 1,
                    Ok(Some(played)) => self.replay.play(played.into(), source),
                    Err(disks) => self.replay.refuse(Fault::Leap(disks), None, Some(source)),
                }
                reached = Some(position);
            }
        }
        // After a move that was passed over, play goes on from where it was before.
        if self.replay.length() > self.rows.len() as u64 {
            self.rows.push(row);
            reached.into_iter().for_each(|position| self.last = position);
        }
    }

    fn conclude(self, findings: Findings) -> (Verdict, Vec<usize>) {
        (self.replay.conclude_reading(Findings { repeats: self.repeats, ..findings }), self.rows)
    }
}

/// Judges a list of positions, or the only trial of a log of them.
pub(super) fn judge_states(terms: Terms<'_>, text: &str) -> Result<Verdict, InputError> {
    let (mut playing, dialect) = (Playing::new(terms), terms.dialect());
    let findings = match LogReader::new().positions(true).read(text)? {
        Some(log) => match log.only_trial()? {
            Some(trial) => trial.play(dialect, &mut |row, played| playing.take(row, played))?,
            None => Findings::default(),
        },
        None => states::play(text, dialect, &mut |it| playing.take(it.row, Played::Position(it)))?,
    };
    Ok(playing.conclude(findings).0)
}

/// `judge_text` is for a cell that holds a whole attempt.
pub(super) fn judge_trial(
    terms: Terms<'_>,
    trial: Trial<'_>,
    judge_text: impl FnOnce(&str) -> Result<Verdict, InputError>,
) -> Result<TrialVerdict, InputError> {
    let (has_start_row, (mut verdict, rows)) = match trial.whole_attempt()? {
        Some(text) => (false, (judge_text(text)?, Vec::new())),
        None => {
            let mut playing = Playing::new(terms);
            let findings =
                trial.play(terms.dialect(), &mut |row, played| playing.take(row, played))?;
            (playing.has_start_row, playing.conclude(findings))
        }
    };
    let doubts = trial.doubts(&rows, verdict.reached_goal_at, verdict.solved);
    verdict.doubtful |= !doubts.is_empty();
    verdict.warnings.extend(doubts.into_iter().map(Warning::of_doubt));
    let column = trial.times_of_unknown_unit().map(String::from);
    verdict.warnings.extend(column.map(|column| Warning::UnknownTimeUnit { column }));
    Ok(TrialVerdict {
        first_move_seconds: rows.first().and_then(|&row| trial.seconds(Some(row), has_start_row)),
        total_seconds: trial.seconds(None, has_start_row),
        assisted_moves: rows.iter().filter(|&&row| trial.is_assisted(row)).count() as u64,
        verdict,
        rows,
    })
}
