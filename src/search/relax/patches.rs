//! What the patches keep between visits. They are read from the grid when first visited.

use super::patch::{FAR, Openings, PITCH, SIDE};
use crate::bits::{WORD_BITS, Word};
use crate::grid::Window;
use crate::moves::Direction;
use crate::scratch::{self, Arena};
use crate::simd::Bytes;
use crate::{Cell, Error, Grid};

#[derive(Clone, Copy)]
pub(super) struct Record<V> {
    /// The outermost columns and rows, with what the neighbours have offered them since.
    pub edges: [V; 2],
    pub openings: Openings<V>,
}

/// Apart from the record, whose alignment would pad it.
#[derive(Clone, Copy)]
struct State {
    /// The distance that 1 stands for in the edges.
    key: u32,
    is_read: bool,
    is_in_output: bool,
}

/// A patch's id is its place in row-major order.
pub(super) struct Patches<'s, V> {
    /// The first cell of the first patch.
    origin: Cell,
    height: u32,
    width: u32,
    records: &'s mut [Record<V>],
    states: &'s mut [State],
}

impl<'s, V: Bytes> Patches<'s, V> {
    /// Enough of them to cover the cells from `first` to `last`.
    #[inline(always)]
    pub fn new((first, last): (Cell, Cell), arena: &mut Arena<'s>) -> Result<Self, Error> {
        let origin = Cell::new(first.row - first.row % PITCH, first.col - first.col % Word::BITS);
        let (height, width) =
            ((last.row - origin.row) / PITCH + 1, (last.col - origin.col) / PITCH + 1);
        let count = (height * width) as usize;
        let record = Record { edges: [V::splat(FAR); 2], openings: Openings::none() };
        let state = State { key: 0, is_read: false, is_in_output: false };
        let records = arena.take_filled(count, record)?;
        Ok(Self { origin, height, width, records, states: arena.take_filled(count, state)? })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline(always)]
    pub fn first_cell(&self, id: u32) -> Cell {
        let row = id.checked_div(self.width).unwrap_or(0);
        Cell::new(self.origin.row + row * PITCH, self.origin.col + (id - row * self.width) * PITCH)
    }

    /// The row and column of the patch with `cell`.
    #[inline(always)]
    fn place_of(&self, cell: Cell) -> Cell {
        Cell::new((cell.row - self.origin.row) / PITCH, (cell.col - self.origin.col) / PITCH)
    }

    #[inline(always)]
    fn id_of(&self, cell: Cell) -> u32 {
        let at = self.place_of(cell);
        at.row * self.width + at.col
    }

    /// Notes that the output has a distance for `cell`, and returns the id of its patch.
    #[inline(always)]
    pub fn start_at(&mut self, cell: Cell) -> u32 {
        let id = self.id_of(cell);
        if let Some(state) = self.states.get_mut(id as usize) {
            state.is_in_output = true;
        }
        id
    }

    /// The patch's record under `key`, and whether the output has any of its distances yet.
    #[inline(always)]
    pub fn visit(
        &mut self,
        grid: &Grid,
        id: u32,
        first: Cell,
        key: u32,
    ) -> Option<(&mut Record<V>, bool)> {
        let state = self.states.get_mut(id as usize)?;
        let is_in_output = core::mem::replace(&mut state.is_in_output, true);
        if !state.is_read {
            self.read(grid, Cell::new(first.row, first.col - first.col % Word::BITS));
        }
        Some((self.under_key(id, key)?, is_in_output))
    }

    /// The next patch in the [`Direction`] `way`, with its record under `key`.
    #[inline(always)]
    pub fn beside(
        &mut self,
        id: u32,
        first: Cell,
        way: usize,
        key: u32,
    ) -> Option<(u32, &mut Record<V>)> {
        let (rows, cols) = Direction(way as u8).delta();
        let at = self.place_of(first).offset((rows, cols));
        if at.row >= self.height || at.col >= self.width {
            return None;
        }
        let id = id.wrapping_add_signed(rows * self.width as i32 + cols);
        Some((id, self.under_key(id, key)?))
    }

    /// Makes 1 stand for `key` in a record's edges. Keys only grow.
    #[inline(always)]
    fn under_key(&mut self, id: u32, key: u32) -> Option<&mut Record<V>> {
        let passed = key - core::mem::replace(&mut self.states.get_mut(id as usize)?.key, key);
        let (record, passed) = (self.records.get_mut(id as usize)?, passed.min(FAR.into()) as u8);
        for edges in &mut record.edges {
            *edges = edges.saturating_sub(V::splat(passed)).or(edges.equal(V::splat(FAR)));
        }
        Some(record)
    }

    /// Reads a word's worth of patches, from the one that begins at `first`.
    #[inline(always)]
    fn read(&mut self, grid: &Grid, first: Cell) {
        let window = Window {
            first_row: first.row as usize,
            first_col: first.col as usize,
            rows: SIDE.min((grid.rows() - first.row) as usize),
            cols: WORD_BITS,
        };
        let mut words = [0; SIDE];
        // SAFETY: reading the grid writes only initialised words.
        grid.read(window, unsafe { scratch::as_output(&mut words) });
        for patch in 0..(Word::BITS / PITCH).min(self.width - self.place_of(first).col) {
            let id = (self.id_of(first) + patch) as usize;
            if let (Some(record), Some(state)) = (self.records.get_mut(id), self.states.get_mut(id))
            {
                (record.openings, state.is_read) = (Openings::new(&words, patch * PITCH), true);
            }
        }
    }
}
