//! `hanoi play`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::Path;

use clap::Args;
use pegwise::{Game, Method, Oracle, SolveError, StopReason};
use pegwise_formats::turns::Turn;
use pegwise_formats::{Failure, Status};
use pegwise_service::holding::Holding;

use super::Ran;
use crate::console::Console;
use crate::options::{Format, Posing};

/// The classic puzzle that is played when none is given.
const USUAL_DISKS: usize = 4;

const EXAMPLES: &str = "\
Examples:
  hanoi play                   four disks on three pegs
  hanoi play 6 --pegs 4        any puzzle that the other commands take
  hanoi play 3 --format json   over pipes: a move, `undo` or `restart` on each line";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Play {
    /// With json, read moves from stdin, and write a line for the start and one for each of them
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// With json, let a line make up to this many moves
    #[arg(long, value_name = "N", default_value = "1")]
    moves_per_turn: NonZeroUsize,
    #[command(flatten)]
    posing: Posing,
}

impl Play {
    pub fn run(mut self, console: &mut Console) -> Ran {
        console.format = self.format;
        if self.posing.from.is_none() && self.posing.problem.is_none() {
            self.posing.disks.get_or_insert(USUAL_DISKS);
        }
        if self.format == Format::Json {
            self.posing.check_leaves_free(Path::new("-"))?;
            let game = Game::new(self.posing.puzzle(console)?);
            return over_pipes(game.with_moves_per_turn(self.moves_per_turn), console);
        } else if self.moves_per_turn.get() > 1 {
            return Err(Failure::Invalid(
                "--moves-per-turn is for turns in text; add --format json".into(),
            ));
        }
        let puzzle = self.posing.puzzle(console)?;
        let is_interrupted = || console.is_interrupted();
        console.watching(|| {
            pegwise_playground::terminal::play(&puzzle, &console.budget, is_interrupted)
        })
    }
}

fn over_pipes(mut game: Game, console: &mut Console) -> Ran {
    let solver = console.limits.for_verdicts().solver(Method::Auto, &console.budget);
    let oracle = solver.oracle(game.puzzle());
    let (mut input, mut buffer) = (console.files.open(Path::new("-"))?, Vec::new());
    answer(Turn::start(&game), &game, &oracle, console)?;
    let mut holding = Holding::new(&console.budget);
    while let Some(line) = input.read_line(&mut buffer, &mut holding)? {
        let turn = Turn::take(&mut game, &String::from_utf8_lossy(line?));
        answer(turn, &game, &oracle, console)?;
    }
    Ok(Status::Answered)
}

fn answer(turn: Turn, game: &Game, oracle: &Oracle, console: &mut Console) -> Result<(), Failure> {
    let remaining = console.searching(|| match game.remaining(oracle) {
        Err(error @ SolveError::Stopped { reason: StopReason::Cancelled, .. }) => Err(error),
        found => Ok(found.ok()),
    })?;
    console.json(&turn.reply(game, remaining.as_ref()))?;
    Ok(console.out.flush()?)
}
