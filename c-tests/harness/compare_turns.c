/* What a game asks each turn: nearest, closest, ranges and chokepoints. */
#include "compare.h"

/* Stands for a cell that was not written. */
static const gp_cell nowhere = {UINT32_MAX, UINT32_MAX};

static bool is_within(const Trial *trial, uint32_t steps) {
    return steps != UNREACHED && steps <= trial->max_steps;
}

void compare_nearest(const Trial *trial, const uint32_t *steps, const Map *targets,
                     const gp_grid *view) {
    gp_cell want = nowhere, cell = nowhere;
    uint32_t least = UNREACHED, got = 0;
    for (uint32_t at = 0; at < map_area(targets); at++) {
        if (!targets->open[at] || !is_within(trial, steps[at]) || steps[at] >= least) continue;
        want = plain_cell(targets, at);
        least = steps[at];
    }
    Scratch scratch = trial_scratch(trial, gp_scratch);
    CHECK_OK(gp_nearest(&trial->grid, trial->moves, trial->starts, view, trial->max_steps,
                        scratch.at, scratch.len, &cell, &got));
    CHECK_EQUAL(got, least);
    CHECK(same_cell(cell, want));
    record(plain_index(targets, cell));
    scratch_give_back(scratch);
}

void compare_closest(const Trial *trial, const uint32_t *steps) {
    gp_cell want = nowhere, cell = nowhere;
    uint32_t least = UINT32_MAX, found = 99;
    for (uint32_t at = 0; at < map_area(&trial->map); at++) {
        gp_cell here = plain_cell(&trial->map, at);
        uint32_t rows = here.row - trial->goal.row, cols = here.col - trial->goal.col;
        if (steps[at] == UNREACHED || rows * rows + cols * cols >= least) continue;
        want = here;
        least = rows * rows + cols * cols;
    }
    Scratch scratch = trial_scratch(trial, gp_scratch);
    CHECK_OK(gp_closest_reachable(&trial->grid, trial->moves, trial->starts, &trial->goal,
                                  scratch.at, scratch.len, &cell, &found));
    CHECK_EQUAL(found, least != UINT32_MAX);
    CHECK(same_cell(cell, want));
    record(plain_index(&trial->map, cell));
    scratch_give_back(scratch);
}

/* Records the order of a range, which must have nearer cells first and none twice. */
static void check_range(const Trial *trial, const uint32_t *steps, const gp_cell *cells,
                        const uint32_t *their_steps, size_t len) {
    uint8_t *is_listed = board_take(map_area(&trial->map));
    uint32_t latest = 0, wrong = 0;
    __builtin_memset(is_listed, 0, map_area(&trial->map));
    for (size_t next = 0; next < len && map_is_open(&trial->map, cells[next].row, cells[next].col);
         next++) {
        uint32_t at = plain_index(&trial->map, cells[next]);
        wrong +=
            is_listed[at] || steps[at] < latest || (their_steps && their_steps[next] != steps[at]);
        is_listed[at] = 1;
        latest = steps[at];
        record(at);
    }
    for (size_t at = 0; at < map_area(&trial->map); at++)
        wrong += is_listed[at] != is_within(trial, steps[at]);
    CHECK_EQUAL(wrong, 0);
    board_give_back(is_listed);
}

void compare_cells_within(const Trial *trial, const uint32_t *steps) {
    size_t len = 0;
    for (size_t at = 0; at < map_area(&trial->map); at++) len += is_within(trial, steps[at]);
    gp_cell *cells = board_take(len * sizeof *cells);
    uint32_t *their_steps = board_take(len * sizeof *their_steps);
    for (int has_steps = 0; has_steps < 2; has_steps++) {
        uint32_t *out_steps = has_steps ? their_steps : NULL;
        size_t count = SIZE_MAX;
        Scratch scratch = trial_scratch(trial, gp_scratch);
        CHECK_OK(gp_cells_within(&trial->grid, trial->moves, trial->starts, trial->start_count,
                                 trial->max_steps, scratch.at, scratch.len, cells, out_steps, len,
                                 &count));
        scratch_give_back(scratch);
        if (CHECK_EQUAL(count, len)) check_range(trial, steps, cells, out_steps, len);
    }
    board_give_back(their_steps);
    board_give_back(cells);
}

/* How many cells the start reaches with `cell` blocked, or SIZE_MAX if the goal is among them. */
static size_t reached_without(const Trial *trial, gp_cell cell) {
    const Map *map = &trial->map;
    if (!map_is_open(map, cell.row, cell.col)) return SIZE_MAX;
    uint32_t *steps = board_take(map_area(map) * sizeof *steps);
    map->open[plain_index(map, cell)] = 0;
    size_t reached = plain_distances(map, trial->moves, trial->starts, 1, steps);
    map->open[plain_index(map, cell)] = 1;
    if (steps[plain_index(map, trial->goal)] != UNREACHED) reached = SIZE_MAX;
    board_give_back(steps);
    return reached;
}

static bool is_among(gp_cell cell, const gp_cell *cells, size_t len) {
    while (len && !same_cell(cells[len - 1], cell)) len--;
    return len != 0;
}

/* Each listed cell cuts the route later than the one before. Only a cell on some one route, or
 * beside a diagonal of it, can be missing. */
static void check_chokepoints(const Trial *trial, const uint32_t *steps, const gp_cell *cells,
                              size_t len) {
    size_t least = 0, wrong = 0;
    for (size_t at = 0; at < len; at++) {
        size_t reached = reached_without(trial, cells[at]);
        wrong += reached == SIZE_MAX || reached < least;
        least = reached + 1;
    }
    for (gp_cell from = trial->goal, to = from;
         plain_step_back(&trial->map, trial->moves, steps, &from); to = from) {
        const gp_cell needed[] = {from, {from.row, to.col}, {to.row, from.col}};
        for (int at = 0; at < (from.row != to.row && from.col != to.col ? 3 : 1); at++)
            wrong +=
                !is_among(needed[at], cells, len) && reached_without(trial, needed[at]) != SIZE_MAX;
    }
    CHECK(is_among(trial->goal, cells, len));
    CHECK_EQUAL(wrong, 0);
}

static bool has_lone_diagonal(gp_moves moves) {
    static const gp_moves sides[][2] = {
        {GP_MOVE_NEXT_ROW_NEXT_COL, GP_MOVE_NEXT_ROW | GP_MOVE_NEXT_COL},
        {GP_MOVE_PREV_ROW_PREV_COL, GP_MOVE_PREV_ROW | GP_MOVE_PREV_COL},
        {GP_MOVE_NEXT_ROW_PREV_COL, GP_MOVE_NEXT_ROW | GP_MOVE_PREV_COL},
        {GP_MOVE_PREV_ROW_NEXT_COL, GP_MOVE_PREV_ROW | GP_MOVE_NEXT_COL},
    };
    for (size_t at = 0; at < COUNT_OF(sides); at++) {
        if (moves & sides[at][0] && ~moves & sides[at][1]) return true;
    }
    return false;
}

void compare_chokepoints(const Trial *trial, const uint32_t *steps) {
    /* Blocking cell after cell takes the route's length times the area. Past this, only the hash
     * holds the answer. */
    enum { MOST_WORK = 100000 };
    uint32_t to_goal = steps[plain_index(&trial->map, trial->goal)];
    bool is_refused = has_lone_diagonal(trial->moves) && !(trial->moves & GP_CORNERS_IGNORE);
    size_t capacity = to_goal == UNREACHED ? 0 : 2 * to_goal + 1, count = 0;
    gp_cell *cells = board_take(capacity * sizeof *cells);
    Scratch scratch = trial_scratch(trial, gp_scratch);
    CHECK_EQUAL(gp_chokepoints(&trial->grid, trial->moves, trial->starts, &trial->goal, scratch.at,
                               scratch.len, cells, capacity, &count),
                is_refused ? GP_ERR_BAD_ARGUMENT : GP_OK);
    scratch_give_back(scratch);
    if (CHECK_EQUAL(count != 0, capacity && !is_refused) && count) {
        for (size_t at = 0; at < count; at++) record(plain_index(&trial->map, cells[at]));
        if (to_goal * map_area(&trial->map) <= MOST_WORK)
            check_chokepoints(trial, steps, cells, count);
    }
    board_give_back(cells);
}
