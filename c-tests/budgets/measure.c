/* Prints what each call costs, as lines for .ci/budgets.py to read. */
#include "../common/layout.h"
#include "bfs.h"
#include "meter.h"
#include "race.h"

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
static uint32_t listed_steps[MAX_AREA];
/* A search gets no more scratch than it asks for, or its lists would never spill. */
static size_t scratch_len, search_scratch_len;

/* Of the open cells of LAYOUT_BYTES, a few in a hundred have one of these ids. */
static const uint8_t walls[32] = {
    [7] = GP_WALL_NEXT_COL, [13] = GP_WALL_NEXT_ROW, [19] = GP_NO_ENTRY(GP_MOVE_PREV_ROW)};

static void require(bool holds, const char *what) {
    if (!holds) print_failure(what);
}

static void print_call(const char *kind, const char *call, const gp_grid *grid) {
    board_write(kind);
    board_write(call);
    board_write(grid->walls_len ? "-with-walls " : " ");
}

/* Instructions are reported only for a map with a name. */
static void report(const char *call, const gp_grid *grid, const char *map_name, gp_status status,
                   Cost cost) {
    require(status == GP_OK || status == GP_ERR_OVERFLOW, call);
    print_call("stack ", call, grid);
    print_number("", cost.stack);
    if (map_name) {
        print_call("\nrun ", call, grid);
        board_write(map_name);
        print_number(" ", cost.instructions);
    }
    board_write("\n");
}

#define MEASURE(call, ...)                           \
    do {                                             \
        Cost cost;                                   \
        gp_status status;                            \
        METER(cost, status = call(__VA_ARGS__));     \
        report(#call, grid, map_name, status, cost); \
    } while (0)
#define SCRATCH scratch, scratch_len
#define SEARCH_SCRATCH scratch, search_scratch_len
#define ALL_SCRATCH scratch, sizeof scratch

/* These build grids of bits, which cannot hold walls. */
static void measure_builders(const Map *map, const gp_grid *grid, const char *map_name) {
    static const uint8_t round[] = {0x0E, 0x1F, 0x1F, 0x1F, 0x0E};
    const gp_grid robot = {round, sizeof round, 5, 5, .format = GP_FORMAT_BITS_LSB};
    const gp_grid layers[] = {*grid, *grid};
    const gp_cell middle = {2, 2};
    size_t barrier_count = 0;
    gp_grid built;
    if (grid->walls_len) return;
    for (uint32_t at = 0; at < map_area(map); at++) {
        if (!map->open[at]) listed[barrier_count++] = (gp_cell){at / map->cols, at % map->cols};
    }
    MEASURE(gp_grid_from_barriers, map->rows, map->cols, listed, barrier_count, out.u8, MAX_AREA,
            &built);
    MEASURE(gp_grid_from_layers, layers, 2, out.u8, MAX_AREA, &built);
    MEASURE(gp_grid_for_footprint, grid, &robot, &middle, out.u8, MAX_AREA, &built);
}

static void measure_fixed_moves(const gp_grid *grid, const char *map_name) {
    uint32_t count;
    uint64_t paths;
    size_t len;
    gp_top_stream stream, copy;
    MEASURE(gp_is_open, grid, &origin, &count);
    MEASURE(gp_reachable_top_count, grid, 0, 0, SCRATCH, &count);
    MEASURE(gp_top_stream_start, grid->cols, 0, SCRATCH, &stream);
    MEASURE(gp_top_stream_feed, &stream, grid, &count);
    MEASURE(gp_top_stream_mask, &stream, out.u8, MAX_AREA);
    MEASURE(gp_top_stream_copy, &stream, out.u8, MAX_AREA, &copy);
    MEASURE(gp_count_paths, grid, 0, 0, SCRATCH, &paths);
    MEASURE(gp_count_paths_mod, grid, 0, 0, 1000000007, SCRATCH, &count);
    MEASURE(gp_count_paths_limbs, grid, 0, 0, ALL_SCRATCH, out.u32, MAX_AREA, &len);
    MEASURE(gp_count_paths_decimal, grid, 0, 0, ALL_SCRATCH, out.text, MAX_AREA, &len);
}

static gp_cell farthest_cell(const gp_grid *grid, const uint32_t *steps) {
    uint32_t farthest = 0;
    for (uint32_t at = 0; at < grid->rows * grid->cols; at++) {
        if (steps[at] != UINT32_MAX && steps[at] > steps[farthest]) farthest = at;
    }
    return (gp_cell){farthest / grid->cols, farthest % grid->cols};
}

static gp_grid only_cell(const gp_grid *grid, gp_cell cell) {
    static uint8_t bits[MAX_AREA];
    gp_grid only;
    gp_status status =
        gp_grid_from_barriers(grid->rows, grid->cols, &cell, 1, bits, sizeof bits, &only);
    require(status == GP_OK, "marking a target");
    only.open_when = only.open_when == GP_OPEN_ZERO ? GP_OPEN_NONZERO : GP_OPEN_ZERO;
    return only;
}

static void measure_moves(const gp_grid *grid, gp_moves moves, const char *map_name) {
    uint32_t count;
    size_t len;
    gp_cell next;
    MEASURE(gp_reachable_count, grid, moves, &origin, 1, SCRATCH, &len);
    MEASURE(gp_reachable_cells, grid, moves, &origin, 1, SCRATCH, out.cells, MAX_AREA, &len);
    MEASURE(gp_reachable_mask, grid, moves, &origin, 1, SCRATCH, out.u8, MAX_AREA, &len);

    MEASURE(gp_distances, grid, moves, &origin, 1, UINT32_MAX, SEARCH_SCRATCH, out.u32, MAX_AREA);
    const gp_cell goal = farthest_cell(grid, out.u32);
    MEASURE(gp_next_step, grid, moves, out.u32, MAX_AREA, &goal, &next);
    MEASURE(gp_distances_u16, grid, moves, &origin, 1, UINT32_MAX, SEARCH_SCRATCH, out.u16,
            MAX_AREA);
    MEASURE(gp_next_step_u16, grid, moves, out.u16, MAX_AREA, &goal, &next);
    MEASURE(gp_distances_u8, grid, moves, &origin, 1, UINT8_MAX - 1, SEARCH_SCRATCH, out.u8,
            MAX_AREA);
    MEASURE(gp_next_step_u8, grid, moves, out.u8, MAX_AREA, &goal, &next);
    MEASURE(gp_is_reachable, grid, moves, &origin, &goal, SCRATCH, &count);
    MEASURE(gp_distance_between, grid, moves, &origin, &goal, UINT32_MAX, SEARCH_SCRATCH, &count);
    MEASURE(gp_shortest_path, grid, moves, &origin, &goal, SEARCH_SCRATCH, out.cells, MAX_AREA,
            &len);

    const gp_grid targets = only_cell(grid, goal);
    MEASURE(gp_nearest, grid, moves, &origin, &targets, UINT32_MAX, SCRATCH, &next, &count);
    MEASURE(gp_closest_reachable, grid, moves, &origin, &goal, SCRATCH, &next, &count);
    MEASURE(gp_cells_within, grid, moves, &origin, 1, 6, SCRATCH, out.cells, listed_steps, MAX_AREA,
            &len);
    MEASURE(gp_chokepoints, grid, moves, &origin, &goal, SCRATCH, out.cells, MAX_AREA, &len);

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
    MEASURE(gp_distances, grid, GP_MOVES_FOUR, listed, count, UINT32_MAX, SEARCH_SCRATCH, out.u32,
            MAX_AREA);
    MEASURE(gp_distances_u16, grid, GP_MOVES_FOUR, listed, count, UINT32_MAX, SEARCH_SCRATCH,
            out.u16, MAX_AREA);
    MEASURE(gp_distances_u8, grid, GP_MOVES_FOUR, listed, count, UINT32_MAX, SEARCH_SCRATCH, out.u8,
            MAX_AREA);
    MEASURE(gp_cells_within, grid, GP_MOVES_FOUR, listed, count, UINT32_MAX, SCRATCH, out.cells,
            listed_steps, MAX_AREA, &len);
}

/* Takes the calls down their other branches, in case one of those needs more stack. */
static void measure_stack(const Map *map, const gp_grid *grid, const char *map_name) {
    map_name = NULL;
    measure_builders(map, grid, NULL);
    measure_fixed_moves(grid, NULL);
    measure_moves(grid, GP_MOVES_FOUR, NULL);
    measure_crowded_starts(map, grid, NULL);
    MEASURE(gp_distances_u16, grid, GP_MOVES_FOUR, &origin, 1, 5, SEARCH_SCRATCH, out.u16,
            MAX_AREA);
    measure_moves(grid, GP_MOVES_EIGHT, NULL);
    measure_moves(grid, GP_MOVES_EIGHT | GP_CORNERS_EITHER | GP_ENDS_OPEN, NULL);
    measure_moves(grid, gp_moves_reversed(GP_MOVES_FOUR) | GP_ENDS_OPEN, NULL);
    /* Open ends have the targets read as the grid is, in whatever layout they have. */
    MEASURE(gp_nearest, grid, GP_MOVES_FOUR | GP_ENDS_OPEN, &origin, grid, UINT32_MAX, SCRATCH,
            out.cells, listed_steps);
    measure_moves(grid, GP_MOVES_RIGHT_DOWN | GP_MOVE_PREV_ROW_NEXT_COL | GP_CORNERS_IGNORE, NULL);
}

/* A search may find out in a way of its own that its goal is cut off. */
static void measure_sealed_goal(const Map *map, const gp_grid *grid, const char *map_name) {
    map_name = NULL;
    for (int eight = 0; eight <= 1; eight++) {
        const gp_moves moves = eight ? GP_MOVES_EIGHT : GP_MOVES_FOUR;
        MEASURE(gp_distances, grid, moves, &origin, 1, UINT32_MAX, SEARCH_SCRATCH, out.u32,
                MAX_AREA);
        size_t at = map_area(map) - 1, len;
        while (at && (!map->open[at] || out.u32[at] != UINT32_MAX)) at--;
        require(at, "sealing a goal");
        const gp_cell goal = {at / map->cols, at % map->cols};
        MEASURE(gp_distance_between, grid, moves, &origin, &goal, UINT32_MAX, SEARCH_SCRATCH,
                out.u32);
        MEASURE(gp_shortest_path, grid, moves, &origin, &goal, SEARCH_SCRATCH, out.cells, MAX_AREA,
                &len);
        MEASURE(gp_closest_reachable, grid, moves, &origin, &goal, SCRATCH, out.cells,
                listed_steps);
        MEASURE(gp_chokepoints, grid, moves, &origin, &goal, SCRATCH, out.cells, MAX_AREA, &len);
    }
}

static void on_map(MapKind kind, uint32_t rows, uint32_t cols, Layout layout, bool has_walls,
                   void measure(const Map *, const gp_grid *, const char *)) {
    uint32_t random = 1;
    Map map = map_generate(kind, rows, cols, &random);
    /* With its last cell blocked, a path count would have nothing to do. */
    map.open[map_area(&map) - 1] = 1;
    gp_grid grid = layout_store(layout, &map, &random);
    if (has_walls) grid.walls = walls, grid.walls_len = sizeof walls;
    scratch_len = gp_scratch(rows, cols);
    search_scratch_len = has_walls ? scratch_len : gp_search_scratch(rows, cols);
    measure(&map, &grid, map_names[kind]);
    board_give_back((void *)grid.cells);
    board_give_back(map.open);
}

static void measure_stack_on_every_layout(bool has_walls) {
    for (Layout layout = 0; layout < LAYOUTS; layout++) {
        on_map(MAP_WALLS_10, 13, 11, layout, has_walls, measure_stack);
        on_map(MAP_WALLS_10, 41, 70, layout, has_walls, measure_stack);
    }
    on_map(MAP_OPEN, 130, 130, LAYOUT_BYTES, has_walls, measure_stack);
    on_map(MAP_MAZE, 129, 129, LAYOUT_BYTES, has_walls, measure_stack);
    on_map(MAP_WALLS_25, 130, 130, LAYOUT_BYTES, has_walls, measure_sealed_goal);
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
        for (int has_walls = 0; has_walls <= 1; has_walls++) {
            measure_stack_on_every_layout(has_walls);
            for (Layout layout = 0; layout < LAYOUTS; layout++)
                on_map(MAP_WALLS_10, 20, 600, layout, has_walls, measure_stack);
        }
    }
    return 0;
}
#else
static void measure_instructions(const Map *map, const gp_grid *grid, const char *map_name) {
    measure_builders(map, grid, map_name);
    measure_fixed_moves(grid, map_name);
    measure_moves(grid, GP_MOVES_FOUR, map_name);
}

static void race_bfs(const Map *map, const gp_grid *grid, const char *map_name) {
    Cost ours, peer;
    gp_status status;
    uint32_t top, want;
    size_t reached;
    METER(ours, status = gp_reachable_top_count(grid, 0, 0, SCRATCH, &top));
    METER(peer, want = bfs_top_count(grid, origin));
    require(status == GP_OK && top == want, "the top count");
    print_race("gp_reachable_top_count", map_name, map->rows, ours.instructions, peer.instructions);

    METER(ours, status = gp_reachable_count(grid, GP_MOVES_FOUR, &origin, 1, SCRATCH, &reached));
    METER(peer, want = bfs_reachable_count(grid, origin));
    require(status == GP_OK && reached == want, "the reachable count");
    print_race("gp_reachable_count", map_name, map->rows, ours.instructions, peer.instructions);
}

static void check_meter(void) {
    Cost cost;
    METER(cost, __asm__ volatile("push {r0-r3}; .rept 98; nop; .endr; pop {r0-r3}"));
    require(cost.stack == 16 && cost.instructions >= 100 && cost.instructions <= 105, "the meter");
}

int main(void) {
    check_meter();
    measure_stack_on_every_layout(false);
    measure_stack_on_every_layout(true);
    if (STACK_ONLY) return 0;
    for (MapKind kind = 0; kind < MAP_KINDS; kind++)
        on_map(kind, SIDE, SIDE, LAYOUT_BITS, false, measure_instructions);
    /* Thin walls would cut the maps of corridors short. */
    for (MapKind kind = 0; kind <= MAP_WALLS_25; kind++)
        on_map(kind, SIDE, SIDE, LAYOUT_BYTES, true, measure_instructions);

    /* The checkerboard is left out: a search there ends at its first cell. */
    for (MapKind kind = 0; kind < MAP_CHECKERBOARD; kind++) {
        for (uint32_t side = 16; side <= 128; side *= 2)
            on_map(kind, side, side, LAYOUT_BITS, false, race_bfs);
    }
    return 0;
}
#endif
