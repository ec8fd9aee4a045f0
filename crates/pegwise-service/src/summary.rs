//! Summing up verdicts by group and size.

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::io::{self, Write};

use pegwise::{Message, Proof, Setting, Verdict, Warning, message};
use pegwise_formats::logs;
use pegwise_formats::raw::Raw;
use pegwise_formats::sheet::Sheet;
use pegwise_formats::text::{counted, quote};
use serde_json::Value;

use crate::grading::Graded;
use crate::statistics::Histogram;
pub use crate::statistics::Rate;

/// The columns of the summary's sheet, after those of the group.
const COLUMNS: [&str; 19] = [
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
];
/// A longer group name is cut short in the table and the plot.
const LONGEST_NAME: usize = 60;

/// How the attempts of each group went at each size. It displays as a table.
#[derive(Debug, Default)]
pub struct Summary {
    /// The fields that make a group, and whether any row has had each.
    by: Vec<(String, bool)>,
    /// In the order met.
    groups: Vec<Group>,
    places: HashMap<Vec<Value>, usize>,
    all: Totals,
    first_doubtful_line: Option<u64>,
    with_peg_zero: u64,
    beyond_budget: u64,
    presumed: u64,
}

#[derive(Debug)]
struct Group {
    values: Vec<Value>,
    /// By pegs, then disks.
    sizes: BTreeMap<(usize, usize), Totals>,
}

#[derive(Debug, Default)]
struct Totals {
    attempts: u64,
    solved: u64,
    optimal: u64,
    optimal_unknown: u64,
    doubtful: u64,
    violations: u64,
    /// The sum of the excesses that are known, and their number.
    excess: (f64, u64),
    /// Why attempts are not solved. A doubtful one is put down to its reading.
    failures: BTreeMap<String, u64>,
    /// Of the attempts that surely failed: the first move that is illegal or missing.
    failed: u64,
    first_failures: Histogram,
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
    pub fn by(fields: &[String]) -> Self {
        Self {
            by: fields.iter().map(|field| (field.trim().into(), false)).collect(),
            ..Self::default()
        }
    }

    /// Counts a row, if it has a verdict.
    pub fn add(&mut self, graded: &Graded<'_>) {
        let Ok((puzzle, verdict)) = graded.outcome() else { return };
        let value = |(field, is_met): &mut (String, bool)| {
            let value = graded.field(field).inspect(|_| *is_met = true);
            value.filter(|value| !value.is_gap()).as_ref().map_or(Value::Null, Raw::to_cell)
        };
        let place = *self.places.entry(self.by.iter_mut().map(value).collect()).or_insert_with_key(
            |values| {
                self.groups.push(Group { values: values.clone(), sizes: BTreeMap::new() });
                self.groups.len() - 1
            },
        );
        self.groups[place].sizes.entry((puzzle.pegs(), puzzle.disks())).or_default().add(verdict);
        self.all.add(verdict);
        if verdict.doubtful {
            self.first_doubtful_line.get_or_insert(graded.line());
        }
        self.with_peg_zero += u64::from(verdict.warnings.contains(&Warning::PegZero));
        self.beyond_budget += u64::from(verdict.stop_reason.is_some());
        self.presumed +=
            u64::from(verdict.answer.as_ref().is_ok_and(|it| it.proof != Proof::Optimal));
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
        for group in &self.groups {
            for (&size, totals) in &group.sizes {
                sheet.row(group.values.iter().chain(&totals.cells(size)))?;
            }
        }
        sheet.flush()
    }

    /// A curve for each group and number of pegs.
    pub fn curves(&self) -> Vec<Curve> {
        let mut pegs = self.groups.iter().flat_map(|group| group.sizes.keys()).map(|size| size.0);
        let first = pegs.next();
        let do_pegs_differ = pegs.any(|pegs| Some(pegs) != first);
        let mut curves = Vec::new();
        for group in &self.groups {
            for sizes in Vec::from_iter(&group.sizes).chunk_by(|a, b| a.0.0 == b.0.0) {
                let pegs = format!("{} pegs", sizes[0].0.0);
                let name = match (self.by.is_empty(), do_pegs_differ) {
                    (true, _) => pegs,
                    (false, true) => format!("{}, {pegs}", group.name()),
                    (false, false) => group.name(),
                };
                let points = sizes.iter().map(|&(&(_, disks), totals)| {
                    (disks, Rate::of(totals.solved, totals.attempts))
                });
                curves.push(Curve { name, points: points.collect() });
            }
        }
        curves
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

impl Group {
    /// Its values on one line.
    fn name(&self) -> String {
        let shown = |value: &Value| match value {
            Value::Null => "(none)".into(),
            other => Raw::from(other.clone()).into_text(),
        };
        let name = Vec::from_iter(self.values.iter().map(shown)).join(", ");
        name.replace(char::is_control, " ").chars().take(LONGEST_NAME).collect()
    }
}

impl Totals {
    fn add(&mut self, verdict: &Verdict) {
        self.attempts += 1;
        self.solved += u64::from(verdict.solved);
        self.optimal += u64::from(verdict.is_optimal() == Some(true));
        self.optimal_unknown += u64::from(verdict.is_optimal().is_none());
        self.doubtful += u64::from(verdict.doubtful);
        self.violations += verdict.violations;
        if let Some(excess) = verdict.excess.as_ref().and_then(|excess| excess.to_u64()) {
            self.excess = (self.excess.0 + excess as f64, self.excess.1 + 1);
        }
        let failure = match &verdict.illegal {
            _ if verdict.solved => return,
            _ if verdict.doubtful => "doubtful".into(),
            Some(illegal) => illegal.reason.to_string(),
            None if verdict.length == 0 => "no_moves".into(),
            None if verdict.truncated => "truncated".into(),
            None => "unfinished".into(),
        };
        *self.failures.entry(failure).or_default() += 1;
        if !verdict.doubtful {
            self.failed += 1;
            self.first_failures.add(verdict.legal_prefix + 1);
        }
    }

    fn mean_excess(&self) -> Option<f64> {
        (self.excess.1 > 0).then(|| self.excess.0 / self.excess.1 as f64)
    }

    fn cells(&self, (pegs, disks): (usize, usize)) -> [Value; COLUMNS.len()] {
        let rounded = |figure: f64| Value::from((figure * 1e4).round() / 1e4);
        let [solved, optimal] =
            [self.solved, self.optimal].map(|count| Rate::of(count, self.attempts));
        let quantile = |fraction| self.first_failures.quantile(fraction).map(rounded).into();
        [
            pegs.into(),
            disks.into(),
            self.attempts.into(),
            self.solved.into(),
            rounded(solved.share),
            rounded(solved.low),
            rounded(solved.high),
            self.optimal.into(),
            rounded(optimal.share),
            rounded(optimal.low),
            rounded(optimal.high),
            self.optimal_unknown.into(),
            self.doubtful.into(),
            self.failed.into(),
            self.mean_excess().map(rounded).into(),
            rounded(self.violations as f64 / self.attempts as f64),
            quantile(0.25),
            quantile(0.5),
            quantile(0.75),
        ]
    }
}

impl fmt::Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mean = self.mean_excess().map_or("-".into(), |mean| format!("{mean:.2}"));
        write!(f, "{:>8}  {:>6}  {:>7}  {mean:>11}", self.attempts, self.solved, self.optimal)?;
        for (index, (kind, count)) in self.failures.iter().enumerate() {
            write!(f, "{} {kind} {count}", if index == 0 { " " } else { "," })?;
        }
        Ok(())
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let title = Vec::from_iter(self.by.iter().map(|(field, _)| field.as_str())).join(", ");
        let names = Vec::from_iter(self.groups.iter().map(Group::name));
        let widest = names.iter().chain([&title]).map(|name| name.chars().count()).max();
        let width = widest.filter(|_| !self.by.is_empty()).map_or(0, |widest| widest + 2);
        write!(f, "{title:width$}pegs  disks  attempts  solved  optimal  mean excess  failures")?;
        for (name, group) in names.iter().zip(&self.groups) {
            for ((pegs, disks), totals) in &group.sizes {
                write!(f, "\n{name:width$}{pegs:>4}  {disks:>5}  {totals}")?;
            }
        }
        if self.groups.iter().map(|group| group.sizes.len()).sum::<usize>() != 1 {
            write!(f, "\n{:width$}{:>11}  {}", "", "all", self.all)?;
        }
        Ok(())
    }
}
