//! Positions that differ only by a renaming of the pegs that keeps the rules.
//!
//! Such a renaming maps the graph onto itself, so one position of each orbit tells the distances
//! from all. A renaming that is overlooked only leaves smaller orbits.

use pegwise_model::{Peg, Rules};

use super::Graph;

/// The least rank in an orbit, and how many positions it has.
#[derive(Clone, Copy)]
pub(super) struct Orbit {
    pub rank: u32,
    pub size: u32,
}

/// In order of rank.
pub(super) fn all(graph: &Graph) -> Vec<Orbit> {
    let renamings = generators(&graph.rules);
    let (mut orbits, mut is_met) = (Vec::new(), vec![false; graph.order]);
    for least in 0..graph.order {
        let (mut waiting, mut size) = (vec![least], 0);
        while let Some(rank) = waiting.pop() {
            if !std::mem::replace(&mut is_met[rank], true) {
                size += 1;
                let position = graph.position(rank);
                waiting.extend(renamings.iter().map(|names| {
                    graph.rank(&position.pegs().iter().map(|peg| names[peg.index()]).collect())
                }));
            }
        }
        orbits.extend((size > 0).then_some(Orbit { rank: least as u32, size }));
    }
    orbits
}

/// Those that keep the rules, among a turn, a reflection, and a swap for each peg. They generate
/// every symmetry of the named rules.
fn generators(rules: &Rules) -> Vec<Vec<Peg>> {
    let pegs = Vec::from_iter(Peg::all(rules.pegs()));
    let keeps_rules = |names: &Vec<Peg>| {
        let cost = |from: Peg, to: Peg| rules.cost(names[from.index()], names[to.index()]);
        let is_kept = |from, to| rules.cost(from, to) == cost(from, to);
        let mut renamed = pegs.iter().filter(|peg| names[peg.index()] != **peg);
        renamed.all(|&one| pegs.iter().all(|&other| is_kept(one, other) && is_kept(other, one)))
    };
    let swapping = |one, other| {
        let mut names = pegs.clone();
        names.swap(one, other);
        names
    };
    let swaps = (1..pegs.len())
        .filter_map(|one| (0..one).map(|other| swapping(one, other)).find(keeps_rules));
    let (turn, reflection) = ([&pegs[1..], &pegs[..1]].concat(), pegs.iter().rev().copied());
    swaps.chain([turn, reflection.collect()].into_iter().filter(keeps_rules)).collect()
}

#[test]
fn each_named_rule_has_its_whole_symmetry() {
    // By Burnside's lemma, for three disks on four pegs.
    for (rules, orbits) in [("classic", 5), ("line", 32), ("cycle", 16), ("star", 15)] {
        let puzzle = pegwise_model::Puzzle::builder().disks(3).pegs(4).rules(rules).build();
        assert_eq!(all(&Graph::new(&puzzle.unwrap()).unwrap()).len(), orbits, "{rules}");
    }
}
