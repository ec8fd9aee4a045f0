//! How many moves a task stands for.

use std::array::from_fn;

use num_bigint::BigUint;

use super::task::{ByPair, Task, Transfer};
use super::{frame_stewart, star};

/// Keeping the lengths of every height of tower would take memory quadratic in the disks. So one
/// height in this many is kept, and those between are worked out again when wanted.
const BLOCK: usize = 512;

pub(super) struct Lengths<'a> {
    detours: &'a [ByPair<bool>],
    /// For towers of 0, `BLOCK`, 2 × `BLOCK`, … disks.
    landmarks: Vec<ByPair<BigUint>>,
    /// For the towers from landmark number `block` up.
    recent: Vec<ByPair<BigUint>>,
    block: usize,
}

impl<'a> Lengths<'a> {
    pub fn new(detours: &'a [ByPair<bool>]) -> Self {
        Self {
            detours,
            landmarks: vec![ByPair::default()],
            recent: vec![ByPair::default()],
            block: 0,
        }
    }

    pub fn of(&mut self, task: &Task) -> BigUint {
        match task {
            Task::Move(_) => 1u8.into(),
            Task::Tower(transfer, _) => frame_stewart::length(transfer.disks as usize, 3),
            Task::Split(split) => frame_stewart::length(split.0.disks as usize, split.1.len() + 2),
            Task::Line(transfer, _) => star::length_on_line(transfer.disks as usize),
            Task::Star(transfer, _) => star::length(transfer.disks as usize),
            Task::Leg(leg) => leg.length.clone(),
            Task::Among(among) => self.of(&among.0),
            Task::Ruled(Transfer { disks, from, to, .. }) => {
                self.ruled(*disks as usize)[from.index()][to.index()].clone()
            }
        }
    }

    /// The length of `task` unless it passes `most`. A tall tower is turned away unmeasured.
    pub fn at_most(&mut self, task: &Task, most: &BigUint) -> Option<BigUint> {
        match task {
            Task::Tower(transfer, _) | Task::Ruled(transfer)
                if u64::from(transfer.disks) > most.bits() =>
            {
                None
            }
            _ => Some(self.of(task)).filter(|length| length <= most),
        }
    }

    fn ruled(&mut self, disks: usize) -> &ByPair<BigUint> {
        while self.landmarks.len() <= disks / BLOCK {
            let below = self.landmarks.len() * BLOCK - 1;
            let detours = self.detours[below];
            let landmark = taller(self.ruled(below), &detours);
            self.landmarks.push(landmark);
        }
        if self.block != disks / BLOCK {
            self.block = disks / BLOCK;
            self.recent = vec![self.landmarks[self.block].clone()];
        }
        for height in self.recent.len() - 1..disks % BLOCK {
            self.recent
                .push(taller(&self.recent[height], &self.detours[self.block * BLOCK + height]));
        }
        &self.recent[disks % BLOCK]
    }
}

fn taller(lengths: &ByPair<BigUint>, detours: &ByPair<bool>) -> ByPair<BigUint> {
    from_fn(|from| {
        from_fn(|to| match (from == to, detours[from][to]) {
            (true, _) => BigUint::ZERO,
            (_, true) => (&lengths[from][to] << 1) + &lengths[to][from] + 2u8,
            (_, false) => &lengths[from][3 - from - to] + &lengths[3 - from - to][to] + 1u8,
        })
    })
}
