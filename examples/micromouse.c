/* A micromouse with no heap. It takes every wall that it has not seen to be absent, heads for the
 * centre by the shortest way that leaves, and floods again whenever it sees a new wall. */
#include <gridpath.h>
#include <stdbool.h>

enum { SIDE = 16, EAST = 1, SOUTH = 2 };

/* The real maze, which stands in for sensors and motors: `_` is south of a cell, and `|` east. */
static const char maze[SIDE][2 * SIDE + 2] = {
    "|  _   _ _ _ _ _ _ _  |  _ _  | |",
    "| | | |  _    |_  |  _| |  _| | |",
    "| | | |_ _| | |   | |  _| |  _| |",
    "| | |_  |  _|  _|_|_  |   | |   |",
    "|_  |  _| | | |  _   _ _| |_ _| |",
    "|  _| |  _|_  |_  |_ _  | | |  _|",
    "|_ _| | |  _ _ _ _|    _|_ _|_  |",
    "|  _ _|  _|   |     |  _ _   _  |",
    "| |  _| |  _| |_ _|_ _|  _|_ _ _|",
    "| |_ _  |_|  _ _ _ _|  _ _ _    |",
    "|_ _  |_  |  _  |  _ _ _ _ _ _| |",
    "|    _| | |   |  _| |   |   |   |",
    "| |_ _  |_ _| |_   _| |_ _ _ _| |",
    "| |  _   _ _|_  | |  _| |   |  _|",
    "| | |_ _|  _ _ _|_|_  |  _|_ _| |",
    "|_|_ _ _ _ _ _ _ _ _ _|_ _ _ _ _|",
};

static gp_cell mouse = {SIDE - 1, 0};

static bool has_wall(uint32_t row, uint32_t col, uint8_t side) {
    return maze[row][2 * col + (side == EAST ? 2 : 1)] != ' ';
}

/* Gives false on a crash. */
static bool drive_to(gp_cell to) {
    gp_cell first = to.row + to.col < mouse.row + mouse.col ? to : mouse;
    uint8_t side = to.row == mouse.row ? EAST : SOUTH;
    mouse = to;
    return !has_wall(first.row, first.col, side);
}

/* What the mouse has seen: EAST and SOUTH bits. A wall bars both ways, so one side of it is enough. */
static uint8_t seen[SIDE][SIDE];
static const uint8_t walls[] = {
    [EAST] = GP_WALL_NEXT_COL,
    [SOUTH] = GP_WALL_NEXT_ROW,
    [EAST | SOUTH] = GP_WALL_NEXT_COL | GP_WALL_NEXT_ROW,
};
static const gp_grid map = {
    .cells = seen, .len = sizeof seen, .rows = SIDE, .cols = SIDE,
    .open_when = GP_OPEN_ALWAYS, .walls = walls, .walls_len = sizeof walls,
};

/* Gives true for a wall that is new. */
static bool look_at(uint32_t row, uint32_t col, uint8_t side) {
    if (row >= SIDE || col >= SIDE || seen[row][col] & side || !has_wall(row, col, side)) return false;
    seen[row][col] |= side;
    return true;
}

static bool look_round(void) {
    bool is_new = look_at(mouse.row, mouse.col, EAST);
    is_new |= look_at(mouse.row, mouse.col, SOUTH);
    is_new |= look_at(mouse.row, mouse.col - 1, EAST);
    is_new |= look_at(mouse.row - 1, mouse.col, SOUTH);
    return is_new;
}

int main(void) {
    static const gp_cell centre[] = {{7, 7}, {7, 8}, {8, 7}, {8, 8}};
    static uint8_t scratch[GP_SCRATCH(SIDE, SIDE)], steps[SIDE * SIDE];

    for (unsigned moves = 0; moves < 1000; moves++) {
        if (look_round() || moves == 0) {
            if (gp_distances_u8(&map, GP_MOVES_FOUR, centre, 4, UINT32_MAX, scratch, sizeof scratch,
                                steps, sizeof steps) != GP_OK) return 1;
        }
        if (steps[mouse.row * SIDE + mouse.col] == UINT8_MAX) return 2; /* The centre is sealed. */

        gp_cell next;
        if (gp_next_step_u8(&map, GP_MOVES_FOUR, steps, sizeof steps, &mouse, &next) != GP_OK) return 1;
        if (!drive_to(next)) return 3;
        if ((mouse.row == 7 || mouse.row == 8) && (mouse.col == 7 || mouse.col == 8)) return 0;
    }
    return 4; /* The battery is flat. */
}
