//! Following a search by detours back from its end. Neighbouring cells differ by at most one level,
//! so the parity of a cell's level tells whether it comes before another.

use super::squares::{SIDE, Square, Squares, is_settled, settled, square_of};
use crate::moves::Direction;
use crate::search::route::Errand;
use crate::{Cell, Moves, SMALL};

#[derive(Clone, Copy)]
pub(crate) struct Retrace<'s> {
    squares: &'s Squares<'s>,
    end: Cell,
    /// That of the level of the cell that the retrace has come to.
    parity: u8,
    /// Parity can mislead about a step that has no opposite, unless no step has: then all routes to a
    /// cell are as long. These directions are the others.
    certain: u8,
    /// A step that parity can mislead about. There is at most one, and it is taken when no other fits.
    last_resort: Direction,
}

impl<'s> Retrace<'s> {
    #[inline(always)]
    pub(super) fn new(
        squares: &'s Squares<'s>,
        &Errand { moves, from, to, .. }: &Errand,
        steps: u32,
    ) -> Self {
        let two_way = moves.ways() & moves.reversed().ways() & Moves::FOUR.ways();
        let certain = if two_way == 0 { moves.ways() } else { two_way };
        let parity = ((steps - from.steps_to(to, false)) / 2 % 2) as u8;
        Self {
            squares,
            end: to,
            parity,
            certain,
            last_resort: Direction((moves.ways() & !certain).trailing_zeros() as u8),
        }
    }

    /// The way back from `cell`, and how many steps go that way. The caller must take them all.
    #[inline]
    pub fn run_from(&mut self, cell: Cell) -> (Direction, u32) {
        let here = known!(self.squares.get(square_of(cell)));
        macro_rules! try_way {
            ($way:expr) => {
                if self.certain >> $way & 1 != 0
                    && let run @ 1.. = self.run_by(Direction($way), cell, here)
                {
                    return (Direction($way).opposite(), run);
                }
            };
        }
        if SMALL {
            for way in 0..4 {
                try_way!(way);
            }
        } else {
            unrolled!(way in [0, 1, 2, 3] => try_way!(way));
        }
        let back = self.last_resort.opposite();
        debug_assert!(!back.is_diagonal(), "some step leads to a settled cell");
        self.parity ^= u8::from(!self.is_free(self.last_resort, cell.offset(back.delta())));
        (back, 1)
    }

    /// Whether a straight step from `from` gets nearer to the end.
    #[inline(always)]
    fn is_free(&self, direction: Direction, from: Cell) -> bool {
        match direction {
            Direction::NEXT_COL => from.col < self.end.col,
            Direction::PREV_COL => from.col > self.end.col,
            Direction::NEXT_ROW => from.row < self.end.row,
            _ => from.row > self.end.row,
        }
    }

    /// How many steps in `direction` lead to `cell` on a shortest route, as far as one square tells.
    #[inline(always)]
    fn run_by(&mut self, direction: Direction, cell: Cell, here: &Square) -> u32 {
        let (back, parity) = (direction.opposite().delta(), usize::from(self.parity));
        let from = cell.offset(back);
        let Some(square) = (if square_of(from) == square_of(cell) {
            Some(here)
        } else {
            self.squares.get(square_of(from))
        }) else {
            return 0;
        };
        if !self.is_free(direction, from) {
            let is_before = is_settled(square, from, parity ^ 1);
            self.parity ^= u8::from(is_before);
            return is_before.into();
        }
        // Further back, a free step stays free.
        let (row, col) = (from.row % SIDE, from.col % SIDE);
        let column = || {
            (0..SIDE)
                .fold(0, |column, row| column | (settled(square, row, parity) >> col & 1) << row)
        };
        match direction {
            _ if !is_settled(square, from, parity) => 0,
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
