//! The caller's memory, which may be uninitialised, cut into typed slices.

use crate::Error;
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
    #[cfg(vectors)]
    #[inline]
    pub fn reborrow(&mut self) -> Arena<'_> {
        Arena(self.0)
    }

    /// Takes `count` values. Taking the most aligned type first wastes no more than its alignment.
    #[inline]
    pub fn take<T>(&mut self, count: usize) -> Result<&'s mut [MaybeUninit<T>], Error> {
        let start =
            self.cut(count, size_of::<T>(), align_of::<T>()).ok_or(Error::ScratchTooSmall)?;
        // SAFETY: `start` is aligned for `T` and has room for `count` of them, which has left the
        // arena. `MaybeUninit` accepts any contents.
        Ok(unsafe { core::slice::from_raw_parts_mut(start.as_ptr().cast(), count) })
    }

    /// One copy serves every type on firmware.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn cut(&mut self, count: usize, size: usize, align: usize) -> Option<NonNull<u8>> {
        if count == 0 {
            return NonNull::new(core::ptr::without_provenance_mut(align));
        }
        let padding = self.0.as_ptr().addr().wrapping_neg() & (align - 1);
        let bytes = self.0.split_off_mut(..count.checked_mul(size)?.checked_add(padding)?)?;
        NonNull::new(bytes.as_mut_ptr().wrapping_add(padding).cast())
    }

    /// Takes room for one value: a search's own state, for which firmware has no stack to spare.
    #[inline]
    pub fn take_one<T>(&mut self) -> Result<&'s mut MaybeUninit<T>, Error> {
        self.take(1)?.first_mut().ok_or(Error::ScratchTooSmall)
    }

    #[inline]
    pub fn take_filled<T: Copy>(&mut self, count: usize, value: T) -> Result<&'s mut [T], Error> {
        Ok(fill(self.take(count)?, value))
    }

    /// Takes as many values as are sure to fit, wherever the scratch lies.
    #[inline]
    pub fn take_rest<T>(&mut self) -> Result<&'s mut [MaybeUninit<T>], Error> {
        self.take(self.0.len().saturating_sub(align_of::<T>() - 1) / size_of::<T>())
    }
}

/// Initialises every slot.
#[inline]
pub(crate) fn fill<T: Copy>(slots: &mut [MaybeUninit<T>], value: T) -> &mut [T] {
    for slot in slots.iter_mut() {
        if crate::simd::HAS_VECTORS {
            slot.write(value);
        } else {
            // SAFETY: it is a reference. Being volatile keeps memset out of firmware's flash.
            unsafe { slot.as_mut_ptr().write_volatile(value) };
        }
    }
    // SAFETY: every slot was just written.
    unsafe { assume_init_mut(slots) }
}

/// Writes `values` to `slots` until either ends, and returns how many that was.
#[cfg(feature = "ffi")]
#[inline]
pub(crate) fn copy<'a, T: 'a>(
    values: impl IntoIterator<Item = T>,
    slots: impl IntoIterator<Item = &'a mut MaybeUninit<T>>,
) -> usize {
    values
        .into_iter()
        .zip(slots)
        .map(|(value, slot)| slot.write(value))
        .fold(0, |count, _| count + 1)
}

/// # Safety
/// Every slot must be initialised.
#[inline(always)]
pub(crate) unsafe fn assume_init<T>(slots: &[MaybeUninit<T>]) -> &[T] {
    // SAFETY: the layouts are the same, and the caller vouches for the contents.
    unsafe { &*(core::ptr::from_ref(slots) as *const [T]) }
}

/// # Safety
/// Every slot must be initialised.
#[inline(always)]
pub(crate) unsafe fn assume_init_mut<T>(slots: &mut [MaybeUninit<T>]) -> &mut [T] {
    // SAFETY: the layouts are the same, and the caller vouches for the contents.
    unsafe { &mut *(core::ptr::from_mut(slots) as *mut [T]) }
}

/// Lets one function fill both Rust's initialised outputs and C's uninitialised ones.
///
/// # Safety
/// Nothing uninitialised may be written to the result.
#[inline(always)]
pub(crate) unsafe fn as_output<T: Copy>(values: &mut [T]) -> &mut [MaybeUninit<T>] {
    // SAFETY: the layouts are the same, and the caller keeps the values initialised.
    unsafe { &mut *(core::ptr::from_mut(values) as *mut [MaybeUninit<T>]) }
}

/// The first `needed` slots of an output.
#[inline]
pub(crate) fn room_for<T>(output: &mut [T], needed: usize) -> Result<&mut [T], Error> {
    output.get_mut(..needed).ok_or(Error::OutputTooSmall { needed })
}

/// A list that grows into uninitialised slots.
pub(crate) struct Stack<'s, T> {
    slots: &'s mut [MaybeUninit<T>],
    len: usize,
}

impl<'s, T: Copy> Stack<'s, T> {
    #[inline]
    pub fn new(slots: &'s mut [MaybeUninit<T>]) -> Self {
        Self { slots, len: 0 }
    }

    /// Pushes without a branch on `wanted`. Callers size the stack for all they can push.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, value: T) {
        debug_assert!(!wanted || self.len < self.slots.len());
        if let Some(slot) = self.slots.get_mut(self.len) {
            slot.write(value);
            self.len += usize::from(wanted);
        }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<T> {
        let last = *self.as_slice().last()?;
        self.len -= 1;
        Some(last)
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[T] {
        // SAFETY: `len` only ever grows over a slot that exists and was just written.
        unsafe { assume_init(self.slots.get_unchecked(..self.len)) }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[cfg(vectors)]
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.len >= self.slots.len()
    }

    #[cfg(vectors)]
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.slots.len() - self.len
    }
}
