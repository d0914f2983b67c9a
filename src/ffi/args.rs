//! C's arguments, checked and turned into Rust's.

use super::{GP_ERR_NULL_POINTER, GP_OK, gp_cell, gp_status};
use crate::sealed::Unsigned;
use crate::widths::Blank;
use crate::{Cell, Error};
use core::mem::MaybeUninit;
use core::ptr::NonNull;

/// A status other than `GP_OK`.
pub(super) struct Failure(pub(super) gp_status);

/// Lets `?` borrow a large result where it lies. Moving it out would cost a copy on the stack.
impl From<&Self> for Failure {
    #[inline]
    fn from(failure: &Self) -> Self {
        Self(failure.0)
    }
}

#[inline(always)]
pub(super) fn status(call: impl FnOnce() -> Result<(), Failure>) -> gp_status {
    call().map_or_else(|Failure(status)| status, |()| GP_OK)
}

/// A pointer that could hold `len` values. It may be null if there are none.
#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
pub(super) fn checked<T>(pointer: *const T, len: usize) -> Result<NonNull<T>, Failure> {
    checked_as(pointer, len, size_of::<T>(), align_of::<T>())
}

/// A pointer that could hold one value.
#[inline(always)]
pub(super) fn single<T>(pointer: *const T) -> Result<NonNull<T>, Failure> {
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn aligned(pointer: *const u8, align: usize) -> Result<NonNull<u8>, Failure> {
        checked_as(pointer, 1, 1, align)
    }
    aligned(pointer.cast(), align_of::<T>()).map(NonNull::cast)
}

/// As [`checked`], for values of `size` bytes. `align` is a power of two.
#[inline(always)]
pub(super) fn checked_as<T>(
    pointer: *const T,
    len: usize,
    size: usize,
    align: usize,
) -> Result<NonNull<T>, Failure> {
    if len == 0 {
        return Ok(NonNull::<u64>::dangling().cast());
    }
    let pointer = NonNull::new(pointer.cast_mut()).ok_or(Failure(GP_ERR_NULL_POINTER))?;
    if pointer.addr().get() & (align - 1) != 0 {
        return Err(Error::BadArgument.into());
    }
    if len > isize::MAX as usize / size {
        return Err(Error::TooLarge.into());
    }
    Ok(pointer)
}

/// Values of `width` bytes each: 1, 2 or 4.
#[derive(Clone, Copy)]
pub(super) struct Values {
    pub(super) start: *const u8,
    pub(super) len: usize,
    pub(super) width: usize,
}

impl Values {
    #[inline(always)]
    pub(super) const fn new<T: Unsigned>(start: *const T, len: usize) -> Self {
        Self { start: start.cast(), len, width: size_of::<T>() }
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub(super) fn checked(self) -> Result<NonNull<u8>, Failure> {
        // The shift tells the compiler that the division is one too.
        checked_as(self.start, self.len, 1 << (self.width / 2), self.width)
    }

    /// # Safety
    /// As for [`output`].
    #[inline(always)]
    pub(super) unsafe fn blank<'a>(self) -> Result<Blank<'a>, Failure> {
        // SAFETY: what `checked` cannot see, the caller promises.
        Ok(unsafe { Blank::from_raw(self.checked()?, self.len, self.width) })
    }
}

/// # Safety
/// `pointer` must be null, or point to `len` values that stay as they are for `'a`.
#[inline]
pub(super) unsafe fn input<'a, T>(pointer: *const T, len: usize) -> Result<&'a [T], Failure> {
    // SAFETY: what `checked` cannot see, the caller promises.
    Ok(unsafe { core::slice::from_raw_parts(checked(pointer, len)?.as_ptr(), len) })
}

/// # Safety
/// `pointer` must be null, or point to room for `len` values that nothing else uses for `'a`.
#[inline]
pub(super) unsafe fn output<'a, T>(
    pointer: *mut T,
    len: usize,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    // SAFETY: what `checked` cannot see, the caller promises.
    Ok(unsafe { core::slice::from_raw_parts_mut(checked(pointer, len)?.as_ptr().cast(), len) })
}

/// # Safety
/// As for [`output`].
#[cfg_attr(vectors, inline)]
#[cfg_attr(not(vectors), inline(never))]
pub(super) unsafe fn bytes<'a>(
    pointer: *mut core::ffi::c_void,
    len: usize,
) -> Result<&'a mut crate::Scratch, Failure> {
    // SAFETY: the caller's promise is the same.
    unsafe { output(pointer.cast(), len) }
}

/// # Safety
/// As for [`input`].
#[inline]
pub(super) unsafe fn cells<'a>(pointer: *const gp_cell, len: usize) -> Result<&'a [Cell], Failure> {
    // SAFETY: the caller's promise is the same, and the two types have one layout.
    unsafe { input(pointer.cast(), len) }
}

/// A copy, so that the cell may lie in an output.
///
/// # Safety
/// `pointer` must be null, or point to a cell.
#[inline]
pub(super) unsafe fn cell(pointer: *const gp_cell) -> Result<Cell, Failure> {
    // SAFETY: what `checked` cannot see, the caller promises.
    Ok(unsafe { single(pointer)?.cast().read() })
}

/// A single result. It is checked before the work, and written after it.
pub(super) struct Answer<T>(NonNull<T>);

impl<T> Answer<T> {
    /// # Safety
    /// `pointer` must be null, or writable for as long as the result lives.
    #[inline]
    pub(super) unsafe fn new(pointer: *mut T) -> Result<Self, Failure> {
        single(pointer).map(Self)
    }

    #[inline]
    pub(super) fn set(self, value: T) -> Result<(), Failure> {
        // SAFETY: `new` was promised that it is writable.
        unsafe { self.0.write(value) };
        Ok(())
    }

    /// Sets a count, or the capacity that an output lacked.
    #[inline]
    pub(super) fn set_count(self, result: Result<T, Error>) -> Result<(), Failure>
    where
        T: TryFrom<usize>,
    {
        match result {
            Ok(count) => self.set(count),
            Err(error @ Error::OutputTooSmall { needed }) => {
                self.set(T::try_from(needed).map_err(|_| Error::TooLarge)?)?;
                Err(error.into())
            }
            Err(error) => Err(error.into()),
        }
    }
}

impl Answer<Cell> {
    /// One store, so that a caller who loads the whole cell need not wait for two.
    #[inline]
    pub(super) fn set_cell(self, Cell { row, col }: Cell) -> Result<(), Failure> {
        // SAFETY: a cell is these two integers, and `new` was promised that it is writable.
        unsafe { self.0.cast().write_unaligned(core::mem::transmute::<[u32; 2], u64>([row, col])) };
        Ok(())
    }
}
