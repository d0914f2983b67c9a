//! Where a footprint fits: the grid, eroded by each run of the footprint's rows.
//!
//! A run of `n` cells fits where the row and its `n - 1` shifts are all open, and doubling gets
//! there in `log n` steps. With no scratch to work in, that is done a tile at a time on the stack,
//! and a large footprint is taken in pieces.

use super::draw::{Mask, tiles};
use crate::bits::{WORD_BITS, Word, first_bits};
use crate::simd::{Token, dispatch};
use crate::store::Output;
use crate::{Cell, Error, Grid, SMALL};
use core::mem::MaybeUninit;
use core::ops::Range;

/// The rows of a tile of the answer, and of a piece of the footprint. Each is a word wide.
const TILE: usize = if SMALL { 8 } else { 64 };
const PIECE: usize = TILE / 2;

/// A word of each row that a piece can cover from a tile.
type Half = [Word; TILE + PIECE];

impl<'a> Mask<'a> {
    pub fn for_footprint(
        grid: &Grid,
        footprint: &Grid,
        anchor: Cell,
        storage: Output<'a, u8>,
    ) -> Result<Self, Error> {
        if grid.has_walls() || footprint.has_walls() {
            return Err(Error::BadArgument);
        }
        if !footprint.contains(anchor) {
            return Err(Error::OutOfBounds);
        }
        let mut mask = Self::new(grid.rows, grid.cols, u8::MAX, storage)?;
        let fits = &mut [0; TILE];
        for corner in tiles(footprint.rows, footprint.cols, PIECE) {
            let piece = &mut [MaybeUninit::uninit(); PIECE]
                [..PIECE.min((footprint.rows - corner.row) as usize)];
            let piece = footprint.read(corner, Output::uninit(piece));
            let [mut low, mut high]: [&mut Half; 2] = [&mut [0; _], &mut [0; _]];
            for first in mask.tiles(TILE) {
                // The high words under one tile are the low words under the next.
                for half in u32::from(first.col != 0)..2 {
                    let from =
                        first.plus(corner).minus(anchor).plus(Cell::new(0, half * Word::BITS));
                    (low, high) = (high, low);
                    read_overhanging(grid, from, &mut high[..TILE - 1 + piece.len().min(PIECE)]);
                }
                let inside = first_bits(WORD_BITS.min((grid.cols - first.col) as usize));
                dispatch!(Token::current(), _cpu => erode([low, high], piece, inside, fits));
                mask.intersect(first, fits);
            }
        }
        Ok(mask)
    }
}

/// As [`Grid::read`], from a cell that may have wrapped to lie before the first row or column.
fn read_overhanging(grid: &Grid, first: Cell, out: &mut [Word]) {
    let before = |at: u32| (at as i32).min(0).unsigned_abs();
    let (rows, cols) = (before(first.row), before(first.col));
    let (above, out) = out.split_at_mut(out.len().min(rows as usize));
    Output::new(above).fill(0);
    grid.read(first.plus(Cell::new(rows, cols)), Output::new(out));
    if cols != 0 {
        out.iter_mut().for_each(|word| *word = word.unbounded_shl(cols));
    }
}

/// Makes `fits` the cells, of those `inside` the grid, from which each cell of `piece` lies on an open cell of `under`.
#[inline(always)]
fn erode(under: [&Half; 2], piece: &[Word], inside: Word, fits: &mut [Word; TILE]) {
    let mut end = 0;
    *fits = [inside; TILE];
    // Rows of the piece that are alike fit where one of them fits on the cells that are open in all.
    while let Some(&(mut cells)) = piece.get(end) {
        let row = end;
        end += piece.iter().skip(row).take_while(|&&alike| alike == cells).count();
        while cells != 0 {
            let first = cells.trailing_zeros();
            let len = (cells >> first).trailing_ones();
            cells &= Word::MAX.unbounded_shl(first + len);

            let [mut low, mut high] = [[0; TILE]; 2];
            open_in_all(under[0], row..end, &mut low);
            open_in_all(under[1], row..end, &mut high);
            let mut covered = 1;
            while 2 * covered < len {
                for (low, high) in low.iter_mut().zip(&mut high) {
                    (*low, *high) =
                        (*low & shifted(*low, *high, covered), *high & *high >> covered);
                }
                covered *= 2;
            }
            // What is covered from either end of the run makes up the whole.
            for (fits, (&low, &high)) in fits.iter_mut().zip(low.iter().zip(&high)) {
                *fits &= shifted(low, high, first) & shifted(low, high, first + len - covered);
            }
        }
    }
}

/// For each row of a tile, the cells that are open in all of the `rows` that lie so far below it.
#[inline(always)]
fn open_in_all(under: &Half, rows: Range<usize>, out: &mut [Word; TILE]) {
    let from = |row: usize| under.get(row..).and_then(<[_]>::first_chunk::<TILE>);
    let (first, last) = known!(from(rows.start).zip(from(rows.end.wrapping_sub(1))));
    for (out, (first, last)) in out.iter_mut().zip(first.iter().zip(last)) {
        *out = first & last;
    }
    for row in rows.start + 1..rows.end - 1 {
        out.iter_mut().zip(known!(from(row))).for_each(|(out, under)| *out &= under);
    }
}

/// The word of cells that begins `by` cells into a row of two.
#[inline(always)]
const fn shifted(low: Word, high: Word, by: u32) -> Word {
    low >> by | high << 1 << (Word::BITS - 1 - by)
}
