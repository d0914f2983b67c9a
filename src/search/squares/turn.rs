//! The steps from the cells that a square has just settled.

use super::lanes::Lanes;
use super::table::{ENTERED, Plane, Square, UNSETTLED};
use crate::moves::Direction;
use crate::steps::can_step;
use crate::{Moves, SMALL};

/// Every kind of lanes settles and enters the same cells, so answers are the same.
pub(super) struct Turn<'p, L: Lanes> {
    pub lanes: L,
    /// Straight moves, or all eight.
    pub moves: Moves,
    /// The cells that it has settled, and all of their parts together.
    pub cells: &'p mut Plane,
    any: L::Part,
    /// A bit for each part that has any, if there are several.
    busy: u32,
    /// The open cells of their square, if there are diagonals.
    open: &'p mut Plane,
}

impl<'p, L: Lanes> Turn<'p, L> {
    #[inline(always)]
    pub fn new(lanes: L, moves: Moves, [cells, open]: &'p mut [Plane; 2]) -> Self {
        Self { lanes, moves, cells, any: lanes.none(), busy: 0, open }
    }

    #[inline(always)]
    pub fn unfound(&self, square: &Square, at: usize) -> L::Part {
        self.lanes.load(&square[UNSETTLED], at) & self.lanes.load(&square[UNSETTLED + 1], at)
    }

    #[inline(always)]
    fn either(&self, [one, other]: [&Plane; 2], at: usize) -> L::Part {
        self.lanes.load(one, at) | self.lanes.load(other, at)
    }

    /// Takes the cells of a part that were entered in this level. Some may have been found since.
    #[inline(always)]
    pub fn take_entered(&self, square: &mut Square, parity: usize, at: usize) -> L::Part {
        let entered = self.lanes.load(&square[ENTERED + parity % 2], at);
        L::store(self.lanes.none(), &mut square[ENTERED + parity % 2], at);
        entered
    }

    /// Forgets the last turn's cells. Each part must then be settled.
    #[inline(always)]
    pub fn begin(&mut self) {
        (self.any, self.busy) = (self.lanes.none(), 0);
    }

    #[inline(always)]
    pub fn settle_part(&mut self, square: &mut Square, parity: usize, at: usize, cells: L::Part) {
        L::store(cells, self.cells, at);
        if L::PARTS == 1 || !L::is_empty(cells) {
            let unsettled = &mut square[UNSETTLED + parity % 2];
            L::store(self.lanes.load(unsettled, at) & !cells, unsettled, at);
            (self.any, self.busy) = (self.any | cells, self.busy | 1 << at);
        }
    }

    /// Settles the entered cells, where no step is free.
    #[inline(always)]
    pub fn settle(&mut self, square: &mut Square, parity: usize) {
        self.begin();
        for at in 0..L::PARTS {
            if self.moves.has_diagonals() {
                L::store(
                    self.either([&square[UNSETTLED], &square[UNSETTLED + 1]], at),
                    self.open,
                    at,
                );
            }
            let cells = self.take_entered(square, parity, at) & self.unfound(square, at);
            self.settle_part(square, parity, at, cells);
        }
    }

    /// A part at a time: newlib-nano's memmove takes a byte at a time.
    #[inline(always)]
    pub fn copy_cells(&self) -> Plane {
        let mut cells = [0; _];
        unrolled!(at in [0, 1, 2, 3, 4, 5, 6, 7] => if at < L::PARTS {
            L::store(self.lanes.load(self.cells, at), &mut cells, at);
        });
        cells
    }

    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        L::is_empty(self.any)
    }

    /// Whether it has settled any cell of a plane.
    #[inline(always)]
    pub fn has_any(&self, plane: &Plane) -> bool {
        let mut any = self.lanes.none();
        for at in 0..L::PARTS {
            any = any | self.lanes.load(self.cells, at) & self.lanes.load(plane, at);
        }
        !L::is_empty(any)
    }

    /// A bit for each of its directions in which a step would take any cell out through that side or corner.
    #[inline(always)]
    pub fn exits(&self) -> u8 {
        let mut exits = 0;
        unrolled!(way in [0, 1, 2, 3, 4, 5, 6, 7] => if self.moves.has(Direction(way)) {
            exits |= u8::from(self.steps_out(Direction(way))) << way;
        });
        exits
    }

    #[inline(always)]
    fn steps_out(&self, direction: Direction) -> bool {
        let ((rows, cols), all) = (direction.delta(), !self.lanes.none());
        let mut cells = self.any;
        if rows != 0 {
            let (at, back) = if rows > 0 {
                (L::PARTS - 1, Direction::PREV_ROW)
            } else {
                (0, Direction::NEXT_ROW)
            };
            cells = self.lanes.load(self.cells, at) & L::step_out(all, back);
        }
        if cols != 0 {
            cells = cells
                & L::step_out(
                    all,
                    if cols > 0 { Direction::PREV_COL } else { Direction::NEXT_COL },
                );
        }
        !L::is_empty(cells)
    }

    /// Enters the cells that are one step away: in the same square, or in the next one through the side `exit`.
    /// Returns whether that square must now be listed.
    #[inline(always)]
    pub fn enter(&self, square: &mut Square, parity: usize, exit: Option<Direction>) -> bool {
        let (is_unlisted, mut added) =
            (self.lanes.is_blank(&square[ENTERED + parity % 2]), self.lanes.none());
        match exit {
            // Each side has a loop of its own, even where its callers share one.
            Some(exit) if SMALL => unrolled!(way in [0, 1, 2, 3] => if exit.0 % 4 == way {
                added = self.add_entered(square, parity, Some(Direction(way)));
            }),
            _ => added = self.add_entered(square, parity, exit),
        }
        is_unlisted & !L::is_empty(added)
    }

    /// Returns all parts of what it adds together.
    #[inline(always)]
    fn add_entered(&self, square: &mut Square, parity: usize, exit: Option<Direction>) -> L::Part {
        let mut added = self.lanes.none();
        let (mut at, mut parts) = match exit {
            _ if L::PARTS == 1 => (0, 1),
            Some(Direction::NEXT_ROW) => (0, 1),
            Some(Direction::PREV_ROW) => (L::PARTS - 1, 1),
            Some(_) if !self.moves.has_diagonals() => (0, self.busy),
            _ => (0, self.busy | self.busy << 1 | self.busy >> 1),
        };
        while parts != 0 && at < L::PARTS {
            if parts & 1 != 0 {
                let cells = self.landed(square, at, exit) & self.unfound(square, at);
                let entered = &mut square[ENTERED + parity % 2];
                L::store(self.lanes.load(entered, at) | cells, entered, at);
                added = added | cells;
            }
            (at, parts) = (at + 1, parts >> 1);
        }
        added
    }

    /// Where those steps land in a part of `square`, if that is open.
    #[inline(always)]
    fn landed(&self, square: &Square, at: usize, exit: Option<Direction>) -> L::Part {
        let (is_along_row, is_along_col) =
            (exit.is_some_and(|exit| exit.0 < 2), exit.is_some_and(|exit| exit.0 >= 2));
        let (none, mut landed) = (self.lanes.none(), self.lanes.none());
        unrolled!(way in [Direction::NEXT_COL, Direction::PREV_COL] => if self.moves.has(way) && exit.is_none_or(|exit| exit == way) {
            landed = landed | Self::along_row(self.lanes.load(self.cells, at), way, is_along_row);
        });
        unrolled!(first in [Direction::NEXT_ROW, Direction::PREV_ROW] => if !is_along_col || exit == Some(first) {
            let cells = self.along_col([self.cells; 2], at, first, is_along_col);
            if self.moves.has(first) && !is_along_row {
                landed = landed | cells;
            }
            if self.moves.has_diagonals() {
                // A cell beside a diagonal is in the next square if the straight step to it is the exit.
                let (own, next) = ([&*self.open; 2], [&square[UNSETTLED], &square[UNSETTLED + 1]]);
                let by_row = self.along_col(if is_along_row { next } else { own }, at, first, is_along_col);
                let by_col = self.either(if is_along_col { next } else { own }, at);
                unrolled!(then in [Direction::NEXT_COL, Direction::PREV_COL] => if !is_along_row || exit == Some(then) {
                    let (cells, by_col) = (Self::along_row(cells, then, is_along_row), Self::along_row(by_col, then, is_along_row));
                    let is_open = |to| if to == first { by_col } else if to == then { by_row } else { cells };
                    landed = landed | can_step(first.and(then), self.moves.corners(), is_open, |_, _| none);
                });
            }
        });
        landed
    }

    /// A part after a step along its rows, in the next square if it `is_out`.
    #[inline(always)]
    fn along_row(part: L::Part, direction: Direction, is_out: bool) -> L::Part {
        if is_out { L::step_out(part, direction) } else { L::step(part, direction) }
    }

    /// Likewise along the columns, of the cells in either of two planes.
    #[inline(always)]
    fn along_col(
        &self,
        planes: [&Plane; 2],
        at: usize,
        direction: Direction,
        is_out: bool,
    ) -> L::Part {
        let from = at.wrapping_sub(direction.delta().0 as usize);
        let within =
            if is_out { self.lanes.none() } else { L::step(self.either(planes, at), direction) };
        match is_out == (from >= L::PARTS) {
            true => within | L::step_out(self.either(planes, from % L::PARTS), direction),
            false => within,
        }
    }
}
