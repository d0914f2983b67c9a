//! Routes look as a player expects: no needless diagonals, and straight where they can be.
//! They stay right at the greatest lengths.

use fastrand::Rng;
use gridpath::{Cell, Grid, Moves, Walls, size};

use crate::support::maps::{self, Map};
use crate::support::{plain, sample};
use crate::{EIGHT_WAYS, ORIGIN};

/// A table of walls that bar nothing changes the engine, and should not change the look.
fn routes(map: &Map, moves: Moves, start: Cell, goal: Cell) -> [Vec<Cell>; 2] {
    let scratch = &mut map.scratch(size::scratch);
    let route =
        |grid: Grid| Vec::from_iter(grid.shortest_path(moves, start, goal, scratch).unwrap());
    [map.grid(), map.grid().with_walls(&[Walls::NONE]).unwrap()].map(route)
}

fn is_diagonal(from: Cell, to: Cell) -> bool {
    from.row != to.row && from.col != to.col
}

fn diagonals(route: &[Cell]) -> u32 {
    route.windows(2).filter(|step| is_diagonal(step[0], step[1])).count() as u32
}

/// For each cell, the fewest diagonals that a route with the fewest steps can have.
fn fewest_diagonals(map: &Map, moves: Moves, start: Cell) -> Vec<(Cell, u32)> {
    let steps = plain::distances(map, moves.bits(), &[start]);
    let mut cells = plain::reachable(map, moves.bits(), &[start]);
    cells.sort_by_key(|&cell| steps[map.index(cell)]);
    let mut fewest = vec![0; steps.len()];
    for &to in &cells {
        let before = plain::downhill(map, moves.bits(), &steps, to).into_iter();
        let by_each = before.map(|from| fewest[map.index(from)] + u32::from(is_diagonal(from, to)));
        fewest[map.index(to)] = by_each.min().unwrap_or(0);
    }
    cells.into_iter().map(|cell| (cell, fewest[map.index(cell)])).collect()
}

#[test]
fn open_ground_has_no_more_diagonals_than_needed() {
    let (rng, small, large) = (&mut Rng::with_seed(1), maps::open(12, 12), maps::open(300, 400));
    let every_pair = (0..144 * 144).map(|i| (&small, small.cell(i / 144), small.cell(i % 144)));
    let far = (0..30).map(|_| (&large, sample::cell(rng, &large), sample::cell(rng, &large)));
    for (map, start, goal) in every_pair.chain(far) {
        let (rows, cols) = (start.row.abs_diff(goal.row), start.col.abs_diff(goal.col));
        for route in EIGHT_WAYS.into_iter().flat_map(|moves| routes(map, moves, start, goal)) {
            let expected = (rows.max(cols) as usize + 1, rows.min(cols));
            assert_eq!((route.len(), diagonals(&route)), expected, "{route:?}");
        }
    }
}

#[test]
fn nor_has_it_under_any_other_move_set() {
    let (map, start) = (maps::open(9, 10), Cell::new(4, 4));
    for bits in plain::CORNER_RULES.into_iter().flat_map(|corners| corners + 16..corners + 256) {
        let moves = Moves::from_bits(bits).unwrap();
        for (goal, fewest) in fewest_diagonals(&map, moves, start) {
            let [route, _] = routes(&map, moves, start, goal);
            assert_eq!(diagonals(&route), fewest, "{bits:#x}: {route:?}");
        }
    }
}

#[test]
fn a_few_pillars_add_no_needless_diagonals() {
    let rng = &mut Rng::with_seed(2);
    for moves in EIGHT_WAYS.repeat(4) {
        let map = maps::random(30, 40, 1, rng);
        let start = sample::cell(rng, &map);
        for (goal, fewest) in fewest_diagonals(&map, moves, start).into_iter().step_by(3) {
            let [route, _] = routes(&map, moves, start, goal);
            assert_eq!(diagonals(&route), fewest, "{moves:?}: {route:?} on {map:?}");
        }
    }
}

#[test]
fn a_clear_row_column_or_diagonal_is_the_route() {
    let (rng, mut longest) = (&mut Rng::with_seed(3), 0);
    for moves in EIGHT_WAYS.repeat(30) {
        let map = maps::random(90, 100, sample::pick(rng, &[1, 5, 25]), rng);
        let start = sample::cell(rng, &map);
        for way in 0..8 {
            let one_way = moves.bits() & plain::CORNERS | 1 << way;
            let onward = |&cell: &Cell| plain::neighbours(&map, one_way, cell).next();
            let first = Some(start).filter(|&start| map.open[map.index(start)]);
            let line = Vec::from_iter(std::iter::successors(first, onward));
            let Some(&goal) = line.last() else { continue };
            assert_eq!(routes(&map, moves, start, goal), [&line[..]; 2], "{moves:?}");
            longest = longest.max(line.len());
        }
    }
    assert!(longest > 64);
}

/// A jump along a diagonal pauses every 24 steps. The pillar keeps the route from being a beeline.
#[test]
fn diagonals_that_end_where_a_jump_pauses() {
    for (len, moves) in
        (23..=26).chain(47..=50).flat_map(|len| EIGHT_WAYS.map(|moves| (len, moves)))
    {
        let mut map = maps::open(len + 1, len + 9);
        map.set(0, 5, false);
        for route in routes(&map, moves, ORIGIN, map.last_cell()) {
            plain::assert_shortest_route(&map, moves.bits(), ORIGIN, map.last_cell(), &route);
            assert_eq!(diagonals(&route), len as u32, "{moves:?}: {route:?}");
        }
    }
}

/// Jumps take sides below 2^14, and their points have 16 bits for a row or a column.
#[test]
fn end_to_end_along_the_longest_sides_for_jumps() {
    for long in [16_383, 16_384, 65_537] {
        let mut wide = maps::open(17, long);
        wide.set(0, long - 9, false);
        for (map, goal) in [(wide.transposed(), (long as u32 - 1, 0)), (wide, (0, long as u32 - 1))]
        {
            let (goal, scratch) =
                (Cell::new(goal.0, goal.1), &mut map.scratch(size::search_scratch));
            let route = map.grid().shortest_path(Moves::EIGHT, ORIGIN, goal, scratch).unwrap();
            assert_eq!((route.len(), route.iter().last()), (long, Some(goal)));
            assert!(route.iter().all(|cell| map.open[map.index(cell)]));
        }
    }
}

/// Their costs have 16 bits for steps, half of which are kept for one more jump.
#[test]
fn a_corridor_as_long_as_jumps_can_count() {
    let map = maps::serpentine(35, 4095);
    let (steps, scratch) =
        (plain::distances(&map, plain::EIGHT, &[ORIGIN]), &mut map.scratch(size::search_scratch));
    for len in (32_764..=32_768).chain(65_534..=65_537) {
        let goal = map.cell(steps.iter().position(|&steps| steps == len).unwrap());
        for (limit, expected) in [(u32::MAX, Some(len)), (len, Some(len)), (len - 1, None)] {
            let found = map.grid().distance_between(Moves::EIGHT, ORIGIN, goal, limit, scratch);
            assert_eq!(found, Ok(expected), "{len} within {limit}");
        }
    }
}
