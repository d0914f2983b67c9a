//! Grids on which a band would waste most of its lanes, or most of its digits.

use crate::bits::{self, WORD_BITS, Word, first_bits};
use crate::grid::Window;
use crate::simd::HAS_VECTORS;
use crate::{Cell, Grid};
use core::mem::MaybeUninit;

/// A plain count gets through about this many rows in the time that a band takes to cross.
const FIRST_ROWS: usize = 8;

impl Grid<'_> {
    /// Where there is plainly one path at most, whether it exists.
    #[inline]
    pub(super) fn only_path(&self, start: Cell) -> Option<bool> {
        if self.is_empty() {
            Some(false)
        } else if !HAS_VECTORS {
            None
        } else if start.row + 1 == self.rows() {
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
        let mut words = [MaybeUninit::uninit(); 32];
        let batch = words.len() * WORD_BITS;
        (from.col as usize..self.cols() as usize).step_by(batch).all(|first_col| {
            let cols = batch.min(self.cols() as usize - first_col);
            let window = Window { first_row: from.row as usize, first_col, rows: 1, cols };
            let Some((last, whole)) = self.read(window, &mut words).split_last() else {
                return false;
            };
            *last == first_bits((cols - 1) % WORD_BITS + 1) && whole.iter().all(|&word| !word == 0)
        })
    }

    /// Whether no path gets to the last of the first few rows.
    fn is_blocked_early(&self, start: Cell) -> bool {
        let (first_row, mut words) = (start.row as usize, [MaybeUninit::uninit(); FIRST_ROWS]);
        let rows = FIRST_ROWS.min(self.rows() as usize - first_row);
        // A bit for each row that a path enters from the word before.
        let (mut first_col, mut entered): (usize, Word) = (start.col as usize, 1);
        while entered != 0 && first_col < self.cols() as usize {
            let window = Window { first_row, first_col, rows, cols: WORD_BITS };
            let (mut reached, entering) = (0, core::mem::take(&mut entered));
            for (row, &open) in self.read(window, &mut words).iter().enumerate() {
                reached = bits::fill_up(open, (reached | entering >> row & 1) & open);
                entered |= reached >> (WORD_BITS - 1) << row;
            }
            if reached != 0 {
                return false;
            }
            first_col += WORD_BITS;
        }
        true
    }
}
