//! 256-bit vectors, and the bit instructions that came with them.

use super::bytes::{ByteOps, Half, Quarters};
use super::{
    Bitwise, DIGIT_BITS, DIGIT_MASK, Digits, Lanes, Part, Residues, Rows, Simd, Span, Square,
};
use crate::bits::Word;
use core::arch::x86_64::*;
use core::mem::transmute;

pub(crate) struct Avx2;

impl Simd for Avx2 {
    const BYTES: usize = 32;

    type Narrower = super::Sse2;
    type Span = U64x4;
    type Residues = U32x8;
    type Digits = U64x4;

    #[inline(always)]
    fn enter<R>(kernel: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        // SAFETY: a back end's code runs only on a CPU that has its instructions.
        unsafe { with_avx2(kernel) }
    }

    #[inline(always)]
    unsafe fn equal<const WIDTH: usize>(cells: *const u8, mask: u32, value: u32) -> Word {
        // SAFETY: the CPU has AVX2, and the caller lends a vector's worth of bytes.
        let equal = unsafe {
            let mask = U32x8::splat(super::repeat::<WIDTH>(mask)).0;
            let value = U32x8::splat(super::repeat::<WIDTH>(value)).0;
            let cells = _mm256_and_si256(_mm256_loadu_si256(cells.cast()), mask);
            match WIDTH {
                1 => _mm256_movemask_epi8(_mm256_cmpeq_epi8(cells, value)),
                2 => {
                    let equal = _mm256_cmpeq_epi16(cells, value);
                    let high = _mm256_extracti128_si256::<1>(equal);
                    _mm_movemask_epi8(_mm_packs_epi16(_mm256_castsi256_si128(equal), high))
                }
                _ => _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(cells, value))),
            }
        };
        Word::from(equal as u32)
    }

    const SET_CELLS: usize = 32;

    #[inline(always)]
    unsafe fn in_set<const WIDTH: usize>(cells: *const u8, mask: u32, set: &[[u8; 16]]) -> Word {
        // SAFETY: the CPU has AVX2, and the caller lends `WIDTH` vectors' worth of bytes.
        unsafe {
            let mut ids = [U32x8::splat(super::repeat::<WIDTH>(mask)).0; WIDTH];
            for (vector, ids) in ids.iter_mut().enumerate() {
                *ids = _mm256_and_si256(*ids, _mm256_loadu_si256(cells.add(32 * vector).cast()));
            }
            let (mut byte, bit) = split_ids(&ids);
            let mut found = _mm256_setzero_si256();
            for page in set {
                // Only an index below 16 stays below 128, and any other looks up zero.
                let index = _mm256_adds_epu8(byte, _mm256_set1_epi8(0x70));
                found = _mm256_or_si256(
                    found,
                    _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(bytes(*page)), index),
                );
                byte = _mm256_sub_epi8(byte, _mm256_set1_epi8(16));
            }
            let bit =
                _mm256_shuffle_epi8(_mm256_set1_epi64x(0x8040_2010_0804_0201_u64 as i64), bit);
            let found = _mm256_cmpeq_epi8(_mm256_and_si256(found, bit), bit);
            // Packing keeps to 128-bit halves, which this undoes.
            let found = match WIDTH {
                1 => found,
                2 => _mm256_permute4x64_epi64::<0b11_01_10_00>(found),
                _ => _mm256_permutevar8x32_epi32(found, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7)),
            };
            Word::from(_mm256_movemask_epi8(found) as u32)
        }
    }

    instructions! {
        fn fill_runs(open: Word, left: Word) -> Word {
            // A carry from a run's first cell clears its last only if no seed stops it. Moved back
            // to the first cell, that bit clears the whole run.
            let (firsts, lasts) = (open & !(open << 1), open & !(open >> 1));
            let unseeded_runs = _pext_u64(left & !left.wrapping_add(firsts), lasts);
            open & open.wrapping_add(_pdep_u64(unseeded_runs, firsts))
        }
    }
}

instructions! {
    /// Packs ids of one, two or four bytes into `min(id / 8, 255)` and `id % 8`.
    fn split_ids(ids: &[__m256i]) -> (__m256i, __m256i) {
        let (sevens, most) = (_mm256_set1_epi8(7), _mm256_set1_epi32(0xFFFF));
        let (low, high) = match *ids {
            [a, b] => (a, b),
            [a, b, c, d] => (
                _mm256_packus_epi32(_mm256_min_epu32(a, most), _mm256_min_epu32(b, most)),
                _mm256_packus_epi32(_mm256_min_epu32(c, most), _mm256_min_epu32(d, most)),
            ),
            _ => {
                let bytes = _mm256_and_si256(_mm256_srli_epi16::<3>(ids[0]), _mm256_set1_epi8(31));
                return (bytes, _mm256_and_si256(ids[0], sevens));
            }
        };
        let sevens = _mm256_set1_epi16(7);
        (
            _mm256_packus_epi16(_mm256_srli_epi16::<3>(low), _mm256_srli_epi16::<3>(high)),
            _mm256_packus_epi16(_mm256_and_si256(low, sevens), _mm256_and_si256(high, sevens)),
        )
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U32x8(__m256i);

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for U32x8 {
    type Lane = u32;
    const ZERO: u32 = 0;

    instructions! {
        fn splat(value: u32) -> Self {
            Self(_mm256_set1_epi32(value as i32))
        }
        fn skip(self, bits: u32) -> Self {
            Self(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32)))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            // A positive number keeps its lane, with no comparison to make a mask of it.
            Self(_mm256_sign_epi32(self.0, _mm256_and_si256(open.0, Self::splat(1 << bit).0)))
        }
        fn shift_in(self, top: u32) -> Self {
            let above = _mm256_permute2x128_si256::<0x21>(self.0, Self::splat(top).0);
            Self(_mm256_alignr_epi8::<4>(above, self.0))
        }
    }
}

impl Residues for U32x8 {
    const HAS_SMALL_MOD: bool = true;

    instructions! {
        fn sub_small_mod(self, other: Self, modulus: Self) -> Self {
            let difference = _mm256_sub_epi32(self.0, other.0);
            Self(_mm256_min_epu32(difference, _mm256_add_epi32(difference, modulus.0)))
        }
        fn sub_mod(self, other: Self, modulus: Self) -> Self {
            let no_borrow = _mm256_cmpeq_epi32(_mm256_max_epu32(self.0, other.0), self.0);
            let difference = _mm256_sub_epi32(self.0, other.0);
            Self(_mm256_add_epi32(difference, _mm256_andnot_si256(no_borrow, modulus.0)))
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U64x4(__m256i);

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for U64x4 {
    type Lane = u64;
    const ZERO: u64 = 0;

    instructions! {
        fn splat(value: u64) -> Self {
            Self(_mm256_set1_epi64x(value as i64))
        }
        fn skip(self, bits: u32) -> Self {
            Self(_mm256_shuffle_epi32::<0b10_10_00_00>(U32x8(self.0).skip(bits).0))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            Self(U32x8(self.0).keep(U32x8(open.0), bit).0)
        }
        fn shift_in(self, top: u64) -> Self {
            let above = _mm256_permute2x128_si256::<0x21>(self.0, opaque(Self::splat(top).0));
            Self(_mm256_alignr_epi8::<8>(opaque(above), self.0))
        }
    }
}

impl Digits for U64x4 {
    instructions! {
        fn add(self, other: Self) -> Self {
            Self(_mm256_add_epi64(self.0, other.0))
        }
        fn split(self) -> (Self, Self) {
            let carry = _mm256_srli_epi64::<{ DIGIT_BITS as i32 }>(self.0);
            (self.and(Self::splat(DIGIT_MASK)), Self(carry))
        }
        fn saturate(self, carry: Self) -> Self {
            self.or(Self(_mm256_slli_epi64::<16>(carry.0)))
        }
    }
}

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Span for U64x4 {
    instructions! {
        fn and(self, other: Self) -> Self {
            Self(_mm256_and_si256(self.0, other.0))
        }
        fn or(self, other: Self) -> Self {
            Self(_mm256_or_si256(self.0, other.0))
        }
        fn fill_up(open: Self, seeds: Self, carry: &mut bool) -> Self {
            /// For each set of four lanes, 1 in those lanes.
            static ONES: [[u64; 4]; 16] = {
                let (mut table, mut entry) = ([[0; 4]; 16], 0);
                while entry < 64 {
                    table[entry / 4][entry % 4] = ((entry / 4) >> (entry % 4) & 1) as u64;
                    entry += 1;
                }
                table
            };
            let sum = open.add(seeds);
            let generate = Self(_mm256_andnot_si256(sum.0, open.0)).or(seeds).signs();
            let propagate = Self(_mm256_cmpeq_epi64(sum.0, Self::splat(u64::MAX).0)).signs();
            let carried = super::lanes_carried_into(4, generate, propagate, carry);
            let sum = sum.add(transmute::<[u64; 4], Self>(ONES[carried as usize % 16]));
            Self(_mm256_andnot_si256(sum.0, open.0)).or(seeds)
        }
        fn turned(self) -> Self {
            let halves = _mm256_permute2x128_si256::<1>(self.0, self.0);
            let bytes = _mm256_shuffle_epi8(halves, _mm256_broadcastsi128_si256(REVERSED_BYTES));
            let (table, nibble) = (_mm256_broadcastsi128_si256(REVERSED_NIBBLES), _mm256_set1_epi8(0x0F));
            let low = _mm256_shuffle_epi8(_mm256_slli_epi16::<4>(table), _mm256_and_si256(bytes, nibble));
            let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), nibble));
            Self(_mm256_or_si256(low, high))
        }
    }
}

impl U64x4 {
    instructions! {
        fn signs(self) -> u32 {
            _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u32
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U8x32(__m256i);

impl Bitwise for U8x32 {
    instructions! {
        fn and(self, other: Self) -> Self {
            Self(_mm256_and_si256(self.0, other.0))
        }
        fn or(self, other: Self) -> Self {
            Self(_mm256_or_si256(self.0, other.0))
        }
        fn xor(self, other: Self) -> Self {
            Self(_mm256_xor_si256(self.0, other.0))
        }
        fn is_zero(self) -> bool {
            _mm256_testz_si256(self.0, self.0) != 0
        }
    }
}

impl ByteOps for U8x32 {
    instructions! {
        fn saturating_sub(self, other: Self) -> Self {
            Self(_mm256_subs_epu8(self.0, other.0))
        }
        fn saturating_add(self, other: Self) -> Self {
            Self(_mm256_adds_epu8(self.0, other.0))
        }
        fn min(self, other: Self) -> Self {
            Self(_mm256_min_epu8(self.0, other.0))
        }
        fn equal(self, other: Self) -> Self {
            Self(_mm256_cmpeq_epi8(self.0, other.0))
        }
    }
}

impl Part for U8x32 {
    instructions! {
        fn sum(vectors: &[Self; 16]) -> u32 {
            let mut sums = _mm256_setzero_si256();
            for vector in vectors {
                sums = _mm256_add_epi64(sums, _mm256_sad_epu8(vector.0, _mm256_setzero_si256()));
            }
            transmute::<__m256i, [u64; 4]>(sums).iter().sum::<u64>() as u32
        }
        fn zip(self, other: Self) -> (Self, Self) {
            (Self(_mm256_unpacklo_epi8(self.0, other.0)), Self(_mm256_unpackhi_epi8(self.0, other.0)))
        }
    }
}

impl Quarters for U8x32 {
    instructions! {
        fn swap_quarters(self) -> Self {
            Self(_mm256_permute2x128_si256::<1>(self.0, self.0))
        }
        fn mirror_odd_quarters(self) -> Self {
            Self(_mm256_shuffle_epi8(self.0, SECOND_QUARTER_REVERSED))
        }
    }
}

// SAFETY: a vector is its bytes and nothing else.
unsafe impl Half for U8x32 {
    type Part = Self;
}

impl Square for U8x32 {
    instructions! {
        fn load(rows: &Rows) -> Self {
            transmute::<Rows, Self>(*rows)
        }
        fn rows(self) -> Rows {
            transmute::<Self, Rows>(self)
        }
        fn step(self, delta: (i32, i32)) -> Self {
            Self(match delta {
                (0, 1) => _mm256_slli_epi16::<1>(self.0),
                (0, _) => _mm256_srli_epi16::<1>(self.0),
                (1, _) => _mm256_alignr_epi8::<14>(self.0, _mm256_permute2x128_si256::<0x08>(self.0, self.0)),
                _ => _mm256_alignr_epi8::<2>(_mm256_permute2x128_si256::<0x81>(self.0, self.0), self.0),
            })
        }
        fn step_out(self, delta: (i32, i32)) -> Self {
            Self(match delta {
                (0, 1) => _mm256_srli_epi16::<15>(self.0),
                (0, _) => _mm256_slli_epi16::<15>(self.0),
                (1, _) => _mm256_bsrli_epi128::<14>(_mm256_permute2x128_si256::<0x81>(self.0, self.0)),
                _ => _mm256_bslli_epi128::<14>(_mm256_permute2x128_si256::<0x08>(self.0, self.0)),
            })
        }
    }
}

const REVERSED_BYTES: __m128i = bytes([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
// SAFETY: two short vectors make a long one.
pub(super) const SECOND_QUARTER_REVERSED: __m256i = unsafe {
    transmute([bytes([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]), REVERSED_BYTES])
};
const REVERSED_NIBBLES: __m128i = bytes([0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15]);

const fn bytes(bytes: [u8; 16]) -> __m128i {
    // SAFETY: any 16 bytes are a vector.
    unsafe { transmute(bytes) }
}

/// Hides where a vector came from. The compiler would otherwise merge quick instructions into a
/// cross-lane shuffle, which takes several times as long on AMD.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut vector: __m256i) -> __m256i {
    // SAFETY: there is no instruction.
    unsafe {
        core::arch::asm!("/* {0} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags))
    };
    vector
}
