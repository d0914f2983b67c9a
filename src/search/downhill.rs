//! Following distances back toward their start.

use super::Distance;
use crate::bits::ones;
use crate::moves::Direction;
use crate::simd::{HAS_VECTORS, unrolled};
use crate::{Cell, Error, Grid, Moves};

impl Grid<'_> {
    /// The neighbour of `from` that is one step nearer to a start, given the `steps` that
    /// [`distances`](Self::distances) wrote under the same `moves`. None at a start, at a cell that
    /// was not reached, and where this grid now blocks every such step.
    ///
    /// It goes against the moves. To chase a target by one-way moves, measure from the target with
    /// them [reversed](Moves::reversed), and pass that set here.
    ///
    /// # Errors
    /// Also [`Error::BadArgument`], if `steps` is too short or leads nowhere from here.
    #[inline]
    pub fn next_step<D: Distance>(
        &self,
        moves: Moves,
        steps: &[D],
        from: Cell,
    ) -> Result<Option<Cell>, Error> {
        // SAFETY: it is asked only for indices below the length.
        let steps_at = |index: usize| unsafe { *steps.get_unchecked(index) }.into();
        self.step_downhill(moves, steps.len(), steps_at, D::MAX, from)
    }

    /// Asks `steps_at` only for indices below `len`.
    #[inline(always)]
    pub(crate) fn step_downhill(
        &self,
        moves: Moves,
        len: usize,
        steps_at: impl Fn(usize) -> u32,
        unreached: u32,
        from: Cell,
    ) -> Result<Option<Cell>, Error> {
        if self.is_empty() {
            return Ok(None);
        }
        self.check_bounds(&[from])?;
        if len < self.cell_count() {
            return Err(Error::BadArgument);
        }
        let here = steps_at(self.index_of(from));
        if here == 0 || here == unreached {
            return Ok(None);
        }
        let mut ways = moves.bits() as u8;
        if HAS_VECTORS {
            // Looking every way at once spares a branch that cannot be predicted.
            let mut downhill = 0;
            unrolled!(way in [0, 1, 2, 3] => downhill |= u8::from(steps_at(self.index_before(from, way)) == here - 1) << way);
            if moves.has_diagonals() {
                unrolled!(way in [4, 5, 6, 7] => downhill |= u8::from(steps_at(self.index_before(from, way)) == here - 1) << way);
            }
            ways &= downhill;
        }
        let mut leads_down = false;
        for way in ones(ways).map(|way| way as u8) {
            let to = from.offset(Direction(way).opposite().delta());
            if HAS_VECTORS || steps_at(self.index_before(from, way)) == here - 1 {
                leads_down = true;
                if self.is_open(to) && (way < 4 || self.corners_allow(moves.corners(), from, to)) {
                    return Ok(Some(to));
                }
            }
        }
        if leads_down { Ok(None) } else { Err(Error::BadArgument) }
    }

    /// The index of the cell whose step in the [`Direction`] `way` leads to `cell`, or else its own.
    #[inline(always)]
    fn index_before(&self, cell: Cell, way: u8) -> usize {
        let (rows, cols) = Direction(way).opposite().delta();
        let (Cell { row, col }, index) = (cell.offset((rows, cols)), self.index_of(cell));
        let is_inside = (rows == 0 || row < self.rows()) & (cols == 0 || col < self.cols());
        let before =
            index.wrapping_add_signed(rows as isize * self.cols() as isize + cols as isize);
        core::hint::select_unpredictable(is_inside, before, index)
    }
}
