//! Questions that count steps.
//!
//! The [`plain`] engine answers them all, under every rule. An accelerator takes the cases that it is
//! good at, and may still decline one midway. [`choose`] says which is tried.

mod beeline;
mod chokepoints;
#[cfg(not(small))]
mod corridors;
mod distances;
mod downhill;
mod gates;
mod jumps;
mod lookout;
mod nearby;
mod plain;
#[cfg(vectors)]
mod relax;
mod route;
mod squares;
mod trail;

pub use chokepoints::Chokepoints;
pub(crate) use chokepoints::picked_bytes;
pub use distances::Distance;
pub(crate) use squares::spread::bytes as range_bytes;
pub use trail::{Route, RouteCells};

use crate::grid::{Targets, Terrain};
use crate::store::{Board, bytes_of};
use crate::{Error, Moves, SMALL, size};

/// What an accelerator gives when it declines, as it does anyway when it lacks room.
const DECLINED: Error = Error::ScratchTooSmall;

/// What a question wants done after it has visited some cells.
#[derive(PartialEq)]
enum Then {
    StepOn,
    /// Take no step from them.
    HoldBack,
    Stop,
}

#[derive(Clone, Copy, PartialEq)]
enum Job {
    /// The steps to every cell.
    Distances,
    /// The way from one cell to another.
    Route,
    /// A list of the cells within some steps.
    Range,
    Nearest,
}

#[derive(Clone, Copy, PartialEq)]
enum Accelerator {
    #[cfg_attr(not(vectors), expect(dead_code))]
    Relax,
    Gates,
    Squares,
    Jumps,
}

/// The accelerator to try before the plain engine. It may drop moves that the terrain has no place for.
///
/// Which of several routes is found depends on it, and so does the order of a range. For those it depends on
/// neither the CPU nor the build, and nor does whether it declines.
#[inline(always)]
fn choose(job: Job, terrain: &mut Terrain) -> Option<Accelerator> {
    let Terrain { grid, moves, .. } = *terrain;
    let (is_four_ways, is_eight_ways) =
        (moves.ways() == Moves::FOUR.ways(), moves.ways() == Moves::EIGHT.ways());
    match job {
        Job::Distances if is_four_ways && gates::suit(terrain) => Some(Accelerator::Gates),
        Job::Distances if SMALL => None,
        _ if grid.has_walls() || moves.has_diagonals() && !is_eight_ways => None,
        // On a microcontroller squares would be no quicker.
        Job::Nearest if SMALL => None,
        Job::Route if is_eight_ways => Some(Accelerator::Jumps),
        #[cfg(vectors)]
        Job::Distances
            if terrain.rows.max(terrain.cols) > squares::SIDE && relax::suits(terrain) =>
        {
            (!corridors::is_maze(terrain)).then_some(Accelerator::Relax)
        }
        _ => Some(Accelerator::Squares),
    }
}

/// The most scratch that distances or a route can need. Accelerators that lack room decline.
pub(crate) const fn bytes(rows: u32, cols: u32, has_walls: bool) -> u64 {
    let has_lookout = rows >= lookout::LEAST_SIDE && cols >= lookout::LEAST_SIDE && !has_walls;
    let lookout =
        if has_lookout { lookout::share(size::search_scratch(rows, cols)) as u64 } else { 0 };
    size::larger(Board::bytes(rows, cols, has_walls) + lookout, squares::bytes(rows, cols))
}

/// What the nearest target needs beside a search.
pub(crate) const NEAREST_BYTES: u64 = bytes_of::<Terrain>(1) + bytes_of::<Targets>(1);
