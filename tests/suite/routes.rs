//! Routes look as a player expects: no needless diagonals, and straight where they can be.
//! They stay right at the greatest lengths.

use fastrand::Rng;
use gridpath::{BitOrder, Cell, Grid, Moves, Walls, size};

use crate::support::maps::{self, Map};
use crate::support::{plain, sample};
use crate::{EIGHT_WAYS, ORIGIN, scratch};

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

/// The points of jumps have 16 bits for a row or a column.
#[test]
fn end_to_end_on_either_side_of_16_bits() {
    for long in [65_535, 65_536, 65_537] {
        let (mut cells, scratch) =
            (vec![true; 17 * long], &mut scratch(size::search_scratch(17, long as u32)));
        cells[long - 9] = false;
        // Read down its columns, the same memory is the map transposed.
        let wide = (Grid::new(&cells, 17, long as u32), Cell::new(0, long as u32 - 1));
        let tall = (Grid::strided(&cells, long as u32, 17, 1, long), Cell::new(long as u32 - 1, 0));
        for (grid, goal) in [wide, tall] {
            let grid = grid.unwrap();
            let route =
                Vec::from_iter(grid.shortest_path(Moves::EIGHT, ORIGIN, goal, scratch).unwrap());
            assert_eq!((route.len(), route[long - 1]), (long, goal));
            assert!(route.iter().all(|&cell| grid.is_open(cell)));
        }
    }
}

/// Their costs have 24 bits for steps, a little of which is kept spare.
#[test]
#[cfg_attr(not(target_arch = "x86_64"), ignore = "slow under emulation")]
fn a_corridor_on_either_side_of_24_bits() {
    const COLS: u32 = 4095;
    let lane = |row: u32| match row % 4 {
        1 => std::array::from_fn(|byte| if byte == 511 { 0x40 } else { 0 }),
        3 => std::array::from_fn(|byte| u8::from(byte == 0)),
        _ => [0xff; 512],
    };
    let rows = Vec::from_iter((0..8065).map(lane));
    let grid = Grid::from_bits(rows.as_flattened(), 8065, COLS, 0, BitOrder::LsbFirst).unwrap();
    let scratch = &mut scratch(size::search_scratch(8065, COLS));
    // Each lane, with the two steps to the next, is 2^12 steps.
    for col in [0, 1] {
        let steps =
            grid.distance_between(Moves::EIGHT, ORIGIN, Cell::new(8064, col), u32::MAX, scratch);
        assert_eq!(steps, Ok(Some((1 << 24) - (1 << 18) + col)));
    }
}
