//! Flooding one block by straight steps among walls, a band of sixteen rows at a time.
//!
//! ```text
//! while a band is seeded:
//!     until its cells stop spreading, step them along the columns and then along the rows
//!     seed the bands beside it with the cells that step out
//! ```
//!
//! Thin walls turn a front at nearly every cell, and no CPU could predict a sweep that followed it. Each lane has
//! four rows, so that most steps along columns go from vector to vector.

use super::flood::{Block, Gains, Rule};
use crate::Moves;
use crate::bits::{WORD_BITS, Word, first_bits};
use crate::moves::Direction;
use crate::simd::{Token, dispatch, is_zero, swap_vectors_and_lanes};
use fearless_simd::{prelude::*, u64x4};

const ROWS: usize = 16;

/// Row `r` of a band is in lane `r / 4` of vector `r % 4`.
type Band<S> = [u64x4<S>; 4];

/// The band whose every `$vector` is `$body`.
macro_rules! band {
    ($vector:ident => $body:expr) => { band!($vector in 0, 1, 2, 3 => $body) };
    ($vector:ident in $($index:literal),* => $body:expr) => { [$({ let $vector = $index; $body }),*] };
}

/// Takes every step that stays inside a block, starting from its `seeded` rows, unless it declines. Most regions
/// are too small to repay loading a band, and so is a block with less than half of one.
#[inline(always)]
pub(super) fn try_flood(block: &mut Block, seeded: Word, rule: Rule) -> Option<Gains> {
    let is_suited = !block.barred.is_empty() && !rule.moves.has_diagonals() && !rule.is_two_way;
    (is_suited && block.open.len() >= ROWS / 2).then_some(())?;
    dispatch!(Token::current().at_most(32), simd => Some(flood(simd, block, seeded, rule.moves)), else None)
}

#[inline(always)]
fn flood<S: Simd>(simd: S, block: &mut Block, mut seeded: Word, moves: Moves) -> Gains {
    let (height, mut gains) = (block.open.len(), Gains { rows: 0, cols: Word::MAX });
    while seeded != 0 {
        let first = seeded.trailing_zeros() as usize / ROWS * ROWS;
        let rows = first..height.min(first + ROWS);
        let bits = first_bits(rows.len().max(1)) << first;
        (seeded, gains.rows) = (seeded & !bits, gains.rows | bits);

        let mut barred = [[u64x4::splat(simd, Word::MAX); 4]; 4];
        unrolled!(way in [0, 1, 2, 3] => if moves.has(Direction(way as u8)) {
            barred[way] = load(simd, known!(block.barred.get(way * height + first..way * height + rows.end)));
        });
        let open = load(simd, known!(block.open.get(rows.clone())));
        let reached = known!(block.reached.get_mut(rows.clone()));
        store(spread(load(simd, reached), &open, &barred), reached);

        unrolled!(way in [Direction::NEXT_ROW, Direction::PREV_ROW] => if moves.has(way) {
            let from = if way == Direction::NEXT_ROW { rows.end - 1 } else { first };
            let to = from.wrapping_add_signed(way.delta().0 as isize);
            let able = known!(block.reached.get(from)) & !known!(block.barred.get(way.index() * height + from));
            if let (Some(open), Some(reached)) = (block.open.get(to), block.reached.get_mut(to)) {
                let seeds = able & open & !*reached;
                *reached |= seeds;
                seeded |= Word::from(seeds != 0) << (to % WORD_BITS);
            }
        });
    }
    gains
}

/// `barred` has, for each direction, the cells whose step that way is.
#[inline(always)]
fn spread<S: Simd>(mut cells: Band<S>, open: &Band<S>, barred: &[Band<S>; 4]) -> Band<S> {
    // The cells that can step along a row, and those that a step along a column can enter.
    let right = band!(at => !barred[0][at] & open[at] >> 1);
    let left = band!(at => !barred[1][at] & open[at] << 1);
    let left_twice = band!(at => left[at] & left[at] << 1);
    let from_above = band!(at => !above(&barred[2], at) & open[at]);
    let from_below = band!(at => !below(&barred[3], at) & open[at]);
    loop {
        let (mut falling, mut rising) = (cells, cells);
        unrolled!(at in [0, 1, 2, 3] => {
            falling[at] |= above(&falling, at) & from_above[at];
            rising[3 - at] |= below(&rising, 3 - at) & from_below[3 - at];
        });
        // As in `bits::slide_up`, a carry goes right to the end of its run. Going as far left would cost more than it saves.
        let after = band!(at => {
            let seeds = falling[at] | rising[at];
            let leftward = seeds | (seeds & left[at]) >> 1;
            (right[at] + (seeds & right[at])) ^ right[at] | leftward | (leftward & left_twice[at]) >> 2
        });
        let [a, b, c, d] = band!(at => after[at] ^ cells[at]);
        if is_zero(a | b | c | d) {
            return cells;
        }
        cells = after;
    }
}

/// The row before each of those in one vector of a band.
#[inline(always)]
fn above<S: Simd>(band: &Band<S>, vector: usize) -> u64x4<S> {
    if vector == 0 { band[3].shift_elements_right::<1>(0) } else { band[vector - 1] }
}

/// The row after each.
#[inline(always)]
fn below<S: Simd>(band: &Band<S>, vector: usize) -> u64x4<S> {
    if vector == 3 { band[0].shift_elements_left::<1>(0) } else { band[vector + 1] }
}

/// Rows past the last are empty.
#[inline(always)]
fn load<S: Simd>(simd: S, rows: &[Word]) -> Band<S> {
    let mut padded;
    let rows = match rows.first_chunk::<ROWS>() {
        Some(rows) => rows,
        None => {
            padded = [0; ROWS];
            padded.iter_mut().zip(rows).for_each(|(slot, row)| *slot = *row);
            &padded
        }
    };
    swap_vectors_and_lanes(band!(at => u64x4::load_array_ref(simd, &rows.as_chunks().0[at])))
}

#[inline(always)]
fn store<S: Simd>(band: Band<S>, rows: &mut [Word]) {
    let band = swap_vectors_and_lanes(band);
    let all: [[Word; 4]; 4] = band!(at => band[at].into());
    match rows.first_chunk_mut::<ROWS>() {
        Some(rows) => rows.copy_from_slice(all.as_flattened()),
        None => rows.iter_mut().zip(all.as_flattened()).for_each(|(row, cells)| *row = *cells),
    }
}
