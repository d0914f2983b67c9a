//! A grid as a search sees it: only the part that is in reach, with its occupied ends open.

use crate::bits::Word;
use crate::store::Output;
use crate::{Cell, Grid};
use core::mem::MaybeUninit;

/// The cells that count as open whatever the grid says.
#[derive(Clone, Copy)]
pub(crate) enum Ends<'a> {
    AsTheyAre,
    /// One or two cells of the grid.
    Cells(&'a [Cell]),
    /// The open cells of a grid of the same size.
    Targets(&'a Grid<'a>),
}

/// Its cells are counted from `origin`, and all beyond it is blocked.
pub(crate) struct Terrain<'a> {
    pub grid: &'a Grid<'a>,
    pub ends: Ends<'a>,
    pub origin: Cell,
    pub rows: u32,
    pub cols: u32,
}

impl<'a> Terrain<'a> {
    #[inline(always)]
    pub const fn whole(grid: &'a Grid, ends: Ends<'a>) -> Self {
        Self { grid, ends, origin: Cell::new(0, 0), rows: grid.rows, cols: grid.cols }
    }

    /// Becomes the part of the grid within `reach` steps of any of `cells`, which are in the grid.
    pub fn crop(&mut self, cells: &[Cell], reach: u32) {
        let (mut min, mut max) = (cells.first().copied().unwrap_or_default(), Cell::new(0, 0));
        for cell in cells {
            min = Cell::new(min.row.min(cell.row), min.col.min(cell.col));
            max = Cell::new(max.row.max(cell.row), max.col.max(cell.col));
        }
        self.origin = Cell::new(min.row.saturating_sub(reach), min.col.saturating_sub(reach));
        let end = |max: u32, len: u32| max + 1 + reach.min(len - 1 - max);
        self.rows = end(max.row, self.grid.rows) - self.origin.row;
        self.cols = end(max.col, self.grid.cols) - self.origin.col;
    }

    #[inline(always)]
    pub const fn cell_count(&self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// As [`Grid::read`], from one of its cells, of no more than `cols` columns.
    #[inline(always)]
    pub fn read<'o>(&self, first: Cell, cols: u32, out: Output<'o, Word>) -> &'o mut [Word] {
        let size = Cell::new(self.rows - first.row, cols.min(self.cols - first.col));
        let first = first.plus(self.origin);
        let words = self.grid.read_within(first, size, out);
        if !matches!(self.ends, Ends::AsTheyAre) {
            self.open_ends(first, size, words);
        }
        words
    }

    #[inline(never)]
    fn open_ends(&self, mut first: Cell, size: Cell, words: &mut [Word]) {
        for word in words.iter_mut().take(size.row as usize) {
            match self.ends {
                Ends::AsTheyAre => {}
                Ends::Cells(cells) => {
                    for at in cells.iter().map(|cell| cell.minus(first)) {
                        if at.row == 0 && at.col < size.col {
                            *word |= Word::unbounded_shl(1, at.col);
                        }
                    }
                }
                Ends::Targets(targets) => {
                    let slot = &mut [MaybeUninit::uninit()];
                    *word |=
                        *known!(targets.read_within(first, size, Output::uninit(slot)).first());
                }
            }
            first.row += 1;
        }
    }
}
