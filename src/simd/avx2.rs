//! 256-bit vectors, and the bit instructions that came with them.

use super::{DIGIT_BITS, DIGIT_MASK, Digits, Lanes, Residues, Simd, Span};
use crate::bits::Word;
use core::arch::x86_64::*;

pub(crate) struct Avx2;

impl Simd for Avx2 {
    const BYTES: usize = 32;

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

    instructions! {
        fn fill_runs(open: Word, seeds: Word) -> Word {
            // A seed carries to the last cell of its run. From there it is moved to the first,
            // and carries again.
            let (firsts, lasts) = (open & !(open << 1), open & !(open >> 1));
            let seeded_runs = _pext_u64(!open.wrapping_add(seeds) | seeds, lasts);
            open & !open.wrapping_add(_pdep_u64(seeded_runs, firsts))
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U32x8(__m256i);

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for U32x8 {
    type Lane = u32;

    instructions! {
        fn splat(value: u32) -> Self {
            Self(_mm256_set1_epi32(value as i32))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            let signs = _mm256_castsi256_ps(_mm256_sllv_epi32(open.0, Self::splat(31 - bit).0));
            let kept = _mm256_blendv_ps(_mm256_setzero_ps(), _mm256_castsi256_ps(self.0), signs);
            Self(_mm256_castps_si256(kept))
        }
        fn shift_in(self, first: u32) -> Self {
            let below = _mm256_permute2x128_si256::<0x20>(Self::splat(first).0, self.0);
            Self(_mm256_alignr_epi8::<12>(self.0, below))
        }
    }
}

impl Residues for U32x8 {
    instructions! {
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

    instructions! {
        fn splat(value: u64) -> Self {
            Self(_mm256_set1_epi64x(value as i64))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            let shifts = Self::splat(63 - u64::from(bit)).0;
            let signs = _mm256_castsi256_pd(_mm256_sllv_epi64(open.0, shifts));
            let kept = _mm256_blendv_pd(_mm256_setzero_pd(), _mm256_castsi256_pd(self.0), signs);
            Self(_mm256_castpd_si256(kept))
        }
        fn shift_in(self, first: u64) -> Self {
            let below = _mm256_permute2x128_si256::<0x20>(Self::splat(first).0, self.0);
            Self(_mm256_alignr_epi8::<8>(self.0, below))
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
        fn is_zero(self) -> bool {
            _mm256_testz_si256(self.0, self.0) != 0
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
            let sum = sum.add(core::mem::transmute::<[u64; 4], Self>(ONES[carried as usize % 16]));
            Self(_mm256_andnot_si256(sum.0, open.0)).or(seeds)
        }
    }

    #[inline(always)]
    fn fill_down(open: Self, seeds: Self, carry: &mut bool) -> Self {
        Self::fill_up(open.reversed(), seeds.reversed(), carry).reversed()
    }
}

impl U64x4 {
    instructions! {
        fn signs(self) -> u32 {
            _mm256_movemask_pd(_mm256_castsi256_pd(self.0)) as u32
        }
        fn reversed(self) -> Self {
            let halves = _mm256_permute2x128_si256::<1>(self.0, self.0);
            let bytes = _mm256_shuffle_epi8(halves, _mm256_broadcastsi128_si256(REVERSED_BYTES));
            let (table, nibble) = (_mm256_broadcastsi128_si256(REVERSED_NIBBLES), _mm256_set1_epi8(0x0F));
            let low = _mm256_shuffle_epi8(_mm256_slli_epi16::<4>(table), _mm256_and_si256(bytes, nibble));
            let high = _mm256_shuffle_epi8(table, _mm256_and_si256(_mm256_srli_epi16::<4>(bytes), nibble));
            Self(_mm256_or_si256(low, high))
        }
    }
}

pub(super) const REVERSED_BYTES: __m128i =
    bytes([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
pub(super) const REVERSED_NIBBLES: __m128i =
    bytes([0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15]);

const fn bytes(bytes: [u8; 16]) -> __m128i {
    // SAFETY: any 16 bytes are a vector.
    unsafe { core::mem::transmute(bytes) }
}
