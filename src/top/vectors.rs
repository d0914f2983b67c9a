//! The top count on wide vectors, each of which is treated as one long integer.
//!
//! A carry only runs upward, so the row is also kept reversed, and both fills are additions. Each
//! row waits for the last, so the grid is read during that wait.

use super::{for_batches, rows_of};
use crate::Grid;
use crate::bits::{self, WORD_BYTES, Word};
use crate::simd::{Cpu, Token};
use fearless_simd::prelude::*;

/// How many rows the reading keeps ahead. A vector cannot be loaded from words just stored.
const LEAD: usize = 8;
/// The most words of a row that stay in registers.
const MOST_HELD: usize = 16;

/// Moves on through the rows of `grid` from `first_row`, and counts the cells reached. It declines
/// rows of one word, and CPUs that cannot reverse bits cheaply.
#[inline]
pub(super) fn try_advance(words: &mut [Word], grid: &Grid, first_row: u32) -> Option<u32> {
    let [reached, _, spare @ ..] = rows_of(words)?;
    let words = Some(grid.cols().div_ceil(Word::BITS) as usize).filter(|&words| words > 1)?;
    // Wider vectors than the row fills by half would only add work.
    match Token::current().at_most(words.next_power_of_two().max(4) * WORD_BYTES) {
        Token::Avx512(simd) => Some(simd.enter(
            #[inline(always)]
            || advance(simd, grid, first_row, words, reached, spare),
        )),
        Token::Avx2(simd) => Some(simd.enter(
            #[inline(always)]
            || advance(simd, grid, first_row, words, reached, spare),
        )),
        Token::Base(_) | Token::Portable => None,
    }
}

#[inline(always)]
fn advance<S: Simd>(
    simd: S,
    grid: &Grid,
    first_row: u32,
    words: usize,
    reached: &mut [Word],
    [reversed, spare]: [&mut [Word]; 2],
) -> u32 {
    let lanes = S::u64s::LEN;
    let words = words.next_multiple_of(lanes);
    let (reached, spare) = (known!(reached.get_mut(..words)), known!(spare.get_mut(..words)));
    // With a constant length, copies of the row stay in registers.
    unrolled!(held in [lanes, 2 * lanes] => if words == held {
        let [cells, reversed] = &mut [[0; MOST_HELD]; 2];
        cells[..held].copy_from_slice(&reached[..held]);
        Row::new(simd, &mut cells[..held], &mut reversed[..held]).advance(grid, first_row, spare);
        reached[..held].copy_from_slice(&cells[..held]);
        return bits::count(reached);
    });
    Row::new(simd, reached, known!(reversed.get_mut(..words))).advance(grid, first_row, spare);
    bits::count(reached)
}

/// The reached cells of a row, in whole vectors, and the same with each vector reversed.
struct Row<'r, S> {
    simd: S,
    cells: &'r mut [Word],
    reversed: &'r mut [Word],
}

impl<'r, S: Simd> Row<'r, S> {
    const LANES: usize = S::u64s::LEN;

    #[inline(always)]
    fn new(simd: S, cells: &'r mut [Word], reversed: &'r mut [Word]) -> Self {
        for (cells, reversed) in
            cells.chunks_exact(Self::LANES).zip(reversed.chunks_exact_mut(Self::LANES))
        {
            reverse::<S>(S::u64s::from_slice(simd, cells)).store_slice(reversed);
        }
        Self { simd, cells, reversed }
    }

    #[inline(always)]
    fn advance(&mut self, grid: &Grid, first_row: u32, spare: &mut [Word]) {
        let words = self.cells.len();
        let Some(packed) = grid.packed().filter(|_| words <= MOST_HELD) else {
            return for_batches(
                grid,
                first_row,
                spare,
                #[inline(always)]
                |mut rows| {
                    while let Some(open) = rows.split_off(..words) {
                        self.step(open);
                    }
                    !self.is_empty()
                },
            );
        };
        let (mut ring, rows) = ([[0; MOST_HELD]; LEAD], (grid.rows() - first_row) as usize);
        let lead = rows.min(LEAD);
        for row in 0..rows + lead {
            if row >= lead {
                self.step(known!(ring[(row - lead) % LEAD].get(..words)));
                if row % LEAD == 0 && self.is_empty() {
                    return;
                }
            }
            if row < rows {
                packed.read_row(
                    self.simd,
                    first_row + row as u32,
                    known!(ring[row % LEAD].get_mut(..words)),
                );
            }
        }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        let mut any = S::u64s::splat(self.simd, 0);
        for cells in self.cells.chunks_exact(Self::LANES) {
            any |= S::u64s::from_slice(self.simd, cells);
        }
        crate::simd::is_zero(any)
    }

    /// Moves on to the row `open`. Both fills start from the same seeds, so they run side by side.
    #[inline(always)]
    fn step(&mut self, open: &[Word]) {
        let (simd, open) = (self.simd, open.chunks_exact(Self::LANES));
        let mut carry = false;
        for (cells, open) in self.cells.chunks_exact_mut(Self::LANES).zip(open.clone()) {
            fill_up(simd, S::u64s::from_slice(simd, open), cells, &mut carry);
        }
        let mut carry = false;
        for (reversed, open) in self.reversed.chunks_exact_mut(Self::LANES).rev().zip(open.rev()) {
            fill_up(simd, reverse::<S>(S::u64s::from_slice(simd, open)), reversed, &mut carry);
        }
        for (cells, reversed) in self
            .cells
            .chunks_exact_mut(Self::LANES)
            .zip(self.reversed.chunks_exact_mut(Self::LANES))
        {
            let (up, down) =
                (S::u64s::from_slice(simd, cells), S::u64s::from_slice(simd, reversed));
            (up | reverse::<S>(down)).store_slice(cells);
            (down | reverse::<S>(up)).store_slice(reversed);
        }
    }
}

/// Reverses all the bits of a vector.
#[inline(always)]
fn reverse<S: Simd>(cells: S::u64s) -> S::u64s {
    cells.to_bytes().reverse().reverse_bits().bitcast()
}

/// As [`bits::fill_up`], from those of `cells` that are open. `carry` says whether the cell before
/// the vector is reached, and is updated to say so of its last.
#[inline(always)]
fn fill_up<S: Simd>(simd: S, open: S::u64s, cells: &mut [Word], carry: &mut bool) {
    let seeds = S::u64s::from_slice(simd, cells) & open;
    let sum = open + seeds;
    // One short addition, of the lanes that carry out and of those that would pass a carry on,
    // stands for the long one.
    let generate = (open & !sum | seeds).cast_signed().simd_lt(0).to_bitmask();
    let propagate = sum.simd_eq(Word::MAX).to_bitmask();
    let carries = (generate << 1 | u64::from(*carry)) + propagate;
    *carry = carries >> S::u64s::LEN != 0;
    let minus_ones = S::mask64s::from_bitmask(simd, carries ^ propagate).to_vector();
    let sum = sum - minus_ones.bitcast::<S::u64s>();
    (open & !sum | seeds).store_slice(cells);
}
