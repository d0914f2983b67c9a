/* Seeded numbers that are the same on every target. */
#ifndef RANDOM_H
#define RANDOM_H

#include <stdint.h>

static inline uint32_t random_word(uint32_t *state) {
    uint32_t word = *state += 0x9E3779B9u;
    word = (word ^ word >> 16) * 0x21F0AAADu;
    word = (word ^ word >> 15) * 0x735A2D97u;
    return word ^ word >> 15;
}

static inline uint32_t random_below(uint32_t *state, uint32_t bound) {
    return random_word(state) % bound;
}

#endif
