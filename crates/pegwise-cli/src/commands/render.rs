//! `hanoi render`

use std::io::Write;

use clap::Args;
use pegwise::{Count, Goal};
use pegwise_formats::{Status, text};
use pegwise_service::questions::position_after;

use super::Ran;
use crate::console::Console;
use crate::options::{Posing, Solving};

const EXAMPLES: &str = "\
Examples:
  hanoi render 4 > solution.svg                            an animation
  hanoi render --still --pegs 4 --from 1,4,1 > start.svg   one position";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Render {
    /// Draw only the start, and the goal if one is given
    #[arg(long, conflicts_with = "after")]
    still: bool,
    /// Draw only the position after this many moves of the solution
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    after: Option<Count>,
    #[command(flatten)]
    posing: Posing,
    #[command(flatten)]
    solving: Solving,
}

impl Render {
    pub fn run(self, console: &mut Console) -> Ran {
        let picture = if self.still && self.posing.has_goal() {
            let puzzle = self.posing.puzzle(console)?;
            console.understood(|| text::describe(&puzzle));
            pegwise_svg::ends(&puzzle)?
        } else if self.still {
            let puzzle = self.posing.defaults(console)?.builder.goal(Goal::AnyTower).build()?;
            console.understood(|| text::describe_start(&puzzle));
            pegwise_svg::position(puzzle.start(), puzzle.pegs(), puzzle.notation())?
        } else {
            let (puzzle, solver) = console.pose(&self.posing, &self.solving)?;
            pegwise_svg::check_size(puzzle.disks(), puzzle.pegs())?;
            let solution = console.searching(|| solver.solve(&puzzle))?;
            console.qualify(solution.answer());
            match &self.after {
                Some(played) => {
                    let position = position_after(&solution, played)?;
                    pegwise_svg::position(&position, puzzle.pegs(), puzzle.notation())?
                }
                None => pegwise_svg::solution(&puzzle, &solution)?,
            }
        };
        console.out.write_all(picture.as_bytes())?;
        Ok(Status::Answered)
    }
}
