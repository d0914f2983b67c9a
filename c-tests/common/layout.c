#include "layout.h"

#include "../boards/board.h"
#include "random.h"

typedef struct {
    uint32_t format, open_when, value, mask;
    uint8_t cell_gap, row_gap; /* bytes of padding */
    bool by_column;
    uint32_t last;
} Storage;

static const Storage storages[LAYOUTS] = {
    [LAYOUT_BITS] = {.format = GP_FORMAT_BITS_LSB},
    [LAYOUT_BITS_MSB_PADDED] = {GP_FORMAT_BITS_MSB, GP_OPEN_ZERO, .row_gap = 3},
    [LAYOUT_BYTES] = {.format = GP_FORMAT_U8},
    [LAYOUT_BARRIER_BYTES] = {GP_FORMAT_U8, .open_when = GP_OPEN_ZERO},
    [LAYOUT_TEXT] = {GP_FORMAT_U8, GP_OPEN_EQUAL, 'O', .row_gap = 1},
    [LAYOUT_BYTE_SET] = {GP_FORMAT_U8, .open_when = GP_OPEN_IN_SET},
    [LAYOUT_BYTES_BY_COLUMN] = {GP_FORMAT_U8, GP_OPEN_NOT_EQUAL, '#', .by_column = true},
    [LAYOUT_U16_FLAG] = {GP_FORMAT_U16, GP_OPEN_ZERO, .mask = 0x0410},
    [LAYOUT_U16_SET] = {GP_FORMAT_U16, GP_OPEN_NOT_IN_SET, .row_gap = 1},
    [LAYOUT_U16_FIELD] = {GP_FORMAT_U16, GP_OPEN_EQUAL, 0x0102, .cell_gap = 3},
    [LAYOUT_U32_EMPTY] = {GP_FORMAT_U32, GP_OPEN_EQUAL, .value = UINT32_MAX},
    [LAYOUT_U32_FLIPPED_SET] = {GP_FORMAT_U32, GP_OPEN_IN_SET, .mask = 0x0FFFFFFF, .row_gap = 2},
    [LAYOUT_SIGNED_BYTE_RANGE] = {GP_FORMAT_U8, GP_OPEN_BETWEEN, (uint32_t)-2, .last = 20},
    [LAYOUT_U16_RANGE] = {GP_FORMAT_U16, GP_OPEN_BETWEEN, 3, .last = 0x8002},
};

static const uint8_t tile_set[] = {0, 1, 0, 0, 7, 255, 0, 1, 0, 0, 0, 128, 0, 1, 1, 0, 0, 1, 0, 1};

static bool is_bits(const gp_grid *grid) { return grid->format >= GP_FORMAT_BITS_LSB; }

static uint32_t cell_bytes(const gp_grid *grid) {
    return grid->format == GP_FORMAT_U32 ? 4 : grid->format == GP_FORMAT_U16 ? 2 : 1;
}

static uint32_t bit_place(const gp_grid *grid, uint32_t col) {
    return grid->format == GP_FORMAT_BITS_MSB ? 7 - col % 8 : col % 8;
}

static const uint8_t *cell_address(const gp_grid *grid, uint32_t row, uint32_t col) {
    size_t cell_stride = grid->cell_stride ? grid->cell_stride : cell_bytes(grid);
    size_t packed_row = is_bits(grid) ? (grid->cols + 7) / 8 : grid->cols * cell_stride;
    return (const uint8_t *)grid->cells + row * (grid->row_stride ? grid->row_stride : packed_row) +
           (is_bits(grid) ? col / 8 : col * cell_stride);
}

static uint32_t read_cell(const gp_grid *grid, uint32_t row, uint32_t col) {
    const uint8_t *at = cell_address(grid, row, col);
    uint16_t half;
    uint32_t word;
    switch (grid->format) {
    case GP_FORMAT_U8: return *at;
    case GP_FORMAT_U16: __builtin_memcpy(&half, at, sizeof half); return half;
    case GP_FORMAT_U32: __builtin_memcpy(&word, at, sizeof word); return word;
    default: return *at >> bit_place(grid, col) & 1;
    }
}

static bool rule_opens(const gp_grid *grid, uint32_t cell) {
    if (grid->mask) cell &= grid->mask;
    bool in_set = cell < sizeof tile_set && tile_set[cell];
    switch (grid->open_when) {
    case GP_OPEN_NONZERO: return cell != 0;
    case GP_OPEN_ZERO: return cell == 0;
    case GP_OPEN_EQUAL: return cell == grid->value;
    case GP_OPEN_NOT_EQUAL: return cell != grid->value;
    case GP_OPEN_IN_SET: return in_set;
    case GP_OPEN_NOT_IN_SET: return !in_set;
    default:
        if ((int32_t)grid->value >= 0) return cell >= grid->value && cell <= grid->last;
        return (int8_t)cell >= (int32_t)grid->value && (int8_t)cell <= (int32_t)grid->last;
    }
}

/* Draws near misses too: small ids and the rule's own value, with one bit anywhere flipped or not.
 */
static uint32_t draw_cell(const gp_grid *grid, uint32_t cell_bits, bool open, uint32_t *random) {
    for (;;) {
        uint32_t word = random_word(random);
        uint32_t cell = (word & 0x100 ? grid->value : word & 31) ^ (word >> 9 & 1)
                                                                       << (word >> 10 & 31);
        cell &= UINT32_MAX >> (32 - cell_bits);
        if (rule_opens(grid, cell) == open) return cell;
    }
}

static void store_bits(gp_grid *grid, const Storage *storage, const Map *map) {
    size_t row_bytes = (map->cols + 7) / 8, row_stride = row_bytes + storage->row_gap;
    grid->row_stride = storage->row_gap ? row_stride : 0;
    grid->len = (map->rows - 1) * row_stride + row_bytes;
    uint8_t *bytes = board_take(grid->len);
    for (uint32_t row = 0; row < map->rows; row++) {
        for (uint32_t col = 0; col < row_bytes * 8; col++) {
            uint8_t *byte = &bytes[row * row_stride + col / 8];
            /* Padding bits read as open, so that counting them shows. */
            bool open = col >= map->cols || map_is_open(map, row, col);
            uint32_t place = bit_place(grid, col);
            *byte = (uint8_t)((col % 8 ? *byte : 0) | (rule_opens(grid, 1) == open) << place);
        }
    }
    grid->cells = bytes;
}

static void store_cells(gp_grid *grid, const Storage *storage, const Map *map, uint32_t *random) {
    uint32_t width = cell_bytes(grid);
    size_t cell_stride = storage->by_column ? map->rows * width : width + storage->cell_gap;
    size_t row_stride = storage->by_column ? width : map->cols * cell_stride + storage->row_gap;
    grid->cell_stride = storage->by_column || storage->cell_gap ? cell_stride : 0;
    grid->row_stride = storage->by_column || storage->row_gap ? row_stride : 0;
    grid->len = (map->rows - 1) * row_stride + (map->cols - 1) * cell_stride + width;
    uint8_t *bytes = board_take(grid->len);
    for (uint32_t row = 0; row < map->rows; row++) {
        for (uint32_t col = 0; col < map->cols; col++) {
            uint32_t cell = draw_cell(grid, 8 * width, map_is_open(map, row, col), random);
            uint8_t *at = &bytes[row * row_stride + col * cell_stride];
            if (width == 1) *at = (uint8_t)cell;
            if (width == 2) __builtin_memcpy(at, &(uint16_t){(uint16_t)cell}, 2);
            if (width == 4) __builtin_memcpy(at, &cell, 4);
        }
    }
    grid->cells = bytes;
}

gp_grid layout_store(Layout layout, const Map *map, uint32_t *random) {
    const Storage *storage = &storages[layout];
    gp_grid grid = {.rows = map->rows, .cols = map->cols, .format = storage->format};
    grid.open_when = storage->open_when;
    grid.value = storage->value;
    grid.last = storage->last;
    grid.mask = storage->mask;
    if (grid.open_when == GP_OPEN_IN_SET || grid.open_when == GP_OPEN_NOT_IN_SET) {
        grid.set = tile_set;
        grid.set_len = sizeof tile_set;
    }
    if (is_bits(&grid)) {
        store_bits(&grid, storage, map);
    } else {
        store_cells(&grid, storage, map, random);
    }
    return grid;
}

void layout_add_walls(gp_grid *grid, Map *map, uint32_t *random) {
    static const uint8_t sides[] = {GP_WALL_NEXT_COL, GP_WALL_PREV_COL, GP_WALL_NEXT_ROW,
                                    GP_WALL_PREV_ROW};
    /* Some of the small ids lie past the end of a short table. */
    size_t len = random_below(random, 2) ? 18 : 256;
    uint32_t one_in = 2u << random_below(random, 4);
    map->walls = board_take(map_area(map) + len);
    uint8_t *table = map->walls + map_area(map);
    for (size_t id = 0; id < len; id++) {
        uint32_t word = random_word(random), move = 1 << word % 4;
        const uint8_t entries[] = {sides[word % 4], GP_NO_EXIT(move), GP_NO_ENTRY(move), word >> 8};
        table[id] = random_below(random, one_in) ? 0 : entries[word >> 30];
    }
    grid->walls = table;
    grid->walls_len = len;
    for (uint32_t at = 0; at < map_area(map); at++) {
        uint32_t id = read_cell(grid, at / map->cols, at % map->cols);
        if (grid->mask) id &= grid->mask;
        map->walls[at] = id < len ? table[id] : 0;
    }
}

gp_grid layout_rows(const gp_grid *grid, uint32_t first, uint32_t count) {
    gp_grid part = *grid;
    const uint8_t *cells = cell_address(grid, first, 0);
    part.len -= (size_t)(cells - (const uint8_t *)grid->cells);
    part.cells = cells;
    part.rows = count;
    return part;
}
