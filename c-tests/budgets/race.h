#ifndef RACE_H
#define RACE_H

#include "../boards/board.h"
#include "../common/print.h"

/* Writes a line for .ci/small_jobs.py to read. */
static inline void print_race(const char *job, const char *input, uint32_t side, uint32_t cost,
                              uint32_t peer_cost) {
    board_write("race ");
    board_write(job);
    board_write(" ");
    board_write(input);
    print_number(" ", side);
    print_number(" ", cost);
    print_number(" ", peer_cost);
    board_write("\n");
}

#endif
