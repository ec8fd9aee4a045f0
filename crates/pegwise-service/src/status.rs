//! How a command ends: its exit status, and what a batch says of the rows that failed.

use pegwise_formats::Status;
use pegwise_formats::rows::Row;
use pegwise_formats::text::{counted, quote};

/// More keys than this that are no fields go unnamed.
const MOST_KEYS_NAMED: usize = 20;

/// The exit status of a command that ended this way.
pub fn exit_code(status: Status) -> u8 {
    match status {
        Status::Answered => 0,
        Status::Unreachable => 1,
        Status::Invalid => 2,
        Status::OutOfTime | Status::OutOfMemory => 3,
        Status::Interrupted => 130,
    }
}

/// The rows of a batch that were not plainly answered.
#[derive(Debug, Default)]
pub struct Tally {
    /// How many answers are not proved optimal.
    pub unproved: u64,
    /// For each kind of failure, how many there were and the first one's message.
    failures: Vec<(Status, u64, String)>,
    /// The keys that were passed through though they are no fields.
    keys: Vec<String>,
}

impl Tally {
    /// Counts a row, if it failed.
    pub fn note(&mut self, status: Status, message: impl FnOnce() -> String) {
        match self.failures.iter_mut().find(|(kind, ..)| *kind == status) {
            Some((_, rows, _)) => *rows += 1,
            // "Unreachable" is an answer.
            None if status <= Status::Unreachable => {}
            None => self.failures.push((status, 1, message())),
        }
    }

    /// Notes the keys of a row that are no fields.
    pub fn note_keys(&mut self, row: &Row) {
        for (key, _) in row.passed.iter().filter(|(key, _)| key != "meta" && key != "file") {
            if self.keys.len() < MOST_KEYS_NAMED && !self.keys.contains(key) {
                self.keys.push(key.clone());
            }
        }
    }

    /// Whether any row failed this way.
    pub fn has(&self, status: Status) -> bool {
        self.failures.iter().any(|(kind, ..)| *kind == status)
    }

    /// How the whole batch ended.
    pub fn status(&self) -> Status {
        self.failures.iter().map(|(status, ..)| *status).max().unwrap_or(Status::Answered)
    }

    /// A sentence for each kind of row that was counted.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let unproved = (self.unproved > 0).then(|| {
            format!("{} presumed or bounded, not proved optimal", counted(self.unproved, "row"))
        });
        let keys = Vec::from_iter(self.keys.iter().map(|key| quote(key))).join(", ");
        let keys = (!keys.is_empty()).then(|| format!("passed through as your own data: {keys}"));
        keys.into_iter().chain(unproved).chain(self.failures.iter().map(|(status, rows, first)| {
            let (rows, kind) = (counted(rows, "row"), status.name().replace('_', " "));
            match status {
                Status::Interrupted => first.clone(),
                _ => format!("{rows} {kind}; the first is {first}"),
            }
        }))
    }
}
