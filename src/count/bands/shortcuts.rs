//! Grids on which a band would waste most of its lanes, or most of its digits.

use crate::bits::{self, WORD_BITS, Word, first_bits};
use crate::store::Output;
use crate::{Cell, Grid};

/// A plain count gets through about this many rows in the time that a band takes to cross.
const FIRST_ROWS: usize = 8;

impl Grid<'_> {
    /// Where there is plainly one path at most, whether it exists.
    #[inline]
    pub(super) fn only_path(&self, start: Cell) -> Option<bool> {
        if start.row + 1 == self.rows() {
            Some(self.is_open_to_row_end(start))
        } else if start.col + 1 == self.cols() {
            Some(self.mirrored()?.is_open_to_row_end(Cell::new(start.col, start.row)))
        } else {
            (self.cols() - start.col > 2 * Word::BITS && self.is_blocked_early(start))
                .then_some(false)
        }
    }

    /// Whether the count is below `u32::MAX` whatever the walls: 34 steps give 2,333,606,220 at most.
    #[inline]
    pub(super) fn has_few_paths(&self, start: Cell) -> bool {
        (self.rows() - 1 - start.row) + (self.cols() - 1 - start.col) <= 34
    }

    fn is_open_to_row_end(&self, from: Cell) -> bool {
        const BATCH: usize = 32;
        (from.col..self.cols()).step_by(BATCH * WORD_BITS).all(|first_col| {
            let cols = (BATCH * WORD_BITS).min((self.cols() - first_col) as usize);
            let words = &mut [0; BATCH][..cols.div_ceil(WORD_BITS)];
            self.read_rows(Cell::new(from.row, first_col), words.len(), Output::new(words));
            let (last, whole) = known!(words.split_last());
            *last == first_bits((cols - 1) % WORD_BITS + 1) && whole.iter().all(|&word| !word == 0)
        })
    }

    /// Whether no path gets to the last of the first few rows.
    fn is_blocked_early(&self, start: Cell) -> bool {
        let rows = &mut [0; FIRST_ROWS][..FIRST_ROWS.min((self.rows() - start.row) as usize)];
        // A bit for each row that a path enters from the word before.
        let (mut first, mut entered): (Cell, Word) = (start, 1);
        while entered != 0 && first.col < self.cols() {
            self.read(first, Output::new(rows));
            let (mut reached, entering) = (0, core::mem::take(&mut entered));
            for (row, &open) in rows.iter().enumerate() {
                reached = bits::fill_up(open, (reached | entering >> row & 1) & open);
                entered |= reached >> (WORD_BITS - 1) << row;
            }
            if reached != 0 {
                return false;
            }
            first.col += Word::BITS;
        }
        true
    }
}
