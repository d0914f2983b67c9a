//! The top count of rows that are short enough to stay out of memory.

use super::for_batches;
use crate::bits::{WORD_BITS, Word};
use crate::simd::{Simd, Span, Unaligned};
use crate::{Grid, scratch};

/// How many rows the reading keeps ahead. A vector cannot be loaded from words just stored.
const LEAD: usize = 8;

/// The reached cells of a row. Kept both ways round, they are turned once from row to row, not twice.
struct Row<V, const SPANS: usize> {
    cells: [V; SPANS],
    turned: [V; SPANS],
}

impl<V: Span, const SPANS: usize> Row<V, SPANS> {
    #[inline(always)]
    fn new(spans: &[Unaligned<V>; SPANS]) -> Self {
        let mut row = Self { cells: [spans[0].0; SPANS], turned: [spans[0].0; SPANS] };
        for (span, &Unaligned(cells)) in spans.iter().enumerate() {
            (row.cells[span], row.turned[span]) = (cells, cells.turned());
        }
        row
    }

    #[inline(always)]
    fn step(&mut self, open: &[Unaligned<V>; SPANS]) {
        let open = Self::new(open);
        let (mut carry_up, mut carry_down) = (false, false);
        for (up, down) in (0..SPANS).zip((0..SPANS).rev()) {
            let (seeds, turned_seeds) =
                (self.cells[up].and(open.cells[up]), self.turned[down].and(open.turned[down]));
            self.cells[up] = V::fill_up(open.cells[up], seeds, &mut carry_up);
            self.turned[down] = V::fill_down(open.turned[down], turned_seeds, &mut carry_down);
        }
        for (up, down) in self.cells.iter_mut().zip(&mut self.turned) {
            (*up, *down) = (up.or(down.turned()), down.or(up.turned()));
        }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.cells.iter().all(
            #[inline(always)]
            |span| span.is_zero(),
        )
    }
}

/// Moves `reached` on through the rows of `grid` from `first_row`, and counts its cells.
#[inline(always)]
pub(super) fn advance_word<S: Simd>(reached: &mut Word, grid: &Grid, first_row: usize) -> u32 {
    let mut latest = *reached;
    if let Some(packed) = grid.packed(0, WORD_BITS) {
        for row in first_row..grid.rows() as usize {
            // SAFETY: the row is inside the grid.
            latest = step_word::<S>(latest, unsafe { packed.last_word::<S>(row) });
            if latest == 0 {
                break;
            }
        }
    } else {
        for_batches(
            grid,
            first_row,
            1,
            &mut [],
            #[inline(always)]
            |rows| {
                for &mut open in rows {
                    latest = step_word::<S>(latest, open);
                }
                latest != 0
            },
        );
    }
    *reached = latest;
    latest.count_ones()
}

#[inline(always)]
fn step_word<S: Simd>(reached: Word, open: Word) -> Word {
    if reached & open == open { open } else { S::fill_runs(open, open & !reached) }
}

/// Moves `reached` on through the rows of `grid` from `first_row`.
#[inline(always)]
pub(super) fn advance_spans<S: Simd, const SPANS: usize>(
    reached: &mut [Word],
    grid: &Grid,
    first_row: usize,
) {
    let words = SPANS * S::Span::WORDS;
    let Some(reached) = S::Span::cut(reached).first_chunk_mut::<SPANS>() else { return };
    let mut latest = Row::new(reached);
    if let Some(packed) = grid.packed(0, words * WORD_BITS) {
        let (mut ring, rows) = ([*reached; LEAD], grid.rows() as usize - first_row);
        let lead = rows.min(LEAD);
        for row in 0..rows + lead {
            if row >= lead {
                latest.step(&ring[(row - lead) % LEAD]);
                if row % LEAD == 0 && latest.is_empty() {
                    break;
                }
            }
            if row < rows {
                let slot = S::Span::join(&mut ring[row % LEAD]);
                // SAFETY: the row is inside the grid, and reading it writes only initialised words.
                unsafe { packed.read_row::<S>(first_row + row, scratch::as_output(slot)) };
            }
        }
    } else {
        for_batches(
            grid,
            first_row,
            words,
            &mut [],
            #[inline(always)]
            |rows| {
                for open in S::Span::cut(rows).as_chunks().0 {
                    latest.step(open);
                }
                !latest.is_empty()
            },
        );
    }
    *reached = latest.cells.map(Unaligned);
}
