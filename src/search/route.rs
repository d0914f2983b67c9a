//! The way from one cell to another.
//!
//! Every search starts at the goal, so the trail that it leaves leads forward from the start, and a
//! goal that is walled in costs only its own cells. A [`Lookout`] sees to a start that is.

use super::lookout::Lookout;
use super::plain::{self, Then};
use super::trail::{Found, Route, Trail};
use super::{Accelerator, Job, beeline, choose, detours, jumps};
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

/// What an accelerator gives when it declines, as it does anyway when it lacks room.
pub(super) const DECLINED: Error = Error::ScratchTooSmall;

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
        Errand::new(self, moves, ends, max_steps).run(ends, choose(Job::Route, self, moves), arena)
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

    /// Tries `accelerator` before the plain engine.
    #[inline(always)]
    pub fn run<'s>(
        &mut self,
        ends: &[Cell; 2],
        accelerator: Option<Accelerator>,
        arena: &mut Arena<'s>,
    ) -> Result<Route<'s>, Error> {
        let mut route = match (self.at_a_glance(ends), accelerator) {
            (Some(steps), _) => Ok(self.route(Trail::Beeline(ends[1]), steps)),
            (None, Some(Accelerator::Detours)) => detours::search(self, arena),
            (None, Some(Accelerator::Jumps)) => {
                arena.try_with::<Route, _>(|mut arena| jumps::search(self, &mut arena))
            }
            (None, Some(Accelerator::Relax) | None) => Err(DECLINED),
        };
        if route.is_err() {
            route = self.by_plain_engine(arena);
        }
        route
    }

    /// The route that has so many `steps`, or none if they are all ones.
    #[inline(always)]
    pub fn route<'s>(&self, trail: Trail<'s>, steps: u32) -> Route<'s> {
        Route::new(self.to.plus(self.terrain.origin), Found { trail, at: self.to, steps })
    }

    /// The steps of the beeline if that is the route, or all ones if there is plainly none. Otherwise it
    /// crops the terrain to what a search can reach.
    #[inline(never)]
    fn at_a_glance(&mut self, ends @ &[start, goal]: &[Cell; 2]) -> Option<u32> {
        let (grid, moves) = (self.terrain.grid, self.terrain.moves.reversed());
        let is_open = &|cell: Cell| grid.is_open(cell) || self.terrain.ends.contains(&cell);
        if grid.is_empty() || !ends.iter().all(|&end| is_open(end)) {
            return Some(u32::MAX);
        }
        match start.steps_to(goal, moves.has_diagonals()) {
            least if least > self.max_steps => return Some(u32::MAX),
            least
                if (moves.has_diagonals() || least == 0)
                    && beeline::is_clear(grid, moves, start, goal, is_open) =>
            {
                return Some(least);
            }
            _ if self.max_steps == u32::MAX => return None,
            _ => self.terrain.crop(&[start], self.max_steps),
        }
        (self.from, self.to) = (goal.minus(self.terrain.origin), start.minus(self.terrain.origin));
        None
    }

    #[inline(never)]
    fn by_plain_engine<'s>(&self, arena: &mut Arena<'s>) -> Result<Route<'s>, Error> {
        let terrain = &self.terrain;
        let mut lookout = Lookout::new(self, true, arena);
        let board = Board::new(terrain, true, arena)?;
        board.start_at(terrain, self.from.plus(terrain.origin));
        let (end, mut found) = (board.marks.geometry.place_of(self.to), u32::MAX);
        let found_in = &mut found;
        plain::search::<true>(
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
