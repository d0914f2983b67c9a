//! Questions that count steps: distances and routes.

#[cfg(vectors)]
mod corridors;
mod detours;
mod distances;
mod downhill;
mod front;
#[cfg(vectors)]
mod relax;
mod retrace;
mod route;
mod squares;
mod steps;
mod tile;
mod tiles;
mod turn_by_rows;
#[cfg(vectors)]
mod turn_by_vectors;

pub use route::{Route, RouteCells};
pub use steps::Distance;
