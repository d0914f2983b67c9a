//! Planes of bits, in blocks that are a word wide and as many rows high.

use super::{Arena, Output, Table, bytes_of};
use crate::bits::{WORD_BITS, Word, groups};
use crate::cell::Delta;
use crate::{Cell, Error, Grid};
use core::mem::MaybeUninit;
use core::ops::Range;

/// Bands of blocks run across the grid, and strips down it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BlockId {
    pub band: u32,
    pub strip: u32,
}

impl BlockId {
    #[inline(always)]
    pub const fn of(cell: Cell) -> Self {
        Self { band: cell.row / Word::BITS, strip: cell.col / Word::BITS }
    }

    #[inline(always)]
    pub const fn offset(self, (bands, strips): Delta) -> Self {
        Self {
            band: self.band.wrapping_add_signed(bands),
            strip: self.strip.wrapping_add_signed(strips),
        }
    }

    #[inline(always)]
    pub const fn cell(self, row: usize, col: usize) -> Cell {
        Cell::new(self.band * Word::BITS + row as u32, self.strip * Word::BITS + col as u32)
    }
}

/// A [`Table`] of records, each with some planes of its block's rows. The last band takes only as
/// many rows as the grid has, so a small grid needs little scratch.
pub(crate) struct Blocks<'s, R> {
    /// A block's words are initialised if it has a record.
    records: Table<'s, R>,
    /// Strip after strip; in each, block after block; in each, plane after plane.
    words: &'s mut [MaybeUninit<Word>],
    rows: u32,
    bands: u32,
    strips: u32,
    planes: u32,
    /// A box round the loaded blocks, which spares a small flood a scan of a large grid.
    pub loaded_bands: Range<u32>,
    pub loaded_strips: Range<u32>,
}

impl<'s, R> Blocks<'s, R> {
    /// Those of a grid with no cells, which has no scratch.
    pub const fn empty() -> Self {
        Self {
            records: Table::empty(),
            words: &mut [],
            rows: 0,
            bands: 0,
            strips: 0,
            planes: 0,
            loaded_bands: 0..0,
            loaded_strips: 0..0,
        }
    }

    pub const fn count(rows: u32, cols: u32) -> u64 {
        groups(rows, Word::BITS) as u64 * groups(cols, Word::BITS) as u64
    }

    pub const fn bytes(rows: u32, cols: u32, planes: u32) -> u64 {
        let words = rows as u64 * groups(cols, Word::BITS) as u64 * planes as u64;
        bytes_of::<Word>(words) + Table::<R>::bytes(Self::count(rows, cols)) + bytes_of::<Self>(1)
    }

    #[inline(never)]
    pub fn new(grid: &Grid, planes: u32, arena: &mut Arena<'s>) -> Result<&'s mut Self, Error> {
        let (rows, strips) = (grid.rows(), groups(grid.cols(), Word::BITS));
        let bands = groups(rows, Word::BITS);
        let words = arena.take((rows * strips) as usize * planes as usize)?;
        let records = Table::new((bands * strips) as usize, arena)?;
        let (loaded_bands, loaded_strips) = (bands..0, strips..0);
        arena.keep(Self {
            records,
            words,
            rows,
            bands,
            strips,
            planes,
            loaded_bands,
            loaded_strips,
        })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// The index of the block's record, its first word and its height, if it is in the grid.
    #[inline(always)]
    fn locate(&self, id: BlockId) -> Option<(usize, usize, usize)> {
        (id.band < self.bands && id.strip < self.strips).then(|| {
            let first_row = id.band * Word::BITS;
            let first = (id.strip * self.rows + first_row) as usize * self.planes as usize;
            let height = ((self.rows - first_row) as usize).min(WORD_BITS);
            ((id.strip * self.bands + id.band) as usize, first, height)
        })
    }

    /// The block's place among all [`Self::len`] of them, if it is in the grid.
    #[inline(always)]
    pub fn index_of(&self, id: BlockId) -> Option<usize> {
        self.locate(id).map(|(index, ..)| index)
    }

    /// Whether the block is in the grid, and has no record yet.
    #[inline(always)]
    pub fn lacks(&self, id: BlockId) -> bool {
        self.index_of(id).is_some_and(|index| !self.records.has(index))
    }

    /// Gives a block that [lacks](Self::lacks) them its record and planes of zeros, and returns the first.
    #[inline(never)]
    pub fn insert(&mut self, id: BlockId) -> Option<&mut [Word]>
    where
        R: Default,
    {
        let (index, first, height) =
            self.locate(id).filter(|&(index, ..)| !self.records.has(index))?;
        let planes =
            Output::uninit(self.words.get_mut(first..first + height * self.planes as usize)?)
                .zeros();
        self.records.insert(index, R::default());
        let include = |range: &Range<u32>, at: u32| range.start.min(at)..range.end.max(at + 1);
        self.loaded_bands = include(&self.loaded_bands, id.band);
        self.loaded_strips = include(&self.loaded_strips, id.strip);
        planes.get_mut(..height)
    }

    /// A block's record, its first two planes, and the rest of them, if it has been inserted.
    #[inline(always)]
    pub fn get_mut(&mut self, id: BlockId) -> Option<(&mut R, [&mut [Word]; 3])> {
        let (index, first, height) = self.locate(id)?;
        let record = self.records.get_mut(index)?;
        // SAFETY: inserting the block found these words, and initialised them.
        let words = unsafe {
            self.words
                .get_unchecked_mut(first..first + height * self.planes as usize)
                .assume_init_mut()
        };
        let (one, rest) = words.split_at_mut_checked(height)?;
        let (other, rest) = rest.split_at_mut_checked(height)?;
        Some((record, [one, other, rest]))
    }

    /// One plane of a block, or no rows if it has not been inserted.
    #[inline(always)]
    pub fn plane(&self, id: BlockId, plane: u32) -> &[Word] {
        match self.locate(id) {
            Some((index, first, height)) if self.records.has(index) && plane < self.planes => {
                let first = first + plane as usize * height;
                // SAFETY: as for `get_mut`.
                unsafe { self.words.get_unchecked(first..first + height).assume_init_ref() }
            }
            _ => &[],
        }
    }

    /// Whether `cell` is set in a plane.
    #[inline]
    pub fn contains(&self, plane: u32, cell: Cell) -> bool {
        let word = self.plane(BlockId::of(cell), plane).get(cell.row as usize % WORD_BITS);
        word.is_some_and(|word| word >> (cell.col % Word::BITS) & 1 != 0)
    }
}
