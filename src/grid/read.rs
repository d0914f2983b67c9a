//! Reading a window of the grid as rows of bits, a strip at a time.

use super::Grid;
use super::strip::Strip;
use crate::bits::{WORD_BITS, Word};
use crate::scratch;
use core::mem::MaybeUninit;

/// A rectangle of cells.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub first_row: usize,
    pub first_col: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Window {
    /// The words that each row takes.
    #[inline(always)]
    pub(super) const fn words(&self) -> usize {
        self.cols.div_ceil(WORD_BITS)
    }
}

impl Grid<'_> {
    /// Writes the open cells of `window` to `out`, row after row, and returns them. Columns past
    /// the grid's last are blocked. Rows past its last, or past the end of `out`, give nothing.
    #[inline(always)]
    pub(crate) fn read<'o>(
        &self,
        window: Window,
        out: &'o mut [MaybeUninit<Word>],
    ) -> &'o mut [Word] {
        let is_inside = window.first_row + window.rows <= self.rows as usize;
        let out = out.get_mut(..window.rows * window.words()).filter(|_| is_inside);
        debug_assert!(out.is_some());
        let Some(out) = out else { return &mut [] };
        // SAFETY: the rows exist and `out` is as large as the window, so all of it is written.
        unsafe {
            self.read_window(&window, out);
            scratch::assume_init_mut(out)
        }
    }

    /// # Safety
    /// The window's rows must be inside the grid, and `out` as large as the window.
    #[inline(always)]
    unsafe fn read_window(&self, window: &Window, out: &mut [MaybeUninit<Word>]) {
        #[cfg(vectors)]
        if self.packed(window.first_col, window.cols).is_some() {
            // SAFETY: the caller's promise is the same.
            return unsafe { self.read_packed(window, out) };
        }
        let end_col = (window.first_col + window.cols).min(self.cols as usize);
        #[cfg(not(vectors))]
        let words_read = 0;
        #[cfg(vectors)]
        let words_read = self.read_along_one_row(window, end_col, out);
        for word in words_read..window.words() {
            let first_col = window.first_col + word * WORD_BITS;
            let strip = &mut Strip {
                first_row: window.first_row,
                first_col,
                rows: window.rows,
                cols: end_col.saturating_sub(first_col).min(WORD_BITS),
                out: out.get_mut(word..).unwrap_or_default(),
                out_stride: window.words(),
            };
            #[cfg(not(vectors))]
            self.read_strip(strip);
            #[cfg(vectors)]
            self.read_reshaped(strip);
        }
    }
}
