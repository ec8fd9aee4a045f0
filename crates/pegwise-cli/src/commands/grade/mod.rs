//! `hanoi grade`

mod output;

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use pegwise::{Log, Stop, StopReason};
use pegwise_formats::text::quote;
use pegwise_formats::{Failure, Status};
use pegwise_service::attempts::{Attempts, MetaColumns};
use pegwise_service::grading::{Detail, Graded};
use pegwise_service::parallel::RowThreads;
use pegwise_service::puzzle_set::PuzzleSet;
use pegwise_service::rows::Rows;
use pegwise_service::status::Tally;
use pegwise_service::summary::Summary;

use self::output::{Summing, Table};
use super::Ran;
use crate::console::Console;
use crate::options::{Logging, Posing, Proving, Reading, flag};

const EXAMPLES: &str = r#"Examples:
  hanoi grade attempts.jsonl                             a verdict for each row
  hanoi grade attempts.jsonl --zero-based --format csv   for a spreadsheet
  hanoi grade answers.jsonl --by meta.model --summary summary.csv --plot accuracy.svg
  hanoi grade log.csv --trial participant,trial          a verdict for each trial
  hanoi grade form.csv --puzzles sheet.jsonl             answers that name their puzzles

A row is a puzzle with a response. Flags supply what a row or a log leaves out:
  {"id": 1, "disks": 2, "response": "1 2\n1 3\n2 3"}

A row's searches stop after 30s unless --time-limit says otherwise."#;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
// Two positional lists cannot be told apart by clap, so DISKS is taken from the end of the files.
#[command(override_usage = "hanoi grade [OPTIONS] <FILE>... [DISKS]")]
#[command(mut_arg("disks", |disks| disks.long("disks").hide(true)))]
pub(crate) struct Grade {
    /// Attempts as JSON Lines or a JSON array, or a CSV log of people's moves or positions; - is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Join each answer to the puzzle with its id in these rows. A table may have a column for each
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
    /// How to write the verdicts
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Style,
    /// The columns that identify a trial of a log [default: participant, trial and the like]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    trial: Vec<String>,
    /// Also judge every solution that a response puts forward, thinking included
    #[arg(long)]
    candidates: bool,
    /// Write a row for each move in place of the verdicts, with a log's other columns
    #[arg(long, conflicts_with = "candidates")]
    each: bool,
    #[command(flatten)]
    summing: Summing,
    #[command(flatten)]
    posing: Posing,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    logging: Logging,
    #[command(flatten)]
    proving: Proving,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Style {
    /// JSON Lines
    #[default]
    Json,
    /// For a spreadsheet
    Csv,
}

impl Grade {
    pub fn run(mut self, console: &mut Console) -> Ran {
        self.take_disks()?;
        let mut defaults = self.logging.applied(self.posing.defaults(console)?);
        defaults.reading = self.reading.settle()?;
        let service = console.judge(&self.proving);
        let (threads, detail) = (RowThreads::new(console.limits.threads), self.detail());

        let read_set = |path: &PathBuf| {
            let rows = Rows::open(console.files.open(path)?, &service)?;
            PuzzleSet::new(defaults.clone(), &service).read(rows)
        };
        let puzzles = self.puzzles.as_ref().map(read_set).transpose()?;
        let is_several = self.files.len() > 1;
        let open = |path: &PathBuf| {
            let input = console.files.open(path)?;
            match Attempts::open(
                input,
                &self.trial,
                self.logging.time_unit,
                puzzles.as_ref(),
                &service,
            ) {
                Ok(attempts) if is_several => Ok(attempts.named(path)),
                Err(why) if is_several => {
                    Err(Failure::Invalid(format!("{path:?}: {}", why.message().worded(flag))))
                }
                opened => opened,
            }
        };
        let mut inputs: Vec<_> = self.files.iter().map(open).collect::<Result<_, _>>()?;
        if self.candidates && inputs.iter().any(|attempts| attempts.log().is_some()) {
            return Err(Failure::Invalid("--candidates is for JSON Lines responses".into()));
        }
        let files = self.summing.open(&console.files)?;
        let titles = (self.format == Style::Csv).then(|| output::titles(&inputs, detail));
        let (mut table, mut meta) = (None, MetaColumns::default());
        for (path, attempts) in self.files.iter().zip(&inputs).filter(|_| titles.is_some()) {
            meta.add_label_of(attempts);
            // A stream can be read only once.
            if attempts.log().is_none() && path != Path::new("-") && path.is_file() {
                meta.add_file(open(path)?)?;
            }
        }

        let (mut summary, mut tally) =
            (Summary::by(&self.summing.by, &console.budget), Tally::default());
        for (path, attempts) in self.files.iter().zip(&mut inputs) {
            let file = if is_several { format!(" of {path:?}") } else { String::new() };
            if let Some(warning) = attempts.log().and_then(Log::warning) {
                console.warn(
                    &if is_several { format!("{path:?}: {warning}") } else { warning }.into(),
                );
            }
            while !tally.has(Status::Interrupted)
                && let Some(mut batch) = attempts.next_batch()?
            {
                // A stream's header cannot wait for more than its first rows.
                if let (Some(titles), None) = (&titles, &table) {
                    batch.note_meta(&mut meta);
                    table = Some(Table::new(titles.clone(), std::mem::take(&mut meta))?);
                }
                while !tally.has(Status::Interrupted)
                    && let Some(graded) =
                        console.watching(|| batch.grade_some(&service, &threads, &defaults, detail))
                {
                    let counted = graded
                        .iter()
                        .take_while(|row| count(row, &file, &mut summary, &mut tally))
                        .count();
                    if let (Some(last), Err(Stop::Cancelled)) =
                        (graded.last(), console.budget.restarted().check())
                    {
                        tally.note(Status::Interrupted, || {
                            format!("cancelled after line {}", last.line())
                        });
                    }
                    match write(&graded[..counted], detail, table.as_mut(), &mut console.out) {
                        // Whoever reads the rows has had enough, but the files still need the rest.
                        Err(error)
                            if error.kind() == ErrorKind::BrokenPipe && !files.is_empty() => {}
                        written => written?,
                    }
                }
            }
        }
        if let (Some(titles), None) = (titles, &table) {
            table = Some(Table::new(titles, MetaColumns::default())?);
        }
        console.remark(&summary);
        summary.warnings().for_each(|warning| console.warn(&warning));
        if !summary.is_whole() {
            console.remark("The verdicts are whole, but the groups are too many to sum up. Try more --memory, or a coarser --by.");
        } else if !tally.has(Status::Interrupted) {
            files.write(&summary)?;
        }
        if let Some(table) = &mut table {
            table.flush()?;
            if let Some(path) = &table.unspread {
                console.remark(format_args!(
                    "warning: {} has no column of its own; a file's first 256 fields get columns, \
                     and a stream's only if its first rows have them",
                    quote(path)
                ));
            }
        }
        let status = console.conclude(&tally);
        Ok(if summary.is_whole() { status } else { status.max(Status::OutOfMemory) })
    }

    /// A number at the end of the files is the number of disks, unless it is one of several files.
    fn take_disks(&mut self) -> Result<(), Failure> {
        if let [_, .., last] = &self.files[..]
            && let Some(disks) = last.to_str().and_then(|text| text.parse().ok())
            && (self.files.len() == 2 || !last.is_file())
        {
            self.posing.disks = Some(disks);
            self.files.pop();
        }
        let mut all = self.files.iter().chain(&self.puzzles);
        if all.clone().filter(|path| *path == Path::new("-")).count() > 1 {
            return Err(Failure::Invalid("stdin can be only one of the files".into()));
        }
        all.try_for_each(|path| self.posing.check_leaves_free(path))
    }

    fn detail(&self) -> Detail {
        match (self.candidates, self.each) {
            (true, _) => Detail::Candidates,
            (_, true) => Detail::Moves,
            _ => Detail::Verdict,
        }
    }
}

/// Counts a row, unless its searches were cancelled.
fn count(row: &Graded<'_>, file: &str, summary: &mut Summary, tally: &mut Tally) -> bool {
    match row.outcome() {
        Ok((_, verdict)) if verdict.stop_reason == Some(StopReason::Cancelled) => {
            tally.note(Status::Interrupted, || format!("cancelled at line {}", row.line()));
            return false;
        }
        Ok(_) => {}
        Err(why) => tally.note(why.status(), || match row.worded(why) {
            // A log's messages name the very line at fault.
            message if message.starts_with("line ") => {
                message.replacen(':', &format!("{file}:"), 1)
            }
            message => format!("line {}{file}: {message}", row.line()),
        }),
    }
    tally.note_keys(row.row());
    summary.add(row);
    true
}

fn write(
    rows: &[Graded<'_>],
    detail: Detail,
    table: Option<&mut Table>,
    out: &mut impl Write,
) -> io::Result<()> {
    if let Some(table) = table {
        rows.iter().try_for_each(|row| table.write(row, detail))?;
        return table.flush();
    }
    rows.iter().try_for_each(|row| row.write(out))?;
    out.flush()
}
