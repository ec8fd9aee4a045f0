//! The greedy choice that the lists of transit ports come from. It checks every pair of ports at other
//! gates, so it is also the proof that each list covers them.
//!
//! Some best port between any two is, less its largest disk, a transit port for one disk fewer, by the
//! exchange that defines those. So only such [candidates] need be compared.

use super::*;
use crate::overlay::ports::{ClassicTable, Quarters, candidates};
use crate::overlay::positions::gate_resting_on;

fn assert_lists_are_chosen(splits: std::ops::RangeInclusive<usize>) {
    let (tables, budget) = (Tables::default(), Budget::new());
    for small in splits {
        let middles = Middles::new(small, &tables, &budget);
        let chosen = middles.choose(&budget);
        let ports = middles.ports.iter().zip(&chosen).filter(|&(_, &is_chosen)| is_chosen == 1);
        let ports: Vec<u16> = ports.map(|(&port, _)| port).collect();
        let digit = |bits: &[u8]| {
            format!("{:x}", (0..4).fold(0, |digit, bit| digit << 1 | bits.get(bit).unwrap_or(&0)))
        };
        let listing: String = chosen[..chosen.len() / 2].chunks(4).map(digit).collect();
        let listed = tables.ports.split(small, &budget).unwrap().transit_ports;
        assert!(
            listed.names == ports && ports.len() == TRANSIT_PORTS[small],
            "{} ports: {listing}",
            ports.len()
        );
    }
}

#[test]
fn the_listed_transit_ports_are_the_chosen_ones() {
    assert_lists_are_chosen(1..=10);
}

#[test]
#[ignore = "needs a release build"]
fn at_record_size_the_listed_transit_ports_are_the_chosen_ones() {
    assert_lists_are_chosen(11..=12);
}

#[test]
#[ignore = "takes minutes in a release build"]
fn at_length_the_widest_listed_transit_ports_are_the_chosen_ones() {
    assert_lists_are_chosen(13..=TRANSIT_PORTS.len() - 1);
}

/// Rows that a thread checks together, so that each row paired with them is fetched once.
const ROWS_PER_TASK: usize = 16;
/// Tasks between updates of the set. Fixed, so that the set is the same on any number of threads.
const TASKS_PER_WAVE: usize = 8;

/// Ports with few runs of disks on one peg are nearly all needed, and seeding them keeps the greedy
/// choice from adding ports that they would have covered.
const SEED_RUNS: u32 = 3;

/// The ports of one gate that might be chosen, and the distances to them from every port of the others.
struct Middles {
    small: usize,
    ports: Vec<u16>,
    /// From a gate that shares their lower peg, their higher, and neither. The spare lanes are far.
    rows: [Vec<Vec<Block>>; 3],
}

impl Middles {
    fn new(small: usize, tables: &Tables, budget: &Budget) -> Self {
        let lower = candidates(small);
        let ports: Vec<u16> =
            lower.iter().copied().chain(lower.iter().map(|port| port | 1 << (small - 1))).collect();
        let tabulated = (small - 1).min(10);
        let all_ports = tables.ports.split(tabulated, budget).unwrap().all_ports[tabulated];
        let wider = (tabulated + 1..small)
            .map(|disks| tables.ports.split(disks, budget).unwrap().transit_ports);
        let steps: Vec<&ClassicTable> = [all_ports].into_iter().chain(wider).collect();
        let mut rows: Vec<_> =
            (0..1 << small).map(|port: usize| (port, [const { Vec::new() }; 3])).collect();
        budget.for_each(&mut rows, |(port, rows)| {
            let (scratch, peg) = (&mut Default::default(), |disk: usize| (*port >> disk & 1) as u8);
            let alone = all_ports.cell_around(gate_resting_on([0, 1]), *port % (1 << tabulated));
            let mut quarters = Quarters::around(all_ports, alone, peg(tabulated), scratch);
            for (disk, table) in (tabulated + 1..).zip(&steps[1..]) {
                quarters = Quarters::around(table, quarters.joined(table), peg(disk), scratch);
            }
            let distances = |pegs| {
                let halves = quarters.halves(gate_resting_on(pegs));
                let lanes = lower.iter().map(|&port| steps[steps.len() - 1].lane_of(port));
                Vec::from_iter(
                    halves.into_iter().flat_map(|half| lanes.clone().map(|lane| half[lane])),
                )
            };
            let mirrored = distances([0, 2]).into_iter().rev().collect();
            *rows = [distances([0, 2]), mirrored, distances([2, 3])].map(|distances| {
                let mut row = vec![Block::FAR; distances.len().div_ceil(size_of::<Block>())];
                lanes_mut(&mut row)[..distances.len()].copy_from_slice(&distances);
                row
            });
        });
        let rows = [0, 1, 2].map(|relation| {
            rows.iter_mut().map(|(_, rows)| std::mem::take(&mut rows[relation])).collect()
        });
        Self { small, ports, rows }
    }

    fn runs(&self, lane: usize) -> u32 {
        let port = self.ports[lane];
        1 + ((port ^ port >> 1) & ((1 << self.small) - 1) >> 1).count_ones()
    }

    /// For each port, 1 if it is a transit port and 0 if not.
    fn choose(&self, budget: &Budget) -> Vec<u8> {
        let mut chosen: Vec<u8> =
            (0..self.ports.len()).map(|lane| (self.runs(lane) <= SEED_RUNS).into()).collect();
        // Crossing back through the same gate undoes a move, so u and v are at other gates. Swapping
        // them, or mirroring m, gives nothing new; nor does mirroring a port of the opposite gate.
        let [touching, mirrored, apart] = &self.rows;
        let apart = &apart[..apart.len() / 2];
        for (into, onward) in [
            (&touching[..], &touching[..]),
            (touching, mirrored),
            (touching, apart),
            (apart, apart),
        ] {
            let mut tasks: Vec<_> =
                (0..into.len()).step_by(ROWS_PER_TASK).map(|u| (u, Vec::new())).collect();
            for wave in tasks.chunks_mut(TASKS_PER_WAVE) {
                budget.for_each(wave, |(first_u, doubts)| {
                    let us = *first_u..into.len().min(*first_u + ROWS_PER_TASK);
                    let rows: Vec<_> = us.map(|u| (u, only_chosen(&into[u], &chosen))).collect();
                    let first_v = if into.len() == onward.len() { *first_u } else { 0 };
                    for (v, out) in onward.iter().enumerate().skip(first_v) {
                        let doubted = rows.iter().filter(|(u, row)| !covers(row, &into[*u], out));
                        doubts.extend(doubted.map(|&(u, _)| (u, v)));
                    }
                    doubts.sort_unstable();
                });
                for (u, v) in wave.iter_mut().flat_map(|(_, doubts)| std::mem::take(doubts)) {
                    self.cover([&into[u], &onward[v]], &mut chosen);
                }
            }
        }
        chosen
    }

    /// Chooses a best port between two rows and its mirror image, unless one is chosen already.
    fn cover(&self, rows: [&[Block]; 2], chosen: &mut [u8]) {
        let cost =
            |lane: usize| rows.iter().map(|row| u16::from(lanes::<u8>(row)[lane])).sum::<u16>();
        let best = (0..chosen.len())
            .min_by_key(|&lane| (cost(lane), 1 - chosen[lane], self.runs(lane)))
            .unwrap();
        (chosen[best], chosen[self.ports.len() - 1 - best]) = (1, 1);
    }
}

fn only_chosen(row: &[Block], chosen: &[u8]) -> Vec<Block> {
    let mut row = row.to_vec();
    let unchosen =
        lanes_mut(&mut row).iter_mut().zip(chosen).filter(|&(_, &is_chosen)| is_chosen == 0);
    unchosen.for_each(|(lane, _)| *lane = u8::MAX);
    row
}

/// Whether a chosen port is among the best. A sum too great for a byte is only ever doubted.
fn covers(into_chosen: &[Block], into: &[Block], onward: &[Block]) -> bool {
    let [by_chosen, by_any] =
        [into_chosen, into].map(|into| Kernel::best().least_sum::<u8>(lanes(into), lanes(onward)));
    by_chosen == by_any && by_any < u8::MAX
}
