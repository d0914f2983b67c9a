/* It searches a copy of the grid with a wall round it, so a step is one bit test and no bounds
 * check. */
#include "bfs.h"

#include <stdbool.h>

enum { MAX_SIDE = 128, MAX_ROW_BYTES = MAX_SIDE / 8 + 1 };

static uint8_t unvisited[(MAX_SIDE + 2) * MAX_ROW_BYTES];
static uint16_t queue[MAX_SIDE * MAX_SIDE];

static void copy_with_wall(const gp_grid *grid) {
    const uint8_t *from = grid->cells;
    uint8_t *to = unvisited;
    uint32_t row_bytes = grid->cols / 8;
    for (uint32_t at = 0; at <= row_bytes; at++) *to++ = 0;
    for (uint32_t rows = grid->rows; rows; rows--) {
        const uint8_t *row_end = from + row_bytes;
        do *to++ = *from++;
        while (from != row_end);
        *to++ = 0;
    }
    for (uint32_t at = 0; at <= row_bytes; at++) *to++ = 0;
}

__attribute__((always_inline)) static inline uint16_t *visit(uint16_t *tail, uint32_t cell) {
    uint32_t byte = unvisited[cell / 8], bit = 1u << cell % 8;
    if (byte & bit) {
        unvisited[cell / 8] = (uint8_t)(byte ^ bit);
        *tail++ = (uint16_t)cell;
    }
    return tail;
}

__attribute__((always_inline)) static inline uint32_t search(const gp_grid *grid, gp_cell start,
                                                             bool forward_only) {
    uint32_t pitch = grid->cols + 8, top_row = grid->rows * pitch, on_top = 0;
    copy_with_wall(grid);
    uint16_t *tail = visit(queue, (start.row + 1) * pitch + start.col);
    for (const uint16_t *head = queue; head != tail; head++) {
        uint32_t cell = *head;
        tail = visit(tail, cell + 1);
        tail = visit(tail, cell - 1);
        if (!forward_only) tail = visit(tail, cell - pitch);
        if (forward_only && cell >= top_row) {
            on_top++;
        } else {
            tail = visit(tail, cell + pitch);
        }
    }
    return forward_only ? on_top : (uint32_t)(tail - queue);
}

uint32_t bfs_top_count(const gp_grid *grid, gp_cell start) { return search(grid, start, true); }

uint32_t bfs_reachable_count(const gp_grid *grid, gp_cell start) {
    return search(grid, start, false);
}
