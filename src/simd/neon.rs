//! 128-bit vectors. Rows are filled a word at a time, as a word reverses in one instruction.

use super::{DIGIT_BITS, DIGIT_MASK, Digits, Lanes, Residues, Simd};
use crate::bits::Word;
use core::arch::aarch64::*;

pub(crate) struct Neon;

impl Simd for Neon {
    const BYTES: usize = 16;

    type Span = Word;
    type Residues = uint32x4_t;
    type Digits = uint64x2_t;

    #[inline(always)]
    unsafe fn equal<const WIDTH: usize>(cells: *const u8, mask: u32, value: u32) -> Word {
        // SAFETY: the target has NEON, the caller lends a vector's worth of bytes, and each table
        // is a vector long.
        unsafe {
            let mask = vdupq_n_u32(super::repeat::<WIDTH>(mask));
            let cells = vandq_u32(vreinterpretq_u32_u8(vld1q_u8(cells)), mask);
            // There is no instruction for a mask of lanes, so each lane adds its own bit to a sum.
            match WIDTH {
                1 => {
                    let equal = vceqq_u8(vreinterpretq_u8_u32(cells), vdupq_n_u8(value as u8));
                    let bits =
                        vandq_u8(equal, vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201)));
                    vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8::<8>(bits, bits))))
                        .into()
                }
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

// SAFETY: a vector is its lanes and nothing else.
unsafe impl Lanes for uint32x4_t {
    type Lane = u32;

    instructions! {
        fn splat(value: u32) -> Self {
            vdupq_n_u32(value)
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            vandq_u32(self, vtstq_u32(open, vdupq_n_u32(1 << bit)))
        }
        fn shift_in(self, first: u32) -> Self {
            vextq_u32::<3>(vdupq_n_u32(first), self)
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

    instructions! {
        fn splat(value: u64) -> Self {
            vdupq_n_u64(value)
        }
        fn keep(self, open: Self, bit: u32) -> Self {
            vandq_u64(self, vtstq_u64(open, vdupq_n_u64(1 << bit)))
        }
        fn shift_in(self, first: u64) -> Self {
            vextq_u64::<1>(vdupq_n_u64(first), self)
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
        fn is_zero(self) -> bool {
            vmaxvq_u32(vreinterpretq_u32_u64(self)) == 0
        }
    }
}
