/* Routes across the largest maps that a micro:bit can search. By eight ways, rooms are crossed by
 * jumps, and noise has too many places to turn, so the plain engine takes over. */
#include "../common/random.h"
#include "compare.h"

enum { ROWS = 60, COLS = 67, MOST_CELLS = 400 };

/* A small board has no room for a plain search. There the hash shows that the length is the same.
 */
static void check_len(const Trial *trial, size_t len) {
    if (board_memory < 16 * ROWS * COLS) return;
    uint32_t *steps = board_take(ROWS * COLS * sizeof *steps);
    plain_distances(&trial->map, trial->moves, trial->starts, 1, steps);
    CHECK_EQUAL((uint32_t)len - 1, steps[plain_index(&trial->map, trial->goal)]);
    board_give_back(steps);
}

static void cross(MapKind kind, gp_moves moves, uint32_t *random) {
    Trial trial = {.map = map_generate(kind, ROWS, COLS, random), .moves = moves | GP_ENDS_OPEN};
    gp_cell start = plain_cell(&trial.map, random_below(random, 8 * COLS));
    trial.starts = &start;
    trial.goal = plain_cell(&trial.map, ROWS * COLS - 1 - random_below(random, 8 * COLS));
    trial.grid = gp_grid_bytes(trial.map.open, ROWS * COLS, ROWS, COLS, GP_OPEN_NONZERO, 0);

    gp_cell *route = board_take(MOST_CELLS * sizeof *route);
    Scratch scratch = trial_scratch(&trial, gp_search_scratch);
    size_t len = 0;
    if (CHECK_OK(gp_shortest_path(&trial.grid, trial.moves, &start, &trial.goal, scratch.at,
                                  scratch.len, route, MOST_CELLS, &len))) {
        trial_open_end(&trial, start);
        trial_open_end(&trial, trial.goal);
        check_route(&trial, route, len);
        check_len(&trial, len);
    }
    scratch_give_back(scratch);
    board_give_back(route);
    board_give_back(trial.map.open);
}

void test_long_routes(void) {
    static const gp_moves moves[] = {GP_MOVES_FOUR, GP_MOVES_EIGHT,
                                     GP_MOVES_EIGHT | GP_CORNERS_EITHER,
                                     GP_MOVES_EIGHT | GP_CORNERS_IGNORE};
    static const MapKind kinds[] = {MAP_WALLS_10, MAP_WALLS_25, MAP_WALLS_35, MAP_ROOMS, MAP_ROOMS};
    for (check_case = 0; check_case < 2 * COUNT_OF(kinds) * COUNT_OF(moves); check_case++) {
        uint32_t random = check_case;
        cross(kinds[check_case % COUNT_OF(kinds)], moves[check_case % COUNT_OF(moves)], &random);
    }
}
