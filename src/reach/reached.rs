//! A finished flood, in each form that callers want it.

use super::flood::{Flood, REACHED, Record};
use crate::bits::{self, WORD_BITS, Word, ones};
use crate::grid::Mask;
use crate::simd::{Token, dispatch};
use crate::store::{BlockId, Blocks, Output};
use crate::{Cell, Error, Grid};
use core::fmt;

/// The answer of [`Grid::reachable`], held in the scratch.
pub struct Reached<'s> {
    pub(super) blocks: &'s Blocks<'s, Record>,
    rows: u32,
    cols: u32,
}

impl<'s> Reached<'s> {
    pub(super) fn new(grid: &Grid, flood: Flood<'_, 's>) -> Self {
        Self { blocks: flood.blocks, ..Self::nothing(grid) }
    }

    pub(super) fn nothing(grid: &Grid) -> Self {
        Self { blocks: const { &Blocks::empty() }, rows: grid.rows(), cols: grid.cols() }
    }

    /// How many cells were reached.
    pub fn count(&self) -> usize {
        dispatch!(words Token::current(), _cpu => {
            let mut count = 0;
            for id in self.loaded() {
                count += bits::count(self.blocks.plane(id, REACHED)) as usize;
            }
            count
        })
    }

    /// Whether `cell` was reached.
    pub fn contains(&self, cell: Cell) -> bool {
        self.blocks.contains(REACHED, cell)
    }

    /// The reached cells, in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.words()
            .flat_map(|(first, word)| ones(word).map(move |col| first.offset((0, col as i32))))
    }

    /// The reached cells, in row-major order, as a list of up to `N`.
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`] if there are more.
    pub fn to_vec<const N: usize>(&self) -> Result<heapless::Vec<Cell, N>, Error> {
        let mut list = heapless::Vec::new();
        for cell in self.cells() {
            list.push(cell).map_err(|_| Error::OutputTooSmall { needed: self.count() })?;
        }
        Ok(list)
    }

    /// Writes a bit for each cell, lowest first, in whole bytes a row:
    /// [`size::mask_bytes`](crate::size::mask_bytes) in all. The mask is itself a grid for
    /// [`Grid::from_bits`].
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`] if `mask` is shorter.
    pub fn write_mask(&self, mask: &mut [u8]) -> Result<(), Error> {
        self.output_mask(Output::new(mask))
    }

    #[inline(never)]
    pub(crate) fn output_mask(&self, mask: Output<u8>) -> Result<(), Error> {
        let mut mask = Mask::new(self.rows, self.cols, 0, mask)?;
        for id in self.loaded() {
            mask.merge(id.cell(0, 0), self.blocks.plane(id, REACHED), |_, new| new);
        }
        Ok(())
    }

    /// As [`Self::cells`], into an output. Returns how many there are.
    #[cfg(feature = "ffi")]
    #[inline(never)]
    pub(crate) fn output_cells(&self, cells: Output<Cell>) -> Result<usize, Error> {
        let count = self.count();
        let mut cells = cells.exactly(count)?;
        for (first, word) in self.words() {
            cells.extend(ones(word).map(|col| first.offset((0, col as i32))));
        }
        Ok(count)
    }

    /// Each block that may have reached cells.
    #[inline(always)]
    pub(super) fn loaded(&self) -> impl Iterator<Item = BlockId> {
        let Blocks { loaded_bands: bands, loaded_strips: strips, .. } = self.blocks;
        let mut next = BlockId { band: bands.start, strip: strips.start };
        core::iter::from_fn(move || {
            let id = Some(next).filter(|id| id.band < bands.end)?;
            next = if id.strip + 1 < strips.end {
                id.offset((0, 1))
            } else {
                BlockId { band: id.band + 1, strip: strips.start }
            };
            Some(id)
        })
    }

    /// Each word that may have reached cells, with its first cell, in row-major order.
    #[inline]
    fn words(&self) -> impl Iterator<Item = (Cell, Word)> {
        let (bands, strips) = (&self.blocks.loaded_bands, &self.blocks.loaded_strips);
        let end_row = (bands.end * Word::BITS).min(self.rows);
        let (mut row, mut strip) = (bands.start * Word::BITS, strips.start);
        core::iter::from_fn(move || {
            if strip == strips.end {
                (row, strip) = (row + 1, strips.start);
            }
            let first = (row < end_row).then_some(Cell::new(row, strip * Word::BITS))?;
            strip += 1;
            let word = self.blocks.plane(BlockId::of(first), REACHED).get(row as usize % WORD_BITS);
            Some((first, word.copied().unwrap_or(0)))
        })
    }
}

impl fmt::Debug for Reached<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells()).finish()
    }
}
