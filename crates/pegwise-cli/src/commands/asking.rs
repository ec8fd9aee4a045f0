//! One puzzle or many: what the commands that ask a question of a puzzle share.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use pegwise::Puzzle;
use pegwise_formats::rows::{Defaults, Reading, Row};
use pegwise_formats::text::counted;
use pegwise_formats::{Failure, Status};
use pegwise_service::Service;
use pegwise_service::puzzles::at_each_size;
use pegwise_service::questions::Question;
use pegwise_service::rows::Rows;
use pegwise_service::status::Tally;

use super::Ran;
use crate::console::Console;
use crate::dividing::{Dividing, Part};
use crate::options::{Format, Posing, Sizes, Solving, flag};

/// The flags that serve one puzzle only.
const FOR_ONE: [&str; 4] = ["trace", "checkpoint", "hosts", "processes"];
/// What a comparison has come to if it fails.
const UNANSWERED: &str = "no method answered";

#[derive(Args)]
pub(super) struct Asking {
    /// Take the puzzles from rows of JSON. Flags supply what a row leaves out; - is stdin
    #[arg(long, value_name = "FILE", help_heading = "Puzzle")]
    pub batch: Option<PathBuf>,
    #[command(flatten)]
    pub posing: Posing<Sizes>,
}

/// A row, and its line or else its number of disks.
type Placed = (u64, Row);

impl Asking {
    pub fn is_many(&self) -> bool {
        self.batch.is_some() || self.range().is_some()
    }

    /// Joins any cluster. With many puzzles its flags are left for [`answer`](Self::answer) to refuse.
    pub fn join(&self, dividing: &Dividing, console: &mut Console) -> Result<Part, Failure> {
        if self.is_many() { Ok(Part::default()) } else { dividing.join(console) }
    }

    fn range(&self) -> Option<&Sizes> {
        self.posing.disks.as_ref().filter(|sizes| sizes.is_range)
    }

    /// Has `one` answer the puzzle, or each size under a label. A batch, and a range in JSON, get a
    /// row for each puzzle instead.
    pub fn answer(
        &self,
        question: Question,
        solving: &Solving,
        console: &mut Console,
        mut one: impl FnMut(&Puzzle, &mut Console) -> Ran,
    ) -> Ran {
        if !self.is_many() {
            return one(&self.posing.puzzle(console)?, console);
        }
        let has_rows = self.batch.is_some() || console.format == Format::Json;
        console.format = Format::Text;
        self.check_flags(has_rows, console)?;
        let (service, mut tally) = (solving.service(console).speaking(flag), Tally::default());
        let mut rows = self.rows(Reading::default(), &service, console)?;
        while !tally.has(Status::Interrupted)
            && let Some((place, row)) = rows.next().transpose()?
        {
            let whence = |complaint: &str| match self.batch {
                Some(_) => format!("line {place}: {complaint}"),
                None => format!("with {}: {complaint}", counted(place, "disk")),
            };
            if has_rows {
                let (line, has_stats) =
                    (self.batch.as_ref().and(Some(place)), solving.searching.measuring.stats);
                let answered = console.watching(|| service.ask(&question, &row, line, has_stats));
                tally.note_keys(&row);
                tally.unproved += u64::from(answered.is_unproved);
                tally.note(answered.status, || {
                    whence(answered.complaint.as_deref().unwrap_or(UNANSWERED))
                });
                if console.is_interrupted() {
                    tally.note(Status::Interrupted, || whence("cancelled"));
                }
                if !tally.has(Status::Interrupted) {
                    answered.record(&row).write(&mut console.out)?;
                }
            } else {
                console.label(format!("{place} "))?;
                match row.puzzle.and_then(|puzzle| one(&puzzle, console)) {
                    Err(failure @ Failure::Output(_)) => return Err(failure),
                    Err(why) if why.status() == Status::Unreachable => {
                        console.line("unreachable")?
                    }
                    Err(why) => tally.note(why.status(), || whence(&why.message().worded(flag))),
                    Ok(status) => tally.note(status, || whence(UNANSWERED)),
                }
                console
                    .take_stats()
                    .inspect(|stats| console.remark(format_args!("{place} {stats}")));
            }
            // A program that feeds rows one at a time waits for each answer.
            if rows.is_drained() {
                console.out.flush()?;
            }
        }
        console.out.flush()?;
        Ok(console.conclude(&tally))
    }

    fn check_flags(&self, has_rows: bool, console: &Console) -> Result<(), Failure> {
        let mut unfit = FOR_ONE.into_iter().chain(has_rows.then_some("explain"));
        match unfit.find(|flag| console.adviser.is_given(flag)) {
            Some(flag) => Err(Failure::Invalid(format!("--{flag} is for one puzzle at a time"))),
            None => Ok(()),
        }
    }

    /// The rows of the batch, or one for each size.
    pub fn rows<'s>(
        &self,
        reading: Reading,
        service: &'s Service,
        console: &Console,
    ) -> Result<Puzzles<'s>, Failure> {
        if let Some(path) = &self.batch {
            if self.range().is_some() {
                return Err(Failure::Invalid("give a range of disks or --batch, not both".into()));
            }
            self.posing.check_leaves_free(path)?;
            let defaults = Defaults { reading, ..self.posing.defaults(console)? }.into();
            return Ok(Puzzles::Batch(Rows::open(console.files.open(path)?, service)?, defaults));
        }
        let builder = self.posing.defaults(console)?.builder;
        let puzzles: Box<dyn Iterator<Item = _>> = match &self.posing.disks {
            Some(sizes) => Box::new(at_each_size(builder, sizes.all.clone())?),
            None => Box::new([Ok(builder.build()?)].into_iter()),
        };
        Ok(Puzzles::Sizes(puzzles, reading))
    }
}

pub(super) enum Puzzles<'s> {
    Batch(Rows<'s>, Box<Defaults>),
    Sizes(Box<dyn Iterator<Item = Result<Puzzle, Failure>>>, Reading),
}

impl Puzzles<'_> {
    fn is_drained(&self) -> bool {
        !matches!(self, Self::Batch(rows, _) if !rows.is_drained())
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Result<Placed, Failure>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(match self {
            Self::Sizes(puzzles, reading) => puzzles.next()?.map(|puzzle| {
                (puzzle.disks() as u64, Row { reading: reading.clone(), ..Row::posing(Ok(puzzle)) })
            }),
            Self::Batch(rows, defaults) => rows.read().transpose()?.map(|(line, text)| {
                (line, text.map_or_else(Row::invalid, |text| Row::read(&text, defaults)))
            }),
        })
    }
}
