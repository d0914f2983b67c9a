//! The row of counts that passes from one band to the next.

use super::wavefront::{Lane, Lanes, MOST_STEPS, Stretch};
use crate::store::{Arena, List};
use crate::{Error, Grid};
use core::cell::Cell;
use core::marker::PhantomData;
use fearless_simd::Simd;

/// A count is unaligned, so that no scratch is lost to padding.
#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
pub(super) struct Count<T>(pub T);

/// The counts of one stretch, or of one digit of them.
pub(super) type Piece<T> = [Cell<Count<T>>];

pub(super) const fn bytes(cols: u32, digits: u32) -> u64 {
    (cols as u64).next_multiple_of(MOST_STEPS as u64) * digits as u64 * size_of::<u64>() as u64
}

/// Stretch after stretch, and within each, digit after digit.
pub(super) struct Edge<'s, S: Simd, V: Lanes<S>, const K: usize> {
    /// Whole stretches. Those past its end are zeros, so a count that dies out early never touches them.
    live: List<'s, Count<V::Element>>,
    digits: usize,
    /// Zeros, to stand for the pieces that a band overhangs. Only zeros are ever written there.
    overhang: [Count<V::Element>; MOST_STEPS],
    simd: PhantomData<S>,
}

/// The pieces that one stretch reads and writes.
#[derive(Clone, Copy)]
pub(super) struct Pieces<'e, T> {
    live: &'e Piece<T>,
    overhang: &'e Piece<T>,
    places: [usize; 2],
}

impl<'s, S: Simd, V: Lanes<S>, const K: usize> Edge<'s, S, V, K> {
    const STEPS: usize = Stretch::<S, V, K>::STEPS;

    /// The edge above `start`: zero, but for `first` in the start's column.
    #[inline(always)]
    pub fn new(
        grid: &Grid,
        start: crate::Cell,
        first: V::Element,
        digits: usize,
        arena: &mut Arena<'s>,
    ) -> Result<Self, Error> {
        let stretches = ((grid.cols() - start.col) as usize).div_ceil(Self::STEPS);
        let mut live = List::new(stretches * digits * Self::STEPS, arena)?;
        live.grow_by(digits * Self::STEPS, Count::default());
        *live.first_mut().ok_or(Error::OutOfBounds)? = Count(first);
        Ok(Self { live, digits, overhang: Default::default(), simd: PhantomData })
    }

    #[inline(always)]
    fn stretch_len(&self) -> usize {
        self.digits * Self::STEPS
    }

    /// Where `stretch` reads, and where it writes. The second may wrap, to lie past any edge.
    #[inline(always)]
    fn places(&self, stretch: &Stretch<S, V, K>) -> [usize; 2] {
        let read = stretch.index * self.stretch_len();
        [read, read.wrapping_sub(self.digits * Stretch::<S, V, K>::ROWS)]
    }

    /// Drops the zeros at the end. Returns whether any count is left for a band to take.
    #[inline(always)]
    pub fn trim(&mut self) -> bool {
        while let Some(first) = self.live.len().checked_sub(self.stretch_len()) {
            let last = Cell::from_mut(&mut self.live[first..]).as_slice_of_cells();
            if !last.chunks_exact(Self::STEPS).all(is_zero) {
                return true;
            }
            self.live.truncate(first);
        }
        false
    }

    /// Whether `stretch`, and all after it, would take nothing but zeros.
    #[inline(always)]
    pub fn ends_before(&self, stretch: &Stretch<S, V, K>) -> bool {
        self.places(stretch)[0] >= self.live.len()
    }

    /// Ends the edge where `stretch` would have written.
    #[inline(always)]
    pub fn cut_off(&mut self, stretch: &Stretch<S, V, K>) {
        let [read, written] = self.places(stretch);
        self.live.truncate(if written < read { written } else { 0 });
    }

    /// Makes room for what `stretch` writes, unless that lies past the grid.
    #[inline(always)]
    pub fn pieces(&mut self, stretch: &Stretch<S, V, K>) -> Pieces<'_, V::Element> {
        let places = self.places(stretch);
        if places[1] == self.live.len() && self.live.room() > 0 {
            self.live.grow_by(self.stretch_len(), Count::default());
        }
        // Were it known to be zeros, each step would get a branch in place of a load.
        let overhang = &mut core::hint::black_box(&mut self.overhang)[..Self::STEPS];
        let [live, overhang] =
            [&mut *self.live, overhang].map(|counts| Cell::from_mut(counts).as_slice_of_cells());
        Pieces { live, overhang, places }
    }
}

impl<'e, T> Pieces<'e, T> {
    /// The piece of one digit that is read, and the piece that is written.
    #[inline(always)]
    pub fn of(&self, digit: usize) -> [&'e Piece<T>; 2] {
        let steps = self.overhang.len();
        let piece = |place: usize| self.live.get(place.wrapping_add(digit * steps)..)?.get(..steps);
        [
            piece(self.places[0]).unwrap_or(self.overhang),
            piece(self.places[1]).unwrap_or(self.overhang),
        ]
    }
}

#[inline(always)]
pub(super) fn is_zero<T: Lane>(piece: &Piece<T>) -> bool {
    piece.iter().fold(T::default(), |any, count| any | count.get().0) == T::default()
}
