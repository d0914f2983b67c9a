//! Every call with every buffer against an inaccessible page, and its inputs read-only.

use fastrand::Rng;
use gridpath::Cell;
use gridpath::ffi::*;

use super::{HEAP, check_calls, query_for};
use crate::support::c::call;
use crate::support::c::check::{Scene, Sizes};
use crate::support::c::drawn::{check_for_footprint, check_from_barriers, check_from_layers};
use crate::support::c::expect::Query;
use crate::support::c::memory::{Pages, Place, Side, page_size};
use crate::support::c::view::{FORMATS, ORDERS, RULES, View};
use crate::support::maps::{self, Map};
use crate::support::sample;
use crate::{ORIGIN, at_every_level};

/// Corner to corner on a nearly open map, so that each call reads and writes to both ends.
fn crossing(rows: usize, cols: usize, rng: &mut Rng) -> (Map, Query) {
    let inner = maps::random(rows, cols, 20, rng);
    let map =
        Map::from_fn(rows, cols, |row, col| row == 0 || col == cols - 1 || inner.is_open(row, col));
    let moves =
        sample::pick(rng, &[GP_MOVES_FOUR, GP_MOVES_EIGHT, GP_MOVES_EIGHT | GP_CORNERS_IGNORE]);
    let query = Query { moves, ..Query::between(ORIGIN, map.last_cell()) };
    (map, query)
}

#[test]
fn every_layout_at_both_ends() {
    let (rng, calls) = (&mut Rng::with_seed(10), call::all());
    for (format, order) in
        FORMATS.into_iter().flat_map(|format| ORDERS.map(|order| (format, order)))
    {
        for (rows, cols) in [(1, 1), (9, 7), (65, 33), (3, 129)] {
            let (map, query) = crossing(rows, cols, rng);
            for place in Place::GUARDED {
                let view = View::new(&map, format, sample::pick(rng, &RULES), order, rng);
                check_calls(&Scene::new(view.clone(), query.clone(), place), &calls, rng);
                check_calls(&Scene::new(view.with_walls(rng), query.clone(), place), &calls, rng);
            }
        }
    }
}

#[test]
fn random_shapes_at_both_ends() {
    let (rng, calls) = (&mut Rng::with_seed(11), call::all());
    for place in Place::GUARDED.repeat(40) {
        let map = sample::map(rng, 6000);
        let view = if rng.bool() { View::bytes(&map) } else { View::random(&map, rng) };
        check_calls(&Scene::new(view, query_for(&calls, &map, rng), place), &calls, rng);
    }
}

#[test]
fn every_alignment() {
    let (rng, calls) = (&mut Rng::with_seed(12), call::all());
    let (map, query) = crossing(10, 67, rng);
    for gap in 0..64 {
        for side in [Side::BeforeGuard, Side::Heap] {
            check_calls(
                &Scene::new(View::random(&map, rng), query.clone(), Place { side, gap }),
                &calls,
                rng,
            );
        }
    }
}

/// Rows, then single cells, each on a page of its own between guard pages.
#[test]
fn nothing_between_cells_is_read() {
    let (rng, calls) = (&mut Rng::with_seed(13), call::all());
    let pitch = 2 * page_size();
    for (format, by_cell) in
        FORMATS.into_iter().flat_map(|format| [(format, false), (format, true)])
    {
        if by_cell && matches!(format, GP_FORMAT_BITS_LSB | GP_FORMAT_BITS_MSB) {
            continue;
        }
        let (map, query) = crossing(if by_cell { 2 } else { 20 }, 37, rng);
        for at_page_end in [false, true] {
            let view = View::new(&map, format, sample::pick(rng, &RULES), ORDERS[0], rng);
            let view = if at_page_end { view.with_walls(rng) } else { view };
            let piece_len = if by_cell { view.cell_bytes() } else { view.cells.len() / map.rows };
            let first = if at_page_end { page_size() - piece_len } else { 0 };
            let mut pages = Pages::new(view.cells.len() / piece_len * pitch);
            for (i, piece) in view.cells.chunks(piece_len).enumerate() {
                pages.bytes()[i * pitch + first..][..piece_len].copy_from_slice(piece);
                pages.protect(i * pitch + page_size()..(i + 1) * pitch, libc::PROT_NONE);
            }
            let mut scene = Scene::new(view, query.clone(), HEAP);
            scene.grid.cells = pages.ptr().wrapping_add(first).cast();
            scene.grid.len = pages.bytes().len() - first;
            (scene.grid.row_stride, scene.grid.cell_stride) =
                if by_cell { (0, pitch) } else { (pitch, 0) };
            check_calls(&scene, &calls, rng);
        }
    }
}

#[test]
fn every_too_short_scratch_and_output() {
    let rng = &mut Rng::with_seed(14);
    let (map, query) = crossing(11, 19, rng);
    let scenes = [View::bytes(&map), View::tiles(&map)]
        .map(|view| Scene::new(view, query.clone(), Place::GUARDED[1]));
    for case in scenes.iter().flat_map(|scene| call::all().into_iter().map(|call| scene.case(call)))
    {
        for scratch in 0..case.exact.scratch {
            assert_eq!(case.check(Sizes { scratch, ..case.exact }, rng), GP_ERR_SCRATCH_TOO_SMALL);
        }
        at_every_level(|| {
            for capacity in 0..case.exact.capacity {
                assert_eq!(
                    case.check(Sizes { capacity, ..case.exact }, rng),
                    GP_ERR_OUTPUT_TOO_SMALL
                );
            }
        });
    }
}

#[test]
fn every_too_short_grid() {
    let (rng, calls) = (&mut Rng::with_seed(15), call::all());
    let (map, query) = crossing(2, 9, rng);
    for (format, order) in
        FORMATS.into_iter().flat_map(|format| ORDERS.map(|order| (format, order)))
    {
        let mut view = View::new(&map, format, GP_OPEN_NONZERO, order, rng);
        while view.cells.pop().is_some() {
            let scene = Scene::new(view.clone(), query.clone(), Place::GUARDED[1]);
            for mut case in calls.iter().map(|&call| scene.case(call)) {
                case.place = HEAP;
                assert_eq!(
                    case.check(Sizes { capacity: 18, ..case.exact }, rng),
                    GP_ERR_GRID_TOO_SHORT
                );
            }
        }
    }
}

#[test]
fn every_length_of_storage() {
    let rng = &mut Rng::with_seed(16);
    for place in Place::GUARDED {
        for len in 0..=gp_mask_bytes(5, 17) + 1 {
            check_from_barriers(5, 17, &[ORIGIN, Cell::new(4, 16)], len, place);
            let [one, other, unit] = [(5, 17), (5, 17), (2, 3)]
                .map(|(rows, cols)| View::random(&maps::random(rows, cols, 10, rng), rng));
            check_from_layers(&[one.clone(), other], len, place);
            check_for_footprint(&[one, unit], Cell::new(1, 1), len, place);
        }
    }
}
