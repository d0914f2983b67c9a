//! Routes by straight steps, by Hadlock's algorithm on squares of 16 by 16 cells.
//!
//! A route is as long as the straight distance, plus two for each step away from the goal. A level
//! is a number of such detours, so steps toward the goal are free and fill whole squares at once.

use super::squares::{Record, SIDE, Squares, square_of};
use super::turn_by_rows::ByRows;
use crate::moves::Direction;
use crate::scratch::{Arena, Stack};
use crate::simd::{HAS_VECTORS, unrolled};
use crate::{Cell, Error, Grid, Moves};

/// The work on one square in its turn. Every kind settles and enters the same cells, so routes are
/// the same. The `enter` methods return whether the square must now be listed.
pub(super) trait Turn {
    /// Settles the cells of a square that were entered in this level, and all that free steps
    /// lead to from them. The other methods step from them, and may be skipped if this is false.
    fn settle(&mut self, record: &mut Record, toward_goal: u8, parity: usize, moves: Moves)
    -> bool;
    /// Enters the cells of the same square that are one step away.
    fn enter_beside(&self, record: &mut Record, parity: usize, moves: Moves) -> bool;
    fn steps_out(&self, direction: Direction) -> bool;
    /// Enters the cells of the next square in `direction` that are one step away.
    fn enter_next(&self, record: &mut Record, parity: usize, direction: Direction) -> bool;
}

impl Squares<'_> {
    /// Enters the start.
    ///
    /// # Safety
    /// It must be in the grid.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub unsafe fn start_at(&mut self, grid: &Grid, start: Cell) -> Option<()> {
        // SAFETY: the caller's promise is the same.
        let record = unsafe { self.load(grid, self.place_of(square_of(start))) }?;
        record.entered[0][(start.row % SIDE) as usize] = 1 << (start.col % SIDE);
        Some(())
    }

    /// The number of cells on a shortest route, or 0 if `max_steps` will not do.
    ///
    /// # Safety
    /// The start must have been entered.
    #[cfg_attr(not(vectors), inline(never))]
    pub unsafe fn search(
        &mut self,
        grid: &Grid,
        moves: Moves,
        ends: &[Cell; 2],
        max_steps: u32,
        arena: &mut Arena,
    ) -> Result<u32, Error> {
        let lists = [Stack::new(arena.take(self.len())?), Stack::new(arena.take(self.len())?)];
        #[cfg(vectors)]
        if crate::CpuLevel::current() != crate::CpuLevel::Portable {
            use {super::turn_by_vectors::ByVectors, crate::simd::Bytes};
            macro_rules! by_vectors {
                ($moves:expr) => {
                    crate::simd::dispatch_bytes!(_S, V => {
                        let turn = ByVectors::<<V as Bytes>::Half>::new(ends[1]);
                        self.take_turns(turn, grid, $moves, ends, max_steps, lists)
                    })
                };
            }
            // A constant set folds every test of a direction away.
            return Ok(if moves == Moves::FOUR {
                by_vectors!(Moves::FOUR)
            } else {
                by_vectors!(moves)
            });
        }
        let turn = ByRows { cells: arena.take_one()?.write([0; 16]), goal: ends[1] };
        Ok(self.take_turns(turn, grid, moves, ends, max_steps, lists))
    }

    #[inline(always)]
    fn take_turns<'l>(
        &mut self,
        mut turn: impl Turn,
        grid: &Grid,
        moves: Moves,
        &[start, goal]: &[Cell; 2],
        max_steps: u32,
        [mut now, mut later]: [Stack<'l, u32>; 2],
    ) -> u32 {
        let goal_index = self.place_of(square_of(goal)).index;
        now.push_if(true, self.place_of(square_of(start)).index);
        let (mut steps, mut parity) = (start.straight_distance(goal), 0);
        while steps <= max_steps && !now.as_slice().is_empty() {
            while let Some(index) = now.pop() {
                // SAFETY: only loaded squares are listed.
                let (record, toward_goal) = unsafe { self.get_loaded(index) };
                if !turn.settle(record, toward_goal, parity, moves) {
                    continue;
                }
                if index == goal_index && record.is_settled(goal, parity) {
                    return steps + 1;
                }
                later.push_if(turn.enter_beside(record, parity ^ 1, moves), index);
                each_way(
                    moves,
                    #[inline(always)]
                    |direction| {
                        if turn.steps_out(direction)
                            // SAFETY: as above.
                            && let Some(next) = unsafe { self.next_to(index, direction) }
                            // SAFETY: the grid has that square.
                            && let Some(record) = unsafe { self.load(grid, next) }
                        {
                            if toward_goal >> direction.0 & 1 != 0 {
                                now.push_if(turn.enter_next(record, parity, direction), next.index);
                            } else {
                                later.push_if(
                                    turn.enter_next(record, parity ^ 1, direction),
                                    next.index,
                                );
                            }
                        }
                    },
                );
            }
            (now, later) = (later, now);
            (steps, parity) = (steps.saturating_add(2), parity ^ 1);
        }
        0
    }
}

/// Hands over each direction of a set with no diagonals.
#[inline(always)]
pub(super) fn each_way(moves: Moves, mut take: impl FnMut(Direction)) {
    if HAS_VECTORS {
        unrolled!(way in [0, 1, 2, 3] => if moves.has(Direction(way).delta()) { take(Direction(way)) });
    } else {
        moves.directions().for_each(take);
    }
}
