//! The state of a search by detours: squares, read from the grid a few at a time when first entered.

use crate::bits::{WORD_BITS, Word};
use crate::grid::Window;
use crate::moves::Direction;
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

    /// The same of a column, with a bit for each row.
    #[inline(always)]
    pub fn settled_in_column(&self, col: u32, parity: usize) -> u16 {
        // SAFETY: both are any 32 bytes. On targets with vectors the lowest comes first.
        let fours = |parity: usize| unsafe {
            core::mem::transmute::<Rows, [u64; 4]>(self.unsettled[parity % 2])
        };
        let mut spread = 0;
        for (four, (other, own)) in fours(parity ^ 1).into_iter().zip(fours(parity)).enumerate() {
            spread |= ((other & !own) >> (col % SIDE) & 0x0001_0001_0001_0001) << (4 * four);
        }
        // The product gathers the rows in order at the top.
        (spread.wrapping_mul(1 << 48 | 1 << 33 | 1 << 18 | 1 << 3) >> 48) as u16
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

/// Where a square lies. Worked out once, this spares each of its turns the arithmetic.
#[derive(Clone, Copy)]
struct Site {
    padded_index: u32,
    /// A bit for each [`Direction`] in which the grid has another square.
    neighbours: u8,
    /// A bit for each in which the goal's square lies further on.
    toward_goal: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// In row-major order.
    pub index: u32,
    /// The same, were each row of squares padded to whole groups.
    padded_index: u32,
}

pub(super) struct Squares<'s> {
    height: u32,
    width: u32,
    padded_width: u32,
    goal: Cell,
    /// A square's record and site are initialised if its group's flag is set.
    loaded: &'s mut [bool],
    records: &'s mut [MaybeUninit<Record>],
    sites: &'s mut [MaybeUninit<Site>],
    /// The rows of the group that is being read.
    words: [Word; SIDE as usize],
}

impl<'s> Squares<'s> {
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn new(grid: &Grid, goal: Cell, arena: &mut Arena<'s>) -> Result<&'s mut Self, Error> {
        let slot = arena.take_one()?;
        let (height, width) = (grid.rows().div_ceil(SIDE), grid.cols().div_ceil(SIDE));
        let padded_width = width.next_multiple_of(GROUP);
        let records = arena.take((height * width) as usize)?;
        Ok(slot.write(Self {
            height,
            width,
            padded_width,
            goal: square_of(goal),
            sites: arena.take(records.len())?,
            records,
            loaded: arena.take_filled((height * padded_width / GROUP) as usize, false)?,
            words: [0; SIDE as usize],
        }))
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    fn index_of(&self, at: Cell) -> u32 {
        at.row * self.width + at.col
    }

    /// The square `at`, if it is in the grid and loaded.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn get(&self, at: Cell) -> Option<&Record> {
        // SAFETY: a square of the grid has a flag and a record, which is initialised once loaded.
        unsafe {
            (at.row < self.height
                && at.col < self.width
                && *self
                    .loaded
                    .get_unchecked(((at.row * self.padded_width + at.col) / GROUP) as usize))
            .then(|| self.records.get_unchecked(self.index_of(at) as usize).assume_init_ref())
        }
    }

    /// A square, with a bit for each [`Direction`] in which the goal's lies further on.
    ///
    /// # Safety
    /// It must be in the grid, and loaded.
    #[inline(always)]
    pub unsafe fn get_loaded(&mut self, index: u32) -> (&mut Record, u8) {
        // SAFETY: the caller promises that both exist and are initialised.
        unsafe {
            let site = self.sites.get_unchecked(index as usize).assume_init();
            (self.records.get_unchecked_mut(index as usize).assume_init_mut(), site.toward_goal)
        }
    }

    /// Where the square `at` is, which must be in the grid.
    #[inline(always)]
    pub fn place_of(&self, at: Cell) -> Place {
        Place { index: self.index_of(at), padded_index: at.row * self.padded_width + at.col }
    }

    /// Where the next square in `direction` is, if the grid has one.
    ///
    /// # Safety
    /// The square `index` must be in the grid, and loaded.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub unsafe fn next_to(&self, index: u32, direction: Direction) -> Option<Place> {
        // SAFETY: the caller promises that it exists and is initialised.
        let site = unsafe { self.sites.get_unchecked(index as usize).assume_init_ref() };
        let (rows, cols) = direction.delta();
        let step = |index: u32, width: u32| index.wrapping_add_signed(rows * width as i32 + cols);
        (site.neighbours >> direction.0 & 1 != 0).then(|| Place {
            index: step(index, self.width),
            padded_index: step(site.padded_index, self.padded_width),
        })
    }

    /// A square, read from `grid` if need be.
    ///
    /// # Safety
    /// It must be in the grid.
    #[inline(always)]
    pub unsafe fn load(&mut self, grid: &Grid, place: Place) -> Option<&mut Record> {
        // SAFETY: the square has a flag and a record, which is loaded before it is used.
        unsafe {
            if !*self.loaded.get_unchecked((place.padded_index / GROUP) as usize) {
                self.read_group(grid, place.padded_index)?;
            }
            Some(self.get_loaded(place.index).0)
        }
    }

    /// Room for two bits of each step of a route, sixteen to a slot, once the search is over.
    #[inline(always)]
    pub fn spare_slot(&mut self, slot: u32) -> Option<&mut MaybeUninit<u32>> {
        let record = self.records.get_mut(slot as usize / 16)?.as_mut_ptr();
        // SAFETY: `entered` has 16 aligned slots, and is never read as cells again.
        Some(unsafe {
            &mut *(&raw mut (*record).entered).cast::<MaybeUninit<u32>>().add(slot as usize % 16)
        })
    }

    #[inline(never)]
    fn read_group(&mut self, grid: &Grid, padded_index: u32) -> Option<()> {
        let row = padded_index.checked_div(self.padded_width)?;
        let first = Cell::new(row, (padded_index - row * self.padded_width) / GROUP * GROUP);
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
        for square in 0..GROUP.min(self.width - first.col) {
            let at = Cell::new(first.row, first.col + square);
            let (index, site) = (self.index_of(at) as usize, self.site_of(at));
            self.sites.get_mut(index)?.write(site);
            let cut = |open: &mut Rows| {
                for (open, word) in open.iter_mut().zip(&self.words) {
                    *open = (word >> (square * SIDE)) as u16;
                }
            };
            let record = self.records.get_mut(index)?;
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
        *self.loaded.get_mut(((first.row * self.padded_width + first.col) / GROUP) as usize)? =
            true;
        Some(())
    }

    #[inline(always)]
    fn site_of(&self, Cell { row, col }: Cell) -> Site {
        // A bit for each way along one axis in which there is room before these ends.
        let ways = |at: u32, first: u32, last: u32| u8::from(at < last) | u8::from(at > first) << 1;
        Site {
            padded_index: row * self.padded_width + col,
            neighbours: ways(col, 0, self.width - 1) | ways(row, 0, self.height - 1) << 2,
            toward_goal: ways(col, self.goal.col, self.goal.col)
                | ways(row, self.goal.row, self.goal.row) << 2,
        }
    }
}
