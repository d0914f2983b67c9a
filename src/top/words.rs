//! The top count, a word at a time.

use super::{for_batches, rows_of};
use crate::bits::{self, TOP_BIT, WORD_BITS, Word};
use crate::moves::Direction;
use crate::simd::{Cpu, Token, dispatch};
use crate::{Cell, Grid, SMALL};

/// Moves on through the rows of `grid` from `first_row`.
#[inline(never)]
pub(super) fn advance(words: &mut [Word], grid: &Grid, first_row: u32) {
    let [reached, _, spare, _] = known!(rows_of(words));
    let words = if SMALL { reached.len() } else { grid.cols().div_ceil(Word::BITS) as usize };
    let (reached, spare) = (known!(reached.get_mut(..words)), known!(spare.get_mut(..words)));
    dispatch!(words Token::for_fills(), cpu => {
        for_batches(grid, first_row, spare, #[inline(always)] |mut rows| {
            if let (false, [reached]) = (SMALL, &mut *reached) {
                // With nothing to carry, the row stays in a register.
                *reached = rows.iter().fold(*reached, |reached, &open| cpu.fill_runs(open, open & !reached));
            } else {
                while let Some(open) = rows.split_off(..words) {
                    step(reached, open);
                }
            }
            reached.iter().any(|&word| word != 0)
        });
    });
}

/// Moves `reached` on to the row `open`: a fill up the row, and then one down it.
#[inline(always)]
fn step(reached: &mut [Word], open: &[Word]) {
    let mut carry = 0;
    for (reached, &open) in reached.iter_mut().zip(open) {
        *reached = bits::fill_up(open, (*reached | carry) & open);
        carry = *reached >> (WORD_BITS - 1);
    }
    let mut carry = 0;
    for (reached, &open) in reached.iter_mut().zip(open).rev() {
        let seeds = *reached | carry & open;
        // Filling down is the dear half. A CPU that predicts no branches can afford to ask first.
        *reached = if SMALL && seeds >> 1 & open & !seeds == 0 {
            seeds
        } else {
            bits::fill_down(open, seeds)
        };
        // Others had better know the carry ahead of the fill, so that the next word need not wait.
        let reaches_first =
            if SMALL { *reached & 1 != 0 } else { seeds & !open.wrapping_add(1) != 0 };
        carry = Word::from(reaches_first) << (WORD_BITS - 1);
    }
}

/// As [`advance`], for a grid with walls.
#[inline(never)]
pub(super) fn advance_among_walls(
    words: &mut [Word],
    grid: &Grid,
    first_row: u32,
    mut is_entered: bool,
) {
    let [next, back, down] = [Direction::NEXT_COL, Direction::PREV_COL, Direction::NEXT_ROW];
    let [reached, stuck, _, can_go_back] = known!(rows_of(words));
    for row in first_row..grid.rows() {
        let (mut arriving, mut can_land_back) = (0, 0);
        let cells = reached.iter_mut().zip(&mut *stuck).zip(&mut *can_go_back);
        for (word, ((reached, stuck), can_go_back)) in (0..).zip(cells) {
            let first = Cell::new(row, word * Word::BITS);
            if !SMALL && first.col >= grid.cols() {
                break;
            }
            let (open, walls) = (grid.read_word(first), grid.read_wall_words(first));
            let can_land = |way| open & !walls.no_entry(way);
            let from_above = *reached & !*stuck & if is_entered { can_land(down) } else { open };
            let seeds = from_above | arriving & can_land(next);
            *reached = bits::slide_up(!walls.no_exit(next) & can_land(next) >> 1, seeds);
            arriving = (*reached & !walls.no_exit(next)) >> (WORD_BITS - 1);
            *can_go_back = !walls.no_exit(back) & (can_land(back) << 1 | can_land_back);
            can_land_back = can_land(back) >> (WORD_BITS - 1);
            *stuck = walls.no_exit(down);
        }
        let (mut arriving, mut any) = (0, 0);
        for (reached, &can_go_back) in reached.iter_mut().zip(&*can_go_back).rev() {
            *reached = bits::slide_down(can_go_back, *reached | arriving);
            arriving = if *reached & can_go_back & 1 != 0 { TOP_BIT } else { 0 };
            any |= *reached;
        }
        if any == 0 {
            return;
        }
        is_entered = true;
    }
}
