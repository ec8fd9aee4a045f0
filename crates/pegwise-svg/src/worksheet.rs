//! Puzzles as a page to print, with their key on a page of its own.

use pegwise::{Move, Proof, Puzzle, Solution, SolveError, Solver};
use pegwise_formats::text::counted;
use pegwise_formats::{Failure, prompt};

use crate::scene::escaped;

const MOST_PUZZLES: usize = 1000;
/// The key gives no more of a solution.
const MOST_MOVES: u64 = 255;
const STYLE: &str = "\
body { font: 11pt/1.4 system-ui, sans-serif; color: #111; background: #fff; max-width: 18cm; margin: auto; padding: 8px }
h1 { font-size: 16pt } h2 { font-size: 12pt; margin: 1em 0 0 }
section { break-inside: avoid } svg { width: 100%; height: auto; print-color-adjust: exact }
.rules { white-space: pre-line } .line { height: 8mm; border-bottom: 1px solid #999 }
.key { break-before: page } .key p { margin: 0 }
@media screen { .key { margin-top: 3cm; border-top: 2px dashed #999 } }";

/// A sheet that is being filled.
#[derive(Debug, Default)]
pub struct Worksheet {
    puzzles: String,
    key: String,
    /// Those that were stated last.
    rules: String,
}

/// Refuses `count` puzzles like each of these, if they are too many or too large to draw.
pub fn check_size(likes: &[Puzzle], count: usize) -> Result<(), Failure> {
    if likes.len().saturating_mul(count) > MOST_PUZZLES {
        return Err(Failure::Invalid(format!("a sheet holds up to {MOST_PUZZLES} puzzles")));
    }
    likes.iter().try_for_each(|like| crate::check_size(like.disks(), like.pegs()))
}

impl Worksheet {
    /// Draws a puzzle, and solves it for the key.
    pub fn add(&mut self, id: &str, puzzle: &Puzzle, solver: &Solver) -> Result<(), Failure> {
        let picture = crate::ends(puzzle)?;
        let answer = match solver.solve(puzzle) {
            Err(SolveError::Unreachable { .. }) => "The goal is unreachable.".into(),
            solution => answer(puzzle, &solution?),
        };
        let first = usize::from(!puzzle.notation().is_zero_based());
        let rules = format!(
            "{}\nWrite each move as its two pegs, such as {first} -> {}, with commas between moves.",
            prompt::rules(puzzle),
            first + 1
        );
        if rules != self.rules {
            self.puzzles += &format!("<p class=\"rules\">{}</p>\n", escaped(&rules));
            self.rules = rules;
        }
        let (heading, lines) =
            (format!("<h2>Puzzle {}</h2>", escaped(id)), "<div class=\"line\"></div>".repeat(2));
        self.puzzles += &format!("<section>{heading}\n{picture}{lines}</section>\n");
        self.key += &format!("<section>{heading}<p>{answer}</p></section>\n");
        Ok(())
    }

    /// The whole page.
    pub fn html(&self) -> String {
        let Self { puzzles, key, .. } = self;
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width\">\n\
             <title>Tower of Hanoi</title>\n<style>\n{STYLE}\n</style>\n</head>\n<body>\n\
             <h1>Tower of Hanoi</h1>\n<p>Name: ______________________________</p>\n{puzzles}\
             <div class=\"key\">\n<h1>Key</h1>\n<p>Other solutions may be as short.</p>\n{key}</div>\n\
             </body>\n</html>\n"
        )
    }
}

fn answer(puzzle: &Puzzle, solution: &Solution) -> String {
    let (answer, length) = (solution.answer(), solution.length());
    let mut text = format!("<b>{}</b>", counted(&length, "move"));
    if !puzzle.rules().has_unit_costs() {
        text += &format!(", costing <b>{}</b>", answer.distance);
    }
    if answer.proof != Proof::Optimal {
        text += " (presumed optimal, not proved)";
    }
    let number = |peg| puzzle.notation().number(peg);
    let written = |Move { from, to, .. }| format!("{}&nbsp;→&nbsp;{}", number(from), number(to));
    let mut moves = Vec::from_iter(solution.moves().take(MOST_MOVES as usize).map(written));
    moves.extend((length > MOST_MOVES.into()).then(|| "…".into()));
    format!("{text}<br>{}", moves.join(", "))
}
