//! A route, as what its search left in the scratch.

use super::{beeline, detours, jumps};
use crate::cell::Delta;
use crate::moves::Direction;
use crate::store::{Held, Marks};
use crate::{Cell, Error};
use core::fmt;

/// What tells the steps that lead on from a cell of a route.
#[derive(Clone, Copy)]
pub(super) enum Trail<'s> {
    /// To this cell.
    Beeline(Cell),
    Marks(&'s Marks<'s>),
    Detours(detours::Retrace<'s>),
    Jumps(jumps::Retrace<'s>),
}

/// A trail, with a cell on it as its search knew that cell, and the steps from there to its end.
#[derive(Clone, Copy)]
pub(super) struct Found<'s> {
    pub trail: Trail<'s>,
    pub at: Cell,
    pub steps: u32,
}

impl Held for Found<'_> {
    type In<'s> = Found<'s>;
}

impl Found<'_> {
    /// Moves on over some steps that go the same way, and tells which way and how many.
    #[inline]
    fn next_run(&mut self) -> (Delta, u32) {
        let (direction, steps): (Direction, u32) = match &mut self.trail {
            Trail::Beeline(goal) => beeline::first_run(self.at, *goal),
            Trail::Marks(marks) => (known!(marks.direction(self.at)).opposite(), 1),
            Trail::Detours(retrace) => retrace.run_from(self.at),
            Trail::Jumps(retrace) => retrace.run_from(self.at),
        };
        debug_assert!((1..=self.steps).contains(&steps));
        let (rows, cols) = direction.delta();
        (self.at, self.steps) =
            (self.at.offset((rows * steps as i32, cols * steps as i32)), self.steps - steps);
        ((rows, cols), steps)
    }
}

/// The answer of [`Grid::shortest_path`](crate::Grid::shortest_path), held in the scratch. Iterate
/// over it, or a reference to it, for its cells from the start to the goal.
#[derive(Clone)]
pub struct Route<'s>(RouteCells<'s>);

impl<'s> Route<'s> {
    pub(super) const NONE: Self = {
        let origin = Cell::new(0, 0);
        Self(RouteCells {
            left: 0,
            ..Self::new(origin, Found { trail: Trail::Beeline(origin), at: origin, steps: 0 }).0
        })
    };

    #[inline]
    pub(super) const fn new(start: Cell, rest: Found<'s>) -> Self {
        Self(RouteCells { left: rest.steps + 1, rest, latest: start, delta: (0, 0), run: 1 })
    }

    /// How many cells it has, both ends included.
    pub const fn len(&self) -> usize {
        self.0.left as usize
    }

    /// Whether there is no route.
    pub const fn is_empty(&self) -> bool {
        self.0.left == 0
    }

    /// Its cells, from the start to the goal.
    pub fn iter(&self) -> RouteCells<'s> {
        self.0.clone()
    }

    /// Its cells, as a list of up to `N`.
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`] if there are more.
    pub fn to_vec<const N: usize>(&self) -> Result<heapless::Vec<Cell, N>, Error> {
        let mut cells = heapless::Vec::new();
        for cell in self {
            cells.push(cell).map_err(|_| Error::OutputTooSmall { needed: self.len() })?;
        }
        Ok(cells)
    }
}

impl<'s> IntoIterator for Route<'s> {
    type Item = Cell;
    type IntoIter = RouteCells<'s>;

    fn into_iter(self) -> RouteCells<'s> {
        self.0
    }
}

impl<'s> IntoIterator for &Route<'s> {
    type Item = Cell;
    type IntoIter = RouteCells<'s>;

    fn into_iter(self) -> RouteCells<'s> {
        self.iter()
    }
}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).finish()
    }
}

/// The cells of a [`Route`], from the start to the goal.
#[derive(Clone)]
pub struct RouteCells<'s> {
    /// What follows the run.
    rest: Found<'s>,
    latest: Cell,
    /// The next `run` cells are each this far from the one before.
    delta: Delta,
    run: u32,
    left: u32,
}

impl Iterator for RouteCells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        self.left = self.left.checked_sub(1)?;
        if self.run == 0 {
            (self.delta, self.run) = self.rest.next_run();
        }
        (self.latest, self.run) = (self.latest.offset(self.delta), self.run - 1);
        Some(self.latest)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left as usize, Some(self.left as usize))
    }
}

impl ExactSizeIterator for RouteCells<'_> {}
impl core::iter::FusedIterator for RouteCells<'_> {}

impl fmt::Debug for RouteCells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RouteCells").field("left", &self.left).finish_non_exhaustive()
    }
}
