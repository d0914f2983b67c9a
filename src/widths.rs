//! The caller's distances, at any width. One type for all three spares flash a copy of each search.

use crate::sealed::Unsigned;
use crate::{Error, scratch};
use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::NonNull;
use core::slice::from_raw_parts_mut;

/// An output of 1, 2 or 4 bytes a value that is yet to be written.
pub(crate) struct Blank<'a> {
    start: NonNull<u8>,
    len: usize,
    width: usize,
    borrow: PhantomData<&'a mut [u8]>,
}

impl<'a> Blank<'a> {
    #[inline(always)]
    pub(crate) fn new<T: Unsigned>(values: &'a mut [T]) -> Self {
        let len = values.len();
        // SAFETY: the values are borrowed, and every pattern of bits is one.
        unsafe { Self::from_raw(NonNull::from(values).cast(), len, size_of::<T>()) }
    }

    /// # Safety
    /// `start` must be aligned to `width`, which is 1, 2 or 4, and point to room for `len` values
    /// that nothing else uses for `'a`.
    #[inline(always)]
    pub(crate) const unsafe fn from_raw(start: NonNull<u8>, len: usize, width: usize) -> Self {
        Self { start, len, width, borrow: PhantomData }
    }

    /// The first `len` values, with every byte set to `byte`.
    #[inline(always)]
    pub(crate) fn fill(self, len: usize, byte: u8) -> Result<Steps<'a>, Error> {
        if self.len < len {
            return Err(Error::OutputTooSmall { needed: len });
        }
        let start = self.start.as_ptr();
        // SAFETY: there is aligned room for `len` values, which are initialised before they are lent.
        unsafe {
            scratch::fill(
                from_raw_parts_mut(start.cast::<MaybeUninit<u8>>(), len * self.width),
                byte,
            );
            Ok(match self.width {
                1 => Steps::U8(from_raw_parts_mut(start, len)),
                2 => Steps::U16(from_raw_parts_mut(start.cast(), len)),
                _ => Steps::U32(from_raw_parts_mut(start.cast(), len)),
            })
        }
    }
}

pub(crate) enum Steps<'a> {
    U8(&'a mut [u8]),
    U16(&'a mut [u16]),
    U32(&'a mut [u32]),
}

/// Evaluates `$body` with `$slice` as the slice inside `$steps`.
macro_rules! at_own_width {
    ($steps:expr, $slice:ident => $body:expr) => {
        match $steps {
            Steps::U8($slice) => $body,
            Steps::U16($slice) => $body,
            Steps::U32($slice) => $body,
        }
    };
}

#[cfg(vectors)]
pub(crate) use at_own_width;

impl Steps<'_> {
    #[inline(always)]
    pub(crate) const fn unreached(&self) -> u32 {
        match self {
            Self::U8(_) => u8::MAX as u32,
            Self::U16(_) => u16::MAX as u32,
            Self::U32(_) => u32::MAX,
        }
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub(crate) fn set(&mut self, index: usize, value: u32) {
        at_own_width!(self, steps => if let Some(slot) = steps.get_mut(index) {
            *slot = Unsigned::truncate(value);
        });
    }
}
