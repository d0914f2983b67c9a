//! Inputs on both sides of each size at which a call changes its method, in either build.

use fastrand::Rng;
use gridpath::Cell;
use gridpath::ffi::*;

use super::{HEAP, check_calls, check_map};
use crate::support::c::call::{self, Call};
use crate::support::c::check::{Scene, Sizes};
use crate::support::c::drawn::{check_for_footprint, check_from_layers};
use crate::support::c::expect::Query;
use crate::support::c::view::{Order, View};
use crate::support::maps::{self, Map};
use crate::support::plain::{self, EIGHT, FORWARD, FOUR};
use crate::support::sample;
use crate::{ORIGIN, at_every_level};

pub fn around<const N: usize>(sizes: [usize; N]) -> impl Iterator<Item = usize> {
    sizes.into_iter().flat_map(|size| size - 1..=size + 1)
}

/// Few enough blocked cells that most questions cross it.
fn sparse(rows: usize, cols: usize, rng: &mut Rng) -> Map {
    let mut map = maps::random(rows, cols, 4, rng);
    (map.open[0], map.open[rows * cols - 1]) = (true, true);
    map
}

/// A row is a word, is held in one vector or two, is read ahead of its use, or shares a batch.
#[test]
fn widths_and_heights_of_a_top_count() {
    let rng = &mut Rng::with_seed(1);
    let wide = around([32, 64, 128, 256, 512, 1024])
        .flat_map(|cols| around([8]).map(move |rows| (rows, cols)));
    for (rows, cols) in wide.chain(around([8192, 16_384]).map(|cols| (3, cols))) {
        let map = Map::from_fn(rows, cols, |_, _| sample::below(rng, cols / 2) != 0);
        let query = Query::between(Cell::new(0, rng.u32(..cols as u32)), ORIGIN);
        check_map(&map, query.clone(), call::TOP, rng);
        check_calls(&Scene::new(View::random(&map, rng), query, HEAP), call::TOP, rng);
    }
}

/// The first rows are tried alone, and the rest go in bands of whole vectors.
#[test]
fn sides_of_a_path_count() {
    let rng = &mut Rng::with_seed(2);
    for (rows, cols) in
        around([8, 16, 32, 64]).flat_map(|rows| around([16, 32]).map(move |cols| (rows, cols)))
    {
        check_map(&sparse(rows, cols, rng), Query::between(ORIGIN, ORIGIN), call::COUNTS, rng);
    }
}

/// From 13 rows on, a flood seeds the next block in one pass.
#[test]
fn heights_of_a_door_between_blocks() {
    let rng = &mut Rng::with_seed(3);
    for (height, side) in around([13]).flat_map(|height| [(height, 32), (height, 64)]) {
        let door = 3..3 + height;
        // Beyond the door each row is a pocket, or a pair of them, that needs its own seed.
        let map = Map::from_fn(24, side + 3, |row, col| {
            col + 1 < side || door.contains(&row) && (col < side || row % 3 != 1)
        });
        check_map(&map, Query::between(ORIGIN, ORIGIN), &[Call::ReachableMask], rng);
    }
}

/// Among walls, a flood takes bands of 16 rows in a block of 8 or more.
#[test]
fn heights_of_a_flood_among_walls() {
    let rng = &mut Rng::with_seed(14);
    for (rows, cols) in around([8, 16, 32, 48, 64, 72]).flat_map(|rows| [(rows, 5), (rows, 70)]) {
        let map = sample::with_walls(&sparse(rows, cols, rng), rng);
        for moves in
            [FOUR, plain::reversed(FOUR), rng.u32(1..FOUR), plain::reversed(rng.u32(1..FOUR))]
        {
            let starts = Vec::from_iter((0..3).map(|_| sample::cell(rng, &map)));
            let query = Query { moves, starts, ..Query::between(ORIGIN, ORIGIN) };
            check_map(&map, query, &[Call::ReachableMask], rng);
        }
    }
}

/// Patches pay from 100 to 420 cells on, by the moves and the CPU, and a search of up to 1024 cells
/// reads them all at once. Scratch has less to spare from 3072 on.
#[test]
fn areas_of_a_search() {
    let rng = &mut Rng::with_seed(4);
    let patches = [10, 30].into_iter().flat_map(|rows| (9..=29).map(move |cols| (rows, cols)));
    for (rows, cols) in patches.chain([(31, 33), (32, 32), (16, 65), (37, 83), (48, 64)]) {
        let map = sparse(rows, cols, rng);
        for moves in [FOUR, EIGHT, FORWARD] {
            let query = Query { moves, ..Query::between(ORIGIN, map.last_cell()) };
            check_map(&map, query, &[Call::Distances16, Call::ShortestPath, Call::Nearest], rng);
        }
    }
}

/// One visit to a patch records up to 252 steps.
#[test]
fn limits_on_a_long_way_within_one_patch() {
    let (rng, map) = (&mut Rng::with_seed(5), maps::serpentine(31, 32));
    for max_steps in around([252, 504]) {
        let query = Query { max_steps: max_steps as u32, ..Query::between(ORIGIN, ORIGIN) };
        check_map(&map, query, &[Call::Distances8, Call::Distances16], rng);
    }
}

/// Patches can open two blocked starts. More are for the plain engine.
#[test]
fn counts_of_occupied_starts() {
    let rng = &mut Rng::with_seed(6);
    for (count, blocked) in
        (1..=4).flat_map(|count| (0..=count).map(move |blocked| (count, blocked)))
    {
        let mut map = sparse(40, 50, rng);
        let starts = Vec::from_iter((0..count).map(|_| sample::cell(rng, &map)));
        for (i, start) in starts.iter().enumerate() {
            map.set(start.row as usize, start.col as usize, i >= blocked);
        }
        let query =
            Query { moves: EIGHT | plain::ENDS_OPEN, starts, ..Query::between(ORIGIN, ORIGIN) };
        check_map(&map, query, &[Call::Distances32], rng);
    }
}

/// Somewhere on the way the starts fill the queue exactly, and before that the next level does.
#[test]
fn every_count_of_starts_until_they_spill() {
    let (rng, open) = (&mut Rng::with_seed(7), maps::open(16, 17));
    let mut cells = Vec::from_iter((0..open.open.len()).map(|i| open.cell(i)));
    cells.sort_by_cached_key(|_| rng.u32(..));
    for map in [sample::with_walls(&open, rng), open] {
        for count in 1..=180 {
            let starts = cells[..count].to_vec();
            let query = Query { moves: EIGHT, starts, ..Query::between(ORIGIN, ORIGIN) };
            check_map(&map, query, &[Call::CellsWithin, Call::Distances8], rng);
        }
    }
}

/// A range is counted before it is written, unless it would fit on open ground.
#[test]
fn every_capacity_for_a_range() {
    let rng = &mut Rng::with_seed(8);
    for map in [maps::open(20, 20), maps::random(20, 20, 20, rng), maps::open(3, 20)] {
        for (moves, start_count) in [(FOUR, 1), (EIGHT, 1), (FOUR, 2), (EIGHT, 2)] {
            let starts =
                [map.cell(map.open.len() / 2 + 3), Cell::new(2, 17)][..start_count].to_vec();
            let query = Query { moves, starts, max_steps: 2, ..Query::between(ORIGIN, ORIGIN) };
            let scene = Scene::new(View::bytes(&map), query, HEAP);
            let case = scene.case(Call::CellsWithin);
            (0..=51).for_each(|capacity| _ = case.check(Sizes { capacity, ..case.exact }, rng));
        }
    }
}

/// A footprint is taken in pieces of half a tile by a word.
#[test]
fn sides_of_a_footprint() {
    let rng = &mut Rng::with_seed(9);
    let (tall, wide) =
        (around([4, 32, 64]).map(|rows| (rows, 2)), around([32, 64]).map(|cols| (2, cols)));
    for (rows, cols) in tall.chain(wide) {
        let floor = Map::from_fn(rows + 66, cols + 66, |_, _| rng.u32(..200) != 0);
        let unit = maps::open(rows, cols);
        let (views, len) = ([&floor, &unit].map(View::bytes), floor.rows * floor.cols.div_ceil(8));
        let anchor = sample::cell(rng, &unit);
        at_every_level(|| assert_eq!(check_for_footprint(&views, anchor, len, HEAP), GP_OK));
    }
}

/// Two layers of packed bytes are merged a word at a time, and as one long row if no row ends within a byte.
#[test]
fn widths_and_counts_of_packed_layers() {
    let rng = &mut Rng::with_seed(10);
    for (cols, count) in
        around([64, 72, 128]).flat_map(|cols| (1..=4).map(move |count| (cols, count)))
    {
        let layer = |at| {
            let map = maps::random(3, cols, 10, rng);
            match at {
                1 => View::new(
                    &map,
                    GP_FORMAT_U8,
                    GP_OPEN_EQUAL,
                    sample::pick(rng, &[Order::Packed, Order::PaddedRows]),
                    rng,
                ),
                2 => View::random(&map, rng),
                _ => View::bytes(&map),
            }
        };
        let layers = Vec::from_iter((0..count).map(layer));
        at_every_level(|| {
            assert_eq!(check_from_layers(&layers, 3 * cols.div_ceil(8), HEAP), GP_OK)
        });
    }
}

/// Diagonals are dropped if no four open cells make a square. Those are sought in tiles of 16 by 63.
#[test]
fn a_maze_with_one_square_of_open_cells() {
    let rng = &mut Rng::with_seed(11);
    for (row, col) in around([16]).flat_map(|row| [0, 62, 63, 64, 126, 127].map(|col| (row, col))) {
        let mut map =
            Map::from_fn(18 + row % 2, 129, |down, right| down == 0 || right == col && down <= row);
        for (row, col) in [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)] {
            map.set(row, col, true);
        }
        map.set(1, 40, true);
        let query = Query { moves: EIGHT, ..Query::between(ORIGIN, ORIGIN) };
        check_map(&map, query, &[Call::Distances16], rng);
    }
}

/// Jumps decline a way with so many turns, and the plain engine must keep the one diagonal that shortens it.
#[test]
fn a_winding_route_with_or_without_one_square_of_open_cells() {
    let rng = &mut Rng::with_seed(13);
    let maze = maps::maze(61, 131, rng);
    let corners = Vec::from_iter(
        (0..60).flat_map(|row| (0..130).map(move |col| (row, col))).filter(|&(row, col)| {
            let block = [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)];
            block.iter().filter(|&&(row, col)| maze.open[row * 131 + col]).count() == 3
        }),
    );
    for corner in rng.choose_multiple(corners, 24).into_iter().map(Some).chain([None]) {
        let mut map = maze.clone();
        for (row, col) in corner
            .into_iter()
            .flat_map(|(row, col)| [(row, col), (row, col + 1), (row + 1, col), (row + 1, col + 1)])
        {
            map.set(row, col, true);
        }
        let open = Vec::from_iter((0..map.open.len()).filter(|&at| map.open[at]));
        let query = Query {
            moves: EIGHT,
            ..Query::between(map.cell(open[0]), map.cell(open[open.len() - 1]))
        };
        check_map(&map, query, &[Call::ShortestPath], rng);
    }
}

/// A level follows the one before it in the queue, goes back to its beginning, or does not fit.
#[test]
fn levels_that_go_round_the_queue_of_gates() {
    let rng = &mut Rng::with_seed(12);
    for (rows, cols) in [(8, 8), (16, 16), (20, 21), (24, 24), (12, 90), (40, 40)] {
        let open = maps::open(rows, cols);
        for map in [sample::with_walls(&open, rng), maps::h_tree(rows, cols), open] {
            for count in [1, 2, 5, 12, 25, 60] {
                let starts = Vec::from_iter((0..count).map(|_| sample::cell(rng, &map)));
                let moves =
                    sample::pick(rng, &[FOUR, FOUR | plain::ENDS_OPEN, plain::reversed(FOUR)]);
                let query = Query { moves, starts, ..Query::between(ORIGIN, ORIGIN) };
                check_map(&map, query, &[Call::Distances16], rng);
            }
        }
    }
}

/// Gates take a terrain up to four cells wide, or one with walls, once the plain engine has gone a 64th of its
/// two sides.
#[test]
fn depths_of_a_room_before_gates_take_over() {
    let rng = &mut Rng::with_seed(15);
    for (cols, depth) in around([4]).flat_map(|cols| (1..=7).map(move |depth| (cols, depth))) {
        let room = Map::from_fn(316, cols, |row, col| row > depth || row < depth && col == 0);
        for map in [sample::with_walls(&room, rng), room.transposed(), room] {
            for max_steps in [3, 4, 5, 6, u32::MAX] {
                let query = Query { max_steps, ..Query::between(ORIGIN, ORIGIN) };
                check_map(&map, query, &[Call::Distances8, Call::Distances32], rng);
            }
        }
    }
}

/// A patch rewrites 32 distances of each row, which run on into the next rows, or past a limited search.
#[test]
fn widths_of_an_output_in_patches() {
    let rng = &mut Rng::with_seed(16);
    for cols in around([10, 16, 32, 63, 66]) {
        let map = sparse(70, cols, rng);
        for (moves, max_steps) in [(FOUR, 20), (EIGHT, 20), (FOUR, 254), (EIGHT, u32::MAX)] {
            for start in [ORIGIN, map.last_cell(), sample::cell(rng, &map)] {
                let query = Query { moves, max_steps, ..Query::between(start, ORIGIN) };
                let calls = [Call::Distances8, Call::Distances16, Call::Distances32];
                check_map(&map, query, &calls, rng);
            }
        }
    }
}

/// A scan leaves the grid within a word or at its end, and a block of few columns is transposed one at a time.
#[test]
fn sides_of_a_route_by_jumps() {
    let rng = &mut Rng::with_seed(17);
    for (rows, cols) in
        around([32, 64, 68]).flat_map(|rows| around([64, 128]).map(move |cols| (rows, cols)))
    {
        let map =
            Map::from_fn(rows, cols, |row, col| row != rows / 2 || col == 0 || col + 1 == cols);
        for moves in [EIGHT, EIGHT | plain::CORNERS_EITHER] {
            let mut end = |row: usize| Cell::new(row as u32, rng.u32(..cols as u32));
            let query = Query { moves, ..Query::between(end(0), end(rows - 1)) };
            check_map(&map, query, &[Call::ShortestPath], rng);
        }
    }
}
