//! Questions about the cells round a start, whose time follows the answer and not the grid.

use super::plain;
use crate::grid::{Ends, Terrain};
#[cfg(feature = "ffi")]
use crate::store::Output;
use crate::store::{Arena, Board};
use crate::{Cell, Error, Grid, Moves, Scratch, size};

impl Grid<'_> {
    /// The target that is fewest steps from `start`, with those steps, if there is one within
    /// `max_steps`. It may be the start, and of a tie it is the first in row-major order.
    ///
    /// The targets are the open cells of a second grid of the same size, often the same memory under
    /// another rule. Its walls play no part.
    ///
    /// ```
    /// # use gridpath::{Cell, Grid, Moves, Open, size};
    /// let level = [*b"$#..", *b"...$"];
    /// let floor = Grid::from_rows(&level)?.open_when(Open::NotEqual(b'#'.into()))?;
    /// let coins = floor.open_when(Open::Equal(b'$'.into()))?;
    /// let scratch = &mut Box::new_uninit_slice(size::scratch(2, 4));
    /// let coin = floor.nearest(Moves::FOUR, Cell::new(0, 2), &coins, u32::MAX, scratch)?;
    /// assert_eq!(coin, Some((Cell::new(1, 3), 2)));
    /// # Ok::<(), gridpath::Error>(())
    /// ```
    ///
    /// Scratch: [`size::scratch`].
    ///
    /// # Errors
    /// Also [`Error::BadArgument`] for targets of another size.
    pub fn nearest(
        &self,
        moves: Moves,
        start: Cell,
        targets: &Grid,
        mut max_steps: u32,
        scratch: &mut Scratch,
    ) -> Result<Option<(Cell, u32)>, Error> {
        if (self.rows(), self.cols()) != (targets.rows(), targets.cols()) {
            return Err(Error::BadArgument);
        }
        if self.is_empty() {
            return Ok(None);
        }
        self.check_bounds(&[start])?;
        let ((part, origin), (targets, _)) =
            (self.around(&[start], max_steps), targets.around(&[start], max_steps));
        let terrain = Terrain {
            grid: &part,
            ends: if moves.opens_ends() { Ends::Targets(&targets) } else { Ends::AsTheyAre },
        };
        let board =
            &mut Board::new(&terrain, moves, false, &mut self.arena(scratch, size::scratch)?)?;
        board.start_at(start.minus(origin), moves.opens_ends());
        let mut nearest: Option<Cell> = None;
        while let Some(steps) = board.next_batch().filter(|&steps| steps <= max_steps) {
            for cell in board.cells().filter(|&cell| targets.is_open(cell)) {
                (nearest, max_steps) =
                    (Some(nearest.map_or(cell, |nearest| nearest.min(cell))), steps);
            }
            if steps < max_steps {
                plain::step(board, moves);
            }
        }
        Ok(nearest.map(|cell| (cell.plus(origin), max_steps)))
    }

    /// Hands `visit` each cell within `max_steps` of any of `starts`, with its steps: a unit's movement
    /// range. Nearer cells come first, in an order that is the same on every platform.
    ///
    /// ```
    /// # use gridpath::{Cell, Grid, Moves, size};
    /// let grid = Grid::from_rows(&[[true; 9]; 9])?;
    /// let (mut range, scratch) = (Vec::new(), &mut Box::new_uninit_slice(size::scratch(9, 9)));
    /// grid.cells_within(Moves::FOUR, &[Cell::new(4, 4)], 2, scratch, |cell, steps| range.push((cell, steps)))?;
    /// assert_eq!(range.len(), 13);
    /// # Ok::<(), gridpath::Error>(())
    /// ```
    ///
    /// Scratch: [`size::scratch`].
    #[inline]
    pub fn cells_within(
        &self,
        moves: Moves,
        starts: &[Cell],
        max_steps: u32,
        scratch: &mut Scratch,
        mut visit: impl FnMut(Cell, u32),
    ) -> Result<(), Error> {
        self.check_bounds(starts)?;
        self.batches_within(
            moves,
            starts,
            max_steps,
            self.arena(scratch, size::scratch)?,
            |board, origin, steps| {
                board.cells().for_each(|cell| visit(cell.plus(origin), steps));
            },
        )
    }

    /// As [`Self::cells_within`], into outputs that stay as they were unless the cells all fit.
    #[cfg(feature = "ffi")]
    pub(crate) fn output_cells_within(
        &self,
        moves: Moves,
        starts: &[Cell],
        max_steps: u32,
        scratch: &mut Scratch,
        (mut cells, mut steps): (Output<Cell>, Output<u32>),
    ) -> Result<usize, Error> {
        self.check_bounds(starts)?;
        let (mut arena, capacity) = (self.arena(scratch, size::scratch)?, cells.len());
        // They are counted first, unless they would fit even on open ground.
        let reach = max_steps as usize;
        let round_each = reach
            .saturating_mul(reach.saturating_add(1))
            .saturating_mul(if moves.has_diagonals() { 4 } else { 2 });
        let mut is_sure_to_fit = capacity
            >= round_each.saturating_add(1).saturating_mul(starts.len()).min(self.cell_count());
        loop {
            let mut count = 0;
            self.batches_within(
                moves,
                starts,
                max_steps,
                arena.reborrow(),
                |board, origin, level| {
                    let len = board.cells().len();
                    count += len;
                    if is_sure_to_fit {
                        cells.extend(board.cells().map(|cell| cell.plus(origin)));
                        steps.extend(core::iter::repeat_n(level, len));
                    }
                },
            )?;
            match (is_sure_to_fit, count <= capacity) {
                (true, _) => return Ok(count),
                (false, true) => is_sure_to_fit = true,
                (false, false) => return Err(Error::OutputTooSmall { needed: count }),
            }
        }
    }

    /// Hands over each batch of a search, with where its cells are counted from, and their steps.
    #[inline(always)]
    fn batches_within(
        &self,
        moves: Moves,
        starts: &[Cell],
        max_steps: u32,
        mut arena: Arena,
        mut visit: impl FnMut(&Board, Cell, u32),
    ) -> Result<(), Error> {
        if self.is_empty() {
            return Ok(());
        }
        let (part, origin) = self.around(starts, max_steps);
        let terrain = Terrain { grid: &part, ends: Ends::AsTheyAre };
        let board = &mut Board::new(&terrain, moves, true, &mut arena)?;
        for start in starts {
            board.start_at(start.minus(origin), moves.opens_ends());
        }
        while let Some(steps) = board.next_batch() {
            visit(board, origin, steps);
            if steps < max_steps {
                plain::step(board, moves);
            }
        }
        Ok(())
    }
}
