//! A puzzle as the page holds it.

use std::time::Duration;

use pegwise::{Goal, Notation, Peg, Position, Puzzle};
use pegwise_formats::json::{Object, object};
use pegwise_formats::rows::{Defaults, Row};
use pegwise_formats::{Failure, text};
use serde_json::{Value, json};

use super::{graph, indices, refusal};
use crate::coach;

const MOST_LISTED: usize = 500;

pub fn read(fields: Object) -> Result<Puzzle, Failure> {
    let puzzle = Row::of(fields, &Defaults::default()).puzzle?;
    coach::check_size(&puzzle)?;
    Ok(puzzle)
}

/// The puzzles in a file of JSON Lines, such as `hanoi generate` writes.
pub fn list(text: &str, time_limit: Duration) -> Result<Object, Failure> {
    let rows = || text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
    if rows().count() > MOST_LISTED {
        return Err(Failure::Invalid(format!("a list holds up to {MOST_LISTED} puzzles")));
    }
    let described = |(line, number): (&str, usize)| {
        let puzzle = Row::read(line.as_bytes(), &Defaults::default()).puzzle;
        let shown = puzzle.and_then(|puzzle| coach::check_size(&puzzle).map(|()| puzzle));
        shown.map(|puzzle| describe(&puzzle, time_limit)).map_err(|failure| {
            Failure::Invalid(format!("line {number}: {}", refusal::message(&failure)))
        })
    };
    Ok(object([("puzzles", rows().map(described).collect::<Result<_, _>>()?)]))
}

pub fn describe(puzzle: &Puzzle, time_limit: Duration) -> Object {
    let pegs = (0..puzzle.pegs() as u8).map(Peg::from_index);
    let goal = match puzzle.goal() {
        Goal::Tower(peg) => Some(indices(&Position::tower(puzzle.disks(), *peg))),
        Goal::Position(goal) => Some(indices(goal)),
        _ => None,
    };
    let costs = puzzle.rules().cost_matrix().map(|rows| json!(rows.collect::<Vec<_>>()));
    object([
        ("fields", fields(puzzle, puzzle.notation()).into()),
        // The same in every notation, so that a game outlasts a change of notation.
        ("key", Value::from(fields(puzzle, Notation::new())).to_string().into()),
        ("description", text::describe(puzzle).into()),
        ("names", pegs.map(|peg| puzzle.notation().number(peg).to_string()).collect()),
        ("start", indices(puzzle.start())),
        ("goal", goal.into()),
        ("has_costs", (!puzzle.rules().has_unit_costs()).into()),
        ("costs", costs.into()),
        ("is_solved", puzzle.goal().is_met_by(puzzle.start()).into()),
        ("has_graph", graph::has_graph(puzzle).into()),
        ("time_limit", time_limit.as_secs_f64().into()),
    ])
}

/// The shortest texts that pose it again, for the form and the address.
fn fields(puzzle: &Puzzle, notation: Notation) -> Object {
    let rules = puzzle.rules();
    let tower = |peg| notation.number(peg).to_string();
    let written = |position: &Position| match position.tower_peg() {
        None if position.disks() > 0 => notation.write(position),
        peg => tower(peg.unwrap_or(Peg::from_index(0))),
    };
    let goal = match puzzle.goal() {
        Goal::Tower(peg) => tower(*peg),
        Goal::Position(goal) => written(goal),
        _ => "any".into(),
    };
    let row = |costs: &[u64]| costs.iter().map(u64::to_string).collect::<Vec<_>>().join(" ");
    let fields = [
        ("disks", Some(puzzle.disks().to_string())),
        ("pegs", Some(puzzle.pegs().to_string())),
        ("from", Some(written(puzzle.start()))),
        ("to", Some(goal)),
        ("rules", Some(notation.write_rules(rules)).filter(|rules| rules != "classic")),
        ("costs", rules.cost_matrix().map(|rows| rows.map(row).collect::<Vec<_>>().join("; "))),
        ("zero_based", notation.is_zero_based().then(|| "true".into())),
        ("largest_first", notation.is_largest_first().then(|| "true".into())),
    ];
    fields.into_iter().filter_map(|(name, text)| Some((name.to_owned(), text?.into()))).collect()
}
