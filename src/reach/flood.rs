//! Flooding a grid a block at a time.
//!
//! ```text
//! while a block has seeded rows:
//!     take every step that stays inside it
//!     for the cells that it gained on its edges: seed the cells that they step to next door
//! ```

use super::{any_moves, four_ways};
use crate::bits::{self, WORD_BITS, Word, ones};
use crate::moves::Direction;
use crate::simd::{Cpu, Portable, Token, dispatch};
use crate::store::{Arena, BlockId, Blocks, Levels};
use crate::{Cell, Corners, Error, Grid, Moves, SMALL};

/// The first planes of a block. Among walls, one for each straight direction follows, with the cells
/// whose step that way is barred. The last are a caller's own.
pub(super) const OPEN: u32 = 0;
pub(super) const REACHED: u32 = 1;

/// What a block keeps beside its cells.
#[derive(Clone, Copy)]
pub(super) struct Record {
    /// The rows with reached cells whose steps are still to be taken. The block is listed exactly
    /// while there are any, so the lists cannot fill.
    seeded: Word,
    /// The cells whose steps out of the block have been taken.
    sent: Edges,
}

/// Cells along the edges of a block.
#[derive(Clone, Copy, Default)]
struct Edges {
    /// The first and the last column, a bit for each row.
    sides: [Word; 2],
    /// The first and the last row.
    ends: [Word; 2],
}

/// The rows of a block.
pub(super) struct Block<'b> {
    pub open: &'b [Word],
    pub reached: &'b mut [Word],
    /// The four planes of barred steps, or none.
    pub barred: &'b [Word],
}

/// Where a visit may have gained cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Gains {
    pub rows: Word,
    pub cols: Word,
}

/// How a flood steps.
#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub moves: Moves,
    /// Whether a step counts only if it can be taken back, as in a region.
    pub is_two_way: bool,
}

pub(crate) struct Flood<'f, 's> {
    pub(super) grid: &'f Grid<'f>,
    pub(super) blocks: &'s mut Blocks<'s, Record>,
    pub(super) rule: Rule,
    waiting: Levels<'s, BlockId>,
}

impl<'f, 's> Flood<'f, 's> {
    const fn planes(has_walls: bool, own: u32) -> u32 {
        2 + if has_walls { 4 } else { 0 } + own
    }

    pub(crate) const fn bytes(rows: u32, cols: u32, has_walls: bool, own_planes: u32) -> u64 {
        Blocks::<Record>::bytes(rows, cols, Self::planes(has_walls, own_planes))
            + Levels::<BlockId>::bytes(Blocks::<Record>::count(rows, cols))
    }

    /// `moves` should come from [`Moves::for_reachability`].
    #[inline]
    pub(crate) fn new(
        grid: &'f Grid,
        moves: Moves,
        own_planes: u32,
        arena: &mut Arena<'s>,
    ) -> Result<Self, Error> {
        let blocks = Blocks::new(grid, Self::planes(grid.has_walls(), own_planes), arena)?;
        let waiting = Levels::new(blocks.len(), arena)?;
        Ok(Self { grid, blocks, rule: Rule { moves, is_two_way: false }, waiting })
    }

    /// Seeds the flood, and opens its ends if the moves say so.
    #[inline(always)]
    pub(crate) fn start(&mut self, starts: &[Cell], goal: Option<Cell>) {
        if let (Some(goal), true) = (goal, self.rule.moves.opens_ends()) {
            self.open(goal);
        }
        for &start in starts {
            if self.rule.moves.opens_ends() {
                self.open(start);
            }
            self.start_at(start);
        }
    }

    #[inline(always)]
    pub(crate) fn has_reached(&self, cell: Cell) -> bool {
        self.blocks.contains(REACHED, cell)
    }

    #[inline(always)]
    pub(crate) fn is_dry(&self) -> bool {
        self.waiting.now.is_empty() && self.waiting.next.is_empty()
    }

    fn open(&mut self, cell: Cell) {
        self.load(BlockId::of(cell));
        let (_, [open, ..]) = known!(self.blocks.get_mut(BlockId::of(cell)));
        *known!(open.get_mut(cell.row as usize % WORD_BITS)) |= 1 << (cell.col % Word::BITS);
    }

    #[inline]
    pub(super) fn start_at(&mut self, cell: Cell) {
        self.enter(BlockId::of(cell), 1 << (cell.row % Word::BITS), 1 << (cell.col % Word::BITS));
    }

    /// Floods a block that has seeds. Returns it, with the rows that gained cells, or none when the
    /// flood is over.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> Option<(BlockId, Word)> {
        if self.waiting.now.is_empty() {
            self.waiting.turn();
        }
        let id = self.waiting.now.pop()?;
        let is_four_ways = self.rule.moves.ways() == Moves::FOUR.ways() && !self.grid.has_walls();
        let rows = match Token::for_fills() {
            _ if SMALL => self.visit(Portable, id, is_four_ways, None),
            #[cfg(avx)]
            Token::Avx512(simd) if is_four_ways => simd.enter(
                #[inline(always)]
                || self.visit(simd, id, true, Some(simd)),
            ),
            token if is_four_ways => dispatch!(words token, cpu => self.visit(cpu, id, true, None)),
            token => dispatch!(words token, cpu => self.visit(cpu, id, false, None)),
        };
        Some((id, rows))
    }

    #[inline(always)]
    fn visit(
        &mut self,
        cpu: impl Cpu,
        id: BlockId,
        is_four_ways: bool,
        whole: Option<four_ways::Whole>,
    ) -> Word {
        let new = &mut Edges::default();
        let rows = self.flood_block(cpu, id, is_four_ways, whole, new);
        if is_four_ways && !SMALL {
            unrolled!(way in [0, 1, 2, 3] => self.leave(id, new, Direction(way), false));
        } else if new.sides[0] | new.sides[1] | new.ends[0] | new.ends[1] != 0 {
            let moves = self.rule.moves;
            for direction in moves.directions() {
                let is_free = if direction.is_diagonal() {
                    moves.corners() == Corners::Ignore
                } else {
                    !self.grid.has_walls()
                };
                self.leave(id, new, direction, !is_free);
            }
        }
        rows
    }

    /// Takes the steps within a block. Gives the rows that gained cells, and those of its edges as `new`.
    /// In firmware its frame must be gone before the next block is read.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn flood_block(
        &mut self,
        cpu: impl Cpu,
        id: BlockId,
        is_four_ways: bool,
        whole: Option<four_ways::Whole>,
        new: &mut Edges,
    ) -> Word {
        let is_last = (id.strip + 1) * Word::BITS >= self.grid.cols();
        let inner_sides = Word::from(id.strip > 0) | Word::from(!is_last) << (WORD_BITS - 1);
        let (record, [open, reached, rest]) = known!(self.blocks.get_mut(id));
        let barred = rest.get(..4 * open.len()).unwrap_or_default();
        let (mut block, seeded) =
            (Block { open, reached, barred }, core::mem::take(&mut record.seeded));
        let gains = match is_four_ways {
            true => four_ways::flood(cpu, &mut block, seeded, whole),
            false => any_moves::flood(&mut block, seeded, self.rule),
        };
        record.sent.add(cpu, block.reached, Gains { cols: gains.cols & inner_sides, ..gains }, new);
        gains.rows
    }

    /// Takes the steps in one direction that lead out of a block. Walls or corners may `hinder` them.
    #[inline(always)]
    fn leave(&mut self, id: BlockId, new: &Edges, direction: Direction, hinders: bool) {
        let (rows, cols) = direction.delta();
        let landing = |change: i32| 1 << edge(-change);
        let mut side = if cols == 0 { 0 } else { new.sides[usize::from(cols > 0)] };
        let mut end = if rows == 0 { 0 } else { new.ends[usize::from(rows > 0)] };
        if hinders && side | end != 0 {
            side = self.able_to_step(side, id.cell(0, edge(cols)), (1, 0), direction);
            end = self.able_to_step(end, id.cell(edge(rows), 0), (0, 1), direction);
        }
        if side != 0 {
            self.enter(id.offset((0, cols)), bits::shift(side, rows), landing(cols));
            if rows != 0 && side >> edge(rows) & 1 != 0 {
                self.enter(id.offset((rows, cols)), landing(rows), landing(cols));
            }
        }
        if end != 0 {
            self.enter(id.offset((rows, 0)), landing(rows), bits::shift(end, cols));
        }
    }

    /// Those `cells` of the line from `first` that can step in `direction`. Such a step concerns up
    /// to four blocks, so the grid itself is asked.
    #[inline(never)]
    fn able_to_step(
        &self,
        mut cells: Word,
        first: Cell,
        along: (i32, i32),
        direction: Direction,
    ) -> Word {
        let Rule { moves, is_two_way } = self.rule;
        let is_open = |cell| {
            self.grid.is_open(cell) || moves.opens_ends() && self.blocks.contains(OPEN, cell)
        };
        for bit in ones(cells) {
            let from = first.offset((along.0 * bit as i32, along.1 * bit as i32));
            let is_able = self.grid.can_step(moves, from, direction, &is_open)
                && (!is_two_way
                    || self.grid.can_step(
                        moves,
                        from.offset(direction.delta()),
                        direction.opposite(),
                        &is_open,
                    ));
            cells ^= Word::from(!is_able) << bit;
        }
        cells
    }

    /// Reads a block, if it is in the grid and this is its first use.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    pub(super) fn load(&mut self, id: BlockId) {
        if self.blocks.lacks(id) {
            self.read(id);
        }
    }

    #[cfg_attr(not(small), inline(never))]
    fn read(&mut self, id: BlockId) {
        // No step leaves the grid, so its first and last rows count as sent from the start.
        let all_if = |is_border: bool| Word::from(is_border).wrapping_neg();
        let ends = [all_if(id.band == 0), all_if((id.band + 1) * Word::BITS >= self.grid.rows())];
        let (grid, first) = (self.grid, id.cell(0, 0));
        let (height, rest) = known!(self.blocks.insert(
            id,
            Record { seeded: 0, sent: Edges { sides: [0; 2], ends } },
            grid
        ));
        if grid.has_walls() {
            any_moves::read_barred(grid, first, self.rule.moves, height, rest);
        }
    }

    /// Makes seeds of those `cols` of a block's `rows` that are open and not yet reached.
    #[inline(always)]
    fn enter(&mut self, id: BlockId, rows: Word, cols: Word) {
        // The reader needs the most stack, so it is called before the seeding, not from it.
        self.load(id);
        self.seed(id, rows, cols);
    }

    /// Inlined, this gains the desktop a tenth. It would cost firmware 1 KiB of flash.
    #[cfg_attr(not(small), inline(always))]
    fn seed(&mut self, id: BlockId, rows: Word, cols: Word) {
        /// From this many rows, a pass over all of them beats picking them out.
        const MANY_ROWS: u32 = 13;
        let Some((record, [open, reached, _])) = self.blocks.get_mut(id) else { return };
        // Cells of a side that have stepped out are known to be reached.
        let known =
            |side: usize| if cols == 1 << edge(side as i32) { record.sent.sides[side] } else { 0 };
        let (rows, mut seeded) = (rows & !(known(0) | known(1)), 0);
        if !SMALL && rows.count_ones() >= MANY_ROWS {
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
                let seeds = cols & *open & !*reached;
                *reached |= seeds;
                seeded |= Word::from(seeds != 0) << row;
            }
        }
        self.waiting.next.push_if(record.seeded == 0 && seeded != 0, id);
        record.seeded |= seeded;
    }
}

/// The row or column of a block that a step by `change` leaves from.
#[inline(always)]
const fn edge(change: i32) -> usize {
    if change > 0 { WORD_BITS - 1 } else { 0 }
}

impl Edges {
    /// Adds the reached cells along a block's edges, and puts those that were not among these in `new`.
    #[inline(always)]
    fn add(&mut self, cpu: impl Cpu, reached: &[Word], gains: Gains, new: &mut Self) {
        for side in 0..2 {
            let col = edge(side as i32);
            if gains.cols >> col & 1 != 0 {
                let first = gains.rows.trailing_zeros() as usize % WORD_BITS;
                let rows = known!(reached.get(first..=(gains.rows | 1).ilog2() as usize));
                new.sides[side] = cpu.column(rows, col) << first & !self.sides[side];
                self.sides[side] |= new.sides[side];
            }
            new.ends[side] = reached.get(col).map_or(0, |row| row & !self.ends[side]);
            self.ends[side] |= new.ends[side];
        }
    }
}
