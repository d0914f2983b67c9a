#include "print.h"

#include "../boards/board.h"

void print_number(const char *before, uint64_t number) {
    char digits[21], *first = digits + sizeof digits;
    *--first = '\0';
    do {
        *--first = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    board_write(before);
    board_write(first);
}

void print_failure(const char *what) {
    board_write(what);
    board_write(" went wrong\n");
    board_exit(1);
}
