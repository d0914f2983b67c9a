#![no_std]

use core::mem::MaybeUninit;
use gridpath::{Cell, Error, Grid, Moves, Open, size};

/// Runs the three core jobs on one level.
pub fn answers_are_right() -> Result<bool, Error> {
    let level = [*b"...#", *b".#..", *b"...."];
    let grid = Grid::from_rows(&level)?.open_when(Open::NotEqual(b'#'.into()))?;
    let start = Cell::new(0, 0);
    let top_scratch = &mut [MaybeUninit::uninit(); size::top_count_scratch(4)];
    let fill_scratch = &mut [MaybeUninit::uninit(); size::reachable_scratch(3, 4)];
    let path_scratch = &mut [MaybeUninit::uninit(); size::count_paths_scratch(4)];
    Ok(grid.top_count(start, top_scratch)? == 4
        && grid.reachable(Moves::FOUR, &[start], fill_scratch)?.count() == 10
        && grid.count_paths(start, path_scratch)? == 3)
}
