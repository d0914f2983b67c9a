//! The libraries that a game would otherwise use.

use super::Summary::Mean;
use super::{Level, Row, each, row};
use crate::harness::Call::{Distances32, ReachableCount, ShortestPath};
use crate::harness::Peer::{Native, PathfindingCrate};
use crate::harness::{Case, Runner};

/// These are far slower, so they get fewer queries and only the maps of up to 512² cells.
pub fn familiar(runner: &Runner, maps: &[Level]) -> Vec<Row> {
    let time = |key, call, peer| {
        let modest =
            |level: &&Level| level.map.open.len() <= 512 * 512 && !level.scenarios.is_empty();
        let peers = &[peer];
        each(runner, key, maps.iter().filter(modest), |level| {
            let count = level.query_count() / if call == ShortestPath { 1 } else { 3 };
            Case { queries: level.scenario_queries(count), peers, ..level.case(call) }
        })
    };
    let crate_bfs = time("crate-bfs", ReachableCount, PathfindingCrate);
    let crate_a_star = time("crate-astar", ShortestPath, PathfindingCrate);
    let tcod_dijkstra = time("tcod-dijkstra", Distances32, Native("tcod_dijkstra"));
    let tcod_a_star = time("tcod-astar", ShortestPath, Native("tcod_a_star"));
    vec![
        row("Reachable count, maps to 512²", "pathfinding bfs_reach", Mean, crate_bfs).unlisted(),
        row("Four-way routes, maps to 512²", "pathfinding astar", Mean, crate_a_star),
        row("Four-way distances, maps to 512²", "libtcod Dijkstra", Mean, tcod_dijkstra).unlisted(),
        row("Four-way routes, maps to 512²", "libtcod A*", Mean, tcod_a_star),
    ]
}
