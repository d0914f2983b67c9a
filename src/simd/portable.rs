//! Plain integers.

use super::{DIGIT_BITS, DIGIT_MASK, Digits, Lanes, Residues, Simd, Span};
use crate::bits::{self, WORD_BITS, WORD_BYTES, Word};

pub(crate) struct Portable;

impl Simd for Portable {
    const BYTES: usize = WORD_BYTES;

    #[cfg(vectors)]
    type Narrower = Self;
    type Span = Word;
    type Residues = u32;
    type Digits = u64;

    #[inline(always)]
    unsafe fn equal<const WIDTH: usize>(cells: *const u8, mask: u32, value: u32) -> Word {
        let (count, cell_bits) = (WORD_BYTES / WIDTH, 8 * WIDTH);
        let each_cell = Word::MAX / bits::first_bits(cell_bits);
        let below_tops = each_cell * bits::first_bits(cell_bits - 1);
        // Both sides of the comparison are put in memory order, whatever the byte order.
        let splat = |cell: u32| (each_cell * Word::from(cell)).to_le();
        // SAFETY: the caller lends a word's worth of bytes.
        let cells = Word::from_le(unsafe { cells.cast::<Word>().read_unaligned() });

        let differing = cells & splat(mask) ^ splat(value);
        let equal_tops = !(((differing & below_tops) + below_tops) | differing | below_tops);
        // The product gathers the top bit of each cell at the top of the word.
        let gather: Word = (0..count).map(|cell| 1 << (cell * (cell_bits - 1))).sum();
        equal_tops.wrapping_mul(gather) >> (WORD_BITS - count)
    }
}

// SAFETY: a word is an array of one.
unsafe impl Span for Word {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn fill_up(open: Self, seeds: Self, carry: &mut bool) -> Self {
        let seeds = seeds | open & Word::from(*carry);
        *carry = open.overflowing_add(seeds).1;
        bits::fill_up(open, seeds)
    }

    #[inline(always)]
    fn turned(self) -> Self {
        self
    }

    #[inline(always)]
    fn fill_down(open: Self, seeds: Self, carry: &mut bool) -> Self {
        let seeds = seeds | open & Word::from(*carry) << (WORD_BITS - 1);
        // Known ahead of the fill, so that the next word need not wait for it.
        *carry = seeds & !open.wrapping_add(1) != 0;
        bits::fill_down(open, seeds)
    }
}

macro_rules! single_lane {
    ($lane:ty) => {
        // SAFETY: an integer is an array of one.
        unsafe impl Lanes for $lane {
            type Lane = Self;
            const ZERO: Self = 0;

            #[inline(always)]
            fn splat(value: Self) -> Self {
                value
            }

            #[inline(always)]
            fn skip(self, bits: u32) -> Self {
                (self as u32 >> bits).into()
            }

            #[inline(always)]
            fn keep(self, open: Self, bit: u32) -> Self {
                self & ((open as i32) << (31 - bit) >> 31) as Self
            }

            #[inline(always)]
            fn shift_in(self, top: Self) -> Self {
                top
            }
        }
    };
}

single_lane!(u32);
single_lane!(u64);

impl Residues for u32 {
    #[inline(always)]
    fn sub_mod(self, other: Self, modulus: Self) -> Self {
        let (difference, negative) = self.overflowing_sub(other);
        core::hint::select_unpredictable(negative, difference.wrapping_add(modulus), difference)
    }
}

impl Digits for u64 {
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn split(self) -> (Self, Self) {
        (self & DIGIT_MASK, self >> DIGIT_BITS)
    }

    #[inline(always)]
    fn saturate(self, carry: Self) -> Self {
        self | carry << 16
    }
}
