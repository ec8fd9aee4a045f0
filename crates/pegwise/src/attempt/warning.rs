//! What a person should know before trusting a verdict.

use std::fmt;
use std::ops::RangeInclusive;

use pegwise_model::{Message, Setting, message};
use pegwise_reading::{Doubt, Findings};
use pegwise_search::Stop;

/// A doubt about the reading, or the cause of a missing figure. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// A peg 0 appears, though pegs count from 1.
    PegZero,
    /// This tag is never closed, so it was taken as ordinary text.
    UnclosedTag(&'static str),
    /// A quoted cell of a table is never closed, so the text after it was taken to be in it.
    UnclosedQuote,
    /// The text holds no moves.
    NoMoves,
    /// Some lines look like moves, but could not be read as any.
    #[non_exhaustive]
    Skipped {
        /// How many.
        lines: u64,
        /// The first of them.
        first: u64,
    },
    /// What looks like a whole list of moves could not be read.
    #[non_exhaustive]
    UnreadList {
        /// Where it begins.
        line: u64,
    },
    /// It was a guess whether some moves belong to the answer.
    #[non_exhaustive]
    Guessed {
        /// Where they are.
        line: u64,
    },
    /// The text has different moves that may as well be its answer.
    #[non_exhaustive]
    Rival {
        /// Where they begin.
        line: u64,
    },
    /// Moves in a plan, a remark, a restatement or another attempt were not judged.
    #[non_exhaustive]
    PassedOver {
        /// The first and last line of a few places that hold them all.
        lines: Vec<RangeInclusive<u64>>,
    },
    /// Some disks have names that were not given, so their moves were judged by their pegs alone.
    UnknownDisks,
    /// The pegs seem to have other names, or other numbers.
    UnknownPegs,
    /// The first moves are illegal as read, but legal with the disks numbered another way.
    DiskNumbers,
    /// The moves are illegal as read, but legal with their parts in another order.
    PartOrder,
    /// The text shows positions, which may be its answer.
    #[non_exhaustive]
    Positions {
        /// Where they begin.
        line: u64,
    },
    /// Rows of a log were taken as one trial, though they spell its identifier in two letter cases.
    #[non_exhaustive]
    MergedNames {
        /// The two spellings.
        names: [String; 2],
        /// The first line with the second.
        line: u64,
    },
    /// A log's column that could identify trials has a new value in each row.
    #[non_exhaustive]
    NumberedRows {
        /// That column's title.
        column: String,
    },
    /// A log's times have no stated unit and no certain one, so they were not used.
    #[non_exhaustive]
    UnknownTimeUnit {
        /// Their column's title.
        column: String,
    },
    /// A log repeats the position before this many times. No move was counted for those.
    Repeats(u64),
    /// A log is illegal as read, but would be legal with its disks in the other order.
    DiskOrder,
    /// A log's trial goes on past its goal, just where a column changes its value.
    #[non_exhaustive]
    HiddenTrial {
        /// That column's title.
        column: String,
        /// The line where it changes.
        line: u64,
    },
    /// The steps of a log's trial leave one out.
    #[non_exhaustive]
    MissingStep {
        /// The first that is missing.
        step: u64,
        /// The line that follows the gap.
        line: u64,
    },
    /// The goal cannot be reached from where the legal moves end.
    DeadEnd,
    /// A figure is missing because its search met this limit.
    BeyondBudget(Stop),
}

impl Warning {
    pub(super) fn of_reading(findings: &Findings) -> Vec<Self> {
        let mut warnings = Vec::from_iter(findings.doubts.iter().cloned().map(Self::of_doubt));
        let lines = findings.passed_over.clone();
        warnings.extend((!lines.is_empty()).then_some(Self::PassedOver { lines }));
        warnings.extend(findings.has_unknown_disks.then_some(Self::UnknownDisks));
        warnings.extend(findings.unclosed_tags.iter().copied().map(Self::UnclosedTag));
        warnings.extend((findings.repeats > 0).then_some(Self::Repeats(findings.repeats)));
        warnings
    }

    pub(super) fn of_doubt(doubt: Doubt) -> Self {
        match doubt {
            Doubt::Guessed(line) => Self::Guessed { line },
            Doubt::Rival(line) => Self::Rival { line },
            Doubt::Skipped { lines, first } => Self::Skipped { lines, first },
            Doubt::UnreadList(line) => Self::UnreadList { line },
            Doubt::Positions(line) => Self::Positions { line },
            Doubt::OpenQuote => Self::UnclosedQuote,
            Doubt::PegNames => Self::UnknownPegs,
            Doubt::DiskNumbers => Self::DiskNumbers,
            Doubt::PartOrder => Self::PartOrder,
            Doubt::DiskOrder => Self::DiskOrder,
            Doubt::HiddenTrial(column, line) => Self::HiddenTrial { column, line },
            Doubt::MissingStep { step, line } => Self::MissingStep { step, line },
            Doubt::MergedNames(names, line) => Self::MergedNames { names, line },
            Doubt::NumberedRows(column) => Self::NumberedRows { column },
        }
    }

    /// Whether it makes a verdict [doubtful](crate::Verdict::doubtful).
    pub fn is_doubt(&self) -> bool {
        matches!(
            self,
            Self::PegZero
                | Self::UnclosedQuote
                | Self::Skipped { .. }
                | Self::DiskOrder
                | Self::HiddenTrial { .. }
                | Self::UnreadList { .. }
                | Self::Guessed { .. }
                | Self::Rival { .. }
                | Self::UnknownPegs
                | Self::DiskNumbers
                | Self::PartOrder
                | Self::Positions { .. }
                | Self::MergedNames { .. }
                | Self::NumberedRows { .. }
                | Self::MissingStep { .. }
        )
    }

    /// What it says, for a front end to [word](Message::worded).
    pub fn message(&self) -> Message {
        let give = |setting| message!["give ", setting];
        match self {
            Self::PegZero => message!["peg 0 appears, but pegs count from 1"]
                .advising(message!["did you mean ", Setting::ZERO_BASED, "?"]),
            Self::UnclosedTag(tag) => format!("{tag} is never closed, so it is ordinary text").into(),
            Self::UnclosedQuote => "a quoted cell is never closed, and hides the rest".into(),
            Self::NoMoves => "no moves were found in the text".into(),
            Self::Skipped { lines: 1, first } => {
                format!("line {first} was skipped: it may be a move, but could not be read").into()
            }
            Self::Skipped { lines, first } => format!(
                "{lines} lines were skipped, from line {first}: they may be moves, but could not be read"
            ).into(),
            Self::UnreadList { line } => {
                message![format!("a list from line {line} could not be read")].advising(message![
                    "if its pegs or disks have names, give ", Setting::PEG_NAMES, " or ", Setting::DISK_NAMES,
                ])
            }
            Self::Guessed { line } => {
                format!("it is unclear which moves belong to the answer, from line {line}").into()
            }
            Self::Rival { line } => {
                format!("the moves from line {line} differ, and may be the answer that was meant").into()
            }
            Self::PassedOver { lines } => passed_over(lines).into(),
            Self::UnknownDisks => message!["disks with unknown names were judged by their pegs alone"]
                .advising(give(Setting::DISK_NAMES)),
            Self::UnknownPegs => message!["the pegs seem to have other names than A, B, C"]
                .advising(give(Setting::PEG_NAMES)),
            Self::DiskNumbers => message!["the disks seem not to be numbered from 1 for the smallest"]
                .advising(give(Setting::DISK_NAMES)),
            Self::PartOrder => "the moves fit the puzzle only if their parts mean something else; write each as \
                 the disk, the peg that it leaves and the peg that it reaches".into(),
            Self::Positions { line } => {
                message![format!("the text shows positions from line {line}, which may be its answer")]
                    .advising(message!["to judge them, give ", Setting::new("states")])
            }
            Self::MergedNames { names: [first, second], line } => format!(
                "{first:?} and {second:?}, from line {line}, were taken to be the same; if they are not, rename one"
            ).into(),
            Self::NumberedRows { column } => {
                message![format!("{column:?} changes in every row, so it was taken to number the moves")]
                    .advising(message!["if each row is a trial, grade the log and name that column in ", Setting::TRIAL])
            }
            Self::UnknownTimeUnit { column } => {
                message![format!("the times in {column:?} have no certain unit, so they were not used")]
                    .advising(message!["end its title in a unit such as _s or _ms, or give ", Setting::new("time_unit")])
            }
            Self::Repeats(1) => "a repeated position was not counted as a move".into(),
            Self::Repeats(rows) => format!("{rows} repeated positions were not counted as moves").into(),
            Self::DiskOrder => message![
                "the log is legal with its disks in the other order; a run such as 113 has the \
                 largest disk first unless ", Setting::new("smallest_first"), " is given, and 3,1,1 the \
                 smallest unless ", Setting::LARGEST_FIRST, " is",
            ],
            Self::HiddenTrial { column, line } => {
                message![format!("{column:?} changes on line {line}, just after the goal is reached")]
                    .advising(message![
                        "if a new trial begins there, grade the log and name that column in ", Setting::TRIAL,
                    ])
            }
            Self::MissingStep { step, line } => {
                format!("this trial has no step {step} before line {line}; a row may be lost").into()
            }
            Self::DeadEnd => "the goal cannot be reached after these moves".into(),
            Self::BeyondBudget(stop) => format!("a search was {stop}, so some figures are missing").into(),
        }
    }
}

fn passed_over(lines: &[RangeInclusive<u64>]) -> String {
    let place = |lines: &RangeInclusive<u64>| match lines.clone().into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    };
    let noun = if matches!(lines, [only] if only.start() == only.end()) { "line" } else { "lines" };
    let places = lines.iter().map(place).collect::<Vec<_>>().join(", ");
    format!("other moves were passed over, on {noun} {places}")
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}
