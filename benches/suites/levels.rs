//! Maps, with the starts and goals to ask about.

use std::collections::HashMap;
use std::iter::repeat_with;
use std::ops::Range;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use gridpath::{Cell, Moves};

use super::{plain_peer, shapes};
use crate::harness::{Call, Case, Effort, Layout, Query, distances};
use crate::support::maps::{self, Map};
use crate::support::moving_ai::{Scenario, entries, read_map, read_scenarios};

pub struct Level {
    pub name: String,
    pub map: Map,
    /// The rows and columns in which random queries lie.
    pub window: (Range<u32>, Range<u32>),
    pub seed: u64,
    /// Pairs that a route joins. Empty if the map comes with none.
    pub scenarios: Vec<Scenario>,
}

impl Level {
    pub fn new(name: impl Into<String>, map: Map, seed: u64) -> Level {
        let window = (0..map.rows as u32, 0..map.cols as u32);
        Level { name: name.into(), map, window, seed, scenarios: vec![] }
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
        distances(&self.map, moves, start)
    }

    /// Small maps get the most, or the branch predictor would learn them by heart.
    pub fn query_count(&self) -> usize {
        match self.window.0.len() * self.window.1.len() {
            area if area > 1 << 21 => 1,
            area => ((1 << 20) / area).clamp(6, 256),
        }
    }

    /// Random, and the same each time.
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        // The offset keeps them from following the numbers that made the map.
        let mut rng = Rng::with_seed(!self.seed);
        let (rows, cols) = &self.window;
        let cells = repeat_with(move || Cell::new(rng.u32(rows.clone()), rng.u32(cols.clone())));
        cells.filter(|&cell| self.map.open[self.map.index(cell)])
    }

    pub fn random_queries(&self, count: usize) -> Vec<Query> {
        let cells: Vec<Cell> = self.open_cells().take(2 * count).collect();
        cells.chunks(2).map(|ends| Query::new(ends[0], ends[1])).collect()
    }

    /// Up to `count`, spread evenly from the first to the last.
    pub fn some_scenarios(&self, count: usize) -> impl Iterator<Item = &Scenario> {
        let (all, count) = (&self.scenarios, count.min(self.scenarios.len()));
        (0..count).map(move |i| &all[(2 * i + 1) * all.len() / (2 * count)])
    }

    pub fn scenario_queries(&self, count: usize) -> Vec<Query> {
        self.some_scenarios(count).map(|found| Query::new(found.start, found.goal)).collect()
    }

    pub fn scenario_count(&self) -> usize {
        (4 * self.query_count()).clamp(40, 512)
    }

    /// Against the plain algorithm, on bytes, with four-way moves.
    pub fn case(&self, call: Call) -> Case<'_> {
        let corner = Cell::new(self.window.0.start, self.window.1.start);
        let rng = &mut Rng::with_seed(self.seed);
        Case {
            map: &self.map,
            second: match call {
                Call::Nearest => Some(shapes::pickups(&self.map, 100, rng)),
                Call::FromLayers => Some(self.map.turned()),
                Call::ForFootprint => Some(shapes::disc(2.3)),
                _ => None,
            },
            queries: match call {
                _ if !call.takes_moves() => vec![Query::new(corner, corner)],
                _ if call.finds_regions() => self.random_queries(1),
                // It has so few branches that a predictor would learn fewer queries by heart.
                Call::NextStep => self.random_queries(1 << 15),
                Call::Nearest | Call::CellsWithin => self.random_queries(512),
                _ => self.random_queries(self.query_count()),
            },
            crowds: &[],
            call,
            layout: Layout::simplest(&self.map),
            moves: Moves::FOUR,
            max_steps: match call {
                Call::Distances16 => u32::from(u16::MAX) - 1,
                Call::Distances8 => u32::from(u8::MAX) - 1,
                Call::CellsWithin => 6,
                _ => u32::MAX,
            },
            peers: plain_peer(call),
            effort: if self.map.open.len() > 1 << 24 { Effort::NONE } else { Effort::BRIEF },
        }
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
    let mut scenarios: HashMap<_, _> =
        scenario_files.iter().map(|path| read_scenarios(path)).collect();
    let load = |path: &PathBuf| load(path, scenarios.remove(path).unwrap_or_default(), seed);
    Ok(maps.iter().skip(skip).step_by(step).map(load).collect())
}

/// Sorted, from any depth under `path`.
pub fn files(path: &Path, extension: &str) -> Vec<PathBuf> {
    if !path.is_dir() {
        return Vec::from_iter((path.extension() == Some(extension.as_ref())).then(|| path.into()));
    }
    let mut found: Vec<_> = entries(path).flat_map(|entry| files(&entry, extension)).collect();
    found.sort();
    found
}

fn load(path: &Path, scenarios: Vec<Scenario>, seed: u64) -> Level {
    let folder = path.parent().and_then(Path::file_name).unwrap_or_default();
    let name = format!("{}/{}", folder.display(), path.file_stem().unwrap().display());
    Level { scenarios, ..Level::new(name, read_map(path), seed) }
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
            ("caves", shapes::caves(rows, cols, rng)),
        ] {
            let mut level = Level::new(format!("fresh-{kind}-{rows}x{cols}"), map, seed);
            for start in level.open_cells().take(16).collect::<Vec<_>>() {
                let steps = level.distances(Moves::FOUR, start);
                let reached: Vec<usize> =
                    (0..steps.len()).filter(|&i| steps[i] != u32::MAX).collect();
                let goals = rng.choose_multiple(reached, level.scenario_count() / 8);
                // No length is published for these.
                let query = |goal| Scenario { start, goal: level.map.cell(goal), length: f64::NAN };
                level.scenarios.extend(goals.into_iter().map(query));
            }
            rng.shuffle(&mut level.scenarios);
            levels.push(level);
        }
    }
    levels
}
