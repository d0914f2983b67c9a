//! Mistakes that other grid libraries have shipped. Those about what a call may touch need guard
//! pages, and are in `c::locality`.

use fastrand::Rng;
use gridpath::{BitOrder, Cell, Corners, Error, Grid, Moves, Open, Walls, size};

use crate::support::maps::{self, Map};
use crate::support::{plain, sample};
use crate::{EIGHT_WAYS, ORIGIN, at_every_level, cells, scratch};

fn reach_count(map: &Map, moves: Moves, start: Cell) -> usize {
    map.grid()
        .reachable(moves, &[start], &mut map.scratch(size::reachable_scratch))
        .unwrap()
        .count()
}

fn region_count(map: &Map, moves: Moves) -> u32 {
    map.grid().region_count(moves, &mut map.scratch(size::regions_scratch)).unwrap()
}

/// Fills, labels and searches a map that is all one region.
fn assert_covers(map: &Map, start: Cell) {
    let expected = plain::distances(map, plain::FOUR, &[start]);
    let farthest =
        (0..expected.len()).filter(|&i| map.open[i]).max_by_key(|&i| expected[i]).unwrap();
    let scratch = &mut map.scratch(size::search_scratch);
    at_every_level(|| {
        assert_eq!(reach_count(map, Moves::FOUR, start), map.open_count());
        assert_eq!(region_count(map, Moves::FOUR), 1);
        let mut steps = vec![0u32; expected.len()];
        map.grid().distances(Moves::FOUR, &[start], u32::MAX, scratch, &mut steps).unwrap();
        assert!(steps == expected);
        let route =
            map.grid().shortest_path(Moves::FOUR, start, map.cell(farthest), scratch).unwrap();
        assert_eq!(route.len(), expected[farthest] as usize + 1);
    });
}

#[test]
fn long_corridors_are_followed_to_the_end() {
    let serpentine = maps::serpentine(1023, 1023);
    let maze = maps::maze(1023, 1023, &mut Rng::with_seed(1));
    for map in [serpentine.transposed(), serpentine, maps::spiral(1023, 1023), maze] {
        assert_covers(&map, ORIGIN);
    }
}

#[test]
fn wide_search_fronts_fit_the_stated_scratch() {
    for side in [16, 64, 255] {
        let middle = (side as u32 - 1) / 2;
        assert_covers(&maps::h_tree(side, side), Cell::new(middle, middle));
    }
    // The widest front there is: half the cells are starts, and the other half are one step away.
    let (map, is_start) = (maps::open(16, 16), maps::checkerboard(16, 16).open);
    let starts = Vec::from_iter((0..256).filter(|&i| is_start[i]).map(|i| map.cell(i)));
    let (mut steps, scratch) = ([9u8; 256], &mut map.scratch(size::search_scratch));
    map.grid().distances(Moves::FOUR, &starts, u32::MAX, scratch, &mut steps).unwrap();
    assert!(steps.into_iter().eq(is_start.into_iter().map(|is_start| u8::from(!is_start))));
}

#[test]
fn the_stated_scratch_is_enough_and_one_byte_less_is_not() {
    type Ask = fn(&Grid, &mut gridpath::Scratch) -> Result<(), Error>;
    for map in [
        maps::open(1, 500),
        maps::open(500, 1),
        maps::checkerboard(64, 64),
        maps::checkerboard(33, 131),
    ] {
        let (rows, cols) = (map.rows as u32, map.cols as u32);
        let questions: [(usize, Ask); 6] = [
            (size::top_count_scratch(cols), |grid, s| grid.top_count(ORIGIN, s).map(drop)),
            (size::reachable_scratch(rows, cols), |grid, s| {
                grid.reachable(Moves::EIGHT, &[ORIGIN], s).map(drop)
            }),
            (size::count_paths_scratch(cols), |grid, s| grid.count_paths(ORIGIN, s).map(drop)),
            (size::count_paths_exact_scratch(rows, cols), |grid, s| {
                grid.count_paths_exact(ORIGIN, s).map(drop)
            }),
            (size::regions_scratch(rows, cols), |grid, s| {
                grid.region_count(Moves::FOUR, s).map(drop)
            }),
            (size::search_scratch(rows, cols), |grid, s| {
                grid.shortest_path(Moves::FOUR, ORIGIN, ORIGIN, s).map(drop)
            }),
        ];
        at_every_level(|| {
            for (len, ask) in questions {
                assert_eq!(ask(&map.grid(), &mut scratch(len)), Ok(()));
                assert_eq!(ask(&map.grid(), &mut scratch(len - 1)), Err(Error::ScratchTooSmall));
            }
            assert_eq!(
                reach_count(&map, Moves::EIGHT.with_corners(Corners::Ignore), ORIGIN),
                map.open_count()
            );
        });
    }
}

#[test]
fn padding_bits_are_not_cells() {
    for order in [BitOrder::LsbFirst, BitOrder::MsbFirst] {
        let grid = Grid::from_bits(&[0xff; 15], 5, 20, 3, order).unwrap();
        let scratch = &mut scratch(size::reachable_scratch(5, 20).max(size::top_count_scratch(20)));
        at_every_level(|| {
            assert_eq!(grid.reachable(Moves::FOUR, &[ORIGIN], scratch).unwrap().count(), 100);
            assert_eq!(grid.top_count(ORIGIN, scratch), Ok(20));
        });
    }
}

#[test]
fn edges_do_not_wrap_round() {
    let moves = Moves::EIGHT.with_corners(Corners::Ignore);
    for cols in [3, 8, 16, 32, 64, 65, 128, 256, 512] {
        let sides = Map::from_fn(8, cols, |_, col| col == 0 || col == cols - 1);
        for map in [sides.transposed(), sides] {
            let scratch = &mut map.scratch(size::search_scratch);
            at_every_level(|| {
                assert_eq!(reach_count(&map, moves, ORIGIN), 8);
                assert_eq!(reach_count(&map, moves, map.last_cell()), 8);
                assert_eq!(region_count(&map, moves), 2);
                assert!(
                    map.grid()
                        .shortest_path(moves, ORIGIN, map.last_cell(), scratch)
                        .unwrap()
                        .is_empty()
                );
            });
        }
    }
}

#[test]
fn rooms_that_touch_at_a_corner_are_apart_unless_corners_are_ignored() {
    for side in [2, 8, 32, 64] {
        for falling in [true, false] {
            let map = Map::from_fn(2 * side, 2 * side, |row, col| {
                ((row < side) == (col < side)) == falling
            });
            let first = map.cell(if falling { 0 } else { side });
            let last = map.cell(map.open.len() - 1 - map.index(first));
            for (corners, joined) in
                [(Corners::Both, 1), (Corners::Either, 1), (Corners::Ignore, 2)]
            {
                let moves = Moves::EIGHT.with_corners(corners);
                at_every_level(|| {
                    assert_eq!(reach_count(&map, moves, first), joined * side * side);
                    assert_eq!(reach_count(&map, moves, last), joined * side * side);
                    assert_eq!(region_count(&map, moves), 2 / joined as u32);
                });
            }
        }
    }
}

#[test]
fn row_and_column_are_not_swapped() {
    let map = Map::parse("##... ####. #....");
    assert_eq!(reach_count(&map, Moves::FOUR, Cell::new(0, 2)), 8);
    assert_eq!(reach_count(&map, Moves::FOUR, Cell::new(2, 0)), 0);
}

#[test]
fn a_blocked_cell_does_not_reach_itself() {
    let (map, cell) = (Map::parse(".. .#"), Cell::new(1, 1));
    let (grid, scratch) = (map.grid(), &mut scratch(1 << 16));
    assert_eq!(grid.shortest_path(Moves::FOUR, cell, cell, scratch).unwrap().len(), 0);
    assert_eq!(grid.distance_between(Moves::FOUR, cell, cell, u32::MAX, scratch), Ok(None));
    assert_eq!(grid.is_reachable(Moves::FOUR, cell, cell, scratch), Ok(false));
    assert_eq!(grid.count_paths(cell, scratch), Ok(0));
    assert_eq!(reach_count(&map, Moves::FOUR, cell), 0);
}

#[test]
fn turning_a_grid_keeps_its_path_count_and_status() {
    let rng = &mut Rng::with_seed(2);
    let (mut fits, mut overflows) = (0, 0);
    for _ in 0..200 {
        let map = maps::random(
            30 + sample::below(rng, 50),
            30 + sample::below(rng, 50),
            rng.u32(..25),
            rng,
        );
        let (turned, scratch) =
            (map.turned(), &mut scratch(size::count_paths_scratch(map.cols as u32)));
        let count = plain::count_paths(&map, ORIGIN).to_u64().ok_or(Error::Overflow);
        fits += u32::from(count.is_ok_and(|count| count > 0));
        overflows += u32::from(count.is_err());
        at_every_level(|| {
            assert_eq!(map.grid().count_paths(ORIGIN, scratch), count, "{map:?}");
            assert_eq!(turned.grid().count_paths(ORIGIN, scratch), count, "{turned:?}");
        });
    }
    assert!(fits > 20 && overflows > 20);
}

#[test]
fn narrow_labels_overflow_by_regions_and_not_by_size() {
    let first_dots = |count| {
        Map::from_fn(1024, 1024, |row, col| row % 2 + col % 2 == 0 && row * 256 + col / 2 < count)
    };
    for (map, expected) in [
        (maps::dots(1024, 1024), Err(Error::Overflow)),
        (first_dots(65536), Err(Error::Overflow)),
        (first_dots(65535), Ok(65535)),
        // One region, though a scan meets a new run at every other cell.
        (Map::from_fn(1024, 1024, |row, col| row == 1023 || col % 2 == 0), Ok(1)),
    ] {
        let mut labels = vec![0u16; map.open.len()];
        let scratch = &mut map.scratch(size::regions_scratch);
        assert_eq!(map.grid().label_regions(Moves::FOUR, scratch, &mut labels), expected);
        if expected.is_ok() {
            assert!(labels.into_iter().map(u32::from).eq(plain::regions(&map, plain::FOUR).0));
        }
    }
}

#[test]
fn narrow_distances_overflow_and_never_wrap() {
    let (maze, long) = (maps::serpentine(25, 25), maps::serpentine(401, 401));
    let (mut bytes, mut words) = (vec![0u8; maze.open.len()], vec![0u16; long.open.len()]);
    let scratch = &mut long.scratch(size::search_scratch);
    at_every_level(|| {
        for limit in [255, 256, u32::MAX] {
            assert_eq!(
                maze.grid().distances(Moves::FOUR, &[ORIGIN], limit, scratch, &mut bytes),
                Err(Error::Overflow)
            );
        }
        assert_eq!(maze.grid().distances(Moves::FOUR, &[ORIGIN], 254, scratch, &mut bytes), Ok(()));
        assert_eq!(bytes.iter().filter(|&&steps| steps != u8::MAX).count(), 255);

        assert_eq!(
            long.grid().distances(Moves::FOUR, &[ORIGIN], 65535, scratch, &mut words),
            Err(Error::Overflow)
        );
        assert_eq!(
            long.grid().distances(Moves::FOUR, &[ORIGIN], 65534, scratch, &mut words),
            Ok(())
        );
        assert_eq!(words.iter().filter(|&&steps| steps != u16::MAX).count(), 65535);
    });
    // The farthest cell of a corridor of 255 is 254 steps away, which fits with no limit.
    for (cols, expected) in [(255, Ok(())), (256, Err(Error::Overflow))] {
        let corridor = maps::open(1, cols);
        assert_eq!(
            corridor.grid().distances(Moves::FOUR, &[ORIGIN], u32::MAX, scratch, &mut bytes),
            expected
        );
    }
}

#[test]
fn a_large_unit_cannot_squeeze_between_blocks_that_touch_at_a_corner() {
    let (map, unit, storage) = (Map::parse("..## ..## ##.. ##.."), maps::open(2, 2), &mut [0; 4]);
    let floor = map.grid().for_footprint(&unit.grid(), ORIGIN, storage).unwrap();
    let scratch = &mut map.scratch(size::regions_scratch);
    for moves in EIGHT_WAYS {
        let regions =
            floor.regions(moves, scratch).unwrap().map(|region| (region.first, region.size));
        assert_eq!(Vec::from_iter(regions), [(ORIGIN, 1), (Cell::new(2, 2), 1)]);
    }
}

#[test]
fn occupied_ends_are_joined_only_when_asked() {
    let (map, corridor) = (Map::parse("#..# ####"), cells([(0, 0), (0, 1), (0, 2), (0, 3)]));
    let (grid, goal, scratch) = (map.grid(), corridor[3], &mut map.scratch(size::scratch));
    for moves in [Moves::FOUR, Moves::EIGHT] {
        for (moves, expected) in [(moves, &[][..]), (moves | Moves::ENDS_OPEN, &corridor)] {
            let route = grid.shortest_path(moves, ORIGIN, goal, scratch).unwrap();
            assert_eq!(Vec::from_iter(route), expected);
            assert_eq!(grid.is_reachable(moves, ORIGIN, goal, scratch), Ok(!expected.is_empty()));
        }
    }
}

#[test]
fn a_reversed_flood_climbs_a_ledge() {
    let (tiles, below) = ([Walls::NONE, Walls::no_entry(Moves::PREV_ROW)], Cell::new(2, 0));
    let grid = Grid::from_rows(&[[0_u8, 0], [1, 1], [0, 0]]).unwrap();
    let grid = grid.open_when(Open::Always).unwrap().with_walls(&tiles).unwrap();
    let scratch = &mut scratch(size::scratch(3, 2));
    let mut count = |moves, start| grid.reachable(moves, &[start], scratch).unwrap().count();
    for moves in [Moves::FOUR, Moves::EIGHT] {
        assert_eq!((count(moves, below), count(moves.reversed(), below)), (2, 6));
        assert_eq!((count(moves, ORIGIN), count(moves.reversed(), ORIGIN)), (6, 4));
    }
}

#[test]
fn a_goal_with_every_neighbour_occupied_has_no_route_and_a_closest_cell() {
    let (mut map, goal) = (maps::open(1024, 1024), Cell::new(640, 703));
    map.wall_in(goal, 0);
    let (grid, scratch) = (map.grid(), &mut map.scratch(size::scratch));
    at_every_level(|| {
        for moves in [Moves::FOUR, Moves::EIGHT | Moves::ENDS_OPEN].into_iter().chain(EIGHT_WAYS) {
            assert!(grid.shortest_path(moves, ORIGIN, goal, scratch).unwrap().is_empty());
            let closest = grid.closest_reachable(moves, ORIGIN, goal, scratch);
            assert_eq!(closest, Ok(Some(Cell::new(638, 703))));
        }
    });
}
