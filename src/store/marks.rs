//! Four bits for each cell of a grid, and for a border round it, read a chunk at a time.

use super::{Arena, Output, Table};
use crate::bits::{WORD_BITS, Word};
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::{Cell, Error, Moves, Walls};
use core::mem::MaybeUninit;

/// An open cell that no step has found. Being zero, it takes one instruction to test.
pub(super) const UNFOUND: u8 = 0;
/// A found cell that has no direction.
pub(super) const FOUND: u8 = 1;
/// A found cell's mark is this plus a [`Direction`].
pub(super) const DIRECTED: u8 = 2;
pub(super) const BLOCKED: u8 = 0xF;

/// A chunk is a word wide, and this many rows high.
const CHUNK_ROWS: u32 = 8;
/// The border between rows is a whole byte, so that each chunk begins on one.
const BORDER: usize = 2;

/// Where a cell is among the marks. The cells round it are at fixed offsets, in the grid or not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Place(pub(super) usize);

pub(crate) struct Marks<'s> {
    /// Two places a byte. Reading a chunk initialises its places, and the border that touches it.
    pub(super) bytes: &'s mut [MaybeUninit<u8>],
    /// What each place bars, initialised likewise. There are none if the grid has no walls.
    pub(super) walls: &'s mut [MaybeUninit<Walls>],
    chunks: Table<'s, ()>,
    pub(super) geometry: Geometry,
}

#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    pub(super) rows: u32,
    pub(super) cols: u32,
    /// The places from one row to the next. It is even.
    pub(super) pitch: usize,
    /// `place * reciprocal >> shift` is `place / pitch`, or this is 0. Small CPUs cannot divide.
    reciprocal: usize,
    shift: u32,
}

impl Geometry {
    pub(super) const fn pitch(cols: u32) -> usize {
        (cols as usize).next_multiple_of(2) + BORDER
    }

    pub(super) const fn places(rows: u32, cols: u32) -> u64 {
        (rows as u64 + 2) * Self::pitch(cols) as u64 + BORDER as u64
    }

    fn new(rows: u32, cols: u32, places: usize) -> Self {
        let (pitch, shift) = (Self::pitch(cols), (rows as usize + 3).leading_zeros());
        let is_exact = places.saturating_mul(pitch) >> shift == 0;
        let reciprocal =
            if is_exact { (1_usize << shift).checked_div(pitch).unwrap_or(0) + 1 } else { 0 };
        Self { rows, cols, pitch, reciprocal, shift }
    }

    #[inline(always)]
    pub(super) const fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    #[inline(always)]
    pub(super) const fn place_of(&self, cell: Cell) -> usize {
        (cell.row as usize + 1) * self.pitch + BORDER + cell.col as usize
    }

    #[inline(always)]
    pub fn cell_of(&self, Place(place): Place) -> Cell {
        let at = place - (self.pitch + BORDER);
        let row = match self.reciprocal {
            0 => known!(at.checked_div(self.pitch)),
            reciprocal => (at * reciprocal) >> self.shift,
        };
        Cell::new(row as u32, (at - row * self.pitch) as u32)
    }
}

impl<'s> Marks<'s> {
    /// The same in every build.
    pub(super) const fn bytes(rows: u32, cols: u32, has_walls: bool) -> u64 {
        let places = Geometry::places(rows, cols);
        let chunks = rows.div_ceil(CHUNK_ROWS) as u64 * cols.div_ceil(32) as u64;
        places / 2 + if has_walls { places } else { 0 } + Table::<()>::bytes(chunks)
    }

    pub(super) fn new(terrain: &Terrain, arena: &mut Arena<'s>) -> Result<Self, Error> {
        let (rows, cols) = (terrain.grid.rows(), terrain.grid.cols());
        let places = usize::try_from(Geometry::places(rows, cols)).map_err(|_| Error::TooLarge)?;
        let chunks = rows.div_ceil(CHUNK_ROWS) as usize * cols.div_ceil(Word::BITS) as usize;
        Ok(Self {
            bytes: arena.take(places / 2)?,
            walls: arena.take(if terrain.grid.has_walls() { places } else { 0 })?,
            chunks: Table::new(chunks, arena)?,
            geometry: Geometry::new(rows, cols, places),
        })
    }

    #[inline(always)]
    fn chunk_at(&self, band: u32, strip: u32) -> usize {
        band as usize * self.geometry.cols.div_ceil(Word::BITS) as usize + strip as usize
    }

    /// Reads the chunks that have any cell within `reach` of `cell`, which is in the grid.
    #[inline]
    pub(super) fn read_around(&mut self, terrain: &Terrain, moves: Moves, cell: Cell, reach: u32) {
        let span = |at: u32, len: u32, side: u32| {
            at.saturating_sub(reach) / side..at.saturating_add(reach).min(len - 1) / side + 1
        };
        for band in span(cell.row, self.geometry.rows, CHUNK_ROWS) {
            for strip in span(cell.col, self.geometry.cols, Word::BITS) {
                let chunk = self.chunk_at(band, strip);
                if !self.chunks.has(chunk) {
                    self.read_chunk(
                        terrain,
                        moves,
                        Cell::new(band * CHUNK_ROWS, strip * Word::BITS),
                    );
                    self.chunks.insert(chunk, ());
                }
            }
        }
    }

    #[inline(never)]
    fn read_chunk(&mut self, terrain: &Terrain, moves: Moves, first: Cell) {
        let Geometry { rows, cols, pitch, .. } = self.geometry;
        let mut open = [0; CHUNK_ROWS as usize];
        terrain.read(first, &mut open);
        let (height, width) =
            ((rows - first.row).min(CHUNK_ROWS), ((cols - first.col) as usize).min(WORD_BITS));
        let (top, len) = (self.geometry.place_of(first), width.next_multiple_of(2));

        let before = if first.col == 0 { BORDER } else { 0 };
        let after = if first.col + Word::BITS >= cols { BORDER } else { 0 };
        if first.row == 0 {
            self.block(top - pitch - before, before + len + after);
        }
        if first.row + height == rows {
            self.block(top + height as usize * pitch - before, before + len + after);
        }
        for (row, &open) in (0..height).zip(&open) {
            let at = top + row as usize * pitch;
            // SAFETY: these are places of one row of the grid, and of the border beside it.
            unsafe {
                write_marks(open, self.bytes.get_unchecked_mut(at / 2..(at + len) / 2));
                if before != 0 {
                    self.bytes.get_unchecked_mut(at / 2 - 1).write(BLOCKED * 0x11);
                }
                if after != 0 {
                    self.bytes.get_unchecked_mut((at + len) / 2).write(BLOCKED * 0x11);
                }
            }
            if let Some(walls) = self.walls.get_mut(at - before..at + len + after) {
                let (border, walls) = walls.split_at_mut(before.min(walls.len()));
                Output::uninit(border).fill(Walls::NONE);
                terrain.grid.read_walls(Cell::new(first.row + row, first.col), moves, walls);
            }
        }
    }

    /// Makes `len` places part of the border.
    fn block(&mut self, first: usize, len: usize) {
        // SAFETY: the border has these places.
        Output::uninit(unsafe { self.bytes.get_unchecked_mut(first / 2..(first + len) / 2) })
            .fill(BLOCKED * 0x11);
        if let Some(walls) = self.walls.get_mut(first..first + len) {
            Output::uninit(walls).fill(Walls::NONE);
        }
    }

    /// The mark of `cell`, if it has been read.
    #[inline]
    pub(super) fn get(&self, cell: Cell) -> Option<u8> {
        let is_read = self.geometry.contains(cell)
            && self.chunks.has(self.chunk_at(cell.row / CHUNK_ROWS, cell.col / Word::BITS));
        is_read.then(|| {
            let place = self.geometry.place_of(cell);
            // SAFETY: the cell's chunk has been read.
            unsafe { self.bytes.get_unchecked(place / 2).assume_init() >> (place % 2 * 4) & 0xF }
        })
    }

    /// Changes the mark of a cell that has been read.
    pub(super) fn set(&mut self, cell: Cell, mark: u8) {
        let (old, place) = (known!(self.get(cell)), self.geometry.place_of(cell));
        // SAFETY: `get` has just read this byte.
        unsafe {
            *self.bytes.get_unchecked_mut(place / 2).assume_init_mut() ^=
                (old ^ mark) << (place % 2 * 4)
        };
    }

    /// Whether a search has found `cell`.
    #[inline]
    pub fn is_found(&self, cell: Cell) -> bool {
        self.get(cell).is_some_and(|mark| mark != UNFOUND && mark != BLOCKED)
    }

    /// The direction that `cell` is marked with, if any.
    #[inline]
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        Some(self.get(cell)?.wrapping_sub(DIRECTED)).filter(|&way| way < 8).map(Direction)
    }

    /// Marks a found cell with a direction.
    pub fn set_direction(&mut self, cell: Cell, direction: Direction) {
        self.set(cell, DIRECTED + direction.index() as u8);
    }
}

/// Writes every one of `bytes`, with the marks of the first cells of a word.
#[inline(always)]
fn write_marks(mut open: Word, bytes: &mut [MaybeUninit<u8>]) {
    const OF_FOUR: [[u8; 2]; 16] = {
        let (mut table, mut cell) = ([[0; 2]; 16], 0);
        while cell < 64 {
            let is_open = (cell / 4) >> (cell % 4) & 1 != 0;
            table[cell / 4][cell % 4 / 2] |=
                (if is_open { UNFOUND } else { BLOCKED }) << (cell % 2 * 4);
            cell += 1;
        }
        table
    };
    let (pairs, odd) = bytes.as_chunks_mut::<2>();
    for pair in pairs {
        *pair = OF_FOUR[open as usize % 16].map(MaybeUninit::new);
        open >>= 4;
    }
    if let [byte] = odd {
        byte.write(OF_FOUR[open as usize % 16][0]);
    }
}
