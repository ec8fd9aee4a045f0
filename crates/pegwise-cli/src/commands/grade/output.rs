//! Where `grade` writes: its rows on stdout, and the files that sum them up.

use std::collections::HashSet;
use std::io::{self, Stdout};
use std::path::{Path, PathBuf};

use clap::Args;
use pegwise::Log;
use pegwise_formats::json::Object;
use pegwise_formats::sheet::Sheet;
use pegwise_formats::verdicts::{MOVE_FIELDS, TrialFields};
use pegwise_formats::{Failure, graded};
use pegwise_service::attempts::{Attempts, MetaColumns};
use pegwise_service::grading::{self, Detail, Graded};
use pegwise_service::summary::{Rate, Summary};
use pegwise_service::verifying;
use pegwise_svg::plot::{self, Line};

use crate::files::{self, Files, Output, Replacing};

/// Graded rows as CSV.
pub(super) struct Table {
    sheet: Sheet<Stdout>,
    titles: Vec<String>,
    meta: MetaColumns,
    /// The first field of a `meta` that has no column of its own.
    pub unspread: Option<String>,
}

/// The columns that do not depend on what the rows pass through.
pub(super) fn titles(files: &[Attempts<'_>], detail: Detail) -> Vec<String> {
    let mut titles = Vec::from_iter(files.iter().flat_map(|file| titles_of(file.log(), detail)));
    let mut seen = HashSet::new();
    titles.retain(|title| seen.insert(title.clone()));
    titles
}

fn titles_of(log: Option<&Log>, detail: Detail) -> Vec<String> {
    let owned = |names: &[&str]| Vec::from_iter(names.iter().map(|&name| String::from(name)));
    match (log, detail) {
        (None, Detail::Verdict) => owned(&graded::COLUMNS),
        (None, Detail::Candidates) => {
            [owned(&graded::COLUMNS), owned(&graded::CANDIDATE_COLUMNS)].concat()
        }
        (None, Detail::Moves) => [owned(&["id"]), owned(&MOVE_FIELDS), owned(&["meta"])].concat(),
        (Some(log), Detail::Moves) => [owned(&MOVE_FIELDS), verifying::other_names(log)].concat(),
        (Some(log), _) => {
            let ours = graded::COLUMNS.into_iter().filter(|name| !["id", "meta"].contains(name));
            let ours = Vec::from_iter(ours.chain(TrialFields::names(log)));
            [grading::identifier_names(log), owned(&ours)].concat()
        }
    }
}

impl Table {
    pub fn new(mut titles: Vec<String>, meta: MetaColumns) -> io::Result<Self> {
        titles.extend(Vec::from_iter(meta.paths.iter().filter(|it| !titles.contains(it)).cloned()));
        let sheet = Sheet::new(titles.iter().map(String::as_str), io::stdout())?;
        Ok(Self { sheet, titles, meta, unspread: None })
    }

    pub fn write(&mut self, graded: &Graded<'_>, detail: Detail) -> io::Result<()> {
        let mut spread = Object::new();
        for (path, value) in graded::spread(&graded.row().passed) {
            if !self.meta.has(&path) {
                self.unspread.get_or_insert(path);
            } else if !value.is_gap() {
                spread.insert(path, value.to_cell());
            }
        }
        let mut write = |mut row: Object| {
            row.extend(spread.clone());
            self.sheet.named_row(&self.titles, &row)
        };
        match detail {
            Detail::Moves => graded.each_move(|record| write(record.fields())),
            _ => graded::sheet_rows(graded.reply().fields()).into_iter().try_for_each(write),
        }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.sheet.flush()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Summary")]
pub(super) struct Summing {
    /// Sum up by these fields or columns as well as by size, such as meta.model
    #[arg(long, value_name = "FIELDS", value_delimiter = ',')]
    pub by: Vec<String>,
    /// Write the rates with their intervals, and where attempts first fail, to this CSV file
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,
    /// Draw accuracy against size, a line for each group, in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    #[command(flatten)]
    replacing: Replacing,
}

impl Summing {
    /// Opens the files before the work is done, so that a refusal wastes none.
    pub fn open(&self, files: &Files) -> Result<SummaryFiles, Failure> {
        let ending = self.plot.as_ref().and_then(|path| path.extension());
        if ending.is_some_and(|ending| !ending.eq_ignore_ascii_case("svg")) {
            return Err(Failure::Invalid("--plot writes SVG; end the file's name in .svg".into()));
        }
        let open = |path: &Option<PathBuf>, what, is_alike: fn(&str) -> bool| match path {
            Some(path) if path == Path::new("-") => {
                Err(Failure::Invalid("stdout holds the verdicts; name a file".into()))
            }
            Some(path) => {
                files.create(path, what, &self.replacing, |it| is_alike(&files::head(it))).map(Some)
            }
            None => Ok(None),
        };
        Ok(SummaryFiles {
            sheet: open(&self.summary, "a summary", Summary::is_sheet)?,
            plot: open(&self.plot, "a plot of accuracy", plot::is_accuracy)?,
        })
    }
}

pub(super) struct SummaryFiles {
    sheet: Option<Output>,
    plot: Option<Output>,
}

impl SummaryFiles {
    pub fn is_empty(&self) -> bool {
        self.sheet.is_none() && self.plot.is_none()
    }

    pub fn write(self, summary: &Summary) -> Result<(), Failure> {
        if let Some(file) = self.sheet {
            file.write(|out| summary.write_sheet(out))?;
        }
        let Some(file) = self.plot else { return Ok(()) };
        let point = |(disks, Rate { low, share, high })| (disks, [low, share, high]);
        let lines = summary.curves().take(plot::MOST_LINES + 1).map(|curve| Line {
            name: curve.name,
            points: curve.points.into_iter().map(point).collect(),
        });
        let picture = plot::accuracy(&Vec::from_iter(lines))?;
        file.write(|out| out.write_all(picture.as_bytes()))
    }
}
