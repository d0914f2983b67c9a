//! The order in which cells are counted.
//!
//! A cell's count needs those to its left and above, so the cells of an anti-diagonal are
//! independent. A band of rows goes across the grid with each row one column behind the last,
//! and a row of counts, the edge, is all that passes from one band to the next.

use crate::bits::{WORD_BITS, Word};
use crate::grid::Window;
use crate::simd::{HAS_VECTORS, Lanes};
use crate::{Cell, Grid, scratch};
use core::mem::MaybeUninit;

/// Row `r` of a band is lane `r / 4` of vector `r % 4`, so only the first vector's rows have the
/// row above them in another lane.
pub(super) type Band<V> = [V; 4];

/// The rows of a band of the widest vectors.
const MOST_ROWS: usize = if HAS_VECTORS { WORD_BITS } else { 4 };

/// A few steps of a band.
pub(super) struct Stretch<'a, V> {
    /// Bit `first_bit + step` says whether the row's cell at that step is open.
    open: &'a Band<V>,
    first_bit: u32,
    /// The first row's column at the first step, counted along the edge.
    pub first_col: usize,
    steps: usize,
}

impl<V: Lanes> Stretch<'_, V> {
    const ROWS: usize = 4 * V::LANES;

    /// Counts at most double in a step, so 16 steps fit above a digit. Bands are a multiple of
    /// this high, so a count enters the next band no more swollen than that band's own are.
    pub const MOST_STEPS: usize = if Self::ROWS < 16 { Self::ROWS } else { 16 };

    /// Steps `band` on, reading counts from above out of `edge` and leaving its last row's there.
    #[inline(always)]
    pub fn run(&self, band: &mut Band<V>, edge: &mut [V::Lane], combine: impl Fn(V, V) -> V) {
        let [mut a, mut b, mut c, mut d] = *band;
        let open = *self.open;
        for step in 0..self.steps {
            let (col, bit) = (self.first_col + step, self.first_bit + step as u32);
            let above = d.shift_in(edge.get(col).copied().unwrap_or_default());
            if let Some(below) = edge.get_mut(col.wrapping_sub(Self::ROWS)) {
                *below = d.last();
            }
            d = combine(d, c).keep(open[3], bit);
            c = combine(c, b).keep(open[2], bit);
            b = combine(b, a).keep(open[1], bit);
            a = combine(a, above).keep(open[0], bit);
        }
        *band = [a, b, c, d];
    }
}

/// A way to hold counts.
pub(super) trait Counts<V: Lanes> {
    /// Zeroes the band. Returns whether the edge has any count to pass on.
    fn begin_band(&mut self) -> bool;
    fn run(&mut self, stretch: &Stretch<V>);
}

/// The edge starts at the word that holds the start. Gives its length, and the start's place on it.
#[inline]
pub(super) fn edge_of(grid: &Grid, start: Cell) -> (usize, usize) {
    let start_at = start.col % Word::BITS;
    ((grid.cols() - (start.col - start_at)) as usize, start_at as usize)
}

/// The count of one row of a band.
#[inline(always)]
pub(super) fn count_of<V: Lanes>(band: &mut Band<V>, row: usize) -> V::Lane {
    V::as_lanes(band).get(lane_of::<V>(row)).copied().unwrap_or_default()
}

#[inline(always)]
const fn lane_of<V: Lanes>(row: usize) -> usize {
    row % 4 * V::LANES + row / 4
}

/// Counts from `start` to the last cell, whose row in the final band is returned.
#[inline(always)]
pub(super) fn sweep<V: Lanes>(grid: &Grid, start: Cell, counts: &mut impl Counts<V>) -> usize {
    let band_rows = Stretch::<V>::ROWS;
    let (cols, _) = edge_of(grid, start);
    let mut window =
        Window { first_row: start.row as usize, first_word: 0, rows: band_rows, words: 1 };
    while counts.begin_band() {
        let rows_left = grid.rows() as usize - window.first_row;
        window.first_word = start.col as usize / WORD_BITS;
        window.rows = rows_left.min(band_rows);
        // The last band stops on the last cell. Others go on until the edge has their last row.
        let is_last = rows_left <= band_rows;
        cross(
            grid,
            window,
            cols,
            if is_last { cols + rows_left - 1 } else { cols + band_rows },
            counts,
        );
        if is_last {
            return rows_left - 1;
        }
        window.first_row += band_rows;
    }
    0
}

/// Takes one band through `steps` steps.
#[inline(always)]
fn cross<V: Lanes>(
    grid: &Grid,
    mut window: Window,
    cols: usize,
    steps: usize,
    counts: &mut impl Counts<V>,
) {
    let mut buffer = [MaybeUninit::uninit(); MOST_ROWS];
    let mut spilled = [MaybeUninit::uninit(); MOST_ROWS];
    let spilled: &mut [Word] =
        scratch::fill(spilled.get_mut(..Stretch::<V>::ROWS).unwrap_or_default(), 0);
    let mut open = [[V::splat(0.into()); 4]; WORD_BITS / 32];
    let mut first_col = 0;
    while first_col < steps {
        let in_word = first_col % WORD_BITS;
        if in_word == 0 {
            let words = if first_col < cols { grid.read(window, &mut buffer) } else { &mut [] };
            window.first_word += 1;
            // Each row is delayed by its place in the band, and spills into its next word.
            for (row, spilled) in spilled.iter_mut().enumerate().take(window.rows) {
                let word = words.get(row).copied().unwrap_or(0);
                let delayed =
                    word << row | core::mem::replace(spilled, word >> 1 >> (WORD_BITS - 1 - row));
                for (half, open) in open.iter_mut().enumerate() {
                    if let Some(lane) = V::as_lanes(open).get_mut(lane_of::<V>(row)) {
                        *lane = ((delayed >> (32 * half)) as u32).into();
                    }
                }
            }
        }
        let steps = (steps - first_col).min(Stretch::<V>::MOST_STEPS);
        counts.run(&Stretch {
            open: &open[in_word / 32],
            first_bit: in_word as u32 % 32,
            first_col,
            steps,
        });
        first_col += Stretch::<V>::MOST_STEPS;
    }
}
