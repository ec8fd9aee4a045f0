//! `hanoi slide` and `hanoi lock`

use std::fmt::Display;
use std::io;

use clap::Args;
use pegwise::{Budget, Method, Proof, Step};
use pegwise_formats::text::counted;
use pegwise_formats::{Failure, Status, json};
use pegwise_search::End;
use pegwise_siblings::{Answer, Seen, SlidingPuzzle, Turn};
use serde_json::{Value, json};

use super::{Ran, tracing};
use crate::console::Console;
use crate::options::{Format, Measuring, method_among};

const SLIDE_EXAMPLES: &str = "\
Examples:
  hanoi slide '4 1 2/5 0 3'   to the tiles in order";

#[derive(Args)]
#[command(after_help = SLIDE_EXAMPLES)]
pub(crate) struct Slide {
    /// The tiles, with 0 for the blank: "4 1 2/5 0 3", or @FILE
    board: String,
    /// The goal [default: the tiles in order, the blank last]
    #[arg(long, value_name = "BOARD")]
    to: Option<String>,
    #[command(flatten)]
    manner: Manner,
}

const LOCK_EXAMPLES: &str = "\
Examples:
  hanoi lock 0202 --dead 0201,0101,0102,1212,2002   round the dead codes";

#[derive(Args)]
#[command(after_help = LOCK_EXAMPLES)]
pub(crate) struct Lock {
    /// The code that opens it, a digit for each wheel
    target: String,
    /// The code that it shows [default: all zeros]
    #[arg(long, value_name = "CODE")]
    from: Option<String>,
    /// Codes that it may never show, such as 0201,0101, or @FILE
    #[arg(long, value_name = "CODES")]
    dead: Option<String>,
    #[command(flatten)]
    manner: Manner,
}

#[derive(Args)]
struct Manner {
    /// How to search; auto is IDA* for slide and A* for lock
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = method_among(finds_a_path))]
    method: Method,
    /// A move a line, or one JSON object
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
    /// Print a dry run of the search first, up to 1,000 expansions
    #[arg(long)]
    trace: bool,
    #[command(flatten)]
    measuring: Measuring,
}

impl Manner {
    /// Solves, after printing the trace if that was asked for. `usual` is the method that auto chooses.
    fn answer<M>(
        &self,
        (usual, noun): (pegwise_search::Method, &'static str),
        watch: impl FnOnce(pegwise_search::Method, &Budget, &mut dyn FnMut(Step<'_, Seen>)),
        solve: impl FnOnce(Option<pegwise_search::Method>, &Budget) -> Answer<M>,
        console: &mut Console,
    ) -> io::Result<Answer<M>> {
        if self.trace {
            let (method, budget) =
                (self.method.generic().unwrap_or(usual), console.budget.restarted());
            let text = tracing::sibling(name_of(Some(method)), noun, |observer| {
                watch(method, &budget, observer)
            });
            tracing::print(&text, self.format == Format::Text, console)?;
        }
        let answer = console.watching(|| solve(self.method.generic(), &console.budget.restarted()));
        console.measure(&self.measuring, move || answer.effort);
        Ok(answer)
    }
}

/// With no search, the answer came from the puzzle's own rule.
fn name_of(search: Option<pegwise_search::Method>) -> Method {
    let named =
        Method::CHOICES.iter().find(|method| search.is_some() && method.generic() == search);
    named.copied().unwrap_or(Method::ClosedForm)
}

fn finds_a_path(method: Method) -> bool {
    let is_for_hanoi = matches!(
        method,
        Method::Overlay | Method::Sieve | Method::Symmetric | Method::Guided | Method::HalfSearch
    );
    !is_for_hanoi && !matches!(method, Method::UnionFind | Method::UnmarkedDfs)
}

fn optional(text: &Option<String>, console: &Console) -> Result<Option<String>, Failure> {
    text.as_deref().map(|text| console.value(text)).transpose()
}

fn invalid(error: impl Display) -> Failure {
    Failure::Invalid(error.to_string())
}

impl Slide {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.manner.format;
        let (start, goal) = (console.value(&self.board)?, optional(&self.to, console)?);
        let puzzle = SlidingPuzzle::parse(&start, goal.as_deref()).map_err(invalid)?;
        let (start, goal) = (puzzle.start(), puzzle.goal());
        console.understood(|| {
            format!(
                "{} of {}, from {start} to {goal}",
                counted(start.rows(), "row"),
                start.columns()
            )
        });
        puzzle.warning().inspect(|warning| console.remark(format_args!("warning: {warning}")));
        let answer = self.manner.answer(
            (SlidingPuzzle::METHOD, "board"),
            |method, budget, observer| puzzle.watch(method, budget, observer),
            |method, budget| puzzle.solve(method, budget),
            console,
        )?;
        print(&answer, |slide| json!([slide.tile, slide.direction.to_string()]), console)
    }
}

impl Lock {
    pub fn run(self, console: &mut Console) -> Ran {
        console.format = self.manner.format;
        let (start, dead) =
            (optional(&self.from, console)?, optional(&self.dead, console)?.unwrap_or_default());
        let as_json = |turn: &Turn| json!([turn.wheel, turn.direction.to_string()]);
        let mut lease = console.budget.lease();
        if let Err(stop) = lease.grow(pegwise_siblings::Lock::bytes_for_dead(&dead)) {
            return print(&Answer::stopped(stop), as_json, console);
        }
        let lock =
            pegwise_siblings::Lock::parse(&console.value(&self.target)?, start.as_deref(), &dead)
                .map_err(invalid)?;
        console.understood(|| {
            let (wheels, dead) = (
                counted(lock.target().digits().len(), "wheel"),
                counted(lock.dead().len(), "dead code"),
            );
            format!("{wheels} and {dead}, from {} to {}", lock.start(), lock.target())
        });
        let answer = self.manner.answer(
            (pegwise_siblings::Lock::METHOD, "code"),
            |method, budget, observer| lock.watch(method, budget, observer),
            |method, budget| lock.solve(method, budget),
            console,
        )?;
        print(&answer, as_json, console)
    }
}

fn print<M: Display>(
    answer: &Answer<M>,
    as_json: impl Fn(&M) -> Value,
    console: &mut Console,
) -> Ran {
    let Answer { distance, lower_bound, moves, .. } = answer;
    let (status, proof) = match answer.end {
        End::Optimal => (Status::Answered, Some(Proof::Optimal)),
        End::Reachable => {
            console.remark(format_args!(
                "bounded, not proved optimal; the distance is at least {lower_bound}"
            ));
            (Status::Answered, Some(Proof::Bounded))
        }
        End::Stopped(stop) => {
            console.remark(format_args!("{stop}; the distance is at least {lower_bound}"));
            if let Some(advice) = console.adviser.after_stop(stop.into()) {
                console.remark(advice);
            }
            (stop.into(), None)
        }
        End::Refused(unfit) => {
            return Err(invalid(format_args!("the method does not fit: {unfit}")));
        }
        _ => (Status::Unreachable, None),
    };
    match console.format {
        Format::Text if status == Status::Unreachable => console.line("unreachable")?,
        Format::Text => moves.iter().try_for_each(|played| console.line(played))?,
        Format::Json => {
            let mut fields = json::object([
                ("status", status.name().into()),
                ("distance", (*distance).into()),
                ("proof", proof.map(|proof| proof.to_string()).into()),
                ("lower_bound", (status != Status::Unreachable).then_some(*lower_bound).into()),
                ("method", name_of(answer.method).name().into()),
            ]);
            fields.extend(proof.map(|_| ("moves".into(), moves.iter().map(as_json).collect())));
            console.json(&fields)?;
        }
    }
    Ok(status)
}
