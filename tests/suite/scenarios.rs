//! The Moving AI benchmark scenarios, read from the folder that `GRIDPATH_MAPS` names.
//! Without that variable there is nothing to run.

use std::env;
use std::path::PathBuf;

use gridpath::{Moves, size};

use crate::support::moving_ai::{Scenario, entries, read_map, read_scenarios};
use crate::support::plain;

/// Published lengths allow diagonals, so they are step counts only where corridors are one wide.
const ONE_CELL_MAZES: [&str; 2] = ["maze512-1-0.map", "maze-128-128-1.map"];

fn scenario_sets() -> Option<impl Iterator<Item = (PathBuf, Vec<Scenario>)>> {
    let Some(root) = env::var_os("GRIDPATH_MAPS") else {
        eprintln!("skipped: GRIDPATH_MAPS is not set");
        return None;
    };
    let files =
        entries(root.as_ref()).filter(|path| path.is_dir()).flat_map(|folder| entries(&folder));
    Some(
        files
            .filter(|path| path.extension().is_some_and(|end| end == "scen"))
            .map(|path| read_scenarios(&path)),
    )
}

#[test]
fn every_goal_is_reachable() {
    let Some(sets) = scenario_sets() else { return };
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
fn published_maze_lengths_match() {
    let Some(sets) = scenario_sets() else { return };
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
