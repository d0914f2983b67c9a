//! The test suite, in one binary so that it links once.
//!
//! The modules under `c` go through the C interface, and so through the Rust API beneath it. They
//! need the `ffi` feature, and Unix for their guard pages.

#[path = "../support/mod.rs"]
#[cfg_attr(not(all(feature = "ffi", unix)), allow(dead_code))]
mod support;

#[cfg(all(feature = "ffi", unix))]
mod c;
mod chasing;
mod chokepoints;
mod distances;
mod floods;
mod known_faults;
mod path_counts;
mod routes;
mod rust_api;
mod rust_levels;
mod scenarios;
mod sizes;
mod streaming;
mod tile_sets;
mod worked_examples;

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use gridpath::{Cell, Corners, CpuLevel, Grid, Moves, Scratch};

use support::maps::Map;

const ORIGIN: Cell = Cell::new(0, 0);

const EIGHT_WAYS: [Moves; 3] = [
    Moves::EIGHT,
    Moves::EIGHT.with_corners(Corners::Either),
    Moves::EIGHT.with_corners(Corners::Ignore),
];

/// Runs `test` at each level that this CPU has. The level is process-wide, so callers take turns.
fn at_every_level(mut test: impl FnMut()) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    for &level in CpuLevel::ALL {
        if level.select().is_ok() {
            assert_eq!(CpuLevel::current(), level);
            test();
        }
    }
}

impl Map {
    fn grid(&self) -> Grid<'_> {
        Grid::new(&self.open, self.rows as u32, self.cols as u32).unwrap()
    }

    fn last_cell(&self) -> Cell {
        self.cell(self.open.len() - 1)
    }

    /// Exactly the scratch that `size` states for this map.
    fn scratch(&self, size: fn(u32, u32) -> usize) -> Box<Scratch> {
        scratch(size(self.rows as u32, self.cols as u32))
    }
}

/// Other people's maps are not in the repository, so tests of them run only when asked:
/// `-- --include-ignored`.
fn maps_folder() -> PathBuf {
    std::env::var_os("GRIDPATH_MAPS").expect("GRIDPATH_MAPS names a folder of maps").into()
}

fn scratch(len: usize) -> Box<Scratch> {
    Box::new_uninit_slice(len)
}

fn cells<const N: usize>(pairs: [(u32, u32); N]) -> [Cell; N] {
    pairs.map(|(row, col)| Cell::new(row, col))
}
