//! `hanoi graph`

use std::io::Write;

use clap::{Args, ValueEnum};
use pegwise::Solver;
use pegwise_formats::{Status, graph, text};

use super::Ran;
use crate::console::Console;
use crate::options::{Format, Posing};

const EXAMPLES: &str = "\
Examples:
  hanoi graph 5 --pegs 4                                     its diameter, radius and mean distance
  hanoi graph 4 --from 1 --to 3 --format svg > triangle.svg  with a shortest path marked
  hanoi graph 3 --rules cycle --format dot                   for Graphviz";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Graph {
    /// What to write
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Style,
    #[command(flatten)]
    posing: Posing,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Style {
    /// One object, with its size and the distances between all positions summed up
    #[default]
    Json,
    /// A picture, with a shortest path if there is a goal
    Svg,
    /// For Graphviz, with that path too
    Dot,
    /// A line for each edge, as NetworkX reads them
    Edges,
}

impl Graph {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = if self.format == Style::Json { Format::Json } else { Format::Text };
        let puzzle = self.posing.puzzle(console)?;
        let graph = pegwise::Graph::new(&puzzle)?;
        let has_path = self.posing.has_goal() && matches!(self.format, Style::Svg | Style::Dot);
        console.understood(|| match has_path {
            true => text::describe(&puzzle),
            false => text::describe_size(&puzzle),
        });
        let solver = Solver::new().with_budget(console.budget.clone()).with_proof(true);
        let path = match has_path {
            true => graph::path(&graph, &puzzle, &console.searching(|| solver.solve(&puzzle))?),
            false => Vec::new(),
        };
        match self.format {
            Style::Json => {
                let metrics = console.searching(|| graph.metrics(&solver))?;
                console.json(&graph::reply(&graph, &metrics))?;
            }
            Style::Svg => console
                .out
                .write_all(pegwise_svg::graph::draw(&graph, &puzzle, &path)?.as_bytes())?,
            Style::Dot => graph::write_dot(&graph, &puzzle, &path, &mut console.out)?,
            Style::Edges => graph::write_edges(&graph, &puzzle, &mut console.out)?,
        }
        Ok(Status::Answered)
    }
}
