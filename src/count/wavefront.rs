//! The order in which cells are counted.
//!
//! A cell's count needs those to its left and above, so the cells of an anti-diagonal are
//! independent. A band of rows goes across the grid with each row one column behind the last,
//! and a row of counts, the edge, is all that passes from one band to the next.

use super::edge::{Count, Edge, Piece};
use crate::bits::{WORD_BITS, Word, first_bits};
use crate::grid::Window;
use crate::simd::{Digits, Lanes, unrolled};
use crate::{Cell, Grid, scratch};
use core::mem::MaybeUninit;

/// `K` vectors of rows. Row `r` is in vector `r % K`, in lane `r / K` from the top. So only the first
/// vector's rows have the row above them in another lane, and the last row is the easiest to store.
pub(super) type Band<V, const K: usize> = [V; K];

pub(super) const MOST_STEPS: usize = 16;

/// A few steps of a band.
#[derive(Clone, Copy)]
pub(super) struct Stretch<V: Lanes, const K: usize> {
    /// Bit `step` of a row's lane says whether it is on an open cell at that step.
    open: Band<V, K>,
    /// How many stretches of this band came before.
    pub index: usize,
    /// The band needs no more steps than this.
    steps_left: usize,
}

impl<V: Lanes, const K: usize> Stretch<V, K> {
    /// No more than a word has bits.
    pub const ROWS: usize = K * V::LANES;

    /// Counts at most double in a step, so 16 steps fit above a digit. Bands are a multiple of
    /// this high, so a count enters the next band no more swollen than that band's own are.
    pub const STEPS: usize = if Self::ROWS < MOST_STEPS { Self::ROWS } else { MOST_STEPS };

    /// Steps each of `bands` on. It takes counts from the first of its `pieces`, and leaves its last
    /// row's in the second.
    #[inline(always)]
    pub fn run<const N: usize>(
        &self,
        bands: [&mut Band<V, K>; N],
        pieces: [[&Piece<V>; 2]; N],
        combine: impl Fn(V, V) -> V,
    ) {
        if pieces.as_flattened().iter().any(|piece| piece.len() < Self::STEPS) {
            return;
        }
        let (mut counts, open) = (bands.each_ref().map(|band| **band), self.open);
        self.each_step(
            #[inline(always)]
            |step| {
                for (counts, [above, below]) in counts.iter_mut().zip(pieces) {
                    let mut row_above = counts[K - 1].shift_in(above[step].get().0);
                    below[step].set(Count(V::as_lanes(&mut [counts[K - 1]])[0]));
                    for vector in 0..K {
                        let sum =
                            combine(counts[vector], row_above).keep(open[vector], step as u32);
                        row_above = core::mem::replace(&mut counts[vector], sum);
                    }
                }
            },
        );
        for (band, counts) in bands.into_iter().zip(counts) {
            *band = counts;
        }
    }

    /// Short bands are for small grids, where it pays to cut their last stretch short.
    #[inline(always)]
    fn each_step(&self, mut take: impl FnMut(usize)) {
        unrolled!(step in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => {
            if step == Self::STEPS || (K < 8 && step % 4 == 0 && step >= self.steps_left) {
                return;
            }
            take(step);
        });
    }
}

/// A way to hold the counts of a band.
pub(super) trait Counts<V: Lanes, const K: usize> {
    fn begin_band(&mut self);
    fn is_zero(&self) -> bool;
    fn run(&mut self, stretch: &Stretch<V, K>, edge: &Edge<V, K>);
}

/// Adds `carries` from the digit below to `digits`, and replaces them with the digits' own.
#[inline(always)]
pub(super) fn carry_out<V: Digits, const K: usize>(
    digits: &mut Band<V, K>,
    carries: &mut Band<V, K>,
) {
    for (digits, carry) in digits.iter_mut().zip(carries) {
        (*digits, *carry) = digits.add(*carry).split();
    }
}

#[inline(always)]
pub(super) fn is_zero<V: Lanes, const K: usize>(mut band: Band<V, K>) -> bool {
    // Were it to see the lanes used, the compiler would keep the band as integers throughout.
    let lanes = V::as_lanes(core::hint::black_box(&mut band));
    lanes.iter().fold(V::ZERO, |any, &lane| any | lane) == V::ZERO
}

/// The count of one row of a band.
#[inline(always)]
pub(super) fn count_of<V: Lanes, const K: usize>(band: &mut Band<V, K>, row: usize) -> V::Lane {
    V::as_lanes(band).get(lane_of::<V, K>(row)).copied().unwrap_or(V::ZERO)
}

#[inline(always)]
const fn lane_of<V: Lanes, const K: usize>(row: usize) -> usize {
    row % K * V::LANES + (V::LANES - 1).wrapping_sub(row / K)
}

/// Counts from `start` to the last cell, whose row in the final band is returned.
#[inline(always)]
pub(super) fn sweep<V: Lanes, const K: usize>(
    grid: &Grid,
    start: Cell,
    edge: &mut Edge<V, K>,
    counts: &mut impl Counts<V, K>,
) -> usize {
    let mut first_row = start.row as usize;
    loop {
        counts.begin_band();
        if !edge.trim() {
            return 0;
        }
        let rows_left = grid.rows() as usize - first_row;
        let rows = rows_left.min(Stretch::<V, K>::ROWS);
        let window = Window { first_row, first_col: start.col as usize, rows, cols: WORD_BITS };
        cross(grid, window, rows == rows_left, edge, counts);
        if rows == rows_left {
            return rows - 1;
        }
        first_row += rows;
    }
}

/// Takes one band across the grid.
#[inline(always)]
fn cross<V: Lanes, const K: usize>(
    grid: &Grid,
    mut window: Window,
    is_last: bool,
    edge: &mut Edge<V, K>,
    counts: &mut impl Counts<V, K>,
) {
    let mut buffers = [[MaybeUninit::uninit(); WORD_BITS]; 2];
    let [words, spilled] =
        buffers.each_mut().map(|buffer| scratch::fill(&mut buffer[..Stretch::<V, K>::ROWS], 0));
    let mut open = [[V::splat(V::ZERO); K]; WORD_BITS / 32];
    let cols = grid.cols() as usize - window.first_col;
    // Other bands need one more step, to hand on their last count.
    let steps = cols + window.rows - usize::from(is_last);
    for index in 0..steps.div_ceil(Stretch::<V, K>::STEPS) {
        let (first_step, in_word) =
            (index * Stretch::<V, K>::STEPS, index * Stretch::<V, K>::STEPS % WORD_BITS);
        if in_word == 0 {
            // SAFETY: reading the grid writes only initialised words.
            let last_row = grid.read(window, unsafe { scratch::as_output(words) }).last_mut();
            window.first_col += WORD_BITS;
            if let (true, Some(last_row)) = (is_last, last_row) {
                // Open cells past the grid carry the answer to the end of the stretch.
                let in_grid = cols.saturating_sub(first_step).min(WORD_BITS);
                *last_row |= if in_grid == 0 { Word::MAX } else { !first_bits(in_grid) };
            }
            delay(words, spilled, &mut open);
        }
        let mut open = open[in_word / 32];
        for open in &mut open {
            *open = open.skip(in_word as u32 % 32);
        }
        let stretch = Stretch { open, index, steps_left: steps - first_step };
        if edge.ends_before(&stretch) && counts.is_zero() {
            return edge.cut_off(&stretch);
        }
        edge.make_room(&stretch);
        counts.run(&stretch, edge);
    }
}

/// Delays each row's word by its place in the band, and lays the words out in lanes, 32 steps at a
/// time. What that pushes out of a word is `spilled` into the next.
#[inline(always)]
#[allow(clippy::unnecessary_cast, reason = "a word may be 32 bits")]
fn delay<V: Lanes, const K: usize>(
    words: &[Word],
    spilled: &mut [Word],
    open: &mut [Band<V, K>; WORD_BITS / 32],
) {
    let mut delayed = [0; WORD_BITS];
    for row in 0..Stretch::<V, K>::ROWS {
        delayed[row] = words[row] << row | spilled[row];
        spilled[row] = words[row] >> 1 >> (WORD_BITS - 1 - row);
    }
    for (half, open) in open.iter_mut().enumerate() {
        // In the order of the lanes, or the compiler would scatter, which is slow.
        for lane in 0..V::LANES {
            for vector in 0..K {
                let delayed = delayed[(V::LANES - 1 - lane) * K + vector];
                V::as_lanes(open)[vector * V::LANES + lane] =
                    ((delayed >> (32 * half)) as u32).into();
            }
        }
    }
}
