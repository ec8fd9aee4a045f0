//! The recursion behind a solution, for showing to a learner.

use num_bigint::BigUint;
use pegwise_model::{Count, Disk, Peg};

use super::Plan;
use super::lengths::Lengths;

/// One call of the recursion: consecutive disks that go together from one peg to another.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The top disk of the group.
    pub smallest: Disk,
    /// The bottom disk of the group.
    pub largest: Disk,
    /// The peg that they leave.
    pub from: Peg,
    /// The peg that they end on.
    pub to: Peg,
    /// How many of the solution's moves come before it.
    pub after: Count,
    /// How many moves it makes.
    pub length: Count,
}

impl Plan {
    /// The calls under way while the move after the first `played` is made, outermost first.
    pub fn calls_at(&self, played: &Count) -> Vec<Call> {
        let mut lengths = Lengths::new(&self.detours);
        let mut pending: Vec<_> = self.tasks.iter().rev().cloned().collect();
        let (mut calls, mut passed) = (Vec::new(), BigUint::ZERO);
        while let Some(task) = pending.pop() {
            let length = lengths.of(&task);
            if &passed + &length <= played.0 {
                passed += length;
                continue;
            }
            let Some(transfer) = task.transfer() else { break };
            calls.push(Call {
                smallest: Disk::from_index(transfer.smallest),
                largest: Disk::from_index(transfer.smallest + transfer.disks - 1),
                from: transfer.from,
                to: transfer.to,
                after: Count(passed.clone()),
                length: Count(length),
            });
            task.unfold(&mut pending, &self.detours);
        }
        calls
    }
}
