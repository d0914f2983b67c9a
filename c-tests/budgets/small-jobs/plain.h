/* The peer: the searches that a firmware author writes, for one size and one layout. A cell is its
 * index in row-major order, and a diagonal step needs both of the cells beside it open. */
#ifndef PLAIN_H
#define PLAIN_H

#include "levels.h"

enum { UNREACHED = UINT16_MAX, RANGE_STEPS = 5 };

typedef union {
    uint16_t of[MAX_AREA];
    uint32_t words[MAX_AREA / 2];
} Steps;

extern Steps plain_steps;
extern uint16_t plain_route[MAX_AREA];

typedef enum { DISTANCES_FOUR, DISTANCES_EIGHT, RANGE, ROUTE_FOUR, ROUTE_EIGHT, JOBS } Job;

/* Fills plain_steps and gives 0, or fills plain_route and gives its length. The start is open. */
typedef uint32_t PlainSearch(const void *cells, uint32_t start, uint32_t goal);

/* `side` is 32 or 64. */
PlainSearch *plain_search(Job job, CellLayout layout, uint32_t side);

#endif
