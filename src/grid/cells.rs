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
        self.contains(cell).then(|| unsafe {
            let at = self.address(cell);
            match self.format {
                Format::U8 => load::<u8>(at),
                Format::U16 => load::<u16>(at),
                Format::U32 => load::<u32>(at),
                Format::BitsLsb => load::<u8>(at) >> (cell.col % 8) & 1,
                Format::BitsMsb => load::<u8>(at) >> (7 - cell.col % 8) & 1,
            }
        })
    }

    /// Whether every cell is aligned for its width. Small CPUs load others a byte at a time.
    #[inline(always)]
    pub(super) fn is_aligned(&self) -> bool {
        (self.cells.addr() | self.row_stride | self.cell_stride) & (self.format.width() - 1) == 0
    }

    /// The values of `len` cells of a row, from `first`.
    ///
    /// # Safety
    /// They must be inside the grid, which must be [aligned](Self::is_aligned) and have cells of `T`.
    #[inline(always)]
    pub(super) unsafe fn run<T: Copy + Into<u32>>(
        &self,
        first: *const u8,
        len: usize,
    ) -> impl DoubleEndedIterator<Item = u32> {
        let stride = self.cell_stride;
        // SAFETY: the caller promises that each is an aligned cell.
        (0..len).map(move |col| unsafe { first.add(col * stride).cast::<T>().read() }.into())
    }
}

/// # Safety
/// A `T` must be readable at `cell`, at any alignment.
#[inline(always)]
unsafe fn load<T: Into<u32>>(cell: *const u8) -> u32 {
    // SAFETY: the caller lends these bytes.
    unsafe { cell.cast::<T>().read_unaligned() }.into()
}
