//! The overlay's parts against plain breadth-first search, with every small split forced.

mod checkpoints;
mod cluster;
mod ports;
mod records;
mod schedule;
mod search;
mod transit;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use pegwise_model::{Move, Peg};
use pegwise_search::{Budget, Effort, Side, Stop};
use wide::u8x16;

use super::checkpoint::Checkpoint;
use super::cluster::Cluster;
use super::engine::Overlay;
use super::farthest::look_inside;
use super::forecast::Stage;
use super::gate::{CellSpace, Gate, MOST_DISKS, Packed, disks_in_play, pack, peg_of};
use super::kernel::{Block, bytes, bytes_mut};
use super::normal_form::NormalForm;
use super::ports::{DIAMETERS, Split, TRANSIT_PORTS};
use super::schedule::{Room, Schedule};
use super::search::{Density, Root, Search};
use super::tables::Tables;
use crate::StopReason;
use crate::checkpoint::{Halt, Refusal};

fn legal_moves(position: Packed, disks: usize) -> Vec<Packed> {
    let stacks: Vec<Vec<usize>> = (0..4)
        .map(|peg| (0..disks).rev().filter(|&disk| peg_of(position, disk) == peg).collect())
        .collect();
    let mut moves = Vec::new();
    for (from, to) in (0..4).flat_map(|from| (0..4).map(move |to| (from, to))) {
        if let Some(disk) = stacks[from].last()
            && stacks[to].last().is_none_or(|top| top > disk)
        {
            moves.push(position ^ ((from ^ to) as Packed) << (2 * disk));
        }
    }
    moves
}

fn bfs(start: Packed, disks: usize) -> HashMap<Packed, u32> {
    let (mut distances, mut queue) = (HashMap::from([(start, 0)]), VecDeque::from([start]));
    while let Some(position) = queue.pop_front() {
        let onward = distances[&position] + 1;
        for next in legal_moves(position, disks) {
            distances.entry(next).or_insert_with(|| {
                queue.push_back(next);
                onward
            });
        }
    }
    distances
}

fn replay(start: Packed, moves: &[Move]) -> Packed {
    moves.iter().fold(start, |position, played| {
        let next =
            position ^ Packed::from(played.from.0 ^ played.to.0) << (2 * played.disk.index());
        assert_eq!(peg_of(position, played.disk.index()), played.from.0);
        assert!(legal_moves(position, MOST_DISKS).contains(&next));
        next
    })
}

/// Solves in exactly this stage, and replays the moves. The potentials come after one band, so that
/// changing them is tested too. Half of all starts are searched lean.
fn forced(ends: [Packed; 2], stage: Stage, tables: &Tables, budget: &Budget) -> u32 {
    let (form, overlay) = (NormalForm::new(ends), Overlay::new(tables, budget, None));
    let mut search = overlay.begin(&form, Stage { pattern: 0, ..stage }).unwrap();
    if (ends[0] >> 1).is_multiple_of(2) {
        make_lean(&mut search, budget);
    }
    let mut bounds = Vec::new();
    while search.distance().is_none() {
        if bounds.len() == usize::from(ends[0].is_multiple_of(2)) && stage.pattern > 0 {
            overlay.use_database(&mut search, stage.pattern).unwrap();
        } else {
            search.step(budget).unwrap();
        }
        bounds.push(search.lower_bound());
    }
    assert!(bounds.into_iter().max() <= search.distance());
    replayed(&overlay, &form, &search)
}

/// The length of a finished search's solution, which must be legal and as long as it says.
fn replayed(overlay: &Overlay<'_>, form: &NormalForm, search: &Search<'_>) -> u32 {
    let moves = overlay.fill_in(&form.restore(search.waypoints(overlay.budget).unwrap())).unwrap();
    let [start, goal] = form.posed;
    assert_eq!((replay(start, &moves), Some(moves.len() as u32)), (goal, search.distance()));
    moves.len() as u32
}

fn stages(disks: usize) -> impl Iterator<Item = Stage> {
    (0..disks)
        .flat_map(move |small| (0..disks - small).map(move |pattern| Stage { small, pattern }))
}

fn tower(disks: usize, peg: u8) -> Packed {
    pack(&vec![Peg(peg); disks])
}

fn pegs(digits: &str) -> Vec<Peg> {
    digits.bytes().map(|digit| Peg(digit - b'1')).collect()
}

/// A random position with its largest disk on this peg.
fn scattered(rng: &mut Rng, disks: usize, largest: u8) -> Packed {
    let shift = 2 * (disks - 1);
    rng.u128(0..1 << shift) | Packed::from(largest) << shift
}

fn make_lean(search: &mut Search<'_>, budget: &Budget) {
    search.fronts.iter_mut().for_each(|front| front.cells.make_lean(budget).unwrap());
}

/// The least over all lanes of the sum of the two distances.
fn least_sum(one: &[Block], other: &[Block]) -> u8 {
    let [one, other] = [one, other].map(bytemuck::cast_slice::<_, u8x16>);
    let sums = one.iter().zip(other).map(|(one, other)| one.saturating_add(*other));
    sums.fold(u8x16::MAX, u8x16::min).to_array().into_iter().fold(u8::MAX, u8::min)
}
