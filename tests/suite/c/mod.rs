//! Tests through the C interface.

mod bad_input;
mod guard_pages;
mod limits;
mod locality;
mod properties;
mod real_input;
mod routes;
mod squares;
mod thresholds;
mod wall_edges;

use fastrand::Rng;

use crate::at_every_level;
use crate::support::c::call::Call;
use crate::support::c::check::Scene;
use crate::support::c::expect::Query;
use crate::support::c::memory::{Place, Side};
use crate::support::c::view::View;
use crate::support::maps::Map;
use crate::support::{plain, sample};

const HEAP: Place = Place { side: Side::Heap, gap: 0 };

fn anywhere_on_the_heap(rng: &mut Rng) -> Place {
    Place { side: Side::Heap, gap: sample::below(rng, 64) }
}

/// A random query that each of `calls` accepts.
fn query_for(calls: &[Call], map: &Map, rng: &mut Rng) -> Query {
    let mut query = Query::random(map, rng);
    if calls.iter().any(|call| call.finds_regions()) {
        query.moves |= plain::reversed(query.moves) & plain::EIGHT;
    }
    query
}

/// Checks each call at every level, on buffers of exactly the size needed.
fn check_calls(scene: &Scene, calls: &[Call], rng: &mut Rng) {
    let cases = Vec::from_iter(
        calls.iter().filter(|&&call| scene.suits(call)).map(|&call| scene.case(call)),
    );
    at_every_level(|| {
        for case in &cases {
            case.check(case.exact, rng);
        }
        if calls.contains(&Call::Distances32) {
            scene.check_next_step();
        }
    });
}

/// The same, on packed bytes that hold the map and any walls that it has.
fn check_map(map: &Map, query: Query, calls: &[Call], rng: &mut Rng) {
    let view = if map.walls.is_empty() { View::bytes(map) } else { View::tiles(map) };
    // With a fork, the maps that come next do not depend on how many levels this CPU has.
    check_calls(&Scene::new(view, query, HEAP), calls, &mut rng.fork());
}
