#include "level_file.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Caps both the file and the padded grid, so every size here fits 32 bits. */
#define MAX_MIB 128
#define MAX_BYTES ((size_t)MAX_MIB << 20)
#define MAP_HEADER_LINES 4
#define GAP " \t,;[]{}"
#define IF_DRAWN " (if each character is a cell, pass --drawn)"

typedef struct source {
    const char *path, *text, *walls;
} source;

/* One cell of a list. Numbers are respelled, so that 1, 01, 1.0 and "1" have one name. */
typedef struct tile {
    char name[32];
    bool is_number, is_quoted;
} tile;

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
    if (byte == 0 || byte >= 0xFE) return "this looks like UTF-16 or binary data; save it as ASCII";
    if (byte >= 0x80) return "a multi-byte or other non-ASCII character; a cell is one ASCII character";
    return "a control character; remove it";
}

/* Returns printable ASCII and tabs, in which every line, the last too, ends in '\n'. */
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
        } else if (!isprint(byte) && byte != '\t') {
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
    while (length && isblank(line[length - 1])) length--;
    return length;
}

static size_t count_of(const char *characters, const char *from, const char *to) {
    size_t count = 0;
    while (from < to) count += strchr(characters, *from++) != NULL;
    return count;
}

/* Prints a remark about the line that `at` is in, with the start of that line. */
static void remark(const source *file, const char *at, const char *what) {
    while (at > file->text && at[-1] != '\n') at--;
    int shown = line_length(at) < 40 ? (int)line_length(at) : 40;
    fprintf(stderr, "check_level: %s:%zu: %s: \"%.*s\"\n", file->path, 1 + count_of("\n", file->text, at),
            what, shown, at);
}

static _Noreturn void refuse(const source *file, const char *at, const char *why) {
    remark(file, at, why);
    exit(EXIT_FAILURE);
}

/* Drawings: a character a cell. */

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

static level read_drawing(const source *file, const char *text) {
    size_t spaced_width = width_with_spaces(text), stray_spaces = 0;
    level found = {0};
    const char *blank = NULL;
    for (const char *line = text; *line; line = next_line(line)) {
        size_t length = row_length(line, spaced_width);
        if (!length && !blank) blank = line;
        if (!length) continue;
        if (blank) refuse(file, blank, "a blank line before the level's last row; remove it, or fill it with cells");
        if (memchr(line, '\t', length)) refuse(file, line, "a tab could be any number of cells; use spaces");
        if (length < line_length(line) && !stray_spaces++) remark(file, line, "trailing spaces are not read as cells");
        if (length > found.cols) found.cols = (uint32_t)length;
        found.rows++;
    }
    if (!found.rows) fail("%s: the file has no rows", file->path);
    if (found.rows > MAX_BYTES / found.cols)
        fail("%s: this example holds at most %d MiB of cells", file->path, MAX_MIB);

    size_t cells = (size_t)found.rows * found.cols;
    found.cells = memset(allocate(cells, 1), file->walls[0], cells);
    for (size_t row = 0; row < found.rows; row++, text = next_line(text)) {
        size_t length = row_length(text, spaced_width);
        memcpy(found.cells + row * found.cols, text, length);
        found.short_rows += length < found.cols;
    }
    for (char character = ' ', *open = found.open_tiles; character <= '~'; character++) {
        if (strchr(file->walls, character)) found.is_wall[(uint8_t)character] = 1;
        else if (memchr(found.cells, character, cells)) *open++ = character;
    }
    return found;
}

static level read_moving_ai_map(const source *file) {
    const char *rows = file->text;
    for (int i = 0; i < MAP_HEADER_LINES && *rows; i++) rows = next_line(rows);
    unsigned height, width;
    int end = 0;
    if (sscanf(file->text, " type %*s height %9u width %9u map%n", &height, &width, &end) != 2 ||
        next_line(file->text + end) != rows)
        fail("%s: a Moving AI map starts with four lines: type NAME, height N, width N, map", file->path);

    level found = read_drawing(file, rows);
    if (found.rows != height)
        fail("%s: the header says height %u, but there are %u rows", file->path, height, found.rows);
    for (unsigned row = 0; row < height; row++, rows = next_line(rows))
        if (visible_length(rows) != width)
            fail("%s:%u: the header says width %u, but this row has %zu cells", file->path,
                 MAP_HEADER_LINES + 1 + row, width, visible_length(rows));
    return found;
}

/* Lists: cells with separators between them, in rows that are lines or brackets. */

/* Reads a number or one character, bare or in quotes. Returns its end, or NULL if it is neither. */
static const char *scan_tile(const char *at, tile *found) {
    bool is_quoted = *at == '"' || *at == '\'';
    size_t length = is_quoted ? strcspn(at + 1, (char[]){*at, '\n', 0}) : strcspn(at, GAP "\n");
    if (!length || length >= sizeof found->name || (is_quoted && at[length + 1] != *at)) return NULL;
    *found = (tile){.is_quoted = is_quoted};
    char *end;
    double number = strtod(memcpy(found->name, at + is_quoted, length), &end);
    found->is_number = !*end && strpbrk(found->name, "0123456789");
    if (found->is_number) snprintf(found->name, sizeof found->name, "%.15g", number);
    return found->is_number || length == 1 ? at + length + 2 * is_quoted : NULL;
}

static bool is_named(const tile *cell, const char *walls) {
    for (tile wall; *(walls += strspn(walls, GAP)); walls += strcspn(walls, GAP)) {
        bool is_one_tile = scan_tile(walls, &wall);
        if (is_one_tile ? strcmp(wall.name, cell->name) == 0
                        : !cell->name[1] && memchr(walls, cell->name[0], strcspn(walls, GAP)))
            return true;
    }
    return false;
}

static void note_open_tile(level *found, const tile *cell) {
    char *noted = found->open_tiles;
    size_t length = strlen(cell->name);
    if (strstr(noted, "...")) return;
    for (const char *at = noted; (at = strstr(at, cell->name)); at++)
        if ((at == noted || at[-1] == ',') && strcspn(at, ",") <= length) return;
    bool has_room = strlen(noted) + length + sizeof ",,..." <= sizeof found->open_tiles;
    strcat(strcat(noted, *noted ? "," : ""), has_room ? cell->name : "...");
}

/* What separates two cells of a row: a comma, a semicolon, a tab or spaces. */
static char separator_in(const source *file, const char *from, const char *to) {
    const char *marks = count_of(",;", from, to) ? ",;" : "\t";
    size_t count = count_of(marks, from, to);
    if (count > 1) refuse(file, to, "an empty cell; fill it in" IF_DRAWN);
    return count ? *strpbrk(from, marks) : ' ';
}

static level read_list(const source *file, const char *text) {
    level found = {.cells = allocate(strlen(text), 1), .is_wall = {[1] = 1}, .is_list = true};
    const char *first_cell = NULL, *last_cell_end = NULL, *row_start = text;
    size_t cells = 0, in_row = 0, depth = 0;
    char separator = 0;
    for (const char *at = text; *at;) {
        if (strchr(GAP "\n", *at)) {
            bool closes = *at == ']' || *at == '}', opens = *at == '[' || *at == '{';
            if (closes && !depth--) refuse(file, at, "a bracket closes that was never opened");
            if (opens && (++depth > 2 || in_row)) refuse(file, at, "a list inside a row; give one layer");
            if (in_row && (closes || (*at == '\n' && depth < 2))) {
                if (!found.rows++) found.cols = (uint32_t)in_row;
                if (in_row != found.cols) {
                    remark(file, first_cell, "the first row");
                    refuse(file, at, "this row has more or fewer cells than the first" IF_DRAWN);
                }
                in_row = 0;
            }
            if (opens || *at == '\n') row_start = at;
            at++;
            continue;
        }
        if (in_row) {
            char here = separator_in(file, last_cell_end, at);
            if (separator && here != separator) refuse(file, at, "two kinds of separator; use one" IF_DRAWN);
            separator = here;
        } else if (count_of(",;", row_start, at)) {
            refuse(file, at, "an empty cell; fill it in" IF_DRAWN);
        }
        tile cell;
        last_cell_end = scan_tile(at, &cell);
        /* In brackets, "0010" is more likely a row than the number ten. */
        if (!last_cell_end || (depth && cell.is_quoted && last_cell_end - at > 3))
            refuse(file, at, "a cell that is not a number or one character" IF_DRAWN);
        if (!first_cell) first_cell = at;
        bool is_wall = is_named(&cell, file->walls);
        if (!is_wall) note_open_tile(&found, &cell);
        found.cells[cells++] = is_wall;
        in_row++;
        at = last_cell_end;
    }
    if (depth) fail("%s: the file ends before its last bracket closes", file->path);
    if (!cells) fail("%s: the file has no rows", file->path);
    return found;
}

/* Telling them apart, and from what people write around them. */

typedef enum { DRAWN_ROW, SPACED_CHARACTERS, LISTED_ROW } row_kind;

static row_kind kind_of(const char *line) {
    const char *end = line + visible_length(line), *start = line + strspn(line, " \t"), *at = line;
    size_t cells = 0, values = 0, marks = count_of(",;\t", start, end);
    tile cell;
    for (const char *next; (next = scan_tile(at += strspn(at, GAP), &cell)); at = next, cells++)
        values += values == cells && (cell.is_number || cell.is_quoted);
    /* Sokoban files number their levels as "; 1". */
    if (values > 1 || (marks && *start != ';' && (values || strchr("[{\"", *start)))) return LISTED_ROW;
    if (at < end || cells < 2) return DRAWN_ROW;
    return !marks ? SPACED_CHARACTERS : marks + 1 == cells || marks == cells ? LISTED_ROW : DRAWN_ROW;
}

static level read_rows(const source *file, const char *text) {
    size_t rows[LISTED_ROW + 1] = {0};
    for (const char *line = text; *line; line = next_line(line))
        if (visible_length(line)) rows[kind_of(line)]++;
    if (rows[LISTED_ROW]) return read_list(file, text);
    if (rows[SPACED_CHARACTERS] && !rows[DRAWN_ROW])
        refuse(file, text, "these spaces could be cells or separators; separate with commas" IF_DRAWN);
    /* Only in a level drawn with spaces could a blank first line be a row. */
    const char *first = text;
    while (*first && !visible_length(first)) first = next_line(first);
    for (const char *line = first; *line; line = next_line(line))
        if (memchr(line, ' ', visible_length(line))) return read_drawing(file, text);
    return read_drawing(file, first);
}

/* A first line of two numbers is the level's size, unless the rows below have two numbers too. */
static level read_sized_rows(const source *file, const char *text) {
    unsigned a, b;
    int end = 0;
    if (sscanf(text, "%9u%*[ \t,;]%9u%n", &a, &b, &end) != 2 || (size_t)end != visible_length(text) ||
        !text[end + strspn(text + end, " \t\n")])
        return read_rows(file, text);
    level below = read_rows(file, next_line(text));
    bool is_size = (a == below.rows && b == below.cols) || (a == below.cols && b == below.rows);
    bool is_row = below.is_list && below.cols == 2;
    if (is_size && is_row) refuse(file, text, "a row or the level's size? Remove a size; end a row with a comma");
    if (!is_size && !is_row) refuse(file, text, "neither a row nor the size of the level below it" IF_DRAWN);
    if (is_size) return below;
    free(below.cells);
    return read_rows(file, text);
}

/* How many cells `line` would have, were it a row like `model`. */
static size_t cells_in(const char *line, const char *model) {
    if (kind_of(model) != LISTED_ROW) return visible_length(line);
    const char *ends = count_of(",;", model, next_line(model)) ? ",;\n" : strchr(model, '\t') ? "\t\n" : " \n";
    size_t cells = 0;
    for (; *(line += strspn(line, GAP)) != '\n'; line += strcspn(line, ends)) cells++;
    return cells;
}

/* A title or a credit is mostly letters and digits, of kinds that `rest` does not use. Skipping a line
 * as wide as `neighbour`, the nearest in `rest`, would be a guess. */
static bool is_caption(const source *file, const char *line, const char *rest, const char *neighbour) {
    if (strncmp(line, "```", 3) == 0) return true;
    size_t length = visible_length(line), alphanumeric = 0, strange = 0, kinds = 0;
    bool seen[128] = {0}, in_rest[128] = {0};
    for (const char *at = rest; *at; at++) in_rest[(int)*at] |= at < line || at >= line + length;
    for (const char *at = line; at < line + length; at++) {
        alphanumeric += isalnum(*at) != 0;
        if (!isalnum(*at) || in_rest[(int)*at]) continue;
        strange++;
        kinds += !seen[(int)*at];
        seen[(int)*at] = true;
    }
    size_t ink = length - count_of(GAP, line, line + length);
    if (kind_of(line) == LISTED_ROW || 2 * alphanumeric < ink || (kinds < 3 && 2 * strange <= ink)) return false;
    if (cells_in(line, neighbour) != cells_in(neighbour, neighbour)) {
        remark(file, line, "skipped as a caption" IF_DRAWN);
        return true;
    }
    if (kinds >= 3) refuse(file, line, "a caption or a faulty row; remove or mend it" IF_DRAWN);
    return false;
}

static char *skip_blank_lines(char *text) {
    while (*text && strspn(text, " \t,;") == line_length(text)) text += line_length(text) + 1;
    return text;
}

/* The last line before `end` that has more than separators, or `text` if none has. */
static char *last_line(char *text, const char *end) {
    char *last = text;
    for (char *line = skip_blank_lines(text); line < end; line = skip_blank_lines(line + line_length(line) + 1))
        last = line;
    return last;
}

/* Cuts off the captions above and below the level, and the `name =` of a list copied from code. */
static const char *without_captions(const source *file, char *text) {
    for (char *line = skip_blank_lines(text); *line; line = text) {
        int assigned = 0;
        sscanf(line, "%*[][a-zA-Z0-9_:;<>, \t]= %n", &assigned);
        if (assigned && strspn(line + assigned, "[{")) {
            text = line + assigned;
            break;
        }
        char *below = skip_blank_lines(line + line_length(line) + 1);
        if (!*below || !is_caption(file, line, below, below)) break;
        text = below;
    }
    for (char *line; (line = last_line(text, strchr(text, 0))) > skip_blank_lines(text); *line = 0)
        if (!is_caption(file, line, text, last_line(text, line))) break;
    return text;
}

level read_level(const char *path, const char *walls, bool drawn) {
    char *text = read_text(path);
    source file = {path, text, walls};
    /* Either word will do, so that a damaged header is refused and not taken for cells. */
    bool has_header = strncmp(text, "type ", 5) == 0 || strstr(text, "\nheight ");
    level found = drawn        ? read_drawing(&file, text)
                  : has_header ? read_moving_ai_map(&file)
                               : read_sized_rows(&file, without_captions(&file, text));
    free(text);
    return found;
}
