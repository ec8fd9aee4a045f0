//! The vector kernels, and the choice among them.
//!
//! Each algorithm is written once, in safe code over any vector, in [`generic`]. It is then
//! compiled for each instruction set, and the best that the processor has is chosen at run time.

mod generic;
mod portable;
#[cfg(test)]
mod tests;
mod types;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

pub(crate) use types::{Block, FAR, GatePotentials, Kernel, LANES, Offers, Row, bytes, bytes_mut};
use wide::u8x16;

const PORTABLE: Kernel = Kernel {
    least_priority: generic::least_priority::<u8x16>,
    select_due: generic::select_due::<u8x16>,
    least_gains: generic::least_gains::<u8x16>,
    lower: generic::lower::<u8x16>,
};

/// Begins to load a cache line, where the processor can be told to.
#[inline(always)]
pub(crate) fn prefetch<T>(_line: &T) {
    #[cfg(target_arch = "x86_64")]
    x86::prefetch(_line);
}

impl Kernel {
    pub fn best() -> &'static Self {
        static BEST: LazyLock<&Kernel> = LazyLock::new(|| Kernel::available()[0]);
        &BEST
    }

    /// Every kernel that this processor can run, best first.
    fn available() -> Vec<&'static Self> {
        #[cfg(target_arch = "x86_64")]
        let wide = [x86::avx512::detect(), x86::avx2::detect()];
        #[cfg(not(target_arch = "x86_64"))]
        let wide = [];
        wide.into_iter().chain([Some(&PORTABLE)]).flatten().collect()
    }
}
