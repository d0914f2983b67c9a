//! 128-bit vectors. Rows are filled a word at a time, as a word reverses in one instruction.

use super::bytes::ByteOps;
use super::{Bitwise, DIGIT_BITS, DIGIT_MASK, Digits, Lanes, Part, Residues, Simd};
use crate::bits::Word;
use core::arch::aarch64::*;

pub(crate) struct Neon;

impl Simd for Neon {
    const BYTES: usize = 16;

    type Narrower = super::Portable;
    type Span = Word;
    type Residues = uint32x4_t;
    type Digits = uint64x2_t;

    const SET_CELLS: usize = 16;

    #[inline(always)]
    unsafe fn in_set<const WIDTH: usize>(cells: *const u8, mask: u32, set: &[[u8; 16]]) -> Word {
        // SAFETY: the target has NEON, and the caller lends `WIDTH` vectors' worth of bytes.
        unsafe {
            let mask = vdupq_n_u32(super::repeat::<WIDTH>(mask));
            let ids = |vector: usize| {
                vandq_u32(vreinterpretq_u32_u8(vld1q_u8(cells.add(16 * vector))), mask)
            };
            let halves = |half: usize| match WIDTH {
                2 => vreinterpretq_u16_u32(ids(half)),
                _ => vqmovn_high_u32(vqmovn_u32(ids(2 * half)), ids(2 * half + 1)),
            };
            let (mut byte, low_bits) = if WIDTH == 1 {
                let ids = vreinterpretq_u8_u32(ids(0));
                (vshrq_n_u8::<3>(ids), ids)
            } else {
                let (low, high) = (halves(0), halves(1));
                (
                    vqshrn_high_n_u16::<3>(vqshrn_n_u16::<3>(low), high),
                    vmovn_high_u16(vmovn_u16(low), high),
                )
            };
            let mut found = vdupq_n_u8(0);
            for page in set {
                found = vqtbx1q_u8(found, vld1q_u8(page.as_ptr()), byte);
                byte = vsubq_u8(byte, vdupq_n_u8(16));
            }
            let bit =
                vshlq_u8(vdupq_n_u8(1), vreinterpretq_s8_u8(vandq_u8(low_bits, vdupq_n_u8(7))));
            byte_mask(vtstq_u8(found, bit))
        }
    }

    #[inline(always)]
    unsafe fn equal<const WIDTH: usize>(cells: *const u8, mask: u32, value: u32) -> Word {
        // SAFETY: the target has NEON, the caller lends a vector's worth of bytes, and each table
        // is a vector long.
        unsafe {
            let mask = vdupq_n_u32(super::repeat::<WIDTH>(mask));
            let cells = vandq_u32(vreinterpretq_u32_u8(vld1q_u8(cells)), mask);
            // There is no instruction for a mask of lanes, so each lane adds its own bit to a sum.
            match WIDTH {
                1 => byte_mask(vceqq_u8(vreinterpretq_u8_u32(cells), vdupq_n_u8(value as u8))),
                2 => {
                    let equal = vceqq_u16(vreinterpretq_u16_u32(cells), vdupq_n_u16(value as u16));
                    vaddvq_u16(vandq_u16(equal, vld1q_u16([1, 2, 4, 8, 16, 32, 64, 128].as_ptr())))
                        .into()
                }
                _ => {
                    let equal = vceqq_u32(cells, vdupq_n_u32(value));
                    vaddvq_u32(vandq_u32(equal, vld1q_u32([1, 2, 4, 8].as_ptr()))).into()
                }
            }
        }
    }
}

instructions! {
    /// A bit for each byte, of which all bits or none are set.
    fn byte_mask(bytes: uint8x16_t) -> Word {
        let bits = vandq_u8(bytes, vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201)));
        vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8::<8>(bits, bits)))).into()
    }
}

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for uint32x4_t {
    type Lane = u32;
    const ZERO: u32 = 0;

    instructions! {
        fn splat(value: u32) -> Self {
            vdupq_n_u32(value)
        }
        fn skip(self, bits: u32) -> Self {
            vshlq_u32(self, vdupq_n_s32(-(bits as i32)))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            vandq_u32(self, vtstq_u32(open, vdupq_n_u32(1 << bit)))
        }
        fn shift_in(self, top: u32) -> Self {
            vextq_u32::<1>(self, vdupq_n_u32(top))
        }
    }
}

impl Residues for uint32x4_t {
    instructions! {
        fn sub_mod(self, other: Self, modulus: Self) -> Self {
            vaddq_u32(vsubq_u32(self, other), vandq_u32(vcltq_u32(self, other), modulus))
        }
    }
}

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for uint64x2_t {
    type Lane = u64;
    const ZERO: u64 = 0;

    instructions! {
        fn splat(value: u64) -> Self {
            vdupq_n_u64(value)
        }
        fn skip(self, bits: u32) -> Self {
            vshlq_u64(self, vdupq_n_s64(-(bits as i64)))
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            vandq_u64(self, vtstq_u64(open, vdupq_n_u64(1 << bit)))
        }
        fn shift_in(self, top: u64) -> Self {
            vextq_u64::<1>(self, vdupq_n_u64(top))
        }
    }
}

impl Digits for uint64x2_t {
    instructions! {
        fn add(self, other: Self) -> Self {
            vaddq_u64(self, other)
        }
        fn split(self) -> (Self, Self) {
            (vandq_u64(self, vdupq_n_u64(DIGIT_MASK)), vshrq_n_u64::<{ DIGIT_BITS as i32 }>(self))
        }
        fn saturate(self, carry: Self) -> Self {
            vorrq_u64(self, vshlq_n_u64::<16>(carry))
        }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct U8x16(uint8x16_t);

impl Bitwise for U8x16 {
    instructions! {
        fn and(self, other: Self) -> Self {
            Self(vandq_u8(self.0, other.0))
        }
        fn or(self, other: Self) -> Self {
            Self(vorrq_u8(self.0, other.0))
        }
        fn xor(self, other: Self) -> Self {
            Self(veorq_u8(self.0, other.0))
        }
        fn is_zero(self) -> bool {
            vmaxvq_u32(vreinterpretq_u32_u8(self.0)) == 0
        }
    }
}

impl ByteOps for U8x16 {
    instructions! {
        fn saturating_sub(self, other: Self) -> Self {
            Self(vqsubq_u8(self.0, other.0))
        }
        fn saturating_add(self, other: Self) -> Self {
            Self(vqaddq_u8(self.0, other.0))
        }
        fn min(self, other: Self) -> Self {
            Self(vminq_u8(self.0, other.0))
        }
        fn equal(self, other: Self) -> Self {
            Self(vceqq_u8(self.0, other.0))
        }
    }
}

impl Part for U8x16 {
    instructions! {
        fn sum(vectors: &[Self; 16]) -> u32 {
            let mut sums = vdupq_n_u16(0);
            for vector in vectors {
                sums = vpadalq_u8(sums, vector.0);
            }
            vaddlvq_u16(sums)
        }
        fn zip(self, other: Self) -> (Self, Self) {
            (Self(vzip1q_u8(self.0, other.0)), Self(vzip2q_u8(self.0, other.0)))
        }
    }
}

impl U8x16 {
    instructions! {
        pub(super) fn shift_pairs(self, left: i32) -> Self {
            Self(vreinterpretq_u8_u16(vshlq_u16(vreinterpretq_u16_u8(self.0), vdupq_n_s16(left as i16))))
        }
        pub(super) fn after_last_pair_of(self, before: Self) -> Self {
            Self(vextq_u8::<14>(before.0, self.0))
        }
        pub(super) fn before_first_pair_of(self, after: Self) -> Self {
            Self(vextq_u8::<2>(self.0, after.0))
        }
        pub(super) fn reversed(self) -> Self {
            let halves = vrev64q_u8(self.0);
            Self(vextq_u8::<8>(halves, halves))
        }
    }
}
