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

use super::Route;
use super::route::Errand;
use super::{Then, plain};
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::store::{Arena, Board, Geometry, Marks, Place};
use crate::{Cell, Corners, Error, Grid, Moves, SMALL, Scratch, size};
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
    #[inline(always)]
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
        let ends = &[start, goal];
        self.check_bounds(ends)?;
        let (arena, errand) = (
            &mut self.arena(scratch, size::scratch)?,
            &mut Errand::new(self, moves, ends, u32::MAX),
        );
        let bytes =
            if self.is_empty() { 0 } else { picked_bytes(self.rows(), self.cols()) as usize };
        let mut picked = Picked(arena.take_filled(bytes, 0)?);
        // Any shortest route will do, so firmware is spared the accelerators' flash.
        let (mut left, mut marks) =
            (picked.pick_route(self, &errand.run(ends, !SMALL, &mut arena.reborrow())?), None);
        if left > 1 {
            errand.terrain.moves = moves;
            let picks = pick(&errand.terrain, ends, &mut picked, arena)?;
            (marks, left) = (Some(picks.0), picks.1);
        }
        Ok(Chokepoints { marks, picked, next: start, goal, left })
    }
}

/// What chokepoints need beside a search.
pub(crate) const fn picked_bytes(rows: u32, cols: u32) -> u64 {
    Geometry::places(rows, cols).div_ceil(8)
}

/// Given the cells of a route as `picked`, unpicks those that are not chokepoints and counts the rest.
/// Each cell that it passes is marked with the way on. It stops when only the goal can be left.
#[inline(never)]
fn pick<'s>(
    terrain: &Terrain,
    &[start, goal]: &[Cell; 2],
    picked: &mut Picked,
    arena: &mut Arena<'s>,
) -> Result<(&'s Marks<'s>, usize), Error> {
    let board = Board::new(terrain, false, arena)?;
    board.start_at(terrain, start);
    let geometry = board.marks.geometry;
    // `met` is how many cells of the route the flood has met, from this one on.
    let (mut cell, mut met, mut count, end) = (start, 1, 1, geometry.place_of(goal));
    loop {
        if met == 1 {
            count += 1;
        } else {
            picked.toggle(geometry.place_of(cell));
        }
        let (route, has_met, mut is_at_end) = (Picked(picked.0), &mut met, false);
        let has_ended = &mut is_at_end;
        plain::search::<false, { plain::USUAL_RULES }>(
            board,
            terrain,
            u32::MAX,
            #[inline(always)]
            move |place, steps| {
                if !route.contains(place) || steps == 0 {
                    return Then::StepOn;
                }
                (*has_met, *has_ended) = (*has_met + 1, place == end);
                if place == end { Then::Stop } else { Then::HoldBack }
            },
        );
        if is_at_end {
            return Ok((&board.marks, count));
        }
        let direction =
            known!(picked.way_on(terrain, &board.marks, cell), else return Err(Error::BadArgument));
        board.marks.set_direction(cell, direction);
        (cell, met) = (cell.offset(direction.delta()), met - 1);
        board.resume_at(cell);
    }
}

/// A bit for each place.
struct Picked<'s>(&'s mut [u8]);

impl Picked<'_> {
    /// A shortest route has no shortcut, so of its cells to come only the next is a step away.
    #[inline(never)]
    fn way_on(
        &self,
        &Terrain { grid, moves, .. }: &Terrain,
        marks: &Marks,
        cell: Cell,
    ) -> Option<Direction> {
        moves.directions().find(|&direction| {
            let next = cell.offset(direction.delta());
            grid.contains(next)
                && self.contains(marks.geometry.place_of(next))
                && marks.direction(next).is_none()
                && (!grid.has_walls() || grid.can_step(moves, cell, direction, |_| true))
        })
    }

    /// Returns how many cells it has.
    #[inline(never)]
    fn pick_route(&mut self, grid: &Grid, route: &Route) -> usize {
        let geometry = Geometry::new(grid.rows(), grid.cols());
        route.iter().for_each(|cell| self.toggle(geometry.place_of(cell)));
        route.len()
    }

    #[inline(always)]
    fn contains(&self, place: Place) -> bool {
        known!(self.0.get(place.index() / 8)) >> (place.index() % 8) & 1 != 0
    }

    #[inline]
    fn toggle(&mut self, place: Place) {
        *known!(self.0.get_mut(place.index() / 8)) ^= 1 << (place.index() % 8);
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
            let (cell, marks) = (self.next, known!(self.marks));
            self.next =
                marks.direction(cell).map_or(self.goal, |direction| cell.offset(direction.delta()));
            if self.picked.contains(marks.geometry.place_of(cell)) {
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
