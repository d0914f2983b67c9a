//! Flooding one block, by sweeps down and up that stop where they gain nothing.

use super::blocks::Block;
use crate::Moves;
use crate::bits::{self, WORD_BITS, Word};
use crate::simd::Simd;

/// The cells that a visit finished along the block's edges.
#[derive(Default)]
pub(super) struct Gains {
    /// The first and the last column, a bit for each row.
    pub sides: [Word; 2],
    /// The first and the last row.
    pub ends: [Word; 2],
    /// The rows that gained anything.
    pub rows: Word,
}

/// Takes every step that stays inside the block, until it has no seeds.
#[inline(always)]
pub(super) fn flood_block<S: Simd>(block: &mut Block, moves: Moves) -> Gains {
    let ends =
        |waiting: &[Word]| [waiting.first(), waiting.last()].map(|end| end.copied().unwrap_or(0));
    let before = ends(block.waiting);
    let mut gains = Gains::default();
    let mut seeded = core::mem::take(&mut block.record.seeded);
    while seeded != 0 {
        seeded = sweep::<S, 1>(block, moves, seeded, &mut gains);
        seeded = sweep::<S, -1>(block, moves, seeded, &mut gains);
    }
    let after = ends(block.waiting);
    gains.ends = [before[0] ^ after[0], before[1] ^ after[1]];
    block.record.untried[0] &= !gains.sides[0];
    block.record.untried[1] &= !gains.sides[1];
    gains
}

/// From each seeded row, goes on in the direction `AHEAD` while rows gain cells. Steps the other
/// way become seeds, whose rows are returned.
#[inline(always)]
fn sweep<S: Simd, const AHEAD: i32>(
    block: &mut Block,
    moves: Moves,
    mut seeded: Word,
    gains: &mut Gains,
) -> Word {
    let height = block.waiting.len().min(block.reached.len()).min(WORD_BITS);
    let (reached, waiting) = (&mut block.reached[..height], &mut block.waiting[..height]);
    let mut seeded_behind = 0;
    while seeded != 0 {
        let mut row = if AHEAD > 0 {
            seeded.trailing_zeros()
        } else {
            Word::BITS - 1 - seeded.leading_zeros()
        } as usize;
        let first_bit: Word = 1 << row;
        let (mut filled, mut open_behind) = (0, 0);
        while row < height {
            let open = reached[row] | waiting[row];
            let seeds =
                (reached[row] | step(moves, AHEAD, filled, open_behind, open)) & waiting[row];
            if seeds == 0 {
                break;
            }
            filled = fill_row::<S>(moves, waiting[row], seeds);
            reached[row] |= filled;
            waiting[row] ^= filled;
            gains.sides[0] |= (filled & 1) << row;
            gains.sides[1] |= filled >> (WORD_BITS - 1) << row;

            let behind = row.wrapping_add_signed(-AHEAD as isize);
            if behind < height {
                let seeds = step(moves, -AHEAD, filled, open, reached[behind] | waiting[behind])
                    & waiting[behind];
                reached[behind] |= seeds;
                seeded_behind |= Word::from(seeds != 0) << behind;
            }
            open_behind = open;
            row = row.wrapping_add_signed(AHEAD as isize);
        }
        // The bit of the row that stopped the sweep, or none past the word's ends.
        let stop_bit = if row < WORD_BITS { 1 << row } else { 0 };
        let swept = if AHEAD > 0 {
            Word::wrapping_sub(stop_bit, first_bit)
        } else {
            (first_bit << 1).wrapping_sub((stop_bit << 1).max(Word::from(stop_bit == 0)))
        };
        gains.rows |= swept;
        seeded &= !(swept | stop_bit);
    }
    seeded_behind
}

/// Every cell of a row that its `seeds` reach.
#[inline(always)]
fn fill_row<S: Simd>(moves: Moves, open: Word, seeds: Word) -> Word {
    match (moves.has((0, -1)), moves.has((0, 1))) {
        (true, true) => S::fill_runs(open, seeds),
        (true, false) => bits::fill_down(open, seeds),
        (false, true) => bits::fill_up(open, seeds),
        (false, false) => seeds,
    }
}

/// Where `cells` land when they step by `rows`, from a row `open_here` to a row `open_there`.
#[inline(always)]
fn step(moves: Moves, rows: i32, cells: Word, open_here: Word, open_there: Word) -> Word {
    let mut landed = if moves.has((rows, 0)) { cells } else { 0 };
    if moves.has_diagonals() {
        for cols in [-1, 1] {
            if moves.has((rows, cols)) {
                landed |= bits::shift(cells, cols)
                    & moves.corners().allow(open_here, bits::shift(open_there, cols));
            }
        }
    }
    landed
}
