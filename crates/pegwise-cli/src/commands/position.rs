//! `hanoi position`

use clap::Args;
use pegwise::Count;
use pegwise_formats::{Status, json};
use pegwise_service::questions::{Question, position_after};

use super::Ran;
use super::asking::Asking;
use crate::console::Console;
use crate::options::{Format, Resuming, Solving};

const EXAMPLES: &str = "\
Examples:
  hanoi position 64 --after 1000000000000   without playing those moves";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Position {
    /// The number of moves played
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    after: Count,
    /// A peg per disk, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    resuming: Resuming,
}

impl Position {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        let question = Question::Position(self.after.clone());
        self.asking.answer(question, &self.solving, console, |puzzle, console| {
            let solver = self.resuming.apply(console.begin(puzzle, &self.solving)?, console)?;
            let solution = console.searching(|| solver.solve(puzzle))?;
            let position = position_after(&solution, &self.after)?;
            console.qualify(solution.answer());
            match self.format {
                Format::Text => console.line(puzzle.notation().write(&position))?,
                Format::Json => console
                    .json(&json::answer(solution.answer()).at(&position, puzzle.notation()))?,
            }
            Ok(Status::Answered)
        })
    }
}
