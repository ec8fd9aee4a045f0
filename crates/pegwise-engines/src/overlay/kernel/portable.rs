//! The vectors that a target always has: SSE2, NEON, or plain bytes.

use wide::u8x16;

use super::FAR;
use super::generic::Vector;

impl Vector for u8x16 {
    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::splat(byte)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.saturating_add(other)
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        self.saturating_sub(other)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self::min(self, other)
    }

    #[inline(always)]
    fn where_below(self, less: Self, more: Self) -> Self {
        self | Self::min(less, more).simd_eq(more)
    }

    #[inline(always)]
    fn equal_lanes(self, other: Self) -> u64 {
        self.simd_eq(other).to_bitmask().into()
    }

    #[inline(always)]
    fn least(self) -> u8 {
        self.to_array().into_iter().fold(FAR, u8::min)
    }
}
