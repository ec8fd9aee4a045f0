//! Judging one attempt that may be a log, with a puzzle and columns of its own.

use pegwise::{
    InputError, Log, LogReader, Message, Puzzle, PuzzleBuilder, Setting, TimeUnit, Trial, Verdict,
    Verifier, message,
};
use pegwise_formats::logs;
use pegwise_formats::record::Label;
use pegwise_formats::verdicts::{self, MOVE_FIELDS, MoveReply, TrialFields, VerdictReply};

/// A trial, with the log that it is in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoggedTrial<'l> {
    pub log: &'l Log,
    pub trial: Trial<'l>,
}

impl<'l> LoggedTrial<'l> {
    pub fn judge(self, verifier: &Verifier<'_>) -> Result<Judged<'l>, InputError> {
        let judged = verifier.trial(self.trial)?;
        Ok(Judged {
            fields: TrialFields::of(&judged, self.log),
            verdict: judged.verdict,
            logged: Some((self.trial, judged.rows)),
            other_names: other_names(self.log),
        })
    }
}

/// What a log's other columns are called beside the fields of a move.
pub fn other_names(log: &Log) -> Vec<String> {
    logs::field_names(log.other_titles(), &MOVE_FIELDS)
}

/// A verdict, with what a log adds to it.
#[derive(Debug)]
pub struct Judged<'l> {
    /// The verdict.
    pub verdict: Verdict,
    /// The names of the [`other_columns`](Self::other_columns).
    pub other_names: Vec<String>,
    fields: TrialFields,
    /// The trial, and its row for each move.
    logged: Option<(Trial<'l>, Vec<usize>)>,
}

impl From<Verdict> for Judged<'_> {
    fn from(verdict: Verdict) -> Self {
        Self { verdict, other_names: Vec::new(), fields: TrialFields::default(), logged: None }
    }
}

impl Judged<'_> {
    /// The verdict's reply, with the trial's times.
    pub fn reply(&self, name: impl Fn(Setting) -> Option<String> + Copy) -> VerdictReply {
        let mut reply = verdicts::verdict(&self.verdict, name);
        reply.trial = self.fields;
        reply
    }

    /// What else the log has in the row of this move.
    pub fn other_columns(&self, played: &MoveReply) -> Vec<Label> {
        let Some((trial, rows)) = &self.logged else { return Vec::new() };
        // A whole attempt in one cell has only the first row.
        let row = rows.get(played.index()).copied().unwrap_or(0);
        logs::labels(&self.other_names, trial.other_cells(row))
    }
}

/// One attempt, held whole.
#[derive(Debug)]
pub struct Submission {
    text: String,
    has_states: bool,
    /// It has one trial at most.
    log: Option<Log>,
}

impl Submission {
    /// A text with moves, or with positions if it `has_states`. A log of several trials is refused.
    pub fn new(
        text: String,
        has_states: bool,
        time_unit: Option<TimeUnit>,
    ) -> Result<Self, InputError> {
        let reader = LogReader::new().positions(has_states).time_unit(time_unit);
        let names_trials = |head: Log| head.identifiers().next().is_some();
        let log = match reader.read(&text) {
            // What only looks like a log is still a text with moves in it.
            Err(_) if !has_states && !reader.head(&text).is_some_and(names_trials) => None,
            log => log?.filter(|log| has_states || log.is_evident()),
        };
        log.as_ref().map(Log::only_trial).transpose()?;
        Ok(Self { text, has_states, log })
    }

    /// A text that is known to be no log of moves.
    pub fn of_text(text: String) -> Self {
        Self { text, has_states: false, log: None }
    }

    /// Whether a text of moves that begins this way may be a log. Any other can be streamed.
    pub fn may_be_log(head: &str) -> bool {
        LogReader::new().head(head).is_some_and(|log| log.other_titles().next().is_some())
    }

    /// Which of a log's rows were passed over, if any were.
    pub fn warning(&self) -> Option<Message> {
        self.log.as_ref()?.warning().map(Into::into)
    }

    fn trial(&self) -> Option<LoggedTrial<'_>> {
        let log = self.log.as_ref()?;
        Some(LoggedTrial { log, trial: log.trials().next()? })
    }

    /// The puzzle that `flags` pose, completed by the log's columns, and a warning if the two
    /// disagree.
    pub fn puzzle(&self, flags: &PuzzleBuilder) -> Result<(Puzzle, Option<Message>), InputError> {
        let Some(LoggedTrial { trial, .. }) = self.trial() else {
            return Ok((flags.build()?, None));
        };
        match trial.completing(flags) {
            Ok(puzzle) => {
                let differs = trial.puzzle(flags).is_ok_and(|logged| logged != puzzle);
                let warning =
                    "the log's columns pose another puzzle; the one that was given is used";
                Ok((puzzle, differs.then(|| warning.into())))
            }
            Err(error) => match flags.build() {
                Ok(puzzle) if trial.puzzle(flags).is_err() => {
                    let why = error.message().clone();
                    Ok((puzzle, Some(message!["the log's own puzzle was passed over (", why, ")"])))
                }
                _ => Err(error),
            },
        }
    }

    /// Its verdict.
    pub fn judge(&self, verifier: &Verifier<'_>) -> Result<Judged<'_>, InputError> {
        match self.trial() {
            Some(trial) => trial.judge(verifier),
            None if self.has_states => verifier.states(&self.text).map(Into::into),
            None => verifier.text(&self.text).map(Into::into),
        }
    }
}

#[test]
fn what_solve_writes_is_streamed() {
    for head in
        ["disk,from,to\n1,1,3\n", "moves = [[1, 1, 3], [2, 1, 2]", "1.  Move disk 1 from A to C"]
    {
        assert!(!Submission::may_be_log(head), "{head}");
    }
    assert!(Submission::may_be_log("user,from,to\n"));
}
