//! The number of steps to every cell.

use super::corridors;
use super::front::Front;
use super::steps::{Distance, Request};
use super::tiles::Tiles;
use crate::scratch::Arena;
use crate::simd::{HAS_VECTORS, dispatch_words};
use crate::widths::{Blank, Steps};
use crate::{Cell, Error, Grid, Moves, Scratch, size};

impl Grid<'_> {
    /// Writes each cell's number of steps from the nearest of `starts`, in row-major order. Cells
    /// that are blocked, cut off or more than `max_steps` away get `D::MAX`. Every move is one
    /// step, and `u32::MAX` sets no limit.
    ///
    /// Scratch: [`size::search_scratch`].
    ///
    /// # Errors
    /// Also [`Error::OutputTooSmall`] without a value for every cell, and [`Error::Overflow`] for a
    /// distance of `D::MAX` or more within the limit. That one shows midway, and leaves `steps`
    /// partly written.
    pub fn distances<D: Distance>(
        &self,
        moves: Moves,
        starts: &[Cell],
        max_steps: u32,
        scratch: &mut Scratch,
        steps: &mut [D],
    ) -> Result<(), Error> {
        self.init_distances(moves, starts, max_steps, scratch, Blank::new(steps))
    }

    #[inline(always)]
    pub(crate) fn init_distances(
        &self,
        moves: Moves,
        starts: &[Cell],
        max_steps: u32,
        scratch: &mut Scratch,
        steps: Blank,
    ) -> Result<(), Error> {
        let request = Request { grid: self, moves, starts, max_steps };
        let Some(mut arena) = request.check(scratch)? else { return Ok(()) };
        request.measure(&mut arena, &mut steps.fill(self.cell_count(), u8::MAX)?)
    }

    /// The neighbour of `from` that is one step nearer to a start, given the `steps` that
    /// [`distances`](Self::distances) wrote under the same `moves`. None at a start, and at a cell
    /// that was not reached.
    ///
    /// It goes against the moves. To chase a target by one-way moves, measure from the target with
    /// them [reversed](Moves::reversed), and pass that set here.
    ///
    /// # Errors
    /// Also [`Error::BadArgument`], if `steps` is too short or leads nowhere from here.
    pub fn next_step<D: Distance>(
        &self,
        moves: Moves,
        steps: &[D],
        from: Cell,
    ) -> Result<Option<Cell>, Error> {
        let read = |index: usize| steps.get(index).map(|&steps| steps.into());
        self.step_downhill(moves, &read, D::MAX, from)
    }

    /// One copy serves every width of distance.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub(crate) fn step_downhill(
        &self,
        moves: Moves,
        steps: &dyn Fn(usize) -> Option<u32>,
        unreached: u32,
        from: Cell,
    ) -> Result<Option<Cell>, Error> {
        if self.is_empty() {
            return Ok(None);
        }
        self.check_bounds(&[from])?;
        steps(self.cell_count() - 1).ok_or(Error::BadArgument)?;
        let steps_to = |cell: Cell| steps(self.index_of(cell)).unwrap_or(unreached);
        let here = steps_to(from);
        if here == 0 || here == unreached {
            return Ok(None);
        }
        for direction in moves.directions() {
            let delta = direction.opposite().delta();
            let to = from.offset(delta);
            if self.contains(to)
                && steps_to(to) == here - 1
                && (delta.0 == 0 || delta.1 == 0 || self.corners_allow(moves.corners(), from, to))
            {
                return Ok(Some(to));
            }
        }
        Err(Error::BadArgument)
    }
}

impl Request<'_> {
    /// The scratch to use, unless the grid is empty.
    fn check<'s>(&self, scratch: &'s mut Scratch) -> Result<Option<Arena<'s>>, Error> {
        if self.grid.is_empty() {
            return Ok(None);
        }
        self.grid.check_bounds(self.starts)?;
        let needed = size::search_scratch(self.grid.rows(), self.grid.cols());
        Arena::new(scratch, needed).map(Some)
    }

    /// Takes the quickest way that suits. `steps` must be all unreached.
    #[cfg_attr(not(vectors), inline(always))]
    fn measure(&self, arena: &mut Arena, steps: &mut Steps) -> Result<(), Error> {
        #[cfg(vectors)]
        if super::relax::try_spread(self, &mut arena.reborrow(), steps)? {
            return Ok(());
        }
        if !corridors::suits(self.grid, self.moves) {
            dispatch_words!(_S => self.spread_by_tiles(arena, steps))
        } else if HAS_VECTORS && self.moves == Moves::FOUR {
            dispatch_words!(_S => corridors::spread(self, Moves::FOUR, arena, steps))
        } else {
            dispatch_words!(_S => corridors::spread(self, self.moves, arena, steps))
        }
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn spread_by_tiles(&self, arena: &mut Arena, steps: &mut Steps) -> Result<(), Error> {
        let tiles = Tiles::new(self.grid, false, arena)?;
        let mut front = Front::new(self.grid, tiles, arena);
        let front = front.as_mut().map_err(|error| *error)?;
        for &start in self.starts {
            front.start_at(start);
        }
        let mut level = 0;
        while !front.is_empty() {
            if level == steps.unreached() {
                return Err(Error::Overflow);
            }
            while let Some((first, mut cells)) = front.settle() {
                let first = self.grid.index_of(first);
                while cells != 0 {
                    let bit = cells.trailing_zeros() as usize;
                    steps.set(first + bit / 8 * self.grid.cols() as usize + bit % 8, level);
                    cells &= cells - 1;
                }
            }
            if level == self.max_steps {
                break;
            }
            front.next_level(self.moves, false);
            level += 1;
        }
        Ok(())
    }
}
