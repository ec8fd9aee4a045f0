//! Moves a tower on four pegs with so many disks sieved, to confirm a distance at another split. The moves
//! are replayed level by level.
//!
//!     cargo run --release -p pegwise-engines --features threads --example sieve -- line 24 4 13

use std::error::Error;

use pegwise::{Budget, Goal, Puzzle};
use pegwise_engines::sieve::Sieve;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [rules, disks, goal, split] = &arguments[..] else {
        return Err("give RULES DISKS GOAL SPLIT".into());
    };
    let puzzle = Puzzle::builder().pegs(4).rules(rules).disks(disks.parse()?).to(goal).build()?;
    let &Goal::Tower(peg) = puzzle.goal() else { return Err("the goal is a peg".into()) };
    let (goal, budget) = (vec![peg; puzzle.disks()], Budget::new().with_memory(15 << 30));
    let mut sieve = Sieve::new(puzzle.rules(), [puzzle.start().pegs(), &goal], &budget, None);
    sieve.split = Some(split.parse()?);
    println!("{}", sieve.solve(true)?.0);
    Ok(())
}
