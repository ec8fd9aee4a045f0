//! The four-peg census beside a plain breadth-first search, and large puzzles alone or beside the
//! `pathfinding` crate's search from both ends. Every answer is checked.
//!
//! `cargo bench -p pegwise --bench records` prints a Markdown table. After `--`, name the rows to
//! run: `census-15` is the census of 15 disks, `5x14` is a race on five pegs with 14 disks,
//! `5x16-alone` leaves out the rival, and `line-13` takes a tower of 13 along a line of four pegs.

#[path = "../common/puzzles.rs"]
mod puzzles;
mod rivals;

use std::time::Instant;

use pegwise::{Budget, Proof, Puzzle, Solver};

const ROWS: [&str; 7] =
    ["census-15", "line-13", "5x14", "6x12", "5x16-alone", "6x14-alone", "4x24-alone"];
const PUZZLES_PER_ROW: usize = 3;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

/// Runs `ours` on one thread and on all, each time with a new solver, and prints a row.
fn race<T: PartialEq + std::fmt::Debug>(
    name: &str,
    ours: impl Fn(Solver) -> T,
    theirs: Option<impl Fn() -> T>,
) {
    let budget = || Budget::new().with_memory(12 << 30);
    let (answer, alone) = timed(|| ours(Solver::new().with_budget(budget().with_threads(1))));
    let (again, together) = timed(|| ours(Solver::new().with_budget(budget())));
    assert_eq!(again, answer);
    let rival = theirs.map_or("| | |".into(), |theirs| {
        let (expected, time) = timed(theirs);
        assert_eq!(answer, expected);
        format!("{time:.2} s | {:.0}× | {:.0}× |", time / alone, time / together)
    });
    println!("| {name} | {alone:.3} s | {together:.3} s | {rival}");
}

fn census(disks: usize) {
    let puzzle = Puzzle::builder().disks(disks).pegs(4).build().expect("a valid puzzle");
    let ours = |solver: Solver| solver.census(&puzzle).expect("a census").layers;
    race(&format!("census of {disks} disks"), ours, Some(|| rivals::layers(disks)));
}

fn line(disks: usize) {
    let puzzle =
        Puzzle::builder().disks(disks).pegs(4).rules("line").build().expect("a valid puzzle");
    let ours = |solver: Solver| solver.solve(&puzzle).expect("a solution").moves().count();
    let theirs =
        || rivals::distance(&vec![0; disks], &vec![3; disks], 4, |a, b| a.abs_diff(b) == 1);
    race(&format!("a line of 4 pegs, {disks} disks"), ours, Some(theirs));
}

fn searches(pegs: usize, disks: usize, has_rival: bool) {
    for (goal_name, goal_pegs) in [("a tower", 1), ("a random goal", pegs)] {
        let cases = puzzles::draw(pegs, disks, goal_pegs, PUZZLES_PER_ROW);
        let ours = |solver: Solver| cases.iter().map(|ends| solve(&solver, ends, pegs)).collect();
        let theirs = || {
            cases.iter().map(|[a, b]| rivals::distance(a, b, pegs, |_, _| true)).collect::<Vec<_>>()
        };
        race(
            &format!("{pegs} pegs, {disks} disks, to {goal_name}"),
            ours,
            has_rival.then_some(theirs),
        );
    }
}

fn solve(solver: &Solver, ends: &puzzles::Ends, pegs: usize) -> usize {
    let (length, answer) = puzzles::solve(solver, ends, pegs);
    assert_eq!(answer.proof, Proof::Optimal);
    length
}

fn run(row: &str) -> Option<()> {
    if let Some(disks) = row.strip_prefix("census-") {
        census(disks.parse().ok().filter(|&disks| disks <= 16)?);
    } else if let Some(disks) = row.strip_prefix("line-") {
        line(disks.parse().ok().filter(|&disks| disks <= 20)?);
    } else {
        let (pegs, disks) = row.trim_end_matches("-alone").split_once('x')?;
        let pegs = pegs.parse().ok().filter(|pegs| (4..=6).contains(pegs))?;
        let has_rival = !row.ends_with("-alone");
        // The rival packs a position into one word.
        let most_disks = if has_rival { 20 } else { 32 };
        let disks = disks.parse().ok().filter(|disks| (1..=most_disks).contains(disks))?;
        searches(pegs, disks, has_rival);
    }
    Some(())
}

fn main() {
    let (flags, mut rows): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg.starts_with('-'));
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if !flags.iter().any(|flag| flag == "--bench") {
        rows = vec!["census-7".into(), "line-5".into(), "5x8".into()];
    } else if rows.is_empty() {
        rows = ROWS.map(String::from).into();
    }
    println!("| Work | One thread | All threads | Rival | Speed, one | Speed, all |");
    println!("|---|--:|--:|--:|--:|--:|");
    for row in rows {
        run(&row).unwrap_or_else(|| panic!("{row}: name a row such as {}", ROWS.join(", ")));
    }
}
