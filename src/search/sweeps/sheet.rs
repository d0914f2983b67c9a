//! The planes of bits that sweeps work on, read from the terrain as far as they have come.

use crate::bits::Word;
use crate::grid::Terrain;
use crate::store::{Arena, Output, bytes_of};
use crate::{Cell, SMALL};
use core::ops::Range;

/// The planes of a row.
pub(super) const OPEN: usize = 0;
pub(super) const UNFOUND: usize = 1;
/// The cells of the latest level.
pub(super) const FRONT: usize = 2;
/// The cells that a question wants to visit. Without this plane it wants them all.
pub(super) const WANTED: usize = 3;

pub(super) type Row<const N: usize, const PLANES: usize> = [[Word; N]; PLANES];

/// The blocked rows before the terrain's, and after them.
pub(super) const BORDER: usize = 2;
/// The rows that are read beyond those that are needed.
const READ_AHEAD: usize = if SMALL { 4 } else { 8 };
/// The most rows that are read at once.
const BATCH: usize = 32;

pub(super) struct Sheet<'s, const N: usize, const PLANES: usize> {
    pub rows: &'s mut [Row<N, PLANES>],
    /// Those that have been read, or need not be. The others are all zeros so far.
    pub read: Range<usize>,
    /// It lies in the scratch, as firmware has no stack to spare.
    batch: &'s mut [Word; BATCH],
}

impl<'s, const N: usize, const PLANES: usize> Sheet<'s, N, PLANES> {
    /// What one with so many rows of a terrain takes.
    pub const fn bytes(rows: u32) -> u64 {
        bytes_of::<Word>(Self::words(rows) as u64)
    }

    #[inline(always)]
    const fn words(rows: u32) -> usize {
        BATCH + (rows as usize + 2 * BORDER) * PLANES * N
    }

    /// None if there is no room.
    #[inline(always)]
    pub fn new(terrain: &Terrain, arena: &mut Arena<'s>) -> Option<Self> {
        let (batch, words) =
            arena.take_zeros(Self::words(terrain.rows)).ok()?.split_first_chunk_mut()?;
        Some(Self { rows: words.as_chunks_mut().0.as_chunks_mut().0, read: 0..0, batch })
    }

    /// Gives some more rows of the terrain to read, until all of those `needed` have been.
    #[inline(always)]
    pub fn claim_unread(&mut self, needed: Range<usize>) -> Option<Range<u32>> {
        let (Range { start, end }, len) = (&mut self.read, self.rows.len());
        let first = needed.start.saturating_sub(READ_AHEAD);
        if *end == 0 {
            (*start, *end) = (first, first);
        }
        let rows = if needed.end > *end {
            core::mem::replace(end, len.min(needed.end + READ_AHEAD))..*end
        } else if needed.start < *start {
            first..core::mem::replace(start, first)
        } else {
            return None;
        };
        let in_terrain = |row: usize| row.min(len - BORDER).saturating_sub(BORDER) as u32;
        Some(in_terrain(rows.start)..in_terrain(rows.end))
    }

    /// Hands `write` each word of some `rows` of a terrain, with its row and its place in a line.
    #[inline(always)]
    pub fn read(
        &mut self,
        terrain: &Terrain,
        rows: Range<u32>,
        write: impl Fn(&mut Row<N, PLANES>, usize, Word),
    ) {
        let mut first = Cell::new(rows.start, 0);
        while first.row < rows.end {
            let batch = &mut self.batch[..BATCH.min((rows.end - first.row) as usize)];
            let open = terrain.read(first, Output::new(batch));
            let planes = known!(self.rows.get_mut(first.row as usize + BORDER..));
            for (planes, &mut word) in planes.iter_mut().zip(open) {
                write(planes, (first.col / Word::BITS) as usize % N, word);
            }
            first.col += Word::BITS;
            if N == 1 || first.col >= terrain.cols {
                first = Cell::new(first.row + BATCH as u32, 0);
            }
        }
    }
}

/// Leaves of some `rows`, which begin with the row `first`, those from the first to the last with a front.
#[inline(always)]
pub(super) fn trim<const N: usize, const PLANES: usize>(
    mut rows: &[Row<N, PLANES>],
    mut first: usize,
) -> (usize, &[Row<N, PLANES>]) {
    let is_idle = |row: &Row<N, PLANES>| row[FRONT].iter().fold(0, |any, word| any | word) == 0;
    while let [row, rest @ ..] = rows
        && is_idle(row)
    {
        (rows, first) = (rest, first + 1);
    }
    while let [rest @ .., row] = rows
        && is_idle(row)
    {
        rows = rest;
    }
    (first, rows)
}
