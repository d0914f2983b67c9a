//! Routes by straight steps, by Hadlock's algorithm.
//!
//! A route is as long as the straight distance, plus two for each step away from its end. A level
//! is a number of such detours, so steps toward the end are free and fill whole squares at once.

use super::by_rows::ByRows;
use super::table::{Parities, SIDE, Square, Squares, is_settled};
use super::turn::{Lanes, Turn, take_planes};
use super::{Question, Retrace, Search};
use crate::search::Then;
use crate::search::lookout::Lookout;
use crate::search::route::Errand;
use crate::search::trail::{Route, Trail};
use crate::simd::{Token, dispatch};
use crate::store::{Arena, Levels};
use crate::{Cell, Error};

#[inline(never)]
pub(crate) fn search<'s>(errand: &Errand, arena: &mut Arena<'s>) -> Result<Route<'s>, Error> {
    let retrace = Retrace::new(Squares::new(&errand.terrain, arena)?, errand);
    let retrace = arena.keep(retrace)?;
    let (squares, moves) = (&mut retrace.squares, errand.terrain.moves.straight());
    let (levels, planes) = (&mut Levels::new(squares.len(), arena)?, take_planes(arena)?);
    let (lookout, mut search) = (
        &mut Lookout::new(errand, false, arena),
        Search { terrain: &errand.terrain, squares, levels },
    );
    search.start_alone(errand.from);
    let least = errand.from.steps_to(errand.to, false);
    macro_rules! seek {
        ($lanes:expr, $moves:expr, $planes:expr, $free:expr) => {{
            let seeker = &mut Seeker { free: $free, end: errand.to, lookout, is_found: false };
            let level = search.run(
                &mut Turn::new($lanes, $moves, $planes),
                (errand.max_steps - least) / 2,
                seeker,
            );
            seeker.is_found.then_some(level)
        }};
    }
    let level = dispatch!(Token::current(), simd => {
        let free = &super::by_vectors::FreeSteps::new(simd, errand.to);
        // A constant set folds every test of a direction away.
        match moves {
            crate::Moves::FOUR => seek!(simd, crate::Moves::FOUR, &mut [[0; _]; 2], free),
            _ => seek!(simd, moves.straight(), &mut [[0; _]; 2], free),
        }
    }, else seek!(ByRows, moves, planes, errand.to));
    let trail = Trail::Detours(retrace, Parities::of(level.unwrap_or(0)));
    Ok(errand.route(trail, level.map_or(u32::MAX, |level| least + 2 * level)))
}

/// What takes the free steps within a square.
pub(super) trait Slide<L: Lanes>: Copy {
    /// Settles the entered cells, and all that free steps lead to from them. `toward_end` has a bit for each
    /// direction in which the square with the end lies further on.
    fn settle(self, turn: &mut Turn<L>, square: &mut Square, toward_end: u8, parity: usize);
}

struct Seeker<'a, 'l, F> {
    free: F,
    end: Cell,
    lookout: &'a mut Lookout<'l>,
    is_found: bool,
}

impl<L: Lanes, F: Slide<L>> Question<L> for Seeker<'_, '_, F> {
    const HAS_FREE_STEPS: bool = true;

    #[inline(always)]
    fn settle(
        &mut self,
        turn: &mut Turn<L>,
        square: &mut Square,
        at: Cell,
        level: u32,
    ) -> (Then, u8) {
        let ways = |at: u32, end: u32| u8::from(at < end / SIDE) | u8::from(at > end / SIDE) << 1;
        let toward_end = ways(at.col, self.end.col) | ways(at.row, self.end.row) << 2;
        // The compiler must still know after this call that there are no diagonals.
        let moves = turn.moves;
        self.free.settle(turn, square, toward_end, level as usize % 2);
        turn.moves = moves;
        if toward_end == 0 && is_settled(square, self.end, Parities::of(level)) {
            self.is_found = true;
            return (Then::Stop, 0);
        }
        (if self.lookout.sees_no_route(10) { Then::Stop } else { Then::StepOn }, toward_end)
    }
}
