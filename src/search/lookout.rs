//! A flood from a route's start, kept in step with the search from its goal. If the start is shut in,
//! the flood runs dry long before the search has been everywhere else.

use super::route::Errand;
use crate::SMALL;
use crate::grid::Terrain;
use crate::reach::Flood;
use crate::store::Arena;

/// On a grid with a shorter side, a whole search is over too soon to gain, or leaves no scratch to spare.
pub(super) const LEAST_SIDE: u32 = 256;
/// The nanoseconds of search before the first look, and between later ones. A look takes several hundred, so
/// the flood adds a few hundredths.
pub(super) const FIRST_WAIT: i32 = 1000;
const LATER_WAIT: i32 = 32_000;
/// No search takes less for each step between its ends, so those count from the outset.
const NANOSECONDS_PER_STEP: i32 = 8;
/// A closet may straddle this many blocks, so one look takes in as many, while each gains few rows.
const CLOSET_BLOCKS: usize = 4;
const CLOSET_ROWS: u32 = 16;

pub(super) struct Lookout<'l> {
    /// None in the small build, and once a route is known to exist.
    watch: Option<&'l mut Watch<'l>>,
    until_next: i32,
}

struct Watch<'l> {
    flood: Flood<'l, 'l>,
    errand: &'l Errand<'l>,
    has_started: bool,
}

/// The scratch that an engine which fills all it is given sets aside, in every build, out of `len`.
pub(super) const fn share(len: usize) -> usize {
    len / 16 * 5
}

impl<'l> Lookout<'l> {
    /// It takes a [`share`] of the scratch if the engine `is_greedy`, and otherwise what is left.
    #[inline(always)]
    pub fn new<'s: 'l>(errand: &'l Errand, is_greedy: bool, arena: &mut Arena<'s>) -> Self {
        let (&Terrain { grid, moves, rows, cols, .. }, mut watch) = (&errand.terrain, None);
        if rows.min(cols) >= LEAST_SIDE && !grid.has_walls() && (is_greedy || !SMALL) {
            let arena = arena.split_off(if is_greedy { share(arena.len()) } else { arena.len() });
            if let (Some(mut arena), false) = (arena, SMALL) {
                let flood = Flood::new(grid, moves.reversed().for_reachability(), 0, &mut arena);
                watch = flood
                    .and_then(|flood| arena.keep(Watch { flood, errand, has_started: false }))
                    .ok();
            }
        }
        let steps = errand.from.steps_to(errand.to, true) as i32;
        Self { watch, until_next: FIRST_WAIT - NANOSECONDS_PER_STEP * steps }
    }

    /// Notes that the search has taken about so many more `nanoseconds` of a desktop's.
    #[inline(always)]
    pub fn sees_no_route(&mut self, nanoseconds: i32) -> bool {
        !SMALL && {
            self.until_next -= nanoseconds;
            self.until_next <= 0 && self.look()
        }
    }

    #[cold]
    #[inline(never)]
    fn look(&mut self) -> bool {
        self.until_next = i32::MAX;
        let Some(Watch { flood, errand, has_started }) = self.watch else { return false };
        let [start, goal] = [errand.to, errand.from].map(|end| end.plus(errand.terrain.origin));
        if !core::mem::replace(has_started, true) {
            flood.start(&[start], Some(goal));
        }
        (0..CLOSET_BLOCKS)
            .all(|_| flood.advance().is_some_and(|(_, rows)| rows.count_ones() <= CLOSET_ROWS));
        if flood.has_reached(goal) {
            self.watch = None;
            return false;
        }
        self.until_next = LATER_WAIT;
        flood.is_dry()
    }
}
