//! The sieve against Dijkstra's algorithm over plain positions.

use fastrand::Rng;
use pegwise_model::{Layout, Peg, Rules};
use pegwise_search::{Budget, Cost, Stop};

use super::Sieve;
use crate::StopReason;
use crate::checkpoint::{Halt, Refusal};
use crate::plan::{Moves, Plan, Task};

type Ends = [Vec<Peg>; 2];

/// The position after the top disk of `from` has gone to `to`, and the cost, if that is legal.
fn after(position: &[Peg], (from, to): (Peg, Peg), rules: &Rules) -> Option<(Vec<Peg>, Cost)> {
    let disk = position
        .iter()
        .position(|&peg| peg == from || peg == to)
        .filter(|&disk| position[disk] == from)?;
    let cost = rules.cost(from, to)?;
    Some(([&position[..disk], &[to], &position[disk + 1..]].concat(), cost))
}

fn dijkstra(rules: &Rules, [start, goal]: &Ends) -> Cost {
    let moves = |position: &Vec<Peg>| {
        rules.pairs().filter_map(|pair| after(position, pair, rules)).collect::<Vec<_>>()
    };
    pathfinding::prelude::dijkstra(start, moves, |position| position == goal).unwrap().1
}

/// The distance, once its moves have been played one by one.
fn sieved(rules: &Rules, [start, goal]: &Ends, split: Option<usize>, budget: &Budget) -> Cost {
    let mut sieve = Sieve::new(rules, [start, goal], budget, None);
    sieve.split = split;
    let (distance, plan) = sieve.solve(true).unwrap();
    let played = Moves::new(&plan).fold((start.clone(), 0), |(position, total), step| {
        let (next, cost) = after(&position, (step.from, step.to), rules).unwrap();
        assert_eq!(next[step.disk.index()], step.to);
        (next, total + cost)
    });
    assert_eq!(played, (goal.clone(), distance));
    distance
}

fn strongly_connected_layouts() -> Vec<Layout> {
    let pairs = || Rules::new(4, Layout::Classic, None).pairs().enumerate();
    let layout = |set: usize| {
        Layout::Listed(
            pairs().filter(|(bit, _)| set >> bit & 1 == 1).map(|(_, pair)| pair).collect(),
        )
    };
    (1..1 << 12)
        .map(layout)
        .filter(|layout| Rules::new(4, layout.clone(), None).is_strongly_connected())
        .collect()
}

/// Costs that need each width of lane.
fn priced(layout: &Layout, rng: &mut Rng) -> Rules {
    let dearest = rng.choice([2, 3, 9, 1000, u32::MAX.into()]).unwrap();
    Rules::new(4, layout.clone(), Some((0..16).map(|_| rng.u64(1..=dearest)).collect()))
}

/// Ends that differ in their largest disk. Some are towers.
fn draw(disks: usize, rng: &mut Rng) -> Ends {
    let first = rng.u8(..4);
    [first, (first + rng.u8(1..4)) % 4].map(|largest| {
        let is_tower = rng.u8(..4) == 0;
        (1..=disks)
            .map(|disk| Peg(if is_tower || disk == disks { largest } else { rng.u8(..4) }))
            .collect()
    })
}

fn check_every_split(rules: &Rules, ends: &Ends, budget: &Budget) {
    let distance = dijkstra(rules, ends);
    for split in (0..=ends[0].len()).map(Some).chain([None]) {
        assert_eq!(sieved(rules, ends, split, budget), distance, "{rules:?} {ends:?} {split:?}");
    }
}

#[test]
fn every_strongly_connected_graph_agrees_at_every_split() {
    let (layouts, mut rng, budget) =
        (strongly_connected_layouts(), Rng::with_seed(1), Budget::new().with_threads(1));
    assert_eq!(layouts.len(), 1606);
    for layout in layouts {
        for rules in [priced(&layout, &mut rng), Rules::new(4, layout, None)] {
            check_every_split(&rules, &draw(4, &mut rng), &budget);
        }
    }
}

fn check_drawn(puzzles: usize, disks: usize, seed: u64) {
    let (layouts, mut rng, budget) =
        (strongly_connected_layouts(), Rng::with_seed(seed), Budget::new());
    let named = [Layout::Line, Layout::Ring, Layout::Cycle, Layout::Star, Layout::Classic];
    for trial in 0..puzzles {
        let layout = named.get(trial / 2 % 10).unwrap_or(&layouts[rng.usize(..layouts.len())]);
        let rules = if trial % 2 == 0 {
            Rules::new(4, layout.clone(), None)
        } else {
            priced(layout, &mut rng)
        };
        check_every_split(&rules, &draw(disks, &mut rng), &budget);
    }
}

#[test]
fn larger_puzzles_agree_at_every_split() {
    check_drawn(20, 7, 2);
}

#[test]
#[ignore = "it takes minutes"]
fn at_length_many_larger_puzzles_agree_at_every_split() {
    check_drawn(300, 9, 3);
}

fn towers(disks: usize, to: u8) -> Ends {
    [0, to].map(|peg| vec![Peg(peg); disks])
}

/// The distances are from OEIS A160002, A291877 and A292764.
#[test]
fn published_towers_agree() {
    let known =
        [(Layout::Line, 16, 3, 1560), (Layout::Star, 13, 1, 255), (Layout::Cycle, 10, 2, 1052)];
    for (layout, disks, to, distance) in known {
        assert_eq!(
            sieved(&Rules::new(4, layout, None), &towers(disks, to), None, &Budget::new()),
            distance
        );
    }
}

#[test]
fn a_short_solution_is_found_among_many_disks() {
    let start = [vec![Peg(3); 62], vec![Peg(0); 2]].concat();
    let goal = [vec![Peg(3); 62], vec![Peg(1), Peg(2)]].concat();
    let (rules, budget) = (Rules::new(4, Layout::Line, None), Budget::new().with_memory(64 << 20));
    let largest = [&start, &goal].map(|end| end[62..].to_vec());
    let three_pegs = Rules::new(
        4,
        Layout::Listed([(0, 1), (1, 0), (1, 2), (2, 1)].map(|(a, b)| (Peg(a), Peg(b))).into()),
        None,
    );
    assert_eq!(sieved(&rules, &[start, goal], None, &budget), dijkstra(&three_pegs, &largest));
}

#[test]
fn a_replay_finds_an_illegal_move() {
    let rules = Rules::new(4, Layout::Line, None);
    let [start, goal] = towers(5, 3);
    let (distance, plan) =
        Sieve::new(&rules, [&start, &goal], &Budget::new(), None).solve(true).unwrap();
    assert_eq!(plan.replay(&mut start.clone(), &rules), Some(distance.into()));
    assert_eq!(plan.replay(&mut start.clone(), &Rules::new(4, Layout::Cycle, None)), None);
    let buried = Plan::new(vec![Task::Move(pegwise_model::Move::of(1, Peg(0), Peg(1)))]);
    assert_eq!(buried.replay(&mut start.clone(), &rules), None);
}

/// Each run is allowed a little more work than the last, so they stop in the levels and in the search.
#[test]
fn a_resumed_sieve_finds_the_same_moves() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), Rng::with_seed(4));
    for (trial, layout) in [Layout::Line, Layout::Cycle, Layout::Ring].into_iter().enumerate() {
        let (rules, [start, goal], path) =
            (priced(&layout, &mut rng), draw(11, &mut rng), folder.path().join(trial.to_string()));
        let solve = |micros, path| {
            let budget = Budget::new().with_work_limit(std::time::Duration::from_micros(micros));
            let mut sieve = Sieve::new(&rules, [&start, &goal], &budget, path);
            let found = sieve.solve(true).map(|(_, plan)| Moves::new(&plan).collect::<Vec<_>>());
            (found, sieve.lower_bound, sieve.upper_bound)
        };
        let (expected, distance, _) = solve(u64::MAX, None);
        let (mut micros, expected) = (100, expected.unwrap());
        while let (Err(halt), lower, upper) = solve(micros, Some(&path)) {
            assert!(matches!(halt, Halt::Stopped(reason) if reason.stop() == Stop::OutOfTime));
            assert!(lower <= distance && upper.is_none_or(|upper| upper >= distance));
            micros += micros / 4;
        }
        assert!(micros > 100);
        assert_eq!(solve(0, Some(&path)).0.unwrap(), expected);
    }
}

/// These files must open for ever.
#[test]
fn released_checkpoints_resume() {
    let (file, budget, [start, goal]) =
        (tempfile::NamedTempFile::new().unwrap(), Budget::new(), towers(9, 3));
    let resume = |saved: &[u8], layout| {
        std::fs::write(&file, saved).unwrap();
        Sieve::new(&Rules::new(4, layout, None), [&start, &goal], &budget, Some(file.path()))
            .solve(true)
    };
    let distance = sieved(&Rules::new(4, Layout::Line, None), &towers(9, 3), None, &budget);
    for saved in [
        &include_bytes!("levels-2.bin")[..],
        include_bytes!("searching-2.bin"),
        include_bytes!("finished-2.bin"),
    ] {
        assert_eq!(resume(saved, Layout::Line).unwrap().0, distance);
        assert!(matches!(resume(saved, Layout::Ring), Err(Halt::Checkpoint(Refusal::OtherPuzzle))));
    }
}

#[test]
fn too_little_memory_stops_it_with_bounds() {
    let (rules, [start, goal], budget) =
        (Rules::new(4, Layout::Line, None), towers(23, 3), Budget::new().with_memory(2 << 20));
    let mut sieve = Sieve::new(&rules, [&start, &goal], &budget, None);
    assert!(matches!(sieve.solve(false), Err(Halt::Stopped(StopReason::MemoryLimit))));
    assert!((100..=6247).contains(&sieve.lower_bound) && sieve.effort.memory <= 2 << 20);
}
