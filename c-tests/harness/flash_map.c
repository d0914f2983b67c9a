/* A 128x128 fill on a map that stays in flash, within the RAM of a micro:bit. */
#include "harness.h"

enum { SIDE = 128, ROW_BYTES = SIDE / 8, MAP_BYTES = SIDE * ROW_BYTES };

/* The compiler draws the map: two bytes of noise, or-ed, leave three cells in four open. */
#define MIX(x) (((x) ^ (x) >> 15) * 0x735A2D97u)
#define NOISE(i) MIX((uint32_t)(i)*0x9E3779B9u)
#define BYTE(i) (uint8_t)(NOISE(i) >> 24 | NOISE(i) >> 16)
#define BYTES_4(i) BYTE(i), BYTE(i + 1), BYTE(i + 2), BYTE(i + 3)
#define BYTES_16(i) BYTES_4(i), BYTES_4(i + 4), BYTES_4(i + 8), BYTES_4(i + 12)
#define BYTES_64(i) BYTES_16(i), BYTES_16(i + 16), BYTES_16(i + 32), BYTES_16(i + 48)
#define BYTES_256(i) BYTES_64(i), BYTES_64(i + 64), BYTES_64(i + 128), BYTES_64(i + 192)
#define BYTES_1024(i) BYTES_256(i), BYTES_256(i + 256), BYTES_256(i + 512), BYTES_256(i + 768)
static const uint8_t map[MAP_BYTES] = {BYTES_1024(1), BYTES_1024(1025)};

static bool is_set(const uint8_t *bits, uint32_t row, uint32_t col) {
    return row < SIDE && col < SIDE && bits[row * ROW_BYTES + col / 8] >> col % 8 & 1;
}

/* There is no room for a queue, so this sweeps back and forth until nothing changes. */
static size_t plain_fill(gp_cell start, uint8_t *reached) {
    size_t count = 0, before;
    bool backwards = false;
    __builtin_memset(reached, 0, MAP_BYTES);
    do {
        before = count;
        for (uint32_t step = 0; step < SIDE * SIDE; step++) {
            uint32_t at = backwards ? SIDE * SIDE - 1 - step : step, row = at / SIDE,
                     col = at % SIDE;
            if (is_set(reached, row, col) || !is_set(map, row, col)) continue;
            if (same_cell(start, (gp_cell){row, col}) || is_set(reached, row - 1, col) ||
                is_set(reached, row + 1, col) || is_set(reached, row, col - 1) ||
                is_set(reached, row, col + 1)) {
                reached[at / 8] |= (uint8_t)(1 << at % 8);
                count++;
            }
        }
        backwards = !backwards;
    } while (count != before);
    return count;
}

void test_flash_map(void) {
    static const gp_grid grid = {map, sizeof map, SIDE, SIDE, .format = GP_FORMAT_BITS_LSB};
    const gp_cell start = {SIDE / 2, SIDE / 2};
    uint8_t *want = board_take(MAP_BYTES), *mask = board_take(MAP_BYTES);
    Scratch scratch = scratch_take(GP_REACHABLE_SCRATCH(SIDE, SIDE));
    size_t count = 0;
    check_case = 0;
    if (CHECK_OK(gp_reachable_mask(&grid, GP_MOVES_FOUR, &start, 1, scratch.at, scratch.len, mask,
                                   MAP_BYTES, &count))) {
        CHECK(count > SIDE * SIDE / 2);
        CHECK_EQUAL(count, plain_fill(start, want));
        CHECK_EQUAL(__builtin_memcmp(mask, want, MAP_BYTES), 0);
        for (size_t at = 0; at < MAP_BYTES; at++) record(mask[at]);
    }
    scratch_give_back(scratch);
    board_give_back(mask);
    board_give_back(want);
}
