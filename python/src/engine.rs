//! A solver under one set of limits, and the questions that it answers.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use pegwise::{Method, Solver, Verifier};
use pegwise_formats::prompt::Template;
use pegwise_formats::record::Record;
use pegwise_formats::rows::{Defaults, Row, as_text, response_text};
use pegwise_formats::text::{caveat, quote};
use pegwise_formats::{Failure, findings, json, verdicts};
use pegwise_service::Service;
use pegwise_service::attempts::Attempts;
use pegwise_service::generating::{Draw, Drawn};
use pegwise_service::grading::{Attempt, Detail};
use pegwise_service::input::Input;
use pegwise_service::limits::{self, Limits};
use pegwise_service::parallel::RowThreads;
use pegwise_service::verifying::Submission;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use serde_json::Value;

use crate::errors::{Error, Outcome, argument, invalid};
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
    fn verify<'py>(
        &self,
        posed: (Fields<'py>, Option<String>),
        attempt: &Bound<'py, PyAny>,
        is_file: bool,
        states: bool,
        each: bool,
        explains: bool,
    ) -> Outcome<Fields<'py>> {
        let Defaults { builder, reading, .. } = puzzle::defaults(&posed.0, posed.1.as_deref())?;
        let text = attempt_text(attempt, states)?;
        let fields = searching(attempt.py(), || -> Outcome<_> {
            let submission = match is_file || states {
                true => Submission::new(text, states)?,
                false => Submission::of_text(text),
            };
            let (puzzle, disagreement) = submission.puzzle(&builder)?;
            let oracle = self.service.oracle(&puzzle);
            let verifier = reading.applied(Verifier::new(&puzzle, &oracle)?.keep_moves(each))?;
            let judged = submission.judge(&verifier)?;
            let mut fields = json::fields(&verdicts::verdict(&judged.verdict, argument));
            if let Some(Value::Array(warnings)) = fields.get_mut("warnings") {
                warnings.extend(disagreement.map(|warning| warning.worded(argument).into()));
            }
            if explains {
                let explanation = findings::explained(&puzzle, &judged.verdict, &oracle);
                fields.insert("explanation".into(), explanation.into());
            }
            if each {
                let reviews = verifier.review(&judged.verdict).take_while(|_| !is_cancelled());
                let rows = verdicts::each_move(&judged.verdict, reviews, puzzle.notation());
                let rows = rows.map(|reply| {
                    Record { before: &[], after: &judged.other_columns(&reply), reply }.fields()
                });
                fields.insert("each".into(), rows.collect());
            }
            Ok(fields)
        })??;
        values::dict(attempt.py(), &fields)
    }

    /// The output row for an input row. An invalid one says which `line` it was.
    fn grade<'py>(
        &self,
        fields: &Fields<'py>,
        problem: Option<&str>,
        line: u64,
        candidates: bool,
    ) -> Outcome<Fields<'py>> {
        let row = match puzzle::row(fields, problem) {
            Err(Error::Failure(failure)) => Row::invalid(failure),
            row => row?,
        };
        let grade = || self.service.grade(Attempt::of_row(row, line), detail(candidates));
        let graded = searching(fields.py(), || self.service.retry_alone(grade()))?;
        values::dict(fields.py(), &graded.reply().fields())
    }

    /// The lines that `hanoi grade` writes for a file.
    fn grade_file(
        &self,
        posed: (Fields<'_>, Option<String>),
        path: PathBuf,
        trial: Vec<String>,
        candidates: bool,
    ) -> Outcome<Vec<u8>> {
        let defaults = puzzle::defaults(&posed.0, posed.1.as_deref())?;
        searching(posed.0.py(), || {
            let (mut attempts, mut lines) =
                (Attempts::open(Input::open(&path)?, &trial, &self.service)?, Vec::new());
            // Only the calling thread hears of Ctrl-C.
            let threads = RowThreads::new(Some(NonZeroUsize::MIN));
            while let Some(mut batch) = attempts.next_batch()?.filter(|_| !is_cancelled()) {
                while let Some(rows) =
                    batch.grade_some(&self.service, &threads, &defaults, detail(candidates))
                {
                    rows.iter()
                        .try_for_each(|row| row.reply().write(&mut lines))
                        .map_err(Failure::from)?;
                }
            }
            Ok(lines)
        })?
    }

    /// `likes` has a puzzle of each size. `prompt` is a template, or whether to use the usual one.
    fn generate<'py>(
        &self,
        likes: Vec<PyRef<'py, Puzzle>>,
        count: &Bound<'py, PyAny>,
        seed: &Bound<'py, PyAny>,
        distances: [Option<Bound<'py, PyAny>>; 2],
        draws_goals: bool,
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
            distance: read("distance", 0)?,
            min_distance: read("min_distance", 1)?,
            draws_goals,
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

fn detail(has_candidates: bool) -> Detail {
    if has_candidates { Detail::Candidates } else { Detail::Verdict }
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
