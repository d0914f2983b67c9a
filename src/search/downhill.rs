//! Following distances back toward their start.

use super::Distance;
use crate::bits::ones;
use crate::moves::Direction;
use crate::{Cell, Error, Grid, Moves};

impl Grid<'_> {
    /// A neighbour of `from` that is one step nearer to a start, given the `steps` that
    /// [`distances`](Self::distances) wrote under the same `moves`. None at a start, and at a cell
    /// that was not reached.
    ///
    /// This grid may block more cells than the one that was measured, `from` among them: other units,
    /// say. The step is one that can be taken now, and there is none if they block them all.
    ///
    /// It goes against the moves. To chase a target by one-way moves or over one-way tiles, measure
    /// from the target with them [reversed](Moves::reversed), and pass that set here. Under
    /// [`Moves::ENDS_OPEN`] a start can be stepped to although it is blocked.
    ///
    /// # Errors
    /// Also [`Error::BadArgument`], if `steps` is too short, or gives a reached cell no nearer neighbour.
    #[inline]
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
        // Cells outside the grid count as `from`, which spares a branch that cannot be predicted.
        let steps_at = |cell: Cell| -> u32 {
            let cell = core::hint::select_unpredictable(self.contains(cell), cell, from);
            (*known!(steps.get(self.index_of(cell)))).into()
        };
        let here = steps_at(from);
        if here == 0 || here == D::MAX {
            return Ok(None);
        }
        let before = |way: u8| from.offset(Direction(way).opposite().delta());
        let mut downhill = 0;
        unrolled!(way in [0, 1, 2, 3] => downhill |= u8::from(steps_at(before(way)) == here - 1) << way);
        if moves.has_diagonals() {
            unrolled!(way in [4, 5, 6, 7] => downhill |= u8::from(steps_at(before(way)) == here - 1) << way);
        }
        if downhill & moves.ways() == 0 {
            return Err(Error::BadArgument);
        }
        let is_open = |cell| self.is_open(cell) || moves.opens_ends() && steps_at(cell) == 0;
        for way in ones((downhill & moves.ways()).into()).map(|way| way as u8) {
            let (direction, to) = (Direction(way), before(way));
            if is_open(to)
                && self.can_step(moves, to, direction, |cell| cell == from || is_open(cell))
            {
                return Ok(Some(to));
            }
        }
        Ok(None)
    }
}
