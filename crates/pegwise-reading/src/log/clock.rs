//! What a log's times mean.

use std::ops::RangeInclusive;
use std::str::FromStr;

use jiff::civil::{DateTime, Time};
use jiff::tz::Offset;
use jiff::{SignedDuration, Timestamp};
use pegwise_model::{InputError, InputKind, quote};

use super::grouping::Rows;
use super::header::Play;
use super::sheet::{Row, Sheet};

/// Titles of times that run on through a trial, the likeliest to start with it first. Each may end
/// in a unit, and the empty one is a unit alone.
const RUNNING: &[&str] = &[
    "trialtime",
    "",
    "elapsed",
    "elapsedtime",
    "timeelapsed",
    "time",
    "t",
    "timestamp",
    "abstime",
];
/// Titles of the time that each move took.
const PER_MOVE: &[&str] =
    &["rt", "latency", "duration", "reactiontime", "responsetime", "movetime", "clicktime"];
/// How long a person's typical move may take, in seconds. A unit that is not stated is certain if
/// it puts the log's median move in this range, which is too narrow for two units to do so.
const HUMAN_MOVE: RangeInclusive<f64> = 0.15..=45.0;
/// The seconds since 1970 of the years 2001 to 2096.
const UNIX_TIME: RangeInclusive<f64> = 1e9..=4e9;
/// A running time that begins later than this counts from before its trial, in seconds.
const LATEST_FIRST_MOVE: f64 = 900.0;
const DAY: f64 = 86_400.0;

/// What the numbers in a log's column of times count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TimeUnit {
    /// `ms`
    Milliseconds,
    /// `s`
    Seconds,
    /// `min`
    Minutes,
    /// `days`, as in a spreadsheet's serial dates.
    Days,
}

impl TimeUnit {
    fn seconds(self) -> f64 {
        match self {
            Self::Milliseconds => 0.001,
            Self::Seconds => 1.0,
            Self::Minutes => 60.0,
            Self::Days => DAY,
        }
    }
}

impl FromStr for TimeUnit {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        match name.to_ascii_lowercase().as_str() {
            "milliseconds" | "millis" | "msec" | "ms" => Ok(Self::Milliseconds),
            "seconds" | "secs" | "sec" | "s" => Ok(Self::Seconds),
            "minutes" | "mins" | "min" => Ok(Self::Minutes),
            "days" => Ok(Self::Days),
            _ => {
                let message = format!("{} is no unit of time; use ms, s, min or days", quote(name));
                Err(InputError::new(InputKind::Syntax, message))
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Clock {
    pub column: usize,
    /// `None` if it is neither stated nor certain.
    pub unit: Option<TimeUnit>,
    origin: Origin,
    /// Times of day begin again at midnight.
    wraps: bool,
}

/// What a time counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    Trial,
    LastRow,
    /// The start of the session, of the day or of an epoch.
    Earlier,
}

/// A time that is written with colons.
#[derive(Clone, Copy)]
struct Stamp {
    /// Since 1970 if it has a date that can be read, and otherwise since 0:00.
    seconds: f64,
    /// It has a date, or AM or PM, so it is no stopwatch's.
    is_by_clock: bool,
}

impl Clock {
    /// The clock of a log with these trials, if it has times.
    pub fn of(sheet: &Sheet, trials: &[Rows], stated: Option<TimeUnit>) -> Option<Self> {
        let (column, origin, titled) = find_column(sheet)?;
        let first_stamp = sheet.rows.iter().find_map(|row| stamp(sheet.cell(row, column)));
        let unit = first_stamp.map(|_| TimeUnit::Seconds).or(stated).or(titled);
        let wraps = first_stamp.is_some_and(|stamp| stamp.seconds < DAY);
        let clock = Self { column, unit, origin, wraps };
        let times_of = |rows: &Rows| {
            rows.iter().filter_map(|&row| clock.ticks(sheet, &sheet.rows[row as usize])).collect()
        };
        let times: Vec<Vec<f64>> = trials.iter().map(times_of).collect();
        let first = *times.iter().flatten().next()?;
        let pairs = times.iter().flat_map(|times| times.array_windows());
        let gaps: Vec<f64> = pairs.map(|&[before, after]| clock.between(before, after)).collect();

        // Running times fall only by mistake, and the times of single moves fall half the time.
        let falls_often = 5 * gaps.iter().filter(|&&gap| gap < 0.0).count() > gaps.len();
        let is_by_clock = first_stamp.is_some_and(|stamp| stamp.is_by_clock);
        let is_per_move = !is_by_clock && (origin == Origin::LastRow || falls_often);
        let has_whole_attempts = matches!(sheet.header.play, Play::Attempt(_));
        let mut moves = if is_per_move || gaps.is_empty() { times.concat() } else { gaps };
        moves.sort_unstable_by(f64::total_cmp);
        let fitting = |ticks: f64, range: RangeInclusive<f64>| {
            [TimeUnit::Seconds, TimeUnit::Milliseconds]
                .into_iter()
                .find(|unit| range.contains(&(ticks * unit.seconds())))
        };
        let by_moves = fitting(moves[moves.len() / 2], HUMAN_MOVE).filter(|_| !has_whole_attempts);
        let unit = unit.or(fitting(first, UNIX_TIME)).or(by_moves);

        let first = first * unit.map_or(0.0, TimeUnit::seconds);
        let is_late = first > if has_whole_attempts { DAY } else { LATEST_FIRST_MOVE };
        let origin = match is_by_clock || is_late || !has_whole_attempts && runs_across(&times) {
            _ if is_per_move => Origin::LastRow,
            true => Origin::Earlier,
            false => Origin::Trial,
        };
        Some(Self { unit, origin, ..clock })
    }

    fn ticks(&self, sheet: &Sheet, row: &Row) -> Option<f64> {
        match sheet.cell(row, self.column) {
            cell if cell.contains(':') => stamp(cell).map(|stamp| stamp.seconds),
            cell if self.unit.is_some_and(|unit| unit != TimeUnit::Milliseconds) => {
                number(cell, false)
            }
            cell if sheet.has_decimal_commas() && has_thousands_points(cell) => {
                number(&cell.replace('.', ""), false)
            }
            cell => number(cell, true),
        }
    }

    fn between(&self, before: f64, after: f64) -> f64 {
        let has_passed_midnight = self.wraps && after - before < -DAY / 2.0;
        after - before + if has_passed_midnight { DAY } else { 0.0 }
    }

    /// The seconds from a trial's start to the last of `rows`, which begin with its first row.
    /// That one may record the start itself.
    pub fn seconds(&self, sheet: &Sheet, rows: &[&Row], has_start_row: bool) -> Option<f64> {
        let ticks = |row: &&Row| self.ticks(sheet, row);
        let began = rows.first().filter(|_| has_start_row).and_then(ticks);
        let elapsed = match (self.origin, began) {
            (Origin::LastRow, _) => {
                rows.iter().skip(has_start_row.into()).map(ticks).sum::<Option<_>>()?
            }
            (Origin::Earlier, None) => return None,
            (_, began) => self.between(began.unwrap_or(0.0), ticks(rows.last()?)?),
        };
        // Rounding hides the error of subtracting in binary, and adding 0 a negative zero.
        let seconds = elapsed * self.unit?.seconds();
        let precision = if self.unit == Some(TimeUnit::Days) { 1e3 } else { 1e6 };
        (seconds >= 0.0 && seconds.is_finite())
            .then(|| (seconds * precision).round() / precision + 0.0)
    }
}

/// `2024-05-01T14:03:07+02:00`, `5/1/2024 2:03:07 PM`, `14:03:07` or a stopwatch's `1:05.5`. A date
/// that is not in ISO 8601 is dropped, since its day cannot be told from its month.
fn stamp(cell: &str) -> Option<Stamp> {
    let is_dated = cell.contains(':') && cell.get(4..5) == Some("-");
    let civil =
        || Offset::UTC.to_timestamp(cell.trim_end_matches(" UTC").parse::<DateTime>().ok()?).ok();
    if is_dated && let Some(instant) = cell.parse::<Timestamp>().ok().or_else(civil) {
        return Some(Stamp { seconds: instant.as_duration().as_secs_f64(), is_by_clock: true });
    }
    let start = cell[..cell.find(':')?].trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let time = cell[start..].replace(char::is_whitespace, "").replace(',', ".");
    let read = |format: &str| Time::strptime(format, &time).ok();
    let by_halves = read("%I:%M:%S%.f%p").or_else(|| read("%I:%M%p"));
    let of_day =
        by_halves.or_else(|| read("%H:%M:%S%.f")).or_else(|| read("%H:%M").filter(|_| start > 0));
    let elapsed = of_day.map(|time| time.duration_since(Time::midnight()));
    let elapsed = elapsed.or_else(|| {
        format!("0:{time:0>5}")
            .parse::<SignedDuration>()
            .ok()
            .or_else(|| format!("0:0{time}").parse().ok())
    })?;
    Some(Stamp { seconds: elapsed.as_secs_f64(), is_by_clock: start > 0 || by_halves.is_some() })
}

/// Whether most trials, and more than one, begin later than the trial before ended.
fn runs_across(times: &[Vec<f64>]) -> bool {
    let borders =
        times.array_windows().filter_map(|[before, after]| before.last().zip(after.first()));
    let later = borders.clone().filter(|(ended, began)| began >= ended).count();
    later > 1 && 2 * later > borders.count()
}

/// The column of times, with its unit if the title says.
fn find_column(sheet: &Sheet) -> Option<(usize, Origin, Option<TimeUnit>)> {
    let header = &sheet.header;
    let running = RUNNING.iter().map(|stem| (stem, Origin::Trial));
    running.chain(PER_MOVE.iter().map(|stem| (stem, Origin::LastRow))).find_map(|(stem, origin)| {
        header.names.iter().enumerate().find_map(|(column, name)| {
            let unit = str::from_utf8(name.strip_prefix(stem.as_bytes())?).ok()?;
            let is_pebl = *stem == "trialtime" && matches!(header.play, Play::Position(_));
            let unit = match unit.strip_prefix("in").unwrap_or(unit) {
                "" | "s" | "min" | "days" if stem.is_empty() => return None,
                "" => is_pebl.then_some(TimeUnit::Milliseconds),
                // `ts` is a timestamp, and `times` a plural.
                "s" if sheet.titles[column].len() == name.len() => None,
                unit => Some(unit.parse().ok()?),
            };
            Some((column, origin, unit))
        })
    })
}

fn has_thousands_points(cell: &str) -> bool {
    let mut groups = cell.split('.');
    groups.next().is_some_and(|first| first.len() <= 3) && groups.all(|group| group.len() == 3)
}

/// A comma is a decimal mark, except before a point, or before three digits of milliseconds.
fn number(cell: &str, is_milliseconds: bool) -> Option<f64> {
    let is_group = |after: &str| after.contains('.') || is_milliseconds && after.len() == 3;
    let plain = match cell.rsplit_once(',') {
        Some((_, after)) if is_group(after) => cell.replace(',', ""),
        Some(_) => cell.replace('.', "").replace(',', "."),
        None => cell.into(),
    };
    plain.replace(char::is_whitespace, "").parse().ok().filter(|time: &f64| time.is_finite())
}
