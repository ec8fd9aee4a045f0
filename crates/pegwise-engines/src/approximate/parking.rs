//! Frame–Stewart's recursion, widened to any start and goal.
//!
//! Park the smallest disks on one peg, solve for the rest without that peg, and unpark. From a
//! scattered position, larger disks lie on the parking peg, where they would be buried. So the one
//! operation here is a *clearing*: gather the smallest disks on a peg, and clear that peg of the next
//! ones. A clearing parks disks too, so it consists of two smaller clearings and a tower's transfer.
//!
//! Which peg to park on, and how many disks, is a *choice*. A script gives the first choices, in
//! the order that they arise, and a rule of thumb makes the rest. Every script gives a solution.

use pegwise_model::{Peg, PegSet, tower_peg};
use pegwise_search::{Budget, Stop};

use super::recorder::Recorder;
use super::towers::Towers;
use crate::plan::Plan;

/// Each choice is a number, and 0 is the rule of thumb's.
pub(super) type Script = Vec<u8>;

/// How many disks more or fewer than by the rule of thumb may be parked.
const NUDGES: [isize; 7] = [0, -1, 1, -2, 2, -3, 3];
/// How many of the best-looking pegs may be parked on.
const PEGS_TRIED: usize = 3;
/// A disk that is only in the way counts as this many disks over the number of pegs.
const WEIGHTS_IN_THE_WAY: [f32; 3] = [2.5, 3.0, 2.0];
/// Where the two ends join, this part of Frame–Stewart's number of disks is left unparked. Each
/// such disk may have to be dug out at both ends.
const PARTS_UNPARKED: [f32; 4] = [0.8, 1.0, 0.9, 0.65];
/// What counts against a parking peg: each disk to dig out, and each level of the deepest. What counts
/// for it: each disk in the way that it would hide, and the largest parked disk being there already.
const FOR_DIGGING: i32 = 32;
const FOR_DEPTH: i32 = 8;
const FOR_HIDING: i32 = -32;
const FOR_STAYING: i32 = 64;
/// What a choice costs, and each disk that it looks at, in steps of work.
const WORK_PER_CHOICE: u64 = 100;
const WORK_PER_DISK: u64 = 4;

/// A puzzle under the classic rules, on four or more pegs.
pub(super) struct Parking<'a> {
    ends: [&'a [Peg]; 2],
    pegs: usize,
    towers: Towers,
}

/// What a script leads to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trial {
    pub length: f64,
    pub work: u64,
    /// How many choices were met.
    pub choices: usize,
    /// How many ways the first choice after the script could go.
    pub next_options: usize,
}

impl<'a> Parking<'a> {
    pub fn new(start: &'a [Peg], goal: &'a [Peg], pegs: usize) -> Self {
        Self { ends: [start, goal], pegs, towers: Towers::new(start.len(), pegs) }
    }

    pub(super) fn disks(&self) -> usize {
        self.ends[0].len()
    }

    pub(super) fn try_out(&self, script: &[u8]) -> Trial {
        self.run(script, None)
    }

    /// It may run some seconds past the time limit.
    pub fn plan(&self, script: &[u8], budget: &Budget) -> Result<Plan, Stop> {
        let mut recorder = Recorder::new(self.disks(), budget);
        self.run(script, Some(&mut recorder));
        recorder.into_plan()
    }

    fn run(&self, script: &[u8], recorder: Option<&mut Recorder<'_>>) -> Trial {
        let (towers, trial) = (&self.towers, Trial::default());
        let (end, in_the_way, unparked, spare) = Default::default();
        let mut run = Run { towers, script, recorder, trial, end, in_the_way, unparked, spare };
        let (style, weights) =
            (run.choose(WEIGHTS_IN_THE_WAY.len() * PARTS_UNPARKED.len()), WEIGHTS_IN_THE_WAY.len());
        (run.in_the_way, run.unparked) =
            (WEIGHTS_IN_THE_WAY[style % weights], PARTS_UNPARKED[style / weights]);
        let [mut start, mut goal] = self.ends.map(<[Peg]>::to_vec);
        run.join(&mut start, &mut goal, PegSet::first_pegs(self.pegs));
        run.trial
    }
}

struct Run<'a, 'b> {
    towers: &'a Towers,
    script: &'a [u8],
    recorder: Option<&'a mut Recorder<'b>>,
    trial: Trial,
    /// 0 while working forward from the start, 1 while working backward from the goal.
    end: usize,
    in_the_way: f32,
    unparked: f32,
    /// Lists to use again.
    spare: Vec<Vec<Peg>>,
}

impl Run<'_, '_> {
    /// Moves both ends until they are the same. All their disks are on `pegs`.
    fn join(&mut self, start: &mut [Peg], goal: &mut [Peg], pegs: PegSet) {
        let Some(largest) = start.iter().zip(&*goal).rposition(|(from, to)| from != to) else {
            return;
        };
        let (from, to) = (start[largest], goal[largest]);
        // If every parking peg hides a very large disk, it is better to move the largest on its own.
        if largest > 1
            && pegs.len() > 3
            && let way @ 1.. = self.choose(3)
        {
            self.end = way - 1;
            let (position, target) =
                if self.end == 0 { (&mut *start, to) } else { (&mut *goal, from) };
            self.carry(&mut position[..=largest], target, pegs);
            if !self.is_stopped() {
                self.join(start, goal, pegs);
            }
            return;
        }
        let mut ends = [&mut start[..largest], &mut goal[..largest]];
        let spares = pegs.without(from).without(to);
        if largest == 0 {
            self.end = 0;
            return self.step(0, from, to);
        }
        let (parking, parked) = match spares.len() {
            1 => (spares.first().expect("it has one"), largest),
            _ => {
                let unparked = largest + 1 - self.towers.parked(largest + 1, pegs.len());
                let usual = largest + 1 - (unparked as f32 * self.unparked).round() as usize;
                self.choose_parking([&*ends[0], &*ends[1]], largest, usual, largest, spares)
            }
        };
        // Disks that lie on the parking peg at both ends may stay, if no larger one has to leave.
        let differs = |&disk: &usize| (ends[0][disk] == parking) != (ends[1][disk] == parking);
        let cleared = (parked..largest).rfind(differs).map_or(parked, |disk| disk + 1);
        for (end, position) in ends.iter_mut().enumerate() {
            self.end = end;
            self.clear(&mut position[..cleared], parked, parking, pegs);
        }
        if self.is_stopped() {
            return;
        }
        let (start, goal) = (&start[..=largest], &goal[..=largest]);
        let mut rest = [self.enter(start, parking), self.uncovered(goal, parking)];
        let [start, goal] = &mut rest;
        self.join(start, goal, pegs.without(parking));
        self.leave(rest);
    }

    /// Gathers the smallest `gathered` disks on `target`, and leaves none of the others there.
    fn clear(&mut self, position: &mut [Peg], mut gathered: usize, target: Peg, pegs: PegSet) {
        let disks = match position[gathered..].iter().rposition(|&peg| peg == target) {
            Some(in_the_way) => gathered + in_the_way + 1,
            None => {
                let misplaced = position[..gathered].iter().rposition(|&peg| peg != target);
                gathered = misplaced.map_or(0, |disk| disk + 1);
                gathered
            }
        };
        let position = &mut position[..disks];
        if disks == 0 || self.is_stopped() {
            return;
        }
        if let Some(from) = tower_peg(position).filter(|_| gathered == disks) {
            return self.transfer(position, from, target, pegs);
        }
        if disks == 1 || pegs.len() == 3 {
            return self.clear_without_parking(position, gathered, target, pegs);
        }
        let usual = self.usual_parked(gathered, disks, pegs.len());
        let (parking, parked) =
            self.choose_parking([position], gathered, usual, disks - 1, pegs.without(target));
        self.clear(&mut position[..gathered.max(parked)], parked, parking, pegs);
        self.without_parked(position, parking, |run, rest| {
            run.clear(rest, gathered.saturating_sub(parked), target, pegs.without(parking));
        });
        self.transfer(&mut position[..gathered.min(parked)], parking, target, pegs);
    }

    /// Brings the largest disk to `target`, and leaves the others wherever that takes them.
    fn carry(&mut self, position: &mut [Peg], target: Peg, pegs: PegSet) {
        let largest = position.len() - 1;
        let spares = pegs.without(position[largest]).without(target);
        if largest == 0 {
            return self.step(0, std::mem::replace(&mut position[0], target), target);
        }
        let (parking, parked) = match spares.len() {
            1 => (spares.first().expect("it has one"), largest),
            _ => {
                let usual = self.towers.parked(largest + 1, pegs.len());
                self.choose_parking([&position[..largest]], 0, usual, largest, spares)
            }
        };
        self.clear(&mut position[..parked], parked, parking, pegs);
        self.without_parked(position, parking, |run, rest| {
            run.carry(rest, target, pegs.without(parking))
        });
    }

    /// Does `work` on the disks that are not on `parking`.
    fn without_parked(
        &mut self,
        position: &mut [Peg],
        parking: Peg,
        work: impl FnOnce(&mut Self, &mut [Peg]),
    ) {
        if self.is_stopped() {
            return;
        }
        let mut rest = self.enter(position, parking);
        work(self, &mut rest);
        let uncovered = position.iter_mut().rev().filter(|peg| **peg != parking);
        rest.iter().rev().zip(uncovered).for_each(|(moved, peg)| *peg = *moved);
        self.leave([rest]);
    }

    /// A clearing on three pegs, or of a lone disk that is in the way.
    fn clear_without_parking(
        &mut self,
        position: &mut [Peg],
        gathered: usize,
        target: Peg,
        pegs: PegSet,
    ) {
        if gathered == position.len() {
            return self.gather_on_three(position, target, pegs);
        }
        let largest = position.len() - 1;
        let mut others = pegs.without(target);
        // It is cheaper for the rest to gather where the next disk already is.
        let next = position[largest.saturating_sub(1)];
        let mut aside = target;
        for _ in 0..=self.choose(others.len().min(NUDGES.len())) {
            aside = others.without(next).first().unwrap_or(next);
            others = others.without(aside);
        }
        let third = pegs.without(target).without(aside).first().expect("there are three or more");
        self.gather_on_three(&mut position[..largest], third, pegs);
        self.step(largest, target, aside);
        position[largest] = aside;
        self.transfer(&mut position[..gathered], third, target, pegs);
    }

    fn gather_on_three(&mut self, position: &mut [Peg], target: Peg, pegs: PegSet) {
        let mut all_three = 0;
        pegs.for_each(|peg| all_three ^= peg.0);
        // From the largest down, note where each disk must first go. The moves run the other way.
        let mut firsts = self.spare.pop().unwrap_or_default();
        let mut wanted = target;
        for &peg in position.iter().rev() {
            firsts.push(wanted);
            if peg != wanted {
                wanted = Peg(all_three ^ peg.0 ^ wanted.0);
            }
        }
        for (disk, (&from, to)) in position.iter().zip(firsts.drain(..).rev()).enumerate() {
            if from != to {
                self.step(disk, from, to);
                self.note_transfer(disk, Peg(all_three ^ from.0 ^ to.0), to, pegs);
            }
        }
        self.trial.work += 2 * WORK_PER_DISK * position.len() as u64;
        self.spare.push(firsts);
        position.fill(target);
    }

    /// Frame–Stewart's split, with the disks that are only in the way counted at a discount.
    fn usual_parked(&self, gathered: usize, disks: usize, pegs: usize) -> usize {
        let weight = (self.in_the_way / pegs as f32).min(1.0);
        let counted = gathered + ((disks - gathered) as f32 * weight).ceil() as usize;
        let parked = self.towers.parked(counted, pegs).max(1);
        parked.min(gathered) + (parked.saturating_sub(gathered) as f32 / weight) as usize
    }

    /// A peg of `pegs`, and how many disks to park there. The first `exposed` disks of each
    /// position must not be left under them.
    fn choose_parking<const N: usize>(
        &mut self,
        positions: [&[Peg]; N],
        exposed: usize,
        usual: usize,
        most: usize,
        mut pegs: PegSet,
    ) -> (Peg, usize) {
        let (ranks, nudges) = (pegs.len().min(PEGS_TRIED), NUDGES.len().min(2 * most + 1));
        let choice = self.choose(ranks * nudges);
        let nudge = NUDGES[choice / ranks] * (1 + usual / 32) as isize;
        let parked = usual.min(most).saturating_add_signed(nudge).clamp(1, most);

        let mut penalties = [0i32; 256];
        for position in positions {
            let mut unseen = pegs;
            for (disk, &peg) in position[..exposed.max(parked)].iter().enumerate().rev() {
                if unseen.contains(peg) {
                    unseen = unseen.without(peg);
                    penalties[peg.index()] += match disk.checked_sub(parked) {
                        Some(depth) => FOR_DEPTH * (depth as i32 + 1),
                        None => -(FOR_STAYING >> (parked - 1 - disk).min(7)),
                    };
                    if unseen.first().is_none() {
                        break;
                    }
                }
            }
            let (to_dig, to_hide) = position[parked..].split_at(exposed.saturating_sub(parked));
            to_dig.iter().for_each(|peg| penalties[peg.index()] += FOR_DIGGING);
            to_hide.iter().for_each(|peg| penalties[peg.index()] += FOR_HIDING);
            self.trial.work += WORK_PER_DISK * (position.len() + pegs.len()) as u64;
        }
        let mut best = (i32::MAX, Peg(0));
        for _ in 0..=choice % ranks {
            best.0 = i32::MAX;
            pegs.for_each(|peg| best = best.min((penalties[peg.index()], peg)));
            pegs = pegs.without(best.1);
        }
        (best.1, parked)
    }

    /// Once it is, clearings leave their positions half done.
    fn is_stopped(&self) -> bool {
        self.recorder.as_ref().is_some_and(|recorder| recorder.stop.is_some())
    }

    fn choose(&mut self, options: usize) -> usize {
        let trial = &mut self.trial;
        if let Some(recorder) = &mut self.recorder {
            recorder.check(trial.work);
        }
        if trial.choices == self.script.len() {
            trial.next_options = options;
        }
        (trial.choices, trial.work) = (trial.choices + 1, trial.work + WORK_PER_CHOICE);
        self.script.get(trial.choices - 1).map_or(0, |&choice| usize::from(choice) % options)
    }

    /// The disks that are not on `parking`, as a position of their own.
    fn uncovered(&mut self, position: &[Peg], parking: Peg) -> Vec<Peg> {
        let mut rest = self.spare.pop().unwrap_or_default();
        rest.extend(position.iter().filter(|&&peg| peg != parking));
        rest
    }

    /// As [`uncovered`](Self::uncovered), and moves are of those disks until [`leave`](Self::leave).
    fn enter(&mut self, position: &[Peg], parking: Peg) -> Vec<Peg> {
        if let Some(recorder) = &mut self.recorder {
            recorder.enter((0..position.len()).filter(|&disk| position[disk] != parking));
        }
        self.uncovered(position, parking)
    }

    fn leave<const N: usize>(&mut self, mut lists: [Vec<Peg>; N]) {
        lists.iter_mut().for_each(Vec::clear);
        self.spare.extend(lists);
        if let Some(recorder) = &mut self.recorder {
            recorder.leave();
        }
    }

    fn step(&mut self, disk: usize, from: Peg, to: Peg) {
        self.trial.length += 1.0;
        if let Some(recorder) = &mut self.recorder {
            recorder.step(self.end, disk, from, to);
        }
    }

    fn transfer(&mut self, tower: &mut [Peg], from: Peg, to: Peg, pegs: PegSet) {
        self.note_transfer(tower.len(), from, to, pegs);
        tower.fill(to);
    }

    fn note_transfer(&mut self, disks: usize, from: Peg, to: Peg, pegs: PegSet) {
        self.trial.length += self.towers.length(disks, pegs.len());
        if let Some(recorder) = self.recorder.as_mut().filter(|_| disks > 0) {
            recorder.transfer(self.end, disks, from, to, pegs);
        }
    }
}
