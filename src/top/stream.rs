//! A top count that keeps its row between calls.

use crate::bits::{WORD_BITS, WORD_BYTES, Word, groups};
use crate::store::{Arena, Output, bytes_of};
use crate::{Error, Grid, SMALL, Scratch, size};

/// The top count of a level that arrives a row at a time.
///
/// ```
/// use core::mem::MaybeUninit;
/// use gridpath::{Grid, TopStream, size};
///
/// let mut scratch = [MaybeUninit::uninit(); size::top_count_scratch(3)];
/// let mut stream = TopStream::new(3, 0, &mut scratch)?;
/// assert_eq!(stream.feed(&Grid::from_rows(&[[true, true, false]])?)?, 2);
/// assert_eq!(stream.feed(&Grid::from_rows(&[[false, false, true]])?)?, 0);
/// # Ok::<(), gridpath::Error>(())
/// ```
#[derive(Debug)]
pub struct TopStream<'s> {
    /// A header, and then [four rows](super::rows_of). It is empty if there are no columns.
    pub(crate) state: &'s mut [Word],
}

/// The words of the header. The width is among them, so that C's struct can be checked against it.
const COLS: usize = 0;
const START: usize = 1;
const COUNT: usize = 2;
/// How many times rows have been fed. It wraps, but not to 0.
const FEEDS: usize = 3;
const HEADER: usize = 4;

impl<'s> TopStream<'s> {
    /// Begins a level whose start is in column `start_col` of the first row to be fed.
    ///
    /// Scratch: [`size::top_count_scratch`].
    ///
    /// # Errors
    /// As for the questions of a [`Grid`].
    #[inline]
    pub fn new(cols: u32, start_col: u32, scratch: &'s mut Scratch) -> Result<Self, Error> {
        if cols == 0 {
            return Ok(Self { state: &mut [] });
        }
        let mut arena = Arena::new(scratch, size::top_count_scratch(cols))?;
        if start_col >= cols {
            return Err(Error::OutOfBounds);
        }
        let state = arena.take_filled(Self::words_for(cols), 0)?;
        let (header, reached) =
            state.split_first_chunk_mut::<HEADER>().ok_or(Error::ScratchTooSmall)?;
        (header[COLS], header[START]) = (cols.into(), start_col.into());
        *reached.get_mut(start_col as usize / WORD_BITS).ok_or(Error::OutOfBounds)? =
            1 << (start_col % Word::BITS);
        Ok(Self { state })
    }

    /// Takes the next rows, any number of them, and counts the reached cells of the latest so far.
    ///
    /// # Errors
    /// [`Error::BadArgument`] for rows of another width. The stream is then as it was.
    pub fn feed(&mut self, rows: &Grid) -> Result<u32, Error> {
        if rows.cols() != self.cols() {
            return Err(Error::BadArgument);
        }
        Ok(if rows.is_empty() { self.count() } else { self.advance(rows, 0) })
    }

    /// Writes the reached cells of the latest row, as one row of a mask: [`size::mask_bytes`] of one
    /// row, lowest bit first. There are none before the first.
    ///
    /// # Errors
    /// [`Error::OutputTooSmall`] if `mask` is shorter.
    pub fn write_mask(&self, mask: &mut [u8]) -> Result<(), Error> {
        self.output_mask(Output::new(mask))
    }

    /// An independent stream in other scratch, so that a generator can try rows and go back.
    ///
    /// Scratch: [`size::top_count_scratch`].
    ///
    /// # Errors
    /// [`Error::ScratchTooSmall`] for less.
    pub fn copy_to<'c>(&self, scratch: &'c mut Scratch) -> Result<TopStream<'c>, Error> {
        let copy = TopStream::new(self.cols(), 0, scratch)?;
        Output::new(copy.state).extend(self.state.iter().copied());
        Ok(copy)
    }

    pub(crate) fn output_mask(&self, mask: Output<u8>) -> Result<(), Error> {
        let len = groups(self.cols(), 8) as usize;
        let mask = mask.exactly(len)?.fill(0);
        let reached =
            self.state.get(HEADER..).filter(|_| self.header(FEEDS) != 0).unwrap_or_default();
        Output::new(mask).extend(reached.iter().flat_map(|word| word.to_le_bytes()).take(len));
        Ok(())
    }

    #[inline]
    fn header(&self, field: usize) -> u32 {
        self.state.get(field).map_or(0, |&word| word as _)
    }

    #[inline]
    pub(crate) fn cols(&self) -> u32 {
        self.header(COLS)
    }

    #[inline]
    pub(crate) fn count(&self) -> u32 {
        self.header(COUNT)
    }

    /// A number that changes whenever the stream does.
    #[cfg(feature = "ffi")]
    #[inline]
    pub(crate) fn stamp(&self) -> u32 {
        self.header(START).wrapping_mul(0x9E37_79B9).wrapping_add(self.header(FEEDS))
    }

    /// Rows wider than a word are padded to the widest vector.
    const fn row_words(cols: u32) -> usize {
        match groups(cols, Word::BITS) as usize {
            words if SMALL || words <= 1 => words,
            words => words.next_multiple_of(64 / WORD_BYTES),
        }
    }

    #[inline]
    pub(crate) const fn words_for(cols: u32) -> usize {
        if cols == 0 { 0 } else { HEADER + 4 * Self::row_words(cols) }
    }

    pub(crate) const fn bytes(cols: u32) -> u64 {
        bytes_of::<Word>(Self::words_for(cols) as u64)
    }

    #[inline(always)]
    pub(super) fn advance(&mut self, grid: &Grid, first_row: u32) -> u32 {
        let (header, words) = known!(self.state.split_first_chunk_mut::<HEADER>());
        let count = super::advance(words, grid, first_row, header[FEEDS] != 0);
        header[COUNT] = count.into();
        header[FEEDS] = (header[FEEDS] as u32).wrapping_add(1).max(1).into();
        count
    }
}
