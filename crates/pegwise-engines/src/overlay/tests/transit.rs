//! The greedy choice that the lists of transit ports come from. It checks every pair of ports at other
//! gates, so it is also the proof that each list covers them.

use super::*;
use crate::overlay::ports::{PortTable, Relation};

fn assert_lists_are_chosen(splits: std::ops::RangeInclusive<usize>) {
    let (tables, budget) = (Tables::default(), Budget::new());
    for small in splits {
        let split = tables.ports.tabulated(small, &budget).unwrap();
        let (all_ports, transit_ports) = (split.all_ports.tables[small], split.transit_ports);
        let chosen = choose_transit_ports(all_ports, &budget).unwrap();
        let ports = all_ports.ports.iter().copied().filter(|&port| chosen[usize::from(port)] == 1);
        assert_eq!(transit_ports.ports, ports.collect::<Vec<_>>(), "{small}");
        assert_eq!(transit_ports.ports.len(), TRANSIT_PORTS[small]);
    }
}

#[test]
fn the_listed_transit_ports_are_the_chosen_ones() {
    assert_lists_are_chosen(0..=10);
}

#[test]
#[ignore = "needs a release build"]
fn at_record_size_the_listed_transit_ports_are_the_chosen_ones() {
    assert_lists_are_chosen(11..=12);
}

/// Rows that a thread checks together, so that each row paired with them is fetched once.
const ROWS_PER_TASK: usize = 16;
/// Tasks between updates of the set. Fixed, so that the set is the same on any number of threads.
const TASKS_PER_WAVE: usize = 8;

/// Ports with few runs of disks on one peg are nearly all needed, and seeding them keeps the greedy
/// choice from adding ports that they would have covered.
const SEED_RUNS: u32 = 3;

/// For each port of `all`, 1 if it is a transit port and 0 if not.
fn choose_transit_ports(all: &PortTable, budget: &Budget) -> Result<Vec<u8>, Stop> {
    let ports = all.ports.len();
    let mut chosen: Vec<u8> =
        (0..ports).map(|port| u8::from(runs(port, ports) <= SEED_RUNS)).collect();
    // Crossing back through the same gate undoes a move, so u and v are at other gates. Swapping
    // them, or mirroring m, gives nothing new; nor does mirroring a port of the opposite gate.
    let (touching, apart) = ((Relation::Touching, ports), (Relation::Apart, ports / 2));
    let pairings = [
        (touching, touching),
        (touching, (Relation::Mirrored, ports)),
        (touching, apart),
        (apart, apart),
    ];
    for ((into, u_count), (onward, v_count)) in pairings {
        let is_symmetric = u_count == v_count;
        let mut tasks: Vec<_> =
            (0..u_count).step_by(ROWS_PER_TASK).map(|u| (u, Vec::new())).collect();
        for wave in tasks.chunks_mut(TASKS_PER_WAVE) {
            budget.check()?;
            let suspect = |(first_u, doubts): &mut (usize, Vec<(usize, usize)>)| {
                let us = *first_u..u_count.min(*first_u + ROWS_PER_TASK);
                let marked: Vec<_> = us.map(|u| (u, marked(all.row(into, u), &chosen))).collect();
                let mut room = vec![Block::ZERO; all.width];
                for v in if is_symmetric { *first_u } else { 0 }..v_count {
                    let onward = doubled(all.row(onward, v), &mut room);
                    doubts.extend(
                        marked.iter().filter(|u| !is_covered(&u.1, onward)).map(|u| (u.0, v)),
                    );
                }
                doubts.sort_unstable();
            };
            if ports < 256 {
                wave.iter_mut().for_each(suspect)
            } else {
                budget.for_each(wave, suspect)
            }
            for (_, doubts) in wave {
                for same_u in std::mem::take(doubts).chunk_by(|one, other| one.0 == other.0) {
                    let onward_rows = same_u.iter().map(|&(_, v)| all.row(onward, v));
                    cover(all, all.row(into, same_u[0].0), onward_rows, &mut chosen);
                }
            }
        }
    }
    assert!(chosen.iter().eq(chosen.iter().rev()), "transit ports come in mirror pairs");
    Ok(chosen)
}

fn runs(port: usize, ports: usize) -> u32 {
    1 + ((port ^ port >> 1) & (ports - 1) >> 1).count_ones()
}

fn doubled<'r>(row: &[Block], room: &'r mut [Block]) -> &'r [Block] {
    for (twice, once) in bytes_mut(room).iter_mut().zip(bytes(row)) {
        *twice = once.saturating_add(*once);
    }
    room
}

/// Twice each distance, plus one at the ports not chosen.
fn marked(row: &[Block], chosen: &[u8]) -> Vec<Block> {
    let mut marked = vec![Block::ZERO; row.len()];
    doubled(row, &mut marked);
    for lanes in bytes_mut(&mut marked).chunks_mut(chosen.len()) {
        for (lane, chosen) in lanes.iter_mut().zip(chosen) {
            *lane |= 1 - chosen;
        }
    }
    marked
}

/// The least marked sum is even just when a chosen port is among the best. A saturated sum is odd,
/// so it is only ever doubted.
fn is_covered(marked: &[Block], doubled: &[Block]) -> bool {
    least_sum(marked, doubled).is_multiple_of(2)
}

/// Chooses more ports, until a best one lies between `into` and each of the onward rows.
fn cover<'c>(
    all: &PortTable,
    into: &[Block],
    onward_rows: impl Iterator<Item = &'c [Block]>,
    chosen: &mut [u8],
) {
    let ports = chosen.len();
    let (mut marks, mut room) = (marked(into, chosen), vec![Block::ZERO; all.width]);
    for onward in onward_rows {
        if !is_covered(&marks, doubled(onward, &mut room)) {
            let cost = |port: usize| u16::from(bytes(into)[port]) + u16::from(bytes(onward)[port]);
            let best =
                (0..ports).min_by_key(|&port| (cost(port), 1 - chosen[port], runs(port, ports)));
            let best = best.expect("a gate has ports");
            (chosen[best], chosen[ports - 1 - best]) = (1, 1);
            marks = marked(into, chosen);
        }
    }
}
