//! How many bytes each call needs, known at compile time and the same on every target.
//!
//! [`scratch`] serves nearly every call. Each function gives `usize::MAX` for a grid past the limits,
//! or a size past `usize`.

use crate::bits::groups;
use crate::grid::within_limits;

/// Within the limits, every product below fits in 32 bits. Small CPUs multiply no others.
macro_rules! within {
    ($rows:expr, $cols:expr, $bytes:expr) => {
        if within_limits($rows, $cols) { fitted($bytes as u64) } else { usize::MAX }
    };
}

/// Scratch for every call but [`Grid::count_paths_exact`](crate::Grid::count_paths_exact), on any grid
/// of this size. Grids with walls may need all of it.
pub const fn scratch(rows: u32, cols: u32) -> usize {
    within!(rows, cols, {
        let cells = (rows * cols) as u64;
        let searches =
            larger(search_bytes(rows, cols) as u64, cells + 4 * rows.abs_diff(cols) as u64) + cells;
        let floods = 4 * flood_bytes(rows, cols, 14, 25) as u64 + 320;
        larger(larger(searches, floods), count_paths_bytes(cols) as u64)
    })
}

/// Scratch for [`Grid::top_count`](crate::Grid::top_count) and [`TopStream`](crate::TopStream).
pub const fn top_count_scratch(cols: u32) -> usize {
    within!(1, cols, 40 + if cols <= 64 { groups(cols, 64) * 32 } else { groups(cols, 512) * 256 })
}

/// Scratch for [`Grid::reachable`](crate::Grid::reachable) and
/// [`Grid::is_reachable`](crate::Grid::is_reachable).
pub const fn reachable_scratch(rows: u32, cols: u32) -> usize {
    within!(rows, cols, flood_bytes(rows, cols, 16, 76) + 104)
}

/// Scratch for [`Grid::count_paths`](crate::Grid::count_paths) and
/// [`Grid::count_paths_mod`](crate::Grid::count_paths_mod).
pub const fn count_paths_scratch(cols: u32) -> usize {
    within!(1, cols, count_paths_bytes(cols))
}

/// Scratch for [`Grid::count_paths_exact`](crate::Grid::count_paths_exact).
pub const fn count_paths_exact_scratch(rows: u32, cols: u32) -> usize {
    within!(
        rows,
        cols,
        crate::count::most_digits(rows, cols) as u64 * (groups(cols, 16) * 128 + 544) as u64 + 96
    )
}

/// Scratch for [`Grid::regions`](crate::Grid::regions),
/// [`Grid::region_count`](crate::Grid::region_count) and
/// [`Grid::label_regions`](crate::Grid::label_regions).
pub const fn regions_scratch(rows: u32, cols: u32) -> usize {
    // What the flood leaves over holds regions until all are known.
    within!(rows, cols, flood_bytes(rows, cols, 25, 100) + 320)
}

/// Scratch for [`Grid::distances`](crate::Grid::distances),
/// [`Grid::distance_between`](crate::Grid::distance_between) and
/// [`Grid::shortest_path`](crate::Grid::shortest_path).
pub const fn search_scratch(rows: u32, cols: u32) -> usize {
    within!(rows, cols, search_bytes(rows, cols))
}

/// The length of a mask, or of the storage for [`Grid::from_barriers`](crate::Grid::from_barriers)
/// and its kin: one bit a cell, in whole bytes a row.
pub const fn mask_bytes(rows: u32, cols: u32) -> usize {
    within!(rows, cols, rows * groups(cols, 8))
}

/// So much for each row of each strip of 64 columns, and for each 32 rows.
#[inline(always)]
const fn flood_bytes(rows: u32, cols: u32, row: u32, block: u32) -> u32 {
    groups(cols, 64) * (rows * row + groups(rows, 32) * block)
}

const fn count_paths_bytes(cols: u32) -> u32 {
    (cols + 4).div_ceil(16) * 256
}

/// A byte a cell, or more on thin grids. Below 4 KiB there is more again, for lists.
const fn search_bytes(rows: u32, cols: u32) -> u32 {
    let least = max(rows * cols, groups(rows, 16) * groups(cols, 16) * 160);
    if least < 1664 { 2 * least + 768 } else { max(least, 4096) }
}

const fn max(one: u32, other: u32) -> u32 {
    if one > other { one } else { other }
}

pub(crate) const fn larger(one: u64, other: u64) -> u64 {
    if one > other { one } else { other }
}

#[inline(always)]
const fn fitted(bytes: u64) -> usize {
    if bytes < usize::MAX as u64 { bytes as usize } else { usize::MAX }
}

/// The sizes above are round, so that C can have them as macros. This holds each to what the layouts
/// of this build take, for every pair of sides at which either of them steps up.
const _: () = {
    use crate::reach::{Flood, Regions};
    use crate::{TopStream, count, search};
    #[rustfmt::skip]
    const SIDES: &[u32] = &[
        1, 2, 3, 8, 9, 12, 15, 16, 17, 24, 31, 32, 33, 48, 49, 63, 64, 65, 66, 81, 97, 128, 129, 256, 257, 513,
        4097, 65_535, 1 << 24,
    ];
    const fn fits(layout: u64, stated: usize) -> bool {
        stated == usize::MAX || layout <= stated as u64
    }
    let mut pair = 0;
    while pair < SIDES.len() * SIDES.len() {
        let (rows, cols) = (SIDES[pair / SIDES.len()], SIDES[pair % SIDES.len()]);
        pair += 1;
        if !within_limits(rows, cols) {
            continue;
        }
        let (all, [short, exact]) = (scratch(rows, cols), count::bytes(rows, cols));
        assert!(
            fits(TopStream::bytes(cols), top_count_scratch(cols)) && top_count_scratch(cols) <= all
        );
        assert!(
            fits(short, count_paths_scratch(cols))
                && fits(exact, count_paths_exact_scratch(rows, cols))
        );
        assert!(fits(Flood::bytes(rows, cols, false, 0), reachable_scratch(rows, cols)));
        assert!(fits(Regions::bytes(rows, cols, false), regions_scratch(rows, cols)));
        assert!(fits(Regions::bytes(rows, cols, true), all) && regions_scratch(rows, cols) <= all);
        assert!(fits(search::bytes(rows, cols, false), search_scratch(rows, cols)));
        let beside = larger(search::picked_bytes(rows, cols), search::NEAREST_BYTES);
        assert!(fits(search::bytes(rows, cols, true) + beside, all));
        assert!(fits(search::range_bytes(rows, cols), all));
    }
};
