//! Counts modulo a 32-bit number.
//!
//! Every other row holds its counts negated, which turns "left plus above" into "left minus
//! above". A modular difference, unlike a sum, never needs a 33rd bit.

use super::wavefront::{self, Band, Counts, Stretch};
use crate::scratch::Arena;
use crate::simd::Residues;
use crate::{Cell, Error, Grid};

struct Modular<'s, V> {
    band: Band<V>,
    edge: &'s mut [u32],
    modulus: V,
}

impl<V: Residues> Counts<V> for Modular<'_, V> {
    #[inline(always)]
    fn begin_band(&mut self) -> bool {
        self.band = [V::splat(0); 4];
        self.edge.iter().any(|&count| count != 0)
    }

    #[inline(always)]
    fn run(&mut self, stretch: &Stretch<V>) {
        let modulus = self.modulus;
        stretch.run(
            &mut self.band,
            self.edge,
            #[inline(always)]
            |left, above| left.sub_mod(above, modulus),
        );
    }
}

#[inline(always)]
pub(super) fn count<V: Residues>(
    grid: &Grid,
    start: Cell,
    modulus: u32,
    mut arena: Arena,
) -> Result<u32, Error> {
    let (cols, start_at) = wavefront::edge_of(grid, start);
    let edge = arena.take_filled(cols, 0)?;
    if let Some(above_start) = edge.get_mut(start_at) {
        // One path, negated as often as there are rows to negate it back.
        let is_negated = (grid.rows() - start.row) % 2 == 1;
        *above_start = if is_negated { modulus - 1 } else { u32::from(modulus > 1) };
    }
    let mut counts = Modular { band: [V::splat(0); 4], edge, modulus: V::splat(modulus) };
    let last_row = wavefront::sweep(grid, start, &mut counts);
    Ok(wavefront::count_of(&mut counts.band, last_row))
}
