//! Planes as words of two rows, for CPUs without vectors.

use super::detours::Slide;
use super::table::{Plane, SIDE, Square, WORDS};
use super::turn::{Lanes, Turn};
use crate::bits::{self, Word};
use crate::moves::Direction;
use crate::{Cell, Moves};

/// The first cell of both rows.
const FIRSTS: u32 = 0x0001_0001;

#[derive(Clone, Copy)]
pub(super) struct ByRows;

impl Lanes for ByRows {
    type Part = u32;
    const PARTS: usize = WORDS;

    #[inline(always)]
    fn none(self) -> u32 {
        0
    }

    #[inline(always)]
    fn is_empty(part: u32) -> bool {
        part == 0
    }

    #[inline(never)]
    fn is_blank(self, plane: &Plane) -> bool {
        let mut any = 0;
        unrolled!(word in [0, 1, 2, 3, 4, 5, 6, 7] => any |= plane[word]);
        any == 0
    }

    #[inline(always)]
    fn load(self, plane: &Plane, at: usize) -> u32 {
        plane[at % WORDS]
    }

    #[inline(always)]
    fn store(part: u32, plane: &mut Plane, at: usize) {
        plane[at % WORDS] = part;
    }

    #[inline(always)]
    fn step(part: u32, direction: Direction) -> u32 {
        match direction {
            Direction::NEXT_COL => part << 1 & !FIRSTS,
            Direction::PREV_COL => (part & !FIRSTS) >> 1,
            Direction::NEXT_ROW => part << SIDE,
            _ => part >> SIDE,
        }
    }

    #[inline(always)]
    fn step_out(part: u32, direction: Direction) -> u32 {
        match direction {
            Direction::NEXT_COL => part >> (SIDE - 1) & FIRSTS,
            Direction::PREV_COL => (part & FIRSTS) << (SIDE - 1),
            Direction::NEXT_ROW => part >> SIDE,
            _ => part << SIDE,
        }
    }
}

#[inline(always)]
fn only_if(moves: Moves, way: Direction, cells: u32) -> u32 {
    if moves.has(way) { cells } else { 0 }
}

/// It needs only the route's end.
impl Slide<ByRows> for Cell {
    /// Free steps only lead toward the end's row, so the words above it are settled in order, then those
    /// below it, and its own last.
    #[inline(never)]
    fn settle(self, turn: &mut Turn<ByRows>, square: &mut Square, toward_end: u8, parity: usize) {
        let (end, moves) = (self, turn.moves);
        // The end's row or column in this square, or the nearest one.
        let nearest = |end: u32, ways: u8| match ways % 4 {
            0 => end % SIDE,
            1 => SIDE - 1,
            _ => 0,
        };
        let (end_row, end_col) = (nearest(end.row, toward_end >> 2), nearest(end.col, toward_end));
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
