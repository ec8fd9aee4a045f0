//! Summing up verdicts by group and size.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::{fmt, iter};

use indexmap::IndexSet;
use pegwise::{Budget, Message, Proof, Puzzle, Setting, Verdict, Warning, message};
use pegwise_formats::logs;
use pegwise_formats::raw::Raw;
use pegwise_formats::sheet::Sheet;
use pegwise_formats::text::{counted, quote};
use serde_json::Value;

use crate::grading::Graded;
use crate::holding::{Holding, UNCLAIMED_BYTES};
use crate::statistics::Histogram;
pub use crate::statistics::Rate;

/// The columns of the summary's sheet, after those of the group.
const COLUMNS: [&str; 20] = [
    "pegs",
    "disks",
    "attempts",
    "solved",
    "solved_rate",
    "solved_low",
    "solved_high",
    "optimal",
    "optimal_rate",
    "optimal_low",
    "optimal_high",
    "optimal_unknown",
    "doubtful",
    "failed",
    "mean_excess",
    "mean_violations",
    "first_failure_q25",
    "first_failure_median",
    "first_failure_q75",
    "cut_off",
];
/// A longer group name is cut short in the table and the plot.
const LONGEST_NAME: usize = 60;
/// What is kept for a group, for each of its values beside their text, for a size of a group, and
/// for an entry of a histogram. The allocator's share is included.
const BYTES_PER_GROUP: usize = 96;
const BYTES_PER_VALUE: usize = size_of::<Value>() + 32;
const BYTES_PER_SIZE: usize = size_of::<Totals>() + 96;
const BYTES_PER_ENTRY: usize = 64;

/// How the attempts of each group went at each size. It displays as a table.
pub struct Summary {
    /// The fields that make a group, and whether any row has had each.
    by: Vec<(String, bool)>,
    /// The values of each group, in the order met.
    groups: IndexSet<Box<[Value]>>,
    totals: BTreeMap<Cell, Box<Totals>>,
    /// `None` once the groups have outgrown the memory limit, and only `all` is kept.
    holding: Option<Holding<'static>>,
    /// The rest of the memory is left to the rows and their searches.
    most_bytes: usize,
    all: Totals,
    first_doubtful_line: Option<u64>,
    with_peg_zero: u64,
    beyond_budget: u64,
    presumed: u64,
}

/// A line of the table.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cell {
    group: usize,
    pegs: usize,
    disks: usize,
}

#[derive(Debug, Default)]
struct Totals {
    attempts: u64,
    solved: u64,
    optimal: u64,
    optimal_unknown: u64,
    doubtful: u64,
    cut_off: u64,
    violations: u64,
    /// The sum of the excesses that are known, and their number.
    excess: (f64, u64),
    /// Why attempts are not solved. A doubtful one is put down to its reading.
    failures: Histogram<String>,
    /// Of the attempts that surely failed: the first move that is illegal or missing.
    failed: u64,
    first_failures: Histogram<u64>,
}

/// The share that one group solved, against the number of disks.
#[derive(Debug)]
pub struct Curve {
    /// The group, and its pegs if not all puzzles have the same.
    pub name: String,
    /// In order of disks.
    pub points: Vec<(usize, Rate)>,
}

impl Summary {
    /// Groups by the values of these [fields](Graded::field).
    pub fn by(fields: &[String], budget: &Budget) -> Self {
        Self {
            by: fields.iter().map(|field| (field.trim().into(), false)).collect(),
            groups: IndexSet::new(),
            totals: BTreeMap::new(),
            holding: Some(Holding::new(budget)),
            most_bytes: UNCLAIMED_BYTES.max(budget.memory_left() / 4 * 3),
            all: Totals::default(),
            first_doubtful_line: None,
            with_peg_zero: 0,
            beyond_budget: 0,
            presumed: 0,
        }
    }

    /// Counts a row, if it has a verdict.
    pub fn add(&mut self, graded: &Graded<'_>) {
        let Ok((puzzle, verdict)) = graded.outcome() else { return };
        if let Some(mut holding) = self.holding.take() {
            let more = self.add_to_group(graded, puzzle, verdict);
            match holding.bytes + more <= self.most_bytes && holding.add(more).is_ok() {
                true => self.holding = Some(holding),
                false => (self.groups, self.totals) = Default::default(),
            }
        }
        self.all.add(verdict, graded.is_cut_off());
        if verdict.doubtful {
            self.first_doubtful_line.get_or_insert(graded.line());
        }
        self.with_peg_zero += u64::from(verdict.warnings.contains(&Warning::PegZero));
        self.beyond_budget += u64::from(verdict.stop_reason.is_some());
        self.presumed +=
            u64::from(verdict.answer.as_ref().is_ok_and(|it| it.proof != Proof::Optimal));
    }

    /// Tells how much more memory that takes.
    fn add_to_group(&mut self, graded: &Graded<'_>, puzzle: &Puzzle, verdict: &Verdict) -> usize {
        let mut bytes = BYTES_PER_GROUP;
        let value = |(field, is_met): &mut (String, bool)| {
            let value = graded.field(field).inspect(|_| *is_met = true).filter(|it| !it.is_gap());
            let cell = value.as_ref().map_or(Value::Null, Raw::to_cell);
            bytes += BYTES_PER_VALUE + value.map_or(0, |value| value.into_text().len());
            cell
        };
        let (group, is_new) = self.groups.insert_full(self.by.iter_mut().map(value).collect());
        let cell = Cell { group, pegs: puzzle.pegs(), disks: puzzle.disks() };
        let totals = self.totals.entry(cell).or_default();
        let entries = totals.entries();
        totals.add(verdict, graded.is_cut_off());
        usize::from(is_new) * bytes
            + usize::from(totals.attempts == 1) * BYTES_PER_SIZE
            + (totals.entries() - entries) * BYTES_PER_ENTRY
    }

    /// Whether its groups fitted in the memory. If not, it has only the line for all attempts.
    pub fn is_whole(&self) -> bool {
        self.holding.is_some()
    }

    /// Whether a text begins as the [sheet](Self::write_sheet) does.
    pub fn is_sheet(text: &str) -> bool {
        // An earlier release wrote fewer columns.
        let header = text.lines().next().unwrap_or_default();
        let last_title = header.rsplit(',').next().unwrap_or_default();
        header.contains(&COLUMNS[..5].join(",")) && COLUMNS[18..].contains(&last_title)
    }

    /// Writes CSV with a row for each group and size.
    pub fn write_sheet(&self, out: impl Write) -> io::Result<()> {
        let by = logs::field_names(self.by.iter().map(|(field, _)| field.as_str()), &[]);
        let titled = |field: &String| match COLUMNS.contains(&field.as_str()) {
            true => format!("by_{field}"),
            false => field.clone(),
        };
        let by = Vec::from_iter(by.iter().map(titled));
        let mut sheet = Sheet::new(by.iter().map(String::as_str).chain(COLUMNS), out)?;
        for (&cell, totals) in &self.totals {
            sheet.row(self.groups[cell.group].iter().chain(&totals.cells(cell)))?;
        }
        sheet.flush()
    }

    /// A curve for each group and number of pegs.
    pub fn curves(&self) -> impl Iterator<Item = Curve> {
        let first = self.totals.keys().next().map(|cell| cell.pegs);
        let do_pegs_differ = self.totals.keys().any(|cell| Some(cell.pegs) != first);
        let mut rest = self.totals.iter().peekable();
        iter::from_fn(move || {
            let &Cell { group, pegs, .. } = rest.peek()?.0;
            let name = match (self.by.is_empty(), do_pegs_differ) {
                (true, _) => format!("{pegs} pegs"),
                (false, true) => format!("{}, {pegs} pegs", name(&self.groups[group])),
                (false, false) => name(&self.groups[group]),
            };
            let own =
                iter::from_fn(|| rest.next_if(|(it, _)| (it.group, it.pegs) == (group, pegs)));
            let points = own.filter_map(|(cell, it)| Some((cell.disks, it.rate(it.solved)?)));
            Some(Curve { name, points: points.collect() })
        })
    }

    /// What a reader of the table should know.
    pub fn warnings(&self) -> impl Iterator<Item = Message> {
        let rows = |count: u64| (count > 0).then(|| counted(count, "row"));
        let unmet = self.by.iter().filter(|(_, is_met)| !is_met && self.all.attempts > 0);
        let others = [
            rows(self.all.doubtful).zip(self.first_doubtful_line).map(|(rows, first)| {
                format!("in {rows}, from line {first}, the reading is doubtful; see their warnings")
                    .into()
            }),
            rows(self.all.cut_off).map(|rows| {
                format!("in {rows}, the model was cut off; the rates leave those out").into()
            }),
            rows(self.with_peg_zero)
                .map(|rows| message!["in ", rows, ", ", Warning::PegZero.message()]),
            rows(self.beyond_budget).map(|rows| {
                let missing = format!("in {rows}, some figures need more ");
                message![missing, Setting::TIME_LIMIT, " or ", Setting::MEMORY]
            }),
            rows(self.presumed).map(|rows| {
                message![format!("in {rows}, the distance is only presumed")]
                    .advising(message![Setting::PROVE, " settles it"])
            }),
        ];
        let unmet = unmet.map(|(field, _)| {
            message![Setting::new("by"), ": no row has the field ", quote(field)]
        });
        unmet.chain(others.into_iter().flatten())
    }
}

/// A group's values on one line.
fn name(values: &[Value]) -> String {
    let shown = |value: &Value| match value {
        Value::Null => "(none)".into(),
        other => Raw::from(other.clone()).into_text(),
    };
    let name = Vec::from_iter(values.iter().map(shown)).join(", ");
    name.replace(char::is_control, " ").chars().take(LONGEST_NAME).collect()
}

impl Totals {
    fn add(&mut self, verdict: &Verdict, is_cut_off: bool) {
        self.attempts += 1;
        self.solved += u64::from(verdict.solved);
        self.optimal += u64::from(verdict.is_optimal() == Some(true));
        self.optimal_unknown += u64::from(verdict.is_optimal().is_none());
        self.doubtful += u64::from(verdict.doubtful);
        self.cut_off += u64::from(is_cut_off);
        self.violations += verdict.violations;
        if let Some(excess) = verdict.excess.as_ref().and_then(|excess| excess.to_u64()) {
            self.excess = (self.excess.0 + excess as f64, self.excess.1 + 1);
        }
        let failure = match &verdict.illegal {
            _ if verdict.solved => return,
            _ if is_cut_off => "cut_off".into(),
            _ if verdict.doubtful => "doubtful".into(),
            Some(illegal) => illegal.reason.to_string(),
            None if verdict.length == 0 => "no_moves".into(),
            None if verdict.truncated => "truncated".into(),
            None => "unfinished".into(),
        };
        self.failures.add(failure);
        if !verdict.doubtful && !is_cut_off {
            self.failed += 1;
            self.first_failures.add(verdict.legal_prefix + 1);
        }
    }

    /// An attempt that was cut off might have gone either way.
    fn rate(&self, successes: u64) -> Option<Rate> {
        Rate::of(successes, self.attempts - self.cut_off)
    }

    fn entries(&self) -> usize {
        self.failures.0.len() + self.first_failures.0.len()
    }

    fn mean_excess(&self) -> Option<f64> {
        (self.excess.1 > 0).then(|| self.excess.0 / self.excess.1 as f64)
    }

    fn cells(&self, Cell { pegs, disks, .. }: Cell) -> [Value; COLUMNS.len()] {
        let rounded = |figure: f64| Value::from((figure * 1e4).round() / 1e4);
        let [[solved, solved_low, solved_high], [optimal, optimal_low, optimal_high]] =
            [self.solved, self.optimal].map(|count| {
                let figures = |Rate { share, low, high }| [share, low, high].map(rounded);
                self.rate(count).map(figures).unwrap_or_default()
            });
        let quantile = |fraction| self.first_failures.quantile(fraction).map(rounded).into();
        [
            pegs.into(),
            disks.into(),
            self.attempts.into(),
            self.solved.into(),
            solved,
            solved_low,
            solved_high,
            self.optimal.into(),
            optimal,
            optimal_low,
            optimal_high,
            self.optimal_unknown.into(),
            self.doubtful.into(),
            self.failed.into(),
            self.mean_excess().map(rounded).into(),
            rounded(self.violations as f64 / self.attempts as f64),
            quantile(0.25),
            quantile(0.5),
            quantile(0.75),
            self.cut_off.into(),
        ]
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mean = self.mean_excess().map_or("-".into(), |mean| format!("{mean:.2}"));
        write!(f, "{:>8}  {:>6}  {:>7}  {mean:>11}", self.attempts, self.solved, self.optimal)?;
        for (index, (kind, count)) in self.failures.0.iter().enumerate() {
            write!(f, "{} {kind} {count}", if index == 0 { " " } else { "," })?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = Vec::from_iter(self.by.iter().map(|(field, _)| field.as_str())).join(", ");
        let names = self.groups.iter().map(|values| name(values));
        let widest = names.chain([title.clone()]).map(|name| name.chars().count()).max();
        let width = widest.filter(|_| !self.by.is_empty()).map_or(0, |widest| widest + 2);
        write!(f, "{title:width$}pegs  disks  attempts  solved  optimal  mean excess  failures")?;
        for (&Cell { group, pegs, disks }, totals) in &self.totals {
            write!(f, "\n{:width$}{pegs:>4}  {disks:>5}  {totals}", name(&self.groups[group]))?;
        }
        if self.totals.len() != 1 {
            write!(f, "\n{:width$}{:>11}  {}", "", "all", self.all)?;
        }
        Ok(())
    }
}
