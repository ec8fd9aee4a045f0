//! Measures the overlay's searches, and fits its forecast to them.
//!
//! | After `cargo run --release -p pegwise-engines --features threads --example forecast --` | It prints |
//! |---|---|
//! | `sample` | a row of `measurements.txt` for each of some seeded puzzles and stages |
//! | `measure START GOAL SMALL PATTERN` | the row for one search, which also checks its distance. The file ends with some for larger puzzles and splits |
//! | `fit` | `src/overlay/weights.rs`, from the rows on its input |

mod fit;

use std::num::ParseIntError;

use cpu_time::ProcessTime;
use fastrand::Rng;
use pegwise_engines::overlay::{Overlay, Stage, Tables};
use pegwise_model::Peg;
use pegwise_search::Budget;

const MEMORY: usize = 15 << 30;
/// The disks, and how many puzzles have them at each split.
const SAMPLES: [(usize, usize); 5] = [(18, 8), (20, 8), (22, 6), (24, 4), (26, 2)];

fn measure(tables: &Tables, budget: &Budget, [start, goal]: &[Vec<Peg>; 2], stage: Stage) {
    let (mut overlay, mut laps, began) =
        (Overlay::new(tables, budget, None), vec![0.0], ProcessTime::now());
    let measured =
        overlay.distance_in(stage, start, goal, || laps.push(began.elapsed().as_secs_f64()));
    let (distance, cells) = measured.expect("it fits in memory");
    let digits = |end: &[Peg]| end.iter().map(|peg| char::from(b'1' + peg.0)).collect::<String>();
    let (Stage { small, pattern }, arrivals) = (stage, overlay.effort.expanded);
    print!("{} {} {small} {pattern} {distance} {cells} {arrivals}", digits(start), digits(goal));
    laps.array_windows().skip(1).for_each(|[before, after]| print!(" {:.4}", after - before));
    println!();
}

fn sample() {
    let (budget, mut rng) = (Budget::new().with_memory(MEMORY).with_threads(1), Rng::with_seed(0));
    println!("start goal small pattern distance cells arrivals tables_s sweeps_s search_s");
    for small in 8..=14 {
        let tables = Tables::default();
        let suits = |&(disks, _): &(usize, usize)| {
            (disks / 2 - usize::from(disks < 24)..=disks / 2 + 2).contains(&small)
        };
        for (disks, puzzles) in SAMPLES.into_iter().filter(suits) {
            for has_tower in [false, true].into_iter().cycle().take(puzzles) {
                let mut scattered =
                    |largest| (1..disks).map(|_| Peg(rng.u8(..4))).chain([Peg(largest)]).collect();
                let ends =
                    [scattered(1), if has_tower { vec![Peg(0); disks] } else { scattered(0) }];
                let pattern = (disks - small).saturating_sub(rng.usize(5..=7)).max(2)
                    + usize::from(has_tower);
                measure(&tables, &budget, &ends, Stage { small, pattern });
            }
        }
    }
}

fn main() -> Result<(), ParseIntError> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["sample"] => sample(),
        ["fit"] => fit::print_weights(std::io::stdin().lines().map_while(Result::ok)),
        ["measure", start, goal, small, pattern] => {
            let ends = [start, goal].map(|end| {
                end.bytes().cycle().take(start.len()).map(|digit| Peg(digit - b'1')).collect()
            });
            let stage = Stage { small: small.parse()?, pattern: pattern.parse()? };
            measure(&Tables::default(), &Budget::new().with_memory(MEMORY), &ends, stage);
        }
        _ => eprintln!("Give sample, fit, or measure START GOAL SMALL PATTERN."),
    }
    Ok(())
}
