//! The lazily loaded table. A small room in a large map costs by the room, and a bit for each chunk.

use super::{Arena, bytes_of};
use crate::Error;
use core::mem::MaybeUninit;

/// A slot for each chunk of a grid, empty until a kernel first comes to it.
pub(crate) struct Table<'s, T> {
    slots: &'s mut [MaybeUninit<T>],
    /// A bit for each slot, set once it is initialised.
    filled: &'s mut [u8],
}

impl<'s, T> Table<'s, T> {
    pub const fn empty() -> Self {
        Self { slots: &mut [], filled: &mut [] }
    }

    /// Slots that are whole vectors begin on one.
    const ALIGN: usize =
        if size_of::<T>().is_multiple_of(64) && size_of::<T>() > 0 { 64 } else { 1 };

    pub const fn bytes(len: u64) -> u64 {
        bytes_of::<T>(len) + Self::ALIGN as u64 + len / 8 + 1
    }

    #[inline]
    pub fn new(len: usize, arena: &mut Arena<'s>) -> Result<Self, Error> {
        Ok(Self {
            slots: arena.take_aligned(len, Self::ALIGN)?,
            filled: arena.take_filled(len / 8 + 1, 0)?,
        })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        // SAFETY: each slot has its bit.
        index < self.len()
            && unsafe { self.filled.get_unchecked(index / 8) } >> (index % 8) & 1 != 0
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<&T> {
        // SAFETY: the slot exists, and is initialised.
        self.has(index).then(|| unsafe { self.slots.get_unchecked(index).assume_init_ref() })
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        // SAFETY: as for `get`.
        self.has(index).then(|| unsafe { self.slots.get_unchecked_mut(index).assume_init_mut() })
    }

    /// The slot's value, if there is such a slot. If that is empty, `load` is first asked to insert one.
    #[inline(always)]
    pub fn get_or(&mut self, index: usize, load: impl FnOnce(&mut Self)) -> Option<&mut T> {
        if index >= self.len() {
            return None;
        }
        if !self.has(index) {
            core::hint::cold_path();
            load(self);
            return Some(known!(self.get_mut(index)));
        }
        // SAFETY: as for `get`.
        Some(unsafe { self.slots.get_unchecked_mut(index).assume_init_mut() })
    }

    #[inline(always)]
    pub fn insert(&mut self, index: usize, value: T) -> Option<&mut T> {
        self.claim(index).map(|slot| slot.write(value))
    }

    /// The slot, which the caller initialises at once.
    #[inline(always)]
    fn claim(&mut self, index: usize) -> Option<&mut MaybeUninit<T>> {
        let slot = self.slots.get_mut(index)?;
        *self.filled.get_mut(index / 8)? |= 1 << (index % 8);
        Some(slot)
    }
}

impl<T: Copy, const WORDS: usize> Table<'_, [[T; WORDS]; 4]> {
    /// Inserts planes without building them on the stack, given each `word` of them all.
    #[inline(always)]
    pub fn insert_planes(&mut self, index: usize, word: impl Fn(usize) -> [T; 4]) {
        let planes = known!(self.claim(index)).as_mut_ptr();
        for at in 0..WORDS {
            let words = word(at);
            // SAFETY: it is within the slot, all of which these loops write.
            unrolled!(plane in [0, 1, 2, 3] => unsafe { (&raw mut (*planes)[plane][at]).write(words[plane]) });
        }
    }
}
