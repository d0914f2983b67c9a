//! Questions that a flood answers: what can be reached, and which cells belong together.

mod any_moves;
#[cfg(vectors)]
mod bands;
mod closest;
mod flood;
mod four_ways;
mod reached;
mod regions;
#[cfg(avx)]
mod whole;

pub(crate) use flood::Flood;
pub use reached::Reached;
pub use regions::{Label, Region, Regions};

use crate::store::Arena;
use crate::{Cell, Error, Grid, Moves, Scratch, size};

impl Grid<'_> {
    /// The cells that `moves` reach from any of `starts`, the open starts included.
    ///
    /// Only the parts of the grid that the flood touches are read.
    /// Scratch: [`size::reachable_scratch`].
    #[inline(always)]
    pub fn reachable<'s>(
        &self,
        moves: Moves,
        starts: &[Cell],
        scratch: &'s mut Scratch,
    ) -> Result<Reached<'s>, Error> {
        self.flood(moves, starts, None, scratch, size::reachable_scratch)
    }

    /// Whether `moves` lead from `start` to `goal`. It stops as soon as it knows.
    ///
    /// Scratch: [`size::reachable_scratch`].
    #[inline(always)]
    pub fn is_reachable(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        scratch: &mut Scratch,
    ) -> Result<bool, Error> {
        let ends = [start, goal];
        self.check_bounds(&ends)?;
        let starts = if moves.opens_ends() || self.is_open(goal) { &ends[..1] } else { &[] };
        Ok(self.flood(moves, starts, Some(goal), scratch, size::reachable_scratch)?.contains(goal))
    }

    /// The reachable cell that is nearest to `goal` in a straight line, or the first in row-major
    /// order of a tie: where to walk when the player clicks a wall or an island. None only if `start`
    /// reaches nothing.
    ///
    /// Scratch: [`size::scratch`].
    #[inline(always)]
    pub fn closest_reachable(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        scratch: &mut Scratch,
    ) -> Result<Option<Cell>, Error> {
        self.check_bounds(&[goal])?;
        Ok(self.flood(moves, &[start], Some(goal), scratch, size::scratch)?.closest_to(goal))
    }

    /// Floods until `goal` is reached, or to the end.
    #[inline(always)]
    fn flood<'s>(
        &self,
        moves: Moves,
        starts: &[Cell],
        goal: Option<Cell>,
        scratch: &'s mut Scratch,
        needed: fn(u32, u32) -> usize,
    ) -> Result<Reached<'s>, Error> {
        if self.is_empty() {
            return Ok(Reached::nothing(self));
        }
        self.check_bounds(starts)?;
        let arena = &mut self.arena(scratch, needed)?;
        let mut flood = Flood::new(self, moves.for_reachability(), 0, arena)?;
        flood.start(starts, goal);
        while !goal.is_some_and(|goal| flood.has_reached(goal)) && flood.advance().is_some() {}
        Ok(Reached::new(self, flood))
    }

    /// The scratch of a call that needs what its own function gives, or all there is among walls.
    #[inline(always)]
    pub(crate) fn arena<'s>(
        &self,
        scratch: &'s mut Scratch,
        needed: fn(u32, u32) -> usize,
    ) -> Result<Arena<'s>, Error> {
        let (rows, cols) = (self.rows(), self.cols());
        match (self.is_empty(), self.has_walls()) {
            (true, _) => Arena::new(scratch, 0),
            (_, true) => Arena::new(scratch, size::scratch(rows, cols)),
            _ => Arena::new(scratch, needed(rows, cols)),
        }
    }
}
