//! Vectors of bytes, for distances that lie close together.

use super::{Bitwise, Square, U8x16};

/// The operations that keep to their own 16 bytes, so that short vectors can make a long one.
pub(crate) trait ByteOps: Bitwise {
    fn saturating_add(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    /// All bits set in the bytes that are equal.
    fn equal(self, other: Self) -> Self;
}

/// A vector that fits one register.
pub(crate) trait Part: ByteOps {
    /// Alternates the bytes of each: first from the low 8 of each 16, then from the high.
    fn zip(self, other: Self) -> (Self, Self);
    fn sum(vectors: &[Self; 16]) -> u32;
}

/// One or two pairs of quarters, of 16 bytes each.
pub(crate) trait Quarters: ByteOps {
    /// Swaps the two of each pair.
    fn swap_quarters(self) -> Self;
    /// Reverses the second of each pair.
    fn mirror_odd_quarters(self) -> Self;
}

/// Sixty-four bytes, seen as two halves of two quarters each.
///
/// # Safety
/// The type must have the layout of 64 bytes and of an array of its parts, and be valid for any.
pub(crate) unsafe trait Bytes: Quarters + 'static {
    type Half: Square;
    type Part: Part;
    const PARTS: usize = 64 / size_of::<Self::Part>();

    fn swap_halves(self) -> Self;

    #[inline(always)]
    fn part(&self, index: usize) -> Self::Part {
        // SAFETY: the parts make up the whole.
        unsafe { *core::ptr::from_ref(self).cast::<Self::Part>().add(index % Self::PARTS) }
    }

    #[inline(always)]
    fn part_mut(&mut self, index: usize) -> &mut Self::Part {
        // SAFETY: the parts make up the whole.
        unsafe { &mut *core::ptr::from_mut(self).cast::<Self::Part>().add(index % Self::PARTS) }
    }

    #[inline(always)]
    fn from_halves(halves: [[u8; 32]; 2]) -> Self {
        // SAFETY: this is what the trait's implementer promises.
        unsafe { core::mem::transmute_copy(&halves) }
    }

    #[inline(always)]
    fn halves(self) -> [[u8; 32]; 2] {
        // SAFETY: this is what the trait's implementer promises.
        unsafe { core::mem::transmute_copy(&self) }
    }

    #[inline(always)]
    fn from_quarters(quarters: [[u8; 16]; 4]) -> Self {
        // SAFETY: this is what the trait's implementer promises.
        unsafe { core::mem::transmute_copy(&quarters) }
    }

    #[inline(always)]
    fn splat(byte: u8) -> Self {
        Self::from_halves([[byte; 32]; 2])
    }

    #[inline(always)]
    fn least(self) -> u8 {
        self.halves().as_flattened().iter().fold(u8::MAX, |least, &byte| least.min(byte))
    }

    /// One value throughout each quarter.
    #[inline(always)]
    fn splat_quarters([a, b, c, d]: [u8; 4]) -> Self {
        Self::from_quarters([[a; 16], [b; 16], [c; 16], [d; 16]])
    }
}

/// Two vectors as one that is twice as long.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Pair<T>(pub(super) T, pub(super) T);

macro_rules! in_each_half {
    ($($name:ident($($other:ident)?)),*) => {$(
        #[inline(always)]
        fn $name(self $(, $other: Self)?) -> Self {
            Self(self.0.$name($($other.0)?), self.1.$name($($other.1)?))
        }
    )*};
}

impl<T: Bitwise> Bitwise for Pair<T> {
    in_each_half!(and(other), or(other), xor(other));

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0.or(self.1).is_zero()
    }
}

impl<T: ByteOps> ByteOps for Pair<T> {
    in_each_half!(saturating_add(other), saturating_sub(other), min(other), equal(other));
}

/// Thirty-two bytes.
///
/// # Safety
/// The type must have that layout and that of an array of its parts, and be valid for any.
pub(crate) unsafe trait Half: Quarters + Square + 'static {
    type Part: Part;
}

impl Quarters for Pair<U8x16> {
    #[inline(always)]
    fn swap_quarters(self) -> Self {
        Self(self.1, self.0)
    }

    #[inline(always)]
    fn mirror_odd_quarters(self) -> Self {
        Self(self.0, self.1.reversed())
    }
}

// SAFETY: each vector is 16 bytes and nothing else.
unsafe impl Half for Pair<U8x16> {
    type Part = U8x16;
}

impl<H: Half> Quarters for Pair<H> {
    in_each_half!(swap_quarters(), mirror_odd_quarters());
}

// SAFETY: each half is 32 bytes and nothing else.
unsafe impl<H: Half> Bytes for Pair<H> {
    type Half = H;
    type Part = H::Part;

    #[inline(always)]
    fn swap_halves(self) -> Self {
        Self(self.1, self.0)
    }
}
