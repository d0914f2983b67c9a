//! C's arguments, checked and turned into Rust's.

use super::{GP_ERR_NULL_POINTER, GP_OK, gp_cell, gp_status};
use crate::store::Output;
use crate::{Cell, Error};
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
#[inline]
pub(super) fn checked<T>(pointer: *const T, len: usize) -> Result<NonNull<T>, Failure> {
    if len == 0 {
        return Ok(NonNull::dangling());
    }
    let pointer = NonNull::new(pointer.cast_mut()).ok_or(Failure(GP_ERR_NULL_POINTER))?;
    if !pointer.is_aligned() {
        return Err(Error::BadArgument.into());
    }
    if len > isize::MAX as usize / size_of::<T>() {
        return Err(Error::TooLarge.into());
    }
    Ok(pointer)
}

/// # Safety
/// `pointer` must be null, or point to a value that stays as it is for `'a`.
#[inline]
pub(super) unsafe fn single<'a, T>(pointer: *const T) -> Result<&'a T, Failure> {
    // SAFETY: what `checked` cannot see, the caller promises.
    Ok(unsafe { checked(pointer, 1)?.as_ref() })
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
pub(super) unsafe fn output<'a, T: Copy>(
    pointer: *mut T,
    len: usize,
) -> Result<Output<'a, T>, Failure> {
    // SAFETY: what `checked` cannot see, the caller promises.
    Ok(Output::uninit(unsafe {
        core::slice::from_raw_parts_mut(checked(pointer, len)?.as_ptr().cast(), len)
    }))
}

/// # Safety
/// As for [`output`].
#[inline]
pub(super) unsafe fn scratch<'a>(
    pointer: *mut core::ffi::c_void,
    len: usize,
) -> Result<&'a mut crate::Scratch, Failure> {
    // SAFETY: what `checked` cannot see, the caller promises.
    Ok(unsafe {
        core::slice::from_raw_parts_mut(checked(pointer.cast::<u8>(), len)?.as_ptr().cast(), len)
    })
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
    // SAFETY: the caller's promise is the same, and the two types have one layout.
    unsafe { single(pointer.cast()).copied() }
}

/// A single result. It is checked before the work, and written after it.
pub(super) struct Answer<T>(NonNull<T>);

impl<T> Answer<T> {
    /// # Safety
    /// `pointer` must be null, or writable for as long as the result lives.
    #[inline]
    pub(super) unsafe fn new(pointer: *mut T) -> Result<Self, Failure> {
        checked(pointer, 1).map(Self)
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
