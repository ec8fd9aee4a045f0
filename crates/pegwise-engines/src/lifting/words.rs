//! Words that the larger disks might make: the gates that they cross, in order.
//!
//! The small disks see nothing else of the larger ones. A word begins by following a known solution
//! for a few gates, or not at all, and goes on at random. So most ports are chosen for solutions
//! that are like the best so far, and some for quite different ones.

use fastrand::Rng;

use super::guide::{Link, Name, name};
use super::level::{ENDS, GOAL, Level, START};
use super::routes::Routes;

/// The share of words that begin along the guide, and the share of those that join it midway.
const GUIDED: f32 = 0.75;
const FROM_MIDWAY: f32 = 0.4;
/// The share of the other words that begin at the start or the goal, and not at a tower.
const FROM_AN_END: f32 = 0.8;
const MOST_GUIDED_GATES: usize = 15;
const MOST_RUNS: usize = 4;
const MOST_RUNS_AFTER_GUIDE: usize = 3;
/// A longer run is cut to about this many gates, and those in its middle count for the rest.
const SPELLED_RUN: usize = 6;
/// The gates at either end of a run, which always count once.
const RUN_EDGE: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub gate: usize,
    /// How many times the way from this gate to the next counts.
    pub weight: f32,
}

#[derive(Default)]
pub struct Word {
    /// The point that the small disks set out from.
    pub origin: usize,
    /// Whether time runs backward along it, as from the goal.
    pub is_backward: bool,
    pub letters: Vec<Letter>,
    /// How many of the first letters follow the guide.
    pub guided: usize,
}

/// A point on the guide's solution.
struct Waypoint {
    name: Name,
    /// Its place in the level, unless a port below it was dropped.
    point: Option<usize>,
    /// The waypoints after it, and those before it, each with its odds.
    neighbours: [Vec<(usize, f32)>; 2],
}

pub(super) struct Sampler<'a> {
    routes: &'a Routes,
    waypoints: Vec<Waypoint>,
    /// The waypoints of the start and the goal, if there is a guide.
    ends: Option<[usize; 2]>,
    /// The points where a word may begin or end: the ends, and a tower on each peg.
    pub anchors: Vec<usize>,
    /// The base-2 logarithm of the longest run.
    run_scale: f32,
    pub random: &'a mut Rng,
}

impl<'a> Sampler<'a> {
    pub fn new(
        level: &Level<f32>,
        larger_disks: usize,
        links: &[Link],
        routes: &'a Routes,
        random: &'a mut Rng,
    ) -> Self {
        let mut names: Vec<Name> = links.iter().flat_map(|link| link.ends).collect();
        names.sort_unstable();
        names.dedup();
        let place_of = |name: Name| names.binary_search(&name).ok();
        let waypoint = |&name| Waypoint { name, point: None, neighbours: Default::default() };
        let mut waypoints: Vec<_> = names.iter().map(waypoint).collect();
        for (place, point) in level.points.iter().enumerate() {
            if let Some(waypoint) = place_of(name(point)) {
                waypoints[waypoint].point = Some(place);
            }
        }
        for link in links {
            if let [Some(from), Some(to)] = link.ends.map(place_of) {
                // The root keeps a walk from spending all its steps in a link that repeats often.
                waypoints[from].neighbours[0].push((to, link.times.sqrt()));
                waypoints[to].neighbours[1].push((from, link.times.sqrt()));
            }
        }
        let [start, goal] = [START, GOAL].map(|end| place_of(name(&level.points[end])));
        let tower_on = |peg| {
            level.points.iter().position(|point| point.is_tower() && point.peg.index() == peg)
        };
        let anchors = (0..ENDS).chain((0..routes.gates.pegs).filter_map(tower_on)).collect();
        // Frame–Stewart moves about √(2k) disks on three pegs while k smaller ones are parked.
        let run_scale = (larger_disks as f32).min((2.0 * level.disks as f32).sqrt() + 0.5);
        Self {
            routes,
            waypoints,
            ends: start.zip(goal).map(Into::into),
            anchors,
            run_scale,
            random,
        }
    }

    /// The points of the level that the guide passes through.
    pub fn guide_points(&self) -> impl Iterator<Item = usize> {
        self.waypoints.iter().filter_map(|waypoint| waypoint.point)
    }

    /// A number below `bound`, which does not depend on the machine's word size.
    pub fn below(&mut self, bound: usize) -> usize {
        self.random.u32(..bound as u32) as usize
    }

    /// Replaces `word` with a new one of at least one letter.
    pub fn draw(&mut self, word: &mut Word) {
        word.letters.clear();
        word.is_backward = self.random.bool();
        word.origin = if word.is_backward { GOAL } else { START };
        let mut most_runs = MOST_RUNS;
        if let Some(ends) = self.ends.filter(|_| self.random.f32() < GUIDED) {
            self.follow_guide(ends[word.origin], word);
            most_runs = MOST_RUNS_AFTER_GUIDE;
        } else if self.random.f32() >= FROM_AN_END {
            let tower = ENDS + self.below(self.anchors.len() - ENDS);
            word.origin = self.anchors[tower];
        }
        word.guided = word.letters.len();
        for _ in 0..=self.below(most_runs) {
            self.add_run(&mut word.letters);
        }
    }

    fn follow_guide(&mut self, mut at: usize, word: &mut Word) {
        if self.random.f32() < FROM_MIDWAY {
            let midway = self.below(self.waypoints.len());
            if let Some(port @ ENDS..) = self.waypoints[midway].point {
                (at, word.origin) = (midway, port);
            }
        }
        for _ in 0..self.below(MOST_GUIDED_GATES + 1) {
            let options = &self.waypoints[at].neighbours[usize::from(word.is_backward)];
            let mut lot = self.random.f32() * options.iter().map(|(_, odds)| odds).sum::<f32>();
            let drawn = options.iter().find(|(_, odds)| {
                lot -= odds;
                lot <= 0.0
            });
            let Some(&(next, _)) = drawn else { break };
            let (Some(gate), _) = self.waypoints[next].name else { break };
            word.letters.push(Letter { gate, weight: 1.0 });
            at = next;
        }
    }

    /// Adds a run round three pegs, as when a tower moves without the others. Most are short.
    fn add_run(&mut self, letters: &mut Vec<Letter>) {
        let share = self.random.f32();
        let length = (self.run_scale * share * share * share).exp2() as usize + self.below(2);
        let spelled = length.min(SPELLED_RUN + self.below(3));
        for place in 0..spelled {
            let round = match letters[..] {
                [.., before, last] if place > 0 => self.third_gate(before.gate, last.gate),
                _ => None,
            };
            let gate = round.unwrap_or_else(|| self.any_gate_after(letters));
            let weight = if place >= RUN_EDGE && place + RUN_EDGE < spelled {
                (length - 2 * RUN_EDGE) as f32 / (spelled - 2 * RUN_EDGE) as f32
            } else {
                1.0
            };
            letters.push(Letter { gate, weight });
        }
    }

    /// The gate that closes the triangle of two gates with a peg in common. If the rules forbid it,
    /// the run goes back to the first.
    fn third_gate(&self, before: usize, last: usize) -> Option<usize> {
        let ([a, b], [c, d]) = (self.routes.gates.movers[before], self.routes.gates.movers[last]);
        let (one, other) = [(a == c, b, d), (a == d, b, c), (b == c, a, d), (b == d, a, c)]
            .into_iter()
            .find_map(|(is_shared, one, other)| is_shared.then_some((one, other)))?;
        Some(self.routes.gates.between(one, other).unwrap_or(before))
    }

    /// A random gate, but seldom one that only takes back a recent move.
    fn any_gate_after(&mut self, letters: &[Letter]) -> usize {
        const TRIES: usize = 4;
        let mut gate = 0;
        for _ in 0..TRIES {
            gate = self.below(self.routes.gates.count());
            let takes_back = match *letters {
                [.., last] if last.gate == gate => true,
                [.., before, last] if before.gate == gate => {
                    self.third_gate(gate, last.gate).is_none()
                }
                _ => false,
            };
            if !takes_back {
                break;
            }
        }
        gate
    }
}
