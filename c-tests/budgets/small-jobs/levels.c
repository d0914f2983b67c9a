#include "levels.h"

#include "../../common/random.h"

enum { LEAST_ROOM = 5, DOOR = 2, CELLS_PER_PICKUP = 100 };

uint8_t is_solid[TILE_IDS];

/* Splits an area with a wall that has a door or two, and each part likewise, until the parts are
 * rooms. `across` and `along` are the steps between cells along its two sides. */
static void divide(uint8_t *corner, uint32_t width, uint32_t across, uint32_t length,
                   uint32_t along, uint32_t *random) {
    if (width < length) {
        divide(corner, length, along, width, across, random);
        return;
    }
    if (width <= 2 * LEAST_ROOM + random_below(random, 8)) return;
    uint32_t wall = LEAST_ROOM + random_below(random, width - 2 * LEAST_ROOM);
    uint8_t *first = corner + wall * across;
    for (uint32_t at = 0; at < length; at++) first[at * along] = 0;
    for (uint32_t doors = 1 + length / 12; doors; doors--) {
        uint32_t door = random_below(random, length - DOOR + 1);
        for (uint32_t at = door; at < door + DOOR; at++) first[at * along] = 1;
    }
    divide(corner, wall, across, length, along, random);
    divide(first + across, width - wall - 1, across, length, along, random);
}

static uint16_t screen_entry(uint8_t cell, uint32_t *random) {
    for (;;) {
        uint16_t entry = (uint16_t)random_word(random), id = entry % TILE_IDS;
        if (cell == PICKUP) return (uint16_t)(entry - id + PICKUP);
        if (id != PICKUP && is_solid[id] != cell) return entry;
    }
}

static void store(Level *level, CellLayout layout, uint32_t *random) {
    uint32_t side = level->map.cols, area = side * side, tiles = 0;
    gp_grid *grid = &level->grid;
    *grid = (gp_grid){.cells = &level->cells, .len = area, .rows = side, .cols = side};
    switch (layout) {
    case SCREEN_ENTRIES:
        /* Every level has the same tiles. */
        for (uint32_t id = 0; id < TILE_IDS; id++) is_solid[id] = random_below(&tiles, 3) == 0;
        is_solid[PICKUP] = false;
        for (uint32_t at = 0; at < area; at++)
            level->cells.entries[at] = screen_entry(level->open[at], random);
        grid->len = area * sizeof(uint16_t);
        grid->format = GP_FORMAT_U16;
        grid->open_when = GP_OPEN_NOT_IN_SET;
        grid->mask = TILE_IDS - 1;
        grid->set = is_solid;
        grid->set_len = TILE_IDS;
        break;
    case BYTES:
        for (uint32_t at = 0; at < area; at++) level->cells.bytes[at] = level->open[at];
        break;
    default:
        for (uint32_t at = 0; at < area; at++) {
            uint8_t *byte = &level->cells.bytes[at / 8];
            *byte = (uint8_t)(*byte >> 1 | (level->open[at] != 0) << 7);
            byte += area / 8;
            *byte = (uint8_t)(*byte >> 1 | (level->open[at] == PICKUP) << 7);
        }
        grid->len = area / 8;
        grid->format = GP_FORMAT_BITS_LSB;
    }
}

static gp_grid pickups_of(gp_grid grid) {
    if (grid.format == GP_FORMAT_BITS_LSB) {
        grid.cells = (const uint8_t *)grid.cells + grid.len;
    } else {
        grid.open_when = GP_OPEN_EQUAL;
        grid.value = PICKUP;
        grid.set = NULL;
        grid.set_len = 0;
    }
    return grid;
}

void level_generate(Level *level, uint32_t side, CellLayout layout, uint32_t seed) {
    uint32_t random = seed, rock_percent = 4 + random_below(&random, 9);
    level->map = (Map){.rows = side, .cols = side, .open = level->open};
    for (uint32_t at = 0; at < side * side; at++)
        level->open[at] = random_below(&random, 100) >= rock_percent;
    divide(level->open, side, 1, side, side, &random);
    for (uint32_t at = 0; at < side * side; at++) {
        if (level->open[at] && !random_below(&random, CELLS_PER_PICKUP)) level->open[at] = PICKUP;
    }
    store(level, layout, &random);
    level->pickups = pickups_of(level->grid);
}
