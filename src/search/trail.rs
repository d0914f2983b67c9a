//! A route, as what its search left in the scratch.

use super::{beeline, jumps, squares};
use crate::cell::Delta;
#[cfg(feature = "ffi")]
use crate::simd::{Token, dispatch};
use crate::store::{Held, Marks};
use crate::{Cell, Error, SMALL};
use core::fmt;

/// What tells the steps that lead on from a cell of a route.
#[derive(Clone, Copy)]
pub(super) enum Trail<'s> {
    /// To this cell.
    Beeline(Cell),
    Marks(&'s Marks<'s>),
    /// With the parity of the cell's level.
    Detours(&'s squares::Retrace<'s>, squares::Parities),
    Jumps(jumps::Retrace<'s>),
}

/// A trail, with a cell on it as its search knew that cell, and the steps from there to its end.
#[derive(Clone, Copy)]
pub(super) struct Found<'s> {
    pub trail: Trail<'s>,
    pub at: Cell,
    pub steps: u32,
}

impl Held for Route<'_> {
    type In<'s> = Route<'s>;
}

impl Found<'_> {
    /// Moves on over some steps that go the same way, and tells which way and how many.
    #[inline(always)]
    fn next_run(&mut self) -> (Delta, u32) {
        let ((rows, cols), steps) = 'run: {
            let toward = match &mut self.trail {
                Trail::Marks(marks) => break 'run run_of_marks(marks, self.at),
                Trail::Detours(retrace, parity) => break 'run retrace.run_from(self.at, parity),
                Trail::Beeline(goal) => *goal,
                Trail::Jumps(retrace) => retrace.next_point(self.at),
            };
            beeline::first_run(self.at, toward)
        };
        debug_assert!((1..=self.steps).contains(&steps));
        (self.at, self.steps) =
            (self.at.offset((rows * steps as i32, cols * steps as i32)), self.steps - steps);
        ((rows, cols), steps)
    }
}

/// The way back from `cell`, and how many steps go that way. A CPU that guesses that the run goes on need not wait
/// for one mark before it looks up the next.
#[inline(always)]
fn run_of_marks(marks: &Marks, cell: Cell) -> (Delta, u32) {
    let direction = known!(marks.direction(cell));
    let back = direction.opposite().delta();
    let (mut at, mut steps) = (cell.offset(back), 1);
    while !SMALL && marks.direction(at) == Some(direction) {
        (at, steps) = (at.offset(back), steps + 1);
    }
    (back, steps)
}

/// The answer of [`Grid::shortest_path`](crate::Grid::shortest_path), held in the scratch. Iterate
/// over it, or a reference to it, for its cells from the start to the goal.
#[derive(Clone)]
pub struct Route<'s> {
    start: Cell,
    /// Its steps are all ones if there is no route.
    rest: Found<'s>,
}

impl<'s> Route<'s> {
    #[inline(always)]
    pub(super) const fn new(start: Cell, rest: Found<'s>) -> Self {
        Self { start, rest }
    }

    /// How many cells it has, both ends included.
    pub const fn len(&self) -> usize {
        self.rest.steps.wrapping_add(1) as usize
    }

    /// Whether there is no route.
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Its cells, from the start to the goal.
    #[inline]
    pub fn iter(&self) -> RouteCells<'s> {
        let run = u32::from(!self.is_empty());
        RouteCells {
            rest: Found { steps: self.rest.steps * run, ..self.rest },
            latest: self.start,
            delta: (0, 0),
            run,
        }
    }

    /// The same into an output, which stays as it was unless they fit. Returns how many there are.
    #[cfg(feature = "ffi")]
    #[inline(never)]
    pub(crate) fn output_cells(&self, cells: crate::store::Output<Cell>) -> Result<usize, Error> {
        dispatch!(words Token::current(), _cpu => cells.copy_all(self.iter()))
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
        self.iter()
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
}

impl Iterator for RouteCells<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        if self.run == 0 && self.rest.steps != 0 {
            (self.delta, self.run) = self.rest.next_run();
        }
        (self.run, self.latest) = (self.run.checked_sub(1)?, self.latest.offset(self.delta));
        Some(self.latest)
    }

    /// A run at a time.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Cell) -> B>(mut self, mut folded: B, mut take: F) -> B {
        let (mut cell, mut delta, mut run) = (self.latest, self.delta, self.run);
        loop {
            for _ in 0..run {
                cell = cell.offset(delta);
                folded = take(folded, cell);
            }
            if self.rest.steps == 0 {
                return folded;
            }
            (delta, run) = self.rest.next_run();
            known!((run > 0).then_some(()), else return folded);
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = (self.run + self.rest.steps) as usize;
        (left, Some(left))
    }
}

impl ExactSizeIterator for RouteCells<'_> {}
impl core::iter::FusedIterator for RouteCells<'_> {}

impl fmt::Debug for RouteCells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RouteCells").field("left", &self.len()).finish_non_exhaustive()
    }
}
