//! A finished flood, in each form that callers want it.

use super::blocks::{BlockId, Blocks};
use crate::bits::{WORD_BITS, WORD_BYTES, Word, ones};
use crate::simd::{HAS_VECTORS, dispatch_words};
use crate::{Cell, Error, scratch, size};
use core::fmt;
use core::mem::MaybeUninit;

/// The answer of [`Grid::reachable`](crate::Grid::reachable), held in the scratch.
pub struct Reached<'s> {
    pub(super) blocks: &'s Blocks<'s>,
    pub(super) rows: u32,
    pub(super) cols: u32,
}

impl Reached<'_> {
    /// How many cells were reached.
    pub fn count(&self) -> usize {
        dispatch_words!(_S => {
            let mut count = 0;
            for strip in self.blocks.loaded_strips.clone() {
                for band in self.blocks.loaded_bands.clone() {
                    count += crate::bits::count(self.blocks.reached(BlockId { band, strip })) as usize;
                }
            }
            count
        })
    }

    /// Whether `cell` was reached.
    pub fn contains(&self, cell: Cell) -> bool {
        self.blocks.is_reached(cell)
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

    /// Writes a bit for each cell, lowest first, in whole bytes a row: [`size::mask_bytes`] in all.
    /// The mask is itself a grid for [`Grid::from_bits`](crate::Grid::from_bits).
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`] if `mask` is shorter.
    pub fn write_mask(&self, mask: &mut [u8]) -> Result<(), Error> {
        // SAFETY: `init_mask` writes only initialised bytes.
        self.init_mask(unsafe { scratch::as_output(mask) })
    }

    #[inline(never)]
    pub(crate) fn init_mask(&self, mask: &mut [MaybeUninit<u8>]) -> Result<(), Error> {
        let mask =
            scratch::fill(scratch::room_for(mask, size::mask_bytes(self.rows, self.cols))?, 0);
        let row_bytes = self.cols.div_ceil(8) as usize;
        // A row's last word spills zeros into later rows. In this order they are written after it.
        for band in self.blocks.loaded_bands.clone() {
            for strip in self.blocks.loaded_strips.clone().rev() {
                let at = band as usize * WORD_BITS * row_bytes + strip as usize * WORD_BYTES;
                write_column(
                    self.blocks.reached(BlockId { band, strip }),
                    mask.get_mut(at..).unwrap_or_default(),
                    row_bytes,
                );
            }
        }
        Ok(())
    }

    /// As [`Self::cells`], into a slice. Returns how many there are.
    #[cfg(feature = "ffi")]
    #[inline(never)]
    pub(crate) fn init_cells(&self, cells: &mut [MaybeUninit<Cell>]) -> Result<usize, Error> {
        let count = self.count();
        let mut slots = scratch::room_for(cells, count)?.iter_mut();
        for (first, word) in self.words() {
            scratch::copy(ones(word).map(|col| first.offset((0, col as i32))), &mut slots);
        }
        Ok(count)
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
            let first = Some(Cell::new(row, strip * Word::BITS)).filter(|_| row < end_row)?;
            strip += 1;
            let word = self.blocks.reached(BlockId::of(first)).get(row as usize % WORD_BITS);
            Some((first, word.copied().unwrap_or(0)))
        })
    }
}

/// Writes `words` at every `stride` bytes of `mask`, cutting off what passes its end.
#[inline(always)]
fn write_column(words: &[Word], mask: &mut [u8], stride: usize) {
    let mut whole = if HAS_VECTORS { words.len() } else { 0 };
    while whole > 0 && (whole - 1) * stride + WORD_BYTES > mask.len() {
        whole -= 1;
    }
    for (row, word) in words.iter().enumerate().take(whole) {
        // SAFETY: the last of these rows has room for a word.
        unsafe { mask.as_mut_ptr().add(row * stride).cast::<Word>().write_unaligned(word.to_le()) };
    }
    let mut at = whole * stride;
    for &word in words.get(whole..).unwrap_or_default() {
        // The mask is zero to begin with, so the word's last cell is where to stop.
        let (mut word, mut bytes) = (word, mask.get_mut(at..).unwrap_or_default().iter_mut());
        while let (1.., Some(byte)) = (word, bytes.next()) {
            (*byte, word) = (word as u8, word >> 8);
        }
        at += stride;
    }
}

impl fmt::Debug for Reached<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells()).finish()
    }
}
