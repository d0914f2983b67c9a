#include "compare.h"

static void add_cell(gp_region *region, gp_cell cell) {
    if (!region->size++) region->first = region->min = region->max = cell;
    if (cell.col < region->min.col) region->min.col = cell.col;
    if (cell.col > region->max.col) region->max.col = cell.col;
    region->max.row = cell.row;
}

static void compare_facts(const Trial *trial, gp_moves moves, const uint32_t *labels,
                          uint32_t regions, Scratch scratch) {
    size_t bytes = regions * sizeof(gp_region);
    gp_region *want = board_take(bytes), *got = board_take(bytes);
    uint32_t count = UINT32_MAX;
    __builtin_memset(want, 0, bytes);
    for (gp_cell cell = {0, 0}; cell.row < trial->map.rows; cell.row++) {
        for (cell.col = 0; cell.col < trial->map.cols; cell.col++, labels++) {
            if (*labels) add_cell(&want[*labels - 1], cell);
        }
    }
    CHECK_OK(gp_regions(&trial->grid, moves, scratch.at, scratch.len, got, regions, &count));
    CHECK_EQUAL(count, regions);
    CHECK_EQUAL(__builtin_memcmp(got, want, bytes), 0);
    board_give_back(got);
    board_give_back(want);
}

static void compare_labels(const Trial *trial, gp_moves moves, const uint32_t *labels,
                           uint32_t regions, Scratch scratch) {
    size_t area = map_area(&trial->map), wrong = 0;
    uint32_t *wide = board_take(area * sizeof *wide), wide_count = UINT32_MAX,
             narrow_count = UINT32_MAX;
    uint16_t *narrow = board_take(area * sizeof *narrow);
    bool fits = regions <= UINT16_MAX;
    CHECK_OK(
        gp_label_regions(&trial->grid, moves, scratch.at, scratch.len, wide, area, &wide_count));
    CHECK_EQUAL(wide_count, regions);
    CHECK_EQUAL(gp_label_regions_u16(&trial->grid, moves, scratch.at, scratch.len, narrow, area,
                                     &narrow_count),
                fits ? GP_OK : GP_ERR_OVERFLOW);
    if (fits) CHECK_EQUAL(narrow_count, regions);
    for (size_t at = 0; at < area; at++) {
        wrong += wide[at] != labels[at] || (fits && narrow[at] != labels[at]);
        record(wide[at]);
    }
    CHECK_EQUAL(wrong, 0);
    board_give_back(narrow);
    board_give_back(wide);
}

void compare_regions(const Trial *trial) {
    gp_moves moves = trial->moves | (gp_moves_reversed(trial->moves) & GP_MOVES_EIGHT);
    uint32_t *labels = board_take(map_area(&trial->map) * sizeof *labels), count = UINT32_MAX;
    uint32_t regions = plain_labels(&trial->map, moves, labels);
    Scratch scratch = trial_scratch(trial, gp_regions_scratch);
    CHECK_OK(gp_region_count(&trial->grid, moves, scratch.at, scratch.len, &count));
    CHECK_EQUAL(count, regions);
    compare_labels(trial, moves, labels, regions, scratch);
    if (regions * sizeof(gp_region) <= board_memory / 5)
        compare_facts(trial, moves, labels, regions, scratch);
    scratch_give_back(scratch);
    board_give_back(labels);
}
