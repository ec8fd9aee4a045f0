//! `hanoi verify`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use pegwise::{LogReader, Oracle, Puzzle, StopReason, Verdict, Verifier};
use pegwise_formats::record::Record;
use pegwise_formats::sheet::Sheet;
use pegwise_formats::verdicts::{self, MoveReply};
use pegwise_formats::{Failure, Status, findings, text};
use pegwise_service::holding::Holding;
use pegwise_service::input::Input;
use pegwise_service::verifying::{Judged, Submission};

use super::Ran;
use crate::console::Console;
use crate::options::{Format, Logging, Posing, Proving, Reading, flag};

const EXAMPLES: &str = "\
Examples:
  hanoi verify 3 --moves answer.txt
  hanoi solve 8 --pegs 4 | hanoi verify 8 --pegs 4
  hanoi verify 3 --moves answer.txt --peg-names red,green,blue
  hanoi verify --states trial.csv --each --format csv

Searches stop after 30s unless --time-limit says otherwise. Legality is always judged.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Verify {
    /// The attempt: moves in any usual spelling, or a text that holds them [default: stdin]
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// Read a log of positions in place of moves. A run such as 113 has the largest disk first
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    states: Option<Option<PathBuf>>,
    /// Add a row for each move, with its position, the best moves, the distance left and a log's other columns
    #[arg(long)]
    each: bool,
    /// How to write the verdict
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Style,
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
    /// In words. With --each, the words go to stderr and the rows are JSON Lines
    #[default]
    Text,
    /// One object, after any rows
    Json,
    /// The rows of --each, with the words on stderr
    Csv,
}

impl Verify {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = if self.format == Style::Json { Format::Json } else { Format::Text };
        let path = self.path()?;
        let (flags, reading) =
            (self.logging.applied(self.posing.defaults(console)?).builder, self.reading.settle()?);
        // Someone who is typing must hear of a bad puzzle before they begin.
        if path == Path::new("-") && io::stdin().is_terminal() {
            flags.build()?;
        }
        let mut holding = Holding::new(&console.budget);
        let attempt = self.load(console.files.open(path)?, &mut holding)?;
        let (puzzle, disagreement) = match &attempt {
            Source::Whole(submission) => submission.puzzle(&flags)?,
            Source::Stream(_) => (flags.build()?, None),
        };
        console.understood(|| text::describe(&puzzle));
        if let Source::Whole(submission) = &attempt {
            submission.warning().inspect(|warning| console.warn(warning));
        }
        let oracle = console.judge(&self.proving).oracle(&puzzle);
        let has_rows = self.each || self.format == Style::Csv;
        let verifier = reading.applied(Verifier::new(&puzzle, &oracle)?.keep_moves(has_rows))?;

        let judged = match attempt {
            Source::Whole(ref submission) => console.watching(|| submission.judge(&verifier))?,
            Source::Stream(input) => {
                let mut stream = verifier.stream();
                input.stream(|piece| stream.take(piece))?;
                console.watching(|| stream.finish()).into()
            }
        };
        let verdict = &judged.verdict;
        if verdict.stop_reason == Some(StopReason::Cancelled) {
            console.remark(findings::headline(&puzzle, verdict));
            return Ok(Status::Interrupted);
        }

        if has_rows {
            let rows = verdicts::each_move(verdict, verifier.review(verdict), &puzzle, &oracle);
            self.write_rows(rows, &judged, console)?;
        }
        match self.format {
            Style::Json => console.json(&judged.reply(flag))?,
            _ if has_rows => console.remark(findings::headline(&puzzle, verdict)),
            _ => explain(&puzzle, verdict, &oracle, console)?,
        }
        disagreement.inspect(|warning| console.warn(warning));
        verdict.answer.iter().for_each(|answer| console.qualify(answer));
        verdict.warnings.iter().for_each(|warning| console.warn(&warning.message()));
        let advice = verdict.stop_reason.and_then(|reason| console.adviser.after_stop(reason));
        advice.inspect(|advice| console.remark(advice));
        Ok(if verdict.solved { Status::Answered } else { Status::Unreachable })
    }

    fn path(&self) -> Result<&Path, Failure> {
        let path = match (&self.moves, &self.states) {
            (Some(_), Some(Some(_))) => {
                let message = "--moves and --states each name a file; give only one";
                return Err(Failure::Invalid(message.into()));
            }
            (Some(path), _) | (_, Some(Some(path))) => path,
            _ => Path::new("-"),
        };
        self.posing.check_leaves_free(path).map(|()| path)
    }

    /// A log is held whole, since it may pose its own puzzle. Any other text of moves streams.
    fn load(&self, mut input: Input, holding: &mut Holding<'_>) -> Result<Source, Failure> {
        let has_states = self.states.is_some();
        if !has_states && !Submission::may_be_log(&input.peek(LogReader::HEAD, |_| false)?) {
            return Ok(Source::Stream(input));
        }
        let text = if has_states { input.hold(holding) } else { input.hold_lossy(holding) }?;
        holding.add_rows_of(&text, has_states)?;
        Ok(Source::Whole(Submission::new(text, has_states, self.logging.time_unit)?.into()))
    }

    fn write_rows(
        &self,
        mut rows: impl Iterator<Item = MoveReply>,
        judged: &Judged<'_>,
        console: &mut Console,
    ) -> io::Result<()> {
        if self.format != Style::Csv {
            return rows.try_for_each(|reply| {
                let after = &judged.other_columns(&reply);
                let reply = if self.format == Style::Json { reply.beside_verdict() } else { reply };
                Record { before: &[], after, reply }.write(&mut console.out)
            });
        }
        let others = judged.other_names.iter().map(String::as_str);
        let mut sheet =
            Sheet::new(verdicts::MOVE_FIELDS.into_iter().chain(others), &mut console.out)?;
        rows.try_for_each(|reply| {
            sheet.row(
                Record { before: &[], after: &judged.other_columns(&reply), reply }
                    .fields()
                    .values(),
            )
        })?;
        sheet.flush()
    }
}

enum Source {
    Stream(Input),
    Whole(Box<Submission>),
}

fn explain(
    puzzle: &Puzzle,
    verdict: &Verdict,
    oracle: &Oracle,
    console: &mut Console,
) -> io::Result<()> {
    let explanation = console.watching(|| findings::explained(puzzle, verdict, oracle));
    console.line(explanation)?;
    console.out.flush()
}
