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

    /// Stepping off the first row or column wraps to an index that no grid has.
    #[inline]
    pub(crate) const fn offset(self, (rows, cols): (i32, i32)) -> Self {
        Self::new(self.row.wrapping_add_signed(rows), self.col.wrapping_add_signed(cols))
    }
}

/// Lists `cells`, of which there are `count`.
pub(crate) fn collect<const N: usize>(
    count: usize,
    cells: impl Iterator<Item = Cell>,
) -> Result<heapless::Vec<Cell, N>, crate::Error> {
    let mut list = heapless::Vec::new();
    for cell in cells {
        list.push(cell).map_err(|_| crate::Error::OutputTooSmall { needed: count })?;
    }
    Ok(list)
}
