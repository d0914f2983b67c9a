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
    LAYOUTS
} Layout;

/* Borrows the grid's `cells` from the board. Bytes between cells stay uninitialised. */
gp_grid layout_store(Layout layout, const Map *map, uint32_t *random);

#endif
