#include "map.h"

#include "../boards/board.h"
#include "random.h"

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

static bool in_serpentine(uint32_t lane, uint32_t along, uint32_t length) {
    return lane % 2 == 0 || along == (lane % 4 == 1 ? length - 1 : 0);
}

/* Rings, alternately open and walled, each cut just below its first corner. */
static bool in_spiral(const Map *map, uint32_t row, uint32_t col) {
    uint32_t ring = least(least(row, map->rows - 1 - row), least(col, map->cols - 1 - col));
    return (ring % 2 == 0) != (row == ring + 1 && col == ring);
}

static bool starts_open(MapKind kind, const Map *map, uint32_t row, uint32_t col,
                        uint32_t *random) {
    /* Scattered walls keep clear of the first cells, or they would often shut the start in. */
    bool near_start = row + col < 4;
    switch (kind) {
    case MAP_WALLS_10: return near_start || random_below(random, 100) >= 10;
    case MAP_WALLS_25: return near_start || random_below(random, 100) >= 25;
    case MAP_WALLS_35: return near_start || random_below(random, 100) >= 35;
    case MAP_ROOMS: return (row % 8 != 7 && col % 8 != 7) || random_below(random, 4) == 0;
    case MAP_MAZE: return false;
    case MAP_ROW_SERPENTINE: return in_serpentine(row, col, map->cols);
    case MAP_COL_SERPENTINE: return in_serpentine(col, row, map->rows);
    case MAP_SPIRAL: return in_spiral(map, row, col);
    case MAP_CHECKERBOARD: return (row + col) % 2 == 0;
    default: return true;
    }
}

/* A depth-first maze of one-cell corridors. A junction holds the way back while the walk is beyond
 * it. */
static void carve_maze(Map *map, uint32_t *random) {
    static const int8_t row_step[] = {0, 0, 1, -1}, col_step[] = {1, -1, 0, 0};
    enum { FIRST_WAY = 2 };
    uint32_t row = 0, col = 0;
    map->open[0] = 1;
    for (;;) {
        uint32_t ways[4], way_count = 0, way;
        for (way = 0; way < 4; way++) {
            uint32_t next_row = row + 2 * row_step[way], next_col = col + 2 * col_step[way];
            if (next_row < map->rows && next_col < map->cols &&
                !map_is_open(map, next_row, next_col)) {
                ways[way_count++] = way;
            }
        }
        uint8_t *here = &map->open[row * map->cols + col];
        if (way_count) {
            way = ways[random_below(random, way_count)];
            int32_t step = row_step[way] * (int32_t)map->cols + col_step[way];
            here[step] = 1;
            here[2 * step] = (uint8_t)(FIRST_WAY + (way ^ 1));
        } else if (*here >= FIRST_WAY) {
            way = *here - FIRST_WAY;
            *here = 1;
        } else {
            return;
        }
        row += 2 * row_step[way];
        col += 2 * col_step[way];
    }
}

Map map_generate(MapKind kind, uint32_t rows, uint32_t cols, uint32_t *random) {
    Map map = {rows, cols, .open = board_take((size_t)rows * cols)};
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t col = 0; col < cols; col++)
            map.open[row * cols + col] = starts_open(kind, &map, row, col, random);
    }
    if (kind == MAP_MAZE) carve_maze(&map, random);
    return map;
}
