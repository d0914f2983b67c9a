//! The steps that lead on within a level: none, or those toward a route's end.

use super::lanes::{ByRows, FIRSTS, Lanes};
use super::table::{SIDE, Square, WORDS};
use super::turn::Turn;
use crate::bits::{self, Word};
use crate::moves::Direction;
use crate::{Cell, Moves};
#[cfg(vectors)]
use {
    super::lanes::leap,
    fearless_simd::{prelude::*, u16x16},
};

pub(super) trait FreeSteps<L: Lanes>: Copy {
    const ARE_ANY: bool = true;

    /// A bit for each direction in which a step out of the square `at` is free.
    fn exits(self, at: Cell) -> u8;

    /// Settles the entered cells of a square with those `exits`, and all that free steps lead to from them.
    fn settle(self, turn: &mut Turn<L>, square: &mut Square, exits: u8, parity: usize);
}

#[derive(Clone, Copy)]
pub(super) struct NoneFree;

impl<L: Lanes> FreeSteps<L> for NoneFree {
    const ARE_ANY: bool = false;

    #[inline(always)]
    fn exits(self, _: Cell) -> u8 {
        0
    }

    #[inline(always)]
    fn settle(self, turn: &mut Turn<L>, square: &mut Square, _: u8, parity: usize) {
        turn.settle(square, parity);
    }
}

/// The end of a route.
#[derive(Clone, Copy)]
pub(super) struct Toward(pub Cell);

#[inline(always)]
fn exits_toward(end: Cell, at: Cell) -> u8 {
    let ways = |at: u32, end: u32| u8::from(at < end / SIDE) | u8::from(at > end / SIDE) << 1;
    ways(at.col, end.col) | ways(at.row, end.row) << 2
}

#[inline(always)]
fn only_if(moves: Moves, way: Direction, cells: u32) -> u32 {
    if moves.has(way) { cells } else { 0 }
}

impl FreeSteps<ByRows> for Toward {
    #[inline(always)]
    fn exits(self, at: Cell) -> u8 {
        exits_toward(self.0, at)
    }

    /// Free steps only lead toward the end's row, so the words above it are settled in order, then those
    /// below it, and its own last.
    #[inline(never)]
    fn settle(self, turn: &mut Turn<ByRows>, square: &mut Square, exits: u8, parity: usize) {
        let (end, moves) = (self.0, turn.moves);
        // The end's row or column in this square, or the nearest one.
        let nearest = |end: u32, ways: u8| match ways % 4 {
            0 => end % SIDE,
            1 => SIDE - 1,
            _ => 0,
        };
        let (end_row, end_col) = (nearest(end.row, exits >> 2), nearest(end.col, exits));
        // The cells into which a step to the next column is free, and one to the previous.
        let right = only_if(moves, Direction::NEXT_COL, ((2 << end_col) - 2) * FIRSTS);
        let left = only_if(moves, Direction::PREV_COL, (0x8000 - (1 << end_col)) * FIRSTS);
        let [down, up] =
            [only_if(moves, Direction::NEXT_ROW, !0), only_if(moves, Direction::PREV_ROW, !0)];
        let (last, mut passed) = (end_row as usize / 2, 0);
        turn.begin();
        for done in 0..WORDS {
            let word = if done < last { done } else { WORDS - 1 + last - done } % WORDS;
            let mut seeds = turn.take_entered(square, parity, word);
            if done != last {
                seeds |= passed;
            }
            if word == last && last > 0 {
                seeds |= turn.cells[last - 1] >> SIDE & down;
            }
            let (open, mut cells) = (turn.unfound(square, word), 0);
            let is_falling = 2 * word < end_row as usize;
            seeds &= open;
            while seeds != 0 {
                cells |= bits::fill_up(Word::from(right & open | seeds), seeds.into()) as u32;
                if seeds >> 1 & left & open & !cells != 0 {
                    cells |= bits::fill_down(Word::from(left & open), seeds.into()) as u32;
                }
                seeds = if is_falling { cells << SIDE & down } else { cells >> SIDE & up }
                    & open
                    & !cells;
            }
            turn.settle_part(square, parity, word, cells);
            passed = if done < last { cells >> SIDE & down } else { cells << SIDE & up };
        }
    }
}

/// The cells into which a step comes nearer to an end.
#[cfg(vectors)]
pub(super) struct Slopes<S: Simd> {
    end: Cell,
    /// To the next column, and to the previous: in the squares level with the end's, before it and after it.
    /// The fourth spares a check of the index.
    across: [[u16x16<S>; 2]; 4],
    /// Likewise for rows.
    along: [[u16x16<S>; 2]; 4],
}

#[cfg(vectors)]
impl<S: Simd> Slopes<S> {
    #[inline(always)]
    pub fn new(simd: S, end: Cell) -> Self {
        let (row, col) = ((end.row % SIDE) as u16, end.col % SIDE);
        let (none, all, rows) =
            (simd.none(), !simd.none(), u16x16::from_fn(simd, |row| row as u16));
        let level_across = [u16x16::splat(simd, !(!1 << col)), u16x16::splat(simd, !0 << col)];
        let level_along =
            [rows.simd_le(row).select(all, none), rows.simd_ge(row).select(all, none)];
        Self {
            end,
            across: [level_across, [all, none], [none, all], [none; 2]],
            along: [level_along, [all, none], [none, all], [none; 2]],
        }
    }
}

#[cfg(vectors)]
impl<S: Simd> FreeSteps<S> for &Slopes<S> {
    #[inline(always)]
    fn exits(self, at: Cell) -> u8 {
        exits_toward(self.end, at)
    }

    #[inline(always)]
    fn settle(self, turn: &mut Turn<S>, square: &mut Square, exits: u8, parity: usize) {
        let unfound = turn.unfound(square, 0);
        let mut cells = turn.take_entered(square, parity, 0) & unfound;
        let side = |ways: u8| usize::from(ways % 4);
        let ([right, left], [down, up]) = (self.across[side(exits)], self.along[side(exits >> 2)]);
        let by_one = Leaps::<S, 1>([right & unfound, left & unfound, down & unfound, up & unfound]);
        // Most turns add a step or none to a front. One that goes on is likely to cross the square.
        'slide: {
            for _ in 0..2 {
                if !by_one.grow(&mut cells, turn.moves, unfound) {
                    break 'slide;
                }
            }
            let by_two = by_one.doubled::<2>();
            let by_four = by_two.doubled::<4>();
            loop {
                cells = by_two.take(by_four.take(cells, turn.moves), turn.moves);
                if !by_one.grow(&mut cells, turn.moves, unfound) {
                    break;
                }
            }
        }
        turn.begin();
        turn.settle_part(square, parity, 0, cells);
    }
}

/// For each direction, the cells on which so many free steps in a line can end.
#[cfg(vectors)]
struct Leaps<S: Simd, const STEPS: usize>([u16x16<S>; 4]);

#[cfg(vectors)]
impl<S: Simd, const STEPS: usize> Leaps<S, STEPS> {
    #[inline(always)]
    fn doubled<const TWICE: usize>(&self) -> Leaps<S, TWICE> {
        const { assert!(TWICE == 2 * STEPS) };
        let mut ends = self.0;
        unrolled!(way in [0, 1, 2, 3] => ends[way] &= leap::<S, STEPS>(ends[way], Direction(way as u8)));
        Leaps(ends)
    }

    /// The `cells`, and those that one leap leads to.
    #[inline(always)]
    fn take(&self, cells: u16x16<S>, moves: Moves) -> u16x16<S> {
        let mut grown = cells;
        each_way!(way in moves.ways(), [0, 1, 2, 3] => grown |= leap::<S, STEPS>(cells, way) & self.0[way.index() % 4]);
        grown
    }

    /// Adds those, and tells whether any is new.
    #[inline(always)]
    fn grow(&self, cells: &mut u16x16<S>, moves: Moves, unfound: u16x16<S>) -> bool {
        let grown = self.take(*cells, moves);
        let is_growing = !S::is_empty(grown & (unfound ^ *cells));
        if is_growing {
            *cells = grown;
        }
        is_growing
    }
}
