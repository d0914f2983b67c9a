//! A grid as a search sees it: only the part that is in reach of its moves, with its occupied ends open.

use crate::bits::Word;
use crate::store::Output;
use crate::{Cell, Grid, Moves, SMALL};
use core::mem::MaybeUninit;

/// Its cells are counted from `origin`, and all beyond it is blocked.
pub(crate) struct Terrain<'a> {
    pub grid: &'a Grid<'a>,
    pub moves: Moves,
    /// A cell or two that count as open whatever the grid says, or none. They are counted as the grid
    /// counts them, and lie within the terrain.
    pub ends: &'a [Cell],
    pub targets: Option<&'a Targets<'a>>,
    pub origin: Cell,
    pub rows: u32,
    pub cols: u32,
}

impl<'a> Terrain<'a> {
    #[inline(always)]
    pub const fn whole(grid: &'a Grid, moves: Moves) -> Self {
        Self {
            grid,
            moves,
            ends: &[],
            targets: None,
            origin: Cell::new(0, 0),
            rows: grid.rows,
            cols: grid.cols,
        }
    }

    /// Becomes the part of the grid within `reach` steps of any of `cells`, which are in the grid.
    pub fn crop(&mut self, cells: &[Cell], reach: u32) {
        if reach >= self.rows | self.cols {
            return;
        }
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

    /// As [`Grid::read`], from one of its cells. The targets are left out.
    #[inline(always)]
    pub fn read<'o>(&self, first: Cell, out: Output<'o, Word>) -> &'o mut [Word] {
        let words = self.read_of(self.grid, first, out);
        if !self.ends.is_empty() {
            self.open_ends(first, words);
        }
        words
    }

    /// The same, with the targets open too.
    #[inline(always)]
    pub fn read_with_targets<'o>(&self, first: Cell, out: Output<'o, Word>) -> &'o mut [Word] {
        let words = self.read(first, out);
        if let Some(Targets { grid, add }) = self.targets {
            add(grid, self, first, words);
        }
        words
    }

    /// Those of some cells of the grid that a search starts from, as its own: the open ones, or all if the moves
    /// open them.
    #[inline(always)]
    pub fn starts(&self, cells: &[Cell]) -> impl Iterator<Item = Cell> {
        let is_any_open = self.moves.opens_ends() | self.grid.is_all_open();
        // The reader takes longer for one cell, but is linked anyway.
        let is_open = move |cell: Cell| match SMALL {
            true => {
                known!(
                    self.read_of(self.grid, cell, Output::uninit(&mut [MaybeUninit::uninit()]))
                        .first()
                ) & 1
                    != 0
            }
            false => self.grid.is_open(cell.plus(self.origin)),
        };
        cells
            .iter()
            .map(|cell| cell.minus(self.origin))
            .filter(move |&cell| is_any_open || is_open(cell))
    }

    #[inline(never)]
    fn read_of<'o>(&self, grid: &Grid, first: Cell, out: Output<'o, Word>) -> &'o mut [Word] {
        grid.read_within(first.plus(self.origin), Cell::new(self.rows, self.cols).minus(first), out)
    }

    #[inline(never)]
    fn open_ends(&self, first: Cell, words: &mut [Word]) {
        let first = first.plus(self.origin);
        for end in self.ends {
            if let Some(word) = words.get_mut(end.minus(first).row as usize) {
                *word |= Word::unbounded_shl(1, end.minus(first).col);
            }
        }
    }
}

/// The open cells of a second grid of the same size, which count as open too.
pub(crate) struct Targets<'a> {
    grid: &'a Grid<'a>,
    /// Behind a pointer, this is linked only into programs that have targets.
    add: fn(&Grid, &Terrain, Cell, &mut [Word]),
}

impl<'a> Targets<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid) -> Self {
        let add = |grid: &Grid, terrain: &Terrain, first: Cell, words: &mut [Word]| {
            for (row, word) in (first.row..terrain.rows).zip(words) {
                let slot = &mut [MaybeUninit::uninit()];
                let open = terrain.read_of(grid, Cell::new(row, first.col), Output::uninit(slot));
                *word |= *known!(open.first());
            }
        };
        Self { grid, add }
    }
}
