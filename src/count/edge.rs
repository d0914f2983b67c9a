//! The row of counts that passes from one band to the next.

use super::wavefront::{MOST_STEPS, Stretch};
use crate::scratch::Arena;
use crate::simd::Lanes;
use crate::{Error, Grid};
use core::cell::Cell;
use core::mem::MaybeUninit;

/// Where that costs nothing a count is unaligned, so that no scratch is lost to padding.
#[derive(Clone, Copy)]
#[cfg_attr(vectors, repr(C, packed))]
pub(super) struct Count<T>(pub T);

/// The counts of one stretch, or of one digit of them.
pub(super) type Piece<V> = [Cell<Count<<V as Lanes>::Lane>>];

/// Zeros, to stand for the pieces that a band overhangs. Only zeros are ever written there.
pub(super) type Overhang<V> = [Count<<V as Lanes>::Lane>; MOST_STEPS];

/// Stretch after stretch, and within each, digit after digit.
#[derive(Clone, Copy)]
pub(super) struct Edge<'s, V: Lanes, const K: usize> {
    slots: &'s [Cell<MaybeUninit<Count<V::Lane>>>],
    /// This many slots, in whole stretches, are initialised. The rest stand for zeros, so a count
    /// that dies out early never touches them.
    live: usize,
    digits: usize,
    overhang: &'s [Cell<Count<V::Lane>>; MOST_STEPS],
}

impl<'s, V: Lanes, const K: usize> Edge<'s, V, K> {
    pub const OVERHANG: Overhang<V> = [Count(V::ZERO); MOST_STEPS];
    const STEPS: usize = Stretch::<V, K>::STEPS;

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
        let stretches = ((grid.cols() - start.col) as usize).div_ceil(Self::STEPS);
        let slots =
            Cell::from_mut(arena.take(stretches * digits * Self::STEPS)?).as_slice_of_cells();
        // Were it known to be zeros, each step would get a branch in place of a load.
        let overhang = Cell::<[_]>::from_mut(core::hint::black_box(overhang)).as_slice_of_cells();
        let overhang = overhang.first_chunk().ok_or(Error::ScratchTooSmall)?;
        let mut edge = Self { slots, live: 0, digits, overhang };
        edge.extend_to(edge.stretch_len());
        if let Some(slot) = slots.first() {
            slot.set(MaybeUninit::new(Count(first)));
        }
        Ok(edge)
    }

    #[inline(always)]
    fn stretch_len(&self) -> usize {
        self.digits * Self::STEPS
    }

    #[inline(always)]
    fn extend_to(&mut self, end: usize) {
        if let Some(slots) = self.slots.get(self.live..end) {
            slots.iter().for_each(|slot| slot.set(MaybeUninit::new(Count(V::ZERO))));
            self.live = end;
        }
    }

    /// Where `stretch` reads, and where it writes. The second may wrap, to lie past any edge.
    #[inline(always)]
    fn places(&self, stretch: &Stretch<V, K>) -> [usize; 2] {
        let read = stretch.index * self.stretch_len();
        [read, read.wrapping_sub(self.digits * Stretch::<V, K>::ROWS)]
    }

    /// Drops the zeros at the end. Returns whether any count is left for a band to take.
    #[inline(always)]
    pub fn trim(&mut self) -> bool {
        while let Some(first) = self.live.checked_sub(self.stretch_len()) {
            if !(0..self.digits).all(
                #[inline(always)]
                |digit| is_zero::<V>(self.piece(first + digit * Self::STEPS)),
            ) {
                return true;
            }
            self.live = first;
        }
        false
    }

    /// Whether `stretch`, and all after it, would take nothing but zeros.
    #[inline(always)]
    pub fn ends_before(&self, stretch: &Stretch<V, K>) -> bool {
        self.places(stretch)[0] >= self.live
    }

    /// Ends the edge where `stretch` would have written.
    #[inline(always)]
    pub fn cut_off(&mut self, stretch: &Stretch<V, K>) {
        let [read, written] = self.places(stretch);
        self.live = if written < read { self.live.min(written) } else { 0 };
    }

    /// Makes room for what `stretch` writes.
    #[inline(always)]
    pub fn make_room(&mut self, stretch: &Stretch<V, K>) {
        let [_, written] = self.places(stretch);
        if written == self.live {
            self.extend_to(written + self.stretch_len());
        }
    }

    /// The piece that `stretch` reads, and the piece that it writes.
    #[inline(always)]
    pub fn pieces(&self, stretch: &Stretch<V, K>, digit: usize) -> [&'s Piece<V>; 2] {
        let [read, written] = self.places(stretch);
        [
            self.piece(read + digit * Self::STEPS),
            self.piece(written.wrapping_add(digit * Self::STEPS)),
        ]
    }

    #[inline(always)]
    fn piece(&self, first: usize) -> &'s Piece<V> {
        if first >= self.live {
            return &self.overhang[..Self::STEPS];
        }
        // SAFETY: the live slots are initialised, and in whole pieces.
        unsafe { core::slice::from_raw_parts(self.slots.as_ptr().add(first).cast(), Self::STEPS) }
    }
}

#[inline(always)]
pub(super) fn is_zero<V: Lanes>(piece: &Piece<V>) -> bool {
    piece.iter().fold(V::ZERO, |any, count| any | count.get().0) == V::ZERO
}
