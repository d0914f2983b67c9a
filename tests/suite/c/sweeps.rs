//! Ranges and nearest targets, on both sides of each size at which rows of bits give way to another method.

use fastrand::Rng;
use gridpath::{Cell, Moves, size};

use super::check_map;
use super::thresholds::around;
use crate::ORIGIN;
use crate::support::c::call::Call;
use crate::support::c::expect::Query;
use crate::support::maps::{self, Map};
use crate::support::plain::{CORNERS_EITHER, CORNERS_IGNORE, EIGHT, ENDS_OPEN, FOUR};
use crate::support::sample;

const MOVES: [u32; 4] = [FOUR, EIGHT, EIGHT | CORNERS_EITHER, EIGHT | CORNERS_IGNORE];

fn check_nearest(map: &Map, moves: u32, start: Cell, targets: Vec<Cell>, rng: &mut Rng) {
    check_map(map, Query { moves, targets, ..Query::between(start, start) }, &[Call::Nearest], rng);
}

/// A window is 32, 64, 128 or 256 cells a side. One target is at its edge, and another is a step farther.
#[test]
fn targets_at_the_edge_of_a_window() {
    let (rng, start) = (&mut Rng::with_seed(1), Cell::new(135, 135));
    for reach in around([16, 32, 64, 128]) {
        let side = start.row as usize + reach + 3;
        let map = maps::random(side, side, 2, rng);
        let at = |(rows, cols): (i32, i32), reach: usize| {
            let moved = |at: u32, by: i32| at.wrapping_add_signed(by * reach as i32);
            Cell::new(moved(start.row, rows), moved(start.col, cols))
        };
        for way @ (rows, cols) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
            let targets = vec![at(way, reach), at((cols, -rows), reach + 1)];
            check_nearest(&map, sample::pick(rng, &MOVES) | ENDS_OPEN, start, targets, rng);
        }
    }
}

/// The way to the nearer target leaves the first window and comes back, and the farther one lies within it.
#[test]
fn a_nearest_target_whose_route_leaves_the_window() {
    let rng = &mut Rng::with_seed(2);
    for half in [16, 32] {
        let (row, col) = (half as u32 + 2, half as u32 + 2);
        let hairpin = |row: usize, col: usize| {
            (row == 0 || row == 2) && col <= half + 1 || (row, col) == (1, half + 1)
        };
        let mut map = maps::open(3 * half, 3 * half);
        for (down, right) in (0..5).flat_map(|down| (0..half + 4).map(move |right| (down, right))) {
            let is_open =
                down > 0 && right > 0 && hairpin(down - 1, right - 1) || (down, right) == (1, 0);
            map.set(row as usize + down - 1, col as usize + right - 1, is_open);
        }
        let (start, near) = (Cell::new(row, col), Cell::new(row + 2, col + half as u32 - 4));
        for far in (0..half as u32).map(|up| Cell::new(row - up, col + 9)) {
            check_nearest(&map, FOUR, start, vec![near, far], rng);
            let [start, near, far] = [start, near, far].map(|cell| Cell::new(cell.col, cell.row));
            check_nearest(&map.transposed(), FOUR, start, vec![near, far], rng);
        }
    }
}

/// Sweeps give up on a long way through few rows, and distances keep what they had written.
#[test]
fn ways_too_long_for_sweeps() {
    let rng = &mut Rng::with_seed(3);
    for (rows, cols) in [(3, 64), (5, 27), (7, 17), (16, 16), (61, 63)] {
        let map = maps::serpentine(rows, cols);
        for _ in 0..6 {
            let (moves, target) = (sample::pick(rng, &MOVES), sample::cell(rng, &map));
            let query = Query { moves, targets: vec![target], ..Query::between(ORIGIN, ORIGIN) };
            check_map(&map, query, &[Call::Nearest, Call::Distances8, Call::CellsWithin], rng);
        }
    }
}

/// Maps and starts whose range is the whole map, at the sides where its rows are held another way.
fn ranges(rng: &mut Rng) -> Vec<(Map, Vec<Cell>)> {
    let sides =
        around([16, 32, 64]).flat_map(|cols| [2, 16, 17, 128, 129].map(|rows| (rows, cols)));
    let with_starts = |(rows, cols)| {
        let map = maps::random(rows, cols, 15, rng);
        let starts = vec![sample::cell(rng, &map), ORIGIN, map.last_cell()];
        (map, starts)
    };
    sides.map(with_starts).collect()
}

#[test]
fn sides_and_steps_of_a_range() {
    let rng = &mut Rng::with_seed(4);
    for (map, starts) in ranges(rng) {
        for max_steps in [0, 7, 32, 33] {
            let (moves, starts) =
                (sample::pick(rng, &MOVES) | sample::pick(rng, &[0, ENDS_OPEN]), starts.clone());
            let query = Query { moves, starts, max_steps, ..Query::between(ORIGIN, ORIGIN) };
            check_map(&map, query, &[Call::CellsWithin, Call::Distances16], rng);
        }
    }
}

/// The order must be the same in every build, whatever its words hold.
#[test]
fn each_level_of_a_swept_range_is_in_row_major_order() {
    let rng = &mut Rng::with_seed(5);
    for (map, starts) in ranges(rng) {
        let (scratch, mut range) = (&mut map.scratch(size::scratch), vec![]);
        let note = |cell, steps| range.push((steps, cell));
        map.grid().cells_within(Moves::EIGHT, &starts, 32, scratch, note).unwrap();
        assert_eq!(
            range.is_sorted(),
            map.rows <= 128 && map.cols <= 64,
            "{} by {}",
            map.rows,
            map.cols
        );
    }
}
