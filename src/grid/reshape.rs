//! Other views of the same cells, for shapes that give vectors too little of each row.

use super::strip::Strip;
use super::{Grid, Window};
use crate::bits::{self, WORD_BITS, Word, first_bits};
use crate::scratch;
use crate::simd::dispatch_words;
use core::mem::MaybeUninit;

impl Grid<'_> {
    #[inline(never)]
    pub(super) fn read_reshaped(&self, strip: &mut Strip) {
        let (width, cols) = (self.format.width(), self.cols as usize);
        if strip.rows < 8 || self.format.is_bits() {
            self.read_strip(strip);
        } else if cols < 16 && strip.cols == cols && self.row_stride == cols * self.cell_stride {
            self.read_rows_end_to_end(strip);
        } else if self.row_stride == width
            && strip.cols >= 4
            && let Some(mirrored) = self.mirrored()
        {
            mirrored.read_mirrored(strip);
        } else {
            self.read_strip(strip);
        }
    }

    /// Reads the whole words of a window of one row as the rows of one strip. Returns how many.
    #[inline(always)]
    pub(super) fn read_along_one_row(
        &self,
        window: &Window,
        end_col: usize,
        out: &mut [MaybeUninit<Word>],
    ) -> usize {
        let words = end_col.saturating_sub(window.first_col) / WORD_BITS;
        if window.words() < 2 || window.rows != 1 || words < 2 || self.format.is_bits() {
            return 0;
        }
        self.read_wrapped(self.address(window.first_row, window.first_col), words, WORD_BITS, out);
        words
    }

    /// Reads `rows` runs of `cols` cells that follow one another from `cells`, into as many words.
    #[inline(never)]
    fn read_wrapped(
        &self,
        cells: *const u8,
        rows: usize,
        cols: usize,
        out: &mut [MaybeUninit<Word>],
    ) {
        let wrapped = Self {
            cells,
            rows: rows as u32,
            cols: cols as u32,
            row_stride: cols * self.cell_stride,
            ..*self
        };
        wrapped.read_strip(&mut Strip {
            first_row: 0,
            first_col: 0,
            rows,
            cols,
            out,
            out_stride: 1,
        });
    }

    /// Short rows with no gap between them are read several to a word.
    #[inline(never)]
    fn read_rows_end_to_end(&self, strip: &mut Strip) {
        let Strip { first_row, rows, cols, .. } = *strip;
        let (mut word, mut cells_left) = ([0], 0);
        strip.write(
            #[inline(always)]
            |row| {
                if cells_left == 0 {
                    cells_left = (WORD_BITS >> cols.next_power_of_two().trailing_zeros())
                        .min(rows - row)
                        * cols;
                    // SAFETY: strips write only initialised words.
                    self.read_wrapped(self.address(first_row + row, 0), 1, cells_left, unsafe {
                        scratch::as_output(&mut word)
                    });
                }
                let cells = word[0] & first_bits(cols);
                (word[0], cells_left) = (word[0] >> cols, cells_left - cols);
                cells
            },
        );
    }

    /// In an `[x][y]` array it is a column that vectors can load. Given the mirror image of one,
    /// this reads a strip of the original, by mirroring squares back.
    #[inline(never)]
    fn read_mirrored(&self, strip: &mut Strip) {
        let mut square = [0; WORD_BITS];
        let Strip { first_row, first_col, rows, cols, .. } = *strip;
        strip.write(
            #[inline(always)]
            |row| {
                if row % WORD_BITS == 0 {
                    square = [0; WORD_BITS];
                    self.read_strip(&mut Strip {
                        first_row: first_col,
                        first_col: first_row + row,
                        rows: cols,
                        cols: (rows - row).min(WORD_BITS),
                        // SAFETY: strips write only initialised words.
                        out: unsafe { scratch::as_output(&mut square) },
                        out_stride: 1,
                    });
                    dispatch_words!(_S => bits::transpose(&mut square));
                }
                square[row % WORD_BITS]
            },
        );
    }
}
