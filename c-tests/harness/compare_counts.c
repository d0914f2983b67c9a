#include "compare.h"

/* A wrong exact count would have to agree with the plain one modulo this prime to go unseen. */
#define PRIME 4294967291u

static void compare_limbs(const Trial *trial, uint32_t remainder, Scratch scratch) {
    size_t capacity = (trial->map.rows + trial->map.cols) / 32 + 1, len = 0;
    uint32_t *limbs = board_take(capacity * sizeof *limbs);
    uint64_t got = 0;
    gp_cell start = trial->starts[0];
    CHECK_OK(gp_count_paths_limbs(&trial->grid, start.row, start.col, scratch.at, scratch.len,
                                  limbs, capacity, &len));
    CHECK(len == 0 || limbs[len - 1]);
    while (len--) {
        got = (got << 32 | limbs[len]) % PRIME;
        record(limbs[len]);
    }
    CHECK_EQUAL(got, remainder);
    board_give_back(limbs);
}

static void compare_decimal(const Trial *trial, uint32_t remainder, Scratch scratch) {
    size_t capacity = (trial->map.rows + trial->map.cols) / 3 + 2, len = 0;
    char *text = board_take(capacity);
    uint64_t got = 0;
    gp_cell start = trial->starts[0];
    if (CHECK_OK(gp_count_paths_decimal(&trial->grid, start.row, start.col, scratch.at, scratch.len,
                                        text, capacity, &len))) {
        CHECK(text[len] == '\0' && (len == 1 || text[0] > '0'));
        for (size_t at = 0; at < len; at++) got = (got * 10 + (uint64_t)(text[at] - '0')) % PRIME;
        CHECK_EQUAL(got, remainder);
    }
    board_give_back(text);
}

void compare_path_counts(const Trial *trial) {
    const Map *map = &trial->map;
    gp_cell start = trial->starts[0];
    uint64_t want = plain_path_count(map, start, 0), count = UINT64_MAX;
    uint32_t want_remainder = (uint32_t)plain_path_count(map, start, trial->modulus),
             remainder = UINT32_MAX;
    uint32_t by_prime = (uint32_t)plain_path_count(map, start, PRIME);

    Scratch scratch = scratch_take(gp_count_paths_scratch(map->cols));
    CHECK_EQUAL(gp_count_paths(&trial->grid, start.row, start.col, scratch.at, scratch.len, &count),
                want == UINT64_MAX ? GP_ERR_OVERFLOW : GP_OK);
    CHECK_EQUAL(count, want);
    CHECK_OK(gp_count_paths_mod(&trial->grid, start.row, start.col, trial->modulus, scratch.at,
                                scratch.len, &remainder));
    CHECK_EQUAL(remainder, want_remainder);
    record(remainder);
    scratch_give_back(scratch);

    scratch = scratch_take(gp_count_paths_exact_scratch(map->rows, map->cols));
    compare_limbs(trial, by_prime, scratch);
    compare_decimal(trial, by_prime, scratch);
    scratch_give_back(scratch);
}
