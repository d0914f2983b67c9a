//! Each job against its strongest peers, with the ratios it has to reach.

use gridpath::CpuLevel;

use super::levels::{Level, spread_evenly};
use crate::harness::Peer::{self, Native, PathfindingCrate, WhereRight, Yardstick};
use crate::harness::{Call, Case, Effort, Outcome, Runner};
use crate::maps;

#[derive(Clone, Copy, PartialEq)]
pub enum Summary {
    Mean,
    Worst,
}

use Summary::*;

pub struct Row {
    pub job: &'static str,
    pub against: &'static str,
    pub summary: Summary,
    pub must_reach: Option<f64>,
    pub aim: Option<f64>,
    pub outcomes: Vec<Outcome>,
}

fn row(job: &'static str, against: &'static str, summary: Summary, outcomes: Vec<Outcome>) -> Row {
    Row { job, against, summary, must_reach: None, aim: None, outcomes }
}

impl Row {
    fn targets(self, must_reach: f64, aim: f64) -> Row {
        Row { must_reach: Some(must_reach), aim: Some(aim), ..self }
    }
}

const FILLS: &[Peer] = &[
    Native("padded_bfs"),
    Native("branch_free_bfs"),
    Native("opencv_flood_fill"),
    Native("leptonica_seedfill_4"),
    // It gives up after a fixed number of passes.
    WhereRight("leptonica_seedfill_binary"),
];
const BEST_FILL: &str = "best of BFS, OpenCV, Leptonica";

/// Runs `case` on each level, under the name `key/level`.
fn each<'a>(
    runner: &Runner,
    key: &str,
    levels: impl IntoIterator<Item = &'a Level>,
    case: impl Fn(&'a Level) -> Case<'a>,
) -> Vec<Outcome> {
    let run = |level: &'a Level| runner.run(format!("{key}/{}", level.name), || case(level));
    levels.into_iter().filter_map(run).collect()
}

fn thorough<'a>(call: Call, peers: &'a [Peer]) -> impl Fn(&'a Level) -> Case<'a> + Copy {
    move |level| Case { peers, effort: Effort::THOROUGH, ..level.case(call) }
}

pub fn run(runner: &Runner, maps: &[Level], seed: u64) -> Vec<Row> {
    let rows = [
        top_counts(runner, seed),
        fills(runner, maps, seed),
        path_counts(runner, seed),
        searches(runner, maps),
        familiar_libraries(runner, maps),
    ];
    rows.into_iter().flatten().filter(|row| !row.outcomes.is_empty()).collect()
}

fn top_counts(runner: &Runner, seed: u64) -> Vec<Row> {
    let levels = [0, 10, 20, 30, 35].map(|walls| Level::beatable(2000, 500, walls, seed));
    let top = |key, peers| each(runner, key, &levels, thorough(Call::TopCount, peers));
    let sweep = top("top", &[Native("row_sweep")]);
    let scan = top("top-memchr", &[Yardstick("memchr_scan")]);
    let must_reach = Some(if runner.cpu == CpuLevel::Avx512 { 40.0 } else { 15.0 });
    let job = "Top count, 2000×500";
    vec![
        Row { must_reach, ..row(job, "branch-free row sweep", Worst, sweep) },
        Row { aim: Some(0.5), ..row(job, "memchr over the grid", Worst, scan) },
    ]
}

fn fills(runner: &Runner, maps: &[Level], seed: u64) -> Vec<Row> {
    let winding = [
        Level::new("serpentine", maps::serpentine(1023, 1023), seed),
        Level::new("serpentine-vertical", maps::serpentine(1023, 1023).transposed(), seed),
        Level::new("spiral", maps::spiral(1023, 1023), seed),
    ];
    let (large, small): (Vec<_>, Vec<_>) =
        maps.iter().partition(|level| level.map.open.len() >= 256 * 256);
    let fill = thorough(Call::ReachMask, FILLS);
    let large = each(runner, "mask-large", large, fill);
    let small = each(runner, "mask-small", small, fill);
    let all = [&large[..], &small, &each(runner, "mask-winding", &winding, fill)].concat();
    vec![
        row("Reachable mask, maps from 256²", BEST_FILL, Mean, large).targets(5.0, 10.0),
        row("Reachable mask, smaller maps", BEST_FILL, Mean, small).targets(2.0, 4.0),
        row("Reachable mask, worst input", BEST_FILL, Worst, all).targets(1.0, 2.0),
    ]
}

fn path_counts(runner: &Runner, seed: u64) -> Vec<Row> {
    let level = |(rows, cols, walls)| Level::beatable(rows, cols, walls, seed);
    let tall = [(2000, 500, 0), (2000, 500, 5), (2000, 500, 15)].map(level);
    let square =
        [(34, 34, 0), (34, 34, 15), (64, 64, 25), (100, 100, 30), (256, 256, 15)].map(level);
    let row_dp = &[Native("row_dp")];
    let modular = each(runner, "paths-mod", &tall, thorough(Call::PathsMod, row_dp));
    let narrow =
        each(runner, "paths-64", square.iter().chain(&tall), thorough(Call::Paths64, row_dp));
    let exact = each(runner, "paths-exact", &tall, thorough(Call::PathsLimbs, &[Native("gmp_dp")]));
    vec![
        row("Path count, modular, 2000×500", "branch-free row DP", Worst, modular)
            .targets(10.0, 25.0),
        row("Path count, 64-bit, from 34×34", "saturating row DP", Worst, narrow).targets(2.0, 5.0),
        row("Path count, exact, 2000×500", "row DP on GMP", Worst, exact).targets(4.0, 8.0),
    ]
}

fn searches(runner: &Runner, maps: &[Level]) -> Vec<Row> {
    let opencv = &[Native("opencv_components"), Native("opencv_components_sauf")];
    let regions = each(runner, "regions", maps, thorough(Call::Labels32, opencv));
    let bfs = &[Native("padded_bfs"), Native("branch_free_bfs")];
    let distances = each(runner, "distances", maps, thorough(Call::Distances32, bfs));
    let route = thorough(Call::Route, &[Native("goal_bfs"), Native("a_star")]);
    let with_scenarios = maps.iter().filter(|level| !level.scenarios.is_empty());
    let routes = each(runner, "route", with_scenarios, |level| Case {
        queries: &level.scenarios,
        ..route(level)
    });
    vec![
        row("Regions, maps", "OpenCV connectedComponents", Mean, regions).targets(3.0, 6.0),
        row("Distances, maps", "padded BFS", Mean, distances).targets(2.0, 4.0),
        row("Shortest path, map scenarios", "best of A* and BFS", Mean, routes).targets(2.0, 5.0),
    ]
}

/// These are far slower, so they get fewer queries and only the maps of up to 512² cells.
fn familiar_libraries(runner: &Runner, maps: &[Level]) -> Vec<Row> {
    let time = |key, call, peer| -> Vec<Outcome> {
        let modest =
            |level: &&Level| level.map.open.len() <= 512 * 512 && !level.scenarios.is_empty();
        let run = |level: &Level| {
            let count = level.queries.len() / if call == Call::Route { 1 } else { 3 };
            let (queries, peers) = (&spread_evenly(&level.scenarios, count)[..], &[peer]);
            runner.run(format!("{key}/{}", level.name), || Case {
                queries,
                peers,
                ..level.case(call)
            })
        };
        maps.iter().filter(modest).filter_map(run).collect()
    };
    [
        (
            "crate-bfs",
            "Reachable count, maps to 512²",
            "pathfinding bfs_reach",
            Call::ReachCount,
            PathfindingCrate,
        ),
        (
            "crate-astar",
            "Shortest path, maps to 512²",
            "pathfinding astar",
            Call::Route,
            PathfindingCrate,
        ),
        (
            "tcod-dijkstra",
            "Distances, maps to 512²",
            "libtcod Dijkstra",
            Call::Distances32,
            Native("tcod_dijkstra"),
        ),
        (
            "tcod-astar",
            "Shortest path, maps to 512²",
            "libtcod A*",
            Call::Route,
            Native("tcod_a_star"),
        ),
    ]
    .map(|(key, job, against, call, peer)| row(job, against, Mean, time(key, call, peer)))
    .into()
}
