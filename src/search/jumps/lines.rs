//! The grid as lines of bits along both axes, read a block at a time when first scanned.

use crate::bits::{WORD_BITS, Word};
use crate::grid::Terrain;
use crate::simd::{Cpu, Token, dispatch};
use crate::store::{Arena, Output, Table};
use crate::{Cell, Error};

type Line = u32;
const SIDE: u32 = Line::BITS;

/// The open cells by rows, the same by columns, and the closed ones by rows.
type Block = [[Line; SIDE as usize]; 3];
const CLOSED: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Axis {
    Row,
    Col,
}

impl Axis {
    /// A cell as (line, place along it), or back again.
    #[inline(always)]
    pub const fn view(self, cell: Cell) -> Cell {
        match self {
            Self::Row => cell,
            Self::Col => cell.transposed(),
        }
    }
}

/// The cell at which a scan stops: it is blocked, or a wall beside the line ends just before it.
pub(super) struct Stop {
    pub steps: u32,
    pub is_open: bool,
    pub is_wall_end: bool,
}

pub(super) struct Lines<'t, 's> {
    terrain: &'t Terrain<'t>,
    blocks: Table<'s, Block>,
    /// How many blocks there are down the grid, and across it.
    extent: Cell,
}

impl<'t, 's> Lines<'t, 's> {
    /// The same in every build.
    pub const fn bytes(rows: u32, cols: u32) -> u64 {
        Table::<Block>::bytes(rows.div_ceil(SIDE) as u64 * cols.div_ceil(SIDE) as u64)
    }

    pub fn new(terrain: &'t Terrain, arena: &mut Arena<'s>) -> Result<Self, Error> {
        let extent = Cell::new(terrain.rows.div_ceil(SIDE), terrain.cols.div_ceil(SIDE));
        Ok(Self { terrain, blocks: Table::new((extent.row * extent.col) as usize, arena)?, extent })
    }

    /// The block with `cell`, if there is one.
    #[inline(always)]
    fn block(&mut self, cell: Cell) -> Option<&mut Block> {
        let (at, extent, terrain) =
            (Cell::new(cell.row / SIDE, cell.col / SIDE), self.extent, self.terrain);
        if at.row >= extent.row || at.col >= extent.col {
            return None;
        }
        self.blocks.get_or((at.row * extent.col + at.col) as usize, |blocks| {
            read(blocks, terrain, extent, cell)
        })
    }

    /// The part of a line that has `at`, which is given as [`Axis::view`] gives it.
    #[inline(always)]
    fn line(&mut self, axis: Axis, at: Cell) -> Line {
        self.block(axis.view(at)).map_or(0, |block| block[axis as usize][(at.row % SIDE) as usize])
    }

    /// The same, with the lines on either side.
    #[inline(always)]
    fn three_lines(&mut self, axis: Axis, at: Cell) -> [Line; 3] {
        let Some(block) = self.block(axis.view(at)) else { return [0; 3] };
        let first = ((at.row % SIDE) as usize).wrapping_sub(1);
        match block[axis as usize].get(first..).and_then(<[_]>::first_chunk) {
            Some(&lines) => lines,
            None => self.three_lines_apart(axis, at),
        }
    }

    #[inline(never)]
    fn three_lines_apart(&mut self, axis: Axis, at: Cell) -> [Line; 3] {
        [-1, 0, 1].map(|lines| self.line(axis, at.offset((lines, 0))))
    }

    #[inline(always)]
    pub fn is_open(&mut self, cell: Cell) -> bool {
        self.line(Axis::Row, cell) >> (cell.col % SIDE) & 1 != 0
    }

    #[inline(always)]
    pub fn is_closed(&mut self, cell: Cell) -> bool {
        known!(self.block(cell))[CLOSED][(cell.row % SIDE) as usize] >> (cell.col % SIDE) & 1 != 0
    }

    /// Returns whether `cell` was not closed yet.
    #[inline(always)]
    pub fn close(&mut self, cell: Cell) -> bool {
        let (line, bit) = (
            &mut known!(self.block(cell))[CLOSED][(cell.row % SIDE) as usize],
            1 << (cell.col % SIDE),
        );
        core::mem::replace(line, *line | bit) & bit == 0
    }

    /// Scans a line from the cell after `from`, forward or back by `sign`.
    #[inline(always)]
    pub fn scan(&mut self, axis: Axis, from: Cell, sign: i32) -> Stop {
        let onward = |line: Line| if sign > 0 { line << 1 } else { line >> 1 };
        let (mut at, place) = (from, from.col % SIDE);
        let mut ahead = if sign > 0 { !1 << place } else { !(Line::MAX << place) };
        let mut carried = [0; 2];
        loop {
            let [before, open, after] = self.three_lines(axis, at);
            let wall_ends =
                before & !(onward(before) | carried[0]) | after & !(onward(after) | carried[1]);
            let stops = (wall_ends | !open) & ahead;
            if stops != 0 {
                let place = if sign > 0 { stops.trailing_zeros() } else { stops.ilog2() };
                let steps =
                    (at.col & !(SIDE - 1) | place).wrapping_sub(from.col).wrapping_mul(sign as u32);
                return Stop {
                    steps,
                    is_open: open >> place & 1 != 0,
                    is_wall_end: wall_ends >> place & 1 != 0,
                };
            }
            carried = [before, after]
                .map(|line| if sign > 0 { line >> (SIDE - 1) } else { line << (SIDE - 1) });
            (at, ahead) = (at.offset((0, sign * SIDE as i32)), Line::MAX);
        }
    }
}

/// Reads the blocks of the word-wide square that has `cell`.
#[inline(never)]
fn read(blocks: &mut Table<Block>, terrain: &Terrain, extent: Cell, cell: Cell) {
    const ACROSS: u32 = Word::BITS / SIDE;
    let first = Cell::new(cell.row - cell.row % Word::BITS, cell.col - cell.col % Word::BITS);
    let mut square = [0; WORD_BITS];
    terrain.read(first, Word::BITS, Output::new(&mut square));
    dispatch!(Token::current(), cpu => for axis in [Axis::Row, Axis::Col] {
        for part in (0..ACROSS * ACROSS).map(|part| Cell::new(part / ACROSS, part % ACROSS)) {
            let at = Cell::new(first.row / SIDE, first.col / SIDE).plus(part);
            if at.row < extent.row && at.col < extent.col {
                let (index, part) = ((at.row * extent.col + at.col) as usize, axis.view(part));
                let block = known!(if axis == Axis::Row { blocks.insert_zeros(index) } else { blocks.get_mut(index) });
                let words = known!(square.as_chunks::<{ SIDE as usize }>().0.get(part.row as usize));
                for (line, word) in block[axis as usize].iter_mut().zip(words) {
                    *line = (word >> (part.col * SIDE)) as Line;
                }
            }
        }
        if axis == Axis::Row {
            cpu.transpose(&mut square);
        }
    });
}
