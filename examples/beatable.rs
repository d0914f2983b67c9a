//! Checks a level that is kept as text, with no copy and no heap.

use core::mem::MaybeUninit;
use gridpath::{Cell, Error, Grid, Moves, Open, size};

const ROWS: u32 = 5;
const COLS: u32 = 12;
const LEVEL: [[u8; COLS as usize]; ROWS as usize] =
    [*b"....#....#..", *b".#..#.##.###", *b".#.......#..", *b".####.#.....", *b"...##.##...."];

fn main() -> Result<(), Error> {
    let grid = Grid::from_rows(&LEVEL)?.open_when(Open::Equal(b'.'.into()))?;
    let start = Cell::new(0, 0);

    let mut scratch = [MaybeUninit::uninit(); size::top_count_scratch(COLS)];
    println!("top count: {}", grid.top_count(start, &mut scratch)?);

    let mut scratch = [MaybeUninit::uninit(); size::reachable_scratch(ROWS, COLS)];
    let reached = grid.reachable(Moves::FOUR, &[start], &mut scratch)?;
    println!("reachable cells: {}", reached.count());

    let mut scratch = [MaybeUninit::uninit(); size::count_paths_scratch(COLS)];
    println!("path count: {}", grid.count_paths(start, &mut scratch)?);
    Ok(())
}
