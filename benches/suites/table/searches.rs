//! Distances and routes on the maps.

use gridpath::Moves;

use super::Summary::Mean;
use super::{Level, PADDED_BFS, Row, each, row, thorough};
use crate::harness::Peer::{Native, Referee, Yardstick};
use crate::harness::{Call, Case, Runner};

fn with_scenarios(maps: &[Level]) -> impl Iterator<Item = &Level> {
    maps.iter().filter(|level| !level.scenarios.is_empty())
}

pub fn four_ways(runner: &Runner, maps: &[Level]) -> Vec<Row> {
    let distances = each(runner, "distances-four", maps, thorough(Call::Distances32, PADDED_BFS));
    let route = thorough(Call::ShortestPath, &[Native("goal_bfs"), Native("a_star")]);
    let routes = each(runner, "route-four", with_scenarios(maps), |level| Case {
        queries: level.scenario_queries(level.scenario_count()),
        ..route(level)
    });
    vec![
        row("Four-way distances, maps", "padded BFS", Mean, distances).targets(2.0, 5.0).headline(),
        row("Four-way routes, maps", "best of A* and BFS", Mean, routes)
            .targets(2.0, 5.0)
            .headline(),
    ]
}

pub fn eight_ways(runner: &Runner, maps: &[Level]) -> Vec<Row> {
    let distances = each(runner, "distances-eight", maps, |level| Case {
        moves: Moves::EIGHT,
        ..thorough(Call::Distances32, PADDED_BFS)(level)
    });
    // Jump point search finds the least length and not the fewest steps, so a BFS checks ours.
    let route = thorough(Call::ShortestPath, &[Referee("goal_bfs"), Yardstick("jump_points")]);
    let mut stretches = vec![];
    let routes = each(runner, "route-eight", with_scenarios(maps), |level| {
        // A jump point search takes so few branches that it needs more queries than a BFS.
        let count = level.scenario_count().max(100);
        let case =
            Case { queries: level.scenario_queries(count), moves: Moves::EIGHT, ..route(level) };
        let published: Vec<f64> = level.some_scenarios(count).map(|found| found.length).collect();
        stretches.push((runner.route_stretch(&case, "jump_points", &published), &level.name));
        case
    });
    let mean = stretches.iter().map(|map| map.0).sum::<f64>() / stretches.len() as f64;
    let note = stretches.iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(most, name)| {
        format!(
            "With a diagonal as √2, eight-way routes average {mean:.4} times the shortest length, \
             and {most:.4} on {name}."
        )
    });
    vec![
        row("Eight-way distances, maps", "padded BFS", Mean, distances)
            .targets(2.5, 5.0)
            .at_worst(0.7)
            .headline(),
        Row { note, ..row("Eight-way routes, maps", "jump point search", Mean, routes) }
            .targets(1.0, 2.0)
            .headline(),
    ]
}
