//! A port that both sides have reached, and so a solution.

use pegwise_search::{Budget, Stop};

use crate::overlay::cluster::Cluster;
use crate::overlay::gate::{GATES, Gate, Packed};
use crate::overlay::kernel::{Block, bytes};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Port {
    pub cell: Packed,
    pub gate: Gate,
    pub port: u16,
}

#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub at: Port,
    /// From one end to the other.
    pub distance: u32,
}

impl Meeting {
    /// The shorter one. Ties are broken by the port, so that the order of finding them does not matter.
    pub fn better(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        first.into_iter().chain(second).min_by_key(|meeting| (meeting.distance, meeting.at))
    }

    /// The best that any process has found.
    pub fn best_among(
        cluster: Cluster<'_>,
        own: Option<Self>,
        budget: &Budget,
    ) -> Result<Option<Self>, Stop> {
        let own = own.map(|Self { at, distance }| {
            [distance.into(), at.cell, at.gate.index() as Packed, at.port.into()]
        });
        let best = cluster.concatenate(own.as_slice(), budget)?.into_iter().min();
        Ok(best.map(|[distance, cell, gate, port]| Self {
            at: Port { cell, gate: Gate::ALL[gate as usize], port: port as u16 },
            distance: distance as u32,
        }))
    }

    /// The best meeting in a cell, from the two sides' bytes and the sum of their bases, unless it is
    /// longer than `to_beat`.
    pub fn within(
        cell: Packed,
        sides: [&[Block]; 2],
        base: u32,
        port_of_lane: impl Fn(usize) -> u16,
        to_beat: u32,
    ) -> Option<Self> {
        if base > to_beat {
            return None;
        }
        let [ours, theirs] = sides.map(bytes);
        let mut sums = ours.iter().zip(theirs).map(|(&a, &b)| i16::from(a) + i16::from(b));
        let least = sums.clone().fold(i16::MAX, i16::min);
        let distance = Some(base + least as u32).filter(|&distance| distance <= to_beat)?;
        // Spare lanes repeat earlier ones, so the first match is a real port.
        let (lane, lanes) = (sums.position(|sum| sum == least)?, ours.len() / GATES);
        let at = Port { cell, gate: Gate::ALL[lane / lanes], port: port_of_lane(lane % lanes) };
        Some(Self { at, distance })
    }
}
