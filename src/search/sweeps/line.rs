//! A row of cells that is a few words wide, in registers.

use crate::Corners;
use crate::bits::{self, WORD_BITS, Word};
use crate::moves::Direction;
use crate::steps::can_step;
use core::ops::{BitAnd, BitOr, Not};

pub(super) trait Line<const N: usize>:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    /// Another line of this kind.
    fn of(self, words: [Word; N]) -> Self;
    fn words(self) -> [Word; N];
    fn any(self) -> bool;
    /// Moves every cell by `cols`, which is -1 or 1.
    fn shift(self, cols: i32) -> Self;

    /// Runs `kernel` with the instructions that these lines need.
    #[inline(always)]
    fn with_instructions<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    /// Where diagonal steps from these cells land in the `next` row, if that is open. `own` has the open
    /// cells of theirs.
    #[inline(always)]
    fn diagonally(self, own: Self, next: Self, corners: Corners) -> Self {
        let none = self.of([0; N]);
        let mut landed = none;
        unrolled!(cols in [1, -1] => landed = landed | can_step(
            Direction(4),
            corners,
            #[inline(always)]
            |to| match to {
                Direction::NEXT_COL => own,
                Direction::NEXT_ROW => next.shift(cols),
                _ => self.shift(cols),
            },
            |_, _| none,
        ));
        landed
    }
}

impl Line<1> for Word {
    #[inline(always)]
    fn of(self, [word]: [Word; 1]) -> Self {
        word
    }

    #[inline(always)]
    fn words(self) -> [Word; 1] {
        [self]
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn shift(self, cols: i32) -> Self {
        bits::shift(self, cols)
    }
}

pub(super) type Double = cfg_select! { small => u64, _ => u128 };

impl Line<2> for Double {
    #[inline(always)]
    fn of(self, [low, high]: [Word; 2]) -> Self {
        Self::from(high) << WORD_BITS | Self::from(low)
    }

    #[inline(always)]
    fn words(self) -> [Word; 2] {
        [self as Word, (self >> WORD_BITS) as Word]
    }

    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }

    #[inline(always)]
    fn shift(self, cols: i32) -> Self {
        if cols > 0 { self << 1 } else { self >> 1 }
    }
}

#[cfg(vectors)]
impl<S: fearless_simd::Simd> Line<4> for fearless_simd::u64x4<S> {
    #[inline(always)]
    fn of(self, words: [Word; 4]) -> Self {
        fearless_simd::SimdInto::simd_into(words, self.simd)
    }

    #[inline(always)]
    fn words(self) -> [Word; 4] {
        self.into()
    }

    #[inline(always)]
    fn any(self) -> bool {
        !crate::simd::is_zero(self)
    }

    #[inline(always)]
    fn shift(self, cols: i32) -> Self {
        use fearless_simd::prelude::*;
        match cols {
            1.. => self << 1 | self.shift_elements_right::<1>(0) >> (Word::BITS - 1),
            _ => self >> 1 | self.shift_elements_left::<1>(0) << (Word::BITS - 1),
        }
    }

    #[inline(always)]
    fn with_instructions<R>(self, kernel: impl FnOnce() -> R) -> R {
        self.simd.vectorize(kernel)
    }
}
