//! Grading rows of attempts, and the trials of logs.

use std::io::{self, Write};

use pegwise::{Log, Puzzle, Setting, StopReason, Trial, Verdict, Verifier, Vocabulary};
use pegwise_formats::graded::{self, GradedReply};
use pegwise_formats::raw::Raw;
use pegwise_formats::record::{Label, Record};
use pegwise_formats::rows::{self, Defaults, Row};
use pegwise_formats::verdicts::{self, CandidateReply, MoveReply, TrialFields};
use pegwise_formats::{Failure, json, logs};
use serde::Serialize;

use crate::holding::Holding;
use crate::service::Service;
use crate::verifying::{Judged, LoggedTrial};

/// What the verdict on a candidate takes, with its warnings and its place in a growing list.
const BYTES_PER_CANDIDATE: usize = 2048;

/// What is wanted beside each verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// Nothing.
    #[default]
    Verdict,
    /// A verdict for every solution that a response puts forward.
    Candidates,
    /// The distance left after each move.
    Moves,
}

/// Something to grade.
#[derive(Debug)]
pub struct Attempt<'l> {
    /// The line of the input that it begins on.
    line: u64,
    row: Row,
    /// In place of the row's response.
    trial: Option<LoggedTrial<'l>>,
}

impl<'l> Attempt<'l> {
    /// The row on this `line`.
    pub fn of_row(row: Row, line: u64) -> Self {
        Self { line, row, trial: None }
    }

    /// A trial of `log`, labelled with its identifying columns.
    pub fn of_trial(log: &'l Log, trial: Trial<'l>, defaults: Result<&Defaults, Failure>) -> Self {
        let row = Row {
            labels: logs::identifiers(&identifier_names(log), log, trial),
            reading: defaults.as_ref().map(|it| it.reading.clone()).unwrap_or_default(),
            ..Row::posing(defaults.and_then(|defaults| Ok(trial.puzzle(&defaults.builder)?)))
        };
        Self { line: trial.line(), row, trial: Some(LoggedTrial { log, trial }) }
    }

    /// The same, with this passed through as well.
    #[must_use]
    pub fn labelled(mut self, label: Option<Label>) -> Self {
        self.row.passed.extend(label);
        self
    }

    /// What its reply calls a setting. A log is no place to put one.
    fn vocabulary(&self, front_end: Vocabulary) -> impl Fn(Setting) -> Option<String> + Copy {
        move |setting| match self.trial {
            Some(_) => front_end(setting),
            None => rows::vocabulary(front_end)(setting),
        }
    }
}

/// What a log's identifying columns are called beside a verdict.
pub fn identifier_names(log: &Log) -> Vec<String> {
    // A log's own `id` stands where that of a row would.
    let ours = graded::COLUMNS[1..].iter().chain(&graded::NESTED_FIELDS).copied();
    logs::field_names(log.identifiers(), &Vec::from_iter(ours.chain(TrialFields::names(log))))
}

/// An attempt with its verdict.
pub struct Graded<'l> {
    attempt: Attempt<'l>,
    detail: Detail,
    service: &'l Service,
    /// Present whenever the row has a puzzle.
    findings: Option<Findings<'l>>,
}

struct Findings<'l> {
    judged: Judged<'l>,
    candidates: Vec<CandidateReply>,
    /// The memory of the candidates.
    _holding: Holding<'l>,
}

impl Service {
    /// Judges the attempt.
    pub fn grade<'l>(&'l self, mut attempt: Attempt<'l>, detail: Detail) -> Graded<'l> {
        let puzzle = attempt.row.puzzle.as_ref().ok();
        let findings = puzzle.map(|puzzle| self.examine(puzzle, &attempt, detail));
        let findings =
            findings.and_then(|found| found.map_err(|why| attempt.row.puzzle = Err(why)).ok());
        Graded { attempt, detail, service: self, findings }
    }

    /// Tries again if a search lacked memory, which other rows or their tables may have held.
    pub fn retry_alone<'l>(&'l self, graded: Graded<'l>) -> Graded<'l> {
        let reason = graded.outcome().ok().and_then(|(_, verdict)| verdict.stop_reason);
        if !matches!(reason, Some(StopReason::MemoryLimit | StopReason::Hopeless { .. })) {
            return graded;
        }
        self.free_tables();
        self.grade(graded.attempt, graded.detail)
    }

    fn examine<'l>(
        &'l self,
        puzzle: &Puzzle,
        attempt @ Attempt { row, trial, .. }: &Attempt<'l>,
        detail: Detail,
    ) -> Result<Findings<'l>, Failure> {
        let oracle = self.oracle(puzzle);
        let verifier = Verifier::new(puzzle, &oracle)?.keep_moves(detail == Detail::Moves);
        let verifier = row.reading.applied(verifier)?;
        let judged = match (trial, &row.response) {
            (Some(trial), _) => trial.judge(&verifier)?,
            (None, Some(response)) => verifier.text(response)?.into(),
            (None, None) => {
                let message = r#"there is no response; add the attempt as "response": "…""#;
                return Err(Failure::Invalid(message.into()));
            }
        };
        let (mut candidates, mut holding) = (Vec::new(), Holding::before_tables_of(self));
        if let (Detail::Candidates, Some(text)) = (detail, &row.response) {
            let all = verifier.candidates(text)?;
            let all =
                all.take_while(|found| found.verdict.stop_reason != Some(StopReason::Cancelled));
            for (number, found) in (1..).zip(all) {
                holding.add(BYTES_PER_CANDIDATE)?;
                candidates.push(verdicts::candidate(
                    number,
                    &found,
                    text,
                    attempt.vocabulary(self.vocabulary),
                ));
            }
        }
        Ok(Findings { judged, candidates, _holding: holding })
    }
}

impl Graded<'_> {
    /// The line of the input that it begins on.
    pub fn line(&self) -> u64 {
        self.attempt.line
    }

    /// About how much memory it holds beside its text.
    pub(crate) fn bytes(&self) -> usize {
        self.findings().map_or(0, |(puzzle, Findings { judged, candidates, .. })| {
            let costs = if puzzle.rules().has_unit_costs() { 0 } else { 8 * puzzle.pegs().pow(2) };
            let moves = size_of_val(&judged.verdict.moves[..]);
            4 * puzzle.disks() + costs + moves + candidates.len() * BYTES_PER_CANDIDATE
        })
    }

    /// The row as it was read.
    pub fn row(&self) -> &Row {
        &self.attempt.row
    }

    /// The puzzle and its verdict, or why the row is invalid.
    pub fn outcome(&self) -> Result<(&Puzzle, &Verdict), &Failure> {
        self.findings().map(|(puzzle, findings)| (puzzle, &findings.judged.verdict))
    }

    /// Whether a limit or a filter ended the response before it had solved the puzzle.
    pub fn is_cut_off(&self) -> bool {
        self.attempt.row.was_stopped && self.outcome().is_ok_and(|(_, verdict)| !verdict.solved)
    }

    fn findings(&self) -> Result<(&Puzzle, &Findings<'_>), &Failure> {
        let puzzle = self.attempt.row.puzzle.as_ref()?;
        Ok((puzzle, self.findings.as_ref().expect("every puzzle is judged")))
    }

    /// A failure in the terms of this row.
    pub fn worded(&self, failure: &Failure) -> String {
        failure.message().worded(self.attempt.vocabulary(self.service.vocabulary))
    }

    /// The output row.
    pub fn reply(&self) -> Record<'_, impl Serialize> {
        self.attempt.row.reply(match self.findings() {
            Ok((_, Findings { judged, candidates, .. })) => GradedReply::Judged {
                verdict: judged.reply(self.attempt.vocabulary(self.service.vocabulary)).into(),
                cut_off: self.is_cut_off(),
                candidates: (self.detail == Detail::Candidates).then_some(candidates),
            },
            Err(why) => GradedReply::Invalid {
                status: why.status(),
                message: self.worded(why),
                line: self.line(),
            },
        })
    }

    /// Writes that as a line of JSON or, if they were asked for, a line for each move.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match self.detail {
            Detail::Moves if self.outcome().is_ok() => self.each_move(|record| record.write(out)),
            _ => self.reply().write(out),
        }
    }

    /// Hands `take` a row for each move, with the row's `id` and `meta` or the log's other columns.
    /// The distances are found as the rows are taken, since all of them might not fit in memory.
    pub fn each_move<E>(
        &self,
        mut take: impl FnMut(Record<'_, MoveReply>) -> Result<(), E>,
    ) -> Result<(), E> {
        let Ok((puzzle, Findings { judged, .. })) = self.findings() else { return Ok(()) };
        let oracle = self.service.oracle(puzzle);
        let verifier = Verifier::new(puzzle, &oracle).expect("the oracle is the puzzle's own");
        let reviews = verifier.review(&judged.verdict);
        let mut moves = verdicts::each_move(&judged.verdict, reviews, puzzle, &oracle);
        let Attempt { row, trial, .. } = &self.attempt;
        moves.try_for_each(|reply| match trial {
            Some(_) => {
                let after = &[judged.other_columns(&reply), row.passed.clone()].concat();
                take(Record { before: &[], after, reply })
            }
            None => take(Record { before: &row.labels, reply, after: &row.passed }),
        })
    }

    /// The value of a log's column, a field of `meta`, the puzzle or the reply, in that order.
    pub fn field(&self, name: &str) -> Option<Raw> {
        let named = |fields: Vec<Label>, name: &str| {
            fields
                .into_iter()
                .find(|(own, _)| own.eq_ignore_ascii_case(name))
                .map(|(_, value)| value)
        };
        let Attempt { row, trial, .. } = &self.attempt;
        let logged = || {
            let LoggedTrial { log, trial } = (*trial)?;
            let mut cells = log
                .identifiers()
                .zip(trial.labels())
                .chain(log.other_titles().zip(trial.other_cells(0)));
            cells
                .find(|(title, _)| title.eq_ignore_ascii_case(name))
                .map(|(_, cell)| logs::value(cell))
        };
        let in_meta = || {
            let spread = graded::spread(&row.passed);
            let mut prefixes = ["", "meta.", "row_"].into_iter();
            prefixes.find_map(|prefix| named(spread.clone(), &format!("{prefix}{name}")))
        };
        let in_puzzle = || {
            let name = name.strip_prefix("puzzle.").unwrap_or(name);
            let value =
                json::fields(&json::puzzle_in_row(row.puzzle.as_ref().ok()?)).swap_remove(name);
            value.or((name == "rules").then(|| "classic".into())).map(Raw::from)
        };
        let in_reply = || self.reply().fields().swap_remove(name).map(Raw::from);
        logged().or_else(in_meta).or_else(in_puzzle).or_else(in_reply)
    }
}
