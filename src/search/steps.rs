//! What a search for distances is asked.

use crate::Cell;
use core::ops::RangeInclusive;

/// A type that distances can have: `u32`, `u16` or `u8`. Its maximum stands for unreached.
pub trait Distance: crate::sealed::Unsigned {}
impl Distance for u32 {}
impl Distance for u16 {}
impl Distance for u8 {}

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
