//! How one cell is stored.

/// Which bit of a byte holds its first cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum BitOrder {
    /// The least significant, as in the masks that this crate writes.
    LsbFirst,
    /// The most significant, as in most one-bit images.
    MsbFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
// A whole word, so that a `Result<Grid>` keeps its tag here and a grid is copied by words.
#[repr(u32)]
pub(crate) enum Format {
    U8,
    U16,
    U32,
    BitsLsb,
    BitsMsb,
}

impl Format {
    /// The bytes that are read to get at a cell.
    #[inline]
    pub const fn width(self) -> usize {
        if self.is_bits() { 1 } else { 1 << self as u32 }
    }

    #[inline]
    pub const fn is_bits(self) -> bool {
        matches!(self, Self::BitsLsb | Self::BitsMsb)
    }

    #[inline]
    pub const fn cell_mask(self) -> u32 {
        if self.is_bits() { 1 } else { u32::MAX >> (32 - 8 * self.width()) }
    }

    pub const fn of<T: Element>() -> Self {
        match size_of::<T>() {
            1 => Self::U8,
            2 => Self::U16,
            _ => Self::U32,
        }
    }
}

/// A type that cells can have: `bool`, or an integer of 8, 16 or 32 bits.
pub trait Element: sealed::Sealed {}

mod sealed {
    pub trait Sealed: Copy + Sync + 'static {}
}

macro_rules! elements {
    ($($type:ty),*) => {$(
        impl sealed::Sealed for $type {}
        impl Element for $type {}
    )*};
}

elements!(bool, u8, i8, u16, i16, u32, i32);
