//! The distances between all positions, by searching from 256 sources at once.
//!
//! Each position holds a bit for each source, so one pass over its moves serves all the searches
//! that reach it at the same distance. Sources of neighbouring ranks differ only in their small
//! disks, so they are a few moves apart, and a position is expanded about ten times for all 256.

use std::array;
use std::collections::BTreeMap;

use pegwise_search::{Budget, Cost, Lease, Stop};

use super::orbits::{self, Orbit};
use super::{Graph, Metrics};

const WORDS: usize = 4;
/// A set of the sources.
type Sources = [u64; WORDS];
const NONE: Sources = [0; WORDS];
/// What an entry of the queue takes, beside its list.
const BYTES_PER_DISTANCE: usize = 64;

/// The moves from position `rank` are `moves[first[rank]..first[rank + 1]]`.
struct Adjacency {
    first: Vec<u32>,
    /// Where each leads, and its cost.
    moves: Vec<(u32, u32)>,
}

/// What a group of searches found.
struct Findings {
    /// The eccentricities of the sources that reach every position.
    eccentricities: Vec<Cost>,
    /// The sum of the distances from one source of each orbit.
    total: u128,
}

pub(super) fn measure(graph: &Graph, budget: &Budget) -> Result<Metrics, Stop> {
    let mut lease = budget.lease();
    lease.grow(8 * graph.moves + 32 * graph.order)?;
    let mut adjacency = Adjacency { first: vec![0], moves: Vec::with_capacity(graph.moves) };
    for rank in 0..graph.order {
        budget.check()?;
        let moves = graph.moves_from(rank).map(|edge| (edge.to as u32, edge.cost as u32));
        adjacency.moves.extend(moves);
        adjacency.first.push(adjacency.moves.len() as u32);
    }
    // Orbits of one size search together, so that counting their bits weighs them all alike.
    let mut orbits = orbits::all(graph);
    orbits.sort_by_key(|orbit| orbit.size);
    let groups = orbits.chunk_by(|a, b| a.size == b.size).flat_map(|it| it.chunks(64 * WORDS));
    let mut groups = Vec::from_iter(groups.map(|group| (group, Err(Stop::OutOfMemory))));
    budget.for_each(&mut groups, |(group, found)| *found = search(&adjacency, group, budget));

    let (mut eccentricities, mut total) = (Vec::new(), 0);
    for (group, found) in groups {
        // Another thread may have held the memory.
        let found = found.or_else(|_| search(&adjacency, group, budget))?;
        eccentricities.extend(found.eccentricities);
        total += found.total * u128::from(group[0].size);
    }
    let total_distance = (eccentricities.len() == orbits.len()).then_some(total);
    Ok(Metrics {
        diameter: total_distance.and(eccentricities.iter().copied().max()),
        radius: eccentricities.iter().copied().min(),
        total_distance,
        mean_distance: total_distance.map(|total| total as f64 / (graph.order as f64).powi(2)),
    })
}

/// Who has been at a position, and who is there at the next distance. It fills a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Visitors {
    seen: Sources,
    arriving: Sources,
}

struct Frontier {
    visitors: Vec<Visitors>,
    /// The positions at which some are arriving.
    ranks: Vec<u32>,
}

impl Frontier {
    #[inline]
    fn arrive(&mut self, rank: u32, sources: Sources) {
        let Visitors { seen, arriving } = &mut self.visitors[rank as usize];
        let fresh: Sources = array::from_fn(|word| sources[word] & !seen[word]);
        if !is_empty(fresh) {
            if is_empty(*arriving) {
                self.ranks.push(rank);
            }
            (*seen, *arriving) = (union(*seen, fresh), union(*arriving, fresh));
        }
    }
}

fn union(one: Sources, other: Sources) -> Sources {
    array::from_fn(|word| one[word] | other[word])
}

fn is_empty(sources: Sources) -> bool {
    sources.iter().fold(0, |any, word| any | word) == 0
}

fn has(sources: Sources, source: usize) -> bool {
    sources[source / 64] >> (source % 64) & 1 == 1
}

/// Dijkstra's algorithm, in which a move that costs 1 skips the queue.
fn search(adjacency: &Adjacency, group: &[Orbit], budget: &Budget) -> Result<Findings, Stop> {
    budget.check()?;
    let (order, mut lease) = (adjacency.first.len() - 1, budget.lease());
    lease.grow(order * (size_of::<Visitors>() + 2 * size_of::<(u32, Sources)>()))?;
    let visitors = vec![Visitors { seen: NONE, arriving: NONE }; order];
    let mut frontier = Frontier { visitors, ranks: Vec::new() };
    for (source, orbit) in group.iter().enumerate() {
        let alone = array::from_fn(|word| u64::from(word == source / 64) << (source % 64));
        frontier.arrive(orbit.rank, alone);
    }
    let (mut queue, mut layer) = (Queue { by_distance: BTreeMap::new(), lease }, Vec::new());
    let (mut farthest, mut total, mut distance) = (vec![0; group.len()], 0, 0);
    loop {
        budget.check()?;
        let Frontier { visitors, ranks } = &mut frontier;
        let leave = |rank: u32| (rank, std::mem::take(&mut visitors[rank as usize].arriving));
        layer.extend(ranks.drain(..).map(leave));
        let (mut active, mut visits) = (NONE, 0);
        for (rank, sources) in layer.drain(..) {
            active = union(active, sources);
            visits += u64::from(sources.iter().map(|word| word.count_ones()).sum::<u32>());
            let [first, end] = [0, 1].map(|next| adjacency.first[rank as usize + next] as usize);
            for &(to, cost) in &adjacency.moves[first..end] {
                let seen = frontier.visitors[to as usize].seen;
                if cost == 1 {
                    frontier.arrive(to, sources);
                } else if union(seen, sources) != seen {
                    queue.push(distance + Cost::from(cost), (to, sources))?;
                }
            }
        }
        total += u128::from(distance) * u128::from(visits);
        (0..group.len()).filter(|&it| has(active, it)).for_each(|it| farthest[it] = distance);
        distance = match (frontier.ranks.is_empty(), queue.by_distance.keys().next()) {
            (false, _) => distance + 1,
            (true, Some(&next)) => next,
            (true, None) => break,
        };
        queue.take(distance).into_iter().for_each(|(to, sources)| frontier.arrive(to, sources));
    }
    let missing = frontier.visitors.iter().fold(NONE, |all, it| union(all, it.seen.map(|w| !w)));
    let complete = (0..group.len()).filter(|&source| !has(missing, source));
    Ok(Findings { eccentricities: complete.map(|source| farthest[source]).collect(), total })
}

/// The arrivals that are further off than the next distance.
struct Queue {
    by_distance: BTreeMap<Cost, Vec<(u32, Sources)>>,
    lease: Lease,
}

impl Queue {
    fn push(&mut self, distance: Cost, arrival: (u32, Sources)) -> Result<(), Stop> {
        let list = self.by_distance.entry(distance).or_default();
        if list.is_empty() {
            self.lease.grow(BYTES_PER_DISTANCE)?;
        }
        self.lease.push(list, arrival)
    }

    fn take(&mut self, distance: Cost) -> Vec<(u32, Sources)> {
        let Some(list) = self.by_distance.remove(&distance) else { return Vec::new() };
        self.lease.shrink(BYTES_PER_DISTANCE + list.capacity() * size_of::<(u32, Sources)>());
        list
    }
}
