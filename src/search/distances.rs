//! The number of steps to every cell.

use super::{Accelerator, Job, choose, gates, squares};
use super::{Then, plain};
use crate::grid::Terrain;
use crate::store::{Arena, Board, Output};
use crate::{Cell, Error, Grid, Moves, SMALL, Scratch, size};

/// A type that distances can have: `u32`, `u16` or `u8`. Its maximum stands for unreached.
pub trait Distance: crate::sealed::Unsigned {}
impl Distance for u32 {}
impl Distance for u16 {}
impl Distance for u8 {}

/// What every way of measuring is asked.
pub(super) struct Survey<'a, D> {
    pub terrain: Terrain<'a>,
    /// Cells of the whole grid.
    pub starts: &'a [Cell],
    pub max_steps: u32,
    /// The output from the terrain's first cell on, all unreached, in rows of `stride`.
    pub steps: &'a mut [D],
    pub stride: usize,
}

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
        self.output_distances(moves, starts, max_steps, scratch, Output::new(steps))
    }

    #[inline(always)]
    pub(crate) fn output_distances<D: Distance>(
        &self,
        moves: Moves,
        starts: &[Cell],
        max_steps: u32,
        scratch: &mut Scratch,
        steps: Output<D>,
    ) -> Result<(), Error> {
        if self.is_empty() {
            return Ok(());
        }
        self.check_bounds(starts)?;
        let arena = &mut self.arena(scratch, size::search_scratch)?;
        let steps = steps.exactly(self.cell_count())?.fill_bytes(u8::MAX);
        let max_steps = max_steps.min(D::MAX);
        let (terrain, stride) = (Terrain::whole(self, moves), self.cols() as usize);
        let survey = &mut Survey { terrain, starts, max_steps, steps, stride };
        survey.terrain.crop(starts, max_steps);
        let _before = survey.steps.split_off_mut(..self.index_of(survey.terrain.origin));
        // What gates and squares have written when they decline is right, and is written again.
        let is_at_limit = match choose(Job::Distances, &mut survey.terrain) {
            #[cfg(vectors)]
            Some(Accelerator::Relax) => {
                super::relax::try_measure(survey, arena.reborrow()).then_some(false)
            }
            Some(Accelerator::Gates) if !SMALL && survey.is_done_nearby(arena.reborrow()) => {
                Some(false)
            }
            Some(Accelerator::Gates) => gates::measure(survey, arena.reborrow()),
            Some(Accelerator::Squares) => survey.by_squares(arena.reborrow()),
            _ => None,
        };
        let is_at_limit = match is_at_limit {
            Some(is_at_limit) => is_at_limit,
            None => survey.by_plain_engine(arena)?,
        };
        if is_at_limit && max_steps == D::MAX { Err(Error::Overflow) } else { Ok(()) }
    }
}

impl<D: Distance> Survey<'_, D> {
    /// Tells whether any cell is all of `max_steps` away, unless it declines.
    #[inline(never)]
    fn by_squares(&mut self, mut arena: Arena) -> Option<bool> {
        let (stride, origin, out) = (self.stride, self.terrain.origin, &mut *self.steps);
        let write = move |cell: Cell, steps| {
            let Cell { row, col } = cell.minus(origin);
            *known!(out.get_mut(row as usize * stride + col as usize)) = D::truncate(steps);
        };
        squares::spread::each_cell(
            &self.terrain,
            (self.starts, self.max_steps),
            true,
            &mut arena,
            write,
        )
        .ok()
    }

    /// The same, under any rule.
    #[inline(always)]
    fn by_plain_engine(&mut self, arena: &mut Arena) -> Result<bool, Error> {
        let board = Board::new(&self.terrain, false, arena)?;
        self.starts.iter().for_each(|&start| board.start_at(&self.terrain, start));
        let (index_of, out) = (board.marks.geometry.indexer(self.stride), &mut *self.steps);
        Ok(plain::search::<false, { plain::NO_WALLS }>(
            board,
            &self.terrain,
            self.max_steps,
            #[inline(always)]
            move |place, steps| {
                known!(out.get_mut(index_of(place)).map(|slot| *slot = D::truncate(steps)), else ());
                Then::StepOn
            },
        ))
    }

    /// Has the plain engine go a short way, and tells whether that was all. Gates read the whole terrain, which
    /// starts that are shut in a small room would not repay.
    #[inline(always)]
    fn is_done_nearby(&mut self, mut arena: Arena) -> bool {
        let max_steps = self.max_steps;
        self.max_steps = max_steps.min((self.terrain.rows + self.terrain.cols) / 64);
        let is_done = self.max_steps > 0 && self.by_plain_engine(&mut arena) == Ok(false);
        self.max_steps = max_steps;
        is_done
    }
}
