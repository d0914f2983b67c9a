//! Looking cells up in the table of walls.

use super::{Format, Grid};
use crate::bits::{WORD_BITS, Word};
use crate::simd::{Cpu, Token, dispatch};
use crate::store::Output;
use crate::{Cell, Moves, Walls};
use core::mem::MaybeUninit;

/// What a word of cells bars: for each straight direction, a bit for each cell.
#[derive(Clone, Copy, Default)]
pub(crate) struct WallWords {
    pub no_exit: [Word; 4],
    pub no_entry: [Word; 4],
}

impl Grid<'_> {
    #[inline(always)]
    fn look_up(&self, cell: u32) -> Walls {
        *self.walls.get((cell & self.rule.ids.mask) as usize).unwrap_or(&Walls::NONE)
    }

    /// What `cell` bars of `moves`, which may be taken backward. Cells outside the grid bar nothing.
    pub(crate) fn walls_at(&self, cell: Cell, moves: Moves) -> Walls {
        let walls = self.cell(cell).map_or(Walls::NONE, |cell| self.look_up(cell));
        if moves.is_backward() { walls.reversed() } else { walls }
    }

    /// Writes every one of `out`, with [`Self::walls_at`] the cells of a row from `first`.
    pub(crate) fn read_walls(&self, first: Cell, moves: Moves, out: &mut [MaybeUninit<Walls>]) {
        let cols = if self.contains(first) { (self.cols - first.col) as usize } else { 0 };
        let (cells, len, mut out) = (self.address(first), cols.min(out.len()), Output::uninit(out));
        macro_rules! look_up {
            ($type:ty) => {
                // SAFETY: the grid is aligned, and these are its cells.
                out.extend(unsafe { self.run::<$type>(cells, len) }.map(|cell| self.look_up(cell)))
            };
        }
        match self.format {
            Format::U8 if !moves.is_backward() => look_up!(u8),
            Format::U16 if !moves.is_backward() && self.is_aligned() => look_up!(u16),
            _ => out.extend(
                (0..len as u32)
                    .map(|col| self.walls_at(Cell::new(first.row, first.col + col), moves)),
            ),
        }
        out.fill(Walls::NONE);
    }

    /// What the word of cells from `first` bars of `moves`.
    pub(crate) fn read_wall_words(&self, first: Cell, moves: Moves) -> WallWords {
        let mut entries = [MaybeUninit::uninit(); WORD_BITS];
        self.read_walls(first, Moves::NONE, &mut entries);
        // SAFETY: every entry has been written, and each is a byte.
        let bytes = unsafe { &*entries.as_ptr().cast::<[u8; WORD_BITS]>() };
        let [a, b, c, d, e, f, g, h] = dispatch!(Token::current(), cpu => cpu.planes(bytes));
        match moves.is_backward() {
            false => WallWords { no_exit: [a, b, c, d], no_entry: [e, f, g, h] },
            true => WallWords { no_exit: [f, e, h, g], no_entry: [b, a, d, c] },
        }
    }
}
