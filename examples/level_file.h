/* Reads a level that is drawn in characters, listed in numbers, or a Moving AI map. The library itself
 * reads no files. */
#ifndef LEVEL_FILE_H
#define LEVEL_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct level {
    uint8_t *cells;       /* rows * cols bytes; the caller frees them */
    uint8_t is_wall[256]; /* for each value of a cell */
    uint32_t rows, cols;
    uint32_t short_rows;  /* how many rows were filled out with walls */
    bool is_list;         /* whether separators stood between the cells */
    char open_tiles[100]; /* the tiles that are not walls, for the user to check */
} level;

/* `walls` is characters, or for a level of numbers a list such as "1,2". With `drawn`, every line is a
 * row and every character a cell. Exits, naming the cause, if the file could be read in more than one way. */
level read_level(const char *path, const char *walls, bool drawn);

/* Prints a message to stderr and exits. */
void fail(const char *format, ...);

/* Zeroed memory; exits if there is none. */
void *allocate(size_t count, size_t size);

#endif
