/// A position in a grid, counted from zero. Cells sort in row-major order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Cell {
    /// The row.
    pub row: u32,
    /// The column.
    pub col: u32,
}

impl Cell {
    /// The cell at (`row`, `col`).
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The fewest steps to `other` on open ground, by straight steps or with diagonals.
    #[inline]
    pub(crate) const fn steps_to(self, other: Self, has_diagonals: bool) -> u32 {
        let (rows, cols) = (self.row.abs_diff(other.row), self.col.abs_diff(other.col));
        match has_diagonals {
            false => rows + cols,
            true if rows > cols => rows,
            true => cols,
        }
    }

    /// Stepping off the first row or column wraps to an index that no grid has.
    #[inline(always)]
    pub(crate) const fn offset(self, (rows, cols): Delta) -> Self {
        Self::new(self.row.wrapping_add_signed(rows), self.col.wrapping_add_signed(cols))
    }

    /// The same cell, counted from `origin`. One before that wraps likewise.
    #[inline(always)]
    pub(crate) const fn minus(self, origin: Self) -> Self {
        Self::new(self.row.wrapping_sub(origin.row), self.col.wrapping_sub(origin.col))
    }

    /// Undoes [`Self::minus`].
    #[inline(always)]
    pub(crate) const fn plus(self, origin: Self) -> Self {
        Self::new(self.row.wrapping_add(origin.row), self.col.wrapping_add(origin.col))
    }

    #[inline(always)]
    pub(crate) const fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

/// A change in (row, col).
pub(crate) type Delta = (i32, i32);
