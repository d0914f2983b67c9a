/* The textbook algorithms that the library's answers are compared with. */
#ifndef PLAIN_H
#define PLAIN_H

#include "../common/map.h"
#include "gridpath.h"

#define UNREACHED UINT32_MAX

static inline uint32_t plain_index(const Map *map, gp_cell cell) {
    return cell.row * map->cols + cell.col;
}

static inline gp_cell plain_cell(const Map *map, uint32_t index) {
    return (gp_cell){index / map->cols, index % map->cols};
}

bool plain_can_step(const Map *map, gp_moves moves, gp_cell from, gp_cell to);

/* Moves `cell` one step nearer to a start, if it can. */
bool plain_step_back(const Map *map, gp_moves moves, const uint32_t *steps, gp_cell *cell);

/* Writes each cell's steps from the nearest start, and returns how many cells were reached. */
size_t plain_distances(const Map *map, gp_moves moves, const gp_cell *starts, size_t start_count,
                       uint32_t *steps);

/* Writes each cell's label, and returns the number of regions. */
uint32_t plain_labels(const Map *map, gp_moves moves, uint32_t *labels);

/* Right/down paths modulo `modulus`; or, when that is 0, saturating at UINT64_MAX. */
uint64_t plain_path_count(const Map *map, gp_cell start, uint32_t modulus);

/* Whether the footprint, with its anchor on `cell`, covers only open cells. */
bool plain_fits(const Map *map, const Map *footprint, gp_cell anchor, gp_cell cell);

#endif
