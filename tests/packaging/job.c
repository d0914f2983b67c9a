/* The three core jobs on one level. Valid as C89 and as C++98. */
#include <gridpath.h>

enum { ROWS = 3, COLS = 4 };

static const char level[] = "...#"
                            ".#.."
                            "....";

static unsigned char top_scratch[GP_TOP_COUNT_SCRATCH(COLS)];
static unsigned char fill_scratch[GP_REACHABLE_SCRATCH(ROWS, COLS)];
static unsigned char path_scratch[GP_COUNT_PATHS_SCRATCH(COLS)];

int main(void) {
    gp_grid grid = gp_grid_bytes(level, ROWS * COLS, ROWS, COLS, GP_OPEN_NOT_EQUAL, '#');
    gp_cell start = {0, 0};
    uint32_t top;
    size_t cells;
    uint64_t paths;

    if (gp_version() != GP_VERSION ||
        gp_reachable_top_count(&grid, 0, 0, top_scratch, sizeof top_scratch, &top) ||
        gp_reachable_count(&grid, GP_MOVES_FOUR, &start, 1, fill_scratch, sizeof fill_scratch, &cells) ||
        gp_count_paths(&grid, 0, 0, path_scratch, sizeof path_scratch, &paths))
        return 2;
    return top == 4 && cells == 10 && paths == 3 ? 0 : 1;
}
