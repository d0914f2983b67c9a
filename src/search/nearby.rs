//! Questions about the cells round a start, whose time follows the answer and not the grid.

use super::{Job, choose, squares};
use super::{Then, plain};
use crate::grid::{Targets, Terrain};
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
    #[inline(always)]
    pub fn nearest(
        &self,
        moves: Moves,
        start: Cell,
        targets: &Grid,
        max_steps: u32,
        scratch: &mut Scratch,
    ) -> Result<Option<(Cell, u32)>, Error> {
        if (self.rows(), self.cols()) != (targets.rows(), targets.cols()) {
            return Err(Error::BadArgument);
        }
        if self.is_empty() {
            return Ok(None);
        }
        self.check_bounds(&[start])?;
        // It lies in the scratch, as firmware has no stack to spare.
        let arena = &mut self.arena(scratch, size::scratch)?;
        let terrain = arena.keep(Terrain::whole(self, moves))?;
        terrain.crop(&[start], max_steps);
        if moves.opens_ends() {
            terrain.targets = Some(arena.keep(Targets::new(targets))?);
        }
        if choose(Job::Nearest, terrain).is_some()
            && let Ok(nearest) = squares::spread::nearest(terrain, start, targets, max_steps, arena)
        {
            return Ok(nearest);
        }
        nearest_by_plain_engine(terrain, start, targets, max_steps, arena)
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
        visit: impl FnMut(Cell, u32),
    ) -> Result<(), Error> {
        if self.is_empty() {
            return Ok(());
        }
        self.check_bounds(starts)?;
        let mut terrain = Terrain::whole(self, moves);
        terrain.crop(starts, max_steps);
        let arena = &mut self.arena(scratch, size::scratch)?;
        match choose(Job::Range, &mut terrain) {
            Some(_) => {
                squares::spread::each_cell(&terrain, (starts, max_steps), false, arena, visit)
                    .map(drop)
            }
            None => list_by_plain_engine(&terrain, starts, max_steps, arena, visit),
        }
    }

    /// As [`Self::cells_within`], into outputs that stay as they were unless the cells all fit.
    #[cfg(feature = "ffi")]
    #[inline(always)]
    pub(crate) fn output_cells_within(
        &self,
        moves: Moves,
        starts: &[Cell],
        max_steps: u32,
        scratch: &mut Scratch,
        (mut cells, mut steps): (Output<Cell>, Output<u32>),
    ) -> Result<usize, Error> {
        // They are counted first, unless they would fit even on open ground.
        let (capacity, reach) = (cells.len(), max_steps as usize);
        let round_each = reach
            .saturating_mul(reach.saturating_add(1))
            .saturating_mul(if moves.has_diagonals() { 4 } else { 2 });
        let mut is_sure_to_fit = capacity
            >= round_each.saturating_add(1).saturating_mul(starts.len()).min(self.cell_count());
        loop {
            let (cells, steps) = (cells.only_if(is_sure_to_fit), steps.only_if(is_sure_to_fit));
            let count = self.list_within(moves, starts, max_steps, scratch, cells, steps)?;
            match (is_sure_to_fit, count <= capacity) {
                (true, _) => return Ok(count),
                (false, true) => is_sure_to_fit = true,
                (false, false) => return Err(Error::OutputTooSmall { needed: count }),
            }
        }
    }

    /// Writes as many as there is room for, and counts them all. Out of line, the count stays in a register;
    /// firmware has no stack for that.
    #[cfg(feature = "ffi")]
    #[cfg_attr(small, inline(always))]
    #[cfg_attr(not(small), inline(never))]
    fn list_within(
        &self,
        moves: Moves,
        starts: &[Cell],
        max_steps: u32,
        scratch: &mut Scratch,
        mut cells: Output<Cell>,
        mut steps: Output<u32>,
    ) -> Result<usize, Error> {
        let mut count = 0;
        let next = &mut count;
        self.cells_within(moves, starts, max_steps, scratch, move |cell, level| {
            let at = core::mem::replace(next, *next + 1);
            cells.set(at, cell);
            steps.set(at, level);
        })?;
        Ok(count)
    }
}

#[inline(never)]
fn list_by_plain_engine(
    terrain: &Terrain,
    starts: &[Cell],
    max_steps: u32,
    arena: &mut Arena,
    mut visit: impl FnMut(Cell, u32),
) -> Result<(), Error> {
    let board = Board::new(terrain, true, arena)?;
    starts.iter().for_each(|&start| board.start_at(terrain, start));
    let (geometry, origin) = (board.marks.geometry, terrain.origin);
    plain::search::<false, { plain::FOUR_WAYS_AMONG_WALLS }>(
        board,
        terrain,
        max_steps,
        #[inline(always)]
        move |place, steps| {
            visit(geometry.cell_of(place).plus(origin), steps);
            Then::StepOn
        },
    );
    Ok(())
}

#[inline(always)]
fn nearest_by_plain_engine(
    terrain: &Terrain,
    start: Cell,
    targets: &Grid,
    max_steps: u32,
    arena: &mut Arena,
) -> Result<Option<(Cell, u32)>, Error> {
    let board = Board::new(terrain, false, arena)?;
    board.start_at(terrain, start);
    let (geometry, origin, mut nearest) = (board.marks.geometry, terrain.origin, (u32::MAX, start));
    let best = &mut nearest;
    plain::search::<false, { plain::USUAL_RULES }>(
        board,
        terrain,
        max_steps,
        #[inline(always)]
        move |place, steps| {
            let cell = geometry.cell_of(place).plus(origin);
            if steps > best.0 {
                return Then::Stop;
            }
            if targets.is_open(cell) {
                *best = (steps, cell).min(*best);
            }
            Then::StepOn
        },
    );
    Ok((nearest.0 != u32::MAX).then_some((nearest.1, nearest.0)))
}
