//! `hanoi distance`

use std::path::PathBuf;

use clap::Args;
use pegwise_formats::{Status, json};

use super::tracing::Tracing;
use super::{Ran, batch};
use crate::console::Console;
use crate::dividing::{Dividing, Question};
use crate::options::{Format, Posing, Resuming, Solving};

const EXAMPLES: &str = "\
Examples:
  hanoi distance 64                             the classic, in closed form
  hanoi distance --pegs 4 --from 1,4,1 --to 1   any start, gathered on peg 1
  hanoi distance --batch puzzles.jsonl          an answer for each row";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("hosts", |flag| flag.conflicts_with("trace")))]
#[command(mut_arg("processes", |flag| flag.conflicts_with("trace")))]
pub(crate) struct Distance {
    /// Answer JSON Lines puzzles in JSON Lines. Flags supply what a row leaves out; - is stdin
    #[arg(long, value_name = "FILE", conflicts_with_all = ["trace", "explain", "checkpoint", "hosts", "processes"])]
    batch: Option<PathBuf>,
    /// The number alone, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    tracing: Tracing,
    #[command(flatten)]
    posing: Posing,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    resuming: Resuming,
    #[command(flatten)]
    dividing: Dividing,
}

impl Distance {
    pub fn run(self, console: &mut Console) -> Ran {
        if let Some(path) = &self.batch {
            return batch::run(path, &self.posing, &self.solving, console);
        }
        console.format = self.format;
        let part = self.dividing.join(console)?;
        let (puzzle, solver) = console.pose(&self.posing, &self.solving)?;
        let solver = self.resuming.apply(solver, console)?;
        let answer = if self.tracing.is_on() {
            let traced =
                self.tracing.solve(&puzzle, &self.solving, self.format == Format::Text, console);
            traced.map(|solution| Some(solution.answer().clone()))
        } else {
            let asked = (Question::Distance, &puzzle, &self.resuming);
            part.search(asked, console, || solver.distance(&puzzle))
        };
        let answer = match answer {
            Err(failure)
                if failure.status() == Status::Unreachable && self.format == Format::Text =>
            {
                console.line("unreachable")?;
                return Ok(Status::Unreachable);
            }
            answer => answer?,
        };
        let Some(answer) = answer else { return Ok(Status::Answered) };
        console.qualify(&answer);
        match self.format {
            Format::Text => console.line(&answer.distance)?,
            Format::Json => console.json(&json::answer(&answer))?,
        }
        Ok(Status::Answered)
    }
}
