use core::{ffi::CStr, fmt};

/// Why a call gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// An argument has a value that the call cannot use.
    BadArgument,
    /// A start, goal or barrier lies outside the grid.
    OutOfBounds,
    /// The grid's buffer ends before its last cell does.
    GridTooShort,
    /// The scratch is shorter than [`size`](crate::size) asks for.
    ScratchTooSmall,
    /// The answer does not fit in the output.
    OutputTooSmall {
        /// The capacity that would do, in the output's own elements.
        needed: usize,
    },
    /// A count, label or distance does not fit in its type.
    Overflow,
    /// The grid is past the limits, or a size does not fit in `usize`.
    TooLarge,
}

impl Error {
    /// NUL-terminated, so that C shares the wording.
    pub(crate) const fn message(self) -> &'static CStr {
        match self {
            Self::BadArgument => c"bad argument",
            Self::OutOfBounds => c"cell out of bounds",
            Self::GridTooShort => c"grid buffer too short",
            Self::ScratchTooSmall => c"scratch too small",
            Self::OutputTooSmall { .. } => c"output too small",
            Self::Overflow => c"overflow: the answer does not fit its type",
            Self::TooLarge => c"grid too large",
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message().to_str().map_err(|_| fmt::Error)?)?;
        match self {
            Self::OutputTooSmall { needed } => write!(f, ": {needed} needed"),
            _ => Ok(()),
        }
    }
}

impl core::error::Error for Error {}
