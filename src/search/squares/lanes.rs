//! How a CPU holds a plane: in one vector, a row to a lane, or else in words of two rows.

use super::table::{Plane, SIDE, WORDS};
use crate::moves::Direction;
use core::ops::{BitAnd, BitOr, Not};
#[cfg(vectors)]
use {
    crate::simd::is_zero,
    fearless_simd::{prelude::*, u16x16, u32x8},
};

/// A plane as some parts, each of whole rows.
pub(super) trait Lanes: Copy {
    type Part: Copy
        + BitAnd<Output = Self::Part>
        + BitOr<Output = Self::Part>
        + Not<Output = Self::Part>;
    const PARTS: usize;

    fn none(self) -> Self::Part;
    fn is_empty(part: Self::Part) -> bool;
    fn is_blank(self, plane: &Plane) -> bool;
    fn load(self, plane: &Plane, at: usize) -> Self::Part;
    fn store(part: Self::Part, plane: &mut Plane, at: usize);
    /// Where its cells land after a straight step, unless that leaves the part.
    fn step(part: Self::Part, direction: Direction) -> Self::Part;
    /// Where the others land, in the next part that way. Along a row, that is in the next square.
    fn step_out(part: Self::Part, direction: Direction) -> Self::Part;
}

/// The first cell of both rows.
pub(super) const FIRSTS: u32 = 0x0001_0001;

#[derive(Clone, Copy)]
pub(super) struct ByRows;

impl Lanes for ByRows {
    type Part = u32;
    const PARTS: usize = WORDS;

    #[inline(always)]
    fn none(self) -> u32 {
        0
    }

    #[inline(always)]
    fn is_empty(part: u32) -> bool {
        part == 0
    }

    #[inline(never)]
    fn is_blank(self, plane: &Plane) -> bool {
        let mut any = 0;
        unrolled!(word in [0, 1, 2, 3, 4, 5, 6, 7] => any |= plane[word]);
        any == 0
    }

    #[inline(always)]
    fn load(self, plane: &Plane, at: usize) -> u32 {
        plane[at % WORDS]
    }

    #[inline(always)]
    fn store(part: u32, plane: &mut Plane, at: usize) {
        plane[at % WORDS] = part;
    }

    #[inline(always)]
    fn step(part: u32, direction: Direction) -> u32 {
        match direction {
            Direction::NEXT_COL => part << 1 & !FIRSTS,
            Direction::PREV_COL => (part & !FIRSTS) >> 1,
            Direction::NEXT_ROW => part << SIDE,
            _ => part >> SIDE,
        }
    }

    #[inline(always)]
    fn step_out(part: u32, direction: Direction) -> u32 {
        match direction {
            Direction::NEXT_COL => part >> (SIDE - 1) & FIRSTS,
            Direction::PREV_COL => (part & FIRSTS) << (SIDE - 1),
            Direction::NEXT_ROW => part >> SIDE,
            _ => part << SIDE,
        }
    }
}

#[cfg(vectors)]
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
        leap::<S, 1>(cells, direction)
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

/// Where `cells` land after so many straight steps, unless those leave the square.
#[cfg(vectors)]
#[inline(always)]
pub(super) fn leap<S: Simd, const STEPS: usize>(
    cells: u16x16<S>,
    direction: Direction,
) -> u16x16<S> {
    match direction {
        Direction::NEXT_COL => cells << STEPS as u32,
        Direction::PREV_COL => cells >> STEPS as u32,
        Direction::NEXT_ROW => cells.shift_elements_right::<STEPS>(0),
        _ => cells.shift_elements_left::<STEPS>(0),
    }
}
