//! The grid as lines of bits along both axes, read as far as a search has looked.

use super::{Arena, Output, bytes_of};
use crate::bits::{WORD_BITS, Word, groups};
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::simd::{Cpu, Token, dispatch};
use crate::{Cell, Error, SMALL};
use core::mem::MaybeUninit;

/// The way that lines run. It is the index of whatever there is one of for each.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Axis {
    Row,
    Col,
}

impl Axis {
    /// That of a straight step.
    #[inline(always)]
    pub const fn of(direction: Direction) -> Self {
        if direction.0 < 2 { Self::Row } else { Self::Col }
    }

    /// A cell as (line, place along it), or back again.
    #[inline(always)]
    pub const fn view(self, cell: Cell) -> Cell {
        match self {
            Self::Row => cell,
            Self::Col => cell.transposed(),
        }
    }
}

/// What is read is a box of whole blocks, each a word square, so one test tells whether a cell is in it.
pub(crate) struct Lines<'t, 's> {
    terrain: &'t Terrain<'t>,
    planes: [Plane<'s>; 2],
    /// A flag for each cell, laid out like the rows and read likewise.
    flags: &'s mut [MaybeUninit<Word>],
}

/// For each word across the grid, that word of every line, and of a blocked line before and after them.
struct Plane<'s> {
    words: &'s mut [MaybeUninit<Word>],
    /// The lines of the grid.
    len: u32,
    /// The lines of the box, whose ends are on the edge of a block or of the grid.
    read: Span,
    /// Those of them that have an initialised line on either side.
    inner: Span,
}

#[derive(Clone, Copy, Default)]
struct Span {
    first: u32,
    len: u32,
}

impl Span {
    #[inline(always)]
    const fn contains(self, at: u32) -> bool {
        at.wrapping_sub(self.first) < self.len
    }
}

impl Plane<'_> {
    #[inline(always)]
    const fn words(lines: u32, along: u32, word_bits: u32) -> u32 {
        (lines + 2) * groups(along, word_bits)
    }

    /// The index of the word with `at`, which is given as [`Axis::view`] gives it.
    #[inline(always)]
    const fn index_of(&self, at: Cell) -> usize {
        (at.col / Word::BITS * (self.len + 2) + at.row) as usize + 1
    }

    /// Widens what is read to take in the lines round `at`.
    #[inline(never)]
    fn include(&mut self, at: u32) {
        let (mut first, mut last) = (at.saturating_sub(1), at + 1);
        if self.read.len != 0 {
            (first, last) =
                (first.min(self.read.first), last.max(self.read.first + self.read.len - 1));
        }
        let (first, end) =
            (first - first % Word::BITS, ((last | (Word::BITS - 1)) + 1).min(self.len));
        self.read = Span { first, len: end - first };
        let (first, end) = (first + u32::from(first != 0), end - u32::from(end != self.len));
        self.inner = Span { first, len: end - first };
    }
}

/// A word of a line that has been read, as have the lines on either side.
pub(crate) struct Ray<'l> {
    /// That word of the line before.
    before: *const MaybeUninit<Word>,
    first: u32,
    along: &'l Plane<'l>,
    across: &'l Plane<'l>,
}

impl Ray<'_> {
    /// The place of the word's first cell.
    #[inline(always)]
    pub const fn first(&self) -> u32 {
        self.first
    }

    /// The word, between those of the lines on either side.
    #[inline(always)]
    pub const fn three_lines(&self) -> [Word; 3] {
        // SAFETY: a ray is only made, or moved, where all three have been read.
        unsafe { self.before.cast::<[Word; 3]>().read() }
    }

    /// Moves to the next word, or to the one before, if that has been read.
    #[inline(always)]
    pub fn advance(&mut self, is_forward: bool) -> bool {
        let sign = if is_forward { 1 } else { -1 };
        let (first, pitch) =
            (self.first.wrapping_add_signed(sign * Word::BITS as i32), self.along.len + 2);
        let is_read = self.across.read.contains(first);
        if is_read {
            (self.first, self.before) =
                (first, self.before.wrapping_offset(sign as isize * pitch as isize));
        }
        is_read
    }

    /// Whether the line has a cell in this place.
    #[inline(always)]
    pub const fn has(&self, place: u32) -> bool {
        place < self.across.len
    }
}

impl<'t, 's> Lines<'t, 's> {
    /// The same in every build.
    #[inline(always)]
    pub const fn bytes(rows: u32, cols: u32) -> u64 {
        bytes_of::<u64>(
            2 * Plane::words(rows, cols, 64) as u64 + Plane::words(cols, rows, 64) as u64,
        ) | 7
    }

    #[inline(always)]
    pub fn new(terrain: &'t Terrain, arena: &mut Arena<'s>) -> Result<Self, Error> {
        let (rows, cols, none) = (terrain.rows, terrain.cols, Span::default());
        let [by_rows, by_cols] =
            [Plane::words(rows, cols, Word::BITS), Plane::words(cols, rows, Word::BITS)];
        let planes = [
            Plane { words: arena.take(by_rows as usize)?, len: rows, read: none, inner: none },
            Plane { words: arena.take(by_cols as usize)?, len: cols, read: none, inner: none },
        ];
        Ok(Self { terrain, planes, flags: arena.take(by_rows as usize)? })
    }

    /// The line through `at`, which is given as [`Axis::view`] gives it. None until the cells round it have been
    /// [read](Self::read_round).
    #[inline(always)]
    pub fn ray(&self, axis: Axis, at: Cell) -> Option<Ray<'_>> {
        let (along, across) = (&self.planes[axis as usize], &self.planes[1 - axis as usize]);
        (along.inner.contains(at.row) && across.read.contains(at.col)).then(|| Ray {
            before: along.words.as_ptr().wrapping_add(along.index_of(at) - 1),
            first: at.col - at.col % Word::BITS,
            along,
            across,
        })
    }

    /// None until it has been read. Cells outside the grid are blocked.
    #[inline(always)]
    pub fn is_open(&self, cell: Cell) -> Option<bool> {
        if let Some(ray) = self.ray(Axis::Row, cell) {
            return Some(ray.three_lines()[1].wrapping_shr(cell.col) & 1 != 0);
        }
        (cell.row >= self.planes[0].len || cell.col >= self.planes[1].len).then_some(false)
    }

    /// The word with the flag of `cell`, if it is within the box.
    #[inline(always)]
    pub fn flags(&mut self, cell: Cell) -> Option<&mut Word> {
        let [rows, cols] = &self.planes;
        // SAFETY: reading a block clears its flags.
        (rows.read.contains(cell.row) && cols.read.contains(cell.col))
            .then(|| unsafe { self.flags.get_unchecked_mut(rows.index_of(cell)).assume_init_mut() })
    }

    /// Widens the box to take in the cells round one of the grid's.
    #[cold]
    #[inline(never)]
    pub fn read_round(&mut self, cell: Cell) {
        known!((cell.row < self.planes[0].len && cell.col < self.planes[1].len).then_some(()));
        let before = [self.planes[0].read, self.planes[1].read];
        self.planes[0].include(cell.row);
        self.planes[1].include(cell.col);
        let [rows, cols] = [self.planes[0].read, self.planes[1].read];
        let mut first = Cell::new(rows.first, cols.first);
        while rows.contains(first.row) {
            if !(before[0].contains(first.row) && before[1].contains(first.col)) {
                self.read_block(first);
            }
            first.col += Word::BITS;
            if !cols.contains(first.col) {
                first = Cell::new(first.row + Word::BITS, cols.first);
            }
        }
    }

    #[inline(always)]
    fn read_block(&mut self, first: Cell) {
        let [rows, cols] = &mut self.planes;
        let flags = self.flags.as_mut_ptr().wrapping_add(rows.index_of(first));
        let open = self.terrain.read(first, rows.block(first));
        // SAFETY: the flags are laid out like the rows.
        Output::uninit(unsafe { core::slice::from_raw_parts_mut(flags, open.len()) }).fill(0);
        write_transposed(open, cols.block(first.transposed()));
    }
}

impl Plane<'_> {
    /// The words of the block that begins at `first`. The blocked lines that touch it are written.
    #[inline(never)]
    fn block(&mut self, first: Cell) -> Output<'_, Word> {
        let (at, left) = (self.index_of(first), (self.len - first.row) as usize);
        // SAFETY: the block is in the grid, so these are words of its lines, or of the blocked ones.
        unsafe {
            self.words.get_unchecked_mut(at - first.row as usize - 1).write(0);
            self.words.get_unchecked_mut(at + left).write(0);
            Output::uninit(self.words.get_unchecked_mut(at..at + left.min(WORD_BITS)))
        }
    }
}

/// Writes every one of `cols`, which are no more than a word has bits.
#[inline(never)]
fn write_transposed(rows: &[Word], cols: Output<Word>) {
    /// So many are quicker picked out one by one.
    const FEW: usize = 4;
    dispatch!(Token::current(), cpu => if cols.len() == WORD_BITS {
        cpu.transpose(known!(cols.copy_or_fill(rows, 0).first_chunk_mut()));
    } else if !SMALL && cols.len() > FEW {
        let square = &mut [MaybeUninit::uninit(); WORD_BITS];
        let square = known!(Output::uninit(square).copy_or_fill(rows, 0).first_chunk_mut());
        cpu.transpose(square);
        cols.copy_or_fill(square, 0);
    } else {
        for (col, word) in cols.fill(0).iter_mut().enumerate() {
            *word = cpu.column(rows, col);
        }
    });
}
