//! Maps that drive distances onto their rarer paths, which random maps seldom reach.

use std::fmt::Debug;

use fastrand::Rng;
use gridpath::{Cell, Corners, Distance, Error, Moves, size};

use crate::support::maps::{self, Map};
use crate::support::plain::{self, UNREACHED};
use crate::{ORIGIN, at_every_level};

/// Checks distances of every width, at every level, under each of `limits`.
fn check(map: &Map, moves: Moves, starts: &[Cell], limits: &[u32]) {
    let steps = plain::distances(map, moves.bits(), starts);
    for &limit in limits {
        let expected = steps.iter().map(|&steps| if steps <= limit { steps } else { UNREACHED });
        let expected = Vec::from_iter(expected);
        check_width(u8::MAX, map, (moves, starts, limit), &expected);
        check_width(u16::MAX, map, (moves, starts, limit), &expected);
        check_width(u32::MAX, map, (moves, starts, limit), &expected);
    }
}

fn check_width<D: Distance + TryFrom<u32> + Debug>(
    unreached: D,
    map: &Map,
    (moves, starts, limit): (Moves, &[Cell], u32),
    expected: &[u32],
) {
    let narrow = |&steps: &u32| match steps {
        UNREACHED => Ok(unreached),
        _ => D::try_from(steps).ok().filter(|&steps| steps != unreached).ok_or(Error::Overflow),
    };
    let expected: Result<Vec<D>, Error> = expected.iter().map(narrow).collect();
    let scratch = &mut map.scratch(size::search_scratch);
    at_every_level(|| {
        let mut steps = vec![unreached; map.open.len()];
        let status = map.grid().distances(moves, starts, limit, scratch, &mut steps);
        assert!(
            status.map(|()| steps) == expected,
            "{status:?} for {moves:?} within {limit} of {starts:?}, up to {unreached:?}: {map:?}"
        );
    });
}

#[test]
fn levels_that_outgrow_their_lists() {
    let rng = &mut Rng::with_seed(1);
    for (rows, cols) in [(3, 900), (900, 3), (9, 10), (15, 200), (70, 67)] {
        // The densest starts fill a list themselves; sparser ones do so some levels on.
        for one_in in [2, 5, 12, 30] {
            let map = maps::random(rows, cols, 10, rng);
            let cells = (0..map.open.len()).map(|i| map.cell(i));
            let starts = Vec::from_iter(cells.filter(|_| rng.u32(..one_in) == 0));
            for moves in [Moves::FOUR, Moves::RIGHT_DOWN, Moves::EIGHT] {
                check(&map, moves, &starts, &[0, 1, 2, u32::MAX]);
            }
        }
    }
}

#[test]
fn bytes_overflow_in_the_open_exactly_when_a_distance_does_not_fit() {
    for farthest in 253..=256 {
        for rows in [16, 31, 32, 33, 128] {
            let map = maps::open(rows, farthest + 2 - rows);
            check(&map, Moves::FOUR, &[ORIGIN], &[254, 255, u32::MAX]);
        }
        let map = maps::open(3, farthest + 1);
        check(&map, Moves::EIGHT, &[ORIGIN], &[254, 255, u32::MAX]);
    }
}

/// The last cell that fits has walls beyond it, on each side of a patch's edge.
#[test]
fn a_corridor_that_ends_on_the_limit_of_its_width() {
    for (most, offsets) in [(254, 0..33), (65_534, 1..2)] {
        for (first, len) in offsets.flat_map(|first| [(first, most + 1), (first, most + 2)]) {
            let corridor = first..first + len;
            let map =
                Map::from_fn(16, corridor.end + 1, |row, col| row == 0 && corridor.contains(&col));
            check(&map, Moves::FOUR, &[map.cell(first)], &[u32::MAX]);
            if most == 254 {
                check(&map, Moves::EIGHT, &[map.cell(first)], &[u32::MAX]);
                check(&map.transposed(), Moves::FOUR, &[Cell::new(first as u32, 0)], &[u32::MAX]);
            }
        }
    }
}

/// A road brings the search to each patch long before the lane beside it does, so the distances in
/// one patch differ by more than a byte holds.
#[test]
fn a_winding_lane_beside_a_straight_road() {
    for rows in [16, 31, 32, 33, 47] {
        let lane = maps::serpentine(100, rows - 3).transposed();
        let map = Map::from_fn(rows, 100, |row, col| match row {
            0 | 1 => true,
            2 => col == 0,
            _ => lane.is_open(row - 3, col),
        });
        for map in [map.transposed(), map] {
            check(&map, Moves::FOUR, &[ORIGIN], &[254, 300, 301, u32::MAX]);
            check(&map.turned(), Moves::FOUR, &[map.last_cell()], &[u32::MAX]);
        }
    }
}

/// The search changes its method in the maze, when it has already written the hall.
#[test]
fn a_hall_that_opens_into_a_maze() {
    let maze = maps::maze(95, 127, &mut Rng::with_seed(2));
    let map = Map::from_fn(95, 127, |row, col| row.max(col) < 50 || maze.is_open(row, col));
    check(&map, Moves::FOUR, &[ORIGIN], &[254, 600, u32::MAX]);
}

/// Only the part of the grid within the limit is searched, and it begins far from the origin.
#[test]
fn each_straight_move_set_from_deep_inside() {
    let rng = &mut Rng::with_seed(3);
    for bits in 0..16 {
        let map = maps::random(170, 200, 8, rng);
        let starts = [(); 3].map(|()| Cell::new(rng.u32(75..170), rng.u32(105..200)));
        check(&map, Moves::from_bits(bits).unwrap(), &starts, &[3, 20, 40]);
    }
}

/// The last patch each way is cut short, and its rows are moved in groups of 32, of 8 or singly.
#[test]
fn every_size_of_a_last_patch() {
    let rng = &mut Rng::with_seed(4);
    for extra in 1..=32 {
        let map = maps::random(65 - extra, 32 + extra, 10, rng);
        check(&map, Moves::FOUR, &[ORIGIN, map.last_cell()], &[u32::MAX]);
    }
}

/// Patches are folded in the middle, and share their edges. A zigzag crosses each such line at every step.
#[test]
fn a_zigzag_between_any_two_lines() {
    for line in 0..34 {
        let map = Map::from_fn(40, 70, |row, col| row == line + col % 2);
        for (map, start) in
            [(map.transposed(), Cell::new(0, line as u32)), (map, Cell::new(line as u32, 0))]
        {
            check(&map, Moves::EIGHT.with_corners(Corners::Ignore), &[start], &[u32::MAX]);
        }
    }
}

/// Noise near the density at which it falls apart has the most winding routes that still get far.
#[test]
fn eight_ways_through_noise_under_each_corner_rule() {
    let rng = &mut Rng::with_seed(5);
    for (corners, walls) in [(Corners::Both, 25), (Corners::Either, 30), (Corners::Ignore, 45)] {
        for walls in [walls / 3, walls * 2 / 3, walls] {
            let map = maps::random(rng.usize(90..200), rng.usize(90..200), walls, rng);
            let starts = [(); 3].map(|()| map.cell(rng.usize(..map.open.len())));
            check(&map, Moves::EIGHT.with_corners(corners), &starts, &[30, u32::MAX]);
        }
    }
}
