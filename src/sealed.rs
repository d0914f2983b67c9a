//! What the public integer traits need, out of reach of other crates.

use core::ops::{BitAnd, BitOr};

pub trait Unsigned: Copy + Ord + Into<u32> + BitAnd<Output = Self> + BitOr<Output = Self> {
    const MAX: u32;

    fn truncate(value: u32) -> Self;
}

macro_rules! unsigned {
    ($($type:ty),*) => {$(
        impl Unsigned for $type {
            const MAX: u32 = <$type>::MAX as u32;

            #[inline(always)]
            fn truncate(value: u32) -> Self {
                value as Self
            }
        }
    )*};
}

unsigned!(u8, u16, u32);
