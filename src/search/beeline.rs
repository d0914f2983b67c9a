//! The route that open ground allows: straight along the longer axis, and then diagonally. None has
//! fewer steps or fewer diagonals, so where it is clear there is nothing to search for.

use crate::grid::Terrain;
use crate::moves::Direction;
use crate::{Cell, Moves};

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

pub(super) fn is_clear(terrain: &Terrain, moves: Moves, mut from: Cell, to: Cell) -> bool {
    while from != to {
        let (direction, steps) = first_run(from, to);
        let is_unhindered = !direction.is_diagonal() && !terrain.grid.has_walls();
        for _ in 0..steps {
            let next = from.offset(direction.delta());
            let is_able = moves.has(direction)
                && terrain.is_open(next)
                && (is_unhindered
                    || terrain.grid.can_step(moves, from, direction, |cell| {
                        cell == next || terrain.is_open(cell)
                    }));
            if !is_able {
                return false;
            }
            from = next;
        }
    }
    true
}
