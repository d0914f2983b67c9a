//! How many bytes each call needs, known at compile time and the same on every target.
//!
//! [`scratch`] serves nearly every call. Each function gives `usize::MAX` for a grid past the limits,
//! or a size past `usize`.

use crate::grid::within_limits;

/// Scratch for every call but [`Grid::count_paths_exact`](crate::Grid::count_paths_exact), on any grid
/// of this size. Grids with walls may need all of it.
pub const fn scratch(rows: u32, cols: u32) -> usize {
    if !within_limits(rows, cols) {
        return usize::MAX;
    }
    let (r, c) = (rows as u64, cols as u64);
    let searches =
        max(search_bytes(rows, cols) + r * c, (r + 2) * (c + 3) * 7 / 4 + (r + c) * 2 + 192);
    let floods = per(cols, 64) * (r * 56 + per(rows, 32) * 100) + 320;
    fitted(max(max(searches, floods), count_paths_bytes(cols)))
}

/// Scratch for [`Grid::top_count`](crate::Grid::top_count) and [`TopStream`](crate::TopStream).
pub const fn top_count_scratch(cols: u32) -> usize {
    let row = if cols <= 64 { per(cols, 64) * 8 } else { per(cols, 512) * 64 };
    within(1, cols, 4 * row + 40)
}

/// Scratch for [`Grid::reachable`](crate::Grid::reachable) and
/// [`Grid::is_reachable`](crate::Grid::is_reachable).
pub const fn reachable_scratch(rows: u32, cols: u32) -> usize {
    within(rows, cols, per(cols, 64).wrapping_mul(rows as u64 * 16 + per(rows, 32) * 76) + 104)
}

/// Scratch for [`Grid::count_paths`](crate::Grid::count_paths) and
/// [`Grid::count_paths_mod`](crate::Grid::count_paths_mod).
pub const fn count_paths_scratch(cols: u32) -> usize {
    within(1, cols, count_paths_bytes(cols))
}

/// Scratch for [`Grid::count_paths_exact`](crate::Grid::count_paths_exact).
pub const fn count_paths_exact_scratch(rows: u32, cols: u32) -> usize {
    let digits = crate::count::most_digits(rows, cols) as u64;
    within(rows, cols, digits.wrapping_mul(per(cols, 16) * 128 + 544) + 96)
}

/// Scratch for [`Grid::regions`](crate::Grid::regions),
/// [`Grid::region_count`](crate::Grid::region_count) and
/// [`Grid::label_regions`](crate::Grid::label_regions).
pub const fn regions_scratch(rows: u32, cols: u32) -> usize {
    // What the flood leaves over holds regions until all are known.
    within(rows, cols, per(cols, 64).wrapping_mul(rows as u64 * 25 + per(rows, 32) * 100) + 320)
}

/// Scratch for [`Grid::distances`](crate::Grid::distances),
/// [`Grid::distance_between`](crate::Grid::distance_between) and
/// [`Grid::shortest_path`](crate::Grid::shortest_path).
pub const fn search_scratch(rows: u32, cols: u32) -> usize {
    if within_limits(rows, cols) { fitted(search_bytes(rows, cols)) } else { usize::MAX }
}

/// The length of a mask, or of the storage for [`Grid::from_barriers`](crate::Grid::from_barriers)
/// and its kin: one bit a cell, in whole bytes a row.
pub const fn mask_bytes(rows: u32, cols: u32) -> usize {
    within(rows, cols, rows as u64 * per(cols, 8))
}

const fn count_paths_bytes(cols: u32) -> u64 {
    per(cols.saturating_add(4), 16) * 256
}

/// A byte a cell, or more on thin grids. Below 4 KiB there is up to 1 KiB to spare for lists.
const fn search_bytes(rows: u32, cols: u32) -> u64 {
    let least = max(rows as u64 * cols as u64, per(rows, 16) * per(cols, 16) * 150);
    if least < 3072 { least + 1024 } else { max(least, 4096) }
}

const fn per(cells: u32, group: u32) -> u64 {
    cells.div_ceil(group) as u64
}

pub(crate) const fn max(one: u64, other: u64) -> u64 {
    if one > other { one } else { other }
}

/// `bytes` can only have wrapped for a grid that is past the limits.
#[inline(always)]
const fn within(rows: u32, cols: u32, bytes: u64) -> usize {
    if within_limits(rows, cols) { fitted(bytes) } else { usize::MAX }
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
    const SIDES: &[u32] = &[
        1,
        2,
        3,
        8,
        9,
        12,
        15,
        16,
        17,
        24,
        31,
        32,
        33,
        48,
        49,
        63,
        64,
        65,
        66,
        81,
        97,
        128,
        129,
        513,
        4097,
        65_535,
        1 << 24,
    ];
    const fn fits(layout: u64, stated: usize) -> bool {
        stated == usize::MAX || layout <= stated as u64
    }
    let mut pair = 0;
    while pair < SIDES.len() * SIDES.len() {
        let (rows, cols) = (SIDES[pair / SIDES.len()], SIDES[pair % SIDES.len()]);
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
        // Chokepoints keep a bit for each cell beside a search.
        assert!(fits(
            search::bytes(rows, cols, true) + (rows as u64 * cols as u64).div_ceil(8),
            all
        ));
        pair += 1;
    }
};
