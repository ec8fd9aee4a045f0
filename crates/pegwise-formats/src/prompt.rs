//! A puzzle as a question for a language model, or as a program's input.

use pegwise::{Goal, Peg, Position, Puzzle};

use crate::failure::Failure;
use crate::template::{self, Piece};
use crate::text::{counted, describe_goal};

const USUAL: &str = "Solve this Tower of Hanoi puzzle.\n\n{puzzle}\n\n{rules}\n\n{format}";
const FORMAT: &str = "End your reply with the whole solution between <answer> and </answer>, one \
                      move to a line, each written as: Move disk <disk> from peg <source> to peg <target>";

type Fill = fn(&Puzzle) -> String;

const PLACEHOLDERS: [(&str, Fill); 10] = [
    ("puzzle", statement),
    ("rules", rules),
    ("format", |_| FORMAT.into()),
    ("disks", |puzzle| puzzle.disks().to_string()),
    ("pegs", |puzzle| puzzle.pegs().to_string()),
    ("start", |puzzle| stacks(puzzle, puzzle.start())),
    ("goal", goal),
    ("from", |puzzle| spaced(puzzle, puzzle.start())),
    ("to", to),
    ("costs", costs),
];

/// A text with placeholders such as `{start}`.
#[derive(Clone, Debug)]
pub struct Template(Vec<Piece<Fill>>);

impl Default for Template {
    fn default() -> Self {
        Self::parse(USUAL).expect("its placeholders exist")
    }
}

impl Template {
    /// Reads it. `{{word}}` is that word in braces.
    pub fn parse(text: &str) -> Result<Self, Failure> {
        template::parse(&template::tidied(text), &PLACEHOLDERS).map(Self)
    }

    /// Refuses a template that would leave out a start or a goal that differs from puzzle to puzzle.
    pub fn check_ends(&self, starts_differ: bool, goals_differ: bool) -> Result<(), Failure> {
        self.check(
            starts_differ,
            "puzzle start from",
            "{puzzle} or {start} or {from}, since the starts differ",
        )?;
        self.check(
            goals_differ,
            "puzzle goal to",
            "{puzzle} or {goal} or {to}, since the goals differ",
        )
    }

    /// Refuses a prompt that would leave out the size or the rules of puzzles like these.
    pub fn check_terms(&self, likes: &[Puzzle]) -> Result<(), Failure> {
        let is_variant = likes.iter().any(|like| !like.rules().is_classic());
        self.check(is_variant, "rules", "{rules}, since they are not the classic ones")?;
        self.check(likes.len() > 1, "puzzle start from disks", "{disks}, since the sizes differ")
    }

    fn check(&self, is_needed: bool, one_of: &str, missing: &str) -> Result<(), Failure> {
        let states_it = |piece: &Piece<Fill>| matches!(piece, Piece::Placeholder(name, _) if one_of.split(' ').any(|it| it == *name));
        match !is_needed || self.0.iter().any(states_it) {
            true => Ok(()),
            false => Err(Failure::Invalid(format!("the template needs {missing}"))),
        }
    }

    /// The prompt for a puzzle.
    pub fn fill(&self, puzzle: &Puzzle) -> String {
        let text = |piece: &Piece<Fill>| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Placeholder(_, fill) => fill(puzzle),
        };
        self.0.iter().map(text).collect()
    }
}

fn pegs(puzzle: &Puzzle) -> impl Iterator<Item = (Peg, usize)> {
    let pegs = (0..=u8::MAX).take(puzzle.pegs()).map(Peg::from_index);
    pegs.map(|peg| (peg, puzzle.notation().number(peg)))
}

fn statement(puzzle: &Puzzle) -> String {
    let first = puzzle.notation().number(Peg::from_index(0));
    format!(
        "It has {} pegs, numbered {first} to {}, and {}, numbered by size from 1, the smallest. \
         The disks on a peg are listed from bottom to top.\n\nStart:\n{}\n\nGoal:\n{}",
        puzzle.pegs(),
        first + puzzle.pegs() - 1,
        counted(puzzle.disks(), "disk"),
        stacks(puzzle, puzzle.start()),
        goal(puzzle)
    )
}

/// A line for each peg: `Peg 1: [3, 1]`.
fn stacks(puzzle: &Puzzle, position: &Position) -> String {
    let line = |(peg, number)| {
        format!("Peg {number}: {:?}", Vec::from_iter(position.stack(peg).map(|disk| disk.number())))
    };
    Vec::from_iter(pegs(puzzle).map(line)).join("\n")
}

/// A peg per disk: `1 4 1`.
fn spaced(puzzle: &Puzzle, position: &Position) -> String {
    puzzle.notation().write(position).replace(',', " ")
}

fn to(puzzle: &Puzzle) -> String {
    match puzzle.goal() {
        Goal::Tower(peg) => spaced(puzzle, &Position::tower(puzzle.disks(), *peg)),
        Goal::Position(goal) => spaced(puzzle, goal),
        _ => describe_goal(puzzle),
    }
}

/// A line for each source peg, with 0 for a move that is not allowed.
fn costs(puzzle: &Puzzle) -> String {
    let row = |(from, _)| {
        let cost = |(to, _)| puzzle.rules().cost(from, to).unwrap_or(0).to_string();
        Vec::from_iter(pegs(puzzle).map(cost)).join(" ")
    };
    Vec::from_iter(pegs(puzzle).map(row)).join("\n")
}

fn goal(puzzle: &Puzzle) -> String {
    if let Some(barred) = puzzle.barred_peg() {
        let barred = puzzle.notation().number(barred);
        return format!("All the disks on one peg, whichever you choose but peg {barred}.");
    }
    match puzzle.goal() {
        Goal::Tower(peg) => stacks(puzzle, &Position::tower(puzzle.disks(), *peg)),
        Goal::Position(goal) => stacks(puzzle, goal),
        Goal::OneOf(goals) => {
            Vec::from_iter(goals.iter().map(|goal| stacks(puzzle, goal))).join("\nor\n")
        }
        _ => "All the disks on one peg, whichever you choose.".into(),
    }
}

/// What a move is, which are allowed, and what to minimise.
pub fn rules(puzzle: &Puzzle) -> String {
    let rules = puzzle.rules();
    let mut text = String::from(
        "A move takes the top disk of one peg and puts it on top of another. No disk may ever be \
         on a smaller one.",
    );
    if !rules.allows_all_moves() || !rules.has_unit_costs() {
        text += match (rules.allows_all_moves(), rules.has_unit_costs()) {
            (true, _) => " Each move has a cost:",
            (false, true) => " Only these moves are allowed:",
            (false, false) => " Only these moves are allowed, and each has a cost:",
        };
        for (from, source) in pegs(puzzle) {
            let targets = pegs(puzzle).filter(|&(to, _)| to != from).filter_map(|(to, target)| {
                Some(match rules.cost(from, to)? {
                    _ if rules.has_unit_costs() => format!("to peg {target}"),
                    cost => format!("to peg {target} (cost {cost})"),
                })
            });
            let targets = Vec::from_iter(targets).join(", ");
            let targets = if targets.is_empty() { "none" } else { &targets };
            text += &format!("\n- From peg {source}: {targets}");
        }
    }
    text + match rules.has_unit_costs() {
        true => "\nReach the goal in as few moves as you can.",
        false => "\nReach the goal at the lowest total cost that you can.",
    }
}
