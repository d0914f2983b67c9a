//! Sixteen by sixteen bits.

use super::{Pair, U8x16};

/// A bit for each cell of a square, a row to a lane.
pub(crate) type Rows = [u16; 16];

/// Operations on every bit alike.
pub(crate) trait Bitwise: Copy {
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn is_zero(self) -> bool;
}

pub(crate) trait Square: Bitwise {
    fn load(rows: &Rows) -> Self;
    fn rows(self) -> Rows;
    /// Where the cells land after a straight step by `delta`, in the same square.
    fn step(self, delta: (i32, i32)) -> Self;
    /// Where the cells land after a straight step by `delta`, in the next square that way.
    fn step_out(self, delta: (i32, i32)) -> Self;
}

/// A row of the square is a pair of bytes.
impl Square for Pair<U8x16> {
    #[inline(always)]
    fn load(rows: &Rows) -> Self {
        // SAFETY: both are any 32 bytes.
        unsafe { core::mem::transmute_copy(rows) }
    }

    #[inline(always)]
    fn rows(self) -> Rows {
        // SAFETY: both are any 32 bytes.
        unsafe { core::mem::transmute_copy(&self) }
    }

    #[inline(always)]
    fn step(self, delta: (i32, i32)) -> Self {
        let (Self(top, bottom), Self(none, _)) = (self, Self::load(&[0; 16]));
        match delta {
            (0, cols) => Self(top.shift_pairs(cols), bottom.shift_pairs(cols)),
            (1, _) => Self(top.after_last_pair_of(none), bottom.after_last_pair_of(top)),
            _ => Self(top.before_first_pair_of(bottom), bottom.before_first_pair_of(none)),
        }
    }

    #[inline(always)]
    fn step_out(self, delta: (i32, i32)) -> Self {
        let (Self(top, bottom), Self(none, _)) = (self, Self::load(&[0; 16]));
        match delta {
            (0, cols) => Self(top.shift_pairs(-15 * cols), bottom.shift_pairs(-15 * cols)),
            (1, _) => Self(none.after_last_pair_of(bottom), none),
            _ => Self(none, none.before_first_pair_of(top)),
        }
    }
}
