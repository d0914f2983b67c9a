/* The statuses of the calls that draw grids, stream rows or look at one cell. */
#include "statuses.h"

static void bad_barriers(void) {
    uint8_t storage[GP_MASK_BYTES(ROWS, COLS)];
    gp_grid grid = valid_grid;
    __builtin_memset(storage, UNTOUCHED, sizeof storage);
    CHECK_EQUAL(gp_grid_from_barriers(ROWS, COLS, NULL, 1, storage, sizeof storage, &grid),
                GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_from_barriers(ROWS, COLS, NULL, 0, NULL, sizeof storage, &grid),
                GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_from_barriers(ROWS, COLS, NULL, 0, storage, sizeof storage, NULL),
                GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_from_barriers(ROWS, COLS, NULL, 0, storage, sizeof storage - 1, &grid),
                GP_ERR_OUTPUT_TOO_SMALL);
    CHECK_EQUAL(
        gp_grid_from_barriers(ROWS, COLS - 1, &far_corner, 1, storage, sizeof storage, &grid),
        GP_ERR_OUT_OF_BOUNDS);
    CHECK_EQUAL(gp_grid_from_barriers(1 << 16, 1 << 16, NULL, 0, storage, sizeof storage, &grid),
                GP_ERR_TOO_LARGE);
    CHECK(untouched(storage, sizeof storage) && grid.cells == level);
}

static void bad_masks_and_copies(gp_top_stream stream, Scratch own) {
    Scratch other = scratch_take(own.len);
    gp_top_stream copy, stale = stream;
    uint8_t mask = UNTOUCHED;
    __builtin_memset(&copy, UNTOUCHED, sizeof copy);
    CHECK_OK(gp_top_stream_feed(&stream, &valid_grid, &(uint32_t){0}));
    CHECK_EQUAL(gp_top_stream_mask(NULL, &mask, 1), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_top_stream_mask(&stream, NULL, 1), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_top_stream_mask(&stream, &mask, 0), GP_ERR_OUTPUT_TOO_SMALL);
    CHECK_EQUAL(gp_top_stream_mask(&stale, &mask, 1), GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(gp_top_stream_copy(NULL, other.at, other.len, &copy), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_top_stream_copy(&stream, NULL, other.len, &copy), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_top_stream_copy(&stream, other.at, other.len, NULL), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_top_stream_copy(&stream, other.at, other.len - 1, &copy),
                GP_ERR_SCRATCH_TOO_SMALL);
    CHECK_EQUAL(gp_top_stream_copy(&stream, own.at, own.len, &copy), GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(gp_top_stream_copy(&stale, other.at, other.len, &copy), GP_ERR_BAD_ARGUMENT);
    CHECK(mask == UNTOUCHED && untouched(&copy, sizeof copy));
    scratch_give_back(other);
}

static void bad_streams(void) {
    Scratch scratch = scratch_take(gp_top_count_scratch(COLS));
    gp_top_stream stream;
    gp_grid narrower = valid_grid;
    uint32_t count = 99;
    narrower.cols--;
    CHECK_EQUAL(gp_top_stream_start(COLS, 0, scratch.at, scratch.len, NULL), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_top_stream_start(COLS, COLS, scratch.at, scratch.len, &stream),
                GP_ERR_OUT_OF_BOUNDS);
    CHECK_EQUAL(gp_top_stream_start(COLS, 0, scratch.at, scratch.len - 1, &stream),
                GP_ERR_SCRATCH_TOO_SMALL);
    CHECK_EQUAL(gp_top_stream_start(UINT32_MAX, 0, scratch.at, scratch.len, &stream),
                GP_ERR_TOO_LARGE);
    CHECK_OK(gp_top_stream_start(COLS, 0, scratch.at, scratch.len, &stream));
    CHECK_EQUAL(gp_top_stream_feed(NULL, &valid_grid, &count), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_top_stream_feed(&stream, NULL, &count), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_top_stream_feed(&stream, &narrower, &count), GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(count, 99);
    bad_masks_and_copies(stream, scratch);
    scratch_give_back(scratch);
}

static void bad_steps(void) {
    static const uint32_t steps[AREA] = {0, 1, 2, 3, 1, UINT32_MAX, 3, 4, 2, 3, 4, 9};
    gp_cell next = {99, 99};
    CHECK_EQUAL(gp_next_step(&valid_grid, GP_MOVES_FOUR, NULL, AREA, &origin, &next),
                GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_next_step(&valid_grid, GP_MOVES_FOUR, steps, AREA - 1, &origin, &next),
                GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(gp_next_step(&valid_grid, GP_MOVES_FOUR, steps, AREA, &far_corner, &next),
                GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(gp_next_step(&valid_grid, GP_MOVES_FOUR, steps, AREA, &next, &(gp_cell){0, 0}),
                GP_ERR_OUT_OF_BOUNDS);
    CHECK_EQUAL(next.row, 99);
}

static void bad_layers_and_footprints(void) {
    uint8_t storage[GP_MASK_BYTES(ROWS, COLS)];
    gp_grid grid = valid_grid, pair[] = {valid_grid, valid_grid};
    __builtin_memset(storage, UNTOUCHED, sizeof storage);
#define INTO storage, sizeof storage, &grid
#define INTO_TOO_LITTLE storage, sizeof storage - 1, &grid
    CHECK_EQUAL(gp_grid_from_layers(NULL, 1, INTO), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_from_layers(pair, 0, INTO), GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(gp_grid_from_layers(pair, 2, NULL, sizeof storage, &grid), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_from_layers(pair, 2, storage, sizeof storage, NULL), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_from_layers(pair, 2, INTO_TOO_LITTLE), GP_ERR_OUTPUT_TOO_SMALL);
    CHECK_EQUAL(gp_grid_for_footprint(NULL, pair, &origin, INTO), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_for_footprint(pair, NULL, &origin, INTO), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_for_footprint(pair, pair, NULL, INTO), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_for_footprint(pair, pair, &origin, storage, sizeof storage, NULL),
                GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_grid_for_footprint(pair, pair, &origin, INTO_TOO_LITTLE),
                GP_ERR_OUTPUT_TOO_SMALL);

    pair[1].rows--;
    CHECK_EQUAL(gp_grid_from_layers(pair, 2, INTO), GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(gp_grid_for_footprint(pair, &pair[1], &far_corner, INTO), GP_ERR_OUT_OF_BOUNDS);

    pair[1] = valid_grid;
    pair[1].len--;
    CHECK_EQUAL(gp_grid_from_layers(pair, 2, INTO), GP_ERR_GRID_TOO_SHORT);
    CHECK_EQUAL(gp_grid_for_footprint(pair, &pair[1], &origin, INTO), GP_ERR_GRID_TOO_SHORT);

    pair[1] = valid_grid;
    pair[1].walls = level;
    pair[1].walls_len = sizeof level;
    CHECK_EQUAL(gp_grid_from_layers(pair, 2, INTO), GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(gp_grid_for_footprint(pair, &pair[1], &origin, INTO), GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(gp_grid_for_footprint(&pair[1], pair, &origin, INTO), GP_ERR_BAD_ARGUMENT);
    CHECK(untouched(storage, sizeof storage) && grid.cells == level);
}

static void bad_cells(void) {
    uint32_t is_open = 99;
    CHECK_EQUAL(gp_is_open(NULL, &origin, &is_open), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_is_open(&valid_grid, NULL, &is_open), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_is_open(&valid_grid, &origin, NULL), GP_ERR_NULL_POINTER);
    CHECK_EQUAL(gp_is_open(&valid_grid, &(gp_cell){ROWS, 0}, &is_open), GP_ERR_OUT_OF_BOUNDS);
    CHECK_EQUAL(gp_is_open(&valid_grid, &(gp_cell){0, COLS}, &is_open), GP_ERR_OUT_OF_BOUNDS);
    CHECK_EQUAL(is_open, 99);
}

void test_other_statuses(void) {
    check_case = 0;
    bad_barriers();
    bad_layers_and_footprints();
    bad_streams();
    bad_steps();
    bad_cells();
}
