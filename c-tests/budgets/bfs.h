/* The peer: a queue BFS on a packed grid of bits, lowest first, whose columns are a multiple of 8,
 * up to 128x128. */
#ifndef BFS_H
#define BFS_H

#include "gridpath.h"

uint32_t bfs_top_count(const gp_grid *grid, gp_cell start);
uint32_t bfs_reachable_count(const gp_grid *grid, gp_cell start);

#endif
