/* The suites of the C harness, and what they share. */
#ifndef HARNESS_H
#define HARNESS_H

#include <stdbool.h>

#include "../boards/board.h"
#include "gridpath.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

#define CHECK(condition) check_equal((condition) != 0, true, __FILE__, __LINE__)
#define CHECK_EQUAL(got, want) check_equal((uint64_t)(got), (uint64_t)(want), __FILE__, __LINE__)
#define CHECK_OK(call) CHECK_EQUAL(call, GP_OK)

/* Counts a pass or a failure, and says which it was. */
bool check_equal(uint64_t got, uint64_t want, const char *file, int line);

/* Which row of a table, or which seed, a failure is reported against. */
extern uint32_t check_case;

/* A running hash of results, which does not depend on word size or byte order. */
extern uint32_t results_hash;
static inline void record(uint32_t result) {
    results_hash = (results_hash ^ result ^ results_hash >> 15) * 0x01000193u;
}

/* Exactly `len` bytes of garbage, at a different alignment each time. */
typedef struct {
    void *at;
    size_t len;
    void *block;
} Scratch;
Scratch scratch_take(size_t len);
static inline void scratch_give_back(Scratch scratch) { board_give_back(scratch.block); }

bool same_text(const char *a, const char *b);
static inline bool same_cell(gp_cell a, gp_cell b) { return a.row == b.row && a.col == b.col; }

void test_sizes(void);
void test_statuses(void);
void test_other_statuses(void);
void test_examples(void);
void test_flash_map(void);
void test_long_routes(uint32_t rows, uint32_t cols, uint32_t rounds);
void test_small_seeded_maps(void);
void test_large_seeded_maps(void);

#endif
