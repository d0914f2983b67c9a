//! Regions: a flood from each open cell that no earlier flood has reached.

use super::flood::{Flood, Record};
use crate::bits::{self, WORD_BITS, Word, ones};
use crate::moves::Direction;
use crate::simd::{Token, dispatch};
use crate::store::{Arena, BlockId, Blocks, List, Output, bytes_of};
use crate::{Cell, Corners, Error, Grid, Moves, SMALL, Scratch, size};
use core::fmt;

/// A set of open cells that all reach each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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
    /// The regions under `moves`, in row-major order of their first cells. Two cells are joined where
    /// the step between them can be taken both ways. Each region is found when the iterator comes to it.
    ///
    /// Scratch: [`size::regions_scratch`].
    ///
    /// # Errors
    /// [`Error::BadArgument`] unless `moves` [is symmetric](Moves::is_symmetric).
    #[inline]
    pub fn regions<'s>(
        &'s self,
        moves: Moves,
        scratch: &'s mut Scratch,
    ) -> Result<Regions<'s>, Error> {
        Regions::new(self, moves, &mut self.arena(scratch, size::regions_scratch)?)
    }

    /// How many [`regions`](Self::regions) there are.
    pub fn region_count(&self, moves: Moves, scratch: &mut Scratch) -> Result<u32, Error> {
        Ok(self.regions(moves, scratch)?.count() as u32)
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
        self.output_labels(moves, scratch, Output::new(labels))
    }

    pub(crate) fn output_labels<L: Label>(
        &self,
        moves: Moves,
        scratch: &mut Scratch,
        labels: Output<L>,
    ) -> Result<u32, Error> {
        let Regions(mut finder) = self.regions(moves, scratch)?;
        let (labels, mut count) = (labels.exactly(self.cell_count())?.fill_bytes(0), 0);
        while let Some((finder, found)) =
            finder.as_mut().and_then(|finder| finder.find_next().map(|found| (finder, found)))
        {
            if count == L::MAX {
                return Err(Error::Overflow);
            }
            count += 1;
            finder.report(
                found,
                #[inline(always)]
                |first, cells| {
                    paint(
                        known!(labels.get_mut(self.index_of(first)..)),
                        cells,
                        L::truncate(count),
                    );
                },
            );
        }
        Ok(count)
    }

    /// As [`Self::regions`], into an output that stays as it was unless they all fit.
    #[cfg(feature = "ffi")]
    pub(crate) fn output_regions(
        &self,
        moves: Moves,
        scratch: &mut Scratch,
        mut out: Output<Region>,
    ) -> Result<u32, Error> {
        // They are held in the spare scratch until all are known. If that is too small, they are
        // found again.
        let (mut arena, mut is_sure_to_fit) = (self.arena(scratch, size::regions_scratch)?, false);
        loop {
            let (arena, mut count) = (&mut arena.reborrow(), 0);
            let regions = Regions::new(self, moves, arena)?;
            let mut held =
                List::new(if is_sure_to_fit { 0 } else { arena.room_for::<Region>() }, arena)?;
            for region in regions {
                match is_sure_to_fit {
                    true => out.set(count, region),
                    false => held.push_if(held.room() > 0, region),
                }
                count += 1;
            }
            out = out.exactly(count)?;
            if is_sure_to_fit || held.len() == count {
                out.extend(held.iter().copied());
                return Ok(count as u32);
            }
            is_sure_to_fit = true;
        }
    }
}

/// The iterator of [`Grid::regions`].
pub struct Regions<'s>(
    /// None for a grid with no cells, which has no scratch.
    Option<&'s mut Finder<'s>>,
);

/// It lies in the scratch, as firmware has no stack to spare. A block's last plane has the cells of
/// the regions that have been reported.
struct Finder<'s> {
    flood: Flood<'s, 's>,
    /// Where the latest region lies: for each block its rows there, and the blocks with any.
    unreported_rows: &'s mut [Word],
    unreported_blocks: List<'s, BlockId>,
    /// The first cell of the latest region. No cell before it is waiting.
    first: Cell,
}

#[derive(Clone, Copy)]
enum Found {
    Flooded,
    /// These cells of the word with its first cell, and no others.
    Speck(Word),
}

impl<'s> Regions<'s> {
    pub(crate) const fn bytes(rows: u32, cols: u32, has_walls: bool) -> u64 {
        let blocks = Blocks::<Record>::count(rows, cols);
        Flood::bytes(rows, cols, has_walls, 1)
            + bytes_of::<Word>(blocks)
            + bytes_of::<BlockId>(blocks)
            + bytes_of::<Finder>(1)
    }

    fn new(grid: &'s Grid, moves: Moves, arena: &mut Arena<'s>) -> Result<Self, Error> {
        if !moves.is_symmetric() {
            return Err(Error::BadArgument);
        }
        if grid.is_empty() {
            return Ok(Self(None));
        }
        // Among one-way tiles, a diagonal can go round one side and come back round the other, where
        // no straight step goes both ways.
        let keeps_diagonals = grid.has_walls() && moves.corners() == Corners::Either;
        let moves = moves.steps();
        let mut flood = Flood::new(
            grid,
            if keeps_diagonals { moves } else { moves.for_reachability() },
            1,
            arena,
        )?;
        flood.rule.is_two_way = grid.has_walls();
        let blocks = flood.blocks.len();
        let (unreported_rows, unreported_blocks) =
            (arena.take_filled(blocks, 0)?, List::new(blocks, arena)?);
        Ok(Self(Some(arena.keep(Finder {
            flood,
            unreported_rows,
            unreported_blocks,
            first: Cell::new(0, 0),
        })?)))
    }
}

impl Finder<'_> {
    /// Finds the next region, if there is one.
    #[inline(always)]
    fn find_next(&mut self) -> Option<Found> {
        self.find_waiting()?;
        if let Some(speck) = (!SMALL).then(|| self.take_speck()).flatten() {
            return Some(Found::Speck(speck));
        }
        self.flood_from_first();
        Some(Found::Flooded)
    }

    #[inline(always)]
    fn flood_from_first(&mut self) {
        self.flood.start_at(self.first);
        while let Some((id, rows)) = self.flood.advance() {
            let unreported =
                known!(self.unreported_rows.get_mut(known!(self.flood.blocks.index_of(id))));
            self.unreported_blocks.push_if(*unreported == 0, id);
            *unreported |= rows;
        }
    }

    /// Moves on to the next open cell that is not reached.
    #[inline(never)]
    fn find_waiting(&mut self) -> Option<()> {
        let (grid, Cell { mut row, mut col }) = (self.flood.grid, self.first);
        col -= col % Word::BITS;
        while row < grid.rows() {
            while col < grid.cols() {
                let (id, in_block) = (BlockId::of(Cell::new(row, col)), row as usize % WORD_BITS);
                self.flood.load(id);
                let (_, [open, reached, _]) = known!(self.flood.blocks.get_mut(id));
                if let Some(bit) =
                    ones(known!(open.get(in_block)) & !known!(reached.get(in_block))).next()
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
    fn take_speck(&mut self) -> Option<Word> {
        let (moves, first) = (self.flood.rule.moves, 1 << (self.first.col % Word::BITS));
        let row = self.first.row as usize % WORD_BITS;
        let (_, [open, reached, reported]) =
            known!(self.flood.blocks.get_mut(BlockId::of(self.first)));
        let along = (reported.len() == open.len()).then_some(moves.has(Direction::NEXT_COL))?;
        let run = if along { bits::fill_up(*known!(open.get(row)), first) } else { first };
        let only_if = |is_so: bool, cells: Word| if is_so { cells } else { 0 };
        let onward = only_if(moves.has(Direction::NEXT_ROW), run)
            | only_if(moves.has_diagonals(), run << 1 | run >> 1);
        let edges =
            only_if(along, bits::TOP_BIT) | only_if(moves.has_diagonals(), bits::TOP_BIT | 1);
        if onward & open.get(row + 1).map_or(Word::MAX, |&below| below) | run & edges != 0 {
            return None;
        }
        *known!(reached.get_mut(row)) |= run;
        *known!(reported.get_mut(row)) |= run;
        Some(run)
    }

    /// Hands over each word of the latest region once, with the word's first cell.
    #[inline(always)]
    fn report(&mut self, found: Found, mut each_word: impl FnMut(Cell, Word)) {
        if let (false, Found::Speck(cells)) = (SMALL, found) {
            return each_word(Cell::new(self.first.row, self.first.col & !(Word::BITS - 1)), cells);
        }
        dispatch!(words Token::current(), _cpu => while let Some(id) = self.unreported_blocks.pop() {
            let rows = core::mem::take(known!(self.unreported_rows.get_mut(known!(self.flood.blocks.index_of(id)))));
            let (_, [_, reached, rest]) = known!(self.flood.blocks.get_mut(id));
            let reported = known!(rest.get_mut(rest.len().wrapping_sub(reached.len())..));
            for row in ones(rows) {
                let reached = *known!(reached.get(row));
                let cells = reached ^ core::mem::replace(known!(reported.get_mut(row)), reached);
                if cells != 0 {
                    each_word(id.cell(row, 0), cells);
                }
            }
        });
    }

    #[inline(never)]
    fn describe(&mut self, found: Found) -> Region {
        let mut region = Region { first: self.first, min: self.first, max: self.first, size: 0 };
        self.report(
            found,
            #[inline(always)]
            |at, cells| {
                region.size += cells.count_ones();
                region.max.row = region.max.row.max(at.row);
                region.min.col = region.min.col.min(at.col + cells.trailing_zeros());
                region.max.col = region.max.col.max(at.col + (cells | 1).ilog2());
            },
        );
        region
    }
}

impl Iterator for Regions<'_> {
    type Item = Region;

    #[inline(always)]
    fn next(&mut self) -> Option<Region> {
        let finder = self.0.as_mut()?;
        let found = finder.find_next()?;
        Some(finder.describe(found))
    }

    /// No region need be described.
    fn count(self) -> usize {
        let Some(finder) = self.0 else { return 0 };
        core::iter::from_fn(|| finder.find_next()).count()
    }
}

impl core::iter::FusedIterator for Regions<'_> {}

impl fmt::Debug for Regions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions")
            .field("first", &self.0.as_ref().map(|finder| finder.first))
            .finish_non_exhaustive()
    }
}

/// Gives `label` to those of the first `labels` that `cells` names, whose labels are still zero.
#[inline(always)]
fn paint<L: Label>(labels: &mut [L], cells: Word, label: L) {
    /// From this many cells, vectors over the whole word beat picking them out.
    const MANY_CELLS: u32 = 5;
    match labels.first_chunk_mut::<WORD_BITS>() {
        Some(labels) if !SMALL && cells.count_ones() >= MANY_CELLS => {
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
                *known!(labels.get_mut(bit)) = label;
            }
        }
    }
}
