//! `--trace`

use std::io::{self, Write};

use clap::{Args, ValueEnum};
use pegwise::{Method, Puzzle, Solution, Step};
use pegwise_formats::Failure;
use pegwise_formats::trace::{self, Label, Steps};
use pegwise_siblings::{MOST_WATCHED, Seen};

use crate::console::Console;
use crate::options::Solving;

#[derive(Args)]
pub(super) struct Tracing {
    /// Print a dry run of a small search first, or with =recursion the recursion's calls
    #[arg(
        long,
        value_name = "WHAT",
        require_equals = true,
        ignore_case = true,
        hide_possible_values = true
    )]
    trace: Option<Option<Subject>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    Search,
    Recursion,
}

impl Tracing {
    pub fn is_on(&self) -> bool {
        self.trace.is_some()
    }

    /// Solves the puzzle, printing the trace. That goes to stderr unless stdout `is_prose` too.
    pub fn solve(
        &self,
        puzzle: &Puzzle,
        solving: &Solving,
        is_prose: bool,
        console: &mut Console,
    ) -> Result<Solution, Failure> {
        let (solver, method) = (console.solver(solving), solving.searching.method);
        let is_formula =
            matches!(method, Method::ClosedForm | Method::Recurrence | Method::FrameStewart);
        let usual = if is_formula { Subject::Recursion } else { Subject::Search };
        let (text, solved) = match self.trace.flatten().unwrap_or(usual) {
            Subject::Search => console.searching(|| trace::trace(&solver, method, puzzle))?,
            Subject::Recursion => {
                let solution = console.searching(|| solver.solve(puzzle))?;
                (trace::recursion(puzzle, &solution)?, Ok(solution))
            }
        };
        print(&text, is_prose, console)?;
        Ok(solved?)
    }
}

/// The trace of a sibling puzzle, whose positions are called by this `noun`. `watch` runs its search.
pub(super) fn sibling(
    method: Method,
    noun: &'static str,
    watch: impl FnOnce(&mut dyn FnMut(Step<'_, Seen>)),
) -> String {
    let has_heuristic = matches!(method, Method::Astar | Method::Idastar);
    let mut steps = Steps::new(method, noun, MOST_WATCHED as usize);
    steps.line(format!(
        "Each line is a {noun} that {method} expands. After the arrow come those newly reached."
    ));
    if has_heuristic {
        steps.line(Steps::KEY);
    }
    let label = |Seen { text, estimate }: &Seen| Label {
        name: text.clone(),
        description: text.clone(),
        estimate: has_heuristic.then_some(*estimate),
    };
    watch(&mut |step| steps.record(step, label));
    if steps.left_out() > 0 {
        steps.line(format!("The trace ends here, after {MOST_WATCHED} expansions."));
    }
    steps.finish()
}

/// Prints a trace, on stderr unless stdout `is_prose` too.
pub(super) fn print(text: &str, is_prose: bool, console: &mut Console) -> io::Result<()> {
    if is_prose {
        return console.out.write_all(text.as_bytes());
    }
    console.remark(text.trim_end());
    Ok(())
}
