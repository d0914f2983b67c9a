/* Generated maps, from the easiest to the most winding. */
#ifndef MAP_H
#define MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t rows, cols;
    uint8_t *open;  /* a byte a cell, 1 or 0 */
    uint8_t *walls; /* what each cell bars, or null */
} Map;

typedef enum {
    MAP_OPEN,
    MAP_WALLS_10,
    MAP_WALLS_25,
    MAP_WALLS_35,
    MAP_ROOMS,
    MAP_MAZE,
    MAP_ROW_SERPENTINE,
    MAP_COL_SERPENTINE,
    MAP_SPIRAL,
    MAP_CHECKERBOARD,
    MAP_KINDS
} MapKind;

/* Borrows `open` from the board. Cell (0, 0) is always open. */
Map map_generate(MapKind kind, uint32_t rows, uint32_t cols, uint32_t *random);

static inline size_t map_area(const Map *map) { return (size_t)map->rows * map->cols; }

/* False outside the map, which includes a row or column that has wrapped below zero. */
static inline bool map_is_open(const Map *map, uint32_t row, uint32_t col) {
    return row < map->rows && col < map->cols && map->open[row * map->cols + col];
}

#endif
