//! `hanoi census`

use clap::Args;
use pegwise::{Goal, Solver};
use pegwise_formats::{Failure, Status, json, text};

use super::Ran;
use crate::console::Console;
use crate::dividing::{Dividing, Question};
use crate::options::{Format, Measuring, Posing, Resuming};

const EXAMPLES: &str = "\
Examples:
  hanoi census 6 --pegs 4                  positions by distance from a tower
  hanoi census 6 --pegs 4 --eccentricity   the farthest distance alone
  hanoi census 15 --pegs 4 --eccentricity --farthest 3   and three positions that far away";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("hosts", |flag| flag.requires("eccentricity")))]
#[command(mut_arg("processes", |flag| flag.requires("eccentricity")))]
#[command(mut_arg("checkpoint", |file| file.requires("eccentricity")))]
#[command(mut_arg("to", |to| to.hide(true)))]
pub(crate) struct Census {
    /// Print only the farthest distance
    #[arg(long)]
    eccentricity: bool,
    /// After it, list up to K of the positions that are that far away
    #[arg(long, value_name = "K", requires = "eccentricity")]
    farthest: Option<usize>,
    /// A distance and its count a line, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    posing: Posing,
    #[command(flatten)]
    resuming: Resuming,
    #[command(flatten)]
    dividing: Dividing,
    #[command(flatten)]
    measuring: Measuring,
}

impl Census {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        if self.posing.to.is_some() {
            return Err(Failure::Invalid("a census has no goal; drop --to".into()));
        }
        let part = self.dividing.join(console)?;
        let puzzle = self.posing.defaults(console)?.builder.goal(Goal::AnyTower).build()?;
        console.understood(|| text::describe_start(&puzzle));
        let solver = Solver::new().with_budget(console.budget.clone());
        let measured = solver.clone();
        console.measure(&self.measuring, move || measured.effort());
        if self.eccentricity {
            let solver = self.resuming.apply(console.divided(solver), console)?;
            let most = self.farthest.unwrap_or(0);
            let asked = (Question::Farthest(most), &puzzle, &self.resuming);
            let Some(farthest) = part.search(asked, console, || solver.farthest(&puzzle, most))?
            else {
                return Ok(Status::Answered);
            };
            match (self.format, self.farthest) {
                (Format::Text, _) => {
                    console.line(&farthest.eccentricity)?;
                    for position in &farthest.positions {
                        console.line(puzzle.notation().write(position))?;
                    }
                }
                (Format::Json, None) => {
                    console.json(&json::eccentricity(&farthest.eccentricity))?
                }
                (Format::Json, _) => console.json(&json::farthest(&farthest, puzzle.notation()))?,
            }
            return Ok(Status::Answered);
        }
        let census = console.searching(|| solver.census(&puzzle))?;
        if self.format == Format::Json {
            console.json(&json::census(&census))?;
        } else {
            for (distance, positions) in
                census.layers.iter().enumerate().filter(|&(_, &positions)| positions > 0)
            {
                console.line(format_args!("{distance} {positions}"))?;
            }
        }
        Ok(Status::Answered)
    }
}
