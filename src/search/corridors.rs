//! Distances by straight steps, a cell at a time: for fronts too thin to fill a patch.
//!
//! A level that outgrows its list is written to the output and found again by a scan. Lists hold a
//! fixed share of all cells, so only a fixed number of levels can do that.

use super::steps::{Distance, Request};
use crate::bits::{WORD_BITS, Word};
use crate::grid::Window;
use crate::moves::Direction;
use crate::scratch::{self, Arena, Stack};
use crate::simd::{dispatch_words, unrolled};
use crate::widths::{Steps, at_own_width};
use crate::{Cell, Error, Grid, Moves};
use core::ops::Range;

/// Where a cell is in the plane of bits, and above that, where it is in the output. One addition
/// moves both.
type Place = u64;

const NEXT_COL: Place = 1 << 32 | 1;

/// The plane has a blocked row above and below, and at least one blocked column between rows.
#[inline]
const fn words_per_row(cols: u32) -> usize {
    cols as usize / WORD_BITS + 1
}

/// Whether each bit of the plane has a place.
#[inline]
const fn has_places(rows: u32, cols: u32) -> bool {
    (rows as usize + 2) * words_per_row(cols) < (u32::MAX / Word::BITS) as usize
}

const _: () = assert!(has_places(65_000, 65_000) && !has_places(65_535, 65_536));

/// Fills in `steps`, which must be all unreached, and returns true; or leaves them so.
#[inline]
pub(super) fn try_spread(
    request: &Request,
    arena: &mut Arena,
    steps: &mut Steps,
) -> Result<bool, Error> {
    if !has_places(request.grid.rows(), request.grid.cols()) {
        return Ok(false);
    }
    let (first, last) = request.reach(steps.unreached());
    let rows = first.row..last.row + 1;
    let unfound = read_plane(request.grid, rows.clone(), arena)?;
    at_own_width!(steps, steps => dispatch_words!(_S => walk_levels(request, unfound, rows, arena, steps)))?;
    Ok(true)
}

#[inline]
fn read_plane<'s>(
    grid: &Grid,
    rows: Range<u32>,
    arena: &mut Arena<'s>,
) -> Result<&'s mut [Word], Error> {
    const BATCH: usize = 64;
    let words = words_per_row(grid.cols());
    let plane = arena.take_filled((rows.len() + 2) * words, 0)?;
    for batch in 0..rows.len().div_ceil(BATCH) {
        let done = batch * BATCH;
        let window = Window {
            first_row: rows.start as usize + done,
            first_col: 0,
            rows: (rows.len() - done).min(BATCH),
            cols: words * WORD_BITS,
        };
        let out = plane.get_mut((done + 1) * words..).unwrap_or_default();
        // SAFETY: reading the grid writes only initialised words.
        grid.read(window, unsafe { scratch::as_output(out) });
    }
    Ok(plane)
}

struct Walk<'w, D> {
    /// The open cells that are in no level yet, in the rows that are in reach.
    unfound: &'w mut [Word],
    steps: &'w mut [D],
    /// The step in each [`Direction`]. One that the moves lack stays put, and so finds nothing.
    strides: [Place; 4],
    next: Stack<'w, Place>,
    /// Whether some of the next level is only in the output.
    has_spilled: bool,
}

#[inline(always)]
fn walk_levels<D: Distance>(
    &Request { grid, moves, starts, max_steps }: &Request,
    unfound: &mut [Word],
    rows: Range<u32>,
    arena: &mut Arena,
    steps: &mut [D],
) -> Result<(), Error> {
    let lists = arena.take_rest()?;
    let (now, next) = lists.split_at_mut(lists.len() / 2);
    if now.len() < 4 || steps.len() < grid.cell_count() {
        return Err(Error::ScratchTooSmall);
    }
    let (mut now, next) = (Stack::new(now), Stack::new(next));
    let bits_per_row = (words_per_row(grid.cols()) * WORD_BITS) as Place;
    let origin = bits_per_row.wrapping_sub(bits_per_row * Place::from(rows.start));
    let next_row = Place::from(grid.cols()) << 32 | bits_per_row;
    let place_of = |Cell { row, col }| {
        origin.wrapping_add(next_row * Place::from(row) + NEXT_COL * Place::from(col))
    };
    let mut walk =
        Walk { unfound, steps, strides: strides(moves, next_row), next, has_spilled: false };
    for &start in starts {
        walk.make_room(0);
        // SAFETY: the start is in the plane's rows, and there is room for it.
        unsafe { walk.claim(place_of(start), false) };
    }

    // `walk.next` holds `level`, unless that has spilled.
    let (mut level, last_level) = (0, max_steps.min(D::MAX));
    while level < last_level && !walk.is_over() {
        if walk.has_spilled {
            let cells =
                rows.clone().flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)));
            walk = walk.step_from_scan(cells.map(place_of), level);
        } else {
            core::mem::swap(&mut now, &mut walk.next);
            // A few fronts take the same turns over and over. More of them defeat branch prediction.
            match now.as_slice() {
                few @ ([_] | [_, _]) => walk.step_from(few, level, false),
                many => walk.step_from(many, level, true),
            }
            now.clear();
        }
        level += 1;
    }
    if level == D::MAX && !walk.is_over() {
        return Err(Error::Overflow);
    }
    write_level(walk.next.as_slice(), level, walk.steps);
    Ok(())
}

#[inline(always)]
fn strides(moves: Moves, next_row: Place) -> [Place; 4] {
    let mut strides = [NEXT_COL, NEXT_COL.wrapping_neg(), next_row, next_row.wrapping_neg()];
    unrolled!(way in [0, 1, 2, 3] => strides[way] *= Place::from(moves.has(Direction(way as u8).delta())));
    strides
}

impl<D: Distance> Walk<'_, D> {
    #[inline(always)]
    fn is_over(&self) -> bool {
        !self.has_spilled && self.next.as_slice().is_empty()
    }

    /// Takes the steps from a level that has spilled, finding it in the output among `places`. The
    /// walk goes by value, so that the hot loop can keep it in registers.
    #[cold]
    #[inline(never)]
    fn step_from_scan(mut self, places: impl Iterator<Item = Place>, level: u32) -> Self {
        write_level(self.next.as_slice(), level, self.steps);
        self.next.clear();
        self.has_spilled = false;
        for place in places {
            if self.steps.get((place >> 32) as usize) == Some(&D::truncate(level)) {
                self.step_from(&[place], level, false);
            }
        }
        self
    }

    /// Records `places` as `level`, and claims their neighbours for the next.
    #[inline(always)]
    fn step_from(&mut self, places: &[Place], level: u32, branch_free: bool) {
        for &place in places {
            self.make_room(level + 1);
            // SAFETY: only open cells of the plane are listed, the output has a value for each, and
            // there is room for four more.
            unsafe {
                *self.steps.get_unchecked_mut((place >> 32) as usize) = D::truncate(level);
                unrolled!(way in [0, 2, 1, 3] => self.claim(place.wrapping_add(self.strides[way]), branch_free));
            }
        }
    }

    /// Puts `place` in the next level if it is unfound.
    ///
    /// # Safety
    /// It must be in the plane's rows or beside them, and the list must have room.
    #[inline(always)]
    unsafe fn claim(&mut self, place: Place, branch_free: bool) {
        let bit = place as u32;
        // SAFETY: the plane's border takes in every such cell.
        let word = unsafe { self.unfound.get_unchecked_mut(bit as usize / WORD_BITS) };
        let is_unfound = *word >> (bit % Word::BITS) & 1 != 0;
        if branch_free || is_unfound {
            *word &= !(1 << (bit % Word::BITS));
            // SAFETY: the caller has made room.
            unsafe { core::hint::assert_unchecked(!self.next.is_full()) };
            self.next.push_if(is_unfound, place);
        }
    }

    /// Makes room for one cell's neighbours in the list of `level`.
    #[inline(always)]
    fn make_room(&mut self, level: u32) {
        if self.next.room() < 4 {
            write_level(self.next.as_slice(), level, self.steps);
            self.next.clear();
            self.has_spilled = true;
        }
    }
}

#[cold]
#[inline(never)]
fn write_level<D: Distance>(places: &[Place], level: u32, steps: &mut [D]) {
    for place in places {
        if let Some(steps) = steps.get_mut((place >> 32) as usize) {
            *steps = D::truncate(level);
        }
    }
}
