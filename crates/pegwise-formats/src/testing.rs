//! Inputs for somebody's program, and how its output is marked.

use pegwise::{Answer, Count, Message, Proof, Puzzle, Solver, Verdict, Verifier, Warning};

use crate::rows::Reading;
use crate::text::{counted, quote};
use crate::{Failure, findings};

/// A report shows no more of any one text, in lines and in characters of a line.
const MOST_SHOWN: (usize, usize) = (20, 200);
/// Output is endless past the first of these, or past so much a move up to the second.
const MOST_OUTPUT: (u64, u64) = (16 << 20, 256 << 20);
const OUTPUT_PER_MOVE: u64 = 256;

/// One input for a program.
pub trait Test: Sized {
    /// The text to give the program.
    fn input(&self) -> String;

    /// Judges what it printed.
    fn mark(&self, printed: &str, solver: &Solver) -> Result<Mark, Failure>;

    /// The beginning of a shortest solution, under a heading.
    fn solution(&self, solver: &Solver) -> Result<String, Failure>;

    /// A right output, if its wording is fixed.
    fn expected(&self, _solver: &Solver) -> Result<Option<String>, Failure> {
        Ok(None)
    }

    /// How many cases the input has.
    fn cases(&self) -> usize {
        1
    }

    /// Shorter tests to try if this one fails.
    fn parts(&self) -> Vec<Self> {
        Vec::new()
    }

    /// More bytes than this are taken to be endless.
    fn most_output(&self) -> u64 {
        MOST_OUTPUT.0
    }
}

/// What was made of an output.
#[derive(Debug)]
pub struct Mark {
    /// Why it is wrong, if it is.
    pub fault: Option<String>,
    /// Why it may have been misread.
    pub doubts: Vec<Message>,
}

impl From<Option<String>> for Mark {
    fn from(fault: Option<String>) -> Self {
        Self { fault, doubts: Vec::new() }
    }
}

/// A puzzle that may be answered with its distance, or with a shortest solution in any wording.
#[derive(Debug)]
pub struct Exercise {
    /// What is asked.
    pub puzzle: Puzzle,
    /// Its distance.
    pub answer: Answer,
    /// How the program is told of it.
    pub input: String,
    /// How its moves are read.
    pub reading: Reading,
}

impl Test for Exercise {
    fn input(&self) -> String {
        self.input.clone()
    }

    fn mark(&self, printed: &str, solver: &Solver) -> Result<Mark, Failure> {
        if printed.parse::<Count>().is_ok() {
            return Ok(self.fault_in_distance(printed.trim()).into());
        }
        let oracle = solver.oracle(&self.puzzle);
        let verdict = self.reading.applied(Verifier::new(&self.puzzle, &oracle)?)?.text(printed)?;
        // A prompt or a label may stand round the number.
        let mut numbers = printed
            .split(|c: char| !c.is_ascii_digit() && c != '-' && c != '.')
            .map(|word| word.trim_end_matches(['.', '-']))
            .filter(|word| !word.is_empty());
        if let (0, Some(number), None) = (verdict.length, numbers.next(), numbers.next()) {
            return Ok(self.fault_in_distance(number).into());
        }
        let doubts = verdict.warnings.iter().filter(|warning| warning.is_doubt());
        Ok(Mark { fault: self.fault_in(&verdict), doubts: doubts.map(Warning::message).collect() })
    }

    fn solution(&self, solver: &Solver) -> Result<String, Failure> {
        solution(&self.puzzle, solver)
    }

    fn most_output(&self) -> u64 {
        let moves = self.answer.distance.to_u64().unwrap_or(u64::MAX);
        moves.saturating_mul(OUTPUT_PER_MOVE).clamp(MOST_OUTPUT.0, MOST_OUTPUT.1)
    }
}

impl Exercise {
    fn fault_in_distance(&self, number: &str) -> Option<String> {
        let Answer { distance, proof, .. } = &self.answer;
        let presumed = if *proof == Proof::Optimal { "" } else { "presumed to be " };
        let is_right = number.parse().is_ok_and(|number: Count| number == *distance);
        (!is_right).then(|| format!("the distance is {presumed}{distance}, not {}", quote(number)))
    }

    fn fault_in(&self, verdict: &Verdict) -> Option<String> {
        if verdict.solved && verdict.excess.as_ref().is_none_or(|excess| *excess == 0) {
            return None;
        } else if verdict.length == 0 {
            return Some("the output has no moves, and is not one number".into());
        }
        let mut fault = findings::headline(&self.puzzle, verdict);
        fault[..1].make_ascii_lowercase();
        if let Some(illegal) = &verdict.illegal {
            let line = illegal.line.map(|line| format!(" on line {line}")).unwrap_or_default();
            fault += &format!("\nThe move{line} is refused: {}", illegal.explanation);
        }
        Some(fault.trim_end_matches('.').into())
    }
}

/// The beginning of a shortest solution, under a heading.
pub(crate) fn solution(puzzle: &Puzzle, solver: &Solver) -> Result<String, Failure> {
    let solution = solver.solve(puzzle)?;
    let (length, proof) = (solution.length(), solution.answer().proof);
    let shown = Vec::from_iter(solution.moves().take(MOST_SHOWN.0));
    let mut moves = Vec::new();
    crate::moves::write_sentences(&shown, puzzle.notation(), &mut moves)?;
    let mut text = format!("A shortest solution ({}, {proof}):\n", counted(&length, "move"));
    text.extend(String::from_utf8_lossy(&moves).lines().map(|played| format!("    {played}\n")));
    text.extend((length > (MOST_SHOWN.0 as u64).into()).then_some("    …\n"));
    Ok(text)
}

/// The beginning of a program's input or output, indented, and safe to show on a terminal.
pub fn excerpt(text: &str) -> String {
    let (most_lines, widest) = MOST_SHOWN;
    let shown = |line: &str| {
        let safe =
            |c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
        let more = if line.chars().nth(widest).is_some() { "…" } else { "" };
        format!("    {}{more}\n", line.chars().take(widest).map(safe).collect::<String>())
    };
    let mut lines = text.lines();
    let mut excerpt: String = lines.by_ref().take(most_lines).map(shown).collect();
    match lines.count() {
        0 if excerpt.is_empty() => excerpt += "    (nothing)\n",
        0 => {}
        more => excerpt += &format!("    … and {}\n", counted(more, "more line")),
    }
    excerpt
}
