//! A square's turn, two rows to a word, for CPUs without vectors.

use super::Turn;
use super::squares::{ENTERED, Plane, SIDE, Square, UNSETTLED, WORDS};
use crate::bits::{self, Word};
use crate::moves::Direction;
use crate::{Cell, Moves};

/// The first cell of both rows, and the last.
const FIRSTS: u32 = 0x0001_0001;
const LASTS: u32 = 0x8000_8000;

pub(super) struct ByRows<'s> {
    end: Cell,
    /// The cells that this turn has settled.
    cells: &'s mut Plane,
    /// All of those words together.
    any: u32,
}

impl<'s> ByRows<'s> {
    #[inline(always)]
    pub fn new(end: Cell, cells: &'s mut Plane) -> Self {
        Self { end, cells, any: 0 }
    }
}

#[inline(always)]
fn only_if(moves: Moves, way: Direction, cells: u32) -> u32 {
    if moves.has(way) { cells } else { 0 }
}

#[inline(always)]
const fn unfound(square: &Square, word: usize) -> u32 {
    square[UNSETTLED][word] & square[UNSETTLED + 1][word]
}

impl Turn for ByRows<'_> {
    /// Free steps only lead toward the end's row, so the words above it are settled in order, then those
    /// below it, and its own last.
    #[inline(never)]
    fn settle(&mut self, square: &mut Square, toward_end: u8, parity: usize, moves: Moves) {
        // The end's row or column in this square, or the nearest one.
        let nearest = |end: u32, ways: u8| match ways % 4 {
            0 => end % SIDE,
            1 => SIDE - 1,
            _ => 0,
        };
        let (end_row, end_col) =
            (nearest(self.end.row, toward_end >> 2), nearest(self.end.col, toward_end));
        // The cells into which a step to the next column is free, and one to the previous.
        let right = only_if(moves, Direction::NEXT_COL, ((2 << end_col) - 2) * FIRSTS);
        let left = only_if(moves, Direction::PREV_COL, (0x8000 - (1 << end_col)) * FIRSTS);
        let [down, up] =
            [only_if(moves, Direction::NEXT_ROW, !0), only_if(moves, Direction::PREV_ROW, !0)];
        let (last, mut passed, mut any) = (end_row as usize / 2, 0, 0);
        for turn in 0..WORDS {
            let word = if turn < last { turn } else { WORDS - 1 + last - turn } % WORDS;
            let mut seeds = core::mem::take(&mut square[ENTERED + parity % 2][word]);
            if turn != last {
                seeds |= passed;
            }
            if word == last && last > 0 {
                seeds |= self.cells[last - 1] >> SIDE & down;
            }
            let (open, mut cells) = (unfound(square, word), 0);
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
            (self.cells[word], any) = (cells, any | cells);
            square[UNSETTLED + parity % 2][word] ^= cells;
            passed = if turn < last { cells >> SIDE & down } else { cells << SIDE & up };
        }
        self.any = any;
    }

    #[inline(never)]
    fn enter_beside(&self, square: &mut Square, parity: usize, moves: Moves) -> bool {
        let (right, left) = (
            only_if(moves, Direction::NEXT_COL, !FIRSTS),
            only_if(moves, Direction::PREV_COL, !LASTS),
        );
        let (down, up) =
            (only_if(moves, Direction::NEXT_ROW, !0), only_if(moves, Direction::PREV_ROW, !0));
        let mut above = 0;
        enter(square, parity, |word| {
            let (cells, below) =
                (self.cells[word], self.cells.get(word + 1).map_or(0, |&below| below));
            let falling = cells << SIDE | core::mem::replace(&mut above, cells) >> SIDE;
            cells << 1 & right
                | cells >> 1 & left
                | falling & down
                | (cells >> SIDE | below << SIDE) & up
        })
    }

    #[inline(always)]
    fn steps_out(&self, direction: Direction) -> bool {
        0 != match direction {
            Direction::NEXT_COL => self.any & LASTS,
            Direction::PREV_COL => self.any & FIRSTS,
            Direction::NEXT_ROW => self.cells[WORDS - 1] >> SIDE,
            _ => self.cells[0] << SIDE,
        }
    }

    #[inline(never)]
    fn enter_next(&self, square: &mut Square, parity: usize, direction: Direction) -> bool {
        enter(square, parity, |word| match (direction, word) {
            (Direction::NEXT_COL, _) => self.cells[word] >> (SIDE - 1) & FIRSTS,
            (Direction::PREV_COL, _) => self.cells[word] << (SIDE - 1) & LASTS,
            (Direction::NEXT_ROW, 0) => self.cells[WORDS - 1] >> SIDE,
            (Direction::PREV_ROW, 7) => self.cells[0] << SIDE,
            _ => 0,
        })
    }
}

/// Enters those of the cells that have `landed` in each word that are unfound.
#[inline(always)]
fn enter(square: &mut Square, parity: usize, mut landed: impl FnMut(usize) -> u32) -> bool {
    let (mut before, mut added) = (0, 0);
    for word in 0..WORDS {
        let cells = landed(word) & unfound(square, word);
        let entered = &mut square[ENTERED + parity % 2][word];
        (before, added, *entered) = (before | *entered, added | cells, *entered | cells);
    }
    before == 0 && added != 0
}
