#include "layout.h"

#include "../boards/board.h"
#include "random.h"

typedef struct {
    uint32_t format, open_when, value, mask;
    uint8_t cell_gap, row_gap; /* bytes of padding */
    bool by_column;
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
};

static const uint8_t tile_set[] = {0, 1, 0, 0, 7, 255, 0, 1, 0, 0, 0, 128, 0, 1, 1, 0, 0, 1, 0, 1};

static bool rule_opens(const gp_grid *grid, uint32_t cell) {
    if (grid->mask) cell &= grid->mask;
    bool in_set = cell < sizeof tile_set && tile_set[cell];
    switch (grid->open_when) {
    case GP_OPEN_NONZERO: return cell != 0;
    case GP_OPEN_ZERO: return cell == 0;
    case GP_OPEN_EQUAL: return cell == grid->value;
    case GP_OPEN_NOT_EQUAL: return cell != grid->value;
    case GP_OPEN_IN_SET: return in_set;
    default: return !in_set;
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
            uint32_t place = grid->format == GP_FORMAT_BITS_MSB ? 7 - col % 8 : col % 8;
            *byte = (uint8_t)((col % 8 ? *byte : 0) | (rule_opens(grid, 1) == open) << place);
        }
    }
    grid->cells = bytes;
}

static void store_cells(gp_grid *grid, const Storage *storage, const Map *map, uint32_t *random) {
    uint32_t width = grid->format == GP_FORMAT_U32 ? 4 : grid->format == GP_FORMAT_U16 ? 2 : 1;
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
    grid.mask = storage->mask;
    if (grid.open_when == GP_OPEN_IN_SET || grid.open_when == GP_OPEN_NOT_IN_SET) {
        grid.set = tile_set;
        grid.set_len = sizeof tile_set;
    }
    if (grid.format == GP_FORMAT_BITS_LSB || grid.format == GP_FORMAT_BITS_MSB) {
        store_bits(&grid, storage, map);
    } else {
        store_cells(&grid, storage, map, random);
    }
    return grid;
}
