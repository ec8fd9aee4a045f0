//! `hanoi hint`

use clap::Args;
use pegwise_formats::{Status, json, moves};
use pegwise_service::questions::Question;

use super::Ran;
use super::asking::Asking;
use crate::console::Console;
use crate::options::{Format, Solving};

const EXAMPLES: &str = "\
Examples:
  hanoi hint --pegs 4 --from 1,4,1 --to 1   two moves are equally good";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Hint {
    /// A move a line, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    solving: Solving,
}

impl Hint {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        self.asking.answer(Question::Hint, &self.solving, console, |puzzle, console| {
            let solver = console.begin(puzzle, &self.solving)?;
            let hint = console.searching(|| solver.hint(puzzle))?;
            console.qualify(&hint.answer);
            match self.format {
                Format::Text if hint.moves.is_empty() => {
                    console.understood(|| "It is solved already.".into())
                }
                Format::Text => {
                    moves::write_sentences(&hint.moves, puzzle.notation(), &mut console.out)?
                }
                Format::Json => console.json(&json::hint(&hint, puzzle.notation()))?,
            }
            Ok(Status::Answered)
        })
    }
}
