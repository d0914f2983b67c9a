//! The cells that every route must use.
//!
//! They all lie on any one route, so a flood leaves that route from each of its cells in turn, and
//! stops wherever it meets the route again.
//!
//! ```text
//! for each cell of a shortest route:
//!     it is a chokepoint unless the flood has met a later one
//!     flood on from it
//! ```

use super::plain;
use crate::grid::{Ends, Terrain};
use crate::moves::Direction;
use crate::store::{Arena, Board, Marks};
use crate::{Cell, Corners, Error, Grid, Moves, Scratch, size};
use core::fmt;

impl Grid<'_> {
    /// Each cell whose blocking would leave no route, in order from `start` to `goal`, both included:
    /// where no tower may stand, or where a locked door belongs. There are none if there is no route.
    ///
    /// Scratch: [`size::scratch`].
    ///
    /// # Errors
    /// Also [`Error::BadArgument`] if a diagonal that needs a cell beside it lacks either of the
    /// straight moves beside it.
    pub fn chokepoints<'s>(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        scratch: &'s mut Scratch,
    ) -> Result<Chokepoints<'s>, Error> {
        // Straight steps round a diagonal make a route pass through the cells that it needs.
        let moves = moves.for_reachability();
        if moves.has_diagonals() && moves.corners() != Corners::Ignore {
            return Err(Error::BadArgument);
        }
        let mut arena = self.arena(scratch, size::scratch)?;
        let mut picked = Picked {
            bits: arena.take_filled(self.cell_count().div_ceil(8), 0)?,
            cols: self.cols(),
        };
        let route = self.route(moves, &[start, goal], u32::MAX, &mut arena.reborrow())?;
        route.iter().for_each(|cell| picked.toggle(cell));
        if route.len() <= 1 {
            return Ok(Chokepoints { left: route.len(), marks: None, picked, next: start, goal });
        }

        let terrain = Terrain { grid: self, ends: Ends::Cells([start, goal]) };
        let (marks, left) = pick(&terrain, moves, [start, goal], &mut picked, &mut arena)?;
        Ok(Chokepoints { marks: Some(marks), picked, next: start, goal, left })
    }
}

/// Given the cells of a route as `picked`, unpicks those that are not chokepoints and counts the rest.
/// Each cell that it passes is marked with the way on. It stops when only the goal can be left.
#[inline(never)]
fn pick<'s>(
    terrain: &Terrain,
    moves: Moves,
    [start, goal]: [Cell; 2],
    picked: &mut Picked,
    arena: &mut Arena<'s>,
) -> Result<(&'s Marks<'s>, usize), Error> {
    let (grid, mut board) = (terrain.grid, Board::new(terrain, moves, false, arena)?);
    board.start_at(start, false);
    // `met` is how many cells of the route the flood has met, from this one on.
    let (mut cell, mut met, mut count) = (start, 1, 1);
    loop {
        if met == 1 {
            count += 1;
        } else {
            picked.toggle(cell);
        }
        while board.next_batch().is_some() {
            met += board.hold_back(|found| picked.contains(found) && found != cell);
            plain::step(&mut board, moves);
            if board.marks.is_found(goal) {
                return Ok((arena.keep(board.marks)?, count));
            }
        }
        // A shortest route has no shortcut, so of its cells to come only the next is a step away.
        let leads_on = |&direction: &Direction| {
            let next = cell.offset(direction.delta());
            grid.contains(next)
                && picked.contains(next)
                && board.marks.direction(next).is_none()
                && (!grid.has_walls() || grid.can_step(moves, cell, direction, |_| true))
        };
        let direction =
            known!(moves.directions().find(leads_on), else return Err(Error::BadArgument));
        board.marks.set_direction(cell, direction);
        (cell, met) = (cell.offset(direction.delta()), met - 1);
        board.resume_at(cell);
    }
}

/// A bit for each cell, in row-major order.
struct Picked<'s> {
    bits: &'s mut [u8],
    cols: u32,
}

impl Picked<'_> {
    #[inline(always)]
    fn index_of(&self, cell: Cell) -> usize {
        (cell.row * self.cols + cell.col) as usize
    }

    #[inline(always)]
    fn contains(&self, cell: Cell) -> bool {
        known!(self.bits.get(self.index_of(cell) / 8)) >> (self.index_of(cell) % 8) & 1 != 0
    }

    fn toggle(&mut self, cell: Cell) {
        let index = self.index_of(cell);
        *known!(self.bits.get_mut(index / 8)) ^= 1 << (index % 8);
    }
}

/// The answer of [`Grid::chokepoints`], held in the scratch: an iterator from the start to the goal.
pub struct Chokepoints<'s> {
    /// None if there is no step to take.
    marks: Option<&'s Marks<'s>>,
    picked: Picked<'s>,
    /// The first cell of the route that has not been passed.
    next: Cell,
    goal: Cell,
    left: usize,
}

impl Iterator for Chokepoints<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        self.left = self.left.checked_sub(1)?;
        while self.left > 0 {
            let (cell, onward) = (self.next, known!(self.marks).direction(self.next));
            self.next = onward.map_or(self.goal, |direction| cell.offset(direction.delta()));
            if self.picked.contains(cell) {
                return Some(cell);
            }
        }
        Some(self.goal)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl ExactSizeIterator for Chokepoints<'_> {}
impl core::iter::FusedIterator for Chokepoints<'_> {}

impl fmt::Debug for Chokepoints<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chokepoints").field("left", &self.left).finish_non_exhaustive()
    }
}
