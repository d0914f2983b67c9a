//! Questions that count steps.
//!
//! The [`plain`] engine answers them all, under every rule. An accelerator takes the cases that it is
//! good at, and may still decline one midway. [`choose`] says which is tried.

mod beeline;
mod chokepoints;
mod detours;
mod distances;
mod downhill;
mod jumps;
mod lookout;
mod nearby;
mod plain;
#[cfg(vectors)]
mod relax;
mod route;
mod trail;

pub use chokepoints::Chokepoints;
pub(crate) use chokepoints::picked_bytes;
pub use distances::Distance;
pub use trail::{Route, RouteCells};

use crate::store::Board;
use crate::{Grid, Moves, size};

#[derive(Clone, Copy, PartialEq)]
enum Job {
    /// The steps to every cell.
    Distances,
    /// The way from one cell to another.
    Route,
}

#[derive(Clone, Copy, PartialEq)]
enum Accelerator {
    Relax,
    Detours,
    Jumps,
}

/// The accelerator to try before the plain engine. Which of several routes is found depends on it, so
/// for a route it depends on neither the CPU nor the build, and nor does whether it declines.
fn choose(job: Job, grid: &Grid, moves: Moves) -> Option<Accelerator> {
    let is_eight_ways = moves.ways() == Moves::EIGHT.ways();
    match job {
        _ if grid.has_walls() || moves.has_diagonals() && !is_eight_ways => None,
        Job::Distances => cfg!(vectors).then_some(Accelerator::Relax),
        Job::Route if is_eight_ways => Some(Accelerator::Jumps),
        Job::Route => Some(Accelerator::Detours),
    }
}

/// The most scratch that distances or a route can need. Accelerators that lack room decline.
pub(crate) const fn bytes(rows: u32, cols: u32, has_walls: bool) -> u64 {
    let has_lookout = rows >= lookout::LEAST_SIDE && cols >= lookout::LEAST_SIDE && !has_walls;
    let lookout =
        if has_lookout { lookout::share(size::search_scratch(rows, cols)) as u64 } else { 0 };
    size::larger(Board::bytes(rows, cols, has_walls) + lookout, detours::bytes(rows, cols))
}
