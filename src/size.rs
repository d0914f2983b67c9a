//! How many bytes each call needs, known at compile time and the same on every target.
//!
//! Each function gives `usize::MAX` for a grid past the limits, or a size past `usize`.

use crate::grid::within_limits;

/// Scratch for [`Grid::top_count`](crate::Grid::top_count) and [`TopStream`](crate::TopStream).
pub const fn top_count_scratch(cols: u32) -> usize {
    within(1, cols, 3 * top_row_bytes(cols) + 8)
}

/// Scratch for [`Grid::reachable`](crate::Grid::reachable) and
/// [`Grid::is_reachable`](crate::Grid::is_reachable).
pub const fn reachable_scratch(rows: u32, cols: u32) -> usize {
    // Two bits a cell, a record for each block, and one for the whole.
    checked(rows, cols, per(cols, 64).wrapping_mul(rows as u64 * 16 + per(rows, 32) * 60) + 104)
}

/// Scratch for [`Grid::count_paths`](crate::Grid::count_paths) and
/// [`Grid::count_paths_mod`](crate::Grid::count_paths_mod).
#[cfg_attr(vectors, inline)]
#[cfg_attr(not(vectors), inline(never))]
pub const fn count_paths_scratch(cols: u32) -> usize {
    // Two digits a column, in whole stretches of 16, or of 4 with room to align them.
    within(1, cols, per(cols.saturating_add(4), 16) * 256)
}

/// Scratch for [`Grid::count_paths_exact`](crate::Grid::count_paths_exact).
pub const fn count_paths_exact_scratch(rows: u32, cols: u32) -> usize {
    // For each digit: a row of counts, a band's state, and the answer as limbs and as text.
    checked(rows, cols, exact_digits(rows, cols).wrapping_mul(per(cols, 16) * 128 + 544) + 64)
}

/// Scratch for [`Grid::regions`](crate::Grid::regions),
/// [`Grid::region_count`](crate::Grid::region_count) and
/// [`Grid::label_regions`](crate::Grid::label_regions).
pub const fn regions_scratch(rows: u32, cols: u32) -> usize {
    // Three bits a cell and the blocks' records; the rest holds regions until all are known.
    checked(rows, cols, per(cols, 64).wrapping_mul(rows as u64 * 26 + per(rows, 32) * 88) + 128)
}

/// Scratch for [`Grid::distances`](crate::Grid::distances),
/// [`Grid::distance_between`](crate::Grid::distance_between) and
/// [`Grid::shortest_path`](crate::Grid::shortest_path).
pub const fn search_scratch(rows: u32, cols: u32) -> usize {
    // A record for each 8x8 tile or for each 16x16 square, whichever take more.
    let tiles =
        (per(rows, 8) * per(cols, 8)).wrapping_mul(49) + per(rows, 16) * per(cols, 32) + 232;
    let squares = (per(rows, 16) * per(cols, 16)).wrapping_mul(145) + 512;
    checked(rows, cols, if tiles > squares { tiles } else { squares })
}

/// The length of a mask, or of the storage for
/// [`Grid::from_barriers`](crate::Grid::from_barriers): one bit a cell, in whole bytes a row.
#[cfg_attr(vectors, inline)]
#[cfg_attr(not(vectors), inline(never))]
pub const fn mask_bytes(rows: u32, cols: u32) -> usize {
    checked(rows, cols, rows as u64 * per(cols, 8))
}

/// Rows wider than a word are padded to the widest vector.
pub(crate) const fn top_row_bytes(cols: u32) -> u64 {
    if cols <= 64 { per(cols, 64) * 8 } else { per(cols, 512) * 64 }
}

/// How many 48-bit digits hold any path count. A path picks `min(rows, cols)` or fewer of under
/// `rows + cols` steps, so the count is below both `2^(rows + cols)` and `(2^25)^min(rows, cols)`.
#[cfg_attr(vectors, inline)]
#[cfg_attr(not(vectors), inline(never))]
pub(crate) const fn exact_digits(rows: u32, cols: u32) -> u64 {
    let (by_steps, by_turns) =
        (rows.saturating_add(cols), if rows < cols { rows } else { cols }.saturating_mul(25));
    (if by_steps < by_turns { by_steps } else { by_turns } / 48 + 1) as u64
}

const fn per(cells: u32, group: u32) -> u64 {
    cells.div_ceil(group) as u64
}

/// [`within`], out of line on firmware.
#[cfg_attr(vectors, inline)]
#[cfg_attr(not(vectors), inline(never))]
const fn checked(rows: u32, cols: u32, bytes: u64) -> usize {
    within(rows, cols, bytes)
}

/// `bytes` can only have wrapped for a grid that is past the limits.
#[inline(always)]
const fn within(rows: u32, cols: u32, bytes: u64) -> usize {
    if within_limits(rows, cols) && bytes < usize::MAX as u64 { bytes as usize } else { usize::MAX }
}
