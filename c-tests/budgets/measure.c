/* Prints what each call costs, as lines for .ci/budgets.py to read. */
#include "../boards/board.h"
#include "../common/layout.h"
#include "../common/print.h"
#include "bfs.h"
#include "meter.h"

#ifndef STACK_ONLY
#define STACK_ONLY 0
#endif

enum { SIDE = 64, MAX_AREA = 130 * 130 };

static const char *const map_names[MAP_KINDS] = {
    "open", "10%-walls",      "25%-walls",         "35%-walls", "rooms",
    "maze", "row-serpentine", "column-serpentine", "spiral",    "checkerboard",
};
static const gp_cell origin = {0, 0};

static _Alignas(uint32_t) uint8_t scratch[1 << 17];
static union {
    uint8_t u8[MAX_AREA];
    uint16_t u16[MAX_AREA];
    uint32_t u32[MAX_AREA];
    char text[MAX_AREA];
    gp_cell cells[MAX_AREA];
    gp_region regions[MAX_AREA];
} out;
static gp_cell listed[MAX_AREA];

static void require(bool holds, const char *what) {
    if (!holds) print_failure(what);
}

static void print_words(const char *kind, const char *call, const char *map_name) {
    board_write(kind);
    board_write(call);
    board_write(" ");
    board_write(map_name);
}

/* Instructions are reported only for a map with a name. */
static void report(const char *call, const char *map_name, gp_status status, Cost cost) {
    require(status == GP_OK || status == GP_ERR_OVERFLOW, call);
    print_words("stack ", call, "");
    print_number("", cost.stack);
    if (map_name) {
        print_words("\nrun ", call, map_name);
        print_number(" ", cost.instructions);
    }
    board_write("\n");
}

#define MEASURE(call, ...)                       \
    do {                                         \
        Cost cost;                               \
        gp_status status;                        \
        METER(cost, status = call(__VA_ARGS__)); \
        report(#call, map_name, status, cost);   \
    } while (0)
#define SCRATCH scratch, sizeof scratch

static void measure_fixed_moves(const Map *map, const gp_grid *grid, const char *map_name) {
    uint32_t count;
    uint64_t paths;
    size_t len, barrier_count = 0;
    gp_top_stream stream;
    gp_grid built;
    for (uint32_t at = 0; at < map_area(map); at++) {
        if (!map->open[at]) listed[barrier_count++] = (gp_cell){at / map->cols, at % map->cols};
    }
    MEASURE(gp_grid_from_barriers, map->rows, map->cols, listed, barrier_count, out.u8, MAX_AREA,
            &built);
    MEASURE(gp_reachable_top_count, grid, 0, 0, SCRATCH, &count);
    MEASURE(gp_top_stream_start, map->cols, 0, SCRATCH, &stream);
    MEASURE(gp_top_stream_feed, &stream, grid, &count);
    MEASURE(gp_count_paths, grid, 0, 0, SCRATCH, &paths);
    MEASURE(gp_count_paths_mod, grid, 0, 0, 1000000007, SCRATCH, &count);
    MEASURE(gp_count_paths_limbs, grid, 0, 0, SCRATCH, out.u32, MAX_AREA, &len);
    MEASURE(gp_count_paths_decimal, grid, 0, 0, SCRATCH, out.text, MAX_AREA, &len);
}

static gp_cell farthest_cell(const gp_grid *grid, const uint32_t *steps) {
    uint32_t farthest = 0;
    for (uint32_t at = 0; at < grid->rows * grid->cols; at++) {
        if (steps[at] != UINT32_MAX && steps[at] > steps[farthest]) farthest = at;
    }
    return (gp_cell){farthest / grid->cols, farthest % grid->cols};
}

static void measure_moves(const gp_grid *grid, gp_moves moves, const char *map_name) {
    uint32_t count;
    size_t len;
    gp_cell next;
    MEASURE(gp_reachable_count, grid, moves, &origin, 1, SCRATCH, &len);
    MEASURE(gp_reachable_cells, grid, moves, &origin, 1, SCRATCH, out.cells, MAX_AREA, &len);
    MEASURE(gp_reachable_mask, grid, moves, &origin, 1, SCRATCH, out.u8, MAX_AREA, &len);

    MEASURE(gp_distances, grid, moves, &origin, 1, UINT32_MAX, SCRATCH, out.u32, MAX_AREA);
    const gp_cell goal = farthest_cell(grid, out.u32);
    MEASURE(gp_next_step, grid, moves, out.u32, MAX_AREA, &goal, &next);
    MEASURE(gp_distances_u16, grid, moves, &origin, 1, UINT32_MAX, SCRATCH, out.u16, MAX_AREA);
    MEASURE(gp_next_step_u16, grid, moves, out.u16, MAX_AREA, &goal, &next);
    MEASURE(gp_distances_u8, grid, moves, &origin, 1, UINT8_MAX - 1, SCRATCH, out.u8, MAX_AREA);
    MEASURE(gp_next_step_u8, grid, moves, out.u8, MAX_AREA, &goal, &next);
    MEASURE(gp_is_reachable, grid, moves, &origin, &goal, SCRATCH, &count);
    MEASURE(gp_distance_between, grid, moves, &origin, &goal, UINT32_MAX, SCRATCH, &count);
    MEASURE(gp_shortest_path, grid, moves, &origin, &goal, SCRATCH, out.cells, MAX_AREA, &len);

    moves |= gp_moves_reversed(moves);
    MEASURE(gp_region_count, grid, moves, SCRATCH, &count);
    MEASURE(gp_regions, grid, moves, SCRATCH, out.regions, MAX_AREA, &count);
    MEASURE(gp_label_regions, grid, moves, SCRATCH, out.u32, MAX_AREA, &count);
    MEASURE(gp_label_regions_u16, grid, moves, SCRATCH, out.u16, MAX_AREA, &count);
}

/* With every other cell a start, a search's front outgrows its lists. */
static void measure_crowded_starts(const Map *map, const gp_grid *grid, const char *map_name) {
    size_t count = map_area(map) / 2, len;
    for (uint32_t at = 0; at < count; at++)
        listed[at] = (gp_cell){2 * at / map->cols, 2 * at % map->cols};
    MEASURE(gp_reachable_count, grid, GP_MOVES_FOUR, listed, count, SCRATCH, &len);
    MEASURE(gp_distances, grid, GP_MOVES_FOUR, listed, count, UINT32_MAX, SCRATCH, out.u32,
            MAX_AREA);
    MEASURE(gp_distances_u16, grid, GP_MOVES_FOUR, listed, count, UINT32_MAX, SCRATCH, out.u16,
            MAX_AREA);
    MEASURE(gp_distances_u8, grid, GP_MOVES_FOUR, listed, count, UINT32_MAX, SCRATCH, out.u8,
            MAX_AREA);
}

/* Takes the calls down their other branches, in case one of those needs more stack. */
static void measure_stack(const Map *map, const gp_grid *grid, const char *map_name) {
    map_name = NULL;
    measure_fixed_moves(map, grid, NULL);
    measure_moves(grid, GP_MOVES_FOUR, NULL);
    measure_crowded_starts(map, grid, NULL);
    MEASURE(gp_distances_u16, grid, GP_MOVES_FOUR, &origin, 1, 5, SCRATCH, out.u16, MAX_AREA);
    measure_moves(grid, GP_MOVES_EIGHT, NULL);
    measure_moves(grid, GP_MOVES_EIGHT | GP_CORNERS_EITHER, NULL);
    measure_moves(grid, GP_MOVES_RIGHT_DOWN | GP_MOVE_PREV_ROW_NEXT_COL | GP_CORNERS_IGNORE, NULL);
}

/* A search may find out in a way of its own that its goal is cut off. */
static void measure_sealed_goal(const Map *map, const gp_grid *grid, const char *map_name) {
    map_name = NULL;
    for (int eight = 0; eight <= 1; eight++) {
        const gp_moves moves = eight ? GP_MOVES_EIGHT : GP_MOVES_FOUR;
        MEASURE(gp_distances, grid, moves, &origin, 1, UINT32_MAX, SCRATCH, out.u32, MAX_AREA);
        size_t at = map_area(map) - 1, len;
        while (at && (!map->open[at] || out.u32[at] != UINT32_MAX)) at--;
        require(at, "sealing a goal");
        const gp_cell goal = {at / map->cols, at % map->cols};
        MEASURE(gp_distance_between, grid, moves, &origin, &goal, UINT32_MAX, SCRATCH, out.u32);
        MEASURE(gp_shortest_path, grid, moves, &origin, &goal, SCRATCH, out.cells, MAX_AREA, &len);
    }
}

static void on_map(MapKind kind, uint32_t rows, uint32_t cols, Layout layout,
                   void measure(const Map *, const gp_grid *, const char *)) {
    uint32_t random = 1;
    Map map = map_generate(kind, rows, cols, &random);
    /* With its last cell blocked, a path count would have nothing to do. */
    map.open[map_area(&map) - 1] = 1;
    gp_grid grid = layout_store(layout, &map, &random);
    measure(&map, &grid, map_names[kind]);
    board_give_back((void *)grid.cells);
    board_give_back(map.open);
}

static void measure_stack_on_every_layout(void) {
    for (Layout layout = 0; layout < LAYOUTS; layout++) {
        on_map(MAP_WALLS_10, 13, 11, layout, measure_stack);
        on_map(MAP_WALLS_10, 41, 70, layout, measure_stack);
    }
    on_map(MAP_OPEN, 130, 130, LAYOUT_BYTES, measure_stack);
    on_map(MAP_MAZE, 129, 129, LAYOUT_BYTES, measure_stack);
    on_map(MAP_WALLS_25, 130, 130, LAYOUT_BYTES, measure_sealed_goal);
}

#if __STDC_HOSTED__
__attribute__((noinline)) static void use_a_kibibyte(void) {
    volatile uint8_t bytes[1024];
    bytes[0] = 0;
    (void)bytes;
}

int main(void) {
    Cost cost;
    METER(cost, use_a_kibibyte());
    require(cost.stack >= 1024 && cost.stack <= 1100, "the meter");
    for (uint32_t level = GP_CPU_PORTABLE; level <= GP_CPU_NEON; level++) {
        if (gp_set_cpu_level(level) != GP_OK) continue;
        measure_stack_on_every_layout();
        for (Layout layout = 0; layout < LAYOUTS; layout++)
            on_map(MAP_WALLS_10, 20, 600, layout, measure_stack);
    }
    return 0;
}
#else
static void measure_instructions(const Map *map, const gp_grid *grid, const char *map_name) {
    measure_fixed_moves(map, grid, map_name);
    measure_moves(grid, GP_MOVES_FOUR, map_name);
}

static void report_race(const char *call, const char *map_name, uint32_t side, Cost ours,
                        Cost peer) {
    print_words("race ", call, map_name);
    print_number(" ", side);
    print_number(" ", ours.instructions);
    print_number(" ", peer.instructions);
    board_write("\n");
}

static void race_bfs(const Map *map, const gp_grid *grid, const char *map_name) {
    Cost ours, peer;
    gp_status status;
    uint32_t top, want;
    size_t reached;
    METER(ours, status = gp_reachable_top_count(grid, 0, 0, SCRATCH, &top));
    METER(peer, want = bfs_top_count(grid, origin));
    require(status == GP_OK && top == want, "the top count");
    report_race("gp_reachable_top_count", map_name, map->rows, ours, peer);

    METER(ours, status = gp_reachable_count(grid, GP_MOVES_FOUR, &origin, 1, SCRATCH, &reached));
    METER(peer, want = bfs_reachable_count(grid, origin));
    require(status == GP_OK && reached == want, "the reachable count");
    report_race("gp_reachable_count", map_name, map->rows, ours, peer);
}

static void check_meter(void) {
    Cost cost;
    METER(cost, __asm__ volatile("push {r0-r3}; .rept 98; nop; .endr; pop {r0-r3}"));
    require(cost.stack == 16 && cost.instructions >= 100 && cost.instructions <= 105, "the meter");
}

int main(void) {
    check_meter();
    measure_stack_on_every_layout();
    if (STACK_ONLY) return 0;
    for (MapKind kind = 0; kind < MAP_KINDS; kind++)
        on_map(kind, SIDE, SIDE, LAYOUT_BITS, measure_instructions);

    /* The checkerboard is left out: a search there ends at its first cell. */
    for (MapKind kind = 0; kind < MAP_CHECKERBOARD; kind++) {
        for (uint32_t side = 16; side <= 128; side *= 2)
            on_map(kind, side, side, LAYOUT_BITS, race_bfs);
    }
    return 0;
}
#endif
