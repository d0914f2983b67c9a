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
const BLOCK_HEIGHT: u32 = if HAS_VECTORS { 4 } else { 2 };
const BLOCK_WIDTH: u32 = WORD_BYTES as u32;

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

#[derive(Default)]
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
}

/// A tile whose neighbours are all loaded.
pub(super) struct Neighbourhood<'n, 's> {
    tiles: &'n mut Tiles<'s>,
    at: Cell,
    index: usize,
}

impl<'s> Tiles<'s> {
    #[inline]
    pub fn new(grid: &Grid, with_trails: bool, arena: &mut Arena<'s>) -> Result<Self, Error> {
        let (height, width) = (grid.rows().div_ceil(8), grid.cols().div_ceil(8));
        let (count, blocks_across) = ((height * width) as usize, width.div_ceil(BLOCK_WIDTH));
        let tiles = arena.take(count + 1)?;
        let trails = arena.take(if with_trails { count + 1 } else { 0 })?;
        tiles.last_mut().map(|outside| outside.write(Tile::default()));
        trails.last_mut().map(|outside| outside.write(Trail::default()));
        let statuses = arena.take(count)?;
        let loaded =
            arena.take_filled((height.div_ceil(BLOCK_HEIGHT) * blocks_across) as usize, false)?;
        Ok(Self { height, width, blocks_across, loaded, tiles, statuses, trails })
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

    /// The tile `at`, read from `grid` if need be. None if it is outside the grid.
    #[inline]
    pub fn load(&mut self, grid: &Grid, at: Cell) -> Option<&mut Tile> {
        let flag = self.flag(at)?;
        if !*self.loaded.get(flag)? {
            self.read_block(grid, at)?;
            *self.loaded.get_mut(flag)? = true;
        }
        let index = self.index_of(at);
        // SAFETY: the tile's block is loaded.
        Some(unsafe { self.tiles.get_mut(index)?.assume_init_mut() })
    }

    #[inline(never)]
    fn read_block(&mut self, grid: &Grid, within: Cell) -> Option<()> {
        let first = Cell::new(
            within.row - within.row % BLOCK_HEIGHT,
            within.col - within.col % BLOCK_WIDTH,
        );
        let rows = (grid.rows() - first.row * 8).min(BLOCK_HEIGHT * 8) as usize;
        let window = Window {
            first_row: first.row as usize * 8,
            first_col: first.col as usize * 8,
            rows,
            cols: WORD_BYTES * 8,
        };
        let mut bands = [[0; 8]; BLOCK_HEIGHT as usize];
        // SAFETY: reading the grid writes only initialised words.
        grid.read(window, unsafe { crate::scratch::as_output(bands.as_flattened_mut()) });

        let across = (self.width - first.col).min(BLOCK_WIDTH) as usize;
        for (band, row) in bands.iter().zip(first.row..self.height) {
            let index = self.index_of(Cell::new(row, first.col));
            let span = index..index + across;
            for (tile, waiting) in
                self.tiles.get_mut(span.clone())?.iter_mut().zip(cut_into_tiles(band))
            {
                tile.write(Tile { reached: 0, waiting });
            }
            self.statuses.get_mut(span.clone())?.fill(MaybeUninit::new(Status::Bare));
            if let Some(trails) = self.trails.get_mut(span) {
                trails.fill(MaybeUninit::new(Trail::default()));
            }
        }
        Some(())
    }

    /// # Safety
    /// The tile `at` must be in the grid, and loaded.
    #[inline(always)]
    pub unsafe fn around(&mut self, grid: &Grid, at: Cell) -> Neighbourhood<'_, 's> {
        let mut around = Neighbourhood { index: self.index_of(at), at, tiles: self };
        if *around.status() == Status::Bare {
            around.tiles.load_around(grid, at);
            *around.status() = Status::Surrounded;
        }
        around
    }

    /// Blocks are at least two tiles each way, so the four corners touch all that matter.
    #[inline(never)]
    fn load_around(&mut self, grid: &Grid, at: Cell) {
        for row in [at.row.saturating_sub(1), (at.row + 1).min(self.height - 1)] {
            for col in [at.col.saturating_sub(1), (at.col + 1).min(self.width - 1)] {
                self.load(grid, Cell::new(row, col));
            }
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

    #[inline(always)]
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

/// The bytes of eight rows, regrouped by column.
#[inline(always)]
fn cut_into_tiles(rows: &[Word; 8]) -> [u64; WORD_BYTES] {
    let mut tiles = [[0; 8]; WORD_BYTES];
    for (row, word) in rows.iter().enumerate() {
        for (tile, byte) in tiles.iter_mut().zip(word.to_le_bytes()) {
            tile[row] = byte;
        }
    }
    tiles.map(u64::from_le_bytes)
}
