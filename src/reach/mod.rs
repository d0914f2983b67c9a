//! Questions that a flood answers: what can be reached, and which cells belong together.

mod blocks;
mod flood;
mod reached;
mod regions;
mod sweep;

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
        let mut reached = Reached::none(self);
        self.flood(moves, starts, None, scratch, &mut reached)?;
        Ok(reached)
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
        self.check_bounds(&[start, goal])?;
        let starts: &[Cell] = if self.is_open(goal) { &[start] } else { &[] };
        let mut reached = Reached::none(self);
        self.flood(moves, starts, Some(goal), scratch, &mut reached)?;
        Ok(reached.contains(goal))
    }

    /// Fills the answer in place, since moving it costs stack.
    #[cfg_attr(not(vectors), inline(always))]
    pub(crate) fn flood<'s>(
        &self,
        moves: Moves,
        starts: &[Cell],
        goal: Option<Cell>,
        scratch: &'s mut Scratch,
        Reached { blocks, .. }: &mut Reached<'s>,
    ) -> Result<(), Error> {
        self.prepare_flood(starts, scratch, blocks)?;
        let mut flood = Flood::new(self, blocks, moves.for_reachability());
        for &start in starts {
            flood.start_at(start);
        }
        while !goal.is_some_and(|goal| flood.blocks.is_reached(goal)) && flood.advance().is_some() {
        }
        Ok(())
    }

    /// Checks the arguments and carves the blocks, of which an empty grid has none.
    #[cfg_attr(not(vectors), inline(never))]
    fn prepare_flood<'s>(
        &self,
        starts: &[Cell],
        scratch: &'s mut Scratch,
        blocks: &mut Blocks<'s>,
    ) -> Result<(), Error> {
        if self.is_empty() {
            return Ok(());
        }
        self.check_bounds(starts)?;
        blocks.carve(
            self,
            &mut Arena::new(scratch, size::reachable_scratch(self.rows(), self.cols()))?,
        )
    }
}
