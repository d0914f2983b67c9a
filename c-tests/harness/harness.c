/* Runs every suite at every CPU level on offer. It needs no C library and fits in 16 KiB of RAM. */
#include "harness.h"

#include "../common/print.h"

/* The same on every target and level. They move only with a scratch size, the choice of route or
 * the order of a range. */
#define PINNED_HASH 3786897554u
#define PINNED_HASH_WITH_LARGE_MAPS 3774275250u

/* A build for a known processor names the level that the library has to detect. */
#define ANY_LEVEL UINT32_MAX
#ifndef EXPECTED_CPU_LEVEL
#define EXPECTED_CPU_LEVEL ANY_LEVEL
#endif

enum { FAILURES_SHOWN = 40, LARGE_MAP_MEMORY = 2 << 20 };

uint32_t check_case, results_hash;
static uint32_t passed, failed;

bool check_equal(uint64_t got, uint64_t want, const char *file, int line) {
    if (got == want) {
        passed++;
    } else if (failed++ < FAILURES_SHOWN) {
        board_write(file);
        print_number(":", (uint64_t)line);
        print_number(": case ", check_case);
        print_number(": got ", got);
        print_number(", want ", want);
        board_write("\n");
    }
    return got == want;
}

Scratch scratch_take(size_t len) {
    static size_t offset;
    offset = (offset + 5) % 64;
    uint8_t *block = board_take(offset + len);
    return (Scratch){block + offset, len, block};
}

bool same_text(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    return *a == *b;
}

/* They are slow under emulation, so a run that is meant for one level spares the others. */
static bool runs_large_maps(uint32_t level) {
    return board_memory >= LARGE_MAP_MEMORY &&
           (EXPECTED_CPU_LEVEL == ANY_LEVEL || EXPECTED_CPU_LEVEL == level);
}

static void report_hash(uint32_t level, const char *label) {
    static const char *const names[] = {"portable", "SSE2", "AVX2", "AVX-512", "NEON", "SIMD128"};
    board_write(names[level]);
    print_number(label, results_hash);
    board_write("\n");
}

static void test_level(uint32_t level, uint32_t sizes_hash) {
    CHECK_EQUAL(gp_cpu_level(), level);
    test_statuses();
    test_other_statuses();

    results_hash = sizes_hash;
    test_examples();
    test_flash_map();
    /* About the largest map that a micro:bit can search. */
    test_long_routes(60, 67, 2);
    test_small_seeded_maps();
    CHECK_EQUAL(results_hash, PINNED_HASH);
    report_hash(level, ": hash ");

    if (runs_large_maps(level)) {
        test_large_seeded_maps();
        /* From this size on, a search shares its scratch with a flood from the start. */
        test_long_routes(256, 257, 1);
        CHECK_EQUAL(results_hash, PINNED_HASH_WITH_LARGE_MAPS);
        report_hash(level, ": hash with large maps ");
    }
}

int main(void) {
    uint32_t detected = gp_cpu_level(), best = GP_CPU_PORTABLE;
    CHECK_EQUAL(gp_version(), GP_VERSION);
    CHECK_EQUAL(GP_VERSION, GP_VERSION_MAJOR * 10000 + GP_VERSION_MINOR * 100 + GP_VERSION_PATCH);
    test_sizes();
    uint32_t sizes_hash = results_hash;

    CHECK_OK(gp_set_cpu_level(GP_CPU_PORTABLE));
    for (uint32_t level = GP_CPU_PORTABLE; level <= GP_CPU_SIMD128; level++) {
        gp_status status = gp_set_cpu_level(level);
        if (status == GP_OK) {
            test_level(best = level, sizes_hash);
        } else {
            CHECK_EQUAL(status, GP_ERR_BAD_ARGUMENT);
            CHECK_EQUAL(gp_cpu_level(), best);
        }
    }
    CHECK_EQUAL(gp_set_cpu_level(GP_CPU_SIMD128 + 1), GP_ERR_BAD_ARGUMENT);
    CHECK_EQUAL(detected, best);
    if (EXPECTED_CPU_LEVEL != ANY_LEVEL) CHECK_EQUAL(detected, EXPECTED_CPU_LEVEL);

    print_number("", passed);
    print_number(" passed, ", failed);
    board_write(" failed\n");
    return failed != 0;
}
