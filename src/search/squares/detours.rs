//! Routes by straight steps, by Hadlock's algorithm.
//!
//! A route is as long as the straight distance, plus two for each step away from its end. A level
//! is a number of such detours, so steps toward the end are free and fill whole squares at once.

use super::free_steps::Toward;
use super::lanes::{ByRows, Lanes};
use super::table::{Parities, WORDS, place_of, square_of};
use super::turn::Turn;
use super::{Question, Retrace, Search};
use crate::search::Then;
use crate::search::lookout::Lookout;
use crate::search::route::Errand;
use crate::search::trail::{Route, Trail};
use crate::simd::{Token, dispatch};
use crate::store::Arena;
use crate::{Cell, Error};

#[inline(never)]
pub(crate) fn search<'s>(errand: &Errand, arena: &mut Arena<'s>) -> Result<Route<'s>, Error> {
    let &Errand { ref terrain, from, to, max_steps } = errand;
    let retrace = Retrace::new(Search::new(terrain, arena)?, errand);
    let retrace = arena.keep(retrace)?;
    let (search, moves) = (&mut retrace.search, terrain.moves.straight());
    search.start_at(terrain, from, false);
    let (lookout, least) = (Lookout::new(errand, false, arena), from.steps_to(to, false));
    macro_rules! seek {
        ($lanes:expr, $moves:expr, $free:expr) => {{
            let mut seeker =
                Seeker { end: (square_of(to), place_of(to)), lookout, is_found: false };
            search.run(terrain, ($lanes, $moves, $free), (max_steps - least) / 2, &mut seeker);
            seeker.is_found
        }};
    }
    let is_found = dispatch!(Token::current().at_most(32), simd => {
        let slopes = &super::free_steps::Slopes::new(simd, to);
        // A constant set folds every test of a direction away.
        match moves {
            crate::Moves::FOUR => seek!(simd, crate::Moves::FOUR, slopes),
            _ => seek!(simd, moves.straight(), slopes),
        }
    }, else seek!(ByRows, moves, Toward(to)));
    let level = search.level;
    let steps = if is_found { least + 2 * level } else { u32::MAX };
    Ok(errand.route(Trail::Detours(retrace, Parities::of(level)), steps))
}

struct Seeker<'l> {
    /// The square with the end, and its place in that.
    end: (Cell, (usize, u32)),
    lookout: Lookout<'l>,
    is_found: bool,
}

impl Question for Seeker<'_> {
    #[inline(always)]
    fn visit<L: Lanes>(&mut self, turn: &Turn<L>, at: Cell, _: u32) -> Then {
        let (square, (word, bit)) = self.end;
        if at == square && turn.cells[word % WORDS] & bit != 0 {
            self.is_found = true;
            return Then::Stop;
        }
        if self.lookout.sees_no_route(10) { Then::Stop } else { Then::StepOn }
    }
}
