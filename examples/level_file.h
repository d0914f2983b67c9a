/* Reads a plain text level or a Moving AI map. The library itself reads no files. */
#ifndef LEVEL_FILE_H
#define LEVEL_FILE_H

#include <stddef.h>
#include <stdint.h>

typedef struct level {
    char *cells; /* rows * cols printable ASCII characters; the caller frees them */
    uint32_t rows, cols;
    uint32_t short_rows; /* how many rows were filled out with the padding */
} level;

/* Exits, naming the cause, if the file could be read in more than one way. */
level read_level(const char *path, char padding);

/* Prints a message to stderr and exits. */
void fail(const char *format, ...);

/* Zeroed memory; exits if there is none. */
void *allocate(size_t count, size_t size);

#endif
