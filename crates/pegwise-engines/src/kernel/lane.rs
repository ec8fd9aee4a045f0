//! The numbers that distances are held in.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Simd, SimdBase, SimdElement, SimdInt, SimdIntElement};
use pegwise_search::Cost;

/// A number whose sums stop at [`FAR`](Self::FAR), and never wrap.
pub trait Distance: SimdElement + Pod + Send + Sync {
    /// No path is known, or it is too long to hold.
    const FAR: Self;
    const ZERO: Self;
    type Vector<S: Simd>: SimdBase<S, Element = Self>;

    fn of(cost: Cost) -> Self;
    fn plus(self, other: Self) -> Self;
    fn plus_each<S: Simd>(one: Self::Vector<S>, other: Self::Vector<S>) -> Self::Vector<S>;

    #[inline(always)]
    fn least(self, other: Self) -> Self {
        if self < other { self } else { other }
    }
}

/// An exact distance inside a cell. The narrower it is, the more a vector holds.
pub trait Lane: Distance + SimdIntElement + Into<Cost> {
    const PER_BLOCK: usize = size_of::<Block>() / size_of::<Self>();
    /// Wide enough for a distance across many cells.
    type Total: Lane;

    #[inline(always)]
    fn cost(self) -> Cost {
        self.into()
    }
}

/// A float rounds past 2^24, so it serves only to guide choices.
impl Distance for f32 {
    const FAR: Self = Self::INFINITY;
    const ZERO: Self = 0.0;
    type Vector<S: Simd> = S::f32s;

    fn of(cost: Cost) -> Self {
        cost as Self
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn plus_each<S: Simd>(one: S::f32s, other: S::f32s) -> S::f32s {
        one + other
    }
}

macro_rules! exact {
    ($($lane:ty: $vector:ident, $total:ty;)*) => {$(
        impl Distance for $lane {
            const FAR: Self = Self::MAX;
            const ZERO: Self = 0;
            type Vector<S: Simd> = S::$vector;

            #[inline(always)]
            fn of(cost: Cost) -> Self {
                cost.try_into().unwrap_or(Self::MAX)
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.saturating_add(other)
            }

            #[inline(always)]
            fn plus_each<S: Simd>(one: S::$vector, other: S::$vector) -> S::$vector {
                one.saturating_add(other)
            }
        }

        impl Lane for $lane {
            type Total = $total;
        }
    )*};
}

exact! {
    u8: u8s, u32;
    u16: u16s, u64;
    u32: u32s, u64;
    u64: u64s, u64;
}

/// A cache line of distances, of any width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [u8; 64]);

impl Block {
    pub const ZERO: Self = Self([0; 64]);
    pub const FAR: Self = Self([u8::MAX; 64]);
}

#[inline(always)]
pub fn lanes<L: Lane>(blocks: &[Block]) -> &[L] {
    bytemuck::must_cast_slice(blocks)
}

#[inline(always)]
pub fn lanes_mut<L: Lane>(blocks: &mut [Block]) -> &mut [L] {
    bytemuck::must_cast_slice_mut(blocks)
}
