/* A machine with a C library. Each loan is its own uninitialised block, so valgrind sees any misuse
 * of it. */
#include <stdio.h>
#include <stdlib.h>

#include "board.h"

const size_t board_memory = 16 << 20;

void board_write(const char *text) {
    fputs(text, stdout);
    fflush(stdout);
}

void board_exit(int status) { exit(status); }

void *board_take(size_t len) {
    void *block = malloc(len);
    if (!block && len) abort();
    return block;
}

void board_give_back(void *block) { free(block); }
