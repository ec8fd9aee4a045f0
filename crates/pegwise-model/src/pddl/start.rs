//! Telling disks from pegs, ordering the disks, and finding where they begin.

use foldhash::HashSet;

use super::Object;
use super::facts::Facts;
use crate::{InputError, InputKind, MOST_PEGS, Peg, Position};

/// The objects that are in play.
pub(super) struct Pieces {
    /// Smallest first.
    pub disks: Vec<usize>,
    /// In the order declared.
    pub pegs: Vec<usize>,
    /// What each object is, if it is either.
    pub roles: Vec<Option<Object>>,
    /// What each object begins on.
    supports: Vec<Option<usize>>,
}

fn illegal(message: String) -> InputError {
    InputError::new(InputKind::IllegalStacks, message)
}

impl Pieces {
    pub fn sort_out(facts: &Facts<'_>) -> Result<Self, InputError> {
        let objects = facts.names.len();
        let (mut supports, mut loads) = (vec![None; objects], vec![None; objects]);
        for &(upper, lower) in &facts.init.on {
            let other_lower = supports[upper].replace(lower).filter(|&other| other != lower);
            let other_upper = loads[lower].replace(upper).filter(|&other| other != upper);
            if let Some(other) =
                other_lower.map(|at| (upper, at)).or(other_upper.map(|at| (at, lower)))
            {
                let [a, b, c, d] = [other.0, other.1, upper, lower].map(|at| facts.name(at));
                return Err(illegal(format!("(on {a} {b}) and (on {c} {d}) cannot both hold")));
            }
        }
        let mut has_size = vec![false; objects];
        for &(lower, upper) in &facts.smaller {
            (has_size[lower], has_size[upper]) = (true, true);
        }

        // A typed domain lets any disk onto a peg, so its problems need give the pegs no size.
        let is_peg_sized = |object: usize| has_size[object] && supports[object].is_none();
        let has_peg_sizes = facts.types.is_empty() || (0..objects).any(is_peg_sized);

        // With no sizes to tell, an object is meant to be in play if it has the type of one that is.
        let is_placed = |object: usize| {
            supports[object].or(loads[object]).is_some() || facts.init.clear.contains(&object)
        };
        let kinds =
            HashSet::from_iter(facts.types.iter().filter(|it| is_placed(it.0)).map(|it| &it.1));
        let mut is_meant = has_size.clone();
        for (object, kind) in facts.types.iter().filter(|_| !has_peg_sizes) {
            is_meant[*object] |= kinds.contains(kind);
        }

        let (mut disks, mut pegs) = (Vec::new(), Vec::new());
        for object in 0..objects {
            let (name, is_clear) = (|| facts.name(object), facts.init.clear.contains(&object));
            match (loads[object].is_some(), is_clear, supports[object].is_some()) {
                (true, true, _) => {
                    return Err(illegal(format!("(clear {}) is false, with a disk on it", name())));
                }
                (false, false, false) if !is_meant[object] => {}
                (false, false, _) => {
                    return Err(illegal(format!(
                        "(clear {}) is missing: nothing is on it",
                        name()
                    )));
                }
                (.., true) => disks.push(object),
                (.., false) => pegs.push(object),
            }
        }
        if !(2..=MOST_PEGS).contains(&pegs.len()) {
            let message = format!(
                "a puzzle has 2 to {MOST_PEGS} pegs, not {}; a peg is an object that is on nothing",
                pegs.len()
            );
            return Err(InputError::new(InputKind::OutOfRange, message));
        }
        order_by_size(facts, &mut disks, if has_peg_sizes { &pegs } else { &[] })?;
        if facts.is_order_unknown && disks.len() > 1 {
            let message = "no disk is on another, so nothing shows whether (smaller X Y) puts the \
                           smaller disk first; give each peg a `smaller` fact with each disk";
            return Err(InputError::new(InputKind::Missing, message));
        }
        let mut roles = vec![None; objects];
        (0..).zip(&disks).for_each(|(index, &disk)| roles[disk] = Some(Object::Disk(index)));
        (0..).zip(&pegs).for_each(|(index, &peg)| roles[peg] = Some(Object::Peg(index)));
        Ok(Self { disks, pegs, roles, supports })
    }

    pub fn start(&self, facts: &Facts<'_>) -> Result<Position, InputError> {
        let mut position = vec![Peg(0); self.disks.len()];
        for (index, &disk) in self.disks.iter().enumerate().rev() {
            let support = self.supports[disk].expect("a disk is an object that is on something");
            position[index] = match self.roles[support] {
                Some(Object::Peg(peg)) => Peg(peg as u8),
                Some(Object::Disk(lower)) if lower > index => position[lower],
                _ => {
                    let (upper, lower) = (facts.name(disk), facts.name(support));
                    return Err(illegal(format!("(on {upper} {lower}) goes against their sizes")));
                }
            };
        }
        Ok(position.into())
    }
}

/// Each pair that is looked at has a fact of its own, so the work is no more than the text.
fn order_by_size(facts: &Facts<'_>, disks: &mut [usize], pegs: &[usize]) -> Result<(), InputError> {
    let holds = |lower, upper| facts.smaller.contains(&(lower, upper));
    let fact = |lower, upper| facts.size_fact(lower, upper);
    let missing = |fact: String| {
        let meaning = if facts.is_smaller_first { "X may sit on Y" } else { "Y may sit on X" };
        let message = format!("{fact} is missing; (smaller X Y) says that {meaning}");
        InputError::new(InputKind::Missing, message)
    };
    for (peg, disk) in pegs.iter().flat_map(|&peg| disks.iter().map(move |&disk| (peg, disk))) {
        if !holds(peg, disk) {
            return Err(missing(fact(peg, disk)));
        }
    }
    let mut smaller_disks = vec![0; facts.names.len()];
    for (index, &later) in disks.iter().enumerate() {
        for &earlier in &disks[..index] {
            let both = |word| format!("{} {word} {}", fact(later, earlier), fact(earlier, later));
            match (holds(later, earlier), holds(earlier, later)) {
                (true, false) => smaller_disks[later] += 1,
                (false, true) => smaller_disks[earlier] += 1,
                (false, false) => return Err(missing(both("or"))),
                (true, true) => return Err(illegal(format!("{} cannot both hold", both("and")))),
            }
        }
    }
    disks.sort_by_key(|&disk| smaller_disks[disk]);
    match disks.windows(2).find(|pair| smaller_disks[pair[0]] == smaller_disks[pair[1]]) {
        None => Ok(()),
        Some(pair) => {
            let (one, other) = (facts.name(pair[0]), facts.name(pair[1]));
            Err(illegal(format!("the sizes of {one} and {other} go round in a circle")))
        }
    }
}
