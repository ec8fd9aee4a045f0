//! `hanoi judge NAME --test -- PROGRAM`

use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use bytesize::ByteSize;
use pegwise::Solver;
use pegwise_formats::judges::{Expected, Judge, Test, excerpt};
use pegwise_formats::text::{counted, quote};
use pegwise_formats::{Failure, Status};

use super::Ran;
use crate::console::Console;
use crate::program::{Ending, Program, Run};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
/// The longest right answer is under a megabyte.
const MOST_OUTPUT: u64 = 16 << 20;

/// A test that was run.
struct Trial {
    test: Test,
    expected: Expected,
    run: Run,
    /// The headline, if it failed.
    fault: Option<String>,
}

struct Tester<'a> {
    program: Program<'a>,
    /// The limits are the program's, so this has none of them.
    solver: Solver,
}

pub(super) fn run(judge: Judge, command: &[OsString], console: &mut Console) -> Ran {
    let (name, arguments) = command.split_first().expect("--test requires a program");
    let time_limit = console.limits.time.unwrap_or(DEFAULT_TIME_LIMIT);
    let program = Program { name, arguments, time_limit, most_output: MOST_OUTPUT };
    let (tester, tests) = (Tester { program, solver: Solver::new() }, Test::all(judge));
    console.understood(|| {
        format!(
            "{} for {}, smallest first, with {time_limit:?} each",
            counted(tests.len(), "input"),
            judge.name
        )
    });
    let (mut cases, mut slowest) = (0, Duration::ZERO);
    for test in tests {
        let trial = tester.shrunk(tester.trial(test, console)?, console)?;
        if matches!(trial.run.ending, Ending::Interrupted) {
            console.remark(format_args!("interrupted, after passing {}", counted(cases, "case")));
            return Ok(Status::Interrupted);
        }
        if let Some(fault) = &trial.fault {
            console.line(fault)?;
            console.out.write_all(tester.report(&trial)?.as_bytes())?;
            return Ok(Status::Unreachable);
        }
        (cases, slowest) = (cases + trial.test.cases(), slowest.max(trial.run.time));
    }
    console.line(format_args!("Passed all {cases} cases."))?;
    console.understood(|| format!("The slowest input took {:.2} s.", slowest.as_secs_f64()));
    Ok(Status::Answered)
}

impl Tester<'_> {
    fn trial(&self, test: Test, console: &Console) -> Result<Trial, Failure> {
        let expected = test.expected(&self.solver)?;
        let is_interrupted = || console.is_interrupted();
        let run = console
            .watching(|| self.program.run(&test.input(), is_interrupted))
            .map_err(|error| self.cannot_run(&error))?;
        let fault = match run.ending {
            Ending::Exited(status) if status.success() => {
                expected.fault_in(&run.stdout).map(|fault| format!("Wrong answer: {fault}."))
            }
            Ending::Exited(status) => Some(format!("Crash: the program ended with {status}.")),
            Ending::OutOfTime => Some(format!(
                "Time-out: the program was ended after {:?}. --time-limit allows more.",
                self.program.time_limit
            )),
            Ending::EndlessOutput => Some(format!(
                "Endless output: the program was ended after printing {}.",
                ByteSize(MOST_OUTPUT)
            )),
            Ending::Interrupted => Some("Interrupted.".into()),
        };
        Ok(Trial { test, expected, run, fault })
    }

    /// The first part of a failed test that fails by itself, or else the whole.
    fn shrunk(&self, whole: Trial, console: &Console) -> Result<Trial, Failure> {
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

    fn report(&self, Trial { test, expected, run, .. }: &Trial) -> Result<String, Failure> {
        let mut report = format!(
            "Input:\n{}Expected:\n{}Your program printed:\n{}",
            excerpt(&test.input()),
            excerpt(&expected.output),
            excerpt(&run.stdout)
        );
        if !run.stderr.is_empty() {
            // A traceback ends with its cause.
            let last_lines: Vec<&str> = run.stderr.lines().rev().take(10).collect();
            let last_lines: Vec<&str> = last_lines.into_iter().rev().collect();
            report += &format!("Its stderr ended with:\n{}", excerpt(&last_lines.join("\n")));
        }
        report += &match test.cases() {
            1 => expected.solution(&self.solver)?,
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
