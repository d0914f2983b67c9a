//! Preparing a robot's occupancy map, against OpenCV.

use std::path::Path;

use fastrand::Rng;

use super::Summary::Worst;
use super::{Level, Row, row, thorough};
use crate::harness::Peer::Native;
use crate::harness::{Call, Case, Runner};
use crate::suites::{levels, shapes};
use crate::support::maps::{self, Map};

/// A TurtleBot's 22 cm, in pixels of 5 cm.
const ROBOT_RADIUS: f64 = 4.4;
/// ROS writes 254 for a free pixel, 205 for an unknown one and 0 for an occupied one.
const LEAST_FREE: u8 = 250;

/// Reads a binary PGM of bytes, whose sizes have a line to themselves.
fn read_occupancy(path: &Path) -> Option<Map> {
    let bytes = std::fs::read(path).ok()?;
    let sizes = bytes.split(|&byte| byte == b'\n').filter(|line| !line.starts_with(b"#")).nth(1)?;
    let (cols, rows) = str::from_utf8(sizes).ok()?.split_once(' ')?;
    let (rows, cols): (usize, usize) = (rows.parse().ok()?, cols.parse().ok()?);
    let pixels = &bytes[bytes.len().checked_sub(rows * cols)?..];
    Some(Map::from_fn(rows, cols, |row, col| pixels[row * cols + col] >= LEAST_FREE))
}

/// The first map in the folder `robot` beside the other maps, or else a generated one.
fn occupancy(seed: u64) -> Level {
    let folder = std::env::var_os("GRIDPATH_MAPS").map(|maps| Path::new(&maps).join("../robot"));
    match folder.and_then(|folder| levels::files(&folder, "pgm").into_iter().next()) {
        Some(path) => {
            let map = read_occupancy(&path).expect("a binary PGM");
            Level::new(path.file_stem().unwrap().to_string_lossy(), map, seed)
        }
        None => Level::new("caves", shapes::caves(384, 384, &mut Rng::with_seed(seed)), seed),
    }
}

pub fn grids(runner: &Runner, seed: u64) -> Vec<Row> {
    let level = occupancy(seed);
    let time = |key, call, peer, second| {
        let peers = &[Native(peer)];
        let case = || Case { second: Some(second), ..thorough(call, peers)(&level) };
        runner.run(format!("{key}/{}", level.name), case)
    };
    let obstacles = maps::random(level.map.rows, level.map.cols, 2, &mut Rng::with_seed(seed));
    let layers = Vec::from_iter(time("robot-layers", Call::FromLayers, "opencv_and", obstacles));
    let footprints = [
        ("robot-footprint/2x2", maps::open(2, 2)),
        ("robot-footprint/round", shapes::disc(ROBOT_RADIUS)),
    ];
    let erode = |(key, footprint)| time(key, Call::ForFootprint, "opencv_erode", footprint);
    let footprints = footprints.into_iter().filter_map(erode).collect();
    vec![
        row("Two layers, a robot's map", "OpenCV bitwise_and", Worst, layers).targets(1.0, 2.0),
        row("Footprints, a robot's map", "OpenCV erode", Worst, footprints).targets(3.0, 6.0),
    ]
}
