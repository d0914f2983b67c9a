/* Comparisons of each family of calls with the plain algorithms, on one map. */
#ifndef COMPARE_H
#define COMPARE_H

#include "harness.h"
#include "plain.h"

typedef struct {
    Map map;
    gp_grid grid; /* the same map, in some layout */
    gp_moves moves;
    gp_cell starts[3], goal;
    size_t start_count;
    uint32_t max_steps, modulus;
} Trial;

static inline size_t trial_index(const Trial *trial, gp_cell cell) {
    return (size_t)cell.row * trial->map.cols + cell.col;
}

void compare_top_count(const Trial *trial);
void compare_reachable(const Trial *trial, const uint32_t *steps, size_t reached);
void compare_distances(const Trial *trial, const uint32_t *steps);
void compare_route(const Trial *trial, uint32_t steps_to_goal);
void compare_regions(const Trial *trial);
void compare_path_counts(const Trial *trial);

#endif
