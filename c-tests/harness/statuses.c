/* Every status from every call that can give it, with the outputs left alone. */
#include "harness.h"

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
    REGION_COUNT,
    REGIONS,
    LABEL_REGIONS,
    LABEL_REGIONS_U16,
    CALLS
} Call;

enum { ROWS = 3, COLS = 4, AREA = ROWS * COLS, UNTOUCHED = 0x5A };

/* The capacity that each call with an array needs, on `level` below. */
static const size_t needs[CALLS] = {
    [COUNT_PATHS_LIMBS] = 1, [COUNT_PATHS_DECIMAL] = 2,  [REACHABLE_CELLS] = 11,
    [REACHABLE_MASK] = ROWS, [DISTANCES] = AREA,         [DISTANCES_U16] = AREA,
    [DISTANCES_U8] = AREA,   [SHORTEST_PATH] = 6,        [REGIONS] = 1,
    [LABEL_REGIONS] = AREA,  [LABEL_REGIONS_U16] = AREA,
};
static const uint8_t level[AREA] = {1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1};
static const gp_grid valid_grid = {level, sizeof level, ROWS, .cols = COLS};
static const gp_cell origin = {0, 0}, far_corner = {ROWS - 1, COLS - 1};

typedef struct {
    const gp_grid *grid;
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
    union {
        uint32_t u32;
        uint64_t u64;
        size_t size;
    } count;
} outputs;

static bool takes_moves(Call call) { return call >= REACHABLE_COUNT; }
static bool takes_start(Call call) { return call < REGION_COUNT; }
static bool takes_goal(Call call) {
    return call == IS_REACHABLE || call == DISTANCE_BETWEEN || call == SHORTEST_PATH;
}
static bool gives_count(Call call) { return call < DISTANCES || call > DISTANCES_U8; }

static size_t scratch_needed(Call call) {
    if (call == TOP_COUNT) return gp_top_count_scratch(COLS);
    if (call <= COUNT_PATHS_MOD) return gp_count_paths_scratch(COLS);
    if (call <= COUNT_PATHS_DECIMAL) return gp_count_paths_exact_scratch(ROWS, COLS);
    if (call <= IS_REACHABLE) return gp_reachable_scratch(ROWS, COLS);
    return call <= SHORTEST_PATH ? gp_search_scratch(ROWS, COLS) : gp_regions_scratch(ROWS, COLS);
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
    case REGION_COUNT: return gp_region_count(MOVING, SCRATCH, a->count);
    case REGIONS: return gp_regions(MOVING, SCRATCH, ARRAY, a->count);
    case LABEL_REGIONS: return gp_label_regions(MOVING, SCRATCH, ARRAY, a->count);
    default: return gp_label_regions_u16(MOVING, SCRATCH, ARRAY, a->count);
    }
}

static bool untouched(const void *bytes, size_t len) {
    while (len && ((const uint8_t *)bytes)[len - 1] == UNTOUCHED) len--;
    return len == 0;
}

static uint64_t count_given(Call call) {
    if (call == COUNT_PATHS) return outputs.count.u64;
    bool is_size = (call >= COUNT_PATHS_LIMBS && call <= REACHABLE_MASK) || call == SHORTEST_PATH;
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

static void bad_arguments(Call call, const Arguments *valid) {
    static const gp_cell past_rows = {ROWS, 0}, past_cols = {0, COLS};
    CHECK_REFUSED(GP_ERR_NULL_POINTER, a.scratch = NULL);
    CHECK_REFUSED(GP_ERR_SCRATCH_TOO_SMALL, a.scratch_len--);
    CHECK_REFUSED(GP_ERR_SCRATCH_TOO_SMALL, (a.scratch = NULL, a.scratch_len = 0));
    if (needs[call]) CHECK_REFUSED(GP_ERR_NULL_POINTER, a.array = NULL);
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
}

static void short_arrays(Call call, Arguments a) {
    for (a.capacity = 0; a.capacity < needs[call]; a.capacity++) {
        a.array = a.capacity ? outputs.array : NULL;
        CHECK_EQUAL(make(call, &a), GP_ERR_OUTPUT_TOO_SMALL);
        CHECK(untouched(outputs.array, sizeof outputs.array));
        if (gives_count(call)) CHECK_EQUAL(count_given(call), needs[call]);
    }
}

static void empty_grid(Call call, Arguments a, uint32_t rows, uint32_t cols) {
    a.grid = &(gp_grid){.rows = rows, .cols = cols};
    a.scratch = NULL;
    a.scratch_len = 0;
    CHECK_OK(make(call, &a));
    /* The text is "0", and no route has no length. */
    uint32_t nothing = call == COUNT_PATHS_DECIMAL ? 1 : call == DISTANCE_BETWEEN ? UINT32_MAX : 0;
    if (gives_count(call)) CHECK_EQUAL(count_given(call), nothing);
}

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
        const Arguments valid = {&valid_grid, GP_MOVES_FOUR, &origin,     &far_corner,   scratch.at,
                                 scratch.len, outputs.array, needs[call], &outputs.count};
        check_case = call;
        CHECK_OK(make(call, &valid));
        bad_grids(call, &valid);
        bad_arguments(call, &valid);
        short_arrays(call, valid);
        empty_grid(call, valid, 0, COLS);
        empty_grid(call, valid, ROWS, 0);
        scratch_give_back(scratch);
    }
    bad_barriers();
    bad_streams();
    bad_steps();
    zero_modulus();
    status_names();
}
