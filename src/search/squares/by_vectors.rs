//! A whole plane in a vector, a row to a lane.

use super::detours::Slide;
use super::table::{Plane, SIDE, Square};
use super::turn::{Lanes, Turn};
use crate::Cell;
use crate::moves::Direction;
use crate::simd::is_zero;
use fearless_simd::{prelude::*, u16x16, u32x8};

impl<S: Simd> Lanes for S {
    type Part = u16x16<S>;
    const PARTS: usize = 1;

    #[inline(always)]
    fn none(self) -> Self::Part {
        u16x16::splat(self, 0)
    }

    #[inline(always)]
    fn is_empty(part: Self::Part) -> bool {
        is_zero(part)
    }

    #[inline(always)]
    fn is_blank(self, plane: &Plane) -> bool {
        is_zero(self.load(plane, 0))
    }

    #[inline(always)]
    fn load(self, plane: &Plane, _: usize) -> Self::Part {
        u32x8::load_array_ref(self, plane).bitcast()
    }

    #[inline(always)]
    fn store(part: Self::Part, plane: &mut Plane, _: usize) {
        part.bitcast::<u32x8<S>>().store_array(plane);
    }

    #[inline(always)]
    fn step(cells: Self::Part, direction: Direction) -> Self::Part {
        match direction {
            Direction::NEXT_COL => cells << 1,
            Direction::PREV_COL => cells >> 1,
            Direction::NEXT_ROW => cells.shift_elements_right::<1>(0),
            _ => cells.shift_elements_left::<1>(0),
        }
    }

    #[inline(always)]
    fn step_out(cells: Self::Part, direction: Direction) -> Self::Part {
        match direction {
            Direction::NEXT_COL => cells >> 15,
            Direction::PREV_COL => cells << 15,
            Direction::NEXT_ROW => cells.shift_elements_left::<15>(0),
            _ => cells.shift_elements_right::<15>(0),
        }
    }
}

/// The cells into which a step comes nearer to an end.
pub(super) struct FreeSteps<S: Simd> {
    /// To the next column, and to the previous: in the squares level with the end's, before it and after it.
    /// The fourth spares a check of the index.
    across: [[u16x16<S>; 2]; 4],
    /// Likewise for rows.
    along: [[u16x16<S>; 2]; 4],
}

impl<S: Simd> FreeSteps<S> {
    #[inline(always)]
    pub fn new(simd: S, end: Cell) -> Self {
        let (row, col) = ((end.row % SIDE) as u16, end.col % SIDE);
        let (none, all, rows) =
            (simd.none(), !simd.none(), u16x16::from_fn(simd, |row| row as u16));
        let level_across = [u16x16::splat(simd, !(!1 << col)), u16x16::splat(simd, !0 << col)];
        let level_along =
            [rows.simd_le(row).select(all, none), rows.simd_ge(row).select(all, none)];
        Self {
            across: [level_across, [all, none], [none, all], [none; 2]],
            along: [level_along, [all, none], [none, all], [none; 2]],
        }
    }
}

impl<S: Simd> Slide<S> for &FreeSteps<S> {
    #[inline(always)]
    fn settle(self, turn: &mut Turn<S>, square: &mut Square, toward_end: u8, parity: usize) {
        let unfound = turn.unfound(square, 0);
        let mut cells = turn.take_entered(square, parity, 0) & unfound;
        let side = |ways: u8| usize::from(ways % 4);
        let ([right, left], [down, up]) =
            (self.across[side(toward_end)], self.along[side(toward_end >> 2)]);
        let free = [right & unfound, left & unfound, down & unfound, up & unfound];
        loop {
            let mut grown = cells;
            each_way!(way in turn.moves.ways(), [0, 1, 2, 3] => grown |= S::step(cells, way) & free[way.index() % 4]);
            if is_zero(grown & (unfound ^ cells)) {
                break;
            }
            cells = grown;
        }
        turn.begin();
        turn.settle_part(square, parity, 0, cells);
    }
}
