//! `hanoi generate`

mod folder;

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use pegwise::{Count, Generated, Goal, Proof, Puzzle, Solver};
use pegwise_formats::prompt::Template;
use pegwise_formats::{Failure, Status, json, pddl, text};
use pegwise_service::generating::{self, Draw, Drawn};
use pegwise_service::puzzles::at_each_size;
use pegwise_svg::worksheet::{self, Worksheet};

use self::folder::{Folder, problem_name};
use super::Ran;
use crate::console::{BYTES_PER_PLACEHOLDER, Console};
use crate::files::Replacing;
use crate::options::{Posing, Proving, Sizes};

const EXAMPLES: &str = "\
Examples:
  hanoi generate 8 --pegs 4 --count 100 --seed 1                  any start, to the last peg
  hanoi generate 5 --to random --distance 9 --count 20 --seed 1   random goals too
  hanoi generate 6 --count 10 --seed 1 --format pddl --out tasks  a domain and ten problems
  hanoi generate 4..12 --count 50 --min-distance 3 --prompt       questions for a model
  hanoi generate 3..10 --from 1 --to 3 --prompt                   the classic at each size
  hanoi generate 4 --count 6 --distance 5..9 --format html        a sheet to print, and its key";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("force", |force| force.requires("out")))]
pub(crate) struct Generate {
    /// How many puzzles, all different, of each size
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: usize,
    /// The same seed gives the same puzzles, on every platform and in every release
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Draw only puzzles with this distance, or with one in a range such as 5..9
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = generating::distances)]
    distance: Option<RangeInclusive<Count>>,
    /// Leave out the puzzles that are nearer to their goal than this
    #[arg(long, value_name = "D", allow_negative_numbers = true, conflicts_with = "distance")]
    min_distance: Option<Count>,
    /// Add a prompt that states each puzzle for a language model
    #[arg(long)]
    prompt: bool,
    /// Make the prompts from this file, with placeholders such as {puzzle}, {rules} and {format}
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// How to write the puzzles
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Style,
    /// With --format pddl, write domain.pddl and a file for each problem into this folder
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    #[command(flatten)]
    replacing: Replacing,
    #[command(flatten)]
    posing: Posing<Sizes>,
    #[command(flatten)]
    proving: Proving,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Style {
    /// JSON Lines
    #[default]
    Json,
    /// The domain, then a problem for each puzzle
    Pddl,
    /// A sheet to print, with its key on a page of its own
    Html,
}

impl Generate {
    pub fn run(mut self, console: &mut Console) -> Ran {
        self.check_flags()?;
        let draws_goals = self.posing.to.take_if(|to| to.trim().eq_ignore_ascii_case("random"));
        let mut builder = self.posing.defaults(console)?.builder;
        if draws_goals.is_some() {
            builder = builder.goal(Goal::AnyTower);
        }
        let likes = match self.posing.disks.clone() {
            Some(Sizes { all, .. }) => {
                generating::check_sizes(all.clone().count())?;
                at_each_size(builder, all)?.collect::<Result<_, _>>()?
            }
            None => vec![builder.build()?],
        };
        match self.format {
            Style::Pddl => likes.iter().try_for_each(pddl::check_fits)?,
            Style::Html => worksheet::check_size(&likes, self.count)?,
            Style::Json => {}
        }
        let draw = Draw {
            count: self.count,
            seed: self.seed,
            distances: self.distance.take(),
            keeps_start: self.posing.from.is_some(),
            min_distance: self.min_distance.take(),
            draws_goals: draws_goals.is_some(),
            template: match &self.template {
                Some(path) => Some(Template::parse(&console.read_nested(
                    path,
                    '{',
                    BYTES_PER_PLACEHOLDER,
                )?)?),
                None => self.prompt.then(Template::default),
            },
        };
        console.understood(|| describe(&likes, &draw));
        let solver =
            Solver::new().with_budget(console.budget.clone()).with_proof(self.proving.prove);
        let mut puzzles = console.searching(|| draw.puzzles(&solver, &likes))?;

        let problems = likes.len() as u64 * draw.count as u64;
        let open = |path| Folder::open(path, problems, &self.replacing, &console.files);
        let folder = self.out.as_deref().map(open).transpose()?;
        let emit = |name: &str, console: &mut Console, write: &dyn Fn(&mut dyn Write) -> _| {
            match &folder {
                Some(folder) => folder.save(name, &console.files, write),
                None => Ok(write(&mut console.out)?),
            }
        };
        let mut sheet = Worksheet::default();
        let columns = draw.columns(&likes);
        if self.format == Style::Pddl {
            emit("domain", console, &|out| out.write_all(pddl::DOMAIN.as_bytes()))?;
        }
        while let Some(Drawn { id, generated, prompt }) =
            console.searching(|| puzzles.next().transpose())?
        {
            match self.format {
                Style::Json => console.json(&json::generated(id, &generated, prompt, columns))?,
                Style::Html => {
                    console.searching(|| sheet.add(&id.to_string(), &generated.puzzle, &solver))?
                }
                Style::Pddl => {
                    let name = problem_name(id);
                    emit(&name, console, &|out| write_problem(&generated, &name, out))?;
                }
            }
        }
        if self.format == Style::Html {
            console.out.write_all(sheet.html().as_bytes())?;
        }
        Ok(Status::Answered)
    }

    fn check_flags(&self) -> Result<(), Failure> {
        let message = if self.posing.disks.is_none()
            && self.posing.from.is_none()
            && self.posing.problem.is_none()
        {
            "give the number of disks, as in: hanoi generate 5 --count 10 --seed 1"
        } else if self.out.is_some() && self.format != Style::Pddl {
            "--out is for PDDL files; add --format pddl, or redirect the rows with >"
        } else if (self.prompt || self.template.is_some()) && self.format != Style::Json {
            "a prompt is a field of a JSON row; drop --format"
        } else {
            return Ok(());
        };
        Err(Failure::Invalid(message.into()))
    }
}

fn describe(likes: &[Puzzle], draw: &Draw) -> String {
    let (first, last) = (&likes[0], &likes[likes.len() - 1]);
    let least = if likes.len() > 1 { format!("{} to ", first.disks()) } else { String::new() };
    let goal = if draw.draws_goals { "random goals".into() } else { text::describe_goal(last) };
    match draw.keeps_start {
        true => format!("{least}{} to {goal}", text::describe_start(last)),
        false => format!("{least}{}, from random starts to {goal}", text::describe_size(last)),
    }
}

fn write_problem(generated: &Generated, name: &str, out: &mut dyn Write) -> io::Result<()> {
    match &generated.distance {
        Some(distance) if generated.proof == Proof::Optimal => {
            writeln!(out, "; distance {distance}")?
        }
        Some(distance) => writeln!(out, "; {} distance {distance}", generated.proof)?,
        None => writeln!(out, "; unreachable")?,
    }
    pddl::write_problem(&generated.puzzle, name, out)
}
