/// A position in a grid, counted from zero. Cells sort in row-major order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

    /// The fewest straight steps to `other`, were there no walls.
    #[inline(always)]
    pub(crate) const fn straight_distance(self, other: Self) -> u32 {
        // It wraps only for cells outside every grid, which an empty grid lets pass.
        self.row.abs_diff(other.row).wrapping_add(self.col.abs_diff(other.col))
    }

    /// Stepping off the first row or column wraps to an index that no grid has.
    #[inline]
    pub(crate) const fn offset(self, (rows, cols): (i32, i32)) -> Self {
        Self::new(self.row.wrapping_add_signed(rows), self.col.wrapping_add_signed(cols))
    }
}
