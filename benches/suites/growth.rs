//! Time per cell on the worst inputs, at sizes that each have ten times the cells of the last.

use std::cell::LazyCell;

use fastrand::Rng;
use gridpath::{Cell, Corners, Moves};

use super::levels::Level;
use crate::harness::{Call, Case, Mode, Outcome, Query, Runner};
use crate::support::maps::{self, Map};

const CALLS: [Call; 7] = [
    Call::TopCount,
    Call::PathsMod,
    Call::ReachableMask,
    Call::Regions,
    Call::Labels32,
    Call::Distances32,
    Call::ShortestPath,
];

/// One call on one kind of input.
pub struct Series {
    pub call: Call,
    pub input: &'static str,
    /// The side of each square, and the nanoseconds that a cell of it took through C.
    pub points: Vec<(usize, f64)>,
}

/// One corridor, two cells wide in every row, that runs up and down the diagonals.
fn staircases(side: usize) -> Map {
    Map::from_fn(side, side, |row, col| {
        let diagonal = row + 3 * side - col;
        let is_gap = match diagonal / 3 % 2 {
            0 => row == 0 || col == 0,
            _ => row == side - 1 || col == side - 1,
        };
        diagonal % 3 != 2 || is_gap
    })
}

fn rings(side: usize) -> Map {
    Map::from_fn(side, side, |row, col| {
        row.min(col).min(side - 1 - row).min(side - 1 - col) % 2 == 0
    })
}

/// A level, and a query about the way from its corner to the cell farthest from that.
fn end_to_end(map: Map, moves: Moves) -> (Level, Query) {
    let level = Level::new("", map, 0);
    let start = Cell::new(0, 0);
    let steps = level.distances(moves, start);
    // Unreached cells wrap round to 0.
    let farthest = (0..steps.len()).max_by_key(|&index| steps[index].wrapping_add(1));
    let goal = level.map.cell(farthest.unwrap());
    (level, Query::new(start, goal))
}

pub fn run(runner: &Runner, seed: u64) -> Vec<Series> {
    let sides: &[usize] = match runner.mode {
        Mode::Check => &[103, 323],
        Mode::Quick => &[103, 323, 1023],
        Mode::Full => &[103, 323, 1023, 3235],
    };
    let (four, diagonal) = (Moves::FOUR, Moves::EIGHT.with_corners(Corners::Ignore));
    let inputs: [(_, _, &dyn Fn(usize) -> Map); _] = [
        ("serpentine", four, &|side| maps::serpentine(side, side)),
        ("serpentine-vertical", four, &|side| maps::serpentine(side, side).transposed()),
        ("spiral", four, &|side| maps::spiral(side, side)),
        ("maze", four, &|side| maps::maze(side, side, &mut Rng::with_seed(seed))),
        ("staircases", four, &staircases),
        ("rings", four, &rings),
        ("checkerboard", four, &|side| maps::checkerboard(side, side)),
        ("checkerboard-diagonal", diagonal, &|side| maps::checkerboard(side, side)),
    ];
    let mut all = vec![];
    for (input, moves, make) in inputs {
        let mut series = CALLS.map(|call| Series { call, input, points: vec![] });
        for &side in sides {
            let input_at_side = LazyCell::new(|| end_to_end(make(side), moves));
            for Series { call, points, .. } in &mut series {
                let name = format!("growth/{call:?}/{input}/{side}");
                let case = || {
                    let (level, query) = &*input_at_side;
                    Case { moves, queries: vec![*query], ..level.case(*call) }
                };
                if let Some(outcome) = runner.run(name, case) {
                    points.push((
                        side,
                        outcome.gridpath[Outcome::C].seconds * 1e9 / (side * side) as f64,
                    ));
                }
            }
        }
        all.extend(series.into_iter().filter(|series| series.points.len() > 1));
    }
    all
}
