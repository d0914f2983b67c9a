//! Counts modulo a 32-bit number.
//!
//! Every other row holds its counts negated, which turns "left plus above" into "left minus
//! above". A modular difference, unlike a sum, never needs a 33rd bit.

use super::edge::Edge;
use super::wavefront::{self, Band, Counts, Stretch};
use crate::scratch::Arena;
#[cfg(avx)]
use crate::simd::enter;
use crate::simd::{Lanes, Residues, Simd, dispatch};
use crate::{Cell, CpuLevel, Error, Grid};

struct Modular<V, const K: usize> {
    band: Band<V, K>,
    modulus: u32,
}

impl<V: Residues, const K: usize> Counts<V, K> for Modular<V, K> {
    #[inline(always)]
    fn begin_band(&mut self) {
        self.band = [V::splat(0); K];
    }

    #[inline(always)]
    fn is_zero(&self) -> bool {
        wavefront::is_zero(self.band)
    }

    #[inline(always)]
    fn run(&mut self, stretch: &Stretch<V, K>, edge: &Edge<V, K>) {
        let (pieces, modulus) = (edge.pieces(stretch, 0), V::splat(self.modulus));
        if V::HAS_SMALL_MOD && self.modulus <= 1 << 31 {
            stretch.run(
                [&mut self.band],
                [pieces],
                #[inline(always)]
                |left, above| left.sub_small_mod(above, modulus),
            );
        } else {
            stretch.run(
                [&mut self.band],
                [pieces],
                #[inline(always)]
                |left, above| left.sub_mod(above, modulus),
            );
        }
    }
}

#[inline]
pub(super) fn count(grid: &Grid, start: Cell, modulus: u32, arena: Arena) -> Result<u32, Error> {
    // The shortest band that takes all the rows is the least to set up. Four vectors are the most
    // that fit in registers.
    let rows = (grid.rows() - start.row) as usize;
    #[cfg(avx)]
    match (CpuLevel::fitting(rows.max(8).next_power_of_two() * size_of::<u32>()), rows) {
        (CpuLevel::Avx2, ..=8) => {
            return enter!(Avx2, S => in_bands::<S, 1>(grid, start, modulus, arena));
        }
        (CpuLevel::Avx512, ..=16) => {
            return enter!(Avx512, S => in_bands::<S, 1>(grid, start, modulus, arena));
        }
        _ => {}
    }
    let level = CpuLevel::fitting(rows.max(16).next_power_of_two());
    dispatch!(level, S => in_bands::<S, 4>(grid, start, modulus, arena))
}

#[inline(always)]
fn in_bands<S: Simd, const K: usize>(
    grid: &Grid,
    start: Cell,
    modulus: u32,
    mut arena: Arena,
) -> Result<u32, Error> {
    // One path, negated as often as there are rows to negate it back.
    let is_negated = (grid.rows() - start.row) % 2 == 1;
    let one = if is_negated { modulus - 1 } else { u32::from(modulus > 1) };
    let mut overhang = Edge::<S::Residues, K>::OVERHANG;
    let mut edge = Edge::<S::Residues, K>::new(grid, start, one, 1, &mut overhang, &mut arena)?;
    let mut counts = Modular { band: [Lanes::splat(0); K], modulus };
    let last_row = wavefront::sweep(grid, start, &mut edge, &mut counts);
    Ok(wavefront::count_of(&mut counts.band, last_row))
}
