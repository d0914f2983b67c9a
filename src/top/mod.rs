//! The top count: one row of reached cells, carried forward through the grid.

#[cfg(vectors)]
mod registers;

use crate::bits::{self, WORD_BITS, WORD_BYTES, Word};
use crate::grid::Window;
use crate::scratch::{self, Arena};
use crate::simd::{HAS_VECTORS, Simd, Span, Unaligned, dispatch};
use crate::{Cell, CpuLevel, Error, Grid, Scratch, size};
use core::mem::MaybeUninit;

/// How many words of the grid are read at once, on the stack.
const BATCH_WORDS: usize = if HAS_VECTORS { 512 } else { 32 };

impl Grid<'_> {
    /// How many cells of the last row can be reached from `start` by steps sideways and to the
    /// next row. The level can be beaten unless this is 0.
    ///
    /// Scratch: [`size::top_count_scratch`].
    pub fn top_count(&self, start: Cell, scratch: &mut Scratch) -> Result<u32, Error> {
        if self.is_empty() {
            return Ok(0);
        }
        self.check_bounds(&[start])?;
        Ok(TopStream::new(self.cols(), start.col, scratch)?.advance(self, start.row as usize))
    }
}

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
    /// The reached cells of the latest row, then two rows to work in.
    pub(crate) words: &'s mut [Word],
    pub(crate) cols: u32,
    pub(crate) count: u32,
}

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
            return Ok(Self { words: &mut [], cols, count: 0 });
        }
        let mut arena = Arena::new(scratch, size::top_count_scratch(cols))?;
        if start_col >= cols {
            return Err(Error::OutOfBounds);
        }
        let words = arena.take_filled(Self::words_for(cols), 0)?;
        if let Some(word) = words.get_mut(start_col as usize / WORD_BITS) {
            *word = 1 << (start_col % Word::BITS);
        }
        Ok(Self { words, cols, count: 0 })
    }

    /// Takes the next rows, any number of them, and counts the reached cells of the latest so far.
    ///
    /// # Errors
    /// [`Error::BadArgument`] for rows of another width. The stream is then as it was.
    pub fn feed(&mut self, rows: &Grid) -> Result<u32, Error> {
        if rows.cols() != self.cols {
            return Err(Error::BadArgument);
        }
        if !rows.is_empty() {
            self.count = self.advance(rows, 0);
        }
        Ok(self.count)
    }

    #[inline]
    pub(crate) const fn words_for(cols: u32) -> usize {
        3 * size::top_row_bytes(cols) as usize / WORD_BYTES
    }

    #[cfg_attr(vectors, inline(always))]
    fn advance(&mut self, grid: &Grid, first_row: usize) -> u32 {
        let words = (self.cols as usize).div_ceil(WORD_BITS);
        #[cfg(vectors)]
        if let (1, [reached, ..]) = (words, &mut *self.words) {
            let level = CpuLevel::for_fills();
            return dispatch!(level, S => registers::advance_word::<S>(reached, grid, first_row));
        }
        // Wider vectors than the row fills by half would only add work.
        let level = CpuLevel::fitting(words.next_power_of_two().max(4) * WORD_BYTES);
        dispatch!(level, S => self.advance_spans::<S>(grid, first_row, words))
    }

    #[inline(always)]
    fn advance_spans<S: Simd>(&mut self, grid: &Grid, first_row: usize, words: usize) -> u32 {
        let spans = words.div_ceil(S::Span::WORDS);
        let words = spans * S::Span::WORDS;
        let mut rest = &mut *self.words;
        let mut next_row = || rest.split_off_mut(..words).unwrap_or_default();
        let (reached, upward, spare) = (next_row(), next_row(), next_row());
        match spans {
            #[cfg(vectors)]
            1 => registers::advance_spans::<S, 1>(reached, grid, first_row),
            #[cfg(vectors)]
            2 => registers::advance_spans::<S, 2>(reached, grid, first_row),
            _ => for_batches(
                grid,
                first_row,
                words,
                spare,
                #[inline(always)]
                |mut rows| {
                    while let Some(open) = rows.split_off_mut(..words) {
                        if HAS_VECTORS {
                            step(S::Span::cut(reached), S::Span::cut(upward), S::Span::cut(open));
                        } else {
                            step_in_place(reached, open);
                        }
                    }
                    reached.iter().any(|&word| word != 0)
                },
            ),
        }
        bits::count(reached)
    }
}

/// Hands `consume` the rows from `first_row` on, `words` each, for as long as it asks for more.
/// Batches start small, so that a level that ends early is not read much further.
#[inline(always)]
fn for_batches(
    grid: &Grid,
    mut first_row: usize,
    words: usize,
    spare_row: &mut [Word],
    mut consume: impl FnMut(&mut [Word]) -> bool,
) {
    let mut on_stack = [MaybeUninit::uninit(); BATCH_WORDS];
    let (buffer, most_rows) =
        match BATCH_WORDS.checked_shr(words.next_power_of_two().trailing_zeros()) {
            // SAFETY: reading the grid writes only initialised words.
            None | Some(0) => (unsafe { scratch::as_output(spare_row) }, 1),
            Some(rows) => (&mut on_stack[..], rows),
        };
    let mut batch = 8;
    while first_row < grid.rows() as usize {
        let rows = batch.min(most_rows).min(grid.rows() as usize - first_row);
        if !consume(
            grid.read(Window { first_row, first_col: 0, rows, cols: words * WORD_BITS }, buffer),
        ) {
            return;
        }
        first_row += rows;
        batch = rows * 2;
    }
}

/// Moves `reached` on to the row `open`. Both fills start from the same seeds, so that they can
/// run side by side.
#[inline(always)]
fn step<V: Span>(reached: &mut [Unaligned<V>], upward: &mut [Unaligned<V>], open: &[Unaligned<V>]) {
    let mut carry = false;
    for ((reached, upward), open) in reached.iter().zip(upward.iter_mut()).zip(open) {
        upward.0 = V::fill_up(open.0, { reached.0 }.and(open.0), &mut carry);
    }
    let mut carry = false;
    for ((reached, upward), open) in reached.iter_mut().zip(upward).zip(open).rev() {
        reached.0 =
            V::fill_down({ open.0 }.turned(), { reached.0 }.and(open.0).turned(), &mut carry)
                .turned()
                .or(upward.0);
    }
}

/// As [`step`], for CPUs that run one instruction at a time: the second fill starts from what the
/// first has left, and is skipped where it would add nothing.
#[inline(always)]
fn step_in_place(reached: &mut [Word], open: &[Word]) {
    let mut carry = 0;
    for (reached, &open) in reached.iter_mut().zip(open) {
        *reached = bits::fill_up(open, (*reached | carry) & open);
        carry = *reached >> (WORD_BITS - 1);
    }
    let mut carry = 0;
    for (reached, &open) in reached.iter_mut().zip(open).rev() {
        let seeds = (*reached >> 1 | carry) & open & !*reached;
        if seeds != 0 {
            *reached |= bits::fill_down(open, seeds);
        }
        carry = *reached << (WORD_BITS - 1);
    }
}
