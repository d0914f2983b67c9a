//! A search by levels, a tile at a time. Cells are claimed for a level, then settled; the settled
//! cells' steps claim the next level. A tile is listed at most once for each, so no list can fill.

use super::tile::{bit_of, land};
use super::tiles::{Neighbourhood, Status, Tiles, Trail};
use crate::moves::Direction;
use crate::scratch::{Arena, Stack};
use crate::simd::unrolled;
use crate::{Cell, Error, Grid, Moves};

/// For each [`Direction`], the cells that step that way.
type Steps = [u64; 8];

pub(super) struct Front<'f, 's> {
    grid: &'f Grid<'f>,
    tiles: &'f mut Tiles<'s>,
    /// Only loaded tiles are listed, each as `row << row_shift | col`.
    claimed: Stack<'s, u32>,
    settled: Stack<'s, u32>,
    row_shift: u32,
}

impl<'f, 's> Front<'f, 's> {
    #[inline]
    pub fn new(
        grid: &'f Grid,
        tiles: &'f mut Tiles<'s>,
        arena: &mut Arena<'s>,
    ) -> Result<Self, Error> {
        let (claimed, settled) =
            (Stack::new(arena.take(tiles.len())?), Stack::new(arena.take(tiles.len())?));
        Ok(Self {
            grid,
            row_shift: u32::BITS - tiles.width().leading_zeros(),
            tiles,
            claimed,
            settled,
        })
    }

    #[inline]
    pub fn start_at(&mut self, cell: Cell) {
        let at = Cell::new(cell.row / 8, cell.col / 8);
        if let Some(tile) = self.tiles.load(self.grid, at) {
            let start = tile.waiting & 1 << bit_of(cell);
            self.claimed
                .push_if(start != 0 && tile.claimed() == 0, at.row << self.row_shift | at.col);
            tile.reached |= start;
        }
    }

    /// Whether the current level has no cells left to settle.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.claimed.as_slice().is_empty()
    }

    #[inline(always)]
    fn visit(&mut self, id: u32) -> Visit<'_, 's> {
        let at = Cell::new(id >> self.row_shift, id & ((1 << self.row_shift) - 1));
        // SAFETY: only loaded tiles of the grid are listed.
        let around = unsafe { self.tiles.around(self.grid, at) };
        Visit {
            around,
            first: Cell::new(at.row * 8, at.col * 8),
            id,
            row_shift: self.row_shift,
            claimed: &mut self.claimed,
        }
    }

    /// Settles the claimed cells of one tile, and returns them with the tile's first cell.
    #[cfg_attr(vectors, inline(always))]
    pub fn settle(&mut self) -> Option<(Cell, u64)> {
        let id = self.claimed.pop()?;
        let mut visit = self.visit(id);
        let tile = visit.around.tile((0, 0));
        let cells = tile.claimed();
        tile.waiting ^= cells;
        let was_listed =
            core::mem::replace(visit.around.status(), Status::Listed) == Status::Listed;
        let first = visit.first;
        self.settled.push_if(!was_listed, id);
        Some((first, cells))
    }

    /// Claims the next level: every unfound cell one step from a settled one.
    #[cfg_attr(vectors, inline(always))]
    pub fn next_level(&mut self, moves: Moves, with_trails: bool) {
        while let Some(id) = self.settled.pop() {
            let mut visit = self.visit(id);
            *visit.around.status() = Status::Surrounded;
            let cells = visit.around.tile((0, 0)).settled();
            let mut steps = [0; 8];
            unrolled!(way in [0, 1, 2, 3] => steps[way] = only_if(moves, way, cells));
            if moves.has_diagonals() {
                unrolled!(way in [4, 5, 6, 7] => steps[way] = only_if(moves, way, cells) & visit.past_corners(moves, way));
                unrolled!(across in [(1, 1), (-1, -1), (1, -1), (-1, 1)] => visit.claim(&steps, across, with_trails));
            }
            unrolled!(across in [(0, 0), (0, 1), (0, -1), (1, 0), (-1, 0)] => visit.claim(&steps, across, with_trails));
        }
    }
}

/// One tile's turn.
struct Visit<'v, 's> {
    around: Neighbourhood<'v, 's>,
    first: Cell,
    id: u32,
    row_shift: u32,
    claimed: &'v mut Stack<'s, u32>,
}

impl Visit<'_, '_> {
    /// Claims the unfound cells that `steps` land on, in the tile that lies `across`.
    #[inline(always)]
    fn claim(&mut self, steps: &Steps, across: (i32, i32), with_trails: bool) {
        let tile = self.around.tile(across);
        let (gained, trail) = arrivals(steps, across, tile.unfound());
        let id = self.id.wrapping_add_signed((across.0 << self.row_shift) + across.1);
        self.claimed.push_if((gained != 0) & (tile.claimed() == 0), id);
        tile.reached |= gained;
        if with_trails {
            self.record(across, trail);
        }
    }

    #[inline(always)]
    fn record(&mut self, across: (i32, i32), new: Trail) {
        if let Some(trail) = self.around.trail(across) {
            unrolled!(plane in [0, 1, 2] => trail[plane] |= new[plane]);
        }
    }

    /// The cells from which the corner rule lets a diagonal step go.
    #[inline(always)]
    fn past_corners(&mut self, moves: Moves, way: usize) -> u64 {
        let (rows, cols) = Direction(way as u8).delta();
        let (beside_in_row, beside_in_col) =
            (self.is_open_at((0, cols)), self.is_open_at((rows, 0)));
        moves.corners().allow(beside_in_row, beside_in_col)
    }

    /// The cells whose neighbour at a straight `delta` is open.
    #[inline(always)]
    fn is_open_at(&mut self, delta: (i32, i32)) -> u64 {
        let back = (-delta.0, -delta.1);
        land(self.around.tile((0, 0)).open(), back, (0, 0))
            | land(self.around.tile(delta).open(), back, back)
    }
}

#[inline(always)]
fn only_if(moves: Moves, way: usize, cells: u64) -> u64 {
    if moves.has(Direction(way as u8).delta()) { cells } else { 0 }
}

/// The `unfound` cells that `steps` land on in the tile `across`, and the first direction to enter
/// each. That fixed order makes a route the same everywhere.
#[inline(always)]
fn arrivals(steps: &Steps, across: (i32, i32), unfound: u64) -> (u64, Trail) {
    let (mut landed, mut trail) = (0, [0; 3]);
    unrolled!(way in [0, 1, 2, 3, 4, 5, 6, 7] => {
        let cells = land(steps[way], Direction(way as u8).delta(), across);
        unrolled!(plane in [0, 1, 2] => if way >> plane & 1 != 0 { trail[plane] |= cells & !landed });
        landed |= cells;
    });
    (landed & unfound, [trail[0] & unfound, trail[1] & unfound, trail[2] & unfound])
}
