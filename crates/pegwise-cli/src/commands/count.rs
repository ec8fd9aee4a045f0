//! `hanoi count`

use clap::Args;
use pegwise_formats::json;
use pegwise_service::questions::{self, Question};

use super::Ran;
use super::asking::Asking;
use crate::console::Console;
use crate::options::{Format, Searching};

const EXAMPLES: &str = "\
Examples:
  hanoi count 5 --pegs 4      how many shortest solutions there are
  hanoi count 1..7 --pegs 4   a line for each size";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Count {
    /// The number alone, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    searching: Searching,
}

impl Count {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        let solving = self.searching.into();
        self.asking.answer(Question::Count, &solving, console, |puzzle, console| {
            let solver = console.begin(puzzle, &solving)?;
            let (status, count) = console.searching(|| questions::count(solver.count(puzzle)))?;
            match self.format {
                Format::Text => console.line(count)?,
                Format::Json => console.json(&json::solutions(status, &count))?,
            }
            Ok(status)
        })
    }
}
