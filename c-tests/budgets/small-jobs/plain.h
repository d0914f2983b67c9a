/* The peer: the searches that a firmware author writes, for one size and one layout. A cell is its
 * index in row-major order, and a diagonal step needs both of the cells beside it open. */
#ifndef PLAIN_H
#define PLAIN_H

#include "levels.h"

enum { UNREACHED = UINT16_MAX, RANGE_STEPS = 5, WITHIN_STEPS = 6 };

typedef union {
    uint16_t of[MAX_AREA];
    uint32_t words[MAX_AREA / 2];
} Steps;

extern Steps plain_steps;
extern uint16_t plain_route[MAX_AREA];

/* Each job's answer is a number, and what it leaves in plain_steps and plain_route. */
typedef enum {
    DISTANCES_FOUR, /* 0, and the steps to each cell */
    DISTANCES_EIGHT,
    RANGE,
    ROUTE_FOUR, /* the route's length, and the route */
    ROUTE_EIGHT,
    WITHIN_FOUR, /* a count, and lists of the steps and of the cells */
    WITHIN_EIGHT,
    NEAREST_FOUR, /* the steps or UINT32_MAX, and the pickup as a route's first cell */
    NEAREST_EIGHT,
    JOBS
} Job;

static inline bool goes_eight_ways(Job job) {
    return job == DISTANCES_EIGHT || job == ROUTE_EIGHT || job == WITHIN_EIGHT ||
           job == NEAREST_EIGHT;
}

/* The start is open. */
typedef uint32_t PlainSearch(const void *cells, uint32_t start, uint32_t goal);

/* `side` is 32 or 64. */
PlainSearch *plain_search(Job job, CellLayout layout, uint32_t side);

/* The bits of a cell of a maze, set for a wall. */
enum { NORTH = 1, EAST = 2, SOUTH = 4, WEST = 8 };

/* Fills plain_steps for a maze of 16 or 32 cells a side, which has a wall all round it. */
void plain_flood(const uint8_t *walls, uint32_t side, const gp_cell *starts, size_t start_count);

#endif
