//! Cutting the scratch into typed slices.

use super::Output;
use crate::bits::Word;
use crate::{Error, Walls};
use core::mem::MaybeUninit;
use core::ptr::NonNull;

/// Working memory that a call borrows. It may be uninitialised and at any address;
/// [`size`](crate::size) says how long it must be.
///
/// ```
/// use core::mem::MaybeUninit;
/// use gridpath::{Scratch, size};
///
/// let on_stack: &mut Scratch = &mut [MaybeUninit::uninit(); size::reachable_scratch(16, 16)];
/// let on_heap: &mut Scratch = &mut Box::new_uninit_slice(size::reachable_scratch(999, 999));
/// ```
pub type Scratch = [MaybeUninit<u8>];

/// The most that taking `count` values takes of an arena, wherever it lies.
pub(crate) const fn bytes_of<T>(count: u64) -> u64 {
    count * size_of::<T>() as u64 + align_of::<T>() as u64 - 1
}

/// The part of the scratch that is not handed out yet.
pub(crate) struct Arena<'s>(&'s mut Scratch);

impl<'s> Arena<'s> {
    /// Uses exactly `needed` bytes, so that no call behaves differently with more.
    #[inline]
    pub fn new(scratch: &'s mut Scratch, needed: usize) -> Result<Self, Error> {
        if needed == usize::MAX {
            return Err(Error::TooLarge);
        }
        scratch.get_mut(..needed).map(Self).ok_or(Error::ScratchTooSmall)
    }

    /// The same memory for a while. What is taken from it comes back.
    #[inline]
    pub fn reborrow(&mut self) -> Arena<'_> {
        Arena(self.0)
    }

    /// Lends the same memory for good if `attempt` succeeds, and keeps it otherwise.
    #[inline(always)]
    pub fn try_with<T: Held, E>(
        &mut self,
        attempt: impl for<'a> FnOnce(Arena<'a>) -> Result<T::In<'a>, E>,
    ) -> Result<T::In<'s>, E> {
        // SAFETY: `attempt` works for any lifetime, so only its success can keep the memory. This arena
        // then gives it up.
        let result = attempt(Arena(unsafe { &mut *core::ptr::from_mut(self.0) }));
        if result.is_ok() {
            self.0 = &mut [];
        }
        result
    }

    /// Its first `len` bytes, as an arena of their own.
    #[inline]
    pub fn split_off(&mut self, len: usize) -> Option<Self> {
        self.0.split_off_mut(..len).map(Self)
    }

    /// How many bytes are left.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// How many values are sure to fit, wherever the scratch lies.
    #[inline]
    pub fn room_for<T>(&self) -> usize {
        self.len().saturating_sub(align_of::<T>() - 1) / size_of::<T>()
    }

    #[inline]
    pub fn take<T>(&mut self, count: usize) -> Result<&'s mut [MaybeUninit<T>], Error> {
        self.take_aligned(count, align_of::<T>())
    }

    /// `align` is a power of two.
    #[inline]
    pub(super) fn take_aligned<T>(
        &mut self,
        count: usize,
        align: usize,
    ) -> Result<&'s mut [MaybeUninit<T>], Error> {
        let start = self
            .cut(count, size_of::<T>(), align.max(align_of::<T>()))
            .ok_or(Error::ScratchTooSmall)?
            .as_ptr();
        // SAFETY: `start` is aligned for `T` and has room for `count` of them, which has left the
        // arena. `MaybeUninit` accepts any contents.
        Ok(unsafe { core::slice::from_raw_parts_mut(start.cast(), count) })
    }

    /// The first byte of `count` values of some `size`. Taking none always succeeds.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn cut(&mut self, count: usize, size: usize, align: usize) -> Option<NonNull<u8>> {
        // The first test spares small CPUs a long multiplication.
        let is_short = crate::SMALL && (count | size) >> 16 == 0;
        let len = if is_short { count * size } else { count.checked_mul(size)? };
        let skipped = self.0.as_ptr().addr().wrapping_neg() & (align - 1);
        match self.0.split_off_mut(..len.checked_add(skipped)?) {
            Some(bytes) => bytes.get_mut(skipped..).map(|bytes| NonNull::from(bytes).cast()),
            None => NonNull::new(core::ptr::without_provenance_mut(align)).filter(|_| len == 0),
        }
    }

    #[inline]
    pub fn take_filled<T: Copy>(&mut self, count: usize, value: T) -> Result<&'s mut [T], Error> {
        Ok(Output::uninit(self.take(count)?).fill(value))
    }

    /// As [`Self::take_filled`], but quicker in firmware, for more flash.
    #[inline]
    pub fn take_zeros(&mut self, count: usize) -> Result<&'s mut [Word], Error> {
        Ok(Output::uninit(self.take(count)?).zeros())
    }

    /// Likewise, of entries that bar nothing.
    #[inline(never)]
    pub fn take_no_walls(&mut self, count: usize) -> Option<&'s mut [Walls]> {
        let words = self.take_zeros(count / size_of::<Word>() + 1).ok()?;
        // SAFETY: they have so many bytes, and any byte is an entry.
        Some(unsafe { core::slice::from_raw_parts_mut(words.as_mut_ptr().cast(), count) })
    }

    /// Moves `value` into the scratch, so that an answer can outlive the call that made it.
    #[inline]
    pub fn keep<T>(&mut self, value: T) -> Result<&'s mut T, Error> {
        Ok(self.take(1)?.first_mut().ok_or(Error::ScratchTooSmall)?.write(value))
    }
}

/// A family of answers that borrow the scratch, for [`Arena::try_with`].
pub(crate) trait Held {
    type In<'s>;
}
