//! Getting at the caller's cells, and at no byte that is not part of one.

use super::{Format, Grid};
use crate::Cell;

impl<'a> Grid<'a> {
    /// The first byte that holds `cell`.
    #[inline(always)]
    pub(super) fn address(&self, Cell { row, col }: Cell) -> *const u8 {
        let col = if self.format.is_bits() { col / 8 } else { col };
        // It wraps only for a cell outside the grid, which is never read.
        let row = self.cells.wrapping_add((row as usize).wrapping_mul(self.row_stride));
        row.wrapping_add((col as usize).wrapping_mul(self.cell_stride))
    }

    /// The value of one cell, if it is inside the grid.
    #[inline]
    pub(super) fn cell(&self, cell: Cell) -> Option<u32> {
        // SAFETY: the cell is inside the grid.
        self.contains(cell).then(|| unsafe { self.format.load(self.address(cell), cell.col) })
    }

    /// Whether every cell is aligned for its width. Small CPUs load others a byte at a time.
    #[inline(always)]
    pub(super) fn is_aligned(&self) -> bool {
        (self.cells.addr() | self.row_stride | self.cell_stride) & (self.format.width() - 1) == 0
    }
}

impl Format {
    /// The value of the cell of column `col` that lies `at`, at any alignment.
    ///
    /// # Safety
    /// Its bytes must be readable.
    #[inline]
    pub(super) unsafe fn load(self, at: *const u8, col: u32) -> u32 {
        // SAFETY: the caller lends these bytes.
        unsafe {
            match self {
                Self::U8 => at.read().into(),
                Self::U16 => at.cast::<u16>().read_unaligned().into(),
                Self::U32 => at.cast::<u32>().read_unaligned(),
                Self::BitsLsb => u32::from(at.read()) >> (col % 8) & 1,
                Self::BitsMsb => u32::from(at.read()) >> (7 - col % 8) & 1,
            }
        }
    }
}
