//! The order in which cells are counted.
//!
//! A cell's count needs those to its left and above, so the cells of an anti-diagonal are
//! independent. A band of rows goes across the grid with each row one column behind the last,
//! and a row of counts, the edge, is all that passes from one band to the next.

use super::edge::{Count, Edge, Piece, Pieces};
use crate::bits::{WORD_BITS, Word, first_bits};
use crate::count::DIGIT_BITS;
use crate::simd::keep_where_bit;
use crate::store::Output;
use crate::{Cell, Grid};
use core::marker::PhantomData;
use fearless_simd::{SimdIntElement, prelude::*};

/// One count, or one digit of it.
pub(super) trait Lane: SimdIntElement + From<u32> {}
impl<T: SimdIntElement + From<u32>> Lane for T {}

/// A vector of counts, a lane to a row.
pub(super) trait Lanes<S: Simd>: SimdInt<S, Element: Lane, ByteVector = S::u8s> {}
impl<S: Simd, V: SimdInt<S, Element: Lane, ByteVector = S::u8s>> Lanes<S> for V {}

/// `K` vectors of rows. Only the first vector's rows have the row above them in another lane, and
/// the last row is the easiest to store.
pub(super) type Band<V, const K: usize> = [V; K];

/// The row of a band that a lane of one of its vectors has.
#[inline(always)]
const fn row_of<const K: usize>(lanes: usize, vector: usize, lane: usize) -> usize {
    (lanes - 1 - lane) * K + vector
}

pub(super) const MOST_STEPS: usize = 16;

/// A few steps of a band.
#[derive(Clone, Copy)]
pub(super) struct Stretch<S, V, const K: usize> {
    /// Bit `step` of a row's lane says whether it is on an open cell at that step.
    open: Band<V, K>,
    /// How many stretches of this band came before.
    pub index: usize,
    /// The band needs no more steps than this.
    steps_left: usize,
    simd: PhantomData<S>,
}

impl<S: Simd, V: Lanes<S>, const K: usize> Stretch<S, V, K> {
    /// No more than a word has bits.
    pub const ROWS: usize = K * V::LEN;

    /// Counts at most double in a step, so 16 steps fit above a digit. Bands are a multiple of
    /// this high, so a count enters the next band no more swollen than that band's own are.
    pub const STEPS: usize = if Self::ROWS < MOST_STEPS { Self::ROWS } else { MOST_STEPS };

    /// Steps each of `bands` on. It takes counts from the first of its `pieces`, and leaves its last
    /// row's in the second.
    #[inline(always)]
    pub fn run<const N: usize>(
        &self,
        bands: [&mut Band<V, K>; N],
        pieces: [[&Piece<V::Element>; 2]; N],
        combine: impl Fn(V, V) -> V,
    ) {
        known!(pieces.as_flattened().iter().all(|piece| piece.len() >= Self::STEPS).then_some(()));
        let (mut counts, open) = (bands.each_ref().map(|band| **band), self.open);
        self.each_step(
            #[inline(always)]
            |step| {
                for (counts, [above, below]) in counts.iter_mut().zip(pieces) {
                    let mut row_above = counts[K - 1].slide::<1>(above[step].get().0);
                    below[step].set(Count(counts[K - 1][0]));
                    for vector in 0..K {
                        let sum = keep_where_bit(
                            combine(counts[vector], row_above),
                            open[vector],
                            step as u32,
                        );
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
pub(super) trait Counts<S: Simd, V: Lanes<S>, const K: usize> {
    fn begin_band(&mut self);
    fn is_zero(&self) -> bool;
    fn run(&mut self, stretch: &Stretch<S, V, K>, pieces: Pieces<V::Element>);
}

/// Adds `carries` from the digit below to `digits`, and replaces them with the digits' own.
#[inline(always)]
pub(super) fn carry_out<S: Simd, const K: usize>(
    digits: &mut Band<S::u64s, K>,
    carries: &mut Band<S::u64s, K>,
) {
    for (digits, carry) in digits.iter_mut().zip(carries) {
        let sum = *digits + *carry;
        (*digits, *carry) = (sum & ((1 << DIGIT_BITS) - 1), sum >> DIGIT_BITS);
    }
}

#[inline(always)]
pub(super) fn is_zero<S: Simd, V: Lanes<S>, const K: usize>(band: &Band<V, K>) -> bool {
    let mut any = band[0];
    for &vector in band {
        any |= vector;
    }
    crate::simd::is_zero(any)
}

/// The count of one row of a band.
#[inline(always)]
pub(super) fn count_of<S: Simd, V: Lanes<S>, const K: usize>(
    band: Band<V, K>,
    row: usize,
) -> V::Element {
    let lane = (V::LEN - 1).wrapping_sub(row / K);
    debug_assert_eq!(row_of::<K>(V::LEN, row % K, lane), row);
    *known!(band[row % K].as_slice().get(lane))
}

/// Counts from `start` to the last cell, whose row in the final band is returned.
#[inline(always)]
pub(super) fn sweep<S: Simd, V: Lanes<S>, const K: usize>(
    simd: S,
    grid: &Grid,
    mut first: Cell,
    edge: &mut Edge<S, V, K>,
    counts: &mut impl Counts<S, V, K>,
) -> usize {
    loop {
        counts.begin_band();
        if !edge.trim() {
            return 0;
        }
        let rows = ((grid.rows() - first.row) as usize).min(Stretch::<S, V, K>::ROWS);
        cross(simd, grid, first, rows, edge, counts);
        first.row += rows as u32;
        if first.row == grid.rows() {
            return rows - 1;
        }
    }
}

/// Takes one band of `rows` across the grid.
#[inline(always)]
fn cross<S: Simd, V: Lanes<S>, const K: usize>(
    simd: S,
    grid: &Grid,
    first: Cell,
    rows: usize,
    edge: &mut Edge<S, V, K>,
    counts: &mut impl Counts<S, V, K>,
) {
    let [words, spilled] = &mut [[0; WORD_BITS]; 2];
    let (words, spilled) =
        (&mut words[..Stretch::<S, V, K>::ROWS], &mut spilled[..Stretch::<S, V, K>::ROWS]);
    let mut open = [[V::splat(simd, 0.into()); K]; WORD_BITS / 32];
    let (cols, is_last) =
        ((grid.cols() - first.col) as usize, first.row + rows as u32 == grid.rows());
    // Other bands need one more step, to hand on their last count.
    let steps = cols + rows - usize::from(is_last);
    for index in 0..steps.div_ceil(Stretch::<S, V, K>::STEPS) {
        let first_step = index * Stretch::<S, V, K>::STEPS;
        let in_word = first_step % WORD_BITS;
        if in_word == 0 {
            grid.read(first.offset((0, first_step as i32)), Output::new(words));
            if is_last {
                // Open cells past the grid carry the answer to the end of the stretch.
                let in_grid = cols.saturating_sub(first_step).min(WORD_BITS);
                *known!(words.get_mut(rows - 1)) |=
                    if in_grid == 0 { Word::MAX } else { !first_bits(in_grid) };
            }
            delay(words, spilled, &mut open);
        }
        let mut open = open[in_word / 32];
        for open in &mut open {
            *open = (open.bitcast::<S::u32s>() >> (in_word as u32 % 32)).bitcast();
        }
        let stretch = Stretch { open, index, steps_left: steps - first_step, simd: PhantomData };
        if edge.ends_before(&stretch) && counts.is_zero() {
            return edge.cut_off(&stretch);
        }
        counts.run(&stretch, edge.pieces(&stretch));
    }
}

/// Delays each row's word by its place in the band, and lays the words out in lanes, 32 steps at a
/// time. What that pushes out of a word is `spilled` into the next.
#[inline(always)]
fn delay<S: Simd, V: Lanes<S>, const K: usize>(
    words: &[Word],
    spilled: &mut [Word],
    open: &mut [Band<V, K>; WORD_BITS / 32],
) {
    let mut delayed = [0; WORD_BITS];
    for row in 0..Stretch::<S, V, K>::ROWS {
        delayed[row] = words[row] << row | spilled[row];
        spilled[row] = words[row] >> 1 >> (WORD_BITS - 1 - row);
    }
    for (half, open) in open.iter_mut().enumerate() {
        for (vector, open) in open.iter_mut().enumerate() {
            // A wide lane has the same bits in each half, as `keep_where_bit` needs.
            let parts = S::u32s::LEN / V::LEN;
            let bits =
                |part| (delayed[row_of::<K>(V::LEN, vector, part / parts)] >> (32 * half)) as u32;
            *open = S::u32s::from_fn(open.token(), bits).bitcast();
        }
    }
}
