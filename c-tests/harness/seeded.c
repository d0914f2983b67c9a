/* Draws maps, layouts and questions from fixed seeds, and compares every answer with a plain
 * algorithm's. */
#include "../common/layout.h"
#include "../common/random.h"
#include "compare.h"

typedef struct {
    uint32_t rows, cols;
} Shape;

static gp_moves draw_moves(uint32_t *random) {
    static const gp_moves presets[] = {GP_MOVES_FOUR,  GP_MOVES_FOUR,    GP_MOVES_EIGHT,
                                       GP_MOVES_EIGHT, GP_MOVES_FORWARD, GP_MOVES_RIGHT_DOWN};
    static const gp_moves corners[] = {0, GP_CORNERS_EITHER, GP_CORNERS_IGNORE};
    uint32_t pick = random_below(random, COUNT_OF(presets) + 3);
    gp_moves directions = pick < COUNT_OF(presets) ? presets[pick] : random_below(random, 256);
    return directions | corners[random_below(random, COUNT_OF(corners))];
}

static gp_cell draw_cell(uint32_t rows, uint32_t cols, uint32_t *random) {
    uint32_t at = random_below(random, rows * cols);
    return (gp_cell){at / cols, at % cols};
}

static void draw_question(Trial *trial, uint32_t *random) {
    static const uint32_t moduli[] = {1,          2,          1000,       1000000007,
                                      0x7FFFFFFF, 0x80000000, 0x80000001, UINT32_MAX};
    uint32_t rows = trial->map.rows, cols = trial->map.cols;
    trial->moves = draw_moves(random);
    for (size_t at = 0; at < COUNT_OF(trial->starts); at++)
        trial->starts[at] = draw_cell(rows, cols, random);
    /* One-way moves and path counts cross the whole map only from near its first corner. */
    if (random_below(random, 4))
        trial->starts[0] = draw_cell(rows > 2 ? 2 : 1, cols > 2 ? 2 : 1, random);
    trial->start_count =
        random_below(random, 2) ? 1 : 1 + random_below(random, COUNT_OF(trial->starts));
    trial->goal = draw_cell(rows, cols, random);
    trial->max_steps = random_below(random, 3) ? UINT32_MAX : random_below(random, rows + cols);
    trial->modulus = moduli[random_below(random, COUNT_OF(moduli))];
}

static void run_trial(uint32_t seed, Shape shape, MapKind kind, Layout layout) {
    uint32_t random = check_case = seed;
    Trial trial = {.map = map_generate(kind, shape.rows, shape.cols, &random)};
    trial.grid = layout_store(layout, &trial.map, &random);
    draw_question(&trial, &random);

    compare_top_count(&trial);
    compare_path_counts(&trial);
    compare_regions(&trial);

    uint32_t *steps = board_take(map_area(&trial.map) * sizeof *steps);
    size_t reached =
        plain_distances(&trial.map, trial.moves, trial.starts, trial.start_count, steps);
    compare_reachable(&trial, steps, reached);
    compare_distances(&trial, steps);
    if (trial.start_count > 1) plain_distances(&trial.map, trial.moves, trial.starts, 1, steps);
    compare_route(&trial, steps[trial_index(&trial, trial.goal)]);

    board_give_back(steps);
    board_give_back((void *)trial.grid.cells);
    board_give_back(trial.map.open);
}

void test_small_seeded_maps(void) {
    static const Shape shapes[] = {{1, 1},   {1, 130}, {130, 1}, {2, 3},  {7, 9},  {8, 8},
                                   {16, 16}, {17, 19}, {10, 31}, {9, 32}, {9, 33}, {33, 9},
                                   {5, 63},  {5, 64},  {5, 65},  {65, 5}, {2, 129}};
    uint32_t seed = 0, random = 0;
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        for (Layout layout = 0; layout < LAYOUTS; layout++) {
            run_trial(seed++, shapes[shape], random_below(&random, MAP_KINDS), layout);
        }
    }
}

/* So few walls that runs of open cells cross whole vectors, both ways from the start. */
static void run_long_runs_trial(uint32_t seed) {
    uint32_t random = check_case = seed;
    uint32_t rows = 1 + random_below(&random, 4), cols = 65 + random_below(&random, 1600);
    Trial trial = {.map = map_generate(MAP_OPEN, rows, cols, &random)};
    for (uint32_t walls = random_below(&random, 4 * rows); walls; walls--) {
        trial.map.open[random_below(&random, rows * cols)] = 0;
    }
    trial.grid = gp_grid_bytes(trial.map.open, rows * cols, rows, cols, GP_OPEN_NONZERO, 0);
    trial.starts[0] = draw_cell(1, cols, &random);
    compare_top_count(&trial);
    board_give_back(trial.map.open);
}

void test_large_seeded_maps(void) {
    /* These cross the widest vectors, and the tallest blocks and bands, in every layout. */
    static const Shape shapes[] = {{3, 255},  {4, 511},  {5, 512},  {9, 513},
                                   {7, 1025}, {3, 1600}, {259, 17}, {67, 70}};
    static const struct {
        Shape shape;
        MapKind kind;
        Layout layout;
    } largest[] = {
        {{131, 530}, MAP_WALLS_10, LAYOUT_BYTES},
        {{66, 1030}, MAP_WALLS_25, LAYOUT_BITS},
        {{135, 135}, MAP_MAZE, LAYOUT_U16_SET},
        {{129, 131}, MAP_SPIRAL, LAYOUT_U32_EMPTY},
        {{131, 67}, MAP_COL_SERPENTINE, LAYOUT_TEXT},
        {{260, 140}, MAP_OPEN, LAYOUT_BYTES_BY_COLUMN},
    };
    uint32_t seed = 1000, random = 0;
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        for (Layout layout = 0; layout < LAYOUTS; layout++) {
            /* Denser maps would stop a fill long before it had crossed a thin one. */
            run_trial(seed++, shapes[shape], random_below(&random, MAP_WALLS_25 + 1), layout);
        }
    }
    for (size_t at = 0; at < COUNT_OF(largest); at++)
        run_trial(seed++, largest[at].shape, largest[at].kind, largest[at].layout);
    for (int trial = 0; trial < 100; trial++) run_long_runs_trial(seed++);
}
