//! The graph of all positions, for other tools.

use std::collections::HashSet;
use std::f64::consts::{PI, TAU};
use std::io::{self, Write};

use pegwise::{Count, Edge, Graph, Metrics, Position, Puzzle, Solution};

use crate::Status;
use crate::json::{self, Object};

/// The length of the smallest disk's moves in a DOT file, in points.
const POINTS_PER_MOVE: f64 = 90.0;

/// Where a position is drawn, with y downwards and the smallest disk's shortest move as the unit.
///
/// The largest disk's peg picks a corner of a polygon, the next disk's a corner of a smaller one
/// there, and so on. Each is mirrored about its own corner, which on three pegs puts the ends of
/// every move side by side and makes the Sierpiński triangle.
pub fn place(position: &Position, pegs: usize) -> (f64, f64) {
    let sine = (PI / pegs as f64).sin();
    let growth = if pegs <= 3 { 2.0 } else { 1.0 + 1.0 / sine };
    let (mut x, mut y, mut sense, mut offset) = (0.0, 0.0, 1.0, 0.0);
    for peg in position.pegs().iter().rev() {
        let corner = sense * peg.index() as f64 + offset;
        let angle = TAU * (corner + if pegs % 2 == 1 { 0.0 } else { 0.5 }) / pegs as f64;
        (x, y) = (growth * x - angle.sin(), growth * y - angle.cos());
        (sense, offset) = (-sense, 2.0 * corner - offset);
    }
    (x / (2.0 * sine), y / (2.0 * sine))
}

/// The ranks of the positions along a solution.
pub fn path(graph: &Graph, puzzle: &Puzzle, solution: &Solution) -> Vec<usize> {
    let mut position = puzzle.start().clone();
    let after = solution.moves().map(|played| {
        position.play_unchecked(played);
        graph.rank(&position)
    });
    [graph.rank(puzzle.start())].into_iter().chain(after).collect()
}

/// A line for each edge: its two positions, and its cost if moves have costs.
pub fn write_edges(graph: &Graph, puzzle: &Puzzle, out: &mut dyn Write) -> io::Result<()> {
    let name = |rank| puzzle.notation().write(&graph.position(rank));
    graph.edges().try_for_each(|Edge { from, to, cost, .. }| {
        match puzzle.rules().has_unit_costs() {
            true => writeln!(out, "{} {}", name(from), name(to)),
            false => writeln!(out, "{} {} {cost}", name(from), name(to)),
        }
    })
}

/// Graphviz's language, with the `path` in red, and each position's [`place`] for `neato -n`.
pub fn write_dot(
    graph: &Graph,
    puzzle: &Puzzle,
    path: &[usize],
    out: &mut dyn Write,
) -> io::Result<()> {
    let name = |rank| puzzle.notation().write(&graph.position(rank));
    let is_directed = graph.is_directed();
    let (kind, link) = if is_directed { ("digraph", "->") } else { ("graph", "--") };
    let marked: HashSet<_> = path.array_windows().map(|&[from, to]| (from, to)).collect();
    writeln!(out, "{kind} hanoi {{")?;
    for rank in 0..graph.order() {
        let (x, y) = place(&graph.position(rank), puzzle.pegs());
        let [x, y] = [x, -y].map(|length| (length * POINTS_PER_MOVE).round() as i64);
        writeln!(out, "  \"{}\" [pos=\"{x},{y}\"]", name(rank))?;
    }
    for Edge { from, to, cost, .. } in graph.edges() {
        write!(out, "  \"{}\" {link} \"{}\"", name(from), name(to))?;
        if !puzzle.rules().has_unit_costs() {
            write!(out, " [label={cost}]")?;
        }
        let is_marked =
            marked.contains(&(from, to)) || !is_directed && marked.contains(&(to, from));
        writeln!(out, "{}", if is_marked { " [color=red, penwidth=3]" } else { "" })?;
    }
    writeln!(out, "}}")
}

/// Its size and its metrics. One that is infinite is null.
pub fn reply(graph: &Graph, metrics: &Metrics) -> Object {
    let count = |number: u128| json::count(&Count::from_le_bytes(&number.to_le_bytes()));
    json::object([
        ("status", Status::Answered.name().into()),
        ("positions", graph.order().into()),
        ("edges", graph.size().into()),
        ("directed", graph.is_directed().into()),
        ("diameter", metrics.diameter.into()),
        ("radius", metrics.radius.into()),
        ("mean_distance", metrics.mean_distance.into()),
        ("total_distance", metrics.total_distance.map(count).into()),
    ])
}

#[test]
fn on_three_pegs_every_move_is_drawn_with_the_same_length() {
    let graph = Graph::new(&Puzzle::builder().disks(5).build().unwrap()).unwrap();
    for edge in graph.edges() {
        let [(x, y), (u, v)] = [edge.from, edge.to].map(|rank| place(&graph.position(rank), 3));
        assert!(((x - u).hypot(y - v) - 1.0).abs() < 1e-9, "{edge:?}");
    }
}
