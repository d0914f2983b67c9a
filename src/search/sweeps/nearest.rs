//! The nearest target, sought in ever larger windows. The cells where a window cuts the terrain are wanted
//! too, so a search that would go on beyond it stops there.

use super::line::{Double, Line};
use super::sheet::{BORDER, FRONT, OPEN, Row, Sheet, UNFOUND, WANTED};
use super::{Query, Question};
use crate::bits::{WORD_BITS, Word, ones};
use crate::grid::Terrain;
use crate::simd::{Token, dispatch};
use crate::store::Arena;
use crate::{Cell, Grid};
use core::ops::Range;

const PLANES: usize = WANTED + 1;

/// As [`Grid::nearest`], or none if it declines.
#[inline(always)]
pub(crate) fn nearest(
    terrain: &Terrain,
    start: Cell,
    targets: &Grid,
    max_steps: u32,
    arena: &mut Arena,
) -> Option<Option<(Cell, u32)>> {
    let query = &Query { terrain, starts: &[start], max_steps };
    let is_answer =
        |found: &Option<(Cell, u32)>| found.is_none_or(|(cell, _)| targets.is_open(cell));
    let found = in_window(0 as Word, query, targets, arena)?;
    if is_answer(&found) {
        return Some(found);
    }
    // A level of wide lines takes hardly longer, but they have more cells to read.
    let found = dispatch!(Token::current().at_most(32), simd => {
        let none: fearless_simd::u64x4<_> = fearless_simd::SimdInto::simd_into(0, simd);
        in_window(none, query, targets, arena)
    }, else in_window(0 as Double, query, targets, arena));
    found.filter(is_answer)
}

/// The nearest wanted cell of a square window that is as wide as the line `none`.
#[inline(never)]
fn in_window<const N: usize>(
    none: impl Line<N>,
    query @ &Query { terrain, starts, .. }: &Query,
    targets: &Grid,
    arena: &mut Arena,
) -> Option<Option<(Cell, u32)>> {
    let (mut arena, &start) = (arena.reborrow(), starts.first()?);
    // They lie in the scratch, as firmware has no stack to spare.
    let window = arena.keep(terrain.window(start, N as u32 * Word::BITS)).ok()?;
    let seeker = arena
        .keep(Seeker { terrain, targets: Terrain { grid: targets, ..*window }, found: None })
        .ok()?;
    Query { terrain: window, ..*query }.run(none, arena, seeker)?;
    Some(seeker.found)
}

struct Seeker<'a> {
    terrain: &'a Terrain<'a>,
    /// Those in a window of it.
    targets: Terrain<'a>,
    found: Option<(Cell, u32)>,
}

impl<const N: usize> Question<N, PLANES> for Seeker<'_> {
    const LEVELS_PER_ROW: u32 = 2;

    #[inline(always)]
    fn read(&self, sheet: &mut Sheet<N, PLANES>, rows: Range<u32>) {
        let (window, before) = (&self.targets, self.targets.origin.minus(self.terrain.origin));
        let inner = |before: u32, len: u32, all: u32| {
            u32::from(before != 0)..len - u32::from(before + len != all)
        };
        let inner_cols = inner(before.col, window.cols, self.terrain.cols);
        let up_to = |col: u32, at: usize| {
            !Word::MAX.unbounded_shl(col.saturating_sub(at as u32 * Word::BITS))
        };
        let cut = |at| up_to(inner_cols.start, at) | !up_to(inner_cols.end, at);
        let opened = if window.moves.opens_ends() { Word::MAX } else { 0 };
        sheet.read(window, rows, |row, at, targets| {
            row[WANTED][at] = targets | cut(at);
            row[OPEN][at] |= targets & opened;
            row[UNFOUND][at] = row[OPEN][at];
        });
        let inner_rows = inner(before.row, window.rows, self.terrain.rows);
        for row in [inner_rows.start as usize + BORDER - 1, inner_rows.end as usize + BORDER] {
            known!(sheet.rows.get_mut(row))[WANTED] = [Word::MAX; N];
        }
    }

    #[inline(always)]
    fn visit(&mut self, rows: &[Row<N, PLANES>], first: Cell, steps: u32) -> bool {
        for (row, planes) in rows.iter().enumerate() {
            for (at, (front, wanted)) in planes[FRONT].iter().zip(&planes[WANTED]).enumerate() {
                if let Some(col) = ones(front & wanted).next() {
                    self.found = Some((
                        first.plus(Cell::new(row as u32, (at * WORD_BITS + col) as u32)),
                        steps,
                    ));
                    return false;
                }
            }
        }
        known!(None, else true)
    }
}
