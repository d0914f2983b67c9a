//! The caller's distances, at any width. One type for all three spares flash a copy of each search.

use crate::Cell;
use core::ops::RangeInclusive;

/// A type that distances can have: `u32`, `u16` or `u8`. Its maximum stands for unreached.
pub trait Distance: crate::sealed::Unsigned + Erase {}
impl Distance for u32 {}
impl Distance for u16 {}
impl Distance for u8 {}

pub trait Erase: Sized {
    fn erase(steps: &mut [Self]) -> Steps<'_>;
}

pub enum Steps<'a> {
    U8(&'a mut [u8]),
    U16(&'a mut [u16]),
    U32(&'a mut [u32]),
}

macro_rules! erase {
    ($($type:ty => $variant:ident),*) => {$(
        impl Erase for $type {
            #[inline(always)]
            fn erase(steps: &mut [Self]) -> Steps<'_> {
                Steps::$variant(steps)
            }
        }
    )*};
}

erase!(u8 => U8, u16 => U16, u32 => U32);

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
pub(super) use at_own_width;

impl Steps<'_> {
    #[inline(always)]
    pub(super) const fn unreached(&self) -> u32 {
        match self {
            Self::U8(_) => u8::MAX as u32,
            Self::U16(_) => u16::MAX as u32,
            Self::U32(_) => u32::MAX,
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<u32> {
        fn widen<D: Distance>(steps: &[D], index: usize) -> Option<u32> {
            steps.get(index).map(|&steps| steps.into())
        }
        at_own_width!(self, steps => widen(steps, index))
    }

    #[inline(always)]
    pub(super) fn set(&mut self, index: usize, value: u32) {
        at_own_width!(self, steps => if let Some(slot) = steps.get_mut(index) {
            *slot = crate::sealed::Unsigned::truncate(value);
        });
    }
}

/// What every way of measuring is asked.
#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub grid: &'a crate::Grid<'a>,
    pub moves: crate::Moves,
    pub starts: &'a [Cell],
    pub max_steps: u32,
}

impl Request<'_> {
    /// The rows or columns, of `len`, in which a distance up to `unreached` can fall.
    #[inline(always)]
    pub fn span(
        &self,
        len: u32,
        line_of: impl Fn(&Cell) -> u32,
        unreached: u32,
    ) -> RangeInclusive<u32> {
        let reach = self.max_steps.min(unreached);
        let lines = self.starts.iter().map(line_of);
        let (low, high) =
            lines.fold((len - 1, 0), |(low, high), line| (line.min(low), line.max(high)));
        low.min(high).saturating_sub(reach)..=high.saturating_add(reach).min(len - 1)
    }
}
