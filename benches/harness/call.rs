//! The calls that are timed.

use gridpath::size;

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

const TOP: &[Call] = &[TopCount, TopStream];
const FILLS: &[Call] = &[ReachableCount, ReachableCells, ReachableMask, IsReachable];
const COUNTS: &[Call] = &[Paths, PathsMod, PathsLimbs, PathsDecimal];
const REGIONS: &[Call] = &[RegionCount, Regions, Labels32, Labels16];
const SEARCHES: &[Call] =
    &[Distances32, Distances16, Distances8, DistanceBetween, ShortestPath, NextStep];
const TURNS: &[Call] = &[Nearest, Closest, CellsWithin, Chokepoints];
const BUILDERS: &[Call] = &[FromBarriers, FromLayers, ForFootprint];

pub fn every_call() -> impl Iterator<Item = Call> {
    [TOP, FILLS, COUNTS, REGIONS, SEARCHES, TURNS, BUILDERS].concat().into_iter()
}

impl Call {
    pub fn takes_moves(self) -> bool {
        ![TOP, COUNTS, BUILDERS].iter().any(|family| family.contains(&self))
    }

    pub fn finds_regions(self) -> bool {
        REGIONS.contains(&self)
    }

    pub fn builds_grid(self) -> bool {
        BUILDERS.contains(&self)
    }

    /// The least that the call may be given.
    pub fn scratch_len(self, rows: u32, cols: u32, has_walls: bool) -> usize {
        match self {
            TopCount | TopStream => size::top_count_scratch(cols),
            Paths | PathsMod => size::count_paths_scratch(cols),
            PathsLimbs | PathsDecimal => size::count_paths_exact_scratch(rows, cols),
            _ if self.builds_grid() => 0,
            _ if has_walls || TURNS.contains(&self) => size::scratch(rows, cols),
            _ if FILLS.contains(&self) => size::reachable_scratch(rows, cols),
            _ if self.finds_regions() => size::regions_scratch(rows, cols),
            _ => size::search_scratch(rows, cols),
        }
    }
}
