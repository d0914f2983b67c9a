#include "../common/layout.h"
#include "compare.h"

/* Records a mask, and checks that it shows the reached cells of `rows` rows of steps. */
static void check_mask(const uint8_t *mask, const uint32_t *steps, uint32_t rows, uint32_t cols) {
    size_t wrong = 0;
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t col = 0; col < cols; col += 8) {
            uint32_t want = 0;
            for (uint32_t bit = 0; bit < 8 && col + bit < cols; bit++)
                want |= (uint32_t)(*steps++ != UNREACHED) << bit;
            wrong += *mask != want;
            record(*mask++);
        }
    }
    CHECK_EQUAL(wrong, 0);
}

static uint32_t reached_in_row(const Map *map, const uint32_t *steps, uint32_t row) {
    uint32_t count = 0;
    for (uint32_t col = 0; col < map->cols; col++)
        count += steps[row * map->cols + col] != UNREACHED;
    return count;
}

/* Feeds the rows from the start on, in pieces of 1, 2 and more rows. Each goes to a new copy of the
 * stream, whose original is then led astray. */
static void compare_stream(const Trial *trial, const uint32_t *steps, Scratch first) {
    const Map *map = &trial->map;
    const gp_grid no_rows = layout_rows(&trial->grid, 0, 0);
    Scratch scratch[] = {first, scratch_take(first.len)};
    Scratch mask = scratch_take(gp_mask_bytes(1, map->cols));
    gp_top_stream stream;
    uint32_t count = UINT32_MAX;
    CHECK_OK(gp_top_stream_start(map->cols, trial->starts[0].col, first.at, first.len, &stream));
    CHECK_OK(gp_top_stream_feed(&stream, &no_rows, &count));
    CHECK_EQUAL(count, 0);
    for (uint32_t row = trial->starts[0].row, piece = 1; row < map->rows; piece++) {
        gp_top_stream original = stream;
        CHECK_OK(gp_top_stream_copy(&original, scratch[piece % 2].at, first.len, &stream));
        CHECK_OK(gp_top_stream_feed(&original, &trial->grid, &count));

        gp_grid next =
            layout_rows(&trial->grid, row, piece < map->rows - row ? piece : map->rows - row);
        row += next.rows;
        CHECK_OK(gp_top_stream_feed(&stream, &next, &count));
        CHECK_EQUAL(count, reached_in_row(map, steps, row - 1));
        CHECK_OK(gp_top_stream_mask(&stream, mask.at, mask.len));
        check_mask(mask.at, steps + (row - 1) * map->cols, 1, map->cols);
    }
    scratch_give_back(mask);
    scratch_give_back(scratch[1]);
}

void compare_top_count(const Trial *trial) {
    const Map *map = &trial->map;
    uint32_t *steps = board_take(map_area(map) * sizeof *steps), count = UINT32_MAX;
    plain_distances(map, GP_MOVES_FORWARD, trial->starts, 1, steps);

    Scratch scratch = scratch_take(gp_top_count_scratch(map->cols));
    CHECK_OK(gp_reachable_top_count(&trial->grid, trial->starts[0].row, trial->starts[0].col,
                                    scratch.at, scratch.len, &count));
    CHECK_EQUAL(count, reached_in_row(map, steps, map->rows - 1));
    record(count);
    compare_stream(trial, steps, scratch);
    scratch_give_back(scratch);
    board_give_back(steps);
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
    size_t count = SIZE_MAX;
    CHECK_OK(gp_reachable_mask(&trial->grid, trial->moves, trial->starts, trial->start_count,
                               scratch.at, scratch.len, mask.at, mask.len, &count));
    CHECK_EQUAL(count, reached);
    check_mask(mask.at, steps, map->rows, map->cols);
    scratch_give_back(mask);
}

void compare_reachable(const Trial *trial, const uint32_t *steps, size_t reached) {
    Scratch scratch = trial_scratch(trial, gp_reachable_scratch);
    size_t count = SIZE_MAX;
    CHECK_OK(gp_reachable_count(&trial->grid, trial->moves, trial->starts, trial->start_count,
                                scratch.at, scratch.len, &count));
    CHECK_EQUAL(count, reached);
    compare_cells(trial, steps, reached, scratch);
    compare_mask(trial, steps, reached, scratch);
    scratch_give_back(scratch);
}
