//! Counts of any number of digits, each with a band of its own. A digit costs nothing until a
//! count reaches it.

use super::edge::{self, Edge, Pieces};
use super::wavefront::{self, Band, Counts, Stretch, carry_out};
use crate::count::{DIGIT_BITS, PathCount};
use crate::simd::Cpu;
use crate::store::Arena;
use crate::{Cell, Error, Grid};
use fearless_simd::prelude::*;

/// The vectors of a band. They share each step's lane shift, and its trip to the edge.
const K: usize = 8;

/// The scratch for the bands, on the widest vectors.
pub(super) const fn bytes(digits: u32) -> u64 {
    (digits as u64 * K as u64 + 1) * 64
}

struct Long<'s, S: Simd> {
    simd: S,
    bands: &'s mut [Band<S::u64s, K>],
    /// The bands past these are zero.
    band_digits: usize,
    /// The edge is zero past these.
    edge_digits: usize,
}

impl<S: Simd> Counts<S, S::u64s, K> for Long<'_, S> {
    #[inline(always)]
    fn begin_band(&mut self) {
        self.edge_digits = self.edge_digits.max(self.band_digits);
        for band in self.bands.iter_mut().take(core::mem::take(&mut self.band_digits)) {
            *band = [S::u64s::splat(self.simd, 0); K];
        }
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.bands.iter().take(self.band_digits).all(
            #[inline(always)]
            |band| wavefront::is_zero(band),
        )
    }

    /// In a frame of its own, so that reading the grid does not add to its stack.
    #[inline(always)]
    fn run(&mut self, stretch: &Stretch<S, S::u64s, K>, pieces: Pieces<u64>) {
        // Copies are known not to change as counts are stored.
        self.simd.enter(
            #[inline(always)]
            || self.run_each_digit(&{ *stretch }, pieces),
        );
    }
}

impl<S: Simd> Long<'_, S> {
    #[inline(always)]
    fn run_each_digit(&mut self, stretch: &Stretch<S, S::u64s, K>, pieces: Pieces<u64>) {
        for digit in (self.band_digits..self.edge_digits).rev() {
            if !edge::is_zero(pieces.of(digit)[0]) {
                self.band_digits = digit + 1;
                break;
            }
        }
        let mut carries = [S::u64s::splat(self.simd, 0); K];
        for (digit, band) in self.bands.iter_mut().enumerate() {
            if digit == self.band_digits {
                if wavefront::is_zero(&carries) {
                    return;
                }
                self.band_digits += 1;
            }
            // The compiler works out every step's open lanes once for all digits, unless it is kept
            // from that. With the widest vectors they would take 8 KiB of stack.
            let stretch = if S::u8s::LEN < 64 { stretch } else { core::hint::black_box(stretch) };
            stretch.run([band], [pieces.of(digit)], core::ops::Add::add);
            carry_out::<S, K>(band, &mut carries);
        }
    }
}

/// `digits` must be enough for any count in the grid.
#[inline(always)]
pub(super) fn count<S: Simd>(
    simd: S,
    grid: &Grid,
    start: Cell,
    digits: usize,
    count: &mut PathCount,
    arena: &mut Arena,
) -> Result<(), Error> {
    let bands = arena.take_filled(digits, [S::u64s::splat(simd, 0); K])?;
    let mut edge = Edge::new(grid, start, 1, digits, arena)?;
    let mut counts = Long { simd, bands, band_digits: 0, edge_digits: 1 };
    let last_row = wavefront::sweep(simd, grid, start, &mut edge, &mut counts);
    for (place, &band) in counts.bands.iter().enumerate().take(counts.band_digits) {
        count.set_bits(place * DIGIT_BITS as usize, wavefront::count_of(band, last_row));
    }
    Ok(())
}
