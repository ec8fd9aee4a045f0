//! What a PDDL plan calls a puzzle's disks and pegs.

use std::borrow::Cow;

use super::Puzzle;
use crate::pddl::Object;
use crate::{Disk, Peg};

impl Puzzle {
    /// What a PDDL plan calls this disk: its name in the problem, or else `d1`, `d2`, ….
    pub fn disk_name(&self, disk: Disk) -> Cow<'_, str> {
        self.names.disk(disk).map_or_else(|| format!("d{disk}").into(), Cow::from)
    }

    /// What a PDDL plan calls this peg: its name in the problem, or else `peg1`, `peg2`, ….
    pub fn peg_name(&self, peg: Peg) -> Cow<'_, str> {
        let usual = || format!("peg{}", self.notation.number(peg)).into();
        self.names.peg(peg).map_or_else(usual, Cow::from)
    }

    /// The object of this name, in any letter case.
    #[doc(hidden)]
    pub fn object(&self, name: &[u8]) -> Option<Object> {
        if self.names.are_given() {
            return self.names.object(name);
        }
        let (kind, digits) = name.split_at(name.iter().position(u8::is_ascii_digit)?);
        let number: usize = str::from_utf8(digits).ok()?.parse().ok()?;
        let index = |first, count| number.checked_sub(first).filter(|&index| index < count);
        if kind.eq_ignore_ascii_case(b"d") {
            index(1, self.disks()).map(Object::Disk)
        } else if kind.eq_ignore_ascii_case(b"peg") {
            index(self.notation.number(Peg(0)), self.pegs()).map(Object::Peg)
        } else {
            None
        }
    }
}
