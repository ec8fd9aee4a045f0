//! `hanoi judge`

use std::ffi::OsString;
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use pegwise::{Method, Solver};
use pegwise_formats::Status;
use pegwise_formats::judges::{self, JUDGES};

use super::Ran;
use crate::console::Console;
use crate::options::method_among;
use crate::testing::Tester;

const EXAMPLES: &str = "\
Examples:
  hanoi judge gena < input.txt                 the judge's exact output
  hanoi judge gena --test -- python3 mine.py   the smallest input that breaks your program

With --test, the --time-limit is the program's for each input, and 10s unless given.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Judge {
    /// The judge's problem
    #[arg(value_name = "NAME", ignore_case = true, value_parser = judge_by_name())]
    judge: judges::Judge,
    /// How to search; auto picks the cheapest exact way
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = method_among(|_| true))]
    method: Method,
    /// Run PROGRAM on inputs from the smallest up, and show the first that it gets wrong
    #[arg(long, requires = "program", conflicts_with = "method")]
    test: bool,
    /// With --test, the program and its arguments. No shell reads them
    #[arg(last = true, requires = "test")]
    program: Vec<OsString>,
}

fn judge_by_name() -> impl TypedValueParser<Value = judges::Judge> {
    let names = JUDGES.map(|judge| PossibleValue::new(judge.name).help(judge.about));
    let find =
        |name: String| JUDGES.into_iter().find(|judge| judge.name.eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(names).try_map(move |name| find(name).ok_or("no such judge"))
}

impl Judge {
    pub fn run(self, console: &mut Console) -> Ran {
        if self.test {
            return Tester::new(&self.program, console)
                .run(judges::Sample::all(self.judge), console);
        }
        let input = console.read(Path::new("-"))?;
        let cases = self.judge.read(&input)?;
        let solver = Solver::new().with_budget(console.budget.clone()).with_method(self.method);
        let mut unproved = 0;
        for (number, case) in (1..).zip(cases) {
            let solved = console.searching(|| self.judge.solve(case, &solver))?;
            unproved += u64::from(solved.unproved().is_some());
            self.judge.write(number, &solved, &mut console.out)?;
        }
        if unproved > 0 {
            console.remark(format_args!("not proved optimal: {unproved} of the answers"));
        }
        Ok(Status::Answered)
    }
}
