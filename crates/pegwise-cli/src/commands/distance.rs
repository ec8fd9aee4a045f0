//! `hanoi distance`

use clap::Args;
use pegwise::Puzzle;
use pegwise_formats::{Status, json};
use pegwise_service::questions;

use super::Ran;
use super::asking::Asking;
use super::tracing::Tracing;
use crate::console::Console;
use crate::dividing::{Dividing, Part, Question};
use crate::options::{Format, Resuming, Solving};

const EXAMPLES: &str = "\
Examples:
  hanoi distance 64                             the classic, in closed form
  hanoi distance --pegs 4 --from 1,4,1 --to 1   any start, gathered on peg 1
  hanoi distance 1..12 --pegs 4 --rules line    a line for each size, as in an OEIS b-file
  hanoi distance --batch puzzles.jsonl          an answer for each row";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("hosts", |flag| flag.conflicts_with("trace")))]
#[command(mut_arg("processes", |flag| flag.conflicts_with("trace")))]
pub(crate) struct Distance {
    /// The number alone, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    tracing: Tracing,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    resuming: Resuming,
    #[command(flatten)]
    dividing: Dividing,
}

impl Distance {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        let mut part = self.asking.join(&self.dividing, console)?;
        self.asking.answer(
            questions::Question::Distance,
            &self.solving,
            console,
            |puzzle, console| self.one(puzzle, std::mem::take(&mut part), console),
        )
    }

    fn one(&self, puzzle: &Puzzle, part: Part, console: &mut Console) -> Ran {
        let solver = console.begin(puzzle, &self.solving)?;
        let solver = self.resuming.apply(solver, console)?;
        let answer = if self.tracing.is_on() {
            let traced =
                self.tracing.solve(puzzle, &self.solving, self.format == Format::Text, console);
            traced.map(|solution| Some(solution.answer().clone()))
        } else {
            let asked = (Question::Distance, puzzle, &self.resuming);
            part.search(asked, console, || solver.distance(puzzle))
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
