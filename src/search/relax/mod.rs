//! Distances by straight steps, a patch of the output at a time.
//!
//! Patches share their edge rows and columns. A visit lets the distances in one patch spread as far
//! as they can, and queues the neighbours whose shared edge got nearer. The least distance goes
//! first, as in Dijkstra's algorithm, so each visit makes an edge cell or a start final.

mod patch;
mod queue;

use super::steps::{Distance, Request};
use crate::bits::{WORD_BITS, Word};
use crate::grid::Window;
use crate::scratch::Arena;
use crate::simd::{Bytes, dispatch_bytes, unrolled};
use crate::widths::{Steps, at_own_width};
use crate::{Cell, CpuLevel, Error, Grid};
use core::mem::MaybeUninit;
use core::ops::RangeInclusive;
use patch::{FAR, Openings, Patch, SIDE};
use queue::Queue;

const PITCH: u32 = SIDE as u32 - 1;

/// The most steps that a visit records past its key. The byte above shows that there are more.
const MOST_STEPS: u32 = FAR as u32 - 3;

/// In narrow corridors a visit gains a few cells, and patches are visited again and again. Past this
/// allowance, which only patches with room earn, it is quicker to start over a cell at a time.
const REVISITS_PER_PATCH: usize = 5;
const SPARE_REVISITS: usize = 6;

/// Fills in `steps`, which must be all unreached, and returns true; or leaves them so.
pub(super) fn try_spread(
    request: &Request,
    arena: &mut Arena,
    steps: &mut Steps,
) -> Result<bool, Error> {
    // Patches need a grid as large as they are, and distances that fit in 29 bits.
    let grid = request.grid;
    if CpuLevel::current() == CpuLevel::Portable
        || request.moves.has_diagonals()
        || grid.rows().min(grid.cols()) < SIDE as u32
        || grid.cell_count() >= 1 << 29
    {
        return Ok(false);
    }
    at_own_width!(steps, steps => dispatch_bytes!(V => spread::<V, _>(request, arena, steps)))
}

#[inline(always)]
fn spread<V: Bytes, D: Distance>(
    request: &Request,
    arena: &mut Arena,
    steps: &mut [D],
) -> Result<bool, Error> {
    let Request { grid, moves, starts, max_steps } = *request;
    let down = Axis::new(request.span(grid.rows(), |start| start.row, D::MAX));
    let across = Axis::new(request.span(grid.cols(), |start| start.col, D::MAX));
    let (height, width) = (down.patches, across.patches);
    let mut queue = Queue::new((height * width) as usize, arena)?;
    let openings = arena.take_filled((height * width) as usize, None)?;
    for &start in starts.iter().filter(|&&start| grid.is_open(start)) {
        if let Some(slot) = steps.get_mut(grid.index_of(start)) {
            *slot = D::truncate(0);
        }
        for row in down.patches_with(start.row) {
            for col in across.patches_with(start.col) {
                queue.offer(row * width + col, 0);
            }
        }
    }

    let ways = [(0, 1), (0, -1), (1, 0), (-1, 0)].map(|delta| moves.has(delta));
    let limit = max_steps.min(D::MAX - 1);
    let mut revisits_left = SPARE_REVISITS + openings.len() / 64;
    while let Some((id, key, is_first_visit)) = queue.pop() {
        let row = id.checked_div(width).unwrap_or(0);
        let col = id - row * width;
        let first = Cell::new(down.first_of(row), across.first_of(col));
        if let Some(None) = openings.get(id as usize) {
            let in_row = openings.get_mut((row * width) as usize..).unwrap_or_default();
            read_openings::<V>(grid, first.row, &across, col, in_row);
        }
        let Some(Some(openings)) = openings.get(id as usize) else { continue };
        if !is_first_visit {
            revisits_left -= 1;
        } else if patch::has_room(openings) {
            revisits_left += REVISITS_PER_PATCH;
        }
        if revisits_left == 0 {
            steps.fill(D::truncate(D::MAX));
            return Ok(false);
        }
        let Some(mut area) = Area::new(steps, grid, first, key) else { continue };

        let mut nearer = area.load::<V>().improvements(openings, ways);
        let room = (limit - key).min(MOST_STEPS);
        if nearer.cut_off(room as u8 + 1) && key + room < max_steps {
            // With no room, every lesser distance is final, so one truly does not fit.
            if room == 0 {
                return Err(Error::Overflow);
            }
            queue.offer(id, key + room);
        }
        area.store(&nearer);

        let neighbours = [
            (col + 1 < width, id + 1),
            (col > 0, id.wrapping_sub(1)),
            (row + 1 < height, id + width),
            (row > 0, id.wrapping_sub(width)),
        ];
        for ((exists, neighbour), least) in neighbours.into_iter().zip(nearer.least_on_edges()) {
            if exists && least != FAR {
                queue.offer(neighbour, key + u32::from(least) - 1);
            }
        }
    }
    Ok(true)
}

/// Where the patches lie along the rows or the columns. They cover only what is in reach.
struct Axis {
    first: u32,
    /// The last patch is moved in to fit, and overlaps its neighbour by more.
    last: u32,
    patches: u32,
}

impl Axis {
    #[inline(always)]
    fn new(span: RangeInclusive<u32>) -> Self {
        let last = span.end().saturating_sub(PITCH);
        let first = last.min(*span.start());
        Self { first, last, patches: (last - first).div_ceil(PITCH) + 1 }
    }

    #[inline(always)]
    fn first_of(&self, patch: u32) -> u32 {
        (self.first + patch * PITCH).min(self.last)
    }

    /// The patches that have the steps to either side of `at`.
    #[inline(always)]
    fn patches_with(&self, at: u32) -> [u32; 2] {
        let at = at - self.first;
        [at.saturating_sub(1), at].map(|at| (at / PITCH).min(self.patches - 1))
    }
}

/// Reads a word's worth of neighbouring patches, `patch` among them.
#[inline(always)]
fn read_openings<V: Bytes>(
    grid: &Grid,
    first_row: u32,
    across: &Axis,
    patch: u32,
    in_row: &mut [Option<Openings>],
) {
    const GROUP: u32 = (Word::BITS - 1) / PITCH;
    let group = patch - patch % GROUP;
    let first_col = across.first_of(group);
    let window = Window {
        first_row: first_row as usize,
        first_col: first_col as usize,
        rows: SIDE,
        cols: WORD_BITS,
    };
    let mut words = [MaybeUninit::uninit(); SIDE];
    let Some(words) = grid.read(window, &mut words).first_chunk() else { return };
    for patch in group..(group + GROUP).min(across.patches) {
        if let Some(openings) = in_row.get_mut(patch as usize) {
            *openings = Some(patch::openings::<V>(words, across.first_of(patch) - first_col));
        }
    }
}

/// A patch's part of the output. In the patch, the distance `key` is 1.
struct Area<'a, D> {
    steps: &'a mut [D],
    stride: usize,
    key: u32,
}

impl<'a, D: Distance> Area<'a, D> {
    #[inline(always)]
    fn new(steps: &'a mut [D], grid: &Grid, first: Cell, key: u32) -> Option<Self> {
        let stride = grid.cols() as usize;
        let steps = steps.get_mut(grid.index_of(first)..)?.get_mut(..(SIDE - 1) * stride + SIDE)?;
        Some(Self { steps, stride, key })
    }

    #[inline(always)]
    fn row(&mut self, row: usize) -> &mut [D; SIDE] {
        // SAFETY: `new` took a slice that ends with the last row.
        unsafe { &mut *self.steps.as_mut_ptr().add(row % SIDE * self.stride).cast() }
    }

    #[inline(always)]
    fn load<V: Bytes>(&mut self) -> Patch<V> {
        let origin = self.key.wrapping_sub(1);
        Patch::new(
            #[inline(always)]
            |i| V::narrow([widen(self.row(i)), widen(self.row(SIDE - 1 - i))], origin),
        )
    }

    #[inline(always)]
    fn store<V: Bytes>(&mut self, nearer: &Patch<V>) {
        let origin = self.key.wrapping_sub(1);
        unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] => {
            let [upper, lower] = nearer.rows(i).widen(origin);
            lower_to(self.row(i), upper);
            lower_to(self.row(SIDE - 1 - i), lower);
        });
    }
}

#[inline(always)]
fn lower_to<D: Distance>(row: &mut [D; SIDE], wide: [u32; SIDE]) {
    let mut least = *row;
    for (least, wide) in least.iter_mut().zip(wide) {
        *least = D::truncate(wide).min(*least);
    }
    *row = least;
}

#[inline(always)]
fn widen<D: Distance>(row: &[D; SIDE]) -> [u32; SIDE] {
    let mut wide = [0; SIDE];
    for (wide, &steps) in wide.iter_mut().zip(row) {
        *wide = if steps.into() == D::MAX { u32::MAX } else { steps.into() };
    }
    wide
}
