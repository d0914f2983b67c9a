//! 128-bit vectors. Rows are filled a word at a time, as SSE2 cannot reverse bits cheaply.

use super::bytes::ByteOps;
use super::{Bitwise, DIGIT_BITS, DIGIT_MASK, Digits, Lanes, Part, Residues, Simd};
use crate::bits::Word;
#[cfg(target_arch = "x86")]
use core::arch::x86::*;
#[cfg(target_arch = "x86_64")]
use core::arch::x86_64::*;

pub(crate) struct Sse2;

impl Simd for Sse2 {
    const BYTES: usize = 16;

    type Narrower = super::Portable;
    type Span = Word;
    type Residues = U32x4;
    type Digits = U64x2;

    #[inline(always)]
    unsafe fn equal<const WIDTH: usize>(cells: *const u8, mask: u32, value: u32) -> Word {
        // SAFETY: the target has SSE2, and the caller lends a vector's worth of bytes.
        let equal = unsafe {
            let splat = |cell: u32| _mm_set1_epi32(super::repeat::<WIDTH>(cell) as i32);
            let (cells, value) =
                (_mm_and_si128(_mm_loadu_si128(cells.cast()), splat(mask)), splat(value));
            match WIDTH {
                1 => _mm_movemask_epi8(_mm_cmpeq_epi8(cells, value)),
                2 => _mm_movemask_epi8(_mm_packs_epi16(
                    _mm_cmpeq_epi16(cells, value),
                    _mm_setzero_si128(),
                )),
                _ => _mm_movemask_ps(_mm_castsi128_ps(_mm_cmpeq_epi32(cells, value))),
            }
        };
        Word::from(equal as u32)
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U32x4(__m128i);

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for U32x4 {
    type Lane = u32;
    const ZERO: u32 = 0;

    instructions! {
        fn splat(value: u32) -> Self {
            Self(_mm_set1_epi32(value as i32))
        }
        fn skip(self, bits: u32) -> Self {
            Self(_mm_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            let probe = Self::splat(1 << bit).0;
            Self(_mm_and_si128(self.0, _mm_cmpeq_epi32(_mm_and_si128(open.0, probe), probe)))
        }
        fn shift_in(self, top: u32) -> Self {
            Self(_mm_or_si128(_mm_srli_si128::<4>(self.0), _mm_set_epi32(top as i32, 0, 0, 0)))
        }
    }
}

impl Residues for U32x4 {
    instructions! {
        fn sub_mod(self, other: Self, modulus: Self) -> Self {
            let sign = _mm_set1_epi32(i32::MIN);
            let negative = _mm_cmpgt_epi32(_mm_xor_si128(other.0, sign), _mm_xor_si128(self.0, sign));
            Self(_mm_add_epi32(_mm_sub_epi32(self.0, other.0), _mm_and_si128(negative, modulus.0)))
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U64x2(__m128i);

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for U64x2 {
    type Lane = u64;
    const ZERO: u64 = 0;

    instructions! {
        fn splat(value: u64) -> Self {
            Self(_mm_set1_epi64x(value as i64))
        }
        fn skip(self, bits: u32) -> Self {
            Self(_mm_shuffle_epi32::<0b10_10_00_00>(U32x4(self.0).skip(bits).0))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            Self(U32x4(self.0).keep(U32x4(open.0), bit).0)
        }
        fn shift_in(self, top: u64) -> Self {
            Self(_mm_unpackhi_epi64(self.0, Self::splat(top).0))
        }
    }
}

impl Digits for U64x2 {
    instructions! {
        fn add(self, other: Self) -> Self {
            Self(_mm_add_epi64(self.0, other.0))
        }
        fn split(self) -> (Self, Self) {
            let digit = _mm_and_si128(self.0, Self::splat(DIGIT_MASK).0);
            (Self(digit), Self(_mm_srli_epi64::<{ DIGIT_BITS as i32 }>(self.0)))
        }
        fn saturate(self, carry: Self) -> Self {
            Self(_mm_or_si128(self.0, _mm_slli_epi64::<16>(carry.0)))
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U8x16(__m128i);

impl Bitwise for U8x16 {
    instructions! {
        fn and(self, other: Self) -> Self {
            Self(_mm_and_si128(self.0, other.0))
        }
        fn or(self, other: Self) -> Self {
            Self(_mm_or_si128(self.0, other.0))
        }
        fn xor(self, other: Self) -> Self {
            Self(_mm_xor_si128(self.0, other.0))
        }
        fn is_zero(self) -> bool {
            _mm_movemask_epi8(_mm_cmpeq_epi8(self.0, _mm_setzero_si128())) == 0xFFFF
        }
    }
}

impl ByteOps for U8x16 {
    instructions! {
        fn saturating_sub(self, other: Self) -> Self {
            Self(_mm_subs_epu8(self.0, other.0))
        }
        fn saturating_add(self, other: Self) -> Self {
            Self(_mm_adds_epu8(self.0, other.0))
        }
        fn min(self, other: Self) -> Self {
            Self(_mm_min_epu8(self.0, other.0))
        }
        fn equal(self, other: Self) -> Self {
            Self(_mm_cmpeq_epi8(self.0, other.0))
        }
    }
}

impl Part for U8x16 {
    instructions! {
        fn sum(vectors: &[Self; 16]) -> u32 {
            let mut sums = _mm_setzero_si128();
            for vector in vectors {
                sums = _mm_add_epi64(sums, _mm_sad_epu8(vector.0, _mm_setzero_si128()));
            }
            _mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums))) as u32
        }
        fn zip(self, other: Self) -> (Self, Self) {
            (Self(_mm_unpacklo_epi8(self.0, other.0)), Self(_mm_unpackhi_epi8(self.0, other.0)))
        }
    }
}

impl U8x16 {
    instructions! {
        pub(super) fn shift_pairs(self, left: i32) -> Self {
            let count = _mm_cvtsi32_si128(left.abs());
            Self(if left > 0 { _mm_sll_epi16(self.0, count) } else { _mm_srl_epi16(self.0, count) })
        }
        pub(super) fn after_last_pair_of(self, before: Self) -> Self {
            Self(_mm_or_si128(_mm_slli_si128::<2>(self.0), _mm_srli_si128::<14>(before.0)))
        }
        pub(super) fn before_first_pair_of(self, after: Self) -> Self {
            Self(_mm_or_si128(_mm_srli_si128::<2>(self.0), _mm_slli_si128::<14>(after.0)))
        }
        pub(super) fn reversed(self) -> Self {
            let pairs_swapped = _mm_or_si128(_mm_slli_epi16::<8>(self.0), _mm_srli_epi16::<8>(self.0));
            let halves = _mm_shufflehi_epi16::<0b00_01_10_11>(_mm_shufflelo_epi16::<0b00_01_10_11>(pairs_swapped));
            Self(_mm_shuffle_epi32::<0b01_00_11_10>(halves))
        }
    }
}
