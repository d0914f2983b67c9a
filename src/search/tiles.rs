//! The state of a search: tiles, read from the grid a block at a time as the search nears them.

use super::tile::{Tile, bit_of};
use crate::bits::{WORD_BYTES, Word};
use crate::grid::Window;
use crate::moves::Direction;
use crate::scratch::Arena;
use crate::simd::HAS_VECTORS;
use crate::{Cell, Error, Grid};
use core::mem::MaybeUninit;

/// A block is a word wide, and this many tiles high.
const BLOCK_HEIGHT: u32 = if HAS_VECTORS { 4 } else { 16 / BLOCK_WIDTH };
const BLOCK_WIDTH: u32 = WORD_BYTES as u32;

/// The rows of a row of a block's tiles.
type Band = [Word; 8];
/// Small firmware reads a block into its scratch; the size formula has no room for 64-bit bands.
const READS_ON_STACK: bool = HAS_VECTORS || usize::BITS == 64;
const BANDS_IN_SCRATCH: usize = if READS_ON_STACK { 0 } else { BLOCK_HEIGHT as usize };

/// For each cell, the three bits of the [`Direction`] that entered it.
pub(super) type Trail = [u64; 3];

#[derive(Clone, Copy, PartialEq)]
#[repr(u8)]
pub(super) enum Status {
    /// Some of the eight tiles around it may not be loaded.
    Bare,
    Surrounded,
    /// Surrounded, and listed as having settled cells in the current level.
    Listed,
}

pub(super) struct Tiles<'s> {
    height: u32,
    width: u32,
    blocks_across: u32,
    /// A tile's entries below are initialised if its block's flag is set.
    loaded: &'s mut [bool],
    /// One more than the grid has. The last is blocked, and stands for all outside the grid.
    tiles: &'s mut [MaybeUninit<Tile>],
    statuses: &'s mut [MaybeUninit<Status>],
    /// As many as `tiles`, or none.
    trails: &'s mut [MaybeUninit<Trail>],
    bands: &'s mut [Band],
}

/// A tile whose neighbours are all loaded.
pub(super) struct Neighbourhood<'n, 's> {
    tiles: &'n mut Tiles<'s>,
    at: Cell,
    index: usize,
}

impl<'s> Tiles<'s> {
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn new(
        grid: &Grid,
        with_trails: bool,
        arena: &mut Arena<'s>,
    ) -> Result<&'s mut Self, Error> {
        let slot = arena.take_one()?;
        let (height, width) = (grid.rows().div_ceil(8), grid.cols().div_ceil(8));
        let (count, blocks_across) = ((height * width) as usize, width.div_ceil(BLOCK_WIDTH));
        let tiles = arena.take(count + 1)?;
        let trails = arena.take(if with_trails { count + 1 } else { 0 })?;
        tiles.last_mut().map(|outside| outside.write(Tile::default()));
        trails.last_mut().map(|outside| outside.write(Trail::default()));
        let bands = arena.take_filled(BANDS_IN_SCRATCH, [0; 8])?;
        let statuses = arena.take(count)?;
        let loaded =
            arena.take_filled((height.div_ceil(BLOCK_HEIGHT) * blocks_across) as usize, false)?;
        Ok(slot.write(Self {
            height,
            width,
            blocks_across,
            loaded,
            tiles,
            statuses,
            trails,
            bands,
        }))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.statuses.len()
    }

    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    #[inline(always)]
    fn index_of(&self, at: Cell) -> usize {
        at.row as usize * self.width as usize + at.col as usize
    }

    /// The flag of the tile's block, if the tile is in the grid.
    #[inline(always)]
    fn flag(&self, at: Cell) -> Option<usize> {
        (at.row < self.height && at.col < self.width)
            .then(|| (at.row / BLOCK_HEIGHT * self.blocks_across + at.col / BLOCK_WIDTH) as usize)
    }

    /// The tile `at`, if it is loaded.
    #[inline]
    pub fn get(&mut self, at: Cell) -> Option<&mut Tile> {
        let index = self.loaded.get(self.flag(at)?)?.then(|| self.index_of(at))?;
        // SAFETY: the tile's block is loaded.
        Some(unsafe { self.tiles.get_mut(index)?.assume_init_mut() })
    }

    /// Reads the block with the tile `at`, unless that has been done.
    #[inline(always)]
    fn load(&mut self, grid: &Grid, at: Cell) -> Option<()> {
        if let Some(first) = self.unloaded_block(at) {
            let window = Window {
                first_row: first.row as usize * 8,
                first_col: first.col as usize * 8,
                rows: (grid.rows() - first.row * 8).min(BLOCK_HEIGHT * 8) as usize,
                cols: WORD_BYTES * 8,
            };
            let mut on_stack = [[0; 8]; BLOCK_HEIGHT as usize - BANDS_IN_SCRATCH];
            let words = if READS_ON_STACK { &mut on_stack[..] } else { &mut *self.bands }
                .as_flattened_mut();
            words.fill(0);
            // SAFETY: reading the grid writes only initialised words.
            grid.read(window, unsafe { crate::scratch::as_output(words) });
            self.write_block(first, &on_stack)?;
        }
        Some(())
    }

    /// The first tile of the block with the tile `at`, if that block is still to be read.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn unloaded_block(&self, at: Cell) -> Option<Cell> {
        let first = Cell::new(at.row - at.row % BLOCK_HEIGHT, at.col - at.col % BLOCK_WIDTH);
        (!*self.loaded.get(self.flag(at)?)?).then_some(first)
    }

    #[inline(never)]
    fn write_block(&mut self, first: Cell, on_stack: &[Band]) -> Option<()> {
        let across = (self.width - first.col).min(BLOCK_WIDTH) as usize;
        let bands = if READS_ON_STACK { on_stack } else { &*self.bands };
        for (band, row) in bands.iter().zip(first.row..self.height) {
            let index = self.index_of(Cell::new(row, first.col));
            let span = index..index + across;
            write_tiles(band, self.tiles.get_mut(span.clone())?);
            self.statuses.get_mut(span.clone())?.fill(MaybeUninit::new(Status::Bare));
            if let Some(trails) = self.trails.get_mut(span) {
                trails.fill(MaybeUninit::new(Trail::default()));
            }
        }
        *self.loaded.get_mut(self.flag(first)?)? = true;
        Some(())
    }

    /// # Safety
    /// The tile `at` must be in the grid and loaded. So must those round it, before the result is
    /// asked for any of them.
    #[inline(always)]
    pub unsafe fn around(&mut self, at: Cell) -> Neighbourhood<'_, 's> {
        Neighbourhood { index: self.index_of(at), at, tiles: self }
    }

    /// Blocks are at least two tiles each way, so the four corners touch all that matter.
    #[inline(never)]
    pub fn load_around(&mut self, grid: &Grid, at: Cell) {
        let beside = |line: u32, len: u32, is_after: bool| {
            if is_after { (line + 1).min(len - 1) } else { line.saturating_sub(1) }
        };
        for corner in 0..4 {
            let (row, col) = (
                beside(at.row, self.height, corner >= 2),
                beside(at.col, self.width, corner % 2 == 1),
            );
            self.load(grid, Cell::new(row, col));
        }
    }

    /// The index of the tile with `cell`, if that is loaded.
    #[inline(always)]
    fn loaded_index(&self, cell: Cell) -> Option<usize> {
        let at = Cell::new(cell.row / 8, cell.col / 8);
        self.loaded.get(self.flag(at)?)?.then(|| self.index_of(at))
    }

    /// The direction that is recorded for `cell`.
    #[inline(always)]
    pub fn direction(&self, cell: Cell) -> Direction {
        let trail = self.loaded_index(cell).and_then(|index| self.trails.get(index));
        // SAFETY: the tile is loaded.
        let [low, middle, high] = trail.map_or([0; 3], |trail| unsafe { trail.assume_init() });
        let bit = |plane: u64| (plane >> bit_of(cell)) as u8 & 1;
        Direction(bit(low) | bit(middle) << 1 | bit(high) << 2)
    }

    /// Records another direction for `cell`.
    #[inline]
    pub fn set_direction(&mut self, cell: Cell, direction: Direction) -> Option<()> {
        let trail = self.trails.get_mut(self.loaded_index(cell)?)?;
        // SAFETY: the tile is loaded.
        for (bit, plane) in unsafe { trail.assume_init_mut() }.iter_mut().enumerate() {
            *plane =
                *plane & !(1 << bit_of(cell)) | u64::from(direction.0 >> bit & 1) << bit_of(cell);
        }
        Some(())
    }
}

impl Neighbourhood<'_, '_> {
    #[inline(always)]
    pub fn status(&mut self) -> &mut Status {
        // SAFETY: the middle tile is in the grid, and loaded.
        unsafe { self.tiles.statuses.get_unchecked_mut(self.index).assume_init_mut() }
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn index_across(&self, (rows, cols): (i32, i32)) -> usize {
        let (width, outside) = (self.tiles.width, self.tiles.len());
        let index = self.index.wrapping_add_signed(rows as isize * width as isize + cols as isize);
        let index = if rows == 0 { index } else { index.min(outside) };
        core::hint::select_unpredictable(
            cols == 0 || self.at.col.wrapping_add_signed(cols) < width,
            index,
            outside,
        )
    }

    /// The tile that lies `across` from the middle one, by at most one each way.
    #[inline(always)]
    pub fn tile(&mut self, across: (i32, i32)) -> &mut Tile {
        let index = self.index_across(across);
        // SAFETY: this is a neighbour, and so loaded, or else the tile that stands for outside.
        unsafe { self.tiles.tiles.get_unchecked_mut(index).assume_init_mut() }
    }

    /// As [`Self::tile`], if the search keeps trails.
    #[inline(always)]
    pub fn trail(&mut self, across: (i32, i32)) -> Option<&mut Trail> {
        let index = self.index_across(across);
        // SAFETY: as for `tile`.
        Some(unsafe { self.tiles.trails.get_mut(index)?.assume_init_mut() })
    }
}

/// Regroups the bytes of eight rows by column.
#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
fn write_tiles(rows: &Band, tiles: &mut [MaybeUninit<Tile>]) {
    if HAS_VECTORS {
        let mut columns = [[0; 8]; WORD_BYTES];
        for (row, word) in rows.iter().enumerate() {
            for (column, byte) in columns.iter_mut().zip(word.to_le_bytes()) {
                column[row] = byte;
            }
        }
        for (tile, column) in tiles.iter_mut().zip(columns) {
            tile.write(Tile { reached: 0, waiting: u64::from_le_bytes(column) });
        }
    } else {
        for (tile, col) in tiles.iter_mut().zip(0..WORD_BYTES) {
            let waiting =
                rows.iter().rfold(0, |tile, row| tile << 8 | u64::from((row >> (8 * col)) as u8));
            tile.write(Tile { reached: 0, waiting });
        }
    }
}
