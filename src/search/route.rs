//! The way from one cell to another.
//!
//! Without diagonals, a route is as long as the straight distance plus two for each step away from
//! the goal. So a level is a number of such steps (Hadlock's algorithm), and steps toward the goal
//! fill whole tiles at once. With diagonals, a level is one step.

use super::front::Front;
use super::tile::bit_of;
use super::tiles::Tiles;
use crate::moves::Direction;
use crate::scratch::Arena;
use crate::simd::{HAS_VECTORS, dispatch_words};
use crate::{Cell, Error, Grid, Moves, Scratch, size};
use core::fmt;

impl Grid<'_> {
    /// A shortest route from `start` to `goal`, the same one on every platform. It is empty if
    /// there is none.
    ///
    /// Scratch: [`size::search_scratch`].
    #[inline]
    pub fn shortest_path<'s>(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        scratch: &'s mut Scratch,
    ) -> Result<Route<'s>, Error> {
        let mut route = Route { tiles: Tiles::default(), goal, len: 0 };
        route.len = self.search(moves, [start, goal], u32::MAX, scratch, &mut route.tiles)?;
        Ok(route)
    }

    /// The fewest steps from `start` to `goal`, if `max_steps` or fewer will do. The time that it
    /// takes is set by that limit, not by the grid.
    ///
    /// Scratch: [`size::search_scratch`].
    pub fn distance_between(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        max_steps: u32,
        scratch: &mut Scratch,
    ) -> Result<Option<u32>, Error> {
        Ok(self
            .search(moves, [start, goal], max_steps, scratch, &mut Tiles::default())?
            .checked_sub(1))
    }

    /// The number of cells on a shortest route, or 0. Fills `tiles` in place, since moving them
    /// costs stack.
    fn search<'s>(
        &self,
        moves: Moves,
        ends @ [start, goal]: [Cell; 2],
        max_steps: u32,
        scratch: &'s mut Scratch,
        tiles: &mut Tiles<'s>,
    ) -> Result<u32, Error> {
        if self.is_empty() {
            return Ok(0);
        }
        self.check_bounds(&ends)?;
        let mut arena = Arena::new(scratch, size::search_scratch(self.rows(), self.cols()))?;
        if !self.is_open(goal) {
            return Ok(0);
        }
        *tiles = Tiles::new(self, true, &mut arena)?;
        let mut front = Front::new(self, tiles, &mut arena)?;
        front.start_at(start);
        Ok(if HAS_VECTORS && moves == Moves::FOUR {
            dispatch_words!(_S => approach(&mut front, Moves::FOUR, ends, max_steps))
        } else {
            dispatch_words!(_S => approach(&mut front, moves, ends, max_steps))
        })
    }
}

#[inline(always)]
fn approach(front: &mut Front, moves: Moves, [start, goal]: [Cell; 2], max_steps: u32) -> u32 {
    let (guide, mut steps, steps_per_level) = if moves.has_diagonals() {
        (None, 0, 1)
    } else {
        (Some(goal), start.row.abs_diff(goal.row) + start.col.abs_diff(goal.col), 2)
    };
    let (goal_tile, goal_bit) = (Cell::new(goal.row & !7, goal.col & !7), 1 << bit_of(goal));
    while steps <= max_steps && !front.is_empty() {
        while let Some((first, cells)) = front.settle(moves, guide) {
            if first == goal_tile && cells & goal_bit != 0 {
                return steps + 1;
            }
        }
        front.next_level(moves, true);
        steps = steps.saturating_add(steps_per_level);
    }
    0
}

/// The answer of [`Grid::shortest_path`], held in the scratch. Iterate over it for its cells, from
/// the start to the goal.
pub struct Route<'s> {
    tiles: Tiles<'s>,
    goal: Cell,
    len: u32,
}

impl Route<'_> {
    /// How many cells it has, both ends included.
    pub const fn len(&self) -> usize {
        self.len as usize
    }

    /// Whether there is no route.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Its cells, as a list of up to `N`.
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`] if there are more.
    pub fn to_vec<const N: usize>(&self) -> Result<heapless::Vec<Cell, N>, Error> {
        let mut cells = crate::cell::collect(self.len(), self.backward())?;
        cells.reverse();
        Ok(cells)
    }

    /// Its cells from the goal to the start, the way that the trail leads.
    #[inline]
    pub(crate) fn backward(&self) -> impl Iterator<Item = Cell> {
        let mut cell = self.goal;
        (0..self.len).map(move |_| {
            let before = cell.offset(self.tiles.direction(cell).opposite().delta());
            core::mem::replace(&mut cell, before)
        })
    }
}

impl<'s> IntoIterator for Route<'s> {
    type Item = Cell;
    type IntoIter = RouteCells<'s>;

    /// Turns the trail round, so that each cell records the step that leaves it.
    fn into_iter(mut self) -> RouteCells<'s> {
        let (mut cell, mut leaving) = (self.goal, Direction(0));
        for _ in 1..self.len {
            leaving = self.tiles.replace_direction(cell, leaving);
            cell = cell.offset(leaving.opposite().delta());
        }
        self.tiles.replace_direction(cell, leaving);
        RouteCells { tiles: self.tiles, next: cell, left: self.len }
    }
}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route")
            .field("goal", &self.goal)
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}

/// The cells of a [`Route`], from the start to the goal.
pub struct RouteCells<'s> {
    tiles: Tiles<'s>,
    next: Cell,
    left: u32,
}

impl Iterator for RouteCells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.left = self.left.checked_sub(1)?;
        let after = self.next.offset(self.tiles.direction(self.next).delta());
        Some(core::mem::replace(&mut self.next, after))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for RouteCells<'_> {}
impl core::iter::FusedIterator for RouteCells<'_> {}

impl fmt::Debug for RouteCells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RouteCells").field("left", &self.left).finish_non_exhaustive()
    }
}
