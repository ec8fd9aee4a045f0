//! `hanoi grade`

mod output;

use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use pegwise::{Stop, StopReason};
use pegwise_formats::text::quote;
use pegwise_formats::{Failure, Status};
use pegwise_service::attempts::{Attempts, MetaColumns};
use pegwise_service::grading::{Detail, Graded};
use pegwise_service::parallel::RowThreads;
use pegwise_service::status::Tally;
use pegwise_service::summary::Summary;

use self::output::{Summing, Table};
use super::Ran;
use crate::console::Console;
use crate::options::{Posing, Proving, Reading};

const EXAMPLES: &str = r#"Examples:
  hanoi grade attempts.jsonl                             a verdict for each row
  hanoi grade attempts.jsonl --zero-based --format csv   for a spreadsheet
  hanoi grade answers.jsonl --by meta.model --summary summary.csv --plot accuracy.svg
  hanoi grade log.csv --trial participant,trial          a verdict for each trial

A row is a puzzle with a response. Flags supply what a row or a log leaves out:
  {"id": 1, "disks": 2, "response": "1 2\n1 3\n2 3"}

A row's searches stop after 30s unless --time-limit says otherwise."#;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Grade {
    /// JSON Lines attempts, or a CSV log of people's moves or positions; - is stdin
    file: PathBuf,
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
    pub fn run(self, console: &mut Console) -> Ran {
        self.posing.check_leaves_free(&self.file)?;
        let mut defaults = self.posing.defaults(console)?;
        defaults.reading = self.reading.settle()?;
        let service = console.judge(&self.proving);
        let (threads, detail) = (RowThreads::new(console.limits.threads), self.detail());

        let mut attempts = Attempts::open(console.files.open(&self.file)?, &self.trial, &service)?;
        if self.candidates && attempts.log().is_some() {
            return Err(Failure::Invalid("--candidates is for JSON Lines responses".into()));
        }
        let files = self.summing.open(&console.files)?;
        let titles = (self.format == Style::Csv).then(|| output::titles(attempts.log(), detail));
        let mut table = None;
        if let Some(titles) = &titles
            && let Some(meta) = MetaColumns::of_file(&self.file, &service)?
        {
            table = Some(Table::new(titles.clone(), meta)?);
        }

        let (mut summary, mut tally) =
            (Summary::by(&self.summing.by, &console.budget), Tally::default());
        while !tally.has(Status::Interrupted)
            && let Some(mut batch) = attempts.next_batch()?
        {
            // A stream's header cannot wait for more than its first rows.
            if let (Some(titles), None) = (&titles, &table) {
                let mut meta = MetaColumns::default();
                batch.note_meta(&mut meta);
                table = Some(Table::new(titles.clone(), meta)?);
            }
            while !tally.has(Status::Interrupted)
                && let Some(graded) =
                    console.watching(|| batch.grade_some(&service, &threads, &defaults, detail))
            {
                let counted =
                    graded.iter().take_while(|row| count(row, &mut summary, &mut tally)).count();
                if let (Some(last), Err(Stop::Cancelled)) =
                    (graded.last(), console.budget.restarted().check())
                {
                    tally.note(Status::Interrupted, || {
                        format!("cancelled after line {}", last.line())
                    });
                }
                match write(&graded[..counted], detail, table.as_mut(), &mut console.out) {
                    // Whoever reads the rows has had enough, but the files still need the rest.
                    Err(error) if error.kind() == ErrorKind::BrokenPipe && !files.is_empty() => {}
                    written => written?,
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
                    "warning: {} is only in the column meta; a file's first 256 fields get columns, \
                     and a stream's only if its first rows have them",
                    quote(path)
                ));
            }
        }
        let status = console.conclude(&tally);
        Ok(if summary.is_whole() { status } else { status.max(Status::OutOfMemory) })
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
fn count(row: &Graded<'_>, summary: &mut Summary, tally: &mut Tally) -> bool {
    match row.outcome() {
        Ok((_, verdict)) if verdict.stop_reason == Some(StopReason::Cancelled) => {
            tally.note(Status::Interrupted, || format!("cancelled at line {}", row.line()));
            return false;
        }
        Ok(_) => {}
        Err(why) => tally.note(why.status(), || match row.worded(why) {
            // A log's messages name the very line at fault.
            message if message.starts_with("line ") => message,
            message => format!("line {}: {message}", row.line()),
        }),
    }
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
    for row in rows {
        match detail {
            Detail::Moves if row.outcome().is_ok() => row.each_move(|record| record.write(out))?,
            _ => row.reply().write(out)?,
        }
    }
    out.flush()
}
