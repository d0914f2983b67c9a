/* Races gridpath against plain C on the small jobs, and prints what each cost, as lines for
 * .ci/small_jobs.py to read: instructions on a Cortex-M, and nanoseconds in WebAssembly. */
#include "../race.h"
#include "../../common/random.h"
#include "plain.h"

#ifdef __wasm__
/* With fewer queries, a branch predictor would learn them by heart. */
enum { LEVELS = 8, QUERIES = 1024, ROUNDS = 5 };

__attribute__((import_name("nanoseconds"))) double nanoseconds(void);

#define COST_OF(cost, statement)                  \
    do {                                          \
        double began = nanoseconds();             \
        statement;                                \
        cost = (uint32_t)(nanoseconds() - began); \
    } while (0)
#else
#include "../meter.h"

enum { LEVELS = 8, QUERIES = 24, ROUNDS = 1 };

#define COST_OF(cost, statement)     \
    do {                             \
        Cost metered;                \
        METER(metered, statement);   \
        cost = metered.instructions; \
    } while (0)
#endif

typedef struct {
    const Level *level;
    gp_cell start, goal;
    uint32_t start_index, goal_index;
} Query;

static const char *const job_names[JOBS] = {
    "distances-four", "distances-eight", "range",        "route-four",    "route-eight",
    "within-four",    "within-eight",    "nearest-four", "nearest-eight",
};
static const char *const layout_names[CELL_LAYOUTS] = {"screen-entries", "bytes", "bits"};

static Level levels[LEVELS];
static Query queries[QUERIES];
static uint8_t scratch[GP_SCRATCH(MAX_SIDE, MAX_SIDE)];
static size_t scratch_len;
static gp_moves moves;
static Steps steps;
static gp_cell route[MAX_AREA];
static uint32_t listed_steps[MAX_AREA];

/* Answers as the plain searches do, in `steps` or `listed_steps`, and `route`. */
static inline size_t ask_gridpath(Job job, const Query *query) {
    const gp_grid *grid = &query->level->grid;
    const gp_cell *start = &query->start;
    size_t len = 0;
    gp_status status;
    if (job < ROUTE_FOUR) {
        status = gp_distances_u16(grid, moves, start, 1, job == RANGE ? RANGE_STEPS : UINT32_MAX,
                                  scratch, scratch_len, steps.of, MAX_AREA);
    } else if (job < WITHIN_FOUR) {
        status = gp_shortest_path(grid, moves, start, &query->goal, scratch, scratch_len, route,
                                  MAX_AREA, &len);
    } else if (job < NEAREST_FOUR) {
        status = gp_cells_within(grid, moves, start, 1, WITHIN_STEPS, scratch, scratch_len, route,
                                 listed_steps, MAX_AREA, &len);
    } else {
        status = gp_nearest(grid, moves, start, &query->level->pickups, UINT32_MAX, scratch,
                            scratch_len, route, listed_steps);
        len = listed_steps[0];
    }
    if (status != GP_OK) print_failure(gp_status_string(status));
    return len;
}

static inline uint32_t ask_plain(PlainSearch *search, const Query *query) {
    return search(query->level->grid.cells, query->start_index, query->goal_index);
}

/* Both ends lie in a region of at least a quarter of the level. */
static Query draw_query(const Level *level, CellLayout layout, uint32_t *random) {
    uint32_t side = level->map.cols, area = side * side, start, goal, reached;
    do {
        do start = random_below(random, area);
        while (!level->open[start]);
        plain_search(DISTANCES_FOUR, layout, side)(level->grid.cells, start, start);
        reached = 0;
        for (uint32_t at = 0; at < area; at++) reached += plain_steps.of[at] != UNREACHED;
    } while (reached < area / 4);
    do goal = random_below(random, area);
    while (plain_steps.of[goal] == UNREACHED);
    return (Query){level, {start / side, start % side}, {goal / side, goal % side}, start, goal};
}

static void prepare(uint32_t side, CellLayout layout) {
    uint32_t random = SEED;
    for (Level *level = levels; level < levels + LEVELS; level++)
        level_generate(level, side, layout, random_word(&random));
    for (uint32_t at = 0; at < QUERIES; at++)
        queries[at] = draw_query(&levels[at % LEVELS], layout, &random);
}

static uint32_t index_of(const Map *map, gp_cell cell) { return cell.row * map->cols + cell.col; }

static bool is_step(const Map *map, gp_cell from, gp_cell to) {
    uint32_t down = to.row - from.row, right = to.col - from.col;
    return down + 1 <= 2 && right + 1 <= 2 && (moves == GP_MOVES_EIGHT || !down || !right) &&
           map_is_open(map, to.row, to.col) && map_is_open(map, from.row, to.col) &&
           map_is_open(map, to.row, from.col);
}

static bool is_route(const Query *query, size_t len) {
    const Map *map = &query->level->map;
    for (size_t at = 1; at < len; at++) {
        if (!is_step(map, route[at - 1], route[at])) return false;
    }
    return len && index_of(map, route[0]) == query->start_index &&
           index_of(map, route[len - 1]) == query->goal_index;
}

/* The lists may differ in order. Each cell is crossed off, so that none can count twice. */
static bool ranges_agree(const Map *map, size_t len) {
    for (size_t at = 0; at < map_area(map); at++) steps.of[at] = UNREACHED;
    for (size_t at = 0; at < len; at++) steps.of[plain_route[at]] = plain_steps.of[at];
    for (size_t at = 0; at < len; at++) {
        uint16_t *expected = &steps.of[index_of(map, route[at])];
        if (*expected != listed_steps[at]) return false;
        *expected = UNREACHED;
    }
    return true;
}

static bool answers_agree(Job job, PlainSearch *search, const Query *query) {
    const Map *map = &query->level->map;
    size_t len = ask_gridpath(job, query);
    if (len != ask_plain(search, query)) return false;
    if (job >= NEAREST_FOUR) return len == UINT32_MAX || index_of(map, route[0]) == plain_route[0];
    if (job >= WITHIN_FOUR) return ranges_agree(map, len);
    if (job < ROUTE_FOUR) {
        for (size_t at = 0; at < map_area(map); at++) {
            if (steps.of[at] != plain_steps.of[at]) return false;
        }
        return true;
    }
    if (!is_route(query, len)) return false;
    for (size_t at = 0; at < len; at++)
        route[at] = (gp_cell){plain_route[at] / map->cols, plain_route[at] % map->cols};
    return is_route(query, len);
}

#define EACH_QUERY for (const Query *query = queries; query < queries + QUERIES; query++)

static void race(Job job, CellLayout layout, uint32_t side) {
    PlainSearch *search = plain_search(job, layout, side);
    moves = goes_eight_ways(job) ? GP_MOVES_EIGHT : GP_MOVES_FOUR;
    scratch_len = job >= WITHIN_FOUR ? gp_scratch(side, side) : gp_search_scratch(side, side);
    EACH_QUERY {
        if (!answers_agree(job, search, query)) print_failure(job_names[job]);
    }
    uint32_t least_ours = UINT32_MAX, least_plain = UINT32_MAX, cost;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        COST_OF(cost, EACH_QUERY ask_gridpath(job, query));
        if (cost < least_ours) least_ours = cost;
        COST_OF(cost, EACH_QUERY ask_plain(search, query));
        if (cost < least_plain) least_plain = cost;
    }
    print_race(job_names[job], layout_names[layout], side, least_ours / QUERIES,
               least_plain / QUERIES);
}

static bool begins_with(const char *text, const char *prefix) {
    while (*prefix && *prefix == *text) prefix++, text++;
    return !*prefix;
}

int main(void) {
    for (uint32_t side = 32; side <= MAX_SIDE; side *= 2) {
        for (CellLayout layout = 0; layout < CELL_LAYOUTS; layout++) {
            prepare(side, layout);
            for (Job job = 0; job < JOBS; job++) {
                if (begins_with(job_names[job], ONLY)) race(job, layout, side);
            }
        }
    }
    return 0;
}
