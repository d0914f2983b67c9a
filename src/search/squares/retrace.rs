//! Following a search by detours back from its end. Neighbouring cells differ by at most one level,
//! so the parity of a cell's level tells whether it comes before another.

use super::Search;
use super::table::{Parities, SIDE, Square, is_settled, settled, settled_column, square_of};
use crate::cell::Delta;
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::search::route::Errand;
use crate::{Cell, Moves, SMALL};

pub(crate) struct Retrace<'s> {
    pub(super) search: Search<'s>,
    end: Cell,
    /// Parity can mislead about a step that has no opposite, unless no step has: then all routes to a
    /// cell are as long. These directions are the others.
    certain: u8,
    /// Steps that parity can mislead about. There is at most one, and it is taken when no other fits.
    last_resort: u8,
}

impl<'s> Retrace<'s> {
    #[inline(always)]
    pub(super) fn new(
        search: Search<'s>,
        &Errand { terrain: Terrain { moves, .. }, to, .. }: &Errand,
    ) -> Self {
        let two_way = moves.ways() & moves.reversed().ways() & Moves::FOUR.ways();
        let certain = if two_way == 0 { moves.ways() } else { two_way };
        Self { search, end: to, certain, last_resort: moves.ways() & !certain }
    }

    /// The way back from a `cell` whose level has this `parity`, and how many steps go that way. The parity
    /// becomes that of the last.
    #[inline(always)]
    pub fn run_from(&self, cell: Cell, parity: &mut Parities) -> (Delta, u32) {
        // Most steps stay in the cell's own square.
        let here = self.search.squares.get(square_of(cell)).filter(|_| !SMALL);
        each_way!(way in self.certain, [0, 1, 2, 3] => if let run @ 1.. = self.run_by(way, (cell, here), parity) {
            return (way.opposite().delta(), run);
        });
        debug_assert!(self.last_resort != 0, "some step leads to a settled cell");
        let way = Direction(self.last_resort.trailing_zeros() as u8);
        *parity = parity.after(self.detours_before(cell, way).min(1));
        (way.opposite().delta(), 1)
    }

    /// How many of the latest steps in `direction` onto `cell` would lead away from the end.
    #[inline(always)]
    fn detours_before(&self, cell: Cell, direction: Direction) -> u32 {
        let (at, end) =
            if direction.0 < 2 { (cell.col, self.end.col) } else { (cell.row, self.end.row) };
        if direction.0.is_multiple_of(2) { at.saturating_sub(end) } else { end.saturating_sub(at) }
    }

    /// How many steps in `direction` lead to `cell` on a shortest route, as far as one square tells. They are
    /// all free, or all detours.
    #[inline(always)]
    fn run_by(
        &self,
        direction: Direction,
        (cell, here): (Cell, Option<&Square>),
        parity: &mut Parities,
    ) -> u32 {
        let back = direction.opposite().delta();
        let from = cell.offset(back);
        let here = here.filter(|_| square_of(from) == square_of(cell));
        let Some(square) = here.or_else(|| self.search.squares.get(square_of(from))) else {
            return 0;
        };
        let detours = self.detours_before(cell, direction);
        let parities = match detours {
            0 => *parity,
            _ => parity.alternating_from(cell),
        };
        if !SMALL && !is_settled(square, from, parities) {
            return 0;
        }
        let (row, col) = (from.row % SIDE, from.col % SIDE);
        let column = || settled_column(square, col, parities);
        let run = match direction {
            _ if SMALL => {
                let (mut run, mut at) = (0, Cell::new(row, col));
                while at.row | at.col < SIDE && is_settled(square, at, parities) {
                    (run, at) = (run + 1, at.offset(back));
                }
                run
            }
            Direction::NEXT_COL => {
                (settled(square, row, parities) << (SIDE - 1 - col)).leading_ones()
            }
            Direction::PREV_COL => (settled(square, row, parities) >> col).trailing_ones(),
            Direction::NEXT_ROW => (column() << (SIDE - 1 - row)).leading_ones(),
            _ => (column() >> row).trailing_ones(),
        };
        if detours == 0 {
            return run;
        }
        *parity = parity.after(run.min(detours));
        run.min(detours)
    }
}
