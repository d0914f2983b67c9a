#ifndef PRINT_H
#define PRINT_H

#include <stdint.h>

/* Writes `before`, then `number` in decimal. */
void print_number(const char *before, uint64_t number);

/* Says that `what` went wrong, and ends the program. */
_Noreturn void print_failure(const char *what);

#endif
