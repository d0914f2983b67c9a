//! A square's turn in a search by detours, with the whole square in a vector.

use super::detours::{Turn, each_way};
use super::squares::{Record, SIDE};
use crate::moves::Direction;
use crate::simd::{Rows, Square};
use crate::{Cell, Moves};

pub(super) struct ByVectors<Q> {
    cells: Q,
    /// The unfound cells one step from those.
    beside: Q,
    /// The cells into which a step to the next column, and to the previous, is free: in the squares
    /// level with the goal's, before it and after it. The fourth spares a check of the index.
    free_across: [[Q; 2]; 4],
    /// Likewise for rows.
    free_along: [[Q; 2]; 4],
}

impl<Q: Square> ByVectors<Q> {
    #[inline(always)]
    pub fn new(goal: Cell) -> Self {
        /// Windows of 16 on these are the rows up to any one row, and from it on.
        static STRIPES: [Rows; 3] = [[u16::MAX; 16], [0; 16], [u16::MAX; 16]];
        let window = |first: u32| {
            Q::load(STRIPES.as_flattened()[first as usize..].first_chunk().unwrap_or(&[0; 16]))
        };
        let (row, col, all, none) = (goal.row % SIDE, goal.col % SIDE, window(0), window(16));
        let level_across = [Q::load(&[!(!1 << col); 16]), Q::load(&[u16::MAX << col; 16])];
        Self {
            cells: none,
            beside: none,
            free_across: [level_across, [all, none], [none, all], [none; 2]],
            free_along: [[window(15 - row), window(32 - row)], [all, none], [none, all], [none; 2]],
        }
    }
}

impl<Q: Square> Turn for ByVectors<Q> {
    #[inline(always)]
    fn settle(
        &mut self,
        record: &mut Record,
        toward_goal: u8,
        parity: usize,
        moves: Moves,
    ) -> bool {
        let unfound = unfound::<Q>(record);
        self.cells = Q::load(&core::mem::take(&mut record.entered[parity % 2])).and(unfound);
        let side = |ways: u8| usize::from(ways % 4);
        let [right, left] = self.free_across[side(toward_goal)];
        let [down, up] = self.free_along[side(toward_goal >> 2)];
        let free = [right.and(unfound), left.and(unfound), down.and(unfound), up.and(unfound)];
        let mut left = unfound.xor(self.cells);
        loop {
            let (mut by_any, mut by_free) = (self.cells, self.cells);
            each_way(
                moves,
                #[inline(always)]
                |way| {
                    let landed = self.cells.step(way.delta());
                    (by_any, by_free) =
                        (by_any.or(landed), by_free.or(landed.and(free[usize::from(way.0 % 4)])));
                },
            );
            if by_free.and(left).is_zero() {
                self.beside = by_any.and(left);
                break;
            }
            self.cells = by_free;
            left = unfound.xor(self.cells);
        }
        let unsettled = &mut record.unsettled[parity % 2];
        *unsettled = Q::load(unsettled).xor(self.cells).rows();
        true
    }

    #[inline(always)]
    fn enter_beside(&self, record: &mut Record, parity: usize, _: Moves) -> bool {
        enter(record, parity, self.beside)
    }

    #[inline(always)]
    fn steps_out(&self, direction: Direction) -> bool {
        let (rows, cols) = direction.delta();
        let edge = Q::load(&[u16::MAX; 16]).step_out((-rows, -cols));
        !self.cells.and(edge).is_zero()
    }

    #[inline(always)]
    fn enter_next(&self, record: &mut Record, parity: usize, direction: Direction) -> bool {
        enter(record, parity, self.cells.step_out(direction.delta()).and(unfound(record)))
    }
}

#[inline(always)]
fn unfound<Q: Square>(record: &Record) -> Q {
    Q::load(&record.unsettled[0]).and(Q::load(&record.unsettled[1]))
}

/// `cells` must be unfound.
#[inline(always)]
fn enter<Q: Square>(record: &mut Record, parity: usize, cells: Q) -> bool {
    let before = Q::load(&record.entered[parity % 2]);
    record.entered[parity % 2] = before.or(cells).rows();
    before.is_zero() & !cells.is_zero()
}
