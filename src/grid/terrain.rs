//! A grid as a search sees it, with its occupied ends open.

use crate::bits::Word;
use crate::{Cell, Grid};

/// The cells that count as open whatever the grid says.
#[derive(Clone, Copy)]
pub(crate) enum Ends<'a> {
    AsTheyAre,
    Cells([Cell; 2]),
    /// The open cells of a grid of the same size.
    Targets(&'a Grid<'a>),
}

pub(crate) struct Terrain<'a> {
    pub grid: &'a Grid<'a>,
    pub ends: Ends<'a>,
}

impl Terrain<'_> {
    pub fn is_open(&self, cell: Cell) -> bool {
        self.grid.is_open(cell)
            || match &self.ends {
                Ends::AsTheyAre => false,
                Ends::Cells(cells) => cells.contains(&cell),
                Ends::Targets(targets) => targets.is_open(cell),
            }
    }

    /// As [`Grid::read`], for rows of one word.
    pub fn read(&self, first: Cell, out: &mut [Word]) {
        self.grid.read(first, 1, out);
        match &self.ends {
            Ends::AsTheyAre => {}
            Ends::Cells(cells) => {
                for Cell { row, col } in cells.iter().map(|cell| cell.minus(first)) {
                    if let Some(word) = out.get_mut(row as usize) {
                        *word |= Word::unbounded_shl(1, col);
                    }
                }
            }
            Ends::Targets(targets) => {
                for (row, word) in (first.row..).zip(out) {
                    let mut open = [0];
                    targets.read(Cell::new(row, first.col), 1, &mut open);
                    *word |= open[0];
                }
            }
        }
    }
}
