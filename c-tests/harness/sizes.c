/* Each sizing macro against its function, up to and past the limits. */
#include "harness.h"

#define REFUSED ((size_t)-1)
#define MAX_SIDE (UINT32_C(1) << 24)

_Static_assert(GP_TOP_COUNT_SCRATCH(500) <= 512, "top count is over its budget");
_Static_assert(GP_REACHABLE_SCRATCH(16, 16) <= 512, "reachability is over its budget");
_Static_assert(GP_REACHABLE_SCRATCH(128, 128) <= 5 << 10, "reachability is over its budget");
_Static_assert(GP_REACHABLE_SCRATCH(1024, 1024) <= 320 << 10, "reachability is over its budget");
_Static_assert(GP_COUNT_PATHS_SCRATCH(500) <= 8 << 10, "path counts are over their budget");
_Static_assert(GP_COUNT_PATHS_EXACT_SCRATCH(2000, 500) <= 256 << 10,
               "exact counts are over their budget");
_Static_assert(GP_REGIONS_SCRATCH(64, 64) <= 64 * 64, "regions are over their budget");
_Static_assert(GP_SEARCH_SCRATCH(64, 64) <= 64 * 64, "searches are over their budget");
_Static_assert(GP_SCRATCH(16, 16) <= 2 << 10, "the one scratch size is over its budget");
_Static_assert(GP_SCRATCH(64, 64) <= 2 * 64 * 64, "the one scratch size is over its budget");
_Static_assert(GP_MASK_BYTES(1 + 2, 10 + 10) == 9, "a macro's arguments may be expressions");

enum { TOP_COUNT, COUNT_PATHS, REACHABLE, EXACT, REGIONS, SEARCH, MASK, ALL, SIZES };

static const uint32_t sides[] = {
    0,          1,
    2,          7,
    8,          9,
    31,         32,
    33,         63,
    64,         65,
    127,        128,
    129,        255,
    256,        500,
    513,        2000,
    16384,      46341,
    65535,      65536,
    65537,      1 << 20,
    1 << 23,    MAX_SIDE - 1,
    MAX_SIDE,   MAX_SIDE + 1,
    0x7FFFFFFF, 0x80000000,
    0xFFFFFFC1, UINT32_MAX,
};

static void sizes_by_function(uint32_t rows, uint32_t cols, size_t sizes[SIZES]) {
    sizes[TOP_COUNT] = gp_top_count_scratch(cols);
    sizes[COUNT_PATHS] = gp_count_paths_scratch(cols);
    sizes[REACHABLE] = gp_reachable_scratch(rows, cols);
    sizes[EXACT] = gp_count_paths_exact_scratch(rows, cols);
    sizes[REGIONS] = gp_regions_scratch(rows, cols);
    sizes[SEARCH] = gp_search_scratch(rows, cols);
    sizes[MASK] = gp_mask_bytes(rows, cols);
    sizes[ALL] = gp_scratch(rows, cols);
}

static void check_macros(uint32_t rows, uint32_t cols, const size_t sizes[SIZES]) {
    CHECK_EQUAL(GP_TOP_COUNT_SCRATCH(cols), sizes[TOP_COUNT]);
    CHECK_EQUAL(GP_COUNT_PATHS_SCRATCH(cols), sizes[COUNT_PATHS]);
    CHECK_EQUAL(GP_REACHABLE_SCRATCH(rows, cols), sizes[REACHABLE]);
    CHECK_EQUAL(GP_COUNT_PATHS_EXACT_SCRATCH(rows, cols), sizes[EXACT]);
    CHECK_EQUAL(GP_REGIONS_SCRATCH(rows, cols), sizes[REGIONS]);
    CHECK_EQUAL(GP_SEARCH_SCRATCH(rows, cols), sizes[SEARCH]);
    CHECK_EQUAL(GP_MASK_BYTES(rows, cols), sizes[MASK]);
    CHECK_EQUAL(GP_SCRATCH(rows, cols), sizes[ALL]);
}

static void check_limits(uint32_t rows, uint32_t cols, const size_t sizes[SIZES]) {
    bool too_wide = cols > MAX_SIDE;
    bool too_large = too_wide || rows > MAX_SIDE || (uint64_t)rows * cols > UINT32_MAX;
    for (int size = 0; size < SIZES; size++) {
        bool past_limit = size <= COUNT_PATHS ? too_wide : too_large;
        /* Within the limits, these can still outgrow a 32-bit size_t. */
        bool is_large = size == EXACT || size == SEARCH || size == ALL;
        if (past_limit || !is_large || sizeof(size_t) > 4)
            CHECK_EQUAL(sizes[size] == REFUSED, past_limit);
        if (size != EXACT) CHECK(sizes[size] <= sizes[ALL]);
    }
    if (!too_large) CHECK_EQUAL(sizes[MASK], (uint64_t)rows * ((cols + 7) / 8));
}

void test_sizes(void) {
    for (uint32_t side = check_case = 64; side <= 1100; check_case = ++side) {
        CHECK(gp_scratch(side, side) <= 2 * side * side);
        CHECK_EQUAL(GP_SCRATCH(side, side - 63), gp_scratch(side, side - 63));
    }
    for (size_t r = 0; r < COUNT_OF(sides); r++) {
        size_t sizes[SIZES], narrower[SIZES] = {0};
        for (size_t c = 0; c < COUNT_OF(sides); c++) {
            check_case = (uint32_t)(r * 100 + c);
            sizes_by_function(sides[r], sides[c], sizes);
            check_macros(sides[r], sides[c], sizes);
            if (sides[r] && sides[c]) check_limits(sides[r], sides[c], sizes);

            for (int size = 0; size < SIZES; size++) {
                /* A size that had wrapped round would fall far below that of a narrower grid. */
                CHECK(sizes[size] >= narrower[size] / 2);
                narrower[size] = sizes[size];
                /* Through the hash, a 32-bit target must refuse just where a 64-bit one passes 4
                 * GiB. */
                record(sizes[size] == (uint32_t)sizes[size] ? (uint32_t)sizes[size] : UINT32_MAX);
            }
        }
    }
}
