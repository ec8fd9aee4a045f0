//! Holding another program's output to what a judge would accept.

use std::ops::Range;
use std::sync::Arc;

use fastrand::Rng;
use pegwise::{Disk, Move, Peg, Position, Solver};

use super::judge::{Framing, Judge, Reply, Solved};
use crate::Failure;
use crate::testing::{self, Mark, Test};
use crate::text::{counted, quote};

const SEED: u64 = 1;
/// How many cases share an input, where the judge allows several.
const CASES_PER_INPUT: usize = 50;

/// One of a judge's inputs.
#[derive(Clone, Debug)]
pub struct Sample {
    judge: Judge,
    /// Every case of this judge, as text.
    samples: Arc<[String]>,
    cases: Range<usize>,
}

impl Sample {
    /// The judge's tests, smallest first. They are the same every time.
    pub fn all(judge: Judge) -> Vec<Self> {
        let samples: Arc<[String]> = (judge.samples)(&mut Rng::with_seed(SEED)).into();
        let size = if judge.framing == Framing::OneCase { 1 } else { CASES_PER_INPUT };
        let test = |first: usize| {
            let cases = first..samples.len().min(first + size);
            Self { judge, samples: Arc::clone(&samples), cases }
        };
        (0..samples.len()).step_by(size).map(test).collect()
    }

    fn solved(&self, solver: &Solver) -> Result<Expected, Failure> {
        let (mut output, mut last) = (Vec::new(), None);
        for (number, case) in (1..).zip(self.judge.read(&self.input())?) {
            let solved = last.insert(self.judge.solve(case, solver)?);
            self.judge.write(number, solved, &mut output)?;
        }
        let last = last.expect("every test has a case");
        Ok(Expected {
            output: String::from_utf8_lossy(&output).into(),
            reply: self.judge.reply,
            last,
        })
    }
}

impl Test for Sample {
    fn input(&self) -> String {
        let last_line = if let Framing::EndedBy(line) = self.judge.framing { line } else { "" };
        self.samples[self.cases.clone()].concat() + last_line
    }

    fn cases(&self) -> usize {
        self.cases.len()
    }

    /// Each case alone, and then, for a fault that one case leaves to the next, longer and longer
    /// beginnings.
    fn parts(&self) -> Vec<Self> {
        let Range { start, end } = self.cases;
        let alone = (start..end).map(|case| case..case + 1);
        let parts = alone.chain((start + 2..end).map(move |end| start..end));
        let parts = parts.filter(|cases| *cases != self.cases);
        parts.map(|cases| Self { cases, ..self.clone() }).collect()
    }

    fn mark(&self, printed: &str, solver: &Solver) -> Result<Mark, Failure> {
        Ok(self.solved(solver)?.fault_in(printed).into())
    }

    fn expected(&self, solver: &Solver) -> Result<Option<String>, Failure> {
        Ok(Some(self.solved(solver)?.output))
    }

    fn solution(&self, solver: &Solver) -> Result<String, Failure> {
        testing::solution(&self.solved(solver)?.last.puzzle, solver)
    }
}

/// The right answer to a [`Sample`].
struct Expected {
    /// One output that the judge accepts.
    output: String,
    reply: Reply,
    /// The input's last case.
    last: Solved,
}

impl Expected {
    /// Why `printed` is wrong, if it is. White space is free, and so is the choice among shortest
    /// solutions.
    fn fault_in(&self, printed: &str) -> Option<String> {
        let difference = first_difference(&self.output, printed)?;
        match self.reply {
            Reply::SentencesThenDistance => self.replay(printed).err(),
            _ => Some(difference),
        }
    }

    /// Checks lines of `move 1 from A to B`, and then their number.
    fn replay(&self, printed: &str) -> Result<(), String> {
        let Solved { puzzle, answer, solution, .. } = &self.last;
        let words: Vec<&str> = printed.split_whitespace().collect();
        let (count, sentences) = words.split_last().ok_or("the output is empty")?;
        let mut position: Position = puzzle.start().clone();
        for (number, sentence) in (1..).zip(sentences.chunks(6)) {
            let said = || quote(&sentence.join(" "));
            let played = read_move(sentence).ok_or_else(|| {
                format!("move {number} is {}, and not like \"move 1 from A to B\"", said())
            })?;
            if !puzzle.rules().legal_moves(&position).contains(&played) {
                return Err(format!("move {number}, {}, is illegal", said()));
            }
            position.play_unchecked(played);
        }
        let goal = solution.as_ref().and_then(|solution| solution.position_after(&answer.distance));
        let (made, fewest) = (sentences.len() as u64 / 6, &answer.distance);
        if Some(position) != goal {
            Err("the moves do not end at the goal".into())
        } else if *fewest != made {
            Err(format!("it makes {}, where {fewest} are enough", counted(made, "move")))
        } else if *count != made.to_string() {
            Err(format!("it ends with {}, and not with the number of moves, {made}", quote(count)))
        } else {
            Ok(())
        }
    }
}

fn read_move(sentence: &[&str]) -> Option<Move> {
    let &["move", disk, "from", from, "to", to] = sentence else { return None };
    let peg = |name| (0..).zip(["A", "B", "C"]).find(|&(_, letter)| letter == name);
    let [from, to] = [peg(from)?, peg(to)?].map(|(index, _)| Peg::from_index(index));
    Some(Move { disk: Disk::from_index(disk.parse::<u32>().ok()?.checked_sub(1)?), from, to })
}

fn first_difference(expected: &str, printed: &str) -> Option<String> {
    let lines = (1..).zip(printed.lines());
    let mut words =
        lines.flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word)));
    for wanted in expected.split_whitespace() {
        match words.next() {
            Some((_, word)) if word == wanted => {}
            Some((line, word)) => {
                return Some(format!(
                    "line {line} has {} in place of {}",
                    quote(word),
                    quote(wanted)
                ));
            }
            None => return Some(format!("the output ends before {}", quote(wanted))),
        }
    }
    words.next().map(|(line, word)| format!("line {line} has {} after the answer", quote(word)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judges::JUDGES;

    #[test]
    fn any_shortest_solution_is_accepted_and_no_other() {
        let judge = JUDGES.into_iter().find(|judge| judge.name == "luogu-p1242").unwrap();
        // The larger disk may move once or twice, in three moves either way.
        let samples = ["2\n1 2\n1 1\n0\n1 1\n1 2\n0\n".to_owned()].into();
        let expected = Sample { judge, samples, cases: 0..1 }.solved(&Solver::new()).unwrap();
        let fault = |moves: &[&str], count: &str| {
            let sentence = |played: &&str| {
                let [disk, from, to] = [0, 1, 2].map(|at| &played[at..=at]);
                format!("move {disk} from {from} to {to}\r\n")
            };
            expected.fault_in(&(moves.iter().map(sentence).collect::<String>() + count))
        };
        assert_eq!(fault(&["1BC", "2AB", "1CA"], "3"), None);
        assert_eq!(fault(&["2AC", "1BA", "2CB"], "3"), None);
        for (moves, count, complaint) in [
            (&["2AB", "1BA"][..], "2", "illegal"),
            (&["1BC", "2AB"], "2", "do not end at the goal"),
            (&["1BA", "1AC", "2AB", "1CA"], "3", "where 3 are enough"),
            (&["1BC", "2AB", "1CA"], "4", "number of moves"),
            (&["1BC", "2AB", "1CD"], "3", "not like"),
        ] {
            assert!(
                fault(moves, count).is_some_and(|fault| fault.contains(complaint)),
                "{moves:?}"
            );
        }
    }
}
