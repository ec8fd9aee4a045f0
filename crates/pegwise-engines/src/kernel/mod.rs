//! Min-plus arithmetic on vectors.
//!
//! Each algorithm is written once, in safe code, for any width of vector and of distance. `fearless_simd`
//! compiles it for each instruction set, and the best that the processor has is chosen at run time.
//!
//! | Module | Works on | For |
//! |---|---|---|
//! | [`rows`] | the padded rows of a port table | searching cells |
//! | [`product`], [`spans`] | whole [matrices](Matrix), and their rows | lifting and sieving |

mod lane;
mod matrix;
mod product;
mod rows;
mod spans;
#[cfg(test)]
mod tests;

pub use lane::{Block, Distance, Lane, lanes, lanes_mut};
pub use matrix::{Matrix, Window};
pub use rows::{Arrival, Candidates, Due, GatePotentials, Offers, Stride};

/// The instructions that this processor has.
#[derive(Clone, Copy)]
pub struct Kernel(fearless_simd::Level);

impl Kernel {
    pub fn best() -> Self {
        Self(fearless_simd::Level::new())
    }
}

/// Begins to load a cache line, where the processor can be told to.
#[inline(always)]
pub fn prefetch<T>(_line: &T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code)]
    // SAFETY: every x86-64 processor has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_line).cast())
    }
}
