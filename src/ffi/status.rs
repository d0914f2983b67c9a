//! Statuses, and the library's version.

use super::args::Failure;
use crate::Error;
use core::ffi::c_char;

/// GP_OK, or one of the GP_ERR_ values.
pub type gp_status = i32;

/// The call succeeded.
pub const GP_OK: gp_status = 0;
/// A pointer is null, and its length is not 0.
pub const GP_ERR_NULL_POINTER: gp_status = 1;
/// A value is unusable, or a pointer is misaligned.
pub const GP_ERR_BAD_ARGUMENT: gp_status = 2;
/// A start, goal or barrier lies outside the grid.
pub const GP_ERR_OUT_OF_BOUNDS: gp_status = 3;
/// The grid's `len` ends before its last cell does.
pub const GP_ERR_GRID_TOO_SHORT: gp_status = 4;
/// The scratch is shorter than its macro gives.
pub const GP_ERR_SCRATCH_TOO_SMALL: gp_status = 5;
/// The answer does not fit in the output.
pub const GP_ERR_OUTPUT_TOO_SMALL: gp_status = 6;
/// A count, label or distance does not fit in its type.
pub const GP_ERR_OVERFLOW: gp_status = 7;
/// A size is past the limits, or past size_t.
pub const GP_ERR_TOO_LARGE: gp_status = 8;

impl From<Error> for Failure {
    #[inline]
    fn from(error: Error) -> Self {
        Self(match error {
            Error::BadArgument => GP_ERR_BAD_ARGUMENT,
            Error::OutOfBounds => GP_ERR_OUT_OF_BOUNDS,
            Error::GridTooShort => GP_ERR_GRID_TOO_SHORT,
            Error::ScratchTooSmall => GP_ERR_SCRATCH_TOO_SMALL,
            Error::OutputTooSmall { .. } => GP_ERR_OUTPUT_TOO_SMALL,
            Error::Overflow => GP_ERR_OVERFLOW,
            Error::TooLarge => GP_ERR_TOO_LARGE,
        })
    }
}

/// Names the cause of a status, for any integer. The text is static.
#[unsafe(no_mangle)]
pub extern "C" fn gp_status_string(status: gp_status) -> *const c_char {
    let text = match status {
        GP_OK => c"ok",
        GP_ERR_NULL_POINTER => c"null pointer",
        GP_ERR_BAD_ARGUMENT => Error::BadArgument.message(),
        GP_ERR_OUT_OF_BOUNDS => Error::OutOfBounds.message(),
        GP_ERR_GRID_TOO_SHORT => Error::GridTooShort.message(),
        GP_ERR_SCRATCH_TOO_SMALL => Error::ScratchTooSmall.message(),
        GP_ERR_OUTPUT_TOO_SMALL => Error::OutputTooSmall { needed: 0 }.message(),
        GP_ERR_OVERFLOW => Error::Overflow.message(),
        GP_ERR_TOO_LARGE => Error::TooLarge.message(),
        _ => c"unknown status",
    };
    text.as_ptr()
}

/// The GP_VERSION that the library was built with, to compare with the header's.
#[unsafe(no_mangle)]
pub extern "C" fn gp_version() -> u32 {
    const fn number(text: &str) -> u32 {
        match u32::from_str_radix(text, 10) {
            Ok(number) => number,
            Err(_) => panic!("a version is made of numbers"),
        }
    }
    const {
        number(env!("CARGO_PKG_VERSION_MAJOR")) * 10_000
            + number(env!("CARGO_PKG_VERSION_MINOR")) * 100
            + number(env!("CARGO_PKG_VERSION_PATCH"))
    }
}
