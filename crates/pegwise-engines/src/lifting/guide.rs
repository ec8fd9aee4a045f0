//! What a known solution does at each level: the ports that it passes, and which follows which.

use foldhash::HashMap;
use pegwise_model::{Move, Peg};

use super::level::{Fingerprint, Point};
use super::routes::Routes;

/// Names a point in every pass: its gate, or none for an end, and its position.
pub(super) type Name = (Option<usize>, Fingerprint);

pub(super) fn name(point: &Point) -> Name {
    (point.gate, point.fingerprint)
}

/// The small disks go between these points this many times.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub ends: [Name; 2],
    pub times: f32,
}

/// The links of each level, by its number of disks. The default knows of no solution.
#[derive(Default)]
pub(crate) struct Guide(pub Vec<Vec<Link>>);

impl Guide {
    pub fn links(&self, disks: usize) -> &[Link] {
        self.0.get(disks).map_or(&[], Vec::as_slice)
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(|links| size_of_val(&links[..])).sum()
    }

    /// `moves` must be legal from `start`. It takes time in proportion to moves times disks.
    pub fn of_moves(start: &[Peg], moves: &[Move], routes: &Routes) -> Self {
        // The disks below the level in hand: their position at each larger disk's move, and at the end.
        let mut stops: Vec<(Move, Fingerprint)> =
            moves.iter().map(|&played| (played, Fingerprint::default())).collect();
        let [mut first, mut last] = [Fingerprint::default(); 2];
        let mut levels = vec![Vec::new()];
        for (disk, mut peg) in start.iter().copied().enumerate() {
            first = first.with(peg);
            stops.retain_mut(|(played, position)| {
                if played.disk.index() == disk {
                    peg = played.to;
                }
                *position = position.with(peg);
                played.disk.index() != disk
            });
            last = last.with(peg);
            let ports = stops.iter().map(|(m, at)| (routes.gates.between(m.from, m.to), *at));
            let (mut times, mut from) = (HashMap::default(), (None, first));
            for to in ports.chain([(None, last)]) {
                *times.entry([std::mem::replace(&mut from, to), to]).or_insert(0.0) += 1.0;
            }
            let mut links: Vec<_> =
                times.into_iter().map(|(ends, times)| Link { ends, times }).collect();
            links.sort_unstable_by_key(|link| link.ends);
            levels.push(links);
        }
        Self(levels)
    }
}
