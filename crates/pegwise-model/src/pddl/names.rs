//! What a plan calls the disks and pegs.

use std::sync::Arc;

use crate::{Disk, Peg};

/// Something that a disk can sit on, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Object {
    Disk(usize),
    Peg(usize),
}

/// The names from a problem file, or else `d1`, `d2`, … and `peg1`, `peg2`, ….
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Names(Option<Arc<Given>>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Given {
    disks: Vec<String>,
    pegs: Vec<String>,
    /// In lower case, sorted.
    objects: Vec<(Vec<u8>, Object)>,
}

impl Names {
    /// `disks` runs from the smallest.
    pub fn new(disks: Vec<String>, pegs: Vec<String>) -> Self {
        let key = |name: &String| name.as_bytes().to_ascii_lowercase();
        let mut objects: Vec<_> = disks.iter().map(key).zip((0..).map(Object::Disk)).collect();
        objects.extend(pegs.iter().map(key).zip((0..).map(Object::Peg)));
        objects.sort();
        Self(Some(Arc::new(Given { disks, pegs, objects })))
    }

    /// These names if they are for a puzzle of this size, and otherwise the usual ones.
    pub fn fitted(&self, disks: usize, pegs: usize) -> Self {
        Self(self.0.clone().filter(|given| (given.disks.len(), given.pegs.len()) == (disks, pegs)))
    }

    pub fn disk(&self, disk: Disk) -> Option<&str> {
        Some(self.0.as_ref()?.disks.get(disk.index())?)
    }

    pub fn peg(&self, peg: Peg) -> Option<&str> {
        Some(self.0.as_ref()?.pegs.get(peg.index())?)
    }

    /// Whether the names came from a problem file.
    pub fn are_given(&self) -> bool {
        self.0.is_some()
    }

    /// The object that was given this name, in any letter case.
    pub fn object(&self, name: &[u8]) -> Option<Object> {
        let objects = &self.0.as_ref()?.objects;
        let lower = || name.iter().map(u8::to_ascii_lowercase);
        let found = objects.binary_search_by(|(key, _)| key.iter().copied().cmp(lower()));
        found.ok().map(|index| objects[index].1)
    }
}
