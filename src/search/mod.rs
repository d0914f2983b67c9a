//! Questions that count steps: distances and routes.

mod corridors;
mod detours;
mod distances;
mod front;
#[cfg(vectors)]
mod relax;
mod retrace;
mod route;
mod square_rows;
mod squares;
mod steps;
mod tile;
mod tiles;

pub use route::{Route, RouteCells};
pub use steps::Distance;
