//! A count of any size, as limbs and as text.

use super::DIGIT_BITS;
use crate::Error;
use crate::store::{Arena, bytes_of};

/// The answer of [`Grid::count_paths_exact`](crate::Grid::count_paths_exact), held in the scratch.
#[derive(Debug)]
pub struct PathCount<'s> {
    /// May end in zeros.
    limbs: &'s mut [u32],
    /// All the digit 0, until the count is written there.
    text: &'s mut [u8],
}

impl<'s> PathCount<'s> {
    /// Two more let the last digit be added as whole limbs.
    const fn limbs_for(digits: usize) -> usize {
        digits * DIGIT_BITS as usize / 32 + 2
    }

    /// A digit of 48 bits makes 15 decimal ones, and those are written four at a time.
    const fn text_for(digits: usize) -> usize {
        digits * 15 + 3
    }

    pub(super) const fn bytes(digits: u32) -> u64 {
        bytes_of::<u32>(Self::limbs_for(digits as usize) as u64)
            + Self::text_for(digits as usize) as u64
    }

    pub(super) const fn zero() -> Self {
        Self { limbs: &mut [], text: &mut [] }
    }

    /// Zero, with room for `digits` digits.
    #[inline]
    pub(super) fn with_room(digits: usize, arena: &mut Arena<'s>) -> Result<Self, Error> {
        Ok(Self {
            limbs: arena.take_filled(Self::limbs_for(digits), 0)?,
            text: arena.take_filled(Self::text_for(digits), b'0')?,
        })
    }

    /// Sets some bits of the count, from `first_bit`. They must lie within two limbs.
    #[inline]
    pub(super) fn set_bits(&mut self, first_bit: usize, bits: u64) {
        let ([low, high], bits) = (
            known!(self.limbs.get_mut(first_bit / 32..).and_then(<[_]>::first_chunk_mut)),
            bits << (first_bit % 32),
        );
        *low |= bits as u32;
        *high |= (bits >> 32) as u32;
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
    pub fn into_decimal(self) -> &'s str {
        known!(core::str::from_utf8(self.into_ascii()).ok())
    }

    pub(crate) fn into_ascii(mut self) -> &'s [u8] {
        let text = core::mem::take(&mut self.text);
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
        if text.is_empty() { b"0" } else { text }
    }

    /// Goes by half limbs, since small CPUs would call a library to divide 64 bits.
    fn divide_by_10_000(&mut self) -> u32 {
        let len = self.limbs().len();
        self.limbs = known!(core::mem::take(&mut self.limbs).get_mut(..len));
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
