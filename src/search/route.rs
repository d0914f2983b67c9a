//! The way from one cell to another.
//!
//! Every search starts at the goal, so the trail that it leaves leads forward from the start, and a
//! goal that is walled in costs only its own cells. A [`Lookout`] sees to a start that is.

use super::lookout::Lookout;
use super::trail::{Found, Route, Trail};
use super::{Accelerator, DECLINED, Job, beeline, choose, jumps, squares};
use super::{Then, plain};
use crate::grid::Terrain;
use crate::store::{Arena, Board};
use crate::{Cell, Error, Grid, Moves, Scratch, size};

/// What an engine is asked: the fewest steps `from` one open cell of the terrain `to` another, by its moves.
pub(super) struct Errand<'a> {
    pub terrain: Terrain<'a>,
    pub from: Cell,
    pub to: Cell,
    pub max_steps: u32,
}

impl Grid<'_> {
    /// A route from `start` to `goal` with the fewest steps, the same one on every platform. It is
    /// empty if there is none. Where the row, column or diagonal between them is clear it is that line,
    /// and on open ground it has no more diagonals than it needs.
    ///
    /// Scratch: [`size::search_scratch`].
    #[inline(always)]
    pub fn shortest_path<'s>(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        scratch: &'s mut Scratch,
    ) -> Result<Route<'s>, Error> {
        self.route(moves, &[start, goal], u32::MAX, scratch)
    }

    /// The fewest steps from `start` to `goal`, if `max_steps` or fewer will do. The time that it
    /// takes is set by that limit, not by the grid.
    ///
    /// Scratch: [`size::search_scratch`].
    #[inline(always)]
    pub fn distance_between(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        max_steps: u32,
        scratch: &mut Scratch,
    ) -> Result<Option<u32>, Error> {
        Ok((self.route(moves, &[start, goal], max_steps, scratch)?.len() as u32).checked_sub(1))
    }

    #[inline(always)]
    fn route<'s>(
        &self,
        moves: Moves,
        ends: &[Cell; 2],
        max_steps: u32,
        scratch: &'s mut Scratch,
    ) -> Result<Route<'s>, Error> {
        self.check_bounds(ends)?;
        let arena = &mut self.arena(scratch, size::search_scratch)?;
        Errand::new(self, moves, ends, max_steps).run(ends, true, arena)
    }
}

impl<'a> Errand<'a> {
    #[inline(always)]
    pub fn new(
        grid: &'a Grid,
        moves: Moves,
        ends @ &[start, goal]: &'a [Cell; 2],
        max_steps: u32,
    ) -> Self {
        let terrain = Terrain {
            ends: if moves.opens_ends() { ends } else { &[] },
            ..Terrain::whole(grid, moves.reversed())
        };
        Self { terrain, from: goal, to: start, max_steps }
    }

    /// Tries an accelerator before the plain engine, if it `is_hurried`.
    #[inline(always)]
    pub fn run<'s>(
        &mut self,
        ends: &[Cell; 2],
        is_hurried: bool,
        arena: &mut Arena<'s>,
    ) -> Result<Route<'s>, Error> {
        if let Some(steps) = self.at_a_glance(ends).or_else(|| self.by_beeline(ends)) {
            return Ok(self.route(Trail::Beeline(self.from), steps));
        }
        let accelerator = choose(Job::Route, &mut self.terrain).filter(|_| is_hurried);
        let mut route = match accelerator {
            Some(Accelerator::Squares) => squares::detours::search(self, arena),
            Some(Accelerator::Jumps) => {
                arena.try_with::<Route, _>(|mut arena| jumps::search(self, &mut arena))
            }
            _ => Err(DECLINED),
        };
        if route.is_err() {
            // Jumps have paid for reading it all.
            #[cfg(not(small))]
            if accelerator == Some(Accelerator::Jumps) {
                super::corridors::simplify(&mut self.terrain);
            }
            route = self.by_plain_engine(arena);
        }
        route
    }

    /// The route that has so many `steps`, or none if they are all ones.
    #[inline(always)]
    pub fn route<'s>(&self, trail: Trail<'s>, steps: u32) -> Route<'s> {
        Route::new(self.to.plus(self.terrain.origin), Found { trail, at: self.to, steps })
    }

    #[cfg_attr(small, inline(never))]
    fn is_open(&self, cell: Cell) -> bool {
        self.terrain.grid.is_open(cell) || self.terrain.ends.contains(&cell)
    }

    /// No steps if the ends are one cell, or all ones if there is plainly no route. Otherwise it crops the
    /// terrain to what a search can reach.
    #[inline(never)]
    fn at_a_glance(&mut self, &[start, goal]: &[Cell; 2]) -> Option<u32> {
        if self.terrain.grid.is_empty() || !self.is_open(start) || !self.is_open(goal) {
            return Some(u32::MAX);
        }
        match start.steps_to(goal, self.terrain.moves.has_diagonals()) {
            0 => return Some(0),
            least if least > self.max_steps => return Some(u32::MAX),
            _ if self.max_steps == u32::MAX => return None,
            _ => self.terrain.crop(&[start], self.max_steps),
        }
        (self.from, self.to) = (goal.minus(self.terrain.origin), start.minus(self.terrain.origin));
        None
    }

    /// The steps of the beeline, if that is a route with diagonals among its moves.
    #[inline]
    fn by_beeline(&self, &[start, goal]: &[Cell; 2]) -> Option<u32> {
        let (grid, moves) = (self.terrain.grid, self.terrain.moves.reversed());
        (moves.has_diagonals()
            && beeline::is_clear(grid, moves, start, goal, |cell| self.is_open(cell)))
        .then(|| start.steps_to(goal, true))
    }

    #[inline(never)]
    fn by_plain_engine<'s>(&self, arena: &mut Arena<'s>) -> Result<Route<'s>, Error> {
        let terrain = &self.terrain;
        let mut lookout = Lookout::new(self, true, arena);
        let board = Board::new(terrain, true, arena)?;
        board.start_at(terrain, self.from.plus(terrain.origin));
        let (end, mut found) = (board.marks.geometry.place_of(self.to), u32::MAX);
        let found_in = &mut found;
        plain::search::<true, { plain::NO_RULES }>(
            board,
            terrain,
            self.max_steps,
            #[inline(always)]
            move |place, steps| {
                if place == end {
                    *found_in = steps;
                    return Then::Stop;
                }
                if lookout.sees_no_route(4) { Then::Stop } else { Then::StepOn }
            },
        );
        Ok(self.route(Trail::Marks(&board.marks), found))
    }
}
