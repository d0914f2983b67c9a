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
use crate::{Cell, Error, Grid, SMALL, Scratch};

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

/// The rows that a top count works in. Each has the same length, which may pass the grid's width.
struct Rows<'r> {
    /// The reached cells of the latest row, or the start before there is any.
    reached: &'r mut [Word],
    /// Those of them whose walls bar leaving for the next row.
    stuck: &'r mut [Word],
    spare: [&'r mut [Word]; 2],
}

impl Rows<'_> {
    /// Moves on through the rows of `grid` from `first_row`, by the quickest way that suits, and
    /// counts the cells reached. The start's row `is_entered` by no step.
    #[inline(always)]
    fn advance(self, grid: &Grid, first_row: u32, is_entered: bool) -> u32 {
        let Self { reached, stuck, spare: [spare, other] } = self;
        if grid.has_walls() {
            words::advance_among_walls(grid, first_row, is_entered, reached, stuck, [spare, other]);
            return bits::count(reached);
        }
        if is_entered {
            reached
                .iter_mut()
                .zip(stuck)
                .for_each(|(reached, stuck)| *reached &= !core::mem::take(stuck));
        }
        #[cfg(avx)]
        if let Some(count) = vectors::try_advance(grid, first_row, reached, [spare, other]) {
            return count;
        }
        words::advance(grid, first_row, reached, spare)
    }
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
    let (words, rows_left) = (spare.len(), (grid.rows() - first_row) as usize);
    let mut on_stack = [core::mem::MaybeUninit::uninit(); BATCH_WORDS];
    // A shift stands in for a division, which small CPUs lack.
    let most_rows =
        (BATCH_WORDS >> words.next_power_of_two().trailing_zeros().min(31)).min(rows_left);
    let buffer = match on_stack.get_mut(..most_rows * words) {
        Some(batch) if most_rows > 1 => crate::store::Output::uninit(batch).fill(0),
        _ => spare,
    };
    let mut batch = 8;
    while first_row < grid.rows() {
        let rows = batch.min(most_rows.max(1)).min((grid.rows() - first_row) as usize);
        let open = known!(buffer.get_mut(..rows * words));
        grid.read(Cell::new(first_row, 0), words, open);
        if !consume(open) {
            return;
        }
        (first_row, batch) = (first_row + rows as u32, rows * 2);
    }
}
