//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use pegwise::{Method, Names, Notation, Puzzle, Setting, Solver, TimeUnit};
use pegwise_formats::Failure;
use pegwise_formats::logs;
use pegwise_formats::rows::{self, Defaults};
use pegwise_service::limits::{self, duration, size};
use pegwise_service::{Service, puzzles};

use crate::console::Console;

/// What a parsed PDDL list takes, measured on generated problems.
const BYTES_PER_PDDL_LIST: usize = 256;

/// What the command calls a setting.
pub(crate) fn flag(setting: Setting) -> Option<String> {
    Some(match setting {
        Setting::DISKS => "DISKS".into(),
        _ => format!("--{}", setting.key().replace('_', "-")),
    })
}

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub(crate) struct Posing<D: Disks = usize> {
    #[arg(help = D::HELP, allow_negative_numbers = true, value_parser = D::read)]
    pub disks: Option<D>,
    /// The start: a peg per disk, smallest first (1,4,1), stacks ("3 1||2"), or @FILE
    #[arg(long, value_name = "POSITION")]
    pub from: Option<String>,
    /// The goal: a peg for a tower there, "any" tower, any "other" peg's, or a position
    #[arg(long, value_name = "GOAL")]
    pub to: Option<String>,
    /// The number of pegs, 2 to 255
    #[arg(long, value_name = "P", allow_negative_numbers = true, value_parser = whole_number)]
    pub pegs: Option<usize>,
    /// The allowed moves: classic, line, ring, cycle, star, or a list such as "1>2,2-3"
    #[arg(long, value_name = "R")]
    pub rules: Option<String>,
    /// The cost of each move, a row for each source peg: "0 2 2; 1 0 100; 1 2 0"
    #[arg(long, value_name = "MATRIX")]
    pub costs: Option<String>,
    /// Take the disks, pegs, start and goal from a PDDL problem
    #[arg(long, value_name = "FILE", conflicts_with_all = ["disks", "from", "to", "pegs"])]
    pub problem: Option<PathBuf>,
    /// Number the pegs from 0, in input and output
    #[arg(long)]
    pub zero_based: bool,
    /// List a peg per disk from the largest disk down, in input and output
    #[arg(long)]
    pub largest_first: bool,
}

/// What a command takes for the number of disks.
pub(crate) trait Disks: Clone + Send + Sync + 'static {
    const HELP: &str;
    fn read(text: &str) -> Result<Self, &'static str>;
    fn least(&self) -> usize;
}

impl Disks for usize {
    const HELP: &str = "The number of disks. Alone it means three pegs, first to last";

    fn read(text: &str) -> Result<Self, &'static str> {
        whole_number(text)
    }

    fn least(&self) -> usize {
        *self
    }
}

/// A number of disks, or a range of them.
#[derive(Clone)]
pub(crate) struct Sizes {
    pub all: RangeInclusive<usize>,
    pub is_range: bool,
}

impl Disks for Sizes {
    const HELP: &str =
        "The number of disks, or a range such as 1..12. Alone it means three pegs, first to last";

    fn read(text: &str) -> Result<Self, &'static str> {
        match text.contains("..") {
            true => puzzles::sizes(text).map(|all| Self { all, is_range: true }),
            false => whole_number(text).map(|disks| Self { all: disks..=disks, is_range: false }),
        }
    }

    fn least(&self) -> usize {
        *self.all.start()
    }
}

impl<D: Disks> Posing<D> {
    pub fn puzzle(&self, console: &Console) -> Result<Puzzle, Failure> {
        Ok(self.defaults(console)?.builder.build()?)
    }

    pub fn has_goal(&self) -> bool {
        self.to.is_some() || self.problem.is_some()
    }

    /// Standard input can be read once only, so it cannot hold both `path` and part of the puzzle.
    pub fn check_leaves_free(&self, path: &Path) -> Result<(), Failure> {
        let mut parts = [&self.from, &self.to, &self.rules, &self.costs].into_iter().flatten();
        let takes_stdin =
            self.problem.as_deref() == Some(path) || parts.any(|part| part == "-" || part == "@-");
        if path == Path::new("-") && takes_stdin {
            let message =
                "stdin cannot hold both a part of the puzzle and the input; put one in a file";
            return Err(Failure::Invalid(message.into()));
        }
        Ok(())
    }

    /// Whatever was given, which need not be a whole puzzle.
    pub fn defaults(&self, console: &Console) -> Result<Defaults, Failure> {
        let notation =
            Notation::new().zero_based(self.zero_based).largest_first(self.largest_first);
        let mut builder = Puzzle::builder().notation(notation);
        if let Some(disks) = &self.disks {
            builder = builder.disks(disks.least());
        }
        if let Some(pegs) = self.pegs {
            builder = builder.pegs(pegs);
        }
        if let Some(text) = &self.from {
            builder = builder.from(console.value(text)?);
        }
        if let Some(text) = &self.to {
            builder = builder.to(console.value(text)?);
        }
        if let Some(text) = &self.rules {
            builder = builder.rules(console.value(text)?);
        }
        if let Some(text) = &self.costs {
            builder = builder.costs(console.value(text)?);
        }
        if let Some(path) = &self.problem {
            builder = builder.pddl(&console.read_nested(path, '(', BYTES_PER_PDDL_LIST)?)?;
        }
        Ok(Defaults { builder, notation, ..Defaults::default() })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct Reading {
    /// What the attempt calls the pegs, in order, such as red,green,blue
    #[arg(long, value_name = "NAMES")]
    peg_names: Option<String>,
    /// What it calls the disks, smallest first, such as A,B,C
    #[arg(long, value_name = "NAMES")]
    disk_names: Option<String>,
    /// Pass over illegal moves, as a task that refuses them does, and count them as violations
    #[arg(long)]
    skip_illegal: bool,
}

impl Reading {
    pub fn settle(&self) -> Result<rows::Reading, Failure> {
        let mut names = Names::new();
        if let Some(list) = &self.peg_names {
            names = names.pegs(list.split(','))?;
        }
        if let Some(list) = &self.disk_names {
            names = names.disks(list.split(','))?;
        }
        Ok(rows::Reading { names, skips_illegal: self.skip_illegal })
    }
}

// The flags of a command that reads logs.
#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct Logging {
    /// A logged run such as 113 has the smallest disk first, and not the largest
    #[arg(long, conflicts_with = "largest_first")]
    smallest_first: bool,
    /// What a log's times count: ms, s, min, or days for a spreadsheet's serial dates
    #[arg(long, value_name = "UNIT")]
    pub time_unit: Option<TimeUnit>,
}

impl Logging {
    pub fn applied(&self, defaults: Defaults) -> Defaults {
        logs::ordered(defaults, self.smallest_first)
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Search")]
pub(crate) struct Searching {
    /// How to search; auto picks the cheapest exact way
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = method_among(|_| true))]
    pub method: Method,
    /// Say on stderr which method is used, and why
    #[arg(long)]
    pub explain: bool,
    /// The sizes of A*'s pattern databases, from the largest disks down, such as 12,4
    #[arg(long, value_name = "SIZES", value_delimiter = ',')]
    patterns: Vec<NonZeroUsize>,
    #[command(flatten)]
    pub measuring: Measuring,
}

impl Searching {
    /// Passes on the flags other than the method.
    fn apply(&self, solver: Solver) -> Solver {
        match self.patterns.is_empty() {
            true => solver,
            false => solver.with_patterns(self.patterns.iter().map(|size| size.get())),
        }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Search")]
pub(crate) struct Proving {
    /// Settle by search a count that would be presumed: a tall tower's, on five or more pegs
    #[arg(long)]
    pub prove: bool,
}

// The flags of a command that finds a way to the goal.
#[derive(Args, Default)]
#[command(next_help_heading = "Search")]
pub(crate) struct Solving {
    /// Settle for a good solution and a proved lower bound
    #[arg(long, conflicts_with_all = ["prove", "patterns"])]
    approximate: bool,
    #[command(flatten)]
    proving: Proving,
    #[command(flatten)]
    pub searching: Searching,
}

impl Solving {
    pub fn solver(&self, console: &Console) -> Solver {
        self.apply(self.limits(console).solver(self.searching.method, &console.budget))
    }

    /// One that keeps its tables from row to row.
    pub fn service(&self, console: &Console) -> Service {
        let service = self.limits(console).service(self.searching.method, &console.budget);
        service.adjusted(|solver| self.apply(solver))
    }

    fn limits(&self, console: &Console) -> limits::Limits {
        limits::Limits { is_approximate: self.approximate, ..console.limits }
    }

    fn apply(&self, solver: Solver) -> Solver {
        self.searching.apply(solver).with_proof(self.proving.prove)
    }
}

/// For a question that is always answered exactly, with proof.
impl From<Searching> for Solving {
    fn from(searching: Searching) -> Self {
        Self { approximate: false, proving: Proving::default(), searching }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Search")]
pub(crate) struct Measuring {
    /// Add the search's counts, memory and time: to the JSON, or else on stderr
    #[arg(long)]
    pub stats: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub(crate) struct Resuming {
    /// Save a long four-peg search or --prove in FILE as it goes, and resume from there
    #[arg(long, value_name = "FILE")]
    pub checkpoint: Option<PathBuf>,
}

impl Resuming {
    pub fn apply(&self, solver: Solver, console: &Console) -> Result<Solver, Failure> {
        let Some(path) = &self.checkpoint else { return Ok(solver) };
        console.files.check_unused(path)?;
        Ok(solver.with_checkpoint(path))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub(crate) struct Limits {
    /// Use at most this many threads [default: all cores]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// The most memory, such as 2GiB [default: three quarters of what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory: Option<u64>,
    /// Give up on a puzzle after this long, such as 30s or 5m
    #[arg(long, value_name = "TIME", value_parser = duration)]
    pub time_limit: Option<Duration>,
    /// Print neither what was understood nor progress
    #[arg(long, short)]
    pub quiet: bool,
}

impl From<&Limits> for limits::Limits {
    fn from(flags: &Limits) -> Self {
        let &Limits { threads, memory, time_limit, .. } = flags;
        Self { threads, memory, time: time_limit, is_approximate: false }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}

/// Reads the name of one of the methods that `is_offered`.
pub(crate) fn method_among(
    is_offered: fn(Method) -> bool,
) -> impl TypedValueParser<Value = Method> {
    let offered = move || Method::CHOICES.iter().copied().filter(move |&method| is_offered(method));
    PossibleValuesParser::new(offered().map(Method::name)).map(move |name| {
        offered().find(|method| method.name().eq_ignore_ascii_case(&name)).unwrap_or_default()
    })
}

fn whole_number(text: &str) -> Result<usize, &'static str> {
    text.trim().parse().map_err(|_| "write a whole number: up to 1,000,000 disks or 255 pegs, in digits only. A position goes after --from")
}
