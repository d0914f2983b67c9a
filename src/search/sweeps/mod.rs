//! A breadth-first search of a small terrain, a whole row of bits at a time.
//!
//! ```text
//! for each level, down the rows that touch the front:
//!     the row's new front is its unfound cells that are one step from the old one
//!     the question visits it
//! ```
//!
//! A level costs by the rows that it spans, however few cells it has. So a search declines once it has
//! taken many more levels than it spans rows, as in a maze.

mod every_cell;
mod line;
mod nearest;
mod sheet;
#[cfg(not(small))]
mod square;

pub(super) use every_cell::{MOST_COLS, MOST_ROWS, bytes, each_cell};
pub(super) use nearest::nearest;

use crate::bits::Word;
use crate::grid::Terrain;
use crate::store::Arena;
use crate::{Cell, Corners};
use core::ops::Range;
use line::Line;
use sheet::{BORDER, FRONT, OPEN, Row, Sheet, UNFOUND, WANTED, trim};

/// No search declines within so many steps.
pub(super) const SURE_STEPS: u32 = 32;

/// In a narrower shaft, a level has a few cells at each end and spans all the rows between.
pub(super) const LEAST_COLS_TO_SEEK: u32 = 8;

/// What a question does with rows of `N` words.
trait Question<const N: usize, const PLANES: usize> {
    /// How many more levels it may take for each row that is read.
    const LEVELS_PER_ROW: u32;

    /// Reads its own planes of some rows of the terrain.
    #[inline(always)]
    fn read(&self, _sheet: &mut Sheet<N, PLANES>, _rows: Range<u32>) {}

    /// Takes a level that is so many `steps` away, as the fronts of some `rows`, which begin with the cell
    /// `first` of the grid. Returns whether to go on.
    fn visit(&mut self, rows: &[Row<N, PLANES>], first: Cell, steps: u32) -> bool;
}

#[derive(Clone, Copy)]
struct Query<'a> {
    terrain: &'a Terrain<'a>,
    starts: &'a [Cell],
    max_steps: u32,
}

impl Query<'_> {
    /// Searches by lines like `none`, which has no cells. Returns as [`each_cell`] does.
    #[inline(always)]
    fn run<const N: usize, const PLANES: usize, L: Line<N>, Q: Question<N, PLANES>>(
        self,
        none: L,
        mut arena: Arena,
        question: &mut Q,
    ) -> Option<bool> {
        let Self { terrain: terrain @ &Terrain { moves, .. }, starts, max_steps } = self;
        let mut sheet = Sheet::new(terrain, &mut arena)?;
        let (mut front, mut steps) = (sheet.rows.len()..0, 0);
        for start in starts.iter().map(|start| start.minus(terrain.origin)) {
            let row = start.row as usize + BORDER;
            front = front.start.min(row)..front.end.max(row + 1);
            known!(sheet.rows.get_mut(row))[FRONT][(start.col / Word::BITS) as usize % N] |=
                1 << (start.col % Word::BITS);
        }
        let opened = if moves.opens_ends() { Word::MAX } else { 0 };
        while !front.is_empty() {
            if steps > max_steps {
                return Some(true);
            }
            // The rows beside the front may gain cells. Those beside them are looked at, but have no front.
            let span = front.start - 1..front.end + 1;
            if span.start < sheet.read.start || span.end > sheet.read.end {
                while let Some(rows) = sheet.claim_unread(span.clone()) {
                    sheet.read(terrain, rows.clone(), |row, at, open| {
                        row[OPEN][at] = open | row[FRONT][at] & opened;
                        row[UNFOUND][at] = row[OPEN][at];
                    });
                    question.read(&mut sheet, rows);
                }
            }
            if steps > SURE_STEPS + Q::LEVELS_PER_ROW * sheet.read.len() as u32 {
                return None;
            }
            let rows = known!(sheet.rows.get_mut(span.start..span.end + 1));
            macro_rules! take_level {
                ($entered:expr) => {
                    take_level(
                        none,
                        rows,
                        #[inline(always)]
                        $entered,
                    )
                };
            }
            // Constants fold the tests of the rule away.
            let is_wanted = match (moves.has_diagonals(), moves.corners()) {
                _ if steps == 0 => take_level!(|[_, here, _]| here.front),
                (false, _) => take_level!(|rows| entered(rows, None)),
                (true, Corners::Both) => take_level!(|rows| entered(rows, Some(Corners::Both))),
                (true, corners) => take_level!(move |rows| entered(rows, Some(corners))),
            };
            let (first, rows) = trim(rows, span.start);
            if is_wanted
                && !question.visit(rows, terrain.origin.offset(((first - BORDER) as i32, 0)), steps)
            {
                break;
            }
            (front, steps) = (first..first + rows.len(), steps + 1);
        }
        Some(false)
    }
}

/// A row as it was before a level.
#[derive(Clone, Copy)]
struct Old<L> {
    front: L,
    open: L,
}

/// The cells of the middle row that are a step from the front, if they are open. The moves have `corners`
/// if they have diagonals.
#[inline(always)]
fn entered<const N: usize, L: Line<N>>(
    [above, here, below]: [Old<L>; 3],
    corners: Option<Corners>,
) -> L {
    let straight = above.front | here.front.shift(1) | here.front.shift(-1) | below.front;
    let Some(corners) = corners else { return straight };
    straight
        | above.front.diagonally(above.open, here.open, corners)
        | below.front.diagonally(below.open, here.open, corners)
}

/// Gives each of `rows` but the last a new front, of the cells that steps have `entered`. Returns whether
/// it has any cell that is wanted.
#[inline(never)]
fn take_level<const N: usize, const PLANES: usize, L: Line<N>>(
    none: L,
    rows: &mut [Row<N, PLANES>],
    entered: impl Fn([Old<L>; 3]) -> L,
) -> bool {
    none.with_instructions(
        #[inline(always)]
        move || {
            let (mut planes, rest) = known!(rows.split_first_mut());
            let (mut above, mut wanted) = (Old { front: none, open: none }, none);
            let mut here = Old { front: none.of(planes[FRONT]), open: none.of(planes[OPEN]) };
            for next in rest {
                let below = Old { front: none.of(next[FRONT]), open: none.of(next[OPEN]) };
                let unfound = none.of(planes[UNFOUND]);
                let cells = entered([above, here, below]) & unfound;
                (planes[FRONT], planes[UNFOUND]) = (cells.words(), (unfound & !cells).words());
                wanted = wanted
                    | planes.get(WANTED).map_or(
                        cells,
                        #[inline(always)]
                        |&plane| cells & none.of(plane),
                    );
                (above, here, planes) = (here, below, next);
            }
            wanted.any()
        },
    )
}
