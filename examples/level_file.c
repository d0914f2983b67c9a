#include "level_file.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Caps both the file and the padded grid, so every size here fits 32 bits. */
#define MAX_MIB 128
#define MAX_BYTES ((size_t)MAX_MIB << 20)
#define MAP_HEADER_LINES 4

void fail(const char *format, ...) {
    va_list args;
    va_start(args, format);
    fputs("check_level: ", stderr);
    vfprintf(stderr, format, args);
    fputc('\n', stderr);
    va_end(args);
    exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t size) {
    void *memory = calloc(count, size);
    if (!memory && count) fail("out of memory");
    return memory;
}

static const char *describe_unprintable(int byte) {
    if (byte == '\t') return "a tab could be any number of cells; use spaces";
    if (byte == 0 || byte >= 0xFE) return "this looks like UTF-16 or binary data; save it as ASCII";
    if (byte >= 0x80) return "a multi-byte or other non-ASCII character; a cell is one ASCII character";
    return "a control character; remove it";
}

/* Returns printable ASCII in which every line, the last too, ends in '\n'. */
static char *read_text(const char *path) {
    char *text = allocate(MAX_BYTES + 2, 1);
    FILE *file = fopen(path, "rb");
    if (!file) fail("%s: %s", path, strerror(errno));
    size_t size = fread(text, 1, MAX_BYTES + 1, file);
    if (ferror(file)) fail("%s: %s", path, strerror(errno));
    if (size > MAX_BYTES) fail("%s: this example reads at most %d MiB", path, MAX_MIB);
    fclose(file);

    size_t byte_order_mark = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    size_t kept = 0, line = 1, line_start = 0;
    for (size_t i = byte_order_mark; i < size; i++) {
        int byte = (unsigned char)text[i];
        if (byte == '\r' || byte == '\n') {
            if (byte == '\r' && text[i + 1] == '\n') i++;
            byte = '\n';
            line++;
            line_start = kept + 1;
        } else if (byte < ' ' || byte > '~') {
            fail("%s:%zu:%zu: %s", path, line, kept - line_start + 1, describe_unprintable(byte));
        }
        text[kept++] = (char)byte;
    }
    strcpy(text + kept, "\n");
    return text;
}

static size_t line_length(const char *line) { return strcspn(line, "\n"); }

static const char *next_line(const char *line) { return line + line_length(line) + 1; }

static size_t visible_length(const char *line) {
    size_t length = line_length(line);
    while (length && line[length - 1] == ' ') length--;
    return length;
}

/* Trailing spaces are cells only where they complete a rectangle that is drawn with spaces.
 * Returns its width, or 0 if they are strays. */
static size_t width_with_spaces(const char *text) {
    size_t width = line_length(text), first_visible = visible_length(text);
    int draws_with_spaces = 0;
    for (const char *line = text; *line; line = next_line(line)) {
        size_t visible = visible_length(line);
        if (!visible) continue;
        if (line_length(line) != width) return 0;
        draws_with_spaces |= visible != first_visible || memchr(line, ' ', visible);
    }
    return draws_with_spaces ? width : 0;
}

static size_t row_length(const char *line, size_t spaced_width) {
    return line_length(line) == spaced_width ? spaced_width : visible_length(line);
}

/* `text` starts at the level's first row, which is line `first_line` of the file. */
static level read_rows(const char *path, const char *text, uint32_t first_line, char padding) {
    size_t spaced_width = width_with_spaces(text);
    level found = {0};
    uint32_t number = first_line, stray_spaces = 0;
    for (const char *line = text; *line; line = next_line(line), number++) {
        size_t length = row_length(line, spaced_width);
        if (!length) continue;
        if (number != first_line + found.rows)
            fail("%s:%u: a blank line before the level's last row; remove it, or fill it with cells",
                 path, first_line + found.rows);
        if (length < line_length(line) && !stray_spaces++)
            fprintf(stderr, "check_level: %s:%u: trailing spaces are not read as cells\n", path, number);
        if (length > found.cols) found.cols = (uint32_t)length;
        found.rows++;
    }
    if (!found.rows) fail("%s: the file has no rows", path);
    if (found.rows > MAX_BYTES / found.cols)
        fail("%s: this example holds at most %d MiB of cells", path, MAX_MIB);

    found.cells = allocate(found.rows, found.cols);
    memset(found.cells, padding, (size_t)found.rows * found.cols);
    for (size_t row = 0; row < found.rows; row++, text = next_line(text)) {
        size_t length = row_length(text, spaced_width);
        memcpy(found.cells + row * found.cols, text, length);
        found.short_rows += length < found.cols;
    }
    return found;
}

static level read_moving_ai_map(const char *path, const char *text, char padding) {
    const char *rows = text;
    for (int i = 0; i < MAP_HEADER_LINES && *rows; i++) rows = next_line(rows);
    unsigned height, width;
    int end = 0;
    if (sscanf(text, " type %*s height %9u width %9u map%n", &height, &width, &end) != 2 ||
        next_line(text + end) != rows)
        fail("%s: a Moving AI map starts with four lines: type NAME, height N, width N, map", path);

    level found = read_rows(path, rows, MAP_HEADER_LINES + 1, padding);
    if (found.rows != height)
        fail("%s: the header says height %u, but there are %u rows", path, height, found.rows);
    for (unsigned row = 0; row < height; row++, rows = next_line(rows))
        if (visible_length(rows) != width)
            fail("%s:%u: the header says width %u, but this row has %zu cells", path,
                 MAP_HEADER_LINES + 1 + row, width, visible_length(rows));
    return found;
}

level read_level(const char *path, char padding) {
    char *text = read_text(path);
    /* Either word will do, so that a damaged header is refused and not taken for cells. */
    int has_header = strncmp(text, "type ", 5) == 0 || strstr(text, "\nheight ");
    level found = has_header ? read_moving_ai_map(path, text, padding) : read_rows(path, text, 1, padding);
    free(text);
    return found;
}
