//! A log's own columns, as fields of the output.

use std::collections::HashSet;

use pegwise::{Log, Trial};
use serde_json::Number;

use crate::raw::Raw;
use crate::record::Label;
use crate::rows::Defaults;

/// A spreadsheet or a JSON reader would round a number with more digits.
const MOST_DIGITS: usize = 15;

/// The defaults, with whether a logged run is stated to have the smallest disk first.
pub fn ordered(defaults: Defaults, is_smallest_first: bool) -> Defaults {
    let notation = defaults.notation.smallest_first(is_smallest_first);
    Defaults { builder: defaults.builder.notation(notation), notation, ..defaults }
}

/// The name that each title goes by in the output. One that is `taken` gets `log_` in front, and
/// one that is repeated a number behind.
pub fn field_names<'t>(titles: impl Iterator<Item = &'t str>, taken: &[&str]) -> Vec<String> {
    let mut used = HashSet::new();
    let named = (1..).zip(titles).map(|(number, title): (usize, _)| {
        let is_taken = taken.iter().any(|name| name.eq_ignore_ascii_case(title));
        let mut name = if is_taken { format!("log_{title}") } else { title.into() };
        while !used.insert(name.clone()) {
            name += &format!("_{number}");
        }
        name
    });
    named.collect()
}

/// Each cell under its name.
pub fn labels<'c>(names: &[String], cells: impl Iterator<Item = &'c str>) -> Vec<Label> {
    names.iter().cloned().zip(cells.map(value)).collect()
}

/// A trial's identifiers under their names. A column is numbers only if it is all whole ones, so
/// that `1.10` stays apart from `1.1`.
pub fn identifiers(names: &[String], log: &Log, trial: Trial<'_>) -> Vec<Label> {
    let values = trial.labels().zip(log.numbered_identifiers()).map(|(cell, &is_numbered)| {
        if is_numbered || cell.is_empty() { value(cell) } else { Raw::Text(cell.into()) }
    });
    names.iter().cloned().zip(values).collect()
}

/// An empty cell is null, and a plain number is a number. `007` and `1e5` stay text.
pub fn value(cell: &str) -> Raw {
    let is_plain = cell.len() <= MOST_DIGITS && !cell.contains(['e', 'E']);
    match cell {
        "" => Raw::Json("null".into()),
        _ if is_plain && cell.parse::<Number>().is_ok() => Raw::Json(cell.into()),
        _ => Raw::Text(cell.into()),
    }
}
