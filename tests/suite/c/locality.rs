//! Work is set by the room, the step limit or the first wall, and not by the map: most of a huge
//! grid is inaccessible, and most of the scratch must stay as it was.

use gridpath::{Cell, Grid, Moves, Open, Scratch, Walls, size};

use crate::at_every_level;
use crate::support::c::memory::{CANARY, Pages};

const SIDE: usize = 4096;
const MIDDLE: Cell = Cell::new(2048, 2048);

/// Runs `test` on a grid that is open but for `walls`, and readable only near the middle row.
fn near_the_middle(walls: &[Cell], scratch_len: usize, test: impl Fn(&Grid, &mut Scratch)) {
    let mut cells = Pages::new(SIDE * SIDE);
    for wall in walls {
        cells.bytes()[wall.row as usize * SIDE + wall.col as usize] = 1;
    }
    cells.protect(0..(SIDE / 2 - 256) * SIDE, libc::PROT_NONE);
    cells.protect((SIDE / 2 + 256) * SIDE..SIDE * SIDE, libc::PROT_NONE);
    let grid =
        Grid::new(cells.bytes(), SIDE as u32, SIDE as u32).unwrap().open_when(Open::Zero).unwrap();

    let mut scratch = Pages::new(scratch_len);
    scratch.bytes().fill(CANARY);
    at_every_level(|| test(&grid, scratch.scratch()));
    let written = scratch.bytes().iter().filter(|&&byte| byte != CANARY).count();
    assert!(written < SIDE * SIDE / 256, "wrote {written} bytes of scratch");
}

/// The walls around a square that reaches `radius` cells from `centre`.
fn ring(centre: Cell, radius: u32) -> Vec<Cell> {
    let span = |middle: u32| middle - radius - 1..=middle + radius + 1;
    let square =
        span(centre.row).flat_map(|row| span(centre.col).map(move |col| Cell::new(row, col)));
    square
        .filter(|cell| cell.row.abs_diff(centre.row).max(cell.col.abs_diff(centre.col)) > radius)
        .collect()
}

const FILL: usize = size::reachable_scratch(SIDE as u32, SIDE as u32);
const SEARCH: usize = size::search_scratch(SIDE as u32, SIDE as u32);
const ALL: usize = size::scratch(SIDE as u32, SIDE as u32);
const NEARBY: Cell = Cell::new(MIDDLE.row, MIDDLE.col + 3);

#[test]
fn a_walled_in_goal_costs_by_the_step_limit() {
    near_the_middle(&ring(NEARBY, 0), SEARCH, |grid, scratch| {
        for moves in [Moves::FOUR, Moves::EIGHT] {
            assert_eq!(grid.distance_between(moves, MIDDLE, NEARBY, 20, scratch), Ok(None));
        }
    });
}

#[test]
fn a_walled_in_goal_costs_little_with_no_limit() {
    near_the_middle(&ring(NEARBY, 0), SEARCH, |grid, scratch| {
        for moves in [Moves::FOUR, Moves::EIGHT] {
            assert!(grid.shortest_path(moves, MIDDLE, NEARBY, scratch).unwrap().is_empty());
        }
    });
}

/// The grid without walls, and with some that bar nothing.
fn with_and_without_walls<'a>(grid: &Grid<'a>) -> [Grid<'a>; 2] {
    [*grid, grid.with_walls(&[Walls::NONE]).unwrap()]
}

#[test]
fn a_range_costs_by_its_steps_or_its_room() {
    for (walls, max_steps) in [(vec![], 5), (ring(MIDDLE, 5), u32::MAX)] {
        near_the_middle(&walls, ALL, |grid, scratch| {
            for grid in with_and_without_walls(grid) {
                let mut count = 0;
                grid.cells_within(Moves::EIGHT, &[MIDDLE], max_steps, scratch, |_, _| count += 1)
                    .unwrap();
                assert_eq!(count, 121);
            }
        });
    }
}

#[test]
fn the_nearest_target_or_the_step_limit_ends_the_search() {
    near_the_middle(&[NEARBY], ALL, |grid, scratch| {
        let chests = grid.open_when(Open::NonZero).unwrap();
        for grid in with_and_without_walls(grid) {
            let found =
                grid.nearest(Moves::FOUR | Moves::ENDS_OPEN, MIDDLE, &chests, u32::MAX, scratch);
            assert_eq!(found, Ok(Some((NEARBY, 3))));
            assert_eq!(grid.nearest(Moves::FOUR, MIDDLE, &chests, 20, scratch), Ok(None));
        }
    });
}

#[test]
fn distances_stop_at_the_step_limit() {
    near_the_middle(&ring(NEARBY, 0), SEARCH, |grid, scratch| {
        let mut steps = vec![0u8; SIDE * SIDE];
        grid.distances(Moves::FOUR, &[MIDDLE], 20, scratch, &mut steps).unwrap();
        assert_eq!(steps[SIDE * SIDE / 2 + SIDE / 2 - 21..][..3], [u8::MAX, 20, 19]);
    });
}

#[test]
fn a_closed_room_costs_by_the_room() {
    let outside = Cell::new(MIDDLE.row + 100, 0);
    near_the_middle(&ring(MIDDLE, 5), FILL, |grid, scratch| {
        let reached = grid.reachable(Moves::EIGHT, &[MIDDLE], scratch).unwrap();
        assert_eq!((reached.count(), reached.cells().count()), (121, 121));
        assert_eq!(grid.is_reachable(Moves::FOUR, MIDDLE, outside, scratch), Ok(false));
    });
    near_the_middle(&ring(MIDDLE, 5), SEARCH, |grid, scratch| {
        assert_eq!(grid.shortest_path(Moves::FOUR, MIDDLE, NEARBY, scratch).unwrap().len(), 4);
    });
}

#[test]
fn a_near_goal_in_the_open_ends_the_search() {
    near_the_middle(&[], FILL, |grid, scratch| {
        assert_eq!(grid.is_reachable(Moves::FOUR, MIDDLE, NEARBY, scratch), Ok(true));
    });
    near_the_middle(&[], SEARCH, |grid, scratch| {
        assert_eq!(grid.shortest_path(Moves::FOUR, MIDDLE, NEARBY, scratch).unwrap().len(), 4);
    });
}

#[test]
fn a_top_count_ends_at_the_first_full_wall() {
    let wall = Vec::from_iter((0..SIDE as u32).map(|col| Cell::new(MIDDLE.row + 3, col)));
    near_the_middle(&wall, size::top_count_scratch(SIDE as u32), |grid, scratch| {
        assert_eq!(grid.top_count(MIDDLE, scratch), Ok(0));
    });
}

#[test]
fn a_path_count_ends_with_its_room() {
    let exact = size::count_paths_exact_scratch(SIDE as u32, SIDE as u32);
    near_the_middle(&ring(MIDDLE, 5), exact, |grid, scratch| {
        assert_eq!(grid.count_paths(MIDDLE, scratch), Ok(0));
        assert_eq!(grid.count_paths_mod(MIDDLE, 7, scratch), Ok(0));
        assert_eq!(grid.count_paths_exact(MIDDLE, scratch).unwrap().into_decimal(), "0");
    });
}
