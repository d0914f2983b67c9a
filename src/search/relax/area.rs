//! A patch's part of the output, narrowed to bytes and widened again.

use super::patch::{FAR, SIDE, Unfolded};
use crate::search::Distance;
use fearless_simd::{prelude::*, u8x32, u16x16, u32x8};

/// The part of the output that a patch covers, from its first cell on.
///
/// Each row is taken whole. What lies past the terrain's edge is closed in the patch, and so stays as it is.
pub(super) struct Area<'a, D> {
    pub steps: &'a mut [D],
    pub stride: usize,
    pub rows: usize,
    /// The distance that is 1 as a byte.
    pub key: u32,
}

impl<D: Distance> Area<'_, D> {
    /// Lesser distances become closed.
    #[inline(always)]
    pub fn load(&mut self, simd: impl Simd, bytes: &mut Unfolded) {
        let key = self.key;
        self.each_row(
            bytes,
            #[inline(always)]
            |steps, bytes| *bytes = narrow(simd, steps, key).into(),
        );
    }

    /// Lowers the distances to the bytes that are not closed. Rows that are known to be all unreached are not read,
    /// which spares waiting for memory.
    #[inline(always)]
    pub fn store(&mut self, simd: impl Simd, bytes: &mut Unfolded, is_unreached: bool) {
        let origin = self.key.wrapping_sub(1);
        self.each_row(
            bytes,
            #[inline(always)]
            |steps, bytes| {
                let mut least = if is_unreached { [D::truncate(D::MAX); SIDE] } else { *steps };
                lower(simd, &mut least, bytes, origin);
                *steps = least;
            },
        );
    }

    #[inline(always)]
    fn each_row(&mut self, bytes: &mut Unfolded, take: impl Fn(&mut [D; SIDE], &mut [u8; SIDE])) {
        let mut first = 0;
        for bytes in known!(bytes.0.get_mut(..self.rows.min(SIDE))) {
            let rest = known!(self.steps.get_mut(first..));
            match rest.first_chunk_mut() {
                Some(steps) => take(steps, bytes),
                None => {
                    core::hint::cold_path();
                    let mut padded = [D::truncate(D::MAX); SIDE];
                    padded[..rest.len()].copy_from_slice(rest);
                    take(&mut padded, bytes);
                    rest.copy_from_slice(&padded[..rest.len()]);
                }
            }
            first += self.stride;
        }
    }
}

/// The values from the `first` of some, as lanes.
macro_rules! lanes {
    ($simd:expr, $vector:ident of $lane:ty, $values:expr, $first:expr) => {
        $vector::from_fn(
            $simd,
            #[inline(always)]
            |at| Into::<u32>::into($values[$first + at]) as $lane,
        )
    };
}

#[inline(always)]
fn narrow<S: Simd, D: Distance>(simd: S, steps: &[D; SIDE], key: u32) -> u8x32<S> {
    let mut halves = [u16x16::splat(simd, 0); 2];
    unrolled!(half in [0, 1] => if D::MAX == u32::MAX {
        // No distance comes near the maximum, so what is unreached is far.
        let (least, most) = (key.saturating_sub(1), key + u32::from(FAR) - 1);
        let low = lanes!(simd, u32x8 of u32, steps, 16 * half).min(most).max(least);
        let high = lanes!(simd, u32x8 of u32, steps, 16 * half + 8).min(most).max(least);
        halves[half] = (low - key.wrapping_sub(1)).relaxed_narrow(high - key.wrapping_sub(1));
    } else {
        let steps = lanes!(simd, u16x16 of u16, steps, 16 * half);
        let unreached: u16x16<S> = steps.simd_eq(D::MAX as u16).to_vector().bitcast();
        halves[half] = ((steps + 1).saturating_sub(key as u16) | unreached).min(u16::from(FAR));
    });
    halves[0].relaxed_narrow(halves[1])
}

/// Lowers each of `steps` to its byte past `origin`, unless that is zero.
#[inline(always)]
fn lower<S: Simd, D: Distance>(simd: S, steps: &mut [D; SIDE], bytes: &[u8; SIDE], origin: u32) {
    macro_rules! lower {
        ($vector:ident of $lane:ty, $firsts:tt) => {
            unrolled!(first in $firsts => {
                let bytes = lanes!(simd, $vector of $lane, bytes, first);
                // Zero wraps round to the maximum.
                let offered = (bytes - 1).max(bytes + origin as $lane);
                let least = lanes!(simd, $vector of $lane, steps, first).min(offered);
                for (slot, &least) in steps[first..].iter_mut().zip(least.as_slice()) {
                    *slot = D::truncate(least.into());
                }
            })
        };
    }
    if D::MAX == u32::MAX {
        lower!(u32x8 of u32, [0, 8, 16, 24])
    } else {
        lower!(u16x16 of u16, [0, 16])
    }
}
