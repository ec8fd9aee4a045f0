//! A set of pegs, a bit for each.

use super::Peg;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct PegSet([u64; 4]);

impl PegSet {
    pub fn first_pegs(pegs: usize) -> Self {
        Peg::all(pegs).collect()
    }

    #[inline]
    pub fn contains(&self, peg: Peg) -> bool {
        self.0[peg.index() / 64] >> (peg.0 % 64) & 1 == 1
    }

    #[inline]
    pub fn insert(&mut self, peg: Peg) {
        self.0[peg.index() / 64] |= 1 << (peg.0 % 64);
    }

    #[inline]
    pub fn without(mut self, peg: Peg) -> Self {
        self.0[peg.index() / 64] &= !(1 << (peg.0 % 64));
        self
    }

    #[inline]
    pub fn intersection(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; 4]
    }

    pub fn first(&self) -> Option<Peg> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(Peg(word as u8 * 64 + self.0[word].trailing_zeros() as u8))
    }

    /// Visits the members in increasing order.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Peg)) {
        for (word, mut bits) in self.0.into_iter().enumerate() {
            while bits != 0 {
                visit(Peg(word as u8 * 64 + bits.trailing_zeros() as u8));
                bits &= bits - 1;
            }
        }
    }
}

impl FromIterator<Peg> for PegSet {
    fn from_iter<I: IntoIterator<Item = Peg>>(pegs: I) -> Self {
        let mut set = Self::default();
        pegs.into_iter().for_each(|peg| set.insert(peg));
        set
    }
}
