//! Exact counts of any size.

use std::fmt;
use std::ops::Add;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::error::{InputError, InputKind, quote};

/// An exact whole number, however large: a million disks take 2^1,000,000 − 1 moves.
///
/// It parses from decimal digits, and displays as them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Count(pub BigUint);

impl Count {
    /// The count as a machine integer, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        self.0.to_u64()
    }

    /// Its digits in base 256, least first, from which any big-integer type can be made.
    pub fn to_le_bytes(&self) -> Vec<u8> {
        self.0.to_bytes_le()
    }

    /// The inverse of [`to_le_bytes`](Self::to_le_bytes).
    pub fn from_le_bytes(bytes: &[u8]) -> Self {
        Self(BigUint::from_bytes_le(bytes))
    }

    /// `self − other`, unless that is negative.
    pub fn checked_sub(&self, other: &Self) -> Option<Self> {
        (self >= other).then(|| Self(&self.0 - &other.0))
    }
}

impl From<u64> for Count {
    fn from(count: u64) -> Self {
        Self(count.into())
    }
}

impl PartialEq<u64> for Count {
    fn eq(&self, other: &u64) -> bool {
        self.to_u64() == Some(*other)
    }
}

impl Add<u64> for &Count {
    type Output = Count;

    fn add(self, more: u64) -> Count {
        Count(&self.0 + more)
    }
}

impl FromStr for Count {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        text.trim().parse().map(Self).map_err(|_| {
            let message = format!("{} is not a whole number; use digits only", quote(text));
            InputError::new(InputKind::Syntax, message)
        })
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
