//! The state of a search by levels: a mark for each cell, and a queue of places.
//!
//! A level that outgrows the queue is spilled, and comes back in batches. The queue holds a fixed
//! share of all cells, so only a fixed number of levels can be that large.
//!
//! Only cells of the grid enter the queue, and the chunks round each are read before its turn. That is
//! what lets [`Turn`] check no bounds.

use super::marks::{BLOCKED, DIRECTED, FOUND, UNFOUND};
use super::spill::Spill;
use super::{Arena, List, Marks, Place, bytes_of};
use crate::cell::Delta;
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::size::larger;
use crate::{Cell, Error, SMALL, Walls};
use core::marker::PhantomData;

/// The grid is read this many steps ahead of the front, so most levels need not ask what is read.
const READ_AHEAD: u32 = 8;
/// Once a search has come so far that it has likely found a cell in this many, the rest of the grid
/// costs little more to read.
const READ_ALL_AT: u32 = 16;
/// About how many cells are read round a start.
const FIRST_READ: u32 = 1024;
/// The slots that one turn may write: one for each step, and one for a step that is not taken.
const TURN_SLOTS: usize = 9;

/// It lies in the scratch, as firmware has no stack to spare. Each method that takes a terrain must be
/// given the same one.
pub(crate) struct Board<'s> {
    pub marks: Marks<'s>,
    /// Those from `head` to `level_end` are the batch, and the rest are of the next level.
    queue: List<'s, Place>,
    head: usize,
    level_end: usize,
    spill: Spill<'s>,
    /// The steps to the cells of the batch.
    level: u32,
    /// The cells round those of every level before this one are read.
    read_until: u32,
    /// How many more cells must be found before all are read.
    until_read_all: u32,
}

impl<'s> Board<'s> {
    /// With so many, making room always leaves enough for a turn.
    const LEAST_CAPACITY: usize = 3 * TURN_SLOTS;

    /// What is not the queue, the same in every build.
    #[inline(always)]
    const fn fixed_bytes(rows: u32, cols: u32, has_walls: bool) -> u64 {
        const { assert!(bytes_of::<Self>(1) <= 208 && align_of::<Self>() == align_of::<Place>()) };
        Marks::bytes(rows, cols, has_walls) + Spill::bytes(rows, cols) + 208
    }

    /// With a queue that holds one cell in 256, which bounds the scans of spilled levels.
    pub const fn bytes(rows: u32, cols: u32, has_walls: bool) -> u64 {
        Self::fixed_bytes(rows, cols, has_walls)
            + 8 * larger(Self::LEAST_CAPACITY as u64, (rows * cols / 256) as u64)
    }

    /// A spill changes the order of a level. If that `is_seen`, the queue is only as long as it would be
    /// on a 64-bit target.
    #[inline(never)]
    pub fn new(
        terrain: &Terrain,
        is_seen: bool,
        arena: &mut Arena<'s>,
    ) -> Result<&'s mut Self, Error> {
        let &Terrain { grid, rows, cols, .. } = terrain;
        let spare =
            arena.len().saturating_sub(Self::fixed_bytes(rows, cols, grid.has_walls()) as usize);
        if spare < 8 * Self::LEAST_CAPACITY {
            return Err(Error::ScratchTooSmall);
        }
        let board = Self {
            marks: Marks::new(terrain, arena)?,
            spill: Spill::new(rows, cols, arena)?,
            queue: List::new(spare / if is_seen { 8 } else { size_of::<Place>() }, arena)?,
            head: 0,
            level_end: 0,
            level: u32::MAX,
            read_until: 0,
            until_read_all: (rows * cols).saturating_sub(FIRST_READ) / READ_ALL_AT,
        };
        arena.keep(board)
    }

    /// Makes a start of a cell of the whole grid, unless it has been found, or is blocked and the moves do
    /// not open it. No search may be under way.
    #[inline]
    pub fn start_at(&mut self, terrain: &Terrain, cell: Cell) {
        let cell = cell.minus(terrain.origin);
        if self.marks.start_at(terrain, cell) {
            self.enqueue(cell);
        }
    }

    /// Makes a start of a cell that has been found. No search may be under way.
    #[inline]
    pub fn resume_at(&mut self, cell: Cell) {
        known!((self.marks.get(cell) != BLOCKED).then_some(()));
        self.enqueue(cell);
    }

    #[inline(always)]
    fn enqueue(&mut self, cell: Cell) {
        self.make_room();
        self.queue.push(self.marks.geometry.place_of(cell));
        self.level = u32::MAX;
        if self.read_until != u32::MAX {
            self.read_until = 0;
        }
    }

    /// Leaves room for a turn, as there was whenever a level began.
    #[inline(always)]
    fn make_room(&mut self) {
        if self.queue.room() < TURN_SLOTS {
            self.compact_or_spill();
        }
    }

    #[cold]
    #[inline(never)]
    fn compact_or_spill(&mut self) {
        if self.head < (self.queue.len() + self.queue.room()) / 3 {
            self.spill_next();
        } else {
            self.queue.drop_first(self.head);
            (self.head, self.level_end) = (0, self.level_end - self.head);
        }
    }

    fn spill_next(&mut self) {
        self.spill.put(known!(self.queue.get(self.level_end..)));
        self.queue.truncate(self.level_end);
    }

    /// Readies a batch, and gives the steps to its cells. None when the search is over.
    #[inline(never)]
    pub fn next_batch(&mut self, terrain: &Terrain) -> Option<u32> {
        self.make_room();
        if self.head == self.level_end {
            if self.spill.is_in_use() {
                self.spill_next();
                self.queue.clear();
                self.level = self.level.wrapping_add(self.spill.take(&mut self.queue).into());
                // A level that large has paid for reading everything.
                (self.head, self.until_read_all) = (0, 0);
            } else {
                self.level = self.level.wrapping_add(1);
            }
            self.level_end = self.queue.len();
        }
        let len = Some(self.level_end - self.head).filter(|&len| len != 0)?;
        if self.read_until != u32::MAX
            && (self.until_read_all == 0 || self.level >= self.read_until)
        {
            self.until_read_all =
                self.until_read_all.saturating_sub((len as u32).saturating_mul(READ_AHEAD));
            let (reach, len) =
                if self.until_read_all == 0 { (1 << 24, 1) } else { (READ_AHEAD, len) };
            self.read_until = if reach == READ_AHEAD { self.level + reach } else { u32::MAX };
            for at in self.head..self.head + len {
                self.marks.read_round(
                    terrain,
                    self.marks.geometry.cell_of(*known!(self.queue.get(at))),
                    reach,
                );
            }
        }
        Some(self.level)
    }

    #[inline(always)]
    pub fn has_walls(&self) -> bool {
        !self.marks.walls.is_empty()
    }

    /// Gives a turn to each cell of the batch that [`Self::next_batch`] has just readied, and then to
    /// those of the levels before `end_level`, until something needs seeing to. Returns false as soon as a
    /// turn does.
    #[inline(always)]
    pub fn take_turns(
        &mut self,
        end_level: u32,
        mut take: impl FnMut(&mut Turn, u32) -> bool,
    ) -> bool {
        let Cursor { mut head, mut level_end, tail, last_safe, end_level } =
            known!(self.cursor(end_level));
        let (bytes, walls, pitch) = (
            self.marks.bytes.as_mut_ptr().cast(),
            self.marks.walls.as_ptr().cast(),
            self.marks.geometry.pitch,
        );
        let mut turn = Turn {
            bytes,
            walls,
            has_walls: self.has_walls(),
            pitch,
            place: 0,
            half: 0,
            tail,
            is_racing: false,
            board: PhantomData,
        };
        let (mut level, mut front) = (self.level, Front::default());
        let goes_on = 'levels: loop {
            macro_rules! take_level {
                ($is_racing:expr) => {
                    loop {
                        // SAFETY: `head` is before the level's end, and so initialised.
                        (turn.place, turn.is_racing) = (unsafe { head.read().0 }, $is_racing);
                        (head, turn.half) = (head.wrapping_add(1), turn.place % 2);
                        let goes_on = take(&mut turn, level);
                        if !goes_on || turn.tail > last_safe {
                            break 'levels goes_on;
                        }
                        if head == level_end {
                            break;
                        }
                    }
                };
            }
            if !SMALL && front.is_ragged((level_end.addr() - head.addr()) / size_of::<Place>()) {
                take_level!(true);
            } else {
                take_level!(false);
            }
            if turn.tail == level_end || level + 1 >= end_level {
                break true;
            }
            (level_end, level) = (turn.tail, level + 1);
        };
        self.level = level;
        // SAFETY: all three have stayed within the queue.
        unsafe { self.put_back([head, level_end, turn.tail]) };
        goes_on
    }

    /// None unless a batch is ready.
    #[cfg_attr(small, inline(never))]
    fn cursor(&mut self, end_level: u32) -> Option<Cursor> {
        let first = self.queue.slots.as_mut_ptr().cast::<Place>();
        let is_ready = self.level < self.read_until
            && self.head < self.level_end
            && self.queue.room() >= TURN_SLOTS;
        is_ready.then(|| Cursor {
            head: first.wrapping_add(self.head),
            level_end: first.wrapping_add(self.level_end),
            tail: first.wrapping_add(self.queue.len),
            last_safe: first.wrapping_add(self.queue.slots.len() - TURN_SLOTS),
            end_level: if self.spill.is_in_use() { 0 } else { end_level.min(self.read_until) },
        })
    }

    /// # Safety
    /// The head, the level's end and the tail must be within the queue, which is initialised up to the tail.
    #[inline(always)]
    unsafe fn put_back(&mut self, [head, level_end, tail]: [*mut Place; 3]) {
        // SAFETY: the caller promises as much.
        let index =
            |at: *mut Place| unsafe { at.offset_from_unsigned(self.queue.slots.as_ptr().cast()) };
        (self.head, self.level_end, self.queue.len) = (index(head), index(level_end), index(tail));
    }
}

/// Where turns are in the queue.
struct Cursor {
    head: *mut Place,
    level_end: *mut Place,
    tail: *mut Place,
    /// The last tail that leaves room for a turn.
    last_safe: *mut Place,
    end_level: u32,
}

/// The sizes of the latest levels, which tell whether a CPU can predict their branches.
#[derive(Default)]
struct Front {
    len: usize,
    growth: usize,
    /// A bit for each level, set if it grew by another amount than the one before.
    surprises: u8,
}

impl Front {
    /// Takes the size of the next level, and tells whether to race through it without branches. They are
    /// quicker in a corridor, where it is small, and on open ground, where it grows evenly.
    #[inline(always)]
    fn is_ragged(&mut self, len: usize) -> bool {
        const CORRIDOR: usize = 3;
        if len <= CORRIDOR {
            return false;
        }
        let growth = len.wrapping_sub(self.len);
        let surprises = self.surprises << 1 | u8::from(growth != self.growth);
        *self = Self { len, growth, surprises };
        surprises & 0b111 != 0
    }
}

/// A cell whose turn it is, and the eight round it.
pub(crate) struct Turn<'a> {
    bytes: *mut u8,
    walls: *const Walls,
    has_walls: bool,
    pitch: usize,
    place: usize,
    /// `place % 2`.
    half: usize,
    /// There is room for [`TURN_SLOTS`] from where it is when the turn begins.
    tail: *mut Place,
    is_racing: bool,
    board: PhantomData<&'a mut [u8]>,
}

impl Turn<'_> {
    #[inline(always)]
    pub fn place(&self) -> Place {
        Place(self.place)
    }

    #[inline(always)]
    fn offset(&self, (rows, cols): Delta) -> usize {
        self.place.wrapping_add_signed(rows as isize * self.pitch as isize + cols as isize)
    }

    /// Has `take` compiled for each half of a byte, so that it needs no masks worked out. That suits a
    /// CPU that predicts no branches.
    #[inline(always)]
    pub fn by_halves(&mut self, is_wanted: bool, take: impl Fn(&mut Self)) {
        if is_wanted && self.half == 0 {
            self.half = 0;
            return take(self);
        }
        self.half = if is_wanted { 1 } else { self.half };
        take(self);
    }

    /// The byte that has a cell's mark, and the bits of it. As the pitch is even, only the column
    /// decides which those are.
    #[inline(always)]
    fn locate(&self, direction: Direction) -> (*mut u8, u8) {
        let ((rows, cols), own) = (direction.delta(), 0xF << (self.half * 4));
        let beside = self.half.wrapping_add_signed(cols as isize) as isize >> 1;
        let byte = self
            .bytes
            .wrapping_add(self.place / 2)
            .wrapping_offset(beside + rows as isize * (self.pitch / 2) as isize);
        (byte, if cols == 0 { own } else { !own })
    }

    #[inline(always)]
    pub fn is_open(&self, direction: Direction) -> bool {
        let (byte, nibble) = self.locate(direction);
        // SAFETY: the cells round this one are read.
        unsafe { !*byte & nibble != 0 }
    }

    #[inline(always)]
    pub fn is_unfound(&self, direction: Direction) -> bool {
        let (byte, nibble) = self.locate(direction);
        // SAFETY: likewise.
        unsafe { *byte & nibble == UNFOUND }
    }

    /// What this cell bars, or the one in a direction from it.
    #[inline(always)]
    pub fn walls(&self, at: Option<Direction>) -> Walls {
        let place = match at {
            Some(direction) => self.offset(direction.delta()),
            None => self.place,
        };
        // SAFETY: each place then has an entry, which was read with its mark.
        if self.has_walls { unsafe { self.walls.add(place).read() } } else { Walls::NONE }
    }

    #[inline(always)]
    pub fn has_walls(&self) -> bool {
        self.has_walls
    }

    /// Finds the cell in `direction` for the next level, if it is open and unfound, and the step `is_able`.
    /// If it `is_traced`, the cell is marked with the direction.
    #[inline(always)]
    pub fn step(
        &mut self,
        direction: Direction,
        is_traced: bool,
        is_able: impl FnOnce(&Self) -> bool,
    ) {
        let (byte, nibble) = self.locate(direction);
        let mark =
            (if is_traced { DIRECTED + direction.index() as u8 } else { FOUND } * 0x11) & nibble;
        let next = Place(self.offset(direction.delta()));
        // SAFETY: the cells round this one are read. Only those in the grid are ever unfound, and each is
        // found once, so the tail moves on eight times at most.
        unsafe {
            let marks = *byte;
            if self.is_racing {
                let is_taken = (marks & nibble == UNFOUND) & is_able(self);
                *byte = marks | mark & u8::from(is_taken).wrapping_neg();
                self.tail.write(next);
                self.tail = self.tail.add(is_taken.into());
            } else if marks & nibble == UNFOUND && is_able(self) {
                *byte = marks | mark;
                self.tail.write(next);
                self.tail = self.tail.add(1);
            }
        }
    }
}
