/* Worked examples with known answers. */
#include "harness.h"

/* Rows of `.` and `#`, with one space between rows. */
static gp_grid picture(const char *text) {
    uint32_t len = 0, cols = 0;
    for (; text[len]; len++) {
        if (text[len] == ' ' && !cols) cols = len;
    }
    if (!cols) cols = len;
    gp_grid grid = gp_grid_bytes(text, len, (len + 1) / (cols + 1), cols, GP_OPEN_EQUAL, '.');
    grid.row_stride = cols + 1;
    return grid;
}

static void top_counts(void) {
    static const struct {
        const char *level;
        uint32_t row, col, count;
    } cases[] = {
        {"... ... .## ... ...", 0, 1, 3},      {".#.. ##.. ..##", 0, 3, 0},
        {"##.# #... ..## #... ..#.", 1, 1, 3}, {". . .", 0, 0, 1},
        {".... .... #### ....", 0, 1, 0},
    };
    for (check_case = 0; check_case < COUNT_OF(cases); check_case++) {
        gp_grid grid = picture(cases[check_case].level);
        Scratch scratch = scratch_take(gp_top_count_scratch(grid.cols));
        uint32_t count = 99;
        CHECK_OK(gp_reachable_top_count(&grid, cases[check_case].row, cases[check_case].col,
                                        scratch.at, scratch.len, &count));
        CHECK_EQUAL(count, cases[check_case].count);
        scratch_give_back(scratch);
    }
}

static void reachable_cells(void) {
    static const struct {
        uint32_t side, barrier_count;
        gp_cell barriers[5];
        uint32_t cell_count;
        gp_cell cells[7];
    } cases[] = {
        {3, 2, {{1, 1}, {2, 0}}, 7, {{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 1}, {2, 2}}},
        {2, 2, {{0, 1}, {1, 0}}, 1, {{0, 0}}},
        {2, 1, {{0, 0}}, .cell_count = 0},
        {2, 5, {{0, 0}, {0, 1}, {1, 0}, {1, 1}, {0, 1}}, .cell_count = 0},
        {2, .barrier_count = 0, .cell_count = 4, {{0, 0}, {0, 1}, {1, 0}, {1, 1}}},
    };
    for (check_case = 0; check_case < COUNT_OF(cases); check_case++) {
        uint32_t side = cases[check_case].side;
        Scratch storage = scratch_take(gp_mask_bytes(side, side));
        Scratch scratch = scratch_take(gp_reachable_scratch(side, side));
        gp_grid grid;
        gp_cell start = {0, 0}, cells[9];
        size_t count = 99;
        CHECK_OK(gp_grid_from_barriers(side, side, cases[check_case].barriers,
                                       cases[check_case].barrier_count, storage.at, storage.len,
                                       &grid));
        CHECK_OK(gp_reachable_cells(&grid, GP_MOVES_FOUR, &start, 1, scratch.at, scratch.len, cells,
                                    9, &count));
        if (CHECK_EQUAL(count, cases[check_case].cell_count)) {
            for (size_t at = 0; at < count; at++)
                CHECK(same_cell(cells[at], cases[check_case].cells[at]));
        }
        scratch_give_back(scratch);
        scratch_give_back(storage);
    }
}

/* A `count` of UINT64_MAX stands for an overflow. */
static void check_path_count(const gp_grid *grid, uint64_t count, uint32_t remainder,
                             const char *decimal) {
    Scratch scratch = scratch_take(gp_count_paths_scratch(grid->cols));
    uint64_t got = UINT64_MAX;
    uint32_t got_remainder = UINT32_MAX;
    CHECK_EQUAL(gp_count_paths(grid, 0, 0, scratch.at, scratch.len, &got),
                count == UINT64_MAX ? GP_ERR_OVERFLOW : GP_OK);
    CHECK_EQUAL(got, count);
    CHECK_OK(gp_count_paths_mod(grid, 0, 0, 1000000007, scratch.at, scratch.len, &got_remainder));
    CHECK_EQUAL(got_remainder, remainder);
    scratch_give_back(scratch);

    scratch = scratch_take(gp_count_paths_exact_scratch(grid->rows, grid->cols));
    char text[24] = "";
    size_t len = 0;
    CHECK_OK(gp_count_paths_decimal(grid, 0, 0, scratch.at, scratch.len, text, sizeof text, &len));
    CHECK(same_text(text, decimal) && len && text[len - 1] && !text[len]);
    scratch_give_back(scratch);
}

static void path_counts(void) {
    enum { SIDE = 40 };
    gp_grid grid = gp_grid_bytes("OOXOOOOOO", 9, 3, 3, GP_OPEN_EQUAL, 'O');
    check_case = 0;
    check_path_count(&grid, 5, 5, "5");
    grid = picture("#. ..");
    check_path_count(&grid, 0, 0, "0");
    grid = picture(".. .#");
    check_path_count(&grid, 0, 0, "0");
    grid = picture(".");
    check_path_count(&grid, 1, 1, "1");

    uint8_t *walls = board_take(SIDE * SIDE);
    __builtin_memset(walls, 0, SIDE * SIDE);
    grid = gp_grid_bytes(walls, SIDE * SIDE, 20, 20, GP_OPEN_ZERO, 0);
    check_case = grid.rows;
    check_path_count(&grid, 35345263800u, 345263555, "35345263800");
    check_case = grid.rows = grid.cols = 21;
    check_path_count(&grid, 137846528820u, 846527861, "137846528820");
    check_case = grid.rows = grid.cols = 34;
    check_path_count(&grid, 7219428434016265740u, 7219428434016265740u % 1000000007,
                     "7219428434016265740");
    check_case = grid.rows = grid.cols = 35;
    check_path_count(&grid, UINT64_MAX, 14226520737620288370u % 1000000007 * 2 % 1000000007,
                     "28453041475240576740");

    /* The dead end to the left of this wall holds counts far past 64 bits. */
    check_case = grid.rows = grid.cols = SIDE;
    for (uint32_t row = 1; row < SIDE; row++) walls[row * SIDE + 38] = 1;
    check_path_count(&grid, 1, 1, "1");
    board_give_back(walls);
}

static void rooms_that_touch(void) {
    static const struct {
        const char *level;
        gp_moves moves;
        uint32_t regions;
    } cases[] = {
        {"..## ..## ##.. ##..", GP_MOVES_FOUR, 2},
        {"..## ..## ##.. ##..", GP_MOVES_EIGHT, 2},
        {"..## ..## ##.. ##..", GP_MOVES_EIGHT | GP_CORNERS_EITHER, 2},
        {"..## ..## ##.. ##..", GP_MOVES_EIGHT | GP_CORNERS_IGNORE, 1},
        {"#######. .#######", GP_MOVES_EIGHT | GP_CORNERS_IGNORE, 2},
        {"#.# ### #.#", GP_MOVES_EIGHT | GP_CORNERS_IGNORE, 2},
    };
    for (check_case = 0; check_case < COUNT_OF(cases); check_case++) {
        gp_grid grid = picture(cases[check_case].level);
        Scratch scratch = scratch_take(gp_regions_scratch(grid.rows, grid.cols));
        uint32_t count = 99;
        CHECK_OK(gp_region_count(&grid, cases[check_case].moves, scratch.at, scratch.len, &count));
        CHECK_EQUAL(count, cases[check_case].regions);
        scratch_give_back(scratch);
    }
}

static void reversed_moves(void) {
    CHECK_EQUAL(gp_moves_reversed(GP_MOVES_FORWARD),
                GP_MOVE_NEXT_COL | GP_MOVE_PREV_COL | GP_MOVE_PREV_ROW | GP_MOVES_BACKWARD);
    CHECK_EQUAL(gp_moves_reversed(GP_MOVES_RIGHT_DOWN | GP_MOVES_BACKWARD),
                GP_MOVE_PREV_COL | GP_MOVE_PREV_ROW);
    CHECK_EQUAL(gp_moves_reversed(GP_MOVE_NEXT_ROW_NEXT_COL | GP_MOVE_PREV_ROW_NEXT_COL |
                                  GP_CORNERS_EITHER),
                GP_MOVE_PREV_ROW_PREV_COL | GP_MOVE_NEXT_ROW_PREV_COL | GP_CORNERS_EITHER |
                    GP_MOVES_BACKWARD);
}

static void entries_of_walls(void) {
    CHECK_EQUAL(GP_WALL_NEXT_COL, GP_NO_EXIT(GP_MOVE_NEXT_COL) | GP_NO_ENTRY(GP_MOVE_PREV_COL));
    CHECK_EQUAL(GP_WALL_PREV_COL, GP_NO_EXIT(GP_MOVE_PREV_COL) | GP_NO_ENTRY(GP_MOVE_NEXT_COL));
    CHECK_EQUAL(GP_WALL_NEXT_ROW, GP_NO_EXIT(GP_MOVE_NEXT_ROW) | GP_NO_ENTRY(GP_MOVE_PREV_ROW));
    CHECK_EQUAL(GP_WALL_PREV_ROW, GP_NO_EXIT(GP_MOVE_PREV_ROW) | GP_NO_ENTRY(GP_MOVE_NEXT_ROW));
    CHECK_EQUAL(GP_NO_EXIT(GP_MOVES_EIGHT | GP_ENDS_OPEN), GP_NO_EXIT(GP_MOVES_FOUR));
    CHECK_EQUAL(GP_NO_ENTRY(GP_MOVES_EIGHT | GP_ENDS_OPEN), GP_NO_ENTRY(GP_MOVES_FOUR));
}

static void chasing_among_units(void) {
    static const uint8_t steps[] = {0, 1, 1, 2};
    static const struct {
        const char *now;
        gp_cell next;
    } cases[] = {{".# .#", {1, 0}}, {".. ##", {0, 1}}, {".# ##", {1, 1}}};
    for (check_case = 0; check_case < COUNT_OF(cases); check_case++) {
        gp_grid grid = picture(cases[check_case].now);
        gp_cell unit = {1, 1};
        CHECK_OK(gp_next_step_u8(&grid, GP_MOVES_FOUR, steps, sizeof steps, &unit, &unit));
        CHECK(same_cell(unit, cases[check_case].next));
    }
}

void test_examples(void) {
    top_counts();
    reachable_cells();
    path_counts();
    rooms_that_touch();
    reversed_moves();
    entries_of_walls();
    chasing_among_units();
}
