//! Looking cells up in the table of walls.

use super::{Format, Grid, Terrain};
use crate::bits::{WORD_BITS, Word};
use crate::moves::Direction;
use crate::simd::{Cpu, Token, dispatch};
use crate::store::{Arena, Output};
use crate::{Cell, Moves, SMALL, Walls};
use core::mem::MaybeUninit;

/// What a word of cells bars: for each bit of [`Walls`], a bit for each cell.
pub(crate) struct WallWords([Word; 8]);

impl WallWords {
    #[inline(always)]
    pub const fn no_exit(&self, way: Direction) -> Word {
        self.0[way.index() % 4]
    }

    #[inline(always)]
    pub const fn no_entry(&self, way: Direction) -> Word {
        self.0[4 + way.index() % 4]
    }
}

impl Grid<'_> {
    #[inline(always)]
    fn look_up(&self, cell: u32) -> Walls {
        self.walls.get((cell & self.rule.ids.mask) as usize).map_or(Walls::NONE, |&walls| walls)
    }

    /// What `cell` bars of `moves`, which may be taken backward. Cells outside the grid bar nothing.
    #[inline(never)]
    pub(crate) fn walls_at(&self, cell: Cell, moves: Moves) -> Walls {
        let walls = self.cell(cell).map_or(Walls::NONE, |cell| self.look_up(cell));
        if moves.is_backward() { walls.reversed() } else { walls }
    }

    /// Writes every one of `out`, with [`Self::walls_at`] the cells of a row from `first`.
    #[inline(always)]
    pub(crate) fn read_walls(&self, first: Cell, moves: Moves, out: &mut [MaybeUninit<Walls>]) {
        let cols =
            if first.row < self.rows { self.cols.saturating_sub(first.col) as usize } else { 0 };
        let (inside, beyond) = out.split_at_mut(cols.min(out.len()));
        let (cells, is_forward) = (self.address(first), !moves.is_backward());
        macro_rules! look_up {
            ($type:ty) => {
                for (col, slot) in inside.iter_mut().enumerate() {
                    // SAFETY: the grid is aligned, and this is one of its cells.
                    let cell = unsafe { cells.add(col * self.cell_stride).cast::<$type>().read() };
                    slot.write(self.look_up(cell.into()));
                }
            };
        }
        match self.format {
            Format::U8 if is_forward => look_up!(u8),
            Format::U16 if is_forward && !SMALL && self.is_aligned() => look_up!(u16),
            _ => {
                for (col, slot) in (first.col..).zip(inside) {
                    slot.write(self.walls_at(Cell::new(first.row, col), moves));
                }
            }
        }
        Output::uninit(beyond).fill(Walls::NONE);
    }

    /// What the word of cells from `first` bars, of steps that are taken forward.
    #[inline(never)]
    pub(crate) fn read_wall_words(&self, first: Cell) -> WallWords {
        #[cfg(vectors)]
        if let Some(words) = self.try_wall_words_by_vectors(first) {
            return words;
        }
        let mut entries = [MaybeUninit::uninit(); WORD_BITS];
        self.read_walls(first, Moves::NONE, &mut entries);
        // SAFETY: every entry has been written, and each is a byte.
        let bytes = unsafe { &*entries.as_ptr().cast::<[u8; WORD_BITS]>() };
        WallWords(dispatch!(Token::current(), cpu => cpu.planes(bytes)))
    }

    /// It declines all but a whole word of bytes that lie side by side.
    #[cfg(vectors)]
    #[inline(always)]
    fn try_wall_words_by_vectors(&self, first: Cell) -> Option<WallWords> {
        let last = Cell::new(first.row, first.col.checked_add(Word::BITS - 1)?);
        (self.format == Format::U8 && self.cell_stride == 1 && self.contains(last)).then_some(())?;
        // SAFETY: those are cells of the grid, and each entry of the table is a byte.
        let (ids, table) = unsafe {
            let table = core::slice::from_raw_parts(self.walls.as_ptr().cast(), self.walls.len());
            (&*self.address(first).cast(), table)
        };
        dispatch!(Token::current(), simd => {
            let entries = crate::simd::entries(simd, table, ids, self.rule.ids.mask as u8)?;
            Some(WallWords(simd.planes(&entries)))
        }, else None)
    }
}

impl Terrain<'_> {
    /// Writes what each of its cells bars, in rows as long as the grid's. `arena` is lent meanwhile.
    #[inline(always)]
    pub fn read_all_walls(&self, mut out: &mut [Walls], mut arena: Arena) -> Option<()> {
        let &Self { grid, moves, origin: mut first, rows, cols, .. } = self;
        // With an entry for every byte, looking those up checks no bounds.
        let table = arena.take_no_walls(256)?.first_chunk_mut()?;
        for (entry, &walls) in table.iter_mut().zip(grid.walls) {
            *entry = if moves.is_backward() { walls.reversed() } else { walls };
        }
        let is_bytes = grid.format == Format::U8 && grid.cell_stride == 1;
        let is_one_run = is_bytes && cols == grid.cols && grid.row_stride == cols as usize;
        let len = if is_one_run { out.len() } else { cols as usize };
        known!(
            (out.len() == (rows as usize - 1) * grid.cols as usize + cols as usize).then_some(())
        );
        while let Some(run) = out.get_mut(..len) {
            if is_bytes {
                // SAFETY: these are cells of a row of the terrain, or of whole rows with no gaps between.
                let cells = unsafe { core::slice::from_raw_parts(grid.address(first), len) };
                look_up_bytes(cells, table, grid.rule.ids.mask as u8, run);
            } else {
                for (col, walls) in (first.col..).zip(run) {
                    *walls = grid.walls_at(Cell::new(first.row, col), moves);
                }
            }
            (out, first.row) =
                (out.get_mut(len.max(grid.cols as usize)..).unwrap_or_default(), first.row + 1);
        }
        Some(())
    }
}

/// In a function of its own, the loop has the registers that it needs.
#[inline(never)]
fn look_up_bytes(cells: &[u8], table: &[Walls; 256], mask: u8, out: &mut [Walls]) {
    for at in (0..cells.len().min(out.len())).rev() {
        out[at] = table[usize::from(cells[at] & mask)];
    }
}
