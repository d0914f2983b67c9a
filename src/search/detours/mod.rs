//! Routes by straight steps, by Hadlock's algorithm on squares of 16 by 16 cells.
//!
//! A route is as long as the straight distance, plus two for each step away from its end. A level
//! is a number of such detours, so steps toward the end are free and fill whole squares at once.
//!
//! ```text
//! for each level, while a square has entered cells:
//!     settle them, and all that free steps lead to within the square
//!     enter the cells one step from those: in this level if the step is free, or else in the next
//! ```

mod by_rows;
#[cfg(vectors)]
mod by_vectors;
mod retrace;
mod squares;

pub(super) use retrace::Retrace;

use super::lookout::Lookout;
use super::route::{DECLINED, Errand};
use super::trail::{Route, Trail};
use crate::moves::Direction;
use crate::simd::{Token, dispatch};
use crate::store::{Arena, Levels, bytes_of};
use crate::{Cell, Error, Moves};
use squares::{ENTERED, Parities, Plane, SIDE, Square, Squares, WORDS, is_settled, square_of};

/// The work on one square in its turn. Every kind settles and enters the same cells, so routes are
/// the same. The `enter` methods return whether the square must now be listed.
trait Turn {
    /// Settles the cells of a square that were entered in this level, and all that free steps lead
    /// to from them. The other methods step from those. `toward_end` has a bit for each direction in
    /// which the square with the end lies further on.
    fn settle(&mut self, square: &mut Square, toward_end: u8, parity: usize, moves: Moves);
    /// Enters the cells of the same square that are one step away.
    fn enter_beside(&self, square: &mut Square, parity: usize, moves: Moves) -> bool;
    fn steps_out(&self, direction: Direction) -> bool;
    /// Enters the cells of the next square in `direction` that are one step away.
    fn enter_next(&self, square: &mut Square, parity: usize, direction: Direction) -> bool;
}

pub(super) const fn bytes(rows: u32, cols: u32) -> u64 {
    Squares::bytes(rows, cols)
        + bytes_of::<Retrace>(1)
        + bytes_of::<Plane>(1)
        + Levels::<Cell>::bytes(Squares::count(rows, cols))
}

#[inline(never)]
pub(super) fn search<'s>(errand: &Errand, arena: &mut Arena<'s>) -> Result<Route<'s>, Error> {
    let retrace = Retrace::new(Squares::new(&errand.terrain, arena)?, errand);
    let retrace = arena.keep(retrace)?;
    let squares = &mut retrace.squares;
    // A square is listed for a level exactly while it has cells entered in it, so no list can fill.
    let levels = Levels::new(squares.len(), arena)?;
    // It lies in the scratch, as firmware has no stack to spare.
    let settled = arena.take_filled(WORDS, 0)?.first_chunk_mut().ok_or(DECLINED)?;
    let lookout = &mut Lookout::new(errand, false, arena);
    let steps = dispatch!(Token::current(), simd => {
        let turn = &mut by_vectors::ByVectors::new(simd, errand.to);
        // A constant set folds every test of a direction away.
        match errand.terrain.moves.ways() == Moves::FOUR.ways() {
            true => take_turns(turn, errand, Moves::FOUR, squares, levels, lookout),
            false => take_turns(turn, errand, errand.terrain.moves, squares, levels, lookout),
        }
    }, else take_turns(&mut by_rows::ByRows::new(errand.to, settled), errand, errand.terrain.moves, squares, levels, lookout));
    let steps = steps.unwrap_or(u32::MAX);
    Ok(errand.route(Trail::Detours(retrace, Retrace::last_parity(errand, steps)), steps))
}

#[inline(always)]
fn take_turns(
    turn: &mut impl Turn,
    errand: &Errand,
    moves: Moves,
    squares: &mut Squares,
    mut levels: Levels<Cell>,
    lookout: &mut Lookout,
) -> Option<u32> {
    let &Errand { ref terrain, from, to, max_steps, .. } = errand;
    known!(squares.load(terrain, square_of(from)))[ENTERED][(from.row % SIDE / 2) as usize] =
        1 << (from.row % 2 * SIDE + from.col % SIDE);
    levels.now.push(square_of(from));
    let (mut steps, mut parity, last) = (from.steps_to(to, false), 0, square_of(to));
    while steps <= max_steps && !levels.now.is_empty() {
        while let Some(at) = levels.now.pop() {
            let square = known!(squares.get_mut(at));
            let ways = |at: u32, last: u32| u8::from(at < last) | u8::from(at > last) << 1;
            let toward_end = ways(at.col, last.col) | ways(at.row, last.row) << 2;
            turn.settle(square, toward_end, parity, moves);
            if toward_end == 0 && is_settled(square, to, Parities::all(parity != 0)) {
                return Some(steps);
            }
            if lookout.sees_no_route(10) {
                return None;
            }
            levels.next.push_if(turn.enter_beside(square, parity ^ 1, moves), at);
            each_way!(direction in moves.ways(), [0, 1, 2, 3] => {
                let next = at.offset(direction.delta());
                if turn.steps_out(direction) && let Some(square) = squares.load(terrain, next) {
                    if toward_end >> direction.0 & 1 != 0 {
                        levels.now.push_if(turn.enter_next(square, parity, direction), next);
                    } else {
                        levels.next.push_if(turn.enter_next(square, parity ^ 1, direction), next);
                    }
                }
            });
        }
        levels.turn();
        (steps, parity) = (steps.checked_add(2)?, parity ^ 1);
    }
    None
}
