//! Sizes at run time. The macros of the same names are in `cbindgen.toml`.

use crate::size;

/// GP_SCRATCH as a function.
#[unsafe(no_mangle)]
pub extern "C" fn gp_scratch(rows: u32, cols: u32) -> usize {
    size::scratch(rows, cols)
}

/// GP_TOP_COUNT_SCRATCH as a function.
#[unsafe(no_mangle)]
pub extern "C" fn gp_top_count_scratch(cols: u32) -> usize {
    size::top_count_scratch(cols)
}

/// GP_REACHABLE_SCRATCH as a function.
#[unsafe(no_mangle)]
pub extern "C" fn gp_reachable_scratch(rows: u32, cols: u32) -> usize {
    size::reachable_scratch(rows, cols)
}

/// GP_COUNT_PATHS_SCRATCH as a function.
#[unsafe(no_mangle)]
pub extern "C" fn gp_count_paths_scratch(cols: u32) -> usize {
    size::count_paths_scratch(cols)
}

/// GP_COUNT_PATHS_EXACT_SCRATCH as a function.
#[unsafe(no_mangle)]
pub extern "C" fn gp_count_paths_exact_scratch(rows: u32, cols: u32) -> usize {
    size::count_paths_exact_scratch(rows, cols)
}

/// GP_REGIONS_SCRATCH as a function.
#[unsafe(no_mangle)]
pub extern "C" fn gp_regions_scratch(rows: u32, cols: u32) -> usize {
    size::regions_scratch(rows, cols)
}

/// GP_SEARCH_SCRATCH as a function.
#[unsafe(no_mangle)]
pub extern "C" fn gp_search_scratch(rows: u32, cols: u32) -> usize {
    size::search_scratch(rows, cols)
}

/// GP_MASK_BYTES as a function.
#[unsafe(no_mangle)]
pub extern "C" fn gp_mask_bytes(rows: u32, cols: u32) -> usize {
    size::mask_bytes(rows, cols)
}
