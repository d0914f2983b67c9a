//! Flooding one block four ways, all its rows at once: for blocks with so many walls that a sweep
//! would fill row after row, over and over.
//!
//! Each lane of the vectors has a band of rows, so steps along columns go from vector to vector.
//! A round fills the runs along the columns, and then those along the rows.

use crate::bits::{WORD_BITS, Word};
use crate::simd::{Simd, Words, in_own_frame, unrolled};

const BAND: usize = 8;

/// Row `r` of a block is in lane `r / BAND` of vector `r % BAND`.
#[derive(Clone, Copy)]
struct Bands<V>([V; BAND]);

impl<V: Words> Bands<V> {
    #[inline(always)]
    fn load(rows: &[Word]) -> Self {
        let mut bands = [V::zero(); BAND];
        for (band, vector) in bands.iter_mut().enumerate() {
            *vector = V::load(&rows[(band * BAND).min(rows.len())..]);
        }
        Self(V::transposed(bands))
    }

    #[inline(always)]
    fn store(self, rows: &mut [Word]) {
        for (vector, rows) in V::transposed(self.0).into_iter().zip(rows.chunks_mut(BAND)) {
            vector.store(rows);
        }
    }

    /// Takes the steps down each band and up it, with the cells that enter it from each end.
    #[inline(always)]
    fn fill_columns(&mut self, open: &Self, [mut falling, mut rising]: [V; 2]) {
        for (down, up) in (0..BAND).zip((0..BAND).rev()) {
            falling = self.0[down].or(falling.and(open.0[down]));
            self.0[down] = falling;
            rising = self.0[up].or(rising.and(open.0[up]));
            self.0[up] = rising;
        }
    }

    /// Takes the steps along each row, and leaves the rows mirrored, as `after` is of `open`.
    #[inline(always)]
    fn fill_rows(&mut self, open: &Self, after: &Self) {
        for ((cells, &open), &after) in self.0.iter_mut().zip(&open.0).zip(&after.0) {
            *cells = V::fill_each(after, V::fill_each(open, *cells).mirrored());
        }
    }

    /// The cells in the row above each band, and in the row below.
    #[inline(always)]
    fn beside(&self) -> [V; 2] {
        [self.0[BAND - 1].shift_lanes(1), self.0[0].shift_lanes(-1)]
    }

    /// The same, with the cells that come from further off, `through` bands with no wall in the way.
    #[inline(always)]
    #[expect(unused_assignments, reason = "the last step narrows `through` like the others")]
    fn arriving(&self, through: V) -> [V; 2] {
        let mut ends = self.beside();
        unrolled!(end in [0, 1] => {
            let way = [1, -1][end];
            let mut through = through.shift_lanes(way);
            unrolled!(reach in [1, 2, 4] => {
                ends[end] = ends[end].or(ends[end].shift_lanes(way * reach).and(through));
                through = through.and(through.shift_lanes(way * reach));
            });
        });
        ends
    }

    #[inline(always)]
    fn can_step_along_columns(&self, open: &Self) -> bool {
        let (mut gains, [top, bottom]) = (V::zero(), self.beside());
        for row in 0..BAND {
            let above = if row == 0 { top } else { self.0[row - 1] };
            let below = if row == BAND - 1 { bottom } else { self.0[row + 1] };
            gains = gains.or(above.or(below).and(open.0[row].xor(self.0[row])));
        }
        !gains.is_empty()
    }
}

/// Takes every straight step that stays inside a block.
pub(super) fn flood<S: Simd<Span: Words>>(open: &[Word], reached: &mut [Word]) {
    in_own_frame!(S => match (open.first_chunk::<WORD_BITS>(), reached.first_chunk_mut::<WORD_BITS>()) {
        // A constant height needs no masks.
        (Some(open), Some(reached)) => take_rounds::<S::Span>(open, reached),
        _ => take_rounds::<S::Span>(open, reached),
    });
}

#[inline(always)]
fn take_rounds<V: Words>(open: &[Word], reached: &mut [Word]) {
    let (open, mut cells) = (Bands::<V>::load(open), Bands::<V>::load(reached));
    let (mut mirrored, mut through) = (open, open.0[0]);
    for row in &mut mirrored.0 {
        (through, *row) = (through.and(*row), row.mirrored());
    }
    loop {
        cells.fill_columns(&open, [V::zero(); 2]);
        cells.fill_columns(&open, cells.arriving(through));
        cells.fill_rows(&open, &mirrored);
        // The round that mirrors the rows back is a quick one, as most runs here are short.
        cells.fill_columns(&mirrored, cells.beside());
        cells.fill_rows(&mirrored, &open);
        if !cells.can_step_along_columns(&open) {
            return cells.store(reached);
        }
    }
}
