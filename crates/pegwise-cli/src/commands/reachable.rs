//! `hanoi reachable`

use clap::Args;
use pegwise_formats::{Status, json};

use super::Ran;
use crate::console::Console;
use crate::options::{Format, Posing, Searching};

const EXAMPLES: &str = "\
Examples:
  hanoi reachable 3 --rules '1>2,2>1,2>3'   under one-way moves";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Reachable {
    /// yes or no, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    posing: Posing,
    #[command(flatten)]
    searching: Searching,
}

impl Reachable {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        let (puzzle, solver) = console.pose(&self.posing, &self.searching.into())?;
        let is_reachable = console.searching(|| solver.reachable(&puzzle))?;
        let status = if is_reachable { Status::Answered } else { Status::Unreachable };
        match self.format {
            Format::Text => console.line(if is_reachable { "yes" } else { "no" })?,
            Format::Json => console.json(&json::object([
                ("status", status.name().into()),
                ("reachable", is_reachable.into()),
            ]))?,
        }
        Ok(status)
    }
}
