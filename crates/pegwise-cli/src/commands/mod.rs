//! The subcommands, one to a file.

mod asking;
mod census;
mod compare;
mod count;
mod distance;
mod generate;
mod grade;
mod graph;
mod hint;
mod judge;
mod manuals;
mod play;
mod position;
mod reachable;
mod render;
mod siblings;
mod solve;
mod test;
mod tracing;
mod verify;
mod web;

use clap::{Args, Subcommand};
use pegwise_formats::{Failure, Status};

use crate::console::Console;
use crate::dividing::Peer;
use crate::options::Limits;

/// How a command ended.
type Ran = Result<Status, Failure>;

// A command that searches, and so takes the limits. A doc comment would replace the command's own.
#[derive(Args)]
pub(crate) struct Limited<C: Args> {
    #[command(flatten)]
    command: C,
    #[command(flatten)]
    limits: Limits,
}

impl<C: Args> Limited<C> {
    fn limit(self, console: &mut Console) -> C {
        console.limit(&self.limits);
        self.command
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Print the fewest moves from the start to the goal
    Distance(Limited<distance::Distance>),
    /// Print the moves of a shortest solution
    Solve(Limited<solve::Solve>),
    /// Print the position after some moves of that solution
    Position(Limited<position::Position>),
    /// Print every optimal next move
    Hint(Limited<hint::Hint>),
    /// Answer an online judge's input, on stdin, in its own format, or test your program for it
    Judge(Limited<judge::Judge>),
    /// Run your program on puzzles from the smallest up, and show the first that it gets wrong
    Test(Limited<test::Test>),
    /// Say whether an attempt is legal, solved and shortest, and where it went wrong
    Verify(Limited<verify::Verify>),
    /// Judge files of attempts, and sum them up by size
    Grade(Limited<grade::Grade>),
    /// Print random puzzles with their exact distances, the same ones for the same seed
    Generate(Limited<generate::Generate>),
    /// Say whether the goal can be reached at all
    Reachable(Limited<reachable::Reachable>),
    /// Print the number of optimal solutions
    Count(Limited<count::Count>),
    /// Print the number of positions at each distance from the start
    Census(Limited<census::Census>),
    /// Export the graph of all positions, or measure it
    Graph(Limited<graph::Graph>),
    /// Solve one puzzle by each method, and compare the work
    Compare(Limited<compare::Compare>),
    /// Print a shortest solution of a sliding puzzle
    Slide(Limited<siblings::Slide>),
    /// Print the fewest wheel turns that open a lock
    Lock(Limited<siblings::Lock>),
    /// Play the puzzle in the terminal, with hints
    Play(Limited<play::Play>),
    /// Serve the playground to a browser on this machine
    Web(Limited<web::Web>),
    /// Print a solution as an animated SVG, or one position as a still
    Render(Limited<render::Render>),
    /// Print a script that completes this command in a shell
    Completions(manuals::Completions),
    /// Print the manual page, or write one for each command
    Manual(manuals::Manual),
    /// Work as a child of --processes
    #[command(hide = true)]
    Peer(Limited<Peer>),
}

impl Command {
    pub fn run(self, console: &mut Console) -> Ran {
        match self {
            Self::Distance(command) => command.limit(console).run(console),
            Self::Solve(command) => command.limit(console).run(console),
            Self::Position(command) => command.limit(console).run(console),
            Self::Hint(command) => command.limit(console).run(console),
            Self::Judge(command) => command.limit(console).run(console),
            Self::Test(command) => command.limit(console).run(console),
            Self::Verify(command) => command.limit(console).run(console),
            Self::Grade(command) => command.limit(console).run(console),
            Self::Generate(command) => command.limit(console).run(console),
            Self::Reachable(command) => command.limit(console).run(console),
            Self::Count(command) => command.limit(console).run(console),
            Self::Census(command) => command.limit(console).run(console),
            Self::Graph(command) => command.limit(console).run(console),
            Self::Compare(command) => command.limit(console).run(console),
            Self::Slide(command) => command.limit(console).run(console),
            Self::Lock(command) => command.limit(console).run(console),
            Self::Play(command) => command.limit(console).run(console),
            Self::Web(command) => command.limit(console).run(console),
            Self::Render(command) => command.limit(console).run(console),
            Self::Completions(command) => command.run(console),
            Self::Manual(command) => command.run(console),
            Self::Peer(command) => command.limit(console).run(console),
        }
    }
}
