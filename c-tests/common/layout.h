/* One map, stored in each of the ways that a gp_grid can describe. */
#ifndef LAYOUT_H
#define LAYOUT_H

#include "gridpath.h"
#include "map.h"

typedef enum {
    LAYOUT_BITS,
    LAYOUT_BITS_MSB_PADDED,
    LAYOUT_BYTES,
    LAYOUT_BARRIER_BYTES,
    LAYOUT_TEXT,
    LAYOUT_BYTE_SET,
    LAYOUT_BYTES_BY_COLUMN,
    LAYOUT_U16_FLAG,
    LAYOUT_U16_SET,
    LAYOUT_U16_FIELD,
    LAYOUT_U32_EMPTY,
    LAYOUT_U32_FLIPPED_SET,
    LAYOUT_SIGNED_BYTE_RANGE,
    LAYOUT_U16_RANGE,
    LAYOUTS
} Layout;

/* Borrows the grid's `cells` from the board. Bytes between cells stay uninitialised. */
gp_grid layout_store(Layout layout, const Map *map, uint32_t *random);

/* Gives the grid a random table of walls, and the map what each of its cells then bars. Borrows
 * both from the board, as the map's `walls`. */
void layout_add_walls(gp_grid *grid, Map *map, uint32_t *random);

/* A view of `count` rows from `first`, which is one of the grid's. */
gp_grid layout_rows(const gp_grid *grid, uint32_t first, uint32_t count);

#endif
