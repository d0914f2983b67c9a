//! The commonest grids: bytes that lie side by side, and are judged by their value.

use super::{Format, Grid, Window};
use crate::CpuLevel;
use crate::bits::{WORD_BITS, Word, first_bits};
use crate::simd::{Simd, dispatch};
use core::marker::PhantomData;
use core::mem::MaybeUninit;

/// Some columns of such a grid. Reading a row of them takes so few instructions that a kernel can do
/// it between its own, which wait on each other.
#[derive(Clone, Copy)]
pub(crate) struct Packed<'g> {
    /// The first of the columns, in the grid's first row.
    cells: *const u8,
    row_stride: usize,
    cols: usize,
    /// How many cells are loaded for the last word. They end with its own.
    last_load: usize,
    mask: u32,
    value: u32,
    /// What turns matching cells into open ones.
    flip: Word,
    grid: PhantomData<&'g [u8]>,
}

impl Grid<'_> {
    /// Its columns from `first_col`, up to `cols` of them, if the grid is packed and has any.
    #[inline(always)]
    pub(crate) fn packed(&self, first_col: usize, cols: usize) -> Option<Packed<'_>> {
        let end_col = (first_col + cols).min(self.cols as usize);
        let is_packed = self.format == Format::U8 && self.cell_stride == 1;
        (is_packed && self.rule.set.is_none() && first_col < end_col).then(|| Packed {
            cells: self.cells.wrapping_add(first_col),
            row_stride: self.row_stride,
            cols: end_col - first_col,
            last_load: end_col.min(WORD_BITS),
            mask: self.rule.mask,
            value: self.rule.value(),
            flip: Word::from(!self.rule.matches_are_open).wrapping_neg(),
            grid: PhantomData,
        })
    }

    /// Reads `window`, if the grid is [packed](Self::packed) there.
    ///
    /// # Safety
    /// The window's rows must be inside the grid, and `out` as large as the window.
    #[inline(never)]
    pub(super) unsafe fn read_packed(&self, window: &Window, out: &mut [MaybeUninit<Word>]) {
        dispatch!(CpuLevel::current(), S => {
            let Some(packed) = self.packed(window.first_col, window.cols) else { return };
            // SAFETY: the caller's promise is the same.
            unsafe { packed.read_rows::<S>(window, out) };
        });
    }
}

impl Packed<'_> {
    /// # Safety
    /// The window's rows must be inside the grid, and `out` as large as the window.
    #[inline(always)]
    unsafe fn read_rows<S: Simd>(self, window: &Window, mut out: &mut [MaybeUninit<Word>]) {
        let mut rows = window.first_row..;
        // SAFETY: there is a slot for each row that is read.
        unsafe {
            if window.words() > 1 {
                while let (Some(words), Some(row)) =
                    (out.split_off_mut(..window.words()), rows.next())
                {
                    self.read_row::<S>(row, words);
                }
            } else if self.cols == WORD_BITS {
                // With constants, this is a load and a comparison for each row.
                let whole = Self { cols: WORD_BITS, last_load: WORD_BITS, ..self };
                for (slot, row) in out.iter_mut().zip(rows) {
                    slot.write(whole.last_word::<S>(row));
                }
            } else {
                for (slot, row) in out.iter_mut().zip(rows) {
                    slot.write(self.last_word::<S>(row));
                }
            }
        }
    }

    /// Writes every word of `out`, if it has room for the columns. Cells past them are blocked.
    ///
    /// # Safety
    /// The row must be inside the grid.
    #[inline(always)]
    pub unsafe fn read_row<S: Simd>(&self, row: usize, out: &mut [MaybeUninit<Word>]) {
        let whole = (self.cols - 1) / WORD_BITS;
        let Some((words, [last, past @ ..])) = out.split_at_mut_checked(whole) else { return };
        // SAFETY: these are cells of the row.
        unsafe {
            for (word, slot) in words.iter_mut().enumerate() {
                let cells = self.cells.add(row * self.row_stride + word * WORD_BITS);
                slot.write(S::equal_bytes(cells, WORD_BITS, self.mask, self.value) ^ self.flip);
            }
            last.write(self.last_word::<S>(row));
        }
        // Being volatile spares each row a call to memset.
        // SAFETY: each is a reference.
        past.iter_mut().for_each(|slot| unsafe { slot.as_mut_ptr().write_volatile(0) });
    }

    /// # Safety
    /// The row must be inside the grid.
    #[inline(always)]
    pub unsafe fn last_word<S: Simd>(&self, row: usize) -> Word {
        let cols = (self.cols - 1) % WORD_BITS + 1;
        // SAFETY: the load ends with the last column, and begins no earlier than the row does.
        let matching = unsafe {
            let cells = self.cells.add(row * self.row_stride + self.cols).sub(self.last_load);
            S::equal_bytes(cells, self.last_load, self.mask, self.value)
        };
        (matching >> (self.last_load - cols) ^ self.flip) & first_bits(cols)
    }
}
