//! A solver under one set of limits, and the questions that it answers.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pegwise::{Method, Solver, Verifier};
use pegwise_formats::logs;
use pegwise_formats::prompt::Template;
use pegwise_formats::record::Record;
use pegwise_formats::rows::{Defaults, as_text, response_text};
use pegwise_formats::text::{caveat, quote};
use pegwise_formats::{Failure, findings, json, verdicts};
use pegwise_service::Service;
use pegwise_service::attempts::Attempts;
use pegwise_service::generating::{Draw, Drawn};
use pegwise_service::grading::{Attempt, Detail, Graded};
use pegwise_service::input::Input;
use pegwise_service::limits::{self, Limits};
use pegwise_service::parallel::RowThreads;
use pegwise_service::puzzle_set::PuzzleSet;
use pegwise_service::verifying::Submission;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use serde_json::Value;

use crate::errors::{Outcome, argument, invalid};
use crate::interrupt::{is_cancelled, searching};
use crate::puzzle::{self, Puzzle};
use crate::route::Route;
use crate::values::{self, Triple};

type Fields<'py> = Bound<'py, PyDict>;

/// It keeps its tables, so that many calls share them as the rows of a batch do.
#[pyclass(frozen, module = "pegwise._native")]
pub struct Engine {
    pub service: Service,
    pub limits: Limits,
}

impl Engine {
    pub fn resuming(&self, checkpoint: Option<PathBuf>) -> Solver {
        let solver = self.service.solver().clone();
        match checkpoint {
            Some(path) => solver.with_checkpoint(path),
            None => solver,
        }
    }
}

#[pymethods]
impl Engine {
    /// Each option is the text of its flag. The `limits` are on threads, memory and time.
    #[new]
    fn new(
        method: Option<&str>,
        limits: [Option<String>; 3],
        patterns: Option<&str>,
        is_approximate: bool,
        must_prove: bool,
        is_for_verdicts: bool,
    ) -> Outcome<Self> {
        let [threads, memory, time_limit] = limits.each_ref().map(Option::as_deref);
        let method = option("method", method, method_named)?.unwrap_or_default();
        let count = |text: &str| text.parse().map_err(|_| "write a whole number, 1 or more");
        let threads = option("threads", threads, count)?;
        let memory = option("memory", memory, limits::size)?;
        let time = option("time_limit", time_limit, limits::duration)?;
        let patterns = option("patterns", patterns, sizes)?;
        if is_approximate && (must_prove || patterns.is_some()) {
            return Err(invalid("approximate goes with neither prove nor patterns; leave one out"));
        }
        let asked = Limits { threads, memory, time, is_approximate };
        let limits = if is_for_verdicts { asked.for_verdicts() } else { asked };
        let budget = limits.budget(limits.memory_limit()).with_cancel(is_cancelled);
        let service = limits.service(method, &budget).adjusted(|solver| match patterns {
            Some(sizes) => solver.with_proof(must_prove).with_patterns(sizes),
            None => solver.with_proof(must_prove),
        });
        Ok(Self { service: service.speaking(argument), limits })
    }

    /// The distance, and a warning if it is not proved.
    fn distance<'py>(
        &self,
        py: Python<'py>,
        puzzle: &Puzzle,
        checkpoint: Option<PathBuf>,
    ) -> Outcome<(Bound<'py, PyAny>, Option<String>)> {
        let answer = searching(py, || match checkpoint.is_some() {
            true => self.resuming(checkpoint).distance(&puzzle.0),
            false => self.service.distance(&puzzle.0),
        })??;
        Ok((
            values::integer(py, &answer.distance)?,
            caveat(&answer).map(|caveat| caveat.worded(argument)),
        ))
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        puzzle: &Puzzle,
        checkpoint: Option<PathBuf>,
    ) -> Outcome<(Fields<'py>, Route)> {
        let solution = searching(py, || self.resuming(checkpoint).solve(&puzzle.0))??;
        Ok((values::answer(py, solution.answer())?, Route::planned(puzzle, solution)))
    }

    fn hint<'py>(&self, py: Python<'py>, puzzle: &Puzzle) -> Outcome<(Fields<'py>, Vec<Triple>)> {
        let puzzle = &puzzle.0;
        let hint = searching(py, || self.service.hint(puzzle))??;
        let moves = hint.moves.iter().map(|&best| json::a_move(best, puzzle.notation()));
        Ok((values::answer(py, &hint.answer)?, moves.collect()))
    }

    /// The attempt is a text, a list, or the text of a file, which alone may be a log of moves.
    /// `positions` is whether it holds those, and whether their runs have the smallest disk first.
    fn verify<'py>(
        &self,
        posed: (Fields<'py>, Option<String>),
        attempt: &Bound<'py, PyAny>,
        is_file: bool,
        positions: [bool; 2],
        each: bool,
        explains: bool,
    ) -> Outcome<Fields<'py>> {
        let [states, smallest_first] = positions;
        let defaults = puzzle::defaults(&posed.0, posed.1.as_deref())?;
        let Defaults { builder, reading, .. } = logs::ordered(defaults, smallest_first);
        let text = attempt_text(attempt, states)?;
        let fields = searching(attempt.py(), || -> Outcome<_> {
            let submission = match is_file || states {
                true => Submission::new(text, states, None)?,
                false => Submission::of_text(text),
            };
            let (puzzle, disagreement) = submission.puzzle(&builder)?;
            let oracle = self.service.oracle(&puzzle);
            let verifier = reading.applied(Verifier::new(&puzzle, &oracle)?.keep_moves(each))?;
            let judged = submission.judge(&verifier)?;
            let mut fields = json::fields(&verdicts::verdict(&judged.verdict, argument));
            if let Some(Value::Array(warnings)) = fields.get_mut("warnings") {
                let more = disagreement.into_iter().chain(submission.warning());
                warnings.extend(more.map(|warning| warning.worded(argument).into()));
            }
            if explains {
                let explanation = findings::explained(&puzzle, &judged.verdict, &oracle);
                fields.insert("explanation".into(), explanation.into());
            }
            if each {
                let reviews = verifier.review(&judged.verdict).take_while(|_| !is_cancelled());
                let rows = verdicts::each_move(&judged.verdict, reviews, &puzzle, &oracle);
                let rows = rows.map(|reply| {
                    Record { before: &[], after: &judged.other_columns(&reply), reply }.fields()
                });
                fields.insert("each".into(), rows.collect());
            }
            Ok(fields)
        })??;
        values::dict(attempt.py(), &fields)
    }

    /// The lines that `hanoi grade` writes for a row. An invalid one says which `line` it was.
    fn grade(
        &self,
        fields: &Fields<'_>,
        problem: Option<&str>,
        line: u64,
        wanted: [bool; 2],
    ) -> Outcome<Vec<u8>> {
        let (row, detail) = (puzzle::row_or_invalid(fields, problem)?, detail(wanted)?);
        searching(fields.py(), || {
            let graded = self.service.grade(Attempt::of_row(row, line), detail);
            lines(&[self.service.retry_alone(graded)])
        })?
    }

    /// The lines that it writes for files, and its warnings. `puzzles` are the rows that their answers
    /// name, as text. `logging` is the trial columns, the time unit and `smallest_first`.
    fn grade_files(
        &self,
        posed: (Fields<'_>, Option<String>),
        paths: Vec<PathBuf>,
        logging: (Vec<String>, Option<String>, bool),
        puzzles: Option<Vec<(u64, Vec<u8>)>>,
        wanted: [bool; 2],
    ) -> Outcome<(Vec<u8>, Vec<String>)> {
        let (trial, time_unit, smallest_first) = logging;
        let time_unit = time_unit.map(|unit| unit.parse()).transpose()?;
        let (defaults, detail) = (puzzle::defaults(&posed.0, posed.1.as_deref())?, detail(wanted)?);
        let (defaults, mut warnings) = (logs::ordered(defaults, smallest_first), Vec::new());
        searching(posed.0.py(), || {
            let mut set = PuzzleSet::new(defaults.clone(), &self.service);
            puzzles.iter().flatten().try_for_each(|(line, text)| set.add(*line, text))?;
            // Only the calling thread hears of Ctrl-C.
            let (threads, mut all) = (RowThreads::new(Some(NonZeroUsize::MIN)), Vec::new());
            for path in &paths {
                let set = puzzles.as_ref().and(Some(&set));
                let attempts =
                    Attempts::open(Input::open(path)?, &trial, time_unit, set, &self.service)?;
                let warning = attempts.log().and_then(pegwise::Log::warning);
                warnings.extend(warning.map(|warning| format!("{}: {warning}", path.display())));
                let mut attempts = if paths.len() > 1 { attempts.named(path) } else { attempts };
                while let Some(mut batch) = attempts.next_batch()?.filter(|_| !is_cancelled()) {
                    while let Some(rows) =
                        batch.grade_some(&self.service, &threads, &defaults, detail)
                    {
                        all.extend(lines(&rows)?);
                    }
                }
            }
            Ok((all, warnings))
        })?
    }

    /// `likes` has a puzzle of each size. The `distances` are the ends of a range, and a least one.
    /// The `ends` say whether the start is kept, and whether goals are drawn.
    /// `prompt` is a template, or whether to use the usual one.
    fn generate<'py>(
        &self,
        likes: Vec<PyRef<'py, Puzzle>>,
        count: &Bound<'py, PyAny>,
        seed: &Bound<'py, PyAny>,
        distances: [Option<Bound<'py, PyAny>>; 3],
        ends: [bool; 2],
        prompt: &Bound<'py, PyAny>,
    ) -> Outcome<Vec<Fields<'py>>> {
        let py = count.py();
        let small = |name, number| {
            let number = values::count(name, number)?.to_u64();
            number.ok_or_else(|| invalid(format!("{name} must be below 2**64")))
        };
        let read =
            |name, at: usize| distances[at].as_ref().map(|it| values::count(name, it)).transpose();
        let draw = Draw {
            count: usize::try_from(small("count", count)?).unwrap_or(usize::MAX),
            seed: small("seed", seed)?,
            distances: read("distance", 0)?
                .zip(read("distance", 1)?)
                .map(|(least, most)| least..=most),
            min_distance: read("min_distance", 2)?,
            keeps_start: ends[0],
            draws_goals: ends[1],
            template: match prompt.cast::<PyString>() {
                Ok(text) => Some(Template::parse(&text.to_string_lossy())?),
                Err(_) => prompt.is_truthy()?.then(Template::default),
            },
        };
        let likes = Vec::from_iter(likes.iter().map(|like| like.0.clone()));
        let drawn = searching(py, || -> Outcome<Vec<_>> {
            let puzzles = draw.puzzles(&self.service.solver(), &likes)?;
            Ok(puzzles.take_while(|_| !is_cancelled()).collect::<Result<_, _>>()?)
        })??;
        let columns = draw.columns(&likes);
        let row = |Drawn { id, generated, prompt }| {
            py.check_signals()?;
            values::reply(py, &json::generated(id, &generated, prompt, columns))
        };
        drawn.into_iter().map(row).collect()
    }
}

fn detail([has_candidates, has_moves]: [bool; 2]) -> Outcome<Detail> {
    match (has_candidates, has_moves) {
        (true, true) => Err(invalid("candidates and each do not go together; leave one out")),
        (true, _) => Ok(Detail::Candidates),
        (_, true) => Ok(Detail::Moves),
        _ => Ok(Detail::Verdict),
    }
}

fn lines(rows: &[Graded<'_>]) -> Outcome<Vec<u8>> {
    let mut lines = Vec::new();
    rows.iter().try_for_each(|row| row.write(&mut lines)).map_err(Failure::from)?;
    Ok(lines)
}

fn option<T, E: std::fmt::Display>(
    name: &str,
    text: Option<&str>,
    read: impl Fn(&str) -> Result<T, E>,
) -> Outcome<Option<T>> {
    let read = |text| read(text).map_err(|fix| invalid(format!("{name} {}: {fix}", quote(text))));
    text.map(read).transpose()
}

fn sizes(text: &str) -> Result<Vec<usize>, &'static str> {
    let sizes = text.split(',').map(|size| size.trim().parse().map(NonZeroUsize::get));
    sizes.collect::<Result<_, _>>().map_err(|_| "write numbers of disks, such as [12, 4]")
}

pub fn method_named(name: &str) -> Result<Method, String> {
    let choices = Method::CHOICES.iter().copied();
    let found = choices.clone().find(|method| method.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        format!("choose from {}", Vec::from_iter(choices.map(Method::name)).join(", "))
    })
}

fn attempt_text(attempt: &Bound<'_, PyAny>, states: bool) -> Outcome<String> {
    Ok(match values::json("attempt", attempt)? {
        Value::Array(log) if states => Vec::from_iter(log.into_iter().map(as_text)).join("\n"),
        other => response_text(other.into()),
    })
}
