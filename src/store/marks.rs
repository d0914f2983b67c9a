//! Four bits for each cell of a grid, and for a border round it, read a chunk at a time.

use super::{Arena, Output, Table};
use crate::bits::{WORD_BITS, Word, groups};
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::{Cell, Error, Walls};
use core::mem::MaybeUninit;

/// An open cell that no step has found. Being zero, it takes one instruction to test.
pub(super) const UNFOUND: u8 = 0;
/// A found cell that has no direction.
pub(super) const FOUND: u8 = 1;
/// A found cell's mark is this plus a [`Direction`].
pub(super) const DIRECTED: u8 = 2;
pub(super) const BLOCKED: u8 = 0xF;

/// A chunk is a word wide, and this many rows high.
const CHUNK_ROWS: u32 = Word::BITS / 4;
/// The border between rows is a whole byte, so that each chunk begins on one.
const BORDER: usize = 2;

/// Where a cell is among the marks. The cells round it are at fixed offsets, in the grid or not.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place(pub(super) usize);

impl Place {
    /// Its index among all [`Geometry::places`], which are in row-major order.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0
    }
}

pub(crate) struct Marks<'s> {
    /// Two places a byte. Reading a chunk initialises its places, and the border that touches it.
    pub(super) bytes: &'s mut [MaybeUninit<u8>],
    /// What each place bars, initialised likewise. There are none if the grid has no walls.
    pub(super) walls: &'s mut [MaybeUninit<Walls>],
    chunks: Table<'s, ()>,
    pub geometry: Geometry,
}

/// A box of chunks, by the cells that they have.
struct Chunks {
    next: Cell,
    first_col: u32,
    last: Cell,
}

#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    rows: u32,
    cols: u32,
    /// The places from one row to the next. It is even.
    pub(super) pitch: usize,
    /// `place * reciprocal >> SHIFT` is `place / pitch`, or this is 0. Small CPUs cannot divide.
    reciprocal: usize,
}

impl Geometry {
    const SHIFT: u32 = usize::BITS * 3 / 4 - 1;

    pub(super) const fn pitch(cols: u32) -> u32 {
        cols.next_multiple_of(2) + BORDER as u32
    }

    pub const fn places(rows: u32, cols: u32) -> u64 {
        2 * ((rows + 2) * (Self::pitch(cols) / 2) + 1) as u64
    }

    #[inline(always)]
    pub fn new(rows: u32, cols: u32) -> Self {
        let pitch = Self::pitch(cols) as usize;
        let reciprocal = known!((1_usize << Self::SHIFT).checked_div(pitch), else 0) + 1;
        // The product must not wrap, nor the rounding add up to a row.
        let is_exact = (rows as usize + 2) >> (usize::BITS - Self::SHIFT) == 0
            && (Self::places(rows, cols) as usize) < reciprocal;
        Self { rows, cols, pitch, reciprocal: if is_exact { reciprocal } else { 0 } }
    }

    #[inline(always)]
    pub const fn place_of(&self, cell: Cell) -> Place {
        Place((cell.row as usize + 1) * self.pitch + BORDER + cell.col as usize)
    }

    /// The first row is the border's.
    #[inline(always)]
    fn row_of(&self, Place(place): Place) -> usize {
        match self.reciprocal {
            0 => known!(place.checked_div(self.pitch)),
            reciprocal => (place * reciprocal) >> Self::SHIFT,
        }
    }

    #[inline(always)]
    pub fn cell_of(&self, place: Place) -> Cell {
        let row = self.row_of(place);
        Cell::new(row as u32 - 1, (place.0 - row * self.pitch - BORDER) as u32)
    }

    /// What gives the index of a place in an array whose rows are `stride` long.
    #[inline(always)]
    pub fn indexer(self, stride: usize) -> impl Fn(Place) -> usize {
        let (per_row, first) = (stride.wrapping_sub(self.pitch), stride + BORDER);
        move |place| {
            self.row_of(place).wrapping_mul(per_row).wrapping_add(place.0).wrapping_sub(first)
        }
    }
}

impl<'s> Marks<'s> {
    /// The same in every build.
    #[inline(always)]
    pub(super) const fn bytes(rows: u32, cols: u32, has_walls: bool) -> u64 {
        let (places, chunks) = (Geometry::places(rows, cols), groups(rows, 8) * groups(cols, 32));
        places / 2 + if has_walls { places } else { 0 } + Table::<()>::bytes(chunks as u64)
    }

    /// The arena must have [`Self::bytes`].
    #[inline(always)]
    pub(super) fn new(
        &Terrain { grid, rows, cols, .. }: &Terrain,
        arena: &mut Arena<'s>,
    ) -> Result<Self, Error> {
        let places = Geometry::places(rows, cols) as usize;
        Ok(Self {
            bytes: arena.take(places / 2)?,
            walls: arena.take(if grid.has_walls() { places } else { 0 })?,
            chunks: Table::new(
                (groups(rows, CHUNK_ROWS) * groups(cols, Word::BITS)) as usize,
                arena,
            )?,
            geometry: Geometry::new(rows, cols),
        })
    }

    #[inline(always)]
    fn chunk_at(&self, Cell { row, col }: Cell) -> usize {
        (row / CHUNK_ROWS * groups(self.geometry.cols, Word::BITS) + col / Word::BITS) as usize
    }

    /// Reads the chunks that have any cell within `reach` of this one.
    #[inline(always)]
    pub(super) fn read_round(&mut self, terrain: &Terrain, Cell { row, col }: Cell, reach: u32) {
        let first = |at: u32, side: u32| at.saturating_sub(reach) / side * side;
        let last = Cell::new(
            row.saturating_add(reach).min(self.geometry.rows - 1),
            col.saturating_add(reach).min(self.geometry.cols - 1),
        );
        let (next, first_col) =
            (Cell::new(first(row, CHUNK_ROWS), first(col, Word::BITS)), first(col, Word::BITS));
        let chunks = &mut Chunks { next, first_col, last };
        while let Some(first) = self.claim_unread(chunks) {
            self.read_chunk(terrain, first);
        }
    }

    /// The first cell of the next of some chunks that has not been read. It must then be, at once.
    #[inline(never)]
    fn claim_unread(&mut self, Chunks { next, first_col, last }: &mut Chunks) -> Option<Cell> {
        while next.row <= last.row && next.col <= last.col {
            let (first, chunk) = (*next, self.chunk_at(*next));
            next.col += Word::BITS;
            if next.col > last.col {
                *next = Cell::new(next.row + CHUNK_ROWS, *first_col);
            }
            if !self.chunks.has(chunk) {
                self.chunks.insert(chunk, ());
                return Some(first);
            }
        }
        None
    }

    #[inline(never)]
    fn read_chunk(&mut self, terrain: &Terrain, first: Cell) {
        let slots = &mut [MaybeUninit::uninit(); CHUNK_ROWS as usize];
        let slots = &mut slots[..(self.geometry.rows - first.row).min(CHUNK_ROWS) as usize];
        let open = terrain.read_with_targets(first, Output::uninit(slots));
        self.write_chunk(terrain, first, open);
    }

    /// The rows of a chunk with those of the border that touch it, counted from its first, and likewise
    /// its columns. Each has an even number of columns.
    #[inline(always)]
    fn with_border(&self, first: Cell, height: usize) -> [core::ops::Range<isize>; 2] {
        let Geometry { rows, cols, .. } = self.geometry;
        let span = |first: u32, len: usize, all: u32, border: isize| {
            let border_if = |is_so| if is_so { border } else { 0 };
            -border_if(first == 0)..len as isize + border_if(first + len as u32 >= all)
        };
        let width = ((cols - first.col) as usize).next_multiple_of(2).min(WORD_BITS);
        [span(first.row, height, rows, 1), span(first.col, width, cols, BORDER as isize)]
    }

    /// Writes its marks, and what it bars if there are walls.
    #[inline(never)]
    fn write_chunk(&mut self, terrain: &Terrain, first: Cell, open: &[Word]) {
        let ([rows, cols], pitch) =
            (self.with_border(first, open.len()), self.geometry.pitch as isize);
        let Place(top) = self.geometry.place_of(first);
        for row in rows {
            let place = top.wrapping_add_signed(row * pitch);
            // SAFETY: these are places of one row, in the grid or in its border.
            unsafe {
                let bytes = self.bytes.as_mut_ptr().add(place / 2);
                (*bytes.offset(cols.start / 2)).write(BLOCKED * 0x11);
                let bytes = core::slice::from_raw_parts_mut(bytes, cols.end as usize / 2);
                write_marks(open.get(row as usize).copied().unwrap_or(0), bytes);
            }
            if !self.walls.is_empty() {
                // SAFETY: likewise.
                let walls = unsafe {
                    let walls = self.walls.as_mut_ptr().add(place);
                    (*walls.offset(cols.start / 2)).write(Walls::NONE);
                    core::slice::from_raw_parts_mut(walls, cols.end as usize)
                };
                read_walls(terrain, first.offset((row as i32, 0)), walls);
            }
        }
    }

    /// The byte that has the mark of `cell`, and how far up it that is, if the cell has been read.
    #[inline]
    fn locate(&self, cell: Cell) -> Option<(usize, u32)> {
        let is_read = cell.row < self.geometry.rows
            && cell.col < self.geometry.cols
            && self.chunks.has(self.chunk_at(cell));
        is_read
            .then(|| self.geometry.place_of(cell).0)
            .map(|place| (place / 2, place as u32 % 2 * 4))
    }

    /// The mark of `cell`, which is blocked until it has been read.
    #[inline]
    pub(super) fn get(&self, cell: Cell) -> u8 {
        // SAFETY: the cell's chunk has been read.
        self.locate(cell).map_or(
            BLOCKED,
            |(at, shift)| unsafe { self.bytes.get_unchecked(at).assume_init() } >> shift & 0xF,
        )
    }

    /// Finds a cell of the terrain, unless it has been found, or is blocked and the moves do not open it.
    #[inline(always)]
    pub(super) fn start_at(&mut self, terrain: &Terrain, cell: Cell) -> bool {
        known!((cell.row < self.geometry.rows && cell.col < self.geometry.cols).then_some(()));
        self.read_round(terrain, cell, 0);
        let Place(place) = self.geometry.place_of(cell);
        // SAFETY: the cell's chunk has just been read.
        let (byte, shift) =
            (unsafe { self.bytes.get_unchecked_mut(place / 2).assume_init_mut() }, place % 2 * 4);
        let old = *byte >> shift & 0xF;
        let is_start = old == UNFOUND || terrain.moves.opens_ends() && old == BLOCKED;
        is_start.then(|| *byte ^= (old ^ FOUND) << shift).is_some()
    }

    /// The direction that `cell` is marked with, if any.
    #[inline]
    pub fn direction(&self, cell: Cell) -> Option<Direction> {
        Some(self.get(cell).wrapping_sub(DIRECTED)).filter(|&way| way < 8).map(Direction)
    }

    /// Marks a found cell that has no direction with one.
    pub fn set_direction(&mut self, cell: Cell, direction: Direction) {
        debug_assert_eq!(self.get(cell), FOUND);
        let (at, shift) = known!(self.locate(cell));
        // SAFETY: the cell's chunk has been read.
        let byte = unsafe { self.bytes.get_unchecked_mut(at).assume_init_mut() };
        *byte += (DIRECTED - FOUND + direction.index() as u8) << shift;
    }
}

/// Writes every one of `bytes`, with the marks of the cells of a word. Any more are blocked.
#[inline(always)]
fn write_marks(mut open: Word, bytes: &mut [MaybeUninit<u8>]) {
    const fn of_two(open: usize) -> MaybeUninit<u8> {
        MaybeUninit::new([BLOCKED * 0x11, BLOCKED << 4, BLOCKED, UNFOUND][open % 4])
    }
    const OF_FOUR: [[MaybeUninit<u8>; 2]; 16] = {
        let (mut table, mut open) = ([[of_two(0); 2]; 16], 0);
        while open < 16 {
            (table[open], open) = ([of_two(open), of_two(open / 4)], open + 1);
        }
        table
    };
    let (pairs, odd) = bytes.as_chunks_mut::<2>();
    for pair in pairs {
        *pair = OF_FOUR[open as usize % 16];
        open >>= 4;
    }
    if let [byte] = odd {
        *byte = OF_FOUR[open as usize % 16][0];
    }
}

#[inline(never)]
fn read_walls(terrain: &Terrain, first: Cell, walls: &mut [MaybeUninit<Walls>]) {
    terrain.grid.read_walls(first.plus(terrain.origin), terrain.moves, walls);
}
