//! Flooding one block four ways, all its rows at once: for blocks with so many walls that a sweep
//! would fill row after row, over and over.
//!
//! Each lane of the vectors has a band of rows, so steps along columns go from vector to vector.
//! A round fills the runs along the columns, and then those along the rows.

use crate::bits::{WORD_BITS, Word};
use crate::simd::{Cpu, is_zero, swap_vectors_and_lanes};
use fearless_simd::{Avx512, prelude::*};

const BAND: usize = 8;

type Words = fearless_simd::u64x8<Avx512>;

/// Row `r` of a block is in lane `r / BAND` of vector `r % BAND`.
#[derive(Clone, Copy)]
struct Bands([Words; BAND]);

/// Takes every straight step that stays inside a block.
#[inline(always)]
pub(super) fn flood(simd: Avx512, open: &[Word], reached: &mut [Word]) {
    if let (Some(open), Some(reached)) = (open.first_chunk(), reached.first_chunk_mut()) {
        return take_rounds(simd, open, reached);
    }
    let mut padded = [[0; WORD_BITS]; 2];
    for (padded, rows) in padded.iter_mut().zip([open, reached]) {
        known!(padded.get_mut(..rows.len())).copy_from_slice(rows);
    }
    let [open, now_reached] = &mut padded;
    take_rounds(simd, open, now_reached);
    reached.copy_from_slice(known!(now_reached.get(..reached.len())));
}

fn take_rounds(simd: Avx512, open: &[Word; WORD_BITS], reached: &mut [Word; WORD_BITS]) {
    simd.enter(
        #[inline(always)]
        || {
            let (open, mut cells) = (Bands::load(simd, open), Bands::load(simd, reached));
            let (mut mirrored, mut through) = (open, open.0[0]);
            for row in &mut mirrored.0 {
                (through, *row) = (through & *row, row.reverse_bits());
            }
            loop {
                cells.fill_columns(&open, [Words::splat(simd, 0); 2]);
                cells.fill_columns(&open, cells.arriving(through));
                cells.fill_rows(&open, &mirrored);
                // The round that mirrors the rows back is a quick one, as most runs here are short.
                cells.fill_columns(&mirrored, cells.beside());
                cells.fill_rows(&mirrored, &open);
                if !cells.can_step_along_columns(&open) {
                    return cells.store(reached);
                }
            }
        },
    );
}

/// [`bits::fill_up`](crate::bits::fill_up) for each word.
#[inline(always)]
fn fill_up(open: Words, seeds: Words) -> Words {
    open & !(open + seeds) | seeds
}

impl Bands {
    #[inline(always)]
    fn load(simd: Avx512, rows: &[Word; WORD_BITS]) -> Self {
        let mut bands = [Words::splat(simd, 0); BAND];
        for (vector, rows) in bands.iter_mut().zip(rows.as_chunks().0) {
            *vector = Words::load_array_ref(simd, rows);
        }
        Self(swap_vectors_and_lanes(bands))
    }

    #[inline(always)]
    fn store(self, rows: &mut [Word; WORD_BITS]) {
        for (vector, rows) in swap_vectors_and_lanes(self.0).into_iter().zip(rows.as_chunks_mut().0)
        {
            vector.store_array(rows);
        }
    }

    /// Takes the steps down each band and up it, with the cells that enter it from each end.
    #[inline(always)]
    fn fill_columns(&mut self, open: &Self, [mut falling, mut rising]: [Words; 2]) {
        for (down, up) in (0..BAND).zip((0..BAND).rev()) {
            falling = self.0[down] | falling & open.0[down];
            self.0[down] = falling;
            rising = self.0[up] | rising & open.0[up];
            self.0[up] = rising;
        }
    }

    /// Takes the steps along each row, and leaves the rows mirrored, as `after` is of `open`.
    #[inline(always)]
    fn fill_rows(&mut self, open: &Self, after: &Self) {
        for ((cells, &open), &after) in self.0.iter_mut().zip(&open.0).zip(&after.0) {
            *cells = fill_up(after, fill_up(open, *cells).reverse_bits());
        }
    }

    /// The cells in the row above each band, and in the row below.
    #[inline(always)]
    fn beside(&self) -> [Words; 2] {
        [self.0[BAND - 1].shift_elements_right::<1>(0), self.0[0].shift_elements_left::<1>(0)]
    }

    /// The same, with the cells that come from further off, `through` bands with no wall in the way.
    #[inline(always)]
    fn arriving(&self, through: Words) -> [Words; 2] {
        let mut ends = self.beside();
        macro_rules! double_reach {
            ($end:expr, $shift:ident, $($reach:literal)*) => {
                let mut through = through.$shift::<1>(0);
                $(
                    $end |= $end.$shift::<$reach>(0) & through;
                    through &= through.$shift::<$reach>(0);
                )*
            };
        }
        double_reach!(ends[0], shift_elements_right, 1 2 4);
        double_reach!(ends[1], shift_elements_left, 1 2 4);
        ends
    }

    #[inline(always)]
    fn can_step_along_columns(&self, open: &Self) -> bool {
        let [top, bottom] = self.beside();
        let mut gains = Words::splat(top.simd, 0);
        for row in 0..BAND {
            let above = if row == 0 { top } else { self.0[row - 1] };
            let below = if row == BAND - 1 { bottom } else { self.0[row + 1] };
            gains |= (above | below) & (open.0[row] ^ self.0[row]);
        }
        !is_zero(gains)
    }
}
