//! The state of a search by levels: a mark for each cell, and the front.
//!
//! A level is a list of places. One that outgrows its list is spilled, and comes back in batches.
//! Lists hold a fixed share of all cells, so only a fixed number of levels can be that large.
//!
//! Only cells of the grid enter a list, and the chunks round each are read before it is in a batch.
//! That is what lets [`Around`] check no bounds.

use super::marks::{BLOCKED, DIRECTED, FOUND, Geometry, UNFOUND};
use super::spill::Spill;
use super::{Arena, Levels, Marks, Place};
use crate::cell::Delta;
use crate::grid::Terrain;
use crate::moves::Direction;
use crate::{Cell, Error, Moves, SMALL, Walls};
use core::marker::PhantomData;

/// The grid is read this many steps ahead of the front, so most levels need not ask what is read.
const READ_AHEAD: u32 = 8;
/// Once a search has found one cell in this many, the rest of the grid costs little more to read.
const READ_ALL_AT: usize = 16;

pub(crate) struct Board<'b, 's> {
    pub marks: Marks<'s>,
    terrain: &'b Terrain<'b>,
    moves: Moves,
    is_seen: bool,
    levels: Levels<'s, Place>,
    spill: Spill<'s>,
    /// The steps to the cells of the batch. It wraps to 0 for the first.
    level: u32,
    /// For how many more levels the cells round the front are known to be read.
    levels_read: u32,
    /// How many more cells must be found before all are read.
    until_read_all: usize,
}

impl<'b, 's> Board<'b, 's> {
    /// The fewest places that a list needs.
    const LEAST_CAPACITY: u64 = 8;

    /// What is not lists, the same in every build. It has room to keep the marks.
    const fn fixed_bytes(rows: u32, cols: u32, has_walls: bool) -> u64 {
        const { assert!(super::bytes_of::<Marks>(1) + super::bytes_of::<Place>(0) <= 112) };
        Marks::bytes(rows, cols, has_walls) + Spill::bytes(rows, cols) + 112
    }

    /// With lists that hold one cell in 512, which bounds the scans of spilled levels.
    pub const fn bytes(rows: u32, cols: u32, has_walls: bool) -> u64 {
        Self::fixed_bytes(rows, cols, has_walls)
            + 16 * (Self::LEAST_CAPACITY + rows as u64 * cols as u64 / 512)
    }

    /// If the way that cells are found `is_seen`, each is marked with its step. A spill changes that,
    /// so lists are then only as long as they would be on a 64-bit target.
    pub fn new(
        terrain: &'b Terrain,
        moves: Moves,
        is_seen: bool,
        arena: &mut Arena<'s>,
    ) -> Result<Self, Error> {
        let grid = terrain.grid;
        let spare = (arena.len() as u64).saturating_sub(Self::fixed_bytes(
            grid.rows(),
            grid.cols(),
            grid.has_walls(),
        ));
        if spare < 16 * Self::LEAST_CAPACITY || grid.is_empty() {
            return Err(Error::ScratchTooSmall);
        }
        let capacity = spare as usize / if is_seen { 16 } else { 2 * size_of::<Place>() };
        Ok(Self {
            marks: Marks::new(terrain, arena)?,
            terrain,
            moves,
            is_seen,
            spill: Spill::new(grid.rows(), grid.cols(), arena)?,
            levels: Levels::new(capacity, arena)?,
            level: u32::MAX,
            levels_read: 0,
            until_read_all: (grid.cell_count() / READ_ALL_AT)
                .saturating_sub(Self::FIRST_READ / READ_ALL_AT),
        })
    }

    /// About how many cells are read round a start.
    const FIRST_READ: usize = 1024;

    /// Puts `cell` in the next level, unless it has been found, or is blocked and not `is_opened`.
    /// No level may be half taken.
    pub fn start_at(&mut self, cell: Cell, is_opened: bool) {
        known!(self.marks.geometry.contains(cell).then_some(()));
        self.marks.read_around(self.terrain, self.moves, cell, 0);
        let mark = self.marks.get(cell);
        if mark == Some(UNFOUND) || is_opened && mark == Some(BLOCKED) {
            self.marks.set(cell, FOUND);
            self.resume_at(cell);
        }
    }

    /// Puts a found cell in the next level again. No level may be half taken.
    pub fn resume_at(&mut self, cell: Cell) {
        known!((self.marks.is_found(cell) && self.spill.left.is_empty()).then_some(()));
        if self.levels.next.room() == 0 {
            self.spill.put(&self.levels.next);
            self.levels.next.clear();
        }
        self.levels.next.push(Place(self.marks.geometry.place_of(cell)));
        if self.levels_read != u32::MAX {
            self.levels_read = 0;
        }
    }

    /// Moves on to the next cells, and gives the steps to them. None when the search is over.
    #[inline(always)]
    pub fn next_batch(&mut self) -> Option<u32> {
        if self.spill.has_next || !self.spill.left.is_empty() {
            self.take_spilled();
        } else {
            self.levels.turn();
            self.level = self.level.wrapping_add(1);
        }
        if self.levels.now.is_empty() {
            return None;
        }
        if self.levels_read != u32::MAX {
            self.read_ahead();
        }
        Some(self.level)
    }

    #[cold]
    fn take_spilled(&mut self) {
        // A level that large has paid for reading everything.
        self.read_all();
        self.levels.now.clear();
        self.spill.take(&mut self.levels.now);
        if self.levels.now.is_empty() {
            self.level = self.level.wrapping_add(1);
            self.spill.put(&self.levels.next);
            self.levels.next.clear();
            self.spill.turn();
            self.spill.take(&mut self.levels.now);
        }
    }

    fn read_all(&mut self) {
        if core::mem::replace(&mut self.levels_read, u32::MAX) != u32::MAX {
            self.marks.read_around(self.terrain, self.moves, Cell::new(0, 0), u32::MAX);
        }
    }

    fn read_ahead(&mut self) {
        self.until_read_all = self.until_read_all.saturating_sub(self.levels.now.len());
        if self.until_read_all == 0 {
            return self.read_all();
        }
        if self.levels_read == 0 {
            for &place in self.levels.now.iter() {
                let cell = self.marks.geometry.cell_of(place);
                self.marks.read_around(self.terrain, self.moves, cell, READ_AHEAD);
            }
            self.levels_read = READ_AHEAD;
        }
        self.levels_read -= 1;
    }

    /// The cells of the batch.
    #[inline(always)]
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Cell> {
        let geometry = self.marks.geometry;
        self.levels.now.iter().map(move |&place| geometry.cell_of(place))
    }

    /// Takes out of the batch the cells that `is_held` picks, and counts them.
    #[inline(always)]
    pub fn hold_back(&mut self, is_held: impl Fn(Cell) -> bool) -> usize {
        let (batch, mut kept) = (&mut self.levels.now, 0);
        for index in 0..batch.len() {
            let place = batch[index];
            *known!(batch.get_mut(kept)) = place;
            kept += usize::from(!is_held(self.marks.geometry.cell_of(place)));
        }
        let held = batch.len() - kept;
        batch.truncate(kept);
        held
    }

    #[inline(always)]
    pub fn has_walls(&self) -> bool {
        !self.marks.walls.is_empty()
    }

    /// Lets `step` take four steps from each cell of the batch, whose directions it is given in turn.
    #[inline(always)]
    pub fn step_from_batch(
        &mut self,
        directions: [Direction; 4],
        step: impl Fn(&Around, Direction) -> bool,
    ) {
        let Levels { now, next } = &mut self.levels;
        let Geometry { pitch, .. } = self.marks.geometry;
        let first = next.slots.as_mut_ptr().cast::<Place>();
        let (mut tail, last_safe) =
            (first.wrapping_add(next.len), first.wrapping_add(next.slots.len() - 4));
        let (bytes, ways, is_seen) =
            (self.marks.bytes.as_mut_ptr().cast::<u8>(), self.moves, self.is_seen);
        for &Place(place) in now.iter() {
            // SAFETY: the list is initialised up to `tail`, and there is then room for four more.
            // The cells round a place are read, and only those in the grid are ever unfound.
            unsafe {
                if tail > last_safe {
                    self.spill
                        .put(core::slice::from_raw_parts(first, tail.offset_from_unsigned(first)));
                    tail = first;
                }
                let around =
                    Around { bytes, walls: self.marks.walls, place, pitch, board: PhantomData };
                unrolled!(direction in [directions[0], directions[1], directions[2], directions[3]] => {
                    let (byte, nibble) = around.locate(direction.delta());
                    let mark = (if is_seen { DIRECTED + direction.0 } else { FOUND } * 0x11) & nibble;
                    let next = Place(around.offset(direction.delta()));
                    let is_unfound = *byte & nibble == UNFOUND;
                    if SMALL {
                        if is_unfound && ways.has(direction) && step(&around, direction) {
                            *byte |= mark;
                            tail.write(next);
                            tail = tail.add(1);
                        }
                    } else {
                        // Among scattered walls, a branch here could not be predicted.
                        let is_taken = is_unfound & ways.has(direction) & step(&around, direction);
                        *byte |= mark & u8::from(is_taken).wrapping_neg();
                        tail.write(next);
                        tail = tail.add(is_taken.into());
                    }
                });
            }
        }
        // SAFETY: `tail` has stayed within the list.
        next.len = unsafe { tail.offset_from_unsigned(first) };
    }
}

/// A cell of a batch, and the eight round it.
pub(crate) struct Around<'a> {
    bytes: *mut u8,
    walls: &'a [core::mem::MaybeUninit<Walls>],
    place: usize,
    pitch: usize,
    board: PhantomData<&'a mut [u8]>,
}

impl Around<'_> {
    #[inline(always)]
    fn offset(&self, (rows, cols): Delta) -> usize {
        self.place.wrapping_add_signed(
            rows.signum() as isize * self.pitch as isize + cols.signum() as isize,
        )
    }

    /// The byte that has a cell's mark, and the bits of it. As the pitch is even, only the column
    /// decides which those are.
    #[inline(always)]
    fn locate(&self, (rows, cols): Delta) -> (*mut u8, u8) {
        let own = 0xF << (self.place % 2 * 4);
        let in_row = self.bytes.wrapping_add(self.offset((0, cols)) / 2);
        (
            in_row.wrapping_offset(rows.signum() as isize * (self.pitch / 2) as isize),
            if cols == 0 { own } else { !own },
        )
    }

    #[inline(always)]
    pub fn is_open(&self, at: Delta) -> bool {
        let (byte, nibble) = self.locate(at);
        // SAFETY: the cells round this one are read.
        unsafe { *byte & nibble != nibble }
    }

    #[inline(always)]
    pub fn walls(&self, at: Delta) -> Walls {
        if self.walls.is_empty() {
            return Walls::NONE;
        }
        // SAFETY: each place has an entry, which was read with its mark.
        unsafe { self.walls.get_unchecked(self.offset(at)).assume_init() }
    }
}
