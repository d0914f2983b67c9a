//! Distances by straight steps, a cell at a time: for fronts too thin to fill a patch, and for CPUs
//! without vectors.
//!
//! A level that outgrows its list is written to the output and found again by a scan. Lists hold a
//! fixed share of all cells, so only a fixed number of levels can do that.

use super::steps::Request;
use crate::bits::{WORD_BITS, Word};
use crate::grid::Window;
use crate::moves::Direction;
use crate::scratch::{self, Arena, Stack};
use crate::simd::{HAS_VECTORS, unrolled};
use crate::widths::Steps;
use crate::{Cell, Error, Grid, Moves};

/// Where a cell is in the plane of bits, and above that, where it is in the output. One addition
/// moves both.
type Place = u64;

/// The plane has a blocked row above and below, and at least one blocked column between rows.
const fn words_per_row(grid: &Grid) -> usize {
    grid.cols() as usize / WORD_BITS + 1
}

pub(super) fn suits(grid: &Grid, moves: Moves) -> bool {
    // Firmware has no flash for a second way to measure.
    crate::simd::HAS_VECTORS
        && !moves.has_diagonals()
        && (grid.rows() as usize + 2) * words_per_row(grid) < (u32::MAX / Word::BITS) as usize
}

struct Walk<'w> {
    /// The open cells that are in no level yet, in the rows that are in reach.
    unfound: &'w mut [Word],
    /// The place of cell (0, 0), and the step to the next row.
    origin: Place,
    next_row: Place,
    next: Stack<'w, Place>,
    /// Whether some of the next level is only in the output.
    has_spilled: bool,
}

const NEXT_COL: Place = 1 << 32 | 1;

/// Fills in `steps`, which must be all unreached.
#[inline(always)]
pub(super) fn spread(
    request: &Request,
    moves: Moves,
    arena: &mut Arena,
    steps: &mut Steps,
) -> Result<(), Error> {
    let rows = request.rows_in_reach(steps.unreached());
    walk_levels(request, moves, read_plane(request.grid, rows, arena)?, rows, arena, steps)
}

impl Request<'_> {
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn rows_in_reach(&self, unreached: u32) -> (u32, u32) {
        self.span(self.grid.rows(), |start| start.row, unreached).into_inner()
    }
}

/// Apart from the reading, so that firmware does not need the stack for both at once.
#[cfg_attr(vectors, inline(always))]
#[cfg_attr(not(vectors), inline(never))]
fn walk_levels(
    request: &Request,
    moves: Moves,
    unfound: &mut [Word],
    (first_row, last_row): (u32, u32),
    arena: &mut Arena,
    steps: &mut Steps,
) -> Result<(), Error> {
    let (Request { grid, starts, max_steps, .. }, unreached) = (*request, steps.unreached());
    let lists = arena.take_rest()?;
    let (now, next) = lists.split_at_mut(lists.len() / 2);
    if now.len() < 4 {
        return Err(Error::ScratchTooSmall);
    }
    let (mut now, next) = (Stack::new(now), Stack::new(next));
    let bits_per_row = (words_per_row(grid) * WORD_BITS) as Place;
    let origin = bits_per_row.wrapping_sub(bits_per_row * Place::from(first_row));
    let next_row = Place::from(grid.cols()) << 32 | bits_per_row;
    let mut walk = Walk { unfound, origin, next_row, next, has_spilled: false };
    for &start in starts {
        walk.make_room(0, steps);
        // SAFETY: the start is in the plane's rows, and there is room for it.
        unsafe { walk.claim(walk.place_of(start), false) };
    }

    // `walk.next` holds `level`, unless that has spilled.
    let (mut level, last_level) = (0, max_steps.min(unreached));
    while level < last_level && (walk.has_spilled || !walk.next.as_slice().is_empty()) {
        if walk.has_spilled {
            let bounds = [Cell::new(first_row, 0), Cell::new(last_row, grid.cols() - 1)];
            if HAS_VECTORS {
                walk = scan_out_of_line(walk, bounds, level, moves, steps);
            } else {
                step_from_scan(&mut walk, bounds, level, moves, steps);
            }
        } else {
            core::mem::swap(&mut now, &mut walk.next);
            // A few fronts take the same turns over and over. More of them defeat branch prediction.
            if HAS_VECTORS && now.as_slice().len() > 2 {
                walk.step_from(now.as_slice(), level, moves, steps, true);
            } else {
                walk.step_from(now.as_slice(), level, moves, steps, false);
            }
            now.clear();
        }
        level += 1;
    }
    if level == unreached && (walk.has_spilled || !walk.next.as_slice().is_empty()) {
        return Err(Error::Overflow);
    }
    write_level(walk.next.as_slice(), level, steps);
    Ok(())
}

/// Takes the walk by value, so that the hot loop can keep it in registers.
#[cold]
#[inline(never)]
fn scan_out_of_line<'w>(
    mut walk: Walk<'w>,
    bounds: [Cell; 2],
    level: u32,
    moves: Moves,
    steps: &mut Steps,
) -> Walk<'w> {
    step_from_scan(&mut walk, bounds, level, moves, steps);
    walk
}

/// Takes the steps from a level that has spilled, finding it in the output between two cells.
#[inline(always)]
fn step_from_scan(
    walk: &mut Walk,
    [first, last]: [Cell; 2],
    level: u32,
    moves: Moves,
    steps: &mut Steps,
) {
    write_level(walk.next.as_slice(), level, steps);
    walk.next.clear();
    walk.has_spilled = false;
    for row in first.row..last.row + 1 {
        for col in first.col..last.col + 1 {
            let place = walk.place_of(Cell::new(row, col));
            if steps.get((place >> 32) as usize) == Some(level) {
                walk.step_from(&[place], level, moves, steps, false);
            }
        }
    }
}

#[inline(never)]
fn read_plane<'s>(
    grid: &Grid,
    (first_row, last_row): (u32, u32),
    arena: &mut Arena<'s>,
) -> Result<&'s mut [Word], Error> {
    const BATCH: usize = 64;
    let (first_row, rows) = (first_row as usize, (last_row + 1 - first_row) as usize);
    let words = words_per_row(grid);
    let plane = arena.take_filled((rows + 2) * words, 0)?;
    for batch in 0..rows.div_ceil(BATCH) {
        let done = batch * BATCH;
        let window = Window {
            first_row: first_row + done,
            first_col: 0,
            rows: (rows - done).min(BATCH),
            cols: words * WORD_BITS,
        };
        let out = plane.get_mut((done + 1) * words..).unwrap_or_default();
        // SAFETY: reading the grid writes only initialised words.
        grid.read(window, unsafe { scratch::as_output(out) });
    }
    Ok(plane)
}

impl Walk<'_> {
    #[inline(always)]
    fn place_of(&self, Cell { row, col }: Cell) -> Place {
        self.origin.wrapping_add(self.next_row * Place::from(row) + NEXT_COL * Place::from(col))
    }

    /// Records `places` as `level`, and claims their neighbours for the next.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn step_from(
        &mut self,
        places: &[Place],
        level: u32,
        moves: Moves,
        steps: &mut Steps,
        branch_free: bool,
    ) {
        for &place in places {
            steps.set((place >> 32) as usize, level);
            self.make_room(level + 1, steps);
            let neighbours = [
                place + NEXT_COL,
                place.wrapping_sub(NEXT_COL),
                place.wrapping_add(self.next_row),
                place.wrapping_sub(self.next_row),
            ];
            unrolled!(way in [0, 1, 2, 3] => if moves.has(Direction(way as u8).delta()) {
                // SAFETY: only open cells of the plane are listed, and there is room for four more.
                unsafe { self.claim(neighbours[way], branch_free) };
            });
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
        let without = *word & !(1 << (bit % Word::BITS));
        let is_unfound = without < *word;
        if branch_free || is_unfound {
            *word = without;
            // SAFETY: the caller has made room.
            unsafe { core::hint::assert_unchecked(!self.next.is_full()) };
            self.next.push_if(is_unfound, place);
        }
    }

    /// Makes room for one cell's neighbours in the list of `level`.
    #[inline(always)]
    fn make_room(&mut self, level: u32, steps: &mut Steps) {
        if self.next.room() < 4 {
            write_level(self.next.as_slice(), level, steps);
            self.next.clear();
            self.has_spilled = true;
        }
    }
}

#[cold]
#[inline(never)]
fn write_level(places: &[Place], level: u32, steps: &mut Steps) {
    for place in places {
        steps.set((place >> 32) as usize, level);
    }
}
