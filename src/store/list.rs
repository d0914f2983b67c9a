//! The work list.

use super::{Arena, Output, bytes_of};
use crate::Error;
use core::mem::MaybeUninit;

/// Values that grow into uninitialised slots. Its user makes sure that there is room for each.
#[derive(Default)]
pub(crate) struct List<'s, T> {
    /// The first `len` exist, and are initialised.
    pub(super) slots: &'s mut [MaybeUninit<T>],
    pub(super) len: usize,
}

impl<'s, T: Copy> List<'s, T> {
    #[inline]
    pub fn new(capacity: usize, arena: &mut Arena<'s>) -> Result<Self, Error> {
        Ok(Self { slots: arena.take(capacity)?, len: 0 })
    }

    #[inline(always)]
    pub fn room(&self) -> usize {
        self.slots.len() - self.len
    }

    #[inline(always)]
    pub fn push(&mut self, value: T) {
        self.push_if(true, value);
    }

    /// Pushes without a branch on `is_wanted`.
    #[inline(always)]
    pub fn push_if(&mut self, is_wanted: bool, value: T) {
        debug_assert!(!is_wanted || self.room() > 0, "a list is full");
        if let Some(slot) = self.slots.get_mut(self.len) {
            slot.write(value);
            self.len += usize::from(is_wanted);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let last = *self.last()?;
        self.len -= 1;
        Some(last)
    }

    /// Appends copies of `value`.
    #[inline(always)]
    pub fn grow_by(&mut self, count: usize, value: T) {
        self.len += Output::uninit(known!(self.slots.get_mut(self.len..self.len + count)))
            .fill(value)
            .len();
    }

    #[inline(always)]
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Moves the rest up, a value at a time: newlib-nano's memmove takes a byte at a time.
    #[inline(always)]
    pub fn drop_first(&mut self, count: usize) {
        let kept = self.len.saturating_sub(count);
        for at in 0..kept {
            // SAFETY: both are among the first `len`.
            unsafe {
                *self.slots.get_unchecked_mut(at) =
                    core::ptr::read_volatile(self.slots.get_unchecked(at + count))
            };
        }
        self.len = kept;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Gives up its values for as long as the scratch is lent, and is left with no room.
    #[inline]
    pub fn give_up(&mut self) -> &'s [T] {
        let (slots, len) = (core::mem::take(&mut self.slots), core::mem::take(&mut self.len));
        // SAFETY: the first `len` slots exist, and are initialised.
        unsafe { slots.get_unchecked(..len).assume_init_ref() }
    }
}

/// What a heap can hold.
pub(crate) trait Keyed: Copy {
    fn key(&self) -> u64;
}

/// A binary heap.
impl<T: Keyed> List<'_, T> {
    #[inline(always)]
    pub fn push_keyed(&mut self, entry: T) {
        self.push(entry);
        self.raise(self.len.wrapping_sub(1), entry);
    }

    #[inline(always)]
    pub fn pop_least(&mut self) -> Option<T> {
        let last = self.pop()?;
        let Some(&least) = self.first() else { return Some(last) };
        // The last entry nearly always belongs at the bottom, so the gap sinks there unquestioned. It is
        // still in its slot, where it stands in for a missing child.
        let (slots, mut gap) = (self.slots.as_mut_ptr().cast::<T>(), 0);
        while 2 * gap + 1 < self.len {
            // SAFETY: the slots up to `len` are initialised, that one included.
            unsafe {
                let child = 2 * gap
                    + 1
                    + usize::from(
                        (*slots.add(2 * gap + 2)).key() < (*slots.add(2 * gap + 1)).key(),
                    );
                if child == self.len {
                    break;
                }
                slots.add(gap).copy_from_nonoverlapping(slots.add(child), 1);
                gap = child;
            }
        }
        self.raise(gap, last);
        Some(least)
    }

    /// Puts `entry` in the `gap`, or above it if its key is less.
    #[inline]
    fn raise(&mut self, mut gap: usize, entry: T) {
        let heap = known!(self.get_mut(..=gap)).as_mut_ptr();
        // SAFETY: the gap only moves toward the first, and its parent is before it.
        unsafe {
            while gap > 0 && entry.key() < (*heap.add((gap - 1) / 2)).key() {
                heap.add(gap).copy_from_nonoverlapping(heap.add((gap - 1) / 2), 1);
                gap = (gap - 1) / 2;
            }
            heap.add(gap).write(entry);
        }
    }
}

impl<T> core::ops::Deref for List<'_, T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` slots exist, and are initialised.
        unsafe { self.slots.get_unchecked(..self.len).assume_init_ref() }
    }
}

impl<T> core::ops::DerefMut for List<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`.
        unsafe { self.slots.get_unchecked_mut(..self.len).assume_init_mut() }
    }
}

/// The work of this level, and what it finds for the next.
#[derive(Default)]
pub(crate) struct Levels<'s, T> {
    pub now: List<'s, T>,
    pub next: List<'s, T>,
}

impl<'s, T: Copy> Levels<'s, T> {
    pub const fn bytes(capacity: u64) -> u64 {
        bytes_of::<T>(2 * capacity)
    }

    #[inline(always)]
    pub fn new(capacity: usize, arena: &mut Arena<'s>) -> Result<Self, Error> {
        Ok(Self { now: List::new(capacity, arena)?, next: List::new(capacity, arena)? })
    }

    /// Makes the next level this one.
    #[inline(always)]
    pub fn turn(&mut self) {
        core::mem::swap(&mut self.now, &mut self.next);
        self.next.clear();
    }
}
