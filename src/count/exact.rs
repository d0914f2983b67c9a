//! A count of any size, as limbs and as text.

use crate::bits::Word;
use crate::scratch::{self, Arena};
use crate::{Error, simd::DIGIT_BITS};
use core::mem::MaybeUninit;

/// The answer of [`Grid::count_paths_exact`](crate::Grid::count_paths_exact), held in the scratch.
#[derive(Debug)]
pub struct PathCount<'s> {
    /// May end in zeros.
    limbs: &'s mut [u32],
    text: &'s mut [MaybeUninit<u8>],
}

/// A digit of 48 bits makes 15 decimal ones, and those are written four at a time.
const fn text_len(digits: usize) -> usize {
    digits * 15 + 3
}

impl<'s> PathCount<'s> {
    /// Zero needs no scratch.
    #[inline]
    pub(super) fn small(paths: u32, arena: &mut Arena<'s>) -> Result<Self, Error> {
        if paths == 0 {
            return Ok(Self { limbs: &mut [], text: &mut [] });
        }
        let mut count = Self::with_room(1, arena)?;
        count.set_digit(0, paths.into());
        Ok(count)
    }

    /// Zero, with room for `digits` digits of 48 bits.
    #[inline]
    pub(super) fn with_room(digits: usize, arena: &mut Arena<'s>) -> Result<Self, Error> {
        Ok(Self {
            limbs: arena.take_filled((digits * 3).div_ceil(2), 0)?,
            text: arena.take(text_len(digits))?,
        })
    }

    /// The count in `words`, which has no more than `digits` digits.
    #[inline]
    pub(super) fn of(
        words: &'s mut [Word],
        digits: usize,
        arena: &mut Arena<'s>,
    ) -> Result<Self, Error> {
        if cfg!(target_endian = "big") {
            words.iter_mut().for_each(|word| *word = word.rotate_left(32));
        }
        // SAFETY: a word is one or two limbs, which now lie least significant first.
        let limbs = unsafe {
            core::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), size_of_val(words) / 4)
        };
        Ok(Self { limbs, text: arena.take(text_len(digits))? })
    }

    #[inline]
    pub(super) fn set_digit(&mut self, place: usize, digit: u64) {
        let first_bit = place * DIGIT_BITS as usize;
        let shifted = if place.is_multiple_of(2) { digit } else { digit << 16 };
        if let Some([low, high, ..]) = self.limbs.get_mut(first_bit / 32..) {
            *low |= shifted as u32;
            *high |= (shifted >> 32) as u32;
        }
    }

    /// The count in base 2<sup>32</sup>, least significant first. Zero has no limbs.
    pub fn limbs(&self) -> &[u32] {
        let mut limbs = &*self.limbs;
        while let [rest @ .., 0] = limbs {
            limbs = rest;
        }
        limbs
    }

    /// The count in decimal.
    pub fn into_decimal(mut self) -> &'s str {
        let text = scratch::fill(core::mem::take(&mut self.text), b'0');
        for group in text.as_rchunks_mut::<4>().1.iter_mut().rev() {
            let mut remainder = self.divide_by_10_000();
            for character in group.iter_mut().rev() {
                *character += (remainder % 10) as u8;
                remainder /= 10;
            }
        }
        let mut text = &*text;
        while let [b'0', rest @ ..] = text {
            text = rest;
        }
        // SAFETY: every byte is an ASCII digit.
        if text.is_empty() { "0" } else { unsafe { core::str::from_utf8_unchecked(text) } }
    }

    /// Goes by half limbs, since small CPUs would call a library to divide 64 bits.
    fn divide_by_10_000(&mut self) -> u32 {
        if crate::simd::HAS_VECTORS {
            let len = self.limbs().len();
            self.limbs = core::mem::take(&mut self.limbs).get_mut(..len).unwrap_or_default();
        }
        let mut remainder = 0;
        for limb in self.limbs.iter_mut().rev() {
            let high = remainder << 16 | *limb >> 16;
            let low = (high % 10_000) << 16 | *limb & 0xFFFF;
            *limb = (high / 10_000) << 16 | (low / 10_000);
            remainder = low % 10_000;
        }
        remainder
    }
}
