//! Flooding a grid: a queue of the blocks that have seeds, and the steps between blocks.

use super::blocks::{Block, BlockId, Blocks, Edges};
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
        self.enter(BlockId::of(cell), 1 << (cell.row % Word::BITS), 1 << (cell.col % Word::BITS));
    }

    /// Floods the block that has waited longest. Returns it, with the rows that gained cells, or
    /// none when the flood is over.
    #[cfg_attr(vectors, inline)]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn advance(&mut self) -> Option<(BlockId, Word)> {
        let id = Some(self.head).filter(|&id| id != BlockId::NONE)?;
        // A constant set folds every test of a direction away.
        let rows = if HAS_VECTORS && self.moves == Moves::FOUR {
            dispatch_words!(S => self.visit::<S>(id, Moves::FOUR))
        } else {
            dispatch_words!(S => self.visit::<S>(id, self.moves))
        };
        Some((id, rows))
    }

    #[inline(always)]
    fn visit<S: Simd>(&mut self, id: BlockId, moves: Moves) -> Word {
        let mut new = Edges::default();
        let rows = self.flood_inside::<S>(id, moves, &mut new);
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
        rows
    }

    /// Takes a block off the queue and floods it. Returns the rows that may have gained cells, and
    /// leaves in `new` the cells of its edges that have not stepped out yet.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn flood_inside<S: Simd>(&mut self, id: BlockId, moves: Moves, new: &mut Edges) -> Word {
        let Some(Block { open, reached, record }) = self.blocks.get(id) else { return 0 };
        self.head = record.next_in_queue;
        let gains = flood_block::<S>(open, reached, core::mem::take(&mut record.seeded), moves);

        let sent = &mut record.sent;
        let has_side = [id.strip > 0, (id.strip + 1) * Word::BITS < self.grid.cols()];
        for side in 0..2 {
            let col = side * (WORD_BITS - 1);
            if has_side[side] && gains.cols >> col & 1 != 0 {
                let column = if HAS_VECTORS {
                    S::column(reached, col)
                } else {
                    // Row by row, it pays to look only at those that gained.
                    let first = gains.rows.trailing_zeros() as usize;
                    let rows = first..=(gains.rows | 1).ilog2() as usize;
                    S::column(reached.get(rows).unwrap_or_default(), col) << (first % WORD_BITS)
                };
                new.sides[side] = column & !sent.sides[side];
                sent.sides[side] |= new.sides[side];
            }
            new.ends[side] = reached.get(col).map_or(0, |row| row & !sent.ends[side]);
            sent.ends[side] |= new.ends[side];
        }
        gains.rows
    }

    /// Takes the steps in one direction that lead out of a block.
    #[inline(always)]
    fn leave(&mut self, id: BlockId, new: &Edges, delta @ (rows, cols): (i32, i32)) {
        let edge = |change: i32| if change > 0 { WORD_BITS - 1 } else { 0 };
        let landing = |change: i32| 1 << edge(-change);
        let mut side = if cols != 0 { new.sides[usize::from(cols > 0)] } else { 0 };
        let mut end = if rows != 0 { new.ends[usize::from(rows > 0)] } else { 0 };
        if rows != 0 && cols != 0 {
            side = self.past_corners(side, id.cell(0, edge(cols)), true, delta);
            end = self.past_corners(end, id.cell(edge(rows), 0), false, delta);
            if side >> edge(rows) & 1 != 0 {
                self.enter(id.offset(rows, cols), landing(rows), landing(cols));
            }
        }
        if side != 0 {
            self.enter(id.offset(0, cols), bits::shift(side, rows), landing(cols));
        }
        if end != 0 {
            self.enter(id.offset(rows, 0), landing(rows), bits::shift(end, cols));
        }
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
        let (height, mut seeded) = (reached.len().min(open.len()).min(WORD_BITS), 0);
        let mut seed = |row: usize, cols: Word| {
            if let (Some(open), Some(reached)) = (open.get(row), reached.get_mut(row)) {
                let seeds = cols & open & !*reached;
                *reached |= seeds;
                seeded |= Word::from(seeds != 0) << row;
            }
        };
        if HAS_VECTORS && rows.count_ones() > 12 {
            (0..height).for_each(|row| seed(row, cols & (rows >> row & 1).wrapping_neg()));
        } else {
            ones(rows).for_each(|row| seed(row, cols));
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
