//! The route that open ground allows: straight along the longer axis, and then diagonally. None has
//! fewer steps or fewer diagonals, so where it is clear there is nothing to search for.

use crate::moves::Direction;
use crate::{Cell, Grid, Moves};

/// The first direction of the beeline between two different cells, and how many steps go that way.
#[inline]
pub(super) fn first_run(from: Cell, to: Cell) -> (Direction, u32) {
    let (rows, cols) = (to.row.wrapping_sub(from.row) as i32, to.col.wrapping_sub(from.col) as i32);
    match rows.abs() - cols.abs() {
        0 => (Direction::of((rows, cols)), rows.unsigned_abs()),
        more @ 1.. => (Direction::of((rows, 0)), more.unsigned_abs()),
        fewer => (Direction::of((0, cols)), fewer.unsigned_abs()),
    }
}

#[inline(never)]
pub(super) fn is_clear(
    grid: &Grid,
    moves: Moves,
    mut from: Cell,
    to: Cell,
    is_open: &dyn Fn(Cell) -> bool,
) -> bool {
    while from != to {
        let (direction, steps) = first_run(from, to);
        for _ in 0..steps {
            if !moves.has(direction) || !grid.can_step(moves, from, direction, is_open) {
                return false;
            }
            from = from.offset(direction.delta());
        }
    }
    true
}
