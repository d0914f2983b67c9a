//! Vectors of bytes, for distances that lie close together.

use super::Bitwise;

/// The operations that keep to their own 16 bytes, so that two short vectors can make a long one.
pub(crate) trait ByteOps: Bitwise {
    fn wrapping_add(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// All bits set in the bytes that are equal.
    fn equal(self, other: Self) -> Self;
    /// Swaps the first 8 bytes of each 16 with the second.
    fn swap_quarters(self) -> Self;
    /// Reverses the second 8 bytes of each 16.
    fn mirror_odd_quarters(self) -> Self;
    /// Alternates `width` bytes of each: first from the low 8 of each 16, then from the high.
    fn zip(self, other: Self, width: usize) -> (Self, Self);
}

/// Thirty-two bytes, seen as two halves of two quarters each.
///
/// # Safety
/// The type must have the layout of 32 bytes, and be valid for any.
pub(crate) unsafe trait Bytes: ByteOps {
    fn swap_halves(self) -> Self;
    /// Each value less `origin`, clamped to a byte. Values must be below 2^29, or `u32::MAX`, and
    /// `origin` may be minus one.
    fn narrow(halves: [[u32; 16]; 2], origin: u32) -> Self;
    /// Each byte plus `origin`, but `u32::MAX` for `u8::MAX`.
    fn widen(self, origin: u32) -> [[u32; 16]; 2];

    #[inline(always)]
    fn from_array(bytes: [u8; 32]) -> Self {
        // SAFETY: this is what the trait's implementer promises.
        unsafe { core::mem::transmute_copy(&bytes) }
    }

    #[inline(always)]
    fn to_array(self) -> [u8; 32] {
        // SAFETY: this is what the trait's implementer promises.
        unsafe { core::mem::transmute_copy(&self) }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::from_array([byte; 32])
    }

    #[inline(always)]
    fn quarters([a, b, c, d]: [u8; 4]) -> Self {
        // SAFETY: arrays of bytes have no padding.
        Self::from_array(unsafe {
            core::mem::transmute::<[[u8; 8]; 4], [u8; 32]>([[a; 8], [b; 8], [c; 8], [d; 8]])
        })
    }
}

/// Two of the 16-byte vectors that the target always has.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Pair(super::U8x16, super::U8x16);

macro_rules! in_each_half {
    ($($name:ident($($other:ident)?)),*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)?) -> Self {
            Self(self.0.$name($($other.0)?), self.1.$name($($other.1)?))
        }
    )*};
}

impl Bitwise for Pair {
    in_each_half!(and(other), or(other), xor(other));

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.or(self.1).is_zero()
    }
}

impl ByteOps for Pair {
    in_each_half!(wrapping_add(other), saturating_add(other), min(other), equal(other));
    in_each_half!(swap_quarters(), mirror_odd_quarters());

    #[inline(always)]
    fn zip(self, other: Self, width: usize) -> (Self, Self) {
        let (first, second) = (self.0.zip(other.0, width), self.1.zip(other.1, width));
        (Self(first.0, second.0), Self(first.1, second.1))
    }
}

// SAFETY: each half is 16 bytes and nothing else.
unsafe impl Bytes for Pair {
    #[inline(always)]
    fn swap_halves(self) -> Self {
        Self(self.1, self.0)
    }

    #[inline(always)]
    fn narrow([first, second]: [[u32; 16]; 2], origin: u32) -> Self {
        Self(super::U8x16::narrow(first, origin), super::U8x16::narrow(second, origin))
    }

    #[inline(always)]
    fn widen(self, origin: u32) -> [[u32; 16]; 2] {
        [self.0.widen(origin), self.1.widen(origin)]
    }
}

/// A row of the square is a pair of bytes.
impl super::Square for Pair {
    #[inline(always)]
    fn load(rows: &super::Rows) -> Self {
        // SAFETY: both are any 32 bytes.
        unsafe { core::mem::transmute_copy(rows) }
    }

    #[inline(always)]
    fn rows(self) -> super::Rows {
        // SAFETY: both are any 32 bytes.
        unsafe { core::mem::transmute_copy(&self) }
    }

    #[inline(always)]
    fn step(self, delta: (i32, i32)) -> Self {
        let (Self(top, bottom), Self(none, _)) = (self, Self::splat(0));
        match delta {
            (0, cols) => Self(top.shift_pairs(cols), bottom.shift_pairs(cols)),
            (1, _) => Self(top.after_last_pair_of(none), bottom.after_last_pair_of(top)),
            _ => Self(top.before_first_pair_of(bottom), bottom.before_first_pair_of(none)),
        }
    }

    #[inline(always)]
    fn step_out(self, delta: (i32, i32)) -> Self {
        let (Self(top, bottom), Self(none, _)) = (self, Self::splat(0));
        match delta {
            (0, cols) => Self(top.shift_pairs(-15 * cols), bottom.shift_pairs(-15 * cols)),
            (1, _) => Self(none.after_last_pair_of(bottom), none),
            _ => Self(none, none.before_first_pair_of(top)),
        }
    }
}
