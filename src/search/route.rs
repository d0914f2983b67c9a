//! The way from one cell to another.
//!
//! Every search starts at the goal, so the trail that it leaves leads forward from the start, and a
//! goal that is walled in costs only its own cells. A [`Lookout`] sees to a start that is.

use super::lookout::Lookout;
use super::plain::{self, Then};
use super::trail::{Found, Route, Trail};
use super::{Accelerator, Job, beeline, choose, detours, jumps};
use crate::grid::{Ends, Terrain};
use crate::store::{Arena, Board};
use crate::{Cell, Error, Grid, Moves, Scratch, size};

/// What an engine is asked: the fewest steps `from` one open cell of the terrain `to` another.
pub(super) struct Errand<'a> {
    pub terrain: Terrain<'a>,
    pub moves: Moves,
    pub from: Cell,
    pub to: Cell,
    pub max_steps: u32,
}

/// Why an engine gives no route.
pub(super) enum Miss {
    NoRoute,
    Declined,
}

/// An engine that lacks room declines.
impl From<Error> for Miss {
    #[inline(always)]
    fn from(_: Error) -> Self {
        Self::Declined
    }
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

    fn route<'s>(
        &self,
        moves: Moves,
        ends: &[Cell; 2],
        max_steps: u32,
        scratch: &'s mut Scratch,
    ) -> Result<Route<'s>, Error> {
        let arena = &mut self.arena(scratch, size::search_scratch)?;
        self.route_by(choose(Job::Route, self, moves), moves, ends, max_steps, arena)
    }

    /// Tries `accelerator` before the plain engine.
    #[inline(always)]
    pub(super) fn route_by<'s>(
        &self,
        mut accelerator: Option<Accelerator>,
        moves: Moves,
        ends @ &[start, goal]: &[Cell; 2],
        max_steps: u32,
        arena: &mut Arena<'s>,
    ) -> Result<Route<'s>, Error> {
        self.check_bounds(ends)?;
        let opened: &[Cell] = if moves.opens_ends() { ends } else { &[] };
        let is_open = |cell: Cell| self.is_open(cell) || opened.contains(&cell);
        let least = if self.is_empty() { 0 } else { start.steps_to(goal, moves.has_diagonals()) };
        if self.is_empty() || least > max_steps || !ends.iter().all(|&end| is_open(end)) {
            return Ok(Route::NONE);
        }
        if (moves.has_diagonals() || least == 0)
            && beeline::is_clear(self, moves, start, goal, &is_open)
        {
            return Ok(Route::new(
                start,
                Found { trail: Trail::Beeline(goal), at: start, steps: least },
            ));
        }
        let mut terrain = Terrain::whole(
            self,
            if moves.opens_ends() { Ends::Cells(ends) } else { Ends::AsTheyAre },
        );
        if max_steps != u32::MAX {
            terrain.crop(&ends[..1], max_steps);
        }
        let (from, to) = (goal.minus(terrain.origin), start.minus(terrain.origin));
        let errand = &Errand { terrain, moves: moves.reversed(), from, to, max_steps };
        loop {
            let found = arena.try_with::<Found, Miss>(
                #[inline(always)]
                |mut arena| match accelerator {
                    Some(Accelerator::Detours) => detours::search(errand, &mut arena),
                    Some(Accelerator::Jumps) => jumps::search(errand, &mut arena),
                    Some(Accelerator::Relax) | None => errand.by_plain_engine(&mut arena),
                },
            );
            match found {
                Ok(found) => return Ok(Route::new(start, found)),
                Err(Miss::NoRoute) => return Ok(Route::NONE),
                Err(Miss::Declined) => _ = accelerator.take().ok_or(Error::ScratchTooSmall)?,
            }
        }
    }
}

impl Errand<'_> {
    #[inline(never)]
    fn by_plain_engine<'s>(&self, arena: &mut Arena<'s>) -> Result<Found<'s>, Miss> {
        let Terrain { rows, cols, .. } = self.terrain;
        let mut lookout = Lookout::new(self, Board::bytes(rows, cols, false), arena);
        let mut board = Board::new(&self.terrain, self.moves, true, arena)?;
        board.start_at(self.from.plus(self.terrain.origin), false);
        let (end, mut found) = (board.marks.geometry.place_of(self.to), None);
        let found_in = &mut found;
        plain::search::<true>(
            &mut board,
            self.moves,
            self.max_steps,
            #[inline(always)]
            move |place, steps| {
                if place == end {
                    *found_in = Some(steps);
                    return Then::Stop;
                }
                if lookout.sees_no_route(4) { Then::Stop } else { Then::StepOn }
            },
        );
        let steps = found.ok_or(Miss::NoRoute)?;
        Ok(Found { trail: Trail::Marks(arena.keep(board.marks)?), at: self.to, steps })
    }
}
