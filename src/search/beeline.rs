//! The route that open ground allows: straight along the longer axis, and then diagonally. None has
//! fewer steps or fewer diagonals, so where it is clear there is nothing to search for.

use crate::cell::Delta;
use crate::moves::Direction;
use crate::{Cell, Grid, Moves};

/// The first step of the beeline between two different cells, and how many go that way.
#[inline]
pub(super) fn first_run(from: Cell, to: Cell) -> (Delta, u32) {
    let (rows, cols) = (to.row.wrapping_sub(from.row) as i32, to.col.wrapping_sub(from.col) as i32);
    let (down, across) = (rows.unsigned_abs(), cols.unsigned_abs());
    let delta = (
        if down >= across { rows.signum() } else { 0 },
        if across >= down { cols.signum() } else { 0 },
    );
    (delta, if down == across { down } else { down.abs_diff(across) })
}

#[inline(never)]
pub(super) fn is_clear(
    grid: &Grid,
    moves: Moves,
    mut from: Cell,
    to: Cell,
    is_open: impl Fn(Cell) -> bool,
) -> bool {
    while from != to {
        let (delta, steps) = first_run(from, to);
        let direction = Direction::of(delta);
        for _ in 0..steps {
            let next = from.offset(delta);
            if !(moves.has(direction)
                && is_open(next)
                && grid.can_step(moves, from, direction, &is_open))
            {
                return false;
            }
            from = next;
        }
    }
    true
}
