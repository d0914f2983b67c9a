//! Following a search by detours back from the goal. Neighbouring cells differ by at most one
//! level, so the parity of a cell's level tells whether it comes before another.

use super::squares::{Record, SIDE, Squares, square_of};
use crate::moves::Direction;
use crate::simd::{HAS_VECTORS, unrolled};
use crate::{Cell, Moves};

/// A place on a route, on the way back from the goal.
pub(super) struct Retrace {
    pub cell: Cell,
    goal: Cell,
    /// That of the cell's level.
    parity: usize,
    moves: Moves,
    /// Parity can mislead about a step that has no opposite, unless no step has: then all routes to a
    /// cell are as long. These are the others.
    certain: u32,
}

impl Retrace {
    #[inline(always)]
    pub fn new(moves: Moves, [start, goal]: [Cell; 2], steps: u32) -> Self {
        let two_way = moves.bits() & moves.reversed().bits() & Moves::FOUR.bits();
        Self {
            cell: goal,
            goal,
            parity: (steps.wrapping_sub(start.straight_distance(goal)) / 2) as usize,
            moves,
            certain: if two_way == 0 { moves.bits() } else { two_way },
        }
    }

    /// The step into the cell, and how many such steps in a row lead there. The caller must go back
    /// over all of them.
    #[inline(always)]
    pub fn run(&mut self, squares: &Squares) -> Option<(Direction, u32)> {
        let Self { cell, goal, moves, certain, .. } = *self;
        let here = (cell, squares.get(square_of(cell))?);
        if HAS_VECTORS {
            unrolled!(way in [0, 1, 2, 3] => {
                if certain >> way & 1 != 0 && let run @ 1.. = squares.run_by(Direction(way), here, &mut self.parity, goal) {
                    return Some((Direction(way), run));
                }
            });
        } else {
            for direction in moves.directions().filter(|direction| certain >> direction.0 & 1 != 0)
            {
                if let run @ 1.. = squares.run_by(direction, here, &mut self.parity, goal) {
                    return Some((direction, run));
                }
            }
        }
        // Such a step is taken singly, when it is the only one left.
        let direction = moves.directions().find(|direction| certain >> direction.0 & 1 == 0)?;
        self.parity ^=
            usize::from(!direction.leads_toward(cell.offset(direction.opposite().delta()), goal));
        Some((direction, 1))
    }
}

impl Squares<'_> {
    /// How many steps in `direction` lead to `cell` on a shortest route, as far as one square tells.
    /// The `parity` becomes that of the first cell.
    #[inline(always)]
    fn run_by(
        &self,
        direction: Direction,
        (cell, here): (Cell, &Record),
        parity: &mut usize,
        goal: Cell,
    ) -> u32 {
        let back = direction.opposite().delta();
        let from = cell.offset(back);
        let is_near = HAS_VECTORS && square_of(from) == square_of(cell);
        let Some(record) = (if is_near { Some(here) } else { self.get(square_of(from)) }) else {
            return 0;
        };
        if !direction.leads_toward(from, goal) {
            let is_before = record.is_settled(from, *parity ^ 1);
            *parity ^= usize::from(is_before);
            return is_before.into();
        }
        let parity = *parity;
        if HAS_VECTORS && !record.is_settled(from, parity) {
            return 0;
        }
        // Further back, a free step stays free.
        let (line, col) = (record.settled(from.row, parity), from.col % SIDE);
        match direction.0 {
            0 if HAS_VECTORS => (line << (SIDE - 1 - col)).leading_ones(),
            1 if HAS_VECTORS => (line >> col).trailing_ones(),
            2 | 3 if HAS_VECTORS => {
                let (line, row) = (record.settled_in_column(col, parity), from.row % SIDE);
                if direction.0 == 2 {
                    (line << (SIDE - 1 - row)).leading_ones()
                } else {
                    (line >> row).trailing_ones()
                }
            }
            _ => {
                let (mut run, mut at) = (0, Cell::new(from.row % SIDE, col));
                while (at.row | at.col) < SIDE && record.is_settled(at, parity) {
                    (run, at) = (run + 1, at.offset(back));
                }
                run
            }
        }
    }

    /// Notes the direction of a route's step number `step`. Steps must be noted from last to first,
    /// and `later` kept between them.
    #[inline(always)]
    pub fn note_step(&mut self, step: u32, direction: Direction, later: &mut u32) {
        *later = *later << 2 | u32::from(direction.0);
        if let Some(slot) = self.spare_slot(step / 16) {
            slot.write(*later);
        }
    }

    /// # Safety
    /// That step must have been noted, and all before it.
    #[inline(always)]
    pub unsafe fn noted_step(&mut self, step: u32) -> Direction {
        // SAFETY: noting the step initialised its slot.
        let steps = self.spare_slot(step / 16).map_or(0, |slot| unsafe { slot.assume_init() });
        Direction((steps >> (step % 16 * 2)) as u8 % 4)
    }
}
