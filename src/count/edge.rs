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
pub(super) struct Edge<'s, V: Lanes> {
    counts: &'s Piece<V>,
    digits: usize,
    overhang: &'s Piece<V>,
}

impl<'s, V: Lanes> Edge<'s, V> {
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
        let stretches = ((grid.cols() - start.col) as usize).div_ceil(Stretch::<V>::STEPS);
        let counts = arena.take_filled(stretches * digits * Stretch::<V>::STEPS, Count(V::ZERO))?;
        if let Some(count) = counts.first_mut() {
            *count = Count(first);
        }
        let share = |counts| Cell::<[_]>::from_mut(counts).as_slice_of_cells();
        Ok(Self { counts: share(counts), digits, overhang: share(overhang) })
    }

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.counts.iter().all(|count| { count.get().0 } == V::ZERO)
    }

    /// The piece that `stretch` reads, and the piece that it writes.
    #[inline(always)]
    pub fn pieces(&self, stretch: &Stretch<V>, digit: usize) -> [&'s Piece<V>; 2] {
        let steps = Stretch::<V>::STEPS;
        let read = (stretch.index * self.digits + digit) * steps;
        let piece = |first: usize| {
            let piece = self.counts.get(first..).and_then(|counts| counts.get(..steps));
            piece.or(self.overhang.get(..steps)).unwrap_or_default()
        };
        [piece(read), piece(read.wrapping_sub(self.digits * Stretch::<V>::ROWS))]
    }
}
