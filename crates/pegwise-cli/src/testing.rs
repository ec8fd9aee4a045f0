//! Running a user's program on one test after another, until it fails.

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use bytesize::ByteSize;
use pegwise::Solver;
use pegwise_formats::testing::{Test, excerpt};
use pegwise_formats::text::{counted, quote};
use pegwise_formats::{Failure, Status, json};
use pegwise_service::limits::{Limits, less_overhead};

use crate::console::Console;
use crate::options::Format;
use crate::program::{Ending, Program, Run};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// A test that was run.
struct Trial<T> {
    test: T,
    run: Run,
    /// The headline, if it failed.
    fault: Option<String>,
}

pub(crate) struct Tester<'a> {
    program: Program<'a>,
    /// The time limit is the program's, so this has none.
    pub solver: Solver,
}

impl<'a> Tester<'a> {
    pub fn new(command: &'a [OsString], console: &Console) -> Self {
        let (name, arguments) = command.split_first().expect("a program is required");
        let time_limit = console.limits.time.unwrap_or(DEFAULT_TIME_LIMIT);
        let limits = Limits { time: None, ..console.limits };
        let solver = Solver::new().with_budget(limits.budget(less_overhead(limits.memory_limit())));
        Self { program: Program { name, arguments, time_limit }, solver }
    }

    /// Takes the tests in their order, and reports the first that fails.
    pub fn run(&self, tests: Vec<impl Test>, console: &mut Console) -> Result<Status, Failure> {
        let (inputs, each) = (counted(tests.len(), "input"), self.program.time_limit);
        console.understood(|| format!("{inputs}, smallest first, with {each:?} each"));
        let (mut cases, mut slowest, mut failed) = (0, Duration::ZERO, None);
        for test in tests {
            let trial = self.shrunk(self.trial(test, console)?, console)?;
            if matches!(trial.run.ending, Ending::Interrupted) {
                console
                    .remark(format_args!("interrupted, after passing {}", counted(cases, "case")));
                return Ok(Status::Interrupted);
            } else if trial.fault.is_some() {
                failed = Some(trial);
                break;
            }
            (cases, slowest) = (cases + trial.test.cases(), slowest.max(trial.run.time));
        }
        let report = match &failed {
            Some(trial) => self.report(trial)?,
            None => format!("Passed all {}.\n", counted(cases, "case")),
        };
        match console.format {
            Format::Text => console.out.write_all(report.as_bytes())?,
            Format::Json => console.json(&json::object([
                ("status", Status::Answered.name().into()),
                ("passed", failed.is_none().into()),
                ("cases_passed", cases.into()),
                ("input", failed.as_ref().map(|trial| trial.test.input()).into()),
                ("fault", failed.as_ref().and_then(|trial| trial.fault.clone()).into()),
                ("report", report.into()),
            ]))?,
        }
        if failed.is_some() {
            return Ok(Status::Unreachable);
        }
        console.out.flush()?;
        console.understood(|| format!("The slowest input took {:.2} s.", slowest.as_secs_f64()));
        Ok(Status::Answered)
    }

    fn trial<T: Test>(&self, test: T, console: &Console) -> Result<Trial<T>, Failure> {
        let (is_interrupted, most_output) = (|| console.is_interrupted(), test.most_output());
        let run = console
            .watching(|| self.program.run(&test.input(), most_output, is_interrupted))
            .map_err(|error| self.cannot_run(&error))?;
        let fault = match run.ending {
            Ending::Exited(status) if status.success() => {
                let mark = test.mark(&run.stdout, &self.solver)?;
                mark.doubts.iter().for_each(|doubt| console.warn(doubt));
                mark.fault.map(|fault| format!("Wrong answer: {fault}."))
            }
            Ending::Exited(status) => Some(format!("Crash: the program ended with {status}.")),
            Ending::OutOfTime => Some(format!(
                "Time-out: the program was ended after {:?}. --time-limit allows more.",
                self.program.time_limit
            )),
            Ending::EndlessOutput => Some(format!(
                "Endless output: the program was ended after printing {}.",
                ByteSize(most_output)
            )),
            Ending::Interrupted => Some("Interrupted.".into()),
        };
        Ok(Trial { test, run, fault })
    }

    /// The first part of a failed test that fails by itself, or else the whole.
    fn shrunk<T: Test>(&self, whole: Trial<T>, console: &Console) -> Result<Trial<T>, Failure> {
        if whole.fault.is_some() {
            for part in whole.test.parts() {
                let trial = self.trial(part, console)?;
                if trial.fault.is_some() {
                    return Ok(trial);
                }
            }
        }
        Ok(whole)
    }

    fn report(&self, Trial { test, run, fault }: &Trial<impl Test>) -> Result<String, Failure> {
        let fault = fault.as_deref().unwrap_or_default();
        let mut report = format!("{fault}\nInput:\n{}", excerpt(&test.input()));
        if let Some(output) = test.expected(&self.solver)? {
            report += &format!("Expected:\n{}", excerpt(&output));
        }
        report += &format!("Your program printed:\n{}", excerpt(&run.stdout));
        if !run.stderr.is_empty() {
            // A traceback ends with its cause.
            let last_lines: Vec<&str> = run.stderr.lines().rev().take(10).collect();
            let last_lines: Vec<&str> = last_lines.into_iter().rev().collect();
            report += &format!("Its stderr ended with:\n{}", excerpt(&last_lines.join("\n")));
        }
        report += &match test.cases() {
            1 => test.solution(&self.solver)?,
            _ => "Each of these cases passes alone.\n".into(),
        };
        Ok(report)
    }

    fn cannot_run(&self, error: &std::io::Error) -> Failure {
        let program = quote(&self.program.name.to_string_lossy());
        Failure::Invalid(format!(
            "cannot run {program}: {error}; give the program and its arguments as separate words, \
             such as -- python3 mine.py or -- ./a.out"
        ))
    }
}
