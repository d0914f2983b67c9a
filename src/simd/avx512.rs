//! 512-bit vectors, with the instructions that every AVX-512 desktop and server has.

use super::avx2::{Avx2, REVERSED_BYTES, REVERSED_NIBBLES};
use super::{DIGIT_BITS, DIGIT_MASK, Digits, Lanes, Residues, Simd, Span};
use crate::bits::Word;
use core::arch::x86_64::*;

pub(crate) struct Avx512;

impl Simd for Avx512 {
    const BYTES: usize = 64;

    type Span = U64x8;
    type Residues = U32x16;
    type Digits = U64x8;

    #[inline(always)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512bw,avx2,bmi1,bmi2,popcnt")]
        fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: a back end's code runs only on a CPU that has its instructions.
        unsafe { with_avx512(kernel) }
    }

    const SET_CELLS: usize = Avx2::SET_CELLS;

    #[inline(always)]
    unsafe fn in_set<const WIDTH: usize>(cells: *const u8, mask: u32, set: &[[u8; 16]]) -> Word {
        // SAFETY: the caller's promise is the same, and this level includes that one.
        unsafe { Avx2::in_set::<WIDTH>(cells, mask, set) }
    }

    #[inline(always)]
    unsafe fn equal<const WIDTH: usize>(cells: *const u8, mask: u32, value: u32) -> Word {
        let mask = U32x16::splat(super::repeat::<WIDTH>(mask)).0;
        let value = U32x16::splat(super::repeat::<WIDTH>(value)).0;
        // SAFETY: the CPU has AVX-512, and the caller lends a vector's worth of bytes.
        unsafe {
            let cells = _mm512_and_si512(_mm512_loadu_si512(cells.cast()), mask);
            match WIDTH {
                1 => _mm512_cmpeq_epi8_mask(cells, value),
                2 => _mm512_cmpeq_epi16_mask(cells, value).into(),
                _ => _mm512_cmpeq_epi32_mask(cells, value).into(),
            }
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U32x16(__m512i);

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for U32x16 {
    type Lane = u32;
    const ZERO: u32 = 0;

    instructions! {
        fn splat(value: u32) -> Self {
            Self(_mm512_set1_epi32(value as i32))
        }
        fn skip(self, bits: u32) -> Self {
            Self(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            let kept = _mm512_test_epi32_mask(open.0, Self::splat(1 << bit).0);
            Self(_mm512_maskz_mov_epi32(kept, self.0))
        }
        fn shift_in(self, top: u32) -> Self {
            Self(_mm512_alignr_epi32::<1>(Self::splat(top).0, self.0))
        }
    }
}

impl Residues for U32x16 {
    instructions! {
        fn sub_mod(self, other: Self, modulus: Self) -> Self {
            let negative = _mm512_cmplt_epu32_mask(self.0, other.0);
            let difference = _mm512_sub_epi32(self.0, other.0);
            Self(_mm512_mask_add_epi32(difference, negative, difference, modulus.0))
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U64x8(__m512i);

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for U64x8 {
    type Lane = u64;
    const ZERO: u64 = 0;

    instructions! {
        fn splat(value: u64) -> Self {
            Self(_mm512_set1_epi64(value as i64))
        }
        fn skip(self, bits: u32) -> Self {
            Self(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            let kept = _mm512_test_epi64_mask(open.0, Self::splat(1 << bit).0);
            Self(_mm512_maskz_mov_epi64(kept, self.0))
        }
        fn shift_in(self, top: u64) -> Self {
            Self(_mm512_alignr_epi64::<1>(Self::splat(top).0, self.0))
        }
    }
}

impl Digits for U64x8 {
    instructions! {
        fn add(self, other: Self) -> Self {
            Self(_mm512_add_epi64(self.0, other.0))
        }
        fn split(self) -> (Self, Self) {
            (self.and(Self::splat(DIGIT_MASK)), Self(_mm512_srli_epi64::<DIGIT_BITS>(self.0)))
        }
        fn saturate(self, carry: Self) -> Self {
            self.or(Self(_mm512_slli_epi64::<16>(carry.0)))
        }
    }
}

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Span for U64x8 {
    instructions! {
        fn and(self, other: Self) -> Self {
            Self(_mm512_and_si512(self.0, other.0))
        }
        fn or(self, other: Self) -> Self {
            Self(_mm512_or_si512(self.0, other.0))
        }
        fn fill_up(open: Self, seeds: Self, carry: &mut bool) -> Self {
            let (sum, minus_one) = (open.add(seeds).0, Self::splat(u64::MAX).0);
            let generate = _mm512_cmplt_epu64_mask(sum, open.0).into();
            let propagate = _mm512_cmpeq_epi64_mask(sum, minus_one).into();
            let carried = super::lanes_carried_into(8, generate, propagate, carry);
            let sum = _mm512_mask_sub_epi64(sum, carried as u8, sum, minus_one);
            Self(_mm512_andnot_si512(sum, open.0)).or(seeds)
        }
    }

    #[inline(always)]
    fn fill_down(open: Self, seeds: Self, carry: &mut bool) -> Self {
        Self::fill_up(open.reversed(), seeds.reversed(), carry).reversed()
    }
}

impl U64x8 {
    instructions! {
        fn reversed(self) -> Self {
            let quarters = _mm512_shuffle_i64x2::<0b00_01_10_11>(self.0, self.0);
            let bytes = _mm512_shuffle_epi8(quarters, _mm512_broadcast_i32x4(REVERSED_BYTES));
            let (table, nibble) = (_mm512_broadcast_i32x4(REVERSED_NIBBLES), _mm512_set1_epi8(0x0F));
            let low = _mm512_shuffle_epi8(_mm512_slli_epi16::<4>(table), _mm512_and_si512(bytes, nibble));
            let high = _mm512_shuffle_epi8(table, _mm512_and_si512(_mm512_srli_epi16::<4>(bytes), nibble));
            Self(_mm512_or_si512(low, high))
        }
    }
}
