//! The overlay's parts against plain breadth-first search, with every small split forced.

mod checkpoints;
mod cluster;
mod ports;
mod schedule;
mod search;
mod transit;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use fastrand::Rng;
use pegwise_model::{Move, Peg};
use pegwise_search::{Budget, Cost, Effort, Side, Stop};

use super::checkpoint::Checkpoint;
use super::engine::{Overlay, Staged};
use super::farthest::look_inside;
use super::forecast::Stage;
use super::normal_form::NormalForm;
use super::ports::{DIAMETERS, Split, TRANSIT_PORTS};
use super::positions::{cell_space, position_at, unpack};
use super::root::{Root, SWEPT_BAND, do_roots_touch, root_labels};
use super::schedule::{Schedule, narrowest_split};
use super::tables::Tables;
use crate::StopReason;
use crate::cells::{
    Cells, Cluster, Density, Front, GATES, MOST_DISKS, Packed, disks_in_play, pack, peg_of,
};
use crate::checkpoint::{Halt, Refusal};
use crate::kernel::{Block, Kernel, lanes, lanes_mut};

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

fn bfs(start: Packed, disks: usize) -> HashMap<Packed, Cost> {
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

/// Tables in which a split of more than seven disks has no table of all its ports.
fn sparse_tables() -> Tables {
    let mut tables = Tables::default();
    tables.ports.most_tabulated = 7;
    tables
}

fn guide<'t>(staged: &mut Staged<'t>, stage: Stage, form: &NormalForm, overlay: &Overlay<'t>) {
    let database = overlay.database(form, stage, &staged.split).unwrap();
    staged.guide_by(database, overlay.budget).unwrap();
}

/// Solves in exactly this stage, and replays the moves. The potentials may come after one band, so that
/// changing them is tested too. Half of all starts are searched lean.
fn forced(ends: [Packed; 2], stage: Stage, tables: &Tables, budget: &Budget) -> Vec<Move> {
    let (form, overlay) = (NormalForm::new(ends), Overlay::new(tables, budget, None));
    let mut staged = overlay.begin(&form, Stage { pattern: 0, ..stage }).unwrap();
    staged.search.wants_all = true;
    if (ends[0] >> 1).is_multiple_of(2) {
        make_lean(&mut staged, budget);
    }
    let mut bounds = Vec::new();
    while staged.search.distance().is_none() {
        if bounds.len() == usize::from(ends[0].is_multiple_of(2)) && stage.pattern > 0 {
            guide(&mut staged, stage, &form, &overlay);
        } else {
            staged.search.step(budget).unwrap();
        }
        bounds.push(staged.search.lower_bound());
    }
    assert!(bounds.into_iter().max() <= staged.search.distance());
    replayed(&overlay, &form, staged)
}

/// A finished search's solution, which must be legal and as long as it says.
fn replayed(overlay: &Overlay<'_>, form: &NormalForm, staged: Staged<'_>) -> Vec<Move> {
    let (distance, [start, goal]) = (staged.search.distance(), form.posed);
    let moves = overlay.fill_in(&form.restore(overlay.waypoints(form, staged).unwrap())).unwrap();
    assert_eq!((replay(start, &moves), Some(moves.len() as Cost)), (goal, distance));
    moves
}

fn stages(ends: [Packed; 2]) -> impl Iterator<Item = Stage> {
    let disks = disks_in_play(ends[0], ends[1]);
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

fn make_lean(staged: &mut Staged<'_>, budget: &Budget) {
    staged.search.fronts.iter_mut().for_each(|front| front.cells.thin(budget).unwrap());
}

/// A sweep of every cell, which has not begun.
fn unswept<'t>(end: Packed, large: usize, split: &Split<'t>, budget: &Budget) -> Front<'t, u8> {
    let space = cell_space(large, end == 0);
    let cells = Cells::new(split.transit_ports, space, Density::All, Cluster::default(), budget);
    Front::rooted(cells, &Root::new(end, space, split).labels(split), Side::Forward).unwrap()
}
