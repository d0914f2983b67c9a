//! What makes a cell open.

use crate::Error;

/// Which cells are open, judged after the [mask](crate::Grid::masked).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
}

/// Every [`Open`] as one test: a cell matches by value or by set, and matches are open or blocked.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rule<'a> {
    pub mask: u32,
    /// Not yet masked, so that the mask may still change.
    value: u32,
    pub set: Option<&'a [u8]>,
    pub matches_are_open: bool,
}

impl<'a> Rule<'a> {
    /// `cell_mask` has the bits that a cell has.
    #[inline]
    pub const fn non_zero(cell_mask: u32) -> Self {
        Self { mask: cell_mask, value: 0, set: None, matches_are_open: false }
    }

    #[inline]
    pub fn open_when(self, open: Open<'a>, cell_mask: u32) -> Result<Self, Error> {
        let (value, set) = match open {
            Open::NonZero | Open::Zero => (0, None),
            Open::Equal(value) | Open::NotEqual(value) => (value, None),
            Open::InSet(set) | Open::NotInSet(set) => (0, Some(set)),
        };
        let is_sign_extended = value | cell_mask >> 1 == u32::MAX;
        if value > cell_mask && !is_sign_extended {
            return Err(Error::BadArgument);
        }
        let matches_are_open = matches!(open, Open::Zero | Open::Equal(_) | Open::InSet(_));
        Self { value, set, matches_are_open, ..self }.checked()
    }

    #[inline]
    pub fn masked(self, mask: u32, cell_mask: u32) -> Result<Self, Error> {
        match mask & cell_mask {
            0 => Err(Error::BadArgument),
            mask => Self { mask, ..self }.checked(),
        }
    }

    /// A mask that puts every id but 0 past the set's end was meant to be shifted.
    #[inline]
    fn checked(self) -> Result<Self, Error> {
        let least_id = (self.mask & self.mask.wrapping_neg()) as usize;
        match self.set {
            Some(set) if least_id >= set.len().max(2) => Err(Error::BadArgument),
            _ => Ok(self),
        }
    }

    #[inline(always)]
    pub const fn value(&self) -> u32 {
        self.value & self.mask
    }

    #[inline(always)]
    pub fn matches(&self, cell: u32) -> bool {
        let id = cell & self.mask;
        match self.set {
            None => id == self.value(),
            Some(set) => *set.get(id as usize).unwrap_or(&0) != 0,
        }
    }

    /// Whether 0 is open and whether 1 is, for a grid of bits, whose mask can only be 1.
    #[inline(always)]
    pub fn opens_bits(&self) -> (bool, bool) {
        let (zero, one) = match self.set {
            None => (self.value & 1 == 0, self.value & 1 == 1),
            Some([]) => (false, false),
            Some(&[zero]) => (zero != 0, false),
            Some(&[zero, one, ..]) => (zero != 0, one != 0),
        };
        (zero == self.matches_are_open, one == self.matches_are_open)
    }

    #[inline(always)]
    pub fn is_open(&self, cell: u32) -> bool {
        self.matches(cell) == self.matches_are_open
    }
}
