/* A maze robot with no heap: it checks that its dock can be reached, then drives there by the
 * shortest way. The floor plan stays in flash, and the header's macros size every buffer at compile
 * time. */
#include "gridpath.h"

#define ROWS 12
#define COLS 16

/* One bit a cell, highest first, so that the plan reads as it is drawn. A set bit is a wall. */
static const uint8_t walls[GP_MASK_BYTES(ROWS, COLS)] = {
    0x08, 0x00, /* ....#........... */
    0x6B, 0xDE, /* .##.#.####.####. */
    0x42, 0x02, /* .#....#.......#. */
    0x5E, 0xFA, /* .#.####.#####.#. */
    0x10, 0x8A, /* ...#....#...#.#. */
    0xF7, 0xAB, /* ####.####.#.#.## */
    0x04, 0x28, /* .....#....#.#... */
    0x7D, 0xEE, /* .#####.####.###. */
    0x41, 0x02, /* .#.....#......#. */
    0x5F, 0x7E, /* .#.#####.######. */
    0x10, 0x40, /* ...#.....#...... */
    0xC5, 0xDE, /* ##...#.###.####. */
};

static const gp_grid floor_plan = {
    .cells = walls,
    .len = sizeof walls,
    .rows = ROWS,
    .cols = COLS,
    .format = GP_FORMAT_BITS_MSB,
    .open_when = GP_OPEN_ZERO,
};

/* Scratch holds nothing between calls, so one buffer serves them all. */
static union {
    uint8_t reachable[GP_REACHABLE_SCRATCH(ROWS, COLS)];
    uint8_t search[GP_SEARCH_SCRATCH(ROWS, COLS)];
} scratch;

static uint8_t steps_to_dock[ROWS * COLS];

static const gp_cell dock = {11, 15};
static gp_cell robot = {0, 0};

static void drive_to(gp_cell cell) { robot = cell; /* Real firmware would run its motors here. */ }

int main(void) {
    uint32_t reachable;
    gp_status status = gp_is_reachable(&floor_plan, GP_MOVES_FOUR, &robot, &dock, &scratch,
                                       sizeof scratch, &reachable);
    if (status != GP_OK || !reachable) return 1;

    /* Distances from the dock lead home from anywhere, even after the robot has been picked up and
     * moved. */
    status = gp_distances_u8(&floor_plan, GP_MOVES_FOUR, &dock, 1, UINT32_MAX, &scratch,
                             sizeof scratch, steps_to_dock, sizeof steps_to_dock);
    if (status != GP_OK) return 1;

    for (unsigned left = steps_to_dock[robot.row * COLS + robot.col]; left > 0; left--) {
        gp_cell next;
        status = gp_next_step_u8(&floor_plan, GP_MOVES_FOUR, steps_to_dock, sizeof steps_to_dock,
                                 &robot, &next);
        if (status != GP_OK) return 1;
        drive_to(next);
    }
    return robot.row == dock.row && robot.col == dock.col ? 0 : 1;
}
