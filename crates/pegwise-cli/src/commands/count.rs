//! `hanoi count`

use clap::Args;
use pegwise_formats::{Status, json};

use super::Ran;
use crate::console::Console;
use crate::options::{Format, Posing, Searching};

const EXAMPLES: &str = "\
Examples:
  hanoi count 5 --pegs 4   how many shortest solutions there are";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Count {
    /// The number alone, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    posing: Posing,
    #[command(flatten)]
    searching: Searching,
}

impl Count {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        let (puzzle, solver) = console.pose(&self.posing, &self.searching.into())?;
        let (status, count) = match console.searching(|| solver.count(&puzzle)) {
            Err(failure) if failure.status() == Status::Unreachable => {
                (Status::Unreachable, 0.into())
            }
            count => (Status::Answered, count?),
        };
        match self.format {
            Format::Text => console.line(count)?,
            Format::Json => console.json(&json::object([
                ("status", status.name().into()),
                ("count", json::count(&count)),
            ]))?,
        }
        Ok(status)
    }
}
