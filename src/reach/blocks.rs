//! The state of a flood: two bits a cell, in square blocks that are read when first touched.

use crate::bits::{WORD_BITS, Word};
use crate::grid::Window;
use crate::scratch::{self, Arena};
use crate::simd::HAS_VECTORS;
use crate::{Cell, Grid};
use core::mem::MaybeUninit;
use core::ops::Range;

/// A block is a word wide and as many rows high. Bands run across the grid, and strips down it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct BlockId {
    pub band: u32,
    pub strip: u32,
}

impl BlockId {
    pub const NONE: Self = Self { band: u32::MAX, strip: u32::MAX };

    #[inline]
    pub const fn of(cell: Cell) -> Self {
        Self { band: cell.row / Word::BITS, strip: cell.col / Word::BITS }
    }

    #[inline]
    pub const fn offset(self, bands: i32, strips: i32) -> Self {
        Self {
            band: self.band.wrapping_add_signed(bands),
            strip: self.strip.wrapping_add_signed(strips),
        }
    }

    #[inline]
    pub const fn cell(self, row: usize, col: usize) -> Cell {
        Cell::new(self.band * Word::BITS + row as u32, self.strip * Word::BITS + col as u32)
    }
}

/// What a block keeps beside its cells.
#[derive(Clone, Copy)]
pub(super) struct Record {
    /// The rows with reached cells whose steps are still to be taken. The block is in the queue
    /// exactly while there are any.
    pub seeded: Word,
    /// The cells whose steps out of the block have been taken.
    pub sent: Edges,
    pub next_in_queue: BlockId,
}

/// Cells along the edges of a block.
#[derive(Clone, Copy, Default)]
pub(super) struct Edges {
    /// The first and the last column, a bit for each row.
    pub sides: [Word; 2],
    /// The first and the last row.
    pub ends: [Word; 2],
}

pub(super) struct Block<'b> {
    pub open: &'b [Word],
    pub reached: &'b mut [Word],
    pub record: &'b mut Record,
}

/// The planes hold strip after strip, so a block is one slice of each.
pub(super) struct Blocks<'s> {
    rows: usize,
    bands: u32,
    strips: u32,
    /// A block's words and record are initialised exactly when its flag is set.
    loaded: &'s mut [bool],
    reached: &'s mut [MaybeUninit<Word>],
    open: &'s mut [MaybeUninit<Word>],
    records: &'s mut [MaybeUninit<Record>],
    /// A box round the loaded blocks, which spares a small flood a scan of a large grid.
    pub loaded_bands: Range<u32>,
    pub loaded_strips: Range<u32>,
}

impl<'s> Blocks<'s> {
    /// Those of a grid with no cells, which has no scratch.
    pub const NONE: &'static Blocks<'static> = &Blocks::none();

    const fn none() -> Self {
        Self {
            rows: 0,
            bands: 0,
            strips: 0,
            loaded: &mut [],
            reached: &mut [],
            open: &mut [],
            records: &mut [],
            loaded_bands: 0..0,
            loaded_strips: 0..0,
        }
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn new(grid: &Grid, arena: &mut Arena<'s>) -> Option<&'s mut Self> {
        let (bands, strips) = (grid.rows().div_ceil(Word::BITS), grid.cols().div_ceil(Word::BITS));
        let rows = grid.rows() as usize;
        let (words, blocks) = (rows * strips as usize, (bands * strips) as usize);
        let slot = arena.take_one().ok()?;
        let (reached, open) = arena.take(2 * words).ok()?.split_at_mut_checked(words)?;
        Some(slot.write(Self {
            rows,
            bands,
            strips,
            reached,
            open,
            records: arena.take(blocks).ok()?,
            loaded: arena.take_filled(blocks, false).ok()?,
            loaded_bands: bands..0,
            loaded_strips: strips..0,
        }))
    }

    /// How many blocks there are, and how many words.
    #[inline]
    pub fn len(&self) -> (usize, usize) {
        (self.loaded.len(), self.reached.len())
    }

    /// The block's place among the blocks and among the words, if it is in the grid.
    #[inline(always)]
    pub fn locate(&self, id: BlockId) -> Option<(usize, Range<usize>)> {
        if id.band >= self.bands || id.strip >= self.strips {
            return None;
        }
        let first_row = id.band as usize * WORD_BITS;
        let first = id.strip as usize * self.rows + first_row;
        let height = (self.rows - first_row).min(WORD_BITS);
        Some(((id.strip * self.bands + id.band) as usize, first..first + height))
    }

    /// Reads the block from `grid`, if it is inside and this is its first use.
    #[inline(always)]
    pub fn load(&mut self, grid: &Grid, id: BlockId) {
        // `read` checks for itself; this only spares the call.
        if !HAS_VECTORS || self.get(id).is_none() {
            self.read(grid, id);
        }
    }

    #[inline(never)]
    pub fn load_all(&mut self, grid: &Grid) {
        for band in 0..self.bands {
            for strip in 0..self.strips {
                self.load(grid, BlockId { band, strip });
            }
        }
    }

    /// The block, if it has been loaded.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn get(&mut self, id: BlockId) -> Option<Block<'_>> {
        let (index, words) = self.locate(id)?;
        if !*self.loaded.get(index)? {
            return None;
        }
        // SAFETY: `locate` gives places that exist, and the block is loaded.
        unsafe {
            Some(Block {
                reached: scratch::assume_init_mut(self.reached.get_unchecked_mut(words.clone())),
                open: scratch::assume_init(self.open.get_unchecked(words)),
                record: self.records.get_unchecked_mut(index).assume_init_mut(),
            })
        }
    }

    #[inline(never)]
    fn read(&mut self, grid: &Grid, id: BlockId) -> Option<()> {
        let (index, words) = self.locate(id)?;
        let loaded = self.loaded.get_mut(index).filter(|loaded| !**loaded)?;
        let include = |range: &Range<u32>, at: u32| range.start.min(at)..range.end.max(at + 1);
        self.loaded_bands = include(&self.loaded_bands, id.band);
        self.loaded_strips = include(&self.loaded_strips, id.strip);
        // No step leaves the grid, so its first and last rows count as sent from the start.
        let all_if = |is_border: bool| Word::from(is_border).wrapping_neg();
        let sent = Edges {
            sides: [0; 2],
            ends: [all_if(id.band == 0), all_if(id.band + 1 == self.bands)],
        };
        let record = Record { seeded: 0, sent, next_in_queue: BlockId::NONE };
        self.records.get_mut(index)?.write(record);
        scratch::fill(self.reached.get_mut(words.clone())?, 0);

        let (first_row, first_col) = (id.band as usize * WORD_BITS, id.strip as usize * WORD_BITS);
        let window = Window { first_row, first_col, rows: words.len(), cols: WORD_BITS };
        *loaded = !grid.read(window, self.open.get_mut(words)?).is_empty();
        Some(())
    }

    /// The block's reached cells, or no rows if it was never touched.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn reached(&self, id: BlockId) -> &[Word] {
        match self.locate(id) {
            // SAFETY: `locate` gives places that exist, and the block is loaded.
            Some((index, words)) if self.loaded.get(index) == Some(&true) => unsafe {
                scratch::assume_init(self.reached.get_unchecked(words))
            },
            _ => &[],
        }
    }

    #[cfg_attr(vectors, inline)]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn is_reached(&self, cell: Cell) -> bool {
        let word = self.reached(BlockId::of(cell)).get(cell.row as usize % WORD_BITS);
        word.is_some_and(|word| word >> (cell.col % Word::BITS) & 1 != 0)
    }
}
