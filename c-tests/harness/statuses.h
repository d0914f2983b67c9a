/* The level that bad calls are made on. */
#ifndef STATUSES_H
#define STATUSES_H

#include "harness.h"

enum { ROWS = 3, COLS = 4, AREA = ROWS * COLS, UNTOUCHED = 0x5A };

static const uint8_t level[AREA] = {1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 1};
static const gp_grid valid_grid = {level, sizeof level, ROWS, .cols = COLS};
static const gp_cell origin = {0, 0}, far_corner = {ROWS - 1, COLS - 1};

static inline bool untouched(const void *bytes, size_t len) {
    while (len && ((const uint8_t *)bytes)[len - 1] == UNTOUCHED) len--;
    return len == 0;
}

#endif
