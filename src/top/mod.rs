//! The top count: one row of reached cells, carried forward through the grid.
//!
//! ```text
//! for each row:  reached = the runs of its open cells that lie below a reached cell
//! ```

mod stream;
#[cfg(avx)]
mod vectors;
mod words;

pub use stream::TopStream;

use crate::bits::{self, Word};
use crate::simd::{Token, dispatch};
use crate::store::Output;
use crate::{Cell, Error, Grid, SMALL, Scratch};
use core::mem::MaybeUninit;

impl Grid<'_> {
    /// How many cells of the last row can be reached from `start` by steps sideways and to the
    /// next row. The level can be beaten unless this is 0.
    ///
    /// Scratch: [`size::top_count_scratch`](crate::size::top_count_scratch).
    pub fn top_count(&self, start: Cell, scratch: &mut Scratch) -> Result<u32, Error> {
        if self.is_empty() {
            return Ok(0);
        }
        self.check_bounds(&[start])?;
        Ok(TopStream::new(self.cols(), start.col, scratch)?.advance(self, start.row))
    }
}

/// Splits the words that a top count works in into rows, which may pass the grid's width. The first has
/// the reached cells of the latest row, or the start before there is any. The second has those of them
/// whose walls bar leaving for the next row. The others are spare.
#[inline(always)]
fn rows_of(words: &mut [Word]) -> Option<[&mut [Word]; 4]> {
    let len = words.len() / 4;
    let (first, second) = words.get_mut(..4 * len)?.split_at_mut_checked(2 * len)?;
    let ((reached, stuck), (spare, last)) =
        (first.split_at_mut_checked(len)?, second.split_at_mut_checked(len)?);
    Some([reached, stuck.get_mut(..len)?, spare, last.get_mut(..len)?])
}

/// Moves on through the rows of `grid` from `first_row`, by the quickest way that suits, and counts the
/// cells reached. The start's row `is_entered` by no step.
#[inline(always)]
fn advance(words: &mut [Word], grid: &Grid, first_row: u32, is_entered: bool) -> u32 {
    if grid.has_walls() {
        words::advance_among_walls(words, grid, first_row, is_entered);
    } else {
        let [reached, stuck, ..] = known!(rows_of(words));
        for (reached, stuck) in reached.iter_mut().zip(stuck) {
            *reached &= !core::mem::take(stuck);
        }
        #[cfg(avx)]
        if let Some(count) = vectors::try_advance(words, grid, first_row) {
            return count;
        }
        words::advance(words, grid, first_row);
    }
    dispatch!(words Token::current(), _cpu => bits::count(known!(words.get(..words.len() / 4))))
}

/// Hands `consume` the rows from `first_row` on, of as many words as `spare` has, for as long as it
/// asks for more. Batches start small, so that a level that ends early is not read much further.
#[inline(always)]
fn for_batches(
    grid: &Grid,
    mut first_row: u32,
    spare: &mut [Word],
    mut consume: impl FnMut(&[Word]) -> bool,
) {
    const BATCH_WORDS: usize = if SMALL { 32 } else { 256 };
    let words = spare.len();
    let mut on_stack = [MaybeUninit::uninit(); BATCH_WORDS];
    // A shift stands in for a division, which small CPUs lack.
    let most_rows = BATCH_WORDS >> words.next_power_of_two().trailing_zeros().min(31);
    let mut batch = 8;
    while first_row < grid.rows() {
        let rows = batch.min(most_rows.max(1)).min((grid.rows() - first_row) as usize);
        let out = on_stack.get_mut(..rows * words).map_or(Output::new(spare), Output::uninit);
        if !consume(grid.read_rows(Cell::new(first_row, 0), words, out)) {
            return;
        }
        (first_row, batch) = (first_row + rows as u32, rows * 2);
    }
}
