//! The state of a search by detours: squares, read from the grid a few at a time when first entered.

use crate::bits::Word;
use crate::grid::Terrain;
use crate::store::{Arena, Output, Table, bytes_of};
use crate::{Cell, Error};
use core::mem::MaybeUninit;

pub(super) const SIDE: u32 = 16;
/// How many squares of a row are read at once.
const GROUP: u32 = Word::BITS / SIDE;

/// A bit for each cell of a square, row by row.
pub(super) type Rows = [u16; SIDE as usize];

/// Two pairs of planes, each indexed by the parity of a level.
pub(super) type Square = [Rows; 4];
/// The open cells, less those settled in a level of this parity. Unfound cells are in both.
pub(super) const UNSETTLED: usize = 0;
/// The cells that a step enters in this level.
pub(super) const ENTERED: usize = 2;

/// The cells of a row that were settled in a level of this parity.
#[inline(always)]
pub(super) const fn settled(square: &Square, row: u32, parity: usize) -> u16 {
    let row = (row % SIDE) as usize;
    square[UNSETTLED + 1 - parity % 2][row] & !square[UNSETTLED + parity % 2][row]
}

#[inline(always)]
pub(super) const fn is_settled(square: &Square, cell: Cell, parity: usize) -> bool {
    settled(square, cell.row, parity) >> (cell.col % SIDE) & 1 != 0
}

#[inline(always)]
pub(super) const fn square_of(cell: Cell) -> Cell {
    Cell::new(cell.row / SIDE, cell.col / SIDE)
}

pub(super) struct Squares<'s> {
    table: Table<'s, Square>,
    height: u32,
    width: u32,
}

impl<'s> Squares<'s> {
    pub const fn count(rows: u32, cols: u32) -> u64 {
        rows.div_ceil(SIDE) as u64 * cols.div_ceil(SIDE) as u64
    }

    pub const fn bytes(rows: u32, cols: u32) -> u64 {
        Table::<Square>::bytes(Self::count(rows, cols)) + bytes_of::<Self>(1)
    }

    #[inline]
    pub fn new(terrain: &Terrain, arena: &mut Arena<'s>) -> Result<&'s mut Self, Error> {
        let (height, width) = (terrain.rows.div_ceil(SIDE), terrain.cols.div_ceil(SIDE));
        let table = Table::new((height * width) as usize, arena)?;
        arena.keep(Self { table, height, width })
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.table.len()
    }

    #[inline(always)]
    fn index_of(&self, at: Cell) -> Option<usize> {
        (at.row < self.height && at.col < self.width)
            .then(|| (at.row * self.width + at.col) as usize)
    }

    /// The square `at`, if it has been read.
    #[inline(always)]
    pub fn get(&self, at: Cell) -> Option<&Square> {
        self.table.get(self.index_of(at)?)
    }

    /// The same, of a square in the grid.
    #[inline(always)]
    pub fn get_mut(&mut self, at: Cell) -> Option<&mut Square> {
        self.table.get_mut((at.row * self.width + at.col) as usize)
    }

    /// The square `at`, if it is in the grid.
    #[inline(always)]
    pub fn load(&mut self, terrain: &Terrain, at: Cell) -> Option<&mut Square> {
        let (index, width) = (self.index_of(at)?, self.width);
        self.table.get_or(index, |table| read_group(table, terrain, at, width))
    }
}

#[inline(never)]
fn read_group(table: &mut Table<Square>, terrain: &Terrain, at: Cell, width: u32) {
    let (first_col, slots) = (at.col - at.col % GROUP, &mut [MaybeUninit::uninit(); SIDE as usize]);
    let words = terrain.read(
        Cell::new(at.row * SIDE, first_col * SIDE),
        GROUP * SIDE,
        Output::uninit(slots),
    );
    for col in first_col..width.min(first_col + GROUP) {
        let [even, odd, ..] = known!(table.insert_zeros((at.row * width + col) as usize));
        for ((even, odd), word) in even.iter_mut().zip(odd).zip(&mut *words) {
            (*even, *odd, *word) = (*word as u16, *word as u16, *word >> SIDE);
        }
    }
}
