//! The way from one cell to another.

use super::front::Front;
use super::retrace::Retrace;
use super::squares::Squares;
use super::tile::bit_of;
use super::tiles::Tiles;
use crate::moves::Direction;
use crate::scratch::Arena;
use crate::simd::dispatch_words;
use crate::{Cell, Error, Grid, Moves, Scratch, size};
use core::fmt;
use core::mem::MaybeUninit;

impl Grid<'_> {
    /// A shortest route from `start` to `goal`, the same one on every platform. It is empty if
    /// there is none.
    ///
    /// Scratch: [`size::search_scratch`].
    #[inline(always)]
    pub fn shortest_path<'s>(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        scratch: &'s mut Scratch,
    ) -> Result<Route<'s>, Error> {
        let mut route = Route::none(moves, [start, goal]);
        route.search(self, u32::MAX, scratch)?;
        Ok(route)
    }

    /// The fewest steps from `start` to `goal`, if `max_steps` or fewer will do. The time that it
    /// takes is set mostly by that limit, not by the grid.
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
        let mut route = Route::none(moves, [start, goal]);
        route.search(self, max_steps, scratch)?;
        Ok(route.len.checked_sub(1))
    }
}

impl<'s> Route<'s> {
    #[inline(always)]
    pub(crate) const fn none(moves: Moves, ends: [Cell; 2]) -> Self {
        Self { trail: Trail::None, moves, ends, len: 0 }
    }

    /// Becomes a shortest route, if `max_steps` will do. It works in place, since moving costs stack.
    #[cfg_attr(not(vectors), inline(always))]
    pub(crate) fn search(
        &mut self,
        grid: &Grid,
        max_steps: u32,
        scratch: &'s mut Scratch,
    ) -> Result<(), Error> {
        let arena = &mut self.begin_trail(grid, scratch)?;
        let (moves, ends) = (self.moves, &self.ends);
        self.len = match &mut self.trail {
            Trail::None => Ok(0),
            Trail::Tiles(tiles) => {
                dispatch_words!(_S => approach(grid, tiles, moves, ends, max_steps, arena))
            }
            // SAFETY: beginning the trail entered the start.
            Trail::Squares(squares) => unsafe {
                squares.search(grid, moves, ends, max_steps, arena)
            },
        }?;
        Ok(())
    }

    /// Checks the arguments, and returns the scratch that the trail leaves over. There is no trail
    /// where there is plainly no route.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn begin_trail(&mut self, grid: &Grid, scratch: &'s mut Scratch) -> Result<Arena<'s>, Error> {
        grid.check_bounds(&self.ends)?;
        let needed =
            if grid.is_empty() { 0 } else { size::search_scratch(grid.rows(), grid.cols()) };
        let mut arena = Arena::new(scratch, needed)?;
        if grid.is_open(self.ends[1]) {
            self.trail = if self.moves.has_diagonals() {
                Trail::Tiles(Tiles::new(grid, true, &mut arena)?)
            } else {
                let squares = Squares::new(grid, self.ends[1], &mut arena)?;
                // SAFETY: the grid has an open cell, so the bounds were checked.
                unsafe { squares.start_at(grid, self.ends[0]) }.ok_or(Error::ScratchTooSmall)?;
                Trail::Squares(squares)
            };
        }
        Ok(arena)
    }
}

#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
fn approach<'s>(
    grid: &Grid,
    tiles: &mut Tiles<'s>,
    moves: Moves,
    &[start, goal]: &[Cell; 2],
    max_steps: u32,
    arena: &mut Arena<'s>,
) -> Result<u32, Error> {
    let mut front = Front::new(grid, tiles, arena);
    let front = front.as_mut().map_err(|error| *error)?;
    let (goal_tile, goal_bit) = (Cell::new(goal.row & !7, goal.col & !7), 1 << bit_of(goal));
    front.start_at(start);
    let mut steps = 0;
    while steps <= max_steps && !front.is_empty() {
        while let Some((first, cells)) = front.settle() {
            if first == goal_tile && cells & goal_bit != 0 {
                return Ok(steps + 1);
            }
        }
        front.next_level(moves, true);
        steps += 1;
    }
    Ok(0)
}

/// What a search leaves in the scratch.
enum Trail<'s> {
    None,
    Squares(&'s mut Squares<'s>),
    Tiles(&'s mut Tiles<'s>),
}

/// The answer of [`Grid::shortest_path`], held in the scratch. Iterate over it for its cells, from
/// the start to the goal.
pub struct Route<'s> {
    trail: Trail<'s>,
    moves: Moves,
    ends: [Cell; 2],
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
        let mut cells = heapless::Vec::new();
        let too_small = |_| Error::OutputTooSmall { needed: self.len() };
        cells.resize(self.len(), Cell::default()).map_err(too_small)?;
        // SAFETY: `init_cells` writes only initialised cells.
        self.init_cells(unsafe { crate::scratch::as_output(&mut cells) });
        Ok(cells)
    }

    /// Writes its cells, of which there must be as many as slots, and returns how many.
    #[inline(never)]
    pub(crate) fn init_cells(&self, slots: &mut [MaybeUninit<Cell>]) -> usize {
        dispatch_words!(_S => {
            let (mut retrace, mut back, mut run) = (self.retrace(), (0, 0), 0);
            for (steps, slot) in slots.iter_mut().enumerate().rev() {
                slot.write(retrace.cell);
                if run == 0 && steps != 0 {
                    let direction;
                    (direction, run) = self.trail.run_into(&mut retrace);
                    back = direction.opposite().delta();
                }
                (retrace.cell, run) = (retrace.cell.offset(back), run.wrapping_sub(1));
            }
        });
        self.len()
    }

    #[inline(always)]
    fn retrace(&self) -> Retrace {
        Retrace::new(self.moves, self.ends, self.len.saturating_sub(1))
    }
}

impl Trail<'_> {
    /// The step into a cell, and how many such steps in a row are known to lead there: one at least,
    /// even at the start.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn run_into(&self, retrace: &mut Retrace) -> (Direction, u32) {
        let run = match self {
            Self::None => None,
            Self::Squares(squares) => retrace.run(squares),
            Self::Tiles(tiles) => Some((tiles.direction(retrace.cell), 1)),
        };
        run.unwrap_or((Direction(0), 1))
    }
}

impl<'s> IntoIterator for Route<'s> {
    type Item = Cell;
    type IntoIter = RouteCells<'s>;

    /// Turns the trail round, so that it has the step that leaves each cell.
    fn into_iter(mut self) -> RouteCells<'s> {
        dispatch_words!(_S => {
            let (mut retrace, mut later) = (self.retrace(), 0);
            let (mut direction, mut run) = self.trail.run_into(&mut retrace);
            for step in (0..self.len.saturating_sub(1)).rev() {
                let (leaving, cell) = (direction, retrace.cell.offset(direction.opposite().delta()));
                (retrace.cell, run) = (cell, run - 1);
                if run == 0 {
                    (direction, run) = self.trail.run_into(&mut retrace);
                }
                match &mut self.trail {
                    Trail::None => {}
                    Trail::Squares(squares) => squares.note_step(step, leaving, &mut later),
                    Trail::Tiles(tiles) => _ = tiles.set_direction(cell, leaving),
                }
            }
        });
        RouteCells { trail: self.trail, next: self.ends[0], taken: 0, len: self.len }
    }
}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route")
            .field("ends", &self.ends)
            .field("len", &self.len)
            .finish_non_exhaustive()
    }
}

/// The cells of a [`Route`], from the start to the goal.
pub struct RouteCells<'s> {
    trail: Trail<'s>,
    next: Cell,
    taken: u32,
    len: u32,
}

impl Iterator for RouteCells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.taken == self.len {
            return None;
        }
        self.taken += 1;
        let leaving = match &mut self.trail {
            // SAFETY: turning the trail round noted every step.
            Trail::Squares(squares) if self.taken < self.len => unsafe {
                squares.noted_step(self.taken - 1)
            },
            Trail::Tiles(tiles) => tiles.direction(self.next),
            _ => Direction(0),
        };
        let after = self.next.offset(leaving.delta());
        Some(core::mem::replace(&mut self.next, after))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.len - self.taken) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for RouteCells<'_> {}
impl core::iter::FusedIterator for RouteCells<'_> {}

impl fmt::Debug for RouteCells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RouteCells").field("left", &self.len()).finish_non_exhaustive()
    }
}
