/* Every status from every question that can give it, with the outputs left alone. */
#include "statuses.h"

typedef enum {
    TOP_COUNT,
    COUNT_PATHS,
    COUNT_PATHS_MOD,
    COUNT_PATHS_LIMBS,
    COUNT_PATHS_DECIMAL,
    REACHABLE_COUNT,
    REACHABLE_CELLS,
    REACHABLE_MASK,
    IS_REACHABLE,
    DISTANCES,
    DISTANCES_U16,
    DISTANCES_U8,
    DISTANCE_BETWEEN,
    SHORTEST_PATH,
    CHOKEPOINTS,
    CLOSEST_REACHABLE,
    NEAREST,
    CELLS_WITHIN,
    REGION_COUNT,
    REGIONS,
    LABEL_REGIONS,
    LABEL_REGIONS_U16,
    CALLS
} Call;

/* The capacity that each call with an array needs, on `level`. */
static const size_t needs[CALLS] = {
    [COUNT_PATHS_LIMBS] = 1, [COUNT_PATHS_DECIMAL] = 2,  [REACHABLE_CELLS] = 11,
    [REACHABLE_MASK] = ROWS, [DISTANCES] = AREA,         [DISTANCES_U16] = AREA,
    [DISTANCES_U8] = AREA,   [SHORTEST_PATH] = 6,        [REGIONS] = 1,
    [LABEL_REGIONS] = AREA,  [LABEL_REGIONS_U16] = AREA, [CHOKEPOINTS] = 2,
    [CELLS_WITHIN] = 11,
};

typedef struct {
    const gp_grid *grid, *targets;
    gp_moves moves;
    const gp_cell *start, *goal;
    void *scratch;
    size_t scratch_len;
    void *array;
    size_t capacity;
    void *count;
} Arguments;

static struct {
    gp_cell array[AREA];
    uint32_t steps[AREA];
    union {
        uint32_t u32;
        uint64_t u64;
        size_t size;
    } count;
} outputs;

static bool takes_moves(Call call) { return call >= REACHABLE_COUNT; }
static bool takes_start(Call call) { return call < REGION_COUNT; }
static bool takes_goal(Call call) {
    return call == IS_REACHABLE || (call >= DISTANCE_BETWEEN && call <= CLOSEST_REACHABLE);
}
static bool gives_cell(Call call) { return call == CLOSEST_REACHABLE || call == NEAREST; }
static bool gives_count(Call call) { return call < DISTANCES || call > DISTANCES_U8; }

static size_t scratch_needed(Call call) {
    if (call == TOP_COUNT) return gp_top_count_scratch(COLS);
    if (call <= COUNT_PATHS_MOD) return gp_count_paths_scratch(COLS);
    if (call <= COUNT_PATHS_DECIMAL) return gp_count_paths_exact_scratch(ROWS, COLS);
    if (call <= IS_REACHABLE) return gp_reachable_scratch(ROWS, COLS);
    if (call <= SHORTEST_PATH) return gp_search_scratch(ROWS, COLS);
    return call <= CELLS_WITHIN ? gp_scratch(ROWS, COLS) : gp_regions_scratch(ROWS, COLS);
}

static gp_status make(Call call, const Arguments *a) {
#define FROM a->grid, a->start->row, a->start->col
#define MOVING a->grid, a->moves
#define SCRATCH a->scratch, a->scratch_len
#define ARRAY a->array, a->capacity
    __builtin_memset(&outputs, UNTOUCHED, sizeof outputs);
    switch (call) {
    case TOP_COUNT: return gp_reachable_top_count(FROM, SCRATCH, a->count);
    case COUNT_PATHS: return gp_count_paths(FROM, SCRATCH, a->count);
    case COUNT_PATHS_MOD: return gp_count_paths_mod(FROM, 7, SCRATCH, a->count);
    case COUNT_PATHS_LIMBS: return gp_count_paths_limbs(FROM, SCRATCH, ARRAY, a->count);
    case COUNT_PATHS_DECIMAL: return gp_count_paths_decimal(FROM, SCRATCH, ARRAY, a->count);
    case REACHABLE_COUNT: return gp_reachable_count(MOVING, a->start, 1, SCRATCH, a->count);
    case REACHABLE_CELLS: return gp_reachable_cells(MOVING, a->start, 1, SCRATCH, ARRAY, a->count);
    case REACHABLE_MASK: return gp_reachable_mask(MOVING, a->start, 1, SCRATCH, ARRAY, a->count);
    case IS_REACHABLE: return gp_is_reachable(MOVING, a->start, a->goal, SCRATCH, a->count);
    case DISTANCES: return gp_distances(MOVING, a->start, 1, UINT32_MAX, SCRATCH, ARRAY);
    case DISTANCES_U16: return gp_distances_u16(MOVING, a->start, 1, UINT32_MAX, SCRATCH, ARRAY);
    case DISTANCES_U8: return gp_distances_u8(MOVING, a->start, 1, UINT32_MAX, SCRATCH, ARRAY);
    case DISTANCE_BETWEEN:
        return gp_distance_between(MOVING, a->start, a->goal, UINT32_MAX, SCRATCH, a->count);
    case SHORTEST_PATH:
        return gp_shortest_path(MOVING, a->start, a->goal, SCRATCH, ARRAY, a->count);
    case CHOKEPOINTS: return gp_chokepoints(MOVING, a->start, a->goal, SCRATCH, ARRAY, a->count);
    case CLOSEST_REACHABLE:
        return gp_closest_reachable(MOVING, a->start, a->goal, SCRATCH, a->array, a->count);
    case NEAREST:
        return gp_nearest(MOVING, a->start, a->targets, UINT32_MAX, SCRATCH, a->array, a->count);
    case CELLS_WITHIN:
        return gp_cells_within(MOVING, a->start, 1, UINT32_MAX, SCRATCH, a->array, outputs.steps,
                               a->capacity, a->count);
    case REGION_COUNT: return gp_region_count(MOVING, SCRATCH, a->count);
    case REGIONS: return gp_regions(MOVING, SCRATCH, ARRAY, a->count);
    case LABEL_REGIONS: return gp_label_regions(MOVING, SCRATCH, ARRAY, a->count);
    default: return gp_label_regions_u16(MOVING, SCRATCH, ARRAY, a->count);
    }
}

static uint64_t count_given(Call call) {
    if (call == COUNT_PATHS) return outputs.count.u64;
    bool is_size = (call >= COUNT_PATHS_LIMBS && call <= REACHABLE_MASK) || call == SHORTEST_PATH ||
                   call == CHOKEPOINTS || call == CELLS_WITHIN;
    return is_size ? outputs.count.size : outputs.count.u32;
}

/* Makes the call with `change` applied to valid arguments `a` and their `grid`. */
#define CHECK_REFUSED(status, change)               \
    do {                                            \
        gp_grid grid = valid_grid;                  \
        Arguments a = *valid;                       \
        a.grid = &grid;                             \
        change;                                     \
        CHECK_EQUAL(make(call, &a), status);        \
        CHECK(untouched(&outputs, sizeof outputs)); \
    } while (0)

static void bad_grids(Call call, const Arguments *valid) {
    CHECK_REFUSED(GP_ERR_NULL_POINTER, a.grid = NULL);
    CHECK_REFUSED(GP_ERR_NULL_POINTER, grid.cells = NULL);
    CHECK_REFUSED(GP_ERR_NULL_POINTER, (grid.open_when = GP_OPEN_IN_SET, grid.set_len = 1));
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, grid.format = 99);
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, grid.open_when = 99);
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, grid.mask = 0x100);
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, (grid.open_when = GP_OPEN_EQUAL, grid.value = 0x100));
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, (grid.format = GP_FORMAT_BITS_LSB, grid.cell_stride = 1));
    CHECK_REFUSED(GP_ERR_GRID_TOO_SHORT, grid.len--);
    CHECK_REFUSED(GP_ERR_GRID_TOO_SHORT, grid.row_stride = COLS + 1);
    CHECK_REFUSED(GP_ERR_GRID_TOO_SHORT, grid.format = GP_FORMAT_U16);
    CHECK_REFUSED(GP_ERR_TOO_LARGE, grid.cols = (1 << 24) + 1);
    CHECK_REFUSED(GP_ERR_TOO_LARGE, grid.rows = grid.cols = 1 << 16);
    CHECK_REFUSED(GP_ERR_TOO_LARGE, grid.row_stride = SIZE_MAX / 2 + 1);
    CHECK_REFUSED(GP_ERR_TOO_LARGE, grid.cell_stride = SIZE_MAX / 2 + 1);
}

static void bad_ranges_and_walls(Call call, const Arguments *valid) {
    static const uint8_t walls[] = {0, 0};
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, grid.last = 1);
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, (grid.open_when = GP_OPEN_ALWAYS, grid.value = 1));
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, (grid.open_when = GP_OPEN_BETWEEN, grid.value = 1));
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, (grid.open_when = GP_OPEN_BETWEEN, grid.last = 0x100));
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT,
                  (grid.open_when = GP_OPEN_BETWEEN, grid.value = -1u, grid.last = -2u));
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, grid.walls = walls);
    CHECK_REFUSED(GP_ERR_NULL_POINTER, grid.walls_len = sizeof walls);
    if (!takes_moves(call)) return;
    Scratch short_of_all = scratch_take(gp_scratch(ROWS, COLS) - 1);
    CHECK_REFUSED(GP_ERR_SCRATCH_TOO_SMALL,
                  (grid.walls = walls, grid.walls_len = sizeof walls, a.scratch = short_of_all.at,
                   a.scratch_len = short_of_all.len));
    scratch_give_back(short_of_all);
}

static void bad_targets(Call call, const Arguments *valid) {
    CHECK_REFUSED(GP_ERR_NULL_POINTER, a.targets = NULL);
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, grid.rows--);
    CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, (a.grid = &valid_grid, a.targets = &grid, grid.cols--));
    CHECK_REFUSED(GP_ERR_GRID_TOO_SHORT, (a.grid = &valid_grid, a.targets = &grid, grid.len--));
}

static void bad_arguments(Call call, const Arguments *valid) {
    static const gp_cell past_rows = {ROWS, 0}, past_cols = {0, COLS};
    CHECK_REFUSED(GP_ERR_NULL_POINTER, a.scratch = NULL);
    CHECK_REFUSED(GP_ERR_SCRATCH_TOO_SMALL, a.scratch_len--);
    CHECK_REFUSED(GP_ERR_SCRATCH_TOO_SMALL, (a.scratch = NULL, a.scratch_len = 0));
    if (needs[call] || gives_cell(call)) CHECK_REFUSED(GP_ERR_NULL_POINTER, a.array = NULL);
    if (gives_count(call)) {
        CHECK_REFUSED(GP_ERR_NULL_POINTER, a.count = NULL);
        CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, a.count = (char *)outputs.array + 1);
    }
    if (takes_moves(call)) {
        CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, a.moves |= 0x1000);
        CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, a.moves |= GP_CORNERS_EITHER | GP_CORNERS_IGNORE);
    }
    if (takes_start(call)) {
        CHECK_REFUSED(GP_ERR_OUT_OF_BOUNDS, a.start = &past_rows);
        CHECK_REFUSED(GP_ERR_OUT_OF_BOUNDS, a.start = &past_cols);
        if (takes_moves(call)) CHECK_REFUSED(GP_ERR_NULL_POINTER, a.start = NULL);
    } else {
        CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, a.moves = GP_MOVES_FORWARD);
    }
    if (takes_goal(call)) {
        CHECK_REFUSED(GP_ERR_NULL_POINTER, a.goal = NULL);
        CHECK_REFUSED(GP_ERR_OUT_OF_BOUNDS, a.goal = &past_cols);
    }
    if (call == NEAREST) bad_targets(call, valid);
    if (call == CHOKEPOINTS)
        CHECK_REFUSED(GP_ERR_BAD_ARGUMENT, a.moves = GP_MOVES_FORWARD | GP_MOVE_PREV_ROW_NEXT_COL);
}

static void short_arrays(Call call, Arguments a) {
    for (a.capacity = 0; a.capacity < needs[call]; a.capacity++) {
        a.array = a.capacity ? outputs.array : NULL;
        CHECK_EQUAL(make(call, &a), GP_ERR_OUTPUT_TOO_SMALL);
        CHECK(untouched(outputs.array, sizeof outputs.array));
        CHECK(untouched(outputs.steps, sizeof outputs.steps));
        if (gives_count(call)) CHECK_EQUAL(count_given(call), needs[call]);
    }
}

static void empty_grid(Call call, Arguments a, uint32_t rows, uint32_t cols) {
    a.grid = a.targets = &(gp_grid){.rows = rows, .cols = cols};
    a.scratch = NULL;
    a.scratch_len = 0;
    CHECK_OK(make(call, &a));
    /* The text is "0", and no route has no length. */
    uint32_t nothing = call == COUNT_PATHS_DECIMAL                   ? 1
                       : call == DISTANCE_BETWEEN || call == NEAREST ? UINT32_MAX
                                                                     : 0;
    if (gives_count(call)) CHECK_EQUAL(count_given(call), nothing);
}

static void zero_modulus(void) {
    Scratch scratch = scratch_take(gp_count_paths_scratch(COLS));
    CHECK_EQUAL(
        gp_count_paths_mod(&valid_grid, 0, 0, 0, scratch.at, scratch.len, &outputs.count.u32),
        GP_ERR_BAD_ARGUMENT);
    scratch_give_back(scratch);
}

static void status_names(void) {
    for (gp_status status = GP_OK; status <= GP_ERR_TOO_LARGE + 1; status++) {
        CHECK(*gp_status_string(status));
        for (gp_status other = GP_OK; other < status; other++) {
            CHECK(!same_text(gp_status_string(status), gp_status_string(other)));
        }
    }
    CHECK(same_text(gp_status_string(INT32_MIN), gp_status_string(INT32_MAX)));
}

void test_statuses(void) {
    for (Call call = 0; call < CALLS; call++) {
        Scratch scratch = scratch_take(scratch_needed(call));
        const Arguments valid = {&valid_grid, &valid_grid,   GP_MOVES_FOUR, &origin,
                                 &far_corner, scratch.at,    scratch.len,   outputs.array,
                                 needs[call], &outputs.count};
        check_case = call;
        CHECK_OK(make(call, &valid));
        bad_grids(call, &valid);
        bad_ranges_and_walls(call, &valid);
        bad_arguments(call, &valid);
        short_arrays(call, valid);
        empty_grid(call, valid, 0, COLS);
        empty_grid(call, valid, ROWS, 0);
        scratch_give_back(scratch);
    }
    zero_modulus();
    status_names();
}
