//! Maps that drive a flood from its sweeps to the rounds that take a whole block.

use fastrand::Rng;
use gridpath::{Cell, Moves, size};

use crate::at_every_level;
use crate::support::maps::{self, Map};
use crate::support::plain;

fn check(map: &Map, start: Cell) {
    let expected = plain::reachable(map, plain::FOUR, &[start]);
    let scratch = &mut map.scratch(size::reachable_scratch);
    at_every_level(|| {
        let reached = map.grid().reachable(Moves::FOUR, &[start], scratch).unwrap();
        assert!(reached.cells().eq(expected.iter().copied()), "from {start:?}: {map:?}");
    });
}

#[test]
fn every_height_of_a_last_block() {
    let rng = &mut Rng::with_seed(1);
    for rows in 20..=130 {
        check(&maps::maze(rows, 70, rng), Cell::new(0, 0));
        check(&maps::random(rows, 70, 30, rng), Cell::new(rows as u32 / 2, 60));
    }
}

/// Pockets that open upward split the front, which goes on to a shaft that crosses many bands of rows.
#[test]
fn a_long_shaft_stops_at_a_wall_in_any_row() {
    for wall in 0..64 {
        let map = Map::from_fn(64, 20, |row, col| match (row, col) {
            (_, 19) => row != wall,
            (_, 0) => row <= 17,
            (17, _) => true,
            _ => row < 17 && col <= 2 && (row % 3 == 2 || row % 3 == 1 && col == 2),
        });
        check(&map, Cell::new(0, 0));
        check(&map.turned(), Cell::new(63, 19));
    }
}
