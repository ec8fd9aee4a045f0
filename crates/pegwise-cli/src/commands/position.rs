//! `hanoi position`

use clap::Args;
use pegwise::{Count, Solution};
use pegwise_formats::text::counted;
use pegwise_formats::{Failure, Status, json};

use super::Ran;
use crate::console::Console;
use crate::options::{Format, Posing, Resuming, Solving};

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
    posing: Posing,
    #[command(flatten)]
    solving: Solving,
    #[command(flatten)]
    resuming: Resuming,
}

impl Position {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        let (puzzle, solver) = console.pose(&self.posing, &self.solving)?;
        let solver = self.resuming.apply(solver, console)?;
        let solution = console.searching(|| solver.solve(&puzzle))?;
        let position = after(&solution, &self.after)?;
        console.qualify(solution.answer());
        match self.format {
            Format::Text => console.line(puzzle.notation().write(&position))?,
            Format::Json => {
                let mut fields = json::fields(&json::answer(solution.answer()));
                fields.insert("position".into(), puzzle.notation().numbers(&position).into());
                console.json(&fields)?;
            }
        }
        Ok(Status::Answered)
    }
}

/// The position that `--after` names.
pub(super) fn after(solution: &Solution, played: &Count) -> Result<pegwise::Position, Failure> {
    solution.position_after(played).ok_or_else(|| {
        let length = counted(solution.length(), "move");
        Failure::Invalid(format!("--after: {played} is past the end; the solution has {length}"))
    })
}
