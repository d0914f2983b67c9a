//! Readers for the Moving AI benchmark files, shared by the tests and the benchmarks.

use std::fs;
use std::path::{Path, PathBuf};

use gridpath::Cell;

use super::maps::Map;

pub struct Scenario {
    pub start: Cell,
    pub goal: Cell,
    pub length: f64,
}

pub fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

pub fn read_map(path: &Path) -> Map {
    let text = fs::read_to_string(path).unwrap();
    let rows: Vec<&[u8]> = text.lines().skip(4).map(str::as_bytes).collect();
    Map::from_fn(rows.len(), rows[0].len(), |row, col| b".GS".contains(&rows[row][col]))
}

/// The path of the map that a scenario file is for, and its scenarios.
pub fn read_scenarios(path: &Path) -> (PathBuf, Vec<Scenario>) {
    let text = fs::read_to_string(path).unwrap();
    let lines = text.lines().skip(1).map(|line| line.split_whitespace().collect());
    let lines: Vec<Vec<&str>> = lines.filter(|fields: &Vec<_>| !fields.is_empty()).collect();
    let cell = |x: &str, y: &str| Cell::new(y.parse().unwrap(), x.parse().unwrap());
    let scenarios = lines.iter().map(|f| Scenario {
        start: cell(f[4], f[5]),
        goal: cell(f[6], f[7]),
        length: f[8].parse().unwrap(),
    });
    (path.with_file_name(Path::new(lines[0][1]).file_name().unwrap()), scenarios.collect())
}
