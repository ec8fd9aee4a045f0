//! The wider vectors of x86-64.
//!
//! The only unsafe step is to use instructions which not every processor has. Each vector type is
//! private to its module, where only `detect` makes a kernel of it, after finding the feature.

#![allow(unsafe_code)]

/// A vector type, its operations given as intrinsics, and the kernel made from it.
macro_rules! kernel {
    ($feature:tt, $register:ty, $(fn $name:ident $arguments:tt -> $result:ty $body:block)*) => {
        use std::arch::x86_64::*;

        use crate::lifting::kernel::generic::{self, Kernel, Vector};
        use crate::lifting::matrix::{Block, Distance};

        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        struct Wide($register);

        impl Vector for Wide {
            $(#[inline(always)]
            fn $name $arguments -> $result {
                // SAFETY: the processor has the feature, as the module's comment explains.
                unsafe { $body }
            })*
        }

        #[target_feature(enable = $feature)]
        fn lower(target: &mut [Distance], stride: usize, left: Block<'_>, right: Block<'_>) {
            generic::lower::<Wide>(target, stride, left, right);
        }

        #[target_feature(enable = $feature)]
        fn best_middle(before: &[Distance], after: &[Distance], votes: &[u32]) -> usize {
            generic::best_middle::<Wide>(before, after, votes)
        }

        pub(in crate::lifting::kernel) fn detect() -> Option<Kernel> {
            is_x86_feature_detected!($feature).then_some(Kernel {
                // SAFETY: the kernel is handed out only if the feature was found.
                lower: |target, stride, left, right| unsafe { lower(target, stride, left, right) },
                // SAFETY: likewise.
                best_middle: |before, after, votes| unsafe { best_middle(before, after, votes) },
            })
        }
    };
}

pub(super) mod avx512 {
    kernel! {
        "avx512f", __m512,
        fn splat(distance: Distance) -> Self { Self(_mm512_set1_ps(distance)) }
        fn plus(self, other: Self) -> Self { Self(_mm512_add_ps(self.0, other.0)) }
        fn least(self, other: Self) -> Self { Self(_mm512_min_ps(self.0, other.0)) }
        fn least_lane(self) -> Distance { _mm512_reduce_min_ps(self.0) }
        fn equal_lanes(self, other: Self) -> u32 { _mm512_cmpeq_ps_mask(self.0, other.0).into() }
    }
}

pub(super) mod avx {
    kernel! {
        "avx", __m256,
        fn splat(distance: Distance) -> Self { Self(_mm256_set1_ps(distance)) }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_ps(self.0, other.0)) }
        fn least(self, other: Self) -> Self { Self(_mm256_min_ps(self.0, other.0)) }
        fn least_lane(self) -> Distance {
            let halves = _mm_min_ps(_mm256_castps256_ps128(self.0), _mm256_extractf128_ps::<1>(self.0));
            bytemuck::cast::<_, wide::f32x4>(halves).least_lane()
        }
        fn equal_lanes(self, other: Self) -> u32 {
            _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_EQ_OQ>(self.0, other.0)) as u32
        }
    }
}
