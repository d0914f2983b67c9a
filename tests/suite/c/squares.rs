//! Ranges and nearest targets, where their steps cross from one square of 16 by 16 cells to another.

use fastrand::Rng;
use gridpath::{Cell, Moves, size};

use super::check_map;
use super::thresholds::around;
use crate::support::c::call::Call;
use crate::support::c::expect::Query;
use crate::support::maps::{self, Map};
use crate::support::plain::{CORNERS_EITHER, CORNERS_IGNORE, EIGHT, ENDS_OPEN, FOUR};
use crate::support::sample;
use crate::{ORIGIN, at_every_level};

const MOVES: [u32; 4] = [FOUR, EIGHT, EIGHT | CORNERS_EITHER, EIGHT | CORNERS_IGNORE];

/// Each way of blocking the four cells round a point, wherever that lies among the sides and corners of squares.
#[test]
fn every_diagonal_across_a_side_or_a_corner() {
    let rng = &mut Rng::with_seed(1);
    for (row, col) in [(15, 15), (15, 7), (7, 15), (14, 31), (15, 63)] {
        let block = [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)];
        for (open, from) in (0..16).flat_map(|open| (0..4).map(move |from| (open, from))) {
            let is_open = |cell| (0..4).any(|at| block[at] == cell && open >> at & 1 != 0);
            let map = Map::from_fn(18, 66, |row, col| is_open((row, col)));
            let [start, target] =
                [from, 3 - from].map(|at| Cell::new(block[at].0 as u32, block[at].1 as u32));
            for moves in MOVES {
                let moves = moves | sample::pick(rng, &[0, ENDS_OPEN]);
                let query = Query { moves, targets: vec![target], ..Query::between(start, start) };
                check_map(&map, query, &[Call::Nearest, Call::CellsWithin], rng);
            }
        }
    }
}

/// The first in row-major order is nearest, whichever of their squares has its turn first.
#[test]
fn targets_that_tie_in_different_squares() {
    let (rng, map) = (&mut Rng::with_seed(2), maps::open(48, 48));
    for _ in 0..200 {
        let (start, reach) = (Cell::new(rng.u32(14..34), rng.u32(14..34)), rng.i32(1..14));
        let at = |(rows, cols): (i32, i32)| {
            Cell::new(
                start.row.wrapping_add_signed(rows * reach),
                start.col.wrapping_add_signed(cols * reach),
            )
        };
        let targets = rng.choose_multiple([(0, 1), (0, -1), (1, 0), (-1, 0)].map(at), 3);
        let query =
            Query { moves: sample::pick(rng, &MOVES), targets, ..Query::between(start, start) };
        check_map(&map, query, &[Call::Nearest], rng);
    }
}

#[test]
fn long_ways_through_few_squares() {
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

/// Maps and starts whose range is the whole map, at the sides where squares, and the groups that are read at once, begin.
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
        for max_steps in [0, 7, 8, 200] {
            let (moves, starts) =
                (sample::pick(rng, &MOVES) | sample::pick(rng, &[0, ENDS_OPEN]), starts.clone());
            let query = Query { moves, starts, max_steps, ..Query::between(ORIGIN, ORIGIN) };
            check_map(&map, query, &[Call::CellsWithin, Call::Distances16], rng);
        }
    }
}

/// The harness pins the order across builds and targets.
#[test]
fn a_range_is_nearest_first_and_alike_at_every_level() {
    let rng = &mut Rng::with_seed(5);
    for (map, starts) in ranges(rng) {
        let (scratch, mut orders) = (&mut map.scratch(size::scratch), vec![]);
        let moves = sample::pick(rng, &[Moves::FOUR, Moves::EIGHT]);
        at_every_level(|| {
            let mut range = vec![];
            let note = |cell, steps| range.push((steps, cell));
            map.grid().cells_within(moves, &starts, 40, scratch, note).unwrap();
            orders.push(range);
        });
        assert!(orders[0].is_sorted_by_key(|&(steps, _)| steps));
        assert!(orders.iter().all(|order| *order == orders[0]), "{} by {}", map.rows, map.cols);
    }
}
