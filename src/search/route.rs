//! The way from one cell to another.
//!
//! Every search starts at the goal, so the trail that it leaves leads forward from the start, and a
//! goal that is walled in costs only its own cells.

use super::trail::{Found, Route, Trail};
use super::{Accelerator, Job, beeline, choose, detours, jumps, plain};
use crate::grid::{Ends, Terrain};
use crate::reach::Flood;
use crate::store::{Arena, Board};
use crate::{Cell, Error, Grid, Moves, SMALL, Scratch, size};

/// What an engine is asked: the fewest steps `from` one open cell `to` another.
pub(super) struct Errand<'a> {
    pub terrain: Terrain<'a>,
    pub moves: Moves,
    pub from: Cell,
    pub to: Cell,
    pub max_steps: u32,
}

impl Grid<'_> {
    /// A route from `start` to `goal` with the fewest steps, the same one on every platform. It is
    /// empty if there is none. It takes few diagonals, and a straight line where that is clear.
    ///
    /// Scratch: [`size::search_scratch`].
    #[inline]
    pub fn shortest_path<'s>(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        scratch: &'s mut Scratch,
    ) -> Result<Route<'s>, Error> {
        self.route(moves, &[start, goal], u32::MAX, &mut self.arena(scratch, size::search_scratch)?)
    }

    /// The fewest steps from `start` to `goal`, if `max_steps` or fewer will do. The time that it
    /// takes is set by that limit, not by the grid.
    ///
    /// Scratch: [`size::search_scratch`].
    pub fn distance_between(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        max_steps: u32,
        scratch: &mut Scratch,
    ) -> Result<Option<u32>, Error> {
        let route = self.route(
            moves,
            &[start, goal],
            max_steps,
            &mut self.arena(scratch, size::search_scratch)?,
        )?;
        Ok((route.len() as u32).checked_sub(1))
    }

    pub(super) fn route<'s>(
        &self,
        moves: Moves,
        ends @ &[start, goal]: &[Cell; 2],
        max_steps: u32,
        arena: &mut Arena<'s>,
    ) -> Result<Route<'s>, Error> {
        self.check_bounds(ends)?;
        if self.is_empty() || !moves.opens_ends() && !ends.iter().all(|&end| self.is_open(end)) {
            return Ok(Route::NONE);
        }
        let least = start.steps_to(goal, moves.has_diagonals());
        if least > max_steps {
            return Ok(Route::NONE);
        }
        if (moves.has_diagonals() || least == 0)
            && beeline::is_clear(&terrain(self, moves, *ends), moves, start, goal)
        {
            return Ok(Route::new(
                start,
                Found { trail: Trail::Beeline(goal), at: start, steps: least },
            ));
        }
        // A near goal should not cost a large map, so the search begins in a box round the start.
        let mut limit = 2 * least + 32;
        loop {
            let side = limit.saturating_mul(2);
            let is_much = side.min(self.rows()) as usize * side.min(self.cols()) as usize
                >= self.cell_count() / 4;
            limit = if is_much { max_steps } else { limit.min(max_steps) };
            let (part, origin) = self.around(&[start], limit);
            if !SMALL && self.is_shut_in(moves, start, goal, part.cell_count(), arena.reborrow()) {
                return Ok(Route::NONE);
            }
            let (from, to) = (goal.minus(origin), start.minus(origin));
            let errand = Errand {
                terrain: terrain(&part, moves, [from, to]),
                moves: moves.reversed(),
                from,
                to,
                max_steps: limit,
            };
            match errand.run(arena)? {
                Some(found) => return Ok(Route::new(start, found)),
                None if limit == max_steps => return Ok(Route::NONE),
                None => limit = limit.saturating_mul(4),
            }
        }
    }

    /// Whether a short flood from the start runs dry, which spares a search of these many `cells`.
    #[inline(never)]
    fn is_shut_in(
        &self,
        moves: Moves,
        start: Cell,
        goal: Cell,
        cells: usize,
        mut arena: Arena,
    ) -> bool {
        /// A visit for each of these costs a few hundredths of a typical search.
        const CELLS_PER_VISIT: usize = 1 << 15;
        cells >= CELLS_PER_VISIT
            && Flood::new(self, moves.for_reachability(), 0, &mut arena).is_ok_and(|mut flood| {
                flood.spread(&[start], Some(goal), cells / CELLS_PER_VISIT + 1)
            })
    }
}

fn terrain<'a>(grid: &'a Grid, moves: Moves, ends: [Cell; 2]) -> Terrain<'a> {
    Terrain { grid, ends: if moves.opens_ends() { Ends::Cells(ends) } else { Ends::AsTheyAre } }
}

impl Errand<'_> {
    /// Takes the scratch only if there is a route.
    fn run<'s>(&self, arena: &mut Arena<'s>) -> Result<Option<Found<'s>>, Error> {
        arena.try_with::<Found>(|mut arena| {
            match choose(Job::Route, self.terrain.grid, self.moves) {
                Some(Accelerator::Detours) => return detours::search(self, &mut arena),
                Some(Accelerator::Jumps) => {
                    let mut has_declined = false;
                    let found = arena.try_with::<Found>(|mut arena| {
                        Ok(jumps::search(self, &mut arena)
                            .inspect_err(|jumps::Declined| has_declined = true)
                            .unwrap_or(None))
                    })?;
                    if !has_declined {
                        return Ok(found);
                    }
                }
                Some(Accelerator::Relax) | None => {}
            }
            self.by_plain_engine(&mut arena)
        })
    }

    #[inline(never)]
    fn by_plain_engine<'s>(&self, arena: &mut Arena<'s>) -> Result<Option<Found<'s>>, Error> {
        let mut board = Board::new(&self.terrain, self.moves, true, arena)?;
        board.start_at(self.from, false);
        while let Some(steps) = board.next_batch().filter(|&steps| steps < self.max_steps) {
            plain::step(&mut board, self.moves);
            if board.marks.is_found(self.to) {
                return Ok(Some(Found {
                    trail: Trail::Marks(arena.keep(board.marks)?),
                    at: self.to,
                    steps: steps + 1,
                }));
            }
        }
        Ok(None)
    }
}
