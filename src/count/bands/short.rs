//! Counts of two digits, of which the second saturates: exact below 2^64, and past it for good.

use super::edge::{self, Edge, Pieces};
use super::wavefront::{self, Band, Counts, Stretch, carry_out};
use crate::count::DIGIT_BITS;
use crate::simd::{Token, dispatch};
use crate::store::Arena;
use crate::{Cell, Error, Grid};
use core::ops::Add;
use fearless_simd::prelude::*;

/// Counts that fit come from small grids, so a taller band would mostly overhang.
const K: usize = 4;

struct Short<S: Simd> {
    low: Band<S::u64s, K>,
    high: Band<S::u64s, K>,
    is_high_used: bool,
}

impl<S: Simd> Short<S> {
    #[inline(always)]
    fn zero(simd: S) -> Self {
        let zero = [S::u64s::splat(simd, 0); K];
        Self { low: zero, high: zero, is_high_used: false }
    }
}

impl<S: Simd> Counts<S, S::u64s, K> for Short<S> {
    #[inline(always)]
    fn begin_band(&mut self) {
        *self = Self::zero(self.low[0].token());
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        wavefront::is_zero(&self.low) && wavefront::is_zero(&self.high)
    }

    #[inline(always)]
    fn run(&mut self, stretch: &Stretch<S, S::u64s, K>, pieces: Pieces<u64>) {
        let pieces @ [_, [high_above, _]] = [pieces.of(0), pieces.of(1)];
        if self.is_high_used || !edge::is_zero(high_above) {
            // Side by side, the digits share the work of telling which cells are open.
            stretch.run([&mut self.low, &mut self.high], pieces, Add::add);
            let mut carries = Self::zero(self.low[0].token()).low;
            carry_out::<S, K>(&mut self.low, &mut carries);
            carry_out::<S, K>(&mut self.high, &mut carries);
            // A carry with no digit to go to stays in the second, above what 64 bits hold.
            for (counts, carry) in self.high.iter_mut().zip(carries) {
                *counts |= carry << (64 - DIGIT_BITS);
            }
            self.is_high_used = true;
        } else {
            stretch.run([&mut self.low], [pieces[0]], Add::add);
            carry_out::<S, K>(&mut self.low, &mut self.high);
            self.is_high_used = !wavefront::is_zero(&self.high);
        }
    }
}

#[inline]
pub(super) fn count(
    token: Token,
    grid: &Grid,
    start: Cell,
    arena: &mut Arena,
) -> Result<Option<u64>, Error> {
    // The shortest band that takes all the rows is the least to set up.
    let bytes = ((grid.rows() - start.row) as usize).next_power_of_two() * size_of::<u64>() / K;
    dispatch!(token.at_most(bytes), simd => in_bands(simd, grid, start, arena).map(Some), else Ok(None))
}

#[inline(always)]
fn in_bands<S: Simd>(simd: S, grid: &Grid, start: Cell, arena: &mut Arena) -> Result<u64, Error> {
    let (mut edge, mut counts) = (Edge::new(grid, start, 1, 2, arena)?, Short::zero(simd));
    let last_row = wavefront::sweep(simd, grid, start, &mut edge, &mut counts);
    let high =
        u16::try_from(wavefront::count_of(counts.high, last_row)).map_err(|_| Error::Overflow)?;
    Ok(u64::from(high) << DIGIT_BITS | wavefront::count_of(counts.low, last_row))
}
