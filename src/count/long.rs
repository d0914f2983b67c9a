//! Counts of several 48-bit digits, each with a band of its own. Carries wait until the end of a
//! stretch, and a digit costs nothing until a count reaches it.

use super::edge::Edge;
use super::wavefront::{self, Band, Counts, Stretch};
use crate::scratch::Arena;
use crate::simd::{Digits, Lanes, Simd};
use crate::{Cell, Error, Grid};

struct Long<'s, V: Lanes, const K: usize> {
    bands: &'s mut [Band<V, K>],
    edge: Edge<'s, V, K>,
    /// The bands past these are zero.
    band_digits: usize,
    /// The edge is zero past these.
    edge_digits: usize,
}

impl<V: Digits, const K: usize> Counts<V, K> for Long<'_, V, K> {
    #[inline(always)]
    fn begin_band(&mut self) -> bool {
        self.edge_digits = self.edge_digits.max(self.band_digits);
        for band in self.bands.iter_mut().take(core::mem::take(&mut self.band_digits)) {
            *band = [V::splat(0); K];
        }
        !self.edge.is_zero()
    }

    #[inline(always)]
    fn run(&mut self, stretch: &Stretch<V, K>) {
        for digit in (self.band_digits..self.edge_digits).rev() {
            let [above, _] = self.edge.pieces(stretch, digit);
            if above.iter().fold(0, |any, count| any | count.get().0) != 0 {
                self.band_digits = digit + 1;
                break;
            }
        }

        let mut carries = [V::splat(0); K];
        for (digit, band) in self.bands.iter_mut().enumerate() {
            if digit == self.band_digits {
                if carries.into_iter().fold(V::splat(0), #[inline(always)] |any, carry| any.add(carry)).is_zero() {
                    return;
                }
                self.band_digits += 1;
            }
            stretch.run(
                band,
                self.edge.pieces(stretch, digit),
                #[inline(always)]
                |left, above| left.add(above),
            );
            for (counts, carry) in band.iter_mut().zip(&mut carries) {
                (*counts, *carry) = counts.add(*carry).split();
            }
        }
        if let Some(band) = self.bands.last_mut() {
            for (counts, carry) in band.iter_mut().zip(&carries) {
                *counts = counts.saturate(*carry);
            }
        }
    }
}

/// Counts with a digit for each of `bands`, which must be zero, and leaves the answer's digits in
/// their first lanes. With two digits, a count of 2^64 or more stays so but is not exact.
#[inline(always)]
pub(super) fn count<S: Simd, const K: usize>(
    grid: &Grid,
    start: Cell,
    bands: &mut [Band<S::Digits, K>],
    arena: &mut Arena,
) -> Result<(), Error> {
    let mut overhang = Edge::<S::Digits, K>::OVERHANG;
    let edge = Edge::new(grid, start, 1, bands.len(), core::hint::black_box(&mut overhang), arena)?;
    let mut counts = Long { bands, edge, band_digits: 0, edge_digits: 1 };
    let last_row = wavefront::sweep(grid, start, &mut counts);
    for band in counts.bands.iter_mut().take(counts.band_digits) {
        band[0] = Lanes::splat(wavefront::count_of(band, last_row));
    }
    Ok(())
}
