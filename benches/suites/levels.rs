//! Maps, with the starts and goals to ask about.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use gridpath::{Cell, Grid, Moves};

use super::plain_peer;
use crate::harness::{Call, Case, Effort, Layout, Query, cell_at, distances};
use crate::maps::{self, Map};
use crate::moving_ai::{Scenario, entries, read_map, read_scenarios};

pub struct Level {
    pub name: String,
    pub map: Map,
    /// Between open cells.
    pub queries: Vec<Query>,
    /// The same, for a call of so few branches that a predictor would learn those queries by heart.
    pub many_queries: Vec<Query>,
    /// For the calls that run down the rows.
    pub entrance: Vec<Query>,
    /// Pairs that a route joins. Empty if the map comes with none.
    pub scenarios: Vec<Query>,
}

/// Small maps get the most, or the branch predictor would learn them by heart.
fn query_count(map: &Map) -> usize {
    match map.open.len() {
        area if area > 1 << 21 => 1,
        area => ((1 << 20) / area).clamp(6, 256),
    }
}

fn open_cell(map: &Map, rng: &mut Rng) -> Cell {
    loop {
        let index = rng.u64(..map.open.len() as u64) as usize;
        if map.open[index] {
            return cell_at(map, index);
        }
    }
}

pub fn spread_evenly(queries: &[Query], count: usize) -> Vec<Query> {
    let count = count.min(queries.len());
    (0..count).map(|i| queries[(2 * i + 1) * queries.len() / (2 * count)]).collect()
}

impl Level {
    pub fn new(name: impl Into<String>, map: Map, seed: u64) -> Level {
        // The offset keeps the starts from following the numbers that made the map.
        let rng = &mut Rng::with_seed(!seed);
        let query = |_| Query { start: open_cell(&map, rng), goal: open_cell(&map, rng) };
        let many_queries: Vec<Query> = (0..1 << 15).map(query).collect();
        let queries = many_queries[..query_count(&map)].to_vec();
        let corner = Cell::new(0, 0);
        let entrance = vec![Query { start: corner, goal: corner }];
        Level { name: name.into(), map, queries, many_queries, entrance, scenarios: vec![] }
    }

    /// Scattered walls, but for an open first row and one right-down path from corner to corner,
    /// so that no row-by-row algorithm can stop early.
    pub fn beatable(rows: usize, cols: usize, wall_percent: u32, seed: u64) -> Level {
        let rng = &mut Rng::with_seed(seed);
        let mut map = maps::random(rows, cols, wall_percent, rng);
        map.open[..cols].fill(true);
        let mut strides = [vec![1; cols - 1], vec![cols; rows - 1]].concat();
        rng.shuffle(&mut strides);
        let mut index = 0;
        for stride in strides {
            index += stride;
            map.open[index] = true;
        }
        Level::new(format!("{rows}x{cols}-walls{wall_percent}"), map, seed)
    }

    pub fn distances(&self, moves: Moves, start: Cell) -> Vec<u32> {
        let Map { rows, cols, open } = &self.map;
        distances(&Grid::new(open, *rows as u32, *cols as u32).unwrap(), moves, start)
    }

    /// Against the plain algorithm, on bytes, with four-way moves.
    pub fn case(&self, call: Call) -> Case<'_> {
        Case {
            map: &self.map,
            queries: match call {
                _ if call.runs_down_rows() => &self.entrance,
                _ if call.finds_regions() || call == Call::FromBarriers => &self.queries[..1],
                Call::NextStep => &self.many_queries,
                _ => &self.queries,
            },
            call,
            layout: Layout::Bytes,
            moves: Moves::FOUR,
            peers: plain_peer(call),
            every_cpu_level: false,
            effort: if self.map.open.len() > 1 << 24 { Effort::NONE } else { Effort::BRIEF },
        }
    }

    fn scenario_count(&self) -> usize {
        (4 * self.queries.len()).clamp(40, 512)
    }
}

/// The maps that `--maps` names.
pub fn maps(choice: Option<&str>, seed: u64) -> crate::Result<Vec<Level>> {
    let (skip, step) = match choice {
        None | Some("all" | "fresh") => (0, 1),
        Some("tune") => (0, 2),
        Some("confirm") => (1, 2),
        Some(_) => return Err("--maps takes all, tune, confirm or fresh".into()),
    };
    let root = match (choice, std::env::var_os("GRIDPATH_MAPS")) {
        (Some("fresh"), _) | (None, None) => return Ok(fresh(seed)),
        (_, root) => root.ok_or("set GRIDPATH_MAPS to the folder of maps")?,
    };
    let maps = files(root.as_ref(), "map");
    if maps.is_empty() {
        return Err("GRIDPATH_MAPS holds no .map file".into());
    }
    let scenario_files = files(root.as_ref(), "scen");
    let scenarios: HashMap<_, _> = scenario_files.iter().map(|path| read_scenarios(path)).collect();
    let load = |path: &PathBuf| load(path, scenarios.get(path).unwrap_or(&vec![]), seed);
    Ok(maps.iter().skip(skip).step_by(step).map(load).collect())
}

/// Sorted, from any depth under `path`.
fn files(path: &Path, extension: &str) -> Vec<PathBuf> {
    if !path.is_dir() {
        return Vec::from_iter((path.extension() == Some(extension.as_ref())).then(|| path.into()));
    }
    let mut found: Vec<_> = entries(path).flat_map(|entry| files(&entry, extension)).collect();
    found.sort();
    found
}

/// Keeps a sample of the scenarios, from the first to the last.
fn load(path: &Path, scenarios: &[Scenario], seed: u64) -> Level {
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    let name = format!("{}/{}", folder.display(), path.file_stem().unwrap().display());
    let level = Level::new(name, read_map(path), seed);
    let query = |&Scenario { start, goal, .. }| Query { start, goal };
    let queries: Vec<Query> = scenarios.iter().map(query).collect();
    Level { scenarios: spread_evenly(&queries, level.scenario_count()), ..level }
}

fn fresh(seed: u64) -> Vec<Level> {
    let rng = &mut Rng::with_seed(seed);
    let mut levels = vec![];
    for (rows, cols) in [(45, 60), (130, 150), (300, 400), (700, 600)] {
        for (kind, map) in [
            ("scatter10", maps::random(rows, cols, 10, rng)),
            ("scatter30", maps::random(rows, cols, 30, rng)),
            ("rooms", maps::rooms(rows, cols, 11, rng)),
            ("maze", maps::maze(rows, cols, rng)),
            ("caves", caves(rows, cols, rng)),
        ] {
            let mut level = Level::new(format!("fresh-{kind}-{rows}x{cols}"), map, seed);
            for start in level.queries.iter().map(|query| query.start).take(16) {
                let steps = level.distances(Moves::FOUR, start);
                let reached: Vec<usize> =
                    (0..steps.len()).filter(|&i| steps[i] != u32::MAX).collect();
                let goals = rng.choose_multiple(reached, level.scenario_count() / 8);
                let query = |goal| Query { start, goal: cell_at(&level.map, goal) };
                level.scenarios.extend(goals.into_iter().map(query));
            }
            rng.shuffle(&mut level.scenarios);
            levels.push(level);
        }
    }
    levels
}

/// Noise smoothed by majority vote, as roguelikes make caves.
fn caves(rows: usize, cols: usize, rng: &mut Rng) -> Map {
    (0..4).fold(maps::random(rows, cols, 45, rng), |map, _| {
        Map::from_fn(rows, cols, |row, col| {
            let around =
                (0..9).map(|i| ((row + i / 3).wrapping_sub(1), (col + i % 3).wrapping_sub(1)));
            around.filter(|&(row, col)| map.is_open(row, col)).count() >= 5
        })
    })
}
