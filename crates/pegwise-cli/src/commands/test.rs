//! `hanoi test`

use std::collections::HashMap;
use std::ffi::OsString;

use clap::Args;
use pegwise::{Goal, SolveError};
use pegwise_formats::prompt::Template;
use pegwise_formats::testing::Exercise;
use pegwise_formats::text::{counted, quote};
use pegwise_formats::{Failure, rows};
use pegwise_service::Service;
use pegwise_service::holding::Holding;

use super::Ran;
use super::asking::Asking;
use crate::console::Console;
use crate::options::{Format, Reading, flag};
use crate::testing::Tester;

/// What an exercise takes, beside its input and its disks.
const BYTES_PER_EXERCISE: usize = 1024;

const EXAMPLES: &str = r"Examples:
  hanoi test 1..8 -- python3 mine.py            it reads the number of disks, and prints the moves
  hanoi test 1..12 --pegs 4 -- ./a.out          or just how many there are
  hanoi test --batch puzzles.jsonl --template '{disks}\n{from}' -- python3 mine.py

The --time-limit is the program's for each input, and 10s unless given.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Test {
    /// The program's input, with {disks}, {pegs}, {from}, {to} and the like. @FILE reads it from a file
    #[arg(long, value_name = "TEXT", default_value = "{disks}")]
    template: String,
    /// A report in words, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    asking: Asking,
    #[command(flatten)]
    reading: Reading,
    /// The program and its arguments. No shell reads them
    #[arg(last = true, required = true, help_heading = "Arguments")]
    program: Vec<OsString>,
}

impl Test {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        let template = Template::parse(&console.template(&self.template)?)?;
        let tester = Tester::new(&self.program, console);
        let service = Service::new(console.budget.clone()).adjusted(|_| tester.solver.clone());
        let (mut exercises, mut unreachable) = (Vec::new(), 0);
        let mut holding = Holding::before_tables_of(&service);
        for row in self.asking.rows(self.reading.settle()?, &service, console)? {
            let (line, row) = row?;
            let puzzle = row.puzzle.map_err(|why| {
                Failure::Invalid(format!(
                    "line {line}: {}",
                    why.message().worded(rows::vocabulary(flag))
                ))
            })?;
            if self.asking.batch.is_some() {
                let is_scattered = puzzle.disks() > 0 && puzzle.start().tower_peg().is_none();
                template.check_ends(is_scattered, matches!(puzzle.goal(), Goal::Position(_)))?;
            }
            let input = template.fill(&puzzle) + "\n";
            holding.add(BYTES_PER_EXERCISE + input.len() + 3 * puzzle.disks())?;
            match service.distance(&puzzle) {
                Err(SolveError::Unreachable { .. }) => unreachable += 1,
                answer => exercises.push(Exercise {
                    answer: answer?,
                    puzzle,
                    input,
                    reading: row.reading,
                }),
            }
        }
        if unreachable > 0 {
            console.remark(format_args!(
                "left out: {} with no solution",
                counted(unreachable, "puzzle")
            ));
        }
        exercises.sort_by_key(|it| (it.puzzle.disks(), it.answer.distance.clone()));
        check_fair(&exercises)?;
        tester.run(exercises, console)
    }
}

/// Every program would pass no tests, and none could pass if one input had two distances.
fn check_fair(exercises: &[Exercise]) -> Result<(), Failure> {
    let mut distances = HashMap::new();
    for Exercise { input, answer, .. } in exercises {
        if *distances.entry(input).or_insert(&answer.distance) != &answer.distance {
            return Err(Failure::Invalid(format!(
                "different puzzles have the input {}; tell them apart with --template",
                quote(input)
            )));
        }
    }
    match exercises {
        [] => Err(Failure::Invalid("there is no puzzle to test the program on".into())),
        _ => Ok(()),
    }
}
