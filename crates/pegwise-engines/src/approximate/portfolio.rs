//! The constructions, taking turns so that more effort never gives a worse solution.
//!
//! Each has a fixed share of the effort and works in turns of known size. A turn is *due* at the
//! effort whose share would pay for it and for all of that construction's turns before it. The
//! turn that is due first goes next. That order does not depend on the effort, which only says
//! where to stop, so a longer run begins with the whole of a shorter one.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use pegwise_model::{Count, Peg, Rules};
use pegwise_search::{Budget, Stop};

use super::anneal;
use super::beam::Beam;
use super::parking::Parking;
use super::reroute::{self, MOST_MOVES, Router};
use crate::Method;
use crate::lifting::Lifting;
use crate::plan::{Moves, Plan};

/// The first turn of the constructions that can work for any length of time.
const FIRST_TURN: u64 = 700_000;
/// A solution with fewer moves than this for each disk gains far more from annealing than from
/// other choices of where to park.
const LOOSE_MOVES_PER_DISK: u64 = 8;
/// What it costs lifting to take a solution as its guide, for each move and disk.
const WORK_PER_GUIDE_STEP: u64 = 10;
/// On four pegs, a second of lifting reliably beats parking up to this many disks.
const MOST_DISKS_LIFTED_BEST: usize = 200;
/// Among this few positions an exact search is quick under any rules.
const FEW_POSITIONS: f64 = 1e6;

/// A solution, and how it was found.
#[derive(Clone)]
pub struct Candidate {
    pub cost: Count,
    pub plan: Plan,
    pub method: Method,
    /// Its number of moves, if they are few enough to list.
    listable_length: Option<u64>,
}

impl Candidate {
    pub fn new(cost: Count, plan: Plan, method: Method) -> Self {
        let length = plan.length();
        Self::of_length(&length, cost, plan, method)
    }

    /// Measuring a plan of a million disks takes long enough to be done only once.
    fn of_length(length: &BigUint, cost: Count, plan: Plan, method: Method) -> Self {
        let listable_length = length.to_u64().filter(|&length| length <= MOST_MOVES as u64);
        Self { cost, plan, method, listable_length }
    }

    /// Replaces `best` if this is cheaper.
    pub fn offer_to(self, best: &mut Option<Self>) {
        if best.as_ref().is_none_or(|best| self.cost < best.cost) {
            *best = Some(self);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Construction {
    Parking,
    Lifting,
    /// Annealing or rerouting of a solution from the others.
    Shortening,
}

/// One construction's part of the effort.
#[derive(Clone, Copy, Default)]
struct Account {
    /// In hundredths. It is 0 once the construction has nothing more to give.
    share: u64,
    spent: u64,
}

pub struct Portfolio<'a> {
    rules: &'a Rules,
    ends: [&'a [Peg]; 2],
    budget: &'a Budget,
    parking: Option<(Parking<'a>, Beam)>,
    lifting: Option<Lifting<'a>>,
    accounts: [Account; 3],
    best: Option<Candidate>,
    /// Parking's latest solution, until it is shortened. It may then overtake the best.
    unshortened: Option<Candidate>,
}

impl<'a> Portfolio<'a> {
    /// The ends must differ.
    pub fn new(rules: &'a Rules, start: &'a [Peg], goal: &'a [Peg], budget: &'a Budget) -> Self {
        let lifting = Lifting::new(rules, start, goal, budget);
        let (parking, accounts, best, unshortened) = Default::default();
        Self { rules, ends: [start, goal], budget, parking, lifting, accounts, best, unshortened }
    }

    /// Spends at most about `effort` steps, and fewer if it meets the `lower_bound`. A first
    /// solution is sought however small the effort is.
    pub fn run(&mut self, effort: u64, lower_bound: &Count) -> Result<(), Stop> {
        self.find_first()?;
        self.share_out();
        while self.best.as_ref().is_none_or(|best| best.cost > *lower_bound)
            && let Some((due, construction, work)) = self.next_turn()
            && due <= u128::from(effort)
        {
            self.budget.check()?;
            self.accounts[construction as usize].spent += work;
            let has_more = match construction {
                Construction::Parking => self.search_scripts(work),
                Construction::Lifting => self.lift(work),
                Construction::Shortening => self.shorten(work),
            };
            match has_more {
                Ok(true) => {}
                // The others may need less memory.
                Ok(false) | Err(Stop::OutOfMemory) => {
                    self.accounts[construction as usize].share = 0
                }
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }

    pub fn into_best(self) -> Option<Candidate> {
        self.best
    }

    fn find_first(&mut self) -> Result<(), Stop> {
        let (rules, [start, goal]) = (self.rules, self.ends);
        if rules.allows_all_moves() && rules.pegs() >= 4 {
            let parking = Parking::new(start, goal, rules.pegs());
            self.offer_parked(parking.plan(&[], self.budget)?);
            self.parking = Beam::new(&parking).map(|beam| (parking, beam));
        }
        if self.best.is_none() && self.lifting.is_some() {
            self.lift(0)
                .or_else(|stop| (stop == Stop::OutOfMemory).then_some(false).ok_or(stop))?;
        }
        if self.best.is_none() {
            let mut router = Router::new(rules, start, goal, self.budget);
            if router.build()? {
                self.offer_routed(router, Method::Rerouting)?;
            }
        }
        Ok(())
    }

    /// The shares follow from which construction wins where, as the essay measures. What they leave
    /// is for exact searches.
    fn share_out(&mut self) {
        let (rules, disks) = (self.rules, self.ends[0].len());
        let length = self.best.as_ref().and_then(|best| best.listable_length);
        let shares = match (rules.is_classic(), rules.pegs()) {
            (true, 4) if disks <= MOST_DISKS_LIFTED_BEST => [2, 65, 0],
            (true, 4) => [32, 45, 0],
            (true, _) if length.is_some_and(|length| self.is_loose(length)) => [5, 30, 38],
            (true, _) => [32, 30, 19],
            (false, _) if self.lifting.is_some() => [5, 55, 10],
            (false, _) => [32, 0, 38],
        };
        self.accounts = shares.map(|share| Account { share, spent: 0 });
    }

    /// When it is due, whose it is, and its work.
    fn next_turn(&self) -> Option<(u128, Construction, u64)> {
        let turn = |construction: Construction| {
            let Account { share, spent } = self.accounts[construction as usize];
            let work = (share > 0).then(|| self.work_of_turn(construction, spent))??;
            Some((
                (u128::from(spent) + u128::from(work)) * 100 / u128::from(share),
                construction,
                work,
            ))
        };
        let all = [Construction::Parking, Construction::Lifting, Construction::Shortening];
        all.into_iter().filter_map(turn).min_by_key(|&(due, ..)| due)
    }

    fn work_of_turn(&self, construction: Construction, spent: u64) -> Option<u64> {
        match construction {
            Construction::Parking => self.parking.as_ref().map(|_| FIRST_TURN + spent / 4),
            Construction::Lifting => {
                let lifting = self.lifting.as_ref()?;
                let width = lifting.next_width().filter(|&width| width <= self.widest_lifting())?;
                Some(lifting.work_for(width))
            }
            Construction::Shortening => {
                let length = self.unshortened.as_ref().or(self.best.as_ref())?.listable_length?;
                let least = match self.suits_annealing(length) {
                    true => *anneal::useful_work(self.ends[0].len(), length).start(),
                    false => reroute::least_work(length),
                };
                // One long run gains more than several short ones, so they double.
                let first_turns = least.max(spent + 1).div_ceil(FIRST_TURN).next_power_of_two();
                Some(FIRST_TURN.saturating_mul(first_turns))
            }
        }
    }

    /// A wider pass would take longer than the exact search that follows.
    fn widest_lifting(&self) -> usize {
        let (pegs, disks) = (self.rules.pegs(), self.ends[0].len());
        if pegs == 4 && self.rules.is_classic() {
            8 << (disks / 3).saturating_sub(4).clamp(1, 8)
        } else if (pegs as f64).powi(disks as i32) <= FEW_POSITIONS {
            16
        } else {
            usize::MAX
        }
    }

    fn is_loose(&self, length: u64) -> bool {
        self.rules.is_classic() && length < LOOSE_MOVES_PER_DISK * self.ends[0].len() as u64
    }

    fn suits_annealing(&self, length: u64) -> bool {
        self.rules.is_classic()
            && self.rules.pegs() <= anneal::MOST_PEGS
            && length <= anneal::MOST_MOVES_PER_DISK * self.ends[0].len() as u64
    }

    // Each kind of turn tells whether another may be worth taking.

    fn search_scripts(&mut self, work: u64) -> Result<bool, Stop> {
        let Some((parking, beam)) = &mut self.parking else { return Ok(false) };
        let (spent, script) = beam.advance(parking, work, self.budget);
        self.accounts[Construction::Parking as usize].spent += spent.saturating_sub(work);
        let has_more = !beam.is_finished();
        if let Some(script) = script {
            let plan = parking.plan(&script, self.budget)?;
            self.offer_parked(plan);
        }
        Ok(has_more)
    }

    fn lift(&mut self, work: u64) -> Result<bool, Stop> {
        let Some(lifting) = &mut self.lifting else { return Ok(false) };
        if let Some(best) = self.best.as_ref().filter(|best| lifting.is_beaten_by(&best.cost.0))
            && let Some(length) = best.listable_length
            && WORK_PER_GUIDE_STEP * length * self.ends[0].len() as u64 <= work
        {
            let (mut lease, mut moves) = (self.budget.lease(), Vec::new());
            Moves::new(&best.plan).try_for_each(|played| lease.push(&mut moves, played))?;
            lifting.follow(&moves, best.cost.0.clone())?;
        }
        if let Some((cost, plan)) = lifting.pass()? {
            Candidate::new(Count(cost), plan, Method::Lifting).offer_to(&mut self.best);
        }
        Ok(true)
    }

    fn shorten(&mut self, work: u64) -> Result<bool, Stop> {
        let ([start, goal], unshortened) = (self.ends, self.unshortened.take());
        let Some(candidate) = unshortened.as_ref().or(self.best.as_ref()) else { return Ok(false) };
        let (mut router, method) =
            (Router::new(self.rules, start, goal, self.budget), candidate.method);
        router.adopt(Moves::new(&candidate.plan))?;
        let length = router.moves.len() as u64;
        let has_more = if self.suits_annealing(length) {
            anneal::improve(&mut router.moves, self.ends, self.rules.pegs(), work, self.budget)
                .map(|()| work < *anneal::useful_work(start.len(), length).end())
        } else {
            router.improve(work)
        };
        // A run that was stopped has still left a solution.
        self.offer_routed(router, method)?;
        has_more
    }

    /// Parking counts moves, so under costs its solution is priced move by move, if that is possible.
    fn offer_parked(&mut self, plan: Plan) {
        let length = plan.length();
        let cost = if self.rules.has_unit_costs() {
            length.clone()
        } else if length <= BigUint::from(MOST_MOVES) {
            let costs = Moves::new(&plan).filter_map(|step| self.rules.cost(step.from, step.to));
            costs.map(u128::from).sum::<u128>().into()
        } else {
            return;
        };
        let candidate = Candidate::of_length(&length, Count(cost), plan, Method::Parking);
        self.unshortened = candidate
            .listable_length
            .filter(|&length| !self.is_loose(length))
            .map(|_| candidate.clone());
        candidate.offer_to(&mut self.best);
    }

    fn offer_routed(&mut self, router: Router<'_>, method: Method) -> Result<(), Stop> {
        let mut lease = self.budget.lease();
        lease.grow(Plan::bytes_for(router.moves.len()))?;
        let (cost, plan) = (Count(router.cost().into()), router.moves.iter().copied().collect());
        Candidate::new(cost, plan, method).offer_to(&mut self.best);
        Ok(())
    }
}
