//! Questions that a flood answers: what can be reached, and which cells belong together.

mod blocks;
mod flood;
mod reached;
mod regions;
mod sweep;
#[cfg(avx)]
mod whole;

pub use reached::Reached;
pub use regions::{Label, Region, Regions};

use crate::scratch::Arena;
use crate::{Cell, Error, Grid, Moves, Scratch, size};
use blocks::Blocks;
use flood::Flood;

impl Grid<'_> {
    /// The cells that `moves` reach from any of `starts`, the open starts included.
    ///
    /// Only the parts of the grid that the flood touches are read.
    /// Scratch: [`size::reachable_scratch`].
    #[inline]
    pub fn reachable<'s>(
        &self,
        moves: Moves,
        starts: &[Cell],
        scratch: &'s mut Scratch,
    ) -> Result<Reached<'s>, Error> {
        let blocks = self.flood(moves, starts, None, scratch)?;
        Ok(Reached { blocks, rows: self.rows(), cols: self.cols() })
    }

    /// Whether `moves` lead from `start` to `goal`. It stops as soon as it knows.
    ///
    /// Scratch: [`size::reachable_scratch`].
    pub fn is_reachable(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        scratch: &mut Scratch,
    ) -> Result<bool, Error> {
        let ends = [start, goal];
        self.check_bounds(&ends)?;
        let starts = if self.is_open(goal) { &ends[..1] } else { &[] };
        Ok(self.flood(moves, starts, Some(&ends[1]), scratch)?.is_reached(goal))
    }

    fn flood<'s>(
        &self,
        moves: Moves,
        starts: &[Cell],
        goal: Option<&Cell>,
        scratch: &'s mut Scratch,
    ) -> Result<&'s Blocks<'s>, Error> {
        if self.is_empty() {
            return Ok(Blocks::NONE);
        }
        self.check_bounds(starts)?;
        let mut arena = Arena::new(scratch, size::reachable_scratch(self.rows(), self.cols()))?;
        let blocks = Blocks::new(self, &mut arena).ok_or(Error::ScratchTooSmall)?;
        let mut flood = Flood::new(self, blocks, moves.for_reachability());
        for &start in starts {
            flood.start_at(start);
        }
        while !goal.is_some_and(|&goal| flood.blocks.is_reached(goal)) && flood.advance().is_some()
        {
        }
        Ok(blocks)
    }
}
