/* Checks a level: draws what the player can reach and prints the three answers. */
#include <gridpath.h>

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "level_file.h"

#define USAGE                                                                                       \
    "usage: check_level [FILE ROW,COL WALLS] [--drawn] [--regions | --route ROW,COL]\n"             \
    "  FILE       a level drawn in characters, rows of numbers, nested lists, or a Moving AI map\n" \
    "  ROW,COL    the start, counted from 0,0 at the top left\n"                                    \
    "  WALLS      the wall tiles, in quotes: '#', '1,2' for numbers, '@OTW' for Moving AI\n"        \
    "  --drawn    take every line for a row and every character for a cell\n"                       \
    "  --regions  draw and list the connected regions\n"                                            \
    "  --route    draw a shortest route to this cell\n"                                             \
    "With no FILE it checks examples/level.txt."

typedef struct options {
    const char *path, *walls;
    bool drawn;
    gp_cell start, goal;
    enum { SHOW_REACHABLE, SHOW_REGIONS, SHOW_ROUTE } show;
} options;

/* What every question needs. One scratch buffer serves them all in turn. */
typedef struct checker {
    gp_grid grid;
    gp_cell start;
    void *scratch;
    size_t scratch_len;
} checker;

static void check(gp_status status) {
    if (status != GP_OK) fail("%s", gp_status_string(status));
}

static size_t larger(size_t a, size_t b) { return a > b ? a : b; }

static size_t scratch_for_every_question(uint32_t rows, uint32_t cols) {
    size_t len = larger(gp_top_count_scratch(cols), gp_reachable_scratch(rows, cols));
    len = larger(len, gp_count_paths_exact_scratch(rows, cols));
    len = larger(len, larger(gp_regions_scratch(rows, cols), gp_search_scratch(rows, cols)));
    if (len == (size_t)-1) check(GP_ERR_TOO_LARGE);
    return len;
}

static size_t cell_count(const gp_grid *grid) { return (size_t)grid->rows * grid->cols; }

static size_t index_of(const gp_grid *grid, gp_cell cell) {
    return (size_t)cell.row * grid->cols + cell.col;
}

static void print_picture(const gp_grid *grid, const char *picture, const char *legend) {
    for (size_t row = 0; row < grid->rows; row++)
        printf("%.*s\n", (int)grid->cols, picture + row * grid->cols);
    printf("\n%s\n", legend);
}

static void mark_reachable(const checker *c, char *picture) {
    size_t mask_len = gp_mask_bytes(c->grid.rows, c->grid.cols), count;
    uint8_t *mask = allocate(mask_len, 1);
    check(gp_reachable_mask(&c->grid, GP_MOVES_FOUR, &c->start, 1, c->scratch, c->scratch_len,
                            mask, mask_len, &count));
    size_t row_bytes = (c->grid.cols + 7) / 8;
    for (gp_cell at = {0, 0}; at.row < c->grid.rows; at.row++)
        for (at.col = 0; at.col < c->grid.cols; at.col++)
            if (mask[at.row * row_bytes + at.col / 8] >> at.col % 8 & 1)
                picture[index_of(&c->grid, at)] = '~';
    if (count) picture[index_of(&c->grid, c->start)] = 'S';
    free(mask);
}

static void show_reachable(const checker *c, char *picture) {
    mark_reachable(c, picture);
    print_picture(&c->grid, picture, "# wall   ~ reachable   . cut off   S start");
}

static void show_route(const checker *c, gp_cell goal, char *picture) {
    size_t capacity = cell_count(&c->grid), length;
    gp_cell *route = allocate(capacity, sizeof *route);
    check(gp_shortest_path(&c->grid, GP_MOVES_FOUR, &c->start, &goal, c->scratch, c->scratch_len,
                           route, capacity, &length));
    mark_reachable(c, picture);
    for (size_t i = 1; i < length; i++) picture[index_of(&c->grid, route[i])] = '*';
    picture[index_of(&c->grid, goal)] = 'G';
    print_picture(&c->grid, picture, "# wall   ~ reachable   . cut off   S start   * route   G goal");
    if (length) printf("route steps:     %zu\n", length - 1);
    else puts("route steps:     no route");
    free(route);
}

static char region_letter(uint32_t label) { return (char)('a' + (label - 1) % 26); }

static void show_regions(const checker *c, char *picture) {
    size_t cells = cell_count(&c->grid);
    uint32_t *labels = allocate(cells, sizeof *labels), count;
    check(gp_label_regions(&c->grid, GP_MOVES_FOUR, c->scratch, c->scratch_len, labels, cells, &count));
    for (size_t i = 0; i < cells; i++)
        if (labels[i]) picture[i] = region_letter(labels[i]);
    print_picture(&c->grid, picture, "# wall   a-z regions (the letters repeat after z)");

    gp_region *regions = allocate(count, sizeof *regions);
    check(gp_regions(&c->grid, GP_MOVES_FOUR, c->scratch, c->scratch_len, regions, count, &count));
    for (uint32_t i = 0; i < count; i++)
        printf("  %c: size %u, from %u,%u to %u,%u\n", region_letter(i + 1), regions[i].size,
               regions[i].min.row, regions[i].min.col, regions[i].max.row, regions[i].max.col);
    printf("regions:         %u\n", count);
    free(regions);
    free(labels);
}

static void print_answers(const checker *c) {
    uint32_t top;
    check(gp_reachable_top_count(&c->grid, c->start.row, c->start.col, c->scratch, c->scratch_len, &top));
    printf("top count:       %u (cells of the last row reached without stepping back: %s)\n", top,
           top ? "beatable" : "not beatable");

    size_t reachable;
    check(gp_reachable_count(&c->grid, GP_MOVES_FOUR, &c->start, 1, c->scratch, c->scratch_len, &reachable));
    printf("reachable cells: %zu (in four directions)\n", reachable);

    /* Each step at most doubles the count, so a digit a step is plenty. */
    size_t capacity = (size_t)c->grid.rows + c->grid.cols, digits;
    char *paths = allocate(capacity, 1);
    check(gp_count_paths_decimal(&c->grid, c->start.row, c->start.col, c->scratch, c->scratch_len,
                                 paths, capacity, &digits));
    printf("path count:      %s (right and down to the last cell)\n", paths);
    free(paths);
}

/* Says how the file was understood, so that a forgotten wall tile shows. */
static void print_reading(const options *o, const level *map) {
    printf("%s: %u rows, %u columns, walls \"%s\", open \"%s\"\n", o->path, map->rows, map->cols, o->walls,
           map->open_tiles);
    if (map->short_rows) printf("short rows filled out with walls: %u\n", map->short_rows);
}

static gp_cell parse_cell(const char *text) {
    char row[10], col[10], extra;
    if (sscanf(text, "%9[0-9],%9[0-9]%c", row, col, &extra) != 2)
        fail("\"%s\" is not a cell; write ROW,COL, such as 0,3", text);
    return (gp_cell){(uint32_t)atol(row), (uint32_t)atol(col)};
}

static options parse_options(int argc, char **argv) {
    options o = {.show = SHOW_REACHABLE};
    const char *words[3] = {"examples/level.txt", "0,0", "#"};
    int word_count = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) {
            puts(USAGE);
            exit(EXIT_SUCCESS);
        } else if (strcmp(argv[i], "--drawn") == 0) {
            o.drawn = true;
        } else if (o.show == SHOW_REACHABLE && strcmp(argv[i], "--regions") == 0) {
            o.show = SHOW_REGIONS;
        } else if (o.show == SHOW_REACHABLE && strcmp(argv[i], "--route") == 0) {
            if (++i == argc) fail("--route needs a goal\n" USAGE);
            o.show = SHOW_ROUTE;
            o.goal = parse_cell(argv[i]);
        } else if (word_count < 3 && strncmp(argv[i], "--", 2) != 0) {
            words[word_count++] = argv[i];
        } else {
            fail("unexpected argument \"%s\"\n" USAGE, argv[i]);
        }
    }
    if (word_count % 3 || !*words[2]) fail("a file needs a start and wall characters\n" USAGE);
    o.path = words[0];
    o.start = parse_cell(words[1]);
    o.walls = words[2];
    for (const char *wall = o.walls; *wall; wall++)
        if (!isprint((unsigned char)*wall)) fail("the wall characters must be ASCII and printable");
    return o;
}

static void require_inside(const level *map, const char *name, gp_cell cell) {
    if (cell.row >= map->rows || cell.col >= map->cols)
        fail("the %s %u,%u is outside the level, whose last cell is %u,%u", name, cell.row, cell.col,
             map->rows - 1, map->cols - 1);
}

int main(int argc, char **argv) {
    options o = parse_options(argc, argv);
    level map = read_level(o.path, o.walls, o.drawn);
    require_inside(&map, "start", o.start);
    if (o.show == SHOW_ROUTE) require_inside(&map, "goal", o.goal);

    /* gridpath reads the cells in place, through the set of walls. */
    size_t cells = (size_t)map.rows * map.cols;
    checker c = {
        .grid = {.cells = map.cells, .len = cells, .rows = map.rows, .cols = map.cols,
                 .open_when = GP_OPEN_NOT_IN_SET, .set = map.is_wall, .set_len = sizeof map.is_wall},
        .start = o.start,
        .scratch_len = scratch_for_every_question(map.rows, map.cols),
    };
    c.scratch = allocate(c.scratch_len, 1);

    char *picture = allocate(cells, 1);
    for (size_t i = 0; i < cells; i++) picture[i] = map.is_wall[map.cells[i]] ? '#' : '.';
    int starts_on_wall = picture[index_of(&c.grid, o.start)] == '#';

    /* The picture goes first, so that a large one does not scroll the answers away. */
    if (o.show == SHOW_REGIONS) show_regions(&c, picture);
    else if (o.show == SHOW_ROUTE) show_route(&c, o.goal, picture);
    else show_reachable(&c, picture);
    putchar('\n');
    print_reading(&o, &map);
    printf("start:           %u,%u%s\n", o.start.row, o.start.col,
           starts_on_wall ? " (a wall, so nothing is reached)" : "");
    print_answers(&c);

    free(picture);
    free(c.scratch);
    free(map.cells);
    return EXIT_SUCCESS;
}
