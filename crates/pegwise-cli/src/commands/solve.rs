//! `hanoi solve`

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use pegwise::{Count, Puzzle, Solution, Solver};
use pegwise_formats::move_template::MoveTemplate;
use pegwise_formats::moves::{self, MoveFormat, Stretch};
use pegwise_formats::stats::WithStats;
use pegwise_formats::{Failure, Status, json};
use pegwise_service::questions;

use super::Ran;
use super::asking::Asking;
use super::tracing::Tracing;
use crate::console::Console;
use crate::dividing::{Dividing, Part, Question};
use crate::options::{Format, Resuming, Solving};

const EXAMPLES: &str = "\
Examples:
  hanoi solve 3                                             three pegs, first to last
  hanoi solve --pegs 4 --from 1,4,1 --to 1 --format steps   with the stacks after each move
  hanoi solve 64 --skip 1000000000000 --limit 5             five moves from far in
  hanoi solve 3 --template '{distance}\\n{from} {to}'        the count, and then the moves
  hanoi solve 4 --pegs 4 --all --format pairs               every shortest solution";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("hosts", |flag| flag.conflicts_with("trace")))]
#[command(mut_arg("processes", |flag| flag.conflicts_with("trace")))]
pub(crate) struct Solve {
    /// How to write the moves
    #[arg(long, value_enum, default_value_t, ignore_case = true, hide_default_value = true)]
    format: Style,
    /// Word each move this way, with {disk}, {from}, {to} and {move}. A line with {distance} is written once
    #[arg(long, value_name = "TEXT", conflicts_with = "format")]
    template: Option<String>,
    /// What to call the pegs, in order, such as A,B,C
    #[arg(long, value_name = "NAMES", value_delimiter = ',', action = clap::ArgAction::Set)]
    peg_names: Vec<String>,
    /// Print every shortest solution, one a line. --skip and --limit then count solutions
    #[arg(long, conflicts_with_all = ["approximate", "method", "batch", "trace", "checkpoint", "hosts", "processes"])]
    all: bool,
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
    asking: Asking,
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
        self.check_flags()?;
        let template = match (&self.template, self.peg_names.clone()) {
            (Some(text), names) => Some(MoveTemplate::parse(&console.template(text)?, names)?),
            (None, names) if names.is_empty() => None,
            (None, names) => Some(MoveTemplate::like(self.format.into(), names)?),
        };
        let limit = self.limit.as_ref().and_then(Count::to_u64);
        let stretch = Stretch { skip: self.skip.clone(), limit };
        let mut part = self.asking.join(&self.dividing, console)?;
        let question = questions::Question::Solve(stretch.clone());
        self.asking.answer(question, &self.solving, console, |puzzle, console| {
            template.iter().try_for_each(|template| template.check_fit(puzzle))?;
            let solver = self.resuming.apply(console.begin(puzzle, &self.solving)?, console)?;
            let wording =
                Wording { puzzle, format: self.format.into(), template: template.as_ref() };
            if self.all {
                return wording.write_all(&solver, &stretch, console);
            }
            let Some(solution) = self.solve(puzzle, &solver, std::mem::take(&mut part), console)?
            else {
                return Ok(Status::Answered);
            };
            console.qualify(solution.answer());
            if self.format == Style::Json {
                let (reply, stats) = (json::answer(solution.answer()), console.take_stats());
                let reply = WithStats { reply, stats };
                moves::write_json(&reply, puzzle, &solution, &stretch, &mut console.out)?;
            } else {
                wording.write(&solution, &stretch, &mut console.out)?;
            }
            Ok(Status::Answered)
        })
    }

    /// `None` in a process that leaves the answer to another.
    fn solve(
        &self,
        puzzle: &Puzzle,
        solver: &Solver,
        part: Part,
        console: &mut Console,
    ) -> Result<Option<Solution>, Failure> {
        if self.tracing.is_on() {
            let is_for_people = matches!(self.format, Style::Text | Style::Steps);
            return self.tracing.solve(puzzle, &self.solving, is_for_people, console).map(Some);
        }
        part.search((Question::Moves, puzzle, &self.resuming), console, || solver.solve(puzzle))
    }

    fn check_flags(&self) -> Result<(), Failure> {
        let is_worded = self.template.is_some() || !self.peg_names.is_empty();
        let is_plain = matches!(self.format, Style::Text | Style::Json) && !is_worded;
        let message = match self.format {
            _ if self.asking.batch.is_some() && !is_plain => {
                "a batch is answered in JSON; drop --format, --template and --peg-names"
            }
            Style::Csv if self.all || self.asking.is_many() => {
                "--format csv holds one solution; try --format list"
            }
            Style::Json if self.all && self.asking.is_many() => {
                "--all in JSON takes one puzzle; try --format list"
            }
            _ => return Ok(()),
        };
        Err(Failure::Invalid(message.into()))
    }
}

impl From<Style> for MoveFormat {
    fn from(style: Style) -> Self {
        match style {
            Style::Text => Self::Text,
            Style::Steps => Self::Steps,
            Style::Pairs => Self::Pairs,
            Style::Csv => Self::Csv,
            Style::List => Self::List,
            Style::Pddl => Self::Pddl,
            Style::Json => Self::Json,
        }
    }
}

struct Wording<'a> {
    puzzle: &'a Puzzle,
    format: MoveFormat,
    /// In place of the format.
    template: Option<&'a MoveTemplate>,
}

impl Wording<'_> {
    fn write(&self, solution: &Solution, stretch: &Stretch, out: &mut dyn Write) -> io::Result<()> {
        let Some(template) = self.template else {
            return moves::write(self.puzzle, solution, stretch, self.format, out);
        };
        let moves = stretch.of(solution).map(|(_, played)| played);
        template.write((self.puzzle, &solution.answer().distance), &stretch.skip, moves, out)
    }

    /// Each solution in the stretch, with commas in place of its line breaks.
    fn write_all(&self, solver: &Solver, stretch: &Stretch, console: &mut Console) -> Ran {
        let mut solutions = console.searching(|| solver.solutions(self.puzzle))?;
        let first = stretch.skip.to_u64().unwrap_or(u64::MAX);
        for index in 0..first.saturating_add(stretch.limit.unwrap_or(u64::MAX)) {
            match console.searching(|| solutions.next().transpose())? {
                None => break,
                Some(_) if index < first => {}
                Some(solution) => {
                    let mut text = Vec::new();
                    self.write(&solution, &Stretch::default(), &mut text)?;
                    console.line(String::from_utf8_lossy(&text).trim_end().replace('\n', ", "))?;
                }
            }
        }
        Ok(Status::Answered)
    }
}
