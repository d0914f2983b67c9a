//! Flooding a grid a block at a time.
//!
//! ```text
//! while a block has seeded rows:
//!     take every step that stays inside it
//!     for the cells that it gained on its edges: seed the cells that they step to next door
//! ```
//!
//! A visit is one function where that brings it a token's instructions, and several where flash is scarce.

use super::{any_moves, four_ways};
use crate::bits::{self, WORD_BITS, Word, ones};
use crate::moves::Direction;
use crate::simd::{Cpu, Portable, Token, dispatch};
use crate::store::{Arena, BlockId, Blocks, Levels, Output};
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

impl Default for Record {
    #[inline(always)]
    fn default() -> Self {
        // Known zeros would become a call to newlib-nano's memset, which takes a byte at a time.
        let none = if SMALL { core::hint::black_box(0) } else { 0 };
        Self { seeded: none, sent: Edges { sides: [none; 2], ends: [none; 2] } }
    }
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
    #[inline(always)]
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
    #[inline]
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
        let (id, new) = (self.waiting.now.pop()?, &mut Edges::default());
        let is_four_ways = self.rule.moves.ways() == Moves::FOUR.ways() && !self.grid.has_walls();
        macro_rules! visit {
            ($cpu:expr, $is_four_ways:expr, $whole:expr) => {{
                let rows = self.flood_inside($cpu, id, $is_four_ways, $whole, new);
                self.leave_every_way(id, new, $is_four_ways && !SMALL);
                rows
            }};
        }
        let rows = match Token::for_fills() {
            _ if SMALL => visit!(Portable, is_four_ways, None),
            #[cfg(avx)]
            Token::Avx512(simd) if is_four_ways => simd.enter(
                #[inline(always)]
                || visit!(simd, true, Some(simd)),
            ),
            token if is_four_ways => dispatch!(words token, cpu => visit!(cpu, true, None)),
            token => dispatch!(words token, cpu => visit!(cpu, false, None)),
        };
        Some((id, rows))
    }

    /// Takes the steps within a block. Gives the rows that gained cells, and those of its edges as `new`.
    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn flood_inside(
        &mut self,
        cpu: impl Cpu,
        id: BlockId,
        is_four_ways: bool,
        whole: Option<four_ways::Whole>,
        new: &mut Edges,
    ) -> Word {
        let (record, [open, reached, rest]) = known!(self.blocks.get_mut(id));
        let barred = rest.get(..4 * open.len()).unwrap_or_default();
        let (block, seeded) =
            (&mut Block { open, reached, barred }, core::mem::take(&mut record.seeded));
        let gains = match is_four_ways {
            true => four_ways::flood(cpu, block, seeded, whole),
            #[cfg(vectors)]
            false if let Some(gains) = super::bands::try_flood(block, seeded, self.rule) => gains,
            false => any_moves::flood(block, seeded, self.rule),
        };
        *new = record.sent.take_new(cpu, block.reached, gains, id, self.grid);
        gains.rows
    }

    #[cfg_attr(small, inline(never))]
    #[cfg_attr(not(small), inline(always))]
    fn leave_every_way(&mut self, id: BlockId, new: &Edges, is_four_ways: bool) {
        if is_four_ways {
            unrolled!(way in [0, 1, 2, 3] => self.leave(id, new.toward(Direction(way)), Direction(way)));
        } else {
            for way in ones(Word::from(self.rule.moves.ways() & new.ways_out())) {
                let direction = Direction(way as u8);
                let is_hindered = match direction.is_diagonal() {
                    true => self.rule.moves.corners() != Corners::Ignore,
                    false => self.grid.has_walls(),
                };
                let lines = &mut new.toward(direction);
                if is_hindered {
                    self.keep_able(id, lines, direction);
                }
                self.leave(id, *lines, direction);
            }
        }
    }

    /// Takes the steps in one direction out of a block, from cells of its side and of its end.
    #[inline(always)]
    fn leave(&mut self, id: BlockId, [side, end]: [Word; 2], direction: Direction) {
        let ((rows, cols), landing) = (direction.delta(), |change: i32| 1 << edge(-change));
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

    /// Keeps those cells [toward](Edges::toward) a direction that can step that way. Walls and corners
    /// concern up to four blocks, so the grid itself is asked.
    #[inline(never)]
    fn keep_able(&self, id: BlockId, lines: &mut [Word; 2], direction: Direction) {
        let (rows, cols) = direction.delta();
        let is_checked_back = self.rule.is_two_way && self.grid.has_walls();
        for (line, cells) in lines.iter_mut().enumerate() {
            for bit in ones(*cells) {
                let from =
                    if line == 0 { id.cell(bit, edge(cols)) } else { id.cell(edge(rows), bit) };
                let is_able = self.can_step(from, direction)
                    && (!is_checked_back
                        || self.can_step(from.offset((rows, cols)), direction.opposite()));
                *cells ^= Word::from(!is_able) << bit;
            }
        }
    }

    /// Seeding sees whether the cell that it lands on is open.
    #[inline(never)]
    fn can_step(&self, from: Cell, direction: Direction) -> bool {
        self.grid.can_step(self.rule.moves, from, direction, |cell| self.is_open(cell))
    }

    #[inline(never)]
    fn is_open(&self, cell: Cell) -> bool {
        self.grid.is_open(cell) || self.rule.moves.opens_ends() && self.blocks.contains(OPEN, cell)
    }

    /// Reads a block, if it is in the grid and this is its first use.
    #[inline(always)]
    pub(super) fn load(&mut self, id: BlockId) {
        if self.blocks.lacks(id) {
            self.read(id);
        }
    }

    #[inline(never)]
    fn read(&mut self, id: BlockId) {
        if let Some(open) = self.blocks.insert(id) {
            self.grid.read(id.cell(0, 0), Output::new(open));
            if self.grid.has_walls() {
                self.read_barred(id);
            }
        }
    }

    #[inline(never)]
    fn read_barred(&mut self, id: BlockId) {
        let (_, [open, _, rest]) = known!(self.blocks.get_mut(id));
        any_moves::read_barred(self.grid, id.cell(0, 0), self.rule.moves, open.len(), rest);
    }

    /// Makes seeds of those `cols` of a block's `rows` that are open and not yet reached.
    #[inline(always)]
    fn enter(&mut self, id: BlockId, rows: Word, cols: Word) {
        // The reader needs the most stack, so it is called before the seeding, not from it.
        self.load(id);
        self.seed(id, rows, cols);
    }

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
    /// A bit for each direction in which a step may take one of them out of the block.
    #[inline(always)]
    fn ways_out(&self) -> u8 {
        let mut straight = 0;
        unrolled!(way in [0, 1, 2, 3] => {
            let [side, end] = self.toward(Direction(way));
            straight |= u8::from(side | end != 0) << way;
        });
        if straight == 0 { 0 } else { straight | 0xF0 }
    }

    /// The cells of the side, and of the end, that a step in `direction` takes out of the block.
    #[inline(always)]
    const fn toward(&self, direction: Direction) -> [Word; 2] {
        let (rows, cols) = direction.delta();
        [
            if cols == 0 { 0 } else { self.sides[(cols > 0) as usize] },
            if rows == 0 { 0 } else { self.ends[(rows > 0) as usize] },
        ]
    }

    /// The reached cells along a block's edges that were not among these yet, and now are.
    #[inline(always)]
    fn take_new(
        &mut self,
        cpu: impl Cpu,
        reached: &[Word],
        gains: Gains,
        id: BlockId,
        grid: &Grid,
    ) -> Self {
        let mut new = Self::default();
        for side in 0..2 {
            // No step leaves the grid.
            let is_inner =
                |at: u32, len: u32| if side == 0 { at > 0 } else { (at + 1) * Word::BITS < len };
            let col = edge(side as i32);
            if is_inner(id.strip, grid.cols()) && gains.cols >> col & 1 != 0 {
                let first = gains.rows.trailing_zeros() as usize % WORD_BITS;
                let rows = known!(reached.get(first..=(gains.rows | 1).ilog2() as usize));
                new.sides[side] = cpu.column(rows, col) << first & !self.sides[side];
                self.sides[side] |= new.sides[side];
            }
            if is_inner(id.band, grid.rows()) {
                new.ends[side] = known!(reached.get(col)) & !self.ends[side];
                self.ends[side] |= new.ends[side];
            }
        }
        new
    }
}
