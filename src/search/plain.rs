//! The plain engine: a breadth-first search, a cell at a time.
//!
//! ```text
//! for each cell, nearest first:
//!     the question visits it
//!     each cell that it can step to and that is unfound is found, straight steps first
//! ```
//!
//! So of the shortest routes to a cell, the one that is traced goes straight whenever it can.

use super::Then;
use crate::bits::ones;
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::steps::can_step;
use crate::store::{Board, Place, Turn};
use crate::{Moves, SMALL};

/// The rules that can have code of their own, in which constants fold the tests of each direction away, and
/// those of the corner rule. A question names those that it has flash for in firmware.
pub(super) const NO_RULES: u8 = 0;
pub(super) const NO_WALLS: u8 = 1;
pub(super) const FOUR_WAYS_AMONG_WALLS: u8 = 2;
pub(super) const USUAL_RULES: u8 = NO_WALLS | FOUR_WAYS_AMONG_WALLS;

/// Has a question `visit` each cell within `max_steps` of the board's starts, with its steps. If the
/// search `IS_TRACED`, each is marked with the step that found it. Returns whether any cell is
/// all of `max_steps` away, unless the question stops first.
#[inline(always)]
pub(super) fn search<const IS_TRACED: bool, const RULES: u8>(
    board: &mut Board,
    terrain: &Terrain,
    max_steps: u32,
    mut visit: impl FnMut(Place, u32) -> Then,
) -> bool {
    let mut is_at_limit = false;
    while let Some(steps) = board.next_batch(terrain) {
        is_at_limit = steps == max_steps;
        let moves = if is_at_limit { Moves::NONE } else { terrain.moves };
        macro_rules! take_turns {
            ($moves:expr, $has_walls:expr, $by_halves:expr) => {
                take_turns(
                    board,
                    max_steps,
                    &mut visit,
                    #[inline(always)]
                    move |turn| {
                        turn.by_halves(
                            $by_halves,
                            #[inline(always)]
                            |turn| step_each_way(turn, $moves, $has_walls, $by_halves, IS_TRACED),
                        )
                    },
                )
            };
        }
        let has_own_code = |rules: u8| !SMALL || RULES & rules != 0;
        let goes_on = match (moves.steps(), board.has_walls()) {
            (Moves::NONE, _) if !SMALL => take_turns!(Moves::NONE, false, false),
            (Moves::FOUR, false) if has_own_code(NO_WALLS) => {
                take_turns!(Moves::FOUR, false, SMALL)
            }
            (Moves::EIGHT, false) if has_own_code(NO_WALLS) => {
                take_turns!(Moves::EIGHT, false, SMALL)
            }
            (Moves::FOUR, true) if has_own_code(FOUR_WAYS_AMONG_WALLS) => {
                take_turns!(Moves::FOUR, true, SMALL)
            }
            (_, false) if !SMALL => take_turns!(moves, false, false),
            _ => take_turns!(moves, true, false),
        };
        if !goes_on {
            break;
        }
    }
    is_at_limit
}

#[inline(never)]
fn take_turns(
    board: &mut Board,
    max_steps: u32,
    visit: &mut impl FnMut(Place, u32) -> Then,
    step: impl Fn(&mut Turn),
) -> bool {
    board.take_turns(
        max_steps,
        #[inline(always)]
        |turn, steps| {
            match visit(turn.place(), steps) {
                Then::StepOn => step(turn),
                Then::HoldBack => {}
                Then::Stop => return false,
            }
            true
        },
    )
}

#[inline(always)]
fn step_each_way(
    turn: &mut Turn,
    moves: Moves,
    has_walls: bool,
    is_constant: bool,
    is_traced: bool,
) {
    macro_rules! step {
        ($way:expr) => {
            turn.step(
                Direction($way),
                is_traced,
                #[inline(always)]
                |turn| is_able(turn, moves, has_walls, Direction($way)),
            )
        };
    }
    if SMALL && !is_constant {
        // One copy of a step serves every direction, and most are ruled out before it.
        let mut unfound = 0;
        unrolled!(way in [0, 1, 2, 3, 4, 5, 6, 7] => unfound |= u8::from(turn.is_unfound(Direction(way))) << way);
        for way in ones((unfound & moves.ways()).into()) {
            step!(way as u8);
        }
        return;
    }
    unrolled!(way in [0, 1, 2, 3] => step!(way));
    if moves.has_diagonals() {
        unrolled!(way in [4, 5, 6, 7] => step!(way));
    }
}

/// Whether a step can be taken to a cell that is known to be open.
#[inline(always)]
fn is_able(turn: &Turn, moves: Moves, has_walls: bool, direction: Direction) -> bool {
    moves.has(direction)
        & can_step(
            direction,
            moves.corners(),
            #[inline(always)]
            |to| to == direction || turn.is_open(to),
            #[inline(always)]
            |from, way| {
                let to = if from.is_some() { direction } else { way };
                has_walls && turn.has_walls() && turn.walls(from).bars(way, turn.walls(Some(to)))
            },
        )
}
