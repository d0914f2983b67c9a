#include "compare.h"

/* Feeds the rows from the start on, in pieces of 0, 1, 2 and more rows. */
static uint32_t streamed_top_count(const Trial *trial, Scratch scratch) {
    const Map *map = &trial->map;
    gp_top_stream stream;
    uint32_t count = UINT32_MAX;
    CHECK_OK(
        gp_top_stream_start(map->cols, trial->starts[0].col, scratch.at, scratch.len, &stream));
    for (uint32_t row = trial->starts[0].row, piece = 0; row < map->rows; row += piece++) {
        uint32_t rows = piece < map->rows - row ? piece : map->rows - row;
        gp_grid next = gp_grid_bytes(map->open + row * map->cols, rows * map->cols, rows, map->cols,
                                     GP_OPEN_NONZERO, 0);
        CHECK_OK(gp_top_stream_feed(&stream, &next, &count));
    }
    return count;
}

void compare_top_count(const Trial *trial) {
    const Map *map = &trial->map;
    uint32_t *steps = board_take(map_area(map) * sizeof *steps), want = 0, count = UINT32_MAX;
    plain_distances(map, GP_MOVES_FORWARD, trial->starts, 1, steps);
    for (size_t at = map_area(map) - map->cols; at < map_area(map); at++)
        want += steps[at] != UNREACHED;
    board_give_back(steps);

    Scratch scratch = scratch_take(gp_top_count_scratch(map->cols));
    CHECK_OK(gp_reachable_top_count(&trial->grid, trial->starts[0].row, trial->starts[0].col,
                                    scratch.at, scratch.len, &count));
    CHECK_EQUAL(count, want);
    CHECK_EQUAL(streamed_top_count(trial, scratch), want);
    record(count);
    scratch_give_back(scratch);
}

static void compare_cells(const Trial *trial, const uint32_t *steps, size_t reached,
                          Scratch scratch) {
    gp_cell *cells = board_take(reached * sizeof *cells);
    size_t count = SIZE_MAX, wrong = 0;
    CHECK_OK(gp_reachable_cells(&trial->grid, trial->moves, trial->starts, trial->start_count,
                                scratch.at, scratch.len, cells, reached, &count));
    if (CHECK_EQUAL(count, reached)) {
        const gp_cell *next = cells;
        for (gp_cell cell = {0, 0}; cell.row < trial->map.rows; cell.row++) {
            for (cell.col = 0; cell.col < trial->map.cols; cell.col++) {
                if (*steps++ != UNREACHED) wrong += !same_cell(*next++, cell);
            }
        }
        CHECK_EQUAL(wrong, 0);
    }
    board_give_back(cells);
}

static void compare_mask(const Trial *trial, const uint32_t *steps, size_t reached,
                         Scratch scratch) {
    const Map *map = &trial->map;
    Scratch mask = scratch_take(gp_mask_bytes(map->rows, map->cols));
    size_t count = SIZE_MAX, wrong = 0;
    CHECK_OK(gp_reachable_mask(&trial->grid, trial->moves, trial->starts, trial->start_count,
                               scratch.at, scratch.len, mask.at, mask.len, &count));
    CHECK_EQUAL(count, reached);
    const uint8_t *got = mask.at;
    for (uint32_t row = 0; row < map->rows; row++) {
        for (uint32_t col = 0; col < map->cols; col += 8) {
            uint32_t want = 0;
            for (uint32_t bit = 0; bit < 8 && col + bit < map->cols; bit++)
                want |= (uint32_t)(*steps++ != UNREACHED) << bit;
            wrong += *got != want;
            record(*got++);
        }
    }
    CHECK_EQUAL(wrong, 0);
    scratch_give_back(mask);
}

void compare_reachable(const Trial *trial, const uint32_t *steps, size_t reached) {
    Scratch scratch = scratch_take(gp_reachable_scratch(trial->map.rows, trial->map.cols));
    size_t count = SIZE_MAX;
    CHECK_OK(gp_reachable_count(&trial->grid, trial->moves, trial->starts, trial->start_count,
                                scratch.at, scratch.len, &count));
    CHECK_EQUAL(count, reached);
    compare_cells(trial, steps, reached, scratch);
    compare_mask(trial, steps, reached, scratch);
    scratch_give_back(scratch);
}
