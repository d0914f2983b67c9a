//! The number of steps to every cell.

use super::front::Front;
#[cfg(vectors)]
use super::relax;
use super::tiles::Tiles;
use crate::scratch::{self, Arena};
use crate::simd::{HAS_VECTORS, dispatch_words};
use crate::{Cell, Error, Grid, Moves, Scratch, size};
use core::mem::MaybeUninit;

/// A type that distances can have: `u32`, `u16` or `u8`. Its maximum stands for unreached.
pub trait Distance: crate::sealed::Unsigned {}
impl Distance for u32 {}
impl Distance for u16 {}
impl Distance for u8 {}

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
        // SAFETY: `init_distances` writes only initialised values.
        self.init_distances(moves, starts, max_steps, scratch, unsafe { scratch::as_output(steps) })
    }

    pub(crate) fn init_distances<D: Distance>(
        &self,
        moves: Moves,
        starts: &[Cell],
        max_steps: u32,
        scratch: &mut Scratch,
        steps: &mut [MaybeUninit<D>],
    ) -> Result<(), Error> {
        if self.is_empty() {
            return Ok(());
        }
        self.check_bounds(starts)?;
        let mut arena = Arena::new(scratch, size::search_scratch(self.rows(), self.cols()))?;
        let steps =
            scratch::fill(scratch::room_for(steps, self.cell_count())?, D::truncate(D::MAX));
        #[cfg(vectors)]
        if relax::suits(self, moves)
            && let Some(result) = crate::simd::dispatch_bytes!(V => {
                relax::spread::<V, D>(self, moves, starts, max_steps, &mut arena, steps)
            })
        {
            return result;
        }
        let mut tiles = Tiles::new(self, false, &mut arena)?;
        let mut front = Front::new(self, &mut tiles, &mut arena)?;
        for &start in starts {
            front.start_at(start);
        }
        if HAS_VECTORS && moves == Moves::FOUR {
            dispatch_words!(_S => self.spread(&mut front, Moves::FOUR, max_steps, steps))
        } else {
            dispatch_words!(_S => self.spread(&mut front, moves, max_steps, steps))
        }
    }

    #[inline(always)]
    fn spread<D: Distance>(
        &self,
        front: &mut Front,
        moves: Moves,
        max_steps: u32,
        steps: &mut [D],
    ) -> Result<(), Error> {
        let mut level = 0;
        while !front.is_empty() {
            if level == D::MAX {
                return Err(Error::Overflow);
            }
            while let Some((first, mut cells)) = front.settle(moves, None) {
                let first = self.index_of(first);
                while cells != 0 {
                    let bit = cells.trailing_zeros() as usize;
                    if let Some(slot) =
                        steps.get_mut(first + bit / 8 * self.cols() as usize + bit % 8)
                    {
                        *slot = D::truncate(level);
                    }
                    cells &= cells - 1;
                }
            }
            if level == max_steps {
                break;
            }
            front.next_level(moves, false);
            level += 1;
        }
        Ok(())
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
        if self.is_empty() {
            return Ok(None);
        }
        self.check_bounds(&[from])?;
        let steps = steps.get(..self.cell_count()).ok_or(Error::BadArgument)?;
        let steps_to =
            |cell: Cell| steps.get(self.index_of(cell)).map_or(D::MAX, |&steps| steps.into());
        let here = steps_to(from);
        if here == 0 || here == D::MAX {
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
