//! Replaying a plan of legs level by level, since its moves may be far too many to list.
//!
//! Larger disks never hinder smaller ones. So a leg that is legal once is legal whenever its own disks
//! stand as they did then.

use std::sync::Arc;

use foldhash::HashMap;
use num_bigint::BigUint;
use pegwise_model::{Move, Peg, Rules};

use super::{Leg, Plan, Task};

/// For a leg and the position of its disks, where it leaves them and what it costs.
type Replayed = HashMap<(*const Leg, Vec<Peg>), (Vec<Peg>, BigUint)>;

impl Plan {
    /// Plays its moves and legs on a position, and gives their cost. `None` if one breaks the rules.
    pub(crate) fn replay(&self, position: &mut [Peg], rules: &Rules) -> Option<BigUint> {
        replay(&self.tasks, position, rules, &mut Replayed::default())
    }
}

fn replay(
    tasks: &[Task],
    position: &mut [Peg],
    rules: &Rules,
    known: &mut Replayed,
) -> Option<BigUint> {
    let mut total = BigUint::ZERO;
    for task in tasks {
        match task {
            &Task::Move(Move { disk, from, to }) => {
                let (peg, smaller) = position.get_mut(..=disk.index())?.split_last_mut()?;
                let is_free = std::mem::replace(peg, to) == from
                    && !smaller.contains(&from)
                    && !smaller.contains(&to);
                total += rules.cost(from, to).filter(|_| is_free)?;
            }
            Task::Leg(leg) => {
                let own = position.get_mut(..=leg.disk)?;
                let key = (Arc::as_ptr(leg), own.to_vec());
                if !known.contains_key(&key) {
                    let cost = replay(&leg.tasks, own, rules, known)?;
                    known.insert(key.clone(), (own.to_vec(), cost));
                }
                own.copy_from_slice(&known[&key].0);
                total += &known[&key].1;
            }
            _ => return None,
        }
    }
    Some(total)
}
