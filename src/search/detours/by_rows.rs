//! A square's turn, a row at a time and in place, for CPUs without vectors.

use super::Turn;
use super::squares::{ENTERED, Rows, SIDE, Square, UNSETTLED};
use crate::bits::{self, Word};
use crate::moves::Direction;
use crate::{Cell, Moves};
use core::ops::Range;

const LAST: usize = SIDE as usize - 1;

pub(super) struct ByRows {
    end: Cell,
    /// The cells that this turn has settled. Only those of `rows` are kept up to date.
    cells: Rows,
    rows: Range<usize>,
    /// The columns that have any.
    cols: u16,
}

impl ByRows {
    pub fn new(end: Cell) -> Self {
        Self { end, cells: [0; 16], rows: 0..0, cols: 0 }
    }

    /// Settles `seeds` of a row, and what free steps along it lead to. Those are the steps into the
    /// first `free` columns, going up, and into the second, going down.
    #[inline(always)]
    fn settle_row(
        &mut self,
        square: &mut Square,
        parity: usize,
        row: usize,
        seeds: u16,
        free: [Word; 2],
    ) -> u16 {
        let row = row % 16;
        let mut cells = seeds | core::mem::take(&mut square[ENTERED + parity % 2][row]);
        if cells != 0 {
            let open = Word::from(square[UNSETTLED][row] & square[UNSETTLED + 1][row]);
            let (seeds, [up, down]) = (Word::from(cells) & open, free.map(|free| free & open));
            let mut found = bits::fill_up(up | seeds, seeds);
            if seeds >> 1 & down & !seeds != 0 {
                found |= bits::fill_down(down, seeds);
            }
            cells = found as u16;
            square[UNSETTLED + parity % 2][row] ^= cells;
            self.cols |= cells;
            self.rows = self.rows.start.min(row)..self.rows.end.max(row + 1);
        }
        self.cells[row] = cells;
        cells
    }
}

impl Turn for ByRows {
    #[inline(never)]
    fn settle(&mut self, square: &mut Square, toward_end: u8, parity: usize, moves: Moves) {
        // The end's row or column in this square, or the nearest one.
        let nearest = |end: u32, ways: u8| match ways % 4 {
            0 => end as usize % 16,
            1 => LAST,
            _ => 0,
        };
        let (end_row, end_col) =
            (nearest(self.end.row, toward_end >> 2), nearest(self.end.col, toward_end));
        let only_if = |way, cells: Word| if moves.has(way) { cells } else { 0 };
        let free = [
            only_if(Direction::NEXT_COL, (2 << end_col) - 1),
            only_if(Direction::PREV_COL, Word::MAX << end_col),
        ];
        (self.rows, self.cols) = (Range { start: LAST, end: 0 }, 0);
        // Free steps only lead toward the end's row, so each row is settled once, and that one last.
        let (mut falling, mut rising) = (0, 0);
        for row in 0..end_row {
            falling = self.settle_row(square, parity, row, falling, free)
                & only_if(Direction::NEXT_ROW, 0xFFFF) as u16;
        }
        for row in (end_row..=LAST).rev() {
            let seeds = if row == end_row { rising | falling } else { rising };
            rising = self.settle_row(square, parity, row, seeds, free)
                & only_if(Direction::PREV_ROW, 0xFFFF) as u16;
        }
    }

    #[inline(never)]
    fn enter_beside(&self, square: &mut Square, parity: usize, moves: Moves) -> bool {
        let [next, back, down, up] =
            [0, 1, 2, 3].map(|way| u16::from(moves.has(Direction(way))).wrapping_neg());
        let at = |row: usize| self.cells.get(row).copied().unwrap_or(0);
        enter(square, parity, self.rows.start.saturating_sub(1)..self.rows.end + 1, |row| {
            at(row) << 1 & next
                | at(row) >> 1 & back
                | at(row.wrapping_sub(1)) & down
                | at(row + 1) & up
        })
    }

    #[inline(always)]
    fn steps_out(&self, direction: Direction) -> bool {
        0 != match direction {
            Direction::NEXT_COL => self.cols >> LAST,
            Direction::PREV_COL => self.cols & 1,
            Direction::NEXT_ROW => self.cells[LAST],
            _ => self.cells[0],
        }
    }

    #[inline(never)]
    fn enter_next(&self, square: &mut Square, parity: usize, direction: Direction) -> bool {
        let (rows, from, left, right) = match direction {
            Direction::NEXT_COL => (self.rows.clone(), 0, 0, LAST),
            Direction::PREV_COL => (self.rows.clone(), 0, LAST, 0),
            Direction::NEXT_ROW => (0..1, LAST, 0, 0),
            _ => (LAST..LAST + 1, 1, 0, 0),
        };
        enter(square, parity, rows, |row| self.cells[(row + from) % 16] << left >> right)
    }
}

/// Enters those of the cells that have `landed` in some `rows` that are unfound.
#[inline(always)]
fn enter(
    square: &mut Square,
    parity: usize,
    rows: Range<usize>,
    landed: impl Fn(usize) -> u16,
) -> bool {
    let mut was_empty = None;
    for row in rows.start..rows.end.min(LAST + 1) {
        let cells = landed(row) & square[UNSETTLED][row] & square[UNSETTLED + 1][row];
        if cells != 0 {
            let entered = &mut square[ENTERED + parity % 2];
            was_empty.get_or_insert_with(|| entered.iter().all(|&row| row == 0));
            entered[row] |= cells;
        }
    }
    was_empty == Some(true)
}
