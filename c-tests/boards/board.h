/* What a test program needs from the machine it runs on. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>
#include <stdint.h>

void board_write(const char *text);

_Noreturn void board_exit(int status);

/* How many bytes board_take can have on loan at once. */
extern const size_t board_memory;

/* Lends `len` bytes, aligned for any type, whose contents are garbage. Loans end in reverse order.
 */
void *board_take(size_t len);
void board_give_back(void *block);

#endif
