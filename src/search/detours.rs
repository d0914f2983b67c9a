//! Routes by straight steps, by Hadlock's algorithm on squares of 16 by 16 cells.
//!
//! A route is as long as the straight distance, plus two for each step away from the goal. A level
//! is a number of such detours, so steps toward the goal are free and fill whole squares at once.

use super::square_rows as rows;
use super::squares::{Record, SIDE, Squares, square_of};
use crate::moves::Direction;
use crate::scratch::{Arena, Stack};
use crate::simd::{Bitwise, HAS_VECTORS, Rows, Simd, Square, unrolled};
use crate::{Cell, Error, Grid, Moves};

impl Record {
    #[inline(always)]
    fn unfound<Q: Square>(&self) -> Q {
        Q::load(&self.unsettled[0]).and(Q::load(&self.unsettled[1]))
    }

    /// Returns whether the square must now be listed.
    #[inline(always)]
    fn enter<Q: Square>(&mut self, cells: Q, parity: usize) -> bool {
        let (cells, before) = (cells.and(self.unfound()), Q::load(&self.entered[parity % 2]));
        self.entered[parity % 2] = before.or(cells).rows();
        before.is_zero() & !cells.is_zero()
    }

    /// Settles the cells entered in this level, and all that free steps lead to from them.
    #[cfg_attr(vectors, inline(always))]
    fn settle<Q: Square>(&mut self, parity: usize, moves: Moves, goal: (i32, i32)) -> Option<Q> {
        let unfound = self.unfound::<Q>();
        let mut cells = Q::load(&core::mem::take(&mut self.entered[parity % 2])).and(unfound);
        if cells.is_zero() {
            return None;
        }
        let free = free_steps::<Q>(goal);
        loop {
            let more = with_steps(
                cells,
                moves,
                #[inline(always)]
                |way| cells.and(free[way]),
            )
            .and(unfound);
            if more.xor(cells).is_zero() {
                break;
            }
            cells = more;
        }
        self.unsettled[parity % 2] = Q::load(&self.unsettled[parity % 2]).xor(cells).rows();
        Some(cells)
    }
}

/// `cells`, and where `stepping(way)` lands in the same square for each way of `moves`.
#[inline(always)]
fn with_steps<Q: Square>(mut cells: Q, moves: Moves, stepping: impl Fn(usize) -> Q) -> Q {
    unrolled!(way in [0, 1, 2, 3] => {
        let delta = Direction(way as u8).delta();
        if moves.has(delta) {
            cells = cells.or(stepping(way).step(delta));
        }
    });
    cells
}

/// For each straight direction, the cells from which it leads toward `goal`, which is counted from
/// the square's first cell.
#[inline(always)]
fn free_steps<Q: Square>(goal: (i32, i32)) -> [Q; 4] {
    /// Windows of 16 on these are the lines before and after any one line.
    static STRIPES: [Rows; 4] = [[u16::MAX; 16], [0; 16], [0; 16], [u16::MAX; 16]];
    let window =
        |first: usize| Q::load(STRIPES.as_flattened()[first..].first_chunk().unwrap_or(&[0; 16]));
    let (row, col) = ((goal.0 + 1).clamp(0, 17) as usize, (goal.1 + 1).clamp(0, 17));
    let through_col = (1_u32 << col) - 1;
    [
        Q::load(&[(through_col >> 1) as u16; 16]),
        Q::load(&[!through_col as u16; 16]),
        window(17 - row),
        window(48 - row),
    ]
}

impl Squares<'_> {
    /// The number of cells on a shortest route, or 0 if `max_steps` will not do.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn search<S: Simd>(
        &mut self,
        grid: &Grid,
        moves: Moves,
        &[start, goal]: &[Cell; 2],
        max_steps: u32,
        arena: &mut Arena,
    ) -> Result<u32, Error> {
        let mut now: Stack<Cell> = Stack::new(arena.take(self.len())?);
        let mut later = Stack::new(arena.take(self.len())?);
        if let Some(record) = self.load::<S>(grid, square_of(start)) {
            record.entered[0][(start.row % SIDE) as usize] = 1 << (start.col % SIDE);
            now.push_if(true, square_of(start));
        }
        let cells = arena.take_one::<Rows>()?.write([0; 16]);
        let (mut steps, mut parity) = (start.straight_distance(goal), 0);
        while steps <= max_steps && !now.as_slice().is_empty() {
            while let Some(at) = now.pop() {
                let Some(record) = self.get_mut(at) else { continue };
                let ahead = (
                    goal.row as i32 - (at.row * SIDE) as i32,
                    goal.col as i32 - (at.col * SIDE) as i32,
                );
                let is_free = |way: usize| match way {
                    0 => ahead.1 >= SIDE as i32,
                    1 => ahead.1 < 0,
                    2 => ahead.0 >= SIDE as i32,
                    _ => ahead.0 < 0,
                };
                if !HAS_VECTORS {
                    if !rows::settle(record, parity, moves, ahead, cells) {
                        continue;
                    }
                    if at == square_of(goal) && record.is_settled(goal, parity) {
                        return Ok(steps + 1);
                    }
                    later.push_if(rows::enter_beside(record, cells, moves, parity ^ 1), at);
                    for direction in moves.directions() {
                        let to = at.offset(direction.delta());
                        if rows::any_step_out(cells, direction)
                            && let Some(record) = self.load::<S>(grid, to)
                        {
                            let is_free = is_free(direction.0.into());
                            let is_new = rows::enter_from(
                                record,
                                &cells,
                                direction,
                                parity ^ usize::from(!is_free),
                            );
                            if is_free { &mut now } else { &mut later }.push_if(is_new, to);
                        }
                    }
                    continue;
                }
                let Some(cells) = record.settle::<S::Square>(parity, moves, ahead) else {
                    continue;
                };
                if at == square_of(goal) && record.is_settled(goal, parity) {
                    return Ok(steps + 1);
                }
                let beside = with_steps(
                    cells,
                    moves,
                    #[inline(always)]
                    |_| cells,
                );
                later.push_if(record.enter(beside, parity ^ 1), at);

                unrolled!(way in [0, 1, 2, 3] => {
                    let delta = Direction(way as u8).delta();
                    let landed = cells.step_out(delta);
                    if moves.has(delta) && !landed.is_zero() && let Some(record) = self.load::<S>(grid, at.offset(delta)) {
                        if is_free(way) {
                            now.push_if(record.enter(landed, parity), at.offset(delta));
                        } else {
                            later.push_if(record.enter(landed, parity ^ 1), at.offset(delta));
                        }
                    }
                });
            }
            core::mem::swap(&mut now, &mut later);
            (steps, parity) = (steps.saturating_add(2), parity ^ 1);
        }
        Ok(0)
    }
}
