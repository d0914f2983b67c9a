//! Counts modulo a 32-bit number.
//!
//! Every other row holds its counts negated, which turns "left plus above" into "left minus
//! above". A modular difference, unlike a sum, never needs a 33rd bit.

use super::edge::Edge;
use super::wavefront::{self, Band, Counts, Stretch};
use crate::scratch::Arena;
use crate::simd::{Lanes, Residues, Simd};
use crate::{Cell, Error, Grid};

/// The vectors of a band. More would not fit in registers.
const K: usize = 4;

struct Modular<V> {
    band: Band<V, K>,
    modulus: u32,
}

impl<V: Residues> Counts<V, K> for Modular<V> {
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

#[inline(always)]
pub(super) fn count<S: Simd>(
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
