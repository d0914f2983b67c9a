//! Which cases there are.

pub mod growth;
pub mod levels;
pub mod sweep;
pub mod table;

use crate::harness::{Call, Peer};

/// The plain algorithm that answers a call from the caller's own layout.
fn plain_peer(call: Call) -> &'static [Peer] {
    match call {
        Call::TopCount | Call::TopStream => &[Peer::Native("row_sweep")],
        Call::Paths | Call::PathsMod => &[Peer::Native("row_dp")],
        Call::PathsLimbs | Call::PathsDecimal => &[Peer::Native("gmp_dp")],
        Call::FromBarriers => &[Peer::Native("bit_setter")],
        _ => &[Peer::Native("in_place_bfs")],
    }
}
