//! Seeded random maps, layouts and queries against the plain algorithms, at every CPU level.
//!
//! `GRIDPATH_SEED` picks other cases than the usual ones.

use fastrand::Rng;
use gridpath::Cell;
use gridpath::ffi::*;

use super::{HEAP, anywhere_on_the_heap, check_calls, query_for};
use crate::ORIGIN;
use crate::support::c::call::{self, Call};
use crate::support::c::check::{Scene, Sizes};
use crate::support::c::drawn::{check_for_footprint, check_from_barriers, check_from_layers};
use crate::support::c::expect::Query;
use crate::support::c::memory::Place;
use crate::support::c::stream;
use crate::support::c::view::{FORMATS, ORDERS, RULES, View};
use crate::support::maps::{self, Map};
use crate::support::{plain, sample};

fn rng() -> Rng {
    Rng::with_seed(std::env::var("GRIDPATH_SEED").map_or(0, |seed| seed.parse().unwrap()))
}

fn check(map: &Map, query: Query, calls: &[Call], rng: &mut Rng) {
    check_calls(&Scene::new(View::any(map, rng), query, anywhere_on_the_heap(rng)), calls, rng);
}

/// Mostly small maps, with one in sixteen large enough for several blocks each way.
fn random_maps(count: usize, mut test: impl FnMut(Map, &mut Rng)) {
    let rng = &mut rng();
    for i in 0..count {
        let max_cells = if i % 16 == 15 { 70_000 } else { [300, 2500, 9000][i % 3] };
        test(sample::map(rng, max_cells), rng);
    }
}

fn check_random(count: usize, calls: &[Call]) {
    random_maps(count, |map, rng| check(&map, query_for(calls, &map, rng), calls, rng));
}

#[test]
fn top_counts() {
    check_random(1000, call::TOP);
}

#[test]
fn streams_with_masks_and_copies() {
    random_maps(150, |map, rng| {
        // Few of the usual maps keep a stream alive for long.
        let map = if rng.bool() { map } else { maps::random(map.rows.min(60), map.cols, 3, rng) };
        let (pieces, col) = (stream::pieces(&map, rng), sample::cell(rng, &map).col);
        let place = sample::pick(rng, &[Place::GUARDED[0], Place::GUARDED[1], HEAP, HEAP]);
        crate::at_every_level(|| stream::check_stream(&pieces, col, place, rng));
    });
}

#[test]
fn single_cells() {
    random_maps(60, |map, rng| {
        let place = sample::pick(rng, &Place::GUARDED);
        let scene = Scene::new(View::random(&map, rng), Query::random(&map, rng), place);
        let past = [(map.rows as u32, 0), (0, map.cols as u32), (u32::MAX, u32::MAX)];
        let inside = (0..20).map(|_| map.cell(sample::below(rng, map.open.len())));
        for cell in inside.chain(crate::cells(past)).chain([ORIGIN, map.last_cell()]) {
            scene.check_is_open(cell);
        }
    });
}

#[test]
fn fills() {
    check_random(1000, call::FILLS);
}

#[test]
fn regions() {
    check_random(500, call::REGIONS);
}

#[test]
fn searches() {
    check_random(500, call::SEARCHES);
}

#[test]
fn turns() {
    check_random(900, call::TURNS);
}

/// With every cell open, it is the walls alone that shape the answers.
#[test]
fn walls_alone() {
    let calls = call::all();
    random_maps(200, |map, rng| {
        let map = sample::with_walls(&maps::open(map.rows, map.cols), rng);
        let view = View::walls_alone(&map);
        check_calls(
            &Scene::new(view, query_for(&calls, &map, rng), anywhere_on_the_heap(rng)),
            &calls,
            rng,
        );
    });
}

#[test]
fn layers_and_footprints() {
    random_maps(200, |map, rng| {
        let (len, place) = (
            gp_mask_bytes(map.rows as u32, map.cols as u32) + sample::pick(rng, &[0, 9]),
            anywhere_on_the_heap(rng),
        );
        let mut layers = vec![View::random(&map, rng)];
        for _ in 0..rng.u32(..3) {
            layers.push(View::random(&maps::random(map.rows, map.cols, 10, rng), rng));
        }
        assert_eq!(check_from_layers(&layers, len, place), GP_OK);

        let (rows, cols) = sample::pick(
            rng,
            &[(1, 1), (2, 2), (3, 5), (11, 11), (2, 64), (1, 131), (33, 2), (70, 1)],
        );
        let footprint = maps::random(rows, cols, sample::pick(rng, &[0, 0, 30, 97]), rng);
        let floor = if rng.bool() {
            map
        } else {
            Map::from_fn(map.rows, map.cols, |_, _| rng.u32(..500) != 0)
        };
        let views = [View::random(&floor, rng), View::random(&footprint, rng)];
        assert_eq!(check_for_footprint(&views, sample::cell(rng, &footprint), len, place), GP_OK);
    });
}

#[test]
fn path_counts() {
    random_maps(500, |mut map, rng| {
        let mut query = Query::random(&map, rng);
        if rng.u32(..4) != 0 {
            // Few maps have any right-and-down path, so carve one.
            query.start = if rng.bool() { ORIGIN } else { query.start };
            let (mut row, mut col) = (query.start.row as usize, query.start.col as usize);
            while row < map.rows {
                map.set(row, col, true);
                let (down, right) = (map.rows - 1 - row, map.cols - 1 - col);
                if right > 0 && sample::below(rng, down + right) < right {
                    col += 1
                } else {
                    row += 1
                }
            }
        }
        check(&map, query, call::COUNTS, rng);
    });
}

#[test]
fn every_move_set_and_corner_rule() {
    let rng = &mut rng();
    for moves in plain::CORNER_RULES.into_iter().flat_map(|corners| corners..corners + 256) {
        // The middle is where four blocks meet, so each direction has an edge and a corner to cross.
        let map = maps::random(72, 73, sample::pick(rng, &[5, 15, 30]), rng);
        let starts = Vec::from_iter((0..4).map(|_| Cell::new(rng.u32(58..70), rng.u32(58..70))));
        let cells = plain::reachable(&map, moves, &starts[..1]);
        let goal = if cells.is_empty() { ORIGIN } else { sample::pick(rng, &cells) };
        let moves = moves | sample::pick(rng, &[0, plain::BACKWARD, plain::ENDS_OPEN]);
        let query = Query { moves, starts: starts.clone(), ..Query::between(starts[0], goal) };
        let calls = [
            Call::ReachableMask,
            Call::IsReachable,
            Call::Labels32,
            Call::Distances32,
            Call::DistanceBetween,
            Call::ShortestPath,
        ];
        check(&map, query, &calls, rng);
    }
}

#[test]
fn every_format_rule_and_order() {
    let rng = &mut rng();
    let calls =
        [Call::TopCount, Call::ReachableMask, Call::PathsMod, Call::Labels16, Call::Distances32];
    for (format, rule) in FORMATS.into_iter().flat_map(|format| RULES.map(|rule| (format, rule))) {
        for order in ORDERS {
            for (rows, cols) in
                [(5, 1 + sample::below(rng, 63)), (67, 70), (3, 513 + sample::below(rng, 64))]
            {
                let map = maps::random(rows, cols, 12, rng);
                let view = View::new(&map, format, rule, order, rng);
                assert_eq!(view.to_map().as_ref(), Ok(&map));
                let query = Query::between(ORIGIN, map.last_cell());
                check_calls(&Scene::new(view, query, anywhere_on_the_heap(rng)), &calls, rng);
            }
        }
    }
}

#[test]
fn every_width_and_height_up_to_two_words() {
    let (rng, calls) = (&mut rng(), call::all());
    for long in 1..=130 {
        let short = 1 + sample::below(rng, 10);
        let map = sample::map_of_size(rng, short, long);
        for map in [map.transposed(), map] {
            check(&map, query_for(&calls, &map, rng), &calls, rng);
        }
    }
}

#[test]
fn long_thin_grids() {
    let (rng, calls) = (&mut rng(), call::all());
    for map in [
        maps::open(1, 9000),
        maps::open(2, 4097),
        maps::maze(3, 5001, rng),
        maps::random(9, 4200, 3, rng),
    ] {
        for map in [map.transposed(), map] {
            check(&map, Query::between(ORIGIN, map.last_cell()), &calls, rng);
            check(&map, query_for(&calls, &map, rng), &calls, rng);
        }
    }
}

/// A top count reads ever more rows at once while it lives, and here any misread row ends it.
#[test]
fn a_tall_winding_shaft_in_every_order() {
    let rng = &mut rng();
    for (cols, format) in [7, 15, 31, 70].into_iter().flat_map(|cols| FORMATS.map(|f| (cols, f))) {
        let turns = Vec::from_iter((0..=700).map(|_| sample::below(rng, cols)));
        let map = Map::from_fn(700, cols, |row, col| {
            (turns[row].min(turns[row + 1])..=turns[row].max(turns[row + 1])).contains(&col)
        });
        for order in ORDERS {
            let view = View::new(&map, format, sample::pick(rng, &RULES), order, rng);
            let query = Query::between(map.cell(turns[0]), ORIGIN);
            check_calls(&Scene::new(view, query, anywhere_on_the_heap(rng)), call::TOP, rng);
        }
    }
}

/// A flood hurries down a straight corridor, and must neither miss a rare door nor leak next door.
#[test]
fn long_shafts_with_few_doors() {
    let (rng, calls) = (&mut rng(), [Call::ReachableMask, Call::Labels32, Call::ShortestPath]);
    for _ in 0..60 {
        let (cols, pitch) = (3 + sample::below(rng, 70), 2 + sample::below(rng, 3));
        let map = maps::shafts(140, cols, pitch, rng);
        check(&map, query_for(&calls, &map, rng), &calls, rng);
    }
}

#[test]
fn maps_of_a_hundred_blocks() {
    let (rng, calls) =
        (&mut rng(), [Call::ReachableMask, Call::Labels32, Call::Distances16, Call::ShortestPath]);
    // Each is near the density at which its moves stop getting through, so the ways are tangled.
    for (map, moves) in [
        (maps::random(577, 641, 38, rng), plain::FOUR),
        (maps::random(641, 577, 57, rng), plain::EIGHT | plain::CORNERS_IGNORE),
        (
            maps::random(600, 600, 30, rng),
            plain::FORWARD | GP_MOVE_NEXT_ROW_PREV_COL | plain::CORNERS_EITHER,
        ),
        (maps::rooms(520, 700, 13, rng), plain::EIGHT),
    ] {
        let starts = Vec::from_iter((0..20).map(|_| sample::cell(rng, &map)));
        let reached =
            starts[..4].iter().map(|&start| (start, plain::reachable(&map, moves, &[start])));
        let (start, cells) = reached.max_by_key(|(_, cells)| cells.len()).unwrap();
        let query =
            Query { moves, starts, ..Query::between(start, *cells.last().unwrap_or(&start)) };
        check(&map, query, &calls, rng);
    }
}

#[test]
fn every_map_of_three_by_three() {
    let (rng, calls) = (&mut rng(), call::all());
    for bits in 0..512 {
        let map = Map::from_fn(3, 3, |row, col| bits >> (3 * row + col) & 1 != 0);
        check(&map, query_for(&calls, &map, rng), &calls, rng);
    }
}

#[test]
fn spare_room_in_an_output_is_left_alone() {
    let calls = call::all();
    random_maps(45, |map, rng| {
        let scene = Scene::new(
            View::random(&map, rng),
            query_for(&calls, &map, rng),
            anywhere_on_the_heap(rng),
        );
        for case in calls.iter().filter(|&&call| scene.suits(call)).map(|&call| scene.case(call)) {
            let sizes = Sizes {
                scratch: case.exact.scratch + sample::below(rng, 5000),
                capacity: case.exact.capacity + 70,
            };
            crate::at_every_level(|| _ = case.check(sizes, rng));
        }
    });
}

#[test]
fn barrier_lists() {
    random_maps(100, |map, rng| {
        let (rows, cols) = (map.rows as u32, map.cols as u32);
        let len = gridpath::size::mask_bytes(rows, cols) + sample::pick(rng, &[0, 0, 9]);
        check_from_barriers(rows, cols, &sample::cells(rng, &map), len, anywhere_on_the_heap(rng));
    });
}
