/* What a handheld game holds: screens of rooms with scattered rocks, in three layouts. */
#ifndef LEVELS_H
#define LEVELS_H

#include "../../common/map.h"
#include "gridpath.h"

enum { MAX_SIDE = 64, MAX_AREA = MAX_SIDE * MAX_SIDE, TILE_IDS = 1024, PICKUP = 2 };

/* A pickup lies on open ground. It is the tile id or the byte PICKUP, or a bit of a second plane.
 */
typedef enum {
    SCREEN_ENTRIES, /* 16 bits: a tile id, under flip and palette bits */
    BYTES,          /* not zero for open */
    BITS,           /* set for open, lowest first */
    CELL_LAYOUTS
} CellLayout;

typedef struct {
    Map map;
    gp_grid grid, pickups;
    uint8_t open[MAX_AREA];
    union {
        uint16_t entries[MAX_AREA];
        uint8_t bytes[MAX_AREA];
    } cells;
} Level;

extern uint8_t is_solid[TILE_IDS];

/* The map depends on `side` and `seed`, and not on the layout. */
void level_generate(Level *level, uint32_t side, CellLayout layout, uint32_t seed);

#endif
