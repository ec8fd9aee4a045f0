//! `hanoi solve`

use clap::{Args, ValueEnum};
use pegwise::Count;
use pegwise_formats::moves::{self, MoveFormat, Stretch};
use pegwise_formats::stats::WithStats;
use pegwise_formats::{Status, json};

use super::Ran;
use super::tracing::Tracing;
use crate::console::Console;
use crate::dividing::{Dividing, Question};
use crate::options::{Format, Posing, Resuming, Solving};

const EXAMPLES: &str = "\
Examples:
  hanoi solve 3                                             three pegs, first to last
  hanoi solve --pegs 4 --from 1,4,1 --to 1 --format steps   with the stacks after each move
  hanoi solve 64 --skip 1000000000000 --limit 5             five moves from far in";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("hosts", |flag| flag.conflicts_with("trace")))]
#[command(mut_arg("processes", |flag| flag.conflicts_with("trace")))]
pub(crate) struct Solve {
    /// How to write the moves
    #[arg(long, value_enum, default_value_t, ignore_case = true, hide_default_value = true)]
    format: Style,
    /// Begin after this many moves, without playing them
    #[arg(
        long,
        value_name = "M",
        default_value = "0",
        hide_default_value = true,
        allow_negative_numbers = true
    )]
    skip: Count,
    /// Print at most this many moves
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    limit: Option<Count>,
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

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Style {
    /// Move disk 1 from Peg 1 to Peg 3
    #[default]
    Text,
    /// Numbered steps, each followed by the stacks
    Steps,
    /// 1 3
    Pairs,
    /// disk,from,to
    Csv,
    /// A list of moves, as in Python
    List,
    /// A plan: (move d1 d2 peg3)
    Pddl,
    /// One object, with the distance and the moves
    Json,
}

impl Solve {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = if self.format == Style::Json { Format::Json } else { Format::Text };
        let part = self.dividing.join(console)?;
        let (puzzle, solver) = console.pose(&self.posing, &self.solving)?;
        let solver = self.resuming.apply(solver, console)?;
        let solution = if self.tracing.is_on() {
            self.tracing.solve(
                &puzzle,
                &self.solving,
                matches!(self.format, Style::Text | Style::Steps),
                console,
            )?
        } else {
            let asked = (Question::Moves, &puzzle, &self.resuming);
            match part.search(asked, console, || solver.solve(&puzzle))? {
                Some(solution) => solution,
                None => return Ok(Status::Answered),
            }
        };
        console.qualify(solution.answer());
        let format = match self.format {
            Style::Text => MoveFormat::Text,
            Style::Steps => MoveFormat::Steps,
            Style::Pairs => MoveFormat::Pairs,
            Style::Csv => MoveFormat::Csv,
            Style::List => MoveFormat::List,
            Style::Pddl => MoveFormat::Pddl,
            Style::Json => MoveFormat::Json,
        };
        let stretch =
            Stretch { skip: self.skip, limit: self.limit.and_then(|limit| limit.to_u64()) };
        if format == MoveFormat::Json {
            let reply =
                WithStats { reply: json::answer(solution.answer()), stats: console.take_stats() };
            moves::write_json(&reply, &puzzle, &solution, &stretch, &mut console.out)?;
        } else {
            moves::write(&puzzle, &solution, &stretch, format, &mut console.out)?;
        }
        Ok(Status::Answered)
    }
}
