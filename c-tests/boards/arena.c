/* Loans on a machine with no heap: a stack of blocks, each followed by a guard and its length. */
#include "board.h"

enum { ALIGN = 8, GUARD = 0xC3 };

const size_t board_memory = ARENA_BYTES;

static _Alignas(ALIGN) uint8_t arena[ARENA_BYTES];
static size_t used;

static size_t guard_end(size_t len) { return (len / ALIGN + 2) * ALIGN; }

static _Noreturn void stop(const char *why) {
    board_write(why);
    board_exit(1);
}

void *board_take(size_t len) {
    static uint32_t garbage = 1;
    if (len > ARENA_BYTES || guard_end(len) + ALIGN > ARENA_BYTES - used)
        stop("the arena is full\n");
    uint8_t *block = arena + used;
    for (size_t at = 0; at < len; at += sizeof garbage) {
        garbage = garbage * 1664525 + 1013904223;
        __builtin_memcpy(__builtin_assume_aligned(block + at, sizeof garbage), &garbage,
                         sizeof garbage);
    }
    __builtin_memset(block + len, GUARD, guard_end(len) - len);
    __builtin_memcpy(block + guard_end(len), &len, sizeof len);
    used += guard_end(len) + ALIGN;
    return block;
}

void board_give_back(void *block) {
    size_t start = (size_t)((uint8_t *)block - arena), len;
    __builtin_memcpy(&len, arena + used - ALIGN, sizeof len);
    if (start + guard_end(len) + ALIGN != used)
        stop("a loan ended out of order, or its length was overwritten\n");
    for (size_t at = len; at < guard_end(len); at++) {
        if (arena[start + at] != GUARD) stop("a buffer was overrun\n");
    }
    used = start;
}
