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
        // Only values that lie side by side can be compared 16 at a time.
        let short = if self.rule.set.is_none() && self.cell_stride == width { 16 } else { 32 };
        if strip.rows < 8 || self.format.is_bits() {
            self.read_strip(strip);
        } else if cols < short && strip.cols == cols && self.row_stride == cols * self.cell_stride {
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
        let rows = end_col.saturating_sub(window.first_col) / WORD_BITS;
        if window.words() < 2 || window.rows != 1 || rows < 2 || self.format.is_bits() {
            return 0;
        }
        let (cells, row_stride) =
            (self.address(window.first_row, window.first_col), WORD_BITS * self.cell_stride);
        let wrapped = Self { cells, rows: rows as u32, cols: Word::BITS, row_stride, ..*self };
        wrapped.read_strip(&mut Strip {
            first_row: 0,
            first_col: 0,
            rows,
            cols: WORD_BITS,
            out,
            out_stride: 1,
        });
        rows
    }

    /// Short rows with no gap between them are read as one long row, and cut up.
    #[inline(never)]
    fn read_rows_end_to_end(&self, strip: &mut Strip) {
        const BATCH_ROWS: usize = 64;
        let Strip { first_row, rows, cols, .. } = *strip;
        let mut buffer = [MaybeUninit::uninit(); BATCH_ROWS];
        for done in (0..rows).step_by(BATCH_ROWS) {
            let rows = BATCH_ROWS.min(rows - done);
            let joined = Self {
                cells: self.address(first_row + done, 0),
                rows: 1,
                cols: (rows * cols) as u32,
                ..*self
            };
            let window = Window { first_row: 0, first_col: 0, rows: 1, cols: rows * cols };
            let mut words = joined.read(window, &mut buffer).iter();
            let out = strip.out.get_mut(done * strip.out_stride..).unwrap_or_default();
            let (mut ahead, mut cells_ahead) = (0, 0);
            Strip { first_row, first_col: 0, rows, cols, out, out_stride: strip.out_stride }.write(
                #[inline(always)]
                |_| {
                    let mut row = ahead;
                    if cells_ahead < cols {
                        let word = words.next().copied().unwrap_or(0);
                        row |= word << cells_ahead;
                        (ahead, cells_ahead) =
                            (word >> (cols - cells_ahead), cells_ahead + WORD_BITS - cols);
                    } else {
                        (ahead, cells_ahead) = (ahead >> cols, cells_ahead - cols);
                    }
                    row & first_bits(cols)
                },
            );
        }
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
                    let window = Window {
                        first_row: first_col,
                        first_col: first_row + row,
                        rows: cols,
                        cols: (rows - row).min(WORD_BITS),
                    };
                    // SAFETY: reading a grid writes only initialised words.
                    self.read(window, unsafe { scratch::as_output(&mut square) });
                    dispatch_words!(_S => bits::transpose(&mut square));
                }
                square[row % WORD_BITS]
            },
        );
    }
}
