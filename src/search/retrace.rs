//! Following a search by detours back from the goal. Neighbouring cells differ by at most one
//! level, so the parity of a cell's level tells whether it comes before another.

use super::squares::{Record, Rows, SIDE, Squares, square_of};
use crate::moves::Direction;
use crate::simd::{HAS_VECTORS, unrolled};
use crate::{Cell, Moves};

impl Squares<'_> {
    /// The step into `cell`, which is `steps` from the start, and how many such steps in a row lead
    /// there.
    #[inline(always)]
    pub fn run_into(
        &self,
        cell: Cell,
        steps: u32,
        moves: Moves,
        [start, goal]: [Cell; 2],
    ) -> Option<(Direction, u32)> {
        let detour_steps = steps
            .wrapping_add(cell.straight_distance(goal))
            .wrapping_sub(start.straight_distance(goal));
        let (parity, here) = ((detour_steps / 2) as usize, (cell, self.get(square_of(cell))?));
        // Parity can mislead about a step that has no opposite, unless no step has: then all routes
        // to a cell are as long. Such a step is taken singly, when it is the only one left.
        let two_way = moves.bits() & moves.reversed().bits() & Moves::FOUR.bits();
        let certain = if two_way == 0 { moves.bits() } else { two_way };
        if HAS_VECTORS {
            unrolled!(way in [0, 1, 2, 3] => {
                if certain >> way & 1 != 0 && let run @ 1.. = self.run_by(Direction(way), here, parity, goal) {
                    return Some((Direction(way), run));
                }
            });
        } else {
            for direction in moves.directions().filter(|direction| certain >> direction.0 & 1 != 0)
            {
                if let run @ 1.. = self.run_by(direction, here, parity, goal) {
                    return Some((direction, run));
                }
            }
        }
        moves
            .directions()
            .find(|direction| certain >> direction.0 & 1 == 0)
            .map(|direction| (direction, 1))
    }

    /// How many steps in `direction` lead to `cell` on a shortest route, as far as one square tells.
    #[inline(always)]
    fn run_by(
        &self,
        direction: Direction,
        (cell, here): (Cell, &Record),
        parity: usize,
        goal: Cell,
    ) -> u32 {
        let back = direction.opposite().delta();
        let from = cell.offset(back);
        let is_near = HAS_VECTORS && square_of(from) == square_of(cell);
        let Some(record) = (if is_near { Some(here) } else { self.get(square_of(from)) }) else {
            return 0;
        };
        if !direction.leads_toward(from, goal) {
            return record.is_settled(from, parity ^ 1).into();
        }
        // Further back, a free step stays free.
        let (line, col) = (record.settled(from.row, parity), from.col % SIDE);
        match direction.0 {
            0 if HAS_VECTORS => (line << (SIDE - 1 - col)).leading_ones(),
            1 if HAS_VECTORS => (line >> col).trailing_ones(),
            _ => {
                let (mut run, mut at) = (0, Cell::new(from.row % SIDE, col));
                while (at.row | at.col) < SIDE && record.is_settled(at, parity) {
                    (run, at) = (run + 1, at.offset(back));
                }
                run
            }
        }
    }

    /// Once the search is over, the two `entered` planes are free to hold a direction for each cell.
    #[inline]
    pub fn set_direction(&mut self, cell: Cell, direction: Direction) -> Option<()> {
        let record = self.get_mut(square_of(cell))?;
        for (bit, plane) in record.entered.iter_mut().enumerate() {
            let row = &mut plane[(cell.row % SIDE) as usize];
            *row = *row & !(1 << (cell.col % SIDE))
                | u16::from(direction.0 >> bit & 1) << (cell.col % SIDE);
        }
        Some(())
    }

    #[inline]
    pub fn direction(&self, cell: Cell) -> Direction {
        let bits = |record: &Record| {
            u8::from(has(&record.entered[0], cell)) | u8::from(has(&record.entered[1], cell)) << 1
        };
        Direction(self.get(square_of(cell)).map_or(0, bits))
    }
}

#[inline(always)]
const fn has(rows: &Rows, cell: Cell) -> bool {
    rows[(cell.row % SIDE) as usize] >> (cell.col % SIDE) & 1 != 0
}
