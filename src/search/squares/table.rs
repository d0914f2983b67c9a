//! The squares of a search, read from the grid a few at a time when first entered.

use super::lanes::{ByRows, Lanes};
use crate::bits::{Word, groups};
use crate::cell::Delta;
use crate::grid::Terrain;
use crate::simd::{Token, dispatch};
use crate::store::{Arena, Output, Table, bytes_of};
use crate::{Cell, Error, SMALL};
use core::mem::MaybeUninit;

pub(crate) const SIDE: u32 = 16;
/// How many squares of a row are read at once.
const GROUP: u32 = Word::BITS / SIDE;

/// A bit for each cell of a square, two rows to a word.
pub(super) type Plane = [u32; WORDS];
pub(super) const WORDS: usize = SIDE as usize / 2;

/// Two pairs of planes, each indexed by the parity of a level.
pub(super) type Square = [Plane; 4];
/// The open cells, less those settled in a level of this parity. Unfound cells are in both.
pub(super) const UNSETTLED: usize = 0;
/// The cells that a step enters in this level.
pub(super) const ENTERED: usize = 2;

/// The parity of a level for each cell of a word of a plane, and alike for every word.
#[derive(Clone, Copy)]
pub(crate) struct Parities(u32);

impl Parities {
    #[inline(always)]
    pub(super) const fn of(level: u32) -> Self {
        Self((level % 2).wrapping_neg())
    }

    /// Those of so many `levels` later, or earlier.
    #[inline(always)]
    pub(super) const fn after(self, levels: u32) -> Self {
        Self(self.0 ^ Self::of(levels).0)
    }

    /// The same for `cell`, and the other with each step from it.
    #[inline(always)]
    pub(super) const fn alternating_from(self, cell: Cell) -> Self {
        const ODD_CELLS: u32 = 0x5555_AAAA;
        Self(self.0 ^ ODD_CELLS).after(cell.row ^ cell.col)
    }
}

/// The cells of a row that were settled in a level of their parity.
#[inline(always)]
pub(super) const fn settled(square: &Square, row: u32, parities: Parities) -> u16 {
    (settled_pair(square, (row % SIDE / 2) as usize, parities) >> (row % 2 * SIDE)) as u16
}

/// Likewise of a column.
#[inline(always)]
pub(super) fn settled_column(square: &Square, col: u32, parities: Parities) -> u16 {
    let mut column = 0;
    unrolled!(word in [0, 1, 2, 3, 4, 5, 6, 7] => {
        column |= (settled_pair(square, word, parities) >> col & 0x0001_0001) << (2 * word);
    });
    (column | column >> (SIDE - 1)) as u16
}

#[inline(always)]
const fn settled_pair(square: &Square, word: usize, Parities(odd): Parities) -> u32 {
    let (not_even, not_odd) = (square[UNSETTLED][word], square[UNSETTLED + 1][word]);
    (not_even ^ not_odd) & (not_odd ^ odd)
}

#[inline(always)]
pub(super) const fn is_settled(square: &Square, cell: Cell, parities: Parities) -> bool {
    settled(square, cell.row, parities) >> (cell.col % SIDE) & 1 != 0
}

/// A cell one step before the grid's first is in a square one step before the first.
#[inline(always)]
pub(super) const fn square_of(cell: Cell) -> Cell {
    const fn of(at: u32) -> u32 {
        (at.cast_signed() >> SIDE.ilog2()).cast_unsigned()
    }
    Cell::new(of(cell.row), of(cell.col))
}

#[inline(always)]
pub(super) const fn first_cell(at: Cell) -> Cell {
    Cell::new(at.row * SIDE, at.col * SIDE)
}

/// The word of a plane that has `cell`, and its bit.
#[inline(always)]
pub(super) const fn place_of(cell: Cell) -> (usize, u32) {
    ((cell.row % SIDE / 2) as usize, 1 << (cell.row % 2 * SIDE + cell.col % SIDE))
}

/// A word of each row of a group.
type Slots = [MaybeUninit<Word>; SIDE as usize];

pub(super) struct Squares<'s> {
    table: Table<'s, Square>,
    width: u32,
    /// The group that is being read. It lies in the scratch, as firmware has no stack to spare.
    words: &'s mut Slots,
}

impl<'s> Squares<'s> {
    pub const fn count(rows: u32, cols: u32) -> u64 {
        groups(rows, SIDE) as u64 * groups(cols, SIDE) as u64
    }

    pub const fn bytes(rows: u32, cols: u32) -> u64 {
        Table::<Square>::bytes(Self::count(rows, cols)) + bytes_of::<Word>(SIDE as u64)
    }

    #[inline(always)]
    pub fn new(terrain: &Terrain, arena: &mut Arena<'s>) -> Result<Self, Error> {
        let (height, width) = (groups(terrain.rows, SIDE), groups(terrain.cols, SIDE));
        let table = Table::new((height * width) as usize, arena)?;
        let words = arena.take(SIDE as usize)?.first_chunk_mut().ok_or(Error::ScratchTooSmall)?;
        Ok(Self { table, width, words })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// That of a square in one of the grid's columns. Just above or below the grid, it is outside the table.
    #[inline(always)]
    pub const fn index_of(&self, at: Cell) -> u32 {
        at.row.wrapping_mul(self.width).wrapping_add(at.col)
    }

    /// The square `at`, if it has been read.
    #[inline(always)]
    pub fn get(&self, at: Cell) -> Option<&Square> {
        self.table.get((at.col < self.width).then(|| self.index_of(at))? as usize)
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: u32) -> Option<&mut Square> {
        self.table.get_mut(index as usize)
    }

    /// The square `at`, which is in the grid.
    #[inline(always)]
    pub fn load(&mut self, terrain: &Terrain, at: Cell) -> Option<&mut Square> {
        self.load_beside(terrain, (at, self.index_of(at)), (0, 0))
    }

    /// The square one step from the one `at`, which has this `index`, if the grid has it.
    #[inline(always)]
    pub fn load_beside(
        &mut self,
        terrain: &Terrain,
        (at, index): (Cell, u32),
        (rows, cols): Delta,
    ) -> Option<&mut Square> {
        let (next, width) = (at.offset((rows, cols)), self.width);
        if (SMALL || cols != 0) && next.col >= width {
            return None;
        }
        let index = index.wrapping_add_signed(rows * width as i32 + cols) as usize;
        self.table.get_or(index, |table| read_group(table, terrain, next, width, self.words))
    }

    /// Whether `cell` is open, if its square has been read.
    #[inline(always)]
    pub fn is_open(&self, cell: Cell) -> bool {
        let (word, bit) = place_of(cell);
        self.get(square_of(cell)).is_some_and(|square| {
            (square[UNSETTLED][word] | square[UNSETTLED + 1][word]) & bit != 0
        })
    }

    /// Enters one cell in a level of this parity, if it is unfound. A blocked one is if it `is_opened`, which only
    /// a start can be. Returns whether its square must now be listed.
    #[inline(always)]
    pub fn enter(&mut self, terrain: &Terrain, cell: Cell, parity: usize, is_opened: bool) -> bool {
        let (Some(square), (word, bit)) = (self.load(terrain, square_of(cell)), place_of(cell))
        else {
            return false;
        };
        let [even, odd, ..] = square;
        let opened = if is_opened { bit } else { 0 };
        (even[word], odd[word]) = (even[word] | opened, odd[word] | opened);
        let (bit, entered) = (bit & even[word] & odd[word], &mut square[ENTERED + parity % 2]);
        let is_new = ByRows.is_blank(entered) && bit != 0;
        entered[word] |= bit;
        is_new
    }
}

#[inline(never)]
fn read_group(
    table: &mut Table<Square>,
    terrain: &Terrain,
    at: Cell,
    width: u32,
    slots: &mut Slots,
) {
    let first_col = at.col - at.col % GROUP;
    let first = first_cell(Cell::new(at.row, first_col));
    let words = known!(terrain.read_with_targets(first, Output::uninit(slots)).first_chunk());
    insert_group(table, words, Cell::new(at.row, first_col), width);
}

#[inline(never)]
fn insert_group(table: &mut Table<Square>, words: &[Word; SIDE as usize], first: Cell, width: u32) {
    dispatch!(words Token::current(), _cpu => for col in first.col..width.min(first.col + GROUP) {
        let (index, shift) = ((first.row * width + col) as usize, col % GROUP * SIDE);
        let open: Plane = core::array::from_fn(#[inline(always)] |word| {
            (words[2 * word] >> shift) as u32 & 0xFFFF | ((words[2 * word + 1] >> shift) as u32) << SIDE
        });
        table.insert_planes(index, |word| [open[word], open[word], 0, 0]);
    });
}
