//! The wider vectors of x86-64.
//!
//! The only unsafe step is to use instructions which not every processor has. Each vector type is
//! private to its module, where only the `KERNEL` uses it, and `detect` hands that out only after
//! finding the feature on this processor.

#![allow(unsafe_code)]

macro_rules! compiled_for {
    ($feature:tt, $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?) => {{
        #[target_feature(enable = $feature)]
        fn $name($($argument: $type),*) $(-> $result)? {
            generic::$name::<Wide>($($argument),*)
        }
        // SAFETY: the processor has the feature, as the module's comment explains.
        |$($argument),*| unsafe { $name($($argument),*) }
    }};
}

/// A vector type, its operations given as intrinsics, and the kernel made from it.
macro_rules! kernel {
    ($feature:tt, $register:ty, $(fn $name:ident $arguments:tt -> $result:ty $body:block)*) => {
        use std::arch::x86_64::*;

        use crate::overlay::kernel::{Block, Kernel, Offers, Row, GatePotentials, generic};

        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        struct Wide($register);

        impl generic::Vector for Wide {
            $(#[inline(always)]
            fn $name $arguments -> $result {
                // SAFETY: the processor has the feature, as the module's comment explains.
                unsafe { $body }
            })*
        }

        pub fn detect() -> Option<&'static Kernel> {
            const KERNEL: Kernel = Kernel {
                least_priority: compiled_for!(
                    $feature,
                    least_priority(offers: Offers<'_>, held: &[Block], potentials: GatePotentials<'_>) -> u8
                ),
                select_due: compiled_for!(
                    $feature,
                    select_due(offers: Offers<'_>, potentials: GatePotentials<'_>, limit: u8, due_offers: &mut [Block])
                ),
                least_gains: compiled_for!(
                    $feature,
                    least_gains(offers: Offers<'_>, held: &[Block], lanes: &mut Vec<u16>) -> u8
                ),
                lower: compiled_for!(
                    $feature,
                    lower(held: &mut [Block], matrix: &[Block], rows: &[Row])
                ),
            };
            is_x86_feature_detected!($feature).then_some(&KERNEL)
        }
    };
}

pub(super) mod avx2 {
    kernel! { "avx2", __m256i,
        fn splat(byte: u8) -> Self { Self(_mm256_set1_epi8(byte as i8)) }
        fn add(self, other: Self) -> Self { Self(_mm256_adds_epu8(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm256_subs_epu8(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm256_min_epu8(self.0, other.0)) }
        fn where_below(self, less: Self, more: Self) -> Self {
            let elsewhere = _mm256_cmpeq_epi8(_mm256_min_epu8(less.0, more.0), more.0);
            Self(_mm256_or_si256(self.0, elsewhere))
        }
        fn equal_lanes(self, other: Self) -> u64 {
            u64::from(_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, other.0)) as u32)
        }
        fn least(self) -> u8 { super::least_of_32(self.0) }
    }
}

pub(super) mod avx512 {
    kernel! { "avx512bw", __m512i,
        fn splat(byte: u8) -> Self { Self(_mm512_set1_epi8(byte as i8)) }
        fn add(self, other: Self) -> Self { Self(_mm512_adds_epu8(self.0, other.0)) }
        fn sub(self, other: Self) -> Self { Self(_mm512_subs_epu8(self.0, other.0)) }
        fn min(self, other: Self) -> Self { Self(_mm512_min_epu8(self.0, other.0)) }
        fn where_below(self, less: Self, more: Self) -> Self {
            let below = _mm512_cmplt_epu8_mask(less.0, more.0);
            Self(_mm512_mask_mov_epi8(_mm512_set1_epi8(-1), below, self.0))
        }
        fn equal_lanes(self, other: Self) -> u64 { _mm512_cmpeq_epi8_mask(self.0, other.0) }
        fn least(self) -> u8 {
            let high = _mm512_extracti64x4_epi64::<1>(self.0);
            super::least_of_32(_mm256_min_epu8(_mm512_castsi512_si256(self.0), high))
        }
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn least_of_32(bytes: std::arch::x86_64::__m256i) -> u8 {
    use std::arch::x86_64::*;
    let half = _mm_min_epu8(_mm256_castsi256_si128(bytes), _mm256_extracti128_si256::<1>(bytes));
    // Each word now holds the lesser of its two bytes, and one instruction finds the least word.
    _mm_cvtsi128_si32(_mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16::<8>(half)))) as u8
}

/// Begins to load a cache line.
#[inline(always)]
pub(super) fn prefetch<T>(line: &T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(line).cast()) }
}
