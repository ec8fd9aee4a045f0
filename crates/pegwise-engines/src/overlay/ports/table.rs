//! A port table under the classic rules, where all pegs are alike.

use std::ops::Deref;

use pegwise_search::{Lease, Stop};

use crate::cells::{GATES, PortTable};
use crate::kernel::{Block, Stride, lanes, lanes_mut};
use crate::overlay::positions::rests;

/// The greatest distance between two positions of 0, 1, 2, … disks. Up to 14 disks that is the
/// distance between two towers (OEIS A007664), and for 15 it is one more (Korf 2004).
pub const DIAMETERS: [u8; 16] = [0, 1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81, 97, 113, 130];

/// How two gates lie, which is all that their distances depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Same,
    /// They share a peg, for which a clear bit stands in both the row's port and the column's.
    Touching,
    /// As `Touching`, but in the column's port a set bit stands for the shared peg.
    Mirrored,
    Apart,
}

impl Relation {
    pub const ALL: [Self; 4] = [Self::Same, Self::Touching, Self::Mirrored, Self::Apart];

    /// The matrix for going between two gates, and whether to take the mirror image's row.
    fn between(from: usize, to: usize) -> (Self, bool) {
        let ([a, b], [c, d]) = (rests(from), rests(to));
        match (a == c || b == c, a == d || b == d) {
            (true, true) => (Self::Same, false),
            (true, false) => (Self::Touching, b == c),
            (false, true) => (Self::Mirrored, b == d),
            (false, false) => (Self::Apart, false),
        }
    }
}

/// Distances among the same ports at each gate, as a square matrix for each relation.
pub struct ClassicTable {
    table: PortTable<u8>,
    /// The port of each lane. Sorted and closed under mirroring, that is, under swapping the
    /// gate's two pegs. So lanes equally far from the two ends are mirror images.
    pub names: Vec<u16>,
}

impl ClassicTable {
    /// A table for so many disks, whose matrices are all zero.
    pub fn blank(disks: usize, names: Vec<u16>, lease: Lease) -> Result<Self, Stop> {
        let (ports, width) = (names.len(), PortTable::<u8>::width(names.len()));
        let stride = |from, to| {
            let (relation, is_mirrored) = Relation::between(from, to);
            let (lane, step) = if is_mirrored { (ports - 1, -1) } else { (0, 1) };
            Stride {
                first: ((relation as usize * ports + lane) * width) as u32,
                step: step * width as i32,
            }
        };
        let blocks = Self::bytes_for(ports) / size_of::<Block>();
        Ok(Self {
            table: PortTable::blank(vec![ports; GATES], DIAMETERS[disks], blocks, stride, lease)?,
            names,
        })
    }

    pub fn bytes_for(ports: usize) -> usize {
        Relation::ALL.len() * ports * PortTable::<u8>::width(ports) * size_of::<Block>()
    }

    /// The blocks in a gate.
    pub fn width(&self) -> usize {
        self.blocks_of(0).len()
    }

    pub fn lane_of(&self, port: u16) -> usize {
        self.names.binary_search(&port).expect("the table has the port")
    }

    pub fn row(&self, relation: Relation, lane: usize) -> &[Block] {
        &self.rows.blocks()[(relation as usize * self.names.len() + lane) * self.width()..]
            [..self.width()]
    }

    pub fn matrices_mut(&mut self) -> &mut [Block] {
        self.table.rows.blocks_mut()
    }

    /// The distances from one port to those of every gate.
    pub fn cell_around(&self, gate: usize, lane: usize) -> Vec<Block> {
        self.gates().flat_map(|to| self.distances(gate, lane, to)).copied().collect()
    }

    /// This table of all ports of so many disks, cut down to some.
    pub fn restricted(&self, disks: usize, names: Vec<u16>, lease: Lease) -> Result<Self, Stop> {
        let mut fewer = Self::blank(disks, names.clone(), lease)?;
        let sources = (Relation::ALL.iter())
            .flat_map(|&relation| names.iter().map(move |&port| self.row(relation, port.into())));
        let width = fewer.width();
        for (row, source) in fewer.matrices_mut().chunks_mut(width).zip(sources) {
            let source = lanes::<u8>(source);
            for lanes in lanes_mut(row).chunks_mut(names.len()) {
                lanes
                    .iter_mut()
                    .zip(&names)
                    .for_each(|(lane, &port)| *lane = source[usize::from(port)]);
            }
        }
        Ok(fewer)
    }

    /// Whether it looks right: no entry is beyond the diameter of a cell, and a
    /// distance is zero only between two names for one position. A row that was never filled fails.
    pub fn is_sound(&self) -> bool {
        let ports = self.names.len();
        Relation::ALL.into_iter().all(|relation| {
            (0..ports).all(|port| {
                let row = &lanes::<u8>(self.row(relation, port))[..ports];
                // Touching gates share one position: the tower on their common peg.
                let same_position = match (relation, port) {
                    (Relation::Same, _) => Some(port),
                    (Relation::Touching, 0) => Some(0),
                    (Relation::Mirrored, 0) => Some(ports - 1),
                    _ => None,
                };
                let zeros: u16 = row.iter().map(|&distance| u16::from(distance == 0)).sum();
                row.iter().copied().fold(0, u8::max) <= self.diameter
                    && zeros == u16::from(same_position.is_some())
                    && same_position.is_none_or(|lane| row[lane] == 0)
            })
        })
    }
}

impl Deref for ClassicTable {
    type Target = PortTable<u8>;

    fn deref(&self) -> &PortTable<u8> {
        &self.table
    }
}

impl AsMut<[u8]> for ClassicTable {
    fn as_mut(&mut self) -> &mut [u8] {
        lanes_mut(self.matrices_mut())
    }
}
