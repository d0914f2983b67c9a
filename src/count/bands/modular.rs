//! Counts modulo a 32-bit number.
//!
//! Every other row holds its counts negated, which turns "left plus above" into "left minus
//! above". A modular difference, unlike a sum, never needs a 33rd bit.

use super::edge::{Edge, Pieces};
use super::wavefront::{self, Band, Counts, Stretch};
use crate::simd::{Token, dispatch};
use crate::store::Arena;
use crate::{Cell, Error, Grid};
use fearless_simd::prelude::*;

struct Modular<S: Simd, const K: usize> {
    band: Band<S::u32s, K>,
    modulus: u32,
}

impl<S: Simd, const K: usize> Counts<S, S::u32s, K> for Modular<S, K> {
    #[inline(always)]
    fn begin_band(&mut self) {
        self.band = [S::u32s::splat(self.band[0].token(), 0); K];
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        wavefront::is_zero(&self.band)
    }

    #[inline(always)]
    fn run(&mut self, stretch: &Stretch<S, S::u32s, K>, pieces: Pieces<u32>) {
        let simd = self.band[0].token();
        let (modulus, zero) = (S::u32s::splat(simd, self.modulus), S::u32s::splat(simd, 0));
        // Below this modulus a negative difference is the greater, which spares wide vectors a mask.
        if S::u32s::LEN > 4 && self.modulus <= 1 << 31 {
            stretch.run(
                [&mut self.band],
                [pieces.of(0)],
                #[inline(always)]
                |left, above| (left - above).min(left - above + modulus),
            );
        } else {
            stretch.run(
                [&mut self.band],
                [pieces.of(0)],
                #[inline(always)]
                |left, above| left - above + left.simd_lt(above).select(modulus, zero),
            );
        }
    }
}

#[inline]
pub(super) fn count(
    token: Token,
    grid: &Grid,
    start: Cell,
    modulus: u32,
    arena: &mut Arena,
) -> Result<Option<u32>, Error> {
    // The shortest band that takes all the rows is the least to set up. Four vectors are the most
    // that fit in registers.
    let bytes = ((grid.rows() - start.row) as usize).next_power_of_two() * size_of::<u32>();
    if bytes <= token.bytes() {
        dispatch!(token.at_most(bytes), simd => in_bands::<_, 1>(simd, grid, start, modulus, arena), else Ok(None))
    } else {
        dispatch!(token.at_most(bytes / 4), simd => in_bands::<_, 4>(simd, grid, start, modulus, arena), else Ok(None))
    }
}

#[inline(always)]
fn in_bands<S: Simd, const K: usize>(
    simd: S,
    grid: &Grid,
    start: Cell,
    modulus: u32,
    arena: &mut Arena,
) -> Result<Option<u32>, Error> {
    // One path, negated as often as there are rows to negate it back.
    let is_negated = (grid.rows() - start.row) % 2 == 1;
    let one = if is_negated { modulus - 1 } else { u32::from(modulus > 1) };
    let mut edge = Edge::new(grid, start, one, 1, arena)?;
    let mut counts = Modular::<S, K> { band: [S::u32s::splat(simd, 0); K], modulus };
    let last_row = wavefront::sweep(simd, grid, start, &mut edge, &mut counts);
    Ok(Some(wavefront::count_of(counts.band, last_row)))
}
