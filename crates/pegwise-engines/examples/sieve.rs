//! Moves a tower on four pegs with so many disks sieved, to confirm a distance at another split. The moves
//! are replayed level by level. It prints each lower bound: up to the split, those are the smaller towers' distances.
//!
//!     cargo run --release -p pegwise-engines --features threads --example sieve -- line 24 4 13

use std::error::Error;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use pegwise::{Budget, Goal, Puzzle};
use pegwise_engines::sieve::Sieve;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, disks, goal, split, checkpoint @ ..] = &arguments[..] else {
        return Err("give RULES DISKS GOAL SPLIT, and perhaps a checkpoint to go on from".into());
    };
    let puzzle = Puzzle::builder().pegs(4).rules(rules).disks(disks.parse()?).to(goal).build()?;
    let &Goal::Tower(peg) = puzzle.goal() else { return Err("the goal is a peg".into()) };
    let shown = AtomicU64::new(0);
    let budget = Budget::new().with_memory(15 << 30).with_progress(move |progress| {
        if shown.fetch_max(progress.lower_bound, Ordering::Relaxed) < progress.lower_bound {
            eprintln!("at least {}", progress.lower_bound);
        }
    });
    let (goal, checkpoint) = (vec![peg; puzzle.disks()], checkpoint.first().map(Path::new));
    let mut sieve = Sieve::new(puzzle.rules(), [puzzle.start().pegs(), &goal], &budget, checkpoint);
    sieve.split = Some(split.parse()?);
    println!("{}", sieve.solve(true)?.0);
    Ok(())
}
