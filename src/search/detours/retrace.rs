//! Following a search by detours back from its end. Neighbouring cells differ by at most one level,
//! so the parity of a cell's level tells whether it comes before another.

use super::squares::{SIDE, Squares, is_settled, settled, settled_column, square_of};
use crate::cell::Delta;
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::search::route::Errand;
use crate::{Cell, Moves, SMALL};

pub(crate) struct Retrace<'s> {
    pub(super) squares: Squares<'s>,
    end: Cell,
    /// The steps of a route with no detour.
    least: u32,
    /// Parity can mislead about a step that has no opposite, unless no step has: then all routes to a
    /// cell are as long. These directions are the others.
    certain: u8,
    /// Steps that parity can mislead about. There is at most one, and it is taken when no other fits.
    last_resort: u8,
}

impl<'s> Retrace<'s> {
    #[inline(always)]
    pub(super) fn new(
        squares: Squares<'s>,
        &Errand { terrain: Terrain { moves, .. }, from, to, .. }: &Errand,
    ) -> Self {
        let two_way = moves.ways() & moves.reversed().ways() & Moves::FOUR.ways();
        let certain = if two_way == 0 { moves.ways() } else { two_way };
        Self {
            squares,
            end: to,
            least: from.steps_to(to, false),
            certain,
            last_resort: moves.ways() & !certain,
        }
    }

    /// The way back from a `cell` that is so many `steps` along a route, and how many steps go that way.
    #[inline(always)]
    pub fn run_from(&self, cell: Cell, steps: u32) -> (Delta, u32) {
        let parity = ((steps + cell.steps_to(self.end, false) - self.least) / 2 % 2) as usize;
        each_way!(way in self.certain, [0, 1, 2, 3] => if let run @ 1.. = self.run_by(way, cell, parity) {
            return (way.opposite().delta(), run);
        });
        debug_assert!(self.last_resort != 0, "some step leads to a settled cell");
        (Direction(self.last_resort.trailing_zeros() as u8).opposite().delta(), 1)
    }

    /// How many steps in `direction` lead to `cell` on a shortest route, as far as one square tells.
    #[inline(always)]
    fn run_by(&self, direction: Direction, cell: Cell, parity: usize) -> u32 {
        let back = direction.opposite().delta();
        let from = cell.offset(back);
        let Some(square) = self.squares.get(square_of(from)) else { return 0 };
        let is_free = from.steps_to(self.end, false) > cell.steps_to(self.end, false);
        if !is_settled(square, from, parity ^ usize::from(!is_free)) {
            return 0;
        }
        // Further back, a free step stays free.
        let (row, col) = (from.row % SIDE, from.col % SIDE);
        let column = || settled_column(square, col, parity);
        match direction {
            _ if !is_free => 1,
            _ if SMALL => {
                let (mut run, mut at) = (1, Cell::new(row, col).offset(back));
                while at.row | at.col < SIDE && is_settled(square, at, parity) {
                    (run, at) = (run + 1, at.offset(back));
                }
                run
            }
            Direction::NEXT_COL => {
                (settled(square, row, parity) << (SIDE - 1 - col)).leading_ones()
            }
            Direction::PREV_COL => (settled(square, row, parity) >> col).trailing_ones(),
            Direction::NEXT_ROW => (column() << (SIDE - 1 - row)).leading_ones(),
            _ => (column() >> row).trailing_ones(),
        }
    }
}
