/* Comparisons of each family of calls with the plain algorithms, on one map. */
#ifndef COMPARE_H
#define COMPARE_H

#include "harness.h"
#include "plain.h"

typedef struct {
    Map map;
    gp_grid grid; /* the same map, in some layout */
    gp_moves moves;
    gp_cell *starts, goal; /* calls that take one start take the first */
    size_t start_count;
    uint32_t max_steps, modulus;
} Trial;

/* A call's `own` scratch, or all that a grid with walls may need. */
static inline Scratch trial_scratch(const Trial *trial, size_t own(uint32_t, uint32_t)) {
    return scratch_take((trial->map.walls ? gp_scratch : own)(trial->map.rows, trial->map.cols));
}

/* Has the map show `cell` as a call sees one of its ends. The grid stays as it is. */
static inline void trial_open_end(Trial *trial, gp_cell cell) {
    if (trial->moves & GP_ENDS_OPEN) trial->map.open[plain_index(&trial->map, cell)] = 1;
}

/* Records a route, and checks that its steps lead from the first start to the goal. */
void check_route(const Trial *trial, const gp_cell *route, size_t len);

void compare_top_count(const Trial *trial);
void compare_regions(const Trial *trial);
void compare_path_counts(const Trial *trial);
void compare_open_cells(const Trial *trial);
void compare_layers(const Trial *trial, uint32_t *random);
void compare_footprint(const Trial *trial, uint32_t *random);

/* These take the steps from all the starts. */
void compare_reachable(const Trial *trial, const uint32_t *steps, size_t reached);
void compare_distances(const Trial *trial, const uint32_t *steps);
void compare_cells_within(const Trial *trial, const uint32_t *steps);

/* These take the steps from the first start. */
void compare_route(const Trial *trial, const uint32_t *steps);
void compare_closest(const Trial *trial, const uint32_t *steps);
void compare_chokepoints(const Trial *trial, const uint32_t *steps);
void compare_nearest(const Trial *trial, const uint32_t *steps, const Map *targets,
                     const gp_grid *view);

#endif
