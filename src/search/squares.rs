//! The state of a search by detours: squares, read from the grid a few at a time when first entered.

use crate::bits::{WORD_BITS, Word};
use crate::grid::Window;
use crate::scratch::{self, Arena};
use crate::simd::{HAS_VECTORS, dispatch_words};
use crate::{Cell, Error, Grid};
use core::mem::MaybeUninit;

pub(super) const SIDE: u32 = 16;
/// How many squares of a row are read at once.
const GROUP: u32 = Word::BITS / SIDE;

/// A bit for each cell of a square, row by row.
pub(super) type Rows = [u16; SIDE as usize];

/// Each pair is indexed by the parity of a level.
#[derive(Clone, Copy)]
#[cfg_attr(vectors, repr(align(32)))]
#[cfg_attr(not(vectors), repr(align(4)))]
pub(super) struct Record {
    /// The open cells, less those settled in a level of this parity. Unfound cells are in both.
    pub unsettled: [Rows; 2],
    /// The cells that a step enters in this level. The square is listed exactly while there are any.
    pub entered: [Rows; 2],
}

impl Record {
    /// The cells of a row that were settled in a level of this parity.
    #[inline(always)]
    pub const fn settled(&self, row: u32, parity: usize) -> u16 {
        let row = (row % SIDE) as usize;
        self.unsettled[1 - parity % 2][row] & !self.unsettled[parity % 2][row]
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub const fn is_settled(&self, cell: Cell, parity: usize) -> bool {
        self.settled(cell.row, parity) >> (cell.col % SIDE) & 1 != 0
    }
}

#[inline(always)]
pub(super) const fn square_of(cell: Cell) -> Cell {
    Cell::new(cell.row / SIDE, cell.col / SIDE)
}

pub(super) struct Squares<'s> {
    height: u32,
    width: u32,
    groups_across: u32,
    /// A record is initialised if its group's flag is set.
    loaded: &'s mut [bool],
    records: &'s mut [MaybeUninit<Record>],
    /// The rows of the group that is being read.
    words: [Word; SIDE as usize],
}

impl<'s> Squares<'s> {
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn new(grid: &Grid, arena: &mut Arena<'s>) -> Result<&'s mut Self, Error> {
        let slot = arena.take_one()?;
        let (height, width) = (grid.rows().div_ceil(SIDE), grid.cols().div_ceil(SIDE));
        let groups_across = width.div_ceil(GROUP);
        let records = arena.take((height * width) as usize)?;
        let loaded = arena.take_filled((height * groups_across) as usize, false)?;
        Ok(slot.write(Self {
            height,
            width,
            groups_across,
            loaded,
            records,
            words: [0; SIDE as usize],
        }))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// The index of the square's record and of its flag, if it is in the grid.
    #[inline(always)]
    fn locate(&self, Cell { row, col }: Cell) -> Option<(usize, usize)> {
        if row >= self.height || col >= self.width {
            return None;
        }
        Some(((row * self.width + col) as usize, (row * self.groups_across + col / GROUP) as usize))
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn loaded_index(&self, at: Cell) -> Option<usize> {
        let (index, flag) = self.locate(at)?;
        // SAFETY: `locate` gives a flag that exists.
        unsafe { self.loaded.get_unchecked(flag) }.then_some(index)
    }

    #[inline(always)]
    pub fn get(&self, at: Cell) -> Option<&Record> {
        // SAFETY: the record exists and is loaded.
        self.loaded_index(at)
            .map(|index| unsafe { self.records.get_unchecked(index).assume_init_ref() })
    }

    #[inline(always)]
    pub fn get_mut(&mut self, at: Cell) -> Option<&mut Record> {
        // SAFETY: the record exists and is loaded.
        self.loaded_index(at)
            .map(|index| unsafe { self.records.get_unchecked_mut(index).assume_init_mut() })
    }

    /// # Safety
    /// The square `at` must be in the grid, and loaded.
    #[inline(always)]
    pub unsafe fn get_loaded(&mut self, at: Cell) -> &mut Record {
        let index = at.row as usize * self.width as usize + at.col as usize;
        // SAFETY: the caller promises that the record exists and is loaded.
        unsafe { self.records.get_unchecked_mut(index).assume_init_mut() }
    }

    /// The square `at`, read from `grid` if need be. None if it is outside the grid.
    #[inline(always)]
    pub fn load(&mut self, grid: &Grid, at: Cell) -> Option<&mut Record> {
        self.locate(at)?;
        if self.loaded_index(at).is_none() {
            self.read_group(grid, at)?;
        }
        // SAFETY: the square is in the grid, and loaded.
        Some(unsafe { self.get_loaded(at) })
    }

    #[inline(never)]
    fn read_group(&mut self, grid: &Grid, within: Cell) -> Option<()> {
        let first = Cell::new(within.row, within.col - within.col % GROUP);
        let rows = (grid.rows() - first.row * SIDE).min(SIDE) as usize;
        let window = Window {
            first_row: (first.row * SIDE) as usize,
            first_col: (first.col * SIDE) as usize,
            rows,
            cols: WORD_BITS,
        };
        self.words.fill(0);
        // SAFETY: reading the grid writes only initialised words.
        grid.read(window, unsafe { scratch::as_output(&mut self.words) });
        dispatch_words!(_S => self.write_group(first))
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn write_group(&mut self, first: Cell) -> Option<()> {
        let (index, flag) = self.locate(first)?;
        for square in 0..GROUP.min(self.width - first.col) {
            let cut = |open: &mut Rows| {
                for (open, word) in open.iter_mut().zip(&self.words) {
                    *open = (word >> (square * SIDE)) as u16;
                }
            };
            let record = self.records.get_mut(index + square as usize)?;
            if HAS_VECTORS {
                let mut open = [0; 16];
                cut(&mut open);
                record.write(Record { unsettled: [open; 2], entered: [[0; 16]; 2] });
            } else {
                // In place, since a record would take a quarter of firmware's stack.
                let record =
                    record.write(Record { unsettled: [[0; 16]; 2], entered: [[0; 16]; 2] });
                record.unsettled.iter_mut().for_each(cut);
            }
        }
        *self.loaded.get_mut(flag)? = true;
        Some(())
    }
}
