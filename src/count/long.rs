//! Counts of several 48-bit digits, each with a band and an edge of its own. Carries wait until
//! the end of a stretch, and a digit costs nothing until one reaches it.

use super::wavefront::{self, Band, Counts, Stretch};
use crate::scratch::Arena;
use crate::simd::Digits;
use crate::{Cell, Error, Grid};

struct Long<'s, V> {
    bands: &'s mut [Band<V>],
    /// The edges, `cols` long, lowest digit first.
    edges: &'s mut [u64],
    cols: usize,
    /// The digits past these are zero throughout.
    digits_used: usize,
}

impl<V: Digits> Counts<V> for Long<'_, V> {
    #[inline(always)]
    fn begin_band(&mut self) -> bool {
        for band in self.bands.iter_mut().take(self.digits_used) {
            *band = [V::splat(0); 4];
        }
        self.edges.iter().take(self.digits_used * self.cols).any(|&digit| digit != 0)
    }

    #[inline(always)]
    fn run(&mut self, stretch: &Stretch<V>) {
        let mut carries = [V::splat(0); 4];
        let mut edges = &mut *self.edges;
        for (digit, band) in self.bands.iter_mut().enumerate() {
            if digit == self.digits_used {
                let [a, b, c, d] = carries;
                if a.add(b).add(c.add(d)).is_zero() {
                    return;
                }
                self.digits_used += 1;
            }
            stretch.run(
                band,
                edges.split_off_mut(..self.cols).unwrap_or_default(),
                #[inline(always)]
                |left, above| left.add(above),
            );
            for (counts, carry) in band.iter_mut().zip(&mut carries) {
                (*counts, *carry) = counts.add(*carry).split();
            }
        }
        for (counts, carry) in self.bands.last_mut().into_iter().flatten().zip(carries) {
            *counts = counts.saturate(carry);
        }
    }
}

/// Counts with a digit for each of `bands`, which must be zero, and hands the answer's digits to
/// `each_digit`, lowest first. With two digits, a count of 2^64 or more stays so but is not exact.
#[inline(always)]
pub(super) fn count<V: Digits>(
    grid: &Grid,
    start: Cell,
    bands: &mut [Band<V>],
    arena: &mut Arena,
    mut each_digit: impl FnMut(usize, u64),
) -> Result<(), Error> {
    let (cols, start_at) = wavefront::edge_of(grid, start);
    let edges = arena.take_filled(cols * bands.len(), 0)?;
    if let Some(above_start) = edges.get_mut(start_at) {
        *above_start = 1;
    }
    let mut counts = Long { bands, edges, cols, digits_used: 1 };
    let last_row = wavefront::sweep(grid, start, &mut counts);
    for (digit, band) in counts.bands.iter_mut().enumerate().take(counts.digits_used) {
        each_digit(digit, wavefront::count_of(band, last_row));
    }
    Ok(())
}
