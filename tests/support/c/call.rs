//! The questions of the C interface behind one signature.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use gridpath::ffi::*;

/// benches/native/contender.hpp has these in the same order.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(u32)]
pub enum Call {
    TopCount,
    TopStream,
    ReachableCount,
    ReachableCells,
    ReachableMask,
    IsReachable,
    Paths,
    PathsMod,
    PathsLimbs,
    PathsDecimal,
    RegionCount,
    Regions,
    Labels32,
    Labels16,
    Distances32,
    Distances16,
    Distances8,
    DistanceBetween,
    ShortestPath,
    NextStep,
    Nearest,
    Closest,
    CellsWithin,
    Chokepoints,
    FromBarriers,
    FromLayers,
    ForFootprint,
}

use Call::*;

pub const TOP: &[Call] = &[TopCount, TopStream];
pub const FILLS: &[Call] = &[ReachableCount, ReachableCells, ReachableMask, IsReachable];
pub const COUNTS: &[Call] = &[Paths, PathsMod, PathsLimbs, PathsDecimal];
pub const REGIONS: &[Call] = &[RegionCount, Regions, Labels32, Labels16];
pub const SEARCHES: &[Call] =
    &[Distances32, Distances16, Distances8, DistanceBetween, ShortestPath];
pub const TURNS: &[Call] = &[Nearest, Closest, CellsWithin, Chokepoints];
const BUILDERS: &[Call] = &[FromBarriers, FromLayers, ForFootprint];

/// The calls that take scratch. The others have arguments that [`Args`] lacks.
pub fn all() -> Vec<Call> {
    [TOP, FILLS, COUNTS, REGIONS, SEARCHES, TURNS].concat()
}

#[allow(dead_code, reason = "only the benchmark names the calls that take no scratch")]
pub fn every_call() -> impl Iterator<Item = Call> {
    [&all()[..], &[NextStep], BUILDERS].concat().into_iter()
}

/// Every argument that any call takes.
#[derive(Clone, Copy)]
pub struct Args {
    pub grid: *const gp_grid,
    pub moves: gp_moves,
    pub starts: *const gp_cell,
    pub start_count: usize,
    /// The start, for calls that take it as two numbers.
    pub origin: (u32, u32),
    pub start: *const gp_cell,
    pub goal: *const gp_cell,
    pub targets: *const gp_grid,
    pub max_steps: u32,
    pub modulus: u32,
    pub scratch: *mut c_void,
    pub scratch_len: usize,
    pub array: *mut u8,
    pub capacity: usize,
    pub number: *mut u8,
    /// A single cell, or the steps beside an array of cells.
    pub extra: *mut u8,
}

impl Call {
    pub fn takes_moves(self) -> bool {
        !TOP.contains(&self) && !COUNTS.contains(&self) && !self.builds_grid()
    }

    pub fn finds_regions(self) -> bool {
        REGIONS.contains(&self)
    }

    pub fn builds_grid(self) -> bool {
        BUILDERS.contains(&self)
    }

    pub fn takes_starts(self) -> bool {
        matches!(
            self,
            ReachableCount
                | ReachableCells
                | ReachableMask
                | Distances32
                | Distances16
                | Distances8
                | CellsWithin
        )
    }

    pub fn takes_goal(self) -> bool {
        matches!(self, IsReachable | DistanceBetween | ShortestPath | Closest | Chokepoints)
    }

    /// Whether it takes one start, by pointer.
    pub fn takes_start(self) -> bool {
        self.takes_goal() || self == Nearest
    }

    pub fn scratch_len(self, rows: u32, cols: u32, has_walls: bool) -> usize {
        match self {
            TopCount | TopStream => gp_top_count_scratch(cols),
            Paths | PathsMod => gp_count_paths_scratch(cols),
            PathsLimbs | PathsDecimal => gp_count_paths_exact_scratch(rows, cols),
            _ if self == NextStep || self.builds_grid() => 0,
            _ if has_walls || TURNS.contains(&self) => gp_scratch(rows, cols),
            _ if FILLS.contains(&self) => gp_reachable_scratch(rows, cols),
            _ if self.finds_regions() => gp_regions_scratch(rows, cols),
            _ => gp_search_scratch(rows, cols),
        }
    }

    /// The size of an element of the output array, or 0 if there is none.
    pub fn element_size(self) -> usize {
        match self {
            ReachableMask | PathsDecimal | Distances8 => 1,
            Labels16 | Distances16 => 2,
            PathsLimbs | Labels32 | Distances32 => 4,
            ReachableCells | ShortestPath | CellsWithin | Chokepoints => size_of::<gp_cell>(),
            Regions => size_of::<gp_region>(),
            _ => 0,
        }
    }

    /// The size of the single number put out, or 0 if there is none.
    pub fn number_size(self) -> usize {
        match self {
            Distances32 | Distances16 | Distances8 => 0,
            ReachableCount | ReachableCells | ReachableMask => size_of::<usize>(),
            PathsLimbs | PathsDecimal | ShortestPath | CellsWithin | Chokepoints => {
                size_of::<usize>()
            }
            Paths => 8,
            _ => 4,
        }
    }

    /// The size of the extra output, beside an array of this capacity.
    pub fn extra_size(self, capacity: usize) -> usize {
        match self {
            Nearest | Closest => size_of::<gp_cell>(),
            CellsWithin => 4 * capacity,
            _ => 0,
        }
    }

    /// # Safety
    ///
    /// Each pointer is null, misaligned, or valid for the length beside it.
    #[rustfmt::skip]
    pub unsafe fn invoke(self, args: Args) -> gp_status {
        let Args { grid, moves, starts, start_count: n, origin: (row, col), start, goal, .. } = args;
        let Args { max_steps, modulus, scratch, scratch_len: len, array, capacity, number, targets, extra, .. } = args;
        // SAFETY: the caller's promise is the one that these functions ask for.
        unsafe {
            match self {
                TopCount => gp_reachable_top_count(grid, row, col, scratch, len, number.cast()),
                TopStream => {
                    let cols = if grid.is_aligned() { grid.as_ref().map_or(0, |grid| grid.cols) } else { 0 };
                    let mut stream = MaybeUninit::uninit();
                    match gp_top_stream_start(cols, col, scratch, len, stream.as_mut_ptr()) {
                        GP_OK => gp_top_stream_feed(stream.as_mut_ptr(), grid, number.cast()),
                        error => error,
                    }
                }
                ReachableCount => gp_reachable_count(grid, moves, starts, n, scratch, len, number.cast()),
                ReachableCells => gp_reachable_cells(grid, moves, starts, n, scratch, len, array.cast(), capacity, number.cast()),
                ReachableMask => gp_reachable_mask(grid, moves, starts, n, scratch, len, array, capacity, number.cast()),
                IsReachable => gp_is_reachable(grid, moves, start, goal, scratch, len, number.cast()),
                Paths => gp_count_paths(grid, row, col, scratch, len, number.cast()),
                PathsMod => gp_count_paths_mod(grid, row, col, modulus, scratch, len, number.cast()),
                PathsLimbs => gp_count_paths_limbs(grid, row, col, scratch, len, array.cast(), capacity, number.cast()),
                PathsDecimal => gp_count_paths_decimal(grid, row, col, scratch, len, array.cast(), capacity, number.cast()),
                RegionCount => gp_region_count(grid, moves, scratch, len, number.cast()),
                Regions => gp_regions(grid, moves, scratch, len, array.cast(), capacity, number.cast()),
                Labels32 => gp_label_regions(grid, moves, scratch, len, array.cast(), capacity, number.cast()),
                Labels16 => gp_label_regions_u16(grid, moves, scratch, len, array.cast(), capacity, number.cast()),
                Distances32 => gp_distances(grid, moves, starts, n, max_steps, scratch, len, array.cast(), capacity),
                Distances16 => gp_distances_u16(grid, moves, starts, n, max_steps, scratch, len, array.cast(), capacity),
                Distances8 => gp_distances_u8(grid, moves, starts, n, max_steps, scratch, len, array, capacity),
                DistanceBetween => gp_distance_between(grid, moves, start, goal, max_steps, scratch, len, number.cast()),
                ShortestPath => gp_shortest_path(grid, moves, start, goal, scratch, len, array.cast(), capacity, number.cast()),
                Nearest => gp_nearest(grid, moves, start, targets, max_steps, scratch, len, extra.cast(), number.cast()),
                Closest => gp_closest_reachable(grid, moves, start, goal, scratch, len, extra.cast(), number.cast()),
                CellsWithin => gp_cells_within(grid, moves, starts, n, max_steps, scratch, len, array.cast(), extra.cast(), capacity, number.cast()),
                Chokepoints => gp_chokepoints(grid, moves, start, goal, scratch, len, array.cast(), capacity, number.cast()),
                NextStep | FromBarriers | FromLayers | ForFootprint => unreachable!(),
            }
        }
    }
}
