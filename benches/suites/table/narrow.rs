//! Inputs on which the front of a search is thin or in many pieces, so that vectors gain little.

use fastrand::Rng;
use gridpath::{Cell, Moves};

use super::Summary::Mean;
use super::{Level, PADDED_BFS, Row, each, row, thorough};
use crate::harness::Call::{self, Distances32, ReachableMask, ShortestPath};
use crate::harness::{Case, Outcome, Peer, Query, Runner};
use crate::suites::shapes::folded_shaft;
use crate::suites::{EIGHT, FORWARD, FOUR};
use crate::support::maps;

fn against_bfs(job: &'static str, outcomes: Vec<Outcome>) -> Row {
    row(job, "padded BFS", Mean, outcomes).targets(0.8, 1.5).at_worst(0.5)
}

/// Has a query for each of the crowds, which are all of one size and lie end to end.
fn crowded<'a>(level: &'a Level, call: Call, moves: Moves, crowds: &'a [Cell]) -> Case<'a> {
    let mut case = Case { moves, crowds, peers: PADDED_BFS, ..level.case(call) };
    let len = crowds.len() / case.queries.len();
    for (index, query) in case.queries.iter_mut().enumerate() {
        *query = Query { crowd_begin: (index * len) as u32, crowd_len: len as u32, ..*query };
    }
    case
}

/// For each query, a start about every `spacing` cells along the level's longer side, in order.
fn spaced_starts(level: &Level, spacing: usize) -> Vec<Cell> {
    let (rng, map) = (&mut Rng::with_seed(level.seed), &level.map);
    let mut starts = vec![];
    for _ in 0..level.query_count() {
        let offset = rng.usize(..spacing);
        for along in (0..map.rows.max(map.cols) / spacing).map(|at| at * spacing + offset) {
            let across = rng.usize(..map.rows.min(map.cols));
            let (row, col) = if map.rows > map.cols { (along, across) } else { (across, along) };
            starts.push(Cell::new(row as u32, col as u32));
        }
    }
    starts
}

pub fn many_starts(runner: &Runner, maps: &[Level], seed: u64) -> Vec<Row> {
    let (mut masks, mut distances, mut on_maps) = (vec![], vec![], vec![]);
    for (rows, cols, walls) in [(2000, 8, 0), (2000, 24, 15), (8, 2000, 0)] {
        let level = Level::beatable(rows, cols, walls, seed);
        let crowds = spaced_starts(&level, 30);
        for (ways, moves) in [FORWARD, FOUR, EIGHT] {
            let run = |key, call| {
                let name = format!("{key}/{ways}/{}", level.name);
                runner.run(name, || crowded(&level, call, moves, &crowds))
            };
            masks.extend(run("starts-narrow-mask", ReachableMask));
            distances.extend(run("starts-narrow-distances", Distances32));
        }
    }
    // The maps take turns, so that each of the four mixes meets every kind of map.
    let mixes = [(FOUR, 16), (EIGHT, 200), (EIGHT, 16), (FOUR, 200)];
    for (level, ((ways, moves), count)) in maps.iter().zip(mixes.into_iter().cycle()) {
        let crowds: Vec<Cell> = level.open_cells().take(count * level.query_count()).collect();
        let name = format!("starts-maps/{ways}/{count}/{}", level.name);
        on_maps.extend(runner.run(name, || crowded(level, Distances32, moves, &crowds)));
    }
    vec![
        against_bfs("Many starts: masks, narrow grids", masks),
        against_bfs("Many starts: distances, narrow grids", distances),
        against_bfs("Many starts: distances, maps", on_maps),
    ]
}

pub fn shafts(runner: &Runner, seed: u64) -> Vec<Row> {
    let of_width = |width| {
        [
            Level::beatable(2000, width, 0, seed),
            Level::beatable(2000, width, 15, seed),
            Level::beatable(width, 2000, 0, seed),
            Level::new(format!("256x256-folded{width}"), folded_shaft(256, width), seed),
        ]
    };
    let levels: Vec<Level> = [3, 5, 10].into_iter().flat_map(of_width).collect();
    let outcomes = [FOUR, EIGHT].map(|(ways, moves)| {
        each(runner, &format!("shafts/{ways}"), &levels, |level| Case {
            moves,
            peers: PADDED_BFS,
            ..level.case(Distances32)
        })
    });
    vec![against_bfs("Distances, shafts 3 to 10 wide", outcomes.concat())]
}

pub fn corridors(runner: &Runner, seed: u64) -> Vec<Row> {
    let of_side = |side| {
        [
            ("serpentine", maps::serpentine(side, side)),
            ("serpentine-vertical", maps::serpentine(side, side).transposed()),
            ("spiral", maps::spiral(side, side)),
            ("maze", maps::maze(side, side, &mut Rng::with_seed(seed))),
        ]
        .map(|(kind, map)| Level::new(format!("{side}x{side}-{kind}"), map, seed))
    };
    let levels: Vec<Level> = [63, 511].into_iter().flat_map(of_side).collect();
    let time = |key, call, peers| {
        let case = thorough(call, peers);
        each(runner, key, &levels, |level| Case { moves: Moves::EIGHT, ..case(level) })
    };
    let distances = time("corridors-distances", Distances32, PADDED_BFS);
    let routes = time("corridors-route", ShortestPath, &[Peer::Native("goal_bfs")]);
    vec![
        against_bfs("Eight-way distances, one-cell corridors", distances),
        against_bfs("Eight-way routes, one-cell corridors", routes),
    ]
}
