//! What a search for distances is asked.

use crate::Cell;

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

#[cfg(vectors)]
impl Request<'_> {
    /// The first and the last cell of a box that holds every distance up to `unreached`.
    #[inline]
    pub fn reach(&self, unreached: u32) -> (Cell, Cell) {
        let reach = self.max_steps.min(unreached);
        let span = |len: u32, line_of: fn(&Cell) -> u32| {
            let lines = self.starts.iter().map(line_of);
            let (low, high) =
                lines.fold((len - 1, 0), |(low, high), at| (at.min(low), at.max(high)));
            (low.min(high).saturating_sub(reach), high.saturating_add(reach).min(len - 1))
        };
        let (rows, cols) =
            (span(self.grid.rows(), |at| at.row), span(self.grid.cols(), |at| at.col));
        (Cell::new(rows.0, cols.0), Cell::new(rows.1, cols.1))
    }
}
