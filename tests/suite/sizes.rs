//! The sizing functions: within their budgets, and never wrapped round to a small number.

use gridpath::size;

const KIB: usize = 1024;
const MAX_SIDE: u32 = 1 << 24;

const BY_AREA: [fn(u32, u32) -> usize; 5] = [
    size::scratch,
    size::reachable_scratch,
    size::regions_scratch,
    size::search_scratch,
    size::mask_bytes,
];

/// Sides around every power of two, in rising order.
fn sides() -> Vec<u32> {
    let mut sides: Vec<u32> =
        (1..32).flat_map(|bit| [(1 << bit) - 1, 1 << bit, (1 << bit) + 1]).collect();
    sides.push(u32::MAX);
    sides
}

#[test]
fn scratch_is_within_its_budgets() {
    const { assert!(size::top_count_scratch(500) <= 512) };
    const { assert!(size::reachable_scratch(16, 16) <= 512) };
    const { assert!(size::reachable_scratch(128, 128) <= 5 * KIB) };
    const { assert!(size::reachable_scratch(1024, 1024) <= 320 * KIB) };
    const { assert!(size::count_paths_scratch(500) <= 8 * KIB) };
    const { assert!(size::count_paths_exact_scratch(2000, 500) <= 256 * KIB) };
    const { assert!(size::scratch(16, 16) <= 2 * KIB) };
    for side in (64..=4100).chain([30_000]) {
        assert!(size::scratch(side, side) <= 2 * (side * side) as usize, "{side}x{side}");
    }
    let sides = || (64..=300).chain([511, 513, 1025, 4097, 30_000]);
    for (rows, cols) in sides().flat_map(|rows| sides().map(move |cols| (rows, cols))) {
        let cells = (rows * cols) as usize;
        assert!(size::regions_scratch(rows, cols) <= cells, "regions of {rows}x{cols}");
        assert!(size::search_scratch(rows, cols) <= cells, "search of {rows}x{cols}");
    }
}

#[test]
fn one_scratch_size_covers_the_others() {
    let sides = || (1..=140).chain(sides());
    for (rows, cols) in sides().flat_map(|rows| sides().map(move |cols| (rows, cols))) {
        let by_width = [size::top_count_scratch(cols), size::count_paths_scratch(cols)];
        let most = BY_AREA.map(|size| size(rows, cols)).into_iter().chain(by_width).max();
        assert_eq!(most, Some(size::scratch(rows, cols)), "{rows}x{cols}");
    }
}

#[test]
fn sizes_past_the_limits_are_all_ones() {
    for (rows, cols) in [
        (MAX_SIDE + 1, 1),
        (1, MAX_SIDE + 1),
        (65536, 65536),
        (MAX_SIDE, 256),
        (u32::MAX, u32::MAX),
    ] {
        for size in BY_AREA {
            assert_eq!(size(rows, cols), usize::MAX, "{rows}x{cols}");
        }
        assert_eq!(size::count_paths_exact_scratch(rows, cols), usize::MAX, "{rows}x{cols}");
    }
    for cols in [MAX_SIDE + 1, 1 << 31, u32::MAX] {
        assert_eq!(size::top_count_scratch(cols), usize::MAX);
        assert_eq!(size::count_paths_scratch(cols), usize::MAX);
    }
}

#[test]
fn sizes_at_the_limits_are_real() {
    assert_eq!(size::mask_bytes(65535, 65537), 65535 * 8193);
    assert_eq!(size::mask_bytes(MAX_SIDE, 255), 32 << 24);
    for size in [size::top_count_scratch, size::count_paths_scratch] {
        assert!((MAX_SIDE as usize / 8..usize::MAX).contains(&size(MAX_SIDE)));
    }
    for size in BY_AREA {
        assert!(size(MAX_SIDE, 1).max(size(1, MAX_SIDE)) < usize::MAX);
    }
}

/// So scratch sized for a program's largest grid serves its smaller ones, and no size has wrapped.
#[test]
fn a_larger_grid_never_needs_less() {
    for size in
        BY_AREA.into_iter().chain([size::count_paths_exact_scratch as fn(u32, u32) -> usize])
    {
        for fixed in sides() {
            assert!(
                sides().into_iter().is_sorted_by_key(|rows| size(rows, fixed)),
                "{fixed} columns"
            );
            assert!(sides().into_iter().is_sorted_by_key(|cols| size(fixed, cols)), "{fixed} rows");
        }
    }
    assert!(sides().into_iter().is_sorted_by_key(size::top_count_scratch));
    assert!(sides().into_iter().is_sorted_by_key(size::count_paths_scratch));
}
