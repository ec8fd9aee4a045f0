//! Writing puzzles as PDDL.

use std::borrow::Cow;
use std::io::{self, Write};

use pegwise::{Disk, Goal, InputError, InputKind, Peg, Position, Puzzle, Setting, message};

use crate::Failure;

/// A problem has a fact for each pair of disks. With more, it would be too long to read back.
const MOST_DISKS: usize = 2000;

/// The domain that the problems are for.
pub const DOMAIN: &str = "\
(define (domain hanoi)
  (:requirements :strips)
  ; (smaller ?x ?y) means that ?y may sit on ?x.
  (:predicates (on ?x ?y) (clear ?x) (smaller ?x ?y))
  (:action move
    :parameters (?disk ?source ?target)
    :precondition (and (on ?disk ?source) (clear ?disk) (clear ?target) (smaller ?target ?disk))
    :effect (and (on ?disk ?target) (not (on ?disk ?source)) (clear ?source) (not (clear ?target)))))
";

/// What a puzzle's disks and pegs are called, worked out once.
pub(crate) struct Names<'p> {
    disks: Vec<Cow<'p, str>>,
    pegs: Vec<Cow<'p, str>>,
}

impl<'p> Names<'p> {
    pub fn of(puzzle: &'p Puzzle) -> Self {
        let disks = (0..).take(puzzle.disks()).map(Disk::from_index);
        Self {
            disks: disks.map(|disk| puzzle.disk_name(disk)).collect(),
            pegs: pegs(puzzle).map(|peg| puzzle.peg_name(peg)).collect(),
        }
    }

    pub fn disk(&self, disk: Disk) -> &str {
        &self.disks[disk.index()]
    }

    /// The disk if there is one, or else the bare peg.
    pub fn support(&self, disk: Option<Disk>, peg: Peg) -> &str {
        disk.map_or(&self.pegs[peg.index()], |disk| self.disk(disk))
    }

    /// The `on` facts of one peg's stack, from the bottom, and the name of its top.
    fn stack(&self, position: &Position, peg: Peg) -> (Vec<String>, &str) {
        let mut top = self.support(None, peg);
        let on = |disk| {
            let lower = std::mem::replace(&mut top, self.disk(disk));
            format!("(on {top} {lower})")
        };
        (position.stack(peg).map(on).collect(), top)
    }
}

fn pegs(puzzle: &Puzzle) -> impl Iterator<Item = Peg> {
    (0..=u8::MAX).take(puzzle.pegs()).map(Peg::from_index)
}

/// Fails unless the [`DOMAIN`] can express puzzles like this one.
pub fn check_fits(puzzle: &Puzzle) -> Result<(), Failure> {
    let obstacle = if !puzzle.rules().allows_all_moves() || !puzzle.rules().has_unit_costs() {
        message![
            "the standard PDDL domain has only the classic rules; drop ",
            Setting::RULES,
            " and ",
            Setting::COSTS
        ]
    } else if puzzle.disks() > MOST_DISKS {
        format!("a PDDL problem has a fact for each pair of disks; the limit is {MOST_DISKS} disks")
            .into()
    } else if matches!(puzzle.goal(), Goal::OneOf(_)) {
        "a goal that leaves disks free cannot be written as PDDL".into()
    } else {
        return Ok(());
    };
    Err(InputError::new(InputKind::Mismatch, obstacle).into())
}

/// Writes a puzzle that [fits](check_fits) as a problem called `name`.
pub fn write_problem(puzzle: &Puzzle, name: &str, out: &mut dyn Write) -> io::Result<()> {
    let names = Names::of(puzzle);
    writeln!(out, "(define (problem {name})\n  (:domain hanoi)")?;
    write!(out, "  (:objects {} {})\n  (:init", names.pegs.join(" "), names.disks.join(" "))?;
    let on_pegs = names.pegs.iter().map(|peg| (peg, &names.disks[..]));
    let on_disks = names.disks.iter().enumerate().map(|(size, disk)| (disk, &names.disks[..size]));
    for (lower, uppers) in on_pegs.chain(on_disks).filter(|(_, uppers)| !uppers.is_empty()) {
        write!(out, "\n   ")?;
        uppers.iter().try_for_each(|upper| write!(out, " (smaller {lower} {upper})"))?;
    }
    for peg in pegs(puzzle) {
        let (mut facts, top) = names.stack(puzzle.start(), peg);
        facts.push(format!("(clear {top})"));
        write!(out, "\n    {}", facts.join(" "))?;
    }
    let facts = |goal: &Position| pegs(puzzle).flat_map(|peg| names.stack(goal, peg).0).collect();
    let tower = |peg| facts(&Position::tower(puzzle.disks(), peg));
    let goal: Vec<String> = match puzzle.goal() {
        Goal::Position(goal) => facts(goal),
        Goal::Tower(peg) => tower(*peg),
        // Any tower is a tower without its first fact.
        _ => tower(Peg::from_index(0)).into_iter().skip(1).collect(),
    };
    writeln!(out, ")\n  (:goal (and {})))", goal.join(" "))
}
