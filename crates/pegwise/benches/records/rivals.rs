//! The plain searches that the fast ones are measured against, on packed positions.

/// The sizes of the layers round a four-peg tower: a queue for each layer, and a bit for each position.
pub fn layers(disks: usize) -> Vec<u64> {
    let mut seen = vec![0u64; (1usize << (2 * disks)).div_ceil(64)];
    seen[0] = 1;
    let (mut layers, mut layer, mut next) = (Vec::new(), vec![0u32], Vec::new());
    while !layer.is_empty() {
        layers.push(layer.len() as u64);
        for position in layer.drain(..) {
            moves::<2>(position.into(), disks, 4, |to| {
                let (word, bit) = (&mut seen[to as usize / 64], 1 << (to % 64));
                if *word & bit == 0 {
                    *word |= bit;
                    next.push(to as u32);
                }
            });
        }
        std::mem::swap(&mut layer, &mut next);
    }
    layers
}

/// The length of the path that the `pathfinding` crate finds from both ends, on up to six pegs. The moves
/// between two pegs are allowed both ways if they `are_joined`.
pub fn distance(
    start: &[u8],
    goal: &[u8],
    pegs: usize,
    are_joined: impl Fn(u64, u64) -> bool,
) -> usize {
    let pack = |end: &[u8]| end.iter().rev().fold(0, |all, &peg| all << 3 | u64::from(peg));
    let neighbours = |&position: &u64| {
        let (mut all, mut count) = ([0; 16], 0);
        moves::<3>(position, start.len(), pegs, |to| {
            let shift = (position ^ to).trailing_zeros() / 3 * 3;
            all[count] = to;
            count += usize::from(are_joined(position >> shift & 7, to >> shift & 7));
        });
        all.into_iter().take(count)
    };
    let path =
        pathfinding::prelude::bfs_bidirectional(&pack(start), &pack(goal), neighbours, neighbours);
    path.expect("every position can be reached").len() - 1
}

/// Finds the top disks by bit operations, smallest first, with `BITS` bits for each disk.
#[inline]
fn moves<const BITS: usize>(position: u64, disks: usize, pegs: usize, mut visit: impl FnMut(u64)) {
    let field: u64 = (1 << BITS) - 1;
    let all = ((1u64 << (BITS * disks)) - 1) / field;
    let (mut unseen, mut open) = (all, (1u32 << pegs) - 1);
    while unseen != 0 && open.count_ones() > 1 {
        let shift = unseen.trailing_zeros();
        let from = position >> shift & field;
        let differences = position ^ (all * from);
        unseen &= (0..BITS).fold(0, |any, bit| any | differences >> bit);
        open &= !(1 << from);
        let mut targets = open;
        while targets != 0 {
            visit(position ^ (from ^ u64::from(targets.trailing_zeros())) << shift);
            targets &= targets - 1;
        }
    }
}
