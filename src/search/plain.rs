//! The plain engine: a breadth-first search, a cell at a time.
//!
//! ```text
//! while let Some(steps) = board.next_batch():
//!     the question looks at the batch's cells
//!     if steps < its limit: step(board)
//! ```
//!
//! A level's straight steps are all taken before its diagonal ones, so a cell is entered diagonally
//! only if no straight step is as short. That keeps routes from wobbling.

use crate::Moves;
use crate::cell::Delta;
use crate::moves::Direction;
use crate::steps::can_step;
use crate::store::{Around, Board};

/// Finds the cells that are one step from those of the batch, for the next level.
#[inline(always)]
pub(super) fn step(board: &mut Board, moves: Moves) {
    if board.has_walls() {
        step_each_way::<true>(board, moves);
    } else {
        step_each_way::<false>(board, moves);
    }
}

#[inline(never)]
fn step_each_way<const HAS_WALLS: bool>(board: &mut Board, moves: Moves) {
    board.step_from_batch(
        [0, 1, 2, 3].map(Direction),
        #[inline(always)]
        |around, way| is_able::<HAS_WALLS>(around, way, moves),
    );
    if moves.has_diagonals() {
        board.step_from_batch(
            [4, 5, 6, 7].map(Direction),
            #[inline(always)]
            |around, way| is_able::<HAS_WALLS>(around, way, moves),
        );
    }
}

/// Whether a step can be taken to a cell that is known to be open.
#[inline(always)]
fn is_able<const HAS_WALLS: bool>(around: &Around, direction: Direction, moves: Moves) -> bool {
    can_step(
        direction,
        moves.corners(),
        #[inline(always)]
        |at| at == direction.delta() || around.is_open(at),
        #[inline(always)]
        |(row, col): Delta, way| {
            let (rows, cols) = way.delta();
            HAS_WALLS && around.walls((row, col)).bars(way, around.walls((row + rows, col + cols)))
        },
    )
}
