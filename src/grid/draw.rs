//! Grids of bits that are drawn in the caller's storage: masks and barrier lists, and the calls that build them.

use super::read::little_endian;
use super::{BitOrder, Grid, Open};
use crate::bits::{WORD_BYTES, Word, groups};
use crate::store::Output;
use crate::{Cell, Error, SMALL, size};

/// A bit for each cell, lowest first, in whole bytes a row.
pub(crate) struct Mask<'a> {
    pub bytes: &'a mut [u8],
    pub rows: u32,
    pub cols: u32,
}

impl<'a> Mask<'a> {
    /// One whose every byte is `byte`.
    pub fn new(rows: u32, cols: u32, byte: u8, storage: Output<'a, u8>) -> Result<Self, Error> {
        match size::mask_bytes(rows, cols) {
            usize::MAX => Err(Error::TooLarge),
            len => Ok(Self { bytes: storage.exactly(len)?.fill_bytes(byte), rows, cols }),
        }
    }

    /// Replaces a word of each row from the cell `first` by `merge` of it and the next of `words`.
    #[inline(always)]
    pub fn merge(&mut self, first: Cell, words: &[Word], merge: impl Fn(Word, Word) -> Word) {
        let stride = groups(self.cols, 8) as usize;
        let len = (groups(self.cols - first.col, 8) as usize).min(WORD_BYTES);
        let words = words.get(..(self.rows - first.row) as usize).unwrap_or(words);
        let at = first.row as usize * stride + first.col as usize / 8;
        let Some(last_row) = words.len().checked_sub(1) else { return };
        let end = at + last_row * stride + len;
        let mut bytes = known!(self.bytes.get_mut(at..end)).as_mut_ptr();
        macro_rules! each_row {
            ($len:expr, $merge_row:expr) => {
                for &word in words {
                    // SAFETY: these are the bytes of a row, of which the last ends with the slice.
                    let row = unsafe { core::slice::from_raw_parts_mut(bytes, $len) };
                    $merge_row(row, word, &merge);
                    bytes = bytes.wrapping_add(stride);
                }
            };
        }
        match len {
            8 if !SMALL => each_row!(8, merge_ends::<8>),
            4.. if !SMALL => each_row!(len, merge_ends::<4>),
            1 if !SMALL => each_row!(1, merge_bytes),
            _ => each_row!(len, merge_bytes),
        }
    }

    /// Clears the cells that `words` lack, a word of each row from the cell `first`.
    pub fn intersect(&mut self, first: Cell, words: &[Word]) {
        self.merge(first, words, |old, new| old & new);
    }

    /// The first cell of each tile of the mask that is a word wide and `height` rows high.
    pub fn tiles(&self, height: usize) -> impl Iterator<Item = Cell> + use<> {
        tiles(self.rows, self.cols, height)
    }

    fn into_grid(self) -> Result<Grid<'a>, Error> {
        Grid::from_bits(self.bytes, self.rows, self.cols, 0, BitOrder::LsbFirst)
    }

    /// Sets a bit for each barrier.
    pub fn of_barriers(
        rows: u32,
        cols: u32,
        barriers: &[Cell],
        storage: Output<'a, u8>,
    ) -> Result<Self, Error> {
        let is_empty = rows == 0 || cols == 0;
        // With no early exit, the check vectorises.
        let any_outside =
            barriers.iter().fold(false, |any, at| any | (at.row >= rows) | (at.col >= cols));
        if any_outside && !is_empty && super::within_limits(rows, cols) {
            return Err(Error::OutOfBounds);
        }
        let mask = Self::new(rows, cols, 0, storage)?;
        for &Cell { row, col } in barriers.iter().filter(|_| !is_empty) {
            // SAFETY: the barrier is inside the grid, and the mask has a bit for every cell.
            let byte =
                unsafe { mask.bytes.get_unchecked_mut((row * groups(cols, 8) + col / 8) as usize) };
            *byte |= 1 << (col % 8);
        }
        Ok(mask)
    }
}

#[inline(always)]
fn merge_bytes(bytes: &mut [u8], mut word: Word, merge: impl Fn(Word, Word) -> Word) {
    for byte in bytes {
        (*byte, word) = (merge((*byte).into(), word) as u8, word >> 8);
    }
}

/// Merges the first `N` of `bytes` and the last, which between them are all. A wider access would
/// overlap the next row's, which would then have to wait for it.
#[inline(always)]
fn merge_ends<const N: usize>(bytes: &mut [u8], word: Word, merge: impl Fn(Word, Word) -> Word) {
    let last = known!(bytes.len().checked_sub(N));
    let low = merge(little_endian(&bytes[..N]), word);
    let high = merge(little_endian(&bytes[last..][..N]), word >> (8 * last));
    bytes[..N].copy_from_slice(known!(low.to_le_bytes().get(..N)));
    bytes[last..][..N].copy_from_slice(known!(high.to_le_bytes().get(..N)));
}

pub(crate) fn tiles(rows: u32, cols: u32, height: usize) -> impl Iterator<Item = Cell> {
    let mut next = Cell::new(0, 0);
    core::iter::from_fn(move || {
        let first = Some(next).filter(|next| next.row < rows && next.col < cols)?;
        next.col += Word::BITS;
        if next.col >= cols {
            next = Cell::new(next.row + height as u32, 0);
        }
        Some(first)
    })
}

/// Each of these builds a grid of bits in `storage`, of [`size::mask_bytes`] bytes. With less they
/// give [`Error::OutputTooSmall`], and any error leaves the storage as it was.
impl<'a> Grid<'a> {
    /// A grid that is open but for `barriers`, which may repeat.
    ///
    /// # Errors
    /// Also [`Error::OutOfBounds`] for a barrier outside the grid.
    pub fn from_barriers(
        rows: u32,
        cols: u32,
        barriers: &[Cell],
        storage: &'a mut [u8],
    ) -> Result<Self, Error> {
        Mask::of_barriers(rows, cols, barriers, Output::new(storage))?
            .into_grid()?
            .open_when(Open::Zero)
    }

    /// A grid that is open where every layer is. The layers may have any layouts, and one alone
    /// converts a grid to bits, which are the quickest to ask many questions of.
    ///
    /// # Errors
    /// Also [`Error::BadArgument`] for no layers, for layers of different sizes, and for one with
    /// walls, which bits cannot hold.
    pub fn from_layers(layers: &[Grid], storage: &'a mut [u8]) -> Result<Self, Error> {
        Mask::of_layers(layers.iter().copied().map(Ok::<_, Error>), Output::new(storage))?
            .into_grid()
    }

    /// The grid that a unit larger than a cell can stand on. A cell is open if, with the footprint's
    /// `anchor` on it, each open cell of the footprint lies on an open cell of this grid.
    ///
    /// ```
    /// # use gridpath::{Cell, Grid, size};
    /// let room = Grid::from_rows(&[[1_u8, 1, 0], [1, 1, 1]])?;
    /// let (ogre, mut storage) = (Grid::from_rows(&[[true; 2]; 2])?, [0; size::mask_bytes(2, 3)]);
    /// let floor = room.for_footprint(&ogre, Cell::new(0, 0), &mut storage)?;
    /// assert!(floor.is_open(Cell::new(0, 0)) && !floor.is_open(Cell::new(0, 1)));
    /// # Ok::<(), gridpath::Error>(())
    /// ```
    ///
    /// # Errors
    /// Also [`Error::OutOfBounds`] for an anchor outside the footprint, and [`Error::BadArgument`] if
    /// either grid has walls.
    pub fn for_footprint<'s>(
        &self,
        footprint: &Grid,
        anchor: Cell,
        storage: &'s mut [u8],
    ) -> Result<Grid<'s>, Error> {
        Mask::for_footprint(self, footprint, anchor, Output::new(storage))?.into_grid()
    }
}
