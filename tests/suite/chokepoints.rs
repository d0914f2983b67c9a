//! Chokepoints on maps too large to block each cell in turn, whose shapes give the answers.

use fastrand::Rng;
use gridpath::{Cell, Corners, Moves, size};

use crate::support::maps::{self, Map};
use crate::support::{plain, sample};
use crate::{EIGHT_WAYS, ORIGIN, at_every_level};

fn check(map: &Map, moves: Moves, goal: Cell, expected: &[Cell]) {
    let scratch = &mut map.scratch(size::scratch);
    at_every_level(|| {
        let found = map.grid().chokepoints(moves, ORIGIN, goal, scratch).unwrap();
        assert_eq!(found.len(), expected.len(), "{moves:?} on {map:?}");
        assert!(found.eq(expected.iter().copied()), "{moves:?} on {map:?}");
    });
}

/// A diagonal that cuts a corner of it still needs the corner's cell.
#[test]
fn the_only_route_through_a_maze_is_all_chokepoints() {
    let maze = maps::maze(257, 301, &mut Rng::with_seed(1));
    for map in [maze, maps::serpentine(257, 301), maps::serpentine(301, 257).transposed()] {
        let route = plain::route(&map, plain::FOUR, ORIGIN, map.last_cell());
        assert!(route.len() > 2000);
        for moves in [Moves::FOUR, Moves::EIGHT, Moves::EIGHT.with_corners(Corners::Either)] {
            check(&map, moves, map.last_cell(), &route);
        }
        check(&map, Moves::FOUR, route[999], &route[..1000]);
    }
}

#[test]
fn halls_are_joined_at_their_single_doors() {
    let (rng, mut map) = (&mut Rng::with_seed(2), maps::open(300, 260));
    let (mut doors, mut with_thresholds) = (vec![ORIGIN], vec![ORIGIN]);
    for row in [31, 64, 127, 133, 192, 256] {
        let col = 1 + sample::below(rng, 250);
        (0..map.cols).for_each(|at| map.set(row, at, at == col));
        if row == 133 {
            map.set(row, 259, true);
            continue;
        }
        doors.push(map.cell(row * map.cols + col));
        with_thresholds.extend((row - 1..=row + 1).map(|row| map.cell(row * map.cols + col)));
    }
    let goal = map.last_cell();
    doors.push(goal);
    with_thresholds.push(goal);
    for moves in [Moves::FOUR, Moves::FORWARD].into_iter().chain(EIGHT_WAYS) {
        let slips_in = moves == Moves::EIGHT.with_corners(Corners::Ignore);
        check(&map, moves, goal, if slips_in { &doors } else { &with_thresholds });
    }
    map.open[doors[3].row as usize * map.cols..][..map.cols].fill(false);
    check(&map, Moves::FOUR, goal, &[]);
}

/// Near the density at which noise falls apart, a route has both bottlenecks and ways round.
#[test]
fn tangled_ways_match_blocking_the_cells_of_a_route() {
    let rng = &mut Rng::with_seed(3);
    for (moves, walls) in [(EIGHT_WAYS[1], 40), (EIGHT_WAYS[2], 58)] {
        let (map, cells) = loop {
            let map = maps::random(130, 70, walls, rng);
            let cells = plain::reachable(&map, moves.bits(), &[ORIGIN]);
            if cells.last().is_some_and(|cell| cell.row > 100) {
                break (map, cells);
            }
        };
        let goal = cells[cells.len() - 1];
        let expected = plain::chokepoints(&map, moves.bits(), ORIGIN, goal);
        assert!(expected.len() > 10);
        check(&map, moves, goal, &expected);
    }
}
