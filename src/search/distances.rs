//! The number of steps to every cell.

use super::front::Front;
use super::steps::{Distance, Request};
use super::tiles::Tiles;
use crate::scratch::Arena;
use crate::simd::dispatch_words;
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
        // Firmware has no flash for a second way to measure.
        #[cfg(vectors)]
        if !self.moves.has_diagonals()
            && (super::relax::try_spread(self, &mut arena.reborrow(), steps)?
                || super::corridors::try_spread(self, &mut arena.reborrow(), steps)?)
        {
            return Ok(());
        }
        dispatch_words!(_S => self.spread_by_tiles(arena, steps))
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
