//! A square's turn in a search by detours, with the whole square in a vector.

use super::detours::{Turn, each_way};
use super::squares::{Record, SIDE, square_of};
use crate::moves::Direction;
use crate::simd::{Rows, Square};
use crate::{Cell, Moves};

pub(super) struct ByVectors<Q> {
    cells: Q,
    goal_square: Cell,
    /// The cells from which a step to the next column, and to the previous, is free: in the squares
    /// before the goal's, level with it and after it.
    free_across: [[Q; 2]; 3],
    /// Likewise for rows.
    free_along: [[Q; 2]; 3],
}

impl<Q: Square> ByVectors<Q> {
    #[inline(always)]
    pub fn new(goal: Cell) -> Self {
        /// Windows of 16 on these are the rows before and after any one row.
        static STRIPES: [Rows; 3] = [[u16::MAX; 16], [0; 16], [u16::MAX; 16]];
        let window = |first: u32| {
            Q::load(STRIPES.as_flattened()[first as usize..].first_chunk().unwrap_or(&[0; 16]))
        };
        let (row, col, all, none) = (goal.row % SIDE, goal.col % SIDE, window(0), window(16));
        let level_across = [Q::load(&[!(u16::MAX << col); 16]), Q::load(&[!1 << col; 16])];
        Self {
            cells: none,
            goal_square: square_of(goal),
            free_across: [[all, none], level_across, [none, all]],
            free_along: [[all, none], [window(16 - row), window(31 - row)], [none, all]],
        }
    }
}

impl<Q: Square> Turn for ByVectors<Q> {
    #[inline(always)]
    fn settle(&mut self, record: &mut Record, at: Cell, parity: usize, moves: Moves) -> bool {
        let unfound = unfound::<Q>(record);
        self.cells = Q::load(&core::mem::take(&mut record.entered[parity % 2])).and(unfound);
        if self.cells.is_zero() {
            return false;
        }
        let side = |at: u32, goal: u32| usize::from(at >= goal) + usize::from(at > goal);
        let [right, left] = self.free_across[side(at.col, self.goal_square.col)];
        let [down, up] = self.free_along[side(at.row, self.goal_square.row)];
        let free = [right, left, down, up];
        loop {
            let more = with_steps(
                self.cells,
                moves,
                #[inline(always)]
                |way| self.cells.and(free[way % 4]),
            )
            .and(unfound);
            if more.xor(self.cells).is_zero() {
                break;
            }
            self.cells = more;
        }
        let unsettled = &mut record.unsettled[parity % 2];
        *unsettled = Q::load(unsettled).xor(self.cells).rows();
        true
    }

    #[inline(always)]
    fn enter_beside(&self, record: &mut Record, parity: usize, moves: Moves) -> bool {
        enter(
            record,
            parity,
            with_steps(
                self.cells,
                moves,
                #[inline(always)]
                |_| self.cells,
            ),
        )
    }

    #[inline(always)]
    fn steps_out(&self, direction: Direction) -> bool {
        !self.cells.step_out(direction.delta()).is_zero()
    }

    #[inline(always)]
    fn enter_next(&self, record: &mut Record, parity: usize, direction: Direction) -> bool {
        enter(record, parity, self.cells.step_out(direction.delta()))
    }
}

#[inline(always)]
fn unfound<Q: Square>(record: &Record) -> Q {
    Q::load(&record.unsettled[0]).and(Q::load(&record.unsettled[1]))
}

#[inline(always)]
fn enter<Q: Square>(record: &mut Record, parity: usize, cells: Q) -> bool {
    let (cells, before) = (cells.and(unfound(record)), Q::load(&record.entered[parity % 2]));
    record.entered[parity % 2] = before.or(cells).rows();
    before.is_zero() & !cells.is_zero()
}

/// `cells`, and where `stepping(way)` lands in the same square for each way of `moves`.
#[inline(always)]
fn with_steps<Q: Square>(mut cells: Q, moves: Moves, stepping: impl Fn(usize) -> Q) -> Q {
    each_way(
        moves,
        #[inline(always)]
        |way| cells = cells.or(stepping(way.0.into()).step(way.delta())),
    );
    cells
}
