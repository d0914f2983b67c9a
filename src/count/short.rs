//! Counts of two digits, of which the second saturates: exact below 2^64, and past it for good.

use super::edge::{self, Edge};
use super::wavefront::{self, Band, Counts, Stretch, carry_out};
use crate::scratch::Arena;
use crate::simd::{DIGIT_BITS, Digits, Lanes, Simd};
use crate::{Cell, Error, Grid};

/// The vectors of a band. Counts that fit come from small grids, which a taller one would overhang.
const K: usize = 4;

struct Short<V> {
    low: Band<V, K>,
    high: Band<V, K>,
    is_high_used: bool,
}

impl<V: Digits> Counts<V, K> for Short<V> {
    #[inline(always)]
    fn begin_band(&mut self) {
        (self.low, self.high, self.is_high_used) = ([V::splat(0); K], [V::splat(0); K], false);
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        wavefront::is_zero(self.low) && wavefront::is_zero(self.high)
    }

    #[inline(always)]
    fn run(&mut self, stretch: &Stretch<V, K>, edge: &Edge<V, K>) {
        let pieces @ [_, [high_above, _]] = [0, 1].map(|digit| edge.pieces(stretch, digit));
        let mut carries = [V::splat(0); K];
        if self.is_high_used || !edge::is_zero::<V>(high_above) {
            // Side by side, the digits share the work of telling which cells are open.
            stretch.run([&mut self.low, &mut self.high], pieces, V::add);
            carry_out(&mut self.low, &mut carries);
            carry_out(&mut self.high, &mut carries);
            for (counts, carry) in self.high.iter_mut().zip(carries) {
                *counts = counts.saturate(carry);
            }
            self.is_high_used = true;
        } else {
            stretch.run([&mut self.low], [pieces[0]], V::add);
            carry_out(&mut self.low, &mut self.high);
            self.is_high_used = !wavefront::is_zero(self.high);
        }
    }
}

#[inline(always)]
pub(super) fn count<S: Simd>(grid: &Grid, start: Cell, mut arena: Arena) -> Result<u64, Error> {
    let mut overhang = Edge::<S::Digits, K>::OVERHANG;
    let mut edge = Edge::<S::Digits, K>::new(grid, start, 1, 2, &mut overhang, &mut arena)?;
    let zero = [Lanes::splat(0); K];
    let mut counts = Short { low: zero, high: zero, is_high_used: false };
    let last_row = wavefront::sweep(grid, start, &mut edge, &mut counts);
    let [low, high] =
        [counts.low, counts.high].map(|mut band| wavefront::count_of(&mut band, last_row));
    let high = u16::try_from(high).map_err(|_| Error::Overflow)?;
    Ok(u64::from(high) << DIGIT_BITS | low)
}
