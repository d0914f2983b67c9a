//! Counts of two digits, of which the second saturates: exact below 2^64, and past it for good.

use super::edge::{self, Edge};
use super::wavefront::{self, Band, Counts, Stretch, carry_out};
use crate::scratch::Arena;
use crate::simd::{DIGIT_BITS, Digits, Lanes, Simd, dispatch};
use crate::{Cell, CpuLevel, Error, Grid};

struct Short<V, const K: usize> {
    low: Band<V, K>,
    high: Band<V, K>,
    is_high_used: bool,
}

impl<V: Digits, const K: usize> Counts<V, K> for Short<V, K> {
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

/// Counts that fit come from small grids, so a band is four vectors: a taller one would overhang.
#[inline]
pub(super) fn count(grid: &Grid, start: Cell, arena: Arena) -> Result<u64, Error> {
    let rows = (grid.rows() - start.row) as usize;
    #[cfg(avx)]
    if let (CpuLevel::Avx512, 33..=48) = (CpuLevel::current(), rows) {
        // One crossing, where two would leave most of the second empty.
        return crate::simd::enter!(Avx512, S => in_bands::<S, 6>(grid, start, arena));
    }
    dispatch!(CpuLevel::fitting(if rows <= 16 { 32 } else { 64 }), S => in_bands::<S, 4>(grid, start, arena))
}

#[inline(always)]
fn in_bands<S: Simd, const K: usize>(
    grid: &Grid,
    start: Cell,
    mut arena: Arena,
) -> Result<u64, Error> {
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
