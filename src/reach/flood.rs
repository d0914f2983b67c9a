//! Flooding a grid: a queue of the blocks that have seeds, and the steps between blocks.

use super::blocks::{BlockId, Blocks, Edges};
use super::sweep::flood_block;
use crate::bits::{self, WORD_BITS, Word, ones};
use crate::simd::{HAS_VECTORS, Simd, dispatch_words};
use crate::{Cell, Corners, Grid, Moves};

pub(super) struct Flood<'f, 's> {
    grid: &'f Grid<'f>,
    pub blocks: &'f mut Blocks<'s>,
    moves: Moves,
    /// The ends of a list through the blocks' records, so the queue cannot fill.
    head: BlockId,
    tail: BlockId,
}

impl<'f, 's> Flood<'f, 's> {
    /// `moves` should come from [`Moves::for_reachability`].
    #[inline]
    pub fn new(grid: &'f Grid, blocks: &'f mut Blocks<'s>, moves: Moves) -> Self {
        Self { grid, blocks, moves, head: BlockId::NONE, tail: BlockId::NONE }
    }

    #[inline]
    pub fn start_at(&mut self, cell: Cell) {
        self.enter_row(
            BlockId::of(cell),
            cell.row as usize % WORD_BITS,
            1 << (cell.col % Word::BITS),
        );
    }

    /// Floods the block that has waited longest. Returns it, with the rows that gained cells, or
    /// none when the flood is over.
    #[inline]
    pub fn advance(&mut self) -> Option<(BlockId, Word)> {
        let id = Some(self.head).filter(|&id| id != BlockId::NONE)?;
        // A constant set folds every test of a direction away.
        let rows = if self.moves == Moves::FOUR {
            dispatch_words!(S => self.visit::<S>(id, Moves::FOUR))
        } else {
            dispatch_words!(S => self.visit::<S>(id, self.moves))
        };
        Some((id, rows))
    }

    #[inline(always)]
    fn visit<S: Simd>(&mut self, id: BlockId, moves: Moves) -> Word {
        let Some(block) = self.blocks.load(self.grid, id) else { return 0 };
        self.head = block.record.next_in_queue;
        let gains = flood_block::<S>(
            block.open,
            block.reached,
            core::mem::take(&mut block.record.seeded),
            moves,
        );

        let sent = &mut block.record.sent;
        let mut new = Edges::default();
        let has_side = [id.strip > 0, (id.strip + 1) * Word::BITS < self.grid.cols()];
        for (side, col) in [(0, 0), (1, WORD_BITS - 1)] {
            if has_side[side] && gains.cols >> col & 1 != 0 {
                new.sides[side] = S::column(block.reached, col) & !sent.sides[side];
                sent.sides[side] |= new.sides[side];
            }
            new.ends[side] = block.reached.get(col).map_or(0, |row| row & !sent.ends[side]);
            sent.ends[side] |= new.ends[side];
        }
        if HAS_VECTORS && moves == Moves::FOUR {
            self.leave(id, &new, (0, 1));
            self.leave(id, &new, (0, -1));
            self.leave(id, &new, (1, 0));
            self.leave(id, &new, (-1, 0));
        } else {
            for direction in moves.directions() {
                self.leave(id, &new, direction.delta());
            }
        }
        gains.rows
    }

    /// Takes the steps in one direction that lead out of a block.
    #[inline(always)]
    fn leave(&mut self, id: BlockId, new: &Edges, delta @ (rows, cols): (i32, i32)) {
        let edge = |change: i32| if change > 0 { WORD_BITS - 1 } else { 0 };
        let side = new.sides[usize::from(cols > 0)];
        if cols != 0 && side != 0 {
            let leaving = self.past_corners(side, delta, |row| id.cell(row, edge(cols)));
            self.enter_column(id.offset(0, cols), cols < 0, bits::shift(leaving, rows));
            if rows != 0 && leaving >> edge(rows) & 1 != 0 {
                self.enter_column(id.offset(rows, cols), cols < 0, 1 << edge(-rows));
            }
        }
        let end = new.ends[usize::from(rows > 0)];
        if rows != 0 && end != 0 {
            let leaving = self.past_corners(end, delta, |col| id.cell(edge(rows), col));
            self.enter_row(id.offset(rows, 0), edge(-rows), bits::shift(leaving, cols));
        }
    }

    /// Those of `cells` that the corner rule lets step by `delta`. The cells beside such a step
    /// lie in up to four blocks, so the grid itself is asked.
    #[inline(always)]
    fn past_corners(
        &self,
        mut cells: Word,
        delta: (i32, i32),
        cell_at: impl Fn(usize) -> Cell,
    ) -> Word {
        let corners = self.moves.corners();
        if delta.0 != 0 && delta.1 != 0 && corners != Corners::Ignore {
            for bit in ones(cells) {
                let from = cell_at(bit);
                cells ^=
                    Word::from(!self.grid.corners_allow(corners, from, from.offset(delta))) << bit;
            }
        }
        cells
    }

    /// Makes seeds of those `cells` of a block's row that are open and not yet reached.
    #[cfg_attr(vectors, inline(always))]
    fn enter_row(&mut self, id: BlockId, row: usize, cells: Word) -> Option<()> {
        let block = self.blocks.load(self.grid, id)?;
        let seeds = cells & block.open.get(row)? & !block.reached.get(row)?;
        *block.reached.get_mut(row)? |= seeds;
        self.enqueue(id, Word::from(seeds != 0) << row)
    }

    /// Makes seeds of those `rows` of a block's first or last column that are open and not yet reached.
    #[cfg_attr(vectors, inline(always))]
    fn enter_column(&mut self, id: BlockId, is_last: bool, rows: Word) -> Option<()> {
        let block = self.blocks.load(self.grid, id)?;
        let col = if is_last { WORD_BITS - 1 } else { 0 };
        let rows = rows & !block.record.sent.sides[usize::from(is_last)];
        let mut seeded = 0;
        if HAS_VECTORS && rows.count_ones() > 12 {
            for row in 0..block.reached.len().min(block.open.len()).min(WORD_BITS) {
                let seed = rows >> row & block.open[row] >> col & 1;
                block.reached[row] |= seed << col;
                seeded |= seed << row;
            }
        } else {
            for row in ones(rows) {
                let (Some(reached), Some(open)) = (block.reached.get_mut(row), block.open.get(row))
                else {
                    break;
                };
                let seed = open >> col & 1;
                *reached |= seed << col;
                seeded |= seed << row;
            }
        }
        self.enqueue(id, seeded)
    }

    #[cfg_attr(vectors, inline(always))]
    fn enqueue(&mut self, id: BlockId, seeded: Word) -> Option<()> {
        if seeded == 0 {
            return None;
        }
        let record = self.blocks.load(self.grid, id)?.record;
        let was_queued = record.seeded != 0;
        record.seeded |= seeded;
        if !was_queued {
            record.next_in_queue = BlockId::NONE;
            if self.head == BlockId::NONE {
                self.head = id;
            } else {
                self.blocks.load(self.grid, self.tail)?.record.next_in_queue = id;
            }
            self.tail = id;
        }
        Some(())
    }
}
