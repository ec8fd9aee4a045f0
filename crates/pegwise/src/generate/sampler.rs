//! Drawing starts and goals without repeats.
//!
//! What a seed gives is promised for good, so the order and the bounds of the draws must not change.

use std::fmt;

use foldhash::{HashMap, HashSet};
use num_bigint::BigUint;
use pegwise_engines::plan::frame_stewart;
use pegwise_engines::space::{Packing, Word};
use pegwise_model::{Count, Goal, InputError, InputKind, Peg, Position, Puzzle, Setting};
use pegwise_search::{Budget, Cost, Side, Stop};

use super::layer::Layer;
use super::random::Random;
use crate::answer::{Method, Proof, SolveError};

/// How many positions may be swept in vain, in a row, before a distance is given up as too far.
const MOST_SWEPT_IN_VAIN: u64 = 1 << 26;
/// What setting up a sweep costs, in positions.
const SWEEP_COST: u64 = 256;

/// A start, and its goal if that was drawn too.
pub(super) type Drawn = (Position, Option<Position>);
type Sample = Result<Vec<Drawn>, SolveError>;

/// A drawn puzzle's distance if it has one, and the positions that were expanded to find it.
pub(super) struct Measured {
    pub distance: Option<Count>,
    pub proof: Proof,
    pub work: u64,
}

/// The distances that are wanted, from the least to the most.
#[derive(Clone, Debug)]
pub(super) struct Band {
    pub least: Count,
    pub most: Count,
}

impl fmt::Display for Band {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { least, most } = self;
        if least == most { least.fmt(f) } else { write!(f, "{least} to {most}") }
    }
}

pub(super) struct Sampler<'a> {
    pub like: &'a Puzzle,
    pub draws_starts: bool,
    pub draws_goals: bool,
    pub count: usize,
    pub random: Random,
    pub budget: Budget,
}

fn refusal(message: String, setting: Setting, most: impl std::fmt::Display) -> SolveError {
    InputError::new(InputKind::OutOfRange, message).suggesting((setting, most)).into()
}

fn too_far(distance: &Band, farthest: impl std::fmt::Display + Copy) -> SolveError {
    let message = format!("no puzzle has distance {distance}; the largest is {farthest}");
    refusal(message, Setting::DISTANCE, farthest)
}

impl Sampler<'_> {
    /// Every position, or pair of positions, is as likely as any other.
    pub fn uniform(mut self) -> Sample {
        self.check_count(self.puzzles(), "")?;
        self.distinct(Self::any_puzzle)
    }

    fn any_puzzle(&mut self) -> Drawn {
        let mut any = || self.random.position(self.like.disks(), self.like.pegs());
        let goal = self.draws_goals.then(&mut any);
        (if self.draws_starts { any() } else { self.like.start().clone() }, goal)
    }

    /// The same draws as [`uniform`](Self::uniform), without those that are nearer than `least`.
    pub fn at_least(
        mut self,
        least: &Count,
        measure: impl Fn(&Drawn) -> Result<Measured, SolveError>,
    ) -> Result<Vec<(Drawn, Measured)>, SolveError> {
        let disks = self.like.disks();
        self.check_count(self.puzzles(), "")?;
        self.check_reach(least)?;
        // Among few puzzles, remembering the near ones shows when all have been tried.
        let all = self.puzzles().filter(|&all| all as u64 <= MOST_SWEPT_IN_VAIN / SWEEP_COST);
        let (mut kept, mut seen) = (Vec::new(), HashSet::default());
        let (mut farthest, mut in_vain) = (Count::default(), 0);
        while kept.len() < self.count && Some(seen.len()) != all && in_vain <= MOST_SWEPT_IN_VAIN {
            let check = self.budget.restarted().check();
            check.map_err(|stop| SolveError::stopped(stop, Method::Auto, 0))?;
            let drawn = self.any_puzzle();
            if seen.contains(&drawn) {
                continue;
            }
            match measure(&drawn)? {
                Measured { distance: Some(distance), work, .. } if distance < *least => {
                    farthest = farthest.max(distance);
                    in_vain += SWEEP_COST.max(disks as u64) + work;
                    seen.extend(all.map(|_| drawn));
                }
                measured => {
                    seen.insert(drawn.clone());
                    kept.push((drawn, measured));
                    in_vain = 0;
                }
            }
        }
        if kept.len() == self.count {
            return Ok(kept);
        }
        let which = if Some(seen.len()) == all { "puzzles" } else { "puzzles drawn" };
        let far = format!("the {which} with {disks} disks has a distance of {least} or more");
        Err(match kept.len() {
            0 => refusal(
                format!("none of {far}; the largest is {farthest}"),
                Setting::MIN_DISTANCE,
                farthest,
            ),
            found => {
                let message = format!(
                    "a count of {} is too many; only {found} of the {which} with {disks} disks \
                     have a distance of {least} or more",
                    self.count
                );
                refusal(message, Setting::COUNT, found)
            }
        })
    }

    pub fn at_distance(self, distance: &Band) -> Sample {
        if !self.draws_starts && !self.draws_goals {
            let message = "with both ends fixed there is no distance to choose; draw one of them";
            return Err(InputError::new(InputKind::Mismatch, message).into());
        }
        let (disks, pegs, rules) = (self.like.disks(), self.like.pegs(), self.like.rules());
        if pegs == 3 && rules.is_classic() {
            if distance.least.0.bits() > disks as u64 {
                return Err(too_far(distance, &((BigUint::from(1u8) << disks) - 1u8)));
            }
            if let (Goal::Tower(peg), false) = (self.like.goal(), self.draws_goals)
                && distance.least == distance.most
            {
                return self.by_bits(*peg, &distance.least);
            }
        }
        match (Packing::<u64>::fits(disks, pegs), Packing::<u128>::fits(disks, pegs)) {
            (true, _) => self.by_sweeping::<u64>(distance),
            (_, true) => self.by_sweeping::<u128>(distance),
            _ => {
                let message =
                    format!("{disks} disks are too many to list the starts at a distance");
                Err(InputError::new(InputKind::OutOfRange, message).into())
            }
        }
    }

    /// On three pegs, a disk's bit of the distance to a tower tells whether it is off the peg that
    /// it must reach first. Either other peg will do, so 2^(bits set) starts share the distance.
    fn by_bits(mut self, tower: Peg, distance: &Count) -> Sample {
        let starts =
            u32::try_from(distance.0.count_ones()).ok().and_then(|n| 2usize.checked_pow(n));
        self.check_count(starts, &format!(" at distance {distance}"))?;
        let disks = self.like.disks();
        self.distinct(|Self { random, .. }| {
            let (mut start, mut target) = (vec![tower; disks], tower);
            for (disk, peg) in start.iter_mut().enumerate().rev() {
                *peg = target;
                if distance.0.bit(disk as u64) {
                    *peg = Peg((target.0 + 1 + random.below(2) as u8) % 3);
                    target = peg.third(target);
                }
            }
            (start.into(), None)
        })
    }

    /// Refuses a distance that is beyond a simple bound, where the exact largest would take long.
    /// Moving ever taller towers onto the next disk gathers any start, and scatters into any goal.
    fn check_reach(&self, distance: &Count) -> Result<(), SolveError> {
        let (disks, pegs) = (self.like.disks(), self.like.pegs());
        let is_small = (pegs as f64).powi(disks as i32) <= MOST_SWEPT_IN_VAIN as f64;
        if is_small || pegs < 4 || !self.like.rules().is_classic() {
            return Ok(());
        }
        let gathering: BigUint = (1..=disks).map(|tall| frame_stewart::length(tall, pegs)).sum();
        let bound = gathering * 2u8;
        if distance.0 <= bound {
            return Ok(());
        }
        let message = format!("no puzzle has distance {distance}; each is at most {bound}");
        Err(InputError::new(InputKind::OutOfRange, message).into())
    }

    fn by_sweeping<W: Word>(mut self, distance: &Band) -> Sample {
        self.check_reach(&distance.least)?;
        if self.draws_goals && self.draws_starts {
            return self.with_goals::<W>(distance);
        }
        let end = match self.like.goal() {
            _ if self.draws_goals => Some(self.like.start().clone()),
            Goal::Tower(peg) => Some(Position::tower(self.like.disks(), *peg)),
            Goal::Position(goal) => Some(goal.clone()),
            Goal::AnyTower => None,
            _ => {
                let message = "starts at a distance need a goal that places every disk";
                return Err(InputError::new(InputKind::Mismatch, message).into());
            }
        };
        let mut layer = self.layer::<W>(end.as_ref(), distance)?;
        if distance.least.0 > layer.farthest.into() {
            return Err(too_far(distance, layer.farthest));
        }
        self.check_count(Some(layer.states.len()), &format!(" at distance {distance}"))?;
        let draw = |_| {
            let state = layer.states.swap_remove(self.random.below(layer.states.len()));
            match self.draws_starts {
                true => (layer.position(state), None),
                false => (self.like.start().clone(), Some(layer.position(state))),
            }
        };
        Ok((0..self.count).map(draw).collect())
    }

    /// Draws a goal, then a start at the distance from it. A goal with no start left is redrawn.
    fn with_goals<W: Word>(mut self, distance: &Band) -> Sample {
        let (disks, pegs) = (self.like.disks(), self.like.pegs());
        let goals = u32::try_from(disks).ok().and_then(|disks| (pegs as u64).checked_pow(disks));
        let (mut drawn, mut spent) = (Vec::new(), HashSet::default());
        let mut taken: HashMap<Position, HashSet<W>> = HashMap::default();
        let (mut farthest, mut in_vain) = (0, 0);
        while drawn.len() < self.count && Some(spent.len() as u64) != goals {
            let goal = self.random.position(disks, pegs);
            if spent.contains(&goal) {
                continue;
            }
            let mut layer = self.layer::<W>(Some(&goal), distance)?;
            farthest = farthest.max(layer.farthest);
            let taken = taken.entry(goal.clone()).or_default();
            layer.states.retain(|state| !taken.contains(state));
            if layer.states.is_empty() {
                spent.insert(goal);
                in_vain += SWEEP_COST + layer.nearer;
                if in_vain > MOST_SWEPT_IN_VAIN {
                    return Err(given_up(distance, drawn.len(), farthest));
                }
            } else {
                let state = layer.states[self.random.below(layer.states.len())];
                taken.insert(state);
                drawn.push((layer.position(state), Some(goal)));
                in_vain = 0;
            }
        }
        if drawn.len() < self.count && distance.least.0 > farthest.into() {
            return Err(too_far(distance, farthest));
        }
        self.check_count(Some(drawn.len()), &format!(" at distance {distance}")).map(|()| drawn)
    }

    fn layer<W: Word>(&self, end: Option<&Position>, band: &Band) -> Result<Layer<W>, SolveError> {
        let [least, most] = [&band.least, &band.most].map(|it| it.to_u64().unwrap_or(Cost::MAX));
        let side = if self.draws_starts { Side::Backward } else { Side::Forward };
        let (size, end) = ((self.like.rules(), self.like.disks()), (end.map(Position::pegs), side));
        Layer::find(size, end, least..=most, &self.budget.restarted())
            .map_err(|(stop, farthest)| SolveError::stopped(stop, Method::Bfs, farthest))
    }

    /// How many puzzles there are, if a count could be more.
    pub fn puzzles(&self) -> Option<usize> {
        let ends = usize::from(self.draws_starts) + usize::from(self.draws_goals);
        self.like.pegs().checked_pow((ends * self.like.disks()) as u32)
    }

    fn check_count(&self, available: Option<usize>, which: &str) -> Result<(), SolveError> {
        let Some(most) = available.filter(|&most| most < self.count) else { return Ok(()) };
        let message = format!(
            "a count of {} is too many; the number of puzzles{which} is {most}",
            self.count
        );
        Err(match most {
            0 => InputError::new(InputKind::OutOfRange, message).into(),
            _ => refusal(message, Setting::COUNT, most),
        })
    }

    fn distinct(&mut self, mut draw: impl FnMut(&mut Self) -> Drawn) -> Sample {
        let stopped = |stop: Stop| SolveError::stopped(stop, Method::Auto, 0);
        let (mut drawn, mut seen) = (Vec::new(), HashSet::default());
        while drawn.len() < self.count {
            self.budget.check().map_err(stopped)?;
            let next = draw(self);
            drawn.extend(seen.insert(next.clone()).then_some(next));
        }
        Ok(drawn)
    }
}

/// There are too many goals to try them all, so this is no proof that the puzzles do not exist.
fn given_up(distance: &Band, found: usize, farthest: Cost) -> SolveError {
    if found > 0 {
        let message = format!("after {found} puzzles at distance {distance}, no more turned up");
        return refusal(message, Setting::COUNT, found);
    }
    let message = format!(
        "no goal that was drawn has a start at distance {distance}; the largest met is {farthest}"
    );
    refusal(message, Setting::DISTANCE, farthest)
}
