//! Rules and cost matrices as text.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;

use super::Notation;
use super::tokens::{self, CLOSERS, OPENERS, is_separator};
use crate::{Cost, InputError, InputKind, Layout, MOST_PEGS, Peg, Setting, message, quote};

/// A search has fewer than 2^32 positions on a path, so its sums cannot overflow.
const DEAREST_MOVE: Cost = u32::MAX as Cost;

/// The ways to write a move that goes one way or both, each before any that is a part of it.
const ARROWS: [(&str, &str); 8] = [
    ("<->", "-"),
    ("<>", "-"),
    ("↔", "-"),
    ("–", "-"),
    ("->", ">"),
    ("→", ">"),
    (">", ">"),
    ("-", "-"),
];

/// Reads a rule set's name, or allowed moves such as `1>2,2-3` or `A -> B; B <-> C`.
pub(crate) fn read_layout(
    text: &str,
    pegs: usize,
    notation: Notation,
) -> Result<Layout, InputError> {
    let text = tokens::unwrap(text);
    match text.to_ascii_lowercase().as_str() {
        "classic" => return Ok(Layout::Classic),
        "line" => return Ok(Layout::Line),
        "ring" => return Ok(Layout::Ring),
        "cycle" => return Ok(Layout::Cycle),
        "star" => return Ok(Layout::Star),
        _ => {}
    }
    let tight = ARROWS.iter().fold(text.to_owned(), |text, (written, arrow)| {
        text.split(written).flat_map(|end| [arrow, end.trim()]).skip(1).collect()
    });
    let unknown = |token| {
        let message = format!(
            "{} is not a rule; write classic, line, ring, cycle, star, or moves such as 1>2,2>3,3-1",
            quote(token)
        );
        InputError::new(InputKind::Syntax, message)
    };
    let mut moves = BTreeSet::new();
    for item in tokens::items(&tight)? {
        let (from, to) = item.split_once(['>', '-']).ok_or_else(|| unknown(item))?;
        let read = |peg| notation.read_peg(peg, pegs).map_err(|error| error.within(&quote(item)));
        let (is_two_way, from, to) = (item[from.len()..].starts_with('-'), read(from)?, read(to)?);
        moves.insert((from, to));
        moves.extend(is_two_way.then_some((to, from)));
    }
    if moves.is_empty() {
        Err(unknown(text))
    } else {
        check_layout(&Vec::from_iter(moves), pegs, notation)
    }
}

/// Checks that there are moves, and that each joins two different pegs of the puzzle.
pub(crate) fn check_layout(
    moves: &[(Peg, Peg)],
    pegs: usize,
    notation: Notation,
) -> Result<Layout, InputError> {
    for &(from, to) in moves {
        let item = || quote(&format!("{}>{}", notation.number(from), notation.number(to)));
        let highest = from.max(to);
        if highest.index() >= pegs {
            let message = format!("{}: there are only {pegs} pegs", item());
            let more = (Setting::PEGS, highest.index() + 1);
            return Err(InputError::new(InputKind::NoSuchPeg, message).suggesting(more));
        }
        if from == to {
            let message = format!("{} goes nowhere; a move joins two different pegs", item());
            return Err(InputError::new(InputKind::Syntax, message));
        }
    }
    if moves.is_empty() {
        return Err(InputError::new(InputKind::Missing, "no move is allowed; list at least one"));
    }
    let mut moves = moves.to_vec();
    moves.sort_unstable();
    moves.dedup();
    Ok(Layout::Listed(moves.into()))
}

/// Reads `0 2 2; 1 0 100; 1 2 0`. Rows may also end at a line break, a slash or a bracket.
pub(crate) fn read_costs(text: &str, pegs: usize) -> Result<Arc<[Cost]>, InputError> {
    // Where rows are lines, a semicolon separates the costs, as some spreadsheets write them.
    let semicolons_end_rows = !text.trim().contains(['\n', '\r']);
    let ends_row = |c| {
        matches!(c, '\n' | '\r' | '/') || CLOSERS.contains(&c) || c == ';' && semicolons_end_rows
    };
    let cells = |row| {
        let cells = str::split(row, |c| is_separator(c) || OPENERS.contains(&c));
        cells.filter(|cell| !cell.is_empty()).take(MOST_PEGS + 1).collect::<Vec<_>>()
    };
    let rows = text.split(ends_row).map(cells).filter(|row| !row.is_empty());
    let rows: Vec<_> = rows.take(MOST_PEGS + 1).collect();
    if rows.len() > MOST_PEGS || rows.iter().any(|row| row.len() > MOST_PEGS) {
        let message = format!("it is too large; write {pegs} rows of {pegs} costs");
        return Err(InputError::new(InputKind::OutOfRange, message));
    }
    matrix(&rows, pegs, |cell| tokens::number(cell).map(|cost| cost as Cost))
}

/// Checks that there is a cost within the limits for each pair of pegs.
pub(crate) fn check_costs(rows: &[Vec<Cost>], pegs: usize) -> Result<Arc<[Cost]>, InputError> {
    matrix(rows, pegs, |&cost| Some(cost))
}

fn matrix<T: Display>(
    rows: &[Vec<T>],
    pegs: usize,
    number: impl Fn(&T) -> Option<Cost>,
) -> Result<Arc<[Cost]>, InputError> {
    let mut costs = Vec::new();
    for (source, row) in rows.iter().enumerate() {
        for (target, cell) in row.iter().enumerate() {
            let place = || format!("row {}, column {}", source + 1, target + 1);
            let cost = check_cost(cell, number(cell), source == target);
            costs.push(cost.map_err(|error| error.within(&place()))?);
        }
    }
    let mismatch = |found: String| {
        let message =
            format!("{found}, but there are {pegs} pegs; write {pegs} rows of {pegs} costs");
        InputError::new(InputKind::Mismatch, message)
    };
    if rows.len() != pegs {
        let error = mismatch(format!("it has {} rows", rows.len()));
        let is_square = rows.len() > 1 && rows.iter().all(|row| row.len() == rows.len());
        return Err(if is_square { error.suggesting((Setting::PEGS, rows.len())) } else { error });
    }
    match rows.iter().position(|row| row.len() != pegs) {
        Some(row) => Err(mismatch(format!("row {} has {} costs", row + 1, rows[row].len()))),
        None => Ok(costs.into()),
    }
}

/// No move stays on its peg, so the diagonal may hold any number.
fn check_cost(
    cell: &impl Display,
    number: Option<Cost>,
    is_diagonal: bool,
) -> Result<Cost, InputError> {
    match number {
        Some(_) if is_diagonal => Ok(0),
        Some(cost @ 1..=DEAREST_MOVE) => Ok(cost),
        number => {
            let kind = if number.is_some() { InputKind::OutOfRange } else { InputKind::Syntax };
            let cell = quote(&cell.to_string());
            let message = message![
                cell,
                " is not a cost; write a whole number from 1 to 4,294,967,295, and forbid moves with ",
                Setting::RULES,
            ];
            Err(InputError::new(kind, message))
        }
    }
}
