//! Counts of any number of digits, each with a band of its own. A digit costs nothing until a
//! count reaches it.

use super::PathCount;
use super::edge::{self, Edge};
use super::wavefront::{self, Band, Counts, Stretch, carry_out};
use crate::scratch::Arena;
use crate::simd::{Digits, Lanes, Simd, in_own_frame};
use crate::{Cell, Error, Grid};

/// The vectors of a band. They share each step's lane shift, and its trip to the edge.
const K: usize = 8;

struct Long<'s, S: Simd> {
    bands: &'s mut [Band<S::Digits, K>],
    /// The bands past these are zero.
    band_digits: usize,
    /// The edge is zero past these.
    edge_digits: usize,
}

impl<V: Digits, S: Simd<Digits = V>> Counts<V, K> for Long<'_, S> {
    #[inline(always)]
    fn begin_band(&mut self) {
        self.edge_digits = self.edge_digits.max(self.band_digits);
        for band in self.bands.iter_mut().take(core::mem::take(&mut self.band_digits)) {
            *band = [V::splat(0); K];
        }
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        self.bands.iter().take(self.band_digits).all(
            #[inline(always)]
            |&band| wavefront::is_zero(band),
        )
    }

    /// In a frame of its own, so that reading the grid does not add to its stack.
    #[inline(always)]
    fn run(&mut self, stretch: &Stretch<V, K>, edge: &Edge<V, K>) {
        // Copies are known not to change as counts are stored.
        in_own_frame!(S => self.run_each_digit(&{ *stretch }, &{ *edge }));
    }
}

impl<V: Digits, S: Simd<Digits = V>> Long<'_, S> {
    #[inline(always)]
    fn run_each_digit(&mut self, stretch: &Stretch<V, K>, edge: &Edge<V, K>) {
        for digit in (self.band_digits..self.edge_digits).rev() {
            if !edge::is_zero::<V>(edge.pieces(stretch, digit)[0]) {
                self.band_digits = digit + 1;
                break;
            }
        }
        let mut carries = [V::splat(0); K];
        for (digit, band) in self.bands.iter_mut().enumerate() {
            if digit == self.band_digits {
                if wavefront::is_zero(carries) {
                    return;
                }
                self.band_digits += 1;
            }
            // The compiler works out every step's open lanes once for all digits, unless it is kept
            // from that. With the widest vectors they would take 8 KiB of stack.
            let stretch =
                if size_of::<V>() < 64 { stretch } else { core::hint::black_box(stretch) };
            stretch.run([band], [edge.pieces(stretch, digit)], V::add);
            carry_out(band, &mut carries);
        }
    }
}

/// `digits` must be enough for any count in the grid.
#[inline(always)]
pub(super) fn count<'s, S: Simd>(
    grid: &Grid,
    start: Cell,
    digits: usize,
    mut arena: Arena<'s>,
) -> Result<PathCount<'s>, Error> {
    let bands = arena.take_filled(digits, [Lanes::splat(0); K])?;
    let mut count = PathCount::with_room(digits, &mut arena)?;
    let mut overhang = Edge::<S::Digits, K>::OVERHANG;
    let mut edge = Edge::<S::Digits, K>::new(grid, start, 1, digits, &mut overhang, &mut arena)?;
    let mut counts = Long::<S> { bands, band_digits: 0, edge_digits: 1 };
    let last_row = wavefront::sweep(grid, start, &mut edge, &mut counts);
    for (place, band) in counts.bands.iter_mut().enumerate().take(counts.band_digits) {
        count.set_digit(place, wavefront::count_of(band, last_row));
    }
    Ok(count)
}
