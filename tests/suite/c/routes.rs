//! Routes on maps large enough for each way of sparing work, and for each to be given up.

use fastrand::Rng;
use gridpath::Cell;
use gridpath::ffi::*;

use super::check_map;
use crate::ORIGIN;
use crate::support::c::call::Call;
use crate::support::c::expect::Query;
use crate::support::maps::{self, Map};
use crate::support::plain::{self, CORNERS_EITHER, CORNERS_IGNORE, EIGHT, FOUR};
use crate::support::sample;

/// Each engine under each corner rule. The last is for the plain engine.
const MOVES: [u32; 5] =
    [FOUR, EIGHT, EIGHT | CORNERS_EITHER, EIGHT | CORNERS_IGNORE, FOUR | GP_MOVE_NEXT_ROW_NEXT_COL];

/// Checks the route, and its length under a limit that just allows it and one that just does not.
fn check(map: &Map, moves: u32, [start, goal]: [Cell; 2], rng: &mut Rng) -> Option<u32> {
    let query = Query { moves, ..Query::between(start, goal) };
    check_map(map, query.clone(), &[Call::ShortestPath], rng);
    let steps = plain::distance(&plain::with_ends(map, moves, &[start, goal]), moves, start, goal);
    for max_steps in steps.into_iter().flat_map(|steps| [steps, steps.wrapping_sub(1)]) {
        check_map(map, Query { max_steps, ..query.clone() }, &[Call::DistanceBetween], rng);
    }
    steps
}

/// A search reads a few steps ahead, until it has come so far that it reads everything.
#[test]
fn near_ends_with_a_long_way_round() {
    let rng = &mut Rng::with_seed(1);
    for reach in [7, 8, 9, 16, 17, 63, 64, 65, 300] {
        let map = Map::from_fn(3, 1500, |row, col| row != 1 || col == 701 + reach);
        for moves in MOVES {
            let ends = [Cell::new(0, 701), Cell::new(2, 701 + rng.u32(..2))];
            let transposed = ends.map(|end| Cell::new(end.col, end.row));
            assert!(check(&map, moves, ends, rng).unwrap().abs_diff(2 * reach as u32) <= 2);
            check(&map.transposed(), moves, transposed, rng);
        }
    }
}

/// A limit cuts a window out of the map, on all four sides.
#[test]
fn near_ends_deep_inside_a_map() {
    let rng = &mut Rng::with_seed(2);
    let mut winding = 0;
    for moves in MOVES.repeat(3) {
        let map =
            if rng.bool() { maps::rooms(210, 220, 17, rng) } else { maps::maze(210, 220, rng) };
        let map = if rng.u32(..4) == 0 { sample::with_walls(&map, rng) } else { map };
        let ends = [(); 2].map(|()| Cell::new(rng.u32(104..111), rng.u32(104..111)));
        let steps = check(&map, moves | plain::ENDS_OPEN, ends, rng);
        winding += u32::from(steps.is_some_and(|steps| steps > 20));
    }
    assert!(winding > 2);
}

/// From 256 cells a side, a flood from the start asks whether it is shut in. It must not mistake a room of
/// several blocks, a door, a way out that is one-way, or a goal in the wall.
#[test]
fn a_start_that_is_shut_in_or_nearly() {
    let (rng, start) = (&mut Rng::with_seed(3), Cell::new(40, 40));
    for (rows, cols) in [(255, 256), (256, 256)] {
        for (radius, moves) in [0, 3, 30, 3, 22].into_iter().zip(MOVES) {
            let mut map = Map::from_fn(rows, cols, |row, col| row.max(col) <= 100);
            map.wall_in(start, radius);
            let (ends, door) = ([start, Cell::new(100, 99)], Cell::new(41 + radius as u32, 40));
            assert_eq!(check(&map, moves, ends, rng), None);
            assert!(check(&map, moves | plain::ENDS_OPEN, [start, door], rng).is_some());

            let door = map.index(door);
            map.open[door] = true;
            assert!(check(&map, moves, ends, rng).is_some());
            map.walls = vec![0; rows * cols];
            map.walls[door] = GP_MOVE_PREV_ROW as u8;
            assert!(check(&map, moves, ends, rng).is_some());
            let way_in = check(&map, plain::reversed(moves), ends, rng);
            assert_eq!(way_in.is_some(), moves & CORNERS_IGNORE != 0);
        }
    }
}

/// Jumps decline when the points that wait or are taken outgrow the scratch, or scans take too long.
#[test]
fn maps_on_which_jumps_decline() {
    let rng = &mut Rng::with_seed(4);
    let mut pillars = Map::from_fn(100, 110, |row, col| row % 2 == 0 || col % 2 == 0);
    let mut hall = maps::open(100, 110);
    for map in [&mut pillars, &mut hall] {
        (0..109).for_each(|col| map.set(3, col, false));
    }
    for map in [maps::random(100, 110, 25, rng), maps::maze(101, 111, rng), pillars, hall] {
        for moves in &MOVES[1..4] {
            let goal = Cell::new(98, 2);
            check(&map, moves | plain::ENDS_OPEN, [ORIGIN, goal], rng);
        }
    }
}

/// The thinner and longer a map, the less room its scratch leaves for the points of jumps.
#[test]
fn thin_maps_on_which_jumps_have_no_room() {
    let rng = &mut Rng::with_seed(5);
    for long in (100..420).step_by(16) {
        let map = Map::from_fn(2, long, |row, col| col % 16 != 8 || row == col / 16 % 2);
        assert!(check(&map, EIGHT, [ORIGIN, map.last_cell()], rng).is_some());
    }
}
