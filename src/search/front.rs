//! A search by levels, a tile at a time. Cells are claimed for a level, then settled; the settled
//! cells' steps claim the next level. A tile is listed at most once for each, so no list can fill.

use super::tile::{bit_of, land};
use super::tiles::{Neighbourhood, Status, Tiles, Trail};
use crate::moves::Direction;
use crate::scratch::{Arena, Stack};
use crate::simd::{HAS_VECTORS, unrolled};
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
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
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

    #[inline(always)]
    pub fn start_at(&mut self, cell: Cell) {
        self.tiles.load_around(self.grid, Cell::new(cell.row / 8, cell.col / 8));
        self.claim_start(cell);
    }

    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn claim_start(&mut self, cell: Cell) {
        let at = Cell::new(cell.row / 8, cell.col / 8);
        if let Some(tile) = self.tiles.get(at) {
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
    fn place_of(&self, id: u32) -> Cell {
        Cell::new(id >> self.row_shift, id & ((1 << self.row_shift) - 1))
    }

    #[inline(always)]
    fn visit(&mut self, id: u32) -> Visit<'_, 's> {
        let at = self.place_of(id);
        // SAFETY: only loaded tiles of the grid are listed, and `settle` loads those round them.
        let around = unsafe { self.tiles.around(at) };
        Visit { around, id, row_shift: self.row_shift, claimed: &mut self.claimed }
    }

    /// Settles the claimed cells of one tile, and returns them with the tile's first cell.
    #[inline(always)]
    pub fn settle(&mut self) -> Option<(Cell, u64)> {
        let id = self.claimed.pop()?;
        let at = self.place_of(id);
        let (cells, status) = self.settle_tile(id);
        if status == Status::Bare {
            self.tiles.load_around(self.grid, at);
        }
        Some((Cell::new(at.row * 8, at.col * 8), cells))
    }

    /// Returns the cells, and the status that the tile had.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    fn settle_tile(&mut self, id: u32) -> (u64, Status) {
        let mut around = self.visit(id).around;
        let tile = around.tile((0, 0));
        let cells = tile.claimed();
        tile.waiting ^= cells;
        let status = core::mem::replace(around.status(), Status::Listed);
        self.settled.push_if(status != Status::Listed, id);
        (cells, status)
    }

    /// Claims the next level: every unfound cell one step from a settled one.
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
    pub fn next_level(&mut self, moves: Moves, with_trails: bool) {
        while let Some(id) = self.settled.pop() {
            let mut visit = self.visit(id);
            *visit.around.status() = Status::Surrounded;
            let cells = visit.around.tile((0, 0)).settled();
            if !HAS_VECTORS {
                visit.claim_in_turn(moves, cells, with_trails);
                continue;
            }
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
    id: u32,
    row_shift: u32,
    claimed: &'v mut Stack<'s, u32>,
}

impl Visit<'_, '_> {
    /// The claims that [`Front::next_level`] unrolls, in the same order but a sixth of the flash.
    #[inline(always)]
    fn claim_in_turn(&mut self, moves: Moves, cells: u64, with_trails: bool) {
        // Each tile round this one, and this one, with the steps that can land in it.
        const TURNS: [(u8, u8); 9] = [
            (4, 0x10),
            (5, 0x20),
            (6, 0x40),
            (7, 0x80),
            (8, 0xFF),
            (0, 0x91),
            (1, 0x62),
            (2, 0x54),
            (3, 0xA8),
        ];
        for &(turn, ways) in &TURNS {
            let across = if turn < 8 { Direction(turn).delta() } else { (0, 0) };
            for direction in
                crate::bits::ones(moves.bits() as u8 & ways).map(|way| Direction(way as u8))
            {
                let (way, delta) = (direction.0, direction.delta());
                let mut landed = land(cells, delta, across);
                if landed != 0 && way >= 4 {
                    landed = land(cells & self.past_corners(moves, way.into()), delta, across);
                }
                if landed != 0 {
                    self.claim_by(landed, direction, across, with_trails);
                }
            }
        }
    }

    #[inline(always)]
    fn claim_by(
        &mut self,
        landed: u64,
        direction: Direction,
        across: (i32, i32),
        with_trails: bool,
    ) {
        let gained = landed & self.around.tile(across).unfound();
        let plane = |bit: u8| if direction.0 >> bit & 1 != 0 { gained } else { 0 };
        self.gain(gained, [plane(0), plane(1), plane(2)], across, with_trails);
    }

    /// Claims the unfound cells that `steps` land on, in the tile that lies `across`.
    #[inline(always)]
    fn claim(&mut self, steps: &Steps, across: (i32, i32), with_trails: bool) {
        let (gained, trail) = arrivals(steps, across, self.around.tile(across).unfound());
        self.gain(gained, trail, across, with_trails);
    }

    #[inline(always)]
    fn gain(&mut self, gained: u64, trail: Trail, across: (i32, i32), with_trails: bool) {
        let tile = self.around.tile(across);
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
    #[cfg_attr(vectors, inline(always))]
    #[cfg_attr(not(vectors), inline(never))]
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
