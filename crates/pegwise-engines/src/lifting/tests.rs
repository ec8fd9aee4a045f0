//! Lifting against Dijkstra's algorithm over whole positions.

use fastrand::Rng;
use pegwise_model::{Layout, Move, Peg, Position, Rules};
use pegwise_search::{Budget, Stop};

use super::Lifting;
use crate::plan::{Moves, Plan};

fn random_ends(rng: &mut Rng, disks: usize, pegs: usize) -> [Vec<Peg>; 2] {
    [(); 2].map(|()| (0..disks).map(|_| Peg(rng.u8(..pegs as u8))).collect())
}

/// Some have one-way moves, or pegs that cannot be reached.
fn random_rules(rng: &mut Rng, pegs: usize) -> Rules {
    let classic = Rules::new(pegs, Layout::Classic, None);
    let listed = classic.pairs().filter(|&pair| pair == (Peg(0), Peg(1)) || rng.bool()).collect();
    let layouts =
        [Layout::Classic, Layout::Line, Layout::Cycle, Layout::Star, Layout::Listed(listed)];
    let costs = rng.bool().then(|| (0..pegs * pegs).map(|_| rng.u64(1..9)).collect());
    Rules::new(pegs, rng.choice(layouts).unwrap(), costs)
}

fn played(position: &Position, step: Move) -> Position {
    let mut next = position.clone();
    next.play_unchecked(step);
    next
}

fn cheapest(rules: &Rules, [start, goal]: &[Vec<Peg>; 2]) -> Option<(Vec<Position>, u64)> {
    let successors = |position: &Position| {
        let priced = |step: Move| (played(position, step), rules.cost(step.from, step.to).unwrap());
        rules.legal_moves(position).into_iter().map(priced).collect::<Vec<_>>()
    };
    pathfinding::prelude::dijkstra(&start.clone().into(), successors, |at| at.pegs() == goal)
}

fn replay(rules: &Rules, [start, goal]: &[Vec<Peg>; 2], plan: &Plan) -> u64 {
    let (mut position, mut cost) = (Position::from(start.clone()), 0);
    for step in Moves::new(plan) {
        assert!(rules.legal_moves(&position).contains(&step));
        position.play_unchecked(step);
        cost += rules.cost(step.from, step.to).unwrap();
    }
    assert_eq!(position.pegs(), goal);
    cost
}

/// The cost of each solution from the passes up to `width`, checked by playing it.
fn costs_up_to(width: usize, rules: &Rules, ends: &[Vec<Peg>; 2]) -> Vec<u64> {
    let (budget, mut costs) = (Budget::new(), Vec::new());
    let mut lifting = Lifting::new(rules, &ends[0], &ends[1], &budget).unwrap();
    while lifting.next_width().is_some_and(|next| next <= width) {
        if let Some((cost, plan)) = lifting.pass().unwrap() {
            assert_eq!(cost, replay(rules, ends, &plan).into());
            costs.push(cost.try_into().unwrap());
        }
    }
    costs
}

#[test]
fn with_every_port_kept_it_is_exact() {
    let (mut rng, mut unreachable) = (Rng::with_seed(1), 0);
    for _ in 0..150 {
        let (rules, ends) = (random_rules(&mut rng, 4), random_ends(&mut rng, 5, 4));
        let distance = cheapest(&rules, &ends).map(|(_, cost)| cost);
        assert_eq!(costs_up_to(16, &rules, &ends).pop(), distance, "{rules:?} {ends:?}");
        unreachable += u32::from(distance.is_none());
    }
    assert!(unreachable > 0);
}

#[test]
fn narrow_passes_are_legal_and_only_improve() {
    let (mut rng, mut improved) = (Rng::with_seed(2), 0);
    for (pegs, disks) in [(4, 7), (5, 5), (6, 4)].into_iter().cycle().take(30) {
        let (rules, ends) = (random_rules(&mut rng, pegs), random_ends(&mut rng, disks, pegs));
        let costs = costs_up_to(16, &rules, &ends);
        assert!(costs.is_sorted_by(|earlier, later| earlier > later));
        assert!(!costs.is_empty() || !rules.is_strongly_connected());
        let distance = cheapest(&rules, &ends).map_or(u64::MAX, |(_, cost)| cost);
        assert!(costs.iter().all(|&cost| cost >= distance));
        improved += u32::from(costs.len() > 1);
    }
    assert!(improved > 0);
}

#[test]
fn a_pass_keeps_the_ports_of_a_solution_that_it_is_given() {
    let (mut rng, budget, mut helped) = (Rng::with_seed(3), Budget::new(), 0);
    let rules = Rules::new(5, Layout::Star, None);
    for _ in 0..8 {
        let ends = random_ends(&mut rng, 6, 5);
        let (path, distance) = cheapest(&rules, &ends).unwrap();
        let between = |[from, to]: &[Position; 2]| {
            rules.legal_moves(from).into_iter().find(|&step| played(from, step) == *to).unwrap()
        };
        let moves: Vec<Move> = path.array_windows().map(between).collect();
        let mut lifting = Lifting::new(&rules, &ends[0], &ends[1], &budget).unwrap();
        // Overstating the cost makes the pass report a solution that is only as good.
        lifting.follow(&moves, (distance + 1).into()).unwrap();
        assert_eq!(lifting.pass().unwrap().map(|(cost, _)| cost), Some(distance.into()));
        helped += u32::from(costs_up_to(8, &rules, &ends) != [distance]);
    }
    assert!(helped > 0);
}

#[test]
fn a_length_respects_the_memory_limit_and_gives_its_memory_back() {
    let [start, goal] = random_ends(&mut Rng::with_seed(4), 20, 4);
    let budget = Budget::new().with_memory(512 << 10);
    assert!(
        super::Lengths::new(&crate::gates::CLASSIC, &start, &goal, &budget)
            .up_to(8)
            .unwrap()
            .is_some()
    );
    assert_eq!(
        super::Lengths::new(&crate::gates::CLASSIC, &start, &goal, &budget).up_to(16),
        Err(Stop::OutOfMemory)
    );
    assert_eq!(budget.memory_left(), 512 << 10);
}
