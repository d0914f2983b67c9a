//! Questions that count steps: distances and routes.

mod distances;
mod front;
#[cfg(vectors)]
mod relax;
mod route;
mod tile;
mod tiles;

pub use distances::Distance;
pub use route::{Route, RouteCells};
