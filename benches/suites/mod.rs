//! Which cases there are.

pub mod growth;
pub mod levels;
mod shapes;
pub mod sweep;
pub mod table;

use gridpath::{Corners, Moves};

use crate::harness::{Call, Peer};

/// A move set, and its word in the names of cases.
type Ways = (&'static str, Moves);

const FOUR: Ways = ("four", Moves::FOUR);
const EIGHT: Ways = ("eight", Moves::EIGHT);
/// Under the other corner rules, eight ways reach the cells that four do, by the same chokepoints.
const SLIPPING: Ways = ("eight-ignore", Moves::EIGHT.with_corners(Corners::Ignore));
const FORWARD: Ways = ("forward", Moves::FORWARD);

/// The plain algorithm that answers a call from the caller's own layout.
fn plain_peer(call: Call) -> &'static [Peer] {
    match call {
        Call::TopCount | Call::TopStream => &[Peer::Native("row_sweep")],
        Call::Paths | Call::PathsMod => &[Peer::Native("row_dp")],
        Call::PathsLimbs | Call::PathsDecimal => &[Peer::Native("gmp_dp")],
        Call::FromBarriers => &[Peer::Native("bit_setter")],
        Call::FromLayers | Call::ForFootprint => &[Peer::Native("byte_loops")],
        _ => &[Peer::Native("in_place_bfs")],
    }
}
