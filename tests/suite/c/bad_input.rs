//! Each kind of bad input gets its own status, and leaves every output as it was.

use std::collections::HashSet;
use std::ffi::CStr;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use fastrand::Rng;
use gridpath::Cell;
use gridpath::ffi::*;

use super::{HEAP, check_calls};
use crate::support::c::call::{self, Args, Call};
use crate::support::c::check::{Scene, Sizes, to_c};
use crate::support::c::drawn::{check_for_footprint, check_from_barriers, check_from_layers};
use crate::support::c::expect::Query;
use crate::support::c::view::{FORMATS, View};
use crate::support::maps::{self, Map};
use crate::{ORIGIN, at_every_level, scratch};

fn view() -> View {
    View::bytes(&Map::parse("..... .#.#. ....."))
}

fn query() -> Query {
    Query::between(ORIGIN, Cell::new(2, 4))
}

/// Asserts that the calls picked by `is_affected` give `status`, and that the others succeed.
#[track_caller]
fn assert_refused(view: View, query: Query, status: gp_status, is_affected: impl Fn(Call) -> bool) {
    let scene = Scene::new(view, query, HEAP);
    scene.check_is_open(scene.query.goal);
    for call in call::all() {
        let case = scene.case(call);
        let got = case.check(Sizes { capacity: 15, ..case.exact }, &mut Rng::with_seed(0));
        assert_eq!(got, if is_affected(call) { status } else { GP_OK }, "{call:?}");
    }
}

/// For a scene whose grid has been spoilt.
#[track_caller]
fn assert_every_call_gives(scene: &Scene, status: gp_status) {
    for case in call::all().into_iter().map(|call| scene.case(call)) {
        // SAFETY: the arguments are left as they are.
        let mut outcome = unsafe { case.run(case.exact, &mut Rng::with_seed(0), |_| ()) };
        assert_eq!(outcome.status, status);
        assert!(outcome.wrote_nothing());
    }
}

#[test]
fn null_and_misaligned_pointers() {
    type Spoil = fn(&mut Args, fn(*mut u8) -> *mut u8);
    // Each pointer, with its alignment in a call, or 0 if the call does not take it.
    type Pointer = (&'static str, fn(Call) -> usize, Spoil);
    let pointers: [Pointer; 9] = [
        ("grid", |_| 4, |args, spoil| args.grid = spoil(args.grid as _).cast()),
        (
            "starts",
            |call| 4 * usize::from(call.takes_starts()),
            |args, spoil| args.starts = spoil(args.starts as _).cast(),
        ),
        (
            "start",
            |call| 4 * usize::from(call.takes_start()),
            |args, spoil| args.start = spoil(args.start as _).cast(),
        ),
        (
            "goal",
            |call| 4 * usize::from(call.takes_goal()),
            |args, spoil| args.goal = spoil(args.goal as _).cast(),
        ),
        (
            "targets",
            |call| 4 * usize::from(call == Call::Nearest),
            |args, spoil| args.targets = spoil(args.targets as _).cast(),
        ),
        (
            "cell",
            |call| 4 * usize::from(call.extra_size(0) > 0),
            |args, spoil| args.extra = spoil(args.extra),
        ),
        ("scratch", |_| 1, |args, spoil| args.scratch = spoil(args.scratch.cast()).cast()),
        ("array", Call::element_size, |args, spoil| args.array = spoil(args.array)),
        ("number", Call::number_size, |args, spoil| args.number = spoil(args.number)),
    ];
    let (scene, rng) = (Scene::new(view(), query(), HEAP), &mut Rng::with_seed(0));
    for (call, (name, alignment, spoil)) in
        call::all().into_iter().flat_map(|call| pointers.map(|p| (call, p)))
    {
        let case = scene.case(call);
        let mut assert_status = |change, status| {
            // SAFETY: a null or misaligned pointer is allowed.
            let mut outcome = unsafe { case.run(case.exact, rng, |args| spoil(args, change)) };
            assert_eq!(outcome.status, status, "{name} of {call:?}");
            assert!(outcome.wrote_nothing(), "{name} of {call:?}");
        };
        if alignment(call) > 0 {
            assert_status(|_| null_mut(), GP_ERR_NULL_POINTER);
        }
        if alignment(call) > 1 {
            assert_status(|pointer| pointer.wrapping_add(1), GP_ERR_BAD_ARGUMENT);
        }
    }
}

#[test]
fn null_pointers_inside_a_grid() {
    let spoilers: [fn(&mut gp_grid); 3] =
        [|grid| grid.cells = null(), |grid| grid.set = null(), |grid| grid.walls = null()];
    for spoil in spoilers {
        let mut scene = Scene::new(
            View { open_when: GP_OPEN_IN_SET, set: vec![0, 1], walls: vec![0], ..view() },
            query(),
            HEAP,
        );
        spoil(&mut scene.grid);
        assert_every_call_gives(&scene, GP_ERR_NULL_POINTER);
    }
}

#[test]
fn cells_out_of_bounds() {
    for (row, col) in [(3, 0), (0, 5), (4, 2), (u32::MAX, 0), (0, u32::MAX), (1 << 31, 1 << 31)] {
        let (cell, status) = (Cell::new(row, col), GP_ERR_OUT_OF_BOUNDS);
        assert_refused(
            view(),
            Query { starts: vec![ORIGIN, cell], ..query() },
            status,
            Call::takes_starts,
        );
        assert_refused(view(), Query { goal: cell, ..query() }, status, Call::takes_goal);
        // A blocked start, whose answer is known at once, must not hide a bad goal.
        assert_refused(view(), Query::between(Cell::new(1, 1), cell), status, Call::takes_goal);
        assert_refused(view(), Query { start: cell, ..query() }, status, |call| match call {
            Call::TopStream => col >= 5,
            _ => call.takes_start() || !call.takes_moves(),
        });
        check_from_barriers(3, 5, &[ORIGIN, cell], 3, HEAP);
    }
}

#[test]
fn bad_moves_and_modulus() {
    let status = GP_ERR_BAD_ARGUMENT;
    for moves in [GP_CORNERS_EITHER | GP_CORNERS_IGNORE, 0x1000, 1 << 16, 1 << 31] {
        assert_refused(
            view(),
            Query { moves: moves | GP_MOVES_FOUR, ..query() },
            status,
            Call::takes_moves,
        );
    }
    for moves in [GP_MOVES_FORWARD, GP_MOVES_RIGHT_DOWN, GP_MOVES_FOUR | GP_MOVE_NEXT_ROW_PREV_COL]
    {
        assert_refused(view(), Query { moves, ..query() }, status, |call| call.finds_regions());
    }
    assert_refused(view(), Query { modulus: 0, ..query() }, status, |call| call == Call::PathsMod);
}

#[test]
fn bad_views() {
    let wide = || View { cells: vec![1; 30], format: GP_FORMAT_U16, ..view() };
    for view in [
        View { format: 5, cells: vec![1; 60], ..view() },
        View { format: 1 << 8, ..view() },
        View { open_when: 8, ..view() },
        View { open_when: 1 << 8, ..view() },
        View { format: GP_FORMAT_BITS_LSB, cell_stride: 1, ..view() },
        View { format: GP_FORMAT_BITS_MSB, mask: 2, ..view() },
        View { format: GP_FORMAT_BITS_MSB, open_when: GP_OPEN_EQUAL, value: 2, ..view() },
        View { row_stride: 4, ..view() },
        View { row_stride: 1, cell_stride: 2, ..view() },
        View { row_stride: 5, ..wide() },
        View { cell_stride: 1, ..wide() },
        View { mask: 0x100, ..view() },
        View { mask: 0xffff_0000, ..wide() },
        View { open_when: GP_OPEN_EQUAL, value: 0x100, ..view() },
        View { open_when: GP_OPEN_EQUAL, value: -129i32 as u32, ..view() },
        View { open_when: GP_OPEN_NOT_EQUAL, value: 0x1_0000, ..wide() },
        View { open_when: GP_OPEN_NOT_EQUAL, value: -32769i32 as u32, ..wide() },
    ] {
        assert_refused(view, query(), GP_ERR_BAD_ARGUMENT, |_| true);
    }
}

#[test]
fn half_set_rules() {
    let wide = || View { cells: vec![1; 30], format: GP_FORMAT_U16, ..view() };
    for view in [
        View { value: b'#'.into(), ..view() },
        View { open_when: GP_OPEN_ZERO, value: 1, ..view() },
        View { set: vec![0, 1], ..view() },
        View { last: 9, ..view() },
        View { open_when: GP_OPEN_EQUAL, value: 1, last: 9, ..view() },
        View { open_when: GP_OPEN_ALWAYS, value: 1, ..view() },
        View { open_when: GP_OPEN_BETWEEN, value: 1, ..view() },
        View { open_when: GP_OPEN_BETWEEN, value: u32::MAX, last: u32::MAX - 1, ..view() },
        View { open_when: GP_OPEN_BETWEEN, last: 256, ..view() },
        View { mask: 0xf0, walls: vec![1; 16], ..view() },
        View { open_when: GP_OPEN_EQUAL, value: 1, set: vec![0, 1], ..view() },
        View { open_when: GP_OPEN_IN_SET, value: b'.'.into(), ..view() },
        View { open_when: GP_OPEN_NOT_IN_SET, value: 1, set: vec![0, 1], ..view() },
        View { open_when: GP_OPEN_IN_SET, mask: 0xf000, set: vec![1; 16], ..wide() },
        View { open_when: GP_OPEN_NOT_IN_SET, mask: 0x10, set: vec![1; 16], ..view() },
    ] {
        assert_refused(view, query(), GP_ERR_BAD_ARGUMENT, |_| true);
    }
    for (mask, len) in [(0x10, 17), (0, 1), (0x0f, 1), (0, 0)] {
        let view = View { open_when: GP_OPEN_NOT_IN_SET, mask, set: vec![0; len], ..view() };
        assert_refused(view, query(), GP_OK, |_| true);
    }
}

#[test]
fn a_table_whose_length_was_forgotten() {
    let view = View { open_when: GP_OPEN_IN_SET, set: vec![0, 1], walls: vec![0], ..view() };
    let spoilers: [fn(&mut gp_grid); 2] = [|grid| grid.set_len = 0, |grid| grid.walls_len = 0];
    for spoil in spoilers {
        let mut scene = Scene::new(view.clone(), query(), HEAP);
        spoil(&mut scene.grid);
        assert_every_call_gives(&scene, GP_ERR_BAD_ARGUMENT);
    }
}

#[test]
fn bad_layers_footprints_and_targets() {
    let (walled, unit) = (View { walls: vec![0], ..view() }, View::bytes(&maps::open(2, 2)));
    for layers in [
        vec![],
        vec![view(), unit.clone()],
        vec![view(), walled.clone()],
        vec![view(), View { format: 9, ..view() }],
    ] {
        assert_eq!(check_from_layers(&layers, 3, HEAP), GP_ERR_BAD_ARGUMENT);
    }
    for views in [[walled.clone(), unit.clone()], [view(), walled]] {
        assert_eq!(check_for_footprint(&views, ORIGIN, 3, HEAP), GP_ERR_BAD_ARGUMENT);
    }
    for (footprint, anchor) in [
        (unit.clone(), Cell::new(2, 0)),
        (unit.clone(), Cell::new(0, 2)),
        (View::default(), ORIGIN),
    ] {
        assert_eq!(
            check_for_footprint(&[view(), footprint], anchor, 3, HEAP),
            GP_ERR_OUT_OF_BOUNDS
        );
    }
    let empty = View { rows: 9, ..View::default() };
    assert_eq!(check_from_layers(std::slice::from_ref(&empty), 0, HEAP), GP_OK);
    assert_eq!(check_for_footprint(&[empty, unit.clone()], ORIGIN, 0, HEAP), GP_OK);

    let (scene, smaller) = (Scene::new(view(), query(), HEAP), Scene::new(unit, query(), HEAP));
    let case = scene.case(Call::Nearest);
    // SAFETY: the other scene's grid is a valid one.
    let mut outcome = unsafe {
        case.run(case.exact, &mut Rng::with_seed(0), |args| args.targets = &smaller.grid)
    };
    assert!(outcome.status == GP_ERR_BAD_ARGUMENT && outcome.wrote_nothing());
}

#[test]
fn a_stale_copy_of_a_stream_is_refused() {
    let mut scratch = scratch(gp_top_count_scratch(4));
    let (bytes, len) = (scratch.as_mut_ptr().cast(), scratch.len());
    let start = |col| {
        let mut stream = MaybeUninit::uninit();
        // SAFETY: the scratch has that length, and success writes the stream.
        unsafe {
            assert_eq!(gp_top_stream_start(4, col, bytes, len, stream.as_mut_ptr()), GP_OK);
            stream.assume_init()
        }
    };
    let feed = |stream: &mut gp_top_stream, row: &str| {
        let (scene, mut count) = (Scene::new(View::bytes(&Map::parse(row)), query(), HEAP), 99);
        // SAFETY: the stream's scratch is still there.
        (unsafe { gp_top_stream_feed(stream, &scene.grid, &mut count) }, count)
    };
    let mut original = start(0);
    assert_eq!(feed(&mut original, "...."), (GP_OK, 4));
    let mut copy = original;
    assert_eq!(feed(&mut copy, ".###"), (GP_OK, 1));
    assert_eq!(feed(&mut original, "##.."), (GP_ERR_BAD_ARGUMENT, 99));
    assert_eq!(feed(&mut copy, "..##"), (GP_OK, 2));

    let (mut first, mut second) = (start(0), start(3));
    assert_eq!(feed(&mut first, "..#."), (GP_ERR_BAD_ARGUMENT, 99));
    assert_eq!(feed(&mut second, "..#."), (GP_OK, 1));
}

#[test]
fn strides_that_overflow() {
    let half = usize::MAX / 2 + 1;
    for (row_stride, cell_stride) in
        [(half, 0), (usize::MAX, 0), (0, half / 2), (1, usize::MAX), (half - 1, 1)]
    {
        assert_refused(
            View { row_stride, cell_stride, ..view() },
            query(),
            GP_ERR_TOO_LARGE,
            |_| true,
        );
    }
}

#[test]
fn lengths_that_no_buffer_can_have() {
    let mut scene = Scene::new(view(), query(), HEAP);
    let status = |scene: &Scene, spoil: fn(&mut Args)| {
        let case = scene.case(Call::Distances32);
        // SAFETY: such a length is refused before its buffer is touched.
        let mut outcome = unsafe { case.run(case.exact, &mut Rng::with_seed(0), spoil) };
        assert!(outcome.wrote_nothing());
        outcome.status
    };
    let spoilers: [fn(&mut Args); 3] = [
        |args| args.scratch_len = usize::MAX / 2 + 1,
        |args| args.capacity = usize::MAX / 2 / size_of::<u32>() + 1,
        |args| args.start_count = usize::MAX / 2 / size_of::<gp_cell>() + 1,
    ];
    assert_eq!(spoilers.map(|spoil| status(&scene, spoil)), [GP_ERR_TOO_LARGE; 3]);
    scene.grid.len = usize::MAX;
    assert_eq!(status(&scene, |_| ()), GP_ERR_TOO_LARGE);
}

#[test]
fn an_empty_grid_is_valid_with_null_buffers_and_any_start() {
    let rng = &mut Rng::with_seed(0);
    for (rows, cols) in [(0, 0), (0, 9), (9, 0), (0, 5000), (5000, 0)] {
        for (format, cell) in FORMATS.into_iter().zip([ORIGIN, Cell::new(99, 99)].repeat(3)) {
            let scene = Scene::new(
                View { rows, cols, format, ..View::default() },
                Query::between(cell, cell),
                HEAP,
            );
            check_calls(&scene, &call::all(), rng);
        }
        check_from_barriers(rows, cols, &[], 0, HEAP);
        check_from_barriers(rows, cols, &[Cell::new(99, 99)], 0, HEAP);
    }
}

#[test]
fn next_step_on_bad_distances() {
    let scene = Scene::new(View::bytes(&maps::open(1, 3)), query(), HEAP);
    let next = |grid: *const gp_grid, moves, steps: *const u32, len, col| {
        let mut out = to_c(Cell::new(7, 7));
        // SAFETY: `steps` is null or has at least `len` elements.
        let status =
            unsafe { gp_next_step(grid, moves, steps, len, &to_c(Cell::new(0, col)), &mut out) };
        assert_eq!((out.row, out.col), if status == GP_OK { (0, 1) } else { (7, 7) });
        status
    };
    let (grid, steps) = (&scene.grid, [0, 1, 2].as_ptr());
    assert_eq!(next(grid, GP_MOVE_NEXT_COL, steps, 3, 2), GP_OK);
    assert_eq!(next(grid, GP_MOVE_PREV_COL, steps, 3, 2), GP_ERR_BAD_ARGUMENT);
    assert_eq!(next(grid, GP_MOVES_FOUR, [0, 0, 2].as_ptr(), 3, 2), GP_ERR_BAD_ARGUMENT);
    assert_eq!(next(grid, 0x1000, steps, 3, 2), GP_ERR_BAD_ARGUMENT);
    assert_eq!(next(grid, GP_MOVES_FOUR, steps, 3, 3), GP_ERR_OUT_OF_BOUNDS);
    assert_eq!(next(grid, GP_MOVES_FOUR, null(), 3, 2), GP_ERR_NULL_POINTER);
    assert_eq!(next(null(), GP_MOVES_FOUR, steps, 3, 2), GP_ERR_NULL_POINTER);
    for len in 0..3 {
        assert_eq!(next(grid, GP_MOVES_FOUR, steps, len, 0), GP_ERR_BAD_ARGUMENT);
    }
}

#[test]
fn next_step_may_overwrite_the_cell_that_it_starts_from() {
    let scene = Scene::new(View::bytes(&maps::open(1, 3)), query(), HEAP);
    let mut cell = to_c(Cell::new(0, 2));
    let both = &raw mut cell;
    // SAFETY: there are three steps, and the header lets the two cells be one.
    let status =
        unsafe { gp_next_step_u8(&scene.grid, GP_MOVES_FOUR, [0, 1, 2].as_ptr(), 3, both, both) };
    assert_eq!((status, cell.row, cell.col), (GP_OK, 0, 1));
}

#[test]
fn null_pointers_in_the_remaining_calls() {
    let (scene, cell) = (Scene::new(view(), query(), HEAP), &to_c(ORIGIN));
    let mut scratch = scratch(gp_top_count_scratch(5));
    let (bytes, len) = (scratch.as_mut_ptr().cast(), scratch.len());
    let (mut grid, mut out, steps) =
        (MaybeUninit::uninit(), MaybeUninit::uninit(), [0; 15].as_ptr());
    // SAFETY: each pointer is null or valid for its length.
    let statuses = unsafe {
        [
            gp_grid_from_barriers(1, 1, null(), 1, bytes, len, grid.as_mut_ptr()),
            gp_grid_from_barriers(1, 1, cell, 1, null_mut(), len, grid.as_mut_ptr()),
            gp_grid_from_barriers(1, 1, cell, 1, bytes, len, null_mut()),
            gp_top_stream_start(5, 0, bytes, len, null_mut()),
            gp_top_stream_feed(null_mut(), &scene.grid, &mut 0),
            gp_next_step(&scene.grid, GP_MOVES_FOUR, steps, 15, null(), out.as_mut_ptr()),
            gp_next_step(&scene.grid, GP_MOVES_FOUR, steps, 15, cell, null_mut()),
        ]
    };
    assert_eq!(statuses, [GP_ERR_NULL_POINTER; 7]);
}

#[test]
fn a_level_that_the_cpu_lacks_is_refused() {
    let foreign = if cfg!(target_arch = "aarch64") { GP_CPU_SSE2 } else { GP_CPU_NEON };
    at_every_level(|| {
        let level = gp_cpu_level();
        for bad in [foreign, GP_CPU_SIMD128, 6, 256, u32::MAX] {
            assert_eq!(gp_set_cpu_level(bad), GP_ERR_BAD_ARGUMENT);
        }
        assert_eq!(gp_cpu_level(), level);
        for good in [GP_CPU_PORTABLE, level] {
            assert_eq!((gp_set_cpu_level(good), gp_cpu_level()), (GP_OK, good));
        }
    });
}

#[test]
fn any_status_has_a_name() {
    // SAFETY: the string is static and ends in a NUL.
    let name = |status| unsafe { CStr::from_ptr(gp_status_string(status)) }.to_str().unwrap();
    assert_eq!(HashSet::<&str>::from_iter((-1..=GP_ERR_TOO_LARGE).map(name)).len(), 10);
    for status in [GP_ERR_TOO_LARGE + 1, 256, i32::MAX, i32::MIN] {
        assert_eq!(name(status), name(-1));
    }
}
