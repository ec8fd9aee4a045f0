//! `hanoi compare`

use std::io::Write;

use bytesize::ByteSize;
use clap::Args;
use pegwise::{Method, Puzzle};
use pegwise_formats::text;
use pegwise_service::comparing::{self, METHODS, Trial};
use pegwise_service::questions::Question;

use super::Ran;
use super::asking::Asking;
use crate::console::Console;
use crate::options::{Format, Solving, flag, method_among};

const EXAMPLES: &str = "\
Examples:
  hanoi compare 3 --pegs 4                      every method
  hanoi compare 8 --pegs 4 --method bfs,astar   only these

Each method has the whole --time-limit, which here is 3s unless given.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Compare {
    /// The methods to compare
    #[arg(
        long = "method",
        value_name = "METHODS",
        value_delimiter = ',',
        default_values_t = METHODS,
        ignore_case = true,
        value_parser = method_among(|method| method != Method::UnionFind),
    )]
    methods: Vec<Method>,
    /// A table, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    #[command(flatten)]
    asking: Asking,
}

impl Compare {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.format;
        let question = Question::Compare(self.methods.clone(), console.limits);
        self.asking
            .answer(question, &Solving::default(), console, |it, console| self.one(it, console))
    }

    fn one(&self, puzzle: &Puzzle, console: &mut Console) -> Ran {
        console.understood(|| text::describe(puzzle));
        if self.format == Format::Text {
            console.line(table_row(
                ["method", "distance", "expanded", "memory", "time", "result"].map(String::from),
            ))?;
        }
        let mut trials = Vec::new();
        for &method in &self.methods {
            console.out.flush()?;
            let trial = console.searching(|| {
                Trial::run(method, puzzle, &console.limits, &console.budget).uninterrupted()
            })?;
            if self.format == Format::Text {
                console.line(table_row(cells(&trial)))?;
            }
            trials.push(trial);
        }
        let (status, reply) = comparing::reply(&trials, flag);
        if self.format == Format::Json {
            console.json(&reply)?;
        }
        Ok(status)
    }
}

fn table_row([method, distance, expanded, memory, time, result]: [String; 6]) -> String {
    format!("{method:<13} {distance:>9} {expanded:>12} {memory:>10} {time:>10}  {result}")
}

fn cells(trial: &Trial) -> [String; 6] {
    let (distance, result) = match &trial.answer {
        Ok(answer) if trial.method == Method::Auto => {
            (Some(&answer.distance), format!("{}, by {}", answer.proof, answer.method))
        }
        Ok(answer) => (Some(&answer.distance), answer.proof.to_string()),
        Err(failure) => (None, failure.to_string()),
    };
    let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "-".into());
    [
        trial.method.to_string(),
        or_dash(distance.map(ToString::to_string)),
        or_dash(trial.effort().map(|effort| effort.expanded.to_string())),
        or_dash(trial.effort().map(|effort| ByteSize(effort.memory as u64).to_string())),
        or_dash(trial.effort().map(|_| format!("{:.2} ms", trial.time.as_secs_f64() * 1e3))),
        result,
    ]
}
