//! Grids at the limits get right answers, and those past them a refusal that touches nothing.

use fastrand::Rng;
use gridpath::ffi::*;
use gridpath::{BitOrder, Cell, Error, Grid, Moves, size};

use super::HEAP;
use crate::ORIGIN;
use crate::support::c::call;
use crate::support::c::check::Scene;
use crate::support::c::check::Sizes;
use crate::support::c::expect::Query;
use crate::support::c::memory::Pages;
use crate::support::c::view::{FORMATS, View};

const MAX_SIDE: u32 = 1 << 24;

#[test]
fn past_the_limits_whatever_the_buffers_claim() {
    let forbidden = Pages::new(0);
    for (rows, cols) in [
        (MAX_SIDE + 1, 1),
        (1, MAX_SIDE + 1),
        (65536, 65536),
        (256, MAX_SIDE),
        (u32::MAX, u32::MAX),
    ] {
        for format in FORMATS {
            let view = View { rows, cols, format, ..View::default() };
            let mut scene = Scene::new(view, Query::between(ORIGIN, ORIGIN), HEAP);
            (scene.grid.cells, scene.grid.len) = (forbidden.ptr().cast(), isize::MAX as usize);
            for call in call::all() {
                // A stream learns of its rows later, so it would be right to use the scratch.
                let scratch = if cols <= MAX_SIDE && call == call::Call::TopStream {
                    gp_top_count_scratch(cols)
                } else {
                    1
                };
                // SAFETY: the arguments are left as they are, and a read of the grid faults.
                let mut outcome = unsafe {
                    scene.case(call).run(
                        Sizes { scratch, capacity: 1 },
                        &mut Rng::with_seed(0),
                        |_| (),
                    )
                };
                assert_eq!(outcome.status, GP_ERR_TOO_LARGE, "{call:?} on {rows}x{cols}");
                assert!(outcome.wrote_nothing());
            }
        }
        assert_eq!(Grid::from_barriers(rows, cols, &[], &mut []).err(), Some(Error::TooLarge));
    }
}

/// An open room of 3x3 cells, or as much of one as fits, in the last corner of a blocked grid.
/// Pages that no call touches cost no memory.
fn assert_room_in_the_last_corner(rows: u32, cols: u32) {
    let (start, goal) =
        (Cell::new(rows.saturating_sub(3), cols.saturating_sub(3)), Cell::new(rows - 1, cols - 1));
    let room = Vec::from_iter(
        (start.row..rows).flat_map(|row| (start.col..cols).map(move |col| Cell::new(row, col))),
    );
    let mut bits = Pages::new(size::mask_bytes(rows, cols));
    for cell in &room {
        bits.bytes()[(cell.row * cols.div_ceil(8) + cell.col / 8) as usize] |= 1 << (cell.col % 8);
    }
    let grid = Grid::from_bits(bits.bytes(), rows, cols, 0, BitOrder::LsbFirst).unwrap();
    let (width, steps, paths) = (
        cols - start.col,
        goal.row - start.row + goal.col - start.col,
        if room.len() == 9 { 6 } else { 1 },
    );

    assert_eq!(
        grid.top_count(start, Pages::new(size::top_count_scratch(cols)).scratch()),
        Ok(width)
    );
    let mut pages = Pages::new(size::count_paths_scratch(cols));
    assert_eq!(grid.count_paths(start, pages.scratch()), Ok(paths));
    assert_eq!(grid.count_paths_mod(start, 4, pages.scratch()), Ok(paths as u32 % 4));
    pages = Pages::new(size::reachable_scratch(rows, cols));
    let reached = grid.reachable(Moves::FOUR, &[goal], pages.scratch()).unwrap();
    assert_eq!((reached.count(), Vec::from_iter(reached.cells())), (room.len(), room));
    pages = Pages::new(size::search_scratch(rows, cols));
    assert_eq!(
        grid.distance_between(Moves::FOUR, start, goal, u32::MAX, pages.scratch()),
        Ok(Some(steps))
    );
    let route = grid.shortest_path(Moves::FOUR, start, goal, pages.scratch()).unwrap();
    assert_eq!((route.len(), route.into_iter().last()), (steps as usize + 1, Some(goal)));
    // The plain engine takes all the scratch, which 32 bits may not be able to map.
    if cfg!(target_pointer_width = "64") {
        pages = Pages::new(size::scratch(rows, cols));
        let mut last = None;
        let visit = |cell, steps| last = Some((cell, steps));
        grid.cells_within(Moves::FOUR, &[start], u32::MAX, pages.scratch(), visit).unwrap();
        assert_eq!(last, Some((goal, steps)));
    }
}

#[test]
fn the_longest_sides() {
    assert_room_in_the_last_corner(1, MAX_SIDE);
    assert_room_in_the_last_corner(MAX_SIDE, 1);
}

#[test]
#[cfg(target_pointer_width = "64")]
fn the_most_cells() {
    assert_room_in_the_last_corner(65535, 65537);
    assert_room_in_the_last_corner(MAX_SIDE, 255);
    assert_room_in_the_last_corner(255, MAX_SIDE);
}

#[test]
fn the_longest_corridors_end_to_end() {
    let bits = vec![0xff; MAX_SIDE as usize];
    for (rows, cols) in [(1, MAX_SIDE), (MAX_SIDE, 1)] {
        let grid = Grid::from_bits(&bits, rows, cols, 0, BitOrder::MsbFirst).unwrap();
        let mut pages = Pages::new(size::regions_scratch(rows, cols));
        assert_eq!(
            grid.top_count(ORIGIN, Pages::new(size::top_count_scratch(cols)).scratch()),
            Ok(cols)
        );
        let regions = grid.regions(Moves::FOUR, pages.scratch()).unwrap();
        assert_eq!(
            Vec::from_iter(regions.map(|region| (region.max, region.size))),
            [(Cell::new(rows - 1, cols - 1), MAX_SIDE)]
        );
    }
}

#[test]
#[cfg(target_pointer_width = "32")]
fn a_grid_whose_bytes_overflow_a_size() {
    let view = View {
        rows: 40_000,
        cols: 40_000,
        format: GP_FORMAT_U32,
        cells: vec![1; 64],
        ..View::default()
    };
    let scene = Scene::new(view, Query::between(ORIGIN, ORIGIN), HEAP);
    let status = scene
        .case(call::Call::TopCount)
        .check(Sizes { scratch: 1 << 16, capacity: 0 }, &mut Rng::with_seed(0));
    assert_eq!(status, GP_ERR_TOO_LARGE);
}
