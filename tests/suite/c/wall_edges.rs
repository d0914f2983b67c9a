//! Walls that lie just where one chunk, block or word of cells meets the next, so that the two cells
//! of a barred step are read at different times.

use fastrand::Rng;
use gridpath::Cell;
use gridpath::ffi::*;

use super::check_map;
use crate::ORIGIN;
use crate::support::c::call::{self, Call};
use crate::support::c::expect::Query;
use crate::support::maps::{self, Map};
use crate::support::plain::{self, EIGHT, FOUR};
use crate::support::sample;

/// What the cell before a fence bars, and the cell after it. The fence is crossed by `forth`, and the
/// other way by `back`. It is stored on either side, and bars either way or both.
fn fences(forth: u32, back: u32) -> [[u8; 2]; 6] {
    let (forth, back) = (forth as u8, back as u8);
    [
        [forth, 0],
        [0, forth << 4],
        [back << 4, 0],
        [0, back],
        [forth | back << 4, 0],
        [0, back | forth << 4],
    ]
}

/// Open ground, with a fence just before row or column `line`, and at most one gap in it.
fn fenced(
    size: (usize, usize),
    is_row: bool,
    line: usize,
    fence: usize,
    gap: Option<usize>,
) -> Map {
    let mut map = maps::open(size.0, size.1);
    let [before, after] = match is_row {
        true => fences(GP_MOVE_NEXT_ROW, GP_MOVE_PREV_ROW)[fence],
        false => fences(GP_MOVE_NEXT_COL, GP_MOVE_PREV_COL)[fence],
    };
    let entry = |i: usize| {
        let (row, col) = (i / size.1, i % size.1);
        match if is_row { (row, col) } else { (col, row) } {
            (_, along) if Some(along) == gap => 0,
            (across, _) if across + 1 == line => before,
            (across, _) if across == line => after,
            _ => 0,
        }
    };
    map.walls = (0..map.open.len()).map(entry).collect();
    map
}

#[test]
fn a_fence_along_each_edge_with_a_gap_at_a_corner() {
    let rng = &mut Rng::with_seed(1);
    let calls =
        [Call::TopCount, Call::PathsMod, Call::ReachableMask, Call::Labels16, Call::Distances16];
    for (line, is_row) in [8, 16, 32, 64].into_iter().flat_map(|line| [(line, false), (line, true)])
    {
        for (fence, gap) in
            (0..6).flat_map(|fence| [None, Some(63), Some(64)].map(|gap| (fence, gap)))
        {
            let size = if is_row { (line + 2, 66) } else { (66, line + 2) };
            let map = fenced(size, is_row, line, fence, gap);
            let moves = sample::pick(rng, &[FOUR, EIGHT, EIGHT | plain::CORNERS_EITHER])
                | sample::pick(rng, &[0, plain::BACKWARD]);
            let starts = vec![sample::pick(rng, &[ORIGIN, map.last_cell()])];
            check_map(&map, Query { moves, starts, ..Query::between(ORIGIN, ORIGIN) }, &calls, rng);
        }
    }
}

/// On a large map a search reads only the chunks that it comes near.
#[test]
fn a_fence_at_the_edge_of_what_has_been_read() {
    let rng = &mut Rng::with_seed(2);
    for (fence, is_row) in (0..6).flat_map(|fence| [(fence, false), (fence, true)]) {
        let map = fenced((130, 140), is_row, 64, fence, Some(64));
        let mut ends = [Cell::new(rng.u32(52..64), rng.u32(52..64)), Cell::new(66, 66)];
        ends.rotate_left(sample::below(rng, 2));
        let moves = sample::pick(rng, &[FOUR, EIGHT]) | sample::pick(rng, &[0, plain::BACKWARD]);
        let query = Query { moves, ..Query::between(ends[0], ends[1]) };
        check_map(&map, query, &[Call::Nearest, Call::ShortestPath], rng);
    }
}

#[test]
fn a_fence_between_the_words_of_a_long_row() {
    let rng = &mut Rng::with_seed(3);
    for (line, fence) in
        [32, 64, 512].into_iter().flat_map(|line| (0..6).map(move |fence| (line, fence)))
    {
        let map = fenced((2, 530), false, line, fence, None);
        for start in [ORIGIN, Cell::new(0, 529)] {
            check_map(&map, Query::between(start, ORIGIN), call::TOP, rng);
        }
    }
}
