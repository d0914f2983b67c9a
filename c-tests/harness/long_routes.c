/* Routes across a whole map. By eight ways, rooms are crossed by jumps, and noise has too many
 * places to turn, so the plain engine takes over. */
#include "../common/random.h"
#include "compare.h"

/* A small board has no room for a plain search. There the hash shows that the length is the same.
 */
static void check_len(const Trial *trial, size_t len) {
    if (board_memory < 16 * map_area(&trial->map)) return;
    uint32_t *steps = board_take(map_area(&trial->map) * sizeof *steps);
    plain_distances(&trial->map, trial->moves, trial->starts, 1, steps);
    CHECK_EQUAL((uint32_t)len - 1, steps[plain_index(&trial->map, trial->goal)]);
    board_give_back(steps);
}

static void cross(uint32_t rows, uint32_t cols, MapKind kind, gp_moves moves, uint32_t *random) {
    Trial trial = {.map = map_generate(kind, rows, cols, random), .moves = moves | GP_ENDS_OPEN};
    gp_cell start = plain_cell(&trial.map, random_below(random, 8 * cols));
    trial.starts = &start;
    trial.goal = plain_cell(&trial.map, rows * cols - 1 - random_below(random, 8 * cols));
    trial.grid = gp_grid_bytes(trial.map.open, rows * cols, rows, cols, GP_OPEN_NONZERO, 0);

    size_t capacity = rows * cols / 10;
    gp_cell *route = board_take(capacity * sizeof *route);
    Scratch scratch = trial_scratch(&trial, gp_search_scratch);
    size_t len = 0;
    if (CHECK_OK(gp_shortest_path(&trial.grid, trial.moves, &start, &trial.goal, scratch.at,
                                  scratch.len, route, capacity, &len))) {
        trial_open_end(&trial, start);
        trial_open_end(&trial, trial.goal);
        check_route(&trial, route, len);
        check_len(&trial, len);
    }
    scratch_give_back(scratch);
    board_give_back(route);
    board_give_back(trial.map.open);
}

void test_long_routes(uint32_t rows, uint32_t cols, uint32_t rounds) {
    static const gp_moves moves[] = {GP_MOVES_FOUR, GP_MOVES_EIGHT,
                                     GP_MOVES_EIGHT | GP_CORNERS_EITHER,
                                     GP_MOVES_EIGHT | GP_CORNERS_IGNORE};
    static const MapKind kinds[] = {MAP_WALLS_10, MAP_WALLS_25, MAP_WALLS_35, MAP_ROOMS, MAP_ROOMS};
    for (check_case = 0; check_case < rounds * COUNT_OF(kinds) * COUNT_OF(moves); check_case++) {
        uint32_t random = check_case;
        cross(rows, cols, kinds[check_case % COUNT_OF(kinds)], moves[check_case % COUNT_OF(moves)],
              &random);
    }
}
