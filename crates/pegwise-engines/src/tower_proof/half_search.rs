//! Breadth-first search from the tower for a counterexample to a [`Claim`], a layer at a time.
//!
//! Between layers its whole state is the depth, the open layer and the closed list. A layer is made
//! in three passes, each of which reads any shard and writes only its own: list the moves, merge and
//! prune the positions that they reach, and close the survivors.

use pegwise_model::{Move, Peg};
use pegwise_search::{Budget, Effort, Lease, Stop};

use super::closed::{Closed, SHARDS, shard_of};
use super::pruning::{Claim, PerDisk, Savings};
use super::stacks::{Key, MOST_DISKS, Stacks};

/// A smaller layer is not worth waking other threads for.
const FEWEST_SHARED: usize = 1024;
/// How many positions are handled between looks at the budget.
const POSITIONS_PER_CHECK: usize = 1 << 12;

/// A position of the open layer.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub key: Key,
    /// The disks that end some route to it. Moving one of them again would be a detour.
    pub just_moved: u32,
    /// Each disk's moves on one route to it.
    pub moves: PerDisk,
    pub savings: Savings,
}

/// A move out of the open layer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    key: Key,
    parent_shard: u8,
    parent: u32,
    disk: u8,
}

/// A list, and the claim on its memory.
struct Leased<T> {
    items: Vec<T>,
    lease: Lease,
}

impl<T> Leased<T> {
    fn new(budget: &Budget) -> Self {
        Self { items: Vec::new(), lease: budget.lease() }
    }

    #[inline]
    fn push(&mut self, item: T) -> Result<(), Stop> {
        self.lease.push(&mut self.items, item)
    }
}

pub(super) struct HalfSearch<'a> {
    claim: &'a Claim<'a>,
    budget: &'a Budget,
    pub depth: u16,
    /// The positions at `depth`, by shard.
    open: Vec<Leased<Node>>,
    pub closed: Closed,
}

impl<'a> HalfSearch<'a> {
    pub fn new(claim: &'a Claim<'a>, budget: &'a Budget) -> Result<Self, Stop> {
        let (mut search, savings) = (Self::empty(claim, budget), Savings::default());
        search.add_open(Node {
            key: Key::TOWER,
            just_moved: 0,
            moves: [0; MOST_DISKS],
            savings,
        })?;
        search.close_layer()?;
        Ok(search)
    }

    /// One with no positions, not even the tower.
    pub fn empty(claim: &'a Claim<'a>, budget: &'a Budget) -> Self {
        let open = (0..SHARDS).map(|_| Leased::new(budget)).collect();
        Self { claim, budget, depth: 0, open, closed: Closed::new(budget) }
    }

    pub fn add_open(&mut self, node: Node) -> Result<(), Stop> {
        self.open[shard_of(node.key)].push(node)
    }

    /// The open layer.
    pub fn layer(&self) -> impl Iterator<Item = &Node> {
        self.open.iter().flat_map(|nodes| &nodes.items)
    }

    /// Whether every route has been pruned, which proves the claim.
    pub fn is_exhausted(&self) -> bool {
        self.width() == 0
    }

    /// The moves to a position of the open layer that refutes the claim, and its number of disks.
    pub fn counterexample(&self) -> Option<(Vec<Move>, usize)> {
        let mut layer = self.layer().map(|node| node.key.stacks());
        let middle = layer.find(|stacks| self.claim.is_refuted_by(stacks, self.depth))?;
        Some((self.route_to(middle), middle.moved()))
    }

    /// Replaces the open layer with the next. If it fails, the search cannot go on.
    pub fn advance(&mut self, effort: &mut Effort) -> Result<(), Stop> {
        let arrivals = self.for_each_shard(|shard| self.expand(shard))?;
        effort.expanded += self.width() as u64;
        effort.generated +=
            arrivals.iter().flatten().map(|list| list.items.len() as u64).sum::<u64>();
        let next = self.for_each_shard(|shard| self.select(shard, &arrivals))?;
        let listed: usize = arrivals.iter().map(|lists| bytes(lists)).sum();
        let held = self.closed.bytes() + bytes(&self.open) + listed + bytes(&next);
        effort.memory = effort.memory.max(held);
        drop(arrivals);
        (self.open, self.depth) = (next, self.depth + 1);
        self.close_layer()
    }

    pub fn width(&self) -> usize {
        self.open.iter().map(|nodes| nodes.items.len()).sum()
    }

    fn for_each_shard<T: Send>(
        &self,
        work: impl Fn(usize) -> Result<T, Stop> + Sync,
    ) -> Result<Vec<T>, Stop> {
        let mut results: Vec<_> = (0..SHARDS).map(|shard| (shard, Err(Stop::Cancelled))).collect();
        share(self.budget, self.width(), &mut results, |(shard, result)| *result = work(*shard));
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// The moves out of one shard, by the shard that they lead to.
    fn expand(&self, shard: usize) -> Result<Vec<Leased<Arrival>>, Stop> {
        let mut arrivals: Vec<_> = (0..SHARDS).map(|_| Leased::new(self.budget)).collect();
        for (index, node) in self.open[shard].items.iter().enumerate() {
            if (index + 1) % POSITIONS_PER_CHECK == 0 {
                self.budget.check()?;
            }
            let (stacks, pegs) = (node.key.stacks(), self.claim.pegs);
            let moved = stacks.moved();
            if moved == MOST_DISKS && self.claim.most() > MOST_DISKS {
                // The next disk has no bit. No search that fits in memory gets this far.
                return Err(Stop::OutOfMemory);
            }
            // The pegs are in order, and of the empty ones the first stands for all.
            let in_use = (1..pegs).find(|&peg| stacks.0[peg] == 0).map_or(pegs, |empty| empty + 1);
            for from in 0..in_use {
                let disk = stacks.top(from);
                if disk >= self.claim.most().min(MOST_DISKS) || node.just_moved >> disk & 1 == 1 {
                    continue;
                }
                // The largest disk that has moved never goes back to the first peg.
                let targets = usize::from(disk + 1 == moved)..in_use;
                for to in targets.filter(|&to| stacks.top(to) > disk) {
                    let key = stacks.after(from, to).key();
                    let (parent_shard, parent, disk) = (shard as u8, index as u32, disk as u8);
                    arrivals[shard_of(key)].push(Arrival { key, parent_shard, parent, disk })?;
                }
            }
        }
        Ok(arrivals)
    }

    /// The next layer's positions in one shard.
    fn select(
        &self,
        shard: usize,
        arrivals: &[Vec<Leased<Arrival>>],
    ) -> Result<Leased<Node>, Stop> {
        let (mut own, mut next) = (Leased::new(self.budget), Leased::new(self.budget));
        for &arrival in arrivals.iter().flat_map(|lists| &lists[shard].items) {
            own.push(arrival)?;
        }
        own.items.sort_unstable();
        for (index, routes) in own.items.chunk_by(|one, other| one.key == other.key).enumerate() {
            if (index + 1) % POSITIONS_PER_CHECK == 0 {
                self.budget.check()?;
            }
            if let Some(node) = self.merge(routes) {
                next.push(node)?;
            }
        }
        Ok(next)
    }

    /// The node that these routes reach, unless it is closed or pruned. If it is on a shortest
    /// counterexample then so is each of them, so one that breaks a rule prunes it.
    #[inline]
    fn merge(&self, routes: &[Arrival]) -> Option<Node> {
        let (key, none) = (routes[0].key, [0; MOST_DISKS]);
        if self.closed.depth(key).is_some() {
            return None;
        }
        let (stacks, mut node) =
            (key.stacks(), Node { key, just_moved: 0, moves: none, savings: Savings::default() });
        for &Arrival { parent_shard, parent, disk, .. } in routes {
            let Node { mut moves, savings, .. } =
                self.open[usize::from(parent_shard)].items[parent as usize];
            moves[usize::from(disk)] += 1;
            if moves != node.moves && !self.claim.allows_route(&stacks, &moves) {
                return None;
            }
            node.just_moved |= 1 << disk;
            // The route whose smallest disks moved most is the likeliest to break a rule later.
            node.moves = node.moves.max(moves);
            node.savings.inherit(savings, disk.into());
        }
        // The look-ups cost the most, so what is inherited is judged first.
        if !self.claim.allows_savings(&stacks, &node.savings) {
            return None;
        }
        self.claim.raise_savings(key, self.depth + 1, &mut node.savings, &self.closed);
        self.claim.allows_savings(&stacks, &node.savings).then_some(node)
    }

    fn close_layer(&mut self) -> Result<(), Stop> {
        let (width, depth) = (self.width(), self.depth);
        let pairs = self.closed.shards.iter_mut().zip(&self.open);
        let mut shards: Vec<_> = pairs.map(|(table, nodes)| (table, nodes, Ok(()))).collect();
        share(self.budget, width, &mut shards, |(table, nodes, result)| {
            *result = nodes
                .items
                .iter()
                .try_for_each(|node| table.insert(node.key, depth, node.savings.excess));
        });
        shards.into_iter().try_for_each(|(_, _, result)| result)
    }

    /// Walks back from a position of the open layer, through the closed list.
    fn route_to(&self, mut stacks: Stacks) -> Vec<Move> {
        let pegs = self.claim.pegs;
        let step_back = |depth: u16| {
            let mut pairs = (0..pegs).flat_map(|to| (0..pegs).map(move |from| (from, to)));
            let is_nearer = |&(from, to): &(usize, usize)| {
                stacks.top(to) < stacks.top(from)
                    && self.closed.depth(stacks.after(to, from).key()) == Some(depth)
            };
            let (from, to) = pairs.find(is_nearer).expect("it was reached from the layer before");
            stacks = stacks.after(to, from);
            Move::of(stacks.top(from), Peg(from as u8), Peg(to as u8))
        };
        let mut route: Vec<Move> = (0..self.depth).rev().map(step_back).collect();
        route.reverse();
        route
    }
}

fn bytes<T>(lists: &[Leased<T>]) -> usize {
    lists.iter().map(|list| list.lease.peak()).sum()
}

/// Runs `work` on every shard, with threads if a layer of this width repays them.
fn share<T: Send>(budget: &Budget, width: usize, shards: &mut [T], work: impl Fn(&mut T) + Sync) {
    match width {
        ..FEWEST_SHARED => shards.iter_mut().for_each(work),
        _ => budget.for_each(shards, work),
    }
}
