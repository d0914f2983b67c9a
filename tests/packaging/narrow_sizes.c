/* Compiles without a warning: -Wtype-limits objects when a macro compares a narrow type with a limit. */
#include <gridpath.h>

#define EVERY_SIZE(rows, cols) \
    (GP_TOP_COUNT_SCRATCH(cols) + GP_REACHABLE_SCRATCH(rows, cols) + GP_COUNT_PATHS_SCRATCH(cols) + \
     GP_COUNT_PATHS_EXACT_SCRATCH(rows, cols) + GP_REGIONS_SCRATCH(rows, cols) + \
     GP_SEARCH_SCRATCH(rows, cols) + GP_MASK_BYTES(rows, cols))

size_t from_8_bits(uint8_t rows, uint8_t cols) { return EVERY_SIZE(rows, cols); }
size_t from_16_bits(uint16_t rows, uint16_t cols) { return EVERY_SIZE(rows, cols); }
size_t from_32_bits(uint32_t rows, uint32_t cols) { return EVERY_SIZE(rows, cols); }
