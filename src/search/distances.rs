//! The number of steps to every cell.

use super::{Job, choose, plain};
use crate::grid::{Ends, Terrain};
use crate::store::{Arena, Board, Output};
use crate::{Cell, Error, Grid, Moves, Scratch, size};

/// A type that distances can have: `u32`, `u16` or `u8`. Its maximum stands for unreached.
pub trait Distance: crate::sealed::Unsigned {}
impl Distance for u32 {}
impl Distance for u16 {}
impl Distance for u8 {}

/// What every way of measuring is asked. It concerns only the part of a grid that is in reach.
pub(super) struct Survey<'a, D> {
    pub part: &'a Grid<'a>,
    /// Where that begins in the whole grid, by which `starts` are given.
    pub origin: Cell,
    pub moves: Moves,
    pub starts: &'a [Cell],
    pub max_steps: u32,
    /// The output from the part's first cell on, all unreached, in rows of `stride`.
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

    #[inline]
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
        let (part, origin) = self.around(starts, max_steps);
        let steps = steps.get_mut(self.index_of(origin)..).ok_or(Error::OutOfBounds)?;
        let survey = &mut Survey {
            part: &part,
            origin,
            moves,
            starts,
            max_steps,
            steps,
            stride: self.cols() as usize,
        };
        let is_done = match choose(Job::Distances, self, moves) {
            #[cfg(vectors)]
            Some(super::Accelerator::Relax) => super::relax::try_measure(survey, arena.reborrow()),
            _ => false,
        };
        if is_done { Ok(()) } else { survey.measure(arena) }
    }
}

impl<D: Distance> Survey<'_, D> {
    #[inline(never)]
    fn measure(&mut self, arena: &mut Arena) -> Result<(), Error> {
        let terrain = Terrain { grid: self.part, ends: Ends::AsTheyAre };
        let board = &mut Board::new(&terrain, self.moves, false, arena)?;
        for start in self.starts {
            board.start_at(start.minus(self.origin), self.moves.opens_ends());
        }
        while let Some(steps) = board.next_batch() {
            if steps == D::MAX {
                return Err(Error::Overflow);
            }
            for Cell { row, col } in board.cells() {
                *known!(self.steps.get_mut(row as usize * self.stride + col as usize), else break) =
                    D::truncate(steps);
            }
            if steps < self.max_steps {
                plain::step(board, self.moves);
            }
        }
        Ok(())
    }
}
