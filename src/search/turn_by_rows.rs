//! A square's turn in a search by detours, a row at a time and in place, for CPUs without vectors.

use super::detours::Turn;
use super::squares::{Record, Rows, SIDE};
use crate::bits::{self, Word};
use crate::moves::Direction;
use crate::{Cell, Moves};

pub(super) struct ByRows<'s> {
    pub cells: &'s mut Rows,
    pub goal: Cell,
}

impl Turn for ByRows<'_> {
    #[inline(never)]
    fn settle(
        &mut self,
        record: &mut Record,
        toward_goal: u8,
        parity: usize,
        moves: Moves,
    ) -> bool {
        // The goal's row or column in this square, or the nearest one outside it.
        let nearest = |goal: u32, ways: u8| match ways % 4 {
            0 => (goal % SIDE) as i32,
            1 => SIDE as i32,
            _ => -1,
        };
        let goal = (nearest(self.goal.row, toward_goal >> 2), nearest(self.goal.col, toward_goal));
        let cells = &mut *self.cells;
        let to_goal: Word = (1 << (goal.1 + 1)) - 1;
        let only_if = |delta, cols: Word| if moves.has(delta) { cols } else { 0 };
        let (up_cols, down_cols) = (only_if((0, 1), to_goal), only_if((0, -1), !(to_goal >> 1)));
        let (mut any, mut carried) = (0, 0);
        *cells = [0; 16];
        // Free steps only lead toward the goal, so one pass from each end finds them all.
        for turn in 0..32 {
            let row = if turn < 16 { turn } else { 31 - turn } % 16;
            let seeds = core::mem::take(&mut record.entered[parity % 2][row]) | carried;
            carried = 0;
            if seeds | cells[row] == 0 {
                continue;
            }
            let open = Word::from(record.unsettled[0][row] & record.unsettled[1][row]);
            let seeds = Word::from(seeds) & open;
            let found = (seeds
                | bits::fill_up(open & up_cols, seeds & up_cols)
                | bits::fill_down(open & down_cols, seeds & down_cols))
                as u16;
            record.unsettled[parity % 2][row] ^= found;
            cells[row] |= found;
            any |= found;
            let leads_on = if turn < 16 {
                row < 15 && (row as i32) < goal.0 && moves.has((1, 0))
            } else {
                row as i32 > goal.0 && moves.has((-1, 0))
            };
            if leads_on {
                carried = cells[row];
            }
        }
        any != 0
    }

    #[inline(never)]
    fn enter_beside(&self, record: &mut Record, parity: usize, moves: Moves) -> bool {
        let cells = &*self.cells;
        let only_if = |delta, cells: u16| if moves.has(delta) { cells } else { 0 };
        let row_at = |row: usize| cells.get(row).copied().unwrap_or(0);
        enter(record, parity, |row| {
            only_if((0, 1), row_at(row) << 1)
                | only_if((0, -1), row_at(row) >> 1)
                | only_if((1, 0), row_at(row.wrapping_sub(1)))
                | only_if((-1, 0), row_at(row + 1))
        })
    }

    #[inline(never)]
    fn enter_next(&self, record: &mut Record, parity: usize, direction: Direction) -> bool {
        let cells = &*self.cells;
        enter(record, parity, |row| match (direction.0, row) {
            (0, _) => cells[row] >> 15,
            (1, _) => cells[row] << 15,
            (2, 0) => cells[15],
            (3, 15) => cells[0],
            _ => 0,
        })
    }

    #[inline(never)]
    fn steps_out(&self, direction: Direction) -> bool {
        let cells = &*self.cells;
        let any_in_col = |col: u32| cells.iter().any(|row| row >> col & 1 != 0);
        match direction.0 {
            0 | 1 => any_in_col(if direction.0 == 0 { 15 } else { 0 }),
            2 => cells[15] != 0,
            _ => cells[0] != 0,
        }
    }
}

#[inline(always)]
fn enter(record: &mut Record, parity: usize, landed: impl Fn(usize) -> u16) -> bool {
    let (mut before, mut gained) = (0, 0);
    for row in 0..16 {
        let cells = landed(row) & record.unsettled[0][row] & record.unsettled[1][row];
        let entered = &mut record.entered[parity % 2][row];
        (before, gained) = (before | *entered, gained | cells);
        *entered |= cells;
    }
    before == 0 && gained != 0
}
