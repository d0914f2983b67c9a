/* The textbook algorithms that the library's answers are compared with. */
#ifndef PLAIN_H
#define PLAIN_H

#include "../common/map.h"
#include "gridpath.h"

#define UNREACHED UINT32_MAX

bool plain_can_step(const Map *map, gp_moves moves, gp_cell from, gp_cell to);

/* Writes each cell's steps from the nearest start, and returns how many cells were reached. */
size_t plain_distances(const Map *map, gp_moves moves, const gp_cell *starts, size_t start_count,
                       uint32_t *steps);

/* Writes each cell's label, and returns the number of regions. */
uint32_t plain_labels(const Map *map, gp_moves moves, uint32_t *labels);

/* Right/down paths modulo `modulus`; or, when that is 0, saturating at UINT64_MAX. */
uint64_t plain_path_count(const Map *map, gp_cell start, uint32_t modulus);

#endif
