//! 512-bit vectors, with the instructions of Ice Lake and Zen 4. Earlier CPUs slow their clocks
//! for these vectors, and cannot reverse bits cheaply.

use super::avx2::{Avx2, SECOND_QUARTER_REVERSED};
use super::bytes::{ByteOps, Quarters};
use super::{
    Bitwise, Bytes, DIGIT_BITS, DIGIT_MASK, Digits, Lanes, Part, Residues, Simd, Span, Words,
};
use crate::bits::{Word, first_bits};
use core::arch::x86_64::*;

pub(crate) struct Avx512;

impl Simd for Avx512 {
    const BYTES: usize = 64;

    type Narrower = Avx2;
    type Span = U64x8;
    type Residues = U32x16;
    type Digits = U64x8;

    #[inline(always)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(
            enable = "avx512f,avx512bw,avx512dq,avx512vl,avx512vbmi,gfni,avx2,bmi1,bmi2,popcnt"
        )]
        fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: a back end's code runs only on a CPU that has its instructions.
        unsafe { with_avx512(kernel) }
    }

    #[inline(always)]
    unsafe fn equal_bytes(cells: *const u8, count: usize, mask: u32, value: u32) -> Word {
        let wanted = first_bits(count);
        // SAFETY: the CPU has AVX-512, and a masked load touches only the bytes that the caller lends.
        unsafe {
            let cells = _mm512_maskz_loadu_epi8(wanted, cells.cast());
            let cells = _mm512_and_si512(cells, _mm512_set1_epi8(mask as i8));
            _mm512_mask_cmpeq_epi8_mask(wanted, cells, _mm512_set1_epi8(value as i8))
        }
    }

    #[inline(always)]
    fn fill_runs(open: Word, left: Word) -> Word {
        Avx2::fill_runs(open, left)
    }

    #[inline(always)]
    fn column(rows: &[Word], col: usize) -> Word {
        let mut column = 0;
        for first in (0..8).map(|vector| 8 * vector) {
            let words = U64x8::load(&rows[first.min(rows.len())..]);
            // SAFETY: the CPU has AVX-512.
            let set = unsafe { _mm512_test_epi64_mask(words.0, U64x8::splat(1 << col).0) };
            column |= Word::from(set) << first;
        }
        column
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
    const HAS_SMALL_MOD: bool = true;

    instructions! {
        fn sub_small_mod(self, other: Self, modulus: Self) -> Self {
            let difference = _mm512_sub_epi32(self.0, other.0);
            Self(_mm512_min_epu32(difference, _mm512_add_epi32(difference, modulus.0)))
        }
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
        fn turned(self) -> Self {
            const LAST_FIRST: [u8; 64] = {
                let (mut order, mut at) = ([0; 64], 0);
                while at < 64 {
                    (order[at], at) = (63 - at as u8, at + 1);
                }
                order
            };
            Self(_mm512_permutexvar_epi8(_mm512_loadu_si512(LAST_FIRST.as_ptr().cast()), reverse_each_byte(self.0)))
        }
    }
}

// The masked load and store touch only the words that they are given.
impl Words for U64x8 {
    instructions! {
        fn zero() -> Self {
            Self::splat(0)
        }
        fn load(words: &[Word]) -> Self {
            Self(_mm512_maskz_loadu_epi64(first_lanes(words), words.as_ptr().cast()))
        }
        fn store(self, words: &mut [Word]) {
            _mm512_mask_storeu_epi64(words.as_mut_ptr().cast(), first_lanes(words), self.0)
        }
        fn transposed(mut vectors: [Self; 8]) -> [Self; 8] {
            // Zipping each vector with the one four away, three times over, swaps the indices.
            let (low, high) = (_mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15));
            for _ in 0..3 {
                let before = vectors;
                for i in 0..4 {
                    vectors[2 * i].0 = _mm512_permutex2var_epi64(before[i].0, low, before[i + 4].0);
                    vectors[2 * i + 1].0 = _mm512_permutex2var_epi64(before[i].0, high, before[i + 4].0);
                }
            }
            vectors
        }
        fn xor(self, other: Self) -> Self {
            Self(_mm512_xor_si512(self.0, other.0))
        }
        fn is_empty(self) -> bool {
            U8x64(self.0).is_zero()
        }
        fn shift_lanes(self, by: i32) -> Self {
            let none = _mm512_setzero_si512();
            Self(match by {
                1 => _mm512_alignr_epi64::<7>(self.0, none),
                2 => _mm512_alignr_epi64::<6>(self.0, none),
                4 => _mm512_alignr_epi64::<4>(self.0, none),
                -1 => _mm512_alignr_epi64::<1>(none, self.0),
                -2 => _mm512_alignr_epi64::<2>(none, self.0),
                _ => _mm512_alignr_epi64::<4>(none, self.0),
            })
        }
        fn mirrored(self) -> Self {
            let last_first = _mm_set_epi64x(0x0809_0A0B_0C0D_0E0F, 0x0001_0203_0405_0607);
            Self(_mm512_shuffle_epi8(reverse_each_byte(self.0), _mm512_broadcast_i32x4(last_first)))
        }
        fn fill_each(open: Self, seeds: Self) -> Self {
            Self(_mm512_andnot_si512(open.add(seeds).0, open.0)).or(seeds)
        }
    }
}

instructions! {
    fn reverse_each_byte(bytes: __m512i) -> __m512i {
        _mm512_gf2p8affine_epi64_epi8::<0>(bytes, U64x8::splat(0x8040_2010_0804_0201).0)
    }
    fn first_lanes(words: &[Word]) -> u8 {
        !(0xFF_u32 << words.len().min(8)) as u8
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U8x64(__m512i);

impl Bitwise for U8x64 {
    instructions! {
        fn and(self, other: Self) -> Self {
            Self(_mm512_and_si512(self.0, other.0))
        }
        fn or(self, other: Self) -> Self {
            Self(_mm512_or_si512(self.0, other.0))
        }
        fn xor(self, other: Self) -> Self {
            Self(_mm512_xor_si512(self.0, other.0))
        }
        fn is_zero(self) -> bool {
            _mm512_test_epi32_mask(self.0, self.0) == 0
        }
    }
}

impl ByteOps for U8x64 {
    instructions! {
        fn saturating_add(self, other: Self) -> Self {
            Self(_mm512_adds_epu8(self.0, other.0))
        }
        fn saturating_sub(self, other: Self) -> Self {
            Self(_mm512_subs_epu8(self.0, other.0))
        }
        fn min(self, other: Self) -> Self {
            Self(_mm512_min_epu8(self.0, other.0))
        }
        fn equal(self, other: Self) -> Self {
            Self(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(self.0, other.0)))
        }
    }
}

impl Part for U8x64 {
    instructions! {
        fn sum(vectors: &[Self; 16]) -> u32 {
            let mut sums = _mm512_setzero_si512();
            for vector in vectors {
                sums = _mm512_add_epi64(sums, _mm512_sad_epu8(vector.0, _mm512_setzero_si512()));
            }
            _mm512_reduce_add_epi64(sums) as u32
        }
        fn zip(self, other: Self) -> (Self, Self) {
            (Self(_mm512_unpacklo_epi8(self.0, other.0)), Self(_mm512_unpackhi_epi8(self.0, other.0)))
        }
    }
}

impl Quarters for U8x64 {
    instructions! {
        fn swap_quarters(self) -> Self {
            Self(_mm512_shuffle_i64x2::<0b10_11_00_01>(self.0, self.0))
        }
        fn mirror_odd_quarters(self) -> Self {
            Self(_mm512_shuffle_epi8(self.0, _mm512_broadcast_i64x4(SECOND_QUARTER_REVERSED)))
        }
    }
}

// SAFETY: a vector is its bytes and nothing else.
unsafe impl Bytes for U8x64 {
    type Half = super::U8x32;
    type Part = Self;

    instructions! {
        fn swap_halves(self) -> Self {
            Self(_mm512_shuffle_i64x2::<0b01_00_11_10>(self.0, self.0))
        }
    }
}
