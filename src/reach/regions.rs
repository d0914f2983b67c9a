//! Regions: a flood from each open cell that no earlier flood has reached.

use super::blocks::{Block, BlockId, Blocks};
use super::flood::Flood;
use crate::bits::{self, WORD_BITS, Word, ones};
use crate::scratch::{self, Arena, Stack};
use crate::simd::{HAS_VECTORS, dispatch_words};
use crate::{Cell, Error, Grid, Moves, Scratch, size};
use core::fmt;
use core::mem::MaybeUninit;

/// A set of open cells that all reach each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Region {
    /// Its first cell in row-major order.
    pub first: Cell,
    /// The lowest row and the lowest column that it has.
    pub min: Cell,
    /// The highest row and the highest column that it has.
    pub max: Cell,
    /// How many cells it has.
    pub size: u32,
}

/// A type that labels can have: `u32` or `u16`.
pub trait Label: crate::sealed::Unsigned {}
impl Label for u32 {}
impl Label for u16 {}

impl Grid<'_> {
    /// The regions under `moves`, in row-major order of their first cells. Each is found when the
    /// iterator comes to it.
    ///
    /// Scratch: [`size::regions_scratch`].
    ///
    /// # Errors
    /// [`Error::BadArgument`] unless `moves` is its own reverse.
    #[inline]
    pub fn regions<'s>(
        &'s self,
        moves: Moves,
        scratch: &'s mut Scratch,
    ) -> Result<Regions<'s>, Error> {
        if moves != moves.reversed() {
            return Err(Error::BadArgument);
        }
        let needed =
            if self.is_empty() { 0 } else { size::regions_scratch(self.rows(), self.cols()) };
        let mut arena = Arena::new(scratch, needed)?;
        let mut blocks = Blocks::new(self, &mut arena);
        if blocks.is_none() && !self.is_empty() {
            return Err(Error::ScratchTooSmall);
        }
        if !HAS_VECTORS && let Some(blocks) = &mut blocks {
            // All are read in the end, and from here the reader's stack lies under less.
            blocks.load_all(self);
        }
        let (block_count, word_count) = blocks.as_ref().map_or((0, 0), |blocks| blocks.len());
        Ok(Regions {
            grid: self,
            moves: moves.for_reachability(),
            blocks,
            reported: arena.take_filled(word_count, 0)?,
            unreported_rows: arena.take_filled(block_count, 0)?,
            unreported_blocks: Stack::new(arena.take(block_count)?),
            spare: arena,
            first: Cell::new(0, 0),
            speck: 0,
        })
    }

    /// How many [`regions`](Self::regions) there are.
    pub fn region_count(&self, moves: Moves, scratch: &mut Scratch) -> Result<u32, Error> {
        let mut regions = self.regions(moves, scratch);
        let regions = regions.as_mut().map_err(|error| *error)?;
        let mut count = 0;
        while regions.flood_next().is_some() {
            regions.unreported_blocks.clear();
            count += 1;
        }
        Ok(count)
    }

    /// Labels each cell, in row-major order, with the place of its region among
    /// [`regions`](Self::regions), from 1, or with 0 if it is blocked. Returns how many there are.
    ///
    /// # Errors
    /// Also [`Error::OutputTooSmall`] without a label for every cell, and [`Error::Overflow`] for
    /// more regions than `L` can number. That one shows midway, and leaves `labels` partly written.
    pub fn label_regions<L: Label>(
        &self,
        moves: Moves,
        scratch: &mut Scratch,
        labels: &mut [L],
    ) -> Result<u32, Error> {
        // SAFETY: `init_labels` writes only initialised labels.
        self.init_labels(moves, scratch, unsafe { scratch::as_output(labels) })
    }

    pub(crate) fn init_labels<L: Label>(
        &self,
        moves: Moves,
        scratch: &mut Scratch,
        labels: &mut [MaybeUninit<L>],
    ) -> Result<u32, Error> {
        let mut regions = self.regions(moves, scratch);
        let regions = regions.as_mut().map_err(|error| *error)?;
        let labels = scratch::fill(scratch::room_for(labels, self.cell_count())?, L::truncate(0));
        let mut count = 0;
        while regions.flood_next().is_some() {
            if count == L::MAX {
                return Err(Error::Overflow);
            }
            count += 1;
            regions.label(labels, L::truncate(count));
        }
        Ok(count)
    }

    /// As [`Self::regions`], into a slice that stays as it was unless they all fit.
    #[cfg(feature = "ffi")]
    pub(crate) fn init_regions(
        &self,
        moves: Moves,
        scratch: &mut Scratch,
        out: &mut [MaybeUninit<Region>],
    ) -> Result<u32, Error> {
        // They are held in the spare scratch until all are known. If that is too small, a second
        // pass writes them straight to the output.
        let mut known_to_fit = false;
        loop {
            let mut regions = self.regions(moves, scratch);
            let regions = regions.as_mut().map_err(|error| *error)?;
            // Firmware has no stack for holding them, so it always takes two passes.
            let spare = if HAS_VECTORS { regions.spare.take_rest()? } else { &mut [] };
            let (slots, mut count) = (if known_to_fit { &mut *out } else { &mut *spare }, 0);
            while regions.flood_next().is_some() {
                match slots.get_mut(count) {
                    Some(slot) => _ = regions.describe(slot),
                    None => regions.unreported_blocks.clear(),
                }
                count += 1;
            }
            let out = scratch::room_for(out, count)?;
            if !known_to_fit && count > spare.len() {
                known_to_fit = true;
                continue;
            }
            if !known_to_fit {
                out.iter_mut().zip(spare).for_each(|(slot, held)| *slot = *held);
            }
            return Ok(count as u32);
        }
    }
}

/// The iterator of [`Grid::regions`].
pub struct Regions<'s> {
    grid: &'s Grid<'s>,
    moves: Moves,
    /// None for a grid with no cells.
    blocks: Option<&'s mut Blocks<'s>>,
    /// A third plane: the cells of earlier regions.
    reported: &'s mut [Word],
    /// Where the latest region lies: for each block its rows there, and the blocks with any.
    unreported_rows: &'s mut [Word],
    unreported_blocks: Stack<'s, BlockId>,
    #[cfg_attr(not(feature = "ffi"), expect(dead_code))]
    spare: Arena<'s>,
    /// The first cell of the latest region. No cell before it is waiting.
    first: Cell,
    /// The whole of the latest region, if it is one run in the word of its first cell.
    speck: Word,
}

impl Regions<'_> {
    /// Floods the next region, if there is one.
    fn flood_next(&mut self) -> Option<()> {
        self.find_waiting()?;
        if HAS_VECTORS && self.take_speck().is_some() {
            return Some(());
        }
        self.speck = 0;
        let mut flood = Flood::new(self.grid, self.blocks.as_mut()?, self.moves);
        flood.start_at(self.first);
        while let Some((id, rows)) = flood.advance() {
            let unreported = self.unreported_rows.get_mut(flood.blocks.locate(id)?.0)?;
            self.unreported_blocks.push_if(*unreported == 0, id);
            *unreported |= rows;
        }
        Some(())
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn find_waiting(&mut self) -> Option<()> {
        let (blocks, Cell { mut row, mut col }) = (self.blocks.as_mut()?, self.first);
        col -= col % Word::BITS;
        while row < self.grid.rows() {
            while col < self.grid.cols() {
                let id = BlockId::of(Cell::new(row, col));
                blocks.load(self.grid, id);
                let block = blocks.get(id)?;
                let in_block = row as usize % WORD_BITS;
                if let Some(bit) =
                    ones(block.open.get(in_block)? & !block.reached.get(in_block)?).next()
                {
                    self.first = Cell::new(row, col + bit as u32);
                    return Some(());
                }
                col += Word::BITS;
            }
            (row, col) = (row + 1, 0);
        }
        self.first = Cell::new(row, col);
        None
    }

    /// Takes the next region without a flood if it is a single run, as most are among scattered
    /// walls. All that comes before it is reached, so only its far end and the next row matter.
    #[inline(always)]
    fn take_speck(&mut self) -> Option<()> {
        let (blocks, id, moves) = (self.blocks.as_mut()?, BlockId::of(self.first), self.moves);
        let (row, first) =
            (self.first.row as usize % WORD_BITS, 1 << (self.first.col % Word::BITS));
        let word = blocks.locate(id)?.1.start + row;
        let Block { open, reached, .. } = blocks.get(id)?;
        let (run, below) = (bits::fill_up(*open.get(row)?, first), *open.get(row + 1)?);
        let (touching, edges) = match moves {
            Moves::FOUR => (run, bits::TOP_BIT),
            _ if moves.has((0, 1)) => (run | run << 1 | run >> 1, bits::TOP_BIT | 1),
            _ => return None,
        };
        if touching & below | run & edges != 0 {
            return None;
        }
        *reached.get_mut(row)? |= run;
        *self.reported.get_mut(word)? |= run;
        self.speck = run;
        Some(())
    }

    /// Hands over each word of the latest region once, with the word's first cell.
    #[inline(always)]
    fn report(&mut self, mut each_word: impl FnMut(Cell, Word)) -> Option<()> {
        let blocks = self.blocks.as_ref()?;
        while let Some(id) = self.unreported_blocks.pop() {
            let (index, words) = blocks.locate(id)?;
            let (reached, reported) = (blocks.reached(id), self.reported.get_mut(words)?);
            for row in ones(core::mem::take(self.unreported_rows.get_mut(index)?)) {
                let reached = *reached.get(row)?;
                let cells = reached ^ core::mem::replace(reported.get_mut(row)?, reached);
                if cells != 0 {
                    each_word(id.cell(row, 0), cells);
                }
            }
        }
        Some(())
    }
}

impl Iterator for Regions<'_> {
    type Item = Region;

    #[inline(always)]
    fn next(&mut self) -> Option<Region> {
        self.flood_next()?;
        Some(*self.describe(&mut MaybeUninit::uninit()))
    }
}

impl Regions<'_> {
    /// Gives `label` to the cells of the latest region.
    #[cfg_attr(not(vectors), inline(never))]
    fn label<L: Label>(&mut self, labels: &mut [L], label: L) {
        let grid = self.grid;
        if HAS_VECTORS && self.speck != 0 {
            let run = labels.get_mut(grid.index_of(self.first)..).unwrap_or_default();
            return run.iter_mut().zip(ones(self.speck)).for_each(|(slot, _)| *slot = label);
        }
        dispatch_words!(_S => self.report(#[inline(always)] |first, cells| {
            paint(labels.get_mut(grid.index_of(first)..).unwrap_or_default(), cells, label);
        }));
    }

    /// The facts of the latest region.
    #[cfg_attr(not(vectors), inline(never))]
    fn describe<'r>(&mut self, slot: &'r mut MaybeUninit<Region>) -> &'r Region {
        let first = self.first;
        let mut region = Region { first, min: first, max: first, size: 0 };
        if HAS_VECTORS && self.speck != 0 {
            region.size = self.speck.ilog2() + 1 - first.col % Word::BITS;
            region.max.col += region.size - 1;
            return slot.write(region);
        }
        dispatch_words!(_S => self.report(#[inline(always)] |at, cells| {
            region.size += cells.count_ones();
            region.max.row = region.max.row.max(at.row);
            region.min.col = region.min.col.min(at.col + cells.trailing_zeros());
            region.max.col = region.max.col.max(at.col + (cells | 1).ilog2());
        }));
        slot.write(region)
    }
}

impl core::iter::FusedIterator for Regions<'_> {}

impl fmt::Debug for Regions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions").field("first", &self.first).finish_non_exhaustive()
    }
}

/// Gives `label` to those of the first `labels` that `cells` names, whose labels are still zero.
#[inline(always)]
#[allow(clippy::unnecessary_cast, reason = "a word may be 32 bits")]
fn paint<L: Label>(labels: &mut [L], cells: Word, label: L) {
    match labels.first_chunk_mut::<WORD_BITS>() {
        Some(labels) if HAS_VECTORS && cells.count_ones() > 4 => {
            for (group, labels) in labels.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                let cells = L::truncate((cells >> (16 * group)) as u32);
                for (bit, slot) in labels.iter_mut().enumerate() {
                    let is_named = cells & L::truncate(1 << bit) != L::truncate(0);
                    *slot = *slot | if is_named { label } else { L::truncate(0) };
                }
            }
        }
        _ => {
            for bit in ones(cells) {
                if let Some(slot) = labels.get_mut(bit) {
                    *slot = label;
                }
            }
        }
    }
}
