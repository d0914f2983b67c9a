//! A square's turn, with the whole square in a vector: a row to a lane.

use super::Turn;
use super::squares::{ENTERED, SIDE, Square, UNSETTLED};
use crate::moves::Direction;
use crate::simd::is_zero;
use crate::{Cell, Moves};
use fearless_simd::{prelude::*, u16x16, u32x8};

pub(super) struct ByVectors<S: Simd> {
    cells: u16x16<S>,
    /// The unfound cells one step from those.
    beside: u16x16<S>,
    /// The cells into which a step to the next column, and to the previous, is free: in the squares
    /// level with the end's, before it and after it. The fourth spares a check of the index.
    free_across: [[u16x16<S>; 2]; 4],
    /// Likewise for rows.
    free_along: [[u16x16<S>; 2]; 4],
}

impl<S: Simd> ByVectors<S> {
    #[inline(always)]
    pub fn new(simd: S, end: Cell) -> Self {
        let (row, col) = ((end.row % SIDE) as u16, end.col % SIDE);
        let (none, all, rows) = (
            u16x16::splat(simd, 0),
            u16x16::splat(simd, !0),
            u16x16::from_fn(simd, |row| row as u16),
        );
        let level_across = [u16x16::splat(simd, !(!1 << col)), u16x16::splat(simd, !0 << col)];
        let level_along =
            [rows.simd_le(row).select(all, none), rows.simd_ge(row).select(all, none)];
        Self {
            cells: none,
            beside: none,
            free_across: [level_across, [all, none], [none, all], [none; 2]],
            free_along: [level_along, [all, none], [none, all], [none; 2]],
        }
    }

    #[inline(always)]
    fn plane(&self, square: &Square, plane: usize) -> u16x16<S> {
        u32x8::load_array_ref(self.cells.simd, &square[plane % 4]).bitcast()
    }

    #[inline(always)]
    fn unfound(&self, square: &Square) -> u16x16<S> {
        self.plane(square, UNSETTLED) & self.plane(square, UNSETTLED + 1)
    }

    /// `cells` must be unfound.
    #[inline(always)]
    fn enter(&self, square: &mut Square, parity: usize, cells: u16x16<S>) -> bool {
        let before = self.plane(square, ENTERED + parity % 2);
        square[ENTERED + parity % 2] = (before | cells).bitcast::<u32x8<S>>().into();
        is_zero(before) & !is_zero(cells)
    }
}

/// Where the cells land after a straight step, in the same square.
#[inline(always)]
fn step<S: Simd>(cells: u16x16<S>, direction: Direction) -> u16x16<S> {
    match direction {
        Direction::NEXT_COL => cells << 1,
        Direction::PREV_COL => cells >> 1,
        Direction::NEXT_ROW => cells.shift_elements_right::<1>(0),
        _ => cells.shift_elements_left::<1>(0),
    }
}

/// Where the cells land after a straight step, in the next square that way.
#[inline(always)]
fn step_out<S: Simd>(cells: u16x16<S>, direction: Direction) -> u16x16<S> {
    match direction {
        Direction::NEXT_COL => cells >> 15,
        Direction::PREV_COL => cells << 15,
        Direction::NEXT_ROW => cells.shift_elements_left::<15>(0),
        _ => cells.shift_elements_right::<15>(0),
    }
}

impl<S: Simd> Turn for ByVectors<S> {
    #[inline(always)]
    fn settle(&mut self, square: &mut Square, toward_end: u8, parity: usize, moves: Moves) {
        let unfound = self.unfound(square);
        self.cells = self.plane(square, ENTERED + parity % 2) & unfound;
        square[ENTERED + parity % 2] = [0; _];
        let side = |ways: u8| usize::from(ways % 4);
        let ([right, left], [down, up]) =
            (self.free_across[side(toward_end)], self.free_along[side(toward_end >> 2)]);
        let free = [right & unfound, left & unfound, down & unfound, up & unfound];
        loop {
            let (mut by_any, mut by_free, left) = (self.cells, self.cells, unfound ^ self.cells);
            each_way!(way in moves.ways(), [0, 1, 2, 3] => {
                let landed = step(self.cells, way);
                (by_any, by_free) = (by_any | landed, by_free | landed & free[way.index() % 4]);
            });
            if is_zero(by_free & left) {
                self.beside = by_any & left;
                break;
            }
            self.cells = by_free;
        }
        square[UNSETTLED + parity % 2] =
            (self.plane(square, UNSETTLED + parity % 2) ^ self.cells).bitcast::<u32x8<S>>().into();
    }

    #[inline(always)]
    fn enter_beside(&self, square: &mut Square, parity: usize, _: Moves) -> bool {
        self.enter(square, parity, self.beside)
    }

    #[inline(always)]
    fn steps_out(&self, direction: Direction) -> bool {
        !is_zero(self.cells & step_out(u16x16::splat(self.cells.simd, !0), direction.opposite()))
    }

    #[inline(always)]
    fn enter_next(&self, square: &mut Square, parity: usize, direction: Direction) -> bool {
        self.enter(square, parity, step_out(self.cells, direction) & self.unfound(square))
    }
}
