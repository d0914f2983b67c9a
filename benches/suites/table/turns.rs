//! What a game asks in a turn: where a unit can go, and where a tower may stand.

use fastrand::Rng;
use gridpath::Cell;

use super::Summary::Mean;
use super::{Level, Row, each, row, thorough};
use crate::harness::Peer::{self, Native};
use crate::harness::{Call, Case, Runner};
use crate::suites::{EIGHT, FOUR, SLIPPING, shapes};

const STOPPING_BFS: &[Peer] = &[Native("stopping_bfs"), Native("branch_free_stopping_bfs")];

pub fn nearby(runner: &Runner, maps: &[Level]) -> Vec<Row> {
    let (mut within, mut nearest) = (vec![], vec![]);
    for (ways, moves) in [FOUR, EIGHT] {
        // Such short searches need many starts, or the branch predictor learns them all.
        let case = |level, call, count| Case {
            moves,
            queries: Level::random_queries(level, count),
            ..thorough(call, STOPPING_BFS)(level)
        };
        within.extend(each(runner, &format!("within/{ways}"), maps, |level| {
            case(level, Call::CellsWithin, 2048)
        }));
        for (spread, one_in, count) in [("dense", 100, 2048), ("sparse", 3000, 256)] {
            nearest.extend(each(runner, &format!("nearest/{ways}/{spread}"), maps, |level| Case {
                second: Some(shapes::pickups(&level.map, one_in, &mut Rng::with_seed(level.seed))),
                ..case(level, Call::Nearest, count)
            }));
        }
    }
    vec![
        row("Cells within 6 steps, maps", "BFS that stops", Mean, within).targets(1.0, 2.0),
        row("Nearest pickup, maps", "BFS that stops", Mean, nearest).targets(1.0, 2.0).headline(),
    ]
}

pub fn whole_map(runner: &Runner, maps: &[Level]) -> Vec<Row> {
    let (mut chokepoints, mut closest) = (vec![], vec![]);
    for (ways, moves) in [FOUR, SLIPPING] {
        let tarjan = thorough(Call::Chokepoints, &[Native("tarjan")]);
        chokepoints.extend(each(runner, &format!("chokepoints/{ways}"), maps, |level| Case {
            moves,
            ..tarjan(level)
        }));
        closest.extend(each(runner, &format!("closest/{ways}"), maps, |level| {
            let mut case = Case { moves, ..thorough(Call::Closest, STOPPING_BFS)(level) };
            // A click lands on any cell, open or not.
            let (rng, (rows, cols)) = (&mut Rng::with_seed(level.seed), &level.window);
            for query in &mut case.queries {
                query.goal = Cell::new(rng.u32(rows.clone()), rng.u32(cols.clone()));
            }
            case
        }));
    }
    vec![
        row("Chokepoints, maps", "Tarjan's articulation points", Mean, chokepoints)
            .targets(1.0, 2.0),
        row("Closest reachable cell, maps", "BFS and a scan", Mean, closest),
    ]
}
