//! The Moving AI benchmark scenarios, read from the folder that `GRIDPATH_MAPS` names.

use std::path::PathBuf;

use gridpath::{Cell, Moves, size};

use crate::support::moving_ai::{Scenario, entries, read_map, read_scenarios};
use crate::support::plain;
use crate::{EIGHT_WAYS, maps_folder};

/// Published lengths allow diagonals, so they are step counts only where corridors are one wide.
const ONE_CELL_MAZES: [&str; 2] = ["maze512-1-0.map", "maze-128-128-1.map"];

fn scenario_sets() -> impl Iterator<Item = (PathBuf, Vec<Scenario>)> {
    let root = maps_folder();
    let files = entries(&root).filter(|path| path.is_dir()).flat_map(|folder| entries(&folder));
    files
        .filter(|path| path.extension().is_some_and(|end| end == "scen"))
        .map(|path| read_scenarios(&path))
}

#[test]
#[ignore = "needs the maps that GRIDPATH_MAPS names"]
fn every_goal_is_reachable() {
    let sets = scenario_sets();
    let mut checked = 0;
    for (path, scenarios) in sets {
        let map = read_map(&path);
        let (grid, fill) = (map.grid(), &mut map.scratch(size::reachable_scratch));
        let search = &mut map.scratch(size::search_scratch);
        let mut labels = vec![0u32; map.open.len()];
        grid.label_regions(Moves::FOUR, &mut map.scratch(size::regions_scratch), &mut labels)
            .unwrap();
        assert!(labels == plain::regions(&map, plain::FOUR).0, "{path:?}");

        // Labels answer for every scenario; the calls that search anew take a sample.
        for (i, &Scenario { start, goal, .. }) in scenarios.iter().enumerate() {
            let label = labels[map.index(start)];
            assert!(label != 0 && label == labels[map.index(goal)], "{path:?}, scenario {i}");
            if i % 32 == 0 {
                assert_eq!(
                    grid.is_reachable(Moves::EIGHT, start, goal, fill),
                    Ok(true),
                    "{path:?}, scenario {i}"
                );
            }
            if i % 1024 == 60 {
                for moves in [Moves::FOUR, Moves::EIGHT] {
                    let route =
                        Vec::from_iter(grid.shortest_path(moves, start, goal, search).unwrap());
                    plain::assert_shortest_route(&map, moves.bits(), start, goal, &route);
                }
            }
        }
        checked += scenarios.len();
    }
    assert!(checked > 0, "GRIDPATH_MAPS holds no scenarios");
}

#[test]
#[ignore = "needs the maps that GRIDPATH_MAPS names"]
fn published_maze_lengths_match() {
    let sets = scenario_sets();
    let mut checked = 0;
    for (path, scenarios) in
        sets.filter(|(path, _)| ONE_CELL_MAZES.iter().any(|name| path.ends_with(name)))
    {
        let map = read_map(&path);
        let (grid, scratch) = (map.grid(), &mut map.scratch(size::search_scratch));
        for (i, &Scenario { start, goal, length }) in scenarios.iter().enumerate() {
            let route = grid.shortest_path(Moves::FOUR, start, goal, scratch).unwrap();
            assert_eq!(route.len() as f64, length + 1.0, "{path:?}, scenario {i}");
        }
        checked += scenarios.len();
    }
    assert_eq!(checked, 12_960);
}

/// The published routes cut no corners, so under the other rules ours may be the shorter.
#[test]
#[ignore = "needs the maps that GRIDPATH_MAPS names"]
fn routes_average_within_one_percent_of_the_published_lengths() {
    let mut ratios = EIGHT_WAYS.map(|_| Vec::new());
    for (path, scenarios) in scenario_sets() {
        let map = read_map(&path);
        let scratch = &mut map.scratch(size::search_scratch);
        let sample = scenarios.iter().step_by(scenarios.len().div_ceil(24));
        for &Scenario { start, goal, length } in sample.filter(|scenario| scenario.length > 0.0) {
            for (moves, ratios) in EIGHT_WAYS.into_iter().zip(&mut ratios) {
                let route = map.grid().shortest_path(moves, start, goal, scratch).unwrap();
                let apart = |(from, to): (Cell, Cell)| {
                    f64::hypot(from.row.abs_diff(to.row).into(), from.col.abs_diff(to.col).into())
                };
                let ratio = route.iter().zip(route.iter().skip(1)).map(apart).sum::<f64>() / length;
                let least = if moves == Moves::EIGHT { 0.995 } else { 0.0 };
                assert!(ratio > least, "{start:?} to {goal:?} by {moves:?} on {path:?}");
                ratios.push(ratio);
            }
        }
    }
    let means = ratios.map(|ratios| ratios.iter().sum::<f64>() / ratios.len() as f64);
    assert!(means.iter().all(|&mean| mean <= 1.01), "{means:?}");
    println!("{means:?}");
}
