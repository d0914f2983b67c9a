//! Flooding a grid: a queue of the blocks that have seeds, and the steps between blocks.

use super::blocks::{Block, BlockId, Blocks, Edges};
use super::sweep::{Gains, Whole, flood_block};
use crate::bits::{self, WORD_BITS, Word, ones};
use crate::moves::Direction;
use crate::simd::{HAS_VECTORS, Simd, dispatch_words, unrolled};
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
        self.enter(BlockId::of(cell), 1 << (cell.row % Word::BITS), 1 << (cell.col % Word::BITS));
    }

    /// Floods the block that has waited longest. Returns it, with the rows that gained cells, or
    /// none when the flood is over.
    #[inline(always)]
    pub fn advance(&mut self) -> Option<(BlockId, Word)> {
        let id = Some(self.head).filter(|&id| id != BlockId::NONE)?;
        // A constant set folds every test of a direction away.
        let rows = match self.moves {
            #[cfg(avx)]
            Moves::FOUR if crate::CpuLevel::current() == crate::CpuLevel::Avx512 => {
                crate::simd::enter!(Avx512, S => self.visit::<S, true>(id, Some(super::whole::flood::<S>)))
            }
            Moves::FOUR if HAS_VECTORS => {
                dispatch_words!(with fills, S => self.visit::<S, true>(id, None))
            }
            _ => dispatch_words!(with fills, S => self.visit::<S, false>(id, None)),
        };
        Some((id, rows))
    }

    #[inline(always)]
    fn visit<S: Simd, const IS_FOUR: bool>(&mut self, id: BlockId, whole: Option<Whole>) -> Word {
        let moves = if IS_FOUR { Moves::FOUR } else { self.moves };
        let is_last = (id.strip + 1) * Word::BITS >= self.grid.cols();
        let inner_sides = Word::from(id.strip > 0) | Word::from(!is_last) << (WORD_BITS - 1);
        let Some(Block { open, reached, record }) = self.blocks.get(id) else { return 0 };
        self.head = record.next_in_queue;
        let seeded = core::mem::take(&mut record.seeded);
        let gains = if !HAS_VECTORS && moves == Moves::FOUR {
            // Firmware has flash for a second copy of this part alone.
            flood_block::<S, true>(open, reached, seeded, moves, whole)
        } else {
            flood_block::<S, IS_FOUR>(open, reached, seeded, moves, whole)
        };
        let new = take_new_edges::<S>(
            reached,
            &mut record.sent,
            Gains { cols: gains.cols & inner_sides, ..gains },
        );
        if IS_FOUR {
            unrolled!(way in [0, 1, 2, 3] => self.leave(id, &new, Direction(way)));
        } else if new.sides[0] | new.sides[1] | new.ends[0] | new.ends[1] != 0 {
            for direction in moves.directions() {
                self.leave(id, &new, direction);
            }
        }
        gains.rows
    }

    /// Takes the steps in one direction that lead out of a block.
    #[inline(always)]
    fn leave(&mut self, id: BlockId, new: &Edges, direction: Direction) {
        let (rows, cols) = direction.delta();
        let landing = |change: i32| 1 << edge(-change);
        let (side, end) = match (rows, cols) {
            (0, _) => (new.sides[usize::from(cols > 0)], 0),
            (_, 0) => (0, new.ends[usize::from(rows > 0)]),
            _ => self.leaving_diagonally(id, new, direction),
        };
        if side != 0 {
            self.enter(id.offset(0, cols), bits::shift(side, rows), landing(cols));
            if rows != 0 && side >> edge(rows) & 1 != 0 {
                self.enter(id.offset(rows, cols), landing(rows), landing(cols));
            }
        }
        if end != 0 {
            self.enter(id.offset(rows, 0), landing(rows), bits::shift(end, cols));
        }
    }

    /// The `new` cells that may step in `direction`, of the side and of the end that it faces.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn leaving_diagonally(&self, id: BlockId, new: &Edges, direction: Direction) -> (Word, Word) {
        let delta @ (rows, cols) = direction.delta();
        let (side, end) = (new.sides[usize::from(cols > 0)], new.ends[usize::from(rows > 0)]);
        (
            self.past_corners(side, id.cell(0, edge(cols)), true, delta),
            self.past_corners(end, id.cell(edge(rows), 0), false, delta),
        )
    }

    /// Those `cells` of the column or row from `first` that the corner rule lets step by `delta`.
    /// The cells beside such a step lie in up to four blocks, so the grid itself is asked.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn past_corners(
        &self,
        mut cells: Word,
        first: Cell,
        is_column: bool,
        delta: (i32, i32),
    ) -> Word {
        let corners = self.moves.corners();
        if corners != Corners::Ignore {
            for bit in ones(cells) {
                let from = first.offset(if is_column { (bit as i32, 0) } else { (0, bit as i32) });
                let is_allowed = self.grid.corners_allow(corners, from, from.offset(delta));
                cells ^= Word::from(!is_allowed) << bit;
            }
        }
        cells
    }

    /// Makes seeds of those `cols` of a block's `rows` that are open and not yet reached.
    #[inline(always)]
    fn enter(&mut self, id: BlockId, rows: Word, cols: Word) {
        // The reader needs the most stack, so it is called before the seeding, not from it.
        self.blocks.load(self.grid, id);
        self.seed(id, rows, cols);
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn seed(&mut self, id: BlockId, rows: Word, cols: Word) -> Option<()> {
        let Block { open, reached, record } = self.blocks.get(id)?;
        // Cells of a side that have stepped out are known to be reached.
        let known = |side: usize| {
            if cols == 1 << (side * (WORD_BITS - 1)) { record.sent.sides[side] } else { 0 }
        };
        let (rows, mut seeded) = (rows & !(known(0) | known(1)), 0);
        if HAS_VECTORS && rows.count_ones() > 12 {
            // So many rows can only be entered by one column.
            let col = cols.trailing_zeros() % Word::BITS;
            for row in 0..reached.len().min(open.len()).min(WORD_BITS) {
                let seed = rows >> row & (open[row] & !reached[row]) >> col & 1;
                reached[row] |= seed << col;
                seeded |= seed << row;
            }
        } else {
            for row in ones(rows) {
                let (Some(open), Some(reached)) = (open.get(row), reached.get_mut(row)) else {
                    break;
                };
                let seeds = cols & open & !*reached;
                *reached |= seeds;
                seeded |= Word::from(seeds != 0) << row;
            }
        }

        let joins_queue = record.seeded == 0 && seeded != 0;
        record.seeded |= seeded;
        if joins_queue {
            record.next_in_queue = BlockId::NONE;
            if self.head == BlockId::NONE {
                self.head = id;
            } else {
                self.blocks.get(self.tail)?.record.next_in_queue = id;
            }
            self.tail = id;
        }
        Some(())
    }
}

/// The row or column of a block that a step by `change` leaves from.
#[inline(always)]
const fn edge(change: i32) -> usize {
    if change > 0 { WORD_BITS - 1 } else { 0 }
}

/// The reached cells along a block's edges that were not `sent` yet, and now are.
#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
fn take_new_edges<S: Simd>(reached: &[Word], sent: &mut Edges, gains: Gains) -> Edges {
    let mut new = Edges::default();
    for side in 0..2 {
        let col = side * (WORD_BITS - 1);
        if gains.cols >> col & 1 != 0 {
            // Row by row, it pays to look only at those that gained.
            let column = if HAS_VECTORS {
                S::column(reached, col)
            } else {
                let first = gains.rows.trailing_zeros() as usize % WORD_BITS;
                let rows = reached.get(first..=(gains.rows | 1).ilog2() as usize);
                rows.unwrap_or_default().iter().rfold(0, |column, row| column << 1 | row >> col & 1)
                    << first
            };
            new.sides[side] = column & !sent.sides[side];
            sent.sides[side] |= new.sides[side];
        }
        new.ends[side] = reached.get(col).map_or(0, |row| row & !sent.ends[side]);
        sent.ends[side] |= new.ends[side];
    }
    new
}
