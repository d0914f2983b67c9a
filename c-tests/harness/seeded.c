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
    gp_moves moves = pick < COUNT_OF(presets) ? presets[pick] : random_below(random, 256);
    moves |= corners[random_below(random, COUNT_OF(corners))];
    return random_below(random, 3) ? moves : moves | GP_ENDS_OPEN;
}

static gp_cell draw_cell(uint32_t rows, uint32_t cols, uint32_t *random) {
    uint32_t at = random_below(random, rows * cols);
    return (gp_cell){at / cols, at % cols};
}

/* Borrows `starts` from the board. */
static void draw_question(Trial *trial, uint32_t *random) {
    static const uint32_t moduli[] = {1,          2,          1000,       1000000007,
                                      0x7FFFFFFF, 0x80000000, 0x80000001, UINT32_MAX};
    uint32_t rows = trial->map.rows, cols = trial->map.cols;
    /* The most starts outgrow a search's lists. */
    const uint32_t start_counts[] = {1, 1, 1, 2, 3, 1 + rows * cols / 3};
    trial->moves = draw_moves(random);
    trial->start_count = start_counts[random_below(random, COUNT_OF(start_counts))];
    trial->starts = board_take(trial->start_count * sizeof *trial->starts);
    for (size_t at = 0; at < trial->start_count; at++)
        trial->starts[at] = draw_cell(rows, cols, random);
    /* One-way moves and path counts cross the whole map only from near its first corner. */
    if (random_below(random, 4))
        trial->starts[0] = draw_cell(rows > 2 ? 2 : 1, cols > 2 ? 2 : 1, random);
    trial->goal = draw_cell(rows, cols, random);
    trial->max_steps = random_below(random, 3) ? UINT32_MAX : random_below(random, rows + cols);
    trial->modulus = moduli[random_below(random, COUNT_OF(moduli))];
}

/* The same question from the other end. */
static void turn_round(Trial *trial) {
    gp_cell start = trial->starts[0];
    trial->starts[0] = trial->goal;
    trial->goal = start;
    trial->moves = gp_moves_reversed(trial->moves);
}

static void ask_from_all_starts(Trial *trial, uint32_t *steps) {
    for (size_t at = 0; at < trial->start_count; at++) trial_open_end(trial, trial->starts[at]);
    size_t reached =
        plain_distances(&trial->map, trial->moves, trial->starts, trial->start_count, steps);
    compare_reachable(trial, steps, reached);
    compare_distances(trial, steps);
    compare_cells_within(trial, steps);
}

static void ask_the_way_to_the_goal(Trial *trial, uint32_t *steps) {
    trial_open_end(trial, trial->goal);
    plain_distances(&trial->map, trial->moves, trial->starts, 1, steps);
    compare_route(trial, steps);
    compare_closest(trial, steps);
    compare_chokepoints(trial, steps);
}

static void ask_for_a_target(Trial *trial, uint32_t *steps, uint32_t *random) {
    Map targets = {trial->map.rows, trial->map.cols, .open = board_take(map_area(&trial->map))};
    uint32_t one_in = 1 + map_area(&targets) / (1 + random_below(random, 12));
    for (uint32_t at = 0; at < map_area(&targets); at++) {
        targets.open[at] = random_below(random, one_in) == 0;
        if (targets.open[at]) trial_open_end(trial, plain_cell(&targets, at));
    }
    gp_grid view = layout_store(random_below(random, LAYOUTS), &targets, random);
    plain_distances(&trial->map, trial->moves, trial->starts, 1, steps);
    compare_nearest(trial, steps, &targets, &view);
    board_give_back((void *)view.cells);
    board_give_back(targets.open);
}

/* Each family of calls has other ends, so each gets a copy of the map to open them in. */
static void ask_with_ends(Trial trial, uint32_t *random) {
    const uint8_t *closed = trial.map.open;
    uint32_t *steps = board_take(map_area(&trial.map) * sizeof *steps);
    trial.map.open = board_take(map_area(&trial.map));
    for (int family = 0; family < 3; family++) {
        __builtin_memcpy(trial.map.open, closed, map_area(&trial.map));
        trial_open_end(&trial, trial.starts[0]);
        if (family == 0) ask_from_all_starts(&trial, steps);
        if (family == 1) ask_the_way_to_the_goal(&trial, steps);
        if (family == 2) ask_for_a_target(&trial, steps, random);
    }
    board_give_back(trial.map.open);
    board_give_back(steps);
}

static void run_trial(uint32_t seed, Shape shape, MapKind kind, Layout layout, bool has_walls) {
    uint32_t random = check_case = seed;
    Trial trial = {.map = map_generate(kind, shape.rows, shape.cols, &random)};
    trial.grid = layout_store(layout, &trial.map, &random);
    if (has_walls) {
        if (kind == MAP_OPEN) {
            trial.grid.open_when = GP_OPEN_ALWAYS;
            trial.grid.value = trial.grid.last = trial.grid.set_len = 0;
            trial.grid.set = NULL;
        }
        layout_add_walls(&trial.grid, &trial.map, &random);
    } else {
        compare_layers(&trial, &random);
        compare_footprint(&trial, &random);
    }
    draw_question(&trial, &random);

    compare_open_cells(&trial);
    compare_top_count(&trial);
    compare_path_counts(&trial);
    if (random_below(&random, 2)) turn_round(&trial);
    compare_regions(&trial);
    ask_with_ends(trial, &random);

    board_give_back(trial.starts);
    if (has_walls) board_give_back(trial.map.walls);
    board_give_back((void *)trial.grid.cells);
    board_give_back(trial.map.open);
}

void test_small_seeded_maps(void) {
    static const Shape shapes[] = {{1, 1},   {1, 130}, {97, 1},  {2, 3},  {7, 9},  {8, 8},
                                   {16, 16}, {17, 19}, {10, 31}, {9, 32}, {9, 33}, {33, 9},
                                   {5, 63},  {5, 64},  {5, 65},  {65, 5}, {2, 129}};
    uint32_t seed = 0, random = 0;
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        for (Layout layout = 0; layout < LAYOUTS; layout++) {
            /* Dense kinds of map leave walls little to bar. */
            run_trial(seed++, shapes[shape], random_below(&random, MAP_KINDS), layout, false);
            run_trial(seed++, shapes[shape], random_below(&random, MAP_ROOMS + 1), layout, true);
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
    gp_cell start = draw_cell(1, cols, &random);
    trial.starts = &start;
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
        bool has_walls;
    } largest[] = {
        {{131, 530}, MAP_WALLS_10, LAYOUT_BYTES, false},
        {{66, 1030}, MAP_WALLS_25, LAYOUT_BITS, false},
        {{135, 135}, MAP_MAZE, LAYOUT_U16_SET, false},
        {{129, 131}, MAP_SPIRAL, LAYOUT_U32_EMPTY, false},
        {{131, 67}, MAP_COL_SERPENTINE, LAYOUT_TEXT, false},
        {{260, 140}, MAP_OPEN, LAYOUT_BYTES_BY_COLUMN, false},
        {{130, 135}, MAP_OPEN, LAYOUT_BYTES, true},
    };
    uint32_t seed = 1000, random = 0;
    for (size_t shape = 0; shape < COUNT_OF(shapes); shape++) {
        for (Layout layout = 0; layout < LAYOUTS; layout++) {
            /* Denser maps would stop a fill long before it had crossed a thin one. */
            MapKind kind = random_below(&random, MAP_WALLS_25 + 1);
            run_trial(seed++, shapes[shape], kind, layout, (shape + layout) % 3 == 0);
        }
    }
    for (size_t at = 0; at < COUNT_OF(largest); at++)
        run_trial(seed++, largest[at].shape, largest[at].kind, largest[at].layout,
                  largest[at].has_walls);
    for (int trial = 0; trial < 100; trial++) run_long_runs_trial(seed++);
}
