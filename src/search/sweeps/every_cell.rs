//! Listing every cell that is found, for distances and ranges.

use super::line::Double;
use super::sheet::{FRONT, Row, Sheet};
use super::{Query, Question};
use crate::Cell;
use crate::bits::{Word, ones};
use crate::grid::Terrain;
use crate::search::Lister;
use crate::store::Arena;

/// The widest terrain that every build can sweep whole.
pub(crate) const MOST_COLS: u32 = 64;
/// All rows are cleared at the outset, which must not cost more than a short search.
pub(crate) const MOST_ROWS: u32 = 128;

const PLANES: usize = FRONT + 1;

/// What [`each_cell`] needs for so many rows, of up to [`MOST_COLS`].
pub(crate) const fn bytes(rows: u32) -> u64 {
    Sheet::<{ (MOST_COLS / Word::BITS) as usize }, PLANES>::bytes(rows)
}

/// Hands `lister` each cell of a terrain of up to [`MOST_COLS`] that is within `max_steps` of `starts`, with its steps, level by
/// level and row by row. All are counted as the grid counts them. Returns whether any cell is all
/// of `max_steps` away, or none if it declines.
#[inline(always)]
pub(crate) fn each_cell(
    terrain: &Terrain,
    starts: &[Cell],
    max_steps: u32,
    arena: Arena,
    lister: &mut impl Lister,
) -> Option<bool> {
    #[cfg(not(small))]
    if terrain.rows.max(terrain.cols) <= super::square::SIDE {
        return Some(super::square::each_cell(terrain, starts, max_steps, lister));
    }
    let (query, question) = (Query { terrain, starts, max_steps }, &mut EachCell(lister));
    match MOST_COLS > Word::BITS && terrain.cols > Word::BITS {
        false => query.run(0 as Word, arena, question),
        true => query.run(0 as Double, arena, question),
    }
}

struct EachCell<'l, L>(&'l mut L);

impl<const N: usize, L: Lister> Question<N, PLANES> for EachCell<'_, L> {
    const LEVELS_PER_ROW: u32 = 4;

    #[inline(always)]
    fn visit(&mut self, rows: &[Row<N, PLANES>], first: Cell, steps: u32) -> bool {
        list(self.0, rows, first, steps);
        true
    }
}

#[inline(never)]
fn list<const N: usize>(
    lister: &mut impl Lister,
    rows: &[Row<N, PLANES>],
    mut first: Cell,
    steps: u32,
) {
    for planes in rows {
        for (at, &word) in (0..).zip(&planes[FRONT]) {
            for col in ones(word) {
                lister.take(Cell::new(first.row, first.col + at * Word::BITS + col as u32), steps);
            }
        }
        first.row += 1;
    }
}
