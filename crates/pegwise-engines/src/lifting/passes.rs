//! Passes of growing width, each guided by the best solution so far.

use fastrand::Rng;
use num_bigint::BigUint;
use pegwise_model::{Move, Peg, Rules};
use pegwise_search::{Budget, Lease, Stop};

use super::guide::Guide;
use super::level::{ENDS, Fingerprint, GOAL, Level, START};
use super::lift::lift;
use super::routes::Routes;
use super::trace::{Trace, trace};
use super::votes;
use super::words::Sampler;
use crate::plan::{Plan, Task};

/// Beyond these, no pass that ends in reasonable time is wide enough to be of use.
const MOST_DISKS: usize = 1024;
const MOST_GATES: usize = 15;
/// The narrowest pass must have room in a gate for a tower on each of its pegs.
const MOST_PEGS: usize = WIDTHS[0] + 2;
/// The width of each pass. A width is repeated because a pass gains from the guide before it.
const WIDTHS: [usize; 19] =
    [8, 16, 16, 32, 32, 32, 48, 48, 48, 64, 64, 96, 96, 128, 128, 192, 192, 256, 256];
/// The words sampled at each level, for each port that a gate keeps.
const WORDS_PER_PORT: usize = 3;
/// What the parts of a level cost, in steps of work of about a nanosecond.
const SUMS_PER_STEP: u64 = 20;
const WORK_PER_DISTANCE: u64 = 1;
const WORK_PER_PATH_STEP: u64 = 50;
/// Gates narrower than a full vector are summed more slowly, and so are a word's single rows.
const SLOW_SUMS_PER_STEP: u64 = 8;
const FULL_VECTOR: u64 = 16;
/// The mean for a small level. The runs of larger ones are longer.
const LETTERS_PER_WORD: u64 = 8;

/// One puzzle's passes, and the best solution that they know.
pub struct Lifting<'a> {
    rules: &'a Rules,
    ends: [&'a [Peg]; 2],
    routes: Routes,
    budget: &'a Budget,
    /// The widths of the passes to come.
    widths: &'static [usize],
    random: Rng,
    guide: Guide,
    /// The cost of the guide's solution.
    least_cost: Option<BigUint>,
    /// It pays for the guide, and for the plan that came with it.
    lease: Lease,
}

impl<'a> Lifting<'a> {
    /// `None` if lifting does not suit the puzzle. The ends must have at least one disk.
    pub fn new(
        rules: &'a Rules,
        start: &'a [Peg],
        goal: &'a [Peg],
        budget: &'a Budget,
    ) -> Option<Self> {
        let is_suited = (4..=MOST_PEGS).contains(&rules.pegs()) && start.len() <= MOST_DISKS;
        let routes = is_suited.then(|| Routes::new(rules))?;
        (1..=MOST_GATES).contains(&routes.gates.count()).then(|| Self {
            rules,
            ends: [start, goal],
            routes,
            budget,
            widths: &WIDTHS,
            random: Rng::with_seed(0),
            guide: Guide::default(),
            least_cost: None,
            lease: budget.lease(),
        })
    }

    /// The width of the next pass, unless there is none.
    pub fn next_width(&self) -> Option<usize> {
        self.widths.first().copied()
    }

    /// About how many steps of work a pass of this width takes.
    pub fn work_for(&self, width: usize) -> u64 {
        let (pegs, gates) = (self.routes.gates.pegs as u64, self.routes.gates.count() as u64);
        let hops =
            Peg::all(self.routes.gates.pegs).map(|peg| self.routes.hops_from(peg).len() as u64);
        let hops = hops.sum::<u64>() / pegs;
        let (width, mut kept, mut work) = (width as u64, 1, 0);
        for disks in 1..=self.ends[0].len() as u64 {
            let lifted = kept * (pegs - 2);
            let points = gates * lifted;
            // A product with one gate for each hop, and with one peg's points for each last move.
            let sums = points * kept * (hops * kept + hops.min(2 * gates) * points / pegs);
            let sums = if self.routes.is_reversible { sums / 2 } else { sums };
            let speed = if kept < FULL_VECTOR { SLOW_SUMS_PER_STEP } else { SUMS_PER_STEP };
            work += sums / speed + points * points * WORK_PER_DISTANCE;
            if lifted > width {
                let anchors = ENDS as u64 + pegs;
                let letter = anchors * WORK_PER_PATH_STEP + lifted * lifted / SLOW_SUMS_PER_STEP;
                let letters = LETTERS_PER_WORD + (disks / 2).isqrt();
                work += WORDS_PER_PORT as u64 * width * letters * letter;
            }
            kept = lifted.min(width);
        }
        work
    }

    /// Makes the next pass. It gives a solution and its cost, if that is the cheapest so far.
    pub fn pass(&mut self) -> Result<Option<(BigUint, Plan)>, Stop> {
        let Some(&width) = self.widths.split_off_first() else { return Ok(None) };
        let mut lease = self.budget.lease();
        let levels = self.build_levels(width, &mut lease)?;
        if levels.iter().all(|level| level.width() < width) {
            // No port was dropped, so a wider pass would be the same.
            self.widths = &[];
        }
        let Some(Trace { mut legs, guide, lease }) =
            trace(&levels, [[START, GOAL]], &self.routes, self.rules, self.budget)?
        else {
            return Ok(None);
        };
        let (cost, whole) = legs.remove(&[START, GOAL]).expect("it was traced");
        let is_gain = self.is_beaten_by(&cost);
        // An equally good solution replaces the guide too, which leads the next pass somewhere new.
        if is_gain || self.least_cost.as_ref() == Some(&cost) {
            (self.guide, self.least_cost, self.lease) = (guide, Some(cost.clone()), lease);
        }
        Ok(is_gain.then_some((cost, Plan::new(vec![Task::Leg(whole)]))))
    }

    /// Whether a solution of this cost is cheaper than any that the passes know.
    pub fn is_beaten_by(&self, cost: &BigUint) -> bool {
        self.least_cost.as_ref().is_none_or(|least| cost < least)
    }

    /// Takes a solution that was found some other way as the guide.
    pub fn follow(&mut self, moves: &[Move], cost: BigUint) -> Result<(), Stop> {
        let (mut lease, mut working) = (self.budget.lease(), self.budget.lease());
        working.grow(moves.len() * size_of::<(Move, Fingerprint)>())?;
        let guide = Guide::of_moves(self.ends[0], moves, &self.routes);
        lease.grow(guide.bytes())?;
        (self.guide, self.least_cost, self.lease) = (guide, Some(cost), lease);
        Ok(())
    }

    fn build_levels(&mut self, width: usize, lease: &mut Lease) -> Result<Vec<Level<f32>>, Stop> {
        let ([start, goal], routes) = (self.ends, &self.routes);
        let bytes_at = |width: usize| Level::<f32>::bytes_for(ENDS + routes.gates.count() * width);
        let mut levels = vec![Level::without_disks(&routes.gates)];
        for (disk, (&from, &to)) in start.iter().zip(goal).enumerate() {
            self.budget.check()?;
            let lifted_width = levels[disk].width() * (routes.gates.pegs - 2);
            // The second copy is for the arrivals, and then for the transposed distances.
            let working_bytes = 2 * bytes_at(lifted_width);
            lease.grow(working_bytes + bytes_at(lifted_width.min(width)))?;
            let mut level = lift(&levels[disk], [from, to], routes, self.budget);
            if lifted_width > width {
                let (larger_disks, links) =
                    (start.len() - level.disks, self.guide.links(level.disks));
                let mut sampler =
                    Sampler::new(&level, larger_disks, links, routes, &mut self.random);
                let words = if larger_disks == 0 { 0 } else { WORDS_PER_PORT * width };
                level = level.narrowed(width, &votes::count(&level, words, &mut sampler, routes));
            }
            level.keep_in_range();
            levels.push(level);
            lease.shrink(working_bytes);
        }
        Ok(levels)
    }
}
