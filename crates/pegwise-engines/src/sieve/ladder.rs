//! The levels for more and more of a puzzle's smallest disks.

use pegwise_model::{Peg, Rules};
use pegwise_search::{Budget, Cost, Lease, Stop};

use super::regrets::{Sifted, sift};
use crate::StopReason;
use crate::cells::{Port, move_between};
use crate::checkpoint::{Halt, Refusal};
use crate::kernel::Arrival;
use crate::lifting::level::{ENDS, GOAL, Level, START};
use crate::lifting::lift::lift;
use crate::lifting::routes::Routes;
use crate::lifting::trace::{Ends, trace};
use crate::plan::{Plan, Task};

pub(super) struct Ladder<'a> {
    pub rules: &'a Rules,
    pub ends: [&'a [Peg]; 2],
    pub routes: Routes,
    /// For no disks, for one, and so on.
    pub levels: Vec<Level<Cost>>,
    /// How each level but the first was made.
    pub rungs: Vec<Sifted>,
    pub lease: Lease,
}

impl<'a> Ladder<'a> {
    pub fn new(rules: &'a Rules, ends: [&'a [Peg]; 2], budget: &Budget) -> Self {
        let routes = Routes::new(rules);
        let levels = vec![Level::without_disks(&routes.gates)];
        Self { rules, ends, routes, levels, rungs: Vec::new(), lease: budget.lease() }
    }

    pub fn top(&self) -> &Level<Cost> {
        &self.levels[self.rungs.len()]
    }

    /// The disks that no level has yet.
    pub fn large(&self) -> usize {
        self.ends[0].len() - self.rungs.len()
    }

    /// The distance for the top level's disks alone, which no solution for all can beat.
    pub fn distance(&self) -> Cost {
        self.top().distances.row(START)[GOAL]
    }

    /// Adds a level, with the ports that a checkpoint has `saved` for it or else those that some word needs.
    pub fn climb(&mut self, saved: Option<Sifted>, budget: &Budget) -> Result<(), Halt> {
        let (disk, mut working) = (self.rungs.len(), budget.lease());
        // The second copy is for the routes' arrivals.
        working.grow(2 * Level::<Cost>::bytes_for(2 * self.top().points.len()))?;
        let lifted = lift(self.top(), self.ends.map(|end| end[disk]), &self.routes, budget);
        let too_great = Halt::Stopped(StopReason::TooManyDisks);
        let sifted = match saved {
            Some(saved) if is_choice_of_ports(&saved.kept, &lifted) => saved,
            Some(_) => return Err(Refusal::Damaged.into()),
            // No disk is left to cross anywhere.
            None if self.large() == 1 => Sifted { kept: Vec::new(), carries: 0, work: 0 },
            None => sift(&lifted, &self.routes.gates, budget)?.ok_or(too_great)?,
        };
        self.lease.grow(Level::<Cost>::bytes_for(ENDS + sifted.kept.len()))?;
        let level = lifted.keeping(&sifted.kept);
        if level.width() > Arrival::<Cost>::MOST_LANES {
            return Err(Halt::Stopped(StopReason::TooManyDisks));
        }
        self.levels.push(level);
        self.rungs.push(sifted);
        Ok(())
    }

    /// The moves of a route through the top level's cells, folded up.
    pub fn plan(&self, route: &[Port], budget: &Budget) -> Result<Plan, Stop> {
        let small = self.rungs.len();
        let point = |port: &Port| self.top().gates[port.gate].start + port.lane;
        let (mut stretches, mut from) = (Vec::<(Ends, _)>::new(), START);
        for [before, after] in route.array_windows().filter(|[a, b]| a.cell != b.cell) {
            let crossing = move_between(before.cell << (2 * small), after.cell << (2 * small));
            stretches.push((
                [std::mem::replace(&mut from, point(after)), point(before)],
                Some(crossing),
            ));
        }
        stretches.push(([from, GOAL], None));
        let ends = stretches.iter().map(|&(ends, _)| ends);
        let traced = trace(&self.levels, ends, &self.routes, self.rules, budget)?;
        let legs = traced.expect("strongly connected rules join any two points").legs;
        let tasks = stretches.into_iter().flat_map(|(ends, crossing)| {
            let leg = legs.get(&ends).map(|(_, leg)| Task::Leg(leg.clone()));
            leg.into_iter().chain(crossing.map(Task::Move))
        });
        Ok(Plan::new(tasks.collect()))
    }
}

fn is_choice_of_ports(kept: &[usize], level: &Level<Cost>) -> bool {
    kept.iter().all(|port| (ENDS..level.points.len()).contains(port))
        && kept.is_sorted_by_key(|&port| level.points[port].gate)
}
