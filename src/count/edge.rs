//! The row of counts that passes from one band to the next.

use super::wavefront::{MOST_STEPS, Stretch};
use crate::scratch::Arena;
use crate::simd::Lanes;
use crate::{Error, Grid};
use core::cell::Cell;

/// Where that costs nothing a count is unaligned, so that no scratch is lost to padding.
#[derive(Clone, Copy)]
#[cfg_attr(vectors, repr(C, packed))]
pub(super) struct Count<T>(pub T);

/// The counts of one stretch, or of one digit of them.
pub(super) type Piece<V> = [Cell<Count<<V as Lanes>::Lane>>];

/// Zeros, to stand for the pieces that a band overhangs. Only zeros are ever written there.
pub(super) type Overhang<V> = [Count<<V as Lanes>::Lane>; MOST_STEPS];

/// Stretch after stretch, and within each, digit after digit.
pub(super) struct Edge<'s, V: Lanes, const K: usize> {
    counts: &'s Piece<V>,
    digits: usize,
    overhang: &'s [Cell<Count<V::Lane>>; MOST_STEPS],
}

impl<'s, V: Lanes, const K: usize> Edge<'s, V, K> {
    pub const OVERHANG: Overhang<V> = [Count(V::ZERO); MOST_STEPS];

    /// The edge above `start`: zero, but for `first` in the start's column.
    #[inline(always)]
    pub fn new<'a: 's>(
        grid: &Grid,
        start: crate::Cell,
        first: V::Lane,
        digits: usize,
        overhang: &'s mut Overhang<V>,
        arena: &mut Arena<'a>,
    ) -> Result<Self, Error> {
        let stretches = ((grid.cols() - start.col) as usize).div_ceil(Stretch::<V, K>::STEPS);
        let counts =
            arena.take_filled(stretches * digits * Stretch::<V, K>::STEPS, Count(V::ZERO))?;
        if let Some(count) = counts.first_mut() {
            *count = Count(first);
        }
        let share = |counts| Cell::<[_]>::from_mut(counts).as_slice_of_cells();
        // Were it known to be zeros, each step would get a branch in place of a load.
        let overhang =
            share(core::hint::black_box(overhang)).first_chunk().ok_or(Error::ScratchTooSmall)?;
        Ok(Self { counts: share(counts), digits, overhang })
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.counts.iter().all(|count| { count.get().0 } == V::ZERO)
    }

    /// The piece that `stretch` reads, and the piece that it writes.
    #[inline(always)]
    pub fn pieces(&self, stretch: &Stretch<V, K>, digit: usize) -> [&'s Piece<V>; 2] {
        let steps = Stretch::<V, K>::STEPS;
        let read = (stretch.index * self.digits + digit) * steps;
        let piece = |first: usize| {
            if first >= self.counts.len() {
                return &self.overhang[..steps];
            }
            // SAFETY: the counts are in whole pieces.
            unsafe { self.counts.get_unchecked(first..first + steps) }
        };
        [piece(read), piece(read.wrapping_sub(self.digits * Stretch::<V, K>::ROWS))]
    }
}

#[inline(always)]
pub(super) fn is_zero<V: Lanes<Lane = u64>>(piece: &Piece<V>) -> bool {
    piece.iter().fold(0, |any, count| any | count.get().0) == 0
}
