//! Reachable masks and regions, against image libraries and a BFS.

use fastrand::Rng;

use super::Summary::{Mean, Worst};
use super::{Level, Row, each, row, thorough};
use crate::harness::Peer::{self, Native, WhereRight};
use crate::harness::{Call, Case, Runner};
use crate::suites::{FOUR, SLIPPING, shapes};
use crate::support::maps;

const FILLS: &[Peer] = &[
    Native("padded_bfs"),
    Native("branch_free_bfs"),
    Native("opencv_flood_fill"),
    Native("leptonica_seedfill_4"),
    // It gives up after a fixed number of passes.
    WhereRight("leptonica_seedfill_binary"),
];
const BEST_FILL: &str = "best of BFS, OpenCV, Leptonica";

pub fn masks(runner: &Runner, maps: &[Level], seed: u64) -> Vec<Row> {
    let winding = [
        Level::new("serpentine", maps::serpentine(1023, 1023), seed),
        Level::new("serpentine-vertical", maps::serpentine(1023, 1023).transposed(), seed),
        Level::new("spiral", maps::spiral(1023, 1023), seed),
    ];
    let (large, small): (Vec<_>, Vec<_>) =
        maps.iter().partition(|level| level.map.open.len() >= 256 * 256);
    let fill = thorough(Call::ReachableMask, FILLS);
    let large = each(runner, "mask-large", large, fill);
    let small = each(runner, "mask-small", small, fill);
    let all = [&large[..], &small, &each(runner, "mask-winding", &winding, fill)].concat();
    vec![
        row("Reachable mask, maps from 256²", BEST_FILL, Mean, large).targets(5.0, 10.0).headline(),
        row("Reachable mask, smaller maps", BEST_FILL, Mean, small).targets(4.0, 6.0),
        row("Reachable mask, worst input", BEST_FILL, Worst, all).targets(1.0, 2.0).unlisted(),
    ]
}

pub fn among_walls(runner: &Runner, maps: &[Level], seed: u64) -> Vec<Row> {
    const BFS: &[Peer] = &[Native("wall_bfs"), Native("branch_free_wall_bfs")];
    let rng = &mut Rng::with_seed(seed);
    let walled =
        |level: &Level| Level::new(&level.name, shapes::with_thin_walls(&level.map, rng), seed);
    let walled: Vec<Level> = maps.iter().map(walled).collect();
    let on_maps = [FOUR, SLIPPING].map(|(ways, moves)| {
        each(runner, &format!("walls-maps/{ways}"), &walled, |level| Case {
            moves,
            ..thorough(Call::ReachableMask, BFS)(level)
        })
    });
    let mazes = [16, 32, 128, 512]
        .map(|side| Level::new(format!("{side}x{side}"), shapes::thin_maze(side, rng), seed));
    let mazes = each(runner, "walls-mazes/four", &mazes, thorough(Call::ReachableMask, BFS));
    let against = "BFS on the same bytes";
    vec![
        row("Reachable mask, maps with thin walls", against, Mean, on_maps.concat())
            .targets(2.0, 4.0),
        row("Reachable mask, mazes of thin walls", against, Mean, mazes).targets(2.0, 4.0),
    ]
}

pub fn regions(runner: &Runner, maps: &[Level]) -> Vec<Row> {
    let opencv = &[Native("opencv_components"), Native("opencv_components_sauf")];
    let regions = each(runner, "regions", maps, thorough(Call::Labels32, opencv));
    vec![
        row("Regions, maps", "OpenCV connectedComponents", Mean, regions)
            .targets(6.0, 10.0)
            .headline(),
    ]
}
