#ifndef PRINT_H
#define PRINT_H

#include <stdint.h>

/* Writes `before`, then `number` in decimal. */
void print_number(const char *before, uint64_t number);

#endif
