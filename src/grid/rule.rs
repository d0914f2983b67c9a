//! What makes a cell open.

use crate::Error;
use crate::simd::IdRange;

/// Which cells are open, judged after the [mask](crate::Grid::masked).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Open<'a> {
    /// Those that are not zero.
    #[default]
    NonZero,
    /// Those that are zero.
    Zero,
    /// Those equal to this value. Cast a negative one with `as u32`.
    Equal(u32),
    /// Those not equal to this value.
    NotEqual(u32),
    /// Those whose id indexes a non-zero byte of this table. It is not a list of ids.
    InSet(&'a [u8]),
    /// Those whose id indexes a zero byte of this table, or lies past its end.
    NotInSet(&'a [u8]),
    /// All of them, as in a maze that has only walls between its cells.
    Always,
    /// Those from the first value to the second, both included. If the first is negative, cast with
    /// `as u32`, cells are compared as signed.
    Between(u32, u32),
}

/// Every [`Open`] as one test: a cell matches by range or by set, and matches are open or blocked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule<'a> {
    pub ids: IdRange,
    /// The first of the range. The mask, which may still change, applies to it if it `is_equality`.
    value: u32,
    is_equality: bool,
    pub set: Option<&'a [u8]>,
    pub matches_are_open: bool,
}

impl<'a> Rule<'a> {
    /// `ones` has the bits that a cell has.
    #[inline]
    pub const fn non_zero(ones: u32) -> Self {
        let ids = IdRange { mask: ones, first: 0, span: 0, ones };
        Self { ids, value: 0, is_equality: false, set: None, matches_are_open: false }
    }

    #[inline(always)]
    pub const fn new(open: Open<'a>, mask: u32, ones: u32) -> Result<Self, Error> {
        let (mut rule, mut first, mut last) = (Self::non_zero(ones), 0, 0);
        match open {
            Open::NonZero | Open::Zero => {}
            Open::Equal(value) | Open::NotEqual(value) => {
                (rule.is_equality, first, last) = (true, value, value)
            }
            Open::InSet(set) | Open::NotInSet(set) => rule.set = Some(set),
            Open::Always => last = ones,
            Open::Between(from, to) => (first, last) = (from, to),
        }
        // Flipping the sign bit puts signed numbers in unsigned order.
        let sign = if (first as i32) < 0 { ones ^ ones >> 1 } else { 0 };
        if !fits(first, ones) || !fits(last, ones) || (first ^ sign) & ones > (last ^ sign) & ones {
            return Err(Error::BadArgument);
        }
        (rule.value, rule.ids.span) = (first & ones, last.wrapping_sub(first) & ones);
        rule.matches_are_open =
            !matches!(open, Open::NonZero | Open::NotEqual(_) | Open::NotInSet(_));
        Ok(rule.masked(mask))
    }

    #[inline(always)]
    pub const fn masked(mut self, mask: u32) -> Self {
        self.ids.mask = mask;
        self.ids.first = if self.is_equality { self.value & mask } else { self.value };
        self
    }

    /// Whether no masked cell lies past the end of its set.
    #[inline(always)]
    pub fn lists_every_id(&self) -> bool {
        self.set.is_some_and(|set| set.len() > self.ids.mask as usize)
    }

    /// A bit for each value that a cell of one bit can have, set if it matches.
    #[inline(always)]
    pub fn matching_bits(&self) -> u32 {
        match self.set {
            None => (1 << self.ids.first) | (0b11 * self.ids.span),
            Some(set) => u32::from(is_listed(set, 0)) | u32::from(is_listed(set, 1)) << 1,
        }
    }

    #[inline]
    pub fn matches(&self, cell: u32) -> bool {
        match self.set {
            None => self.ids.contains(cell),
            Some(set) => is_listed(set, cell & self.ids.mask),
        }
    }
}

#[inline(always)]
pub(super) fn is_listed(set: &[u8], id: u32) -> bool {
    matches!(set.get(id as usize), Some(1..))
}

/// Whether a cell can hold `value`, unsigned or sign-extended.
const fn fits(value: u32, ones: u32) -> bool {
    value <= ones || value | ones >> 1 == u32::MAX
}
