//! Min-plus arithmetic on vectors.
//!
//! Each algorithm is written once in [`generic`], and the widest vectors that the processor has are
//! chosen at run time. A minimum does not depend on the order of its terms, so all give one result.

mod generic;
#[cfg(test)]
mod tests;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::sync::LazyLock;

use generic::Kernel;
use wide::f32x4;

use super::matrix::{Block, Distance};

static BEST: LazyLock<Kernel> = LazyLock::new(|| available()[0]);

/// Every kernel that this processor can run, best first.
fn available() -> Vec<Kernel> {
    let portable =
        Kernel { lower: generic::lower::<f32x4>, best_middle: generic::best_middle::<f32x4> };
    #[cfg(target_arch = "x86_64")]
    let wider = [x86::avx512::detect(), x86::avx::detect()];
    #[cfg(not(target_arch = "x86_64"))]
    let wider = [];
    wider.into_iter().chain([Some(portable)]).flatten().collect()
}

/// Lowers `target[i][j]` to the least `left[i][m] + right[m][j]`. The rows of `target` begin
/// `stride` cells apart.
pub(super) fn lower(target: &mut [Distance], stride: usize, left: Block<'_>, right: Block<'_>) {
    (BEST.lower)(target, stride, left, right);
}

/// The `m` with the least `before[m] + after[m]`. A tie goes to the most `votes`, then to the first.
pub(super) fn best_middle(before: &[Distance], after: &[Distance], votes: &[u32]) -> usize {
    (BEST.best_middle)(before, after, votes)
}
